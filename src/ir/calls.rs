//! What a function leads to.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{FunctionId, GlobalId, Op, Program, Value};

#[derive(Default)]
pub struct Reachable {
    /// Those that are called, and those that set a static that is used. Each comes after all that it leads to.
    pub functions: Vec<FunctionId>,
    pub globals: IndexSet<GlobalId, FxBuildHasher>,
}

enum Step {
    Enter(FunctionId),
    Leave(FunctionId),
}

impl Program {
    /// The last root is visited first.
    pub fn reachable(&self, roots: &[FunctionId]) -> Reachable {
        let mut found = Reachable::default();
        let mut is_seen = vec![false; self.functions.len()];
        let mut steps: Vec<_> = roots.iter().copied().map(Step::Enter).collect();
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(function) => found.functions.push(function),
                Step::Enter(function) if is_seen[function.index()] => {}
                Step::Enter(function) => {
                    is_seen[function.index()] = true;
                    steps.push(Step::Leave(function));
                    self.for_each_mention(function, |value| {
                        steps.extend(self.leads_to(value, &mut found).map(Step::Enter))
                    });
                }
            }
        }
        found
    }

    fn leads_to(&self, value: Value, found: &mut Reachable) -> Option<FunctionId> {
        match self[value].op {
            Op::Call(callee) | Op::Callback(callee) => Some(callee),
            Op::Global(global) if found.globals.insert(global) => self[global].initializer,
            _ => None,
        }
    }

    /// The function's instructions, and all the values that it uses.
    fn for_each_mention(&self, function: FunctionId, mut visit: impl FnMut(Value)) {
        let body = &self[function].body;
        body.for_each_instruction(&mut |value| {
            self[value].args.iter().for_each(|&arg| visit(arg));
            visit(value);
        });
        body.for_each_block(&mut |block| block.end.values().iter().for_each(|&value| visit(value)));
    }
}
