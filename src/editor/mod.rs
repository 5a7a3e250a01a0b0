//! Answers an editor's questions about a place in a file. Each answer comes from a fresh compile, which is fast enough
//! that nothing needs keeping between edits.

mod completion;
mod describe;
mod outline;

use std::path::{Path, PathBuf};

pub use completion::{Completion, Signatures, completions, signatures};
pub use outline::{Kind, Outline};

use crate::check::{Index, Occurrence};
use crate::compile::{Goal, Phases};
use crate::link::Resolver;
use crate::source::{Located, Span};
use crate::{FileSystem, Options};

/// A file as part of the module that `root` starts.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub files: &'s dyn FileSystem,
    pub options: &'s Options,
    pub root: &'s Path,
    pub path: &'s Path,
}

pub struct Analysis<'p, 'a> {
    phases: &'p mut Phases<'a>,
    index: Index<'a>,
    path: PathBuf,
}

impl Subject<'_> {
    /// `None` if there is no answer, or the compiler failed.
    pub fn ask<T>(&self, question: impl FnOnce(&mut Analysis<'_, '_>) -> Option<T>) -> Option<T> {
        let analyse = |phases: &mut Phases<'_>| {
            let index = phases.index.take()?;
            question(&mut Analysis { phases, index, path: self.files.identity(self.path) })
        };
        crate::run(None, self.files, &[self.root.to_owned()], self.options, Goal::Index, analyse).1?
    }
}

impl<'a> Analysis<'_, 'a> {
    fn facts(&mut self) -> Resolver<'_, 'a> {
        Resolver::new(&self.phases.program, &mut self.phases.context.reports)
    }

    /// Where the text of `span` is written, which for a part of a macro is its definition.
    fn locate(&self, span: Span) -> Option<Located> {
        let sources = &self.phases.context.sources;
        sources.locate(sources.macro_origin(span).map_or(span, |origin| origin.1))
    }

    fn is_own(&self, place: &Located) -> bool {
        place.file.path.file_name() == self.path.file_name()
            && self.phases.context.files.identity(&place.file.path) == self.path
    }

    fn covers(&self, span: Span, offset: usize) -> bool {
        self.locate(span).is_some_and(|it| (it.range.start..=it.range.end).contains(&offset) && self.is_own(&it))
    }

    /// Generated code has the spans of what it stands for, such as a constructor's call; those aren't its name.
    fn is_spelled_out(&self, occurrence: &Occurrence) -> bool {
        let [used, declared] = [occurrence.span, occurrence.declared].map(|span| self.locate(span));
        used.zip(declared).is_some_and(|(used, declared)| used.text() == declared.text())
    }

    fn occurrence_at(&self, offset: usize) -> Option<Occurrence> {
        self.index.occurrences.iter().copied().find(|it| self.covers(it.span, offset) && self.is_spelled_out(it))
    }

    /// The name at `offset`, and its declaration. A call whose arguments fit no overload leads to the first.
    pub fn definition(&self, offset: usize) -> Option<(Located, Located)> {
        let unresolved = || {
            let (span, overloads) = self.index.overloads.iter().find(|it| self.covers(it.0, offset))?;
            Some((*span, self.phases.program[overloads.first()?.decl].name.span))
        };
        let (span, declared) = self.occurrence_at(offset).map(|it| (it.span, it.declared)).or_else(unresolved)?;
        self.locate(span).zip(self.locate(declared))
    }

    /// Every use of what is declared at one of `declarations`, to which those that must keep its name are added.
    pub fn references(&self, declarations: &mut Vec<Located>) -> Vec<Located> {
        let files = self.phases.context.files;
        let is_among = |span: Span, known: &[Located]| {
            let same = |a: &Located, b: &Located| {
                a.range == b.range && files.identity(&a.file.path) == files.identity(&b.file.path)
            };
            self.locate(span).is_some_and(|place| known.iter().any(|it| same(it, &place)))
        };
        let mut pairs = self.index.namesakes.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect::<Vec<_>>();
        while let Some(at) = pairs.iter().position(|&(a, b)| is_among(a, declarations) && !is_among(b, declarations)) {
            declarations.extend(self.locate(pairs.swap_remove(at).1));
        }
        let uses =
            self.index.occurrences.iter().filter(|it| is_among(it.declared, declarations) && self.is_spelled_out(it));
        uses.filter_map(|it| self.locate(it.span)).collect()
    }
}
