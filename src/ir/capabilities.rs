//! The capabilities that instructions need. Validation asks whether the target has them, and emission declares them.

use rspirv::dr::Operand;
use spirv::Capability::{self, *};
use spirv::{BuiltIn, ExecutionModel, Op as Opcode};

use super::{Program, Value};
use crate::lang::{Scalar, Stage, Version};

/// What a list of SPIR-V's grammar comes to, any one of which would do.
pub enum Requirement {
    None,
    One(Capability),
    /// The module may have one of them already.
    Choice,
}

impl Requirement {
    pub fn of(choices: &[Capability]) -> Requirement {
        match *choices {
            [] | [Matrix] | [Kernel] => Requirement::None,
            _ if choices.contains(&Shader) => Requirement::None,
            // The others in that list allow only their own kinds of reduction.
            [only] | [only @ GroupNonUniformArithmetic, ..] => Requirement::One(only),
            _ => Requirement::Choice,
        }
    }
}

/// The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    Khronos,
    Wide,
    Nvidia,
    Rare,
}

fn support_of(extension: &str) -> Support {
    match extension.split('_').nth(1) {
        // More drivers have it than its successor.
        _ if extension == "SPV_NV_shader_subgroup_partitioned" => Support::Khronos,
        Some("KHR") => Support::Khronos,
        Some("NV") => Support::Nvidia,
        Some("AMD" | "AMDX" | "INTEL") => Support::Rare,
        _ => Support::Wide,
    }
}

/// The extension that is best declared for it.
pub fn extension_of(capability: Capability) -> Option<&'static str> {
    Operand::Capability(capability).required_extensions().into_iter().min_by_key(|name| support_of(name))
}

/// Prefers a Khronos or multi-vendor spelling.
pub fn preferred(choices: &[Capability]) -> Option<Capability> {
    choices.iter().copied().min_by_key(|&choice| match choice {
        Kernel | Addresses => Support::Rare,
        _ => extension_of(choice).map_or(Support::Wide, support_of),
    })
}

impl Program {
    pub fn atomic_capability(&self, value: Value) -> Option<Capability> {
        let template = self.template(value).filter(|it| it.is_atomic())?;
        for_atomic(template.opcode, self.types.scalar_of(self.pointee_of(self[value].args[0]))?)
    }

    /// Before SPIR-V 1.5 a broadcast's lane must be a constant, so another takes a shuffle.
    pub fn broadcasts_by_shuffle(&self, value: Value, version: Version) -> bool {
        version < Version::V1_5
            && self.template(value).is_some_and(|it| it.opcode == Opcode::GroupNonUniformBroadcast)
            && self.operand(value, 2).is_some_and(|lane| !self[lane].op.is_constant())
    }
}

fn for_atomic(opcode: Opcode, scalar: Scalar) -> Option<Capability> {
    let by_width = match opcode {
        _ if scalar.is_integer() => return (scalar.bits() == 64).then_some(Int64Atomics),
        Opcode::AtomicFAddEXT => [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT],
        Opcode::AtomicFMinEXT | Opcode::AtomicFMaxEXT => {
            [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]
        }
        _ => return None,
    };
    Some(by_width[scalar.bits() as usize / 32])
}

/// The grammar would also allow OpenCL's and older extensions' for these.
pub fn for_wave_builtin(builtin: BuiltIn) -> Option<Capability> {
    use BuiltIn::*;
    match builtin {
        SubgroupSize | SubgroupLocalInvocationId | SubgroupId | NumSubgroups => Some(GroupNonUniform),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
            Some(GroupNonUniformBallot)
        }
        _ => None,
    }
}

pub fn execution_model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Hull => ExecutionModel::TessellationControl,
        Stage::Domain => ExecutionModel::TessellationEvaluation,
        Stage::Geometry => ExecutionModel::Geometry,
        Stage::Fragment => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
        Stage::Amplification => ExecutionModel::TaskEXT,
        Stage::Mesh => ExecutionModel::MeshEXT,
        Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
        Stage::Intersection => ExecutionModel::IntersectionKHR,
        Stage::AnyHit => ExecutionModel::AnyHitKHR,
        Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
        Stage::Miss => ExecutionModel::MissKHR,
        Stage::Callable => ExecutionModel::CallableKHR,
    }
}
