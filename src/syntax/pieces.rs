//! A text's tokens as they are written, whatever the preprocessor and the parser then make of them.

use std::ops::Range;

use super::lexer::{Kind, lex};
use crate::source::Interner;

#[derive(Clone, Copy)]
pub struct Piece<'t> {
    pub text: &'t str,
    pub offset: usize,
    pub is_name: bool,
}

/// Comments are left out.
#[derive(Default)]
pub struct Pieces<'t> {
    /// All that is outside directives, in every branch of a conditional.
    pub code: Vec<Piece<'t>>,
    /// Each starts with its `#`.
    pub directives: Vec<Vec<Piece<'t>>>,
}

impl Piece<'_> {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

pub fn pieces(text: &str) -> Pieces<'_> {
    let arena = bumpalo::Bump::new();
    let mut tokens = Vec::new();
    lex(text, 0, &Interner::new(&arena), &mut tokens);
    let mut all = Pieces::default();
    let mut is_directive = false;
    for token in tokens {
        if token.starts_line {
            is_directive = token.kind == Kind::Hash;
            all.directives.extend(is_directive.then(Vec::new));
        }
        let offset = token.span.start as usize;
        let piece = Piece { text: &text[offset..token.span.end as usize], offset, is_name: token.kind == Kind::Name };
        all.directives.last_mut().filter(|_| is_directive).unwrap_or(&mut all.code).push(piece);
    }
    all
}
