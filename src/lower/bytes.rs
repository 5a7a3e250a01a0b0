//! Values as bytes: bit casts, and loads and stores in byte-address buffers.

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::TypeId;
use crate::ir::{Holds, Length, Op, Placement, Rule, Shape, Ty, Value};
use crate::lang::{BinaryOp, Scalar};
use crate::layout::Layout;

/// Does something with one scalar, vector or pointer at an offset. It gets the old value if there is one, and gives the new.
type Visit<'v, L> = dyn FnMut(&mut L, u32, Ty, Option<Value>) -> Value + 'v;

/// Which matrices heed a layout's order. In a buffer, those that SPIR-V has no type for are always by rows.
#[derive(Clone, Copy, PartialEq)]
enum Ordered {
    Native,
    All,
}

/// A place in a byte-address buffer.
#[derive(Clone, Copy)]
pub struct Bytes {
    buffer: Value,
    start: Value,
    /// What `start` is known to be a multiple of, or zero.
    alignment: Value,
    /// The order of a matrix that is there.
    row_major: bool,
}

impl Lowerer<'_, '_> {
    fn walk(
        &mut self,
        ty: Ty,
        (layout, ordered): (Layout, Ordered),
        offset: u32,
        value: Option<Value>,
        visit: &mut Visit<'_, Self>,
    ) -> Value {
        let (measure, record) = (self.layouts.measure(&self.b.types, ty, layout), self.b.types.record(ty));
        match self.b.types.get(ty) {
            Shape::Matrix(scalar, rows, columns)
                if !layout.row_major && (ordered == Ordered::All || self.b.types.is_native_matrix(ty)) =>
            {
                let (flipped, value) = (
                    self.b.types.intern(Shape::Matrix(scalar, columns, rows)),
                    value.map(|value| self.b.transpose(value)),
                );
                let walked = self.walk(flipped, (Layout { row_major: true, ..layout }, ordered), offset, value, visit);
                self.b.transpose(walked)
            }
            Shape::Matrix(..) | Shape::Array(..) | Shape::Struct(_) => {
                if !self.take_step() || !self.can_expand(Some(self.b.types.piece_count(ty))) {
                    return self.b.undefined(ty);
                }
                // A buffer's order for a matrix doesn't reach into a struct.
                let inside = if ordered == Ordered::Native { self.layouts.with_rule(layout.rule) } else { layout };
                let mut parts = Vec::new();
                for index in 0..self.b.types.part_count(ty).unwrap_or(0) {
                    let (part, value) =
                        (self.b.types.part(ty, index), value.map(|value| self.b.extract_at(value, index)));
                    let (at, layout) = record.as_ref().map_or((index * measure.stride, layout), |it| {
                        (measure.offsets[index as usize], inside.of_field(&it.fields[index as usize]))
                    });
                    parts.push(self.walk(part, (layout, ordered), offset + at, value, visit));
                }
                self.b.construct(ty, &parts)
            }
            _ => visit(self, offset, ty, value),
        }
    }

    /// The scalar that stands for a `bool` or a pointer in memory.
    fn stored_scalar(&self, ty: Ty) -> Scalar {
        self.b
            .types
            .scalar_of(ty)
            .map_or(Scalar::U64, |scalar| if scalar == Scalar::Bool { Scalar::U32 } else { scalar })
    }

    /// Applies `visit` to each scalar, as the type that it has in memory.
    fn each_scalar(&mut self, offset: u32, ty: Ty, value: Option<Value>, visit: &mut Visit<'_, Self>) -> Value {
        let (scalar, count) = (self.stored_scalar(ty), self.b.types.part_count(ty).unwrap_or(1));
        let stored = self.b.types.vector(scalar, count);
        let value = value.map(|value| self.b.convert(value, stored));
        let component = |index: u32| {
            let part = value.map(|value| self.b.extract_at(value, index));
            visit(self, offset + index * scalar.bytes(), Ty::scalar(scalar), part)
        };
        let parts: Vec<_> = (0..count).map(component).collect();
        let whole = self.b.construct(stored, &parts);
        self.b.convert(whole, ty)
    }

    pub(super) fn reinterpret(&mut self, value: Value, ty: Ty, same_size: bool) -> Value {
        let (from, layout) = (self.b[value].ty, self.layouts.with_rule(Rule::Scalar));
        // As in slangc, `reinterpret` takes a matrix in the order that a buffer would.
        let layout = Layout { row_major: layout.row_major || same_size, ..layout };
        let [have, want] = [from, ty].map(|ty| self.layouts.measure(&self.b.types, ty, layout).size);
        let is_plain = |ty| self.b.types.lanes(ty).is_some_and(|lanes| lanes.0 != Scalar::Bool);
        if from == ty || have == want && is_plain(from) && is_plain(ty) {
            return self.b.emit(Op::Bitcast, ty, &[value]);
        }
        let (source, target) = (self.b.types.show(from), self.b.types.show(ty));
        if (self.b.types.holds(from) | self.b.types.holds(ty)).intersects(Holds::OPAQUE) {
            return self.fail(Code::Mismatch, format!("the bytes of a `{source}` can't be read as a `{target}`"), ty);
        } else if same_size && have != want {
            return self.fail(
                Code::Mismatch,
                format!("a `{source}` has {have} bytes, but a `{target}` has {want}"),
                ty,
            );
        }
        let mut pieces = Vec::new();
        let mut gather = |_: &mut Self, offset, _, scalar: Option<Value>| {
            *scalar.inspect(|&scalar| pieces.push((offset, scalar))).get_or_insert(value)
        };
        self.walk(from, (layout, Ordered::All), 0, Some(value), &mut |this, offset, ty, value| {
            this.each_scalar(offset, ty, value, &mut gather)
        });
        pieces.sort_by_key(|piece| piece.0);
        self.walk(ty, (layout, Ordered::All), 0, None, &mut |this, offset, ty, _| {
            this.each_scalar(offset, ty, None, &mut |this, offset, ty, _| this.scalar_from(&pieces, offset, ty))
        })
    }

    fn scalar_from(&mut self, pieces: &[(u32, Value)], start: u32, ty: Ty) -> Value {
        let unsigned = |scalar: Scalar| Ty::scalar(Scalar::integer(scalar.bits(), false));
        let wanted = self.stored_scalar(ty);
        let mut bits = self.b.zero(unsigned(wanted));
        let first = pieces.partition_point(|piece| piece.0 + 8 <= start);
        for &(offset, piece) in pieces[first..].iter().take_while(|piece| piece.0 < start + wanted.bytes()) {
            let scalar = self.stored_scalar(self.b[piece].ty);
            if offset + scalar.bytes() > start {
                let raw = self.b.emit(Op::Bitcast, unsigned(scalar), &[piece]);
                let lowered = self.with_number(BinaryOp::Shr, raw, i64::from(start.saturating_sub(offset)) * 8);
                let resized = self.b.convert(lowered, unsigned(wanted));
                let placed = self.with_number(BinaryOp::Shl, resized, i64::from(offset.saturating_sub(start)) * 8);
                bits = self.b.binary(BinaryOp::BitOr, bits, placed);
            }
        }
        self.b.emit(Op::Bitcast, ty, &[bits])
    }

    /// The address of an element in a view of the buffer as an array of `element`.
    pub(super) fn view(&mut self, buffer: Value, offset: Value, element: Ty) -> Value {
        let size = self.layouts.stride(&self.b.types, element, self.layouts.with_rule(Rule::Scalar));
        let elements = self.b.types.intern(Shape::Array(element, Length::Unsized));
        let address = self.b.types.address(elements);
        let (elements, index) = (
            self.b.emit(Op::Contents, address, &[buffer]),
            self.with_number(BinaryOp::Shr, offset, size.max(1).ilog2().into()),
        );
        self.b.access(elements, index)
    }

    /// For a value of type `moved`.
    pub(super) fn bytes(&self, buffer: Value, start: Value, alignment: Value, moved: TypeId) -> Bytes {
        Bytes { buffer, start, alignment, row_major: self.is_row_major(moved) }
    }

    /// Stores `value`, or loads a `ty` if there is none.
    pub(super) fn transfer(&mut self, place: Bytes, ty: Ty, value: Option<Value>) -> Value {
        let Bytes { buffer, start, alignment, row_major } = place;
        let Some(kind) =
            self.b.types.buffer(self.b[buffer].ty).filter(|_| !self.b.types.holds(ty).intersects(Holds::OPAQUE))
        else {
            return self.fail(
                Code::Placement,
                format!("a `{}` can't be in a byte-address buffer", self.b.types.show(ty)),
                ty,
            );
        };
        // A vector moves whole where its offset is known to be aligned.
        let known = self
            .b
            .index_of(start)
            .map_or(0, |start| 1 << start.trailing_zeros().min(5))
            .max(self.b.index_of(alignment).unwrap_or(0));
        let layout = Layout { row_major, ..self.layouts.of_buffer(kind, Placement::None) };
        let mut transfer = |this: &mut Self, offset: u32, ty: Ty, value: Option<Value>| {
            let is_aligned = known > 0 && (known | offset).is_multiple_of(8);
            let offset = this.with_number(BinaryOp::Add, start, offset.into());
            if !is_aligned && matches!(this.b.types.get(ty), Shape::Scalar(scalar) if scalar.bits() == 64) {
                // Only words are sure to be aligned.
                let (pair, word) = (this.b.types.vector(Scalar::U32, 2), this.b.uint(4));
                let halves = value.map(|value| this.b.emit(Op::Bitcast, pair, &[value]));
                let moved = this.transfer(Bytes { start: offset, alignment: word, ..place }, pair, halves);
                return value.unwrap_or_else(|| this.b.emit(Op::Bitcast, ty, &[moved]));
            }
            let address = this.view(buffer, offset, ty);
            value.inspect(|&value| this.b.store(address, value)).unwrap_or_else(|| this.b.load(address))
        };
        let result = self.walk(ty, (layout, Ordered::Native), 0, value, &mut |this, offset, ty, value| match this
            .b
            .types
            .get(ty)
        {
            Shape::Vector(scalar, count @ (2 | 4))
                if scalar != Scalar::Bool && known > 0 && (known | offset).is_multiple_of(scalar.bytes() * count) =>
            {
                transfer(this, offset, ty, value)
            }
            _ => this.each_scalar(offset, ty, value, &mut transfer),
        });
        if value.is_some() { self.b.undefined(Ty::VOID) } else { result }
    }
}
