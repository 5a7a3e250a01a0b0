//! The values of expressions.

use std::rc::Rc;

use super::{Machine, Value};
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Exprs, Facts, Form, Type, TypeId};
use crate::lang::{BinaryOp, Constant, Flags, Lanes, Operation, Scalar, apply};
use crate::limits;

/// Of a scalar, an enum, a vector or a matrix. The first two have one row and one column, and a vector one row.
#[derive(Clone, Copy)]
pub struct Shape {
    pub scalar: Scalar,
    pub rows: usize,
    pub columns: usize,
    pub is_matrix: bool,
}

impl Shape {
    /// How many lanes an index selects.
    pub fn stride(self) -> usize {
        if self.is_matrix { self.columns } else { 1 }
    }
}

impl<'a, F: Facts<'a>> Machine<'_, 'a, F> {
    pub fn concrete(&mut self, ty: TypeId) -> TypeId {
        self.instance.map_or(ty, |instance| self.facts.substitute(ty, instance))
    }

    pub fn concrete_ref(&mut self, target: DeclRef<'a>) -> DeclRef<'a> {
        self.instance.map_or(target, |instance| self.facts.substitute_ref(target, instance))
    }

    pub fn shape(&mut self, ty: TypeId) -> Option<Shape> {
        let ty = self.concrete(ty);
        let ty = self.facts.enum_scalar(ty).map_or(ty, TypeId::scalar);
        let numeric = self.facts.numeric(ty)?;
        let size = |size| self.facts.types.as_integer(size).and_then(|it| usize::try_from(it).ok());
        let (rows, columns) = match numeric.form {
            Form::Scalar => (1, 1),
            Form::Vector(count) => (1, size(count)?),
            Form::Matrix(rows, columns) => (size(rows)?, size(columns)?),
            Form::Any => return None,
        };
        let is_matrix = matches!(numeric.form, Form::Matrix(..));
        (rows <= 4 && columns <= 4).then_some(Shape { scalar: numeric.element.as_scalar()?, rows, columns, is_matrix })
    }

    pub fn lanes(&mut self, expr: ExprRef<'a>) -> Option<Lanes> {
        self.value(expr)?.lanes()
    }

    pub fn index(&mut self, expr: ExprRef<'a>) -> Option<usize> {
        self.value(expr)?.as_scalar()?.integer().try_into().ok()
    }

    pub fn is_true(&mut self, condition: ExprRef<'a>) -> Option<bool> {
        Some(self.value(condition)?.as_scalar()?.is_true())
    }

    pub fn apply(&mut self, operation: Operation, operands: &[Lanes], ty: TypeId) -> Option<Value> {
        apply(operation, operands, self.shape(ty)?.scalar).map(Value::Numbers)
    }

    pub fn value(&mut self, mut expr: ExprRef<'a>) -> Option<Value> {
        // A long sum leans left, so walk down that side in a loop.
        let mut spine = Vec::new();
        while let ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit(_, left, _) | ExprKind::Convert(left) =
            expr.kind
        {
            spine.push(std::mem::replace(&mut expr, left));
        }
        self.facts.descend(expr.span)?;
        let value = self
            .leaf(expr)
            .and_then(|first| spine.into_iter().rev().try_fold(first, |left, outer| self.continued(left, outer)));
        self.facts.ascend();
        value
    }

    /// `outer`, given its left operand.
    fn continued(&mut self, left: Value, outer: ExprRef<'a>) -> Option<Value> {
        match outer.kind {
            ExprKind::ShortCircuit(op, ..) if left.as_scalar()?.is_true() == (op == BinaryOp::Or) => Some(left),
            ExprKind::ShortCircuit(_, _, right) => self.value(right),
            ExprKind::Binary(op, _, right) => {
                let operands = [left.lanes()?, self.lanes(right)?];
                self.apply(Operation::Binary(op), &operands, outer.ty)
            }
            ExprKind::Convert(inner) => self.converted(left.lanes()?, inner.ty, outer.ty),
            _ => unreachable!("only these are on a spine"),
        }
    }

    /// One lane is spread, and what doesn't fit is dropped.
    pub fn converted(&mut self, lanes: Lanes, from: TypeId, to: TypeId) -> Option<Value> {
        let (from, shape) = (self.shape(from)?, self.shape(to)?);
        let source = |at: usize| match lanes.len() {
            1 => 0,
            _ if from.is_matrix && shape.is_matrix => at / shape.columns * from.columns + at % shape.columns,
            _ => at,
        };
        let chosen = (0..shape.rows * shape.columns).map(|at| lanes.get(source(at)).copied()).collect::<Option<_>>()?;
        self.apply(Operation::Convert, &[chosen], to)
    }

    fn leaf(&mut self, expr: ExprRef<'a>) -> Option<Value> {
        match expr.kind {
            ExprKind::Constant(constant) => Some(Value::scalar(constant)),
            ExprKind::Zero => self.zero(expr.ty),
            ExprKind::Default => self.default(expr.ty),
            ExprKind::Symbolic(term) => {
                let term = self.concrete(term);
                self.integer(self.facts.types.as_integer(term)?, expr.ty)
            }
            ExprKind::Measure { alignment, of, layout: None } => {
                let of = self.concrete(of);
                let (size, align) = self.facts.natural_size(of)?;
                self.integer(if alignment { align } else { size }, expr.ty)
            }
            ExprKind::Is(None, from, to) => self.is(from, to),
            ExprKind::Local(local) if let Some(Some(value)) = self.locals.get(local.index()) => Some(value.clone()),
            ExprKind::Local(local) => self.value(self.facts.local_constant(local).filter(|_| self.instance.is_none())?),
            ExprKind::Global(target) => {
                let target = self.concrete_ref(target);
                self.facts.global_value(target)
            }
            ExprKind::Instantiated(target, decl) => {
                let (target, value) = (self.concrete_ref(target), self.facts.initial_value(decl)?);
                self.facts.evaluate_in(value, Some(target))
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.lanes(operand)?;
                self.apply(Operation::Unary(op), &[operand], expr.ty)
            }
            ExprKind::Conditional(condition, yes, no) => self.conditional(condition, yes, no),
            ExprKind::Aggregate(parts) | ExprKind::Compose(parts)
                if parts.iter().any(|it| self.facts.is_pack(it.ty)) =>
            {
                None
            }
            ExprKind::Aggregate(parts) | ExprKind::Compose(parts) => self.built(expr.ty, parts),
            ExprKind::Call(function, arguments) => self.call(function, arguments, expr.ty),
            ExprKind::Sequence(parts) => parts.iter().try_fold(Value::Zero, |_, part| self.value(part)),
            ExprKind::Let(local, value, then) => {
                let value = self.value(value)?;
                self.bind(local, value);
                self.value(then)
            }
            ExprKind::Detach(value) => self.value(value),
            ExprKind::Current => self.current.clone(),
            ExprKind::Assign(..) | ExprKind::Update { .. } => self.assignment(expr),
            _ => self.selected(expr),
        }
    }

    pub fn integer(&mut self, value: i64, ty: TypeId) -> Option<Value> {
        Some(Value::scalar(Constant::from_integer(self.shape(ty)?.scalar, value)))
    }

    fn is(&mut self, from: TypeId, to: TypeId) -> Option<Value> {
        let (from, to) = (self.concrete(from), self.concrete(to));
        // While a module is being checked, only the library's own types have all their conformances.
        let is_settled =
            self.facts.numeric(from).is_some() && (!self.facts.is_interface(to) || self.facts.as_known(to).is_some());
        let is_known = is_settled && !self.facts.types.is_generic(from) && !self.facts.types.is_generic(to);
        is_known.then(|| Value::scalar(Constant::from_bool(self.facts.is_known_to_conform(from, to))))
    }

    pub fn zero(&mut self, ty: TypeId) -> Option<Value> {
        if let Some(shape) = self.shape(ty) {
            let zero = Constant::from_integer(shape.scalar, 0);
            return Some(Value::Numbers(Lanes::from_elem(zero, shape.rows * shape.columns)));
        }
        let ty = self.concrete(ty);
        let is_plain = match self.facts.types.get(ty) {
            Type::Array(..) | Type::Void => true,
            _ => self.facts.as_struct(ty).is_some_and(|it| !self.facts[it.decl].flags.contains(Flags::INTRINSIC)),
        };
        is_plain.then_some(Value::Zero)
    }

    fn default(&mut self, ty: TypeId) -> Option<Value> {
        let concrete = self.concrete(ty);
        if self.facts.initializes_itself(concrete) || self.facts.types.is_generic(concrete) {
            None
        } else {
            self.zero(ty)
        }
    }

    fn conditional(&mut self, condition: ExprRef<'a>, yes: ExprRef<'a>, no: ExprRef<'a>) -> Option<Value> {
        let mask = self.lanes(condition)?;
        if condition.ty == TypeId::BOOL {
            return self.value(if mask[0].is_true() { yes } else { no });
        }
        let operands = [mask, self.lanes(yes)?, self.lanes(no)?];
        self.apply(Operation::Select, &operands, yes.ty)
    }

    /// A matrix or an array may be given fewer parts than it has.
    fn built(&mut self, ty: TypeId, parts: Exprs<'a>) -> Option<Value> {
        if let Some(shape) = self.shape(ty) {
            let mut lanes = Lanes::new();
            for part in parts {
                lanes.extend(self.lanes(part)?);
            }
            lanes.resize(shape.rows * shape.columns, Constant::from_integer(shape.scalar, 0));
            return Some(Value::Numbers(lanes));
        }
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            // In a call, a part that isn't known may have changed a local on the way.
            values.push(if self.steps.is_some() { Some(self.value(part)?) } else { self.value(part) });
        }
        let ty = self.concrete(ty);
        if let Type::Array(element, _) = self.facts.types.get(ty) {
            let (count, filler) = (self.part_count(ty)?, self.default(element));
            values.resize(count, filler);
        }
        Some(Value::Parts(Rc::new(values)))
    }

    /// Of a struct or an array, unless it is too large to be written out.
    pub fn part_count(&mut self, ty: TypeId) -> Option<usize> {
        match self.facts.types.get(ty) {
            Type::Array(_, length) => {
                let length = self.facts.types.as_integer(length?)?;
                (0..=limits::EXPANDED_ELEMENTS.into()).contains(&length).then_some(length as usize)
            }
            _ => Some(self.facts.fields(self.facts.as_struct(ty)?.decl).len()),
        }
    }

    /// A field, an element or a swizzle.
    fn selected(&mut self, expr: ExprRef<'a>) -> Option<Value> {
        let Some(whole) = self.value(expr.whole()?) else { return self.lane_of_constant(expr) };
        let Value::Numbers(lanes) = whole else {
            let index = self.part_index(expr)?;
            return if let Value::Parts(parts) = whole { parts.get(index)?.clone() } else { self.zero(expr.ty) };
        };
        self.lane_indices(expr)?.into_iter().map(|at| lanes.get(at).copied()).collect::<Option<_>>().map(Value::Numbers)
    }

    /// One component of a constant vector whose others may be specialised, such as a workgroup's size.
    fn lane_of_constant(&mut self, expr: ExprRef<'a>) -> Option<Value> {
        let ExprKind::Global(target) = expr.whole()?.kind else { return None };
        let target = self.concrete_ref(target);
        let target = self.facts.defining_constant(target)?;
        let ExprKind::Compose(parts) = self.facts.initial_value(target.decl)?.kind else { return None };
        let [lane] = self.lane_indices(expr)?[..] else { return None };
        let part = parts.get(lane).filter(|_| parts.iter().all(|part| part.ty == expr.ty))?;
        self.facts.evaluate_in(part, Some(target))
    }

    pub fn part_index(&mut self, part: ExprRef<'a>) -> Option<usize> {
        match part.kind {
            ExprKind::Field(_, index) => Some(index as usize),
            ExprKind::Index(_, index) => self.index(index),
            _ => None,
        }
    }

    /// Which of a number's lanes the expression selects.
    pub fn lane_indices(&mut self, part: ExprRef<'a>) -> Option<Vec<usize>> {
        let shape = self.shape(part.whole()?.ty)?;
        match part.kind {
            ExprKind::Swizzle(_, components) => Some(components.iter().map(|&at| at.into()).collect()),
            ExprKind::MatrixSwizzle(_, cells) => Some(
                cells.iter().map(|&(row, column)| usize::from(row) * shape.columns + usize::from(column)).collect(),
            ),
            ExprKind::Index(_, index) => {
                let first = self.index(index)?.checked_mul(shape.stride())?;
                Some((first..first.checked_add(shape.stride())?).collect())
            }
            _ => None,
        }
    }
}
