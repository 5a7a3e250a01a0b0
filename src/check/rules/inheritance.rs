//! What a type may inherit from, and whether it meets its interfaces' requirements.

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind};
use crate::check::items::signatures::Passing;
use crate::diagnostics::Code;
use crate::hir::tree::{Body, ExprKind, Stmt};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::Flags;
use crate::source::Span;

impl<'a> Checker<'a> {
    pub fn check_bases(&mut self, decl: DeclId) {
        let (bases, span, kind) = (self.bases(decl), self[decl].name.span, self[decl].kind);
        let ty = if matches!(kind, DeclKind::AssociatedType(_)) { TypeId::ERROR } else { self.this_type(decl) };
        if matches!(kind, DeclKind::Extension(_)) && ty != TypeId::ERROR {
            self.check_extension(decl, ty);
        }
        for (index, &base) in bases.iter().enumerate().filter(|(_, base)| **base != TypeId::ERROR) {
            let allowed = self.is_interface(base)
                || index == 0
                    && match kind {
                        DeclKind::Struct(_) => {
                            self.as_struct(base).is_some_and(|it| !self[it.decl].flags.contains(Flags::INTRINSIC))
                        }
                        DeclKind::Enum(_) => {
                            base.as_scalar().is_some_and(|scalar| !scalar.is_float()) || self.types.is_generic(base)
                        }
                        _ => false,
                    };
            if !allowed {
                self.error(Code::InvalidType, span, format!("this can't inherit from `{}`", self.show(base)));
            } else if self.as_struct(base).is_some() && self.language_version() >= 2026 {
                self.error(Code::InvalidType, span, "since Slang 2026, a struct can't inherit from a struct")
                    .note("hold the base as a field");
            } else if matches!(kind, DeclKind::Interface(_)) {
                if self.supertype_named(base, decl).is_some() {
                    self.error(Code::Cycle, span, format!("`{}` inherits from itself", self.name_of(decl)));
                }
            } else if self.is_interface(base) && ty != TypeId::ERROR && !self[decl].flags.contains(Flags::EXTERN) {
                self.check_conformance(decl, ty, base);
            }
        }
    }

    fn check_extension(&mut self, decl: DeclId, target: TypeId) {
        let span = self[decl].name.span;
        if self.is_interface(target) {
            self.error(Code::Declaration, span, "an interface can't be extended")
                .note("extend the types that conform to it: `extension<T : IFoo> T`");
        }
        let constraints = self.constraints(decl);
        for &param in self[decl].own_generics() {
            if !self.mentions(target, param) && !constraints.iter().any(|it| self.mentions(it.bound, param)) {
                self.error(
                    Code::Generic,
                    self[param].name.span,
                    format!("`{}` isn't used by the type that is extended", self.name_of(param)),
                );
            }
        }
    }

    fn check_conformance(&mut self, decl: DeclId, ty: TypeId, base: TypeId) {
        let declared = self.supertypes(ty);
        for &interface in self.supertypes(base) {
            let Type::Named(found) = self.types.get(interface) else { continue };
            // Seen from the type, a base that mentions `This` has the type in its place.
            let own = declared
                .iter()
                .find(|&&it| it == interface)
                .or(declared.iter().find(|&&it| self.types.as_named(it).is_some_and(|it| it.decl == found.decl)));
            let Some(found) = own.and_then(|&own| self.types.as_named(own)) else { continue };
            if self.conforms_as_builtin(ty, interface) {
                continue;
            }
            let args = [found.args, &[ty]].concat();
            for member in self[found.decl].children.clone() {
                let own = self.as_arguments(self[member].own_generics());
                let requirement = DeclRef { decl: member, args: self.slice(&[&args, own].concat()) };
                if let Err((place, why)) = self.check_requirement(decl, requirement) {
                    let message = format!(
                        "`{}` doesn't meet the requirement `{}` of `{}`: {why}",
                        self.show(ty),
                        self.name_of(member),
                        self.show(interface)
                    );
                    let (whole, required) = (self[decl].name.span, self[member].name.span);
                    self.error(Code::Conformance, place.unwrap_or(whole), message).label(required, "required here");
                }
            }
        }
    }

    /// The error has the place of the member that doesn't fit, if there is one.
    fn check_requirement(&mut self, holder: DeclId, requirement: DeclRef<'a>) -> Result<(), (Option<Span>, String)> {
        let own = self.implementation(requirement).map(|it| it.decl);
        own.into_iter().for_each(|own| self.record_namesakes(own, requirement.decl));
        let place = own.map(|it| self[it].name.span).filter(|span| span.is_users());
        let failure = |why: String| Err((place, why));
        match self[requirement.decl].kind {
            DeclKind::AssociatedType(_) => {
                let Some(ty) = self.associated_type(requirement) else { return failure("it has no such type".into()) };
                for &bound in self.bases(requirement.decl) {
                    let bound = self.substitute(bound, requirement);
                    if !self.conforms(ty, bound) {
                        return failure(format!("`{}` doesn't conform to `{}`", self.show(ty), self.show(bound)));
                    }
                }
                self.unmet_constraint(requirement).map_or(Ok(()), |unmet| failure(self.describe_constraint(unmet)))
            }
            DeclKind::Variable(_) if own.is_none_or(|it| !self[it].flags.contains(Flags::STATIC)) => {
                failure("it has no such `static const`".into())
            }
            DeclKind::Variable(_) if let Some(own) = own => {
                let (wanted, given) = (self.declared_type(requirement.decl), self.declared_type(own));
                match wanted.as_scalar().zip(given.as_scalar()) {
                    Some((a, b)) if a != b => {
                        failure(format!("its type is `{}`, not `{}`", self.show(given), self.show(wanted)))
                    }
                    _ => Ok(()),
                }
            }
            DeclKind::Property(_) => {
                let mut accessors = self[requirement.decl].children.clone();
                accessors.retain(|&it| matches!(self[it].kind, DeclKind::Function(_)));
                accessors
                    .into_iter()
                    .try_for_each(|decl| self.check_witness(holder, DeclRef { decl, ..requirement }).or_else(failure))
            }
            DeclKind::Function(_) => {
                let met = self.check_witness(holder, requirement);
                let silently = own.filter(|&it| self[it].parent == holder && !self[it].flags.contains(Flags::OVERRIDE));
                if self[requirement.decl].has_body()
                    && silently.is_some()
                    && self.listed(holder, self[requirement.decl].name.name).len() == 1
                    && self.fits(holder, requirement).is_ok()
                {
                    return failure("a member that replaces a default must be marked `override`".into());
                }
                met.or_else(failure)
            }
            _ => Ok(()),
        }
    }

    fn check_witness(&mut self, holder: DeclId, requirement: DeclRef<'a>) -> Result<(), String> {
        if self[requirement.decl].has_body() { Ok(()) } else { self.fits(holder, requirement) }
    }

    fn fits(&mut self, holder: DeclId, requirement: DeclRef<'a>) -> Result<(), String> {
        // Signatures first, so that their own errors aren't taken back with the attempt's.
        let ty = self.conforming_type(requirement);
        for found in self.lookup_member(ty, self[requirement.decl].name.name) {
            if self[found.target.decl].is_overloadable() {
                self.signature(found.target.decl);
            }
        }
        let mut why = String::new();
        let attempt = self.attempt(|this| {
            let before = this.cx.reports.list.len();
            let body = this.within(holder, |this| this.generate_witness(requirement, Span::default()));
            let error = this.cx.reports.list.iter().skip(before).find(|report| !report.code.is_warning());
            why = error.map(|report| report.message.clone()).unwrap_or_default();
            body
        });
        self.check_forwarding(requirement, attempt.ok_or(why)?)
    }

    /// A direct call may convert or drop what it is given, but one through an interface can't be seen to.
    fn check_forwarding(&mut self, requirement: DeclRef<'a>, witness: &Body<'a>) -> Result<(), String> {
        let [Stmt::Expr(value) | Stmt::Return(Some(value))] = *witness.statements else { return Ok(()) };
        let call = if let ExprKind::Convert(call) = value.kind { call } else { value };
        let ExprKind::Call(member, _) = call.kind else { return Ok(()) };
        if self[member.decl].in_library() || self[member.decl].name.name != self[requirement.decl].name.name {
            return Ok(());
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
