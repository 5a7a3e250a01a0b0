//! `#include`, and the two ways in which a file asks to be read only once.

use std::path::Path;

use super::Preprocessor;
use super::directives::whole_line;
use crate::diagnostics::{Code, Report};
use crate::limits;
use crate::source::{Interner, Span, Symbol};
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::modules::{locate, read_included};

/// When including a file again would add nothing.
#[derive(Clone, Copy)]
pub enum Guard {
    Always,
    WhileDefined(Symbol),
}

/// The macro of an `#ifndef` that holds all of the file, and has no other branch.
fn guarding_macro(tokens: &[Token], names: &Interner<'_>) -> Option<Symbol> {
    let [hash, opener, name, inside @ .., last_hash, closer] = tokens else { return None };
    let spelling = |token: &Token| names.text(token.text);
    let is_directive = |hash: &Token, word: &Token| hash.kind == Kind::Hash && hash.starts_line && !word.starts_line;
    let is_wrapped = is_directive(hash, opener)
        && is_directive(last_hash, closer)
        && (spelling(opener), spelling(closer)) == ("ifndef", "endif")
        && !name.starts_line;
    if !is_wrapped {
        return None;
    }
    let mut depth = 0usize;
    for [_, word] in inside.array_windows().filter(|[hash, word]| is_directive(hash, word)) {
        match spelling(word) {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.checked_sub(1)?,
            "else" | "elif" if depth == 0 => return None,
            _ => {}
        }
    }
    (depth == 0).then_some(name.text)
}

impl Preprocessor<'_, '_> {
    pub(super) fn include(&mut self, directive: Span, line: &[Token]) {
        let span = whole_line(directive, line);
        let written = match line.first().map(|token| token.kind) {
            Some(Kind::Name) => {
                self.expand_isolated(line).iter().map(|token| token.spelling(&self.context.names)).collect()
            }
            _ => self.text_of(line),
        };
        let between = |open, close| written.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let Some(name) = between('"', '"').or(between('<', '>')) else {
            self.error(Code::Directive, span, "expected a file name in quotes after `#include`");
            return;
        };
        if self.open_files().count() > limits::INCLUDE_DEPTH {
            let mut report = Report::limit(span, "includes nest too deeply", limits::INCLUDE_DEPTH);
            report.note("does a file include itself? Add `#pragma once` to it");
            return self.give_up(report);
        }
        let includer = self.open_files().next().expect("a directive is in a file").0.clone();
        let path = locate(self.context, &includer.path, &[name.replace('\\', "/")], span);
        if let Err(report) = path.and_then(|path| self.include_file(&path, span)) {
            self.give_up(*report);
        }
    }

    fn include_file(&mut self, path: &Path, span: Span) -> Result<(), Box<Report>> {
        self.context.note_link(span, path);
        let id = self.context.file_id(path);
        let adds_nothing = self.guards.get(&id).copied().is_some_and(|guard| match guard {
            Guard::Always => true,
            Guard::WhileDefined(name) => self.consult(name).is_some(),
        });
        if adds_nothing {
            self.context.sources.read.insert(path.to_owned());
            return Ok(());
        }
        let file = read_included(self.context, path, span)?;
        // Reading has a cost, even of a file that holds only comments.
        self.count_tokens(file.text.len() / 64 + 16, span);
        self.enter(file);
        let tokens = &self.frames.last().expect("it was just entered").tokens;
        self.guards.extend(guarding_macro(tokens, &self.context.names).map(|name| (id, Guard::WhileDefined(name))));
        Ok(())
    }

    pub(super) fn include_once(&mut self) {
        let Some(file) = self.open_files().next().map(|(file, _)| file.clone()) else { return };
        self.guards.insert(self.context.file_id(&file.path), Guard::Always);
    }
}
