//! PNG files to texels and back. Colours are taken and written as they are, without a transfer function.

use std::path::Path;

use png::ColorType;

use crate::binary::descriptors::ImageType;
use crate::limits;
use crate::vulkan::Image;

/// So that a file's samples, at 16 bits each, are no larger than a buffer may be.
const MOST_TEXELS: u64 = limits::RUN_BUFFER_BYTES / 8;

/// What a shader reads a channel as. A float runs from 0 to 1, and an integer is the file's own number.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Float,
    Signed,
    Unsigned,
}

impl Channel {
    pub fn of(ty: &ImageType) -> Option<Channel> {
        match ty.scalar.as_str() {
            "float32_t" => Some(Channel::Float),
            "int32_t" => Some(Channel::Signed),
            "uint32_t" => Some(Channel::Unsigned),
            _ => None,
        }
    }

    fn bytes(self, value: f64) -> [u8; 4] {
        match self {
            Channel::Float => (value as f32).to_le_bytes(),
            Channel::Signed => (value as i32).to_le_bytes(),
            Channel::Unsigned => (value as u32).to_le_bytes(),
        }
    }

    /// What is out of range is clamped.
    fn sample(self, bytes: [u8; 4]) -> u8 {
        match self {
            Channel::Float => (f32::from_le_bytes(bytes) * 255.0).round() as u8,
            Channel::Signed => i32::from_le_bytes(bytes).clamp(0, 255) as u8,
            Channel::Unsigned => u32::from_le_bytes(bytes).min(255) as u8,
        }
    }
}

pub fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    if u64::from(width) * u64::from(height) > MOST_TEXELS {
        return Err(format!("{width} by {height} is too large: the limit is {MOST_TEXELS} texels"));
    }
    Ok(())
}

pub fn plain(size: [u32; 2], colour: [f64; 4], channel: Channel) -> Image {
    let texel = colour.map(|value| channel.bytes(value));
    Image { size, texels: texel.as_flattened().repeat(size[0] as usize * size[1] as usize) }
}

pub fn read(path: &Path, channel: Channel) -> Result<Image, String> {
    decode(path, channel).map_err(|error| format!("can't read `{}` as a PNG: {error}", path.display()))
}

fn decode(path: &Path, channel: Channel) -> Result<Image, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(std::io::BufReader::new(std::fs::File::open(path)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info()?;
    check_size(reader.info().size().into())?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes)?;
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let full = f64::from((1u32 << (8 * depth)) - 1);
    let unit = if channel == Channel::Float { full } else { 1.0 };
    let texel = |pixel: &[u8]| {
        let sample =
            |index: usize| pixel[index * depth..][..depth].iter().fold(0.0, |all, &it| all * 256.0 + f64::from(it));
        let samples = match frame.color_type {
            ColorType::Rgba => [sample(0), sample(1), sample(2), sample(3)],
            ColorType::Rgb => [sample(0), sample(1), sample(2), full],
            ColorType::GrayscaleAlpha => [sample(0), sample(0), sample(0), sample(1)],
            ColorType::Grayscale | ColorType::Indexed => [sample(0), sample(0), sample(0), full],
        };
        samples.map(|value| channel.bytes(value / unit))
    };
    let pixels = bytes[..frame.buffer_size()].chunks(depth * frame.color_type.samples());
    let texels: Vec<_> = pixels.map(texel).collect();
    Ok(Image { size: [frame.width, frame.height], texels: texels.into_flattened().into_flattened() })
}

/// Of a storage image. Without a format, only its texels show whether the shader writes an alpha.
pub fn colour_type(image: &Image, ty: &ImageType) -> ColorType {
    let has_alpha = || image.texels.as_chunks::<16>().0.iter().any(|texel| texel[12..] != [0; 4]);
    match ty.channels() {
        Some(1) => ColorType::Grayscale,
        Some(4) => ColorType::Rgba,
        None if has_alpha() => ColorType::Rgba,
        _ => ColorType::Rgb,
    }
}

/// With 8 bits to a sample.
pub fn encode(image: &Image, channel: Channel, colour: ColorType) -> Result<Vec<u8>, String> {
    let kept = image.texels.as_chunks::<4>().0.chunks(4).flat_map(|texel| &texel[..colour.samples()]);
    let samples: Vec<_> = kept.map(|&bytes| channel.sample(bytes)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.size[0], image.size[1]);
    encoder.set_color(colour);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples));
    written.map_err(|error| format!("can't make the picture: {error}"))?;
    Ok(file)
}
