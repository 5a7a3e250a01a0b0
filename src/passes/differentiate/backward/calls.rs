//! Undoes a call by calling its backward derivative.

use rustc_hash::FxHashSet;

use super::Backward;
use crate::ir::*;
use crate::lang::Sweep;
use crate::passes::differentiate::Outcome;
use crate::passes::differentiate::activity::{Method, method_for};
use crate::passes::differentiate::shadows::{nothing_like, zeroed_like};

/// Which of its parameters the function does anything with.
fn used_parameters(program: &Program, function: &Function) -> Vec<bool> {
    let mut used = FxHashSet::default();
    function.body.for_each_instruction(&mut |value| used.extend(program[value].args.iter().copied()));
    function.body.for_each_control_use(&mut |value| _ = used.insert(value));
    function.params.iter().map(|param| used.contains(param)).collect()
}

impl Backward<'_, '_> {
    pub(super) fn call(&mut self, call: Value, callee: FunctionId) -> Outcome<()> {
        match method_for(self.pass.b, callee, Sweep::Backward).expect("no derivative passes the others") {
            Method::Rule(rule) => self.call_derivative(call, rule.function, &rule.pairs, None),
            Method::Transposed(rule) => self.transpose_rule(call, &rule)?,
            Method::Partials(partials) => self.transpose_partials(call, &partials)?,
            Method::Generated => {
                let pairs = self.activity.pairs_at(self.pass.b, call);
                let function = self.pass.derivative(Derivative {
                    primal: callee,
                    sweep: Sweep::Backward,
                    pairs: pairs.clone(),
                })?;
                self.call_derivative(call, function, &pairs, None);
            }
        }
        Ok(())
    }

    /// The first arguments of `function`. Nothing is stored for those that it doesn't use.
    fn primals_for(&mut self, function: FunctionId, call: Value, values: &[Value]) -> Vec<Value> {
        let program = &self.pass.b.program;
        let used =
            self.pass.uses.entry(function).or_insert_with(|| used_parameters(program, &program[function])).clone();
        let primal = |(&value, is_used): (&Value, bool)| {
            let before = self.survey.before.get(&(call, value)).copied();
            let held = if is_used {
                self.recover(before.unwrap_or(value))
            } else {
                self.pass.b.undefined(self.pass.b.held_type(value))
            };
            if before.is_some() { self.pass.b.temporary(held) } else { held }
        };
        values.iter().zip(used).map(primal).collect()
    }

    /// With `tangents`, the function is the derivative of a forward rule, which takes those after the primals.
    fn call_derivative(&mut self, call: Value, function: FunctionId, pairs: &Pairs, tangents: Option<Vec<Value>>) {
        let args = self.pass.b[call].args.clone();
        let mut passed = self.primals_for(function, call, &args);
        let paired: Values = pairs.pick(&args).collect();
        let slots: Values = paired.iter().map(|&arg| self.slot_for(arg)).collect();
        let result = pairs.result.then(|| self.take_or_zero(call));
        let result = result.map(|shadow| if tangents.is_some() { self.pass.b.temporary(shadow) } else { shadow });
        passed.extend(tangents.into_iter().flatten().chain(slots.iter().copied()).chain(result));
        self.pass.b.call(function, &passed);
        self.pass.b.forget_memory();
        for (arg, slot) in paired.into_iter().zip(slots) {
            if !self.pass.b.is_address(arg) {
                let shadow = self.pass.b.load(slot);
                self.add(arg, shadow);
            }
        }
    }

    fn slot_for(&mut self, arg: Value) -> Value {
        let own = self.pass.b.is_address(arg).then(|| self.shadow_address(arg)).flatten();
        own.unwrap_or_else(|| zeroed_like(self.pass.b, arg))
    }

    /// A forward rule is linear in its shadows, so its derivative with respect to them is its transpose.
    fn transpose_rule(&mut self, call: Value, rule: &HandRule) -> Outcome<()> {
        let args = self.pass.b[call].args.clone();
        let params = (0..self.pass.b[rule.function].params.len()).map(|index| index >= args.len()).collect();
        let pairs = Pairs { params, result: false };
        let function = self.pass.derivative(Derivative { primal: rule.function, sweep: Sweep::Backward, pairs })?;
        let mut tangents: Vec<_> = rule.pairs.pick(&args).map(|arg| nothing_like(self.pass.b, arg)).collect();
        tangents.extend(rule.pairs.result.then(|| zeroed_like(self.pass.b, call)));
        self.call_derivative(call, function, &rule.pairs, Some(tangents));
        Ok(())
    }

    fn transpose_partials(&mut self, call: Value, partials: &[FunctionId]) -> Outcome<()> {
        let Some(shadow) = self.take(call) else { return Ok(()) };
        let args = self.pass.b[call].args.clone();
        let known = [&args[..], &[call]].concat();
        for (&arg, &partial) in args.iter().zip(partials) {
            if !self.activity.has_shadow(arg) {
                continue;
            }
            let pairs = Pairs { params: (0..=known.len()).map(|index| index == known.len()).collect(), result: true };
            let function = self.pass.derivative(Derivative { primal: partial, sweep: Sweep::Backward, pairs })?;
            let mut passed = self.primals_for(function, call, &known);
            let b = &mut *self.pass.b;
            let slot = b.variable(b[arg].ty);
            passed.extend([nothing_like(b, arg), slot, shadow]);
            b.call(function, &passed);
            let share = b.load(slot);
            self.add(arg, share);
        }
        Ok(())
    }
}
