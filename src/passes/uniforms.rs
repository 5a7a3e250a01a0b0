//! Takes apart loads from uniform blocks of structs and arrays that hold resources, since those have bindings of their own.
//!
//! It needs the code inlined and simplified. Afterwards a load from a block gives data or one descriptor.

use super::{Passes, simplify};
use crate::interface::Interface;
use crate::ir::{Builder, Holds, Op, Program, Value, rebuild_where};
use crate::limits;

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    let split = |b: &mut Builder, load: Value| load_parts(b, b[load].args[0]);
    // A block that is found this way may hold further blocks.
    while passes.rewrite_each(interface, |b, function| rebuild_where(b, function, is_mixed_load, split)) {
        simplify::run(passes, interface);
    }
}

pub fn is_mixed_load(program: &Program, value: Value) -> bool {
    let (Op::Load, &[address]) = (program[value].op, &program[value].args[..]) else { return false };
    can_split(program, address) && program[program.root_of(address)].op == Op::Contents
}

fn can_split(program: &Program, address: Value) -> bool {
    let ty = program.pointee_of(address);
    program.types.holds(ty).contains(Holds::HANDLE)
        && program.types.part_count(ty).is_some_and(|count| count <= limits::EXPANDED_ELEMENTS)
}

fn load_parts(b: &mut Builder, address: Value) -> Value {
    if !can_split(b, address) {
        return b.load(address);
    }
    b.build_parts(b.pointee_of(address), |b, index, _| {
        let part = b.access_at(address, index);
        load_parts(b, part)
    })
}
