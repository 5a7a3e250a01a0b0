//! Removes instructions and join parameters that nothing needs, and stores to variables that nothing reads.
//! Afterwards no alias is in use.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Builder, End, Function, Join, Label, Node, Op, RegionKind, Value, Values};

/// Says whether a region became idle, which another rebuild would remove.
pub fn run(b: &mut Builder, function: &mut Function) -> bool {
    let mut pending = Vec::new();
    // What becomes needed when a parameter or a variable is.
    let mut feeders: FxHashMap<Value, Values> = FxHashMap::default();
    let mut joins: FxHashMap<Label, Values> = FxHashMap::default();
    function.body.for_each_block(&mut |block| {
        for region in block.regions() {
            joins.extend(region.joins().into_iter().map(|join| (join.label, join.params.clone())));
            match &region.kind {
                RegionKind::Loop { header, entry, .. } => header
                    .params
                    .iter()
                    .zip(entry)
                    .for_each(|(&param, &value)| feeders.entry(param).or_default().push(value)),
                _ => pending.extend(region.inputs()),
            }
        }
        match &block.end {
            End::Jump(label, values) => joins[label]
                .iter()
                .zip(values)
                .for_each(|(&param, &value)| feeders.entry(param).or_default().push(value)),
            other => pending.extend(other.values()),
        }
    });
    function.body.for_each_instruction(&mut |value| match b[value].op {
        Op::Store
            if let root = b.root_of(b[value].args[0])
                && b[root].op == Op::Variable =>
        {
            feeders.entry(root).or_default().push(value)
        }
        _ if b.has_effect(value) => pending.push(value),
        _ => {}
    });
    let mut live = FxHashSet::default();
    while let Some(value) = pending.pop().map(|value| b.resolve(value)) {
        if !b[value].op.is_module_level() && live.insert(value) {
            b.resolve_args(value);
            pending.extend(&b[value].args);
            if matches!(b[value].op, Op::Parameter | Op::Variable) {
                pending.extend(feeders.remove(&value).unwrap_or_default());
            }
        }
    }
    let mut sweep = Sweep { b, live, joins, idle: false };
    sweep.block(&mut function.body);
    sweep.idle
}

struct Sweep<'s> {
    b: &'s Builder,
    live: FxHashSet<Value>,
    joins: FxHashMap<Label, Values>,
    idle: bool,
}

impl Sweep<'_> {
    fn arguments(&self, label: Label, values: &mut Values) {
        let mut params = self.joins[&label].iter();
        values.retain(|_| params.next().is_some_and(|param| self.live.contains(param)));
    }

    fn parameters(&self, join: &mut Join) {
        join.params.retain(|param| self.live.contains(param));
    }

    fn block(&mut self, block: &mut Block) {
        block.nodes.retain_mut(|node| {
            let region = match node {
                Node::Instruction(value) => return self.live.contains(value),
                Node::Region(region) => region,
            };
            self.parameters(&mut region.merge);
            if let RegionKind::Loop { header, entry, next } = &mut region.kind {
                self.arguments(header.label, entry);
                self.parameters(header);
                self.parameters(next);
            }
            region.inputs_mut().iter_mut().for_each(|value| *value = self.b.resolve(*value));
            region.arms.iter_mut().for_each(|arm| self.block(arm));
            let is_idle = region.merge.params.is_empty()
                && region.arms.iter().all(|arm| arm.nodes.is_empty() && arm.end.jumps_to(region.merge.label));
            self.idle |= is_idle;
            !is_idle
        });
        if let End::Jump(label, values) = &mut block.end {
            self.arguments(*label, values);
        }
        block.end.values_mut().iter_mut().for_each(|value| *value = self.b.resolve(*value));
    }
}
