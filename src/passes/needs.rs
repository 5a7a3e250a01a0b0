//! Finds the functions whose calls stand between the judge and what it would have to know.

use rustc_hash::{FxHashMap, FxHashSet};

use super::inline::callees_of;
use super::statics::is_static;
use crate::ir::{Flow, FunctionId, Op, Program, Toward, Value};
use crate::validate::Findings;

type Functions = FxHashSet<FunctionId>;

/// What a function's joins choose by.
#[derive(Default)]
struct Control {
    conditions: Vec<Value>,
    /// Its joins' parameters.
    chosen: Vec<Value>,
}

impl Control {
    fn of(program: &Program, function: FunctionId) -> Control {
        let mut control = Control::default();
        program[function].body.for_each_block(&mut |block| {
            for region in block.regions().filter(|region| !program.is_idle(region)) {
                control.conditions.extend(region.inputs());
                control.chosen.extend(region.joins().into_iter().flat_map(|join| &join.params));
            }
        });
        control
    }
}

/// A fault may go once its operands are known, or once a condition on the way to it is. For a doubt, only the value
/// itself counts.
pub fn find(program: &Program, functions: &[FunctionId], findings: &Findings) -> Functions {
    let callers = callers(program, functions);
    let sites = || findings.faults.iter().filter_map(|fault| fault.site);
    let mut needed = with_callers(sites().map(|site| site.function), &callers);

    let mut wanted = findings.doubts.clone();
    wanted.extend(sites().map(|site| site.value));
    wanted.extend(needed.iter().flat_map(|&function| Control::of(program, function).conditions));
    let sources = sources(program, functions, wanted);

    let mut static_users = Vec::new();
    for &function in functions {
        if program[function].params.iter().any(|param| sources.contains(param)) {
            needed.insert(function);
        }
        program[function].body.for_each_instruction(&mut |value| {
            if let (Op::Call(callee), true) = (program[value].op, sources.contains(&value)) {
                needed.insert(callee);
            }
            if program[value].args.iter().any(|&arg| is_static(program, arg) && sources.contains(&arg)) {
                static_users.push(function);
            }
        });
    }
    // A static is promoted only when all its uses are in the entry point.
    needed.extend(with_callers(static_users, &callers));
    needed.retain(|function| !program.routines.contains(function));
    needed
}

/// The values, and all that they are computed from or chosen by.
fn sources(program: &Program, functions: &[FunctionId], wanted: Vec<Value>) -> FxHashSet<Value> {
    let mut flow = Flow::new(program, functions, Toward::Sources);
    for &function in functions {
        // Any condition may pick a jump to any join. One of them stands for all, to keep the edges few.
        let Control { conditions, chosen } = Control::of(program, function);
        let Some(hub) = conditions.iter().copied().find(|&it| !program[it].op.is_module_level()) else { continue };
        conditions.into_iter().for_each(|condition| flow.connect(condition, hub));
        chosen.into_iter().for_each(|param| flow.connect(hub, param));
    }
    flow.follow(wanted)
}

fn callers(program: &Program, functions: &[FunctionId]) -> FxHashMap<FunctionId, Vec<FunctionId>> {
    let mut callers: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for &caller in functions {
        callees_of(program, &program[caller])
            .into_iter()
            .for_each(|callee| callers.entry(callee).or_default().push(caller));
    }
    callers
}

fn with_callers(
    start: impl IntoIterator<Item = FunctionId>,
    callers: &FxHashMap<FunctionId, Vec<FunctionId>>,
) -> Functions {
    let mut found = Functions::default();
    let mut pending: Vec<_> = start.into_iter().collect();
    while let Some(function) = pending.pop() {
        if found.insert(function) {
            pending.extend(callers.get(&function).into_iter().flatten());
        }
    }
    found
}
