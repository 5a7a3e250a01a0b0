//! Finds the arithmetic that may be done in 16 bits.
//!
//! Equal values are one instruction, so one is relaxed only if every use of it says so. Afterwards no `Op::Relaxed` is
//! left, and `Program::relaxed` has those instructions.

use rustc_hash::FxHashSet;

use super::Module;
use crate::ir::{Op, Program, Value};

pub fn is_mark(program: &Program, value: Value) -> bool {
    program[value].op == Op::Relaxed
}

pub fn run(module: &mut Module<'_>) {
    let b = &mut *module.b;
    if !b.has_relaxed_values {
        return;
    }
    let mut relaxed = FxHashSet::default();
    let mut exact = FxHashSet::default();
    for &function in &module.functions {
        b[function].body.for_each_control_use(&mut |used| _ = exact.insert(used));
        b[function].body.for_each_instruction(&mut |value| match (b[value].op, &b[value].args[..]) {
            // Another span means that the marked operation was folded away, and this is its operand.
            (Op::Relaxed, &[marked]) if b[marked].span == b[value].span => _ = relaxed.insert(marked),
            (_, operands) => exact.extend(operands),
        });
    }
    b.relaxed = &relaxed - &exact;
    module.replace(is_mark, |b, mark| b[mark].args[0]);
}
