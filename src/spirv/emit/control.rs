//! Functions, blocks and structured control flow.

use rspirv::dr;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{FunctionControl, LoopControl, Op as Opcode, SelectionControl, StorageClass, Word};

use super::{Emitter, constants, ids};
use crate::ir::{Block, End, FunctionId, Join, Label, Node, Region, RegionKind, Ty, Value};
use crate::lang::Hint;

/// A join's block, and the block and arguments of each jump to it.
#[derive(Default)]
struct Target {
    block: Word,
    jumps: Vec<(Word, Vec<Word>)>,
}

/// The function being emitted.
#[derive(Default)]
pub struct Body {
    blocks: Vec<dr::Block>,
    variables: Vec<dr::Instruction>,
    current: Word,
    targets: FxHashMap<Label, Target>,
    /// The labels that leave or continue the innermost loop, unless a switch is further in.
    loop_exits: Option<[Label; 2]>,
    /// Pointers and copies that the current block can use again.
    pub reusable: indexmap::IndexMap<Value, Word, rustc_hash::FxBuildHasher>,
    /// The block in which each descriptor was last loaded, and its id there.
    pub loaded: FxHashMap<Value, (Word, Word)>,
    /// Descriptors that are held as values.
    pub held: FxHashSet<Value>,
    /// Whether its arithmetic must stay as it is written.
    pub is_precise: bool,
}

impl Emitter<'_> {
    pub(super) fn push(&mut self, instruction: dr::Instruction) {
        self.body.blocks.last_mut().expect("a block is open").instructions.push(instruction);
    }

    pub(super) fn current_block(&self) -> Word {
        self.body.current
    }

    pub(super) fn compute(&mut self, opcode: Opcode, ty: Word, operands: &[Word]) -> Word {
        let id = self.fresh();
        let instruction = self.make(opcode, Some(ty), Some(id), ids(operands));
        self.push(instruction);
        id
    }

    pub(super) fn act(&mut self, opcode: Opcode, operands: &[Word]) {
        let instruction = self.make(opcode, None, None, ids(operands));
        self.push(instruction);
    }

    pub(super) fn local_variable(&mut self, ty: Ty) -> Word {
        let address = self.program.types.address(ty);
        let pointer = self.ty(address);
        let id = self.fresh();
        self.mark_pointer_holder(id, address);
        let instruction = self.make(Opcode::Variable, Some(pointer), Some(id), ids(&[StorageClass::Function as u32]));
        self.body.variables.push(instruction);
        id
    }

    fn start(&mut self, id: Word) {
        let label = Some(self.make(Opcode::Label, None, Some(id), Vec::new()));
        self.body.blocks.push(dr::Block { label, instructions: Vec::new() });
        (self.body.current, self.debug.line) = (id, None);
    }

    pub(super) fn function(&mut self, id: FunctionId) {
        let body = std::mem::take(&mut self.program.functions[id.index()].body);
        let function = self.program.functions[id.index()].clone();
        let is_precise = self.program.precise || self.program.routines.contains(&id);
        self.body = Body { held: self.held_descriptors(&body), is_precise, ..Body::default() };
        let result = self.ty(function.result);
        let signature: Vec<_> = std::iter::once(result)
            .chain(function.params.iter().map(|&param| self.ty(self.program[param].ty)))
            .collect();
        let control = if function.inline == Some(false) { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        let operands = ids(&[control.bits(), self.declare_once(Opcode::TypeFunction, 0, &signature)]);
        let def = Some(self.make(Opcode::Function, Some(result), Some(self.functions[&id]), operands));
        self.name(self.functions[&id], None, &function.name);
        let mut parameters = Vec::new();
        for (&param, &ty) in function.params.iter().zip(&signature[1..]) {
            let id = self.fresh();
            self.define(param, id);
            self.mark_pointer_holder(id, self.program[param].ty);
            parameters.push(self.make(Opcode::FunctionParameter, Some(ty), Some(id), Vec::new()));
        }
        let first = self.fresh();
        self.start(first);
        self.block(&body);
        let Body { mut blocks, variables, .. } = std::mem::take(&mut self.body);
        blocks[0].instructions.splice(0..0, variables);
        let end = Some(self.make(Opcode::FunctionEnd, None, None, Vec::new()));
        self.module.functions.push(dr::Function { def, end, parameters, blocks });
        self.program.functions[id.index()].body = body;
    }

    pub(super) fn define(&mut self, value: Value, id: Word) {
        self.ids[value.index()] = id;
        if let Some(name) = self.program.names.get(&value).cloned() {
            self.name(id, None, &name);
        }
    }

    fn block(&mut self, block: &Block) {
        let reusable = self.body.reusable.len();
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => self.instruction(*value),
                Node::Region(region) => self.region(region),
            }
        }
        match &block.end {
            End::Jump(label, values) => {
                let target = self.record_jump(*label, values);
                self.act(Opcode::Branch, &[target]);
            }
            &End::Return(Some(value)) => {
                let value = self.id(value);
                self.act(Opcode::ReturnValue, &[value]);
            }
            End::Return(None) => self.act(Opcode::Return, &[]),
            End::Abort(value) => self.instruction(*value),
            End::Unreachable => self.act(Opcode::Unreachable, &[]),
        }
        self.body.reusable.truncate(reusable);
    }

    fn record_jump(&mut self, label: Label, values: &[Value]) -> Word {
        let jump = (self.body.current, values.iter().map(|&value| self.id(value)).collect());
        let target = self.body.targets.get_mut(&label).expect("a jump is inside its region");
        target.jumps.push(jump);
        target.block
    }

    fn open(&mut self, join: &Join) -> Word {
        let block = self.fresh();
        self.body.targets.insert(join.label, Target { block, jumps: Vec::new() });
        block
    }

    fn phi(&mut self, param: Value, index: usize, id: Word, jumps: &[(Word, Vec<Word>)]) -> dr::Instruction {
        let (ty, pairs) = (
            self.ty(self.program[param].ty),
            jumps.iter().flat_map(|(block, values)| [values[index], *block]).collect::<Vec<_>>(),
        );
        self.make(Opcode::Phi, Some(ty), Some(id), ids(&pairs))
    }

    /// Starts the join's block, once all the jumps to it are known.
    fn enter(&mut self, join: &Join) {
        let Target { block, jumps } = self.body.targets.remove(&join.label).unwrap_or_default();
        self.start(block);
        for (index, &param) in join.params.iter().enumerate() {
            if let [(_, values)] = &jumps[..] {
                self.ids[param.index()] = values[index];
            } else {
                let id = self.fresh();
                let phi = self.phi(param, index, id, &jumps);
                self.define(param, id);
                self.push(phi);
            }
        }
    }

    fn region(&mut self, region: &Region) {
        self.span = region.span;
        self.mark_line();
        let merge = self.open(&region.merge);
        let control = match region.hint {
            Hint::None => SelectionControl::NONE,
            Hint::Keep => SelectionControl::DONT_FLATTEN,
            _ => SelectionControl::FLATTEN,
        };
        match &region.kind {
            RegionKind::If(condition) => self.branch(region, *condition, merge, control),
            RegionKind::Switch(selector, cases) => {
                let (selector, blocks) =
                    (self.id(*selector), region.arms.iter().map(|_| self.fresh()).collect::<Vec<_>>());
                let pairs = cases.iter().zip(&blocks).flat_map(|(labels, &block)| {
                    labels.iter().flat_map(move |&label| constants::literal(label).into_iter().chain([block]))
                });
                self.act(Opcode::SelectionMerge, &[merge, control.bits()]);
                self.act(
                    Opcode::Switch,
                    &[selector, blocks[blocks.len() - 1]].into_iter().chain(pairs).collect::<Vec<_>>(),
                );
                let outer = self.body.loop_exits.take();
                for (arm, block) in region.arms.iter().zip(blocks) {
                    self.start(block);
                    self.block(arm);
                }
                self.body.loop_exits = outer;
            }
            RegionKind::Loop { header, entry, next } => self.repeat(region, header, entry, next, merge),
        }
        self.enter(&region.merge);
    }

    fn branch(&mut self, region: &Region, condition: Value, merge: Word, control: SelectionControl) {
        let (condition, own, exits) = (self.id(condition), region.merge.label, self.body.loop_exits);
        let bare = |arm: &Block, label| arm.nodes.is_empty() && arm.end.jumps_to(label);
        let leaves_loop = |arm: &Block| exits.is_some_and(|exits| exits.iter().any(|&label| bare(arm, label)));
        // A bare `break` or `continue` needs no construct of its own, and one empty arm needs no block.
        let is_exit = region.arms.iter().any(leaves_loop) && region.arms.iter().any(|arm| bare(arm, own));
        let direct = region.arms.iter().position(|arm| bare(arm, own));
        let blocks = [0, 1].map(|index| match &region.arms[index].end {
            End::Jump(label, values) if is_exit || direct == Some(index) => (self.record_jump(*label, values), false),
            _ => (self.fresh(), true),
        });
        if !is_exit {
            self.act(Opcode::SelectionMerge, &[merge, control.bits()]);
        }
        self.act(Opcode::BranchConditional, &[condition, blocks[0].0, blocks[1].0]);
        for (arm, (block, _)) in region.arms.iter().zip(blocks).filter(|(_, (_, is_new))| *is_new) {
            self.start(block);
            self.block(arm);
        }
    }

    fn repeat(&mut self, region: &Region, header: &Join, entry: &[Value], next: &Join, merge: Word) {
        let (top, continuing, body) = (self.open(header), self.open(next), self.fresh());
        self.record_jump(header.label, entry);
        self.act(Opcode::Branch, &[top]);
        self.start(top);
        let position = self.body.blocks.len() - 1;
        for &param in &header.params {
            let id = self.fresh();
            self.define(param, id);
        }
        let control = match region.hint {
            Hint::None => LoopControl::NONE,
            Hint::Keep => LoopControl::DONT_UNROLL,
            _ => LoopControl::UNROLL,
        };
        self.act(Opcode::LoopMerge, &[merge, continuing, control.bits()]);
        self.act(Opcode::Branch, &[body]);
        self.start(body);
        let outer = self.body.loop_exits.replace([region.merge.label, next.label]);
        self.block(&region.arms[0]);
        self.body.loop_exits = None;
        self.enter(next);
        self.block(&region.arms[1]);
        self.body.loop_exits = outer;
        let jumps = self.body.targets.remove(&header.label).unwrap_or_default().jumps;
        let phis: Vec<_> = header
            .params
            .iter()
            .enumerate()
            .map(|(index, &param)| self.phi(param, index, self.ids[param.index()], &jumps))
            .collect();
        self.body.blocks[position].instructions.splice(0..0, phis);
    }
}
