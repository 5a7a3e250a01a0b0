//! Judges an entry point, and inlines for as long as that may change the verdict: an operand that must be constant may
//! come from a call, and so may the condition of a branch around what the stage lacks.
//!
//! It needs the code simplified, and leaves it so. Afterwards the judge has no fault to find, or they are reported.

use rustc_hash::FxHashSet;

use super::inline::{self, Bounds};
use super::{Passes, TIDY, needs};
use crate::interface::Interface;
use crate::limits;
use crate::validate::{self, Fault, Findings, Subject};

type Judge = fn(Subject<'_>) -> Findings;

pub fn origins(passes: &mut Passes<'_>, interface: &mut Interface) {
    settle(passes, interface, validate::origins);
}

pub fn code(passes: &mut Passes<'_>, interface: &mut Interface) {
    settle(passes, interface, validate::code);
}

fn settle(passes: &mut Passes<'_>, interface: &mut Interface, judge: Judge) {
    let trial = Bounds::up_to(passes.b.values.len() + limits::TRIAL_INSTRUCTIONS);
    let mut findings = judge(passes.subject(interface));
    let mut first_faults = None;
    for _ in 0..limits::INLINE_DEPTH {
        if findings.is_empty() || interface.functions.len() == 1 {
            break;
        }
        let has_inlined = inline_for(passes, interface, &findings, trial);
        passes.run(TIDY, interface);
        if !has_inlined {
            break;
        }
        let earlier = std::mem::replace(&mut findings, judge(passes.subject(interface)));
        first_faults.get_or_insert(earlier.faults);
    }
    report(passes, findings.faults, &first_faults.unwrap_or_default());
}

/// Tries first what the optimiser would inline anyway, so that the optimised code is no larger for it.
fn inline_for(passes: &mut Passes<'_>, interface: &mut Interface, findings: &Findings, trial: Bounds) -> bool {
    let small: FxHashSet<_> = interface.functions.iter().copied().filter(|it| passes.small.contains(it)).collect();
    let needed = needs::find(passes.b, &interface.functions, findings);
    if inline::chosen(passes, interface, &(&needed & &small), Bounds::OPTIONAL) {
        return true;
    }
    // What is at fault may also be dead because a function ignores its argument.
    !findings.faults.is_empty()
        && (inline::chosen(passes, interface, &small, Bounds::OPTIONAL)
            || inline::chosen(passes, interface, &needed, trial))
}

/// A fault that was there from the start is reported as it was then, with the calls that lead to it.
fn report(passes: &mut Passes<'_>, faults: Vec<Fault>, first_faults: &[Fault]) {
    for Fault { report, .. } in faults.into_iter().take(limits::ERRORS + 1) {
        let is_same =
            |first: &&Fault| first.report.labels[0] == report.labels[0] && first.report.message == report.message;
        let first = first_faults.iter().find(is_same).map(|first| first.report.clone());
        passes.reports.push(first.unwrap_or(report));
    }
}
