//! What can be told of code from its tokens alone. Each guess errs towards saying more.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::editor::completion::is_word;
use crate::syntax::pieces::{Piece, Pieces};

pub struct Mention<'t> {
    pub word: Range<usize>,
    /// A template is only checked as far as it is used, and a patch constant function is named by a string.
    pub may_go_unchecked: bool,
    /// The token before each `(` that is open around it.
    pub callees: Vec<Piece<'t>>,
}

/// A `#define` or a template, whose words mean what each use makes of them.
pub struct Macro<'t> {
    pub name: Piece<'t>,
    /// The names in its body, other than its parameters.
    pub words: Vec<&'t str>,
}

pub fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word)
        .any(|(at, _)| !text[..at].ends_with(is_word) && !text[at + word.len()..].starts_with(is_word))
}

/// The paths that each `#include` or `__include` may mean, whether or not it is active.
pub fn included_names(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().map(str::trim_start);
    lines.flat_map(|line| header_name(line).map(String::from).into_iter().chain(part_names(line).into_iter().flatten()))
}

/// A macro whose value is a path counts, since `#include` may be given it.
fn header_name(line: &str) -> Option<&str> {
    let directive = line.strip_prefix('#')?.trim_start();
    let value = || Some(directive.strip_prefix("define")?.trim_start().trim_start_matches(is_word));
    let operand = directive.strip_prefix("include").or_else(value)?;
    operand.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

fn part_names(line: &str) -> Option<[String; 2]> {
    let written = line.strip_prefix("__include")?.split(';').next()?.trim();
    let quoted = written.strip_prefix('"').map(|it| it.trim_end_matches('"').trim_end_matches(".slang").to_owned());
    let name = quoted.unwrap_or_else(|| written.replace('.', "/")) + ".slang";
    Some([name.replace('_', "-"), name])
}

pub fn keyword<'t>(directive: &[Piece<'t>]) -> &'t str {
    directive.get(1).map_or("", |it| it.text)
}

pub fn macro_of<'t>(directive: &[Piece<'t>]) -> Option<Macro<'t>> {
    let [_, _, name, rest @ ..] = directive else { return None };
    let has_parameters = rest.first().is_some_and(|open| open.text == "(" && open.offset == name.range().end);
    let start = if has_parameters { rest.iter().position(|it| it.text == ")")? } else { 0 };
    let (parameters, body) = rest.split_at(start);
    let words = body.iter().filter(|it| it.is_name && parameters.iter().all(|other| other.text != it.text));
    (keyword(directive) == "define").then(|| Macro { name: *name, words: words.map(|it| it.text).collect() })
}

/// The words that a directive takes for macros.
pub fn macro_names<'p, 't>(directive: &'p [Piece<'t>]) -> &'p [Piece<'t>] {
    match keyword(directive) {
        "define" | "undef" => directive.get(2..3).unwrap_or_default(),
        "if" | "ifdef" | "ifndef" | "elif" => &directive[2..],
        _ => &[],
    }
}

/// The templates, each as the range of its pieces.
fn template_ranges(code: &[Piece<'_>]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = (at..code.len()).find(|&it| code[it].text == "template" && text_at(code, it + 1) == "<") {
        let mut braces = 0;
        let is_last = |&next: &usize| {
            braces += i32::from(code[next].text == "{") - i32::from(code[next].text == "}");
            braces <= 0 && matches!(code[next].text, "}" | ";")
        };
        at = (start..code.len()).find(is_last).map_or(code.len(), |last| last + 1);
        found.push(start..at);
    }
    found
}

pub fn templates<'t>(code: &[Piece<'t>]) -> impl Iterator<Item = Macro<'t>> {
    template_ranges(code).into_iter().filter_map(|range| {
        let all = &code[range];
        let is_name = |&at: &usize| text_at(all, at + 1) == "(" || all[at - 1].text == "struct";
        let name = all[(1..all.len()).filter(|&at| all[at].is_name).find(is_name)?];
        Some(Macro { name, words: all.iter().filter(|it| it.is_name).map(|it| it.text).collect() })
    })
}

/// The words that start a declaration which gives this punctuation a meaning.
pub fn declarers_of(punctuation: &str) -> &'static [&'static str] {
    match punctuation {
        "[" => &["__subscript", "operator"],
        "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "~" | "!" | "<<" => &["operator"],
        _ => &[],
    }
}

pub fn mentions<'t>(code: &[Piece<'t>], name: &str) -> Vec<Mention<'t>> {
    let quoted = format!("\"{name}\"");
    let mut found = Vec::new();
    let mut callees: Vec<Piece<'t>> = Vec::new();
    let templates = template_ranges(code);
    for (at, piece) in code.iter().enumerate() {
        match piece.text {
            "(" => callees.push(code[at.saturating_sub(1)]),
            ")" => _ = callees.pop(),
            _ => {}
        }
        let is_quoted =
            piece.text == quoted && callees.last().is_some_and(|it| it.text.eq_ignore_ascii_case("patchconstantfunc"));
        if piece.text == name || is_quoted {
            let start = piece.offset + usize::from(is_quoted);
            let may_go_unchecked = is_quoted || templates.iter().any(|it| it.contains(&at));
            found.push(Mention { word: start..start + name.len(), may_go_unchecked, callees: callees.clone() });
        }
    }
    found
}

/// A `;` past either end.
pub fn text_at<'t>(code: &[Piece<'t>], at: usize) -> &'t str {
    code.get(at).map_or(";", |it| it.text)
}

/// The names that some text may declare.
#[derive(Default)]
pub struct Declared<'t> {
    /// As macros, which no scope confines.
    pub macros: BTreeSet<&'t str>,
    /// Outside the parameters and bodies of its functions.
    pub outer: BTreeSet<&'t str>,
    pub inner: BTreeSet<&'t str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    Parenthesis,
    Body,
    Members,
}

pub fn declared<'t>(Pieces { code, directives }: &Pieces<'t>) -> Declared<'t> {
    let definitions = directives.iter().filter(|it| matches!(keyword(it), "define" | "undef"));
    let macros = definitions.flat_map(|it| macro_names(it)).map(|it| it.text).collect();
    let mut all = Declared { macros, ..Default::default() };
    let mut open = Vec::new();
    let mut is_buffer = false;
    for (at, piece) in code.iter().enumerate() {
        match piece.text {
            "cbuffer" | "tbuffer" => is_buffer = true,
            "(" => open.push(Bracket::Parenthesis),
            "{" => {
                let is_body = !std::mem::take(&mut is_buffer) && text_at(code, at.wrapping_sub(1)) == ")";
                open.push(if is_body { Bracket::Body } else { Bracket::Members });
            }
            ")" | "}" => _ = open.pop(),
            _ => {}
        }
        if piece.is_name && may_be_declared(code, at, open.last().copied()) {
            let is_outer = open.iter().all(|&it| it == Bracket::Members);
            if is_outer { &mut all.outer } else { &mut all.inner }.insert(piece.text);
        }
    }
    all
}

fn may_be_declared(code: &[Piece<'_>], at: usize, around: Option<Bracket>) -> bool {
    let next = text_at(code, at + 1);
    match text_at(code, at.wrapping_sub(1)) {
        _ if matches!(code[at].text, "operator" | "__subscript") => true,
        "return" | "else" | "case" => false,
        "struct" | "class" | "enum" | "interface" | "namespace" | "extension" => true,
        _ if !matches!(next, ";" | "," | "=" | "(" | ")" | "[" | ":" | "<" | "{" | "}") => false,
        ">" | "*" | "&" | "]" | "}" => true,
        "," => around != Some(Bracket::Parenthesis),
        // An enum's first case, or a parameter whose type follows it.
        "{" => matches!(next, "," | "=" | "}") && around == Some(Bracket::Members),
        "(" => next == ":",
        _ => at.checked_sub(1).map_or(next == ";", |before| code[before].is_name),
    }
}

/// The index of the bracket that opens the one at `close`.
fn opener(code: &[Piece<'_>], close: usize) -> usize {
    let mut depth = 0;
    let closes = |&at: &usize| {
        depth +=
            i32::from(matches!(code[at].text, ")" | "]" | ">")) - i32::from(matches!(code[at].text, "(" | "[" | "<"));
        depth == 0 || matches!(code[at].text, ";" | "{" | "}")
    };
    (0..=close).rev().find(closes).unwrap_or(0)
}

/// What comes before `.name`, as indices. It is empty if the name at `at` is no member.
pub fn receiver(code: &[Piece<'_>], at: usize) -> Range<usize> {
    let mut start = at;
    while let Some(before) = start.checked_sub(1) {
        let continues = start < at && !code[start].is_name;
        start = match code[before].text {
            "." | "::" | "->" => before,
            ")" | "]" | ">" if continues => opener(code, before),
            _ if continues && code[before].is_name => before,
            _ => break,
        };
    }
    start..at
}

/// What follows the name at `at` up to the end of its arguments, if it is called.
pub fn arguments(code: &[Piece<'_>], at: usize) -> Range<usize> {
    let mut depth = 0;
    let is_last = |&next: &usize| {
        depth += i32::from(code[next].text == "(") - i32::from(code[next].text == ")");
        depth <= 0 && code[next].text == ")" || code[next].text == ";"
    };
    let is_called = matches!(text_at(code, at + 1), "(" | "<");
    at + 1..(at + 1..code.len()).find(is_last).filter(|_| is_called).map_or(at + 1, |last| last + 1)
}

/// The part of a declaration that gives its type, for the name at `at`.
pub fn head(code: &[Piece<'_>], at: usize) -> Range<usize> {
    let (mut start, mut comma) = (at, None);
    while let Some(before) = start.checked_sub(1) {
        match code[before].text {
            ";" | "{" | "}" => break,
            "(" => {
                start = comma.unwrap_or(start);
                break;
            }
            ")" | "]" | ">" => start = opener(code, before),
            text => (start, comma) = (before, comma.or((text == ",").then_some(start))),
        }
    }
    let is_inferred =
        code[start..at].iter().any(|it| matches!(it.text, "let" | "var" | "auto" | "typealias" | "using"));
    let mut depth = 0;
    let is_past = |&next: &usize| {
        depth += i32::from(matches!(code[next].text, "(" | "[")) - i32::from(matches!(code[next].text, ")" | "]"));
        depth < 0 || matches!(code[next].text, ";" | "{") || depth == 0 && !is_inferred && code[next].text == "="
    };
    start..(at + 1..code.len()).find(is_past).unwrap_or(code.len())
}
