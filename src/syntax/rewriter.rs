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
        let declares = |this: &Self, at: usize| {
            [0, 1, 2].map(|offset| this.kind(at + offset)) == [Kind::Name, Kind::Name, Kind::Equal]
                && !matches!(this.text(at), "let" | "var")
        };
        for at in self.uses("while").into_iter().rev() {
            if self.kind(at + 1) == Kind::OpenParen
                && declares(self, at + 2)
                && let Some(close) = self.partner(at + 1)
            {
                self.tokens[at].text = self.context.names.intern("for");
                self.tokens.splice(close..close, self.lex(");", close));
                self.tokens.splice(at + 4..at + 4, [self.lex("; (", at + 2), vec![self.tokens[at + 3]]].concat());
            }
        }
        let of_loops =
            self.uses("for").into_iter().filter_map(|at| (at..).find(|&it| self.kind(it) == Kind::Semicolon));
        let of_branches = [self.uses("if"), self.uses("switch")].concat().into_iter().map(|at| at + 1);
        if let Some(before) = of_loops.chain(of_branches).find(|&before| declares(self, before + 1)) {
            self.refuse(before + 1, "a declaration in this condition");
        }
    }

    /// Nothing more is said of the file, since the parser would only stumble over the same place.
    pub fn refuse(&mut self, at: usize, feature: &str) {
        self.context.reports.push(Report::unsupported(self.tokens[at].span, feature));
        self.tokens.clear();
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
