//! Widens the texels that image instructions read and write.
//!
//! It needs the formats settled. Afterwards each has 32 or 64 bits to a channel, and one that is written has all the
//! channels of its format (VUID-RuntimeSpirv-OpImageWrite-07112).

use rustc_hash::FxHashMap;
use spirv::Op as Opcode;

use super::Module;
use crate::ir::{Builder, Field, Instruction, Program, Shape, Ty, Types, Value, widened};
use crate::lang::formats;

/// The position of a write's texel among its operands.
const WRITTEN: usize = 2;

pub fn run(module: &mut Module<'_>) {
    let mut sparse_results = FxHashMap::default();
    module.replace(is_too_narrow, |b, value| match b[value].ty {
        Ty::VOID => write(b, value),
        _ => read(b, value, &mut sparse_results),
    });
}

/// A sparse read gives a status and a texel.
fn texel_in(types: &Types, result: Ty) -> Ty {
    types.fields(result).last().map_or(result, |texel| texel.ty)
}

fn channels_of(program: &Program, write: Value) -> u32 {
    let image = program.operand(write, 0).and_then(|image| program.image_of(image));
    image.and_then(|image| formats::info(image.format)).map_or(0, |format| format.channels)
}

pub fn is_too_narrow(program: &Program, value: Value) -> bool {
    let types = &program.types;
    let lacks = |texel: Ty, channels: u32| {
        types.lanes(texel).is_some_and(|(scalar, count)| widened(scalar) != scalar || count < channels)
    };
    match program.template(value) {
        Some(template) if template.is_image_read() => lacks(texel_in(types, program[value].ty), 0),
        Some(template) if template.opcode == Opcode::ImageWrite => {
            program.operand(value, WRITTEN).is_some_and(|texel| lacks(program[texel].ty, channels_of(program, value)))
        }
        _ => false,
    }
}

fn wide_type(types: &mut Types, texel: Ty, channels: u32) -> Ty {
    let (scalar, count) = types.lanes(texel).expect("only a scalar or a vector is too narrow");
    types.vector(widened(scalar), count.max(channels))
}

fn write(b: &mut Builder, value: Value) -> Value {
    let Instruction { op, mut args, .. } = b[value].clone();
    let index = b.template(value).and_then(|it| it.argument(WRITTEN)).expect("it was found too narrow");
    let channels = channels_of(b, value);
    let narrow = b[args[index]].ty;
    let [wide, padded] = [0, channels].map(|channels| wide_type(&mut b.types, narrow, channels));
    let mut pieces = vec![b.convert(args[index], wide)];
    let zero = b.zero(Ty::scalar(b.types.scalar_of(wide).expect("a texel is of numbers")));
    let missing = channels.saturating_sub(b.types.part_count(wide).unwrap_or(1));
    pieces.resize(1 + missing as usize, zero);
    args[index] = b.construct(padded, &pieces);
    b.emit(op, Ty::VOID, &args)
}

fn read(b: &mut Builder, value: Value, sparse_results: &mut FxHashMap<Ty, Ty>) -> Value {
    let Instruction { op, ty, args, .. } = b[value].clone();
    let narrow = texel_in(&b.types, ty);
    let wide = wide_type(&mut b.types, narrow, 0);
    if !matches!(b.types.get(ty), Shape::Struct(_)) {
        let texel = b.emit(op, wide, &args);
        return b.convert(texel, narrow);
    }
    let fields = || vec![Field::plain("status", Ty::UINT), Field::plain("texel", wide)];
    let pair = *sparse_results.entry(wide).or_insert_with(|| b.types.add_struct("", fields()));
    let result = b.emit(op, pair, &args);
    b.build_parts(ty, |b, index, part| {
        let wide = b.extract_at(result, index);
        b.convert(wide, part)
    })
}
