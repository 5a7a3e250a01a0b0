//! Turns any text into a Rust identifier that no other in its scope has.

use heck::{ToSnakeCase, ToUpperCamelCase};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move", "mut",
    "override", "priv", "pub", "ref", "return", "self", "Self", "static", "struct", "super", "trait", "true", "try", "type",
    "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

#[derive(Default)]
pub struct Names(rustc_hash::FxHashSet<String>);

pub fn type_name(text: &str) -> String {
    text.to_upper_camel_case()
}

impl Names {
    /// A keyword gains a `_`, and a name that is taken gains a number.
    pub fn unique(&mut self, wanted: String) -> String {
        // Rust warns of letters that look like others, so those outside ASCII are spelled as numbers.
        let spell =
            |c: char| if c.is_ascii_alphanumeric() || c == '_' { c.to_string() } else { (c as u32).to_string() };
        let mut name: String = wanted.chars().map(spell).collect();
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, if name.is_empty() { "_0" } else { "_" });
        }
        let first = if KEYWORDS.contains(&name.as_str()) { format!("{name}_") } else { name.clone() };
        let mut choices = std::iter::once(first).chain((2..).map(|number| format!("{name}_{number}")));
        choices.find(|choice| self.0.insert(choice.clone())).expect("the numbers don't run out")
    }

    pub fn module(&mut self, text: &str) -> String {
        self.unique(text.to_snake_case())
    }
}
