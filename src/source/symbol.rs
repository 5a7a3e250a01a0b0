//! Interned names.

use std::cell::RefCell;

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Span;

super::index_type!(Symbol);

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub name: Symbol,
    pub span: Span,
}

macro_rules! symbols {
    ($($name:ident = $text:literal,)*) => {
        const KNOWN: &[&str] = &[$($text),*];

        /// The names that the compiler itself looks for.
        pub mod sym {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($name),* }
            $(pub const $name: super::Symbol = super::Symbol(Position::$name as u32);)*
        }
    };
}

symbols! {
    EMPTY = "", THIS = "this", THIS_TYPE = "This", TRUE = "true", FALSE = "false", NULLPTR = "nullptr", VOID = "void",
    INIT = "__init", SUBSCRIPT = "__subscript", CALL = "operator()", TARGET = "__target", NEW_VALUE = "newValue",
    DIFFERENTIAL = "Differential",
    DZERO = "dzero",
    DADD = "dadd",
    DMUL = "dmul",
    GET = "get", SET = "set", REF = "ref",  DEFINED = "defined", VA_ARGS = "__VA_ARGS__",
    LINE = "__LINE__", FILE = "__FILE__", VECTOR = "vector", MATRIX = "matrix", ARRAY = "Array", IS = "is", AS = "as",
    VALUE = "value", HAS_VALUE = "hasValue", CURSOR = "__cursor", LIBRARY = "<library>", GLSL_LIBRARY = "<glsl>",
    HLSL_LIBRARY = "<hlsl>",
}

/// The name that an editor puts where it wants completions.
pub const CURSOR: &str = KNOWN[sym::CURSOR.0 as usize];

/// It grows behind a shared reference, since names come out of images as declarations are asked for.
pub struct Interner<'a> {
    arena: &'a Bump,
    names: RefCell<IndexSet<&'a str, FxBuildHasher>>,
}

impl<'a> Interner<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let mut names = IndexSet::with_capacity_and_hasher(400, FxBuildHasher);
        names.extend(KNOWN.iter().copied());
        Interner { arena, names: RefCell::new(names) }
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.names.borrow().get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn intern(&self, text: &str) -> Symbol {
        self.find(text)
            .unwrap_or_else(|| Symbol(self.names.borrow_mut().insert_full(self.arena.alloc_str(text)).0 as u32))
    }

    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.names.borrow()[symbol.index()]
    }
}

impl std::ops::Index<Symbol> for Interner<'_> {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        self.text(symbol)
    }
}
