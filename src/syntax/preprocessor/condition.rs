//! The integer expressions of `#if` and `#elif`.

use super::Preprocessor;
use crate::diagnostics::{Code, Report};
use crate::lang::BinaryOp;
use crate::limits;
use crate::source::{Interner, Span, sym};
use crate::syntax::build::binary_op;
use crate::syntax::disambiguate::glue_greater;
use crate::syntax::lexer::{Kind, Token};
use crate::syntax::literal::{self, Number};

impl Preprocessor<'_, '_> {
    pub(super) fn evaluate(&mut self, span: Span, line: &[Token]) -> bool {
        // `defined` is resolved twice: its operand must not expand, and a macro may expand to more of it.
        let line = self.resolve_defined(line);
        let line = self.expand_isolated(&line);
        let mut line = self.resolve_defined(&line);
        glue_greater(&mut line, &self.context.names);
        line.retain(|token| token.kind != Kind::Glued);
        let mut evaluator = Evaluator { rest: &line, names: &self.context.names, depth: 0 };
        let value = evaluator.conditional().filter(|_| evaluator.rest.is_empty());
        let place = evaluator.rest.first().map_or(span, |token| token.span);
        match value {
            Some(Some(value)) => return value != 0,
            Some(None) => self.error(Code::Directive, span, "this condition divides by zero"),
            None if evaluator.depth >= limits::NESTING => {
                self.context.reports.push(Report::limit(place, "this condition nests too deeply", limits::NESTING))
            }
            None => self.error(Code::Directive, place, "expected an integer expression in this condition"),
        };
        false
    }

    fn resolve_defined(&mut self, mut line: &[Token]) -> Vec<Token> {
        let mut result = Vec::new();
        while let Some((&token, rest)) = line.split_first() {
            let operand = match rest {
                _ if token.text != sym::DEFINED => None,
                [open, name, close, rest @ ..] if (open.kind, close.kind) == (Kind::OpenParen, Kind::CloseParen) => {
                    Some((name, rest))
                }
                [name, rest @ ..] if name.kind == Kind::Name => Some((name, rest)),
                _ => None,
            };
            line = operand.map_or(rest, |(_, rest)| rest);
            result.push(operand.map_or(token, |(name, _)| {
                let value = if self.consult_for(*name).is_some() { "1" } else { "0" };
                Token::new(Kind::Number, self.context.names.intern(value), token.span)
            }));
        }
        result
    }
}

/// `None` after a division by zero, which only matters if the value is used. slangc and glslang compute in 32 bits.
type Value = Option<i32>;

struct Evaluator<'t, 'a> {
    rest: &'t [Token],
    names: &'t Interner<'a>,
    depth: usize,
}

impl Evaluator<'_, '_> {
    fn eat(&mut self, kind: Kind) -> Option<()> {
        self.rest = self.rest.split_first().filter(|(token, _)| token.kind == kind)?.1;
        Some(())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = (self.depth < limits::NESTING).then(|| parse(self))??;
        self.depth -= 1;
        Some(value)
    }

    fn conditional(&mut self) -> Option<Value> {
        let condition = self.binary(0)?;
        if self.eat(Kind::Question).is_none() {
            return Some(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.eat(Kind::Colon)?;
        let no = self.nested(Self::conditional)?;
        Some(condition.and_then(|condition| if condition != 0 { yes } else { no }))
    }

    fn binary(&mut self, weakest: u8) -> Option<Value> {
        let mut left = self.operand()?;
        while let Some(op) =
            self.rest.first().and_then(|token| binary_op(token.kind)).filter(|op| op.precedence() >= weakest)
        {
            self.rest = &self.rest[1..];
            let right = self.binary(op.precedence() + 1)?;
            left = match (op, left) {
                (BinaryOp::And, Some(0)) => Some(0),
                (BinaryOp::Or, Some(value)) if value != 0 => Some(1),
                _ => left
                    .zip(right)
                    .and_then(|(left, right)| op.on_integers(left.into(), right.into()))
                    .map(|value| value as i32),
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Value> {
        let (token, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some(match token.kind {
            Kind::Name => Some(i32::from(token.text == sym::TRUE)),
            Kind::Number => match literal::number(&self.names[token.text]).ok()? {
                Number::Integer { value, .. } => Some(value as i32),
                Number::Float { .. } => return None,
            },
            Kind::Char => Some(literal::character(&self.names[token.text]).ok()? as i32),
            Kind::Plus => self.nested(Self::operand)?,
            Kind::Minus => self.nested(Self::operand)?.map(i32::wrapping_neg),
            Kind::Tilde => self.nested(Self::operand)?.map(|value| !value),
            Kind::Bang => self.nested(Self::operand)?.map(|value| i32::from(value == 0)),
            Kind::OpenParen => {
                let value = self.nested(Self::conditional)?;
                self.eat(Kind::CloseParen)?;
                value
            }
            _ => return None,
        })
    }
}
