//! Differentiable types and their `Differential`s.

use super::questions::*;
use super::{DeclId, DeclRef, Facts, Field, Known, Type, TypeId};
use crate::lang::Flags;
use crate::source::{Symbol, sym};

impl<'a, F: Facts<'a>> Differentials<'a> for F {}

pub trait Differentials<'a>: Facts<'a> {
    fn known_interface(&mut self, known: Known) -> TypeId {
        let decl = self.known_decl(known);
        self.types.intern(Type::Named(DeclRef::plain(decl)))
    }

    /// For a requirement of a shader's own interface that isn't differentiable: the interface's `This`. It has no derivative
    /// there, whatever else the type that stands for it conforms to.
    fn constant_this(&mut self, function: DeclId) -> Option<TypeId> {
        if function.in_library() || !self.is_requirement(function) || self[function].has_clauses {
            return None;
        }
        let interface = self.owner_of(function)?;
        let mut seen = vec![interface];
        let mut next = 0;
        while let Some(&decl) = seen.get(next) {
            if matches!(self[decl].known, Some(Known::IDifferentiable | Known::IDifferentiablePtr)) {
                return None;
            }
            for &base in self.bases(decl) {
                let Type::Named(base) = self.types.get(base) else { return None };
                seen.extend(Some(base.decl).filter(|it| !seen.contains(it)));
            }
            next += 1;
        }
        Some(self.this_type(interface))
    }

    /// A member of `IDifferentiable`, or of `IDifferentiablePtrType`, as the type has it.
    fn requirement_named(&mut self, interface: Known, name: Symbol, ty: TypeId) -> DeclRef<'a> {
        let interface = self.known_decl(interface);
        let decl = self.member_named(interface, name).expect("the interface has this member");
        DeclRef { decl, args: self.slice(&[ty]) }
    }

    fn differential_of(&mut self, ty: TypeId) -> TypeId {
        let requirement = self.requirement_named(Known::IDifferentiable, sym::DIFFERENTIAL, ty);
        let differential = self.settle(requirement);
        self.types.unqualified(differential)
    }

    fn is_differential_requirement(&self, requirement: DeclRef<'a>) -> bool {
        let declared = &self[requirement.decl];
        declared.name.name == sym::DIFFERENTIAL && self[declared.parent].known == Some(Known::IDifferentiable)
    }

    /// A differential is its own differential, and so is a number.
    fn evident_differential(&mut self, requirement: DeclRef<'a>) -> Option<TypeId> {
        let ty = self.is_differential_requirement(requirement).then(|| self.conforming_type(requirement))?;
        let is_differential = matches!(self.types.get(ty), Type::Pending(inner) if inner.decl == requirement.decl);
        (is_differential || self.numeric(ty).is_some()).then_some(ty)
    }

    /// With the struct's generic arguments in their types.
    fn fields_of(&mut self, ty: TypeId) -> Vec<Field> {
        let Some(holder) = self.as_struct(ty) else { return Vec::new() };
        let fields = self.fields(holder.decl).iter();
        fields.map(|field| Field { ty: self.substitute(field.ty, holder), ..*field }).collect()
    }

    /// The index and the type of the differential's field that goes with this one.
    fn counterpart(&mut self, field: &Field, differential: TypeId) -> Option<(u32, TypeId)> {
        if field.decl.is_some_and(|decl| self[decl].flags.contains(Flags::NO_DIFF)) {
            return None;
        }
        let name = field.decl.map(|decl| self.derivative_member(decl).unwrap_or(self[decl].name.name));
        let others = self.fields_of(differential);
        let index = others.iter().position(|other| other.decl.map(|decl| self[decl].name.name) == name)?;
        Some((index as u32, others[index].ty))
    }
}
