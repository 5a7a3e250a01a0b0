//! The library writes hit objects as SPV_EXT_shader_invocation_reorder does. A capability asks for NVIDIA's earlier form.

use spirv::{Op as Opcode, StorageClass};

use super::Emitter;
use crate::diagnostics::Code;
use crate::ir::Template;
use crate::lang::HitObjects;

const EARLIER_FORM: &str = "spvShaderInvocationReorderNV";

impl Emitter<'_> {
    pub(super) fn adjust_hit_attributes(&mut self) {
        if self.target.hit_objects == HitObjects::Nv {
            let attributes =
                self.program.globals.iter_mut().filter(|it| it.class == StorageClass::HitObjectAttributeEXT);
            attributes.for_each(|global| global.class = StorageClass::HitObjectAttributeNV);
        }
    }

    pub(super) fn adjust_hit_instruction(&mut self, template: &mut Template) {
        let later_form = Opcode::HitObjectRecordFromQueryEXT as u32..=Opcode::HitObjectIsMissEXT as u32;
        if !later_form.contains(&(template.opcode as u32)) || self.target.hit_objects != HitObjects::Nv {
            return;
        }
        let name = format!("{:?}", template.opcode);
        let Some(stem) = name.strip_suffix("EXT") else { return };
        if matches!(template.opcode, Opcode::HitObjectRecordMissEXT | Opcode::HitObjectRecordMissMotionEXT) {
            // The earlier form keeps no ray flags.
            template.operands.remove(1);
        }
        match rspirv::grammar::INSTRUCTION_TABLE.iter().find(|it| it.opname.strip_suffix("NV") == Some(stem)) {
            Some(earlier) => template.opcode = earlier.opcode,
            None => {
                let message = format!("`{EARLIER_FORM}` has no such operation; drop that capability");
                self.reports.add(Code::Capability, self.span, message);
            }
        }
    }
}
