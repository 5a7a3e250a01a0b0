//! Types for memory that the host sees. naga places every member by WGSL's rule, so padding is spelled out until that rule
//! gives our offsets. Where no type can, the buffer is words instead (`raw.rs`).

use std::rc::Rc;

use naga::{StructMember, TypeInner};
use rustc_hash::FxHashMap;

use super::types::member;
use super::{Translator, Type};
use crate::ir::{Holds, Shape, Ty};
use crate::lang::Scalar;
use crate::layout::Layout;

/// What each platform's uniform buffers align arrays and structs to.
pub const REGISTER: u32 = 16;

pub struct Stored {
    pub ty: Type,
    pub form: Form,
}

pub enum Form {
    /// The value's own type.
    Plain,
    /// A `uint` for each `bool`.
    Truth,
    /// A float is stored as its bits.
    Atomic,
    /// Vectors of `lanes` components, which may be more than the value's.
    Matrix {
        by_columns: bool,
        lanes: u32,
    },
    Array(Rc<Stored>),
    /// An element in a struct with its padding.
    Padded(Rc<Stored>),
    /// For each field that is stored, its member.
    Struct(Vec<Option<(u32, Rc<Stored>)>>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Memory {
    pub layout: Layout,
    pub is_uniform: bool,
    /// Nothing follows it, so it needs no padding at its end.
    pub is_whole: bool,
}

#[derive(Default)]
pub struct Known {
    pub layouter: naga::proc::Layouter,
    types: FxHashMap<(Ty, Memory), Option<Rc<Stored>>>,
}

/// The fields that lead to each number that is used atomically.
type Atomics<'a> = &'a [&'a [u32]];

impl Translator<'_> {
    pub(super) fn stored(&mut self, ty: Ty, memory: Memory, atomics: Atomics<'_>) -> Option<Rc<Stored>> {
        if !atomics.is_empty() {
            return self.new_stored(ty, memory, atomics).map(Rc::new);
        }
        if let Some(known) = self.stored.types.get(&(ty, memory)) {
            return known.clone();
        }
        let stored = self.new_stored(ty, memory, atomics).map(Rc::new);
        self.stored.types.entry((ty, memory)).or_insert(stored).clone()
    }

    fn plain(&mut self, ty: Ty) -> Option<Stored> {
        Some(Stored { ty: self.ty(ty).ok()?, form: Form::Plain })
    }

    fn new_stored(&mut self, ty: Ty, memory: Memory, atomics: Atomics<'_>) -> Option<Stored> {
        let (types, layout) = (&self.program.types, memory.layout);
        let stride = self.layouts.measure(types, ty, layout).stride;
        match types.get(ty) {
            shape if layout.spreads(shape) => None,
            Shape::Scalar(scalar) if !atomics.is_empty() => {
                let stored = self.scalar(if scalar == Scalar::F32 { Scalar::U32 } else { scalar }).ok()?;
                (stored.width >= 4)
                    .then(|| Stored { ty: self.declare(None, TypeInner::Atomic(stored)), form: Form::Atomic })
            }
            Shape::Vector(scalar, _) if !atomics.is_empty() => self.sequence(ty, scalar.bytes(), memory, atomics),
            Shape::Scalar(Scalar::Bool) | Shape::Vector(Scalar::Bool, _) => {
                let lanes = types.part_count(ty).unwrap_or(1);
                (layout.stored(Scalar::Bool) == Scalar::U32)
                    .then(|| Stored { ty: self.numbers_type(naga::Scalar::U32, lanes), form: Form::Truth })
            }
            Shape::Scalar(_) | Shape::Vector(..) => self.plain(ty),
            Shape::Matrix(scalar, rows, columns) if types.is_native_matrix(ty) => {
                let by_columns = !layout.row_major;
                let (count, least) = if by_columns { (columns, rows) } else { (rows, columns) };
                let lanes = (least..=4).find(|lanes| lanes.next_power_of_two() * scalar.bytes() == stride)?;
                if !atomics.is_empty() || memory.is_uniform && !stride.is_multiple_of(REGISTER) {
                    return None;
                }
                let form = if by_columns || lanes > least { Form::Matrix { by_columns, lanes } } else { Form::Plain };
                Some(Stored { ty: self.matrix_type(self.scalar(scalar).ok()?, count, lanes), form })
            }
            Shape::Matrix(..) | Shape::Array(..) => self.sequence(ty, stride, memory, atomics),
            Shape::Struct(_) => self.record(ty, memory, atomics),
            _ => None,
        }
    }

    fn sequence(&mut self, ty: Ty, stride: u32, memory: Memory, atomics: Atomics<'_>) -> Option<Stored> {
        let types = &self.program.types;
        let count = self.length_of(ty);
        if memory.is_uniform && !stride.is_multiple_of(REGISTER) {
            return None;
        }
        let mut element = self.stored(types.part(ty, 0), Memory { is_whole: false, ..memory }, atomics)?;
        let extent = self.extent(element.ty);
        if extent.stride() < stride {
            let mut members = vec![member("value", element.ty)];
            self.pad(&mut members, extent.size, stride)?;
            element = Rc::new(Stored { ty: self.struct_type("Padded", members), form: Form::Padded(element) });
        }
        match element.form {
            _ if self.extent(element.ty).stride() != stride => None,
            Form::Plain => self.plain(ty),
            _ => Some(Stored { ty: self.array_type(element.ty, count), form: Form::Array(element) }),
        }
    }

    fn record(&mut self, ty: Ty, memory: Memory, atomics: Atomics<'_>) -> Option<Stored> {
        let types = &self.program.types;
        let (fields, measure) = (types.fields(ty), self.layouts.measure(types, ty, memory.layout));
        // A field that the platform has no type for is padding. Code that uses it is refused.
        let is_kept = |&index: &usize| {
            let inner = types.innermost(fields[index].ty);
            types.has_data(fields[index].ty)
                && (types.is_struct(inner) || types.scalar_of(inner).is_some_and(|it| self.has_scalar(it)))
        };
        let mut order: Vec<_> = (0..fields.len()).filter(is_kept).collect();
        order.sort_by_key(|&index| measure.offsets[index]);

        let (mut members, mut placed, mut end) = (Vec::new(), vec![None; fields.len()], 0u32);
        for index in order {
            let (field, offset) = (&fields[index], measure.offsets[index]);
            let layout = self.layouts.of_part(types, ty, memory.layout, index as u32);
            let inside: Vec<_> = atomics.iter().filter_map(|path| path.strip_prefix(&[index as u32])).collect();
            let stored = self.stored(field.ty, Memory { layout, is_whole: false, ..memory }, &inside)?;
            let extent = self.extent(stored.ty);
            let align = if memory.is_uniform && types.lanes(field.ty).is_none() { REGISTER } else { 1 };
            // naga has an array without a size only as a buffer's own member.
            let ends_deeper = types.is_struct(field.ty) && types.holds(field.ty).contains(Holds::UNSIZED);
            if ends_deeper || offset < end || !offset.is_multiple_of(extent.align.max(align)) {
                return None;
            }
            if end.next_multiple_of(extent.align) != offset {
                self.pad(&mut members, end, offset)?;
            }
            end = offset.checked_add(extent.size.checked_next_multiple_of(align)?)?;
            members.push(member(&field.name, stored.ty));
            placed[index] = Some((members.len() as u32 - 1, stored));
        }
        let align = members.iter().map(|it| self.extent(it.ty).align).max().unwrap_or(1);
        let size = if memory.is_uniform { measure.size.checked_next_multiple_of(REGISTER)? } else { measure.size };
        if members.is_empty() || !memory.is_whole && end.next_multiple_of(align) < size {
            self.pad(&mut members, end, size)?;
        }
        let is_as_declared = |(index, it): (usize, &Option<(u32, Rc<Stored>)>)| {
            it.as_ref().is_some_and(|(member, stored)| *member as usize == index && matches!(stored.form, Form::Plain))
        };
        if members.len() == fields.len() && placed.iter().enumerate().all(is_as_declared) {
            return self.plain(ty);
        }
        Some(Stored { ty: self.struct_type(&types.show(ty), members), form: Form::Struct(placed) })
    }

    fn pad(&mut self, members: &mut Vec<StructMember>, mut from: u32, to: u32) -> Option<()> {
        while from < to {
            let room = to - from;
            let size = [REGISTER, 8, 4, 2].into_iter().find(|&size| from.is_multiple_of(size) && size <= room)?;
            let mut ty = match size {
                2 => self.numbers_type(naga::Scalar::F16, 1),
                _ => self.numbers_type(naga::Scalar::U32, size / 4),
            };
            let count = if size == REGISTER { room / size } else { 1 };
            if count > 1 {
                ty = self.array_type(ty, Some(count));
            }
            members.push(member("padding", ty));
            from += size * count;
        }
        Some(())
    }
}
