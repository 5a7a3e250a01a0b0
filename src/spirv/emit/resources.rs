//! The variables of resources, and descriptors loaded from them.

use rustc_hash::FxHashSet;
use spirv::{Capability, Decoration, Dim, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::marks::{StorageVariable, indexing_of};
use super::memory::Chain;
use super::types::Key;
use crate::ir::{Block, Buffer, Handle, Image, Length, Op, Placement, ResourceId, Value};
use crate::lang::{Flags, Scalar};
use crate::layout::Binding;

/// One descriptor, named by an expression.
pub struct Descriptor {
    pub resource: ResourceId,
    pub index: Value,
    pub handle: Handle,
    pub is_non_uniform: bool,
    pub qualifiers: Flags,
}

/// A texture, a sampler or an acceleration structure that an instruction can take.
#[derive(Clone, Copy)]
pub struct Loaded {
    pub id: Word,
    pub handle: Handle,
    pub is_non_uniform: bool,
}

fn class_of(buffer: Buffer, placement: Placement) -> StorageClass {
    match placement {
        Placement::PushConstant => StorageClass::PushConstant,
        Placement::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
        _ if buffer.kind.is_uniform() => StorageClass::Uniform,
        _ => StorageClass::StorageBuffer,
    }
}

impl Emitter<'_> {
    /// For `-preserve-params`: a variable for each binding that has none yet. Those are no part of the entry point's
    /// interface, since it doesn't use them.
    pub(super) fn declare_unused_resources(&mut self) {
        let program = self.program;
        let declared: FxHashSet<_> =
            self.variables.resources.keys().map(|&(id, _)| program[id].view_of.unwrap_or(id)).collect();
        for (resource, id) in program.resources.iter().zip((0..).map(ResourceId)) {
            let is_bound = matches!(resource.placement, Placement::Descriptor { .. }) && resource.view_of.is_none();
            if !is_bound || declared.contains(&id) || resource.is_bindless() {
                continue;
            }
            let (handle, ty, class) = match program.types.handle(resource.field.ty).expect("a resource is a handle") {
                Handle::Untyped => continue,
                handle @ Handle::Buffer(buffer) => {
                    let class = class_of(buffer, resource.placement);
                    let layout = self.layouts.of_buffer(buffer, resource.placement).of_field(&resource.field);
                    self.require_storage(buffer.contents, class, Some(layout));
                    (handle, self.keyed(Key::Block(buffer.contents, layout)), class)
                }
                mut handle => {
                    if let Handle::Image(image) | Handle::Combined(image) = &mut handle {
                        image.format = resource.field.notes.format.unwrap_or(image.format);
                    }
                    (handle, self.descriptor_type(handle), StorageClass::UniformConstant)
                }
            };
            let is_read_only = matches!(handle, Handle::Buffer(buffer) if !buffer.kind.is_writable());
            let qualifiers = resource.field.notes.flags & Flags::MEMORY
                | if is_read_only { Flags::READONLY } else { Flags::empty() };
            self.resource_variable(id, handle, qualifiers, ty, class);
        }
    }

    pub(super) fn held_descriptors(&self, body: &Block) -> FxHashSet<Value> {
        let program = self.program;
        let unmarked = |&value: &Value| (program[value].op == Op::NonUniform).then(|| program[value].args[0]);
        let mut held = FxHashSet::default();
        program.for_each_held_descriptor(body, |value| held.extend(std::iter::successors(Some(value), unmarked)));
        held
    }

    pub(super) fn descriptor_as_value(&mut self, resource: ResourceId, index: Value) -> Word {
        let pair = self.vector_type(Scalar::U32, 2);
        let parts = [self.uint(resource.0), self.id(index)];
        self.compute(Opcode::CompositeConstruct, pair, &parts)
    }

    pub(super) fn descriptor(&self, value: Value) -> Descriptor {
        let program = self.program;
        let (resource, index) = program.named_resource(value).expect("the origin of a descriptor is known by now");
        let mut handle = program.types.handle(program[value].ty).expect("a descriptor has a handle's type");
        if let Handle::Image(image) | Handle::Combined(image) = &mut handle {
            *image = program.image_of(value).unwrap_or(*image);
        }
        let is_non_uniform = program.non_uniform.contains(&value);
        Descriptor { resource, index, handle, is_non_uniform, qualifiers: program.qualifiers_of_descriptor(value) }
    }

    pub(super) fn descriptor_type(&mut self, handle: Handle) -> Word {
        match handle {
            Handle::Image(image) | Handle::Combined(image @ Image { dim: Dim::DimBuffer, .. }) => {
                self.image_type(image)
            }
            Handle::Combined(image) => {
                let plain = self.image_type(image);
                self.module.shared_type(Opcode::TypeSampledImage, &[plain])
            }
            Handle::AccelerationStructure => self.optional_type(Opcode::TypeAccelerationStructureKHR),
            Handle::Sampler | Handle::Untyped | Handle::Buffer(_) => self.module.shared_type(Opcode::TypeSampler, &[]),
        }
    }

    /// The chain that leads to one descriptor, declared as a `ty`.
    pub(super) fn resource_chain(&mut self, descriptor: &Descriptor, ty: Word, class: StorageClass) -> Chain {
        let known = self.variables.resources.get(&(descriptor.resource, ty)).copied();
        let variable = known.unwrap_or_else(|| {
            self.resource_variable(descriptor.resource, descriptor.handle, descriptor.qualifiers, ty, class)
        });
        self.list(variable, class);
        let mut chain = Chain::new(variable, class);
        if self.program[descriptor.resource].count.is_some() {
            chain.indices.push(self.id(descriptor.index));
            chain.is_non_uniform = descriptor.is_non_uniform;
            self.require_indexing(descriptor);
        }
        chain
    }

    fn require_indexing(&mut self, descriptor: &Descriptor) {
        let index = self.program[descriptor.index].op;
        let is_constant = index.is_constant() || matches!(index, Op::Specialization(_) | Op::SpecializedOperation(_));
        let Some(indexing) = indexing_of(descriptor.handle).filter(|_| !is_constant) else { return };
        self.require(indexing.dynamic);
        if descriptor.is_non_uniform {
            self.require(indexing.non_uniform);
        }
    }

    fn resource_variable(
        &mut self,
        which: ResourceId,
        handle: Handle,
        qualifiers: Flags,
        ty: Word,
        class: StorageClass,
    ) -> Word {
        let resource = &self.program[which];
        if resource.count == Some(Length::Unsized) {
            self.require(Capability::RuntimeDescriptorArray);
        }
        let whole = resource.count.map_or(ty, |count| self.shared_array(ty, count));
        let id = self.variable(whole, class, None);
        self.module.name(id, &resource.field.name);
        let is_storage = class == StorageClass::StorageBuffer || matches!(handle, Handle::Image(it) if it.storage);
        if let Placement::Descriptor { set, binding } = resource.placement {
            self.module.decorate(id, Decoration::DescriptorSet, set);
            self.module.decorate(id, Decoration::Binding, binding);
            let is_writable = !qualifiers.contains(Flags::READONLY);
            let variable = StorageVariable { id, binding: Binding { set, binding }, is_writable };
            self.variables.storage.extend(is_storage.then_some(variable));
        }
        if is_storage {
            self.mark_memory(id, qualifiers);
        }
        if matches!(handle, Handle::Image(Image { dim: Dim::DimSubpassData, .. })) {
            self.module.decorate(id, Decoration::InputAttachmentIndex, resource.field.notes.attachment.unwrap_or(0));
        }
        self.variables.resources.insert((which, ty), id);
        id
    }

    /// For an `Op::Contents`.
    pub(super) fn buffer_chain(&mut self, address: Value) -> Chain {
        let program = self.program;
        let descriptor = self.descriptor(program[address].args[0]);
        let Handle::Buffer(buffer) = descriptor.handle else { unreachable!("only a buffer has contents") };
        let placement = program[descriptor.resource].placement;
        let class = class_of(buffer, placement);
        let contents = program.pointee_of(address);
        let layout = self.layouts.at(program, address).expect("a buffer has a layout");
        self.require_storage(contents, class, Some(layout));
        let key = Key::Block(contents, layout);
        let block = self.keyed(key);
        let start = match placement {
            Placement::Heap => self.heap_buffer(&descriptor, block, class),
            _ => self.resource_chain(&descriptor, block, class),
        };
        let mut chain = Chain { layout: Some(layout), ..start };
        self.enter_block(&mut chain, key, contents);
        chain
    }

    pub(super) fn load_descriptor(&mut self, value: Value) -> Loaded {
        let program = self.program;
        match (program[value].op, &program[value].args[..]) {
            (Op::Combine, &[texture, sampler]) => self.combine(texture, sampler),
            // An instruction gave it, and it was marked afterwards.
            (Op::NonUniform, &[unmarked]) => {
                let loaded = self.load_descriptor(unmarked);
                self.mark_non_uniform(loaded.id, true);
                Loaded { is_non_uniform: true, ..loaded }
            }
            (Op::Spirv(_), _) if let Some(handle) = program.types.handle(program[value].ty) => {
                Loaded { id: self.id(value), handle, is_non_uniform: program.non_uniform.contains(&value) }
            }
            _ if let Some(&loaded) = self.body.loaded.get(&value) => loaded,
            _ => self.load_from_resource(value),
        }
    }

    fn load_from_resource(&mut self, value: Value) -> Loaded {
        let descriptor = self.descriptor(value);
        let handle = descriptor.handle;
        let ty = self.descriptor_type(handle);
        let loaded = if self.program[descriptor.resource].placement == Placement::Heap {
            Loaded { id: self.load_from_heap(&descriptor, ty), handle, is_non_uniform: descriptor.is_non_uniform }
        } else {
            let chain = self.resource_chain(&descriptor, ty, StorageClass::UniformConstant);
            let pointer = self.materialize(&chain, ty);
            let id = self.compute(Opcode::Load, ty, &[pointer]);
            self.mark_non_uniform(id, chain.is_non_uniform);
            Loaded { id, handle, is_non_uniform: chain.is_non_uniform }
        };
        self.body.loaded.insert(value, loaded);
        loaded
    }
}
