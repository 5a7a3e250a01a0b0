//! Descriptors in the heaps of `SPV_EXT_descriptor_heap`, which have no sets or bindings.

use spirv::{BuiltIn, Capability, Decoration, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::memory::Chain;
use super::module::Section;
use super::resources::Descriptor;
use crate::ir::{Handle, Length};
use crate::lang::Scalar;

/// A heap holds an acceleration structure as its address.
const ADDRESS_BYTES: u32 = 8;

impl Emitter<'_> {
    /// A pointer to one descriptor, with the heap seen as an array of `element`.
    pub(super) fn heap_slot(&mut self, descriptor: &Descriptor, element: Word) -> Word {
        let heaps = self.target.heaps.expect("only a target with heaps has resources in them");
        let (builtin, stride) = match descriptor.handle {
            Handle::Sampler => (BuiltIn::SamplerHeapEXT, heaps.sampler_stride),
            Handle::AccelerationStructure => (BuiltIn::ResourceHeapEXT, heaps.resource_stride.max(ADDRESS_BYTES)),
            _ => (BuiltIn::ResourceHeapEXT, heaps.resource_stride),
        };
        self.require(Capability::DescriptorHeapEXT);
        let opcode = self.optional(Opcode::TypeUntypedPointerKHR);
        let pointer = self.module.shared_type(opcode, &[StorageClass::UniformConstant as Word]);
        let heap = self.heap(builtin, pointer);
        let operands = [self.heap_array(builtin, element, stride), heap, self.id(descriptor.index)];
        let slot = self.compute(Opcode::UntypedAccessChainKHR, pointer, &operands);
        self.mark_non_uniform(slot, descriptor.is_non_uniform);
        slot
    }

    fn heap(&mut self, builtin: BuiltIn, pointer: Word) -> Word {
        let heap = *self.variables.heaps.entry(builtin).or_insert_with(|| {
            let class = StorageClass::UniformConstant as Word;
            let id = self.module.declare(Opcode::UntypedVariableKHR, Some(pointer), &[class]);
            self.module.decorate(id, Decoration::BuiltIn, builtin as Word);
            id
        });
        self.list(heap, StorageClass::UniformConstant);
        heap
    }

    /// Without a stride, the device's size for that descriptor is used.
    fn heap_array(&mut self, heap: BuiltIn, element: Word, stride: u32) -> Word {
        if let Some(&known) = self.variables.heap_arrays.get(&(heap, element)) {
            return known;
        }
        let uint = self.scalar_type(Scalar::U32);
        let size = (stride == 0).then(|| self.module.constant(Opcode::ConstantSizeOfEXT, uint, &[element]));
        let array = self.own_array(element, Length::Unsized);
        match size {
            Some(size) => {
                let operands = [array, Decoration::ArrayStrideIdEXT as Word, size];
                self.module.write(Section::Annotations, Opcode::DecorateId, &[&operands]);
            }
            None => self.module.decorate(array, Decoration::ArrayStride, stride),
        }
        self.variables.heap_arrays.insert((heap, element), array);
        array
    }

    /// The chain that leads to the buffer's block.
    pub(super) fn heap_buffer(&mut self, descriptor: &Descriptor, block: Word, class: StorageClass) -> Chain {
        let element = self.module.shared_type(Opcode::TypeBufferEXT, &[class as Word]);
        let slot = self.heap_slot(descriptor, element);
        let pointer = self.pointer_type(class, block);
        let id = self.compute(Opcode::BufferPointerEXT, pointer, &[slot]);
        if class == StorageClass::StorageBuffer {
            self.mark_memory(id, descriptor.qualifiers);
        }
        self.mark_non_uniform(id, descriptor.is_non_uniform);
        Chain { is_non_uniform: descriptor.is_non_uniform, ..Chain::new(id, class) }
    }

    pub(super) fn load_from_heap(&mut self, descriptor: &Descriptor, ty: Word) -> Word {
        let is_address = descriptor.handle == Handle::AccelerationStructure;
        let stored = if is_address { self.scalar_type(Scalar::U64) } else { ty };
        let slot = self.heap_slot(descriptor, stored);
        let loaded = self.compute(Opcode::Load, stored, &[slot]);
        self.mark_non_uniform(loaded, descriptor.is_non_uniform);
        if !is_address {
            return loaded;
        }
        let opcode = self.optional(Opcode::ConvertUToAccelerationStructureKHR);
        self.compute(opcode, ty, &[loaded])
    }
}
