//! Descriptors in the heaps of `SPV_EXT_descriptor_heap`, which have no sets or bindings.

use spirv::{BuiltIn, Capability, Decoration, Op as Opcode, StorageClass, Word};

use super::memory::Chain;
use super::resources::Descriptor;
use super::{Emitter, ids};
use crate::ir::Handle;
use crate::lang::Scalar;

impl Emitter<'_> {
    /// A pointer to one descriptor, with the heap seen as an array of `element`.
    fn heap_slot(&mut self, descriptor: &Descriptor, element: Word) -> Word {
        let (heaps, class) = (self.target.heaps.unwrap_or_default(), StorageClass::UniformConstant as u32);
        let (builtin, stride) = match descriptor.handle {
            Handle::Sampler => (BuiltIn::SamplerHeapEXT, heaps.sampler_stride),
            Handle::AccelerationStructure => (BuiltIn::ResourceHeapEXT, heaps.resource_stride.max(8)),
            _ => (BuiltIn::ResourceHeapEXT, heaps.resource_stride),
        };
        self.require(Capability::DescriptorHeapEXT);
        let pointer = self.declare_once(Opcode::TypeUntypedPointerKHR, 0, &[class]);
        let heap = self.heaps.get(&(builtin, None)).copied().unwrap_or_else(|| {
            let id = self.fresh();
            self.decorate(id, None, Decoration::BuiltIn, Some(builtin as u32));
            self.declare(Opcode::UntypedVariableKHR, Some(pointer), id, &[class])
        });
        let array =
            self.heaps.get(&(builtin, Some(element))).copied().unwrap_or_else(|| self.heap_array(element, stride));
        self.heaps.extend([((builtin, None), heap), ((builtin, Some(element)), array)]);
        self.used.insert((heap, false));
        let index = self.id(descriptor.index);
        let slot = self.compute(Opcode::UntypedAccessChainKHR, pointer, &[array, heap, index]);
        self.mark_non_uniform(slot, descriptor.non_uniform);
        slot
    }

    /// Without a stride, the device's size for that descriptor is used.
    fn heap_array(&mut self, element: Word, stride: u32) -> Word {
        let uint = self.scalar_type(Scalar::U32);
        let size = (stride == 0).then(|| self.declare_once(Opcode::ConstantSizeOfEXT, uint, &[element]));
        let array = self.array_of(element, crate::ir::Length::Unsized, false);
        match size {
            Some(size) => {
                let decoration =
                    self.make(Opcode::DecorateId, None, None, ids(&[array, Decoration::ArrayStrideIdEXT as u32, size]));
                self.module.annotations.push(decoration);
            }
            None => self.decorate(array, None, Decoration::ArrayStride, Some(stride)),
        }
        array
    }

    /// The chain that leads to the buffer's block.
    pub(super) fn heap_buffer(&mut self, descriptor: &Descriptor, block: Word, class: StorageClass) -> Chain {
        let element = self.declare_once(Opcode::TypeBufferEXT, 0, &[class as u32]);
        let (slot, pointer) = (self.heap_slot(descriptor, element), self.pointer_type(class, block));
        let id = self.compute(Opcode::BufferPointerEXT, pointer, &[slot]);
        if class == StorageClass::StorageBuffer {
            self.mark_memory(id, None, descriptor.qualifiers);
        }
        self.mark_non_uniform(id, descriptor.non_uniform);
        Chain { non_uniform: descriptor.non_uniform, ..Chain::new(id, class) }
    }

    pub(super) fn load_from_heap(&mut self, descriptor: &Descriptor, ty: Word) -> Word {
        // The heap holds an acceleration structure as its address.
        let stored =
            if descriptor.handle == Handle::AccelerationStructure { self.scalar_type(Scalar::U64) } else { ty };
        let slot = self.heap_slot(descriptor, stored);
        let loaded = self.compute(Opcode::Load, stored, &[slot]);
        self.mark_non_uniform(loaded, descriptor.non_uniform);
        if stored == ty { loaded } else { self.compute(Opcode::ConvertUToAccelerationStructureKHR, ty, &[loaded]) }
    }
}
