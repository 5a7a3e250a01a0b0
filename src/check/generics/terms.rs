//! Values that must be known while checking: array lengths, generic arguments, case labels and attributes' arguments.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprKind, ExprRef, Parameter, Storage, Type, TypeId};
use crate::lang::{Flags, Scalar};
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    pub fn require_term(&mut self, value: ExprRef<'a>) -> TypeId {
        let is_float = value.ty.as_scalar().is_some_and(Scalar::is_float);
        let has_lanes = matches!(self.types.get(value.ty), Type::Vector(..) | Type::Matrix(..));
        match self.as_term(value).filter(|_| !is_float && !has_lanes) {
            Some(term) => term,
            None if value.ty == TypeId::ERROR => TypeId::ERROR,
            None => self.fail(Code::Constant, value.span, "expected an integer that is known at compile time").ty,
        }
    }

    /// Refuses what plainly differs from run to run. Whether the rest is constant shows only after inlining.
    pub fn require_constant_argument(&mut self, argument: ExprRef<'a>, param: &Parameter) {
        let scope = self.frame.scope;
        let is_own_function =
            self[scope].has_body() && !self[scope].flags.contains(Flags::INLINE) && self.frame.enclosing.is_none();
        let params = if is_own_function && !self[scope].in_library() { self.signature(scope).params } else { &[] };
        let mut pending = vec![argument];
        while let Some(part) = pending.pop() {
            let varies = match part.kind {
                ExprKind::Local(local) => {
                    let local = &mut self.frame.locals[local.index()].local;
                    local.needs_constant = true;
                    params.iter().any(|it| it.name.span == local.name.span && !it.flags.contains(Flags::CONSTEXPR))
                }
                ExprKind::Global(target) => matches!(self.storage(target.decl), Storage::Uniform | Storage::Input),
                // A call may only measure its argument.
                ExprKind::Call(..) => continue,
                _ => false,
            };
            if varies {
                let message =
                    format!("`{}` is `constexpr`, but this is not known at compile time", self.text(param.name.name));
                self.error(Code::Constant, part.span, message).label(param.name.span, "declared here");
                return;
            }
            pending.extend(part.operands());
        }
    }

    pub fn integer_of(&mut self, expr: ast::ExprRef<'a>) -> Option<i64> {
        let value = self.expr(expr);
        let term = self.require_term(value);
        if term != TypeId::ERROR && self.types.as_integer(term).is_none() {
            self.error(
                Code::Constant,
                expr.span,
                "this integer must be known without generic arguments, specialisation or linking",
            );
        }
        self.types.as_integer(term)
    }
}
