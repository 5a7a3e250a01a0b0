//! Function bodies that are known to be well formed are parsed only if they are needed.

use super::ast::{Item, ItemKind, StmtRef};
use super::lexer::{Kind, Token};
use super::{Context, parser};
use crate::source::{Symbol, sym};

/// Puts one `Kind::Deferred` in place of what is between the braces of each `name(…) { … }`.
pub fn set_bodies_aside(context: &mut Context<'_>, tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut at) = (Vec::with_capacity(tokens.len() / 4), 0);
    // Where the latest outermost `(` is.
    let (mut open, mut depth) = (0, 0usize);
    while let Some(&token) = tokens.get(at) {
        kept.push(token);
        at += 1;
        match token.kind {
            Kind::OpenParen => (open, depth) = (if depth == 0 { at - 1 } else { open }, depth + 1),
            Kind::CloseParen => depth = depth.saturating_sub(1),
            Kind::OpenBrace
                if depth == 0
                    && open >= 2
                    && tokens[at - 2].kind == Kind::CloseParen
                    && names_function(&tokens[open - 2..open], context) =>
            {
                let mut braces = 1;
                let closes = |token: &Token| {
                    braces += i32::from(token.kind == Kind::OpenBrace) - i32::from(token.kind == Kind::CloseBrace);
                    braces == 0
                };
                let Some(length) = tokens[at..].iter().position(closes) else { continue };
                kept.push(Token::new(Kind::Deferred, Symbol(context.deferred.len() as u32), tokens[at].span));
                context.deferred.push(tokens[at - 1..=at + length].to_vec());
                at += length;
            }
            _ => {}
        }
    }
    kept
}

/// It rules out `: register(b0)`, `where T(U)`, `__subscript(…)` and statements.
fn names_function(before: &[Token], context: &Context<'_>) -> bool {
    let is_plain = |token: &Token| {
        !matches!(&context.names[token.text], "where" | "__subscript" | "if" | "for" | "while" | "switch")
    };
    matches!(before[1].kind, Kind::Name | Kind::Greater) && before[0].kind != Kind::Colon && before.iter().all(is_plain)
}

pub fn parse_body<'a>(context: &mut Context<'a>, index: u32) -> Option<StmtRef<'a>> {
    let body = &context.deferred[index as usize];
    let head = [(Kind::Name, sym::INIT), (Kind::OpenParen, sym::EMPTY), (Kind::CloseParen, sym::EMPTY)];
    let tokens = [&head.map(|(kind, text)| Token::new(kind, text, body[0].span))[..], body].concat();
    match parser::parse_trusted(context, tokens) {
        [Item { kind: ItemKind::Function(function), .. }] => function.body,
        _ => None,
    }
}
