//! Finds the descriptors that may differ between invocations, which Vulkan needs marked (VUID-RuntimeSpirv-None-10148).
//!
//! The mark spreads from each `Op::NonUniform` to all that is computed from it, and to what is read at a marked index.
//! It needs the code as it will be emitted. Afterwards `Program::non_uniform` has those descriptors.

use super::Module;
use crate::ir::{Flow, Op, Toward};

pub fn run(module: &mut Module<'_>) {
    let b = &mut *module.b;
    for interface in module.interfaces.iter() {
        let marks =
            b.instructions_where(&interface.functions, |program, value| matches!(program[value].op, Op::NonUniform));
        if marks.is_empty() {
            continue;
        }
        let mut marked = Flow::new(b, &interface.functions, Toward::Uses).follow(marks);
        marked.retain(|&value| b.is_descriptor(value));
        b.non_uniform.extend(marked);
    }
}
