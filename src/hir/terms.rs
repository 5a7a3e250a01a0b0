//! Integers as generic arguments, which may still mention generic parameters and specialisation constants.

use super::questions::*;
use super::{DeclRef, ExprKind, ExprRef, Facts, Known, Storage, Type, TypeId};
use crate::lang::{BinaryOp, Constant, Scalar, UnaryOp};

/// For the operations whose low bits are the same in every type.
const UNTYPED: Scalar = Scalar::I64;

/// Where an expression is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// In the body at hand, whose constants it may use.
    Body,
    Elsewhere,
}

/// `None` for a division by zero.
pub fn fold_term(op: BinaryOp, a: i64, b: i64, scalar: Scalar) -> Option<i64> {
    Some(Constant::from_integer(scalar, a).binary(op, Constant::from_integer(scalar, b))?.integer())
}

impl<'a, F: Facts<'a>> Terms<'a> for F {}

pub trait Terms<'a>: Facts<'a> {
    /// A constant as a generic argument, if its definition is known.
    fn constant_term(&mut self, target: DeclRef<'a>) -> Option<TypeId> {
        if let Some(value) = self.global_constant(target) {
            return Some(self.types.integer(value.integer()));
        }
        let defining = self.defining_constant(target)?;
        let value = self.initial_value(defining.decl)?;
        let term = self.term_at(value, Site::Elsewhere)?;
        Some(self.substitute(term, defining))
    }

    /// An integer expression as a generic argument, which may still mention generic parameters.
    fn as_term(&mut self, expr: ExprRef<'a>) -> Option<TypeId> {
        self.term_at(expr, Site::Body)
    }

    fn term_at(&mut self, expr: ExprRef<'a>, site: Site) -> Option<TypeId> {
        let env = (site == Site::Elsewhere).then(|| DeclRef::plain(super::DeclId::root(super::LIBRARY)));
        if let Some(value) = self.evaluate_in(expr, env).and_then(|it| it.as_scalar()) {
            return Some(self.types.integer(value.integer()));
        }
        let is_integer = expr.ty.as_scalar().is_none_or(|scalar| !scalar.is_float());
        let term = |this: &mut Self| match expr.kind {
            ExprKind::Error => Some(TypeId::ERROR),
            ExprKind::Symbolic(term) => Some(term),
            ExprKind::Expand(element, pack) => {
                let pattern = this.term_at(element, site)?;
                Some(this.expand(pattern, pack))
            }
            ExprKind::Convert(inner) if expr.ty == TypeId::BOOL => this.combine_terms(BinaryOp::Ne, inner, 0, site),
            ExprKind::Convert(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => {
                let term = this.term_at(inner, site)?;
                let may_overflow = matches!(this.types.get(term), Type::Operation(..));
                Some(match inner.ty.as_scalar().zip(expr.ty.as_scalar()) {
                    Some((_, to)) if to.bits() < 32 => this.wrapped_term(term, to),
                    Some((from, to)) if may_overflow && from.is_integer() && from.bits() < to.bits() => {
                        this.wrapped_term(term, from)
                    }
                    _ => term,
                })
            }
            ExprKind::Unary(UnaryOp::Negate, inner) => this.combine_terms(BinaryOp::Mul, inner, -1, site),
            ExprKind::Unary(UnaryOp::Not, inner) => this.combine_terms(BinaryOp::Eq, inner, 0, site),
            ExprKind::Unary(UnaryOp::Complement, inner) => this.combine_terms(BinaryOp::BitXor, inner, -1, site),
            ExprKind::Binary(op, a, b) | ExprKind::ShortCircuit(op, a, b) => {
                let scalar = this.operand_scalar(op, a.ty);
                let (a, b) = (this.term_at(a, site)?, this.term_at(b, site)?);
                Some(this.typed_term(op, a, b, scalar))
            }
            ExprKind::Call(function, &[a, b]) if this[function.decl].known == Some(Known::GlslRemainder) => {
                let scalar = this.operand_scalar(BinaryOp::Rem, a.ty);
                let (a, divisor) = (this.term_at(a, site)?, this.term_at(b, site)?);
                let rest = this.typed_term(BinaryOp::Rem, a, divisor, scalar);
                let shifted = this.operation_term(BinaryOp::Add, rest, divisor);
                Some(this.typed_term(BinaryOp::Rem, shifted, divisor, scalar))
            }
            ExprKind::Conditional(condition, yes, no) => {
                let condition = this.term_at(condition, site)?;
                let yes = this.term_at(yes, site)?;
                let no = this.term_at(no, site)?;
                let difference = this.operation_term(BinaryOp::Sub, yes, no);
                let step = this.operation_term(BinaryOp::Mul, condition, difference);
                Some(this.operation_term(BinaryOp::Add, step, no))
            }
            ExprKind::Measure { alignment, of, layout: None } => Some(this.measure_term(alignment, of)),
            ExprKind::Global(target)
                if this.is_requirement(target.decl) || this.storage(target.decl) == Storage::Specialization =>
            {
                Some(this.settle(target))
            }
            ExprKind::Global(target) if this.awaits_link(target.decl) => {
                Some(this.settle(DeclRef { args: this.slice(&[this.linkage()]), ..target }))
            }
            ExprKind::Global(target) if !target.args.is_empty() && this.storage(target.decl) == Storage::Constant => {
                Some(this.types.intern(Type::Pending(target)))
            }
            ExprKind::Global(target) => this.constant_term(target),
            ExprKind::Swizzle(vector, &[lane]) => this.lane_term(vector, lane.into(), site),
            ExprKind::Local(local) => this.term_at(this.local_constant(local).filter(|_| site == Site::Body)?, site),
            _ => None,
        };
        self.nested(expr.span, term)?.filter(|_| is_integer)
    }

    /// One component of a constant vector that is built of scalars, such as a workgroup's specialised size.
    fn lane_term(&mut self, vector: ExprRef<'a>, lane: usize, site: Site) -> Option<TypeId> {
        let (value, site) = match vector.kind {
            ExprKind::Compose(parts) if parts.iter().all(|part| part.ty.as_scalar().is_some()) => {
                return self.term_at(parts.get(lane)?, site);
            }
            ExprKind::Global(target) if target.args.is_empty() => {
                let defining = self.defining_constant(target)?;
                (self.initial_value(defining.decl)?, Site::Elsewhere)
            }
            ExprKind::Local(local) if site == Site::Body => (self.local_constant(local)?, site),
            _ => return None,
        };
        self.nested(vector.span, |this| this.lane_term(value, lane, site))?
    }

    /// What is left of the term in a `scalar`.
    fn wrapped_term(&mut self, term: TypeId, scalar: Scalar) -> TypeId {
        let sign = i64::from(scalar.is_signed()) << (scalar.bits() - 1);
        let steps = [(BinaryOp::Add, sign), (BinaryOp::BitAnd, (1 << scalar.bits()) - 1), (BinaryOp::Sub, sign)];
        steps.into_iter().fold(term, |term, (op, right)| {
            let right = self.types.integer(right);
            self.operation_term(op, term, right)
        })
    }

    fn combine_terms(&mut self, op: BinaryOp, left: ExprRef<'a>, right: i64, site: Site) -> Option<TypeId> {
        let scalar = self.operand_scalar(op, left.ty);
        let left = self.term_at(left, site)?;
        let right = self.types.integer(right);
        Some(self.typed_term(op, left, right, scalar))
    }

    fn operand_scalar(&mut self, op: BinaryOp, ty: TypeId) -> Scalar {
        let own = ty.as_scalar().or_else(|| self.enum_scalar(ty)).filter(|it| it.is_integer()).unwrap_or(Scalar::I32);
        if op.reads_high_bits() { own } else { UNTYPED }
    }

    fn operation_term(&mut self, op: BinaryOp, a: TypeId, b: TypeId) -> TypeId {
        self.typed_term(op, a, b, UNTYPED)
    }

    /// Constants go to the right and gather there, so that `N + 1` and `1 + N` are one type.
    fn typed_term(&mut self, op: BinaryOp, a: TypeId, b: TypeId, scalar: Scalar) -> TypeId {
        let commutes = matches!(op, BinaryOp::Add | BinaryOp::Mul) || op.is_bitwise();
        match (self.types.get(a), self.types.get(b)) {
            // A division by zero stays as it is, to be reported where its value is needed.
            (Type::Integer(a), Type::Integer(b)) if let Some(value) = fold_term(op, a, b, scalar) => {
                self.types.integer(value)
            }
            (Type::Integer(_), _) if commutes => self.operation_term(op, b, a),
            (_, Type::Integer(0)) if op == BinaryOp::Add => a,
            (_, Type::Integer(1)) if op == BinaryOp::Mul => a,
            (_, Type::Integer(value)) if op == BinaryOp::Sub => {
                let negated = self.types.integer(value.wrapping_neg());
                self.operation_term(BinaryOp::Add, a, negated)
            }
            (Type::Operation(inner, rest, first, _), Type::Integer(_))
                if commutes && inner == op && self.types.as_integer(first).is_some() =>
            {
                let gathered = self.operation_term(op, first, b);
                self.operation_term(op, rest, gathered)
            }
            _ if op == BinaryOp::Add && a == b => {
                let two = self.types.integer(2);
                self.operation_term(BinaryOp::Mul, a, two)
            }
            (Type::Operation(BinaryOp::Add, left, right, _), Type::Integer(_)) if op == BinaryOp::Mul => {
                let [left, right] = [left, right].map(|term| self.operation_term(op, term, b));
                self.operation_term(BinaryOp::Add, left, right)
            }
            // By their spellings, since ids differ from one compile to the next.
            (_, right)
                if commutes
                    && self.types.is_generic(a)
                    && !matches!(right, Type::Integer(_))
                    && self.show(b) < self.show(a) =>
            {
                self.types.intern(Type::Operation(op, b, a, scalar))
            }
            _ => self.types.intern(Type::Operation(op, a, b, scalar)),
        }
    }

    fn measure_term(&mut self, alignment: bool, of: TypeId) -> TypeId {
        let known = self.natural_size(of).map(|(size, align)| if alignment { align } else { size });
        let term = known.map_or(Type::Measure { alignment, of }, Type::Integer);
        self.types.intern(term)
    }
}
