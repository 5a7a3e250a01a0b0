//! Takes apart loads from uniform blocks of structs and arrays that hold resources, since those have bindings of their own.

use crate::ir::rebuild_where;
use crate::ir::{Builder, Function, Holds, Op, Value};
use crate::limits;

pub fn run(b: &mut Builder, function: &mut Function) -> bool {
    rebuild_where(b, function, is_mixed_load, |b, load| load_parts(b, b[load].args[0]))
}

fn is_mixed_load(b: &Builder, value: Value) -> bool {
    b[value].op == Op::Load && can_split(b, b[value].args[0]) && b[b.root_of(b[value].args[0])].op == Op::Contents
}

fn can_split(b: &Builder, address: Value) -> bool {
    let ty = b.types.pointee(b[address].ty);
    b.types.holds(ty).contains(Holds::HANDLE)
        && b.types.part_count(ty).is_some_and(|count| count <= limits::EXPANDED_ELEMENTS)
}

fn load_parts(b: &mut Builder, address: Value) -> Value {
    if !can_split(b, address) {
        return b.load(address);
    }
    b.build_parts(b.types.pointee(b[address].ty), |b, index, _| {
        let part = b.access_at(address, index);
        load_parts(b, part)
    })
}
