//! Hands a memory qualifier on a struct or a block down to the resources in it, such as an append buffer's two.
//!
//! Afterwards each resource's own flags have all that holds for it.

use super::Module;
use crate::ir::{Program, Shape, Slots, Ty};
use crate::lang::Flags;

pub fn run(module: &mut Module<'_>) {
    let program: &mut Program = module.b;
    // A block comes after the resources in it.
    for index in (0..program.resources.len()).rev() {
        let block = &program.resources[index].field;
        let Some(buffer) = program.types.buffer(block.ty) else { continue };
        let flags = block.notes.flags;
        let slots = std::mem::take(&mut program.resources[index].slots);
        hand_down(program, buffer.contents, &slots, flags);
        program.resources[index].slots = slots;
    }
}

fn hand_down(program: &mut Program, ty: Ty, slots: &Slots, flags: Flags) {
    match (slots, program.types.get(ty)) {
        (Slots::Resource(id), _) => program[*id].field.notes.flags |= flags & Flags::MEMORY,
        (Slots::Array(inner), Shape::Array(element, _)) => hand_down(program, element, inner, flags),
        (Slots::Struct(parts), _) => {
            let record = program.types.record(ty).unwrap_or_default();
            for (field, inner) in record.fields.iter().zip(parts) {
                hand_down(program, field.ty, inner, flags | field.notes.flags);
            }
        }
        _ => {}
    }
}
