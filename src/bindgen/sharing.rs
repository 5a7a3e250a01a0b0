//! What the modules of one file of bindings have in common: a type is declared by the first that has it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::source::{FileSystem, SourceMap, Span};

/// The path of each type so far, by its file and its shape.
#[derive(Default)]
pub struct Shared(FxHashMap<String, String>);

/// The module that is being written, and its source.
pub struct Scope<'s> {
    pub module: &'s str,
    pub shared: &'s mut Shared,
    pub sources: SourceMap,
    pub files: &'s dyn FileSystem,
}

/// Where a type is declared.
pub struct Home {
    /// From the file's top level.
    pub path: String,
    /// The line that names it here, if an earlier module declares it.
    pub import: Option<String>,
}

impl Scope<'_> {
    /// `shape` tells the type from all others in the file that has `span`.
    pub fn settle(&mut self, name: &str, span: Span, shape: &str) -> Home {
        let file = self.sources.locate_users(span).map(|place| self.files.identity(&place.file.path));
        match self.shared.0.entry(format!("{file:?} {shape}")) {
            Entry::Occupied(known) => Home {
                path: known.get().clone(),
                import: Some(format!("\npub use super::{} as {name};\n", known.get())),
            },
            Entry::Vacant(free) => Home { path: free.insert(format!("{}::{name}", self.module)).clone(), import: None },
        }
    }

    /// The source's comment as a paragraph before `own`. A member on its holder's line has none.
    pub fn comment(&self, span: Span, holder: Span, own: &str) -> String {
        let line = |span| self.sources.locate_users(span).map(|it| (it.file.base, it.file.line_of(it.range.start)));
        let place = self.sources.locate_users(span).filter(|_| line(span) != line(holder));
        // Rust refuses some of these in a comment, and would run a block of code as a test.
        let is_hidden =
            |c: char| c.is_control() && c != '\n' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let written = place.map(|it| it.comment().replace(is_hidden, " ").replace("```", "`").replace("~~~", "~"));
        let text = [written.unwrap_or_default(), own.into()].join("\n\n");
        text.trim().lines().map(|line| format!("/// {line}").trim_end().to_owned() + "\n").collect()
    }
}
