//! The fix for a system value that is read twice: one parameter becomes a local that copies the other use.

use std::ops::Range;

use super::Analysis;
use crate::check::Meaning;
use crate::hir::questions::*;
use crate::hir::{DeclId, Parameter, Passing, TypeId};
use crate::lang::Scalar;
use crate::source::{Located, Span};
use crate::syntax::ast::{Function, ItemKind};

/// A change to the subject.
pub struct Rewrite {
    pub title: String,
    pub edits: Vec<(Range<usize>, String)>,
}

/// How an entry point's body spells an input.
struct Input {
    path: String,
    ty: TypeId,
}

impl<'a> Analysis<'_, 'a> {
    /// `uses` are where the semantic is written.
    pub fn unmerge(&mut self, uses: &[&Located]) -> Option<Rewrite> {
        let functions = self.index.items.iter().filter_map(|item| match item.kind {
            ItemKind::Function(function) => Some(function),
            _ => None,
        });
        let functions: Vec<_> = functions.collect();
        let pairs = uses.iter().flat_map(|&dropped| uses.iter().map(move |&kept| (dropped, kept)));
        let mut pairs = pairs.filter(|(dropped, kept)| !std::ptr::eq(*dropped, *kept));
        pairs.find_map(|(dropped, kept)| functions.iter().find_map(|function| self.drop_use(function, dropped, kept)))
    }

    fn drop_use(&mut self, function: &Function<'a>, dropped: &Located, kept: &Located) -> Option<Rewrite> {
        let index = function.params.iter().position(|it| self.is_named_before(it.variable.name.span, dropped))?;
        let decl = self.uncalled(function)?;
        let params = self.facts().signature(decl).params;
        let local = params.get(index).filter(|it| it.passing == Passing::In)?;
        let source = params.iter().filter(|it| it.passing == Passing::In).find_map(|it| self.input_in(it, kept))?;
        let program = &self.phases.program;
        // Each use is converted from the builtin, so the one that stays must have lost nothing.
        let is_word = |ty: TypeId| matches!(ty.as_scalar(), Some(Scalar::I32 | Scalar::U32));
        let is_whole = source.ty == program.types.vector(TypeId::FLOAT, 4) || is_word(source.ty);
        let (name, ty) = (program.text(local.name.name), program.show(local.ty));
        let value = match source.ty == local.ty {
            true => source.path.clone(),
            false if is_whole => format!("({ty}){}", source.path),
            false => return None,
        };
        let body = self.locate_own(function.body?.span)?;
        let inside = &body.text()[1..];
        let gap = &inside[..inside.len() - inside.trim_start().len()];
        let gap = gap.rfind('\n').map_or(" ", |line| &gap[line..]);
        let declaration = (body.range.start + 1..body.range.start + 1, format!("{gap}{ty} {name} = {value};"));
        let removal = (self.extent_with_comma(function, index, dropped)?, String::new());
        Some(Rewrite { title: format!("Compute `{name}` from `{}`", source.path), edits: vec![removal, declaration] })
    }

    /// Whether `name` is that of the variable with this semantic.
    fn is_named_before(&self, name: Span, semantic: &Located) -> bool {
        let place = self.phases.context.sources.locate(name).filter(|it| it.file.path == semantic.file.path);
        place
            .and_then(|it| semantic.file.text.get(it.range.end..semantic.range.start))
            .is_some_and(|gap| gap.trim() == ":")
    }

    /// Its declaration, if nothing else names it.
    fn uncalled(&self, function: &Function<'a>) -> Option<DeclId> {
        let mut occurrences = self.index.occurrences.iter().filter(|it| it.declared == function.name.span);
        let Meaning::Decl(decl) = occurrences.clone().next()?.meaning else { return None };
        occurrences.all(|it| it.span == it.declared).then_some(decl)
    }

    fn input_in(&mut self, param: &Parameter, semantic: &Located) -> Option<Input> {
        let whole = Input { path: self.phases.program.text(param.name.name).into(), ty: param.ty };
        self.input_at(param.name.span, whole, semantic)
    }

    fn input_at(&mut self, name: Span, input: Input, semantic: &Located) -> Option<Input> {
        if self.is_named_before(name, semantic) {
            return Some(input);
        }
        let record = self.phases.program.as_struct(input.ty)?;
        self.facts().fields(record.decl).iter().find_map(|field| {
            let ty = self.facts().substitute(field.ty, record);
            let name = self.phases.program[field.decl?].name;
            let path = format!("{}.{}", input.path, self.phases.program.text(name.name));
            self.input_at(name.span, Input { path, ty }, semantic)
        })
    }

    /// Of a parameter that ends with `semantic`.
    fn extent_with_comma(&self, function: &Function<'a>, index: usize, semantic: &Located) -> Option<Range<usize>> {
        let param = function.params[index];
        let ty = self.locate_own(param.variable.ty?.span)?;
        let text = &*ty.file.text;
        let before = text[..ty.range.start].trim_end_matches(|c: char| c.is_alphanumeric() || c.is_whitespace());
        let after = text[semantic.range.end..].trim_start();
        match (before.strip_suffix(','), after.strip_prefix(',')) {
            _ if !before.ends_with([',', '(']) || !after.starts_with([',', ')']) => None,
            (Some(earlier), _) => Some(earlier.len()..semantic.range.end),
            (None, later) => Some(before.len()..text.len() - later?.trim_start().len()),
        }
    }
}
