//! Several floats in one word. The first has the lowest bits.

use super::Lanes;
use super::bits::regroup;
use crate::lang::{Constant, Math, Scalar};

/// What each float is in the word: a half, or a fraction of the greatest integer.
fn stored_as(math: Math) -> Scalar {
    match math {
        Math::PackUnorm2x16 | Math::UnpackUnorm2x16 => Scalar::U16,
        Math::PackSnorm2x16 | Math::UnpackSnorm2x16 => Scalar::I16,
        Math::PackUnorm4x8 | Math::UnpackUnorm4x8 => Scalar::U8,
        Math::PackSnorm4x8 | Math::UnpackSnorm4x8 => Scalar::I8,
        _ => Scalar::F16,
    }
}

fn greatest(integer: Scalar) -> f32 {
    ((1u32 << (integer.bits() - u32::from(integer.is_signed()))) - 1) as f32
}

pub fn pack(math: Math, floats: &[Constant]) -> Option<Lanes> {
    let parts: Lanes = floats.iter().map(|&float| encode(float, stored_as(math))).collect::<Option<_>>()?;
    regroup(&parts, Scalar::U32)
}

fn encode(float: Constant, stored: Scalar) -> Option<Constant> {
    if float.float().is_nan() {
        return None;
    }
    if stored.is_float() {
        return Some(float.convert(stored));
    }
    let least = if stored.is_signed() { -1.0 } else { 0.0 };
    let scaled = (float.float() as f32).clamp(least, 1.0) * greatest(stored);
    Some(Constant::from_integer(stored, scaled.round_ties_even() as i64))
}

pub fn unpack(math: Math, word: Constant) -> Option<Lanes> {
    Some(regroup(&[word], stored_as(math))?.into_iter().map(decode).collect())
}

fn decode(part: Constant) -> Constant {
    if part.scalar.is_float() {
        return part.convert(Scalar::F32);
    }
    Constant::from_float(Scalar::F32, (part.float() / f64::from(greatest(part.scalar))).max(-1.0))
}
