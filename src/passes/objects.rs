//! Makes all copies of a ray query or a hit object name their original.
//!
//! It needs the copies to have been judged. Afterwards there is no `Op::Changed` or `Op::Lent`.

use super::{Passes, simplify};
use crate::interface::Interface;
use crate::ir::{Op, Program, Value, rebuild_where};

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    passes.rewrite_each(interface, |b, function| rebuild_where(b, function, is_marker, |b, marker| b[marker].args[0]));
    simplify::run(passes, interface);
}

pub fn is_marker(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Changed | Op::Lent)
}
