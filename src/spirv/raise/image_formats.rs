//! Gives a format to each storage image that the shader declares without one, where its texels or an atomic imply it.
//!
//! A format binds the host to it. So a sampled image gets none, nor does an image from a handle, a heap or a
//! `__DynamicResource`, whose neighbours in the array may be of any format.

use spirv::ImageFormat;

use super::Module;
use crate::ir::{Image, Op, Program, Resource, Types, Value};
use crate::lang::Scalar;

pub fn run(module: &mut Module<'_>) {
    let program: &mut Program = module.b;
    if !program.resources.iter().any(|resource| open_image(&program.types, resource).is_some()) {
        return;
    }
    let mut atomics = Vec::new();
    let mut others = Vec::new();
    for interface in module.interfaces.iter() {
        let infers = module.target.infers_image_formats && interface.entry.rules.infers_image_formats;
        program.for_each_instruction(&interface.functions, |value| match program[value].op {
            Op::Texel => atomics.push(program[value].args[0]),
            Op::Handle(_) if infers => others.push(value),
            _ => {}
        });
    }
    atomics.into_iter().for_each(|image| settle(program, image, atomic_format));
    others.into_iter().for_each(|image| settle(program, image, inferred_format));
}

/// The resource's image, if that is a declared storage image without a format.
fn open_image(types: &Types, resource: &Resource) -> Option<Image> {
    let image = types.image(resource.field.ty)?;
    let is_open = resource.field.notes.format.is_none() && image.format == ImageFormat::Unknown;
    (image.storage && is_open && !resource.is_bindless()).then_some(image)
}

fn settle(program: &mut Program, descriptor: Value, format_of: fn(Image) -> ImageFormat) {
    let Some((id, _)) = program.named_resource(descriptor) else { return };
    if let Some(image) = open_image(&program.types, &program[id]) {
        program[id].field.notes.format = Some(format_of(image)).filter(|&format| format != ImageFormat::Unknown);
    }
}

/// VUID-StandaloneSpirv-OpImageTexelPointer-04658.
pub fn atomic_format(image: Image) -> ImageFormat {
    match image.texel {
        Scalar::I32 => ImageFormat::R32i,
        Scalar::U32 => ImageFormat::R32ui,
        Scalar::I64 => ImageFormat::R64i,
        Scalar::U64 => ImageFormat::R64ui,
        _ => ImageFormat::R32f,
    }
}

/// As slangc infers it. A `float` texel gets none, since it may be stored in many ways.
fn inferred_format(image: Image) -> ImageFormat {
    use ImageFormat::*;
    let by_channels = match image.texel {
        Scalar::F16 => [R16f, Rg16f, Unknown, Rgba16f],
        Scalar::I32 => [R32i, Rg32i, Unknown, Rgba32i],
        Scalar::U32 => [R32ui, Rg32ui, Unknown, Rgba32ui],
        Scalar::I16 => [R16i, Rg16i, Unknown, Rgba16i],
        Scalar::U16 => [R16ui, Rg16ui, Unknown, Rgba16ui],
        Scalar::I8 => [R8i, Rg8i, Unknown, Rgba8i],
        Scalar::U8 => [R8ui, Rg8ui, Unknown, Rgba8ui],
        Scalar::I64 => [R64i, Unknown, Unknown, Unknown],
        Scalar::U64 => [R64ui, Unknown, Unknown, Unknown],
        _ => [Unknown; 4],
    };
    by_channels[image.channels as usize - 1]
}
