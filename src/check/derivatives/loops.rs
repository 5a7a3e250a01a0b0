//! A loop in a differentiable function needs a bound, since the backward sweep may store something for each turn.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{ExprKind, ExprRef, LocalId, Loop, Stmt};
use crate::lang::{BinaryOp, Hint};

fn without_conversion(value: ExprRef<'_>) -> ExprRef<'_> {
    if let ExprKind::Convert(inner) = value.kind { inner } else { value }
}

fn local_in(value: ExprRef<'_>) -> Option<LocalId> {
    if let ExprKind::Local(local) = without_conversion(value).kind { Some(local) } else { None }
}

impl<'a> Checker<'_, 'a> {
    /// `start` is what a `for` does first. `writes` tells how often each local was written before the loop.
    pub fn check_loop_bound(&mut self, start: &[Stmt<'a>], repeat: &Loop<'a>, writes: &[u32]) {
        let goes_round = repeat.body.completes() || repeat.body.jumps(repeat.target, true);
        if !goes_round || repeat.most_turns.is_some() || repeat.hint == Hint::ForceUnroll {
            return;
        }
        let stepped = repeat.step.and_then(|step| self.stepped_counter(step));
        let is_counted = stepped.is_some_and(|counter| {
            let only_the_step_writes =
                writes.get(counter.index()) == Some(&(self.frame.locals[counter.index()].local.writes - 1));
            only_the_step_writes && self.starts_at_constant(counter, start) && self.ends_at_constant(counter, repeat)
        });
        if !is_counted {
            self.error(
                Code::Derivative,
                repeat.span,
                "a loop in a differentiable function needs a bound, and none is plain here",
            )
            .note("write `[MaxIters(n)]` or `[ForceUnroll]` before it");
        }
    }

    fn stepped_counter(&mut self, step: ExprRef<'a>) -> Option<LocalId> {
        let (ExprKind::Update { place, value, .. } | ExprKind::Assign(place, value)) = step.kind else { return None };
        let amount = match without_conversion(value).kind {
            ExprKind::Binary(BinaryOp::Add | BinaryOp::Sub, _, amount) | ExprKind::Let(_, amount, _) => amount,
            _ => return None,
        };
        self.as_term(amount).and(local_in(place))
    }

    fn starts_at_constant(&mut self, counter: LocalId, start: &[Stmt<'a>]) -> bool {
        start.iter().any(|statement| match *statement {
            Stmt::Declare(local, Some(value)) => local == counter && self.as_term(value).is_some(),
            Stmt::Expr(step) if let ExprKind::Assign(place, value) = step.kind => {
                local_in(place) == Some(counter) && self.as_term(value).is_some()
            }
            _ => false,
        })
    }

    fn ends_at_constant(&mut self, counter: LocalId, repeat: &Loop<'a>) -> bool {
        let Some(ExprKind::Binary(op, left, right)) = repeat.condition.map(|it| it.kind) else { return false };
        let mut compares = |counted, bound| local_in(counted) == Some(counter) && self.as_term(bound).is_some();
        op.compares() && (compares(left, right) || compares(right, left))
    }
}
