//! Which image instructions suit which textures. The library declares its methods for more shapes than Vulkan allows.

use spirv::{Dim, ImageOperands, Op as Opcode};

use super::{Checked, refuse};
use crate::diagnostics::Code;
use crate::ir::{Image, Program, Template, Value};

pub fn check(program: &Program, value: Value, template: &Template) -> Checked {
    let span = program[value].span;
    let Some(image) = program.operand(value, 0).and_then(|it| program.types.image(program[it].ty)) else {
        return Ok(());
    };
    if let Some(message) = shape_fault(template, image) {
        return refuse(Code::InvalidType, span, message);
    }
    constant_fault(program, template, &program[value].args)
        .map_or(Ok(()), |message| refuse(Code::Constant, span, message))
}

fn shape_fault(template: &Template, image: Image) -> Option<&'static str> {
    use Opcode::*;
    let has = |bit| template.image_operand(bit).is_some();
    let opcode = template.opcode;
    let is_cube = image.dim == Dim::DimCube;
    let is_buffer = image.dim == Dim::DimBuffer;
    let shifts =
        [ImageOperands::CONST_OFFSET, ImageOperands::OFFSET, ImageOperands::CONST_OFFSETS].into_iter().any(has);
    let fetches = matches!(opcode, ImageFetch | ImageSparseFetch);
    let uses_levels = has(ImageOperands::LOD) || matches!(opcode, ImageQuerySizeLod | ImageQueryLevels);
    let rules = [
        (template.uses_sampler() && image.multisampled, "a multisampled texture can't be sampled; use `Load`"),
        (template.uses_sampler() && is_buffer, "a texel buffer can't be sampled; use `Load`"),
        (template.gathers() && !is_cube && image.dim != Dim::Dim2D, "only 2D and cube textures can be gathered from"),
        (template.compares() && image.dim == Dim::Dim3D, "a 3D texture can't be sampled with a comparison"),
        (template.compares() && !image.texel.is_float(), "only floating-point texels can be sampled with a comparison"),
        (
            opcode == ImageSampleFootprintNV && !matches!(image.dim, Dim::Dim2D | Dim::Dim3D),
            "only 2D and 3D textures have footprints",
        ),
        (shifts && is_cube, "a cube texture takes no texel offset"),
        (fetches && is_cube, "a cube texture can only be sampled; to load its texels, bind it as a 2D array"),
        (uses_levels && (is_buffer || image.multisampled), "this kind of texture has no mip levels"),
    ];
    rules.into_iter().find_map(|(is_broken, message)| is_broken.then_some(message))
}

fn constant_fault(program: &Program, template: &Template, args: &[Value]) -> Option<&'static str> {
    // A gather's one offset may vary.
    let offset = template.image_operand(ImageOperands::CONST_OFFSET).filter(|_| !template.gathers());
    if offset
        .or(template.image_operand(ImageOperands::CONST_OFFSETS))
        .is_some_and(|it| !program[args[it]].op.is_constant())
    {
        return Some("this texel offset must be known at compile time");
    }
    // VUID-StandaloneSpirv-OpImageGather-04664.
    let component = args[template.argument(2).filter(|_| template.gathers() && !template.compares())?];
    (!program[component].op.is_constant() || program.index_of(component) > Some(3))
        .then_some("the component to gather must be 0, 1, 2 or 3, and known at compile time")
}
