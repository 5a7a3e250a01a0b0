//! What the source says about a place in memory, or about one access to it.

use spirv::{Decoration, ImageFormat, Scope};

use super::{Builder, Handle, Holds, Op, Program, Resource, ResourceId, Shape, Ty, Types, Value};
use crate::lang::{Annotations, Flags};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AccessMarks {
    /// What the address is known to be a multiple of.
    pub alignment: Option<u32>,
    /// The invocations that the access is coherent with.
    pub scope: Option<Scope>,
}

/// What a declaration says of the descriptors that it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    /// Among [`Flags::MEMORY`], and the order of a buffer's matrices.
    pub flags: Flags,
    pub format: Option<ImageFormat>,
}

impl Qualifiers {
    pub fn of(notes: &Annotations) -> Qualifiers {
        Qualifiers {
            format: notes.format.filter(|&it| it != ImageFormat::Unknown),
            ..Qualifiers::of_flags(notes.flags)
        }
    }

    pub fn of_flags(flags: Flags) -> Qualifiers {
        Qualifiers { flags: flags & Flags::MEMORY, format: None }
    }

    pub fn is_empty(self) -> bool {
        self == Qualifiers::default()
    }

    fn and(self, other: Qualifiers) -> Qualifiers {
        Qualifiers { flags: self.flags | other.flags, format: self.format.or(other.format) }
    }

    /// Those that mean something for a descriptor of this type. Other types keep all, for their parts.
    pub fn for_type(self, types: &Types, ty: Ty) -> Qualifiers {
        match types.handle(ty) {
            None | Some(Handle::Untyped) => self,
            Some(Handle::Image(image)) if image.storage => self,
            Some(Handle::Buffer(buffer)) if buffer.kind.is_writable() => Qualifiers { format: None, ..self },
            Some(Handle::Buffer(_)) => Qualifiers { flags: self.flags & Flags::MATRIX_ORDER, format: None },
            Some(_) => Qualifiers::default(),
        }
    }
}

impl Builder {
    /// For a value that holds descriptors, or is a `DescriptorHandle` or a part of one.
    pub fn qualify(&mut self, value: Value, qualifiers: Qualifiers) -> Value {
        self.has_qualified_values = true;
        self.emit(Op::Qualify(qualifiers), self[value].ty, &[value])
    }

    pub(super) fn fold_qualify(&mut self, qualifiers: Qualifiers, value: Value) -> Option<Value> {
        match self[value].op {
            _ if qualifiers.for_type(&self.types, self[value].ty).is_empty() => Some(value),
            Op::Undefined => Some(value),
            Op::Qualify(inner) => Some(self.qualify(self[value].args[0], qualifiers.and(inner))),
            _ => None,
        }
    }

    /// The part of a qualified value. Data beside descriptors gets no qualifiers.
    pub(super) fn qualified_part(&mut self, whole: Value, index: Value, qualifiers: Qualifiers) -> Value {
        let part = self.extract(whole, index);
        let [outer, inner] = [whole, part].map(|it| self.types.holds(self[it].ty).contains(Holds::HANDLE));
        if outer == inner { self.qualify(part, qualifiers) } else { part }
    }
}

impl Program {
    /// A resource at the same binding that has these qualifiers too.
    pub fn view(&mut self, id: ResourceId, qualifiers: Qualifiers) -> ResourceId {
        let said = |notes: &Annotations| Qualifiers { flags: notes.flags, format: notes.format };
        let wanted = qualifiers.and(said(&self[id].field.notes));
        if wanted == said(&self[id].field.notes) {
            return id;
        }
        let view_of = self[id].view_of.or(Some(id));
        let known = self.resources.iter().position(|it| it.view_of == view_of && said(&it.field.notes) == wanted);
        known.map(|index| ResourceId(index as u32)).unwrap_or_else(|| {
            let mut view = Resource { view_of, ..self[id].clone() };
            view.field.notes.flags = wanted.flags;
            view.field.notes.format = wanted.format;
            self.add_resource(view)
        })
    }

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
        let resource = self.resource_of(descriptor);
        let declared = resource.and_then(|it| it.view_of).map(|original| &self[original]);
        let written: Flags = resource.into_iter().chain(declared).map(|it| it.field.notes.flags).collect();
        let implied = match self.types.get(self[descriptor].ty) {
            Shape::Handle(Handle::Buffer(buffer)) if !buffer.kind.is_writable() => Flags::READONLY,
            Shape::Handle(Handle::Image(image)) if image.write_only => Flags::WRITEONLY,
            _ => Flags::empty(),
        };
        written & Flags::MEMORY | implied
    }
}
