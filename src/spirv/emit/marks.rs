//! The decorations and operands that tell a driver what it may not assume.

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Dim, ImageOperands, MemoryAccess, MemorySemantics, Scope, StorageClass, Word};

use super::Emitter;
use super::memory::Chain;
use crate::ir::{AccessMarks, Handle, Image, Op, Rule, Shape, Template, Ty, Value};
use crate::lang::{Flags, Scalar};

/// A variable of a storage buffer or a storage image.
pub struct StorageVariable {
    pub id: Word,
    pub set: u32,
    pub binding: u32,
    pub is_writable: bool,
}

/// The capabilities that an array of one kind of descriptor needs.
pub struct Indexing {
    /// For an index that isn't constant (VUID-StandaloneSpirv-SampledImageArrayDynamicIndexing-10128 and its like).
    pub dynamic: Capability,
    pub non_uniform: Capability,
}

pub fn indexing_of(handle: Handle) -> Option<Indexing> {
    use Capability::*;
    let [dynamic, non_uniform] = match handle {
        Handle::Buffer(buffer) if buffer.kind.is_uniform() => {
            [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing]
        }
        Handle::Buffer(_) => [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing],
        Handle::Image(image) | Handle::Combined(image) => match image {
            Image { dim: Dim::DimSubpassData, .. } => {
                [InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing]
            }
            Image { dim: Dim::DimBuffer, storage: true, .. } => {
                [StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing]
            }
            Image { dim: Dim::DimBuffer, .. } => {
                [UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing]
            }
            Image { storage: true, .. } => [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing],
            _ => [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing],
        },
        Handle::Sampler => [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing],
        Handle::AccelerationStructure | Handle::Untyped => return None,
    };
    Some(Indexing { dynamic, non_uniform })
}

impl Emitter<'_> {
    pub(super) fn mark_non_uniform(&mut self, id: Word, non_uniform: bool) {
        if non_uniform {
            self.require(Capability::ShaderNonUniform);
            self.decorate(id, None, Decoration::NonUniform, None);
        }
    }

    /// Decorates a buffer, an image or a member with its memory qualifiers.
    pub(super) fn mark_memory(&mut self, id: Word, member: Option<u32>, flags: Flags) {
        // Under the Vulkan memory model each access says whether it is coherent or volatile.
        let in_accesses = Flags::COHERENT | Flags::VOLATILE;
        let is_left_to_accesses = flags.intersects(in_accesses) && self.uses_vulkan_memory_model();
        let flags = if is_left_to_accesses { flags - in_accesses } else { flags };
        let marks = [
            (Flags::READONLY, Decoration::NonWritable),
            (Flags::WRITEONLY, Decoration::NonReadable),
            (Flags::COHERENT, Decoration::Coherent),
            (Flags::VOLATILE, Decoration::Volatile),
        ];
        for (_, decoration) in marks.into_iter().filter(|mark| flags.contains(mark.0)) {
            self.decorate(id, member, decoration, None);
        }
    }

    /// Device pointers may point at the same memory, which each parameter or variable of type `ty` that holds one says.
    pub(super) fn mark_pointer_holder(&mut self, id: Word, ty: Ty) {
        let (held, decoration) = match self.program.types.get(ty) {
            Shape::Address(held) => (self.program.types.innermost(held), Decoration::AliasedPointer),
            _ => (ty, Decoration::Aliased),
        };
        if matches!(self.program.types.get(held), Shape::Pointer(_, Some(_))) {
            self.decorate(id, None, decoration, None);
        }
    }

    /// Variables are taken to be apart, but those at one binding are views of the same memory.
    pub(super) fn mark_shared_bindings(&mut self) {
        let variables = std::mem::take(&mut self.storage_variables);
        let mut bindings: FxHashMap<_, Vec<&StorageVariable>> = FxHashMap::default();
        variables.iter().for_each(|it| bindings.entry((it.set, it.binding)).or_default().push(it));
        bindings.retain(|_, views| views.len() > 1 && views.iter().any(|it| it.is_writable));
        for variable in variables.iter().filter(|it| bindings.contains_key(&(it.set, it.binding))) {
            self.decorate(variable.id, None, Decoration::Aliased, None);
        }
    }

    /// Keeps a driver from fusing or reordering the instruction, if it is arithmetic on floats.
    pub(super) fn mark_precise(&mut self, id: Word, value: Value) {
        let program = &self.program;
        let is_arithmetic = matches!(program[value].op, Op::Binary(_) | Op::Unary(_) | Op::Math(_) | Op::Product)
            || program.template(value).is_some_and(Template::is_arithmetic);
        if is_arithmetic && program.types.scalar_of(program[value].ty).is_some_and(Scalar::is_float) {
            self.decorate(id, None, Decoration::NoContraction, None);
        }
    }

    /// The memory operands of a load or a store, which makes its pointer visible or available if it is coherent.
    pub(super) fn access_operands(
        &mut self,
        address: Value,
        chain: &Chain,
        marks: AccessMarks,
        availability: MemoryAccess,
    ) -> Vec<Word> {
        let ty = self.program.types.pointee(self.program[address].ty);
        let mut mask = MemoryAccess::NONE;
        let mut operands = Vec::new();
        if chain.class == StorageClass::PhysicalStorageBuffer {
            let packed = if chain.layout.is_some_and(|it| it.rule == Rule::C) { Rule::C } else { Rule::Scalar };
            let natural = self.layouts.measure(&self.program.types, ty, self.layouts.with_rule(packed)).align;
            mask |= MemoryAccess::ALIGNED;
            operands.push(marks.alignment.unwrap_or(natural));
        }

        let is_vulkan = self.uses_vulkan_memory_model();
        // In the older model decorations say it all, but shared memory has none.
        if is_vulkan || chain.class == StorageClass::Workgroup && self.program.has_volatile {
            let flags = self.program.qualifiers_at(address) | self.program.qualifiers_inside(ty);
            mask.set(MemoryAccess::VOLATILE, flags.contains(Flags::VOLATILE));
            if let Some(scope) = coherence(chain.class, flags, marks).filter(|_| is_vulkan) {
                mask |= availability | MemoryAccess::NON_PRIVATE_POINTER;
                operands.push(self.scope(scope));
            } else if self.is_ordered_buffer(address, chain.class) {
                mask |= MemoryAccess::NON_PRIVATE_POINTER;
            }
        }
        (!mask.is_empty()).then_some(mask.bits()).into_iter().chain(operands).collect()
    }

    /// Whether it is in a buffer that may be written, in a module whose barriers order buffers.
    fn is_ordered_buffer(&self, address: Value, class: StorageClass) -> bool {
        let root = &self.program[self.program.root_of(address)];
        let may_change = match class {
            StorageClass::PhysicalStorageBuffer => true,
            StorageClass::StorageBuffer => {
                self.program.types.buffer(self.program[root.args[0]].ty).is_some_and(|it| it.kind.is_writable())
            }
            _ => false,
        };
        may_change && self.ordered.contains(MemorySemantics::UNIFORM_MEMORY)
    }

    /// What a read or a write of a storage image says under the Vulkan memory model.
    pub(super) fn texel_operands(&self, image: Value, availability: ImageOperands) -> ImageOperands {
        let mut operands = ImageOperands::NONE;
        if self.program.types.image(self.program[image].ty).is_some_and(|it| it.storage) {
            let flags = self.program.qualifiers_of_descriptor(image);
            let is_coherent = flags.contains(Flags::COHERENT);
            let is_ordered = self.ordered.contains(MemorySemantics::IMAGE_MEMORY);
            operands.set(availability, is_coherent);
            operands.set(ImageOperands::NON_PRIVATE_TEXEL, is_coherent || is_ordered);
            operands.set(ImageOperands::VOLATILE_TEXEL, flags.contains(Flags::VOLATILE));
        }
        operands
    }

    fn scope(&mut self, scope: Scope) -> Word {
        if scope == Scope::Device {
            self.require(Capability::VulkanMemoryModelDeviceScope);
        }
        self.uint(scope as u32)
    }
}

/// The invocations that an access is coherent with, under the Vulkan memory model.
fn coherence(class: StorageClass, flags: Flags, marks: AccessMarks) -> Option<Scope> {
    match class {
        StorageClass::Workgroup => Some(Scope::Workgroup),
        StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer | StorageClass::Uniform => {
            marks.scope.or(flags.contains(Flags::COHERENT).then_some(Scope::QueueFamily))
        }
        _ => None,
    }
}
