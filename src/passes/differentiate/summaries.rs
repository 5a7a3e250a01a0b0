//! What a function does, with all that it calls.

use super::{Differentiator, Outcome};
use crate::ir::{End, Function, FunctionId, Holds, Mark, Op, Program, RegionKind, Shape, Value};

#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// With every call inlined.
    pub size: usize,
    /// It has an effect on more than its own variables and its parameters.
    pub writes_outside: bool,
    /// It reads what such an effect could change.
    pub reads_outside: bool,
    pub has_loop: bool,
    /// It calls a function that has a rule of the user's, or is one. A rule may read and write derivatives anywhere.
    pub has_rules: bool,
    pub has_companions: bool,
    /// Of the function itself: a call of it can't stay one.
    pub must_be_inlined: bool,
}

pub fn is_local(program: &Program, address: Value) -> bool {
    matches!(program[program.root_of(address)].op, Op::Variable | Op::Parameter)
}

impl Summary {
    fn add_callee(&mut self, callee: Summary) {
        self.size = self.size.saturating_add(callee.size);
        self.writes_outside |= callee.writes_outside;
        self.reads_outside |= callee.reads_outside;
        self.has_loop |= callee.has_loop;
        self.has_rules |= callee.has_rules;
        self.has_companions |= callee.has_companions;
    }

    fn add_instruction(&mut self, program: &Program, value: Value) {
        let args = &program[value].args;
        let names_outside = args.iter().any(|&arg| program.is_address(arg) && !is_local(program, arg));
        self.size = self.size.saturating_add(usize::from(!matches!(program[value].op, Op::DebugValue(_))));
        match program[value].op {
            Op::Load | Op::MarkedLoad(_) => self.reads_outside |= names_outside && !program.never_changes(args[0]),
            Op::Store | Op::MarkedStore(_) => self.writes_outside |= names_outside,
            // The callee may read or write what it is given.
            Op::Call(_) => {
                self.reads_outside |= names_outside;
                self.writes_outside |= names_outside;
            }
            Op::Mark(Mark::Companion) => self.has_companions = true,
            _ => {
                self.writes_outside |= program.has_effect(value);
                self.reads_outside |= program.template(value).is_some_and(|template| !template.is_pure());
            }
        }
    }
}

impl Differentiator<'_> {
    /// Makes the derivatives that `root` calls, and sums up all that it leads to. Gives those functions.
    pub(super) fn summarize(&mut self, root: FunctionId) -> Outcome<Vec<FunctionId>> {
        let callees_first = loop {
            let reached = self.b.reachable(&[root]).functions;
            reached.iter().try_for_each(|&function| self.require_finished(function))?;
            let mut has_grown = false;
            for &function in &reached {
                if let Some(wanted) = self.b.derivatives.asked.swap_remove(&function) {
                    self.fill(function, &wanted)?;
                    has_grown = true;
                }
            }
            if !has_grown {
                break reached;
            }
        };
        for &function in &callees_first {
            if !self.summaries.contains_key(&function) {
                let mut summary = self.summary_of(&self.b[function]);
                let rules = self.b.derivatives.functions.get(&function);
                summary.has_rules |= rules.is_some_and(|it| it.forward.is_some() || it.backward.is_some());
                let takes_address = self.b[function].params.iter().any(|&param| self.b.is_address(param));
                if !summary.writes_outside && !summary.has_rules && !takes_address {
                    self.b.derivatives.pure.insert(function);
                }
                self.summaries.insert(function, summary);
            }
        }
        Ok(callees_first)
    }

    pub(super) fn summary_of(&self, function: &Function) -> Summary {
        let program = &self.b.program;
        let mut summary = Summary {
            must_be_inlined: function.inline == Some(true)
                || program.types.holds(function.result).intersects(Holds::OPAQUE)
                || matches!(program.types.get(function.result), Shape::Address(_)),
            ..Summary::default()
        };
        function.body.for_each_instruction(&mut |value| {
            summary.add_instruction(program, value);
            // A callee has no summary yet only if it recurses, which is reported later.
            if let Op::Call(callee) = program[value].op {
                summary.add_callee(self.summaries.get(&callee).copied().unwrap_or_default());
            }
        });
        function.body.for_each_block(&mut |block| {
            summary.has_loop |= block.regions().any(|region| matches!(region.kind, RegionKind::Loop { .. }));
            summary.writes_outside |= matches!(block.end, End::Abort(_));
        });
        summary
    }
}
