//! A pack's value is a struct of its elements, and so is a tuple's.

use super::Lowerer;
use super::places::Place;
use crate::diagnostics::Code;
use crate::hir::{ExprKind, ExprRef, Exprs, TypeId};
use crate::ir::{Field, Struct, Ty, Value};
use crate::lang::PackOp;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn pack_type(&mut self, elements: &[TypeId]) -> Ty {
        let mut fields = Vec::new();
        for (index, &element) in elements.iter().enumerate() {
            let ty = if element == TypeId::VOID { self.ty(self.hir.pack(&[])) } else { self.ty(element) };
            let mut field = Field::plain(format!("_{index}"), ty);
            field.notes.flags = self.hir.types.qualifiers(element);
            fields.push(field);
        }
        let ty = self.b.types.declare_struct();
        self.define(ty, Struct { name: "Tuple".into(), fields, ..Struct::default() })
    }

    fn length_of(&mut self, pack: TypeId) -> usize {
        let pack = self.concrete(pack);
        self.hir.elements_of(pack).map_or(0, <[_]>::len)
    }

    /// Does `work` once for each element of the pack.
    pub(super) fn for_each_element<T>(&mut self, pack: TypeId, mut work: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let length = self.length_of(pack);
        let outer = self.frame.element;
        let mut results = Vec::new();
        for index in 0..length {
            self.frame.element = Some(index);
            results.push(work(self));
        }
        self.frame.element = outer;
        results
    }

    /// For `Pack`, `Expand` and `OfPack`. With `by_value`, each element is read as soon as it is reached.
    pub(super) fn pack_place(&mut self, expr: ExprRef<'a>, by_value: bool) -> Place<'a> {
        let part = |this: &mut Self, part| if by_value { Place::Direct(this.value(part)) } else { this.place(part) };
        let elements = match expr.kind {
            ExprKind::Expand(element, pack) => self.for_each_element(pack, |this| part(this, element)),
            ExprKind::Pack(parts) => {
                let mut elements = Vec::new();
                for &written in parts {
                    let place = part(self, written);
                    elements.extend(if self.hir.is_pack(written.ty) {
                        self.elements(&place, written.ty)
                    } else {
                        vec![place]
                    });
                }
                elements
            }
            ExprKind::OfPack(op, pack) => {
                let whole = self.place(pack);
                let mut elements = self.elements(&whole, pack.ty);
                let last = elements.len().saturating_sub(1);
                match op {
                    PackOp::TrimFirst => elements.split_off(elements.len().min(1)),
                    PackOp::TrimLast => elements.drain(..last).collect(),
                    PackOp::First => return self.element(elements, 0, expr),
                    PackOp::Last => return self.element(elements, last, expr),
                    _ => return self.element(elements, self.frame.element.unwrap_or(0), expr),
                }
            }
            _ => unreachable!("only these make packs"),
        };
        Place::Pack(elements, self.ty(expr.ty))
    }

    fn element(&mut self, mut elements: Vec<Place<'a>>, index: usize, expr: ExprRef<'a>) -> Place<'a> {
        if index < elements.len() {
            return elements.swap_remove(index);
        }
        self.b.span = expr.span;
        Place::Direct(self.fail(Code::Generic, "this pack is shorter than another in its `expand`", Ty::INT))
    }

    fn elements(&mut self, pack: &Place<'a>, ty: TypeId) -> Vec<Place<'a>> {
        let element = |this: &mut Self, index: usize| {
            let index = this.b.uint(index as u32);
            this.part(pack.clone(), index)
        };
        (0..self.length_of(ty)).map(|index| element(self, index)).collect()
    }

    pub(super) fn build_pack(&mut self, items: &[TypeId], ty: Ty, build: fn(&mut Self, TypeId, Ty) -> Value) -> Value {
        let mut values = Vec::new();
        for (&item, index) in items.iter().zip(0..) {
            let part = self.b.types.part(ty, index);
            values.push(build(self, item, part));
        }
        self.b.construct(ty, &values)
    }

    pub(super) fn read_pack(&mut self, elements: &[Place<'a>], ty: Ty) -> Value {
        if self.b.types.part_count(ty) != Some(elements.len() as u32) {
            return self.b.undefined(ty);
        }
        let mut values = Vec::new();
        for (element, index) in elements.iter().zip(0..) {
            let value = self.read(element);
            let wanted = self.b.types.part(ty, index);
            values.push(if self.b[value].ty == wanted { value } else { self.b.zero(wanted) });
        }
        self.b.construct(ty, &values)
    }

    /// The values, with each pack's elements in its place.
    pub(super) fn spread_values(&mut self, exprs: Exprs<'a>) -> Vec<Value> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let value = self.value(expr);
            self.push_spread(value, expr.ty, &mut values);
        }
        values
    }

    pub(super) fn push_spread(&mut self, value: Value, ty: TypeId, values: &mut Vec<Value>) {
        if !self.hir.is_pack(ty) {
            return values.push(value);
        }
        let length = self.b.types.part_count(self.b[value].ty).unwrap_or(0);
        values.extend((0..length).map(|index| self.b.extract_at(value, index)));
    }
}
