//! Where the type in an interface's value is plain to see, the held value itself stands in for it: in an argument, in a
//! local that never changes, and in a struct or a lambda made of those. Such a value is *narrow*. A function gets an
//! instance for each, so that it needs no dispatch, and a lambda can call another of its own interface.
//!
//! Only what this file gives can be narrow. It shows in the value's type, which is then not the declared one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Exprs, TypeId};
use crate::ir::{Holds, Struct, Ty, Value};

#[derive(Default)]
pub struct Narrowing {
    /// The type that a narrow value of an interface holds.
    held: FxHashMap<Ty, TypeId>,
    /// By the declared struct and the types of its fields.
    structs: FxHashMap<(Ty, Vec<Ty>), Ty>,
    made: FxHashSet<Ty>,
}

impl Narrowing {
    /// Whether it is a struct with narrow fields. Those can nest without end, as generic arguments can.
    pub fn has_made(&self, ty: Ty) -> bool {
        self.made.contains(&ty)
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn is_narrow(&self, given: Ty, declared: Ty) -> bool {
        given != declared
            && if self.b.types.is_dynamic(declared) {
                self.narrowing.held.contains_key(&given)
            } else {
                self.narrowing.has_made(given)
            }
    }

    /// The type that a narrow value of the interface holds.
    pub(super) fn known_held(&mut self, value: Value, interface: TypeId) -> Option<TypeId> {
        let held = *self.narrowing.held.get(&self.b[value].ty)?;
        self.hir.is_dynamic(interface).then_some(held)
    }

    /// The expression's value, which may be narrow.
    pub(super) fn narrow_value(&mut self, expr: ExprRef<'a>) -> Value {
        match expr.kind {
            ExprKind::Wrap(inner) => {
                let value = self.narrow_value(inner);
                let from = self.concrete(inner.ty);
                let to = self.concrete(expr.ty);
                self.b.span = expr.span;
                self.dynamic.written.push((to, from));
                self.narrow_wrap(value, from, to)
            }
            ExprKind::Aggregate(parts) if self.has_dynamic_fields(expr.ty, parts) => self.narrow_struct(expr.ty, parts),
            _ => self.narrow_place(expr).unwrap_or_else(|| self.value(expr)),
        }
    }

    pub(super) fn narrow_wrap(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let can_stay = if self.hir.is_dynamic(from) {
            self.known_held(value, from).is_some()
        } else {
            // Two types may be one in the IR, as an enum and its integer are.
            *self.narrowing.held.entry(self.b[value].ty).or_insert(from) == from
        };
        if can_stay { value } else { self.wrap(value, from, to) }
    }

    fn has_dynamic_fields(&mut self, declared: TypeId, parts: Exprs<'a>) -> bool {
        if self.hir.as_struct(declared).is_none() || self.hir.tuple_pack(declared).is_some() {
            return false;
        }
        let ty = self.ty(declared);
        self.b.types.holds(ty).contains(Holds::DYNAMIC) && self.b.types.fields(ty).len() == parts.len()
    }

    fn narrow_struct(&mut self, declared: TypeId, parts: Exprs<'a>) -> Value {
        let values: Vec<_> = parts.iter().map(|part| self.narrow_value(part)).collect();
        let key = (self.ty(declared), values.iter().map(|&value| self.b[value].ty).collect::<Vec<_>>());
        let ty = self.narrowing.structs.get(&key).copied().unwrap_or_else(|| self.with_field_types(key.0, &key.1));
        self.narrowing.structs.insert(key, ty);
        self.b.construct(ty, &values)
    }

    fn with_field_types(&mut self, declared: Ty, given: &[Ty]) -> Ty {
        let mut fields = self.b.types.fields(declared).to_vec();
        if !fields.iter().zip(given).any(|(field, &ty)| self.is_narrow(ty, field.ty)) {
            return declared;
        }
        fields.iter_mut().zip(given).for_each(|(field, &ty)| field.ty = ty);
        let ty = self.b.types.declare_struct();
        self.narrowing.made.insert(ty);
        self.define(ty, Struct { name: self.b.types.show(declared), fields, ..Struct::default() })
    }

    /// The value of a local, or of a field of one, if it is narrow.
    pub(super) fn narrow_place(&mut self, expr: ExprRef<'a>) -> Option<Value> {
        let value = match expr.kind {
            _ if self.narrowing.held.is_empty() => return None,
            ExprKind::Local(local) => (*self.frame.locals.get(local.index())?)?,
            ExprKind::Field(base, index) => {
                let whole = self.narrow_place(base)?;
                self.b.extract_at(whole, index)
            }
            _ => return None,
        };
        let declared = self.ty(expr.ty);
        self.is_narrow(self.b[value].ty, declared).then_some(value)
    }

    /// The value as its declared type has it.
    pub(super) fn widen(&mut self, value: Value, declared: TypeId) -> Value {
        if self.narrowing.held.is_empty() {
            return value;
        }
        let (declared, ty) = (self.concrete(declared), self.ty(declared));
        if !self.is_narrow(self.b[value].ty, ty) {
            return value;
        }
        if let Some(held) = self.known_held(value, declared) {
            return self.wrap(value, held, declared);
        }
        let mut parts = Vec::new();
        for (part, index) in self.hir.part_types(declared).into_iter().zip(0..) {
            let narrow = self.b.extract_at(value, index);
            parts.push(self.widen(narrow, part));
        }
        self.b.construct(ty, &parts)
    }

    pub(super) fn widen_arguments(&mut self, function: DeclRef<'a>, arguments: &mut [Value]) {
        if !self.narrowing.held.is_empty() {
            for (argument, (declared, _)) in arguments.iter_mut().zip(self.parameters_of(function)) {
                *argument = self.widen(*argument, declared);
            }
        }
    }
}
