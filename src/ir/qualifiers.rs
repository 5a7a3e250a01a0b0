//! What the source says about a place in memory, or about one access to it.

use spirv::{Decoration, Scope};

use super::{Handle, Op, Program, Shape, Ty, Value};
use crate::lang::Flags;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AccessMarks {
    /// What the address is known to be a multiple of.
    pub alignment: Option<u32>,
    /// The invocations that the access is coherent with.
    pub scope: Option<Scope>,
}

impl Program {
    /// The qualifiers of a place and of all that is around it.
    pub fn qualifiers_at(&self, mut address: Value) -> Flags {
        let mut flags = Flags::empty();
        while self[address].op == Op::Access {
            let [whole, index] = [0, 1].map(|at| self[address].args[at]);
            let field = self.index_of(index).and_then(|at| self.types.fields(self.pointee_of(whole)).get(at as usize));
            flags |= field.map_or(Flags::empty(), |field| field.notes.flags);
            address = whole;
        }
        match self[address].op {
            Op::Contents | Op::Texel => flags |= self.qualifiers_of_descriptor(self[address].args[0]),
            Op::Global(global) if self[global].has(Decoration::Volatile) => flags |= Flags::VOLATILE,
            Op::Global(global) => flags |= self[global].field.notes.flags,
            _ => {}
        }
        flags & Flags::MEMORY
    }

    /// The qualifiers of the fields anywhere inside a type.
    pub fn qualifiers_inside(&self, ty: Ty) -> Flags {
        let fields = self.types.fields(self.types.innermost(ty));
        let all: Flags = fields.iter().map(|it| it.notes.flags | self.qualifiers_inside(it.ty)).collect();
        all & Flags::MEMORY
    }

    /// Those that are written on the resource, and those that its type implies.
    pub fn qualifiers_of_descriptor(&self, descriptor: Value) -> Flags {
        let written = self.named_resource(descriptor).map(|(resource, _)| self[resource].field.notes.flags);
        let implied = match self.types.get(self[descriptor].ty) {
            Shape::Handle(Handle::Buffer(buffer)) if !buffer.kind.is_writable() => Flags::READONLY,
            Shape::Handle(Handle::Image(image)) if image.write_only => Flags::WRITEONLY,
            _ => Flags::empty(),
        };
        written.unwrap_or_default() & Flags::MEMORY | implied
    }
}
