//! Which member meets which requirement. That is settled where a type is declared to conform, and only looked up here.

use smallvec::SmallVec;

use super::questions::*;
use super::{Constraint, DeclId, DeclRef, Facts, Key, Scope, Type, TypeId};
use crate::lang::{BinaryOp, PackOp, Relation};
use crate::source::Span;

/// One for each interface that a struct, an enum or an extension names, and for each that those inherit.
#[derive(Clone, Copy, Debug)]
pub struct Conformance<'a> {
    pub interface: TypeId,
    /// A requirement that is left out has its default.
    pub witnesses: &'a [(DeclId, Witness<'a>)],
}

/// It is written with the generic parameters of the conforming declaration, and then the requirement's own.
#[derive(Clone, Copy, Debug)]
pub enum Witness<'a> {
    /// A generated function with the requirement's signature.
    Function(DeclId),
    Type(TypeId),
    Constant(DeclRef<'a>),
}

/// A conformance that a type has.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    holder: DeclRef<'a>,
    interface: TypeId,
    witnesses: &'a [(DeclId, Witness<'a>)],
}

/// Arguments for an extension's generic parameters, as far as they are known.
pub struct Solution<'a> {
    params: &'a [DeclId],
    args: SmallVec<[Option<TypeId>; 4]>,
}

impl<'a, F: Facts<'a>> Conformances<'a> for F {}

pub trait Conformances<'a>: Facts<'a> {
    /// With the arguments of its generic parameters filled in. A function's are those of the reference.
    fn witness(&mut self, requirement: DeclRef<'a>) -> Option<(Witness<'a>, &'a [TypeId])> {
        let interface = self.owner_of(requirement.decl)?;
        let (outer, own) = requirement.args.split_at(self[interface].generics.len());
        let wanted = self.types.intern(Type::Named(DeclRef { decl: interface, args: &outer[..outer.len() - 1] }));
        let candidates = self.candidates(self.conforming_type(requirement), interface);
        let mut fitting = candidates.iter().filter(|candidate| candidate.interface == wanted);
        let is_seen = |it: &&Candidate<'a>| self[self.viewpoint()].sees(it.holder.decl.module);
        let chosen = fitting.clone().find(is_seen).or(fitting.next())?;
        let witness = chosen.witnesses.iter().find(|entry| entry.0 == requirement.decl)?.1;
        let args = self.slice(&[chosen.holder.args, own].concat());
        let params = [self[chosen.holder.decl].generics, &self[requirement.decl].generics[outer.len()..]].concat();
        let witness = match witness {
            Witness::Function(_) => witness,
            Witness::Type(ty) => Witness::Type(self.substitute_params(ty, &params, args)),
            Witness::Constant(constant) => Witness::Constant(self.substitute_ref(constant, chosen.holder)),
        };
        Some((witness, args))
    }

    /// For types that have no generic parameter left.
    fn is_known_to_conform(&mut self, ty: TypeId, bound: TypeId) -> bool {
        if let Type::Both(a, b) = self.types.get(bound) {
            return self.is_known_to_conform(ty, a) && self.is_known_to_conform(ty, b);
        }
        if ty == bound || ty == TypeId::ERROR || self.conforms_as_builtin(ty, bound) {
            return true;
        }
        match self.types.as_named(bound).filter(|_| self.is_interface(bound)) {
            Some(interface) => self.instances(ty, interface.decl).contains(&bound),
            None => self.lineage(ty).contains(&bound),
        }
    }

    fn is_known_to_hold(&mut self, Constraint { subject, relation, bound, .. }: Constraint) -> bool {
        match relation {
            Relation::Conforms => self.is_known_to_conform(subject, bound),
            Relation::Equals => subject == bound,
            Relation::NonEmpty => self.has_single_item(subject),
            Relation::MayConform | Relation::ConvertsFrom { .. } => true,
        }
    }

    /// Each instance of a generic interface that the type conforms to.
    fn instances(&mut self, ty: TypeId, interface: DeclId) -> SmallVec<[TypeId; 2]> {
        let mut found: SmallVec<[_; 2]> = self.candidates(ty, interface).iter().map(|it| it.interface).collect();
        // What is only known at run time has no witnesses, but still has bases.
        let mut bases = if self.is_dynamic(ty) { vec![ty] } else { Vec::new() };
        let mut next = 0;
        while let Some(&base) = bases.get(next) {
            next += 1;
            let more = match self.types.get(base) {
                Type::Both(a, b) => vec![a, b],
                Type::Named(it) => self.bases_of(DeclRef { args: self.slice(&[it.args, &[ty]].concat()), ..it }),
                Type::Pending(it) => self.bases_of(it),
                _ => Vec::new(),
            };
            bases.extend(more.into_iter().filter(|base| !bases.contains(base)).collect::<Vec<_>>());
        }
        found
            .extend(bases.into_iter().filter(|&base| self.types.as_named(base).is_some_and(|it| it.decl == interface)));
        found
    }

    /// The type's own first, and then those of extensions, from the most specific.
    fn candidates(&mut self, ty: TypeId, interface: DeclId) -> &'a [Candidate<'a>] {
        if let Some(&known) = self.work().conformances.get(&(ty, interface)) {
            return known;
        }
        if self.work().seeking.contains(&(ty, interface)) {
            return &[];
        }
        self.work().seeking.push((ty, interface));
        let found = self.nested(Span::default(), |this| this.seek_candidates(ty, interface)).unwrap_or_default();
        self.work().seeking.pop();
        let found = self.slice(&found);
        if self.work().seeking.is_empty() || !found.is_empty() {
            self.work().conformances.insert((ty, interface), found);
        }
        found
    }

    fn seek_candidates(&mut self, ty: TypeId, interface: DeclId) -> Vec<Candidate<'a>> {
        let scope = Scope::Witnessing(self[interface].name.name);
        let mut holders: Vec<_> = self.types.as_named(ty).filter(|_| !self.is_interface(ty)).into_iter().collect();
        for head in self.heads_for(ty) {
            let mut extensions = self.find(Key { scope, name: head });
            extensions
                .sort_by_key(|&it| (self[it].generics.len(), std::cmp::Reverse(self.details(it).constraints.len())));
            holders.extend(extensions.into_iter().filter_map(|extension| self.match_extension(extension, ty)));
        }
        let mut found = Vec::new();
        for holder in holders {
            for &Conformance { interface: written, witnesses } in self.details(holder.decl).conformances {
                if self.types.as_named(written).is_some_and(|it| it.decl == interface) {
                    found.push(Candidate { holder, interface: self.substitute(written, holder), witnesses });
                }
            }
        }
        found
    }

    fn match_extension(&mut self, extension: DeclId, ty: TypeId) -> Option<DeclRef<'a>> {
        let params = self[extension].generics;
        let mut solution = Solution { params, args: SmallVec::from_elem(None, params.len()) };
        let (target, constraints) = (self.declared_type(extension), self.constraints(extension));
        self.bind(&mut solution, target, ty);
        // `extension<T, A : IArray<T>> A` learns `T` from a constraint.
        for constraint in &constraints {
            let Some(subject) = self.solved(&solution, constraint.subject) else { continue };
            let actual = match self.types.as_named(constraint.bound) {
                _ if self.solved(&solution, constraint.bound).is_some() => continue,
                Some(bound) if constraint.relation == Relation::Conforms => {
                    *self.instances(subject, bound.decl).first()?
                }
                _ => subject,
            };
            self.bind(&mut solution, constraint.bound, actual);
        }
        let or_default = |(solved, &param): (Option<TypeId>, &DeclId)| solved.or(self.details(param).default);
        let args: SmallVec<[_; 4]> = solution.args.into_iter().zip(params).map(or_default).collect::<Option<_>>()?;
        let instance = DeclRef { decl: extension, args: self.slice(&args) };
        let required: Vec<_> = constraints.iter().flat_map(|&it| self.required_of(it, instance)).collect();
        let holds = required.into_iter().all(|it| self.is_known_to_hold(it));
        (holds && self.substitute(target, instance) == ty).then_some(instance)
    }

    /// The arguments for `generic` that make `pattern`, which is written with its parameters, name `actual`.
    fn match_reference(&mut self, generic: DeclId, pattern: DeclRef<'a>, actual: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let params = self[generic].generics;
        let mut solution = Solution { params, args: SmallVec::from_elem(None, params.len()) };
        pattern.args.iter().zip(actual.args).for_each(|(&pattern, &actual)| self.bind(&mut solution, pattern, actual));
        let args: SmallVec<[_; 4]> = solution.args.into_iter().collect::<Option<_>>()?;
        let instance = DeclRef { decl: generic, args: self.slice(&args) };
        let holders: Vec<_> = self.ancestors(generic).collect();
        let constraints: Vec<_> = holders.into_iter().flat_map(|holder| self.constraints(holder)).collect();
        let required: Vec<_> = constraints.iter().flat_map(|&it| self.required_of(it, instance)).collect();
        let holds = required.into_iter().all(|it| self.is_known_to_hold(it));
        (holds && self.substitute_ref(pattern, instance) == actual).then_some(instance)
    }

    /// `None` while the type mentions a parameter that has no argument.
    fn solved(&mut self, solution: &Solution<'a>, ty: TypeId) -> Option<TypeId> {
        let pairs = solution.params.iter().zip(&solution.args);
        if pairs.clone().any(|(&param, arg)| arg.is_none() && self.mentions(ty, param)) {
            return None;
        }
        let args: SmallVec<[_; 4]> = solution.args.iter().map(|arg| arg.unwrap_or(TypeId::VOID)).collect();
        let solved = self.substitute_params(ty, solution.params, &args);
        Some(self.types.unqualified(solved))
    }

    /// Takes arguments from where the parameters stand. Whether the rest agrees is for the caller to check.
    fn bind(&mut self, solution: &mut Solution<'a>, pattern: TypeId, actual: TypeId) {
        match (self.types.get(pattern), self.types.get(actual)) {
            (Type::Param(param), _) => {
                if let Some(index) = solution.params.iter().position(|&own| own == param) {
                    solution.args[index].get_or_insert(actual);
                }
            }
            (Type::Operation(BinaryOp::Add, unknown, known, _), Type::Integer(_)) if !self.types.is_generic(known) => {
                let rest = self.operation_term(BinaryOp::Sub, actual, known);
                self.bind(solution, unknown, rest);
            }
            (Type::Named(a), Type::Named(b)) if a.decl != b.decl => {}
            (Type::Pack(patterns), Type::Pack(items)) => {
                let shares = self.share_items(patterns, items).unwrap_or_default();
                patterns.iter().zip(shares).for_each(|(&pattern, share)| self.bind(solution, pattern, share));
            }
            (Type::OfPack(PackOp::Expand, &[pattern, _]), _) => {
                for param in self.packs_stepped_in(pattern) {
                    if let Some(solved) = self.solve_expansion(pattern, param, actual) {
                        self.bind(solution, param, solved);
                    }
                }
            }
            (Type::Pending(_) | Type::OfPack(..), _) => {}
            (wanted, got) if std::mem::discriminant(&wanted) == std::mem::discriminant(&got) => {
                wanted
                    .parts()
                    .into_iter()
                    .zip(got.parts())
                    .for_each(|(pattern, actual)| self.bind(solution, pattern, actual));
            }
            _ => {}
        }
    }
}
