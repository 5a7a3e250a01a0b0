//! Rebuilds a region: drops the arms that can't run and the parameters that don't vary, and dissolves what is left if
//! it can. Nodes that are only for debuggers decide nothing here, so that `-g` doesn't change the code.

use super::{Rewrite, Walk};
use crate::ir::{Block, Builder, End, Join, Node, Op, Program, Region, RegionKind, Ty, Value, Values};
use crate::lang::{BinaryOp, Hint, Scalar};

/// How many instructions of an `if` may be run whichever way it goes, to turn it into a select.
const SPECULATED: usize = 3;

impl<R: Rewrite> Walk<'_, R> {
    pub(super) fn region(&mut self, mut region: Region) {
        self.b.resolve_all(region.inputs_mut());
        self.drop_untaken_arms(&mut region);
        self.rewriter.enter_region(self.b, &mut region);
        self.b.resolve_all(region.inputs_mut());
        region.joins().iter().for_each(|join| self.b.forget_jumps(join.label));

        let start = self.b.now();
        match region.kind {
            RegionKind::Loop { .. } => self.loop_arms(&mut region, start),
            _ => (0..region.arms.len()).for_each(|index| self.arm(&mut region, index)),
        }
        self.rewriter.leave_region(&region.merge);
        self.merge_equal_arguments(&region.merge, |b, value| b.existed_at(value, start));

        let merge = region.merge.label;
        self.b.span = region.span;
        match region.kind {
            RegionKind::If(condition) => self.finish_if(region, condition),
            RegionKind::Switch(..) => self.finish_switch(region),
            RegionKind::Loop { .. } => self.finish_loop(region),
        }
        if !self.b.is_terminated() {
            self.rewriter.after_join(self.b, merge);
        }
    }

    fn arm(&mut self, region: &mut Region, index: usize) {
        self.rewriter.enter_arm(region, index);
        let start = match &region.kind {
            RegionKind::Loop { header, next, .. } => Some([header, next][index].label),
            _ => None,
        };
        self.b.span = region.span;
        region.arms[index] = self.block(std::mem::take(&mut region.arms[index]), start);
    }

    fn loop_arms(&mut self, region: &mut Region, start: u32) {
        let RegionKind::Loop { header, next, .. } = region.kind.clone() else { return };
        self.start_loop_arm(&header);
        self.arm(region, 0);
        self.start_loop_arm(&next);
        if self.b.incoming(next.label).is_empty() {
            return self.make_scope(region);
        }
        self.merge_equal_arguments(&next, |b, value| b.existed_at(value, start) || header.params.contains(&value));
        self.arm(region, 1);
    }

    fn start_loop_arm(&mut self, join: &Join) {
        self.b.forget_memory();
        join.params.iter().for_each(|&param| self.b.stamp(param));
    }

    fn drop_untaken_arms(&mut self, region: &mut Region) {
        let taken = match &region.kind {
            RegionKind::If(condition) if let Some(known) = self.b.constant_of(*condition) => {
                usize::from(!known.is_true())
            }
            RegionKind::Switch(selector, cases) if let Some(known) = self.b.constant_of(*selector) => {
                cases.iter().position(|labels| labels.contains(&known)).unwrap_or(cases.len() - 1)
            }
            _ => return,
        };
        region.arms.swap(0, taken);
        region.arms.truncate(1);
        region.kind = self.b.scope_kind();
    }

    /// For a loop that never goes round.
    fn make_scope(&mut self, region: &mut Region) {
        if let RegionKind::Loop { header, entry, .. } = std::mem::replace(&mut region.kind, self.b.scope_kind()) {
            self.b.alias_all(&header.params, &entry);
        }
        region.arms.truncate(1);
        self.has_changed_a_loop = true;
    }

    /// A parameter that every jump gives the same value, from outside the region, is that value.
    fn merge_equal_arguments(&mut self, join: &Join, is_outside: impl Fn(&Builder, Value) -> bool) {
        for (index, &param) in join.params.iter().enumerate() {
            let given = self.b.incoming(join.label).iter().map(|values| self.b.resolve(values[index]));
            let mut defined = given.filter(|&value| self.b[value].op != Op::Undefined);
            let only = match defined.next() {
                Some(first) if defined.all(|other| other == first) && is_outside(self.b, first) => first,
                Some(_) => continue,
                None => self.b.undefined(self.b[param].ty),
            };
            self.b.alias(param, only);
        }
    }

    /// Continues the current block with an arm's code.
    fn absorb(&mut self, arm: Block, merge: &Join) {
        self.b.splice(arm.nodes);
        match arm.end {
            End::Jump(label, values) if label == merge.label => self.b.alias_all(&merge.params, &values),
            other => self.b.inherit_end(other),
        }
    }

    /// Keeps a region that does nothing only if a debugger has something to see in it.
    fn push_unless_empty(&mut self, region: Region) {
        if region.arms.iter().any(|arm| !arm.nodes.is_empty()) || !self.b.is_idle(&region) {
            self.b.push_region(region);
        }
    }

    fn finish_switch(&mut self, mut region: Region) {
        let label = region.merge.label;
        let is_left_early = self.b.incoming(label).len() > usize::from(region.arms[0].end.jumps_to(label));
        if region.arms.len() == 1 && !is_left_early {
            return self.absorb(region.arms.remove(0), &region.merge);
        }
        self.push_unless_empty(region);
    }

    fn finish_if(&mut self, region: Region, condition: Value) {
        let label = region.merge.label;
        match region.arms.iter().position(|arm| arm.end.jumps_to(label)) {
            Some(staying) if self.b.incoming(label).len() == 1 => self.hoist_arm(region, staying),
            _ if self.b.can_select(&region) => self.select(region, condition),
            _ => self.b.push_region(region),
        }
    }

    /// The other arm leaves, so this one's code can follow the `if`, where its values stay visible.
    fn hoist_arm(&mut self, mut region: Region, staying: usize) {
        let merge = Join { label: region.merge.label, params: std::mem::take(&mut region.merge.params) };
        let empty = Block { nodes: Vec::new(), end: End::Jump(merge.label, Values::new()) };
        let rest = std::mem::replace(&mut region.arms[staying], empty);
        let other = &region.arms[1 - staying];
        let is_never_taken = matches!(other.end, End::Unreachable) && self.b.code_of(other).next().is_none();
        if !is_never_taken {
            self.b.push_region(region);
        }
        self.absorb(rest, &merge);
    }

    /// Runs both arms, and picks each result.
    fn select(&mut self, mut region: Region, condition: Value) {
        for arm in &mut region.arms {
            let code = arm.nodes.extract_if(.., |node| !self.b.is_for_debuggers(node)).collect();
            self.b.splice(code);
        }
        for (index, &param) in region.merge.params.iter().enumerate() {
            if self.b[param].op != Op::Alias {
                let [yes, no] = [0, 1].map(|arm| self.b.resolve(region.arms[arm].end.values()[index]));
                let chosen = self.b.select(condition, yes, no);
                self.b.alias(param, chosen);
            }
        }
        self.push_unless_empty(region);
    }

    fn finish_loop(&mut self, region: Region) {
        if let RegionKind::Loop { header, entry, .. } = &region.kind {
            for (index, &param) in header.params.iter().enumerate() {
                let mut again = self.b.incoming(header.label).iter().map(|values| self.b.resolve(values[index]));
                if again.all(|value| value == param || value == entry[index]) {
                    self.b.alias(param, entry[index]);
                    self.has_changed_a_loop = true;
                }
            }
        }
        self.b.push_region(region);
    }
}

impl Program {
    /// Whether it is an `if` whose arms are so cheap that both may run.
    pub fn can_select(&self, region: &Region) -> bool {
        let code = || region.arms.iter().flat_map(|arm| self.code_of(arm));
        // The backward sweep would multiply by what the other arm computed, which may be infinite.
        let awaits_differentiation = !self.derivatives.askers.is_empty();
        let most = if region.hint == Hint::Keep || awaits_differentiation { 0 } else { SPECULATED };
        matches!(region.kind, RegionKind::If(_))
            && region.arms.iter().all(|arm| arm.end.jumps_to(region.merge.label))
            && code().nth(most).is_none()
            && code().all(|node| matches!(*node, Node::Instruction(value) if self.can_speculate(value)))
            && self.open_params(&region.merge).all(|param| self.types.lanes(self[param].ty).is_some())
    }

    fn can_speculate(&self, value: Value) -> bool {
        let instruction = &self[value];
        match instruction.op {
            Op::Binary(BinaryOp::Div | BinaryOp::Rem) => {
                self.types.scalar_of(instruction.ty).is_some_and(Scalar::is_float)
            }
            Op::Extract => self.constant_of(instruction.args[1]).is_some(),
            Op::Binary(_) | Op::Unary(_) | Op::Convert | Op::Bitcast | Op::Select | Op::Shuffle(_) | Op::Construct => {
                instruction.ty != Ty::VOID
            }
            _ => false,
        }
    }
}
