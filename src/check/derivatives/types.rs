//! Differentiable types, and the `Differential` that a struct gets if it writes none.

use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, Field, Key, Known, Scope, TypeId, Variable};
use crate::lang::{Flags, Pairing};
use crate::source::{Ident, sym};

impl<'a> Checker<'_, 'a> {
    pub fn pairing_of(&mut self, ty: TypeId) -> Pairing {
        for (interface, pairing) in
            [(Known::IDifferentiable, Pairing::Value), (Known::IDifferentiablePtr, Pairing::Pointer)]
        {
            let interface = self.known_interface(interface);
            if ty != TypeId::ERROR && self.conforms(ty, interface) {
                return pairing;
            }
        }
        Pairing::None
    }

    pub fn is_differentiable(&mut self, ty: TypeId) -> bool {
        self.pairing_of(ty) == Pairing::Value
    }

    /// Whether the field has a part in its struct's differential, if that has one.
    pub(super) fn is_differentiable_field(&mut self, field: &Field) -> bool {
        !field.decl.is_some_and(|decl| self[decl].flags.contains(Flags::NO_DIFF)) && self.is_differentiable(field.ty)
    }

    /// The struct or the extension, in this module, that makes the type differentiable.
    fn conforming_holder(&mut self, ty: TypeId) -> Option<DeclRef<'a>> {
        let interface = self.known_interface(Known::IDifferentiable);
        let mut holders = Vec::from_iter(self.as_struct(ty).filter(|it| self.is_own(it.decl)));
        let keys = self.heads_for(ty).map(|head| Key { scope: Scope::Conforming, name: head });
        for extension in keys.flat_map(|key| self.own_listed(key)).copied().collect::<Vec<_>>() {
            if self.names_base(extension, interface) {
                holders.extend(self.apply_extension(extension, ty).map(|args| DeclRef { decl: extension, args }));
            }
        }
        holders.into_iter().find(|holder| self.names_base(holder.decl, interface))
    }

    fn names_base(&mut self, holder: DeclId, interface: TypeId) -> bool {
        self.bases(holder).iter().any(|&base| self.conforms(base, interface))
    }

    /// Gives the type a member `Differential`, unless its declaration has one.
    pub fn derive_differential(&mut self, ty: TypeId) {
        let Some(holder) = self.conforming_holder(ty) else { return };
        if !self.unit.memos.derived_types.insert(holder.decl) {
            return;
        }
        let ty = self.this_type(holder.decl);
        let members = self.inside(holder.decl).lookup_member(ty, sym::DIFFERENTIAL);
        if members.iter().any(|it| it.is_own_member() && !self.is_requirement(it.target.decl)) {
            return;
        }
        let differential = self.inside(holder.decl).declare_differential(ty);
        self.list(holder.decl, differential);
        self.unit.memos.namesakes.retain(|key, _| key.1 != sym::DIFFERENTIAL);
    }

    fn declare_differential(&mut self, ty: TypeId) -> DeclId {
        let holder = self.frame.scope;
        let name = Ident { name: sym::DIFFERENTIAL, ..self[holder].name };
        let fields = self.fields_of(ty);
        let mut parts = fields.clone();
        parts.retain(|field| self.is_differentiable_field(field));
        parts.iter_mut().for_each(|field| field.ty = self.differential_of(field.ty));
        let is_itself = parts.len() == fields.len()
            && parts.iter().zip(&fields).all(|(a, b)| self.equate(a.ty) == self.equate(b.ty));
        let kind = if is_itself { DeclKind::Alias } else { DeclKind::Struct { is_defined: true } };
        let differential = self.add_decl(holder, Entry::generated(name, kind));
        self.program.amend(differential).flags = Flags::PUBLIC | Flags::GENERATED;
        if is_itself {
            self.unit.memos.types.insert(differential, Some(ty));
            return differential;
        }
        let mut bases = Vec::from_iter(parts.first().filter(|field| field.decl.is_none()).map(|base| base.ty));
        bases.push(self.known_interface(Known::IDifferentiable));
        self.unit.memos.bases.insert(differential, Some(self.slice(&bases)));
        let members: Vec<_> =
            parts.iter().filter_map(|field| Some(self.declare_field(differential, field.decl?, field.ty))).collect();
        self.program.amend(differential).children = self.slice(&members);
        differential
    }

    fn declare_field(&mut self, differential: DeclId, primal: DeclId, ty: TypeId) -> DeclId {
        let kind = DeclKind::Variable(Variable { is_parameter: false, has_value: false, is_immutable: false });
        let field = self.add_decl(differential, Entry::generated(self[primal].name, kind));
        self.program.amend(field).flags = Flags::PUBLIC | Flags::GENERATED | self[primal].flags & Flags::MATRIX_ORDER;
        self.unit.memos.types.insert(field, Some(ty));
        self.list(differential, field);
        field
    }
}
