//! The variables of resources, and descriptors loaded from them.

use rustc_hash::FxHashSet;
use spirv::{Capability, Decoration, Dim, Op as Opcode, StorageClass, Word};

use super::marks::{StorageVariable, indexing_of};
use super::memory::Chain;
use super::{Emitter, types};
use crate::diagnostics::Report;
use crate::ir::{Block, Handle, Image, Length, Op, Placement, ResourceId, Shape, Ty, Value};
use crate::lang::{Flags, Scalar};

/// A resource and the type that it is declared as; a binding may be seen as several.
pub type Key = (ResourceId, Word);

/// One descriptor, named by an expression.
pub struct Descriptor {
    pub resource: ResourceId,
    pub index: Value,
    pub handle: Handle,
    pub non_uniform: bool,
    pub qualifiers: Flags,
}

impl Emitter<'_> {
    pub(super) fn held_descriptors(&self, body: &Block) -> FxHashSet<Value> {
        let mut held = FxHashSet::default();
        let mut note = |value: Value| {
            if matches!(self.program.types.get(self.program[value].ty), Shape::Handle(_)) {
                held.extend(std::iter::successors(Some(value), |&it| {
                    (self.program[it].op == Op::NonUniform).then(|| self.program[it].args[0])
                }));
            }
        };
        body.for_each_control_use(&mut note);
        body.for_each_instruction(&mut |value| {
            if matches!(self.program[value].op, Op::Store | Op::Construct | Op::Insert | Op::Select | Op::Bitcast) {
                self.program[value].args.iter().for_each(|&arg| note(arg));
            }
        });
        held
    }

    pub(super) fn descriptor_as_value(&mut self, value: Value) -> Word {
        let pair = self.vector_type(Scalar::U32, 2);
        let Op::Handle(resource) = self.program[value].op else {
            self.reports.push(Report::unsupported(self.span, "choosing this kind of resource at run time"));
            return pair;
        };
        let parts = [self.uint(resource.0), self.id(self.program[value].args[0])];
        self.compute(Opcode::CompositeConstruct, pair, &parts)
    }

    pub(super) fn descriptor(&self, value: Value) -> Descriptor {
        let Shape::Handle(mut handle) = self.program.types.get(self.program[value].ty) else {
            unreachable!("a descriptor has a handle's type")
        };
        let (resource, index) = self.program.named_resource(value).expect("the origin of a descriptor is known by now");
        if let Handle::Image(image) | Handle::Combined(image) = &mut handle
            && image.dim != Dim::DimSubpassData
        {
            image.format = self.program.resources[resource.index()].field.notes.format.unwrap_or(image.format);
        }
        Descriptor {
            resource,
            index,
            handle,
            non_uniform: self.program.non_uniform.contains(&value),
            qualifiers: self.program.qualifiers_of_descriptor(value),
        }
    }

    pub(super) fn descriptor_type(&mut self, handle: Handle) -> Word {
        match handle {
            Handle::Image(image) => self.image_type(image),
            Handle::Combined(image) => {
                let plain = self.image_type(image);
                if image.dim == Dim::DimBuffer {
                    plain
                } else {
                    self.declare_once(Opcode::TypeSampledImage, 0, &[plain])
                }
            }
            Handle::AccelerationStructure => self.declare_once(Opcode::TypeAccelerationStructureKHR, 0, &[]),
            Handle::Sampler | Handle::Untyped | Handle::Buffer(_) => self.declare_once(Opcode::TypeSampler, 0, &[]),
        }
    }

    /// The chain that leads to one descriptor, declared as a `ty`.
    pub(super) fn resource_chain(&mut self, descriptor: &Descriptor, ty: Word, class: StorageClass) -> Chain {
        let variable = self
            .resources
            .get(&(descriptor.resource, ty))
            .copied()
            .unwrap_or_else(|| self.resource_variable(descriptor, ty, class));
        self.used.insert((variable, false));
        let mut chain = Chain::new(variable, class);
        if self.program.resources[descriptor.resource.index()].count.is_none() {
            return chain;
        }
        chain.indices.push(self.id(descriptor.index));
        chain.non_uniform = descriptor.non_uniform;
        let index = self.program[descriptor.index].op;
        let is_constant = index.is_constant() || matches!(index, Op::Specialization(_) | Op::SpecializedOperation(_));
        if let Some(indexing) = indexing_of(descriptor.handle).filter(|_| !is_constant) {
            self.require(indexing.dynamic);
            if chain.non_uniform {
                self.require(indexing.non_uniform);
            }
        }
        chain
    }

    fn resource_variable(&mut self, descriptor: &Descriptor, ty: Word, class: StorageClass) -> Word {
        let resource = self.program.resources[descriptor.resource.index()].clone();
        if resource.count == Some(Length::Unsized) {
            self.require(Capability::RuntimeDescriptorArray);
        }
        let whole = resource.count.map_or(ty, |count| self.array_of(ty, count, true));
        let id = self.variable(whole, class, None);
        self.name(id, None, &resource.field.name);
        match resource.placement {
            Placement::Descriptor { set, binding } => {
                self.decorate(id, None, Decoration::DescriptorSet, Some(set));
                self.decorate(id, None, Decoration::Binding, Some(binding));
            }
            Placement::Heap => {
                self.reports.push(Report::unsupported(self.span, "an atomic on a texture in a descriptor heap"));
            }
            _ => {}
        }
        if class == StorageClass::StorageBuffer || matches!(descriptor.handle, Handle::Image(image) if image.storage) {
            self.mark_memory(id, None, descriptor.qualifiers);
            if let Placement::Descriptor { set, binding } = resource.placement {
                let is_writable = !descriptor.qualifiers.contains(Flags::READONLY);
                self.storage_variables.push(StorageVariable { id, set, binding, is_writable });
            }
        }
        if matches!(descriptor.handle, Handle::Image(Image { dim: Dim::DimSubpassData, .. })) {
            self.decorate(id, None, Decoration::InputAttachmentIndex, resource.field.notes.attachment.or(Some(0)));
        }
        *self.resources.entry((descriptor.resource, ty)).or_insert(id)
    }

    pub(super) fn buffer_chain(&mut self, buffer: Value, contents: Ty) -> Chain {
        let descriptor = self.descriptor(buffer);
        let Handle::Buffer(kind) = descriptor.handle else { unreachable!("only a buffer has contents") };
        let placement = self.program.resources[descriptor.resource.index()].placement;
        let class = match placement {
            Placement::PushConstant => StorageClass::PushConstant,
            Placement::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
            _ if kind.kind.is_uniform() => StorageClass::Uniform,
            _ => StorageClass::StorageBuffer,
        };
        let layout = self
            .layouts
            .of_buffer(kind, placement)
            .of_field(&self.program.resources[descriptor.resource.index()].field);
        self.require_storage(contents, class);
        let key = types::Key::Block(contents, layout);
        let block = self.keyed(key);
        let start = match placement {
            Placement::Heap => self.heap_buffer(&descriptor, block, class),
            _ => self.resource_chain(&descriptor, block, class),
        };
        let mut chain = Chain { layout: Some(layout), ..start };
        self.enter_block(&mut chain, key, contents);
        chain
    }

    /// Loads a texture, a sampler or an acceleration structure, and says whether it differs between invocations.
    pub(super) fn load_descriptor(&mut self, value: Value) -> (Word, Handle, bool) {
        let args = self.program[value].args.clone();
        match (self.program[value].op, self.program.types.get(self.program[value].ty)) {
            (Op::Spirv(_), Shape::Handle(handle)) => {
                return (self.id(value), handle, self.program.non_uniform.contains(&value));
            }
            (Op::Combine, _) => return self.combine(args[0], args[1]),
            (Op::NonUniform, _) => return self.load_marked_value(args[0]),
            _ => {}
        }
        let descriptor = self.descriptor(value);
        let ty = self.descriptor_type(descriptor.handle);
        if self.program.resources[descriptor.resource.index()].placement == Placement::Heap {
            return (self.load_from_heap(&descriptor, ty), descriptor.handle, descriptor.non_uniform);
        }
        let chain = self.resource_chain(&descriptor, ty, StorageClass::UniformConstant);
        let id = self
            .body
            .loaded
            .get(&value)
            .copied()
            .filter(|loaded| loaded.0 == self.current_block())
            .map(|loaded| loaded.1)
            .unwrap_or_else(|| {
                let pointer = self.materialize(&chain, ty);
                self.compute(Opcode::Load, ty, &[pointer])
            });
        self.body.loaded.insert(value, (self.current_block(), id));
        self.mark_non_uniform(id, chain.non_uniform);
        (id, descriptor.handle, chain.non_uniform)
    }

    /// A descriptor that an instruction gave, and that was marked as non-uniform afterwards.
    fn load_marked_value(&mut self, value: Value) -> (Word, Handle, bool) {
        let (id, handle, _) = self.load_descriptor(value);
        self.mark_non_uniform(id, true);
        (id, handle, true)
    }
}
