//! Image formats: their names, what they hold, and their numbers as a texture type's argument.

use spirv::ImageFormat::{self, *};

use super::Scalar::{self, F32, I32, I64, U32, U64};

pub struct FormatInfo {
    pub format: ImageFormat,
    /// Without the `_` that may be written in it.
    pub name: &'static str,
    /// What an instruction reads a channel as.
    pub scalar: Scalar,
    pub channels: u32,
}

const fn row(format: ImageFormat, name: &'static str, scalar: Scalar, channels: u32) -> FormatInfo {
    FormatInfo { format, name, scalar, channels }
}

/// A texture type's format argument counts these from 1.
static FORMATS: [FormatInfo; 41] = [
    row(Rgba32f, "rgba32f", F32, 4),
    row(Rgba16f, "rgba16f", F32, 4),
    row(Rg32f, "rg32f", F32, 2),
    row(Rg16f, "rg16f", F32, 2),
    row(R11fG11fB10f, "r11fg11fb10f", F32, 3),
    row(R32f, "r32f", F32, 1),
    row(R16f, "r16f", F32, 1),
    row(Rgba16, "rgba16", F32, 4),
    row(Rgb10A2, "rgb10a2", F32, 4),
    row(Rgba8, "rgba8", F32, 4),
    row(Rg16, "rg16", F32, 2),
    row(Rg8, "rg8", F32, 2),
    row(R16, "r16", F32, 1),
    row(R8, "r8", F32, 1),
    row(Rgba16Snorm, "rgba16snorm", F32, 4),
    row(Rgba8Snorm, "rgba8snorm", F32, 4),
    row(Rg16Snorm, "rg16snorm", F32, 2),
    row(Rg8Snorm, "rg8snorm", F32, 2),
    row(R16Snorm, "r16snorm", F32, 1),
    row(R8Snorm, "r8snorm", F32, 1),
    row(Rgba32i, "rgba32i", I32, 4),
    row(Rgba16i, "rgba16i", I32, 4),
    row(Rgba8i, "rgba8i", I32, 4),
    row(Rg32i, "rg32i", I32, 2),
    row(Rg16i, "rg16i", I32, 2),
    row(Rg8i, "rg8i", I32, 2),
    row(R32i, "r32i", I32, 1),
    row(R16i, "r16i", I32, 1),
    row(R8i, "r8i", I32, 1),
    row(Rgba32ui, "rgba32ui", U32, 4),
    row(Rgba16ui, "rgba16ui", U32, 4),
    row(Rgb10a2ui, "rgb10a2ui", U32, 4),
    row(Rgba8ui, "rgba8ui", U32, 4),
    row(Rg32ui, "rg32ui", U32, 2),
    row(Rg16ui, "rg16ui", U32, 2),
    row(Rg8ui, "rg8ui", U32, 2),
    row(R32ui, "r32ui", U32, 1),
    row(R16ui, "r16ui", U32, 1),
    row(R8ui, "r8ui", U32, 1),
    row(R64ui, "r64ui", U64, 1),
    row(R64i, "r64i", I64, 1),
];

/// `None` for `Unknown`.
pub fn info(format: ImageFormat) -> Option<&'static FormatInfo> {
    FORMATS.iter().find(|row| row.format == format)
}

pub fn from_argument(number: i64) -> Option<ImageFormat> {
    FORMATS.get((number as usize).wrapping_sub(1)).map(|row| row.format)
}

pub fn to_argument(format: ImageFormat) -> i64 {
    FORMATS.iter().position(|row| row.format == format).map_or(0, |index| index as i64 + 1)
}

pub fn from_name(name: &str) -> Option<ImageFormat> {
    match name.to_lowercase().replace('_', "").as_str() {
        // SPIR-V has no name for the latter's order of channels.
        "unknown" | "bgra8" => Some(Unknown),
        "r11g11b10f" => Some(R11fG11fB10f),
        plain => FORMATS.iter().find(|row| row.name == plain).map(|row| row.format),
    }
}
