//! The entries of `layout(…)`, which Slang takes too.

use super::*;

const fn entry(name: &'static str, places: Places) -> Word {
    word(name, places).everywhere()
}

const BOUND: Word = entry("", BOUND_RESOURCES).takes(1..=1).tolerated(VARIABLES);
const LOCATED: Word = entry("", INTERFACE_PARTS).takes(1..=1).tolerated(VARIABLES);
const UNBOUND: Word = entry("", places!(Places::UNIFORM, Places::BLOCK)).tolerated(VARIABLES);
const RULE: Word = entry("", places!(Places::BLOCK, Places::DEFAULTS)).tolerated(VARIABLES);
const OPEN_RULE: Word = RULE.traceless("OpenGL leaves this layout to the compiler");
const ORDER: Word =
    entry("", places!(Places::BLOCK, Places::FIELD, Places::UNIFORM, Places::DEFAULTS)).tolerated(VARIABLES);
const DEPTH: Word = entry("", Places::VARYING);
const OF_ENTRY: Word = entry("", places!(Places::DEFAULTS, Places::FUNCTION));
const GROUP_SIZE: Word = OF_ENTRY.takes(1..=1);

const OF_STAGE: Word = word("", Places::DEFAULTS).means(Attr::StageMode).exclusive_to(Dialects::Glsl);
const OF_CAPTURE: Word = word("", places!(Places::VARYING, Places::FIELD, Places::DEFAULTS))
    .takes(1..=1)
    .exclusive_to(Dialects::Glsl)
    .traceless("it counts only for an output that has an `xfb_offset`, or is a geometry shader's");

pub const IMAGE_FORMAT: Word = entry("r32f", TEXTURES).of(Subject::Textures).tolerated(VARIABLES);

#[rustfmt::skip]
pub const ROWS: &[Word] = &[
    BOUND.spelled("binding").means(Attr::Binding),
    BOUND.spelled("set").means(Attr::Set),
    entry("input_attachment_index", TEXTURES).means(Attr::Attachment).takes(1..=1).of(Subject::Textures).tolerated(VARIABLES),
    entry("location", places!(INTERFACE_PARTS, Places::UNIFORM)).means(Attr::Location).takes(1..=1).tolerated(VARIABLES)
        .traceless_in(Places::UNIFORM, "Vulkan finds a uniform by its offset, which reflection gives"),
    LOCATED.spelled("index").means(Attr::Index),
    LOCATED.spelled("component").means(Attr::Component),
    entry("offset", Places::FIELD).means(Attr::Offset).takes(1..=1).tolerated(VARIABLES),
    entry("constant_id", places!(Places::STATIC, Places::UNIFORM)).means(Attr::Specialization).takes(1..=1).tolerated(VARIABLES),
    UNBOUND.spelled("push_constant").means(Attr::PushConstant),
    UNBOUND.spelled("shaderRecordEXT").means(Attr::ShaderRecord),
    UNBOUND.spelled("shaderRecordNV").means(Attr::ShaderRecord),

    RULE.spelled("std140").means(Attr::Std140),
    RULE.spelled("std430").means(Attr::Std430),
    RULE.spelled("scalar").means(Attr::ScalarLayout),
    OPEN_RULE.spelled("shared"),
    OPEN_RULE.spelled("packed"),
    ORDER.spelled("row_major").means(Attr::RowMajor),
    ORDER.spelled("column_major").means(Attr::ColumnMajor).traceless("it is GLSL's default"),
    entry("buffer_reference", Places::BLOCK).means(Attr::BufferReference),
    entry("buffer_reference_align", Places::BLOCK).means(Attr::ReferenceAlignment).takes(1..=1).traceless("it counts only beside `buffer_reference`"),

    DEPTH.spelled("origin_upper_left").traceless("Vulkan has no other origin"),
    DEPTH.spelled("depth_any").traceless("it is the default"),
    DEPTH.spelled("depth_unchanged").traceless("it is a promise that only allows early tests"),
    DEPTH.spelled("depth_greater").means(Attr::DepthGreater),
    DEPTH.spelled("depth_less").means(Attr::DepthLess),
    OF_ENTRY.spelled("early_fragment_tests").means(Attr::EarlyTests),
    GROUP_SIZE.spelled("local_size_x").means(Attr::LocalSizeX),
    GROUP_SIZE.spelled("local_size_y").means(Attr::LocalSizeY),
    GROUP_SIZE.spelled("local_size_z").means(Attr::LocalSizeZ),
    entry("local_size_x_id", Places::DEFAULTS).means(Attr::LocalSizeId).takes(1..=1).only(Dialects::Glsl),
    entry("local_size_y_id", Places::DEFAULTS).means(Attr::LocalSizeId).takes(1..=1).only(Dialects::Glsl),
    entry("local_size_z_id", Places::DEFAULTS).means(Attr::LocalSizeId).takes(1..=1).only(Dialects::Glsl),

    OF_STAGE.spelled("points"),
    OF_STAGE.spelled("lines"),
    OF_STAGE.spelled("lines_adjacency"),
    OF_STAGE.spelled("triangles"),
    OF_STAGE.spelled("triangles_adjacency"),
    OF_STAGE.spelled("line_strip"),
    OF_STAGE.spelled("triangle_strip"),
    OF_STAGE.spelled("quads"),
    OF_STAGE.spelled("isolines"),
    OF_STAGE.spelled("equal_spacing"),
    OF_STAGE.spelled("fractional_even_spacing"),
    OF_STAGE.spelled("fractional_odd_spacing"),
    OF_STAGE.spelled("cw"),
    OF_STAGE.spelled("ccw"),
    OF_STAGE.spelled("point_mode"),
    OF_STAGE.spelled("post_depth_coverage"),
    OF_STAGE.spelled("pixel_interlock_ordered"),
    OF_STAGE.spelled("pixel_interlock_unordered"),
    OF_STAGE.spelled("sample_interlock_ordered"),
    OF_STAGE.spelled("sample_interlock_unordered"),
    OF_STAGE.spelled("quad_derivatives"),
    OF_STAGE.spelled("full_quads"),
    OF_STAGE.spelled("derivative_group_quadsNV"),
    OF_STAGE.spelled("derivative_group_linearNV"),
    OF_STAGE.spelled("derivative_group_quadsKHR"),
    OF_STAGE.spelled("derivative_group_linearKHR"),
    OF_STAGE.spelled("invocations").takes(1..=1),
    OF_STAGE.spelled("max_vertices").takes(1..=1),
    OF_STAGE.spelled("max_primitives").takes(1..=1),
    OF_STAGE.spelled("vertices").takes(1..=1),
    OF_CAPTURE.spelled("xfb_buffer").means(Attr::XfbBuffer),
    OF_CAPTURE.spelled("xfb_stride").means(Attr::XfbStride),
    OF_CAPTURE.spelled("stream").means(Attr::Stream),
    word("xfb_offset", places!(Places::VARYING, Places::FIELD)).means(Attr::XfbOffset).takes(1..=1).exclusive_to(Dialects::Glsl)
        .traceless_in(Places::FIELD, "only a member of an output block is captured"),
];
