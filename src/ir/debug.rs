//! What is in the code only for debuggers. It keeps no value alive, and no pass decides anything by it.

use super::{Block, Join, Node, Op, Program, Region, Ty, Value};
use crate::source::index_type;

index_type!(DebugVariableId);

/// A variable of the source that has been turned into values.
#[derive(Clone, Debug)]
pub struct DebugVariable {
    pub name: String,
    pub ty: Ty,
}

impl Program {
    pub fn is_for_debuggers(&self, node: &Node) -> bool {
        match node {
            Node::Instruction(value) => matches!(self[*value].op, Op::DebugValue(_)),
            Node::Region(region) => !self.debug_variables.is_empty() && self.is_idle(region),
        }
    }

    /// The nodes that the block would have without `-g`.
    pub fn code_of<'b>(&self, block: &'b Block) -> impl Iterator<Item = &'b Node> {
        block.nodes.iter().filter(|node| !self.is_for_debuggers(node))
    }

    /// Whether it has no code, gives no value and goes straight on.
    pub fn is_idle(&self, region: &Region) -> bool {
        let is_idle_arm = |arm: &Block| {
            arm.end.jumps_to(region.merge.label) && arm.nodes.iter().all(|node| self.is_for_debuggers(node))
        };
        self.open_params(&region.merge).next().is_none() && region.arms.iter().all(is_idle_arm)
    }

    /// The parameters that haven't been found to be some other value.
    pub fn open_params(&self, join: &Join) -> impl Iterator<Item = Value> {
        join.params.iter().copied().filter(|&param| self[param].op != Op::Alias)
    }
}
