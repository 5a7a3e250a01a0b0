//! How the backward sweep gets the values that the function computed.
//!
//! Outside loops, a value is kept in a variable, which costs nothing once that is promoted. In a loop it is computed
//! again if it can be, and only what one turn hands to the next is stored, in an array with an element for each turn.

use super::Backward;
use super::survey::{Formula, Scope, TOP};
use crate::diagnostics::{Code, Report};
use crate::ir::*;
use crate::lang::BinaryOp;
use crate::limits;
use crate::passes::differentiate::Outcome;
use crate::passes::differentiate::summaries::is_local;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Checkpoint {
    Value(Value),
    /// All of a variable, as a loop that doesn't write it finds it.
    Snapshot {
        root: Value,
        before: Label,
    },
}

impl Checkpoint {
    fn subject(self) -> Value {
        let (Checkpoint::Value(value) | Checkpoint::Snapshot { root: value, .. }) = self;
        value
    }
}

#[derive(Clone, Copy)]
enum Recipe {
    Repeat,
    Formula(Formula),
    Fetch(Checkpoint),
}

impl Backward<'_, '_> {
    fn known(&self, value: Value) -> Option<Value> {
        if self.survey.home(value).scope == TOP { Some(value) } else { self.recovered.get(&value).copied() }
    }

    /// It is put at the start of the block that undoes the value's own, where all its uses can see it.
    pub(super) fn recover(&mut self, wanted: Value) -> Value {
        let mut pending = vec![wanted];
        while let Some(&value) = pending.last() {
            if self.known(value).is_some() {
                pending.pop();
                continue;
            }
            let recipe = self.recipe_for(value);
            let needs = self.needs_of(value, recipe);
            match needs.iter().map(|&need| self.known(need)).collect::<Option<Values>>() {
                Some(given) => {
                    let copy =
                        self.at_start_of(self.survey.home(value).scope, |this| this.follow(value, recipe, &given));
                    self.recovered.insert(value, copy);
                }
                None => pending.extend(needs),
            }
        }
        self.known(wanted).expect("it has just been recovered")
    }

    fn recipe_for(&self, value: Value) -> Recipe {
        let program = &self.pass.b.program;
        let is_in_loop = !self.survey.nests[self.survey.home(value).scope].is_empty();
        let is_number = program.types.scalar_of(program[value].ty).is_some();
        match self.survey.formulas.get(&value) {
            Some(&formula) => Recipe::Formula(formula),
            None if (is_in_loop || !is_number) && self.gives_the_same_again(value) => Recipe::Repeat,
            None => Recipe::Fetch(self.snapshot_for(value).unwrap_or(Checkpoint::Value(value))),
        }
    }

    fn gives_the_same_again(&self, value: Value) -> bool {
        let program = &self.pass.b.program;
        let args = &program[value].args;
        match program[value].op {
            Op::Parameter | Op::Mark(Mark::Checkpoint) | Op::MarkedLoad(_) | Op::NewObject | Op::Changed | Op::Lent => {
                false
            }
            Op::Load if is_local(program, args[0]) => {
                let home = self.survey.home(value);
                let outermost = self.survey.nests[home.scope].first();
                let since = outermost.map_or(home.position, |it| self.survey.loops[it].positions.start);
                !self.survey.is_written(program.root_of(args[0]), since..u32::MAX)
            }
            Op::Load => program.never_changes(args[0]) || !self.writes_outside && !program.has_volatile,
            Op::Call(callee) => {
                let summary = self.pass.summaries[&callee];
                let takes_address = args.iter().any(|&arg| program.is_address(arg));
                !(takes_address || summary.writes_outside || summary.reads_outside && self.writes_outside)
            }
            _ => program.template(value).is_none_or(|it| it.is_pure() || it.is_removable() && !self.writes_outside),
        }
    }

    /// For a load, if one copy of its variable takes less room than all that the loops read from it.
    fn snapshot_for(&self, load: Value) -> Option<Checkpoint> {
        let program = &self.pass.b.program;
        let address =
            *program[load].args.first().filter(|&&it| program[load].op == Op::Load && is_local(program, it))?;
        let (root, nest) = (program.root_of(address), &self.survey.nests[self.survey.home(load).scope]);
        let first =
            nest.iter().position(|it| !self.survey.is_written(root, self.survey.loops[it].positions.clone()))?;
        let turns = nest[first..].iter().map(|it| self.survey.loops[it].most_turns.unwrap_or(u32::MAX));
        let read = turns.fold(program.types.piece_count(program[load].ty), u32::saturating_mul);
        let is_smaller = program.types.piece_count(program.pointee_of(root)) <= read;
        is_smaller.then_some(Checkpoint::Snapshot { root, before: nest[first] })
    }

    fn scope_of(&self, checkpoint: Checkpoint) -> Scope {
        match checkpoint {
            Checkpoint::Value(value) => self.survey.home(value).scope,
            Checkpoint::Snapshot { before, .. } => self.survey.loops[&before].outside,
        }
    }

    fn indices_of(&self, checkpoint: Checkpoint) -> Values {
        self.survey.nests[self.scope_of(checkpoint)].iter().map(|it| self.survey.loops[it].index).collect()
    }

    fn needs_of(&self, value: Value, recipe: Recipe) -> Values {
        let program = &self.pass.b.program;
        match recipe {
            Recipe::Repeat => program[value].args.clone(),
            Recipe::Formula(Formula::Same(other)) => Values::from_slice(&[other]),
            Recipe::Formula(Formula::Counter { start, step, turn, .. }) => Values::from_slice(&[start, step, turn]),
            Recipe::Fetch(checkpoint @ Checkpoint::Value(_)) => self.indices_of(checkpoint),
            Recipe::Fetch(snapshot) => {
                self.indices_of(snapshot).into_iter().chain(program.path_of(program[value].args[0]).1).collect()
            }
        }
    }

    fn follow(&mut self, value: Value, recipe: Recipe, given: &[Value]) -> Value {
        let Instruction { op, ty, span, .. } = self.pass.b[value];
        self.pass.b.span = span;
        match recipe {
            Recipe::Repeat => self.pass.b.emit(op, ty, given),
            Recipe::Formula(Formula::Same(_)) => given[0],
            Recipe::Formula(Formula::Counter { op, .. }) => {
                let turn = self.pass.b.convert(given[2], ty);
                let distance = self.pass.b.binary(BinaryOp::Mul, turn, given[1]);
                self.pass.b.binary(op, given[0], distance)
            }
            Recipe::Fetch(checkpoint) => {
                let storage = self.storage_for(checkpoint);
                let slot = self.pass.b.access_path(storage, given);
                self.pass.b.load(slot)
            }
        }
    }

    fn storage_for(&mut self, checkpoint: Checkpoint) -> Value {
        let value = checkpoint.subject();
        let nest = &self.survey.nests[self.scope_of(checkpoint)];
        let b = &mut *self.pass.b;
        *self.checkpoints.entry(checkpoint).or_insert_with(|| {
            // A loop with no bound is refused once all are known.
            let lengths = nest.iter().rev().map(|it| self.survey.loops[it].most_turns.unwrap_or(1).max(1));
            let held = if let Checkpoint::Value(_) = checkpoint { b[value].ty } else { b.pointee_of(value) };
            let ty = lengths.fold(held, |ty, length| b.types.array(ty, length));
            let address = b.types.address(ty);
            b.create(Op::Variable, address, &[])
        })
    }

    pub(super) fn check_storage(&self) -> Outcome<()> {
        for &checkpoint in self.checkpoints.keys() {
            if let Checkpoint::Value(value) = checkpoint
                && self.pass.b.is_address(value)
            {
                return Err(Report::unsupported(
                    self.pass.b[value].span,
                    "differentiating backward through a reference",
                )
                .into());
            }
            let mut turns = 1_u32;
            for facts in self.survey.nests[self.scope_of(checkpoint)].iter().map(|it| &self.survey.loops[it]) {
                let Some(most) = facts.most_turns else {
                    let message =
                        "the backward sweep must store something for each turn of this loop, which has no known bound";
                    let mut report = Report::new(Code::Derivative, facts.span, message);
                    report.note(format!(
                        "write `[MaxIters(n)]` before it; without that, at most {} turns are counted",
                        limits::COUNTED_TURNS
                    ));
                    return Err(report.into());
                };
                turns = turns.saturating_mul(most);
                if turns > limits::STORED_TURNS {
                    let what = "the backward sweep would store too many turns of this loop";
                    return Err(Report::limit(facts.span, what, limits::STORED_TURNS).into());
                }
            }
        }
        Ok(())
    }

    pub(super) fn report_storage(&mut self, function: &Function) {
        let (program, layouts) = (&self.pass.b.program, self.pass.layouts);
        let mut total = 0;
        let mut labels: Vec<(Span, String)> = Vec::new();
        for &storage in self.checkpoints.values() {
            let ty = program.pointee_of(storage);
            if !program.types.holds(ty).intersects(Holds::OPAQUE) {
                let bytes = layouts.measure(&program.types, ty, layouts.with_rule(Rule::Scalar)).size;
                total += u64::from(bytes);
                labels.push((
                    program[storage].span.or(function.span),
                    format!("{bytes} bytes: `{}`", program.types.show(ty)),
                ));
            }
        }
        if function.span.is_users() {
            let message = format!("the backward sweep of `{}` stores {total} bytes", function.name);
            self.pass.reports.add(Code::Checkpoint, function.span, message).labels.extend(labels);
        }
    }

    /// Adds the stores to the function's own code.
    pub(super) fn store_checkpoints(&mut self, block: &mut Block, around: Option<&Region>) {
        // The test that ends a loop has no element to store to, so what comes before the test waits for it.
        let test = around.and_then(|region| self.survey.loops.get(&region.merge.label)).map(|it| it.exit.position);
        let mut waiting: Vec<_> = around.iter().flat_map(|region| region.joins()[0].params.clone()).collect();
        let outer = self.pass.b.open();
        for (position, mut node) in std::mem::take(&mut block.nodes).into_iter().enumerate() {
            match &mut node {
                Node::Instruction(value) => waiting.push(*value),
                Node::Region(region) => {
                    self.store_in_region(region);
                    waiting.extend(&region.merge.params);
                }
            }
            self.pass.b.keep(node);
            if test.is_none_or(|test| position >= test) {
                waiting.drain(..).for_each(|value| self.store(Checkpoint::Value(value), value));
            }
        }
        block.nodes = self.pass.b.close(outer).nodes;
    }

    fn store_in_region(&mut self, region: &mut Region) {
        let label = region.merge.label;
        let is_due = |it: &Checkpoint| matches!(*it, Checkpoint::Snapshot { before, .. } if before == label);
        let all = self.checkpoints.keys().copied().take_while(|_| self.survey.loops.contains_key(&label));
        for checkpoint in all.filter(is_due).collect::<Vec<_>>() {
            let contents = self.pass.b.load(checkpoint.subject());
            self.store(checkpoint, contents);
        }
        let mut arms = std::mem::take(&mut region.arms);
        for (index, arm) in arms.iter_mut().enumerate() {
            self.store_checkpoints(
                arm,
                Some(&*region).filter(|_| index == 0 && self.survey.loops.contains_key(&label)),
            );
        }
        region.arms = arms;
    }

    fn store(&mut self, checkpoint: Checkpoint, value: Value) {
        if let Some(&storage) = self.checkpoints.get(&checkpoint) {
            let indices = self.indices_of(checkpoint);
            self.pass.b.span = self.pass.b[storage].span;
            let slot = self.pass.b.access_path(storage, &indices);
            self.pass.b.store(slot, value);
        }
    }
}
