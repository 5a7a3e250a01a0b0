//! What a type inherits from and conforms to.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::Report;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, Key, Scope, Type, TypeId};
use crate::lang::Relation;
use crate::limits;
use crate::source::{Symbol, sym};

/// A type whose interfaces are being worked out.
pub struct OpenSupertypes<'a> {
    ty: TypeId,
    so_far: &'a [TypeId],
    consultations: usize,
}

impl<'a> Checker<'_, 'a> {
    /// What is written after the declaration's colon. While that is being resolved, nothing.
    pub fn own_bases(&mut self, decl: DeclId) -> &'a [TypeId] {
        let written = match self.written(decl) {
            Written::Aggregate(it) => it.bases,
            Written::Enum(it) => it.bases,
            _ => &[],
        };
        match self.unit.memos.bases.get(&decl) {
            Some(&known) => {
                self.unit.memos.saw_open_bases |= known.is_none();
                known.unwrap_or_default()
            }
            None if written.is_empty() => &[],
            None => {
                let resolve = |this: &mut Checker<'_, 'a>| {
                    let bases: Vec<_> = written.iter().map(|base| this.type_of(base)).collect();
                    this.slice(&bases)
                };
                let bases = self.memoized(|memos| &mut memos.bases, decl, resolve).unwrap_or_default();
                if self.unit.memos.saw_open_bases {
                    self.unit.memos.supertypes.clear();
                }
                bases
            }
        }
    }

    /// The interfaces that `ty` is declared to conform to, the nearest first. An interface is among its own.
    pub fn supertypes(&mut self, ty: TypeId) -> &'a [TypeId] {
        // What a generic parameter conforms to depends on where it is asked.
        let is_generic = self.types.is_generic(ty);
        let says_more = |&scope: &DeclId| self[scope].has_clauses || matches!(self[scope].kind, DeclKind::Extension);
        let key = (ty, self.ancestors(self.frame.scope).take_while(|_| is_generic).find(says_more));
        let can_be_kept = !is_generic || self.frame.proven.is_empty();
        if let Some(known) = self.unit.memos.supertypes.get(&key).filter(|_| can_be_kept) {
            return known;
        }
        if let Some(alternatives) = self.alternatives(ty) {
            return self.shared_supertypes(&alternatives);
        }
        if let Some(open) = self.unit.open_supertypes.iter_mut().find(|open| open.ty == ty) {
            open.consultations += 1;
            self.unit.guesses += 1;
            return open.so_far;
        }
        let guesses = self.unit.guesses;
        let interfaces = self.with_blanket_extensions(ty);
        let is_settled = !is_generic || self.unit.open_constraints == 0;
        if can_be_kept && is_settled && self.unit.guesses == guesses {
            self.unit.memos.supertypes.insert(key, interfaces);
        }
        interfaces
    }

    /// An `extension<T : I> T` asks what the type conforms to, and adds to it. So each is told what is known so far,
    /// until that stops growing.
    fn with_blanket_extensions(&mut self, ty: TypeId) -> &'a [TypeId] {
        let direct = self.direct_supertypes(ty);
        let mut so_far = self.inherited(ty, direct.clone());
        loop {
            let (added, open) = self.while_open(ty, so_far, |this| this.extension_bases(ty, sym::EMPTY));
            if added.is_empty() {
                return so_far;
            }
            so_far = self.inherited(ty, [&direct[..], &added].concat());
            if open.consultations == 0 || so_far.len() <= open.so_far.len() {
                return so_far;
            }
        }
    }

    /// Does `work`, in which the supertypes of `ty` are taken to be `so_far`.
    fn while_open(
        &mut self,
        ty: TypeId,
        so_far: &'a [TypeId],
        work: impl FnOnce(&mut Self) -> Vec<TypeId>,
    ) -> (Vec<TypeId>, OpenSupertypes<'a>) {
        self.unit.open_supertypes.push(OpenSupertypes { ty, so_far, consultations: 0 });
        let found = work(self);
        let open = self.unit.open_supertypes.pop().expect("it was pushed above");
        self.unit.guesses -= open.consultations;
        (found, open)
    }

    /// The interfaces among these bases of `ty`, and those that they inherit.
    fn inherited(&mut self, ty: TypeId, mut queue: Vec<TypeId>) -> &'a [TypeId] {
        let (mut next, mut interfaces) = (0, Vec::new());
        while let Some(&base) = queue.get(next) {
            next += 1;
            if next > limits::SUPERTYPES {
                let what = format!("`{}` has too many bases", self.show(ty));
                self.cx.reports.push(Report::limit(self.cx.reports.working_on, &what, limits::SUPERTYPES));
                break;
            }
            let more = match self.types.get(base) {
                Type::Both(a, b) => vec![a, b],
                Type::Named(interface) if self.is_interface(base) => {
                    interfaces.push(base);
                    self.bases_of(DeclRef { args: self.slice(&[interface.args, &[ty]].concat()), ..interface })
                }
                Type::Named(_) => {
                    // A base struct leads back to `ty` if they inherit in a circle, which is reported elsewhere.
                    let (added, _) = self.while_open(ty, &[], |this| this.extension_bases(base, sym::EMPTY));
                    [self.direct_supertypes(base), added].concat()
                }
                _ => Vec::new(),
            };
            for base in more {
                if !queue.contains(&base) {
                    queue.push(base);
                }
            }
        }
        self.slice(&interfaces)
    }

    fn shared_supertypes(&mut self, types: &[TypeId]) -> &'a [TypeId] {
        let Some((&first, others)) = types.split_first() else { return &[] };
        let mut shared = self.supertypes(first).to_vec();
        shared.retain(|&interface| others.iter().all(|&other| self.conforms(other, interface)));
        self.slice(&shared)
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
        let has_clauses = || self.ancestors(self.frame.scope).any(|scope| self[scope].has_clauses);
        if self.is_abstract(ty) || self.types.is_generic(ty) && has_clauses() {
            let proven = |it: &crate::hir::Constraint, this: &Self| match it.relation {
                Relation::MayConform => this.frame.proven.contains(&(ty, it.bound)),
                relation => relation == Relation::Conforms,
            };
            found.extend(self.constraints_on(ty).into_iter().filter(|it| proven(it, self)).map(|it| it.bound));
        }
        for head in self.heads_for(ty).filter(|&head| head != sym::EMPTY) {
            found.extend(self.extension_bases(ty, head));
        }
        found
    }

    fn extension_bases(&mut self, ty: TypeId, head: Symbol) -> Vec<TypeId> {
        let mut found = Vec::new();
        for decl in self.listed_under(Key { scope: Scope::Conforming, name: head }) {
            if let Some(args) = self.apply_extension(decl, ty) {
                found.extend(self.bases_of(DeclRef { decl, args }));
            }
        }
        found.into_iter().filter_map(|base| self.without_structs(base)).collect()
    }

    /// An extension can't add one as a base. Followed, each would ask every extension about all the others.
    fn without_structs(&mut self, base: TypeId) -> Option<TypeId> {
        match self.types.get(base) {
            Type::Both(a, b) => match (self.without_structs(a), self.without_structs(b)) {
                (Some(a), Some(b)) => Some(self.types.intern(Type::Both(a, b))),
                (a, b) => a.or(b),
            },
            Type::Named(_) if !self.is_interface(base) => None,
            _ => Some(base),
        }
    }

    /// The instance of a generic interface or base struct that `ty` has.
    pub fn supertype_named(&mut self, ty: TypeId, decl: DeclId) -> Option<TypeId> {
        let candidates = match self[decl].kind {
            DeclKind::Interface => self.supertypes(ty).to_vec(),
            _ => self.lineage(ty).into_vec(),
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
        if let Some(alternatives) = self.alternatives(ty) {
            return alternatives.into_iter().all(|it| self.conforms(it, bound));
        }
        if !self.is_interface(bound) {
            return self.lineage(ty).contains(&bound);
        }
        let (ty, bound) = (self.equate(ty), self.equate(bound));
        self.conforms_as_builtin(ty, bound)
            || self.supertypes(ty).iter().any(|&interface| self.equate(interface) == bound)
    }

    /// The member that a concrete type has for an interface's associated type or constant.
    pub fn member_for(&mut self, requirement: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let this =
            self.types.unqualified(*requirement.args.get(self[requirement.decl].outer_generics.checked_sub(1)?)?);
        let found = self.lookup_member(this, self[requirement.decl].name.name);
        found.iter().filter(|it| !self.is_requirement(it.target.decl)).min_by_key(|it| it.distance).map(|it| it.target)
    }

    pub fn member_type_for(&mut self, requirement: DeclRef<'a>) -> Option<TypeId> {
        let is_type = |kind| matches!(kind, DeclKind::Struct { .. } | DeclKind::Alias | DeclKind::Enum);
        let outer = self[requirement.decl].outer_generics;
        match self.member_for(requirement).filter(|it| is_type(self[it.decl].kind)) {
            Some(member) => Some(self.instantiate_type(member, &requirement.args[outer..], Default::default())),
            // As in slangc, a generic parameter of the same name will do.
            None => self.types.as_named(requirement.args[outer.checked_sub(1)?]).and_then(|holder| {
                let named = |&param: &DeclId| self[param].name.name == self[requirement.decl].name.name;
                holder.args.get(self[holder.decl].generics.iter().position(named)?).copied()
            }),
        }
    }
}
