//! Calls: of what the device has an instruction for, and of functions that only compute.

use super::statements::Flow;
use super::{Machine, Value};
use crate::hir::{Builtin, DeclRef, Exprs, Facts, Intrinsic, Passing, Type, TypeId};
use crate::lang::{Lanes, Math, Operation, Scalar};
use crate::limits;

impl<'a, F: Facts<'a>> Machine<'_, 'a, F> {
    pub fn call(&mut self, function: DeclRef<'a>, arguments: Exprs<'a>, ty: TypeId) -> Option<Value> {
        match self.facts[function.decl].intrinsic {
            Some(Intrinsic::Math(math)) => self.computed(Operation::Math(math), arguments, ty),
            Some(Intrinsic::Function(builtin)) => self.builtin(builtin, arguments, ty),
            _ => {
                let function = self.concrete_ref(function);
                self.run(function, arguments)
            }
        }
    }

    fn computed(&mut self, operation: Operation, arguments: Exprs<'a>, ty: TypeId) -> Option<Value> {
        let operands: Vec<_> = arguments.iter().map(|argument| self.lanes(argument)).collect::<Option<_>>()?;
        self.apply(operation, &operands, ty)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Exprs<'a>, ty: TypeId) -> Option<Value> {
        let first = self.shape(arguments.first()?.ty)?;
        let operation = match (builtin, arguments) {
            (Builtin::Convert, [value]) => {
                let lanes = self.lanes(value)?;
                return self.converted(lanes, value.ty, ty);
            }
            (Builtin::FlooredRemainder, [a, b]) => {
                let (a, b) = (self.lanes(a)?, self.lanes(b)?);
                return a.iter().zip(b).map(|(a, b)| a.floored_remainder(b)).collect::<Option<_>>().map(Value::Numbers);
            }
            (Builtin::Relaxed, [value]) => return self.value(value),
            (Builtin::HoldsDoubles, _) => return self.integer((first.scalar == Scalar::F64).into(), ty),
            (Builtin::Abs, [value]) if first.scalar.is_integer() && !first.scalar.is_signed() => {
                // With its top bit set, the result depends on the caller's language.
                let is_small = |lanes: &Lanes| lanes.iter().all(|lane| lane.bits() >> (first.scalar.bits() - 1) == 0);
                return self.lanes(value).filter(is_small).map(Value::Numbers);
            }
            (Builtin::Abs, _) => Operation::Math(Math::Abs),
            (Builtin::All, _) => Operation::Math(Math::All),
            (Builtin::Any, _) => Operation::Math(Math::Any),
            (Builtin::Dot, _) => Operation::Math(Math::Dot),
            (Builtin::Select, _) => Operation::Select,
            (Builtin::Mul, _) => Operation::Product { inner: first.columns as u32 },
            (Builtin::Transpose, _) => Operation::Transpose { rows: first.rows as u32 },
            (Builtin::BitCast, _) if self.has_same_size(first, ty) => Operation::Bitcast,
            _ => return None,
        };
        self.computed(operation, arguments, ty)
    }

    fn has_same_size(&mut self, shape: super::expressions::Shape, ty: TypeId) -> bool {
        let bits = |it: super::expressions::Shape| it.rows * it.columns * it.scalar.bits() as usize;
        self.shape(ty)
            .is_some_and(|other| bits(other) == bits(shape) && ![shape.scalar, other.scalar].contains(&Scalar::Bool))
    }

    fn run(&mut self, function: DeclRef<'a>, arguments: Exprs<'a>) -> Option<Value> {
        let (instance, body) = self.facts.runnable(function)?;
        let mut locals = Vec::with_capacity(body.locals.len());
        for (argument, passing) in arguments.iter().zip(self.facts.signature(function.decl).passings()) {
            if passing != Passing::In {
                return None;
            }
            // An array's length can be asked of one that isn't constant.
            let is_measured =
                self.steps.is_none() && matches!(self.facts.types.get(argument.ty), Type::Array(..) | Type::Vector(..));
            let value = self.value(argument);
            if value.is_none() && !(is_measured && function.decl.in_library() && argument.is_plain_place()) {
                return None;
            }
            locals.push(value);
        }
        let steps = Some(self.steps.unwrap_or(limits::EVALUATED_STATEMENTS));
        let mut callee = Machine { facts: self.facts, instance: Some(instance), locals, current: None, steps };
        let flow = callee.block(body.statements, body);
        self.steps = self.steps.and(callee.steps);
        if let Flow::Return(value) = flow? { Some(value) } else { None }
    }
}
