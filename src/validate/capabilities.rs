//! Refuses what needs a later version of SPIR-V, or a capability that a restrictive profile doesn't name.

use rspirv::dr::Operand;
use rspirv::grammar::INSTRUCTION_TABLE;
use spirv::Capability::{self, *};
use spirv::{Decoration, Op as Opcode};

use super::Checked;
use super::code::Judge;
use crate::diagnostics::{Code, Report};
use crate::ir::capabilities::{self, Requirement};
use crate::ir::{Global, Need, Template, Value};
use crate::lang::{Profile, Target, Version};
use crate::source::Span;

macro_rules! named {
    ($($capability:ident),* $(,)?) => { &[$(($capability, stringify!($capability))),*] };
}

/// What SPIR-V 1.3 lacks.
const FROM_1_4: &[(Capability, &str)] = named![
    RayTracingKHR,
    MeshShadingEXT,
    ShaderInvocationReorderNV,
    ShaderInvocationReorderEXT,
    DescriptorHeapEXT,
    RayTracingClusterAccelerationStructureNV,
    RayTracingSpheresGeometryNV,
    RayTracingLinearSweptSpheresGeometryNV,
];

/// What a profile may leave out, so that `-restrictive-capability-check` wants it named.
const OPTIONAL: &[(Capability, &str)] = named![
    GroupNonUniformArithmetic,
    GroupNonUniformBallot,
    GroupNonUniformShuffle,
    GroupNonUniformVote,
    GroupNonUniformQuad,
    DerivativeControl,
    SparseResidency,
    MinLod,
    RayQueryKHR,
    ShaderClockKHR,
    FragmentShaderPixelInterlockEXT,
    Int64Atomics,
    AtomicFloat16AddEXT,
    AtomicFloat32AddEXT,
    AtomicFloat64AddEXT,
    AtomicFloat16MinMaxEXT,
    AtomicFloat32MinMaxEXT,
    AtomicFloat64MinMaxEXT,
];

fn name_in(table: &[(Capability, &'static str)], capability: Capability) -> Option<&'static str> {
    table.iter().find(|&&(known, _)| known == capability).map(|&(_, name)| name)
}

fn has_everything(target: &Target) -> bool {
    target.version >= Version::V1_4 && target.profile != Profile::Restrictive
}

fn refusal(target: &Target, capability: Capability, span: Span) -> Option<Report> {
    let with_flag = |message: String, flag: String| {
        let mut report = Report::new(Code::Capability, span, message);
        report.note(flag);
        Some(report)
    };
    if let Some(name) = name_in(FROM_1_4, capability).filter(|_| target.version < Version::V1_4) {
        return with_flag(format!("this needs SPIR-V 1.4, for `{name}`"), "pass `-profile spirv_1_4` or later".into());
    }
    let name = format!("spv{}", name_in(OPTIONAL, capability).filter(|_| target.profile == Profile::Restrictive)?);
    if target.has(&name) {
        return None;
    }
    with_flag(format!("this needs `{name}`, which the profile lacks"), format!("pass `-capability {name}`"))
}

impl Judge<'_> {
    pub(super) fn require(&mut self, capability: Capability, span: Span) -> Checked {
        let is_excused = name_in(OPTIONAL, capability).is_some() && self.program.behind_interfaces.contains(&span);
        match refusal(self.subject.target, capability, span).filter(|_| !is_excused) {
            Some(report) if !self.refused_capabilities.contains(&capability) => {
                self.refused_capabilities.push(capability);
                Err(report.into())
            }
            _ => Ok(()),
        }
    }

    fn require_one_of(&mut self, choices: &[Capability], span: Span) -> Checked {
        let needed = match Requirement::of(choices) {
            Requirement::None => None,
            Requirement::One(capability) => Some(capability),
            // An optional one is among the choices only where the instruction itself settles them.
            Requirement::Choice => capabilities::preferred(choices).filter(|&it| name_in(FROM_1_4, it).is_some()),
        };
        needed.map_or(Ok(()), |capability| self.require(capability, span))
    }

    pub(super) fn check_stage_capability(&mut self) -> Checked {
        if has_everything(self.subject.target) {
            return Ok(());
        }
        let model = Operand::ExecutionModel(capabilities::execution_model(self.subject.stage()));
        self.require_one_of(&model.required_capabilities(), self.subject.interface.entry.span)
    }

    pub(super) fn check_varying_capabilities(&mut self, varying: &Global, span: Span) -> Checked {
        let for_builtin = varying.builtin().and_then(capabilities::for_wave_builtin);
        let for_primitives = varying.has(Decoration::PerPrimitiveEXT).then_some(MeshShadingEXT);
        for_builtin.into_iter().chain(for_primitives).try_for_each(|capability| self.require(capability, span))
    }

    pub(super) fn check_capabilities(&mut self, value: Value, template: &Template) -> Checked {
        if has_everything(self.subject.target) {
            return Ok(());
        }
        let program = self.program;
        let span = program[value].span;
        let is_shuffle = program.broadcasts_by_shuffle(value, self.subject.target.version);
        let opcode = if is_shuffle { Opcode::GroupNonUniformShuffle } else { template.opcode };
        self.findings.doubts.extend(program.operand(value, 2).filter(|_| is_shuffle));
        self.require_one_of(INSTRUCTION_TABLE.get(opcode).capabilities, span)?;
        for need in &template.needs {
            match need {
                Need::Capability(capability) => self.require(*capability, span)?,
                Need::OneOf(choices) => self.require_one_of(choices, span)?,
                Need::Extension(_) | Need::Mode(_) => {}
            }
        }
        program.atomic_capability(value).map_or(Ok(()), |capability| self.require(capability, span))
    }
}
