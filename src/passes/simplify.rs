//! Promotes variables, folds, shares equal values and drops dead code in the functions that have changed, until none
//! of these opens up more for the others.
//!
//! It needs no jump to leave two loops or switches. Afterwards no alias is in use.

use super::{Passes, promote};
use crate::interface::Interface;
use crate::ir::{Op, Program, Value};

pub fn run(passes: &mut Passes<'_>, _: &mut Interface) {
    let mut changed = std::mem::take(&mut passes.changed);
    changed.sort_unstable();
    changed.dedup();
    for function in changed {
        // Another round is asked for only when a variable, a loop's parameter or a region has gone.
        while passes
            .b
            .change_function(function, |b, function| promote::run(b, function) | passes.liveness.sweep(b, function))
        {
        }
    }
}

pub fn uses_an_alias(program: &Program, value: Value) -> bool {
    program[value].args.iter().any(|&arg| program[arg].op == Op::Alias)
}
