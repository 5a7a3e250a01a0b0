//! The phases, in order.

pub mod back;
mod cut;
mod request;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use crate::check::Index;
use crate::diagnostics::Code;
use crate::link;
use crate::options::Options;
use crate::reflect::{self, Described, Reflection};
use crate::session::{Loader, Session};
use crate::source::Span;
use crate::syntax::Context;
use crate::{hir, ir, lower};

/// The start of the first input.
const START: Span = Span { start: 1, end: 1 };

/// What the phases made, as far as they got.
pub struct Phases<'a> {
    pub context: Context<'a>,
    pub program: hir::Program<'a>,
    pub index: Option<Index<'a>>,
    pub product: Option<back::Product>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Module,
    /// A file without entry points is fine.
    Diagnostics,
    /// What each name means. Nothing is linked or lowered.
    Index,
}

pub fn run<'a>(
    session: Option<&Session>,
    mut context: Context<'a>,
    options: &Options,
    inputs: &[PathBuf],
    goal: Goal,
) -> Phases<'a> {
    let program = hir::Program::new(context.arena, context.names.clone());
    let index = (goal == Goal::Index).then(Index::default);
    context.notes = (goal == Goal::Index).then(Default::default);
    let mut phases = Phases { context, program, index, product: None };
    phases.guarded(|phases| _ = phases.advance(session, options, inputs, goal));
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
        let product = self.product.as_ref()?;
        Some(reflect::describe(&product.compiled, &product.emitted, &self.context.sources))
    }

    /// What bindings are written from.
    pub fn described(&self) -> Option<Described> {
        let (declarations, text) = (lower::declarations(&self.program), self.product.as_ref()?.text.clone());
        Some(Described { reflection: self.reflection()?, declarations, text })
    }

    pub fn reflection_json(&self) -> Option<String> {
        Some(format!("{:#}\n", reflect::json::json(&self.product.as_ref()?.compiled, &self.reflection()?)))
    }

    /// Those that the source names itself, as with `[[vk::ext_extension("…")]]`.
    pub fn requested_extensions(&self) -> Option<Vec<String>> {
        let name = |need: &ir::Need| if let ir::Need::Extension(name) = need { Some(name.to_string()) } else { None };
        Some(self.product.as_ref()?.compiled.program.needs.iter().filter_map(name).collect())
    }

    pub fn lacks_a_capability(&self) -> bool {
        self.context.reports.list.iter().any(|report| report.code == Code::Capability)
    }

    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            let ((message, note), reports) = (describe_panic(&*panic), &mut self.context.reports);
            reports.add(Code::Internal, reports.working_on.or(START), message).note(note);
        }
    }

    fn go_on(&self) -> Option<()> {
        (!self.context.reports.has_errors()).then_some(())
    }

    fn advance(&mut self, session: Option<&Session>, options: &Options, paths: &[PathBuf], goal: Goal) -> Option<()> {
        let mut loader = Loader::new(session, &mut self.program, &mut self.context, &mut self.index);
        let inputs: Vec<_> = paths.iter().map(|path| loader.input(path)).collect();
        let inputs: Vec<_> = inputs.into_iter().collect::<Option<_>>().filter(|_| goal != Goal::Index)?;

        // A mistake in an entry point's attributes would be reported again as what it lacks.
        if loader.reports().list.iter().any(|it| [Code::Syntax, Code::Attribute].contains(&it.code)) {
            return None;
        }
        let request = request::request(&mut loader, &inputs, options)?;
        let linked = link::link(&self.program, &request, &mut self.context.reports);
        self.go_on()?;
        let back_options = options.back();
        let lowered =
            lower::lower(&self.program, &linked, &options.lowering(&back_options.target), &mut self.context.reports);
        self.go_on()?;
        // This comes last, so that it hides no mistake in the file's parameters.
        if linked.entry_points.is_empty() && goal == Goal::Module {
            self.context
                .reports
                .add(Code::EntryPoint, START, "this file has no entry point")
                .note("mark a function with `[shader(\"…\")]`, or pass `-entry` and `-stage`");
            return None;
        }
        self.product = back::run(lowered, back_options, &self.context.sources, &mut self.context.reports);
        Some(())
    }
}

#[test]
fn a_broken_invariant_is_reported_where_the_work_was() {
    let files = crate::MemoryFiles::default().with("a.slang", "void idle() {}\n[numthreads(1, 1, 1)]\nvoid main() {}");
    let (output, _) = crate::run(None, &files, &["a.slang".into()], &Default::default(), Goal::Diagnostics, |phases| {
        phases.guarded(|_| panic!("out of step"))
    });
    assert_eq!(output.diagnostics[0].message, "internal compiler error: out of step");
    assert_eq!(output.diagnostics[0].labels[0].location.start().0, 3);
}
