//! What an editor wants to know of the text that never reaches the parser.

use std::path::PathBuf;

use crate::source::{Ident, Span};

#[derive(Default)]
pub struct Notes {
    pub inactive: Vec<Inactive>,
    pub active: Vec<Active>,
    /// A definition counts as a use.
    pub macro_uses: Vec<MacroUse>,
    /// The names in macros' bodies, other than their parameters.
    pub macro_words: Vec<Ident>,
    pub links: Vec<Link>,
}

/// A branch of a conditional that wasn't taken.
pub struct Inactive {
    pub code: Span,
    pub words: Vec<Ident>,
    /// The lines that open the conditional's branches, up to this one's own.
    pub openers: Vec<Span>,
}

/// A branch that was taken.
pub struct Active {
    /// As for an inactive one.
    pub openers: Vec<Span>,
    /// The directive that ends it.
    pub closer: Span,
}

pub struct MacroUse {
    pub span: Span,
    pub declared: Span,
    /// From its name to the end of its body.
    pub definition: Span,
}

/// An import or an include.
pub struct Link {
    pub span: Span,
    pub path: PathBuf,
}
