//! `throw`, `try` and `catch`.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Catch, ExprKind, ExprRef, LocalId, Stmt, Target, TypeId};
use crate::source::{Ident, Span, sym};
use crate::syntax::ast;

/// A `catch` around the code being checked.
#[derive(Clone, Copy)]
pub struct Handler {
    target: Target,
    /// `None` if it takes any error.
    error: Option<LocalId>,
}

impl<'a> Checker<'_, 'a> {
    pub fn catch(
        &mut self,
        body: ast::StmtRef<'a>,
        error: Option<&'a ast::Param<'a>>,
        handler: ast::StmtRef<'a>,
    ) -> Stmt<'a> {
        let error = error.map(|error| {
            let ty = error.variable.ty.map_or(TypeId::ERROR, |ty| self.type_of(ty));
            let local = self.add_local(error.variable.name, ty, true);
            self.frame.locals[local.index()].local.writes += 1;
            local
        });
        let target = self.new_target();
        self.frame.handlers.push(Handler { target, error });
        let body = self.statement(body);
        self.frame.handlers.pop();
        let handler = self.scoped(|this| {
            error.into_iter().for_each(|local| this.reveal(local));
            this.statement(handler)
        });
        Stmt::Catch(self.arena.alloc(Catch { target, error, body, handler }))
    }

    pub fn throw(&mut self, error: ExprRef<'a>, span: Span) -> Stmt<'a> {
        if error.ty == TypeId::ERROR {
            return Stmt::Throw(error);
        }
        if let Some(Handler { target, error: local }) = self.handler_for(error.ty) {
            let kept = local.map_or(error, |local| {
                self.node(ExprKind::Assign(self.local_value(local, span), error), error.ty, span)
            });
            return Stmt::Block(self.slice(&[Stmt::Expr(kept), Stmt::Break(target)]));
        }
        let ty = self.equate(error.ty);
        let thrown = self.show(ty);
        let declared = self.frame.throws.map(|declared| self.equate(declared));
        let message = match declared {
            _ if self.frame.in_defer => "an error can't leave a `defer`; catch it inside".to_owned(),
            Some(declared) if declared == TypeId::ERROR || declared == ty => {
                return Stmt::Throw(error);
            }
            Some(declared) => format!("this throws a `{thrown}`, but the function `throws {}`", self.show(declared)),
            None => format!("nothing catches this `{thrown}`, and the function doesn't declare `throws {thrown}`"),
        };
        Stmt::Throw(self.fail(Code::ControlFlow, span, message))
    }

    fn handler_for(&self, error: TypeId) -> Option<Handler> {
        let takes = |handler: &Handler| handler.error.is_none_or(|it| self.frame.locals[it.index()].local.ty == error);
        self.frame.handlers.iter().copied().rfind(takes)
    }

    pub fn try_call(&mut self, operand: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let outer = self.frame.tried.replace(operand.span);
        let call = self.expr(operand);
        self.frame.tried = outer;
        match call.kind {
            _ if call.ty == TypeId::ERROR => call,
            ExprKind::Call(..) => self.handled(call, span).unwrap_or_else(|| {
                self.fail(
                    Code::ControlFlow,
                    span,
                    "`try` needs a call of a function that `throws`, and this one doesn't",
                )
            }),
            _ => self.fail(Code::ControlFlow, span, "`try` needs a call"),
        }
    }

    /// The call, with what happens if it throws. `None` if it can't.
    pub fn handled(&mut self, call: ExprRef<'a>, span: Span) -> Option<ExprRef<'a>> {
        let ExprKind::Call(function, _) = call.kind else { return None };
        let declared = self.signature(function.decl).throws?;
        let ty = self.substitute(declared, function);
        let error = self.add_local(Ident { name: sym::EMPTY, span }, ty, false);
        let on_error = self.throw(self.local_value(error, span), span);
        Some(self.node(ExprKind::Try { call, error, on_error: self.arena.alloc(on_error) }, call.ty, span))
    }

    pub fn require_try(&mut self, name: Ident, call: Span) {
        if self.frame.tried != Some(call) {
            let message = format!("`{}` can throw, so its call needs `try`", self.text(name.name));
            self.error(Code::ControlFlow, call, message);
        }
    }
}
