//! What hovering over a name shows: its declaration, its comment, and where the host finds it.

use super::{Analysis, Placement};
use crate::check::Meaning;
use crate::hir::DeclKind;
use crate::hir::questions::*;
use crate::link::Resolver;
use crate::source::Located;

/// One line, as a shader would declare it.
pub fn declaration(program: &mut Resolver<'_, '_>, name: &str, meaning: Meaning) -> String {
    let decl = match meaning {
        Meaning::Local(ty) => return format!("{} {name}", program.show(ty)),
        Meaning::Decl(decl) => decl,
    };
    let own = program.identity(decl);
    match program[decl].kind {
        DeclKind::Function(_) => {
            let result = program.signature(decl).result;
            format!("{} {}", program.show(result), program.show_signature(own))
        }
        DeclKind::Property(_) => {
            let result = program.signature(decl).result;
            format!("property {} {name}", program.show(result))
        }
        DeclKind::Variable(_) | DeclKind::Block => {
            let ty = program.declared_type(decl);
            let value = own.args.is_empty().then(|| program.global_constant(own)).flatten();
            format!("{} {name}{}", program.show(ty), value.map(|value| format!(" = {value}")).unwrap_or_default())
        }
        DeclKind::Alias => {
            let ty = program.declared_type(decl);
            if program[decl].in_library() {
                format!("typealias {name}")
            } else {
                format!("typealias {name} = {}", program.show(ty))
            }
        }
        DeclKind::Struct { .. } => format!("struct {name}"),
        DeclKind::Interface => format!("interface {name}"),
        DeclKind::Enum => format!("enum {name}"),
        DeclKind::Namespace { .. } => format!("namespace {name}"),
        DeclKind::AssociatedType => format!("associatedtype {name}"),
        _ => format!("{}.{name}", program.name_of(program[decl].parent)),
    }
}

impl Analysis<'_, '_> {
    /// The name at `offset`, and a description of it.
    pub fn hover(&mut self, offset: usize, placements: &[Placement], as_markdown: bool) -> Option<(Located, String)> {
        let code = |line: String| if as_markdown { format!("```slang\n{line}\n```") } else { line };
        if let Some(used) = self.notes.macro_uses.iter().find(|it| self.covers(it.span, offset)) {
            return Some((self.locate(used.span)?, code(format!("#define {}", self.locate(used.definition)?.text()))));
        }
        let occurrence = self.occurrence_at(offset)?;
        let name = self.locate(occurrence.span)?;
        let declared = self.locate(occurrence.declared)?;
        let mut paragraphs = vec![code(declaration(&mut self.facts(), name.text(), occurrence.meaning))];
        let program = &self.phases.program;
        let parent = match occurrence.meaning {
            Meaning::Decl(decl) => Some(program[program[decl].parent].kind),
            Meaning::Local(_) => None,
        };
        // A parameter would otherwise show its function's comment.
        let has_comment = parent.is_some_and(|parent| !matches!(parent, DeclKind::Function(_)));
        paragraphs.extend(has_comment.then(|| declared.comment()).filter(|it| !it.is_empty()));
        let is_global = matches!(parent, Some(DeclKind::Namespace { .. }));
        let concerns = |it: &&Placement| {
            it.name.range == declared.range && it.name.file.path == declared.file.path
                || is_global && it.global.as_deref() == Some(name.text())
        };
        paragraphs.extend(placements.iter().filter(concerns).map(|it| it.description.clone()));
        Some((name, paragraphs.join("\n\n")))
    }
}
