//! Typed SSA inside structured regions. A value is visible only in the block that defines it and the blocks inside that;
//! it leaves a region as an argument of a jump.

mod body;
mod builder;
mod entry;
mod fold;
mod handles;
mod numbers;
mod op;
mod operations;
mod print;
mod program;
mod qualifiers;
mod rebuild;
mod resources;
mod template;
mod types;
mod verify;

pub use body::*;
pub use builder::Builder;
pub use entry::{Entry, Parameter, Role, Signature};
pub use handles::*;
pub use op::*;
pub use program::*;
pub use qualifiers::AccessMarks;
pub use rebuild::{Rewrite, rebuild, rebuild_where};
pub use resources::{Placement, Resource, ResourceId, Slots};
pub use template::{Need, Operand, Template, binary_opcode};
pub use types::*;

use crate::source::index_type;

index_type!(Value);
index_type!(Label);
index_type!(FunctionId);
index_type!(GlobalId);
