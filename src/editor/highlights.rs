//! What each name in a file is, and which of its code is inactive.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Analysis;
use crate::check::Meaning;
use crate::hir::{DeclId, DeclKind, Program};

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Namespace,
    Type,
    Interface,
    Enum,
    Case,
    TypeParameter,
    Function,
    Method,
    Property,
    Variable,
    Parameter,
    Macro,
    Inactive,
}

/// It lies within one line.
pub struct Highlight {
    pub range: Range<usize>,
    pub shade: Shade,
}

fn shade_of(program: &Program<'_>, decl: DeclId) -> Shade {
    let is_member = program.owner_of(decl).is_some();
    match program[decl].kind {
        DeclKind::Namespace { .. } => Shade::Namespace,
        DeclKind::Interface => Shade::Interface,
        DeclKind::Enum => Shade::Enum,
        DeclKind::Case => Shade::Case,
        DeclKind::GenericParam { .. } => Shade::TypeParameter,
        DeclKind::Function(_) if is_member => Shade::Method,
        DeclKind::Function(_) => Shade::Function,
        DeclKind::Variable(variable) if variable.is_parameter => Shade::Parameter,
        DeclKind::Variable(_) | DeclKind::Property(_) if is_member => Shade::Property,
        DeclKind::Variable(_) | DeclKind::Property(_) | DeclKind::Block | DeclKind::BlockMember(_) => Shade::Variable,
        _ => Shade::Type,
    }
}

impl Analysis<'_, '_> {
    /// In order, and none overlaps another.
    pub fn highlights(&self) -> Vec<Highlight> {
        let program = &self.phases.program;
        let occurrences = self.index.occurrences.iter().filter(|it| self.is_spelled_out(it));
        let is_parameter = |meaning| matches!(meaning, Meaning::Decl(decl) if program[decl].is_parameter());
        let parameters: FxHashSet<_> =
            occurrences.clone().filter(|it| is_parameter(it.meaning)).map(|it| it.declared).collect();
        let names = occurrences.map(|it| match it.meaning {
            Meaning::Decl(decl) => (it.span, shade_of(program, decl)),
            Meaning::Local(_) if parameters.contains(&it.declared) => (it.span, Shade::Parameter),
            Meaning::Local(_) => (it.span, Shade::Variable),
        });
        let macros = self.notes.macro_uses.iter().map(|it| (it.span, Shade::Macro));
        let inactive = self.notes.inactive.iter().map(|it| (it.code, Shade::Inactive));

        let mut by_start = BTreeMap::new();
        for (span, shade) in names.chain(macros).chain(inactive) {
            // A file that is included twice is shown as it was read first.
            let is_shown = |base| self.own.first().is_some_and(|first| first.base == base);
            let Some(place) = self.locate(span).filter(|place| is_shown(place.file.base)) else { continue };
            let mut start = place.range.start;
            for line in place.text().split_inclusive('\n') {
                by_start.insert(start, Highlight { range: start..start + line.trim_end().len(), shade });
                start += line.len();
            }
        }
        let mut end = 0;
        let follows = |it: &Highlight| {
            let is_clear = it.range.start >= end && !it.range.is_empty();
            end = if is_clear { it.range.end } else { end };
            is_clear
        };
        by_start.into_values().filter(follows).collect()
    }
}
