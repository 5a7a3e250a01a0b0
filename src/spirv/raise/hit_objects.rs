//! The library writes hit objects as SPV_EXT_shader_invocation_reorder does. This gives NVIDIA's earlier form to a
//! target that asks for it.

use spirv::{Op as Opcode, StorageClass};

use super::Module;
use crate::ir::Template;
use crate::lang::HitObjects;

pub fn run(module: &mut Module<'_>) {
    if module.target.hit_objects != HitObjects::Nv {
        return;
    }
    for global in module.b.globals.iter_mut().filter(|it| it.class == StorageClass::HitObjectAttributeEXT) {
        global.class = StorageClass::HitObjectAttributeNV;
    }
    module.respell(|program, value| program.template(value).is_some_and(Template::is_on_hit_objects), to_earlier_form);
}

fn to_earlier_form(template: &mut Template) {
    if matches!(template.opcode, Opcode::HitObjectRecordMissEXT | Opcode::HitObjectRecordMissMotionEXT) {
        // The earlier form keeps no ray flags.
        template.operands.remove(1);
    }
    template.opcode = template.nvidia_opcode().expect("an instruction without an earlier form has been refused");
}
