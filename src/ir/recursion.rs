//! SPIR-V has no recursion (VUID-StandaloneSpirv-None-04634).

use super::{FunctionId, Program};
use crate::diagnostics::{Code, Report, Reports};
use crate::limits;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    OnTheStack,
    Done,
}

#[derive(Clone, Copy)]
struct Call {
    span: Span,
    callee: FunctionId,
}

struct Frame {
    function: FunctionId,
    /// The last is being followed.
    calls: Vec<Call>,
}

impl Frame {
    fn of(program: &Program, function: FunctionId) -> Frame {
        let mut calls = Vec::new();
        program[function].body.for_each_instruction(&mut |value| {
            calls.extend(program.callees(value).iter().map(|&callee| Call { span: program[value].span, callee }));
        });
        Frame { function, calls }
    }
}

/// Reports the first cycle of calls.
pub fn check_recursion(program: &Program, reports: &mut Reports) {
    let mut states = vec![State::Unseen; program.functions.len()];
    let mut roots = (0..program.functions.len() as u32).map(FunctionId);
    let mut stack: Vec<Frame> = Vec::new();
    loop {
        let next = match stack.last().map(|frame| (frame.function, frame.calls.last())) {
            Some((_, Some(call))) => call.callee,
            Some((function, None)) => {
                states[function.index()] = State::Done;
                stack.pop();
                continue;
            }
            None if let Some(root) = roots.next() => root,
            None => return,
        };
        match states[next.index()] {
            State::Unseen => {
                states[next.index()] = State::OnTheStack;
                stack.push(Frame::of(program, next));
            }
            State::Done => drop(stack.last_mut().and_then(|frame| frame.calls.pop())),
            State::OnTheStack => {
                let start = stack.iter().position(|frame| frame.function == next).unwrap_or(0);
                reports.push(describe(program, &stack[start..]));
                return;
            }
        }
    }
}

fn describe(program: &Program, cycle: &[Frame]) -> Report {
    // The cases of a dispatch have no names.
    let mut names: Vec<_> =
        cycle.iter().map(|it| program[it.function].name.as_str()).filter(|it| !it.is_empty()).collect();
    names.extend(names.first().copied());
    names.truncate(limits::SHOWN_CALLS + 1);
    let calls = cycle.iter().filter_map(|frame| frame.calls.last());
    let mut spans: Vec<_> = calls.map(|call| call.span).filter(|span| span.is_users()).collect();
    let last = spans.pop().unwrap_or_default();
    let mut report = Report::new(Code::Recursion, last, format!("shaders can't recurse: {}", names.join(" → ")));
    for span in spans.into_iter().take(limits::SHOWN_CALLS) {
        report.label(span, "by way of this call");
    }
    report
}
