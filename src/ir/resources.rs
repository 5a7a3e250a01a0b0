//! What the host binds.

use super::{Builder, Field, Length, Op, Program, Shape, Ty, Value};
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
}

impl Builder {
    /// The descriptor that an address inside a uniform block stands for.
    pub(super) fn descriptor_at(&mut self, address: Value) -> Option<Value> {
        let (root, path) = self.path_of(address);
        let block = *self[root].args.first().filter(|_| self[root].op == Op::Contents)?;
        let Op::Handle(resource) = self[block].op else { return None };
        let (mut slots, mut ty) = (&self.resources[resource.index()].slots, self.types.pointee(self[root].ty));
        let mut steps = Vec::new();
        for index in path {
            match (slots, self.types.get(ty)) {
                (Slots::Struct(fields), _) => {
                    let field = self.index_of(index)? as usize;
                    (slots, ty) = (&fields[field], self.types.record(ty)?.fields[field].ty);
                }
                (Slots::Array(inner), Shape::Array(element, length)) => {
                    steps.push((length.count().unwrap_or(0), index));
                    (slots, ty) = (inner, element);
                }
                _ => return None,
            }
        }
        let &Slots::Resource(found) = slots else { return None };
        let flat = steps.into_iter().fold(self[block].args[0], |outer, (length, index)| {
            let (length, index) = (self.uint(length), self.convert(index, Ty::UINT));
            let start = self.binary(BinaryOp::Mul, outer, length);
            self.binary(BinaryOp::Add, start, index)
        });
        Some(self.emit(Op::Handle(found), ty, &[flat]))
    }

    pub fn resource_handle(&mut self, resource: ResourceId, index: Value) -> Value {
        self.emit(Op::Handle(resource), self.resources[resource.index()].field.ty, &[index])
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
