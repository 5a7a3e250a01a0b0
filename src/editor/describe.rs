//! What hovering over a name shows: its declaration, its comment, and where the host finds it.

use super::Analysis;
use crate::check::Meaning;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind};
use crate::link::Resolver;
use crate::source::{Located, Span};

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
    pub fn hover(&mut self, offset: usize, as_markdown: bool) -> Option<(Located, String)> {
        let occurrence = self.occurrence_at(offset)?;
        let name = self.locate(occurrence.span)?;
        let declared = self.locate(occurrence.declared)?;
        let line = declaration(&mut self.facts(), name.text(), occurrence.meaning);
        // A parameter would otherwise show its function's comment.
        let is_parameter =
            |decl: DeclId| matches!(self.phases.program[self.phases.program[decl].parent].kind, DeclKind::Function(_));
        let has_comment = matches!(occurrence.meaning, Meaning::Decl(decl) if !is_parameter(decl));
        let mut paragraphs = vec![if as_markdown { format!("```slang\n{line}\n```") } else { line }];
        paragraphs.extend(has_comment.then(|| declared.comment()).filter(|it| !it.is_empty()));
        paragraphs.extend(self.placements(occurrence.declared, occurrence.meaning));
        Some((name, paragraphs.join("\n\n")))
    }

    /// Known only when the file has no errors, since they come from the layouts.
    fn placements(&mut self, declared: Span, meaning: Meaning) -> Vec<String> {
        let (Some(reflection), mut lines) = (self.phases.reflection(), Vec::new()) else { return Vec::new() };
        let program = &self.phases.program;
        let name = self.locate(declared).map(|it| it.text().to_owned()).unwrap_or_default();
        let is_global = matches!(meaning, Meaning::Decl(decl) if program[program[decl].parent].is_namespace());
        for resource in &reflection.resources {
            let is_inside = is_global && resource.name.strip_prefix(&name).is_some_and(|rest| rest.starts_with('.'));
            if resource.span == declared || is_inside {
                lines.push(match resource.binding {
                    Some((set, binding)) => format!("`{}`: set {set}, binding {binding}", resource.name),
                    None => format!("`{}`: needs no descriptor", resource.name),
                });
            }
        }
        for record in &reflection.structs {
            let fields = record.fields.iter().filter(|field| field.span == declared);
            lines.extend(fields.map(|it| format!("offset {}, size {} in `{}`", it.offset, it.size, record.name)));
            lines.extend((is_global && record.name == name).then(|| format!("size {}", record.size)));
        }
        for entry in &reflection.entry_points {
            for (direction, varyings) in [("input", &entry.inputs), ("output", &entry.outputs)] {
                let own = varyings.iter().filter(|it| it.span == declared);
                lines.extend(own.map(|it| format!("location {}, {direction} of `{}`", it.location, entry.function)));
            }
        }
        lines
    }
}
