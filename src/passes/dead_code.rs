//! Removes the instructions, regions and join parameters that nothing needs, and stores to variables that nothing reads.
//!
//! What is only for debuggers needs nothing, and stays if its operands do. Afterwards no alias is in use.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Builder, End, Function, Join, Label, Node, Op, Program, Region, RegionKind, Value, Values};

/// A region, by the order in which they start. The function's own body is the first.
type RegionIndex = u32;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The last sweep in which the value was found to be needed.
    sweep: u32,
    home: RegionIndex,
}

struct RegionState {
    parent: RegionIndex,
    inputs: Values,
    is_needed: bool,
}

#[derive(Default)]
pub struct Liveness {
    sweep: u32,
    /// By value.
    marks: Vec<Mark>,
    regions: Vec<RegionState>,
    pending: Vec<Value>,
    /// What becomes needed when a parameter or a variable is.
    feeders: FxHashMap<Value, Values>,
    /// The joins around the block in hand, with all their parameters.
    joins: Vec<Join>,
}

impl Liveness {
    /// Says whether a region has gone or has become simple enough to dissolve, which another rebuild can build on.
    pub fn sweep(&mut self, b: &mut Builder, function: &mut Function) -> bool {
        self.sweep += 1;
        self.marks.resize(b.values.len(), Mark::default());
        self.feeders = FxHashMap::default();
        self.regions.clear();
        self.regions.push(RegionState { parent: 0, inputs: Values::new(), is_needed: true });
        self.survey(b, &function.body, 0, None);
        self.propagate(b);
        let mut sweeper = Sweeper { program: b, liveness: self, last_region: 0, has_opened_more: false };
        sweeper.block(&mut function.body);
        sweeper.has_opened_more
    }

    /// `merge` is where the block's region goes on.
    fn survey(&mut self, program: &Program, block: &Block, home: RegionIndex, merge: Option<Label>) {
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => self.survey_instruction(program, *value, home),
                Node::Region(region) => self.survey_region(program, region, home),
            }
        }
        match &block.end {
            End::Jump(label, values) => self.feed(*label, values),
            End::Abort(value) => self.survey_instruction(program, *value, home),
            other => self.pending.extend(other.values()),
        }
        if !merge.is_some_and(|merge| block.end.jumps_to(merge)) {
            self.need_region(home);
        }
    }

    fn survey_instruction(&mut self, program: &Program, value: Value, home: RegionIndex) {
        self.marks[value.index()].home = home;
        if !program.has_effect(value) {
            return;
        }
        let written = (program[value].op == Op::Store).then(|| program.root_of(program[value].args[0]));
        match written.filter(|&root| program[root].op == Op::Variable) {
            Some(variable) => self.feeders.entry(variable).or_default().push(value),
            None => self.pending.push(value),
        }
    }

    fn survey_region(&mut self, program: &Program, region: &Region, parent: RegionIndex) {
        let own = self.regions.len() as RegionIndex;
        let outer = self.enter(region);
        for param in region.joins().into_iter().flat_map(|join| &join.params) {
            self.marks[param.index()].home = own;
        }
        let inputs = match &region.kind {
            RegionKind::Loop { header, entry, .. } => {
                self.feed(header.label, entry);
                Values::new()
            }
            _ => Values::from_slice(region.inputs()),
        };
        self.regions.push(RegionState { parent, inputs, is_needed: false });
        region.arms.iter().for_each(|arm| self.survey(program, arm, own, Some(region.merge.label)));
        self.joins.truncate(outer);
    }

    /// Gives how many joins there were before.
    fn enter(&mut self, region: &Region) -> usize {
        let outer = self.joins.len();
        self.joins.extend(region.joins().into_iter().cloned());
        outer
    }

    fn feed(&mut self, label: Label, values: &[Value]) {
        for (&param, &value) in params_of(&self.joins, label).iter().zip(values) {
            self.feeders.entry(param).or_default().push(value);
        }
    }

    fn need_region(&mut self, mut index: RegionIndex) {
        while let region @ RegionState { is_needed: false, .. } = &mut self.regions[index as usize] {
            region.is_needed = true;
            self.pending.extend(&region.inputs);
            index = region.parent;
        }
    }

    fn propagate(&mut self, b: &mut Builder) {
        while let Some(value) = self.pending.pop() {
            let value = b.resolve(value);
            let mark = &mut self.marks[value.index()];
            if std::mem::replace(&mut mark.sweep, self.sweep) == self.sweep {
                continue;
            }
            let home = mark.home;
            self.need_region(home);
            b.resolve_args(value);
            self.pending.extend_from_slice(&b[value].args);
            if matches!(b[value].op, Op::Parameter | Op::Variable) {
                self.pending.extend(self.feeders.remove(&value).unwrap_or_default());
            }
        }
    }

    fn is_live(&self, value: Value) -> bool {
        self.marks[value.index()].sweep == self.sweep
    }
}

fn params_of(joins: &[Join], label: Label) -> &[Value] {
    &joins.iter().rfind(|join| join.label == label).expect("a jump is inside its region").params
}

struct Sweeper<'s> {
    program: &'s mut Program,
    liveness: &'s mut Liveness,
    last_region: usize,
    has_opened_more: bool,
}

impl Sweeper<'_> {
    fn block(&mut self, block: &mut Block) {
        block.nodes.retain_mut(|node| match node {
            Node::Instruction(value) => self.liveness.is_live(*value) || self.can_be_shown(*value),
            Node::Region(region) => self.region(region),
        });
        if let End::Jump(label, values) = &mut block.end {
            self.arguments(*label, values);
        }
        self.program.resolve_all(block.end.values_mut());
    }

    fn can_be_shown(&mut self, value: Value) -> bool {
        if !matches!(self.program[value].op, Op::DebugValue(_)) {
            return false;
        }
        self.program.resolve_args(value);
        self.are_at_hand(&self.program[value].args)
    }

    fn are_at_hand(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| self.liveness.is_live(value) || self.program[value].op.is_module_level())
    }

    /// Says whether it stays.
    fn region(&mut self, region: &mut Region) -> bool {
        self.last_region += 1;
        let is_needed = self.liveness.regions[self.last_region].is_needed;
        self.has_opened_more |= !is_needed && !self.program.is_idle(region);

        let outer = self.liveness.enter(region);
        self.parameters(&mut region.merge);
        if let RegionKind::Loop { header, entry, next, .. } = &mut region.kind {
            self.arguments(header.label, entry);
            self.parameters(header);
            self.parameters(next);
        }
        self.program.resolve_all(region.inputs_mut());
        region.arms.iter_mut().for_each(|arm| self.block(arm));
        self.liveness.joins.truncate(outer);
        self.has_opened_more |= is_needed && self.program.can_select(region);
        is_needed || region.arms.iter().any(|arm| !arm.nodes.is_empty()) && self.are_at_hand(region.inputs())
    }

    fn parameters(&self, join: &mut Join) {
        join.params.retain(|param| self.liveness.is_live(*param));
    }

    fn arguments(&self, label: Label, values: &mut Values) {
        let mut params = params_of(&self.liveness.joins, label).iter();
        values.retain(|_| params.next().is_some_and(|&param| self.liveness.is_live(param)));
    }
}
