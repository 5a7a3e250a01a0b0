//! Image formats, by name and as a texture type's argument.

use spirv::ImageFormat;

/// A texture type's format argument counts these from 1.
#[rustfmt::skip]
const FORMATS: [ImageFormat; 41] = {
    use ImageFormat::*;
    [
        Rgba32f, Rgba16f, Rg32f, Rg16f, R11fG11fB10f, R32f, R16f, Rgba16, Rgb10A2, Rgba8, Rg16, Rg8, R16, R8,
        Rgba16Snorm, Rgba8Snorm, Rg16Snorm, Rg8Snorm, R16Snorm, R8Snorm, Rgba32i, Rgba16i, Rgba8i, Rg32i, Rg16i, Rg8i,
        R32i, R16i, R8i, Rgba32ui, Rgba16ui, Rgb10a2ui, Rgba8ui, Rg32ui, Rg16ui, Rg8ui, R32ui, R16ui, R8ui, R64ui, R64i,
    ]
};

pub fn from_argument(number: i64) -> Option<ImageFormat> {
    FORMATS.get((number as usize).wrapping_sub(1)).copied()
}

pub fn to_argument(format: ImageFormat) -> i64 {
    FORMATS.iter().position(|&it| it == format).map_or(0, |index| index as i64 + 1)
}

pub fn from_name(name: &str) -> Option<ImageFormat> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let name = plain(name).replace("r11g11b10f", "r11fg11fb10f");
    // SPIR-V has no name for this order of channels.
    let name = if name == "bgra8" { "unknown" } else { &name };
    (0..42).filter_map(ImageFormat::from_u32).find(|format| plain(&format!("{format:?}")) == name)
}
