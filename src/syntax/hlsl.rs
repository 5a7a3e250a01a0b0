//! What HLSL takes from C++, rewritten as tokens that Slang's grammar reads.
//!
//! | written | read as |
//! | --- | --- |
//! | `float const x` | `const float x` |
//! | `using A = B;` | `typealias A = B;` |
//! | `template<class T> struct S<T, 2>` | `[__template] __generic<typename T> [__specializes(__Given<T, 2>)] struct S` |
//! | `int S::f()` | `[__member_of(S)] int f()` |

use std::ops::Range;

use super::Context;
use super::lexer::{Kind, Token};
use super::rewriter::{Rewriter, depth_change};

pub fn rewrite(context: &mut Context<'_>, tokens: Vec<Token>) -> Vec<Token> {
    let mut rewriter = Rewriter { context, tokens };
    rewriter.lead_with_const();
    for at in rewriter.uses("using") {
        if rewriter.text(at + 2) == "=" {
            rewriter.tokens[at].text = rewriter.context.names.intern("typealias");
        }
    }
    if rewriter.context.options.dxc_rules.is_some() || !rewriter.uses("counter_binding").is_empty() {
        rewriter.rename("AppendStructuredBuffer", "__AppendStructuredBuffer");
        rewriter.rename("ConsumeStructuredBuffer", "__ConsumeStructuredBuffer");
    }
    rewriter.drop_disambiguators();
    rewriter.mark_declarations();
    rewriter.tokens
}

/// What stands between a declaration's modifiers and its body, parameters or value.
struct Head {
    /// `A::B::` before the name.
    path: Range<usize>,
    name: usize,
    /// The `<…>` after the name.
    arguments: Option<Range<usize>>,
}

impl Rewriter<'_, '_> {
    fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Semicolon, |token| token.kind)
    }

    /// The partner of an angle, among the tokens that lead away from it.
    fn other_angle(&self, from_angle: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut angles, mut brackets) = (0, 0);
        let is_inside = |&at: &usize| !matches!(self.kind(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace);
        from_angle.take_while(is_inside).find(|&at| {
            brackets += depth_change(&self.tokens[at]);
            if brackets == 0 {
                angles += i32::from(self.kind(at) == Kind::Less) - i32::from(self.kind(at) == Kind::Greater);
            }
            angles == 0
        })
    }

    /// Where `A::B<C>::D` starts, if it ends at `last`.
    fn path_start(&self, mut last: usize) -> Option<usize> {
        loop {
            if self.kind(last) == Kind::Greater {
                last = self.other_angle((0..=last).rev())?.checked_sub(1)?;
            }
            if self.kind(last) != Kind::Name {
                return None;
            }
            if self.kind(last.wrapping_sub(1)) != Kind::Scope {
                return Some(last);
            }
            last = last.checked_sub(2)?;
        }
    }

    /// Also drops the `const` after a method's parameters: whether a method changes its object follows from its body.
    fn lead_with_const(&mut self) {
        use Kind::*;
        for at in self.uses("const") {
            let ends_declarator =
                matches!(self.kind(at + 2), Equal | Semicolon | Comma | CloseParen | OpenBracket | Colon | OpenParen);
            match (self.kind(at.wrapping_sub(1)), self.kind(at + 1)) {
                (CloseParen, OpenBrace | Semicolon | Colon) => self.tokens[at].kind = Glued,
                (Name | Greater, Name) if ends_declarator && !super::disambiguate::is_modifier(self.text(at - 1)) => {
                    if let Some(start) = self.path_start(at - 1) {
                        self.tokens[start..=at].rotate_right(1);
                    }
                }
                _ => {}
            }
        }
        self.tokens.retain(|token| token.kind != Glued);
    }

    /// The `typename` of `typename T::Part`, and the `template` of `value.template get<2>()`.
    fn drop_disambiguators(&mut self) {
        for at in self.uses("typename") {
            if matches!(self.kind(at + 2), Kind::Scope | Kind::Less) {
                self.tokens[at].kind = Kind::Glued;
            }
        }
        for at in self.uses("template") {
            if matches!(self.kind(at.wrapping_sub(1)), Kind::Dot | Kind::Scope) && self.kind(at + 1) == Kind::Name {
                self.tokens[at].kind = Kind::Glued;
            }
        }
        self.tokens.retain(|token| token.kind != Kind::Glued);
    }

    /// Visits each place where a declaration may start.
    fn mark_declarations(&mut self) {
        let mut marked = Vec::with_capacity(self.tokens.len());
        // For each open brace, whether it is a namespace's.
        let mut open = Vec::new();
        let (mut at, mut start) = (0, 0);
        while at < self.tokens.len() {
            if at == start {
                at = self.mark_declaration(at, open.last() != Some(&false), &mut marked);
            }
            match self.kind(at) {
                Kind::OpenBrace => open.push(self.text(start) == "namespace"),
                Kind::CloseBrace => _ = open.pop(),
                _ => {}
            }
            if matches!(self.kind(at), Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace) {
                start = at + 1;
            }
            marked.extend(self.tokens.get(at));
            at += 1;
        }
        self.tokens = marked;
    }

    /// Copies as much of the declaration as must change, and gives where the rest starts.
    fn mark_declaration(&self, mut at: usize, is_in_namespace: bool, marked: &mut Vec<Token>) -> usize {
        let mut is_template = false;
        loop {
            if self.text(at) == "template"
                && self.kind(at + 1) == Kind::Less
                && let Some(close) = self.other_angle(at + 1..)
            {
                self.copy_template_header(at, close, marked);
                (at, is_template) = (close + 1, true);
            } else if self.kind(at) == Kind::OpenBracket
                && let Some(close) = self.partner(at)
            {
                marked.extend(&self.tokens[at..=close]);
                at = close + 1;
            } else {
                break;
            }
        }
        let Some(head) = (is_template || is_in_namespace).then(|| self.head(at)).flatten() else { return at };
        if !head.path.is_empty() {
            let path = self.tokens[head.path.start..head.path.end - 1].to_vec();
            marked.extend([self.lex("[__member_of(", head.name), path, self.lex(")]", head.name)].concat());
        }
        let arguments = head.arguments.filter(|_| is_template);
        if let Some(arguments) = arguments.clone() {
            let given = self.tokens[arguments].to_vec();
            marked.extend([self.lex("[__specializes(__Given", head.name), given, self.lex(")]", head.name)].concat());
        }
        marked.extend(&self.tokens[at..head.path.start]);
        marked.push(self.tokens[head.name]);
        arguments.map_or(head.name + 1, |it| it.end)
    }

    fn copy_template_header(&self, keyword: usize, close: usize, marked: &mut Vec<Token>) {
        marked.extend(self.lex("[__template] __generic", keyword));
        for at in keyword + 1..=close {
            let is_kind = matches!(self.text(at), "class" | "typename");
            marked.push(if is_kind { self.lex("typename", at)[0] } else { self.tokens[at] });
            if is_kind && self.kind(at + 1) != Kind::Name {
                marked.extend(self.lex(&format!("__unnamed{}", at - keyword), at));
            }
        }
    }

    fn head(&self, start: usize) -> Option<Head> {
        use Kind::*;
        if matches!(self.text(start), "using" | "typedef" | "namespace" | "extension" | "__extension" | "enum") {
            return None;
        }
        let mut end = start;
        while !matches!(
            self.kind(end),
            OpenParen | OpenBrace | CloseBrace | Semicolon | Equal | Colon | OpenBracket | Comma
        ) {
            if self.text(end) == "operator" {
                end += 1;
                break;
            }
            end = if self.kind(end) == Less { self.other_angle(end..)? } else { end } + 1;
        }
        let last = end.checked_sub(1).filter(|&last| last > start)?;
        let arguments = if self.kind(last) == Greater { Some(self.other_angle((0..=last).rev())?..end) } else { None };
        let name = arguments.as_ref().map_or(last, |it| it.start.wrapping_sub(1));
        let first =
            self.path_start(name).filter(|&first| first > start && matches!(self.kind(first - 1), Name | Greater))?;
        // In `static A::B[2] pair;`, the path is a type's.
        let is_type = first < name && super::disambiguate::is_modifier(self.text(first - 1));
        (!is_type).then_some(Head { path: first..name, name, arguments })
    }
}
