//! Edits of a file's tokens, for the forms of GLSL and HLSL that the grammar doesn't have.

use std::ops::Range;

use super::Context;
use super::lexer::{Kind, Token, lex};
use crate::diagnostics::Report;

pub struct Rewriter<'r, 'a> {
    pub context: &'r mut Context<'a>,
    pub tokens: Vec<Token>,
}

/// How far a token opens or closes brackets.
pub fn depth_change(token: &Token) -> i32 {
    match token.kind {
        Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => 1,
        Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => -1,
        _ => 0,
    }
}

impl Rewriter<'_, '_> {
    /// Empty past either end.
    pub fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.spelling(&self.context.names))
    }

    /// A `;` past either end.
    pub fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Semicolon, |token| token.kind)
    }

    /// `while (T x = a)` becomes `for (T x; (x = a);)`.
    pub fn hoist_loop_conditions(&mut self) {
        for at in [self.uses("while"), self.uses("switch"), self.uses("if")].concat().into_iter().rev() {
            let head = [1, 2, 3, 4].map(|offset| self.kind(at + offset));
            let is_binding = matches!(self.text(at + 2), "let" | "var");
            if head != [Kind::OpenParen, Kind::Name, Kind::Name, Kind::Equal] || is_binding {
                continue;
            }
            let Some(close) = self.partner(at + 1) else { continue };
            if self.text(at) == "while" {
                self.tokens[at].text = self.context.names.intern("for");
                self.tokens.splice(close..close, self.lex(");", close));
                self.tokens.splice(at + 4..at + 4, [self.lex("; (", at + 2), vec![self.tokens[at + 3]]].concat());
            } else {
                self.context
                    .reports
                    .push(Report::unsupported(self.tokens[at + 2].span, "a declaration in this condition"));
            }
        }
    }

    pub fn uses(&self, word: &str) -> Vec<usize> {
        let Some(name) = self.context.names.find(word) else { return Vec::new() };
        (0..self.tokens.len()).filter(|&at| self.tokens[at].text == name).collect()
    }

    /// Messages about the new tokens point at the one at `blamed`.
    pub fn lex(&self, text: &str, blamed: usize) -> Vec<Token> {
        let (mut added, span) = (Vec::new(), self.tokens[blamed].span);
        lex(text, 0, &self.context.names, &mut added);
        added.into_iter().map(|token| Token { span, ..token }).collect()
    }

    /// At the end, since the order of declarations doesn't matter to the checker.
    pub fn declare(&mut self, text: &str, blamed: usize) {
        let added = self.lex(text, blamed);
        self.tokens.extend(added);
    }

    pub fn rename(&mut self, word: &str, new: &str) {
        for at in self.uses(word) {
            self.tokens[at].text = self.context.names.intern(new);
        }
    }

    /// The bracket that closes the one at `open`.
    pub fn partner(&self, open: usize) -> Option<usize> {
        self.block_end(open + 1)
    }

    /// The first bracket from `start` on that closes one from before.
    pub fn block_end(&self, start: usize) -> Option<usize> {
        let mut depth = 0;
        (start..self.tokens.len()).find(|&at| {
            depth += depth_change(&self.tokens[at]);
            depth < 0
        })
    }

    pub fn statement_start(&self, inside: usize) -> usize {
        let ends = |&at: &usize| matches!(self.tokens[at].kind, Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
        (0..inside).rfind(ends).map_or(0, |at| at + 1)
    }

    /// The parts of a list that commas divide.
    pub fn items(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let (mut items, mut start, mut depth) = (Vec::new(), list.start, 0);
        for at in list.clone() {
            depth += depth_change(&self.tokens[at]);
            if depth == 0 && self.tokens[at].kind == Kind::Comma {
                items.push(start..at);
                start = at + 1;
            }
        }
        items.extend((start < list.end).then_some(start..list.end));
        items
    }
}
