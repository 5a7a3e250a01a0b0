//! The types of literals.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{ExprKind, ExprRef, TypeId};
use crate::lang::{Constant, Scalar};
use crate::source::{Span, Symbol};
use crate::syntax::ast;
use crate::syntax::literal::{self, Length, Loss, Number};

/// Whether it has neither a point nor an exponent.
fn is_whole_number(literal: &str) -> bool {
    !literal.contains(['.', 'e', 'E', 'p', 'P', '#'])
}

impl<'a> Checker<'_, 'a> {
    pub fn constant(&self, constant: Constant, span: Span) -> ExprRef<'a> {
        self.node(ExprKind::Constant(constant), TypeId::scalar(constant.scalar), span)
    }

    pub fn integer(&self, value: i64, span: Span) -> ExprRef<'a> {
        self.constant(Constant::from_integer(Scalar::I32, value), span)
    }

    pub fn character(&mut self, text: Symbol, span: Span) -> ExprRef<'a> {
        match literal::character(self.text(text)) {
            Ok(value) => self.constant(Constant::from_integer(Scalar::U32, value.into()), span),
            Err(why) => self.fail(Code::Literal, span, why),
        }
    }

    pub fn number(&mut self, text: Symbol, span: Span) -> ExprRef<'a> {
        match literal::number(self.text(text)) {
            Err(message) => self.fail(Code::Literal, span, message),
            Ok(Number::Float { .. }) if self.dialect().strict_forms && is_whole_number(self.text(text)) => {
                self.fail(Code::Literal, span, "this suffix needs a floating-point number: write a `.0` before it")
            }
            Ok(Number::Float { value, bits, loss }) => {
                let half = if self.narrow_types() == Some(false) { Scalar::F32 } else { Scalar::F16 };
                let scalar = [half, Scalar::F32, Scalar::F64][bits as usize / 32];
                loss.into_iter().for_each(|loss| self.warn_of_literal(loss, scalar, span));
                self.note_literal(self.constant(Constant::from_float(scalar, value), span), self.text(text))
            }
            Ok(Number::Integer { value, unsigned, length, decimal }) => {
                let is_wide = length == Length::LongLong || length == Length::Long && self.dialect().long_is_wide;
                let is_allowed = |scalar: Scalar| {
                    let has_sign = if scalar.is_signed() { !unsigned } else { unsigned || !decimal };
                    has_sign && (!is_wide || scalar.bits() == 64)
                };
                self.constant(Constant::from_integer(self.first_that_holds(value, is_allowed), value as i64), span)
            }
        }
    }

    /// Whether it is a literal, perhaps with a sign or inside `int(…)`. In parentheses it isn't, to slangc.
    fn is_bare_literal(&self, written: ast::ExprRef<'a>) -> bool {
        match written.kind {
            ast::ExprKind::Number(text) => (written.span.end - written.span.start) as usize <= self.text(text).len(),
            ast::ExprKind::Char(_) => true,
            ast::ExprKind::Call(&ast::Expr { kind: ast::ExprKind::Name(ty), .. }, &[only]) => {
                self.text(ty) == "int" && self.is_bare_literal(only)
            }
            ast::ExprKind::Unary(_, operand) => self.is_bare_literal(operand),
            _ => false,
        }
    }

    /// Among overloads, only a literal converts cheaply to a narrower type. This keeps a computed constant from it.
    pub fn unless_literal(&self, written: ast::ExprRef<'a>, value: ExprRef<'a>) -> ExprRef<'a> {
        let is_integer = matches!(value.kind, ExprKind::Constant(constant) if constant.scalar.is_integer());
        match is_integer && !self.is_bare_literal(written) {
            true => self.node(ExprKind::Sequence(self.slice(&[value])), value.ty, value.span),
            false => value,
        }
    }

    /// As in C.
    fn first_that_holds(&self, value: u64, is_allowed: impl Fn(Scalar) -> bool) -> Scalar {
        let greatest_int = if self.dialect().wraps_literals { u32::MAX.into() } else { i32::MAX as u64 };
        let ladder = [(Scalar::I32, greatest_int), (Scalar::U32, u32::MAX.into()), (Scalar::I64, i64::MAX as u64)];
        let rung = ladder.into_iter().find(|&(scalar, greatest)| is_allowed(scalar) && value <= greatest);
        rung.map_or(Scalar::U64, |rung| rung.0)
    }

    fn warn_of_literal(&mut self, loss: Loss, scalar: Scalar, span: Span) {
        let name = scalar.name();
        let message = match loss {
            Loss::Overflow => format!("this is too great for a `{name}`, so it is infinite"),
            Loss::Underflow => format!("this is too small for a `{name}`, so it is zero"),
            Loss::Digits => format!("a `{name}` has no room for the last of these digits"),
        };
        self.error(Code::LiteralRange, span, message);
    }
}
