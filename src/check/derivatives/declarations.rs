//! What differentiable functions and types must be like.

use crate::check::Checker;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclRef, Field, Known, Passing, Relative, TypeId};
use crate::lang::words::Attr;
use crate::lang::{Flags, Pairing, Sweep};
use crate::source::{Span, sym};

impl<'a> Checker<'_, 'a> {
    /// How far the function's own body will be differentiated, as opposed to a rule's standing in for it.
    pub fn body_sweep(&mut self, function: DeclId) -> Option<Sweep> {
        let marked = match () {
            _ if function.in_library() || self.is_marked(function, Attr::TreatAsDifferentiable) => return None,
            _ if self.is_marked(function, Attr::Differentiable) => Sweep::Backward,
            _ if self.is_marked(function, Attr::ForwardDifferentiable) => Sweep::Forward,
            _ => return None,
        };
        let replaces = |rule: &Relative| matches!(rule, Relative::Substitute | Relative::Derivative(_));
        (!self.rules_for(function).iter().any(replaces)).then_some(marked)
    }

    fn attribute_span(&self, decl: DeclId, attribute: Attr) -> Span {
        self.find_attribute(self.modifiers(decl), attribute).map_or(self[decl].name.span, |it| it.name.span)
    }

    pub fn check_differentiable_function(&mut self, function: DeclId) {
        let is_requirement = self.is_requirement(function);
        let misplaced = if is_requirement { Attr::TreatAsDifferentiable } else { Attr::MaybeDifferentiable };
        if self.has_attribute(function, misplaced) && !(is_requirement && self[function].has_body()) {
            let message = match is_requirement {
                true => "a requirement has no body to leave aside; write `[MaybeDifferentiable]`",
                false => "`[MaybeDifferentiable]` belongs on an interface's requirement",
            };
            self.error(Code::Derivative, self.attribute_span(function, misplaced), message);
        }
        if self.body_sweep(function).is_none() {
            return;
        }
        for param in self.all_parameters(function) {
            let is_borrowed = param.passing == Passing::Ref || param.flags.contains(Flags::CONSTREF);
            let is_constref = self[function].flags.contains(Flags::CONSTREF) || param.flags.contains(Flags::CONSTREF);
            if is_borrowed && is_constref && self.parameter_pairing(&param) == Pairing::Value {
                let message =
                    format!("`{}` is differentiable, so it can't be a constant reference", self.text(param.name.name));
                self.error(Code::Derivative, param.name.span, message).note("pass it by value, or mark it `no_diff`");
            }
        }
    }

    /// For a `?:` whose condition is a vector or a matrix.
    pub fn check_choice_by_component(&mut self, span: Span) {
        if self.body_sweep(self.frame.scope).is_some() {
            self.error(Code::Derivative, span, "in a differentiable function, `?:` needs a scalar condition")
                .note("write `select(condition, a, b)`");
        }
    }

    /// A field's `[DerivativeMember]` may be given in an extension, on an `extern` twin.
    pub fn check_field_twin(&mut self, twin: DeclId) {
        let (name, ty) = (self[twin].name.name, self.this_type(self[twin].parent));
        if !self.fields_of(ty).iter().any(|field| field.decl.is_some_and(|decl| self[decl].name.name == name)) {
            self.refuse(Code::Declaration, twin, format!("`{}` has no field `{}`", self.show(ty), self.text(name)));
        } else if self.derivative_member(twin).is_some_and(|other| other != name) {
            let report =
                Report::unsupported(self[twin].name.span, "a derivative member of another name, given in an extension");
            self.cx.reports.push(report);
        }
    }

    /// For a declaration that makes `ty` conform to `IDifferentiable`.
    pub fn check_differentiable_type(&mut self, holder: DeclId, ty: TypeId) {
        let pointers = self.known_interface(Known::IDifferentiablePtr);
        if self.conforms(ty, pointers) {
            self.refuse(
                Code::Derivative,
                holder,
                "a type can't be both `IDifferentiable` and `IDifferentiablePtrType`",
            );
            return;
        }
        let differential = self.differential_of(ty);
        if !self.is_differentiable(differential) {
            return;
        }
        let second = self.differential_of(differential);
        if self.equate(second) != self.equate(differential) {
            let message = format!(
                "`{}` must be its own `Differential`, since it is that of `{}`",
                self.show(differential),
                self.show(ty)
            );
            self.refuse(Code::Derivative, holder, message);
            return;
        }
        let is_manual = [sym::DZERO, sym::DADD].iter().all(|&name| !self.listed(holder, name).is_empty());
        for field in self.fields_of(ty) {
            self.check_field_differential(&field, differential, is_manual);
        }
    }

    fn check_field_differential(&mut self, field: &Field, differential: TypeId, is_manual: bool) {
        let Some(decl) = field.decl else { return };
        let is_named = self.has_attribute(decl, Attr::DerivativeMember);
        let name = self.name_of(decl);
        if !self.is_differentiable_field(field) {
            if is_named {
                self.refuse(
                    Code::Derivative,
                    decl,
                    format!("`{name}` is not differentiable, so it has no derivative member"),
                );
            }
            return;
        }
        let wanted = self.differential_of(field.ty);
        let message = match self.counterpart(field, differential) {
            Some((_, ty)) if self.equate(ty) == self.equate(wanted) => return,
            Some((_, ty)) => {
                format!("the differential of `{name}` is a `{}`, not a `{}`", self.show(wanted), self.show(ty))
            }
            None if is_manual && !is_named => return,
            None => format!("`{}` has no field for the differential of `{name}`", self.show(differential)),
        };
        self.refuse(Code::Derivative, decl, message)
            .note("name one with `[DerivativeMember(…)]`, or mark this field `no_diff`");
    }

    /// Why the member can't meet a requirement that is differentiable.
    pub fn lack_of_derivative(&mut self, requirement: DeclRef<'a>, member: DeclId) -> Option<String> {
        let decl = requirement.decl;
        let is_required =
            self.is_marked(decl, Attr::Differentiable) || self.is_marked(decl, Attr::ForwardDifferentiable);
        let needed = if self.is_marked(decl, Attr::Differentiable) { Sweep::Backward } else { Sweep::Forward };
        let lacks_forward = !self.is_marked(member, Attr::Differentiable)
            && !self.is_marked(member, Attr::TreatAsDifferentiable)
            && self.rules_for(member) == [Relative::Derivative(Sweep::Backward)];
        if is_required && lacks_forward {
            return Some("it has a backward derivative, but no forward one".into());
        }
        (is_required && self.sweep_of(member) < Some(needed)).then(|| "it must be marked `[Differentiable]`".into())
    }
}
