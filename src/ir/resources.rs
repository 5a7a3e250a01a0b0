//! What the host binds.

use spirv::Dim;

use super::{Block, Builder, Field, Image, Length, Op, Program, Shape, Ty, Value};
use crate::lang::BinaryOp;
use crate::source::index_type;

index_type!(ResourceId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Descriptor {
        set: u32,
        binding: u32,
    },
    PushConstant,
    ShaderRecord,
    /// In the resource heap or the sampler heap of `SPV_EXT_descriptor_heap`.
    Heap,
    /// A block that holds only other resources, and so isn't bound itself.
    None,
}

/// One binding: a resource, or all that one field holds across the arrays around it.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Its name is the whole path, and its type is one descriptor's.
    pub field: Field,
    /// `None` if it is in no array.
    pub count: Option<Length>,
    pub placement: Placement,
    /// For a constant buffer or a parameter block: where the resources inside it went.
    pub slots: Slots,
    /// Set if it is no binding of its own, but another resource with further qualifiers.
    pub view_of: Option<ResourceId>,
    /// On a platform other than Vulkan, once the module is translated.
    pub bindings: Vec<TargetBinding>,
}

/// One thing that the host binds on a platform other than Vulkan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetBinding {
    /// What the module declares it as.
    pub kind: BindingKind,
    /// Which of the platform's counts `binding` is in.
    pub range: BindingRange,
    /// WebGPU's group or HLSL's space; 0 in Metal and GLSL.
    pub set: u32,
    /// Its binding, register, index or unit.
    pub binding: u32,
    /// Its index in an array of resources.
    pub element: u32,
}

/// The kinds of [`TargetBinding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BindingKind {
    UniformBuffer,
    StorageBuffer { writes: bool },
    Texture { is_depth: bool, is_filtered: bool },
    StorageTexture { reads: bool, writes: bool },
    Sampler { compares: bool },
}

/// Metal and HLSL count each of these from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BindingRange {
    /// WebGPU and GLSL have one count for all.
    Shared,
    /// Metal's `buffer`, HLSL's `b`.
    Buffers,
    /// Metal's `texture`, HLSL's `t`.
    Textures,
    /// Metal's `sampler`, HLSL's `s`.
    Samplers,
    /// HLSL's `u`.
    Writable,
}

/// Mirrors a type, down to the resources in it.
#[derive(Clone, Debug, Default)]
pub enum Slots {
    #[default]
    Data,
    Resource(ResourceId),
    Struct(Vec<Slots>),
    Array(Box<Slots>),
}

impl Slots {
    /// Of a struct's field.
    pub fn field(&self, index: usize) -> &Slots {
        if let Slots::Struct(fields) = self { &fields[index] } else { &Slots::Data }
    }

    /// Of an array's element.
    pub fn element(&self) -> &Slots {
        if let Slots::Array(element) = self { element } else { self }
    }
}

impl Resource {
    /// The name of each array that handles index.
    pub const BINDLESS: &str = "__slang_resource_heap";

    pub fn is_bindless(&self) -> bool {
        self.field.name == Resource::BINDLESS
    }
}

impl Program {
    /// The resource that a descriptor is known to be in, and its index there.
    pub fn named_resource(&self, descriptor: Value) -> Option<(ResourceId, Value)> {
        match self[descriptor].op {
            Op::Handle(resource) => Some((resource, self[descriptor].args[0])),
            Op::Recast => self.named_resource(self[descriptor].args[0]),
            _ => None,
        }
    }

    pub fn resource_of(&self, descriptor: Value) -> Option<&Resource> {
        self.named_resource(descriptor).map(|(resource, _)| &self[resource])
    }

    /// The image that a descriptor is of, with its resource's format.
    pub fn image_of(&self, descriptor: Value) -> Option<Image> {
        let image = self.types.image(self[descriptor].ty)?;
        let resource = self.resource_of(descriptor).filter(|_| image.dim != Dim::DimSubpassData);
        Some(Image { format: resource.and_then(|it| it.field.notes.format).unwrap_or(image.format), ..image })
    }

    /// Visits the descriptors that are held as values, rather than used.
    pub fn for_each_held_descriptor(&self, body: &Block, mut visit: impl FnMut(Value)) {
        let mut note = |value: Value| {
            if self.is_descriptor(value) {
                visit(value);
            }
        };
        body.for_each_control_use(&mut note);
        body.for_each_instruction(&mut |value| {
            if matches!(self[value].op, Op::Store | Op::Construct | Op::Insert | Op::Select | Op::Bitcast) {
                self[value].args.iter().for_each(|&arg| note(arg));
            }
        });
    }

    /// The resource that a path leads to inside a block, and the arrays on the way.
    fn find_resource(&self, block: ResourceId, mut ty: Ty, path: &[Value]) -> Option<(ResourceId, Vec<Subscript>)> {
        let mut slots = &self[block].slots;
        let mut subscripts = Vec::new();
        for &index in path {
            match (slots, self.types.get(ty)) {
                (Slots::Struct(fields), _) => {
                    let field = self.index_of(index)?;
                    slots = &fields[field as usize];
                    ty = self.types.part(ty, field);
                }
                (Slots::Array(inner), Shape::Array(element, length)) => {
                    subscripts.push(Subscript { length: length.count().unwrap_or(0), index });
                    slots = inner;
                    ty = element;
                }
                _ => return None,
            }
        }
        if let Slots::Resource(found) = *slots { Some((found, subscripts)) } else { None }
    }
}

struct Subscript {
    length: u32,
    index: Value,
}

impl Builder {
    /// The descriptor that an address inside a uniform block stands for.
    pub(super) fn descriptor_at(&mut self, address: Value) -> Option<Value> {
        let (root, path) = self.path_of(address);
        let (Op::Contents, &[block]) = (self[root].op, &self[root].args[..]) else { return None };
        let Op::Handle(resource) = self[block].op else { return None };
        let (found, subscripts) = self.find_resource(resource, self.pointee_of(root), &path)?;
        let mut flat = self[block].args[0];
        for subscript in subscripts {
            let length = self.uint(subscript.length);
            let index = self.convert(subscript.index, Ty::UINT);
            let start = self.binary(BinaryOp::Mul, flat, length);
            flat = self.binary(BinaryOp::Add, start, index);
        }
        Some(self.resource_handle(found, flat))
    }

    /// As in DXC, a counter gets a binding only when it is first used: the one that it asks for, or the first that is free
    /// in its buffer's set.
    pub(super) fn counter_of(&mut self, buffer: Value, ty: Ty) -> Option<Value> {
        if let Op::Qualify(_) = self[buffer].op {
            return self.counter_of(self[buffer].args[0], ty);
        }
        let (owner, index) = self.named_resource(buffer)?;
        let owner = self[owner].view_of.unwrap_or(owner);
        let Placement::Descriptor { set, .. } = self[owner].placement else { return None };
        let counter = self.counters.get(&owner).copied().unwrap_or_else(|| {
            let Resource { ref field, count, .. } = self[owner];
            let binding = field.notes.counter_binding.unwrap_or_else(|| self.free_binding(set));
            let field = Field { span: field.span, ..Field::plain(format!("{}.counter", field.name), ty) };
            let placement = Placement::Descriptor { set, binding };
            self.add_resource(Resource {
                field,
                count,
                placement,
                slots: Slots::Data,
                view_of: None,
                bindings: Vec::new(),
            })
        });
        self.counters.insert(owner, counter);
        Some(self.resource_handle(counter, index))
    }

    pub fn free_binding(&self, wanted: u32) -> u32 {
        let mut taken = std::collections::BTreeSet::new();
        for resource in &self.resources {
            if let Placement::Descriptor { set, binding } = resource.placement
                && set == wanted
            {
                taken.extend(resource.field.notes.counter_binding.into_iter().chain([binding]));
            }
        }
        (0..).find(|binding| !taken.contains(binding)).unwrap_or(0)
    }

    pub fn resource_handle(&mut self, resource: ResourceId, index: Value) -> Value {
        self.emit(Op::Handle(resource), self[resource].field.ty, &[index])
    }

    pub fn contents(&mut self, buffer: Value) -> Value {
        let contents = self.types.buffer(self[buffer].ty).expect("only a buffer has contents").contents;
        let address = self.types.address(contents);
        self.emit(Op::Contents, address, &[buffer])
    }

    /// The address of a field in a block of uniforms.
    pub fn uniform(&mut self, block: ResourceId, field: u32) -> Value {
        let first = self.uint(0);
        let handle = self.resource_handle(block, first);
        let contents = self.contents(handle);
        self.access_at(contents, field)
    }
}
