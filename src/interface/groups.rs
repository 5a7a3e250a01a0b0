//! The size of a workgroup, and the shapes that derivatives need of it.

use spirv::ExecutionMode as Mode;

use crate::diagnostics::{Code, Report};
use crate::ir::Entry;
use crate::limits;

/// A way to pair threads for derivatives.
struct Pairing {
    mode: Mode,
    attribute: &'static str,
    needs: &'static str,
    suits: fn(&Entry) -> bool,
}

const PAIRINGS: [Pairing; 2] = [
    Pairing {
        mode: Mode::DerivativeGroupQuadsKHR,
        attribute: "DerivativeGroupQuad",
        needs: "an even width and height",
        suits: |entry| entry.default_workgroup[..2].iter().all(|size| size % 2 == 0),
    },
    Pairing {
        mode: Mode::DerivativeGroupLinearKHR,
        attribute: "DerivativeGroupLinear",
        needs: "a multiple of four threads",
        suits: |entry| threads(entry) % 4 == 0,
    },
];

fn threads(entry: &Entry) -> i64 {
    entry.default_workgroup.into_iter().fold(1, i64::saturating_mul)
}

/// The one that the entry point asks for, or else the first that suits its group.
pub fn derivative_mode(entry: &Entry) -> Option<Mode> {
    let asked = PAIRINGS.iter().find(|pairing| entry.modes.has(pairing.mode));
    asked.or_else(|| PAIRINGS.iter().find(|pairing| (pairing.suits)(entry))).map(|pairing| pairing.mode)
}

pub fn fault(entry: &Entry) -> Option<Report> {
    entry.workgroup?;
    let asked: Vec<_> = PAIRINGS.iter().filter(|pairing| entry.modes.has(pairing.mode)).collect();
    let message = match asked[..] {
        _ if entry.default_workgroup.iter().any(|&size| size < 1) => {
            "unless it is specialised, this group has no threads".into()
        }
        _ if threads(entry) > limits::GROUP_THREADS => {
            return Some(Report::limit(entry.span, "this group has too many threads", limits::GROUP_THREADS));
        }
        [first, second] => format!("`[{}]` and `[{}]` exclude each other", first.attribute, second.attribute),
        [only] if !(only.suits)(entry) => format!("`[{}]` needs a group with {}", only.attribute, only.needs),
        _ => return None,
    };
    Some(Report::new(Code::EntryPoint, entry.span, message))
}
