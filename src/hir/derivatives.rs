//! Functions that are another function's derivative.
//!
//! `fwd_diff(f)` names a generated declaration without a body. A rule that is written by hand gets a generated declaration
//! too, whose body calls it. So lowering meets one form of signature, however the rule was spelled.

use super::{DeclId, DeclKind, DeclRef, Program};
use crate::lang::words::Attr;
use crate::lang::{Flags, Pairing, Sweep};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relative {
    Derivative(Sweep),
    /// It is differentiated in the other's place.
    Substitute,
    /// The library's. From the arguments, the result and one argument's differential, it gives the result's differential.
    Partial(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Derivation<'a> {
    /// In terms of the generated declaration's generic parameters.
    pub primal: DeclRef<'a>,
    pub relative: Relative,
    /// For the primal's `this`, if it has one, and its parameters.
    pub pairings: &'a [Pairing],
    pub result: Pairing,
}

impl Program<'_> {
    /// An accessor also has its property's.
    pub fn is_marked(&self, function: DeclId, attribute: Attr) -> bool {
        let parent = self[function].parent;
        self.has_attribute(function, attribute)
            || matches!(self[parent].kind, DeclKind::Property(_)) && self.has_attribute(parent, attribute)
    }

    /// Whether its result is marked `no_diff`.
    pub fn has_constant_result(&self, function: DeclId) -> bool {
        let parent = &self[self[function].parent];
        let inherited = if matches!(parent.kind, DeclKind::Property(_)) { parent.flags } else { Flags::empty() };
        (self[function].flags | inherited).contains(Flags::NO_DIFF)
    }

    /// The most that it can be differentiated, leaving aside the rules that name it. Backward includes forward.
    pub fn marked_sweep(&self, function: DeclId) -> Option<Sweep> {
        use Attr::{BackwardDerivative, Differentiable, ForwardDerivative, ForwardDifferentiable};
        use Attr::{MaybeDifferentiable, PrimalSubstitute, TreatAsDifferentiable};
        let has_any = |attributes: &[Attr]| attributes.iter().any(|&it| self.is_marked(function, it));
        let is_lambda = self[self[function].parent].flags.contains(Flags::CLOSURE);
        let marks = [Differentiable, MaybeDifferentiable, TreatAsDifferentiable, BackwardDerivative, PrimalSubstitute];
        if function.in_library() || is_lambda || has_any(&marks) {
            return Some(Sweep::Backward);
        }
        has_any(&[ForwardDifferentiable, ForwardDerivative]).then_some(Sweep::Forward)
    }
}
