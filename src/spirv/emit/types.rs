//! Types, keyed by what they are and how they are laid out.

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, FPEncoding, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::module::{Item, Section, Words};
use crate::ir::{Field, Holds, Length, Object, Rule, Shape, Ty};
use crate::lang::{HitObjects, Scalar};
use crate::layout::Layout;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Value(Ty, Option<Layout>),
    /// A buffer's own struct: the contents' fields, or else the contents as its one member.
    Block(Ty, Layout),
    /// A struct around a matrix behind a pointer, which needs a member to carry its stride.
    Wrapper(Ty, Layout),
}

/// Those that have been declared.
#[derive(Default)]
pub struct Known {
    keyed: FxHashMap<Key, Word>,
    /// By `Scalar`; 0 until it is declared.
    scalars: [Word; Scalar::ALL.len() + Scalar::SMALL_FLOATS.len()],
    /// Pointer types that are being made and haven't been declared ahead.
    open_pointers: Vec<Word>,
    /// The fields of each struct that take no memory.
    unstored: FxHashMap<Ty, Vec<u32>>,
}

fn capability_of(scalar: Scalar) -> Option<Capability> {
    match scalar {
        Scalar::I8 | Scalar::U8 => Some(Capability::Int8),
        Scalar::I16 | Scalar::U16 => Some(Capability::Int16),
        Scalar::I64 | Scalar::U64 => Some(Capability::Int64),
        Scalar::F16 => Some(Capability::Float16),
        Scalar::F64 => Some(Capability::Float64),
        Scalar::BFloat16 => Some(Capability::BFloat16TypeKHR),
        Scalar::E4M3 | Scalar::E5M2 => Some(Capability::Float8EXT),
        Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => None,
    }
}

fn encoding_of(scalar: Scalar) -> Option<FPEncoding> {
    match scalar {
        Scalar::BFloat16 => Some(FPEncoding::BFloat16KHR),
        Scalar::E4M3 => Some(FPEncoding::Float8E4M3EXT),
        Scalar::E5M2 => Some(FPEncoding::Float8E5M2EXT),
        _ => None,
    }
}

impl Emitter<'_> {
    pub(super) fn ty(&mut self, ty: Ty) -> Word {
        self.keyed(Key::Value(ty, None))
    }

    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> Word {
        if self.types.scalars[scalar as usize] == 0 {
            capability_of(scalar).into_iter().for_each(|capability| self.require(capability));
            self.types.scalars[scalar as usize] = match scalar {
                Scalar::Bool => self.module.declare(Opcode::TypeBool, None, &[]),
                _ if let Some(encoding) = encoding_of(scalar) => {
                    self.module.declare(Opcode::TypeFloat, None, &[scalar.bits(), encoding as Word])
                }
                _ if scalar.is_float() => self.module.declare(Opcode::TypeFloat, None, &[scalar.bits()]),
                _ => self.module.declare(Opcode::TypeInt, None, &[scalar.bits(), scalar.is_signed().into()]),
            };
        }
        self.types.scalars[scalar as usize]
    }

    pub(super) fn vector_type(&mut self, scalar: Scalar, count: u32) -> Word {
        let component = self.scalar_type(scalar);
        if count == 1 { component } else { self.module.shared_type(Opcode::TypeVector, &[component, count]) }
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.module.shared_type(Opcode::TypePointer, &[class as Word, pointee])
    }

    /// One without operands that needs a capability.
    pub(super) fn optional_type(&mut self, opcode: Opcode) -> Word {
        let opcode = self.optional(opcode);
        self.module.shared_type(opcode, &[])
    }

    /// What makes no difference to the type is left out of its key.
    pub(super) fn laid_out(&mut self, ty: Ty, layout: Option<Layout>) -> Word {
        let types = &self.program.types;
        let layout = layout.and_then(|layout| match types.get(types.innermost(ty)) {
            _ if matches!(types.get(ty), Shape::Pointer(..)) => None,
            _ if layout.is_spread || types.has_native_matrix(ty) => Some(layout),
            // One row or column is no matrix to SPIR-V, but its order still decides where its elements are.
            Shape::Matrix(_, 1, _) | Shape::Matrix(_, _, 1) => Some(layout),
            _ => Some(self.layouts.with_rule(layout.rule)),
        });
        self.keyed(Key::Value(ty, layout))
    }

    pub(super) fn keyed(&mut self, key: Key) -> Word {
        if let Some(&known) = self.types.keyed.get(&key) {
            self.declare_ahead(known);
            return known;
        }
        let id = match key {
            Key::Value(ty, layout) => self.value_type(key, ty, layout),
            Key::Block(ty, layout) => {
                let id = self.outer_struct(key, ty, layout);
                self.module.mark(id, Decoration::Block);
                id
            }
            Key::Wrapper(ty, layout) => self.outer_struct(key, ty, layout),
        };
        *self.types.keyed.entry(key).or_insert(id)
    }

    /// For a pointer that is named inside what it points to.
    fn declare_ahead(&mut self, id: Word) {
        if let Some(position) = self.types.open_pointers.iter().position(|&open| open == id) {
            self.types.open_pointers.remove(position);
            let operands = [id, StorageClass::PhysicalStorageBuffer as Word];
            self.module.write(Section::Declarations, Opcode::TypeForwardPointer, &[&operands]);
        }
    }

    fn value_type(&mut self, key: Key, ty: Ty, layout: Option<Layout>) -> Word {
        let types = &self.program.types;
        let stored = |scalar| layout.map_or(scalar, |layout| layout.stored(scalar));
        match types.get(ty) {
            Shape::Void | Shape::Text => self.module.shared_type(Opcode::TypeVoid, &[]),
            Shape::Scalar(scalar) => self.scalar_type(stored(scalar)),
            Shape::Vector(scalar, count) if layout.is_some_and(|it| it.is_spread) => {
                let component = self.scalar_type(stored(scalar));
                self.array_type(ty, component, Length::Fixed(count), layout)
            }
            Shape::Vector(scalar, count) => self.vector_type(stored(scalar), count),
            Shape::Matrix(scalar, rows, columns) => self.matrix_type(ty, stored(scalar), rows, columns, layout),
            Shape::Array(..) | Shape::Struct(_) if types.holds(ty).is_empty() => self.empty_type(layout),
            Shape::Array(element, length) => {
                let element = self.laid_out(element, layout);
                self.made_meanwhile(key).unwrap_or_else(|| self.array_type(ty, element, length, layout))
            }
            Shape::Struct(_) => self.struct_type(key, ty, layout),
            Shape::Pointer(pointee, _) if let Some(layout) = self.layouts.behind(types, ty) => {
                self.device_pointer(key, pointee, layout)
            }
            Shape::Address(pointee) => {
                let pointee = self.ty(pointee);
                self.pointer_type(StorageClass::Function, pointee)
            }
            // Held as a value, a descriptor is its resource's number and an index.
            Shape::Handle(_) | Shape::Pointer(..) => self.vector_type(Scalar::U32, 2),
            Shape::Cooperative(cooperative) => self.cooperative_type(cooperative),
            Shape::Object(Object::RayQuery) => self.optional_type(Opcode::TypeRayQueryKHR),
            Shape::Object(Object::Hit) => match self.target.hit_objects {
                HitObjects::Ext => self.optional_type(Opcode::TypeHitObjectEXT),
                HitObjects::Nv => self.optional_type(Opcode::TypeHitObjectNV),
            },
        }
    }

    /// A pointer among a type's parts may have led back to it.
    fn made_meanwhile(&self, key: Key) -> Option<Word> {
        self.types.keyed.get(&key).copied()
    }

    /// Drivers fail on structs without members, so what is empty gets one that nothing reads.
    fn empty_type(&mut self, layout: Option<Layout>) -> Word {
        let filler = self.scalar_type(Scalar::U32);
        let id = self.module.declare(Opcode::TypeStruct, None, &[filler]);
        if layout.is_some() {
            self.module.decorate(Item::member(id, 0), Decoration::Offset, 0);
        }
        id
    }

    /// Direct3D packs the next field into the end of a matrix's last row, which Vulkan allows only after an array.
    fn is_stored_as_rows(&self, ty: Ty, layout: Option<Layout>) -> bool {
        let Shape::Matrix(scalar, _, columns) = self.program.types.get(ty) else { return false };
        let is_padded =
            |layout: Layout| layout.rule == Rule::Direct3D && layout.row_major && scalar.bytes() * columns % 16 != 0;
        !self.program.types.is_native_matrix(ty) || layout.is_some_and(is_padded)
    }

    fn matrix_type(&mut self, ty: Ty, scalar: Scalar, rows: u32, columns: u32, layout: Option<Layout>) -> Word {
        let types = &self.program.types;
        match layout {
            Some(layout) if layout.spreads(types.get(ty)) => {
                let row = self.laid_out(types.part(ty, 0), Some(layout.of_part(types.get(ty))));
                let id = self.own_array(row, Length::Fixed(1));
                self.module.decorate(id, Decoration::ArrayStride, 16 * columns);
                id
            }
            Some(layout) if rows > 1 && columns == 1 && layout.is_one_vector(rows, 1) => self.vector_type(scalar, rows),
            _ if self.is_stored_as_rows(ty, layout) => {
                let row = self.vector_type(scalar, columns);
                self.array_type(ty, row, Length::Fixed(rows), layout)
            }
            _ => {
                let row = self.vector_type(scalar, columns);
                self.module.shared_type(Opcode::TypeMatrix, &[row, rows])
            }
        }
    }

    fn array_declaration(&mut self, element: Word, length: Length) -> (Opcode, Words) {
        match length {
            Length::Fixed(count) => (Opcode::TypeArray, Words::from_slice(&[element, self.uint(count)])),
            Length::Specialized(count, _) => (Opcode::TypeArray, Words::from_slice(&[element, self.id(count)])),
            Length::Unsized => (Opcode::TypeRuntimeArray, Words::from_slice(&[element])),
        }
    }

    pub(super) fn shared_array(&mut self, element: Word, length: Length) -> Word {
        let (opcode, operands) = self.array_declaration(element, length);
        self.module.shared_type(opcode, &operands)
    }

    /// One that can be given a stride.
    pub(super) fn own_array(&mut self, element: Word, length: Length) -> Word {
        let (opcode, operands) = self.array_declaration(element, length);
        self.module.declare(opcode, None, &operands)
    }

    fn array_type(&mut self, ty: Ty, element: Word, length: Length, layout: Option<Layout>) -> Word {
        let Some(layout) = layout else { return self.shared_array(element, length) };
        let id = self.own_array(element, length);
        let stride = self.layouts.measure(&self.program.types, ty, layout).stride;
        // Elements that are empty have their filler.
        self.module.decorate(id, Decoration::ArrayStride, if stride == 0 { 4 } else { stride });
        id
    }

    /// A field's place among those of its struct that are stored.
    pub(super) fn member_index(&mut self, ty: Ty, field: u32) -> u32 {
        let types = &self.program.types;
        let unstored = self.types.unstored.entry(ty).or_insert_with(|| {
            (0..).zip(types.fields(ty)).filter(|(_, field)| !types.has_data(field.ty)).map(|(index, _)| index).collect()
        });
        field - unstored.partition_point(|&earlier| earlier < field) as u32
    }

    /// In memory, the fields that take no space are left out.
    fn struct_type(&mut self, key: Key, ty: Ty, layout: Option<Layout>) -> Word {
        let types = &self.program.types;
        let layout = layout.map(|layout| self.layouts.with_rule(layout.rule));
        let fields = || types.fields(ty).iter().enumerate().filter(|(_, it)| layout.is_none() || types.has_data(it.ty));
        let members: Words =
            fields().map(|(_, it)| self.laid_out(it.ty, layout.map(|layout| layout.of_field(it)))).collect();
        if let Some(made) = self.made_meanwhile(key) {
            return made;
        }
        let id = self.module.declare(Opcode::TypeStruct, None, &members);
        if let Some(record) = types.record(ty).filter(|record| !record.name.is_empty()) {
            self.module.name(id, &record.name);
        }
        let offsets = layout.map(|layout| self.layouts.measure(types, ty, layout).offsets);
        for (member, (index, field)) in (0..).zip(fields()) {
            let member = Item::member(id, member);
            if layout.is_some() || self.debug.is_wanted() {
                self.module.name(member, &field.name);
            }
            if let Some((layout, offsets)) = layout.zip(offsets.as_ref()) {
                self.place_field(member, field, offsets[index], layout);
            }
        }
        id
    }

    /// The contents themselves if they are a struct, and else one around them.
    fn outer_struct(&mut self, key: Key, contents: Ty, layout: Layout) -> Word {
        if self.program.types.is_struct(contents) {
            return self.struct_type(key, contents, Some(layout));
        }
        let member = self.laid_out(contents, Some(layout));
        let id = self.module.declare(Opcode::TypeStruct, None, &[member]);
        self.place_member(Item::member(id, 0), contents, 0, layout);
        id
    }

    fn place_field(&mut self, member: Item, field: &Field, offset: u32, layout: Layout) {
        self.place_member(member, field.ty, offset, layout.of_field(field));
        self.mark_memory(member, field.notes.flags);
    }

    fn place_member(&mut self, member: Item, ty: Ty, offset: u32, layout: Layout) {
        let types = &self.program.types;
        self.module.decorate(member, Decoration::Offset, offset);
        let ty = types.innermost(ty);
        if types.is_native_matrix(ty) && !self.is_stored_as_rows(ty, Some(layout)) {
            // Our rows are SPIR-V's columns.
            self.module.mark(member, if layout.row_major { Decoration::ColMajor } else { Decoration::RowMajor });
            self.module.decorate(member, Decoration::MatrixStride, self.layouts.measure(types, ty, layout).stride);
        }
    }

    /// The key of what a device pointer points to.
    pub(super) fn pointee_key(&self, pointee: Ty, layout: Layout) -> Key {
        let types = &self.program.types;
        match types.get(pointee) {
            Shape::Pointer(..) => Key::Value(pointee, None),
            _ if types.has_native_matrix(pointee) => Key::Wrapper(pointee, layout),
            _ if types.holds(pointee).contains(Holds::UNSIZED) => Key::Block(pointee, layout),
            _ => Key::Value(pointee, Some(layout)),
        }
    }

    fn device_pointer(&mut self, key: Key, pointee: Ty, layout: Layout) -> Word {
        let class = StorageClass::PhysicalStorageBuffer;
        self.require(Capability::PhysicalStorageBufferAddresses);
        self.require_storage(pointee, class, Some(layout));
        let id = self.module.fresh();
        self.types.keyed.insert(key, id);
        self.types.open_pointers.push(id);
        let target = self.keyed(self.pointee_key(pointee, layout));
        self.types.open_pointers.retain(|&open| open != id);
        let stride = self.layouts.stride(&self.program.types, pointee, layout);
        let alignment = self.program.reference_alignments.get(&pointee).copied().unwrap_or(1);
        self.module.decorate(
            id,
            Decoration::ArrayStride,
            stride.max(1).checked_next_multiple_of(alignment).unwrap_or(stride),
        );
        self.module.declare_as(id, Opcode::TypePointer, None, &[class as Word, target])
    }
}
