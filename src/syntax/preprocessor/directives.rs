//! Lines that start with `#`.

use super::{Condition, Preprocessor};
use crate::diagnostics::{Code, Report};
use crate::source::Span;
use crate::syntax::build::ident;
use crate::syntax::characters;
use crate::syntax::language_version;
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::notes::{Active, Inactive};

pub(super) fn whole_line(directive: Span, rest: &[Token]) -> Span {
    rest.last().map_or(directive, |last| directive.to(last.span))
}

impl Preprocessor<'_, '_> {
    /// Takes the line at the current `#`: the directive's name, its span, and the tokens after it.
    fn take_line(&mut self) -> (String, Span, Vec<Token>) {
        let frame = self.frames.last_mut().expect("a directive is in a file");
        let hash = frame.tokens[frame.position];
        let rest = &frame.tokens[frame.position + 1..];
        let line = &rest[..rest.iter().position(|token| token.starts_line).unwrap_or(rest.len())];
        frame.position += 1 + line.len();
        match line.split_first() {
            Some((name, rest)) => {
                (name.spelling(&self.context.names).to_owned(), hash.span.to(name.span), rest.to_vec())
            }
            None => (String::new(), hash.span, Vec::new()),
        }
    }

    pub(super) fn text_of(&self, line: &[Token]) -> String {
        let whole = line.first().zip(line.last()).map(|(first, last)| first.span.to(last.span));
        whole.zip(self.open_files().next()).map(|(span, (file, _))| file.slice(span).to_owned()).unwrap_or_default()
    }

    /// A pasted character in the directive at hand, outside the parts that are free text.
    fn stray_character(&self) -> Option<Report> {
        let (frame, names) = (self.frames.last()?, &self.context.names);
        let mut line = frame.tokens[frame.position + 1..].iter().take_while(|token| !token.starts_line).peekable();
        let checked = match line.peek()?.spelling(names) {
            "error" | "warning" => 0,
            "define" | "include" => 2,
            _ => usize::MAX,
        };
        let stray = line.take(checked).find(|token| token.kind == Kind::Unknown && !names[token.text].is_ascii())?;
        Some(characters::report(&names[stray.text], stray.span.start))
    }

    pub(super) fn directive(&mut self) {
        if let Some(report) = self.stray_character() {
            return self.give_up(report);
        }
        let (name, span, line) = self.take_line();
        if matches!(name.as_str(), "ifdef" | "ifndef" | "undef") {
            self.expect_end(&name, line.get(1));
        }
        match name.as_str() {
            "" => {}
            "line" => self.line(span, &line),
            "define" => self.define(span, &line),
            "undef" => drop(self.macro_name(span, &line).map(|name| self.macros.remove(&name.text))),
            "include" => self.include(span, &line),
            "if" | "ifdef" | "ifndef" => {
                let taken = self.holds(&name, span, &line);
                let openers = smallvec::smallvec![whole_line(span, &line)];
                self.conditions.push(Condition { span, taken: taken.then_some(0), seen_else: false, openers });
                if !taken {
                    self.skip_branches();
                }
            }
            "elif" | "else" | "endif" => {
                if !self.next_branch(&name, span, &line) {
                    self.skip_branches();
                }
            }
            "error" | "warning" => {
                let code = if name == "error" { Code::UserError } else { Code::UserWarning };
                let message = format!("#{name} {}", self.text_of(&line));
                self.error(code, span, message);
            }
            "pragma" => self.pragma(span, &line),
            "language" | "lang" => self.language(span, &line),
            "version" => self.version(&line),
            "extension" => self.extension(span, &line),
            _ => drop(self.error(Code::Directive, span, format!("there is no directive `#{name}`"))),
        }
    }

    /// What follows would be ignored, as in `#ifdef A && B` or `#else if`. Other languages' compilers let it pass.
    fn expect_end(&mut self, directive: &str, extra: Option<&Token>) {
        let Some(extra) = extra else { return };
        let code = if self.settings.hlsl || self.settings.glsl { Code::NoEffect } else { Code::Directive };
        self.error(code, extra.span, format!("`#{directive}` ends before this"));
    }

    fn macro_name(&mut self, span: Span, line: &[Token]) -> Option<Token> {
        let name = line.first().copied().filter(|name| name.kind == Kind::Name);
        if name.is_none() {
            self.error(Code::Directive, span, "expected a macro's name");
        }
        name
    }

    fn holds(&mut self, directive: &str, span: Span, line: &[Token]) -> bool {
        line.iter().for_each(|token| self.define_if_extension(token.text));
        match directive {
            "if" | "elif" => self.evaluate(span, line),
            _ => self
                .macro_name(span, line)
                .is_some_and(|name| self.consult_for(name).is_some() == (directive == "ifdef")),
        }
    }

    /// Handles `#elif`, `#else` or `#endif`, and says whether the text after it counts.
    fn next_branch(&mut self, directive: &str, span: Span, line: &[Token]) -> bool {
        let outer = self.open_files().next().map_or(0, |(_, outer)| outer);
        let Some(mut condition) = (self.conditions.len() > outer).then(|| self.conditions.pop()).flatten() else {
            self.error(Code::Directive, span, format!("`#{directive}` has no `#if`"));
            return true;
        };
        if let Some(notes) = &mut self.context.notes
            && condition.taken == Some(condition.openers.len() - 1)
        {
            notes.active.push(Active { openers: condition.openers.to_vec(), closer: span });
        }
        if directive != "elif" {
            self.expect_end(directive, line.first());
        }
        if directive == "endif" {
            return true;
        }
        if condition.seen_else {
            self.error(Code::Directive, span, format!("`#{directive}` can't follow `#else`"));
        }
        let counts = condition.taken.is_none() && (directive == "else" || self.holds(directive, span, line));
        condition.taken = condition.taken.or(counts.then_some(condition.openers.len()));
        condition.openers.push(whole_line(span, line));
        condition.seen_else = directive == "else";
        self.conditions.push(condition);
        counts
    }

    fn skip_branches(&mut self) {
        let (mut depth, mut branch_start) = (0, None);
        while let Some(frame) = self.frames.last_mut() {
            let start = *branch_start.get_or_insert(frame.position);
            let rest = &frame.tokens[frame.position..];
            let distance = rest.iter().position(|token| token.starts_line && token.kind == Kind::Hash);
            frame.position += distance.unwrap_or(rest.len());
            if distance.is_none() {
                return;
            }
            let skipped = start..frame.position;
            let (name, span, line) = self.take_line();
            match name.as_str() {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                "elif" | "else" | "endif" if depth == 0 => {
                    self.note_inactive(skipped);
                    if self.next_branch(&name, span, &line) {
                        return;
                    }
                    branch_start = None;
                }
                _ => {}
            }
        }
    }

    fn note_inactive(&mut self, skipped: std::ops::Range<usize>) -> Option<()> {
        let notes = self.context.notes.as_mut()?;
        let tokens = &self.frames.last()?.tokens[skipped];
        notes.inactive.push(Inactive {
            code: tokens.first()?.span.to(tokens.last()?.span),
            words: tokens.iter().filter(|token| token.kind == Kind::Name).copied().map(ident).collect(),
            openers: self.conditions.last()?.openers.to_vec(),
        });
        Some(())
    }

    pub(super) fn words(&self, line: &[Token]) -> Vec<String> {
        let punctuation = [Kind::OpenParen, Kind::CloseParen, Kind::Comma];
        let kept: Vec<_> = line.iter().filter(|token| !punctuation.contains(&token.kind)).collect();
        // A warning's name may hold hyphens.
        let joined = |a: &&Token, b: &&Token| (a.kind == Kind::Minus || b.kind == Kind::Minus) && !b.after_space;
        kept.chunk_by(joined)
            .map(|word| word.iter().map(|token| token.spelling(&self.context.names)).collect())
            .collect()
    }

    fn line(&mut self, span: Span, line: &[Token]) {
        let expanded = self.expand_isolated(line);
        let words = self.words(&expanded);
        let number = words.first().and_then(|word| word.parse().ok());
        // In GLSL, what follows the number may be another number.
        let path = words
            .get(1)
            .filter(|word| word.starts_with('"'))
            .and_then(|word| crate::syntax::literal::string([word.as_str()]).ok())
            .map(Into::into);
        if number.is_none() && words.first().is_some_and(|word| word != "default") {
            self.error(Code::Directive, span, "expected a line's number after `#line`");
        }
        self.context.sources.renumber(span, number, path);
    }

    fn language(&mut self, span: Span, line: &[Token]) {
        let words = self.words(line);
        match words.last().and_then(|word| language_version(word)) {
            Some(version) if words.len() == 1 || words[0] == "slang" => self.settings.language_version = version,
            _ => drop(self.error(Code::Directive, span, "expected `#language slang` and `legacy`, `2025` or `2026`")),
        }
    }

    fn version(&mut self, line: &[Token]) {
        let words = self.words(line);
        self.settings.glsl = true;
        // An included file may have a `#version` of its own.
        self.macros.remove(&self.context.names.intern("__VERSION__"));
        self.define_text("__VERSION__", words.first().map_or("450", String::as_str));
        if words.get(1).is_some_and(|profile| profile == "es") {
            self.define_text("GL_ES", "1");
            self.define_text("GL_FRAGMENT_PRECISION_HIGH", "1");
        }
    }

    fn extension(&mut self, span: Span, line: &[Token]) {
        match &self.words(line)[..] {
            [name, _, behaviour] if behaviour == "disable" || name == "all" => {}
            [name, _, _] if crate::syntax::glsl::has_extension(name) => {}
            [name, _, behaviour] if behaviour == "enable" || behaviour == "warn" => {
                let message = format!("the extension `{name}` is not supported yet, so this has no effect");
                self.error(Code::NoEffect, line[0].span, message);
            }
            [name, _, _] => {
                self.context.reports.push(Report::unsupported(line[0].span, format!("the extension `{name}`")));
                self.settings.lacks_extension = true;
            }
            _ => drop(self.error(Code::Directive, span, "expected `#extension NAME : enable`")),
        }
    }
}
