//! A function's own copy of its code, to be differentiated.
//!
//! Inlining lets each call's derivative skip the arguments that have none, and spares the backward sweep from running
//! the callee again. A call stays if it has a rule, or if inlining would cost too much code or storage.

use rustc_hash::FxHashMap;

use super::summaries::Summary;
use super::{Differentiator, Outcome};
use crate::diagnostics::{Code, Report};
use crate::ir::*;
use crate::lang::Sweep;
use crate::limits;
use crate::passes::exits;
use crate::passes::inline::copy::{Call, Copier, Policy, Treatment};
use crate::passes::inline::{callees_of, can_be_passed};

/// A larger function that is called from several places gets a derivative of its own.
const LARGE: usize = 300;

struct Flattening<'f> {
    summaries: &'f FxHashMap<FunctionId, Summary>,
    /// `None` if only what leads to a companion is wanted.
    sweep: Option<Sweep>,
    /// It is inlined whatever it is like.
    root: Option<FunctionId>,
    writes_outside: bool,
    callers: FxHashMap<FunctionId, usize>,
    fault: Option<Report>,
}

impl Flattening<'_> {
    fn inlines(&mut self, program: &Program, call: &Call<'_>) -> bool {
        let summary = self.summaries[&call.callee];
        let is_required = summary.must_be_inlined || !can_be_passed(program, call.args);
        let (Some(sweep), Some(facts)) = (self.sweep, program.derivatives.functions.get(&call.callee)) else {
            return is_required || summary.has_companions;
        };
        if facts.forward.is_some() || !facts.partials.is_empty() || sweep == Sweep::Backward && facts.backward.is_some()
        {
            return false;
        }
        let is_large = summary.size > LARGE && self.callers.get(&call.callee) > Some(&1);
        if is_required || sweep == Sweep::Forward {
            return is_required || !is_large;
        }
        let may_differ_again = summary.writes_outside || summary.reads_outside && self.writes_outside;
        let is_better_recomputed = match facts.preference {
            Preference::None => is_large || summary.has_loop && call.is_in_loop,
            preference => preference == Preference::Recompute,
        };
        may_differ_again || !is_better_recomputed
    }
}

impl Policy for Flattening<'_> {
    fn treat(&mut self, b: &Builder, call: Call<'_>) -> Treatment {
        if self.root.take().is_none() && !self.inlines(b, &call) {
            return Treatment::Call(call.callee);
        }
        if call.depth <= 2 * limits::INLINE_DEPTH && b.values.len() <= limits::INSTRUCTIONS {
            return Treatment::Inline;
        }
        let limit = format!("{} calls deep, and {} instructions", limits::INLINE_DEPTH, limits::INSTRUCTIONS);
        self.refuse(Report::limit(b.span, "the derivative grows too large here", limit));
        Treatment::Drop
    }

    fn refuse(&mut self, report: Report) {
        self.fault.get_or_insert(report);
    }
}

impl Differentiator<'_> {
    /// Its only `return` is at its end. No jump leaves two loops or switches.
    pub(super) fn flatten(&mut self, wanted: &Derivative) -> Outcome<Function> {
        let mut callers = FxHashMap::default();
        for function in self.summarize(wanted.primal)? {
            callees_of(self.b, &self.b[function]).into_iter().for_each(|it| *callers.entry(it).or_default() += 1);
        }
        let caller = self.caller_of(wanted);
        let flat = self.copy(caller, Some(wanted), callers);
        self.b.functions.pop();
        flat
    }

    fn copy(
        &mut self,
        function: FunctionId,
        wanted: Option<&Derivative>,
        callers: FxHashMap<FunctionId, usize>,
    ) -> Outcome<Function> {
        let mut policy = Flattening {
            summaries: &self.summaries,
            sweep: wanted.map(|it| it.sweep),
            root: wanted.map(|it| it.primal),
            writes_outside: wanted.is_some_and(|it| self.summaries[&it.primal].writes_outside),
            callers,
            fault: None,
        };
        let originals = std::mem::take(&mut self.b.functions);
        let mut copy = Copier::new(self.b, &originals, &mut self.copies, &mut policy).function(function);
        self.b.functions = originals;
        if let Some(report) = policy.fault {
            return Err(report.into());
        }
        // What is only for debuggers must decide nothing.
        self.b.strip_debugging(&mut copy.body);
        exits::mend(self.b, &mut copy);
        self.tidy(&mut copy);
        Ok(copy)
    }

    /// A function that calls the primal with variables of its own, which can be promoted.
    fn caller_of(&mut self, wanted: &Derivative) -> FunctionId {
        let b = &mut *self.b;
        let Function { span, result, ref name, ref params, .. } = b[wanted.primal];
        let (name, originals) = (name.clone(), params.clone());
        b.span = span;
        let params: Vec<_> = originals.iter().map(|&param| b.parameter(b[param].ty)).collect();
        let outer = b.open();
        let mut args = params.clone();
        for (arg, &is_paired) in args.iter_mut().zip(&wanted.pairs.params) {
            if is_paired && b.is_address(*arg) {
                let value = b.load(*arg);
                *arg = b.temporary(value);
            }
        }
        let value = b.call(wanted.primal, &args);
        args.iter().zip(&params).filter(|(arg, param)| arg != param).for_each(|(&arg, &param)| b.copy(arg, param));
        b.terminate(End::Return((result != Ty::VOID).then_some(value)));
        let body = b.close(outer);
        b.add_function(Function { name, span, params, result, body, inline: None })
    }

    /// Inlines until each rule that wants a pointer's differential meets the pair that it came in.
    pub(super) fn bring_companions(&mut self, asker: FunctionId) -> Outcome<()> {
        self.summarize(asker)?;
        if !self.summaries[&asker].has_companions {
            return Ok(());
        }
        let flat = self.copy(asker, None, FxHashMap::default())?;
        let unmet = flat.body.instructions().into_iter().find(|&it| self.b[it].op == Op::Mark(Mark::Companion));
        if let Some(value) = unmet {
            let message = "a rule needs this pointer's differential, which can't be traced to a `DifferentialPtrPair`";
            let mut report = Report::new(Code::Derivative, self.b[value].span.or(flat.span), message);
            report.note("pass it on as it came in, without choosing between several or changing it");
            return Err(report.into());
        }
        self.b[asker] = flat;
        Ok(())
    }
}
