//! Gives each derivative that lowering asked for its body.
//!
//! It needs interfaces' values to be plain structs. Afterwards no mark is left. `ir/derivatives.rs` has the signatures.
//!
//! A derivative starts as a copy of its function with most calls inlined (`flatten`), in SSA form. `activity` finds
//! the values that need a shadow, and `forward` or `backward` adds those.

mod activity;
mod backward;
mod flatten;
mod forward;
mod linear;
mod shadows;
mod summaries;

use rustc_hash::FxHashMap;

use super::{Liveness, promote};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::*;
use crate::lang::Sweep;
use crate::layout::Layouts;
use crate::limits;
use summaries::Summary;

type Outcome<T> = Result<T, Box<Report>>;

struct Differentiator<'d> {
    b: &'d mut Builder,
    layouts: &'d Layouts,
    reports: &'d mut Reports,
    made: FxHashMap<Derivative, FunctionId>,
    /// The derivatives that are being made, each for the one before it.
    unfinished: Vec<FunctionId>,
    summaries: FxHashMap<FunctionId, Summary>,
    /// Which of its parameters each derivative uses.
    uses: FxHashMap<FunctionId, Vec<bool>>,
    copies: Vec<Value>,
    liveness: Liveness,
}

pub fn run(b: &mut Builder, layouts: &Layouts, reports: &mut Reports) {
    if b.derivatives.askers.is_empty() {
        return;
    }
    let mut pass = Differentiator {
        b,
        layouts,
        reports,
        made: FxHashMap::default(),
        unfinished: Vec::new(),
        summaries: FxHashMap::default(),
        uses: FxHashMap::default(),
        copies: Vec::new(),
        liveness: Liveness::default(),
    };
    if let Err(report) = pass.answer_all() {
        reports.push(*report);
        return;
    }
    b.derivatives = Derivatives::default();
    for function in (0..b.functions.len() as u32).map(FunctionId) {
        b.change_function(function, |b, function| rebuild_where(b, function, is_mark, unmarked));
    }
}

pub fn is_mark(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Mark(_))
}

fn unmarked(b: &mut Builder, value: Value) -> Value {
    // Only the functions that nothing calls any more still ask for a companion.
    if b[value].op == Op::Mark(Mark::Companion) { b.undefined(b[value].ty) } else { b[value].args[0] }
}

impl Differentiator<'_> {
    fn answer_all(&mut self) -> Outcome<()> {
        while let Some((function, wanted)) = self.b.derivatives.asked.pop() {
            self.fill(function, &wanted)?;
        }
        // A rule may call the derivative that calls it.
        check_recursion(self.b, self.reports);
        for asker in self.b.derivatives.askers.clone() {
            if !self.reports.has_errors() {
                self.bring_companions(asker)?;
            }
        }
        Ok(())
    }

    /// One that another derivative needs.
    fn derivative(&mut self, wanted: Derivative) -> Outcome<FunctionId> {
        if let Some(&known) = self.made.get(&wanted) {
            self.require_finished(known)?;
            return Ok(known);
        }
        let span = self.b.span;
        let function = self.b.declare_derivative(&wanted);
        self.fill(function, &wanted)?;
        self.b.span = span;
        Ok(function)
    }

    fn require_finished(&self, derivative: FunctionId) -> Outcome<()> {
        if !self.unfinished.contains(&derivative) {
            return Ok(());
        }
        let outermost = &self.b[self.unfinished[0]];
        let message = format!("shaders can't recurse: `{}` needs a derivative that needs itself", outermost.name);
        Err(Report::new(Code::Recursion, outermost.span, message).into())
    }

    fn fill(&mut self, function: FunctionId, wanted: &Derivative) -> Outcome<()> {
        let span = self.b[function].span.or(self.reports.working_on);
        if self.unfinished.len() > limits::NESTED_DERIVATIVES {
            return Err(Report::limit(span, "derivatives nest too deeply here", limits::NESTED_DERIVATIVES).into());
        }
        self.reports.working_on = span;
        self.made.insert(wanted.clone(), function);
        self.unfinished.push(function);
        let mut flat = self.flatten(wanted)?;
        let added = self.b[function].params[flat.params.len()..].to_vec();
        match wanted.sweep {
            Sweep::Forward => forward::run(self, &mut flat, &wanted.pairs, &added)?,
            Sweep::Backward => backward::run(self, &mut flat, &wanted.pairs, &added)?,
        }
        flat.params.extend(added);
        self.tidy(&mut flat);
        self.b[function].params = flat.params;
        self.b[function].body = flat.body;
        if wanted.sweep == Sweep::Forward {
            self.b.derivatives.functions.insert(function, Differentiable::default());
        }
        self.unfinished.pop();
        Ok(())
    }

    fn tidy(&mut self, function: &mut Function) {
        while promote::run(self.b, function) | self.liveness.sweep(self.b, function) {}
    }
}
