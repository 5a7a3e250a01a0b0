//! Calls.

use super::expressions::Term;
use super::overloads::{Match, Overloads};
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclKind, ExprKind, ExprRef, GLSL_LIBRARY, Passing, TypeId};
use crate::lang::Flags;
use crate::source::{Ident, Span, sym};

impl<'a> Checker<'_, 'a> {
    pub fn call(&mut self, callee: Term<'a>, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        match callee {
            Term::Overloads(overloads) => self.call_overloads(&overloads, arguments, span),
            Term::Value(value) if value.ty == TypeId::ERROR => value,
            Term::Value(value) if self.lookup_member(value.ty, sym::CALL).is_empty() => {
                self.fail(Code::Call, value.span, format!("a value of type `{}` can't be called", self.show(value.ty)))
            }
            Term::Value(value) => {
                let callee = self.value_member(value, Ident { name: sym::CALL, span: value.span });
                self.call(callee, arguments, span)
            }
            Term::HeldType(teller) if !self.constructors(teller.ty).is_empty() => {
                let constructors = self.constructors(teller.ty);
                let overloads =
                    Overloads::new(Ident { name: sym::INIT, span }, self.namesakes(constructors), Some(teller));
                self.call_overloads(&overloads, arguments, span)
            }
            Term::Generic(_) | Term::BuiltinGeneric(_) => {
                let ty = self.infer_constructed_type(callee, arguments, span);
                self.construct(ty, arguments, span)
            }
            _ => {
                let ty = self.type_from(callee, span);
                self.construct(ty, arguments, span)
            }
        }
    }

    pub fn call_overloads(&mut self, overloads: &Overloads<'a>, arguments: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let broken = arguments
            .iter()
            .map(|it| it.ty)
            .chain(overloads.explicit.unwrap_or_default().iter().copied())
            .any(|ty| ty == TypeId::ERROR);
        if broken {
            return self.broken(span);
        }
        match self.resolve(overloads, arguments) {
            Ok(chosen) => self.finish_call(overloads, chosen, arguments, span),
            Err(why) => {
                // A generic's constraint may hold for what a constant buffer holds, and not for the buffer.
                let contents: Vec<_> = arguments.iter().map(|&it| self.contents_of(it).unwrap_or(it)).collect();
                match self.resolve(overloads, &contents) {
                    Ok(chosen) => self.finish_call(overloads, chosen, &contents, span),
                    Err(_) => self.report_unresolved(overloads, why, arguments, span),
                }
            }
        }
    }

    pub fn finish_call(
        &mut self,
        overloads: &Overloads<'a>,
        chosen: Match<'a>,
        written: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let Match { target, mut arguments, .. } = chosen;
        let signature = self.signature(target.decl);
        self.note_use(target.decl, overloads.name);
        if signature.throws.is_some() {
            self.require_try(overloads.name, span);
        }
        // From here on there is one argument for each parameter.
        let packed = arguments.clone();
        let written = if self.is_variadic(target.decl) { &packed } else { written };
        self.record_arguments(overloads.name, signature.params, written);
        for (index, param) in signature.params.iter().enumerate() {
            match (arguments.get(index), param.passing) {
                (None, _) => arguments.push(self.default_value(target, param, span)),
                (Some(converted), Passing::In) => {
                    self.warn_of_loss(written[index], converted.ty);
                    if param.flags.contains(Flags::CONSTEXPR) {
                        self.require_constant_argument(converted, param);
                    }
                }
                (Some(converted), Passing::Ref)
                    if param.flags.intersects(Flags::CONST | Flags::CONSTREF)
                        && (matches!(converted.root().kind, ExprKind::Local(_))
                            || target.decl.module == GLSL_LIBRARY) => {}
                (Some(converted), _) => self.require_mutable(converted, "passed to a parameter that is written"),
            }
        }
        self.warn_of_aliasing(signature.params, written);
        self.check_memory_arguments(target.decl, signature.params, written);
        self.check_opened_arguments(target, overloads.receiver, written);
        self.check_interface_arguments(target, overloads, span);
        let target = self.callee(target);
        if self.dialect().unrolls_for_offsets {
            self.note_offsets(target.decl, overloads.receiver, signature.params, &arguments);
        }
        if let Some(passing) = self.signature(target.decl).this {
            let Some(mut receiver) = self.receiver_for(target, overloads.receiver, overloads.name) else {
                return self.broken(span);
            };
            if passing == Passing::InOut
                && !receiver.mutable
                && self.dialect().infers_mutation
                && self.is_own(target.decl)
            {
                // As in DXC, the method changes a copy.
                receiver = self.copy_of(receiver);
            } else if passing != Passing::In && (receiver.mutable || !self[target.decl].flags.contains(Flags::CONSTREF))
            {
                self.require_mutable(receiver, "changed by a `[mutating]` method");
            }
            arguments.insert(0, receiver);
        }
        if matches!(self[target.decl].kind, DeclKind::Property(_)) {
            return self.access(target, &arguments, span);
        }
        // A static requirement that is called on an interface's value takes that value last, to tell whose it is.
        let is_static_requirement = signature.this.is_none() && self.is_requirement(target.decl);
        arguments.extend(overloads.receiver.filter(|it| is_static_requirement && self.is_dynamic(it.ty)));
        let result = self.substitute(signature.result, target);
        let call =
            self.place_node(ExprKind::Call(target, self.slice(&arguments)), result, span, signature.returns_place);
        if target.decl.in_library() { self.with_precision(call, &arguments) } else { call }
    }
}
