//! The entries of `layout(…)`, which Slang takes too.

use super::*;

const fn entry(name: &'static str, places: Places) -> Word {
    word(name, places).everywhere()
}

const BOUND: Word = entry("", RESOURCES).takes(1..=1).tolerated(VARIABLES);
const LOCATED: Word = entry("", INTERFACE_PARTS).takes(1..=1).tolerated(VARIABLES);
const UNBOUND: Word = entry("", places!(Places::UNIFORM, Places::BLOCK)).tolerated(VARIABLES);
const RULE: Word = entry("", places!(Places::BLOCK, Places::DEFAULTS)).tolerated(VARIABLES);
const OPEN_RULE: Word = RULE.traceless("OpenGL leaves this layout to the compiler");
const ORDER: Word =
    entry("", places!(Places::BLOCK, Places::FIELD, Places::UNIFORM, Places::DEFAULTS)).tolerated(VARIABLES);
const DEPTH: Word = entry("", Places::VARYING);
const OF_ENTRY: Word = entry("", places!(Places::DEFAULTS, Places::FUNCTION));
const GROUP_SIZE: Word = OF_ENTRY.takes(1..=1);

pub const IMAGE_FORMAT: Word = entry("r32f", TEXTURES).of(Subject::Textures).tolerated(VARIABLES);

#[rustfmt::skip]
pub const ROWS: &[Word] = &[
    BOUND.spelled("binding"),
    BOUND.spelled("set"),
    entry("input_attachment_index", TEXTURES).takes(1..=1).of(Subject::Textures).tolerated(VARIABLES),
    entry("location", places!(INTERFACE_PARTS, Places::UNIFORM)).takes(1..=1).tolerated(VARIABLES)
        .traceless_in(Places::UNIFORM, "Vulkan finds a uniform by its offset, which reflection gives"),
    LOCATED.spelled("index"),
    LOCATED.spelled("component"),
    entry("offset", Places::FIELD).takes(1..=1).tolerated(VARIABLES),
    entry("constant_id", places!(Places::STATIC, Places::UNIFORM)).takes(1..=1).tolerated(VARIABLES),
    UNBOUND.spelled("push_constant"),
    UNBOUND.spelled("shaderRecordEXT"),
    UNBOUND.spelled("shaderRecordNV"),

    RULE.spelled("std140"),
    RULE.spelled("std430"),
    RULE.spelled("scalar"),
    OPEN_RULE.spelled("shared"),
    OPEN_RULE.spelled("packed"),
    ORDER.spelled("row_major"),
    ORDER.spelled("column_major").traceless("it is GLSL's default"),
    entry("buffer_reference", Places::BLOCK),
    entry("buffer_reference_align", Places::BLOCK).takes(1..=1).traceless("each access claims only its scalars' alignment, which is always true"),

    DEPTH.spelled("origin_upper_left").traceless("Vulkan has no other origin"),
    DEPTH.spelled("depth_any").traceless("it is the default"),
    DEPTH.spelled("depth_unchanged").traceless("it is a promise that only allows early tests"),
    DEPTH.spelled("depth_greater"),
    DEPTH.spelled("depth_less"),
    OF_ENTRY.spelled("early_fragment_tests"),
    GROUP_SIZE.spelled("local_size_x"),
    GROUP_SIZE.spelled("local_size_y"),
    GROUP_SIZE.spelled("local_size_z"),
    entry("local_size_x_id", Places::DEFAULTS).takes(1..=1).only(Dialects::Glsl),
    entry("local_size_y_id", Places::DEFAULTS).takes(1..=1).only(Dialects::Glsl),
    entry("local_size_z_id", Places::DEFAULTS).takes(1..=1).only(Dialects::Glsl),
];
