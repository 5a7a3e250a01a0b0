//! Code that is well formed, but is rarely what its author meant.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprKind, ExprRef};
use crate::lang::BinaryOp;
use crate::lang::words::Attr;
use crate::syntax::ast::{self, ItemKind, StmtKind};

impl<'a> Checker<'_, 'a> {
    pub fn check_assigning_condition(&mut self, condition: ast::ExprRef<'a>) {
        let ast::ExprKind::Assign(None, place, _) = condition.kind else { return };
        let is_parenthesized = condition.span.start != place.span.start;
        if is_parenthesized {
            return;
        }
        let code = if self.dialect().assigns_in_conditions { Code::Slip } else { Code::ControlFlow };
        self.error(code, condition.span, "this condition is an assignment")
            .note("to compare, write `==`; to assign, put another pair of parentheses around it");
    }

    pub fn check_empty_branch(&mut self, branch: ast::StmtRef<'a>) {
        let is_written_out = self.cx.sources.macro_origin(branch.span).is_none();
        let follows_parenthesis = self.cx.sources.locate(branch.span).is_some_and(|place| {
            let before = place.file.text[..place.range.start].trim_end();
            before.ends_with(')') || before.ends_with("else")
        });
        if matches!(branch.kind, StmtKind::Item(ItemKind::Empty)) && is_written_out && follows_parenthesis {
            self.error(Code::Slip, branch.span, "this `;` is the whole branch, so what follows always runs")
                .note("write `{}` for a branch that does nothing");
        }
    }

    /// For an expression that is a whole statement.
    pub fn check_unused_value(&mut self, written: ast::ExprRef<'a>, value: ExprRef<'a>) {
        if let ast::ExprKind::Binary(_, [(BinaryOp::Eq, operator, _), ..]) = written.kind {
            self.error(Code::Slip, *operator, "nothing uses the result of this comparison").suggest(Some("="));
        } else if let ast::ExprKind::Binary(left, [(op @ (BinaryOp::Mul | BinaryOp::Lt), operator, right), ..]) =
            written.kind
            && self.numeric(value.ty).is_some()
        {
            let is_refused = self.dialect().strict_forms && looks_like_a_declaration(left, *op, right);
            let code = if is_refused { Code::Operator } else { Code::Slip };
            self.error(code, *operator, format!("nothing uses the result of this `{}`", op.spelling()));
        } else if let ExprKind::Call(function, _) = value.kind {
            let result = self.types.as_named(value.ty).map(|ty| ty.decl);
            if std::iter::once(function.decl).chain(result).any(|decl| self.has_attribute(decl, Attr::NoDiscard)) {
                let message =
                    format!("the result of `{}` is `[NoDiscard]`, and nothing uses it", self.name_of(function.decl));
                self.error(Code::Call, value.span, message).note("cast it to `void` if that is meant");
            }
        }
    }
}

/// slangc takes `a * b` and `a < b` for the start of a declaration, where `a` could be a type.
fn looks_like_a_declaration(left: ast::ExprRef<'_>, op: BinaryOp, right: ast::ExprRef<'_>) -> bool {
    let mut ty = left;
    while let (BinaryOp::Mul, ast::ExprKind::Index(element, _)) = (op, ty.kind) {
        ty = element;
    }
    while let ast::ExprKind::Member(holder, _) = ty.kind {
        ty = holder;
    }
    matches!(ty.kind, ast::ExprKind::Name(_)) && (op == BinaryOp::Lt || starts_with_a_name(right))
}

fn starts_with_a_name(mut expr: ast::ExprRef<'_>) -> bool {
    use ast::ExprKind::{Binary, Call, Generic, Index, Member, Name};
    while let Member(first, _) | Generic(first, _) | Call(first, _) | Index(first, _) | Binary(first, _) = expr.kind {
        expr = first;
    }
    matches!(expr.kind, Name(_))
}
