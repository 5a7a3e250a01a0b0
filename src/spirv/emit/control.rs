//! Blocks and structured control flow.

use spirv::{LoopControl, Op as Opcode, SelectionControl, Word};

use super::module::{Section, Words};
use super::{Emitter, constants};
use crate::ir::{Block, End, Join, Label, Node, Region, RegionKind, Value};
use crate::lang::{Constant, Hint};

/// A join's block, and the jumps to it so far.
#[derive(Default)]
pub struct Landing {
    block: Word,
    jumps: Vec<Jump>,
}

struct Jump {
    from: Word,
    values: Words,
}

fn selection_control(hint: Hint) -> Word {
    match hint {
        Hint::None => SelectionControl::NONE.bits(),
        Hint::Keep => SelectionControl::DONT_FLATTEN.bits(),
        Hint::Flatten | Hint::ForceUnroll => SelectionControl::FLATTEN.bits(),
    }
}

fn loop_control(hint: Hint) -> Word {
    match hint {
        Hint::None => LoopControl::NONE.bits(),
        Hint::Keep => LoopControl::DONT_UNROLL.bits(),
        Hint::Flatten | Hint::ForceUnroll => LoopControl::UNROLL.bits(),
    }
}

fn only_jumps_to(arm: &Block, label: Label) -> bool {
    arm.nodes.is_empty() && arm.end.jumps_to(label)
}

impl Emitter<'_> {
    pub(super) fn start(&mut self, block: Word) {
        self.act(Opcode::Label, &[block]);
        self.body.block = block;
        self.body.loaded.clear();
        self.debug.forget_line();
    }

    pub(super) fn block(&mut self, block: &Block) {
        let reusable = self.body.reusable.len();
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => self.instruction(*value),
                Node::Region(region) => self.region(region),
            }
        }
        match block.end {
            End::Jump(label, ref values) => self.jump(label, values),
            End::Return(Some(value)) => {
                let value = self.id(value);
                self.act(Opcode::ReturnValue, &[value]);
            }
            End::Return(None) => self.act(Opcode::Return, &[]),
            End::Abort(value) => self.instruction(value),
            End::Unreachable => self.act(Opcode::Unreachable, &[]),
        }
        self.body.reusable.truncate(reusable);
    }

    fn jump(&mut self, label: Label, values: &[Value]) {
        let target = self.record_jump(label, values);
        self.act(Opcode::Branch, &[target]);
    }

    /// Gives the block to jump to.
    fn record_jump(&mut self, label: Label, values: &[Value]) -> Word {
        let jump = Jump { from: self.body.block, values: self.ids_of(values) };
        let landing = self.body.landings.get_mut(&label).expect("a jump is inside its region");
        landing.jumps.push(jump);
        landing.block
    }

    fn open(&mut self, join: &Join) -> Word {
        let block = self.module.fresh();
        self.body.landings.insert(join.label, Landing { block, jumps: Vec::new() });
        block
    }

    fn close(&mut self, join: &Join) -> Landing {
        self.body.landings.remove(&join.label).unwrap_or_default()
    }

    fn define_parameters(&mut self, join: &Join) {
        for &param in &join.params {
            let id = self.module.fresh();
            self.define(param, id);
        }
    }

    fn phis(&mut self, section: Section, join: &Join, jumps: &[Jump]) {
        for (index, &param) in join.params.iter().enumerate() {
            let ty = self.ty(self.program[param].ty);
            let pairs: Words = jumps.iter().flat_map(|jump| [jump.values[index], jump.from]).collect();
            self.module.write(section, Opcode::Phi, &[&[ty, self.ids[param.index()]], &pairs]);
        }
    }

    /// Starts the join's block, once all the jumps to it are known.
    fn enter(&mut self, join: &Join) {
        let Landing { block, jumps } = self.close(join);
        self.start(block);
        if let [only] = &jumps[..] {
            join.params.iter().zip(&only.values).for_each(|(param, &id)| self.ids[param.index()] = id);
        } else {
            self.define_parameters(join);
            self.phis(Section::Functions, join, &jumps);
        }
    }

    fn region(&mut self, region: &Region) {
        self.move_to(region.span);
        self.mark_line(region.span);
        let merge = self.open(&region.merge);
        match &region.kind {
            RegionKind::If(condition) => self.branch(region, *condition, merge),
            RegionKind::Switch(selector, cases) => self.switch(region, *selector, cases, merge),
            RegionKind::Loop { header, entry, next, .. } => self.repeat(region, header, entry, next, merge),
        }
        self.enter(&region.merge);
    }

    fn branch(&mut self, region: &Region, condition: Value, merge: Word) {
        let condition = self.id(condition);
        let exits = self.body.loop_exits.into_iter().flatten();
        let leaves_loop = |arm: &Block| exits.clone().any(|label| only_jumps_to(arm, label));
        // One empty arm needs no block, and a bare `break` or `continue` needs no construct of its own.
        let empty = region.arms.iter().position(|arm| only_jumps_to(arm, region.merge.label));
        let is_exit = empty.is_some() && region.arms.iter().any(leaves_loop);
        let needs_block = |index: usize| !is_exit && empty != Some(index);
        let targets = [0, 1].map(|index| match &region.arms[index].end {
            End::Jump(label, values) if !needs_block(index) => self.record_jump(*label, values),
            _ => self.module.fresh(),
        });
        if !is_exit {
            self.act(Opcode::SelectionMerge, &[merge, selection_control(region.hint)]);
        }
        self.act(Opcode::BranchConditional, &[condition, targets[0], targets[1]]);
        for index in (0..2).filter(|&index| needs_block(index)) {
            self.start(targets[index]);
            self.block(&region.arms[index]);
        }
    }

    fn switch(&mut self, region: &Region, selector: Value, cases: &[Vec<Constant>], merge: Word) {
        let blocks: Vec<_> = region.arms.iter().map(|_| self.module.fresh()).collect();
        let mut operands = vec![self.id(selector), blocks[blocks.len() - 1]];
        for (labels, &block) in cases.iter().zip(&blocks) {
            operands.extend(labels.iter().flat_map(|&label| constants::literal(label).into_iter().chain([block])));
        }
        self.act(Opcode::SelectionMerge, &[merge, selection_control(region.hint)]);
        self.act(Opcode::Switch, &operands);
        let outer = self.body.loop_exits.take();
        for (arm, block) in region.arms.iter().zip(blocks) {
            self.start(block);
            self.block(arm);
        }
        self.body.loop_exits = outer;
    }

    fn repeat(&mut self, region: &Region, header: &Join, entry: &[Value], next: &Join, merge: Word) {
        let top = self.open(header);
        let continuing = self.open(next);
        let body = self.module.fresh();
        self.jump(header.label, entry);
        self.start(top);
        let place_for_phis = self.module.position(Section::Functions);
        self.define_parameters(header);
        self.act(Opcode::LoopMerge, &[merge, continuing, loop_control(region.hint)]);
        self.act(Opcode::Branch, &[body]);

        self.start(body);
        let outer = self.body.loop_exits.replace([region.merge.label, next.label]);
        self.block(&region.arms[0]);
        self.body.loop_exits = None;
        self.enter(next);
        self.block(&region.arms[1]);
        self.body.loop_exits = outer;

        let jumps = self.close(header).jumps;
        let start = self.module.position(Section::Pending);
        self.phis(Section::Pending, header, &jumps);
        self.module.insert_pending(start, place_for_phis);
    }
}
