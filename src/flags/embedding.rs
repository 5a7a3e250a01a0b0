//! What `-source-embed-style` and `-source-embed-name` ask for.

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
}
