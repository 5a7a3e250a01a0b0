//! Interned names.

use std::borrow::Cow;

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
    GET = "get", SET = "set", REF = "ref",  DEFINED = "defined", VA_ARGS = "__VA_ARGS__",
    LINE = "__LINE__", FILE = "__FILE__", VECTOR = "vector", MATRIX = "matrix", ARRAY = "Array", IS = "is", AS = "as",
    VALUE = "value", HAS_VALUE = "hasValue", CURSOR = "__cursor",
}

/// The name that an editor puts where it wants completions.
pub const CURSOR: &str = KNOWN[sym::CURSOR.0 as usize];

pub struct Interner(IndexSet<Cow<'static, str>, FxBuildHasher>);

impl Default for Interner {
    fn default() -> Self {
        let mut names = IndexSet::with_capacity_and_hasher(400, FxBuildHasher);
        names.extend(KNOWN.iter().map(|&name| Cow::Borrowed(name)));
        Interner(names)
    }
}

impl Interner {
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.0.get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        let index = self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.to_owned().into()).0);
        Symbol(index as u32)
    }
}

impl std::ops::Index<Symbol> for Interner {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.0[symbol.index()]
    }
}
