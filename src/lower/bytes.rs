//! Bit casts, and loads and stores in byte-address buffers.

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::TypeId;
use crate::ir::{Builder, Holds, Length, Op, Placement, Rule, Shape, Ty, Value};
use crate::lang::{BinaryOp, Scalar};
use crate::layout::bytes::{self, Ordered, Piece, Walk, each_scalar};
use crate::layout::{Layout, Layouts};

/// A place in a byte-address buffer.
#[derive(Clone, Copy)]
pub struct Bytes {
    buffer: Value,
    start: Value,
    /// What `start` is known to be a multiple of, or zero.
    alignment: u32,
    /// The order of a matrix that is there.
    row_major: bool,
}

impl Bytes {
    fn is_aligned(self, offset: u32, to: u32) -> bool {
        self.alignment > 0 && (self.alignment | offset).is_multiple_of(to)
    }

    /// A vector moves whole where its offset is known to be aligned.
    fn move_piece(self, b: &mut Builder, layouts: &Layouts, piece: Piece) -> Value {
        match b.types.get(piece.ty) {
            Shape::Vector(scalar, count @ (2 | 4))
                if scalar != Scalar::Bool && self.is_aligned(piece.offset, scalar.bytes() * count) =>
            {
                self.move_whole(b, layouts, piece)
            }
            _ => each_scalar(b, piece, &mut |b, scalar| self.move_scalar(b, layouts, scalar)),
        }
    }

    /// Only words are sure to be aligned.
    fn move_scalar(self, b: &mut Builder, layouts: &Layouts, piece: Piece) -> Value {
        if self.is_aligned(piece.offset, 8) || b.types.scalar_of(piece.ty).is_none_or(|scalar| scalar.bits() < 64) {
            return self.move_whole(b, layouts, piece);
        }
        let pair = b.types.vector(Scalar::U32, 2);
        let halves = Piece { ty: pair, value: piece.value.map(|value| b.emit(Op::Bitcast, pair, &[value])), ..piece };
        let moved = self.move_piece(b, layouts, halves);
        piece.value.unwrap_or_else(|| b.emit(Op::Bitcast, piece.ty, &[moved]))
    }

    fn move_whole(self, b: &mut Builder, layouts: &Layouts, piece: Piece) -> Value {
        let offset = b.with_number(BinaryOp::Add, self.start, piece.offset.into());
        let address = view(b, layouts, self.buffer, offset, piece.ty);
        piece.value.inspect(|&value| b.store(address, value)).unwrap_or_else(|| b.load(address))
    }
}

/// The address of an element in a view of the buffer as an array of `element`.
pub fn view(b: &mut Builder, layouts: &Layouts, buffer: Value, offset: Value, element: Ty) -> Value {
    let size = layouts.stride(&b.types, element, layouts.with_rule(Rule::Scalar));
    let elements = b.types.intern(Shape::Array(element, Length::Unsized));
    let address = b.types.address(elements);
    let elements = b.emit(Op::Contents, address, &[buffer]);
    let index = b.with_number(BinaryOp::Shr, offset, size.max(1).ilog2().into());
    b.access(elements, index)
}

impl Lowerer<'_, '_> {
    /// Says whether a value of this type is small enough to be taken apart.
    pub(super) fn can_take_apart(&mut self, ty: Ty) -> bool {
        self.take_step() && self.can_expand(Some(self.b.types.piece_count(ty)))
    }

    pub(super) fn reinterpret(&mut self, value: Value, ty: Ty, same_size: bool) -> Value {
        let from = self.b[value].ty;
        let layout = self.layouts.with_rule(Rule::Scalar);
        // As in slangc, `reinterpret` takes a matrix in the order that a buffer would.
        let layout = Layout { row_major: layout.row_major || same_size, ..layout };
        let [have, want] = [from, ty].map(|ty| self.layouts.measure(&self.b.types, ty, layout).size);
        let is_plain = |ty| self.b.types.lanes(ty).is_some_and(|lanes| lanes.0 != Scalar::Bool);
        if from == ty || have == want && is_plain(from) && is_plain(ty) {
            return self.b.emit(Op::Bitcast, ty, &[value]);
        }
        let source = self.b.types.show(from);
        let target = self.b.types.show(ty);
        if (self.b.types.holds(from) | self.b.types.holds(ty)).intersects(Holds::OPAQUE | Holds::COOPERATIVE) {
            return self.fail(Code::Mismatch, format!("the bytes of a `{source}` can't be read as a `{target}`"), ty);
        }
        if same_size && have != want {
            let message = format!("a `{source}` has {have} bytes, but a `{target}` has {want}");
            return self.fail(Code::Mismatch, message, ty);
        }
        if !self.can_take_apart(from) || !self.can_take_apart(ty) {
            return self.b.undefined(ty);
        }
        bytes::reinterpret(&mut self.b, &self.layouts, value, ty, layout.row_major)
    }

    /// For a value of type `moved`.
    pub(super) fn bytes(&self, buffer: Value, start: Value, alignment: Value, moved: TypeId) -> Bytes {
        let implied = self.b.index_of(start).map_or(0, |start| 1 << start.trailing_zeros().min(5));
        let alignment = self.b.index_of(alignment).unwrap_or(0).max(implied);
        let is_legacy = self.layouts.options.dxc_rules.is_some_and(|it| it.row_major_bytes);
        Bytes { buffer, start, alignment, row_major: is_legacy || self.is_row_major(moved) }
    }

    /// Stores `value`, or loads a `ty` if there is none.
    pub(super) fn transfer(&mut self, place: Bytes, ty: Ty, value: Option<Value>) -> Value {
        let buffer = self.b.types.buffer(self.b[place.buffer].ty);
        let Some(buffer) = buffer.filter(|_| !self.b.types.holds(ty).intersects(Holds::OPAQUE | Holds::COOPERATIVE))
        else {
            let message = format!("a `{}` can't be in a byte-address buffer", self.b.types.show(ty));
            return self.fail(Code::Placement, message, ty);
        };
        if !self.can_take_apart(ty) {
            return self.b.undefined(ty);
        }
        let layouts = &self.layouts;
        let layout = Layout { row_major: place.row_major, ..layouts.of_buffer(buffer, Placement::None) };
        let walk = Walk { layouts, layout, ordered: Ordered::Native };
        let loaded =
            walk.over(&mut self.b, Piece { offset: 0, ty, value }, &mut |b, piece| place.move_piece(b, layouts, piece));
        if value.is_some() { self.b.undefined(Ty::VOID) } else { loaded }
    }
}
