//! Lets a gather's offset vary. Afterwards each `ConstOffset` is a constant.

use spirv::{Capability, ImageOperands};

use super::Module;
use crate::ir::{Need, Program, Template, Value};

pub fn run(module: &mut Module<'_>) {
    if module.may_spell(Template::gathers) {
        module.respell(has_varying_offset, |template| {
            template
                .set_image_operands((template.image_operands() - ImageOperands::CONST_OFFSET) | ImageOperands::OFFSET);
            template.needs.push(Need::Capability(Capability::ImageGatherExtended));
        });
    }
}

pub fn has_varying_offset(program: &Program, value: Value) -> bool {
    let offset = program.template(value).and_then(|template| template.image_operand(ImageOperands::CONST_OFFSET));
    offset.is_some_and(|index| !program[program[value].args[index]].op.is_constant())
}
