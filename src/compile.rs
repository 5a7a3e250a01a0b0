//! The phases, in order.

pub mod back;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::lower;
use crate::reflect::{self, Reflection};
use crate::syntax::{Context, modules};

/// What the phases made, as far as they got.
pub struct Phases<'a> {
    pub sema: Checker<'a>,
    pub product: Option<back::Product>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Module,
    /// A file without entry points is fine.
    Diagnostics,
    /// The same, and what each name means.
    Index,
}

pub fn run<'a>(mut context: Context<'a>, inputs: &[PathBuf], goal: Goal) -> Phases<'a> {
    let modules = modules::load(&mut context, inputs).unwrap_or_else(|| vec![Default::default()]);
    let mut phases = Phases { sema: Checker::new(context, modules), product: None };
    phases.sema.index = (goal == Goal::Index).then(Default::default);
    phases.guarded(|phases| _ = phases.advance(goal));
    phases
}

/// The message and the note for a broken invariant.
pub fn describe_panic(panic: &dyn Any) -> (String, &'static str) {
    let why = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    (
        format!("internal compiler error: {}", why.unwrap_or("no message")),
        "this is a bug in slangish, not in the shader; please report it with the shader",
    )
}

impl Phases<'_> {
    /// `None` unless every phase succeeded.
    pub fn reflection(&self) -> Option<Reflection> {
        Some(reflect::describe(&self.product.as_ref()?.compiled))
    }

    pub fn lacks_a_capability(&self) -> bool {
        self.sema.cx.reports.list.iter().any(|report| report.code == Code::Capability)
    }

    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            let ((message, note), reports) = (describe_panic(&*panic), &mut self.sema.cx.reports);
            reports.add(Code::Internal, reports.working_on.or(self.sema.modules[1].start), message).note(note);
        }
    }

    fn go_on(&self) -> Option<()> {
        (!self.sema.cx.reports.has_errors()).then_some(())
    }

    fn advance(&mut self, goal: Goal) -> Option<()> {
        self.sema.check_all();
        // A mistake in an entry point's attributes would be reported again as what it lacks.
        let is_legible = self.sema.cx.reports.list.iter().all(|it| ![Code::Syntax, Code::Attribute].contains(&it.code));
        let entry_points = if is_legible { self.sema.entry_points() } else { Vec::new() };
        self.go_on()?;
        if entry_points.is_empty() && goal == Goal::Module {
            let start = self.sema.modules[1].start;
            self.sema
                .error(Code::EntryPoint, start, "this file has no entry point")
                .note("mark a function with `[shader(\"…\")]`, or pass `-entry` and `-stage`");
        }
        let lowered = lower::lower(&mut self.sema, &entry_points);
        self.go_on()?;
        let context = &mut self.sema.cx;
        self.product = back::run(lowered, context.options.back(), &context.sources, &mut context.reports);
        Some(())
    }
}

#[test]
fn a_broken_invariant_is_reported_where_the_work_was() {
    let files = crate::MemoryFiles::default().with("a.slang", "void idle() {}\n[numthreads(1, 1, 1)]\nvoid main() {}");
    let (output, _) = crate::run(&files, &["a.slang".into()], &Default::default(), Goal::Diagnostics, |phases| {
        phases.guarded(|_| panic!("out of step"))
    });
    assert_eq!(output.diagnostics[0].message, "internal compiler error: out of step");
    assert_eq!(output.diagnostics[0].labels[0].location.start().0, 3);
}
