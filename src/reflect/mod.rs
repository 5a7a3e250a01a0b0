//! What a host needs to know of a module: its entry points, bindings and memory layouts.

mod attributes;
mod describe;
pub(crate) mod json;
mod needs;
mod opengl;
mod pipeline;
mod resources;
#[cfg(feature = "cli")]
pub(crate) mod table;

pub use crate::binary::descriptors::DescriptorType;
pub use crate::interface::BufferSizes;
pub use crate::ir::{BindingKind, BindingRange, TargetBinding};
pub use attributes::{Argument, Attribute};
pub(crate) use describe::{describe, scalar};
pub use needs::{Need, NeedKind};
pub(crate) use pipeline::stage_flag;
pub use pipeline::{LayoutBinding, PipelineLayout, PushConstantRange};

use crate::lang::{Platform, Stage};
use crate::source::{Places, Span};

/// The interface of a compiled module.
///
/// ```
/// let source = r#"[vk::binding(2, 1)] Texture2D photo;
///     [shader("fragment")] float4 paint(float4 at : SV_Position) : SV_Target { return photo[uint2(at.xy)]; }"#;
/// let files = slangish::MemoryFiles::default().with("paint.slang", source);
/// let reflection = slangish::compile_with(&files, &["paint.slang"], &Default::default()).reflection.unwrap();
/// assert_eq!(reflection.resources[0].binding, Some((1, 2)));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reflection {
    /// What the module is for, and so whose bindings these are.
    pub platform: Platform,
    /// In the order of the module.
    pub entry_points: Vec<EntryPoint>,
    /// All that are declared, used or not. No set and binding is listed twice, unless the shader binds it twice.
    pub resources: Vec<Resource>,
    /// In the order of their declarations.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// What [`Type::Struct`] indexes. A struct appears once for each different layout that it has.
    pub structs: Vec<Struct>,
    /// The interfaces whose values are in buffers or behind pointers, or are made by `createDynamicObject`.
    pub interfaces: Vec<Interface>,
    /// Each text that `getStringHash` is given, with its hash.
    pub hashed_strings: std::collections::BTreeMap<String, i32>,
    /// For GLSL: each uniform, block and block member under its OpenGL name.
    pub opengl_uniforms: Vec<Uniform>,
    /// What [`Field::enumeration`] indexes.
    pub enums: Vec<Enum>,
    /// For Metal, if a buffer has an array without a size.
    pub buffer_sizes: Option<BufferSizes>,
    pub(crate) places: Places,
    /// Needs are read from it only if they are asked for.
    pub(crate) emitted: crate::spirv::Emitted,
}

/// A module with all that its source declares.
pub(crate) struct Described {
    pub reflection: Reflection,
    pub declarations: crate::ir::Declarations,
    pub text: Option<String>,
}

/// An enum of the source. In memory it is an integer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enum {
    /// Its name in the source.
    pub name: String,
    /// What it is stored as.
    pub scalar: Scalar,
    /// Each name and value, in the order of their declarations.
    pub cases: Vec<(String, i128)>,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
}

/// An interface whose values the host can write. Each is a struct of this name: `id[0]` is the id of the type that it
/// holds, and `payload` has that type's bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Interface {
    /// Its name, with its generic arguments.
    pub name: String,
    /// In bytes.
    pub payload_size: u32,
    /// What a value may hold, by id.
    pub types: Vec<HeldType>,
}

/// A type that a value of an [`Interface`] may hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HeldType {
    /// Its name, with its generic arguments.
    pub name: String,
    /// What the host writes to choose it.
    pub id: u32,
    /// How it lies in the payload.
    pub ty: Type,
}

/// A function that a pipeline can start at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name to give the platform. For Vulkan a lone entry point's is `main`, unless
    /// [`crate::Options::keep_entry_point_name`] is set.
    pub name: String,
    /// Its name in the source.
    pub function: String,
    /// The stage that it runs in.
    pub stage: Stage,
    /// For compute, amplification and mesh shaders, unless a specialisation constant sets it.
    pub group_size: Option<[u32; 3]>,
    /// Those with a location; system values have none.
    pub inputs: Vec<Varying>,
    /// Those with a location.
    pub outputs: Vec<Varying>,
    /// In a hull shader's patch or a geometry shader's primitive. GLSL leaves a patch's size to the host, so there it is
    /// that of the patch that the shader writes.
    pub input_vertices: Option<u32>,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
    pub(crate) span: Span,
}

/// An input or an output of a stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Varying {
    /// Its path from the parameter, such as `vertex.normal`.
    pub name: String,
    /// Its first location.
    pub location: u32,
    /// How many locations it takes.
    pub locations: u32,
    /// What each location holds.
    pub scalar: Scalar,
    /// How many of those.
    pub components: u32,
    /// Where in each location they start.
    pub component: u32,
    pub(crate) span: Span,
}

impl Varying {
    /// Where each of its vectors starts. One with more than two 64-bit components takes two locations.
    pub fn first_locations(&self) -> impl Iterator<Item = u32> + use<> {
        let is_wide = self.scalar.bytes() * self.components > 16;
        (self.location..self.location + self.locations).step_by(1 + usize::from(is_wide))
    }
}

/// Something that the host binds or pushes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource {
    /// Its path from the shader parameter, such as `material.albedo`. Loose uniforms are gathered in `globalParams`, and
    /// an entry point's in `entryPointParams`.
    pub name: String,
    /// What it is.
    pub kind: ResourceKind,
    /// Its set and binding; `None` for push constants, shader records and descriptor heaps, and for further contents of a
    /// bindless array that is already listed.
    pub binding: Option<(u32, u32)>,
    /// On a platform other than Vulkan: one for each element of an array, and then those of a combined sampler's samplers.
    /// `binding` is that of the first.
    pub bindings: Vec<TargetBinding>,
    /// How many descriptors it has; `None` for an array without a size.
    pub count: Option<u32>,
    /// What a buffer holds.
    pub contents: Option<Type>,
    /// The index of the entry point whose parameter it is.
    pub entry_point: Option<usize>,
    /// The indices of the entry points whose code uses it. Their stages are its `stageFlags`.
    pub used_by: Vec<usize>,
    /// For an image or a texel buffer, unless it is a bindless array of several types.
    pub image: Option<Image>,
    /// For an input attachment: its first index.
    pub attachment: Option<u32>,
    /// In bytes, of what a buffer holds, without any array that runs to its end.
    pub size: u32,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
    /// What each entry point uses it as.
    uses: Vec<resources::Use>,
    pub(crate) span: Span,
}

/// What the view behind a descriptor must be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// With `is_array`, the type of the view.
    pub dimensions: Dimensions,
    /// Whether it has layers.
    pub is_array: bool,
    /// Whether it has several samples for each texel.
    pub is_multisampled: bool,
    /// What a channel is read and written as.
    pub scalar: Scalar,
    /// The format that the module states, as GLSL names it (`rgba8`). The view must have it.
    pub format: Option<&'static str>,
    /// What its declaration allows.
    pub access: Access,
}

/// The shape of an [`Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Dimensions { One, Two, Three, Cube, Buffer }

/// What a shader may do with an [`Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Access { Read, Write, ReadWrite }

/// Vulkan's descriptor types, and the two kinds of block that need no descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ResourceKind {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    ReadOnlyStorageBuffer,
    StorageBuffer,
    InputAttachment,
    AccelerationStructure,
    Mutable,
    PushConstants,
    ShaderRecord,
}

/// What OpenGL calls a uniform, and where it is now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Uniform {
    /// Such as `units[1].smp`. An array of numbers, vectors or matrices is one uniform, without an index.
    pub name: String,
    /// Its type as Slang would write it. GLSL's `matCxR` is `floatCxR`.
    pub type_name: String,
    /// The set and binding of the resource, or of the block that holds the value; `None` in push constants.
    pub binding: Option<(u32, u32)>,
    /// Which of that binding's descriptors a resource is.
    pub element: u32,
    /// In bytes, for a value in a block.
    pub offset: Option<u32>,
    /// Between an array's elements, or a matrix's stored vectors.
    pub stride: u32,
}

/// A constant that the host can set when it makes a pipeline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// Its name in the source.
    pub name: String,
    /// Its `constantID`.
    pub id: u32,
    /// Its type; a `bool` is given as four bytes.
    pub scalar: Scalar,
    /// The bits of its value if the host sets none.
    pub default: u64,
    /// If it is an enum, an index into [`Reflection::enums`].
    pub enumeration: Option<usize>,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
    pub(crate) span: Span,
}

/// A number as it is stored. A `bool` is stored as an unsigned integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Scalar { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BFloat16, E4M3, E5M2 }

impl Scalar {
    /// Its size.
    pub fn bytes(self) -> u32 {
        [1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1][self as usize]
    }
}

/// How a value lies in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    /// Stored as rows or as columns, `stride` bytes apart.
    #[non_exhaustive]
    Matrix {
        scalar: Scalar,
        rows: u32,
        columns: u32,
        row_major: bool,
        stride: u32,
    },
    /// Without a `count`, it runs to the end of its buffer.
    #[non_exhaustive]
    Array {
        element: Box<Type>,
        count: Option<u32>,
        stride: u32,
    },
    /// An index into [`Reflection::structs`].
    Struct(usize),
    /// A 64-bit device address.
    Pointer(Box<Type>),
}

/// A struct under one layout rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Struct {
    /// Its name in the source, without generic arguments.
    pub name: String,
    /// In bytes, without any array that runs to the end of its buffer.
    pub size: u32,
    /// Those that hold data, in the order of their declarations.
    pub fields: Vec<Field>,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
    pub(crate) span: Span,
}

/// A field of a [`Struct`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the source.
    pub name: String,
    /// Its type as a shader would write it.
    pub type_name: String,
    /// How it lies in memory.
    pub ty: Type,
    /// In bytes, from the start of the struct.
    pub offset: u32,
    /// In bytes.
    pub size: u32,
    /// If it is an enum or an array of them, an index into [`Reflection::enums`].
    pub enumeration: Option<usize>,
    /// The shader's own.
    pub attributes: Vec<Attribute>,
    pub(crate) span: Span,
}
