//! Gives the entry point's interface its variables.
//!
//! It needs the uses of the interface to have been judged. Afterwards nothing stands in for a variable.

use super::Passes;
use crate::interface::{self, Interface, stands_for_the_interface};
use crate::ir::{Op, Program, Value};

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    let b = &mut *passes.b;
    let mut touched = interface.functions.clone();
    touched.retain(|&function| b[function].body.has_instruction(|value| stands_for_the_interface(b, value)));
    interface::connect(b, interface, &touched, passes.target);
    passes.changed.extend(touched);
}

/// An address into one is left for the next pass to sweep up.
pub fn uses_a_stand_in(program: &Program, value: Value) -> bool {
    program[value].op != Op::Access && stands_for_the_interface(program, value)
}
