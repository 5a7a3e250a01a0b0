//! What a type inherits from and conforms to.

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind, LIBRARY_ROOT};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::source::sym;
use crate::syntax::ast::Relation;

impl<'a> Checker<'a> {
    /// What is written after the declaration's colon. While that is being resolved, nothing.
    pub fn bases(&mut self, decl: DeclId) -> &'a [TypeId] {
        let written = match self[decl].kind {
            DeclKind::Struct(it) | DeclKind::Interface(it) | DeclKind::Extension(it) | DeclKind::AssociatedType(it) => {
                it.bases
            }
            DeclKind::Enum(it) => it.bases,
            _ => &[],
        };
        match self.memos.bases.get(&decl) {
            Some(&known) => {
                self.memos.saw_open_bases |= known.is_none();
                known.unwrap_or_default()
            }
            None if written.is_empty() => &[],
            None => {
                let resolve = |this: &mut Self| {
                    let bases: Vec<_> = written.iter().map(|base| this.type_of(base)).collect();
                    this.slice(&bases)
                };
                let bases = self.memoized(|memos| &mut memos.bases, decl, resolve).unwrap_or_default();
                if self.memos.saw_open_bases {
                    self.memos.supertypes.clear();
                }
                bases
            }
        }
    }

    fn bases_of(&mut self, instance: DeclRef<'a>) -> Vec<TypeId> {
        self.bases(instance.decl).iter().map(|&base| self.substitute(base, instance)).collect()
    }

    pub fn base_struct(&mut self, ty: TypeId) -> Option<TypeId> {
        let instance = self.as_struct(ty)?;
        let base = self.bases(instance.decl).first().copied().filter(|&base| self.as_struct(base).is_some())?;
        Some(self.substitute(base, instance))
    }

    /// The interfaces that `ty` is declared to conform to, the nearest first. An interface is among its own.
    pub fn supertypes(&mut self, ty: TypeId) -> &'a [TypeId] {
        if let Some(known) = self.memos.supertypes.get(&ty) {
            return known;
        }
        let mut queue = self.direct_supertypes(ty);
        let (mut next, mut interfaces) = (0, Vec::new());
        while let Some(&base) = queue.get(next).filter(|_| next < 1024) {
            next += 1;
            let more = match self.types.get(base) {
                Type::Both(a, b) => vec![a, b],
                Type::Named(interface) if self.is_interface(base) => {
                    interfaces.push(base);
                    self.bases_of(DeclRef { args: self.slice(&[interface.args, &[ty]].concat()), ..interface })
                }
                Type::Named(_) => self.direct_supertypes(base),
                _ => Vec::new(),
            };
            for base in more {
                if !queue.contains(&base) {
                    queue.push(base);
                }
            }
        }
        let interfaces = self.slice(&interfaces);
        // What a generic parameter conforms to depends on where it is asked.
        if !self.types.is_generic(ty) && self.testing.is_empty() {
            self.memos.supertypes.insert(ty, interfaces);
        }
        interfaces
    }

    fn direct_supertypes(&mut self, ty: TypeId) -> Vec<TypeId> {
        let mut found = match self.types.get(ty) {
            _ if self.is_interface(ty) => vec![ty],
            Type::Named(instance) | Type::Pending(instance) => self.bases_of(instance),
            Type::Param(param) if matches!(self[param].kind, DeclKind::This) => {
                let interface = self.identity(self[param].parent);
                vec![self.types.intern(Type::Named(interface))]
            }
            _ => Vec::new(),
        };
        if matches!(self.types.get(ty), Type::Param(_) | Type::Pending(_)) {
            let proven = |it: &super::constraints::Constraint, this: &Self| match it.relation {
                Relation::MayConform => this.frame.proven.contains(&(ty, it.bound)),
                relation => relation == Relation::Conforms,
            };
            found.extend(self.constraints_on(ty).into_iter().filter(|it| proven(it, self)).map(|it| it.bound));
        }
        if let Some(head) = self.head_name(ty)
            && self.loaded.insert((sym::EMPTY, head))
        {
            self.load_library(LIBRARY_ROOT, &format!(": {}", self.text(head)));
        }
        for index in 0..self.conforming_extensions.len() {
            let decl = self.conforming_extensions[index];
            if let Some(args) = self.apply_extension(decl, ty) {
                found.extend(self.bases_of(DeclRef { decl, args }));
            }
        }
        found
    }

    /// The instance of a generic interface or base struct that `ty` has.
    pub fn supertype_named(&mut self, ty: TypeId, decl: DeclId) -> Option<TypeId> {
        let candidates = match self[decl].kind {
            DeclKind::Interface(_) => self.supertypes(ty).to_vec(),
            _ => std::iter::successors(Some(ty), |&ty| self.base_struct(ty)).take(64).collect(),
        };
        candidates.into_iter().find(|&it| self.types.as_named(it).is_some_and(|it| it.decl == decl))
    }

    pub fn conforms(&mut self, ty: TypeId, bound: TypeId) -> bool {
        if let Type::Both(a, b) = self.types.get(bound) {
            return self.conforms(ty, a) && self.conforms(ty, b);
        }
        if ty == bound || ty == TypeId::ERROR || self.conforms_as_builtin(ty, bound) {
            return true;
        }
        if !self.is_interface(bound) {
            return std::iter::successors(Some(ty), |&ty| self.base_struct(ty)).take(64).any(|base| base == bound);
        }
        let (ty, bound) = (self.equate(ty), self.equate(bound));
        self.conforms_as_builtin(ty, bound)
            || self.supertypes(ty).iter().any(|&interface| self.equate(interface) == bound)
    }

    /// The member that a concrete type has for an interface's associated type or constant.
    pub fn implementation(&mut self, requirement: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let this = *requirement.args.get(self[requirement.decl].outer_generics.checked_sub(1)?)?;
        let found = self.lookup_member(this, self[requirement.decl].name.name);
        found.iter().filter(|it| !self.is_requirement(it.target.decl)).min_by_key(|it| it.distance).map(|it| it.target)
    }

    pub fn associated_type(&mut self, requirement: DeclRef<'a>) -> Option<TypeId> {
        let is_type = |kind| matches!(kind, DeclKind::Struct(_) | DeclKind::Alias(_) | DeclKind::Enum(_));
        let outer = self[requirement.decl].outer_generics;
        match self.implementation(requirement).filter(|it| is_type(self[it.decl].kind)) {
            Some(member) => Some(self.instantiate_type(member, &requirement.args[outer..], Default::default())),
            // As in slangc, a generic parameter of the same name will do.
            None => self.types.as_named(requirement.args[outer.checked_sub(1)?]).and_then(|holder| {
                let named = |&param: &DeclId| self[param].name.name == self[requirement.decl].name.name;
                holder.args.get(self[holder.decl].generics.iter().position(named)?).copied()
            }),
        }
    }
}
