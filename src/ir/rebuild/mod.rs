//! Passes a function through the builder again, which folds and reuses instructions, and simplifies its regions.
//! Other passes hook into this walk.

use super::{Block, Builder, End, Function, Join, Label, Node, Op, Region, RegionKind, Ty, Value, Values};
use crate::lang::Hint;

/// How many instructions of an `if` may be run whichever way it goes, to turn it into a select.
const SPECULATED: usize = 3;

pub trait Rewrite {
    /// What replaces the instruction, if anything.
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value>;
    fn enter_region(&mut self, _: &mut Builder, _: &mut Region) {}
    fn enter_arm(&mut self, _: &Region, _arm: usize) {}
    fn jump(&mut self, _: Label, _: &mut Values) {}
    fn leave_region(&mut self, _merge: &Join) {}
}

impl<F: FnMut(&mut Builder, Value) -> Option<Value>> Rewrite for F {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        self(b, value)
    }
}

/// Says whether a loop changed in a way that another walk could build on.
pub fn rebuild(b: &mut Builder, function: &mut Function, rewriter: &mut impl Rewrite) -> bool {
    let mut walk = Walk { b, rewriter, changed: false };
    walk.b.forget_memory();
    function.body = walk.block(std::mem::take(&mut function.body));
    walk.changed
}

/// Replaces the instructions that `is_wanted` picks, and says whether there were any. A function without is left alone.
pub fn rebuild_where(
    b: &mut Builder,
    function: &mut Function,
    is_wanted: impl Fn(&Builder, Value) -> bool,
    mut replace: impl FnMut(&mut Builder, Value) -> Value,
) -> bool {
    let mut has_any = false;
    function.body.for_each_instruction(&mut |value| has_any |= is_wanted(b, value));
    if has_any {
        rebuild(b, function, &mut |b: &mut Builder, value: Value| is_wanted(b, value).then(|| replace(b, value)));
    }
    has_any
}

struct Walk<'w, R> {
    b: &'w mut Builder,
    rewriter: &'w mut R,
    changed: bool,
}

impl<R: Rewrite> Walk<'_, R> {
    fn block(&mut self, Block { nodes, mut end }: Block) -> Block {
        let outer = self.b.open();
        for node in nodes {
            match node {
                _ if self.b.is_terminated() => break,
                Node::Instruction(value) => self.instruction(value),
                Node::Region(region) => self.region(*region),
            }
        }
        if !self.b.is_terminated() {
            match &mut end {
                End::Jump(label, values) => self.rewriter.jump(*label, values),
                End::Abort(value) => {
                    self.b.resolve_args(*value);
                    self.rewriter.instruction(self.b, *value);
                }
                _ => {}
            }
            end.values_mut().iter_mut().for_each(|value| *value = self.b.resolve(*value));
            self.b.terminate(end);
        }
        self.b.close(outer)
    }

    fn instruction(&mut self, value: Value) {
        self.b.resolve_args(value);
        self.b.span = self.b[value].span;
        match self.rewriter.instruction(self.b, value) {
            Some(replacement) => self.b.alias(value, replacement),
            None => self.b.place(value),
        }
    }

    fn region(&mut self, mut region: Region) {
        region.inputs_mut().iter_mut().for_each(|value| *value = self.b.resolve(*value));
        self.drop_untaken_arms(&mut region);
        self.rewriter.enter_region(self.b, &mut region);
        region.inputs_mut().iter_mut().for_each(|value| *value = self.b.resolve(*value));
        region.joins().iter().for_each(|join| self.b.forget_jumps(join.label));
        let start = self.b.now();
        for index in 0..region.arms.len() {
            if let RegionKind::Loop { header, next, .. } = &region.kind {
                self.b.forget_memory();
                [header, next][index].params.iter().for_each(|&param| self.b.stamp(param));
                if index == 1 && self.b.incoming(next.label).is_empty() {
                    self.make_scope(&mut region);
                    break;
                } else if index == 1 {
                    self.merge_equal_arguments(next, |b, value| {
                        b.existed_at(value, start) || header.params.contains(&value)
                    });
                }
            }
            self.rewriter.enter_arm(&region, index);
            region.arms[index] = self.block(std::mem::take(&mut region.arms[index]));
        }
        self.rewriter.leave_region(&region.merge);
        self.merge_equal_arguments(&region.merge, |b, value| b.existed_at(value, start));
        self.b.span = region.span;
        match region.kind {
            RegionKind::If(condition) => self.finish_if(region, condition),
            RegionKind::Switch(..) => self.finish_switch(region),
            RegionKind::Loop { .. } => self.finish_loop(region),
        }
    }

    fn drop_untaken_arms(&mut self, region: &mut Region) {
        let taken = match &region.kind {
            RegionKind::If(condition) => self.b.constant_of(*condition).map(|known| usize::from(!known.is_true())),
            RegionKind::Switch(selector, cases) => self
                .b
                .constant_of(*selector)
                .map(|known| cases.iter().position(|labels| labels.contains(&known)).unwrap_or(cases.len() - 1)),
            RegionKind::Loop { .. } => None,
        };
        if let Some(taken) = taken {
            region.arms = vec![region.arms.swap_remove(taken)];
            region.kind = RegionKind::Switch(self.b.uint(0), vec![Vec::new()]);
        }
    }

    /// For a loop that never goes round.
    fn make_scope(&mut self, region: &mut Region) {
        let scope = RegionKind::Switch(self.b.uint(0), vec![Vec::new()]);
        if let RegionKind::Loop { header, entry, .. } = std::mem::replace(&mut region.kind, scope) {
            header.params.into_iter().zip(entry).for_each(|(param, value)| self.b.alias(param, value));
        }
        region.arms.truncate(1);
        self.changed = true;
    }

    /// A parameter that every jump gives the same value, from outside the region, is that value.
    fn merge_equal_arguments(&mut self, join: &Join, is_outside: impl Fn(&Builder, Value) -> bool) {
        for (index, &param) in join.params.iter().enumerate() {
            let given = self.b.incoming(join.label).iter().map(|values| self.b.resolve(values[index]));
            let mut defined = given.filter(|&value| self.b[value].op != Op::Undefined);
            match defined.next() {
                Some(first) if defined.all(|other| other == first) && is_outside(self.b, first) => {
                    self.b.alias(param, first)
                }
                Some(_) => {}
                None => {
                    let undefined = self.b.undefined(self.b[param].ty);
                    self.b.alias(param, undefined);
                }
            }
        }
    }

    /// Continues the current block with an arm's code.
    fn absorb(&mut self, arm: Block, merge: &Join) {
        self.b.splice(arm.nodes);
        match arm.end {
            End::Jump(label, values) if label == merge.label => {
                merge.params.iter().zip(values).for_each(|(&param, value)| self.b.alias(param, value))
            }
            other => self.b.inherit_end(other),
        }
    }

    fn finish_switch(&mut self, mut region: Region) {
        let (label, exits) = (region.merge.label, self.b.incoming(region.merge.label).len());
        if region.arms.len() == 1 && exits == usize::from(region.arms[0].end.jumps_to(label)) {
            return self.absorb(region.arms.remove(0), &region.merge);
        }
        let is_idle = region.arms.iter().all(|arm| arm.nodes.is_empty() && arm.end.jumps_to(label));
        if !is_idle || region.merge.params.iter().any(|&param| self.b[param].op != Op::Alias) {
            self.b.push_region(region);
        }
    }

    fn finish_if(&mut self, mut region: Region, condition: Value) {
        let label = region.merge.label;
        let staying = region.arms.iter().position(|arm| arm.end.jumps_to(label));
        if let Some(staying) = staying.filter(|_| self.b.incoming(label).len() == 1) {
            // The other arm leaves, so this one's code can follow the `if`, where its values stay visible.
            let merge = Join { label, params: std::mem::take(&mut region.merge.params) };
            let rest = std::mem::replace(
                &mut region.arms[staying],
                Block { nodes: Vec::new(), end: End::Jump(label, Values::new()) },
            );
            if !matches!(region.arms[1 - staying], Block { ref nodes, end: End::Unreachable } if nodes.is_empty()) {
                self.b.push_region(region);
            }
            return self.absorb(rest, &merge);
        }
        let open = |param: &&Value| self.b[**param].op != Op::Alias;
        let is_cheap = |node: &Node| matches!(*node, Node::Instruction(value) if self.can_speculate(value));
        let work = region.arms.iter().map(|arm| arm.nodes.len()).sum::<usize>();
        let selectable = region.arms.iter().all(|arm| arm.end.jumps_to(label) && arm.nodes.iter().all(is_cheap))
            && region.merge.params.iter().filter(open).all(|&param| self.b.types.lanes(self.b[param].ty).is_some())
            && (work == 0 || work <= SPECULATED && region.hint != Hint::Keep);
        if !selectable {
            return self.b.push_region(region);
        }
        region.arms.iter_mut().for_each(|arm| self.b.splice(std::mem::take(&mut arm.nodes)));
        for (index, &param) in region.merge.params.iter().enumerate() {
            if self.b[param].op != Op::Alias {
                let [yes, no] = [0, 1].map(|arm| self.b.resolve(region.arms[arm].end.values()[index]));
                let chosen = self.b.select(condition, yes, no);
                self.b.alias(param, chosen);
            }
        }
    }

    fn can_speculate(&self, value: Value) -> bool {
        use crate::lang::BinaryOp::{Div, Rem};
        let instruction = &self.b[value];
        match instruction.op {
            Op::Binary(Div | Rem) => self.b.types.scalar_of(instruction.ty).is_some_and(|scalar| scalar.is_float()),
            Op::Extract => self.b.constant_of(instruction.args[1]).is_some(),
            Op::Binary(_) | Op::Unary(_) | Op::Convert | Op::Bitcast | Op::Select | Op::Shuffle(_) | Op::Construct => {
                instruction.ty != Ty::VOID
            }
            _ => false,
        }
    }

    fn finish_loop(&mut self, region: Region) {
        if let RegionKind::Loop { header, entry, .. } = &region.kind {
            for (index, &param) in header.params.iter().enumerate() {
                let mut again = self.b.incoming(header.label).iter().map(|values| self.b.resolve(values[index]));
                if again.all(|value| value == param || value == entry[index]) {
                    self.b.alias(param, entry[index]);
                    self.changed = true;
                }
            }
        }
        self.b.push_region(region);
    }
}
