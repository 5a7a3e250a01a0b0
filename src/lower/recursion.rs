//! SPIR-V has no recursion (VUID-StandaloneSpirv-None-04634).

use crate::diagnostics::{Code, Reports};
use crate::ir::{FunctionId, Op, Program, Value};

/// Reports the first cycle of calls.
pub fn check(program: &Program, reports: &mut Reports) {
    let calls = |function: usize| -> Vec<(Value, FunctionId)> {
        let instructions = program.functions[function].body.instructions().into_iter();
        instructions
            .filter_map(|value| if let Op::Call(callee) = program[value].op { Some((value, callee)) } else { None })
            .collect()
    };
    // `Some(true)` while a function is on the stack.
    let mut active = vec![None; program.functions.len()];
    for root in 0..program.functions.len() {
        let mut stack = Vec::new();
        if active[root].is_none() {
            active[root] = Some(true);
            stack.push((root, calls(root)));
        }
        while let Some((function, pending)) = stack.last_mut() {
            match pending.last().map(|&(call, callee)| (call, callee.index(), active[callee.index()])) {
                None => {
                    active[*function] = Some(false);
                    stack.pop();
                }
                Some((_, _, Some(false))) => drop(pending.pop()),
                Some((_, callee, None)) => {
                    active[callee] = Some(true);
                    stack.push((callee, calls(callee)));
                }
                Some((call, callee, Some(true))) => {
                    let cycle = &stack[stack.iter().position(|frame| frame.0 == callee).unwrap_or(0)..];
                    let mut names: Vec<_> = cycle
                        .iter()
                        .map(|frame| frame.0)
                        .chain([callee])
                        .map(|it| program.functions[it].name.as_str())
                        .collect();
                    names.truncate(12);
                    let report = reports.add(
                        Code::Recursion,
                        program[call].span,
                        format!("shaders can't recurse: {}", names.join(" → ")),
                    );
                    let others = cycle[..cycle.len() - 1]
                        .iter()
                        .filter_map(|frame| frame.1.last())
                        .map(|call| program[call.0].span);
                    report.labels.extend(
                        others
                            .filter(|span| span.is_users())
                            .take(10)
                            .map(|span| (span, "by way of this call".to_owned())),
                    );
                    return;
                }
            }
        }
    }
}
