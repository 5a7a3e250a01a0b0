//! The variables of resources.

use naga::{AddressSpace, ImageClass, ImageDimension, MemoryDecorations, StorageAccess, StorageFormat, TypeInner};
use spirv::{Dim, ImageFormat};

use super::places::{Keeping, Place, Root};
use super::raw::Words;
use super::stored::{Memory, REGISTER};
use super::survey::{resource_of, unmarked};
use super::{Expr, Result, Translator, Type};
use crate::ir::{BindingKind, BufferKind, Handle, Holds, Image, Length, Op, ResourceId, TargetBinding, Value};
use crate::lang::{Flags, Platform, Scalar, Stage};
use crate::limits;

#[rustfmt::skip]
const FORMATS: &[(ImageFormat, StorageFormat)] = {
    use {ImageFormat as I, StorageFormat::*};
    &[
        (I::Rgba32f, Rgba32Float), (I::Rgba16f, Rgba16Float), (I::Rg32f, Rg32Float), (I::Rg16f, Rg16Float),
        (I::R11fG11fB10f, Rg11b10Ufloat), (I::R32f, R32Float), (I::R16f, R16Float), (I::Rgba16, Rgba16Unorm),
        (I::Rgb10A2, Rgb10a2Unorm), (I::Rgba8, Rgba8Unorm), (I::Rg16, Rg16Unorm), (I::Rg8, Rg8Unorm), (I::R16, R16Unorm),
        (I::R8, R8Unorm), (I::Rgba16Snorm, Rgba16Snorm), (I::Rgba8Snorm, Rgba8Snorm), (I::Rg16Snorm, Rg16Snorm),
        (I::Rg8Snorm, Rg8Snorm), (I::R16Snorm, R16Snorm), (I::R8Snorm, R8Snorm), (I::Rgba32i, Rgba32Sint),
        (I::Rgba16i, Rgba16Sint), (I::Rgba8i, Rgba8Sint), (I::Rg32i, Rg32Sint), (I::Rg16i, Rg16Sint), (I::Rg8i, Rg8Sint),
        (I::R32i, R32Sint), (I::R16i, R16Sint), (I::R8i, R8Sint), (I::Rgba32ui, Rgba32Uint), (I::Rgba16ui, Rgba16Uint),
        (I::Rgb10a2ui, Rgb10a2Uint), (I::Rgba8ui, Rgba8Uint), (I::Rg32ui, Rg32Uint), (I::Rg16ui, Rg16Uint),
        (I::Rg8ui, Rg8Uint), (I::R32ui, R32Uint), (I::R16ui, R16Uint), (I::R8ui, R8Uint),
    ]
};

/// Which of a combined sampler's two variables is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Own,
    Sampler,
}

fn access(reads: bool, writes: bool) -> StorageAccess {
    let mut access = StorageAccess::empty();
    access.set(StorageAccess::LOAD, reads);
    access.set(StorageAccess::STORE, writes);
    access
}

impl Translator<'_> {
    /// For an `Op::Contents`.
    pub(super) fn buffer(&mut self, address: Value) -> Result<Place> {
        let root = self.resource(self.program[address].args[0], Half::Own)?;
        Ok(self.enter(root, self.layouts.at(self.program, address)))
    }

    pub(super) fn descriptor(&mut self, descriptor: Value, half: Half) -> Result<Expr> {
        let root = self.resource(descriptor, half)?;
        Ok(self.add(naga::Expression::GlobalVariable(root.variable)))
    }

    /// How many descriptors its resource has, each of which is a variable.
    pub(super) fn element_count(&self, descriptor: Value) -> Result<u32> {
        let program = self.program;
        let resource = resource_of(program, descriptor).map(|id| &program[id]);
        let is_declared =
            |it: &&crate::ir::Resource| !it.is_bindless() && program.types.handle(it.field.ty) != Some(Handle::Untyped);
        let Some(resource) = resource.filter(is_declared) else {
            return self.lack("a bindless descriptor", "declare each resource as a parameter of its own type");
        };
        match resource.count.map_or(Some(1), Length::count) {
            None => {
                self.lack("an array of resources without a size", "give the array a size, or use a `Texture2DArray`")
            }
            Some(count) if count > limits::SPLIT_RESOURCES => {
                let what = format!("an array of more than {} resources", limits::SPLIT_RESOURCES);
                self.lack(&what, "use a `Texture2DArray`, or one buffer")
            }
            Some(count) => Ok(count),
        }
    }

    fn resource(&mut self, descriptor: Value, half: Half) -> Result<Root> {
        let (program, count) = (self.program, self.element_count(descriptor)?);
        let descriptor = unmarked(program, descriptor);
        let id = resource_of(program, descriptor).expect("its elements were counted");
        let index = program.named_resource(descriptor).and_then(|(_, index)| program.index_of(index));
        let element = index.or(self.body.chosen.get(&descriptor).copied()).unwrap_or(0).min(count - 1);
        let is_combined = matches!(program.types.handle(program[id].field.ty), Some(Handle::Combined(_)));
        let position = (element + if half == Half::Sampler && is_combined { count } else { 0 }) as usize;
        self.check_use(id, position)?;
        if let Some(known) = self.resources.get(&(id, position)) {
            return Ok(known.clone());
        }
        let root = self.declare_resource(id, position, half)?;
        Ok(self.resources.entry((id, position)).or_insert(root).clone())
    }

    fn check_use(&mut self, id: ResourceId, position: usize) -> Result<()> {
        let Some(own) = self.numbers[id.index()].get(position) else { return Ok(()) };
        let writes = matches!(
            own.kind,
            BindingKind::StorageBuffer { writes: true } | BindingKind::StorageTexture { writes: true, .. }
        );
        if writes && self.platform.is_webgpu() && self.entry.stage == Some(Stage::Vertex) {
            let advice =
                "write it in a compute or a fragment shader, and compile the vertex shader alone, with `-entry`";
            return self.refuse("a vertex shader with a resource that is written", advice);
        }
        let is_unit = self.platform == Platform::Glsl && matches!(own.kind, BindingKind::Sampler { .. });
        let first = if is_unit { id } else { *self.entry.bound.entry((own.range, own.set, own.binding)).or_insert(id) };
        if first != id {
            let [first, second] = [first, id].map(|it| &self.program[it].field.name);
            return self
                .refuse(&format!("both `{first}` and `{second}` at one binding"), "give each a binding of its own");
        }
        Ok(())
    }

    fn declare_resource(&mut self, id: ResourceId, position: usize, half: Half) -> Result<Root> {
        let (resource, usage) = (&self.program[id], &self.survey.resources[id.index()]);
        let handle = self.program.types.handle(resource.field.ty);
        // OpenGL's samplers are no variables, but naga has one until it writes the text.
        let is_sampler = half == Half::Sampler || handle == Some(Handle::Sampler);
        let own = self.numbers[id.index()].get(position).filter(|_| !is_sampler || self.platform != Platform::Glsl);
        let (space, ty, shape) = match own.map(|it| it.kind) {
            _ if is_sampler => {
                if usage.compares && usage.samples {
                    return self.refuse(
                        "a sampler that both compares and filters",
                        "use a second sampler, and a `Texture2D` for both",
                    );
                }
                (
                    AddressSpace::Handle,
                    self.declare(None, TypeInner::Sampler { comparison: usage.compares }),
                    Keeping::Plain,
                )
            }
            Some(BindingKind::UniformBuffer) => {
                let (ty, shape) = self.buffer_type(id, true);
                (AddressSpace::Uniform, ty, shape)
            }
            Some(BindingKind::StorageBuffer { writes }) => {
                let (ty, shape) = self.buffer_type(id, false);
                (AddressSpace::Storage { access: access(true, writes) }, ty, shape)
            }
            Some(kind) if let Some(image) = usage.image => {
                (AddressSpace::Handle, self.image_type(image, kind)?, Keeping::Plain)
            }
            _ => return self.lack_rays(),
        };
        let element = own.filter(|_| resource.count.is_some()).map(|it| format!("_{}", it.element)).unwrap_or_default();
        let suffix = if is_sampler && handle != Some(Handle::Sampler) { "_sampler" } else { "" };
        let variable = self.variable(&format!("{}{element}{suffix}", resource.field.name), space, ty);
        self.module.global_variables[variable].memory_decorations =
            self.decorations(resource.field.notes.flags, space)?;
        self.module.global_variables[variable].binding = Some(self.binding(own, variable.index()));
        Ok(Root { variable, shape })
    }

    /// Other platforms' writers take a map from these, which must all differ.
    fn binding(&self, own: Option<&TargetBinding>, serial: usize) -> naga::ResourceBinding {
        match own.filter(|_| self.platform.is_webgpu()) {
            Some(own) => naga::ResourceBinding { group: own.set, binding: own.binding },
            None => naga::ResourceBinding { group: own.map_or(0, |it| it.set), binding: serial as u32 },
        }
    }

    fn decorations(&self, flags: Flags, space: AddressSpace) -> Result<MemoryDecorations> {
        let is_buffer = matches!(space, AddressSpace::Storage { .. });
        if flags.contains(Flags::RASTERIZER_ORDERED) {
            self.lack("a rasterizer-ordered resource", "use atomic operations on a `RWStructuredBuffer`")
        } else if !flags.intersects(Flags::COHERENT | Flags::VOLATILE) {
            Ok(MemoryDecorations::empty())
        } else if is_buffer && self.platform == Platform::Glsl && flags.contains(Flags::VOLATILE) {
            Ok(MemoryDecorations::VOLATILE)
        } else if is_buffer
            && matches!(self.platform, Platform::Glsl | Platform::Hlsl)
            && !flags.contains(Flags::VOLATILE)
        {
            Ok(MemoryDecorations::COHERENT)
        } else {
            self.lack("a coherent or volatile resource", "share the values through atomic operations")
        }
    }

    fn buffer_type(&mut self, id: ResourceId, is_uniform: bool) -> (Type, Keeping) {
        let (types, usage) = (&self.program.types, &self.survey.resources[id.index()]);
        let is_bytes =
            types.buffer(self.program[id].field.ty).is_some_and(|it| matches!(it.kind, BufferKind::Bytes { .. }));
        let atomics: Vec<_> = usage.atomics.iter().map(Vec::as_slice).collect();
        if let [(ty, layout)] = usage.views[..]
            && !is_bytes
            && let Some(stored) = self.stored(ty, Memory { layout, is_uniform, is_whole: true }, &atomics)
        {
            // The host's buffer may be no larger than our layout has it.
            let size = self.layouts.measure(types, ty, layout).size;
            if is_uniform || types.holds(ty).contains(Holds::UNSIZED) || self.extent(stored.ty).size <= size {
                return (stored.ty, Keeping::Stored(stored));
            }
        }
        if is_uniform {
            let sizes = usage.views.iter().map(|&(ty, layout)| self.layouts.measure(types, ty, layout).size);
            let register = self.numbers_type(naga::Scalar::U32, 4);
            let count = sizes.max().unwrap_or(0).div_ceil(REGISTER).max(1);
            return (self.array_type(register, Some(count)), Keeping::Raw(Words::Registers));
        }
        let (word, words) = match usage.stores_narrowly || !atomics.is_empty() {
            true => (self.declare(None, TypeInner::Atomic(naga::Scalar::U32)), Words::Atomic),
            false => (self.numbers_type(naga::Scalar::U32, 1), Words::Plain),
        };
        (self.array_type(word, None), Keeping::Raw(words))
    }

    fn image_type(&mut self, image: Image, kind: BindingKind) -> Result<Type> {
        let instead = "use a 2D texture";
        let dim = match image.dim {
            Dim::Dim1D if image.arrayed => return self.lack("a 1D texture with layers", instead),
            Dim::Dim1D => ImageDimension::D1,
            Dim::Dim3D => ImageDimension::D3,
            Dim::DimCube => ImageDimension::Cube,
            Dim::DimBuffer => return self.lack("a texel buffer", "use a `StructuredBuffer`"),
            _ => ImageDimension::D2,
        };
        if image.multisampled && (image.arrayed || image.storage && image.dim != Dim::DimSubpassData) {
            return self.lack("a multisampled texture that has layers or is written", "use a `Texture2DMS`");
        }
        if image.sampled_scalar().bits() != 32 {
            return self.lack("a texture of 64-bit integers", "use two channels of 32 bits");
        }
        let multi = image.multisampled;
        let class = match kind {
            BindingKind::StorageTexture { .. } if dim == ImageDimension::Cube => {
                return self.lack("a cube that is written", "use a `RWTexture2DArray`");
            }
            BindingKind::StorageTexture { reads, writes } => {
                ImageClass::Storage { format: self.storage_format(image)?, access: access(reads, writes) }
            }
            BindingKind::Texture { is_depth: true, .. } if matches!(dim, ImageDimension::D1 | ImageDimension::D3) => {
                return self.lack("a depth texture of one or three dimensions", instead);
            }
            BindingKind::Texture { is_depth: true, .. } if image.sampled_scalar().is_integer() => {
                return self.refuse("a depth texture of integers", "give it `float` texels");
            }
            BindingKind::Texture { is_depth: true, .. } => ImageClass::Depth { multi },
            _ => ImageClass::Sampled { kind: self.scalar(image.sampled_scalar())?.kind, multi },
        };
        Ok(self.declare(None, TypeInner::Image { dim, arrayed: image.arrayed, class }))
    }

    fn storage_format(&self, image: Image) -> Result<StorageFormat> {
        use StorageFormat::*;
        let named = FORMATS.iter().find(|row| row.0 == image.format).map(|row| row.1);
        if !matches!(self.platform, Platform::Metal | Platform::Hlsl) {
            let advice = "give it one, as in `[format(\"rgba8\")]`";
            return named.map_or_else(|| self.refuse("a storage image without a format", advice), Ok);
        }
        // These name only the type of a channel, and naga always reads and writes four.
        Ok(match (image.sampled_scalar(), named) {
            (Scalar::I32, _) => Rgba32Sint,
            (Scalar::U32, _) => Rgba32Uint,
            (_, Some(R8Unorm | R16Unorm)) => Rgba8Unorm,
            (_, Some(R8Snorm | R16Snorm)) => Rgba8Snorm,
            (_, None | Some(R16Float | R32Float)) => Rgba32Float,
            (_, Some(other)) => other,
        })
    }

    /// A descriptor that the instruction uses, whose element only the device can tell.
    pub(super) fn varying_descriptor(&self, instruction: Value) -> Option<Value> {
        let program = self.program;
        let is_use = matches!(
            program[instruction].op,
            Op::Load | Op::Store | Op::MarkedLoad(_) | Op::MarkedStore(_) | Op::ArrayLength | Op::Spirv(_)
        );
        let descriptors = program[instruction].args.iter().filter(|_| is_use).filter_map(|&arg| {
            let root = program.root_of(arg);
            let descriptor = if program[root].op == Op::Contents { program[root].args[0] } else { root };
            program.is_descriptor(descriptor).then(|| super::survey::halves(program, descriptor))
        });
        descriptors.flatten().find(|descriptor| {
            let is_open =
                |(id, index): (ResourceId, Value)| program[id].count.is_some() && program.index_of(index).is_none();
            program.named_resource(*descriptor).is_some_and(is_open) && !self.body.chosen.contains_key(descriptor)
        })
    }
}
