//! How a type meets an interface's requirement: a small generated function that calls the type's own member.

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::bodies::overloads::Overloads;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Body, DeclKind, DeclRef, ExprKind, ExprRef, Passing, Stmt, TypeId};
use crate::source::{Ident, Span, sym};

impl<'a> Checker<'_, 'a> {
    /// Checks in the current scope, and reports at `span`.
    pub fn generate_witness(&mut self, requirement: DeclRef<'a>, span: Span) -> &'a Body<'a> {
        self.frame.synthetic = true;
        let signature = self.signature(requirement.decl);
        let ty = self.conforming_type(requirement);
        let parameter = |this: &mut Self, ty, passing: Passing| {
            let local = this.add_local(Ident { name: sym::EMPTY, span }, ty, passing != Passing::In);
            this.local_value(local, span)
        };
        let receiver = signature.this.map(|passing| parameter(self, ty, passing));
        let mut arguments = Vec::new();
        for param in signature.params {
            let ty = self.substitute(param.ty, requirement);
            arguments.push(parameter(self, ty, param.passing));
        }
        self.frame.throws = signature.throws.map(|error| self.substitute(error, requirement));
        self.frame.tried = Some(span);
        let arguments = self.spread(&arguments);
        let value = self.forward(requirement, receiver, &arguments, span);
        let value = self.handled(value, span).unwrap_or(value);
        let statement = match self.substitute(signature.result, requirement) {
            TypeId::VOID => Stmt::Expr(value),
            result => Stmt::Return(Some(self.coerce(value, result))),
        };
        self.finish_body(&[statement])
    }

    fn forward(
        &mut self,
        requirement: DeclRef<'a>,
        receiver: Option<ExprRef<'a>>,
        arguments: &[ExprRef<'a>],
        span: Span,
    ) -> ExprRef<'a> {
        let ty = self.conforming_type(requirement);
        let parent = self[requirement.decl].parent;
        let is_accessor = matches!(self[parent].kind, DeclKind::Property(_));
        let member = if is_accessor { parent } else { requirement.decl };
        let name = Ident { name: self[member].name.name, span };
        let (new_value, arguments) = match arguments.split_last() {
            Some((&last, rest)) if is_accessor && self[requirement.decl].name.name == sym::SET => (Some(last), rest),
            _ => (None, arguments),
        };
        let mut found = self.lookup_member(ty, name.name);
        // Only a default in an interface that refines this one can stand in for it.
        found.retain(|it| !self.is_requirement(it.target.decl) || self.refines(it.target, self[member].parent));
        let has_own_indexing = self.as_struct(ty).is_none() || self.cooperative_parts(ty).is_some();
        let value = match receiver {
            _ if name.name == sym::INIT => self.construct(ty, arguments, span),
            Some(receiver) if name.name == sym::SUBSCRIPT && (!found.is_empty() || has_own_indexing) => {
                self.index(receiver, arguments, span)
            }
            _ if found.is_empty() => {
                self.fail(Code::Conformance, span, format!("it has no `{}`", self.text(name.name)))
            }
            _ if is_accessor => {
                let term = self.found_term(self.namesakes(found), receiver, name);
                self.value_of(term, span)
            }
            _ => {
                let own = &requirement.args[self[member].outer_generics..];
                found.retain(|it| self[it.target.decl].is_overloadable());
                let explicit = found
                    .iter()
                    .any(|it| self[it.target.decl].own_generics().len() == own.len() && !own.is_empty())
                    .then_some(own);
                self.call(
                    Term::Overloads(Box::new(Overloads { name, set: self.namesakes(found), receiver, explicit })),
                    arguments,
                    span,
                )
            }
        };
        match new_value {
            Some(new_value) if !matches!(value.kind, ExprKind::Error) => self.assign(value, new_value, span),
            _ => value,
        }
    }

    fn refines(&mut self, member: DeclRef<'a>, interface: crate::hir::DeclId) -> bool {
        let holder = self[member.decl].parent;
        let this = self.this_type(holder);
        holder != interface && self.supertype_named(this, interface).is_some()
    }
}
