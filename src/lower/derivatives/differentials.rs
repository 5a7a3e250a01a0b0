//! Values of `Differential` types: their arithmetic, and how they become shadows.

use super::Mode;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Known, Type, TypeId};
use crate::ir::{Holds, Ty, Value};
use crate::lang::{BinaryOp, Flags};
use crate::lower::Lowerer;
use crate::lower::dynamic::Operation;
use crate::source::{Span, sym};

/// The fields of an `Optional`.
const VALUE: u32 = 0;
const HAS_VALUE: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    ToShadow,
    ToDifferential,
}

/// An element or a field that has a part in the differential.
#[derive(Clone, Copy)]
struct Part {
    ty: TypeId,
    own: u32,
    in_differential: u32,
}

impl<'a> Lowerer<'_, 'a> {
    fn has_differential(&mut self, ty: TypeId) -> bool {
        let interface = self.hir.known_interface(Known::IDifferentiable);
        let ty = self.hir.types.unqualified(ty);
        self.hir.is_known_to_conform(ty, interface)
    }

    fn differentiable_parts(&mut self, ty: TypeId) -> Vec<Part> {
        let in_place = |(ty, index)| Part { ty, own: index, in_differential: index };
        if let Type::Array(element, _) = self.hir.types.get(ty) {
            let array = self.ty(ty);
            let count = self.b.types.part_count(array);
            let count = if self.can_expand(count) { count.unwrap_or(0) } else { 0 };
            return (0..count).map(|index| in_place((element, index))).collect();
        }
        if let Some(elements) = self.hir.elements_of(self.hir.tuple_pack(ty).unwrap_or(ty)) {
            return elements.iter().copied().zip(0..).map(in_place).collect();
        }
        let (differential, fields) = (self.hir.differential_of(ty), self.hir.fields_of(ty));
        let part = |(field, own): (crate::hir::Field, u32)| {
            let (in_differential, _) = self.hir.counterpart(&field, differential)?;
            self.has_differential(field.ty).then(|| Part {
                ty: self.hir.types.unqualified(field.ty),
                own,
                in_differential,
            })
        };
        fields.into_iter().zip(0..).filter_map(part).collect()
    }

    /// Tells the pass which structs and fields no derivative passes through.
    pub(in crate::lower) fn note_constant_parts(&mut self) {
        if self.b.derivatives.askers.is_empty() || self.hir.reports.has_errors() {
            return;
        }
        let lowered: Vec<_> = self.types.keys().copied().collect();
        lowered.into_iter().for_each(|declared| self.note_constant_parts_of(declared));
    }

    fn note_constant_parts_of(&mut self, declared: TypeId) {
        let record = self.hir.as_struct(declared).filter(|_| self.hir.tuple_pack(declared).is_none());
        let is_plain = record.is_some_and(|it| !self.hir[it.decl].flags.intersects(Flags::CLOSURE | Flags::INTRINSIC));
        if !is_plain && !self.hir.is_dynamic(declared) {
            return;
        }
        let ty = self.ty(declared);
        if self.b.derivatives.carrying_fields.contains_key(&ty) {
            return;
        }
        let has_differential = self.has_differential(declared);
        if has_differential && !is_plain {
            self.b.existentials.interfaces[&ty].is_differentiated = true;
            return;
        }
        let parts = if has_differential { self.differentiable_parts(declared) } else { Vec::new() };
        self.b.derivatives.carrying_fields.insert(ty, parts.iter().map(|part| part.own).collect());
    }

    /// Whether the place is in a field that has no derivative, in code that is differentiated.
    pub(in crate::lower) fn is_in_constant_field(&mut self, place: ExprRef<'a>) -> bool {
        let mut parts = std::iter::successors(Some(place), |part| part.whole());
        self.mode == Mode::Differentiated
            && parts.any(|part| {
                let ExprKind::Field(whole, index) = part.kind else { return false };
                let (declared, ty) = (self.concrete(whole.ty), self.ty(whole.ty));
                self.note_constant_parts_of(declared);
                self.b.derivatives.is_constant_field(ty, index)
            })
    }

    pub(in crate::lower) fn refuse_varying_pair(&mut self, ty: Ty, span: Span) {
        let ty = self.b.types.innermost(ty);
        if self.pair_types.contains(&ty) {
            let message = "a `DifferentialPair` can't pass between stages";
            self.hir.error(Code::Placement, span, message).note("pass its `p` and its `d` apart");
        } else if let Some(record) = self.b.types.record(ty).filter(|_| !self.pair_types.is_empty()) {
            record.fields.iter().for_each(|field| self.refuse_varying_pair(field.ty, span));
        }
    }

    /// Turns a differential of a `ty` into a shadow, or the reverse. `primal` is the value that it belongs to.
    pub(super) fn translate(&mut self, direction: Direction, ty: TypeId, primal: Option<Value>, value: Value) -> Value {
        let ty = self.hir.types.unqualified(ty);
        let differential = self.hir.differential_of(ty);
        let (own, other) = (self.ty(ty), self.ty(differential));
        let target = if direction == Direction::ToShadow { own } else { other };
        // An `Optional` holds a `bool`.
        if own == other && !self.b.types.holds(own).intersects(Holds::BOOL | Holds::DYNAMIC) || !self.take_step() {
            return value;
        }
        if self.hir.is_dynamic(ty) {
            let Some(primal) = primal else {
                let what =
                    "the differential of a result of interface type, outside the function that is differentiated";
                return self.refuse(Report::unsupported(self.blame(), what), target);
            };
            return self.request(Operation::Translate(direction), ty, &[primal, value], target);
        }
        let parts = self.differentiable_parts(ty);
        if self.hir.as_struct(ty).is_some() && self.has_parts_of_its_own(differential, parts.len()) {
            let what = format!("a differential with parts that match no field of `{}`", self.hir.show(ty));
            return self.refuse(Report::unsupported(self.blame(), what), target);
        }
        let count = self.b.types.part_count(target).unwrap_or(0);
        let mut built: Vec<_> = (0..count).map(|index| self.b.zero(self.b.types.part(target, index))).collect();
        for part in parts {
            let (from, to) = match direction {
                Direction::ToShadow => (part.in_differential, part.own),
                Direction::ToDifferential => (part.own, part.in_differential),
            };
            let (inner, given) = (primal.map(|it| self.b.extract_at(it, part.own)), self.b.extract_at(value, from));
            built[to as usize] = self.translate(direction, part.ty, inner, given);
        }
        if self.hir.as_known(ty) == Some(Known::Optional) {
            self.settle_presence(direction, primal, value, &mut built);
        }
        self.b.construct(target, &built)
    }

    /// A shadow would have no room for them.
    fn has_parts_of_its_own(&mut self, differential: TypeId, matched: usize) -> bool {
        self.hir.as_struct(differential).is_none() || self.differentiable_parts(differential).len() > matched
    }

    /// A differential that is `none` is zero. One that we give is there if the value is.
    fn settle_presence(&mut self, direction: Direction, primal: Option<Value>, given: Value, built: &mut [Value]) {
        if direction == Direction::ToShadow {
            let held = built[VALUE as usize];
            let (is_there, zero) = (self.b.extract_at(given, HAS_VALUE), self.b.zero(self.b[held].ty));
            built[VALUE as usize] = self.b.select(is_there, held, zero);
        } else {
            let is_there = primal.map(|it| self.b.extract_at(it, HAS_VALUE));
            built[HAS_VALUE as usize] = is_there.unwrap_or_else(|| self.b.boolean(true));
        }
    }

    /// `translate`, where the interface's value holds a `held`.
    pub(in crate::lower) fn translate_held(
        &mut self,
        direction: Direction,
        interface: TypeId,
        held: TypeId,
        params: &[Value],
    ) -> Value {
        let own = [interface, held];
        let other = own.map(|ty| self.hir.differential_of(ty));
        let (from, to) = if direction == Direction::ToShadow { (other, own) } else { (own, other) };
        let primal = self.unwrap(params[0], interface, held);
        let given = self.unwrap(params[1], from[0], from[1]);
        let value = self.translate(direction, held, Some(primal), given);
        self.wrap(value, to[1], to[0])
    }

    pub(in crate::lower) fn add_differentials(&mut self, ty: TypeId, a: Value, b: Value) -> Value {
        if self.b.types.scalar_of(self.b[a].ty).is_some() {
            return self.b.binary(BinaryOp::Add, a, b);
        }
        self.map_differential(ty, a, |this, part, left| {
            let right = this.b.extract_at(b, part.own);
            let add = this.hir.requirement_named(Known::IDifferentiable, sym::DADD, part.ty);
            this.invoke(add, &[left, right])
        })
    }

    /// The generic arguments are the types of the differential and of the factor.
    pub(in crate::lower) fn scale_differential(&mut self, generics: &[TypeId], d: Value, factor: Value) -> Value {
        if self.b.types.scalar_of(self.b[d].ty).is_some() {
            let factor = self.b.convert(factor, self.b[d].ty);
            return self.b.binary(BinaryOp::Mul, d, factor);
        }
        self.map_differential(generics[0], d, |this, part, inner| {
            let scale = this.hir.requirement_named(Known::IDifferentiable, sym::DMUL, part.ty);
            this.invoke(DeclRef { args: this.hir.slice(&[part.ty, generics[1]]), ..scale }, &[factor, inner])
        })
    }

    /// The value, with each of its differentiable parts changed.
    fn map_differential(
        &mut self,
        ty: TypeId,
        value: Value,
        mut change: impl FnMut(&mut Self, Part, Value) -> Value,
    ) -> Value {
        let (parts, whole) = (self.differentiable_parts(ty), self.b[value].ty);
        if parts.is_empty() {
            return value;
        }
        let count = self.b.types.part_count(whole).unwrap_or(0);
        let mut built: Vec<_> = (0..count).map(|index| self.b.extract_at(value, index)).collect();
        for part in parts {
            built[part.own as usize] = change(self, part, built[part.own as usize]);
        }
        self.b.construct(whole, &built)
    }
}
