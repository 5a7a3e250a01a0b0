//! Literals without a suffix, which glslang and DXC keep exact until they meet a type.

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::hir::{Expr, ExprKind, ExprRef, TypeId};
use crate::lang::{BinaryOp, Scalar};

/// The exact values of such literals, and of arithmetic on nothing else.
pub type Literals<'a> = FxHashMap<*const Expr<'a>, f64>;

impl<'a> Checker<'_, 'a> {
    /// `-HV 202x` gives every literal a type, as slangc does.
    fn has_untyped_literals(&self) -> bool {
        let rules = self.cx.options.dxc_rules.filter(|_| self.dialect().precisions_are_types);
        rules.is_some_and(|it| it.version <= 2021)
    }

    pub fn note_literal(&mut self, literal: ExprRef<'a>, text: &str) -> ExprRef<'a> {
        if (self.dialect().only_widens || self.has_untyped_literals())
            && literal.ty == TypeId::scalar(Scalar::F32)
            && let Ok(exact) = text.parse()
        {
            self.unit.literals.insert(literal, exact);
        }
        literal
    }

    pub fn literal_value(&self, value: ExprRef<'a>) -> Option<f64> {
        self.unit.literals.get(&std::ptr::from_ref(value)).copied()
    }

    /// Notes `result` as exact if its operands are. An integer constant is exact as it is.
    pub fn note_arithmetic(&mut self, result: ExprRef<'a>, op: BinaryOp, operands: [ExprRef<'a>; 2]) {
        if self.unit.literals.is_empty() || result.ty != TypeId::scalar(Scalar::F32) {
            return;
        }
        let [Some(a), Some(b)] = operands.map(|operand| match operand.kind {
            ExprKind::Constant(whole) if whole.scalar.is_integer() => Some(whole.integer() as f64),
            _ => self.literal_value(operand),
        }) else {
            return;
        };
        let exact = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Div => a / b,
            _ => return,
        };
        self.unit.literals.insert(result, exact);
    }

    pub fn note_negation(&mut self, result: ExprRef<'a>, operand: ExprRef<'a>) {
        if let Some(exact) = self.literal_value(operand) {
            self.unit.literals.insert(result, -exact);
        }
    }

    /// Whether arithmetic on `operand` and a value with this element stays in 16 bits.
    pub fn yields_to_half(&self, operand: ExprRef<'a>, element: TypeId) -> bool {
        element == TypeId::scalar(Scalar::F16) && self.has_untyped_literals() && self.literal_value(operand).is_some()
    }
}
