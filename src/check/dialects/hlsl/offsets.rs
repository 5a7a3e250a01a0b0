//! `[unroll]` is only a hint, unless a texel offset inside the loop varies. DXC's users count on it to make those constant.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclId, ExprRef, Known, Parameter, Stmt};
use crate::lang::Hint;

#[derive(Default)]
pub struct VaryingOffsets {
    /// How many calls so far have one, or lead to one.
    pub calls: usize,
    /// The functions that make such a call.
    functions: FxHashSet<DeclId>,
}

impl<'a> Checker<'_, 'a> {
    pub fn note_offsets(
        &mut self,
        callee: DeclId,
        receiver: Option<ExprRef<'a>>,
        params: &[Parameter],
        arguments: &[ExprRef<'a>],
    ) {
        let reads_texture = receiver.is_some_and(|it| self.library_args(it.ty, Known::Texture).is_some());
        let varies = |(param, argument): (&Parameter, &ExprRef<'a>)| {
            self.text(param.name.name).starts_with("offset") && self.evaluate_in(argument, None).is_none()
        };
        if reads_texture && params.iter().zip(arguments).any(varies) || self.unit.offsets.functions.contains(&callee) {
            self.unit.offsets.calls += 1;
            self.unit.offsets.functions.insert(self.frame.scope);
        }
    }

    /// `calls` is the count from before the loop.
    pub fn unroll_for_offsets(&mut self, start: &[Stmt<'a>], hint: Hint, calls: usize) {
        if let (&[Stmt::Declare(counter, _)], Hint::Flatten) = (start, hint)
            && self.unit.offsets.calls > calls
        {
            self.frame.locals[counter.index()].local.needs_constant = true;
        }
    }
}
