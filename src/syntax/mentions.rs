//! Where a file spells a name, whatever the preprocessor and the parser then make of it.

use super::lexer::{Kind, Token, lex};
use crate::source::{Interner, SourceFile, Span};

pub struct Mention {
    pub span: Span,
    /// A template is only checked as far as it is used. A patch constant function is named by a string, and GLSL's
    /// `invariant name;` goes by spelling.
    pub may_go_unchecked: bool,
    /// The token before each `(` that is open around it.
    pub callees: Vec<Span>,
}

/// Comments and directives are left out.
pub fn mentions(file: &SourceFile, name: &str, names: &Interner<'_>) -> Vec<Mention> {
    let tokens = code_of(file, names);
    let quoted = format!("\"{name}\"");
    let mut found = Vec::new();
    let mut callees: Vec<&Token> = Vec::new();
    let mut braces = 0_usize;
    // How many braces were open where the template started.
    let mut template = None;
    let mut requalifies = false;
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::OpenParen => callees.push(&tokens[at.saturating_sub(1)]),
            Kind::CloseParen => _ = callees.pop(),
            Kind::OpenBrace => braces += 1,
            Kind::CloseBrace => braces = braces.saturating_sub(1),
            _ => {}
        }
        if matches!(token.kind, Kind::CloseBrace | Kind::Semicolon) && template >= Some(braces) {
            template = None;
        }
        let text = token.spelling(names);
        if text == "template" && tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Less) {
            template = template.or(Some(braces));
        }
        requalifies =
            matches!(text, "invariant" | "precise") || requalifies && matches!(token.kind, Kind::Name | Kind::Comma);
        let is_quoted = text == quoted
            && callees.last().is_some_and(|it| it.spelling(names).eq_ignore_ascii_case("patchconstantfunc"));
        if text == name || is_quoted {
            let quote = u32::from(is_quoted);
            found.push(Mention {
                span: Span::new(token.span.start + quote, token.span.end - quote),
                may_go_unchecked: is_quoted || requalifies || template.is_some(),
                callees: callees.iter().map(|it| it.span).collect(),
            });
        }
    }
    found
}

fn code_of(file: &SourceFile, names: &Interner<'_>) -> Vec<Token> {
    let mut tokens = Vec::new();
    lex(&file.text, file.base, names, &mut tokens);
    let mut is_directive = false;
    tokens.retain(|token| {
        if token.starts_line {
            is_directive = token.kind == Kind::Hash;
        }
        !is_directive
    });
    tokens
}

/// What each `#include` names, whether or not it is active.
pub fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let operand = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        operand.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()
    })
}
