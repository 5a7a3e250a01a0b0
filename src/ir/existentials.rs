//! Values of interface type, while it isn't known yet which types they must have room for.
//!
//! Until `passes/existentials.rs` picks a representation, such a type is a struct whose parts nothing may name. Its
//! values are made and taken apart only by `Op::Wrap`, `Op::Unwrap`, `Op::Holds`, `Op::Blank` and `Op::Dispatch`.

use super::{Field, FunctionId, Op, Program, Ty, Value};
use crate::source::index_type;

index_type!(CaseId);
index_type!(DispatchId);

/// A type that a value of some interface is given, or is only asked about.
#[derive(Clone, Debug)]
pub struct Case {
    pub interface: Ty,
    pub held: Field,
    /// What tells it from the interface's other cases. `None` if no value is ever given this type.
    pub tag: Option<u32>,
}

/// One operation on an interface's value, done in its own way for each type that the value may hold.
#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    pub cases: Vec<CaseId>,
    /// For each of those: what is called, with the instruction's arguments.
    pub functions: Vec<FunctionId>,
}

#[derive(Default)]
pub struct Existentials {
    /// The types that have no representation yet.
    pub interfaces: Vec<Ty>,
    pub cases: Vec<Case>,
    pub dispatches: Vec<Dispatch>,
}

impl Program {
    /// The functions that an instruction may call.
    pub fn callees(&self, value: Value) -> &[FunctionId] {
        match &self[value].op {
            Op::Call(callee) => std::slice::from_ref(callee),
            Op::Dispatch(dispatch) => &self.existentials.dispatches[dispatch.index()].functions,
            _ => &[],
        }
    }
}
