//! Where each value is computed, and when each variable is written. On the way it gives each loop a count of its turns,
//! reads what calls may overwrite, and lifts variables to the top, where the backward sweep can see them.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::turns::{ExitTest, Turning};
use crate::ir::*;
use crate::lang::{BinaryOp, Math};
use crate::limits;
use crate::source::Span;

/// A block, by its index. Both arms of a loop are one.
pub type Scope = usize;
pub const TOP: Scope = 0;

#[derive(Clone, Copy, Default)]
pub struct Home {
    pub scope: Scope,
    /// Counts up in the order of the code.
    pub position: u32,
}

pub struct Loop {
    pub span: Span,
    pub outside: Scope,
    pub positions: Range<u32>,
    pub exit: ExitTest,
    pub most_turns: Option<u32>,
    /// It is sure to have more turns than it promises.
    pub outruns: bool,
    /// Counts from zero.
    pub turn: Value,
    /// Where this turn's values are stored.
    pub index: Value,
    /// After the loop.
    pub turns: Value,
}

/// A join's parameter that needn't be stored.
#[derive(Clone, Copy)]
pub enum Formula {
    Same(Value),
    /// It goes up or down by `step` in each turn.
    Counter {
        start: Value,
        op: BinaryOp,
        step: Value,
        turn: Value,
    },
}

#[derive(Default)]
pub struct Survey {
    homes: FxHashMap<Value, Home>,
    /// For each scope: the loops around it, from the outermost.
    pub nests: Vec<Vec<Label>>,
    /// By merge and arm.
    pub scopes: FxHashMap<(Label, usize), Scope>,
    /// By merge.
    pub loops: IndexMap<Label, Loop, FxBuildHasher>,
    pub formulas: FxHashMap<Value, Formula>,
    /// For each variable and parameter, in order.
    writes: FxHashMap<Value, Vec<u32>>,
    /// By call and address: what was there before.
    pub before: FxHashMap<(Value, Value), Value>,
    pub variables: Vec<Node>,
    position: u32,
}

impl Survey {
    pub fn of(b: &mut Builder, body: &mut Block) -> Survey {
        let mut survey = Survey { nests: vec![Vec::new()], ..Survey::default() };
        survey.block(b, body, TOP);
        survey
    }

    /// What belongs to no block is at the top.
    pub fn home(&self, value: Value) -> Home {
        self.homes.get(&value).copied().unwrap_or_default()
    }

    pub fn is_written(&self, root: Value, positions: Range<u32>) -> bool {
        let writes = self.writes.get(&root).map_or(&[][..], Vec::as_slice);
        writes.get(writes.partition_point(|&at| at < positions.start)).is_some_and(|&at| at < positions.end)
    }

    fn settle(&mut self, value: Value, scope: Scope) {
        self.position += 1;
        self.homes.insert(value, Home { scope, position: self.position });
    }

    fn block(&mut self, b: &mut Builder, block: &mut Block, scope: Scope) {
        for mut node in std::mem::take(&mut block.nodes) {
            match &mut node {
                &mut Node::Instruction(value) if b[value].op == Op::Variable => {
                    self.variables.push(node);
                    continue;
                }
                Node::Instruction(value) => self.instruction(b, *value, scope, &mut block.nodes),
                Node::Region(region) => self.region(b, region, scope),
            }
            block.nodes.push(node);
        }
    }

    fn instruction(&mut self, b: &mut Builder, value: Value, scope: Scope, earlier: &mut Vec<Node>) {
        b.span = b[value].span;
        let is_read = matches!(b[value].op, Op::Load | Op::Access);
        let written: Values = b[value].args.iter().copied().filter(|&arg| !is_read && b.is_address(arg)).collect();
        if matches!(b[value].op, Op::Call(_)) {
            for &address in &written {
                let load = b.create(Op::Load, b.pointee_of(address), &[address]);
                self.settle(load, scope);
                self.before.insert((value, address), load);
                earlier.push(Node::Instruction(load));
            }
        }
        self.settle(value, scope);
        written.iter().for_each(|&address| self.writes.entry(b.root_of(address)).or_default().push(self.position));
    }

    fn add_scope(&mut self, nest: Vec<Label>, merge: Label, arm: usize) -> Scope {
        self.nests.push(nest);
        self.scopes.insert((merge, arm), self.nests.len() - 1);
        self.nests.len() - 1
    }

    fn region(&mut self, b: &mut Builder, region: &mut Region, outside: Scope) {
        b.span = region.span;
        match Turning::of(b, region).and_then(|turning| turning.plain_exit()) {
            Some(exit) => self.repeat(b, region, exit, outside),
            None => {
                for (index, arm) in region.arms.iter_mut().enumerate() {
                    let scope = self.add_scope(self.nests[outside].clone(), region.merge.label, index);
                    self.block(b, arm, scope);
                }
            }
        }
        for &param in &region.merge.params {
            b[param].span = region.span;
            self.settle(param, outside);
        }
    }

    fn repeat(&mut self, b: &mut Builder, region: &mut Region, mut exit: ExitTest, outside: Scope) {
        let label = region.merge.label;
        let scope = self.add_scope([&self.nests[outside][..], &[label]].concat(), label, 0);
        let RegionKind::Loop { most_turns: promised, .. } = region.kind else { unreachable!("it has an exit") };
        let count = Turning::of(b, region).and_then(|turning| turning.count(limits::COUNTED_TURNS));
        let exact = count.filter(|&count| count < limits::COUNTED_TURNS);
        let turn = b.parameter(Ty::UINT);
        let turns = count_turns(b, region, &exit, turn);
        let mut index = turn;
        if let Some(most) = promised.filter(|_| exact.is_none()) {
            // A loop that breaks its promise gets a wrong derivative, but stays inside its storage.
            let last = b.uint(most - 1);
            index = b.create(Op::Math(Math::Min), Ty::UINT, &[turn, last]);
            region.arms[0].nodes.insert(0, Node::Instruction(index));
            exit.position += 1;
        }

        let start = self.position + 1;
        for &param in region.joins()[..2].iter().flat_map(|join| &join.params) {
            b[param].span = region.span;
            self.settle(param, scope);
        }
        let test = region.arms[0].nodes[..exit.position].iter();
        exit.position =
            test.filter(|node| !matches!(**node, Node::Instruction(it) if b[it].op == Op::Variable)).count();
        region.arms.iter_mut().for_each(|arm| self.block(b, arm, scope));
        self.find_formulas(b, region, turn, start);
        let facts = Loop {
            span: region.span,
            outside,
            positions: start..self.position + 1,
            exit,
            most_turns: exact.or(promised),
            outruns: count.zip(promised).is_some_and(|(count, promised)| count > promised),
            turn,
            index,
            turns: exact.map_or(turns, |count| b.uint(count)),
        };
        self.loops.insert(label, facts);
    }

    fn find_formulas(&mut self, program: &Program, region: &Region, turn: Value, start: u32) {
        let (RegionKind::Loop { header, entry, next, .. }, Some(turning)) =
            (&region.kind, Turning::of(program, region))
        else {
            return;
        };
        let passed = next.params.iter().zip(region.arms[0].end.values());
        self.formulas.extend(passed.map(|(&param, &value)| (param, Formula::Same(value))));
        for (index, &param) in header.params.iter().enumerate() {
            let Some(again) = turning.again(index).filter(|_| param != turn) else { continue };
            let (op, step) = match (program[again].op, &program[again].args[..]) {
                (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)), &[own, step]) if self.is_same(own, param) => {
                    (op, step)
                }
                (Op::Binary(BinaryOp::Add), &[step, own]) if self.is_same(own, param) => (BinaryOp::Add, step),
                _ => continue,
            };
            let is_exact = program.types.scalar_of(program[param].ty).is_some_and(|scalar| scalar.is_integer());
            if is_exact && self.home(step).position < start {
                self.formulas.insert(param, Formula::Counter { start: entry[index], op, step, turn });
            }
        }
    }

    fn is_same(&self, value: Value, other: Value) -> bool {
        value == other || matches!(self.formulas.get(&value), Some(&Formula::Same(it)) if it == other)
    }
}

/// Makes `turn` a parameter of the loop, and gives its value afterwards.
fn count_turns(b: &mut Builder, region: &mut Region, exit: &ExitTest, turn: Value) -> Value {
    let (zero, one, turns) = (b.uint(0), b.uint(1), b.parameter(Ty::UINT));
    let following = b.create(Op::Binary(BinaryOp::Add), Ty::UINT, &[turn, one]);
    if let RegionKind::Loop { header, entry, .. } = &mut region.kind {
        header.params.push(turn);
        entry.push(zero);
    }
    region.arms[1].nodes.push(Node::Instruction(following));
    pass_too(&mut region.arms[1], following);
    if let Node::Region(test) = &mut region.arms[0].nodes[exit.position] {
        pass_too(&mut test.arms[exit.arm], turn);
    }
    region.merge.params.push(turns);
    turns
}

fn pass_too(block: &mut Block, value: Value) {
    if let End::Jump(_, values) = &mut block.end {
        values.push(value);
    }
}
