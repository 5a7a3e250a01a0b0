//! How a loop's values change from turn to turn, and how many turns it has.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::lang::Constant;

/// A counter's test and its step may be this many operations deep. Beyond that the loop needs `[MaxIters]`.
const OPERATIONS: u32 = 5;

pub struct Turning<'t> {
    program: &'t Program,
    region: &'t Region,
    header: &'t Join,
    entry: &'t [Value],
    next: &'t Join,
    /// The continuing block's parameters that get one value from every jump.
    passed: FxHashMap<Value, Value>,
}

/// An `if` with an arm that does nothing but leave the loop.
pub struct ExitTest {
    /// Among the nodes of the body.
    pub position: usize,
    pub condition: Value,
    pub arm: usize,
}

pub fn jumps_to(region: &Region, label: Label) -> Vec<&[Value]> {
    let mut found = Vec::new();
    for arm in &region.arms {
        arm.for_each_block(&mut |block| found.extend(block.end.jumps_to(label).then(|| block.end.values())));
    }
    found
}

impl<'t> Turning<'t> {
    /// `None` unless it is a loop.
    pub fn of(program: &'t Program, region: &'t Region) -> Option<Self> {
        let RegionKind::Loop { header, entry, next, .. } = &region.kind else { return None };
        let jumps = jumps_to(region, next.label);
        let only = |(index, &param): (usize, &Value)| {
            let first = jumps.first()?[index];
            jumps.iter().all(|values| values[index] == first).then_some((param, first))
        };
        let passed = next.params.iter().enumerate().filter_map(only).collect();
        Some(Turning { program, region, header, entry, next, passed })
    }

    /// What the header's parameter is in the next turn.
    pub fn again(&self, index: usize) -> Option<Value> {
        let value = *self.region.arms[1].end.values().get(index)?;
        Some(self.passed.get(&value).copied().unwrap_or(value))
    }

    /// Those that every turn comes to, unless it has left.
    fn tests(&self) -> impl Iterator<Item = ExitTest> {
        let nodes = self.region.arms[0].nodes.iter().enumerate();
        let regions = nodes.filter_map(|(at, node)| if let Node::Region(it) = node { Some((at, it)) } else { None });
        regions.take_while(|(_, region)| jumps_to(region, self.next.label).is_empty()).filter_map(
            |(position, region)| {
                let RegionKind::If(condition) = region.kind else { return None };
                let leaves = |arm: &Block| arm.nodes.is_empty() && arm.end.jumps_to(self.region.merge.label);
                Some(ExitTest { position, condition, arm: region.arms.iter().position(leaves)? })
            },
        )
    }

    /// The loop's only way out, if the turn that takes it does nothing else.
    pub fn plain_exit(&self) -> Option<ExitTest> {
        let test = self.tests().next()?;
        let [given] = jumps_to(self.region, self.region.merge.label)[..] else { return None };
        let (head, [Node::Region(choice), ..]) = self.region.arms[0].nodes.split_at(test.position) else { return None };
        let is_idle = |node: &Node| matches!(*node, Node::Instruction(value) if !self.program.has_effect(value) && !given.contains(&value));
        let staying = &choice.arms[1 - test.arm];
        let only_goes_on =
            staying.nodes.is_empty() && staying.end.jumps_to(choice.merge.label) && choice.merge.params.is_empty();
        (only_goes_on && head.iter().all(is_idle)).then_some(test)
    }

    /// How often a test of a counter lets the loop go on, if that is known. It stops counting at `limit`.
    pub fn count(&self, limit: u32) -> Option<u32> {
        let counts = self
            .tests()
            .flat_map(|test| (0..self.entry.len()).filter_map(move |counter| self.count_with(counter, &test, limit)));
        counts.min()
    }

    fn count_with(&self, index: usize, test: &ExitTest, limit: u32) -> Option<u32> {
        let (counter, step) = (self.header.params[index], self.again(index)?);
        let mut now = self.program.constant_of(self.entry[index])?;
        for count in 0..limit {
            if self.evaluate(test.condition, counter, now, OPERATIONS)?.is_true() == (test.arm == 0) {
                return Some(count);
            }
            now = self.evaluate(step, counter, now, OPERATIONS)?;
        }
        Some(limit)
    }

    fn evaluate(&self, value: Value, counter: Value, now: Constant, depth: u32) -> Option<Constant> {
        let value = self.passed.get(&value).copied().unwrap_or(value);
        let instruction = &self.program[value];
        let operand = |index: usize| self.evaluate(instruction.args[index], counter, now, depth.checked_sub(1)?);
        let Shape::Scalar(scalar) = self.program.types.get(instruction.ty) else { return None };
        match instruction.op {
            _ if value == counter => Some(now),
            Op::Constant(constant) => Some(constant),
            Op::Unary(op) => Some(operand(0)?.unary(op)),
            Op::Binary(op) => operand(0)?.binary(op, operand(1)?),
            Op::Convert => Some(operand(0)?.convert(scalar)),
            Op::Bitcast => Constant::from_bits(scalar, operand(0)?.bits()),
            _ => None,
        }
    }
}
