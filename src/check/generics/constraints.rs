//! Substitution of generic arguments, and the constraints on them.

use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind};
use crate::diagnostics::{Code, Report};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Relation;

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub subject: TypeId,
    pub relation: Relation,
    pub bound: TypeId,
    pub span: Span,
}

impl<'a> Checker<'a> {
    /// Replaces the generic parameters of `instance.decl` with its arguments.
    pub fn substitute(&mut self, ty: TypeId, instance: DeclRef<'a>) -> TypeId {
        self.substitute_params(ty, self[instance.decl].generics, instance.args)
    }

    pub fn substitute_ref(&mut self, target: DeclRef<'a>, instance: DeclRef<'a>) -> DeclRef<'a> {
        if instance.args.is_empty() || !target.args.iter().any(|&arg| self.types.is_generic(arg)) {
            return target;
        }
        let args: SmallVec<[_; 8]> = target.args.iter().map(|&arg| self.substitute(arg, instance)).collect();
        DeclRef { args: self.slice(&args), ..target }
    }

    pub fn substitute_params(&mut self, ty: TypeId, params: &[DeclId], args: &[TypeId]) -> TypeId {
        if !self.types.is_generic(ty) || args.is_empty() {
            return ty;
        }
        match self.types.get(ty) {
            Type::Param(param) => params.iter().zip(args).find(|pair| *pair.0 == param).map_or(ty, |pair| *pair.1),
            _ => self.map_parts(ty, |this, part| this.substitute_params(part, params, args)),
        }
    }

    /// Rebuilds a type from changed parts, and works out what has become known.
    fn map_parts(&mut self, ty: TypeId, mut change: impl FnMut(&mut Self, TypeId) -> TypeId) -> TypeId {
        let old = self.types.get(ty);
        let (mut parts, mut is_same) = (old.parts(), true);
        for part in &mut parts {
            let changed = change(self, *part);
            is_same &= std::mem::replace(part, changed) == changed;
        }
        if is_same {
            return ty;
        }
        if parts.iter().any(|&part| self.types.depth(part) > limits::GENERIC_DEPTH) {
            let span =
                self.types.as_named(ty).map_or(self[self.frame.scope].name.span, |target| self[target.decl].name.span);
            self.cx.reports.push(Report::limit(
                span,
                "this generic expands without end, or nests too deeply",
                limits::GENERIC_DEPTH,
            ));
            return TypeId::ERROR;
        }
        let new = match old {
            Type::Vector(..) => Type::Vector(parts[0], parts[1]),
            Type::Matrix(..) => Type::Matrix(parts[0], parts[1], parts[2]),
            Type::Array(..) => Type::Array(parts[0], parts.get(1).copied()),
            Type::Both(..) => Type::Both(parts[0], parts[1]),
            Type::Named(target) => Type::Named(DeclRef { args: self.slice(&parts), ..target }),
            Type::Pending(target) => return self.settle(DeclRef { args: self.slice(&parts), ..target }),
            Type::Operation(op, .., scalar) => return self.typed_term(op, parts[0], parts[1], scalar),
            Type::Measure { alignment, .. } => return self.measure_term(alignment, parts[0]),
            other => other,
        };
        self.types.intern(new)
    }

    /// An associated type or a constant, as far as its arguments determine it.
    pub fn settle(&mut self, pending: DeclRef<'a>) -> TypeId {
        let settled = self.nested(self[pending.decl].name.span, |this| match this[pending.decl].kind {
            DeclKind::AssociatedType(_) => this.associated_type(pending),
            _ => this.constant_term(pending),
        });
        settled.map_or(TypeId::ERROR, |settled| settled.unwrap_or_else(|| self.types.intern(Type::Pending(pending))))
    }

    /// The constraints that `decl` itself writes. While they are being resolved, the earlier ones already count.
    pub fn constraints(&mut self, decl: DeclId) -> SmallVec<[Constraint; 4]> {
        if self[decl].own_generics().is_empty() && self[decl].clauses.is_empty() {
            return SmallVec::new();
        }
        if let std::collections::hash_map::Entry::Vacant(entry) = self.memos.constraints.entry(decl) {
            entry.insert(Vec::new());
            self.within(decl, |this| this.resolve_constraints(decl));
        }
        SmallVec::from_slice(&self.memos.constraints[&decl])
    }

    fn resolve_constraints(&mut self, decl: DeclId) {
        let add = |this: &mut Self, subject, relation, bound: crate::syntax::ast::ExprRef<'a>| {
            let term = this.term(bound);
            let constraint =
                Constraint { subject, relation, bound: this.generic_argument(term, bound.span), span: bound.span };
            this.memos.constraints.entry(decl).or_default().push(constraint);
        };
        for &param in self[decl].own_generics() {
            if let DeclKind::GenericParam(syntax) = self[param].kind
                && let Some(bound) = syntax.bound.filter(|_| !syntax.is_value)
            {
                let subject = self.types.intern(Type::Param(param));
                add(self, subject, Relation::Conforms, bound);
            }
        }
        for clause in self[decl].clauses {
            let term = self.term(clause.subject);
            let subject = self.generic_argument(term, clause.subject.span);
            clause.bounds.iter().for_each(|bound| add(self, subject, clause.relation, bound));
        }
    }

    /// The constraints in force here, and those around the parameter that `ty` starts from.
    pub fn constraints_on(&mut self, ty: TypeId) -> SmallVec<[Constraint; 4]> {
        let mut root = ty;
        while let Type::Pending(DeclRef { args: [.., owner], .. }) = self.types.get(root) {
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

    fn substitute_constraint(&mut self, constraint: Constraint, instance: DeclRef<'a>) -> Constraint {
        let [subject, bound] = [constraint.subject, constraint.bound].map(|ty| self.substitute(ty, instance));
        Constraint { subject, bound, ..constraint }
    }

    /// Rewrites a type by the `==` constraints in force, so that equal types are the same.
    pub fn equate(&mut self, ty: TypeId) -> TypeId {
        let has_clauses = || {
            self.constrained_associated_types
                || self.ancestors(self.frame.scope).any(|scope| !self[scope].clauses.is_empty())
        };
        if !self.types.is_generic(ty) || !has_clauses() {
            return ty;
        }
        let mut ty = self.map_parts(ty, Self::equate);
        for _ in 0..4 {
            ty = self.constraints_on(ty).iter().find(|it| it.relation == Relation::Equals).map_or(ty, |it| it.bound);
        }
        ty
    }

    /// The first of the declaration's own constraints that its arguments break.
    pub fn unmet_constraint(&mut self, instance: DeclRef<'a>) -> Option<Constraint> {
        self.constraints(instance.decl).into_iter().find_map(|written| {
            let constraint = self.substitute_constraint(written, instance);
            let Constraint { subject, bound, span, .. } = constraint;
            let holds = match constraint.relation {
                _ if subject == TypeId::ERROR || bound == TypeId::ERROR => true,
                Relation::MayConform => true,
                Relation::Conforms => self.conforms(subject, bound),
                Relation::Equals => self.equate(subject) == self.equate(bound),
                Relation::ConvertsFrom { implicit } => {
                    let value = self.node(crate::hir::tree::ExprKind::Current, bound, span);
                    self.try_convert(value, subject).is_some()
                        || !implicit && self.attempt(|this| this.construct(subject, &[value], span)).is_some()
                }
            };
            (!holds).then_some(constraint)
        })
    }

    pub fn describe_constraint(&self, constraint: Constraint) -> String {
        let (subject, bound) = (self.show(constraint.subject), self.show(constraint.bound));
        match constraint.relation {
            Relation::Equals => format!("`{subject}` is not `{bound}`"),
            Relation::ConvertsFrom { .. } => format!("`{bound}` doesn't convert to `{subject}`"),
            _ => format!("`{subject}` doesn't conform to `{bound}`"),
        }
    }

    /// Runs `work`, and takes back its reports. Gives its result only if none was an error.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (checkpoint, resolved) = (self.cx.reports.checkpoint(), self.memos.failures);
        let result = work(self);
        // A declaration is resolved only once, so what was reported of one on the way must stay.
        if self.memos.failures > resolved {
            return Some(result);
        }
        (!self.cx.reports.roll_back(checkpoint)).then_some(result)
    }

    /// The default for a generic parameter, given the arguments before it.
    pub fn default_argument(&mut self, param: DeclId, earlier: &[TypeId]) -> Option<TypeId> {
        let DeclKind::GenericParam(syntax) = self[param].kind else { return None };
        let (default, holder) = (syntax.default?, self[param].parent);
        let resolve = |this: &mut Self| {
            let term = this.term(default);
            let argument = this.generic_argument(term, default.span);
            this.slice(&[argument])
        };
        let default =
            self.memoized(|memos| &mut memos.bases, param, resolve).map_or(TypeId::ERROR, |default| default[0]);
        Some(self.substitute_params(default, self[holder].generics, earlier))
    }

    pub fn mentions(&self, ty: TypeId, param: DeclId) -> bool {
        self.types.is_generic(ty)
            && (self.types.get(ty) == Type::Param(param)
                || self.types.get(ty).parts().iter().any(|&part| self.mentions(part, param)))
    }

    pub fn is_value_term(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Integer(_) | Type::Operation(..) | Type::Measure { .. } => true,
            Type::Param(param) => matches!(self[param].kind, DeclKind::GenericParam(syntax) if syntax.is_value),
            Type::Pending(pending) => !matches!(self[pending.decl].kind, DeclKind::AssociatedType(_)),
            _ => false,
        }
    }

    /// Whether an argument is a value exactly where its parameter is one.
    pub fn fits_parameter(&self, param: DeclId, argument: TypeId) -> bool {
        argument == TypeId::ERROR
            || matches!(self[param].kind, DeclKind::GenericParam(it) if it.is_value == self.is_value_term(argument))
    }

    /// Gives a generic type its own arguments, filling in defaults. `target` has those of the generics around it.
    pub fn instantiate_type(&mut self, target: DeclRef<'a>, given: &[TypeId], span: Span) -> TypeId {
        let (params, declared) = (self[target.decl].own_generics(), self[target.decl].name.span);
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
            DeclKind::Alias(_) => {
                let aliased = self.declared_type(target.decl);
                self.substitute(aliased, instance)
            }
            DeclKind::AssociatedType(_) => self.settle(instance),
            _ => self.types.intern(Type::Named(instance)),
        }
    }

    /// Postponed to the end of checking, because what conforms to what may itself be waiting for this type.
    fn require_constraints(&mut self, instance: DeclRef<'a>, span: Span) {
        if span.is_users() && !self[instance.decl].own_generics().is_empty() {
            self.memos.obligations.push((instance, self.frame.scope, span));
        }
    }

    pub fn check_obligations(&mut self) {
        while let Some((instance, scope, span)) = self.memos.obligations.pop() {
            if let Some(unmet) = self.within(scope, |this| this.unmet_constraint(instance)) {
                self.error(Code::Generic, span, self.describe_constraint(unmet)).label(unmet.span, "required here");
            }
        }
    }
}
