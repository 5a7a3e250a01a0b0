//! GLSL's meanings of `*`, `==` and matrix constructors.

use crate::check::Checker;
use crate::check::bodies::costs::Cost;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprKind, ExprRef, Form, Known, Type, TypeId};
use crate::lang::BinaryOp;
use crate::source::Span;

/// An array is compared element by element, without a loop.
const MOST_COMPARED: i64 = 4096;

impl<'a> Checker<'_, 'a> {
    /// From `bfloat16_t` or an 8-bit float, or a vector of them, to a type that has all their values.
    pub fn small_float_widening(&self, from: TypeId, to: TypeId) -> Option<Cost> {
        let (from, to) = match (self.types.get(from), self.types.get(to)) {
            (Type::Vector(from, count), Type::Vector(to, same)) if count == same => (from, to),
            _ => (from, to),
        };
        let (from, to) = (self.small_float(from)?, self.small_float(to).or(to.as_scalar().filter(|it| it.is_float()))?);
        // `float` is the nearest, since arithmetic needs no more of the device there.
        (from.bits() < to.bits()).then(|| Cost::of(150 + to.bits().abs_diff(32)))
    }

    /// `*` on matrices is their product, and `==` gives one `bool` for any two values of one type.
    pub fn glsl_binary(
        &mut self,
        op: BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Option<ExprRef<'a>> {
        let compares = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        let (Some(first), Some(second)) = (self.numeric(left.ty), self.numeric(right.ty)) else {
            return (compares && left.ty == right.ty).then(|| self.compare_parts(op, left, right, span))?;
        };
        let forms = [first.form, second.form];
        if op == BinaryOp::Mul
            && !forms.contains(&Form::Scalar)
            && forms.iter().any(|form| matches!(form, Form::Matrix(..)))
        {
            let inner = |form, is_left| match form {
                Form::Matrix(columns, rows) => Some(if is_left { columns } else { rows }),
                Form::Vector(count) => Some(count),
                Form::Scalar | Form::Any => None,
            };
            if inner(first.form, true) != inner(second.form, false) {
                let message = "these can't be multiplied: the left needs as many columns as the right has rows";
                return Some(self.fail(Code::Operator, span, message));
            }
            return Some(self.call_library(Known::GlslProduct, &[], &[left, right], span));
        }
        let ty = self.common_type(left.ty, right.ty).filter(|_| compares && first.form != Form::Scalar)?;
        let kind = ExprKind::Binary(op, self.convert(left, ty), self.convert(right, ty));
        let mask = self.with_element(first.form, TypeId::BOOL);
        Some(self.call_library(
            if op == BinaryOp::Eq { Known::All } else { Known::Any },
            &[],
            &[self.node(kind, mask, span)],
            span,
        ))
    }

    fn compare_parts(
        &mut self,
        op: BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Option<ExprRef<'a>> {
        let (parts, is_array): (Vec<_>, _) = match self.types.get(left.ty) {
            Type::Array(element, Some(count)) => {
                (vec![element; self.types.as_integer(count).filter(|&it| it <= MOST_COMPARED)? as usize], true)
            }
            _ => (
                self.fields(self.as_struct(left.ty).filter(|it| !self[it.decl].in_library())?.decl)
                    .iter()
                    .map(|it| it.ty)
                    .collect(),
                false,
            ),
        };
        let joiner = if op == BinaryOp::Eq { BinaryOp::BitAnd } else { BinaryOp::BitOr };
        let compare = |this: &mut Self, wholes: [ExprRef<'a>; 2]| {
            let none_differ =
                this.node(ExprKind::Constant(crate::lang::Constant::from_bool(op == BinaryOp::Eq)), TypeId::BOOL, span);
            (0..).zip(&parts).fold(none_differ, |earlier, (index, &ty)| {
                let part = |whole| {
                    if is_array {
                        ExprKind::Index(whole, this.integer(index.into(), span))
                    } else {
                        ExprKind::Field(whole, index)
                    }
                };
                let [a, b] = wholes.map(|whole| this.node(part(whole), ty, span));
                let next = this.binary(op, a, b, span);
                this.binary(joiner, earlier, next, span)
            })
        };
        self.nested(span, |this| {
            this.with_temporary(left, |this, a| this.with_temporary(right, |this, b| compare(this, [a, b])))
        })
    }

    /// A scalar fills a matrix's diagonal, a smaller matrix is extended as the identity, and a `uvec2` is an address.
    pub fn glsl_cast(&mut self, value: ExprRef<'a>, to: TypeId, span: Span) -> Option<ExprRef<'a>> {
        let is_address_pair =
            |a, b| self.library_args(a, Known::Ptr).is_some() && matches!(self.types.get(b), Type::Vector(..));
        if is_address_pair(to, value.ty) || is_address_pair(value.ty, to) {
            return Some(self.call_library(Known::BitCast, &[to], &[value], span));
        }
        let is_whole = matches!(self.numeric(value.ty)?.form, Form::Scalar | Form::Matrix(..)) && value.ty != to;
        (is_whole && matches!(self.types.get(to), Type::Matrix(..)))
            .then(|| self.call_library(Known::GlslMatrix, &self.types.get(to).parts(), &[value], span))
    }
}
