//! What attributes, semantics and qualifiers say about where a variable goes.

use spirv::{BuiltIn, Decoration, ImageFormat, StorageClass};

use super::{Constant, Flags, Semantic};
use crate::source::Span;

/// `AddressSpace.GroupShared`.
pub const GROUP_SHARED_SPACE: i64 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    pub flags: Flags,
    pub semantics: Vec<Semantic>,
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub component: Option<u32>,
    pub binding: Option<u32>,
    pub set: Option<u32>,
    /// The attribute that gives the binding.
    pub bound_at: Span,
    pub register: Option<Register>,
    pub offset: Option<u32>,
    pub format: Option<ImageFormat>,
    pub attachment: Option<u32>,
    pub constant_id: Option<u32>,
    pub push_constant: bool,
    pub shader_record: bool,
    /// A GLSL block's own name, and whether it has no instance's name.
    pub block: Option<(String, bool)>,
    pub user_attributes: Vec<UserAttribute>,
    /// What GLSL's `rayPayloadEXT` and its kin choose, or inline SPIR-V.
    pub storage_class: Option<StorageClass>,
    /// Those of transform feedback and streams, or of inline SPIR-V.
    pub decorations: Vec<Decorated>,
    pub counter_binding: Option<u32>,
    /// A texture or a sampler that is half of one combined descriptor.
    pub is_combined: bool,
}

impl Annotations {
    /// The operand of the last such decoration.
    pub fn decorated(&self, decoration: Decoration) -> Option<u32> {
        self.decorations.iter().rfind(|it| it.decoration == decoration)?.operand
    }
}

/// A decoration with at most one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decorated {
    pub decoration: Decoration,
    pub operand: Option<u32>,
}

impl Decorated {
    pub fn plain(decoration: Decoration) -> Decorated {
        Decorated { decoration, operand: None }
    }

    pub fn with(decoration: Decoration, operand: u32) -> Decorated {
        Decorated { decoration, operand: Some(operand) }
    }

    pub fn as_builtin(self) -> Option<BuiltIn> {
        self.operand.filter(|_| self.decoration == Decoration::BuiltIn).and_then(BuiltIn::from_u32)
    }
}

/// An attribute that the shader defines. It means nothing to the compiler, and is passed on to the host.
#[derive(Clone, Debug, PartialEq)]
pub struct UserAttribute {
    pub name: String,
    pub arguments: Vec<UserArgument>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum UserArgument {
    Text(String),
    Scalar(Constant),
    /// A vector, or a matrix row by row.
    Numbers(Vec<Constant>),
    /// A struct or an array, or a value that only linking settles.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    /// `register(space1)` has none.
    pub class: Option<char>,
    pub number: u32,
    pub space: u32,
}

/// What an attribute asks of a loop or a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    /// `[unroll]` or `[flatten]`.
    Flatten,
    /// `[loop]` or `[branch]`.
    Keep,
    ForceUnroll,
}
