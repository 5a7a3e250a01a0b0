//! Whether two places may be the same memory.

use smallvec::SmallVec;

use super::{ExprKind, ExprRef};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    Never,
    Perhaps,
    Surely,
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

pub fn overlap(a: ExprRef<'_>, b: ExprRef<'_>) -> Overlap {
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
