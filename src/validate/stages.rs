//! What only some stages have.

use spirv::{BuiltIn, Op as Opcode, Scope, StorageClass};

use super::{Checked, Subject};
use crate::diagnostics::{Code, Report};
use crate::ir::Template;
use crate::lang::Stage::{self, *};
use crate::lang::semantics;
use crate::source::Span;

const WITH_GROUPS: &[Stage] = &[Compute, Mesh, Amplification];
const WITH_DERIVATIVES: &[Stage] = &[Fragment, Compute, Mesh, Amplification];
const THAT_TRACE: &[Stage] = &[RayGeneration, ClosestHit, Miss];

#[derive(Clone, Copy)]
pub struct Feature {
    what: &'static str,
    stages: &'static [Stage],
}

const fn feature(what: &'static str, stages: &'static [Stage]) -> Feature {
    Feature { what, stages }
}

pub const HIT_OBJECT: Feature = feature("using a hit object", THAT_TRACE);
pub const GROUP_COHERENCE: Feature = feature("coherence with the group", WITH_GROUPS);
pub const GROUP_MATRIX: Feature = feature("a cooperative matrix for the group", WITH_GROUPS);
pub const SHADER_RECORD: Feature = feature("a shader record", Stage::TRACING);
pub const SUBPASS_INPUT: Feature = feature("a subpass input", &[Fragment]);

pub fn of_instruction(template: &Template) -> Option<Feature> {
    use Opcode::*;
    Some(match template.opcode {
        Kill | TerminateInvocation | DemoteToHelperInvocation => feature("`discard`", &[Fragment]),
        IsHelperInvocationEXT | BeginInvocationInterlockEXT | EndInvocationInterlockEXT => feature("this", &[Fragment]),
        EmitVertex | EndPrimitive | EmitStreamVertex | EndStreamPrimitive => feature("a stream", &[Geometry]),
        SetMeshOutputsEXT => feature("`SetMeshOutputCounts`", &[Mesh]),
        EmitMeshTasksEXT => feature("`DispatchMesh`", &[Amplification]),
        TraceRayKHR | TraceRayMotionNV => feature("`TraceRay`", THAT_TRACE),
        ExecuteCallableKHR => feature("`CallShader`", &[RayGeneration, ClosestHit, Miss, Callable]),
        ReorderThreadWithHintEXT | ReorderThreadWithHitObjectEXT => feature("`ReorderThread`", &[RayGeneration]),
        ReportIntersectionKHR => feature("`ReportHit`", &[Intersection]),
        IgnoreIntersectionKHR | TerminateRayKHR => feature("ending the search for a hit", &[AnyHit]),
        _ if template.samples_implicitly() => feature("sampling without a level of detail", WITH_DERIVATIVES),
        _ if template.takes_derivatives() => feature("a derivative", WITH_DERIVATIVES),
        _ => return None,
    })
}

pub fn of_scope(template: &Template, scope: u32) -> Option<Feature> {
    Some(match Scope::from_u32(scope)? {
        Scope::Workgroup if template.is_barrier() => {
            feature("a barrier for the group", &[Compute, Mesh, Amplification, Hull])
        }
        Scope::Workgroup => feature("an atomic operation for the group", WITH_GROUPS),
        Scope::ShaderCallKHR => feature("the scope of a shader call", Stage::TRACING),
        _ => return None,
    })
}

pub fn of_class(class: StorageClass) -> Option<Feature> {
    Some(match class {
        StorageClass::Workgroup => feature("`groupshared` memory", WITH_GROUPS),
        StorageClass::TaskPayloadWorkgroupEXT => feature("a mesh payload", &[Mesh, Amplification]),
        StorageClass::RayPayloadKHR => feature("a ray's payload", THAT_TRACE),
        StorageClass::IncomingRayPayloadKHR => feature("an incoming payload", &[AnyHit, ClosestHit, Miss]),
        StorageClass::CallableDataKHR => {
            feature("data for a callable shader", &[RayGeneration, ClosestHit, Miss, Callable])
        }
        StorageClass::IncomingCallableDataKHR => feature("a caller's data", &[Callable]),
        StorageClass::HitObjectAttributeEXT => HIT_OBJECT,
        StorageClass::HitAttributeKHR => feature("a hit's attributes", &[Intersection, AnyHit, ClosestHit]),
        _ => return None,
    })
}

fn wrong_stage(span: Span, message: String, allowed: impl Iterator<Item = Stage>) -> Checked {
    let mut report = Report::new(Code::Stage, span, message);
    let names: Vec<_> = allowed.map(|stage| stage.to_string()).collect();
    if !names.is_empty() {
        report.note(format!("it needs one of these stages: {}", names.join(", ")));
    }
    Err(report.into())
}

impl Subject<'_> {
    pub(super) fn stage(&self) -> Stage {
        self.interface.entry.stage
    }

    pub(super) fn require_feature(&self, feature: Option<Feature>, span: Span) -> Checked {
        let Some(lacking) = feature.filter(|it| !it.stages.contains(&self.stage())) else { return Ok(()) };
        let message = format!("{} is not possible in {}", lacking.what, self.stage().a_shader());
        wrong_stage(span, message, lacking.stages.iter().copied())
    }

    pub(super) fn require_builtin(&self, builtin: BuiltIn, span: Span) -> Checked {
        if semantics::has_input(builtin, self.stage()) {
            return Ok(());
        }
        let message = format!("{} can't read the builtin `{builtin:?}`", self.stage().a_shader());
        wrong_stage(span, message, Stage::all().filter(|&stage| semantics::has_input(builtin, stage)))
    }
}
