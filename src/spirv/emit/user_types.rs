//! With `-fspv-reflect`: each resource's type as HLSL names it, by which tools tell kinds of buffer apart.

use spirv::{Decoration, Dim, Op as Opcode, Word};

use super::Emitter;
use super::module::{Section, text};
use crate::ir::{Buffer, BufferKind, Handle, Image, Resource, Shape, Ty, Types};
use crate::lang::Version;

impl Emitter<'_> {
    pub(super) fn name_resource_types(&mut self) {
        for ((resource, _), variable) in std::mem::take(&mut self.variables.resources) {
            let Some(name) = user_type(&self.program.types, &self.program[resource]) else { continue };
            let operands = [variable, Decoration::UserTypeGOOGLE as Word];
            self.module.write(Section::Annotations, Opcode::DecorateString, &[&operands, &text(&name)]);
            self.require_extension("SPV_GOOGLE_user_type");
            if self.target.version < Version::V1_4 {
                self.require_extension("SPV_GOOGLE_decorate_string");
            }
        }
    }
}

fn user_type(types: &Types, resource: &Resource) -> Option<String> {
    Some(match types.handle(resource.field.ty)? {
        Handle::Buffer(buffer) => buffer_type(types, buffer)?,
        Handle::Image(image) => image_type(image, if image.storage { "rwtexture" } else { "texture" }),
        Handle::Combined(image) => image_type(image, "sampler"),
        Handle::Sampler => "samplerstate".into(),
        Handle::AccelerationStructure => "raytracingaccelerationstructure".into(),
        Handle::Untyped => return None,
    })
}

fn buffer_type(types: &Types, buffer: Buffer) -> Option<String> {
    let access = if buffer.kind.is_writable() { "rw" } else { "" };
    Some(match (buffer.kind, types.get(buffer.contents)) {
        (BufferKind::Constant, _) => format!("cbuffer:<{}>", spelling(types, buffer.contents)),
        (BufferKind::ParameterBlock, _) => format!("parameterblock:<{}>", spelling(types, buffer.contents)),
        (BufferKind::Bytes { .. }, _) => format!("{access}byteaddressbuffer"),
        (BufferKind::Structured { .. }, Shape::Array(element, _)) => {
            format!("{access}structuredbuffer:<{}>", spelling(types, element))
        }
        _ => return None,
    })
}

fn image_type(image: Image, family: &str) -> String {
    let samples = if image.multisampled { "ms" } else { "" };
    let shape = match image.dim {
        Dim::DimBuffer => return if image.storage { "rwbuffer" } else { "buffer" }.into(),
        Dim::DimSubpassData => return format!("subpassinput{samples}"),
        Dim::Dim1D => "1d",
        Dim::Dim3D => "3d",
        Dim::DimCube => "cube",
        _ => "2d",
    };
    format!("{family}{shape}{samples}{}", if image.arrayed { "array" } else { "" })
}

fn spelling(types: &Types, ty: Ty) -> String {
    match types.get(ty) {
        Shape::Vector(scalar, count) => format!("vector<{},{count}>", scalar.name()),
        Shape::Matrix(scalar, rows, columns) => format!("matrix<{},{rows},{columns}>", scalar.name()),
        _ => types.show(ty),
    }
}
