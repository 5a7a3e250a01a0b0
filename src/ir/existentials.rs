//! Values of interface type, while it isn't known yet which types they must have room for.
//!
//! Until `passes/existentials.rs` picks a representation, such a type is a struct whose parts nothing may name. Its
//! values are made and taken apart only by `Op::Wrap` and the instructions that follow it in [`Op`].

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Field, FunctionId, Op, Program, Ty, Value};
use crate::source::{Span, index_type};

index_type!(CaseId);
index_type!(DispatchId);

/// The type of an interface's values.
#[derive(Clone, Debug)]
pub struct Existential {
    /// What `[anyValueSize]` says.
    pub room: Option<u32>,
    /// Otherwise there is room for the largest type, and for at least so many bytes.
    pub least_room: u32,
    /// Whether its values are in memory that the host or another stage sees, or are made from bytes.
    pub is_stored: bool,
    /// Whether derivatives may pass through its values.
    pub is_differentiated: bool,
}

/// An interface whose values are bytes, as in slangc: eight that are unused, eight that start with the held type's
/// id, and that type's value under the scalar rule.
#[derive(Clone, Debug)]
pub struct StoredInterface {
    pub ty: Ty,
    pub room: u32,
    /// By id.
    pub cases: Vec<(u32, Field)>,
}

/// A type that a value of some interface is given, or is only asked about.
#[derive(Clone, Debug)]
pub struct Case {
    pub interface: Ty,
    /// Its span is where a value was first given this type.
    pub held: Field,
    pub declared: Span,
    /// What tells it from the interface's other cases. `None` if no value is ever given this type.
    pub tag: Option<u32>,
}

/// One operation on an interface's value, done in its own way for each type that the value may hold.
#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    pub cases: Vec<CaseId>,
    /// For each of those: what is called, with the instruction's arguments.
    pub functions: Vec<FunctionId>,
    pub site: Span,
}

#[derive(Default)]
pub struct Existentials {
    /// The types that have no representation yet.
    pub interfaces: IndexMap<Ty, Existential, FxBuildHasher>,
    pub cases: Vec<Case>,
    pub dispatches: Vec<Dispatch>,
}

impl Program {
    /// The functions that an instruction may call.
    pub fn callees(&self, value: Value) -> &[FunctionId] {
        match &self[value].op {
            Op::Call(callee) | Op::Callback(callee) => std::slice::from_ref(callee),
            Op::Dispatch(dispatch) => &self.existentials.dispatches[dispatch.index()].functions,
            _ => &[],
        }
    }
}
