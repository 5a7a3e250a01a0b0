//! One variable given to several parameters that are written.

use smallvec::SmallVec;

use crate::check::items::signatures::{Parameter, Passing};
use crate::check::{Checker, Storage};
use crate::diagnostics::Code;
use crate::hir::tree::{ExprKind, ExprRef};
use crate::hir::types::DeclRef;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Overlap {
    Never,
    Perhaps,
    Surely,
}

impl<'a> Checker<'a> {
    /// The arguments that the call must get copies of, so that it can't see one change under another's name. They are
    /// written back from left to right. What other invocations share keeps its identity, which an atomic needs.
    pub fn overlapping_outputs(&mut self, function: DeclRef<'a>, arguments: &[ExprRef<'a>]) -> SmallVec<[usize; 4]> {
        let signature = self.signature(function.decl);
        let passings = signature.this.into_iter().chain(signature.params.iter().map(|param| param.passing));
        let is_output = |index: &usize, passing| is_written(passing) && self.is_private(arguments[*index]);
        let outputs = (0..arguments.len()).zip(passings).filter(|(index, passing)| is_output(index, *passing));
        let outputs: SmallVec<[usize; 4]> = outputs.map(|(index, _)| index).collect();
        let meets = |a: usize, b: usize| a != b && overlap(arguments[a], arguments[b]) != Overlap::Never;
        outputs.iter().copied().filter(|&a| outputs.iter().any(|&b| meets(a, b))).collect()
    }

    fn is_private(&self, place: ExprRef<'a>) -> bool {
        match place.root().kind {
            ExprKind::Local(_) => true,
            ExprKind::Global(target) => matches!(self.storage(target.decl), Storage::Static | Storage::Output),
            _ => false,
        }
    }

    pub fn warn_of_aliasing(&mut self, params: &[Parameter], arguments: &[ExprRef<'a>]) {
        let outputs = arguments.iter().zip(params).filter(|(_, param)| is_written(param.passing));
        let outputs: SmallVec<[_; 4]> = outputs.map(|(&argument, _)| argument).collect();
        for (index, &second) in outputs.iter().enumerate().filter(|(_, it)| it.span.is_users()) {
            if let Some(first) = outputs[..index].iter().find(|first| overlap(first, second) == Overlap::Surely) {
                let message = "one variable is passed to two parameters that are both written";
                self.error(Code::AliasedArguments, second.span, message)
                    .label(first.span, "also passed here")
                    .note("only what the last of them is given lasts");
            }
        }
    }
}

fn is_written(passing: Passing) -> bool {
    matches!(passing, Passing::Out | Passing::InOut)
}

/// From the variable to the part.
fn path(place: ExprRef<'_>) -> SmallVec<[ExprRef<'_>; 4]> {
    let mut steps: SmallVec<[_; 4]> = std::iter::successors(Some(place), |part| part.whole()).collect();
    steps.reverse();
    steps
}

pub fn is_same_place(a: ExprRef<'_>, b: ExprRef<'_>) -> bool {
    std::ptr::eq(a, b) || path(a).len() == path(b).len() && overlap(a, b) == Overlap::Surely
}

fn overlap(a: ExprRef<'_>, b: ExprRef<'_>) -> Overlap {
    let (a, b) = (path(a), path(b));
    if !is_same_value(a[0], b[0]) {
        return Overlap::Never;
    }
    let mut verdict = Overlap::Surely;
    for (a, b) in a.into_iter().zip(b).skip(1) {
        verdict = match (a.kind, b.kind) {
            (ExprKind::Field(_, i), ExprKind::Field(_, j)) if i == j => verdict,
            (ExprKind::Field(..), ExprKind::Field(..)) => return Overlap::Never,
            (ExprKind::Index(_, i), ExprKind::Index(_, j)) => match (i.kind, j.kind) {
                _ if is_same_value(i, j) => verdict,
                (ExprKind::Constant(i), ExprKind::Constant(j)) if i.integer() != j.integer() => return Overlap::Never,
                _ => Overlap::Perhaps,
            },
            // What follows a swizzle counts in another order, so the comparison ends here.
            (ExprKind::Swizzle(_, i), ExprKind::Swizzle(_, j)) => {
                return if i.iter().any(|component| j.contains(component)) { verdict } else { Overlap::Never };
            }
            _ => return Overlap::Perhaps,
        };
    }
    verdict
}

fn is_same_value(a: ExprRef<'_>, b: ExprRef<'_>) -> bool {
    match (a.kind, b.kind) {
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::Global(a), ExprKind::Global(b)) => a == b,
        (ExprKind::Constant(a), ExprKind::Constant(b)) => a == b,
        _ => false,
    }
}
