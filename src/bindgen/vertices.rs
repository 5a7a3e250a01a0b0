//! A vertex shader's inputs as one struct, for a buffer that has them all.

use heck::ToSnakeCase;

use super::Names;
use super::structs::{Member, Outline, array, scalar};
use crate::reflect::{Scalar, Varying};

/// What one location is read from.
pub struct Attribute {
    pub location: u32,
    pub offset: u32,
    pub scalar: Scalar,
    pub components: u32,
}

pub struct Vertex {
    /// Declares `Vertex`.
    pub text: String,
    pub size: u32,
    pub attributes: Vec<Attribute>,
}

/// Its `VkFormat`. Vulkan numbers these formats by width, then by components, then by kind.
pub fn format(scalar: Scalar, components: u32) -> u32 {
    use Scalar::*;
    let lanes = components - 1;
    let unsigned = match scalar.bytes() {
        1 => [13, 20, 27, 41][lanes as usize],
        2 => 74 + 7 * lanes,
        4 => 98 + 3 * lanes,
        _ => 110 + 3 * lanes,
    };
    unsigned + if matches!(scalar, F16 | F32 | F64) { 2 } else { u32::from(matches!(scalar, I8 | I16 | I32 | I64)) }
}

/// Inputs that share a location are one attribute, which reaches the last of them.
pub fn vertex(inputs: &[Varying]) -> Vertex {
    let mut inputs: Vec<_> = inputs.iter().collect();
    inputs.sort_by_key(|it| (it.location, std::cmp::Reverse(it.component)));
    inputs.dedup_by_key(|it| it.location);
    let (mut names, mut members, mut attributes) = (Names::default(), Vec::new(), Vec::new());
    let (mut end, mut align) = (0u32, 4);
    for input in inputs {
        let components = input.components + input.component / input.scalar.bytes().div_ceil(4);
        let mut ty = scalar(input.scalar);
        ty = if components > 1 { array(&ty, components) } else { ty };
        align = align.max(ty.align);
        let (offset, stride) = (end.next_multiple_of(ty.align.max(4)), ty.size);
        let attribute = |(location, index)| Attribute {
            location,
            offset: offset + index * stride,
            scalar: input.scalar,
            components,
        };
        let count = input.first_locations().count() as u32;
        attributes.extend(input.first_locations().zip(0..).map(attribute));
        ty = if count > 1 { array(&ty, count) } else { ty };
        end = offset + ty.size;
        // Without the parameter's own name.
        let name = names.unique(input.name.split_once('.').map_or(&*input.name, |it| it.1).to_snake_case());
        members.push(Member { name, comment: format!("/// At location {}.\n", input.location), offset, ty });
    }
    let size = end.next_multiple_of(align);
    let outline = Outline { name: "Vertex", comment: "/// All the inputs, for one buffer.\n", members: &members, size };
    Vertex { text: outline.write().0, size, attributes }
}
