//! Before SPIR-V 1.5, turns a broadcast from a lane that isn't constant into a shuffle.

use spirv::Op as Opcode;

use super::Module;

pub fn run(module: &mut Module<'_>) {
    let version = module.target.version;
    if module.may_spell(|template| template.opcode == Opcode::GroupNonUniformBroadcast) {
        module.respell(
            |program, value| program.broadcasts_by_shuffle(value, version),
            |template| template.opcode = Opcode::GroupNonUniformShuffle,
        );
    }
}
