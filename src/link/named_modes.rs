//! The execution modes that GLSL's `layout(…) in;` and `out;` name, and those of DXC's attributes and of inline SPIR-V.

use spirv::ExecutionMode::{self as Mode, *};

use super::{EntryPoint, Resolver};
use crate::diagnostics::Code;
use crate::hir::Attribute;
use crate::lang::Flags;
use crate::lang::Stage::{self, *};

const IN: Flags = Flags::IN;
const OUT: Flags = Flags::OUT;
const ON_FUNCTION: Flags = Flags::empty();
const ANY_STAGE: &[Stage] = &[];
const WITH_GROUPS: &[Stage] = &[Compute, Amplification, Mesh];

/// A word, the stages and the direction in which it has this meaning, and its modes.
#[rustfmt::skip]
const WORDS: &[(&str, &[Stage], Flags, &[Mode])] = &[
    ("points", &[Geometry], IN, &[InputPoints]),
    ("lines", &[Geometry], IN, &[InputLines]),
    ("lines_adjacency", &[Geometry], IN, &[InputLinesAdjacency]),
    ("triangles", &[Geometry, Domain], IN, &[Triangles]),
    ("triangles_adjacency", &[Geometry], IN, &[InputTrianglesAdjacency]),
    ("invocations", &[Geometry], IN, &[Invocations]),
    ("points", &[Geometry, Mesh], OUT, &[OutputPoints]),
    ("line_strip", &[Geometry], OUT, &[OutputLineStrip]),
    ("triangle_strip", &[Geometry], OUT, &[OutputTriangleStrip]),
    ("max_vertices", &[Geometry, Mesh], OUT, &[OutputVertices]),
    ("lines", &[Mesh], OUT, &[OutputLinesEXT]),
    ("triangles", &[Mesh], OUT, &[OutputTrianglesEXT]),
    ("max_primitives", &[Mesh], OUT, &[OutputPrimitivesEXT]),
    ("vertices", &[Hull], OUT, &[OutputVertices]),
    ("quads", &[Domain], IN, &[Quads]),
    ("isolines", &[Domain], IN, &[Isolines]),
    ("equal_spacing", &[Domain], IN, &[SpacingEqual]),
    ("fractional_even_spacing", &[Domain], IN, &[SpacingFractionalEven]),
    ("fractional_odd_spacing", &[Domain], IN, &[SpacingFractionalOdd]),
    ("cw", &[Domain], IN, &[VertexOrderCw]),
    ("ccw", &[Domain], IN, &[VertexOrderCcw]),
    ("point_mode", &[Domain], IN, &[PointMode]),
    ("post_depth_coverage", &[Fragment], IN, &[PostDepthCoverage, EarlyFragmentTests]),
    ("pixel_interlock_ordered", &[Fragment], IN, &[PixelInterlockOrderedEXT]),
    ("pixel_interlock_unordered", &[Fragment], IN, &[PixelInterlockUnorderedEXT]),
    ("sample_interlock_ordered", &[Fragment], IN, &[SampleInterlockOrderedEXT]),
    ("sample_interlock_unordered", &[Fragment], IN, &[SampleInterlockUnorderedEXT]),
    ("quad_derivatives", &[Fragment], IN, &[QuadDerivativesKHR]),
    ("full_quads", &[Fragment], IN, &[RequireFullQuadsKHR]),
    ("derivative_group_quadsNV", WITH_GROUPS, IN, &[DerivativeGroupQuadsKHR]),
    ("derivative_group_quadsKHR", WITH_GROUPS, IN, &[DerivativeGroupQuadsKHR]),
    ("derivative_group_linearNV", WITH_GROUPS, IN, &[DerivativeGroupLinearKHR]),
    ("derivative_group_linearKHR", WITH_GROUPS, IN, &[DerivativeGroupLinearKHR]),
    ("maximally_reconverges", ANY_STAGE, ON_FUNCTION, &[MaximallyReconvergesKHR]),
    ("subgroup_uniform_control_flow", ANY_STAGE, ON_FUNCTION, &[SubgroupUniformControlFlowKHR]),
    ("WaveOpsIncludeHelperLanes", &[Fragment], ON_FUNCTION, &[MaximallyReconvergesKHR, RequireFullQuadsKHR]),
    ("vk_post_depth_coverage", &[Fragment], ON_FUNCTION, &[PostDepthCoverage, EarlyFragmentTests]),
    ("vk_early_and_late_tests", &[Fragment], ON_FUNCTION, &[EarlyAndLateFragmentTestsAMD]),
    ("vk_depth_unchanged", &[Fragment], ON_FUNCTION, &[DepthUnchanged]),
    ("vk_stencil_ref_unchanged_front", &[Fragment], ON_FUNCTION, &[StencilRefUnchangedFrontAMD]),
    ("vk_stencil_ref_greater_equal_front", &[Fragment], ON_FUNCTION, &[StencilRefGreaterFrontAMD]),
    ("vk_stencil_ref_less_equal_front", &[Fragment], ON_FUNCTION, &[StencilRefLessFrontAMD]),
    ("vk_stencil_ref_unchanged_back", &[Fragment], ON_FUNCTION, &[StencilRefUnchangedBackAMD]),
    ("vk_stencil_ref_greater_equal_back", &[Fragment], ON_FUNCTION, &[StencilRefGreaterBackAMD]),
    ("vk_stencil_ref_less_equal_back", &[Fragment], ON_FUNCTION, &[StencilRefLessBackAMD]),
];

/// An entry point has at most one mode of each group.
struct Group {
    stages: &'static [Stage],
    modes: &'static [Mode],
    absent: Absent,
}

enum Absent {
    Allowed,
    Default(Mode, Option<u32>),
    /// With an example.
    Refused(&'static str),
}

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    Group { stages: &[Geometry], modes: &[InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency], absent: Absent::Refused("layout(triangles) in;") },
    Group { stages: &[Geometry], modes: &[OutputPoints, OutputLineStrip, OutputTriangleStrip], absent: Absent::Refused("layout(triangle_strip) out;") },
    Group { stages: &[Geometry], modes: &[Invocations], absent: Absent::Default(Invocations, Some(1)) },
    Group { stages: &[Geometry, Mesh], modes: &[OutputVertices], absent: Absent::Refused("layout(max_vertices = 3) out;") },
    Group { stages: &[Mesh], modes: &[OutputPoints, OutputLinesEXT, OutputTrianglesEXT], absent: Absent::Refused("layout(triangles) out;") },
    Group { stages: &[Mesh], modes: &[OutputPrimitivesEXT], absent: Absent::Refused("layout(max_primitives = 1) out;") },
    Group { stages: &[Hull], modes: &[OutputVertices], absent: Absent::Refused("layout(vertices = 3) out;") },
    Group { stages: &[Domain], modes: &[Triangles, Quads, Isolines], absent: Absent::Refused("layout(triangles) in;") },
    Group { stages: &[Domain], modes: &[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd], absent: Absent::Default(SpacingEqual, None) },
    Group { stages: &[Domain], modes: &[VertexOrderCw, VertexOrderCcw], absent: Absent::Default(VertexOrderCcw, None) },
    Group { stages: &[Fragment], modes: crate::lang::INTERLOCKS, absent: Absent::Allowed },
];

fn groups_of(stage: Stage) -> impl Iterator<Item = &'static Group> {
    GROUPS.iter().filter(move |group| group.stages.contains(&stage))
}

impl<'a> Resolver<'_, 'a> {
    /// `flags` are those of the declaration that the word stands on.
    pub(super) fn apply_named_mode(&mut self, entry: &mut EntryPoint, written: &Attribute<'a>, flags: Flags) {
        let (word, span) = (self.text(written.name.name), written.name.span);
        let direction = flags & (IN | OUT);
        let mut rows = WORDS
            .iter()
            .filter(|row| row.0.eq_ignore_ascii_case(word) && (row.1.is_empty() || row.1.contains(&entry.stage)));
        let Some(&(.., modes)) = rows.find(|row| row.2 == direction) else {
            let place = [(IN, "the inputs of "), (OUT, "the outputs of ")].into_iter().find(|it| it.0 == direction);
            let message =
                format!("`{word}` doesn't apply to {}{}", place.map_or("", |it| it.1), entry.stage.a_shader());
            self.reports.add(Code::Attribute, span, message);
            return;
        };
        let count = written.arguments.first().map(|it| self.count_in(entry, it).unwrap_or(1));
        for &mode in modes {
            let rivals =
                groups_of(entry.stage).find(|group| group.modes.contains(&mode)).map_or(&[][..], |it| it.modes);
            if entry.modes.iter().any(|&earlier| rivals.contains(&earlier.0) && earlier != (mode, count)) {
                self.reports.add(Code::Attribute, span, format!("`{word}` contradicts an earlier qualifier"));
            }
            entry.modes.push((mode, count));
        }
    }

    pub(super) fn apply_numbered_mode(&mut self, entry: &mut EntryPoint, written: &Attribute<'a>) {
        let number = |index| u32::try_from(self.types.as_integer(written.term(index)?)?).ok();
        match number(0).and_then(Mode::from_u32) {
            Some(mode) => entry.modes.push((mode, number(1))),
            None => _ = self.reports.add(Code::Attribute, written.name.span, "SPIR-V has no such execution mode"),
        }
    }

    pub(super) fn complete_stage_modes(&mut self, entry: &mut EntryPoint) {
        for group in groups_of(entry.stage) {
            match group.absent {
                _ if entry.modes.iter().any(|it| group.modes.contains(&it.0)) => {}
                Absent::Allowed => {}
                Absent::Default(mode, operand) => entry.modes.push((mode, operand)),
                Absent::Refused(example) => {
                    let message = format!("{} needs a line such as `{example}`", entry.stage.a_shader());
                    self.reports.add(Code::EntryPoint, self[entry.decl].name.span, message);
                }
            }
        }
    }
}
