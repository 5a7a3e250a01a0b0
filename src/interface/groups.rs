//! The size of a workgroup, and the shapes that derivatives need of it.

use spirv::ExecutionMode as Mode;

use crate::diagnostics::{Code, Report};
use crate::ir::Entry;
use crate::limits;

/// Each way to pair threads, with its attribute and what it needs.
const PAIRINGS: [(Mode, &str, &str); 2] = [
    (Mode::DerivativeGroupQuadsKHR, "DerivativeGroupQuad", "an even width and height"),
    (Mode::DerivativeGroupLinearKHR, "DerivativeGroupLinear", "a multiple of four threads"),
];

fn threads(entry: &Entry) -> i64 {
    entry.default_workgroup.into_iter().fold(1, i64::saturating_mul)
}

fn suits(entry: &Entry, pairing: Mode) -> bool {
    let [x, y, _] = entry.default_workgroup;
    if pairing == Mode::DerivativeGroupQuadsKHR { x % 2 == 0 && y % 2 == 0 } else { threads(entry) % 4 == 0 }
}

fn is_asked_for(entry: &Entry, pairing: Mode) -> bool {
    entry.modes.iter().any(|mode| mode.0 == pairing)
}

/// The one that the entry point asks for, or else the first that suits its group.
pub fn derivative_mode(entry: &Entry) -> Option<Mode> {
    let mut modes = PAIRINGS.into_iter().map(|row| row.0);
    modes.clone().find(|&mode| is_asked_for(entry, mode)).or_else(|| modes.find(|&mode| suits(entry, mode)))
}

pub fn fault(entry: &Entry) -> Option<Report> {
    entry.workgroup?;
    let asked: Vec<_> = PAIRINGS.into_iter().filter(|row| is_asked_for(entry, row.0)).collect();
    let message = match asked[..] {
        _ if entry.default_workgroup.iter().any(|&size| size < 1) => {
            "unless it is specialised, this group has no threads".into()
        }
        _ if threads(entry) > limits::GROUP_THREADS => {
            return Some(Report::limit(entry.span, "this group has too many threads", limits::GROUP_THREADS));
        }
        [first, second] => format!("`[{}]` and `[{}]` exclude each other", first.1, second.1),
        [(mode, attribute, needs)] if !suits(entry, mode) => format!("`[{attribute}]` needs a group with {needs}"),
        _ => return None,
    };
    Some(Report::new(Code::EntryPoint, entry.span, message))
}
