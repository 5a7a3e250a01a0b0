//! The notes that an editor shows between the words of a file.

use std::collections::BTreeMap;

use super::{Analysis, Placement};
use crate::hir::TypeId;

/// A name may be placed in many ways: a struct's field by each buffer that holds it, for one.
const MOST_PLACES_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintKind {
    Parameter,
    Type,
    Placement,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Hint {
    pub offset: usize,
    pub kind: HintKind,
    pub text: String,
}

/// Where the declaration of a name that ends at `offset` ends, on its line.
fn end_of_declaration(text: &str, offset: usize) -> usize {
    let line = text[offset..].lines().next().unwrap_or_default();
    let line = line.split("//").next().unwrap_or(line);
    let mut depth = 0usize;
    for (at, c) in line.char_indices() {
        match c {
            ';' => return offset + at + 1,
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' | ')' | '{' if depth == 0 => return offset + line[..at].trim_end().len(),
            _ => {}
        }
    }
    offset + line.trim_end().len()
}

impl Analysis<'_, '_> {
    pub fn hints(&self, placements: &[Placement]) -> Vec<Hint> {
        let mut hints: Vec<_> =
            self.parameter_hints().chain(self.type_hints()).chain(self.placement_hints(placements)).collect();
        hints.sort();
        hints.dedup();
        hints
    }

    fn parameter_hints(&self) -> impl Iterator<Item = Hint> {
        self.index.arguments.iter().filter_map(|argument| {
            let program = &self.phases.program;
            let (place, callee) = self.locate_own(argument.span).zip(self.locate_own(argument.callee.span))?;
            let parameter = program.text(argument.parameter);
            let is_written =
                callee.text() == program.text(argument.callee.name) && callee.range.end < place.range.start;
            let last_word = place.text().rsplit('.').next().unwrap_or_default();
            let says_more = parameter.chars().count() > 1 && !last_word.eq_ignore_ascii_case(parameter);
            let hint = Hint { offset: place.range.start, kind: HintKind::Parameter, text: format!("{parameter}:") };
            (is_written && says_more).then_some(hint)
        })
    }

    fn type_hints(&self) -> impl Iterator<Item = Hint> {
        self.index.inferred.iter().filter(|(_, ty)| *ty != TypeId::ERROR).filter_map(|&(name, ty)| {
            let text = format!(": {}", self.phases.program.show(ty));
            Some(Hint { offset: self.locate_own(name)?.range.end, kind: HintKind::Type, text })
        })
    }

    fn placement_hints(&self, placements: &[Placement]) -> impl Iterator<Item = Hint> {
        let mut places: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for Placement { name, hint, .. } in placements {
            let Some(file) = self.own.iter().find(|file| file.path == name.file.path) else { continue };
            let texts = places.entry(end_of_declaration(&file.text, name.range.end)).or_default();
            texts.extend(Some(hint.as_str()).filter(|hint| !texts.contains(hint)));
        }
        places.into_iter().map(|(offset, mut texts)| {
            if texts.len() > MOST_PLACES_SHOWN {
                texts.splice(MOST_PLACES_SHOWN.., ["…"]);
            }
            Hint { offset, kind: HintKind::Placement, text: texts.join(" | ") }
        })
    }
}
