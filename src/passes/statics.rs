//! Makes a local variable of each `static` that only the entry point's own function uses, so that it can be promoted.
//!
//! It needs nothing. Afterwards each static that is left is used by some other function.

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::Passes;
use crate::interface::Interface;
use crate::ir::{Node, Op, Program, Value};

pub fn is_static(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Global(global) if program[global].class == StorageClass::Private)
}

fn uses_a_static(program: &Program, value: Value) -> bool {
    program[value].args.iter().any(|&arg| is_static(program, arg))
}

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    let b = &mut *passes.b;
    if !b.globals.iter().any(|global| global.class == StorageClass::Private) {
        return;
    }
    let (wrapper, others) = interface.functions.split_at(1);
    // What each static becomes. One that is shared stays itself.
    let mut replacements = FxHashMap::default();
    for user in b.instructions_where(others, uses_a_static) {
        replacements.extend(b[user].args.iter().map(|&arg| (arg, arg)));
    }
    let mut declarations = Vec::new();
    for user in b.instructions_where(wrapper, uses_a_static) {
        for (index, global) in b[user].args.clone().into_iter().enumerate() {
            if is_static(b, global) {
                b[user].args[index] = *replacements.entry(global).or_insert_with(|| {
                    let local = b.create(Op::Variable, b[global].ty, &[]);
                    declarations.push(Node::Instruction(local));
                    local
                });
            }
        }
    }
    if !declarations.is_empty() {
        b[wrapper[0]].body.nodes.splice(0..0, declarations);
        passes.changed.push(wrapper[0]);
    }
}
