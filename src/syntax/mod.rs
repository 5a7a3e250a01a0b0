//! Text to tree: the logos lexer, the preprocessor, disambiguation, then the LALRPOP parser.

pub mod ast;
mod build;
pub mod characters;
mod checked;
pub mod deferred;
mod disambiguate;
mod glsl;
mod lexer;
pub mod library;
pub mod literal;
pub mod modules;
mod parser;
mod preprocessor;

use bumpalo::Bump;

pub use checked::CheckedModules;
pub use disambiguate::is_free_name;
pub use preprocessor::preprocessed_text;

use crate::diagnostics::Reports;
use crate::options::Options;
use crate::source::{FileSystem, Interner, SourceMap};

/// What every phase of one compile shares.
pub struct Context<'a> {
    pub arena: &'a Bump,
    pub options: &'a Options,
    pub files: &'a dyn FileSystem,
    pub sources: SourceMap,
    pub names: Interner,
    pub reports: Reports,
    /// Names in text that a syntax error made the parser skip. They may have been declared there.
    pub skipped_names: rustc_hash::FxHashSet<crate::source::Symbol>,
    words: disambiguate::Words,
    deferred: Vec<Vec<lexer::Token>>,
    library_files: Vec<Option<std::sync::Arc<crate::source::SourceFile>>>,
}

impl<'a> Context<'a> {
    pub fn new(arena: &'a Bump, options: &'a Options, files: &'a dyn FileSystem) -> Self {
        Context {
            arena,
            options,
            files,
            sources: SourceMap::default(),
            names: Interner::default(),
            reports: Reports::default(),
            skipped_names: Default::default(),
            words: Default::default(),
            deferred: Vec::new(),
            library_files: Vec::new(),
        }
    }
}
