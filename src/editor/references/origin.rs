//! The name that a search starts from, and how far it can be seen.

use std::ops::Range;

use super::includes::Includes;
use super::sketch;
use super::survey::Place;
use crate::check::Meaning;
use crate::editor::Analysis;
use crate::editor::completion::is_word;
use crate::source::Located;
use crate::syntax::pieces::pieces;

pub struct Origin {
    pub declared: Located,
    pub(super) place: Place,
    /// For a local, the item that it is in.
    item: Option<Range<usize>>,
    /// The language gives it a meaning, as GLSL does `main`.
    pub(super) is_reserved: bool,
}

impl Analysis<'_, '_> {
    pub fn origin(&self, offset: usize) -> Option<Origin> {
        let span = self.declaration(offset)?;
        let declared = self.locate(span).filter(|it| it.text().chars().all(is_word))?;
        let mut meanings = self.index.occurrences.iter().filter(|it| it.declared == span).map(|it| it.meaning);
        let is_local = meanings.clone().any(|it| matches!(it, Meaning::Local(_)));
        let mut items = self.index.items.iter().filter_map(|item| self.locate_own(item.span)).map(|it| it.range);
        let item = items.find(|item| is_local && self.is_own(&declared) && item.contains(&declared.range.start));
        let is_in_stage = |it| matches!(it, Meaning::Decl(decl) if self.phases.program.dialect_of(decl).file_is_stage);
        let is_reserved =
            (declared.text() == "main" || declared.text().starts_with("gl_")) && meanings.any(is_in_stage);
        Some(Origin { place: self.place_of(&declared), declared, item, is_reserved })
    }
}

impl Origin {
    /// A local is sought everywhere if its item includes a file, or uses a macro that may spell it.
    pub fn widened(self, includes: &Includes) -> Origin {
        let is_confined = |item: &Range<usize>| {
            let all = pieces(&self.declared.file.text[item.clone()]);
            let carriers = includes.macros_leading_to(self.declared.text());
            all.directives.iter().all(|it| sketch::keyword(it) != "include")
                && all.code.iter().all(|it| !carriers.contains(it.text))
        };
        Origin { item: self.item.clone().filter(is_confined), ..self }
    }

    pub fn is_local(&self) -> bool {
        self.item.is_some()
    }

    /// Whether a mention here could mean it.
    pub(super) fn reaches(&self, place: &Place) -> bool {
        self.item.as_ref().is_none_or(|item| place.path == self.place.path && item.contains(&place.offset))
    }
}
