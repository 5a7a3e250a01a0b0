//! The types of literals.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{ExprKind, ExprRef, TypeId};
use crate::lang::{Constant, Scalar};
use crate::source::{Span, Symbol};
use crate::syntax::literal::{self, Length, Loss, Number};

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
            Ok(Number::Float { value, bits, loss }) => {
                let scalar = [Scalar::F16, Scalar::F32, Scalar::F64][bits as usize / 32];
                loss.into_iter().for_each(|loss| self.warn_of_literal(loss, scalar, span));
                self.constant(Constant::from_float(scalar, value), span)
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
