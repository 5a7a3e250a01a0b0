//! System values: one table of what each means, and the merging of duplicates.

mod merge;
mod table;

pub use merge::{Use, merge};
pub use table::{Direction, SystemValue, all_names, by_builtin, find, has_input};

use crate::source::Span;

/// `TEXCOORD1` has the name `TEXCOORD` and the index 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Semantic {
    pub name: String,
    pub index: Option<u32>,
    pub span: Span,
}

impl Semantic {
    pub fn parse(text: &str, span: Span) -> Semantic {
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = text[name.len()..].parse().ok().filter(|&index| index < 1 << 24);
        Semantic { name: if index.is_some() { name } else { text }.to_owned(), index, span }
    }

    pub fn is_system(&self) -> bool {
        self.name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("SV_"))
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl std::fmt::Display for Semantic {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", self.name, self.index.map(|index| index.to_string()).unwrap_or_default())
    }
}
