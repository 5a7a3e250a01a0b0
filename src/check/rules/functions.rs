//! Rules about functions, properties and their parameters.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, Known, Parameter, Passing, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::limits;
use crate::source::sym;

impl Checker<'_, '_> {
    pub fn check_function(&mut self, decl: DeclId) {
        let signature = self.signature(decl);
        self.check_parameters(decl, signature.params);
        self.check_membership(decl);
        if signature.result == TypeId::VOID {
            self.check_void_result(decl);
        }
        self.check_differentiable_function(decl);
        for ty in signature.params.iter().map(|param| param.ty).chain([signature.result]) {
            self.check_exposure(decl, ty);
        }
        if [Known::OutputVertices, Known::OutputIndices, Known::OutputPrimitives]
            .iter()
            .any(|&name| self.library_args(signature.result, name).is_some())
        {
            self.refuse(
                Code::InvalidType,
                decl,
                format!("only a mesh shader's parameter can be a `{}`", self.show(signature.result)),
            );
        }
        if signature.params.len() >= limits::FUNCTION_PARAMETERS {
            self.cx.reports.push(Report::limit(
                self[decl].name.span,
                "this function has too many parameters",
                limits::FUNCTION_PARAMETERS - 1,
            ));
        }
        match self.written(decl) {
            Written::Property(it) if it.signature.result.is_none() => {
                self.refuse(Code::Declaration, decl, "a subscript needs a type after `->`");
            }

            Written::Function(it)
                if matches!(self[self[decl].parent].kind, DeclKind::Property(_))
                    && it.params.len() > usize::from(it.name.name == sym::SET) =>
            {
                self.refuse(Code::Declaration, decl, "only `set` takes a parameter, and only one");
            }
            _ => {}
        }
        let errors = self.cx.reports.error_count();
        if let Some(body) = self.own_body(decl)
            && self.cx.reports.error_count() == errors
            && self.unit.syntax.is_whole
        {
            self.check_flow(decl, signature, body);
            self.check_derivative_flow(decl, body);
        }
    }

    fn check_void_result(&mut self, decl: DeclId) {
        let problem = match self.written(decl) {
            _ if self.has_attribute(decl, Attr::NoDiscard) => "`[NoDiscard]` is about a result, and this has none",
            Written::Property(it) if it.signature.result.is_some() => "a property can't be `void`",

            _ => return,
        };
        self.refuse(Code::InvalidType, decl, problem);
    }

    fn check_parameters(&mut self, function: DeclId, params: &[Parameter]) {
        let mut earlier_default = None;
        for param in params {
            // An accessor also has the parameters of its subscript.
            let Some(decl) = param.decl.filter(|&decl| self[decl].parent == function) else { continue };
            let has_default = self.has_initial_value(decl);
            let written = self.declared_type(decl);
            if param.ty == TypeId::VOID {
                self.refuse(Code::InvalidType, decl, "a parameter can't be `void`");
            } else if written != param.ty && ![written, param.ty].contains(&TypeId::ERROR) {
                let message = format!("`set` takes the property's type, `{}`", self.show(param.ty));
                self.refuse(Code::Mismatch, decl, message);
            } else if has_default && param.passing != Passing::In {
                self.refuse(Code::Declaration, decl, "a parameter that is written to can't have a default");
            } else if let Some(earlier) = earlier_default.filter(|_| !has_default) {
                self.refuse(Code::Declaration, decl, "this parameter needs a default")
                    .label(earlier, "because this one has one");
            }
            earlier_default = earlier_default.or(has_default.then_some(param.name.span));
        }
    }

    fn check_membership(&mut self, decl: DeclId) {
        let Some(owner) = self.owner_of(decl).filter(|&owner| owner == self[decl].parent) else { return };
        let (ty, name) = (self.this_type(owner), self[decl].name.name);
        if self[decl].flags.contains(Flags::OVERRIDE) && ty != TypeId::ERROR {
            let bases: Vec<_> = self.supertypes(ty).iter().copied().chain(self.base_struct(ty)).collect();
            if bases.into_iter().all(|base| self.lookup_member(base, name).iter().all(|it| it.target.decl == decl)) {
                self.refuse(
                    Code::Modifier,
                    decl,
                    format!("`{}` is marked `override`, but no base has such a member", self.text(name)),
                );
            }
        }
    }
}
