//! Text to tree: the logos lexer, the preprocessor, disambiguation, then the LALRPOP parser.

pub mod ast;
mod build;
pub mod builtin_types;
pub mod characters;
mod disambiguate;
mod glsl;
pub mod hlsl;
mod lexer;
pub mod literal;
pub mod modules;
pub mod notes;
mod options;
mod parser;
pub mod pieces;
mod preprocessor;
mod rewriter;

use std::rc::Rc;

use bumpalo::Bump;

pub use disambiguate::{NameFacts, is_free_name};
pub use lexer::same_tokens;
pub use options::{FrontOptions, ModuleOptions, language_version};
pub use preprocessor::preprocessed_text;

use crate::diagnostics::Reports;
use crate::source::{FileId, FileSystem, Interner, SourceMap};

/// What every phase of one compile shares.
pub struct Context<'a> {
    pub arena: &'a Bump,
    pub options: FrontOptions<'a>,
    pub files: &'a dyn FileSystem,
    pub sources: SourceMap,
    pub names: Rc<Interner<'a>>,
    pub reports: Reports,
    /// Names in text that a syntax error made the parser skip. They may have been declared there.
    pub skipped_names: rustc_hash::FxHashSet<crate::source::Symbol>,
    words: disambiguate::Words,
    /// The names that the preprocessor has looked up as macros, if they are being noted.
    pub consulted_macros: Option<rustc_hash::FxHashSet<crate::source::Symbol>>,
    /// Kept only for an editor.
    pub notes: Option<notes::Notes>,
    /// The options' macros, once a file has needed them.
    given_macros: Option<Rc<preprocessor::GivenMacros>>,
}

impl<'a> Context<'a> {
    pub fn new(arena: &'a Bump, options: FrontOptions<'a>, files: &'a dyn FileSystem) -> Self {
        Context {
            arena,
            options,
            files,
            sources: SourceMap::default(),
            names: Rc::new(Interner::new(arena)),
            reports: Reports::default(),
            skipped_names: Default::default(),
            words: Default::default(),
            consulted_macros: None,
            notes: None,
            given_macros: None,
        }
    }

    fn note_link(&mut self, span: crate::source::Span, path: &std::path::Path) {
        self.notes.iter_mut().for_each(|notes| notes.links.push(notes::Link { span, path: path.into() }));
    }

    pub fn file_id(&mut self, path: &std::path::Path) -> FileId {
        self.sources.disk.id(self.files, path)
    }
}
