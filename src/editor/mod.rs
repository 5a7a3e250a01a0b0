//! Answers an editor's questions about a place in a file. Each answer comes from checking the file's module again; its
//! imports come from the session.

mod completion;
mod describe;
mod entry_points;
mod highlights;
mod hints;
mod mended;
mod merges;
mod outline;
mod paths;
mod placements;
mod references;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use completion::{Completion, Signatures, completions, signatures};
pub use highlights::Shade;
pub use hints::{Hint, HintKind};
pub use mended::may_be;
pub use merges::Rewrite;
pub use outline::{Kind, Outline};
pub use paths::path_completions;
pub use placements::{Checked, Placement};
pub use references::{Includes, Origin, Reach, References, Refusal, has_word, included_names};

use crate::check::{Index, Occurrence};
use crate::compile::{Goal, Phases};
use crate::link::Resolver;
use crate::session::Session;
use crate::source::{Located, SourceFile, Span};
use crate::syntax::notes::Notes;
use crate::{FileSystem, Options};

/// A file as part of the module that `root` starts.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub files: &'s dyn FileSystem,
    pub session: &'s Session,
    pub options: &'s Options,
    pub root: &'s Path,
    /// Its [identity](FileSystem::identity).
    pub path: &'s Path,
}

pub struct Analysis<'p, 'a> {
    phases: &'p mut Phases<'a>,
    options: &'p Options,
    index: Index<'a>,
    notes: Notes,
    /// The subject, once for each time that it was read.
    own: Vec<Arc<SourceFile>>,
    /// Of the files, by their bases, as far as they were asked for. Each takes many system calls.
    identities: RefCell<BTreeMap<u32, PathBuf>>,
}

/// What a place in a file leads to.
pub enum Definition {
    Name(Located),
    File(PathBuf),
}

impl Subject<'_> {
    /// `None` if there is no answer, or the compiler failed.
    pub fn ask<T>(&self, question: impl FnOnce(&mut Analysis<'_, '_>) -> Option<T>) -> Option<T> {
        let analyse = |phases: &mut Phases<'_>| {
            let (index, notes) = phases.index.take().zip(phases.context.notes.take())?;
            let own = phases.context.sources.files().iter().filter(|file| self.is(&file.path)).cloned().collect();
            question(&mut Analysis { phases, options: self.options, index, notes, own, identities: RefCell::default() })
        };
        crate::run(Some(self.session), self.files, &[self.root.to_owned()], self.options, Goal::Index, analyse).1?
    }

    pub fn is(&self, path: &Path) -> bool {
        path == self.path || may_be(path, self.path) && self.files.identity(path) == self.path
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
        self.own.iter().any(|file| file.base == place.file.base)
    }

    /// Only if it is written in the subject, and doesn't come out of a macro.
    fn locate_own(&self, span: Span) -> Option<Located> {
        let sources = &self.phases.context.sources;
        sources.locate(span).filter(|place| self.is_own(place) && sources.macro_origin(span).is_none())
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

    /// Of the name at `offset`. A call whose arguments fit no overload leads to the first.
    fn declaration(&self, offset: usize) -> Option<Span> {
        let unresolved = || {
            let (_, overloads) = self.index.overloads.iter().find(|it| self.covers(it.0, offset))?;
            Some(self.phases.program[overloads.first()?.decl].name.span)
        };
        self.occurrence_at(offset).map(|it| it.declared).or_else(unresolved)
    }

    pub fn definition(&self, offset: usize) -> Option<Definition> {
        if let Some(link) = self.notes.links.iter().find(|link| self.covers(link.span, offset)) {
            return Some(Definition::File(link.path.clone()));
        }
        let of_macro = self.notes.macro_uses.iter().find(|it| self.covers(it.span, offset)).map(|it| it.declared);
        let place = self.locate(of_macro.or_else(|| self.declaration(offset))?)?;
        (place.file.path.as_os_str() != crate::source::COMMAND_LINE).then_some(Definition::Name(place))
    }
}
