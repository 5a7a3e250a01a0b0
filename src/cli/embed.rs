//! `-source-embed-style`: an output as an array in C.

use std::path::{Path, PathBuf};

use crate::flags::embedding::{Embedding, Style};
use crate::flags::targets::Target;

impl Embedding {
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
            (Style::Natural, Target::Binary | Target::Other(crate::Platform::Wgpu)) => numbers(name, &bytes, 4),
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
