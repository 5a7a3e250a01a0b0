//! The decorations and operands that tell a driver what it may not assume.

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Dim, MemoryAccess, Scope, StorageClass, Word};

use super::Emitter;
use super::memory::Pointer;
use super::module::{Item, Words};
use crate::ir::{AccessMarks, Handle, Image, Op, Rule, Shape, Template, Ty, Value};
use crate::lang::{Flags, Scalar};
use crate::layout::Binding;

/// A variable of a storage buffer or a storage image.
pub struct StorageVariable {
    pub id: Word,
    pub binding: Binding,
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
    pub(super) fn mark_non_uniform(&mut self, id: Word, is_non_uniform: bool) {
        if is_non_uniform {
            self.require(Capability::ShaderNonUniform);
            self.module.mark(id, Decoration::NonUniform);
        }
    }

    /// Decorates a buffer, an image or a member with its memory qualifiers.
    pub(super) fn mark_memory(&mut self, item: impl Into<Item> + Copy, mut flags: Flags) {
        // There each access says whether it is coherent or volatile.
        if self.target.has_vulkan_memory_model() {
            flags -= Flags::COHERENT | Flags::VOLATILE;
        }
        let marks = [
            (Flags::READONLY, Decoration::NonWritable),
            (Flags::WRITEONLY, Decoration::NonReadable),
            (Flags::COHERENT, Decoration::Coherent),
            (Flags::VOLATILE, Decoration::Volatile),
        ];
        for (_, decoration) in marks.into_iter().filter(|&(flag, _)| flags.contains(flag)) {
            self.module.mark(item, decoration);
        }
    }

    /// Device pointers may point at the same memory, which a parameter that is one says.
    pub(super) fn mark_pointer(&mut self, id: Word, ty: Ty) {
        if self.layouts.behind(&self.program.types, ty).is_some() {
            self.module.mark(id, Decoration::Aliased);
        }
    }

    /// The same, for a variable that holds a `ty`.
    pub(super) fn mark_pointer_holder(&mut self, id: Word, ty: Ty) {
        let types = &self.program.types;
        if self.layouts.behind(types, types.innermost(ty)).is_some() {
            self.module.mark(id, Decoration::AliasedPointer);
        }
    }

    /// Variables are taken to be apart, but those at one binding are views of the same memory.
    pub(super) fn mark_shared_bindings(&mut self) {
        let variables = &self.variables.storage;
        let mut views: FxHashMap<_, Vec<_>> = FxHashMap::default();
        variables.iter().for_each(|variable| views.entry(variable.binding).or_default().push(variable));
        views.retain(|_, views| views.len() > 1 && views.iter().any(|view| view.is_writable));
        for variable in variables.iter().filter(|variable| views.contains_key(&variable.binding)) {
            self.module.mark(variable.id, Decoration::Aliased);
        }
    }

    /// Keeps a driver from fusing or reordering the instruction, if it is arithmetic on floats.
    pub(super) fn mark_precise(&mut self, id: Word, value: Value) {
        let program = self.program;
        let is_arithmetic = matches!(program[value].op, Op::Binary(_) | Op::Unary(_) | Op::Math(_) | Op::Product)
            || program.template(value).is_some_and(Template::is_arithmetic);
        if is_arithmetic && program.types.scalar_of(program[value].ty).is_some_and(Scalar::is_float) {
            self.module.mark(id, Decoration::NoContraction);
        }
    }

    /// The memory operands of a load or a store, which makes its pointer visible or available if it is coherent.
    pub(super) fn access_operands(
        &mut self,
        address: Value,
        pointer: &Pointer,
        marks: AccessMarks,
        availability: MemoryAccess,
    ) -> Words {
        let program = self.program;
        let mut mask = MemoryAccess::NONE;
        let mut operands = Words::new();
        if pointer.class == StorageClass::PhysicalStorageBuffer {
            mask |= MemoryAccess::ALIGNED;
            operands.push(marks.alignment.unwrap_or_else(|| self.least_alignment(address, pointer)));
        }
        let is_vulkan = self.target.has_vulkan_memory_model();
        // In the older model decorations say it all, but shared memory has none.
        if is_vulkan || pointer.class == StorageClass::Workgroup && program.has_volatile {
            let flags = program.qualifiers_at(address) | program.qualifiers_inside(program.pointee_of(address));
            mask.set(MemoryAccess::VOLATILE, flags.contains(Flags::VOLATILE));
            if let Some(scope) = coherence(pointer.class, flags, marks).filter(|_| is_vulkan) {
                mask |= availability | MemoryAccess::NON_PRIVATE_POINTER;
                self.require_scope(scope);
                operands.push(self.uint(scope as u32));
            } else if self.is_ordered_buffer(address, pointer.class) {
                mask |= MemoryAccess::NON_PRIVATE_POINTER;
            }
        }
        if !mask.is_empty() {
            operands.insert(0, mask.bits());
        }
        operands
    }

    fn least_alignment(&self, address: Value, pointer: &Pointer) -> u32 {
        let rule = if pointer.layout.is_some_and(|it| it.rule == Rule::C) { Rule::C } else { Rule::Scalar };
        let ty = self.program.pointee_of(address);
        let least = self.layouts.measure(&self.program.types, ty, self.layouts.with_rule(rule)).align;
        let is_one_access = !self.program.reference_alignments.is_empty() && self.program.types.lanes(ty).is_some();
        is_one_access.then(|| self.promised_alignment(address)).flatten().unwrap_or(1).max(least)
    }

    /// What a buffer reference's alignment leaves for a place behind it.
    fn promised_alignment(&self, address: Value) -> Option<u32> {
        let program = self.program;
        let (Op::Access, &[whole, index]) = (program[address].op, &program[address].args[..]) else {
            return program.reference_alignments.get(&program.pointee_of(address)).copied();
        };
        let ty = program.pointee_of(whole);
        let measure = self.layouts.measure(&program.types, ty, self.layouts.at(program, whole)?);
        let step = match program.types.get(ty) {
            Shape::Struct(_) => measure.offsets[program.index_of(index)? as usize],
            Shape::Array(..) => measure.stride.wrapping_mul(program.index_of(index).unwrap_or(1)),
            _ => return None,
        };
        Some(1 << (self.promised_alignment(whole)? | step).trailing_zeros())
    }

    /// Whether it is in a buffer that may be written, in a module whose barriers order buffers.
    fn is_ordered_buffer(&self, address: Value, class: StorageClass) -> bool {
        let program = self.program;
        let may_change = match class {
            StorageClass::PhysicalStorageBuffer => true,
            StorageClass::StorageBuffer => {
                let buffer = program[program.root_of(address)].args[0];
                program.types.buffer(program[buffer].ty).is_some_and(|it| it.kind.is_writable())
            }
            _ => false,
        };
        may_change && program.ordered_memory.buffers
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
