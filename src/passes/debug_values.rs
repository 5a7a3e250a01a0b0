//! Drops the record of assignments, which would become stores. Afterwards there is no `Op::DebugValue`.

use super::Passes;
use crate::interface::Interface;
use crate::ir::{Block, Node, Op, Program, Value};

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    if passes.b.debug_variables.is_empty() {
        return;
    }
    for &function in &interface.functions {
        passes.b.change_function(function, |b, function| strip(b, &mut function.body));
    }
}

fn strip(program: &Program, block: &mut Block) {
    block.nodes.retain(|node| !program.is_for_debuggers(node));
    for node in &mut block.nodes {
        if let Node::Region(region) = node {
            region.arms.iter_mut().for_each(|arm| strip(program, arm));
        }
    }
}

pub fn is_debug_value(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::DebugValue(_))
}
