//! GLSL's `int[2][3]` is two arrays of three, and Slang's is three arrays of two. The grammar reads Slang's.

use super::Sweeps;
use crate::syntax::lexer::{Kind, Token};

impl Sweeps<'_, '_> {
    pub(super) fn reverse_dimensions(&mut self) {
        let mut index = 0;
        while index < self.tokens.len() {
            let names_a_type = self.kind(index) == Kind::Name
                && self.kind(index + 1) == Kind::OpenBracket
                && self.kind_before(index) != Kind::Dot
                && self.is_type(index);
            index += 1;
            if !names_a_type {
                continue;
            }
            let dimensions = self.dimensions_at(index);
            let reversed: Vec<Token> = dimensions.into_iter().rev().flatten().copied().collect();
            let end = index + reversed.len();
            // Anything else indexes a variable that hides the type.
            if matches!(self.kind(end), Kind::Name | Kind::OpenParen) {
                self.tokens[index..end].copy_from_slice(&reversed);
            }
            index = end;
        }
    }

    /// Each pair of brackets from `start` on, with what it holds.
    fn dimensions_at(&self, mut start: usize) -> Vec<&[Token]> {
        let mut dimensions = Vec::new();
        let mut depth = 0;
        let rest = start..self.tokens.len();
        for index in rest {
            match self.kind(index) {
                Kind::OpenBracket => depth += 1,
                Kind::Semicolon => break,
                _ if depth == 0 => break,
                Kind::CloseBracket => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                dimensions.push(&self.tokens[start..=index]);
                start = index + 1;
            }
        }
        dimensions
    }
}
