//! The rules for entry points on which the languages differ.

use spirv::ExecutionMode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryRules {
    /// An array of structs takes its locations element by element, and not field by field.
    pub locates_by_element: bool,
    /// An input without a location takes that of the output of its name, and may go unwritten if it is never read.
    pub matches_by_name: bool,
    /// Sampling where there are no derivatives reads the base level.
    pub samples_base_level: bool,
    /// A storage image without a format gets the one that its texels imply.
    pub infers_image_formats: bool,
    /// A specialised size of the group goes in the `WorkgroupSize` builtin wherever the version has it.
    pub prefers_size_builtin: bool,
    /// Reflection lists the uniforms under OpenGL's names.
    pub has_opengl_names: bool,
    /// Where a stage sees several vertices, its file's inputs and outputs are arrays of them, and are used in place.
    pub has_vertex_arrays: bool,
    /// `SV_Position` on a vertex shader's input is a semantic like any other.
    pub has_position_attributes: bool,
    /// As in Direct3D 9, a sampler may have a `t` register and a texture an `s`. Any will do beside a `vk::binding`.
    pub mixes_registers: bool,
}

impl EntryRules {
    pub const SLANG: EntryRules = EntryRules {
        locates_by_element: false,
        matches_by_name: false,
        samples_base_level: false,
        infers_image_formats: true,
        prefers_size_builtin: false,
        has_opengl_names: false,
        has_vertex_arrays: false,
        has_position_attributes: false,
        mixes_registers: false,
    };

    pub const HLSL: EntryRules =
        EntryRules { has_position_attributes: true, mixes_registers: true, ..EntryRules::SLANG };

    pub const GLSL: EntryRules = EntryRules {
        locates_by_element: true,
        matches_by_name: true,
        samples_base_level: true,
        infers_image_formats: false,
        prefers_size_builtin: true,
        has_opengl_names: true,
        has_vertex_arrays: true,
        ..EntryRules::SLANG
    };
}

/// The ways in which a fragment shader's critical section can be ordered. It has at most one.
pub const INTERLOCKS: &[ExecutionMode] = &[
    ExecutionMode::PixelInterlockOrderedEXT,
    ExecutionMode::PixelInterlockUnorderedEXT,
    ExecutionMode::SampleInterlockOrderedEXT,
    ExecutionMode::SampleInterlockUnorderedEXT,
];
