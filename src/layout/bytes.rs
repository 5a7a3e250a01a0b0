//! Values as bytes: takes one apart into the scalars at their offsets, and builds another from those.

use super::{Layout, Layouts};
use crate::ir::{Builder, Op, Rule, Shape, Ty, Value};
use crate::lang::{BinaryOp, Scalar};

/// Does something with one piece at an offset. It gets the old value if there is one, and gives the new.
pub type Visit<'v> = dyn FnMut(&mut Builder, Piece) -> Value + 'v;

#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: u32,
    pub ty: Ty,
    pub value: Option<Value>,
}

/// Which matrices heed a layout's order. In a buffer, those that SPIR-V has no type for are always by rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ordered {
    Native,
    All,
}

/// A walk over the scalars, vectors and pointers of a type whose arrays all have fixed lengths.
#[derive(Clone, Copy)]
pub struct Walk<'w> {
    pub layouts: &'w Layouts,
    pub layout: Layout,
    pub ordered: Ordered,
}

impl Walk<'_> {
    pub fn over(self, b: &mut Builder, whole: Piece, visit: &mut Visit<'_>) -> Value {
        match b.types.get(whole.ty) {
            Shape::Matrix(scalar, rows, columns)
                if !self.layout.row_major && (self.ordered == Ordered::All || b.types.is_native_matrix(whole.ty)) =>
            {
                let ty = b.types.intern(Shape::Matrix(scalar, columns, rows));
                let flipped = Piece { ty, value: whole.value.map(|value| b.transpose(value)), ..whole };
                let walked = Walk { layout: Layout { row_major: true, ..self.layout }, ..self }.over(b, flipped, visit);
                b.transpose(walked)
            }
            Shape::Matrix(..) | Shape::Array(..) | Shape::Struct(_) => self.over_parts(b, whole, visit),
            _ => visit(b, whole),
        }
    }

    fn over_parts(self, b: &mut Builder, whole: Piece, visit: &mut Visit<'_>) -> Value {
        let measure = self.layouts.measure(&b.types, whole.ty, self.layout);
        // A buffer's order for a matrix doesn't reach into a struct.
        let inside =
            if self.ordered == Ordered::Native { self.layouts.with_rule(self.layout.rule) } else { self.layout };
        b.build_parts(whole.ty, |b, index, ty| {
            let (at, layout) = match b.types.fields(whole.ty).get(index as usize) {
                Some(field) => (measure.offsets[index as usize], inside.of_field(field)),
                None => (index * measure.stride, self.layout),
            };
            let part = Piece { offset: whole.offset + at, ty, value: whole.value.map(|it| b.extract_at(it, index)) };
            Walk { layout, ..self }.over(b, part, visit)
        })
    }
}

/// The scalar that stands for a `bool` or a pointer in memory.
fn stored_scalar(b: &Builder, ty: Ty) -> Scalar {
    b.types.scalar_of(ty).map_or(Scalar::U64, |scalar| if scalar == Scalar::Bool { Scalar::U32 } else { scalar })
}

/// Applies `visit` to each scalar, as the type that it has in memory.
pub fn each_scalar(b: &mut Builder, whole: Piece, visit: &mut Visit<'_>) -> Value {
    let scalar = stored_scalar(b, whole.ty);
    let count = b.types.part_count(whole.ty).unwrap_or(1);
    let stored = b.types.vector(scalar, count);
    let value = whole.value.map(|value| b.convert(value, stored));
    let component = |index: u32| {
        let value = value.map(|value| b.extract_at(value, index));
        visit(b, Piece { offset: whole.offset + index * scalar.bytes(), ty: Ty::scalar(scalar), value })
    };
    let parts: Vec<_> = (0..count).map(component).collect();
    let built = b.construct(stored, &parts);
    b.convert(built, whole.ty)
}

/// The `ty` that has the value's bytes, and zeros where that has none. Both are under the scalar rule.
pub fn reinterpret(b: &mut Builder, layouts: &Layouts, value: Value, ty: Ty, row_major: bool) -> Value {
    let walk = Walk { layouts, layout: Layout { row_major, ..layouts.with_rule(Rule::Scalar) }, ordered: Ordered::All };
    let mut scalars = Vec::new();
    let mut gather = |_: &mut Builder, piece: Piece| {
        let scalar = piece.value.expect("the walk was given a value");
        scalars.push((piece.offset, scalar));
        scalar
    };
    let source = Piece { offset: 0, ty: b[value].ty, value: Some(value) };
    walk.over(b, source, &mut |b, piece| each_scalar(b, piece, &mut gather));
    scalars.sort_by_key(|&(offset, _)| offset);
    walk.over(b, Piece { offset: 0, ty, value: None }, &mut |b, piece| {
        each_scalar(b, piece, &mut |b, wanted| scalar_from(b, &scalars, wanted))
    })
}

fn scalar_from(b: &mut Builder, scalars: &[(u32, Value)], wanted: Piece) -> Value {
    let unsigned = |scalar: Scalar| Ty::scalar(Scalar::integer(scalar.bits(), false));
    let (start, stored) = (wanted.offset, stored_scalar(b, wanted.ty));
    let mut bits = b.zero(unsigned(stored));
    let first = scalars.partition_point(|&(offset, _)| offset + 8 <= start);
    for &(offset, piece) in scalars[first..].iter().take_while(|&&(offset, _)| offset < start + stored.bytes()) {
        let scalar = stored_scalar(b, b[piece].ty);
        if offset + scalar.bytes() > start {
            let raw = b.emit(Op::Bitcast, unsigned(scalar), &[piece]);
            let lowered = b.with_number(BinaryOp::Shr, raw, i64::from(start.saturating_sub(offset)) * 8);
            let resized = b.convert(lowered, unsigned(stored));
            let placed = b.with_number(BinaryOp::Shl, resized, i64::from(offset.saturating_sub(start)) * 8);
            bits = b.binary(BinaryOp::BitOr, bits, placed);
        }
    }
    b.emit(Op::Bitcast, wanted.ty, &[bits])
}
