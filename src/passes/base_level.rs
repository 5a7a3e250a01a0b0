//! Where the language says so, sampling in a stage without derivatives reads the base level.
//!
//! Afterwards only a sample with a bias is implicit there.

use spirv::ImageOperands;

use super::Passes;
use crate::interface::Interface;
use crate::ir::{Builder, Operand, Program, Ty, Value, rebuild_where};
use crate::lang::{Scalar, Stage};

pub fn run(passes: &mut Passes<'_>, interface: &mut Interface) {
    if interface.entry.rules.samples_base_level && interface.entry.stage != Stage::Fragment {
        passes.rewrite_each(interface, |b, function| rebuild_where(b, function, is_plain_sample, at_base_level));
    }
}

fn is_plain_sample(program: &Program, value: Value) -> bool {
    let template = program.template(value);
    template.is_some_and(|it| it.explicit_opcode().is_some() && !it.image_operands().contains(ImageOperands::BIAS))
}

fn at_base_level(b: &mut Builder, sample: Value) -> Value {
    let level = b.zero(Ty::scalar(Scalar::F32));
    let mut args = b[sample].args.clone();
    let op = b.respelled(sample, |template| {
        template.opcode = template.explicit_opcode().unwrap_or(template.opcode);
        let mask = template.set_image_operands(template.image_operands() | ImageOperands::LOD);
        template.operands.insert(mask + 1, Operand::Argument(args.len()));
    });
    args.push(level);
    b.emit(op, b[sample].ty, &args)
}
