//! Retags tokens so that the grammar can stay LALR(1): brackets and angles, then words, then statement starts.

mod angles;
mod dimensions;
mod statements;
mod words;

pub use angles::glue_greater;
pub use words::{NameFacts, Words, is_free_name, is_modifier};

use super::lexer::{Kind, Token};
use crate::source::{Interner, Span, Symbol, sym};

/// What reading a module's tokens depends on, besides them.
#[derive(Clone, Copy)]
pub struct Manner<'m> {
    pub glsl: bool,
    pub imported: &'m dyn Fn(Symbol) -> NameFacts,
}

struct Sweeps<'s, 'a> {
    tokens: Vec<Token>,
    /// For each bracket, the index of its partner; its own index if it has none.
    partner: Vec<u32>,
    /// Tokens to put before the token at an index.
    insertions: Vec<(usize, Kind)>,
    names: &'s Interner<'a>,
    words: &'s mut Words,
    glsl: bool,
    imported: &'s dyn Fn(Symbol) -> NameFacts,
}

/// The tokens with the insertions among them.
pub struct Disambiguated {
    tokens: Vec<Token>,
    position: usize,
    /// The next one last.
    insertions: Vec<(usize, Kind)>,
    end_of_last: u32,
}

impl Iterator for Disambiguated {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let token = self.tokens.get(self.position);
            if let Some((_, kind)) = self.insertions.pop_if(|&mut (at, _)| at == self.position) {
                let leads = matches!(kind, Kind::TypeStart | Kind::Requalified);
                let at = token.filter(|_| leads).map_or(self.end_of_last, |next| next.span.start);
                self.end_of_last = at;
                return Some(Token::new(kind, sym::EMPTY, Span::new(at, at)));
            }
            let &token = token?;
            self.position += 1;
            if token.kind != Kind::Glued {
                self.end_of_last = token.span.end;
                return Some(token);
            }
        }
    }
}

pub fn disambiguate(tokens: Vec<Token>, names: &Interner<'_>, words: &mut Words, manner: Manner<'_>) -> Disambiguated {
    let Manner { glsl, imported } = manner;
    let mut sweeps = Sweeps { tokens, partner: Vec::new(), insertions: Vec::new(), names, words, glsl, imported };
    sweeps.reserve_keywords();
    if glsl {
        sweeps.reverse_dimensions();
    }
    sweeps.match_brackets_and_angles();
    sweeps.decide_words();
    sweeps.mark_statements();
    sweeps.finish()
}

impl Sweeps<'_, '_> {
    /// Past either end of the input there is a `;`.
    fn kind(&self, index: usize) -> Kind {
        self.tokens.get(index).map_or(Kind::Semicolon, |token| token.kind)
    }

    fn kind_before(&self, index: usize) -> Kind {
        self.kind(index.wrapping_sub(1))
    }

    fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.names[token.text])
    }

    fn after_partner(&self, index: usize) -> usize {
        self.partner.get(index).map_or(index, |&partner| (partner as usize).max(index)) + 1
    }

    /// The index past the tokens from `index` that are shaped like a type.
    fn skip_type(&self, mut index: usize) -> Option<usize> {
        if self.kind(index) == Kind::FuncType {
            return self.skip_type(self.after_partner(index + 1) + 1);
        }
        while matches!(self.kind(index), Kind::Expand | Kind::Each) {
            index += 1;
        }
        index += usize::from(self.kind(index) == Kind::Scope);
        loop {
            index = match self.kind(index) {
                Kind::Name => index + 1,
                Kind::PackQuery => self.after_partner(index + 1),
                _ => return None,
            };
            if self.kind(index) == Kind::OpenGeneric {
                index = self.after_partner(index);
            }
            if !matches!(self.kind(index), Kind::Dot | Kind::Scope) {
                break;
            }
            index += 1;
        }
        while matches!(self.kind(index), Kind::Star | Kind::OpenBracket) {
            index = self.after_partner(index);
        }
        Some(index)
    }

    fn finish(mut self) -> Disambiguated {
        self.insertions.sort_by_key(|&(index, kind)| (index, kind != Kind::Semicolon));
        self.insertions.reverse();
        Disambiguated { tokens: self.tokens, position: 0, insertions: self.insertions, end_of_last: 0 }
    }
}
