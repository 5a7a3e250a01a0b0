//! What may follow `#pragma`. Any other word draws a warning.

use super::*;

const fn pragma(name: &'static str) -> Word {
    word(name, Places::DEFAULTS).everywhere()
}

const FOR_EDITORS: Word = pragma("").traceless("it speaks to an editor");
const FOR_DRIVERS: Word = pragma("").traceless("it is a hint to OpenGL's compiler; flags decide here");

pub const ROWS: &[Word] = &[
    pragma("once").traceless("it only keeps a file from being read twice"),
    pragma("warning").traceless("it only changes how warnings are shown"),
    pragma("pack_matrix").only(Dialects::NotGlsl),
    pragma("dxc").only(Dialects::Hlsl).traceless("it only changes how warnings are shown"),
    pragma("STDGL").only(Dialects::Glsl),
    pragma("use_vulkan_memory_model").only(Dialects::Glsl),
    pragma("use_storage_buffer").only(Dialects::Glsl).traceless("buffers always have that storage class"),
    pragma("shader_stage").only(Dialects::Glsl),
    FOR_DRIVERS.spelled("optimize"),
    FOR_DRIVERS.spelled("debug"),
    FOR_EDITORS.spelled("region"),
    FOR_EDITORS.spelled("endregion"),
];
