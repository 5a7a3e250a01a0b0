//! Under the Vulkan memory model, makes each access to a storage image say what the image's decorations would.
//!
//! It needs `memory_model` to have found the memory that barriers order.

use spirv::{ImageOperands, Op as Opcode, Scope};

use super::Module;
use crate::ir::{Operand, Program, Value};
use crate::lang::Flags;

const SCOPED: ImageOperands = ImageOperands::MAKE_TEXEL_VISIBLE.union(ImageOperands::MAKE_TEXEL_AVAILABLE);

pub fn run(module: &mut Module<'_>) {
    if !module.target.has_vulkan_memory_model() {
        return;
    }
    let b = &mut *module.b;
    for access in b.instructions_where(&module.functions, |program, value| program.template(value).is_some()) {
        let Some(added) = operands_for(b, access).filter(|added| !added.is_empty()) else { continue };
        let scope = added.intersects(SCOPED).then(|| b.uint(Scope::QueueFamily as u32));
        let next = b[access].args.len();
        b[access].args.extend(scope);
        b[access].op = b.respelled(access, |template| {
            template.set_image_operands(template.image_operands() | added);
            template.operands.extend(scope.map(|_| Operand::Argument(next)));
        });
    }
}

fn operands_for(program: &Program, access: Value) -> Option<ImageOperands> {
    let availability = match program.template(access)?.opcode {
        Opcode::ImageRead | Opcode::ImageSparseRead => ImageOperands::MAKE_TEXEL_VISIBLE,
        Opcode::ImageWrite => ImageOperands::MAKE_TEXEL_AVAILABLE,
        _ => return None,
    };
    let image = program.operand(access, 0).filter(|&it| program.image_of(it).is_some_and(|image| image.storage))?;
    let flags = program.qualifiers_of_descriptor(image);
    let is_coherent = flags.contains(Flags::COHERENT);
    let mut operands = ImageOperands::NONE;
    operands.set(availability, is_coherent);
    operands.set(ImageOperands::NON_PRIVATE_TEXEL, is_coherent || program.ordered_memory.images);
    operands.set(ImageOperands::VOLATILE_TEXEL, flags.contains(Flags::VOLATILE));
    Some(operands)
}
