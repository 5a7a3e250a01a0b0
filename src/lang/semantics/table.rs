//! Every system value, by stage and direction.

use spirv::BuiltIn::{self, *};

use super::Semantic;
use crate::diagnostics::{Code, Report, nearest};
use crate::lang::Scalar::{self, Bool, F32, I32, U32};
use crate::lang::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Input,
    Output,
}

#[derive(Debug)]
pub struct SystemValue {
    pub name: &'static str,
    pub builtin: BuiltIn,
    pub scalar: Scalar,
    pub components: u32,
    /// The builtin is an array of this length; 0 for one as long as its uses need.
    pub array: Option<u32>,
    /// The value is the builtin less this one.
    pub base: Option<BuiltIn>,
    /// The stages that read it and that write it, each as a letter of `STAGE_LETTERS`.
    inputs: &'static str,
    outputs: &'static str,
}

/// In the order of `Stage`: amplification, mesh, vertex, hull, domain, geometry, fragment, compute, then ray generation,
/// intersection, any hit, closest hit, miss and callable.
const STAGE_LETTERS: &[u8] = b"amvhdgfcRIACML";

const fn row(
    name: &'static str,
    builtin: BuiltIn,
    scalar: Scalar,
    components: u32,
    inputs: &'static str,
    outputs: &'static str,
) -> SystemValue {
    SystemValue { name, builtin, scalar, components, array: None, base: None, inputs, outputs }
}

#[rustfmt::skip]
static TABLE: &[SystemValue] = &[
    row("SV_Position", Position, F32, 4, "hdg", "vhdgm"),
    row("SV_Position", FragCoord, F32, 4, "f", ""),
    row("SV_PointSize", PointSize, F32, 1, "hdg", "vhdgm"),
    row("SV_PointCoord", PointCoord, F32, 2, "f", ""),
    SystemValue { array: Some(0), ..row("SV_ClipDistance", ClipDistance, F32, 1, "hdgf", "vhdgm") },
    SystemValue { array: Some(0), ..row("SV_CullDistance", CullDistance, F32, 1, "hdgf", "vhdgm") },
    SystemValue { base: Some(BaseVertex), ..row("SV_VertexID", VertexIndex, I32, 1, "v", "") },
    SystemValue { base: Some(BaseInstance), ..row("SV_InstanceID", InstanceIndex, I32, 1, "v", "") },
    row("SV_InstanceID", InstanceId, I32, 1, "IAC", ""),
    row("SV_VulkanVertexID", VertexIndex, I32, 1, "v", ""),
    row("SV_VulkanInstanceID", InstanceIndex, I32, 1, "v", ""),
    row("SV_StartVertexLocation", BaseVertex, I32, 1, "v", ""),
    row("SV_StartInstanceLocation", BaseInstance, I32, 1, "v", ""),
    row("SV_DrawIndex", DrawIndex, I32, 1, "vam", ""),
    row("SV_DeviceIndex", DeviceIndex, I32, 1, "amvhdgfcRIACML", ""),
    row("SV_ViewID", ViewIndex, U32, 1, "mvhdgf", ""),
    row("SV_PrimitiveID", PrimitiveId, U32, 1, "hdgfIAC", "gm"),
    row("SV_RenderTargetArrayIndex", Layer, U32, 1, "f", "vdgm"),
    row("SV_ViewportArrayIndex", ViewportIndex, U32, 1, "f", "vdgm"),
    row("SV_ShadingRate", PrimitiveShadingRateKHR, U32, 1, "", "vgm"),
    row("SV_ShadingRate", ShadingRateKHR, U32, 1, "f", ""),
    row("SV_CullPrimitive", CullPrimitiveEXT, Bool, 1, "", "m"),
    row("SV_OutputControlPointID", InvocationId, U32, 1, "h", ""),
    row("SV_GSInstanceID", InvocationId, U32, 1, "g", ""),
    SystemValue { array: Some(4), ..row("SV_TessFactor", TessLevelOuter, F32, 1, "d", "h") },
    SystemValue { array: Some(2), ..row("SV_InsideTessFactor", TessLevelInner, F32, 1, "d", "h") },
    row("SV_DomainLocation", TessCoord, F32, 3, "d", ""),
    row("SV_IsFrontFace", FrontFacing, Bool, 1, "f", ""),
    // Only `[[vk::builtin]]` can name it.
    row("SV_vk::HelperInvocation", HelperInvocation, Bool, 1, "f", ""),
    row("SV_SampleIndex", SampleId, U32, 1, "f", ""),
    row("SV_VulkanSamplePosition", SamplePosition, F32, 2, "f", ""),
    SystemValue { array: Some(1), ..row("SV_Coverage", SampleMask, U32, 1, "f", "f") },
    row("SV_InnerCoverage", FullyCoveredEXT, Bool, 1, "f", ""),
    row("SV_Barycentrics", BaryCoordKHR, F32, 3, "f", ""),
    row("SV_FragSize", FragSizeEXT, U32, 2, "f", ""),
    row("SV_FragInvocationCount", FragInvocationCountEXT, U32, 1, "f", ""),
    row("SV_Depth", FragDepth, F32, 1, "", "f"),
    row("SV_DepthGreaterEqual", FragDepth, F32, 1, "", "f"),
    row("SV_DepthLessEqual", FragDepth, F32, 1, "", "f"),
    row("SV_StencilRef", FragStencilRefEXT, U32, 1, "", "f"),
    row("SV_DispatchThreadID", GlobalInvocationId, U32, 3, "cam", ""),
    row("SV_GroupID", WorkgroupId, U32, 3, "cam", ""),
    row("SV_GroupThreadID", LocalInvocationId, U32, 3, "cam", ""),
    row("SV_GroupIndex", LocalInvocationIndex, U32, 1, "cam", ""),
    row("SV_WaveLaneIndex", SubgroupLocalInvocationId, U32, 1, "amvhdgfcRIACML", ""),
    row("SV_WaveLaneCount", SubgroupSize, U32, 1, "amvhdgfcRIACML", ""),
];

/// The builtins that only the library's functions read, and the stages that have them. The rest are in every stage.
#[rustfmt::skip]
static WITHOUT_SEMANTICS: &[(&[BuiltIn], &str)] = &[
    (&[NumWorkgroups, NumSubgroups, SubgroupId], "cam"),
    (&[PatchVertices], "hd"),
    (&[LaunchIdKHR, LaunchSizeKHR], "RIACML"),
    (&[WorldRayOriginKHR, WorldRayDirectionKHR, RayTminKHR, RayTmaxKHR, IncomingRayFlagsKHR, CullMaskKHR, CurrentRayTimeNV], "IACM"),
    (&[ObjectRayOriginKHR, ObjectRayDirectionKHR, ObjectToWorldKHR, WorldToObjectKHR], "IAC"),
    (&[InstanceCustomIndexKHR, RayGeometryIndexKHR], "IAC"),
    (&[HitKindKHR, HitTriangleVertexPositionsKHR, ClusterIDNV], "AC"),
    (&[HitIsSphereNV, HitSpherePositionNV, HitSphereRadiusNV, HitIsLSSNV, HitLSSPositionsNV, HitLSSRadiiNV], "AC"),
];

impl SystemValue {
    fn stages(&self, direction: Direction) -> &'static str {
        if direction == Direction::Input { self.inputs } else { self.outputs }
    }

    pub fn exists(&self, stage: Stage, direction: Direction) -> bool {
        self.stages(direction).as_bytes().contains(&STAGE_LETTERS[stage as usize])
    }

    /// Whether each vertex of a patch or a primitive has its own.
    pub fn is_per_vertex(&self) -> bool {
        matches!(self.builtin, Position | PointSize | ClipDistance | CullDistance)
    }
}

pub fn all_names() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|row| row.name).chain(["SV_Target"])
}

pub fn has_input(builtin: BuiltIn, stage: Stage) -> bool {
    let named = TABLE.iter().filter(|row| row.builtin == builtin).map(|row| row.inputs);
    let mut lists =
        named.chain(WITHOUT_SEMANTICS.iter().filter(|row| row.0.contains(&builtin)).map(|row| row.1)).peekable();
    lists.peek().is_none() || lists.any(|letters| letters.as_bytes().contains(&STAGE_LETTERS[stage as usize]))
}

pub fn by_builtin(builtin: BuiltIn) -> Option<&'static SystemValue> {
    TABLE.iter().find(|row| row.builtin == builtin)
}

/// `None` for a value that earlier stages only hand on to the rasteriser, which a shared struct may mention.
pub fn find(
    semantic: &Semantic,
    stage: Stage,
    direction: Direction,
) -> Result<Option<&'static SystemValue>, Box<Report>> {
    let rows = || TABLE.iter().filter(|row| semantic.is(row.name));
    if let Some(row) = rows().find(|row| row.exists(stage, direction)) {
        return Ok(Some(row));
    }
    let Some(name) = all_names().find(|name| semantic.is(name)) else {
        let mut report =
            Report::new(Code::SystemValue, semantic.span, format!("there is no system value `{semantic}`"));
        report.suggest(nearest(&semantic.name, all_names()));
        return Err(report.into());
    };
    if (name, stage, direction) == ("SV_PointSize", Stage::Fragment, Direction::Input) {
        return Ok(None);
    }
    let word = if direction == Direction::Input { "an input" } else { "an output" };
    let mut report =
        Report::new(Code::SystemValue, semantic.span, format!("`{name}` is not {word} of {}", stage.a_shader()));
    for (direction, word) in [(Direction::Input, "an input"), (Direction::Output, "an output")] {
        let stages = Stage::all().filter(|&stage| rows().any(|row| row.exists(stage, direction)));
        let stages: Vec<_> = stages.map(|stage| stage.to_string()).collect();
        report.notes.extend((!stages.is_empty()).then(|| format!("it is {word} of: {}", stages.join(", "))));
    }
    Err(report.into())
}
