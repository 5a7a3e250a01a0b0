//! Refuses what Vulkan would. It only reads the program, and sees the same one at every level of optimisation.
//!
//! An entry point is judged twice: [`origins`] before its interface has variables, and [`code`] once it has.

mod atomics;
mod capabilities;
mod code;
mod cooperative;
mod memory;
mod objects;
mod operands;
mod origins;
mod pipeline;
mod resources;
mod stages;
mod textures;

use rustc_hash::FxHashMap;

pub use code::code;
pub use origins::origins;
pub use pipeline::pipeline;

use crate::diagnostics::{Code, Report};
use crate::interface::Interface;
use crate::ir::{FunctionId, Op, Program, Value};
use crate::lang::Target;
use crate::layout::Layouts;
use crate::limits;
use crate::source::Span;

/// An entry point, and what it is judged against.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub program: &'s Program,
    pub layouts: &'s Layouts,
    pub target: &'s Target,
    pub interface: &'s Interface,
}

#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    /// Values that are fine as they are, but would be judged or used otherwise if they turned out to be constants.
    pub doubts: Vec<Value>,
}

pub struct Fault {
    /// `None` if it is no fault of the code.
    pub site: Option<Site>,
    pub report: Report,
}

#[derive(Clone, Copy)]
pub struct Site {
    pub function: FunctionId,
    pub value: Value,
}

type Checked = Result<(), Box<Report>>;

fn refuse(code: Code, span: Span, message: impl Into<String>) -> Checked {
    Err(Report::new(code, span, message).into())
}

fn unsupported(span: Span, what: &str) -> Checked {
    Err(Report::unsupported(span, what).into())
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.faults.is_empty() && self.doubts.is_empty()
    }

    fn note(&mut self, site: Option<Site>, verdict: Checked) {
        if let Err(report) = verdict {
            self.faults.push(Fault { site, report: *report });
        }
    }

    /// Adds to each report how the entry point gets there.
    fn with_routes(mut self, subject: Subject<'_>) -> Findings {
        if self.faults.is_empty() {
            return self;
        }
        let entry = &subject.interface.entry;
        let calls = first_calls(subject);
        for Fault { site, report } in &mut self.faults {
            report.labels[0].0 = report.labels[0].0.or(entry.span);
            let first = site.and_then(|site| calls.get(&site.function));
            for call in std::iter::successors(first, |call| calls.get(&call.function)).take(limits::SHOWN_CALLS) {
                report.label(subject.program[call.value].span, "by way of this call");
            }
            if report.code == Code::Stage {
                report.label(entry.span, format!("reached from this {} shader", entry.stage));
            }
        }
        self
    }
}

/// One call of each function.
fn first_calls(subject: Subject<'_>) -> FxHashMap<FunctionId, Site> {
    let mut calls = FxHashMap::default();
    subject.for_each_instruction(|site| {
        if let Op::Call(callee) = subject.program[site.value].op {
            calls.entry(callee).or_insert(site);
        }
    });
    calls
}

impl Subject<'_> {
    fn for_each_instruction(&self, mut visit: impl FnMut(Site)) {
        for &function in &self.interface.functions {
            self.program[function].body.for_each_instruction(&mut |value| visit(Site { function, value }));
        }
    }
}
