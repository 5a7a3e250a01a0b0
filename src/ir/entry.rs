//! An entry point as lowering leaves it: an ordinary function, and what its parameters mean.

use super::{Field, FunctionId, GlobalId, Modes, ResourceId, Ty, Value};
use crate::lang::{EntryRules, Stage};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An input, an output or both, by its flags.
    Varying,
    /// The field with this index in the entry point's block of uniforms.
    Uniform(u32),
    InputPatch,
    OutputPatch,
    /// A geometry shader's output, with the type of a vertex.
    Stream(Ty),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub field: Field,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub function: FunctionId,
    pub params: Vec<Parameter>,
    pub result: Field,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub span: Span,
    pub file: u32,
    pub stage: Stage,
    pub modes: Modes,
    pub workgroup: Option<[Value; 3]>,
    /// What the sizes are unless specialised.
    pub default_workgroup: [i64; 3],
    pub main: Signature,
    pub patch_constants: Option<Signature>,
    pub uniforms: Option<ResourceId>,
    /// File-scope inputs and outputs that take their locations whether or not they are used, as in GLSL.
    pub file_varyings: Vec<GlobalId>,
    pub rules: EntryRules,
}
