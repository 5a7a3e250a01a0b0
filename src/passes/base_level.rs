//! In GLSL, sampling where there are no derivatives reads the base level. Afterwards only a sample with a bias is implicit.

use spirv::{ImageOperands, Op as Opcode};

use crate::ir::{Builder, Op, Operand, Value};
use crate::lang::{Constant, Scalar};

pub fn sample_base_level(b: &mut Builder, value: Value) -> Option<Value> {
    let mut template = b
        .template(value)
        .filter(|it| it.samples_implicitly() && it.image_operand(ImageOperands::BIAS).is_none())?
        .clone();
    let (mut args, mask_at) = (b[value].args.clone(), template.image_mask().unwrap_or(template.operands.len()));
    let mask = if let Some(&Operand::Literal(mask)) = template.operands.get(mask_at) { mask } else { 0 };
    let replaced = mask_at..template.operands.len().min(mask_at + 1);
    template
        .operands
        .splice(replaced, [Operand::Literal(mask | ImageOperands::LOD.bits()), Operand::Argument(args.len())]);
    // Each explicit form follows its implicit one.
    template.opcode = Opcode::from_u32(template.opcode as u32 + 1)?;
    args.push(b.constant(Constant::from_float(Scalar::F32, 0.0)));
    let index = b.templates.insert_full(template).0;
    Some(b.emit(Op::Spirv(index as u32), b[value].ty, &args))
}
