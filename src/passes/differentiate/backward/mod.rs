//! The function runs as it is, and then its instructions are undone from the last to the first. Undoing one adds its
//! result's shadow to those of its operands.

mod calls;
mod checkpoints;
mod structure;
mod survey;
mod turns;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::activity::Activity;
use super::linear::{self, Sweeper};
use super::shadows::{Countdown, accumulate, nothing_like, zeroed_like};
use super::{Differentiator, Outcome};
use crate::diagnostics::{Code, Report};
use crate::ir::*;
use crate::lang::{BinaryOp, Sweep};
use checkpoints::Checkpoint;
use survey::{Scope, Survey, TOP};

struct Backward<'b, 'd> {
    pass: &'b mut Differentiator<'d>,
    survey: Survey,
    activity: Activity,
    /// Whether the function changes more than its own variables.
    writes_outside: bool,
    /// The block that is being undone.
    scope: Scope,
    /// For each scope: the code that goes before all that undoes it.
    prologues: Vec<Vec<Node>>,
    recovered: FxHashMap<Value, Value>,
    /// With the variable that holds each.
    checkpoints: IndexMap<Checkpoint, Value, FxBuildHasher>,
    /// A value's shadow is the sum of what its own block has added, and of what is in its variable.
    sums: FxHashMap<Value, Value>,
    /// Of values, and of variables.
    shadow_variables: FxHashMap<Value, Value>,
}

/// `added` are the parameters that the derivative has after the function's own.
pub fn run(pass: &mut Differentiator<'_>, function: &mut Function, pairs: &Pairs, added: &[Value]) -> Outcome<()> {
    if structure::straighten(pass.b, &mut function.body)? {
        pass.tidy(function);
    }
    if !matches!(function.body.end, End::Return(_)) {
        return Ok(());
    }
    let survey = Survey::of(pass.b, &mut function.body);
    let mut backward = Backward {
        activity: Activity::of(pass, function, Sweep::Backward, pairs)?,
        writes_outside: pass.summary_of(function).writes_outside,
        pass,
        scope: TOP,
        prologues: vec![Vec::new(); survey.nests.len()],
        survey,
        recovered: FxHashMap::default(),
        checkpoints: IndexMap::default(),
        sums: FxHashMap::default(),
        shadow_variables: FxHashMap::default(),
    };
    let sweep = backward.sweep(function, pairs, added)?;
    backward.check_storage()?;
    if backward.pass.b.derivatives.reports_storage {
        backward.report_storage(function);
    }
    backward.assemble(function, pairs, sweep);
    Ok(())
}

impl Sweeper for Backward<'_, '_> {
    fn builder(&mut self) -> &mut Builder {
        self.pass.b
    }

    fn primal(&mut self, value: Value) -> Value {
        self.recover(value)
    }
}

impl Backward<'_, '_> {
    fn sweep(&mut self, function: &Function, pairs: &Pairs, added: &[Value]) -> Outcome<Vec<Node>> {
        let paired: Vec<_> = pairs.pick(&function.params).zip(added.iter().copied()).collect();
        self.shadow_variables.extend(paired.iter().copied().filter(|&(param, _)| self.pass.b.is_address(param)));
        self.pass.b.forget_memory();
        self.undoing(TOP, |this| {
            this.add_each(function.body.end.values(), &[added.last().copied().filter(|_| pairs.result)]);
            this.nodes(&function.body.nodes)?;
            for (param, slot) in paired {
                if !this.pass.b.is_address(param) {
                    let shadow = this.take_or_zero(param);
                    this.pass.b.store(slot, shadow);
                }
            }
            Ok(())
        })
    }

    fn assemble(mut self, function: &mut Function, pairs: &Pairs, sweep: Vec<Node>) {
        // Nobody reads what the function leaves in its paired parameters.
        let program = &self.pass.b.program;
        let is_copy_back = |value: Value| {
            program[value].op == Op::Store && pairs.pick(&function.params).any(|param| param == program[value].args[0])
        };
        function.body.nodes.retain(|node| !matches!(*node, Node::Instruction(value) if is_copy_back(value)));
        self.store_checkpoints(&mut function.body, None);
        let storage = self.checkpoints.into_values().map(Node::Instruction);
        function.body.nodes.splice(0..0, self.survey.variables.into_iter().chain(storage));
        function.body.nodes.extend(sweep);
        function.body.end = End::Return(None);
    }

    /// The code that `undo` builds for a block, after its prologue.
    fn undoing(&mut self, scope: Scope, undo: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<Vec<Node>> {
        let (around, outer) = (std::mem::replace(&mut self.scope, scope), self.pass.b.open());
        undo(self)?;
        let mut nodes = std::mem::take(&mut self.prologues[scope]);
        nodes.extend(self.pass.b.close(outer).nodes);
        self.scope = around;
        Ok(nodes)
    }

    fn at_start_of(&mut self, scope: Scope, build: impl FnOnce(&mut Self) -> Value) -> Value {
        let (span, outer) = (self.pass.b.span, self.pass.b.open());
        let value = build(self);
        self.prologues[scope].extend(self.pass.b.close(outer).nodes);
        self.pass.b.span = span;
        value
    }

    /// It starts at zero.
    fn shadow_variable(&mut self, value: Value) -> Value {
        if let Some(&known) = self.shadow_variables.get(&value) {
            return known;
        }
        let variable = self.at_start_of(self.survey.home(value).scope, |this| zeroed_like(this.pass.b, value));
        self.shadow_variables.insert(value, variable);
        variable
    }

    fn shadow_address(&mut self, address: Value) -> Option<Value> {
        let root = self.activity.shadowed_root(self.pass.b, address)?;
        let path: Values = self.pass.b.path_of(address).1.into_iter().map(|index| self.recover(index)).collect();
        let variable = self.shadow_variable(root);
        Some(self.pass.b.access_path(variable, &path))
    }

    fn add(&mut self, value: Value, shadow: Value) {
        if !self.activity.has_shadow(value) {
            return;
        }
        let is_at_home = self.survey.home(value).scope == self.scope;
        let is_number = self.pass.b.types.scalar_of(self.pass.b[value].ty).is_some();
        let sum = match self.sums.get(&value) {
            None if is_at_home => shadow,
            Some(&earlier) if is_at_home && is_number => self.pass.b.binary(BinaryOp::Add, earlier, shadow),
            _ => {
                let variable = self.shadow_variable(value);
                return accumulate(self.pass.b, variable, shadow);
            }
        };
        self.sums.insert(value, sum);
    }

    fn add_each(&mut self, values: &[Value], shadows: &[Option<Value>]) {
        for (&value, shadow) in values.iter().zip(shadows) {
            shadow.iter().for_each(|&shadow| self.add(value, shadow));
        }
    }

    fn add_to_part(&mut self, whole: Value, index: Value, shadow: Value) {
        if self.activity.has_shadow(whole) {
            let variable = self.shadow_variable(whole);
            let part = self.pass.b.access(variable, index);
            accumulate(self.pass.b, part, shadow);
        }
    }

    /// All that has been added to the value's shadow, once its uses have been undone.
    fn take(&mut self, value: Value) -> Option<Value> {
        let sum = self.sums.remove(&value);
        let Some(variable) = self.shadow_variables.remove(&value) else { return sum };
        sum.into_iter().for_each(|sum| accumulate(self.pass.b, variable, sum));
        Some(self.pass.b.load(variable))
    }

    fn take_each(&mut self, values: &[Value]) -> Vec<Option<Value>> {
        values.iter().map(|&value| self.take(value)).collect()
    }

    fn take_or_zero(&mut self, value: Value) -> Value {
        self.take(value).unwrap_or_else(|| nothing_like(self.pass.b, value))
    }

    fn nodes(&mut self, nodes: &[Node]) -> Outcome<()> {
        for node in nodes.iter().rev() {
            match node {
                &Node::Instruction(value) if self.activity.involves(self.pass.b, value) => self.instruction(value)?,
                Node::Region(region) if self.is_involved(region) => self.region(region)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn is_involved(&self, region: &Region) -> bool {
        region.merge.params.iter().any(|&param| self.activity.has_shadow(param))
            || region.arms.iter().any(|arm| arm.has_instruction(|value| self.activity.involves(self.pass.b, value)))
    }

    fn instruction(&mut self, value: Value) -> Outcome<()> {
        let Instruction { op, args, span, .. } = self.pass.b[value].clone();
        self.pass.b.span = span;
        match op {
            Op::Call(callee) => return self.call(value, callee),
            Op::Store => self.undo_store(args[0], args[1]),
            _ => self.take(value).into_iter().for_each(|shadow| self.spread(value, shadow)),
        }
        Ok(())
    }

    fn undo_store(&mut self, address: Value, stored: Value) {
        let place = self.shadow_address(address).expect("only such a store is involved");
        let (shadow, zero) = (self.pass.b.load(place), nothing_like(self.pass.b, stored));
        self.pass.b.store(place, zero);
        self.add(stored, shadow);
    }

    fn spread(&mut self, value: Value, shadow: Value) {
        let Instruction { op, ty, args, .. } = self.pass.b[value].clone();
        match op {
            Op::Load => self.shadow_address(args[0]).into_iter().for_each(|it| accumulate(self.pass.b, it, shadow)),
            Op::Extract => {
                let index = self.recover(args[1]);
                self.add_to_part(args[0], index, shadow);
            }
            Op::Shuffle(picks) => {
                let size = self.pass.b.types.part_count(self.pass.b[args[0]].ty).unwrap_or(1);
                for (at, pick) in (0..self.pass.b.types.part_count(ty).unwrap_or(0)).zip(picks.map(u32::from)) {
                    let (whole, index) = if pick < size { (args[0], pick) } else { (args[1], pick - size) };
                    let (index, component) = (self.pass.b.uint(index), self.pass.b.extract_at(shadow, at));
                    self.add_to_part(whole, index, component);
                }
            }
            _ => {
                for index in linear::inputs(self.pass.b, value).collect::<Vec<_>>() {
                    if self.activity.has_shadow(args[index]) {
                        let share = linear::pull(self, value, index, shadow);
                        self.add(args[index], share);
                    }
                }
            }
        }
    }

    fn region(&mut self, region: &Region) -> Outcome<()> {
        self.pass.b.span = region.span;
        let results = self.take_each(&region.merge.params);
        let kind = match &region.kind {
            RegionKind::Loop { header, entry, next, .. } => {
                return self.repeat(region, [header, next], entry, &results);
            }
            &RegionKind::If(condition) => RegionKind::If(self.recover(condition)),
            RegionKind::Switch(selector, cases) => RegionKind::Switch(self.recover(*selector), cases.clone()),
        };
        let merge = self.pass.b.join(&[]);
        let mut arms = Vec::new();
        for (index, arm) in region.arms.iter().enumerate() {
            let nodes =
                self.undoing(self.survey.scopes[&(region.merge.label, index)], |this| this.block(arm, &results))?;
            arms.push(Block { nodes, end: End::Jump(merge.label, Values::new()) });
        }
        self.pass.b.keep(Node::Region(Box::new(Region { kind, arms, merge, ..*region })));
        Ok(())
    }

    /// `results` are the shadows of what its jump brings. A block that ends the invocation is never undone.
    fn block(&mut self, block: &Block, results: &[Option<Value>]) -> Outcome<()> {
        let End::Jump(_, values) = &block.end else { return Ok(()) };
        self.add_each(values, results);
        self.nodes(&block.nodes)
    }

    fn repeat(
        &mut self,
        region: &Region,
        [header, next]: [&Join; 2],
        entry: &[Value],
        results: &[Option<Value>],
    ) -> Outcome<()> {
        let facts = &self.survey.loops[&region.merge.label];
        if facts.outruns {
            return Err(Report::new(
                Code::Derivative,
                facts.span,
                "this loop has more turns than its `[MaxIters]` says",
            )
            .into());
        }
        let (turn, turns) = (facts.turn, facts.turns);
        let Node::Region(test) = &region.arms[0].nodes[facts.exit.position] else {
            unreachable!("the test is an `if`")
        };
        let given = test.arms[facts.exit.arm].end.values();

        // These take each parameter's shadow from one turn to the one before.
        let carry = |&param: &Value| self.activity.has_shadow(param).then(|| zeroed_like(self.pass.b, param));
        let carried: Vec<_> = header.params.iter().map(carry).collect();
        for (&value, &shadow) in given.iter().zip(results) {
            match (header.params.iter().position(|&param| param == value), shadow) {
                (Some(index), Some(shadow)) => {
                    carried[index].into_iter().for_each(|it| accumulate(self.pass.b, it, shadow))
                }
                _ => self.add_each(&[value], &[shadow]),
            }
        }
        let count = self.recover(turns);
        let countdown = Countdown::open(self.pass.b, count);
        self.recovered.insert(turn, countdown.index);
        let nodes = self.undoing(self.survey.scopes[&(region.merge.label, 0)], |this| {
            let later = this.load_each(&carried);
            this.block(&region.arms[1], &later)?;
            let passed = this.take_each(&next.params);
            this.block(&region.arms[0], &passed)?;
            for (&param, variable) in header.params.iter().zip(&carried) {
                if let &Some(variable) = variable {
                    let shadow = this.take_or_zero(param);
                    this.pass.b.store(variable, shadow);
                }
            }
            Ok(())
        })?;
        nodes.into_iter().for_each(|node| self.pass.b.keep(node));
        self.pass.b.span = region.span;
        countdown.close(self.pass.b, region.hint);
        let first = self.load_each(&carried);
        self.add_each(entry, &first);
        Ok(())
    }

    fn load_each(&mut self, variables: &[Option<Value>]) -> Vec<Option<Value>> {
        variables.iter().map(|variable| variable.map(|variable| self.pass.b.load(variable))).collect()
    }
}
