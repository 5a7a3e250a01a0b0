//! Types, keyed by what they are and how they are laid out.

use spirv::{Capability, Decoration, Op as Opcode, StorageClass, Word};

use super::Emitter;
use crate::ir::{Holds, Length, Rule, Shape, Ty};
use crate::lang::Scalar;
use crate::layout::Layout;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Value(Ty, Option<Layout>),
    /// A buffer's own struct: the contents' fields, or else the contents as its one member.
    Block(Ty, Layout),
    /// A struct around a matrix behind a pointer, which needs a member to carry its stride.
    Wrapper(Ty, Layout),
}

impl Emitter<'_> {
    pub(super) fn ty(&mut self, ty: Ty) -> Word {
        self.laid_out(ty, None)
    }

    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> Word {
        let capability = match scalar {
            Scalar::Bool => return self.declare_once(Opcode::TypeBool, 0, &[]),
            Scalar::F16 => Capability::Float16,
            Scalar::F64 => Capability::Float64,
            _ => [Capability::Int8, Capability::Int16, Capability::Shader, Capability::Int64]
                [scalar.bytes().ilog2() as usize],
        };
        self.require(capability);
        match scalar.is_float() {
            true => self.declare_once(Opcode::TypeFloat, 0, &[scalar.bits()]),
            false => self.declare_once(Opcode::TypeInt, 0, &[scalar.bits(), scalar.is_signed().into()]),
        }
    }

    pub(super) fn vector_type(&mut self, scalar: Scalar, count: u32) -> Word {
        let component = self.scalar_type(scalar);
        if count == 1 { component } else { self.declare_once(Opcode::TypeVector, 0, &[component, count]) }
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.declare_once(Opcode::TypePointer, 0, &[class as u32, pointee])
    }

    /// Direct3D packs the next field into the end of a matrix's last row, which Vulkan allows only after an array.
    fn is_stored_as_rows(&self, ty: Ty, layout: Option<Layout>) -> bool {
        let Shape::Matrix(scalar, _, columns) = self.program.types.get(ty) else { return false };
        let is_padded =
            |layout: Layout| layout.rule == Rule::Direct3D && layout.row_major && scalar.bytes() * columns % 16 != 0;
        !self.program.types.is_native_matrix(ty) || layout.is_some_and(is_padded)
    }

    /// A matrix of one row or column is no matrix to SPIR-V, but its order still decides where its elements are.
    fn has_thin_matrix(&self, ty: Ty) -> bool {
        let types = &self.program.types;
        matches!(types.get(types.innermost(ty)), Shape::Matrix(_, 1, _) | Shape::Matrix(_, _, 1))
    }

    pub(super) fn laid_out(&mut self, ty: Ty, layout: Option<Layout>) -> Word {
        let layout = match self.program.types.get(ty) {
            Shape::Pointer(..) => None,
            _ if layout.is_some_and(|it| it.is_spread) => layout,
            _ if self.program.types.has_native_matrix(ty) || self.has_thin_matrix(ty) => layout,
            _ => layout.map(|layout| self.layouts.with_rule(layout.rule)),
        };
        self.keyed(Key::Value(ty, layout))
    }

    pub(super) fn keyed(&mut self, key: Key) -> Word {
        if let Some(&known) = self.types.get(&key) {
            if self.open_pointers.get_mut(&known).is_some_and(|declared| !std::mem::replace(declared, true)) {
                let forward = self.make(
                    Opcode::TypeForwardPointer,
                    None,
                    None,
                    super::ids(&[known, StorageClass::PhysicalStorageBuffer as u32]),
                );
                self.module.types_global_values.push(forward);
            }
            return known;
        }
        let id = match key {
            Key::Value(ty, layout) => self.value_type(key, ty, layout),
            Key::Block(ty, layout) | Key::Wrapper(ty, layout) => {
                let id = if self.program.types.record(ty).is_some() {
                    self.struct_type(key, ty, Some(layout))
                } else {
                    self.wrapper_type(ty, layout)
                };
                if matches!(key, Key::Block(..)) {
                    self.decorate(id, None, Decoration::Block, None);
                }
                id
            }
        };
        *self.types.entry(key).or_insert(id)
    }

    fn value_type(&mut self, key: Key, ty: Ty, layout: Option<Layout>) -> Word {
        let stored = |scalar| layout.map_or(scalar, |layout| layout.stored(scalar));
        match self.program.types.get(ty) {
            Shape::Void | Shape::Text => self.declare_once(Opcode::TypeVoid, 0, &[]),
            Shape::Scalar(scalar) => self.scalar_type(stored(scalar)),
            Shape::Vector(scalar, count) if layout.is_some_and(|it| it.is_spread) => {
                let component = self.scalar_type(stored(scalar));
                self.array_type(ty, component, Length::Fixed(count), layout)
            }
            shape @ Shape::Matrix(_, _, columns) if layout.is_some_and(|it| it.spreads(shape)) => {
                let row = self.program.types.part(ty, 0);
                let row = self.laid_out(row, layout.map(|it| it.of_part(shape)));
                let id = self.array_of(row, Length::Fixed(1), false);
                self.decorate(id, None, Decoration::ArrayStride, Some(16 * columns));
                id
            }
            Shape::Vector(scalar, count) => self.vector_type(stored(scalar), count),
            Shape::Matrix(scalar, rows @ 2.., 1) if layout.is_some_and(|it| it.is_one_vector(rows, 1)) => {
                self.vector_type(stored(scalar), rows)
            }
            Shape::Matrix(scalar, rows, columns) => {
                let row = self.vector_type(stored(scalar), columns);
                if self.is_stored_as_rows(ty, layout) {
                    self.array_type(ty, row, Length::Fixed(rows), layout)
                } else {
                    self.declare_once(Opcode::TypeMatrix, 0, &[row, rows])
                }
            }
            // Drivers fail on structs without members, so what is empty gets one that nothing reads.
            Shape::Array(..) | Shape::Struct(_) if self.program.types.holds(ty).is_empty() => {
                let (filler, id) = (self.scalar_type(Scalar::U32), self.fresh());
                layout.into_iter().for_each(|_| self.decorate(id, Some(0), Decoration::Offset, Some(0)));
                self.declare(Opcode::TypeStruct, None, id, &[filler])
            }
            Shape::Array(element, length) => {
                let element = self.laid_out(element, layout);
                self.types.get(&key).copied().unwrap_or_else(|| self.array_type(ty, element, length, layout))
            }
            Shape::Struct(_) => self.struct_type(key, ty, layout),
            Shape::Pointer(pointee, Some(rule)) => self.device_pointer(key, pointee, self.layouts.with_rule(rule)),
            Shape::Address(pointee) => {
                let pointee = self.ty(pointee);
                self.pointer_type(StorageClass::Function, pointee)
            }
            // Held as a value, a descriptor is its resource's number and an index.
            Shape::Handle(_) | Shape::Pointer(_, None) => self.vector_type(Scalar::U32, 2),
            Shape::Object(opcode) => self.declare_once(opcode, 0, &[]),
        }
    }

    pub(super) fn array_of(&mut self, element: Word, length: Length, is_shared: bool) -> Word {
        let (opcode, length) = match length {
            Length::Fixed(count) => (Opcode::TypeArray, Some(self.uint(count))),
            Length::Specialized(count, _) => (Opcode::TypeArray, Some(self.id(count))),
            Length::Unsized => (Opcode::TypeRuntimeArray, None),
        };
        let operands: Vec<_> = [element].into_iter().chain(length).collect();
        if is_shared {
            return self.declare_once(opcode, 0, &operands);
        }
        let id = self.fresh();
        self.declare(opcode, None, id, &operands)
    }

    fn array_type(&mut self, ty: Ty, element: Word, length: Length, layout: Option<Layout>) -> Word {
        let id = self.array_of(element, length, layout.is_none());
        if let Some(layout) = layout {
            let stride = self.layouts.measure(&self.program.types, ty, layout).stride;
            self.decorate(id, None, Decoration::ArrayStride, Some(stride.max(4 * u32::from(stride == 0))));
        }
        id
    }

    /// In memory, the fields that take no space are left out.
    pub(super) fn is_stored(&self, field: Ty) -> bool {
        self.program.types.holds(field).contains(Holds::DATA)
    }

    fn struct_type(&mut self, key: Key, ty: Ty, layout: Option<Layout>) -> Word {
        let record = self.program.types.record(ty).expect("the caller saw a struct");
        let layout = layout.map(|layout| self.layouts.with_rule(layout.rule));
        let fields: Vec<_> = record
            .fields
            .iter()
            .enumerate()
            .filter(|(_, field)| layout.is_none() || self.is_stored(field.ty))
            .collect();
        let members: Vec<_> = fields
            .iter()
            .map(|(_, field)| self.laid_out(field.ty, layout.map(|layout| layout.of_field(field))))
            .collect();
        // A pointer among the members may have led back to this struct.
        if let Some(&made) = self.types.get(&key) {
            return made;
        }
        let id = self.fresh();
        self.declare(Opcode::TypeStruct, None, id, &members);
        self.name(id, None, &record.name);
        let offsets = layout.map(|layout| self.layouts.measure(&self.program.types, ty, layout).offsets);
        for (member, (index, field)) in (0..).zip(fields) {
            if layout.is_some() || self.debug_info != super::DebugInfo::None {
                self.name(id, Some(member), &field.name);
            }
            if let Some((layout, offsets)) = layout.zip(offsets.as_ref()) {
                self.place_member(id, member, offsets[index], field.ty, layout.of_field(field));
                self.mark_memory(id, Some(member), field.notes.flags);
            }
        }
        id
    }

    fn wrapper_type(&mut self, ty: Ty, layout: Layout) -> Word {
        let (member, id) = (self.laid_out(ty, Some(layout)), self.fresh());
        self.place_member(id, 0, 0, ty, layout);
        self.declare(Opcode::TypeStruct, None, id, &[member])
    }

    fn place_member(&mut self, id: Word, member: u32, offset: u32, ty: Ty, layout: Layout) {
        self.decorate(id, Some(member), Decoration::Offset, Some(offset));
        let ty = self.program.types.innermost(ty);
        if self.program.types.has_native_matrix(ty) && !self.is_stored_as_rows(ty, Some(layout)) {
            let stride = self.layouts.measure(&self.program.types, ty, layout).stride;
            // Our rows are SPIR-V's columns.
            self.decorate(
                id,
                Some(member),
                if layout.row_major { Decoration::ColMajor } else { Decoration::RowMajor },
                None,
            );
            self.decorate(id, Some(member), Decoration::MatrixStride, Some(stride));
        }
    }

    /// The key of what a device pointer points to.
    pub(super) fn pointee_key(&self, pointee: Ty, layout: Layout) -> Key {
        match self.program.types.get(pointee) {
            _ if self.program.types.has_native_matrix(pointee) => Key::Wrapper(pointee, layout),
            Shape::Pointer(..) => Key::Value(pointee, None),
            _ if self.program.types.holds(pointee).contains(Holds::UNSIZED) => Key::Block(pointee, layout),
            _ => Key::Value(pointee, Some(layout)),
        }
    }

    fn device_pointer(&mut self, key: Key, pointee: Ty, layout: Layout) -> Word {
        let (id, class) = (self.fresh(), StorageClass::PhysicalStorageBuffer);
        self.require(Capability::PhysicalStorageBufferAddresses);
        self.require_storage(pointee, class);
        let name = format!("{}*", self.program.types.show(pointee));
        if let Err(report) = crate::layout::check_place(
            &self.program.types,
            self.layouts,
            (&name, self.span),
            pointee,
            crate::layout::Place::Pointee,
            Some(layout),
        ) {
            self.reports.push(*report);
        }
        self.types.insert(key, id);
        self.open_pointers.insert(id, false);
        let target = self.keyed(self.pointee_key(pointee, layout));
        self.open_pointers.remove(&id);
        let stride = self.layouts.stride(&self.program.types, pointee, layout);
        self.decorate(id, None, Decoration::ArrayStride, Some(stride.max(1)));
        self.declare(Opcode::TypePointer, None, id, &[class as u32, target])
    }
}
