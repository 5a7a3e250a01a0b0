//! Sizes, alignments, offsets and strides under each layout rule.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{BufferLayout, LayoutOptions};
use crate::ir::{
    Buffer, BufferKind, Field, Holds, Op, Placement, PointeeLayout, Program, Rule, Shape, Ty, Types, Value,
};
use crate::lang::{Flags, Scalar, Version};

/// A rule, and the order of the matrices that don't name their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub rule: Rule,
    pub row_major: bool,
    /// For the row of a matrix that [`Layout::spreads`]: each component has 16 bytes.
    pub is_spread: bool,
}

/// Sizes saturate; `placement` refuses what grows that large.
#[derive(Clone, Debug, Default)]
pub struct Measure {
    pub size: u32,
    pub align: u32,
    /// Between an array's elements, or a matrix's stored vectors.
    pub stride: u32,
    /// Of a struct's fields.
    pub offsets: Rc<[u32]>,
}

impl Layout {
    /// What holds a scalar in memory.
    pub fn stored(self, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::Bool if self.rule == Rule::C => Scalar::U8,
            Scalar::Bool => Scalar::U32,
            other => other,
        }
    }

    /// Whether a matrix is placed as a vector is: a lone column, and in Direct3D whatever takes only one register.
    pub fn is_one_vector(self, rows: u32, columns: u32) -> bool {
        let vectors = if self.row_major { rows } else { columns };
        vectors == 1 && (self.rule == Rule::Direct3D || rows > 1)
    }

    /// Direct3D gives each column a register, even if the matrix has only one row.
    pub fn spreads(self, shape: Shape) -> bool {
        self.rule == Rule::Direct3D && !self.row_major && matches!(shape, Shape::Matrix(_, 1, 2..))
    }

    /// For an element, a row or a component of `whole`.
    pub fn of_part(self, whole: Shape) -> Layout {
        Layout { is_spread: self.spreads(whole), ..self }
    }

    /// How a struct or an array gets between this layout and none.
    pub fn copying(self, types: &Types, ty: Ty, version: Version) -> Copying {
        let is_logical = version >= Version::V1_4
            && self.rule != Rule::Direct3D
            && types.piece_count(ty) > COPIED_BY_PARTS
            && !types.holds(ty).contains(Holds::BOOL)
            && keeps_its_parts(types, ty);
        if is_logical { Copying::Logical } else { Copying::ByParts }
    }

    pub fn of_field(self, field: &Field) -> Layout {
        Layout { row_major: row_major_by(field.notes.flags).unwrap_or(self.row_major), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copying {
    /// With `OpCopyLogical`.
    Logical,
    ByParts,
}

/// naga can't read `OpCopyLogical`, so it is kept for values with more pieces than this.
const COPIED_BY_PARTS: u32 = 32;

/// In memory, the fields that take no space are left out, and a matrix of one column may be a vector.
fn keeps_its_parts(types: &Types, ty: Ty) -> bool {
    let ty = types.innermost(ty);
    !matches!(types.get(ty), Shape::Matrix(_, 2.., 1))
        && types.fields(ty).iter().all(|field| types.has_data(field.ty) && keeps_its_parts(types, field.ty))
}

fn row_major_by(flags: Flags) -> Option<bool> {
    flags.intersects(Flags::MATRIX_ORDER).then_some(!flags.contains(Flags::COLUMN_MAJOR))
}

fn round_up(size: u32, align: u32) -> u32 {
    size.checked_next_multiple_of(align.max(1)).unwrap_or(u32::MAX)
}

pub struct Layouts {
    pub options: LayoutOptions,
    /// The structs that have been measured.
    known: RefCell<FxHashMap<(Ty, Layout), Measure>>,
}

impl Layouts {
    pub fn new(options: LayoutOptions) -> Self {
        Layouts { options, known: RefCell::default() }
    }

    /// For when structs have gained fields.
    pub fn forget(&self) {
        self.known.borrow_mut().clear();
    }

    pub fn with_rule(&self, rule: Rule) -> Layout {
        Layout { rule, row_major: self.options.row_major, is_spread: false }
    }

    /// The order of a matrix with these qualifiers.
    pub fn is_row_major(&self, flags: Flags) -> bool {
        row_major_by(flags).unwrap_or(self.options.row_major)
    }

    /// For what a pointer points to.
    pub fn natural(&self) -> Rule {
        if self.options.buffers == BufferLayout::C { Rule::C } else { Rule::Scalar }
    }

    pub fn of_buffer(&self, buffer: Buffer, placement: Placement) -> Layout {
        let is_uniform = buffer.kind.is_uniform();
        let is_pushed = matches!(placement, Placement::PushConstant | Placement::ShaderRecord);
        let is_bytes = matches!(buffer.kind, BufferKind::Bytes { .. });
        self.with_rule(buffer.rule.unwrap_or(match self.options.buffers {
            _ if is_bytes && self.options.std430_in_bytes => Rule::Std430,
            BufferLayout::Scalar => Rule::Scalar,
            BufferLayout::C => Rule::C,
            BufferLayout::Direct3D if is_uniform && !(is_pushed && self.options.dxc_rules.is_some()) => Rule::Direct3D,
            BufferLayout::Direct3D => Rule::Scalar,
            _ if is_bytes => Rule::Scalar,
            _ if is_uniform && !is_pushed => Rule::Std140,
            _ => Rule::Std430,
        }))
    }

    /// For what a pointer to device memory points to.
    pub fn behind(&self, types: &Types, pointer: Ty) -> Option<Layout> {
        let Shape::Pointer(_, Some(PointeeLayout { rule, row_major })) = types.get(pointer) else { return None };
        Some(Layout { row_major, ..self.with_rule(rule) })
    }

    /// For one part of a `whole` that has `layout`.
    pub fn of_part(&self, types: &Types, whole: Ty, layout: Layout, position: u32) -> Layout {
        match types.fields(whole).get(position as usize) {
            Some(field) => self.with_rule(layout.rule).of_field(field),
            None => layout.of_part(types.get(whole)),
        }
    }

    /// For what is at an address, if that is in a buffer or behind a pointer.
    pub fn at(&self, program: &Program, address: Value) -> Option<Layout> {
        let types = &program.types;
        match (program[address].op, &program[address].args[..]) {
            (Op::Pointee, &[pointer]) => self.behind(types, program[pointer].ty),
            (Op::Contents, &[buffer]) => {
                let resource = program.resource_of(buffer)?;
                Some(self.of_buffer(types.buffer(program[buffer].ty)?, resource.placement).of_field(&resource.field))
            }
            (Op::Access, &[whole, index]) => {
                let position = program.index_of(index).unwrap_or(0);
                Some(self.of_part(types, program.pointee_of(whole), self.at(program, whole)?, position))
            }
            _ => None,
        }
    }

    /// The distance between two of `ty` in an array.
    pub fn stride(&self, types: &Types, ty: Ty, layout: Layout) -> u32 {
        let element = self.measure(types, ty, layout);
        repeat(&element, 1, layout.rule).stride
    }

    /// The distance between the elements of a structured buffer.
    pub fn element_stride(&self, types: &Types, buffer: Ty) -> u32 {
        let buffer = types.buffer(buffer).expect("only a buffer has elements");
        self.measure(types, buffer.contents, self.of_buffer(buffer, Placement::None)).stride
    }

    pub fn measure(&self, types: &Types, ty: Ty, layout: Layout) -> Measure {
        let vector = |bytes: u32, count: u32| {
            let align = if matches!(layout.rule, Rule::Std140 | Rule::Std430) {
                bytes * count.next_power_of_two()
            } else {
                bytes
            };
            Measure { size: bytes * count, align, ..Default::default() }
        };
        match types.get(ty) {
            _ if !types.holds(ty).contains(Holds::DATA) => Measure {
                align: 1,
                offsets: vec![0; types.record(ty).map_or(0, |it| it.fields.len())].into(),
                ..Default::default()
            },
            Shape::Scalar(scalar) => vector(layout.stored(scalar).bytes(), 1),
            shape @ (Shape::Vector(scalar, count) | Shape::Matrix(scalar, _, count))
                if layout.is_spread || layout.spreads(shape) =>
            {
                repeat(&vector(layout.stored(scalar).bytes(), 1), count, layout.rule)
            }
            Shape::Vector(scalar, count) => vector(layout.stored(scalar).bytes(), count),
            Shape::Matrix(scalar, rows, columns) if layout.is_one_vector(rows, columns) => {
                let bytes = layout.stored(scalar).bytes();
                Measure { stride: bytes * columns, ..vector(bytes, rows * columns) }
            }
            Shape::Matrix(scalar, rows, columns) if layout.row_major || !types.is_native_matrix(ty) => {
                repeat(&vector(layout.stored(scalar).bytes(), columns), rows, layout.rule)
            }
            Shape::Matrix(scalar, rows, columns) => {
                repeat(&vector(layout.stored(scalar).bytes(), rows), columns, layout.rule)
            }
            Shape::Array(element, length) => {
                repeat(&self.measure(types, element, layout), length.count().unwrap_or(0), layout.rule)
            }
            Shape::Struct(_) => {
                // A field's order doesn't reach into a struct.
                let layout = self.with_rule(layout.rule);
                if let Some(known) = self.known.borrow().get(&(ty, layout)) {
                    return known.clone();
                }
                let measure = self.measure_struct(types, ty, layout);
                self.known.borrow_mut().insert((ty, layout), measure.clone());
                measure
            }
            _ => vector(8, 1),
        }
    }

    /// What `sizeof` gives: up to the last byte that is used.
    pub fn extent(&self, types: &Types, ty: Ty, layout: Layout) -> u32 {
        let measure = self.measure(types, ty, layout);
        match (types.get(ty), types.record(ty)) {
            (Shape::Array(element, length), _) if let Some(count @ 1..) = length.count() => {
                measure.stride.saturating_mul(count - 1).saturating_add(self.extent(types, element, layout))
            }
            (shape @ Shape::Matrix(scalar, rows, columns), _) if !layout.spreads(shape) => {
                let last = if layout.row_major || !types.is_native_matrix(ty) { columns } else { rows };
                measure.size - measure.stride + last * layout.stored(scalar).bytes()
            }
            (_, Some(record)) if layout.rule != Rule::C => {
                let end = |(field, offset): (&Field, &u32)| {
                    offset.saturating_add(self.extent(types, field.ty, layout.of_field(field)))
                };
                record.fields.iter().zip(measure.offsets.iter()).map(end).max().unwrap_or(0)
            }
            _ => measure.size,
        }
    }

    fn measure_struct(&self, types: &Types, ty: Ty, layout: Layout) -> Measure {
        let record = types.record(ty).expect("the caller saw a struct");
        let mut end = 0u32;
        let mut size = 0;
        let mut offsets = Vec::new();
        let mut align = if matches!(layout.rule, Rule::Std140 | Rule::Direct3D) { 16 } else { 1 };
        for field in &record.fields {
            let inner = self.measure(types, field.ty, layout.of_field(field));
            let mut offset = round_up(end, inner.align);
            if let (BufferLayout::Relaxed, Shape::Vector(scalar, _)) = (self.options.buffers, types.get(field.ty))
                && matches!(layout.rule, Rule::Std140 | Rule::Std430)
            {
                offset = relaxed_offset(round_up(end, layout.stored(scalar).bytes()), inner.size);
            }
            if layout.rule == Rule::Direct3D
                && inner.size > 0
                && offset / 16 != offset.saturating_add(inner.size - 1) / 16
            {
                offset = round_up(offset, 16);
            }
            offset = field.notes.offset.unwrap_or(offset);
            offsets.push(offset);
            end = offset.saturating_add(inner.size);
            (size, align) = (size.max(end), align.max(inner.align));
        }
        let size = if matches!(layout.rule, Rule::Scalar | Rule::Direct3D) { size } else { round_up(size, align) };
        Measure { size, align, stride: 0, offsets: offsets.into() }
    }
}

/// Vulkan's rule against an improper straddle.
fn relaxed_offset(tight: u32, size: u32) -> u32 {
    if tight % 16 + size.min(16) > 16 { round_up(tight, 16) } else { tight }
}

fn repeat(element: &Measure, count: u32, rule: Rule) -> Measure {
    let align = if matches!(rule, Rule::Std140 | Rule::Direct3D) { element.align.max(16) } else { element.align };
    let stride = round_up(element.size, align);
    let tail = if matches!(rule, Rule::Scalar | Rule::Direct3D) && count > 0 { stride - element.size } else { 0 };
    Measure {
        size: stride.checked_mul(count).map_or(u32::MAX, |size| size - tail),
        align,
        stride,
        ..Default::default()
    }
}
