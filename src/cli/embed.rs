//! `-source-embed-style`: an output as an array in C.

use std::path::{Path, PathBuf};

use super::targets::Target;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    None,
    /// Words for a binary module, as Vulkan wants them, and a string for assembly.
    Natural,
    String,
    /// Of so many bytes each.
    Numbers(usize),
}

pub const STYLES: &[(&str, Style)] = &[
    ("none", Style::None),
    ("default", Style::Natural),
    ("text", Style::Natural),
    ("binary-text", Style::String),
    ("u8", Style::Numbers(1)),
    ("u16", Style::Numbers(2)),
    ("u32", Style::Numbers(4)),
    ("u64", Style::Numbers(8)),
];

const RESERVED: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await \
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do \
    double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable \
    namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast \
    requires restrict return short signed size_t sizeof static static_assert static_cast struct switch template this \
    thread_local throw true try typedef typeid typename typeof uint16_t uint32_t uint64_t union unsigned using virtual \
    void volatile wchar_t while xor xor_eq";

/// `2d-blur` gives `_2d_blur`, and a keyword gives nothing.
pub fn identifier(text: &str) -> Option<String> {
    let mut name: String = text.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        name.insert(0, '_');
    }
    Some(name).filter(|name| !name.is_empty() && !RESERVED.split(' ').any(|word| word == name))
}

#[derive(Clone, Default)]
pub struct Embedding {
    pub style: Option<Style>,
    pub name: Option<String>,
}

impl Embedding {
    pub fn is_wanted(&self) -> bool {
        self.style.is_some_and(|style| style != Style::None)
    }

    /// As in slangc, C goes only to a header: `fill.spv` gives `fill.spv.h`.
    pub fn path(&self, named: &Path) -> PathBuf {
        let is_header = named.extension().is_some_and(|it| it == "h" || it == "hpp");
        if self.is_wanted() && !is_header && !super::output::is_stream(named) {
            return named.with_added_extension("h");
        }
        named.into()
    }

    pub fn apply(&self, bytes: Vec<u8>, target: Target) -> Vec<u8> {
        let name = self.name.as_deref().unwrap_or("data");
        let array = match (self.style.unwrap_or(Style::None), target) {
            (Style::None, _) => return bytes,
            (Style::Natural, Target::Binary) => numbers(name, &bytes, 4),
            (Style::Natural | Style::String, _) => string(name, &bytes),
            (Style::Numbers(width), _) => numbers(name, &bytes, width),
        };
        format!("{array}const size_t {name}_sizeInBytes = {};\n", bytes.len()).into_bytes()
    }
}

/// An array's definition.
pub fn numbers(name: &str, bytes: &[u8], width: usize) -> String {
    let element = if width == 1 { "unsigned char".into() } else { format!("uint{}_t", 8 * width) };
    format!("const {element} {name}[] =\n{{\n{}}};\n", list(bytes, width))
}

/// What stands between its braces.
pub fn list(bytes: &[u8], width: usize) -> String {
    let number = |chunk: &[u8]| {
        let value = chunk.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte));
        format!("0x{value:00$x},", 2 * width)
    };
    let line = |line: &[u8]| format!("    {}\n", line.chunks(width).map(number).collect::<Vec<_>>().join(" "));
    bytes.chunks(32).map(line).collect()
}

fn string(name: &str, bytes: &[u8]) -> String {
    // An escape has three digits, so that a digit after it stays a character; `?` could start a trigraph.
    let character = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').flat_map(|line| line.chunks(96));
    let quoted = lines.map(|line| format!("\n    \"{}\"", line.iter().map(character).collect::<String>()));
    format!("const char {name}[] ={};\n", quoted.collect::<String>())
}
