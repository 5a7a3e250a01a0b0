//! What atomic operations can work on (VUID-StandaloneSpirv-None-04686 and OpImageTexelPointer-04658).

use spirv::ImageFormat::{R32f, R32i, R32ui, R64i, R64ui, Unknown};
use spirv::StorageClass::{TaskPayloadWorkgroupEXT, Workgroup};

use super::code::Judge;
use super::{Checked, refuse};
use crate::diagnostics::Code;
use crate::ir::{Op, Value};
use crate::source::Span;

impl Judge<'_> {
    pub(super) fn check_atomic(&self, address: Value, span: Span) -> Checked {
        let program = self.program;
        if program.types.scalar_of(program.pointee_of(address)).is_some_and(|it| it.is_integer() && it.bits() < 32) {
            return refuse(Code::InvalidType, span, "Vulkan has no atomic operations on 8- and 16-bit integers");
        }
        let root = program.root_of(address);
        match program[root].op {
            Op::Texel => self.check_texel(root, span),
            Op::Pointee | Op::Contents => Ok(()),
            Op::Global(global) if matches!(program[global].class, Workgroup | TaskPayloadWorkgroupEXT) => Ok(()),
            _ => {
                let message = "an atomic operation needs memory that is shared: a buffer, a texture or `groupshared`";
                refuse(Code::Origin, span, message)
            }
        }
    }

    fn check_texel(&self, texel: Value, span: Span) -> Checked {
        let program = self.program;
        let [texture, coordinate] = [0, 1].map(|index| program[texel].args[index]);
        let has_atomic_format = program.image_of(texture).is_none_or(|image| {
            image.texel.bits() >= 32 && matches!(image.format, Unknown | R32i | R32ui | R32f | R64i | R64ui)
        });
        let need = if program.types.part_count(program.pointee_of(texel)).is_some() {
            "needs a texture whose texels are scalars, not one channel of several"
        } else if program.types.part_count(program[coordinate].ty) == Some(4) {
            "can't address an array of cubes; bind it as a 2D array"
        } else if !has_atomic_format {
            "needs the format `r32i`, `r32ui`, `r32f`, `r64i` or `r64ui`"
        } else {
            return Ok(());
        };
        refuse(Code::Origin, span, format!("an atomic operation {need}"))
    }
}
