//! Identities of arithmetic, and conversions that do nothing.

use crate::ir::{Builder, Op, Shape, Ty, Value};
use crate::lang::{BinaryOp, Constant, Math, Operation, Scalar, UnaryOp};

impl Builder {
    /// The scalar that fills every component.
    fn spread_scalar(&self, value: Value) -> Option<Value> {
        let args = &self[value].args;
        (self.lists_its_parts(value) && args.iter().all(|&arg| arg == args[0])).then(|| args[0])
    }

    /// The constant that it is, or that fills it.
    fn uniform_constant(&self, value: Value) -> Option<Constant> {
        self.constant_of(self.spread_scalar(value).unwrap_or(value))
    }

    pub(super) fn is_number(&self, value: Value, number: f64) -> bool {
        self.uniform_constant(value).is_some_and(|constant| constant.float() == number)
    }

    pub(super) fn fold_unary(&mut self, op: UnaryOp, ty: Ty, operand: Value) -> Option<Value> {
        if op == UnaryOp::Plus {
            return Some(operand);
        }
        self.undo(Op::Unary(op), ty, operand).or_else(|| self.evaluate(Operation::Unary(op), ty, &[operand]))
    }

    pub(super) fn fold_binary(&mut self, op: BinaryOp, ty: Ty, a: Value, b: Value) -> Option<Value> {
        // Such a shift is undefined, and slangc leaves it to the device unless it is written with constants.
        if op.shifts() && self.shifts_every_bit_out(b) {
            return None;
        }
        match (self[a].op.is_constant(), self[b].op.is_constant()) {
            (true, true) if let Some(known) = self.evaluate(Operation::Binary(op), ty, &[a, b]) => Some(known),
            (true, false) if op.commutes() => Some(self.emit(Op::Binary(op), ty, &[b, a])),
            (_, true) if let Some(operand) = self.apply_identity(op, a, b) => Some(operand),
            _ if op == BinaryOp::Mul => self.fold_scaling(ty, a, b),
            _ => None,
        }
    }

    fn shifts_every_bit_out(&self, count: Value) -> bool {
        self.lanes_of(count).is_some_and(|lanes| lanes.iter().any(|lane| lane.bits() >= lane.scalar.bits().into()))
    }

    /// The operand that is the result, when the right one is a special constant.
    fn apply_identity(&self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        use BinaryOp::*;
        let constant = self.uniform_constant(right)?;
        let is_exact = !constant.scalar.is_float();
        let is_zero = constant.float() == 0.0;
        let is_one = constant.float() == 1.0;
        match op {
            // Vulkan doesn't keep the sign of a zero unless asked to.
            Add | Sub | BitOr | BitXor | Shl | Shr | Or if is_zero && (is_exact || !self.precise) => Some(left),
            Mul | Div | And if is_one => Some(left),
            BitAnd if !constant.unary(UnaryOp::Complement).is_true() => Some(left),
            Mul | BitAnd | And if is_exact && is_zero => Some(right),
            Or if is_one => Some(right),
            Eq | Ne if constant.scalar == Scalar::Bool && is_one == (op == Eq) => Some(left),
            _ => None,
        }
    }

    /// A scalar needn't be spread to multiply a vector of floats.
    fn fold_scaling(&mut self, ty: Ty, a: Value, b: Value) -> Option<Value> {
        if !matches!(self.types.get(ty), Shape::Vector(scalar, _) if scalar.is_float()) {
            return None;
        }
        let operands = match self.spread_scalar(b) {
            Some(factor) => [a, factor],
            None => [b, self.spread_scalar(a)?],
        };
        Some(self.emit(Op::Math(Math::Scale), ty, &operands))
    }

    pub(super) fn fold_select(&mut self, ty: Ty, condition: Value, yes: Value, no: Value) -> Option<Value> {
        if yes == no || self.is_number(condition, 1.0) || self[no].op == Op::Undefined {
            return Some(yes);
        }
        if self.is_number(condition, 0.0) || self[yes].op == Op::Undefined {
            return Some(no);
        }
        let is_test = ty == self[condition].ty;
        if is_test && self.is_number(no, 0.0) {
            return Some(self.binary(BinaryOp::And, condition, yes));
        }
        if is_test && self.is_number(yes, 1.0) {
            return Some(self.binary(BinaryOp::Or, condition, no));
        }
        self.evaluate(Operation::Select, ty, &[condition, yes, no])
    }

    pub(super) fn fold_conversion(&mut self, op: Op, ty: Ty, value: Value) -> Option<Value> {
        if self[value].ty == ty {
            return Some(value);
        }
        if self[value].op == Op::Undefined {
            return Some(self.undefined(ty));
        }
        let Some((from, _)) = self.types.lanes(self[value].ty) else { return self.fold_change_of_use(ty, value) };
        let (to, _) = self.types.lanes(ty)?;
        let keeps_bits = from.is_integer() && to.is_integer() && from.bits() == to.bits();
        match op {
            Op::Convert if keeps_bits => Some(self.emit(Op::Bitcast, ty, &[value])),
            Op::Convert => self.evaluate(Operation::Convert, ty, &[value]),
            _ if self[value].op == Op::Bitcast => {
                let original = self[value].args[0];
                self.types.lanes(self[original].ty).map(|_| self.emit(Op::Bitcast, ty, &[original]))
            }
            _ => self.evaluate(Operation::Bitcast, ty, &[value]),
        }
    }

    pub(super) fn fold_product(&mut self, ty: Ty, left: Value, right: Value) -> Option<Value> {
        let inner = self.types.part_count(self[right].ty)?;
        self.evaluate(Operation::Product { inner }, ty, &[left, right])
    }

    pub(super) fn fold_transpose(&mut self, ty: Ty, matrix: Value) -> Option<Value> {
        let rows = self.types.part_count(self[matrix].ty)?;
        self.undo(Op::Transpose, ty, matrix).or_else(|| self.evaluate(Operation::Transpose { rows }, ty, &[matrix]))
    }
}
