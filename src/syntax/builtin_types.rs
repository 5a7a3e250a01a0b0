//! The types whose names no declaration gives.

use super::NameFacts;
use crate::lang::{Flags, Scalar};

/// Splits `float3x4` into a scalar's name and up to two sizes.
pub fn numeric_type_name(name: &str) -> Option<(&str, Option<u32>, Option<u32>)> {
    #[rustfmt::skip]
    const SCALARS: [&str; 17] = [
        "float", "int", "uint", "bool", "half", "double", "int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t",
        "int64_t", "uint64_t", "float16_t", "float32_t", "float64_t",
    ];
    split(name, &SCALARS)
}

/// HLSL's further scalars: what each is with 32 bits, and with 16.
#[rustfmt::skip]
const HLSL_SCALARS: [(&str, Scalar, Scalar); 6] = [
    ("min16float", Scalar::F32, Scalar::F16), ("min10float", Scalar::F32, Scalar::F16), ("min16int", Scalar::I32, Scalar::I16),
    ("min12int", Scalar::I32, Scalar::I16), ("min16uint", Scalar::U32, Scalar::U16), ("dword", Scalar::U32, Scalar::U32),
];

pub fn hlsl_type_name(name: &str) -> Option<(&str, Option<u32>, Option<u32>)> {
    split(name, &HLSL_SCALARS.map(|row| row.0))
}

/// `narrow_types` is DXC's flag, if its rules hold.
pub fn hlsl_scalar(name: &str, narrow_types: Option<bool>) -> Option<(Scalar, Flags)> {
    Some(match HLSL_SCALARS.into_iter().find(|row| row.0 == name) {
        Some((_, wide, narrow)) if wide == narrow || narrow_types == Some(true) => (narrow, Flags::empty()),
        Some((_, wide, _)) => (wide, Flags::RELAXED),
        None if name == "half" && narrow_types == Some(false) => (Scalar::F32, Flags::WIDE_HALF),
        None => (Scalar::from_name(name)?, Flags::empty()),
    })
}

fn split(name: &str, scalars: &[&'static str]) -> Option<(&'static str, Option<u32>, Option<u32>)> {
    let size = |digit: u8| Some(u32::from(digit - b'0'));
    scalars.iter().find_map(|&scalar| match *name.strip_prefix(scalar)?.as_bytes() {
        [] => Some((scalar, None, None)),
        [count @ b'1'..=b'4'] => Some((scalar, size(count), None)),
        [rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => Some((scalar, size(rows), size(columns))),
        _ => None,
    })
}

pub fn facts(name: &str) -> NameFacts {
    let is_generic = matches!(name, "vector" | "matrix" | "Array" | "__Given");
    NameFacts {
        is_type: is_generic || matches!(name, "void" | "This") || numeric_type_name(name).is_some(),
        is_generic,
    }
}
