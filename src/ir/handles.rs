//! The types of descriptors.

use spirv::{Dim, ImageFormat};

use super::{Rule, Ty};
use crate::lang::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub texel: Scalar,
    pub channels: u32,
    pub dim: Dim,
    pub arrayed: bool,
    pub multisampled: bool,
    pub depth: bool,
    pub storage: bool,
    pub write_only: bool,
    /// As the type names it. The resource may have another.
    pub format: ImageFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BufferKind {
    Constant,
    ParameterBlock,
    /// `GLSLShaderStorageBuffer`.
    Storage,
    /// A `tbuffer`: a storage block that is only read.
    Texture,
    Structured {
        writable: bool,
    },
    Bytes {
        writable: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    pub kind: BufferKind,
    pub contents: Ty,
    /// `None` leaves it to how the buffer is bound.
    pub rule: Option<Rule>,
}

/// What a descriptor is of. A value of such a type says which descriptor; it is loaded only where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Image(Image),
    Combined(Image),
    Sampler,
    Buffer(Buffer),
    AccelerationStructure,
    Untyped,
}

impl BufferKind {
    pub fn is_uniform(self) -> bool {
        matches!(self, BufferKind::Constant | BufferKind::ParameterBlock)
    }

    pub fn is_writable(self) -> bool {
        matches!(
            self,
            BufferKind::Storage | BufferKind::Structured { writable: true } | BufferKind::Bytes { writable: true }
        )
    }
}

impl Image {
    /// What instructions read and write a channel as.
    pub fn sampled_scalar(self) -> Scalar {
        widened(self.texel)
    }
}

/// Vulkan's images hold 32-bit values, or 64-bit integers (VUID-StandaloneSpirv-OpTypeImage-04656).
pub fn widened(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::F16 => Scalar::F32,
        _ if scalar.bits() < 32 => Scalar::integer(32, scalar.is_signed()),
        _ => scalar,
    }
}
