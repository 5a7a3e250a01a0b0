//! The types whose names no declaration gives.

use super::NameFacts;

/// Splits `float3x4` into a scalar's name and up to two sizes.
pub fn numeric_type_name(name: &str) -> Option<(&str, Option<u32>, Option<u32>)> {
    #[rustfmt::skip]
    const SCALARS: [&str; 17] = [
        "float", "int", "uint", "bool", "half", "double", "int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t",
        "int64_t", "uint64_t", "float16_t", "float32_t", "float64_t",
    ];
    let size = |digit: u8| Some(u32::from(digit - b'0'));
    SCALARS.into_iter().find_map(|scalar| match *name.strip_prefix(scalar)?.as_bytes() {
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
