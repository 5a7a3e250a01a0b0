//! The standard library's text, and the index that lets one declaration be parsed without the rest.

use std::ops::Range;

use super::ast::Item;
use super::{Context, deferred, lexer, parser};

/// A declaration under `stdlib/`, or one member of an extension there. It holds offsets, not references,
/// so that the table costs nothing to load.
pub struct Entry {
    /// In `KEYS`. A member's key is `.member Type`, where the type is `*` for a generic parameter; an extension that
    /// adds conformances is `: Type`. Keys of the GLSL module start with `~`.
    key: Range<u32>,
    file: u16,
    /// A member's `extension … {`; empty otherwise.
    header: Range<u32>,
    text: Range<u32>,
    is_type: bool,
    is_generic: bool,
}

include!(concat!(env!("OUT_DIR"), "/library.rs"));

impl Entry {
    pub fn key(&self) -> &'static str {
        &KEYS[self.key.start as usize..self.key.end as usize]
    }
}

/// Each file's path and text.
pub fn files() -> &'static [(&'static str, &'static str)] {
    FILES
}

pub fn entries() -> &'static [Entry] {
    ENTRIES
}

/// Indices into [`entries`].
pub fn find(key: &str) -> Range<usize> {
    let start = ENTRIES.partition_point(|entry| entry.key() < key);
    start..start + ENTRIES[start..].iter().take_while(|entry| entry.key() == key).count()
}

/// Splits `float3x4` into a scalar's name and up to two sizes.
pub fn numeric_type_name(name: &str) -> Option<(&str, Option<u32>, Option<u32>)> {
    #[rustfmt::skip]
    const SCALARS: [&str; 17] = [
        "float", "int", "uint", "bool", "half", "double", "int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t",
        "int64_t", "uint64_t", "float16_t", "float32_t", "float64_t",
    ];
    let size = |digit: u8| Some(u32::from(digit - b'0'));
    SCALARS.into_iter().find_map(|scalar| match *name.strip_prefix(scalar)?.as_bytes() {
        [] => Some((scalar, None, None)),
        [count @ b'1'..=b'4'] => Some((scalar, size(count), None)),
        [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => Some((scalar, size(rows), size(columns))),
        _ => None,
    })
}

/// Whether the name is a built-in type, and whether that takes generic arguments.
pub fn type_facts(name: &str) -> (bool, bool) {
    match name {
        "vector" | "matrix" | "Array" | "Tuple" | "IFunc" | "IMutatingFunc" => (true, true),
        "void" | "This" => (true, false),
        _ if numeric_type_name(name).is_some() => (true, false),
        _ => ENTRIES[find(name)]
            .first()
            .map_or((false, false), |entry| (entry.is_type, entry.is_type && entry.is_generic)),
    }
}

impl Entry {
    /// For a member of an extension: what all the members of that extension have in common.
    pub fn extension(&self) -> Option<(u16, u32)> {
        (!self.header.is_empty()).then_some((self.file, self.header.start))
    }

    /// A member's extension, with nothing in it.
    pub fn parse_extension<'a>(&self, context: &mut Context<'a>) -> &'a [Item<'a>] {
        let mut tokens = self.lex(context, &self.header);
        let end = tokens[tokens.len() - 1];
        tokens.push(lexer::Token { kind: lexer::Kind::CloseBrace, ..end });
        parser::parse_trusted(context, tokens)
    }

    pub fn parse<'a>(&self, context: &mut Context<'a>) -> &'a [Item<'a>] {
        let tokens = self.lex(context, &self.text);
        let tokens = deferred::set_bodies_aside(context, tokens);
        parser::parse_trusted(context, tokens)
    }

    fn lex(&self, context: &mut Context<'_>, range: &Range<u32>) -> Vec<lexer::Token> {
        context.library_files.resize(FILES.len(), None);
        let (path, text) = FILES[usize::from(self.file)];
        let base = context.library_files[usize::from(self.file)]
            .get_or_insert_with(|| context.sources.add_library(path, text))
            .base;
        let mut tokens = Vec::new();
        lexer::lex(
            &text[range.start as usize..range.end as usize],
            base + range.start,
            &mut context.names,
            &mut tokens,
        );
        tokens
    }
}
