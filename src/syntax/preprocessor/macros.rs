//! Defining and expanding macros.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Frame, Origin, Preprocessor};
use crate::diagnostics::{Code, Report};
use crate::limits;
use crate::source::{Span, Symbol, sym};
use crate::syntax::build::ident;
use crate::syntax::lexer::{Kind, Token, lex};
use crate::syntax::notes::MacroUse;

#[derive(Clone)]
pub enum Definition {
    Read(Rc<Macro>),
    /// One of the options' macros, by its index. Every module has all of them, so one is read only when it is named.
    Given(usize),
}

pub struct Macro {
    name: Token,
    /// `None` for a macro that takes no arguments at all.
    parameters: Option<Vec<Symbol>>,
    variadic: bool,
    body: Vec<Token>,
}

impl Macro {
    pub fn use_at(&self, span: Span) -> MacroUse {
        let declared = self.name.span;
        MacroUse { span, declared, definition: self.body.last().map_or(declared, |last| declared.to(last.span)) }
    }

    fn parameter(&self, token: &Token) -> Option<usize> {
        self.parameters.as_ref()?.iter().position(|&name| token.kind == Kind::Name && name == token.text)
    }

    fn misused_parameter(&self) -> Option<Report> {
        let names = self.parameters.as_ref()?;
        if names.iter().collect::<FxHashSet<_>>().len() < names.len() {
            return Some(Report::new(Code::Macro, self.name.span, "two of this macro's parameters have one name"));
        }
        let quotes_nothing = |&(index, token): &(usize, &Token)| {
            token.kind == Kind::Hash && self.body.get(index + 1).and_then(|next| self.parameter(next)).is_none()
        };
        let (_, stray) = self.body.iter().enumerate().find(quotes_nothing)?;
        Some(Report::new(Code::Macro, stray.span, "`#` must be followed by one of the macro's parameters"))
    }
}

/// Splits `a, b, ...) body` into the parameters, whether the last is variadic, and the body.
fn parameters(mut rest: &[Token]) -> Option<(Vec<Symbol>, bool, &[Token])> {
    let mut names = Vec::new();
    loop {
        let kinds: SmallVec<[_; 3]> = rest.iter().take(3).map(|token| token.kind).collect();
        let (name, variadic, length) = match kinds[..] {
            [Kind::CloseParen, ..] if names.is_empty() => return Some((names, false, &rest[1..])),
            [Kind::Ellipsis, Kind::CloseParen, ..] => (sym::VA_ARGS, true, 2),
            [Kind::Name, Kind::Ellipsis, Kind::CloseParen] => (rest[0].text, true, 3),
            [Kind::Name, Kind::Comma | Kind::CloseParen, ..] => (rest[0].text, false, 2),
            _ => return None,
        };
        names.push(name);
        if rest[length - 1].kind == Kind::CloseParen {
            return Some((names, variadic, &rest[length..]));
        }
        rest = &rest[length..];
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn define(&mut self, directive: Span, line: &[Token]) {
        let Some((&name, rest)) = line.split_first().filter(|(name, _)| name.kind == Kind::Name) else {
            self.error(Code::Macro, directive, "expected the macro's name");
            return;
        };
        let mut definition = Macro { name, parameters: None, variadic: false, body: rest.to_vec() };
        if rest.first().is_some_and(|open| open.kind == Kind::OpenParen && !open.after_space) {
            let Some((names, variadic, body)) = parameters(&rest[1..]) else {
                self.error(Code::Macro, name.span, "a macro's parameters are names between commas, closed by `)`");
                return;
            };
            definition = Macro { name, parameters: Some(names), variadic, body: body.to_vec() };
        }
        if let Some(report) = definition.misused_parameter() {
            self.context.reports.push(report);
            return;
        }
        if let Some(stray) =
            [definition.body.first(), definition.body.last()].into_iter().flatten().find(|t| t.kind == Kind::Paste)
        {
            self.error(Code::Macro, stray.span, "`##` needs a token on each side");
            return;
        }
        let spelling =
            |definition: &Macro| definition.body.iter().map(|token| (token.kind, token.text)).collect::<Vec<_>>();
        if let Some(notes) = &mut self.context.notes {
            let is_word = |token: &&Token| token.kind == Kind::Name && definition.parameter(token).is_none();
            notes.macro_words.extend(definition.body.iter().filter(is_word).copied().map(ident));
            notes.macro_uses.push(definition.use_at(name.span));
        }
        let definition = Rc::new(definition);
        let earlier = self.consult(name.text);
        self.macros.insert(name.text, Definition::Read(definition.clone()));
        if let Some(earlier) = earlier
            && spelling(&earlier) != spelling(&definition)
        {
            let message = format!("the macro `{}` is defined again, differently", &self.context.names[name.text]);
            let is_given =
                |span| self.context.sources.locate(span).is_some_and(|it| it.file.path == *crate::source::COMMAND_LINE);
            // All such definitions are shown as the one line of one file.
            let are_both_given = is_given(name.span) && is_given(earlier.name.span);
            let report = self.error(Code::MacroRedefined, name.span, message);
            if are_both_given {
                report.note("the last `-D` holds");
            } else {
                report.label(earlier.name.span, "the earlier definition");
            }
        }
    }

    pub(super) fn next_expanded(&mut self) -> Option<Token> {
        loop {
            let mut token = self.next()?;
            if token.kind != Kind::Name || token.never_expand {
                return Some(token);
            }
            self.define_if_extension(token.text);
            let Some(definition) = self.consult_for(token) else {
                return Some(self.place_macro(token).unwrap_or(token));
            };
            if self.expanding.contains(&token.text) {
                token.never_expand = true;
                return Some(token);
            }
            if definition.parameters.is_none() {
                self.expand(&definition, token, token.span, &[]);
            } else if self.peek().is_none_or(|next| next.kind != Kind::OpenParen) {
                return Some(token);
            } else if let Some((arguments, call)) = self.arguments(&definition, token) {
                self.expand(&definition, token, call, &arguments);
            }
        }
    }

    /// `__LINE__` and `__FILE__`.
    fn place_macro(&mut self, token: Token) -> Option<Token> {
        let place = matches!(token.text, sym::LINE | sym::FILE).then(|| self.context.sources.locate(token.span))??;
        let (kind, text) = match token.text {
            sym::LINE => (Kind::Number, place.shown_line(place.file.line_of(place.range.start)).to_string()),
            _ => (Kind::String, format!("{:?}", place.shown_path())),
        };
        Some(Token { kind, text: self.context.names.intern(&text), ..token })
    }

    fn arguments(&mut self, definition: &Macro, name: Token) -> Option<(Vec<Vec<Token>>, Span)> {
        let wanted = definition.parameters.as_ref()?.len();
        let (mut arguments, mut depth) = (vec![Vec::new()], 0);
        self.next();
        let call = loop {
            let Some(token) = self.next() else {
                self.give_up(Report::new(Code::Macro, name.span, "this macro call has no closing `)`"));
                return None;
            };
            match token.kind {
                Kind::CloseParen if depth == 0 => break name.span.to(token.span),
                Kind::Comma if depth == 0 && !(definition.variadic && arguments.len() == wanted) => {
                    arguments.push(Vec::new());
                    continue;
                }
                Kind::OpenParen => depth += 1,
                Kind::CloseParen => depth -= 1,
                _ => {}
            }
            arguments.last_mut()?.push(token);
        };
        if wanted == 0 && arguments.len() == 1 && arguments[0].is_empty() {
            arguments.clear();
        } else if definition.variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let text = &self.context.names[name.text];
            let message = format!("the macro `{text}` takes {wanted} argument(s), not {}", arguments.len());
            self.error(Code::Macro, call, message).label(definition.name.span, "defined here");
            arguments.resize(wanted, vec![Token::new(Kind::Number, self.context.names.intern("0"), call)]);
        }
        Some((arguments, call))
    }

    pub(super) fn expand_isolated(&mut self, tokens: &[Token]) -> Vec<Token> {
        if let Some(first) = tokens.first().filter(|_| self.isolation_depth >= limits::MACRO_DEPTH) {
            self.give_up(Report::limit(first.span, "macro calls nest too deeply", limits::MACRO_DEPTH));
        }
        let outer = self.frames.len();
        self.frames.push(Frame { tokens: tokens.to_vec(), position: 0, origin: Origin::Isolated });
        self.isolation_depth += 1;
        let expanded = std::iter::from_fn(|| self.next_expanded()).collect();
        self.isolation_depth -= 1;
        self.frames.truncate(outer);
        expanded
    }

    fn expand(&mut self, definition: &Macro, name: Token, call: Span, arguments: &[Vec<Token>]) {
        let body = &definition.body;
        let (Some(first), Some(last)) = (body.first(), body.last()) else { return };
        let Some(base) = self.context.sources.add_expansion(name.text, first.span.to(last.span), call) else {
            return self.count_tokens(usize::MAX, call);
        };
        let moved = |span: Span| Span::new(span.start - first.span.start + base, span.end - first.span.start + base);
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut tokens: Vec<Token> = Vec::with_capacity(body.len());
        let mut index = 0;
        let mut operand_start = 0;
        let mut pasting = false;
        while let Some(token) = body.get(index) {
            index += 1;
            if token.kind == Kind::Paste {
                pasting = true;
                continue;
            }
            let start = tokens.len();
            let stringified =
                body.get(index).filter(|_| token.kind == Kind::Hash).and_then(|next| definition.parameter(next));
            if let Some(parameter) = stringified {
                index += 1;
                tokens.push(self.stringify(&arguments[parameter], moved(token.span)));
            } else if let Some(parameter) = definition.parameter(token) {
                if pasting || body.get(index).is_some_and(|next| next.kind == Kind::Paste) {
                    tokens.extend(&arguments[parameter]);
                } else {
                    tokens.extend(
                        expanded[parameter].get_or_insert_with(|| self.expand_isolated(&arguments[parameter])).iter(),
                    );
                }
            } else {
                tokens.push(Token { span: moved(token.span), ..*token });
            }
            self.count_tokens(tokens.len() - start, call);
            if self.gave_up {
                return;
            }
            if let Some(leading) = tokens.get_mut(start) {
                leading.after_space = token.after_space;
            }
            if std::mem::take(&mut pasting) && operand_start < start {
                self.paste(&mut tokens, start);
            } else {
                operand_start = start;
            }
        }
        if let Some(leading) = tokens.first_mut() {
            (leading.starts_line, leading.after_space) = (name.starts_line, name.after_space);
        }
        self.expanding.insert(name.text);
        self.frames.push(Frame { tokens, position: 0, origin: Origin::Macro(name.text) });
    }

    pub(super) fn count_tokens(&mut self, tokens: usize, span: Span) {
        self.token_count = self.token_count.saturating_add(tokens);
        if self.token_count > limits::TOKENS {
            self.give_up(Report::limit(
                span,
                "this file has too many tokens, with its macros and includes",
                limits::TOKENS,
            ));
        }
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize) {
        let left = tokens[right - 1];
        let Some(other) = tokens.get(right) else {
            // `, ## __VA_ARGS__` drops the comma when there are no arguments.
            tokens.truncate(right - usize::from(left.kind == Kind::Comma));
            return;
        };
        let text = format!("{}{}", left.spelling(&self.context.names), other.spelling(&self.context.names));
        self.count_tokens(text.len() / 8, left.span);
        let mut joined = Vec::new();
        lex(&text, 0, &self.context.names, &mut joined);
        let placed = |(index, token): (usize, Token)| Token {
            span: left.span,
            starts_line: false,
            after_space: index == 0 && left.after_space,
            ..token
        };
        tokens.splice(right - 1..=right, joined.into_iter().enumerate().map(placed));
    }

    fn stringify(&mut self, argument: &[Token], span: Span) -> Token {
        let mut text = String::new();
        for token in argument {
            if token.after_space && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(token.spelling(&self.context.names));
        }
        self.count_tokens(text.len() / 8, span);
        let quoted = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        Token::new(Kind::String, self.context.names.intern(&quoted), span)
    }
}
