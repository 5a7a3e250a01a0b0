//! Rewrites of the IR, one a file. Each entry point gets its own copy of the code that it reaches.
//!
//! The same passes make the code legal and make it small: a resource or a fragment input can only be used once its
//! origin is plain to see.

mod base_level;
mod choice;
mod dead_code;
mod exits;
mod inline;
mod non_uniform;
mod objects;
mod promote;
mod remainders;
mod statics;
mod uniforms;

pub use base_level::sample_base_level;
pub use inline::reachable;

use crate::diagnostics::Reports;
use crate::ir::{Builder, Function, FunctionId, Rewrite, rebuild};

/// Rounds of promotion and folding, each of which can open up more for the next.
const MOST_ROUNDS: usize = 12;

fn each(
    b: &mut Builder,
    functions: &[FunctionId],
    name: &str,
    mut pass: impl FnMut(&mut Builder, &mut Function) -> bool,
) -> bool {
    let mut changed = false;
    for id in functions {
        let taken = &mut b.functions[id.index()];
        let mut function = Function {
            name: std::mem::take(&mut taken.name),
            params: std::mem::take(&mut taken.params),
            body: std::mem::take(&mut taken.body),
            ..*taken
        };
        changed |= pass(b, &mut function);
        if cfg!(debug_assertions) {
            b.verify(&function, name);
        }
        b.functions[id.index()] = function;
    }
    changed
}

/// Gives the entry point's own functions, the wrapper first, with every origin as plain as it can be made.
pub fn specialize(b: &mut Builder, wrapper: FunctionId, optimize: bool, reports: &mut Reports) -> Vec<FunctionId> {
    b.reuse = false;
    let errors = reports.error_count();
    let functions = inline::run(b, wrapper, optimize, reports);
    if reports.error_count() > errors {
        return functions;
    }
    each(b, &functions, "exits", exits::run);
    statics::run(b, &functions);
    simplify(b, &functions, optimize);
    while each(b, &functions, "uniforms", uniforms::run) {
        simplify(b, &functions, optimize);
    }
    if each(b, &functions, "objects", |b, function| objects::run(b, function, reports)) {
        simplify(b, &functions, optimize);
    }
    functions
}

/// Runs once the interface has its variables, which has `changed` some of the functions.
pub fn finish(b: &mut Builder, functions: &[FunctionId], changed: &[FunctionId], optimize: bool) {
    let mut applied = choice::Choices::default();
    // Choosing a block also chooses the resources in it, which takes another round.
    for _ in 0..MOST_ROUNDS {
        let choices = choice::Choices::find(b, functions);
        if choices == applied {
            break;
        }
        each(b, functions, "choice", |b, function| choices.apply(b, function));
        applied = choices;
    }
    simplify(b, if applied.is_empty() { changed } else { functions }, optimize);
    for function in functions.chunks(1) {
        if each(b, function, "remainders", remainders::run) {
            each(b, function, "dead code", dead_code::run);
        }
    }
    non_uniform::run(b, functions);
}

pub fn rewrite(b: &mut Builder, functions: &[FunctionId], name: &str, rewriter: &mut impl Rewrite) {
    each(b, functions, name, |b, function| rebuild(b, function, rewriter));
}

fn simplify(b: &mut Builder, functions: &[FunctionId], optimize: bool) {
    b.reuse = true;
    for function in functions.chunks(1) {
        for _ in 0..MOST_ROUNDS {
            let promoted = each(b, function, "promotion", |b, function| promote::run(b, function, optimize));
            if !each(b, function, "dead code", dead_code::run) && !promoted {
                break;
            }
        }
    }
}
