//! Typed SSA inside structured regions. A value is visible only in the block that defines it and the blocks inside that;
//! it leaves a region as an argument of a jump.

mod body;
mod builder;
mod calls;
pub mod capabilities;
mod cooperative;
mod debug;
mod declarations;
mod decorations;
mod derivatives;
mod entry;
mod existentials;
mod flow;
mod fold;
mod handles;
mod inspect;
mod numbers;
mod op;
mod operations;
mod print;
mod program;
mod qualifiers;
mod rebuild;
mod recursion;
mod resources;
mod template;
mod types;
mod verify;

pub use body::*;
pub use builder::{Builder, Outer};
pub use cooperative::{Cooperative, Tile};
pub use debug::*;
pub use declarations::{Declarations, Enum, EnumId, Literal, Named};
pub use decorations::{Decorated, Modes};
pub use derivatives::*;
pub use entry::{Entry, Parameter, Role, Signature};
pub use existentials::{Case, CaseId, Dispatch, DispatchId, Existential, Existentials, StoredInterface};
pub use flow::{Flow, Toward};
pub use handles::*;
pub use inspect::{Inspector, Kind};
pub use op::*;
pub use program::*;
pub use qualifiers::{AccessMarks, Qualifiers};
pub use rebuild::{Rewrite, rebuild, rebuild_where};
pub use recursion::check_recursion;
pub use resources::{BindingKind, BindingRange, Placement, Resource, ResourceId, Slots, TargetBinding};
pub use template::{Need, Operand, Template, binary_opcode};
pub use types::*;

use crate::source::index_type;

index_type!(Value);
index_type!(Label);
index_type!(FunctionId);
index_type!(GlobalId);
