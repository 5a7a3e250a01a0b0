//! The one evaluator of checked code. It walks the tree, and leaves all arithmetic to `lang::apply`.
//!
//! It gives `None` for what can't be known without running the shader. The checker then refuses the expression where it
//! needs a constant, and lowering leaves the work to the device.

mod calls;
mod expressions;
mod statements;

use std::rc::Rc;

use super::{DeclKind, DeclRef, ExprRef, Facts, Storage};
use crate::diagnostics::Code;
use crate::lang::{Constant, Lanes, Scalar};
use crate::limits;

#[derive(Clone, Debug)]
pub enum Value {
    /// A scalar, an enum, a vector, or a matrix row by row.
    Numbers(Lanes),
    /// A struct's fields or an array's elements, as far as they are known.
    Parts(Rc<Vec<Option<Value>>>),
    /// A struct or an array that is zero throughout.
    Zero,
}

impl Value {
    fn scalar(constant: Constant) -> Value {
        Value::Numbers(Lanes::from_slice(&[constant]))
    }

    fn lanes(self) -> Option<Lanes> {
        if let Value::Numbers(lanes) = self { Some(lanes) } else { None }
    }

    pub fn as_scalar(&self) -> Option<Constant> {
        if let Value::Numbers(lanes) = self
            && let [only] = lanes[..]
        {
            Some(only)
        } else {
            None
        }
    }
}

/// The evaluation of one expression, or of one call.
struct Machine<'m, 'a, F> {
    facts: &'m mut F,
    /// The generic arguments in force. With none, this is the body that the checker has in hand.
    instance: Option<DeclRef<'a>>,
    locals: Vec<Option<Value>>,
    /// What the place of the innermost compound assignment held.
    current: Option<Value>,
    /// How many more statements may run. `None` outside any call.
    steps: Option<usize>,
}

impl<'a, F: Facts<'a>> Evaluate<'a> for F {}

pub trait Evaluate<'a>: Facts<'a> {
    /// For an expression in the body at hand.
    fn evaluate(&mut self, expr: ExprRef<'a>) -> Option<Constant> {
        self.evaluate_in(expr, None)?.as_scalar()
    }

    fn evaluate_in(&mut self, expr: ExprRef<'a>, instance: Option<DeclRef<'a>>) -> Option<Value> {
        Machine { facts: self, instance, locals: Vec::new(), current: None, steps: None }.value(expr)
    }

    /// The `static const` that gives the value: for an interface's, the conforming type's.
    fn defining_constant(&mut self, target: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let mut target = if self.is_requirement(target.decl) { self.implementation(target)? } else { target };
        if self.awaits_link(target.decl) {
            target = DeclRef::plain(self.export_of(target.decl)?);
        }
        let is_variable = matches!(self[target.decl].kind, DeclKind::Variable(_));
        (is_variable && self.storage(target.decl) == Storage::Constant).then_some(target)
    }

    /// Each is worked out once.
    fn global_value(&mut self, target: DeclRef<'a>) -> Option<Value> {
        match self.work().constants.get(&target) {
            Some(Some(known)) => return known.clone(),
            Some(None) => {
                let name = self[target.decl].name;
                let message = format!("the value of `{}` depends on itself", self.text(name.name));
                self.reports().add(Code::Cycle, name.span, message);
                return Some(Value::scalar(Constant::from_integer(Scalar::I32, 1)));
            }
            None => self.work().constants.insert(target, None),
        };
        let value = self.defining_constant(target).and_then(|defining| {
            let value = self.initial_value(defining.decl)?;
            self.evaluate_in(value, Some(defining))
        });
        self.work().constants.insert(target, Some(value.clone()));
        value
    }

    fn global_constant(&mut self, target: DeclRef<'a>) -> Option<Constant> {
        self.global_value(target)?.as_scalar()
    }
}

impl<'a, F: Facts<'a>> Machine<'_, 'a, F> {
    /// Counts one statement. A call that runs too long, or too deep, is left to the device.
    fn step(&mut self) -> Option<()> {
        self.steps = Some(self.steps?.checked_sub(1)?);
        (self.facts.work().depth < limits::NESTING / 2).then_some(())
    }
}
