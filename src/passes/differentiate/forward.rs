//! Computes each shadow right after its value. Joins carry shadows too, and a variable gets a twin.

use rustc_hash::FxHashMap;

use super::activity::{Activity, Method, method_for};
use super::linear::{self, Sweeper};
use super::shadows::{nothing_like, zeroed_like};
use super::{Differentiator, Outcome};
use crate::ir::*;
use crate::lang::{BinaryOp, Sweep};

struct Forward<'f, 'd> {
    pass: &'f mut Differentiator<'d>,
    activity: Activity,
    shadows: FxHashMap<Value, Value>,
    /// The positions of the parameters that have shadows.
    carried: FxHashMap<Label, Vec<usize>>,
    /// Where the result's shadow goes.
    result: Option<Value>,
}

/// `added` are the parameters that the derivative has after the function's own.
pub fn run(pass: &mut Differentiator<'_>, function: &mut Function, pairs: &Pairs, added: &[Value]) -> Outcome<()> {
    let activity = Activity::of(pass, function, Sweep::Forward, pairs)?;
    let shadows = pairs.pick(&function.params).zip(added.iter().copied()).collect();
    let result = added.last().copied().filter(|_| pairs.result);
    let mut forward = Forward { pass, activity, shadows, carried: FxHashMap::default(), result };
    function.body = forward.block(std::mem::take(&mut function.body))?;
    Ok(())
}

impl Sweeper for Forward<'_, '_> {
    fn builder(&mut self) -> &mut Builder {
        self.pass.b
    }

    fn primal(&mut self, value: Value) -> Value {
        value
    }
}

impl Forward<'_, '_> {
    fn shadow(&mut self, value: Value) -> Value {
        let b = &mut *self.pass.b;
        if b.is_address(value)
            && let Some(root) = self.activity.shadowed_root(b, value)
        {
            let (_, path) = b.path_of(value);
            return b.access_path(self.shadows[&root], &path);
        }
        self.shadows.get(&value).copied().unwrap_or_else(|| nothing_like(b, value))
    }

    fn block(&mut self, mut block: Block) -> Outcome<Block> {
        self.pass.b.forget_memory();
        let outer = self.pass.b.open();
        for node in block.nodes {
            match node {
                Node::Instruction(value) if self.activity.involves(self.pass.b, value) => self.instruction(value)?,
                Node::Region(region) => self.region(region)?,
                _ => self.pass.b.keep(node),
            }
        }
        match (&mut block.end, self.result) {
            (End::Jump(label, values), _) => self.add_shadows(*label, values),
            (&mut End::Return(Some(value)), Some(slot)) => {
                let shadow = self.shadow(value);
                self.pass.b.store(slot, shadow);
            }
            _ => {}
        }
        self.pass.b.inherit_end(block.end);
        Ok(self.pass.b.close(outer))
    }

    fn add_shadows(&mut self, label: Label, values: &mut Values) {
        for index in self.carried[&label].clone() {
            let shadow = self.shadow(values[index]);
            values.push(shadow);
        }
    }

    fn widen(&mut self, join: &mut Join) {
        let carried: Vec<_> = (0..join.params.len()).filter(|&at| self.activity.has_shadow(join.params[at])).collect();
        for &index in &carried {
            let shadow = self.pass.b.parameter(self.pass.b[join.params[index]].ty);
            self.shadows.insert(join.params[index], shadow);
            join.params.push(shadow);
        }
        self.carried.insert(join.label, carried);
    }

    fn region(&mut self, mut region: Box<Region>) -> Outcome<()> {
        self.widen(&mut region.merge);
        if let RegionKind::Loop { header, entry, next, .. } = &mut region.kind {
            self.widen(header);
            self.widen(next);
            self.add_shadows(header.label, entry);
        }
        for arm in &mut region.arms {
            *arm = self.block(std::mem::take(arm))?;
        }
        self.pass.b.keep(Node::Region(region));
        Ok(())
    }

    fn instruction(&mut self, value: Value) -> Outcome<()> {
        let Instruction { op, ty, args, span, .. } = self.pass.b[value].clone();
        self.pass.b.span = span;
        if let Op::Call(callee) = op {
            return self.call(value, callee);
        }
        self.pass.b.keep(Node::Instruction(value));
        let shadow = match op {
            Op::Variable => zeroed_like(self.pass.b, value),
            Op::Load | Op::Store => {
                let shadows: Values = args.iter().map(|&arg| self.shadow(arg)).collect();
                self.pass.b.emit(op, ty, &shadows)
            }
            _ if linear::is_linear(op) => self.apply_to_shadows(value),
            _ => {
                let inputs: Vec<_> = linear::inputs(self.pass.b, value).collect();
                self.sum_over(value, inputs, |this, index, shadow| linear::push(this, value, index, shadow))
            }
        };
        self.shadows.insert(value, shadow);
        Ok(())
    }

    fn apply_to_shadows(&mut self, value: Value) -> Value {
        let Instruction { op, ty, mut args, .. } = self.pass.b[value].clone();
        let mut inputs = linear::inputs(self.pass.b, value).collect::<Vec<_>>().into_iter().peekable();
        for (index, arg) in args.iter_mut().enumerate() {
            if inputs.next_if_eq(&index).is_some() {
                *arg = self.shadow(*arg);
            } else if !linear::is_selector(op, index) {
                *arg = nothing_like(self.pass.b, *arg);
            }
        }
        self.pass.b.emit(op, ty, &args)
    }

    /// Adds a term for each of these operands that has a shadow.
    fn sum_over(
        &mut self,
        value: Value,
        inputs: impl IntoIterator<Item = usize>,
        term: impl Fn(&mut Self, usize, Value) -> Value,
    ) -> Value {
        let mut sum = None;
        for index in inputs {
            if let Some(&shadow) = self.shadows.get(&self.pass.b[value].args[index]) {
                let term = term(self, index, shadow);
                sum = Some(sum.map_or(term, |sum| self.pass.b.binary(BinaryOp::Add, sum, term)));
            }
        }
        sum.unwrap_or_else(|| nothing_like(self.pass.b, value))
    }

    fn call(&mut self, call: Value, callee: FunctionId) -> Outcome<()> {
        let mut args = self.pass.b[call].args.clone();
        let derivative = match method_for(self.pass.b, callee, Sweep::Forward).expect("no derivative passes the others")
        {
            Method::Partials(partials) => {
                self.pass.b.keep(Node::Instruction(call));
                let shadow = self.sum_over(call, 0..partials.len(), |this, index, shadow| {
                    this.pass.b.call(partials[index], &[&args[..], &[call, shadow]].concat())
                });
                self.shadows.insert(call, shadow);
                return Ok(());
            }
            Method::Rule(rule) | Method::Transposed(rule) => rule,
            Method::Generated => {
                let pairs = self.activity.pairs_at(self.pass.b, call);
                let wanted = Derivative { primal: callee, sweep: Sweep::Forward, pairs: pairs.clone() };
                HandRule { function: self.pass.derivative(wanted)?, pairs }
            }
        };
        let shadows: Values = derivative.pairs.pick(&args).map(|arg| self.shadow(arg)).collect();
        let b = &mut *self.pass.b;
        let slot = derivative.pairs.result.then(|| b.variable(b[call].ty));
        args.extend(shadows.into_iter().chain(slot));
        // The derivative gives the result too.
        b[call].op = Op::Call(derivative.function);
        b[call].args = args;
        b.keep(Node::Instruction(call));
        b.forget_memory();
        self.shadows.extend(slot.map(|slot| (call, b.load(slot))));
        Ok(())
    }
}
