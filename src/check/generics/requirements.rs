//! Settles which member meets each requirement, once, where a type is declared to conform.

use crate::check::Checker;
use crate::check::items::declare::Entry;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Body, Conformance, DeclId, DeclKind, DeclRef, ExprKind, Known, Passing, Stmt, Storage, TypeId, Witness,
};
use crate::lang::Flags;
use crate::source::Span;

/// `None` where the interface's default holds. The error says why the requirement isn't met.
type Met<'a> = Result<Option<Witness<'a>>, String>;

impl<'a> Checker<'_, 'a> {
    pub fn conformances(&mut self, holder: DeclId) -> &'a [Conformance<'a>] {
        let can_conform = matches!(self[holder].kind, DeclKind::Struct { .. } | DeclKind::Enum | DeclKind::Extension);
        if !can_conform
            || self[holder].flags.contains(Flags::EXTERN) && self[holder].children.is_empty()
            || self.bases(holder).is_empty()
        {
            return &[];
        }
        self.memoized(|memos| &mut memos.conformances, holder, |this| this.settle_conformances(holder))
            .unwrap_or_default()
    }

    fn settle_conformances(&mut self, holder: DeclId) -> &'a [Conformance<'a>] {
        let ty = self.this_type(holder);
        let mut all: Vec<Conformance<'a>> = Vec::new();
        // Interfaces first, since a base struct has already been told what it lacks.
        let mut bases = self.bases(holder).to_vec();
        bases.retain(|&base| ty != TypeId::ERROR && (self.is_interface(base) || self.as_struct(base).is_some()));
        bases.sort_by_key(|&base| !self.is_interface(base));
        for base in bases {
            for interface in self.interfaces_through(holder, ty, base) {
                if all.iter().all(|known| known.interface != interface) {
                    all.push(self.conformance(holder, interface, self.is_interface(base)));
                }
            }
        }
        self.slice(&all)
    }

    /// Those that need witnesses from this declaration.
    fn interfaces_through(&mut self, holder: DeclId, ty: TypeId, base: TypeId) -> Vec<TypeId> {
        if holder.in_library() && self.conforms_as_builtin(ty, base) {
            return vec![base];
        }
        let declared = self.supertypes(ty);
        let mut interfaces = Vec::new();
        for &interface in self.supertypes(base) {
            // Seen from the type, a base that mentions `This` has the type in its place.
            let head = |ty: TypeId| self.types.as_named(ty).map(|it| it.decl);
            let own = declared
                .iter()
                .find(|&&it| it == interface)
                .or(declared.iter().find(|&&it| head(it) == head(interface)));
            interfaces.extend(own.filter(|_| !self.conforms_as_builtin(ty, interface)));
        }
        interfaces
    }

    /// `is_named` is false for an interface that comes with a base struct.
    fn conformance(&mut self, holder: DeclId, interface: TypeId, is_named: bool) -> Conformance<'a> {
        let ty = self.this_type(holder);
        let instance = self.types.as_named(interface).expect("a supertype is an interface");
        let mut witnesses = Vec::new();
        for &member in self[instance.decl].children {
            let own = self.as_arguments(self[member].own_generics());
            let requirement = DeclRef { decl: member, args: self.slice(&[instance.args, &[ty], own].concat()) };
            let parts =
                if matches!(self[member].kind, DeclKind::Property(_)) { self[member].children } else { &[member] };
            for &decl in parts {
                match self.meet(holder, DeclRef { decl, ..requirement }, is_named) {
                    Ok(witness) => witnesses.extend(witness.map(|witness| (decl, witness))),
                    Err(_) if !is_named => {}
                    Err(why) => {
                        self.report_unmet(holder, interface, requirement, &why);
                        break;
                    }
                }
            }
            if let Some(own) = self.unit.index.is_some().then(|| self.member_for(requirement)).flatten() {
                self.record_namesakes(own.decl, member);
            }
        }
        if self[instance.decl].known == Some(Known::IDifferentiable)
            && !holder.in_library()
            && !self[holder].flags.contains(Flags::GENERATED)
        {
            self.check_differentiable_type(holder, ty);
        }
        Conformance { interface, witnesses: self.slice(&witnesses) }
    }

    fn report_unmet(&mut self, holder: DeclId, interface: TypeId, requirement: DeclRef<'a>, why: &str) {
        let (ty, name) = (self.show(self.conforming_type(requirement)), self.name_of(requirement.decl));
        let message = format!("`{ty}` doesn't meet the requirement `{name}` of `{}`: {why}", self.show(interface));
        let misfit = self.member_for(requirement).map(|it| self[it.decl].name.span).unwrap_or_default();
        let required = self[requirement.decl].name.span;
        self.error(Code::Conformance, misfit.or(self[holder].name.span), message).label(required, "required here");
    }

    fn meet(&mut self, holder: DeclId, requirement: DeclRef<'a>, is_named: bool) -> Met<'a> {
        match self[requirement.decl].kind {
            DeclKind::AssociatedType => self.meet_type(requirement),
            DeclKind::Variable(_) if !self[requirement.decl].is_parameter() => self.meet_constant(requirement),
            DeclKind::Function(_) => match self.fits(holder, requirement) {
                Ok(_) if is_named && self.replaces_silently(holder, requirement) => {
                    Err("a member that replaces a default must be marked `override`".into())
                }
                Ok(body) => Ok(Some(Witness::Function(self.add_witness(holder, requirement, body)))),
                Err(_) if self[requirement.decl].has_body() && !self.replaces_library_default(holder, requirement) => {
                    Ok(None)
                }
                Err(why) => Err(why),
            },
            _ => Ok(None),
        }
    }

    fn meet_type(&mut self, requirement: DeclRef<'a>) -> Met<'a> {
        let ty = self.member_type_for(requirement).ok_or("it has no such type")?;
        let plain = self.types.unqualified(ty);
        for &bound in self.bases(requirement.decl) {
            let bound = self.substitute(bound, requirement);
            if !self.conforms(plain, bound) {
                return Err(format!("`{}` doesn't conform to `{}`", self.show(ty), self.show(bound)));
            }
        }
        self.unmet_constraint(requirement)
            .map_or(Ok(Some(Witness::Type(ty))), |unmet| Err(self.describe_constraint(unmet)))
    }

    fn meet_constant(&mut self, requirement: DeclRef<'a>) -> Met<'a> {
        let own = self
            .member_for(requirement)
            .filter(|it| self[it.decl].flags.contains(Flags::STATIC) && self.storage(it.decl) != Storage::Static);
        let own = own.ok_or("it has no such `static const`")?;
        let [wanted, given] = [requirement, own].map(|constant| {
            let declared = self.declared_type(constant.decl);
            let ty = self.substitute(declared, constant);
            self.types.unqualified(ty)
        });
        if wanted != given && ![wanted, given].contains(&TypeId::ERROR) {
            return Err(format!("its type is `{}`, not `{}`", self.show(given), self.show(wanted)));
        }
        Ok(Some(Witness::Constant(own)))
    }

    /// A `dzero` or a `dadd` of the type's own must fit, though it needs no `override`.
    fn replaces_library_default(&self, holder: DeclId, requirement: DeclRef<'a>) -> bool {
        let name = self[requirement.decl].name.name;
        requirement.decl.in_library()
            && self.is_marked(requirement.decl, crate::lang::words::Attr::Differentiable)
            && !self.listed(holder, name).is_empty()
    }

    fn replaces_silently(&self, holder: DeclId, requirement: DeclRef<'a>) -> bool {
        let is_method = !matches!(self[self[requirement.decl].parent].kind, DeclKind::Property(_));
        let has_default = is_method && self[requirement.decl].has_body() && !requirement.decl.in_library();
        has_default
            && matches!(self.listed(holder, self[requirement.decl].name.name)[..], [only] if !self[only].flags.contains(Flags::OVERRIDE))
    }

    fn add_witness(&mut self, holder: DeclId, requirement: DeclRef<'a>, body: &'a Body<'a>) -> DeclId {
        let interface = self.owner_of(requirement.decl).expect("a requirement is in an interface");
        let own = &self[requirement.decl].generics[self[interface].generics.len()..];
        let generics = self.slice(&[self[holder].generics, own].concat());
        let witness = self.add_decl(holder, Entry::generated(self[requirement.decl].name, DeclKind::Witness));
        self.program.amend(witness).generics = generics;
        self.program.amend(witness).outer_generics = generics.len();
        self.unit.memos.bodies.insert(witness, Some(body));
        witness
    }

    fn fits(&mut self, holder: DeclId, requirement: DeclRef<'a>) -> Result<&'a Body<'a>, String> {
        // Signatures first, so that their own errors aren't taken back with the attempt's.
        self.signature(requirement.decl);
        let ty = self.conforming_type(requirement);
        for found in self.lookup_member(ty, self[requirement.decl].name.name) {
            if self[found.target.decl].is_overloadable() {
                self.signature(found.target.decl);
            }
        }
        // Its own clauses hold in the witness, which is not inside it.
        self.unit.meets_constrained_types |= self[requirement.decl].has_clauses;
        let mut why = String::new();
        let attempt = self.attempt(|this| {
            let before = this.cx.reports.list.len();
            let body = this.inside(holder).generate_witness(requirement, Span::default());
            let error = this.cx.reports.list.iter().skip(before).find(|report| !report.code.is_warning());
            why = error.map(|report| report.message.clone()).unwrap_or_default();
            body
        });
        let body = attempt.ok_or(why)?;
        self.check_forwarding(requirement, body).map(|()| body)
    }

    /// A direct call may convert or drop what it is given, but one through an interface can't be seen to.
    fn check_forwarding(&mut self, requirement: DeclRef<'a>, witness: &Body<'a>) -> Result<(), String> {
        let [Stmt::Expr(value) | Stmt::Return(Some(value))] = *witness.statements else { return Ok(()) };
        let call = if let ExprKind::Convert(call) = value.kind { call } else { value };
        let ExprKind::Call(member, _) = call.kind else { return Ok(()) };
        if self[member.decl].in_library() || self[member.decl].name.name != self[requirement.decl].name.name {
            return Ok(());
        }
        if let Some(lack) = self.lack_of_derivative(requirement, member.decl) {
            return Err(lack);
        }
        let (wanted, own) = (self.signature(requirement.decl), self.signature(member.decl));
        for (wanted, own) in wanted.params.iter().zip(own.params) {
            if wanted.passing == Passing::Out && own.passing == Passing::In {
                return Err(format!("its parameter `{}` isn't passed back", self.text(own.name.name)));
            }
            let (given, taken) = (self.substitute(wanted.ty, requirement), self.substitute(own.ty, member));
            self.check_forwarded(given, taken, own.name.span)?;
        }
        self.check_forwarded(call.ty, value.ty, self[member.decl].name.span)
    }

    fn check_forwarded(&mut self, from: TypeId, to: TypeId, span: Span) -> Result<(), String> {
        if self.drops_components(from, to) {
            return Err(format!("a `{}` has no room for a `{}`", self.show(to), self.show(from)));
        }
        self.warn_of_loss(self.node(ExprKind::Current, from, span), to);
        Ok(())
    }
}
