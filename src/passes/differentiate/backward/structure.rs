//! Turns `break`, `continue` and early `return`s into flags, so that a block that starts also ends. Then the backward
//! sweep is the same blocks in the other order.
//!
//! It needs no jump to leave two loops or switches. Afterwards a loop is left only by a test that starts its turn.

use super::turns::{Turning, jumps_to};
use crate::diagnostics::Report;
use crate::ir::*;
use crate::lang::{BinaryOp, Hint};
use crate::limits;
use crate::passes::differentiate::Outcome;
use crate::source::Span;

/// The jumps out of one loop or switch.
struct Exits<'e> {
    b: &'e mut Builder,
    span: Span,
    /// Whether the rest of the turn or of the arm is skipped.
    has_left: Value,
    targets: Vec<Target>,
    /// To be declared before the region.
    variables: Vec<Node>,
}

struct Target {
    label: Label,
    /// For the values that jumps bring.
    slots: Values,
    /// What a jump there sets too.
    flag: Option<Value>,
}

/// Says whether it changed anything.
pub fn straighten(b: &mut Builder, block: &mut Block) -> Outcome<bool> {
    let mut has_changed = false;
    for mut node in std::mem::take(&mut block.nodes) {
        let mut after = Vec::new();
        if let Node::Region(region) = &mut node {
            for arm in &mut region.arms {
                has_changed |= straighten(b, arm)?;
            }
            if !is_straight(b, region) {
                let mut exits = Exits::new(b, region.span);
                after = exits.region(region)?;
                block.nodes.append(&mut exits.variables);
                has_changed = true;
            }
        }
        block.nodes.push(node);
        block.nodes.extend(after);
    }
    Ok(has_changed)
}

fn is_straight(program: &Program, region: &Region) -> bool {
    let only_ends_arms =
        |label| jumps_to(region, label).len() == region.arms.iter().filter(|arm| arm.end.jumps_to(label)).count();
    match &region.kind {
        RegionKind::If(_) => true,
        RegionKind::Switch(..) => only_ends_arms(region.merge.label),
        // Nothing comes after a loop that is never left.
        RegionKind::Loop { .. } if jumps_to(region, region.merge.label).is_empty() => true,
        RegionKind::Loop { next, .. } => {
            only_ends_arms(next.label) && Turning::of(program, region).is_some_and(|it| it.plain_exit().is_some())
        }
    }
}

impl<'e> Exits<'e> {
    fn new(b: &'e mut Builder, span: Span) -> Self {
        b.span = span;
        let mut exits = Exits { has_left: b.undefined(Ty::BOOL), b, span, targets: Vec::new(), variables: Vec::new() };
        exits.has_left = exits.variable(Ty::BOOL);
        exits
    }

    fn variable(&mut self, ty: Ty) -> Value {
        let address = self.b.types.address(ty);
        let variable = self.b.create(Op::Variable, address, &[]);
        self.variables.push(Node::Instruction(variable));
        variable
    }

    fn set(&mut self, flag: Value, truth: bool) -> Node {
        let truth = self.b.boolean(truth);
        Node::Instruction(self.b.create(Op::Store, Ty::VOID, &[flag, truth]))
    }

    /// Jumps to the join will store their values. Its parameters become the loads, which this gives.
    fn take_over(&mut self, join: &mut Join, flag: Option<Value>) -> Vec<Node> {
        let params = std::mem::take(&mut join.params);
        let slots: Values = params.iter().map(|&param| self.variable(self.b[param].ty)).collect();
        for (&param, &slot) in params.iter().zip(&slots) {
            self.b[param].op = Op::Load;
            self.b[param].args = Values::from_slice(&[slot]);
        }
        self.targets.push(Target { label: join.label, slots, flag });
        params.into_iter().map(Node::Instruction).collect()
    }

    /// Gives what must follow it.
    fn region(&mut self, region: &mut Region) -> Outcome<Vec<Node>> {
        if matches!(region.kind, RegionKind::Loop { .. }) {
            return self.repeat(region);
        }
        let after = self.take_over(&mut region.merge, None);
        region.arms.iter_mut().try_for_each(|arm| self.whole_arm(arm, 0, &region.merge))?;
        Ok(after)
    }

    fn repeat(&mut self, region: &mut Region) -> Outcome<Vec<Node>> {
        let turning = Turning::of(self.b, region).expect("it is a loop");
        let exit = turning.plain_exit();
        let count = turning.count(limits::COUNTED_TURNS).filter(|&count| count < limits::COUNTED_TURNS);
        let (RegionKind::Loop { next, most_turns, .. }, [body, continuing]) = (&mut region.kind, &mut region.arms[..])
        else {
            unreachable!("a loop has two arms")
        };
        let mut loads = self.take_over(next, None);
        let mut after = Vec::new();
        if let Some(exit) = exit {
            self.whole_arm(body, exit.position + 1, next)?;
        } else {
            // The turn that finds the loop's end is now a whole one.
            *most_turns = most_turns.iter().copied().chain(count).min().map(|most| most.saturating_add(1));
            let is_done = self.variable(Ty::BOOL);
            let start = self.set(is_done, false);
            self.variables.push(start);
            after = self.take_over(&mut region.merge, Some(is_done));
            self.whole_arm(body, 0, next)?;
            let test = self.b.join(&[]);
            let arms =
                [region.merge.label, test.label].map(|label| self.skip_to(&Join { label, params: Values::new() }));
            body.nodes.splice(0..0, self.choose(is_done, arms, test));
            self.skip_step_when(is_done, continuing);
        }
        loads.append(&mut continuing.nodes);
        continuing.nodes = loads;
        Ok(after)
    }

    /// Counting on does no harm, and keeps the counter plain to see.
    fn skip_step_when(&mut self, is_done: Value, continuing: &mut Block) {
        let only_counts = |node: &Node| {
            matches!(*node, Node::Instruction(value) if matches!(self.b[value].op, Op::Binary(BinaryOp::Add | BinaryOp::Sub))
                && self.b.types.scalar_of(self.b[value].ty).is_some_and(|scalar| scalar.is_integer()))
        };
        let End::Jump(header, values) = continuing.end.clone() else { return };
        if continuing.nodes.iter().all(only_counts) {
            return;
        }
        let guard = self.join_like(&values);
        let step = Block { nodes: std::mem::take(&mut continuing.nodes), end: End::Jump(guard.label, values) };
        continuing.end = End::Jump(header, guard.params.clone());
        let skip = self.skip_to(&guard);
        continuing.nodes = self.choose(is_done, [skip, step], guard).into();
    }

    fn join_like(&mut self, values: &[Value]) -> Join {
        let types: Vec<_> = values.iter().map(|&value| self.b[value].ty).collect();
        self.b.join(&types)
    }

    /// Nothing will use the values that it brings.
    fn skip_to(&mut self, join: &Join) -> Block {
        let values = join.params.iter().map(|&param| self.b.undefined(self.b[param].ty)).collect();
        Block { nodes: Vec::new(), end: End::Jump(join.label, values) }
    }

    fn choose(&mut self, flag: Value, arms: [Block; 2], merge: Join) -> [Node; 2] {
        let is_set = self.b.create(Op::Load, Ty::BOOL, &[flag]);
        let region =
            Region { kind: RegionKind::If(is_set), arms: arms.into(), merge, hint: Hint::None, span: self.span };
        [Node::Instruction(is_set), Node::Region(Box::new(region))]
    }

    fn whole_arm(&mut self, block: &mut Block, start: usize, tail: &Join) -> Outcome<()> {
        self.rest_of(block, start, tail, 0)?;
        let clear = self.set(self.has_left, false);
        block.nodes.insert(start, clear);
        Ok(())
    }

    /// Makes the block end at `tail` whichever way it went, and says whether it may have left.
    fn rest_of(&mut self, block: &mut Block, start: usize, tail: &Join, depth: usize) -> Outcome<bool> {
        for index in start..block.nodes.len() {
            let Node::Region(region) = &mut block.nodes[index] else { continue };
            if !matches!(region.kind, RegionKind::If(_)) {
                continue;
            }
            let mut may_leave = false;
            for arm in &mut region.arms {
                may_leave |= self.rest_of(arm, 0, &region.merge, depth + 1)?;
            }
            if may_leave {
                self.guard_rest(block, index + 1, tail, depth)?;
                return Ok(true);
            }
        }
        Ok(self.end(block, tail))
    }

    fn guard_rest(&mut self, block: &mut Block, start: usize, tail: &Join, depth: usize) -> Outcome<()> {
        if depth > limits::NESTING {
            let what = "this code has too many early exits in a row to be differentiated backward";
            return Err(Report::limit(self.span, what, limits::NESTING).into());
        }
        let guard = self.join_like(&tail.params);
        let end = std::mem::replace(&mut block.end, End::Jump(tail.label, guard.params.clone()));
        let mut rest = Block { nodes: block.nodes.split_off(start), end };
        self.rest_of(&mut rest, 0, &guard, depth + 1)?;
        let skip = self.skip_to(&guard);
        block.nodes.extend(self.choose(self.has_left, [skip, rest], guard));
        Ok(())
    }

    fn end(&mut self, block: &mut Block, tail: &Join) -> bool {
        let End::Jump(label, values) = &mut block.end else { return false };
        let Some(target) = self.targets.iter().find(|target| target.label == *label) else {
            *label = tail.label;
            return false;
        };
        for (&slot, &value) in target.slots.iter().zip(values.iter()) {
            block.nodes.push(Node::Instruction(self.b.create(Op::Store, Ty::VOID, &[slot, value])));
        }
        for flag in target.flag.into_iter().chain([self.has_left]) {
            block.nodes.push(self.set(flag, true));
        }
        block.end = self.skip_to(tail).end;
        true
    }
}
