//! Names the characters that start no token, above all those that come with text pasted from a page.

use crate::diagnostics::{Code, Report};
use crate::source::Span;

/// For the first character of `text`, which is at `start` in the source map.
pub fn report(text: &str, start: u32) -> Report {
    let first = text.chars().next().unwrap_or_default();
    let message = match first {
        '/' => "this comment has no closing `*/`".into(),
        '"' | 'R' => "this string has no closing quote".into(),
        '\u{a0}' => "a non-breaking space (U+00A0) is not allowed here: use a plain space".into(),
        '“' | '”' | '‘' | '’' => format!("a curly quote ({first}) is not allowed here: use a straight one"),
        '\u{fffd}' => "this is not UTF-8: save the file as UTF-8".into(),
        '\0' => "a zero byte is not allowed here: if the file is UTF-16, save it as UTF-8".into(),
        other => format!("the character {other:?} (U+{:04X}) is not allowed here", other as u32),
    };
    Report::new(Code::Character, Span::new(start, start + first.len_utf8() as u32), message)
}
