//! Generic parameters: their constraints, their defaults, and the arguments that they are given.

use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Constraint, Constraints, DeclId, DeclKind, DeclRef, Items, Type, TypeId};
use crate::lang::{PackOp, Relation};
use crate::source::Span;

impl<'a> Checker<'_, 'a> {
    /// The constraints that `decl` itself writes. While they are being resolved, the earlier ones already count.
    pub fn own_constraints(&mut self, decl: DeclId) -> SmallVec<[Constraint; 4]> {
        if let std::collections::hash_map::Entry::Vacant(entry) = self.unit.memos.constraints.entry(decl) {
            entry.insert(Vec::new());
            self.unit.open_constraints += 1;
            self.inside(decl).resolve_constraints(decl);
            self.unit.open_constraints -= 1;
        }
        SmallVec::from_slice(&self.unit.memos.constraints[&decl])
    }

    fn resolve_constraints(&mut self, decl: DeclId) {
        let add = |this: &mut Self, subject, relation, bound: crate::syntax::ast::ExprRef<'a>| {
            let term = this.term(bound);
            let argument = this.generic_argument(term, bound.span);
            let span = bound.span;
            // What is said of a pack is said of each of its elements.
            let is_of_elements = this.is_pack(subject) && relation != Relation::NonEmpty && !this.is_pack(argument);
            let subject = if is_of_elements { this.each_of(subject) } else { subject };
            let constraint = Constraint {
                subject: this.types.unqualified(subject),
                relation,
                bound: this.types.unqualified(argument),
                span,
            };
            this.unit.memos.constraints.entry(decl).or_default().push(constraint);
        };
        for &param in self[decl].own_generics() {
            if let Written::GenericParam(syntax) = self.written(param)
                && let Some(bound) = syntax.bound.filter(|_| !syntax.is_value)
            {
                let subject = self.types.intern(Type::Param(param));
                add(self, subject, Relation::Conforms, bound);
            }
        }
        for clause in self.draft(decl).map_or(&[][..], |draft| draft.clauses) {
            let term = self.term(clause.subject);
            let subject = self.generic_argument(term, clause.subject.span);
            clause.bounds.iter().for_each(|bound| add(self, subject, clause.relation, bound));
        }
    }

    /// The constraints in force here, and those around the parameter that `ty` starts from.
    pub fn constraints_on(&mut self, ty: TypeId) -> SmallVec<[Constraint; 4]> {
        let mut root = ty;
        while let Type::Pending(DeclRef { args: [.., owner], .. }) | Type::OfPack(_, [owner, ..]) = self.types.get(root)
        {
            root = *owner;
        }
        let mut holders: SmallVec<[_; 8]> = self.ancestors(self.frame.scope).collect();
        if let Type::Param(param) = self.types.get(root)
            && !holders.contains(&self[param].parent)
        {
            holders.push(self[param].parent);
        }
        let mut found: SmallVec<[_; 4]> = holders.into_iter().flat_map(|holder| self.constraints(holder)).collect();
        // An associated type's own clauses may also speak of its members.
        let mut part = ty;
        while let Type::Pending(pending @ DeclRef { args: [.., owner], .. }) = self.types.get(part) {
            for mut constraint in self.constraints(pending.decl) {
                constraint.subject = self.substitute_pending(constraint.subject, pending);
                found.extend(
                    (constraint.subject == ty)
                        .then(|| Constraint { bound: self.substitute(constraint.bound, pending), ..constraint }),
                );
            }
            part = *owner;
        }
        found.retain(|constraint| constraint.subject == ty);
        found
    }

    /// Leaves associated types unsettled, since settling one asks for the constraints again.
    fn substitute_pending(&mut self, ty: TypeId, instance: DeclRef<'a>) -> TypeId {
        let Type::Pending(pending) = self.types.get(ty) else { return self.substitute(ty, instance) };
        let args: SmallVec<[_; 8]> = pending.args.iter().map(|&arg| self.substitute_pending(arg, instance)).collect();
        self.types.intern(Type::Pending(DeclRef { args: self.slice(&args), ..pending }))
    }

    /// Rewrites a type by the `==` constraints in force and the `export`s in sight, so that equal types are the same.
    pub fn equate(&mut self, ty: TypeId) -> TypeId {
        let has_clauses = || {
            self.unit.meets_constrained_types || self.ancestors(self.frame.scope).any(|scope| self[scope].has_clauses)
        };
        if !self.types.is_generic(ty) || !self.types.awaits_link(ty) && !has_clauses() {
            return ty;
        }
        let mut seen = SmallVec::<[_; 4]>::new();
        let mut ty = self.map_parts(ty, Self::equate);
        while !seen.contains(&ty) {
            seen.push(ty);
            let equal = self.constraints_on(ty).iter().find(|it| it.relation == Relation::Equals).map(|it| it.bound);
            ty = equal.or_else(|| self.exported_as(ty)).or_else(|| self.only_alternative(ty)).unwrap_or(ty);
        }
        ty
    }

    fn only_alternative(&mut self, ty: TypeId) -> Option<TypeId> {
        let [only] = self.alternatives(ty)?[..] else { return None };
        Some(self.equate(only)).filter(|&equal| equal != only)
    }

    fn exported_as(&mut self, ty: TypeId) -> Option<TypeId> {
        let Type::Pending(DeclRef { decl, args: [TypeId::UNLINKED] }) = self.types.get(ty) else { return None };
        let export = DeclRef::plain(self.visible_export(decl)?);
        match self[export.decl].kind {
            DeclKind::Variable(_) => self.constant_term(export),
            _ => Some(self.instantiate_type(export, &[], Span::default())),
        }
    }

    /// The first of the declaration's own constraints that its arguments break.
    pub fn unmet_constraint(&mut self, instance: DeclRef<'a>) -> Option<Constraint> {
        let written = self.constraints(instance.decl);
        let required: Constraints = written.into_iter().flat_map(|it| self.required_of(it, instance)).collect();
        required.into_iter().find(|constraint| {
            let Constraint { subject, bound, span, .. } = *constraint;
            let holds = match constraint.relation {
                _ if subject == TypeId::ERROR || bound == TypeId::ERROR => true,
                Relation::MayConform => true,
                Relation::NonEmpty => self.is_known_nonempty(subject),
                Relation::Conforms => self.conforms(subject, bound),
                Relation::Equals => self.equate(subject) == self.equate(bound),
                Relation::ConvertsFrom { implicit } => {
                    let value = self.node(crate::hir::ExprKind::Current, bound, span);
                    self.try_convert(value, subject).is_some()
                        || !implicit && self.attempt(|this| this.construct(subject, &[value], span)).is_some()
                }
            };
            !holds
        })
    }

    pub fn written_default(&mut self, param: DeclId) -> Option<TypeId> {
        let Written::GenericParam(syntax) = self.written(param) else { return self.details(param).default };
        let Some(default) = syntax.default else { return *self.unit.memos.defaults.get(&param)? };
        let resolve = |this: &mut Checker<'_, 'a>| {
            let term = this.term(default);
            this.generic_argument(term, default.span)
        };
        Some(self.memoized(|memos| &mut memos.defaults, param, resolve).unwrap_or(TypeId::ERROR))
    }

    /// The default for a generic parameter, given the arguments before it.
    pub fn default_argument(&mut self, param: DeclId, earlier: &[TypeId]) -> Option<TypeId> {
        let default = self.written_default(param).or_else(|| self.is_pack_parameter(param).then(|| self.pack(&[])))?;
        Some(self.substitute_params(default, self[self[param].parent].generics, earlier))
    }

    pub fn is_value_term(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Integer(_) | Type::Operation(..) | Type::Measure { .. } => true,
            Type::Param(param) => matches!(self[param].kind, DeclKind::GenericParam { is_value: true, .. }),
            Type::OfPack(op, operands) => {
                op == PackOp::Count || op != PackOp::Branch && self.is_value_term(operands[0])
            }
            Type::Pack(items) => items.iter().any(|&item| self.is_value_term(item)),
            Type::Pending(pending) => matches!(self[pending.decl].kind, DeclKind::Variable(_)),
            _ => false,
        }
    }

    /// Whether an argument is a value, and a pack, exactly where its parameter is one.
    pub fn fits_parameter(&self, param: DeclId, argument: TypeId) -> bool {
        let DeclKind::GenericParam { is_value, is_pack } = self[param].kind else { return false };
        let is_of_kind = |&item: &TypeId| self.is_value_term(item) == is_value;
        argument == TypeId::ERROR || self.is_pack(argument) == is_pack && self.items_of(argument).iter().all(is_of_kind)
    }

    /// One for each parameter that is given any. `None` if they can't be shared among the packs.
    pub fn grouped_arguments(&self, params: &[DeclId], given: &[TypeId]) -> Option<Items> {
        let is_grouped = params.len() == given.len()
            && params
                .iter()
                .zip(given)
                .all(|(&param, &argument)| self.is_pack_parameter(param) == self.is_pack(argument));
        if is_grouped {
            return Some(given.into());
        }
        let items: Items = given.iter().flat_map(|&argument| self.items_of(argument)).collect();
        match params.iter().position(|&param| self.is_pack_parameter(param)) {
            Some(singles) if items.len() > singles => self.share_items(self.as_arguments(params), &items),
            _ => Some(items),
        }
    }

    /// Gives a generic type its own arguments, filling in defaults. `target` has those of the generics around it.
    pub fn instantiate_type(&mut self, target: DeclRef<'a>, given: &[TypeId], span: Span) -> TypeId {
        if self.template(target.decl).is_some() {
            return self.template_type(target.decl, given, span);
        }
        let params = self[target.decl].own_generics();
        let declared = self[target.decl].name.span;
        let Some(given) = self.grouped_arguments(params, given) else {
            let message = format!(
                "`{}` takes no such list of generic arguments: its packs must be equally long",
                self.name_of(target.decl)
            );
            self.error(Code::Generic, span, message).label(declared, "declared here");
            return TypeId::ERROR;
        };
        let mut args = target.args[..self[target.decl].outer_generics].to_vec();
        for (index, &param) in params.iter().enumerate() {
            match given.get(index).copied().or_else(|| self.default_argument(param, &args)) {
                Some(argument) if self.fits_parameter(param, argument) => args.push(argument),
                Some(argument) => {
                    let wanted = if self.is_value_term(argument) { "a type" } else { "a value" };
                    return self
                        .fail(
                            Code::Generic,
                            span,
                            format!("`{}` needs {wanted}, not `{}`", self.name_of(param), self.show(argument)),
                        )
                        .ty;
                }
                None => break,
            }
        }
        if given.len() > params.len() || args.len() < self[target.decl].outer_generics + params.len() {
            let message = format!(
                "`{}` takes {} generic argument(s), not {}",
                self.name_of(target.decl),
                params.len(),
                given.len()
            );
            self.error(Code::Generic, span, message).label(declared, "declared here");
            return TypeId::ERROR;
        }
        let instance = DeclRef { decl: target.decl, args: self.slice(&args) };
        self.require_constraints(instance, span);
        match self[target.decl].kind {
            DeclKind::Alias => {
                let aliased = self.declared_type(target.decl);
                self.substitute_qualified(aliased, instance)
            }
            DeclKind::AssociatedType => self.settle(instance),
            _ => self.named(instance),
        }
    }

    /// Postponed to the end of checking, because what conforms to what may itself be waiting for this type.
    fn require_constraints(&mut self, instance: DeclRef<'a>, span: Span) {
        if span.is_users() && !self[instance.decl].own_generics().is_empty() {
            self.unit.memos.obligations.push((instance, self.frame.scope, span));
        }
    }

    pub fn check_obligations(&mut self) {
        while let Some((instance, scope, span)) = self.unit.memos.obligations.pop() {
            if let Some(unmet) = self.inside(scope).unmet_constraint(instance) {
                self.error(Code::Generic, span, self.describe_constraint(unmet)).label(unmet.span, "required here");
            }
        }
    }
}
