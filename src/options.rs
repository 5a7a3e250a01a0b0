//! What a compile is asked to do.

mod settle;

use std::path::PathBuf;

use crate::lang::{Language, Stage};
pub(crate) use crate::layout::BindingShift;
pub use crate::layout::BufferLayout;
pub(crate) use settle::{is_capability, version_named};

/// Settings for a compile. Start from `Options::default()`, which matches `slangc` without flags.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Folders for `#include` and `import`, searched after the file's own (`-I`).
    pub include_paths: Vec<PathBuf>,
    /// Macros, as name and value (`-D`).
    pub defines: Vec<(String, String)>,
    /// The functions to compile (`-entry`, `-stage`). When empty, all that have `[shader("…")]`.
    pub entry_points: Vec<(String, Option<Stage>)>,
    /// The SPIR-V version to write, from `(1, 3)` to `(1, 6)`. The default is 1.5.
    pub spirv_version: (u8, u8),
    /// Names given to `-capability`. One that slangc doesn't know is an error.
    pub capabilities: Vec<String>,
    /// Whether matrices are stored by rows unless marked (`-matrix-layout-row-major`).
    pub row_major: bool,
    /// The rule for buffers that don't name one.
    pub buffer_layout: BufferLayout,
    /// Off is `-O0`, which keeps the code close to the source.
    pub optimize: bool,
    /// Whether the module carries its source and line numbers (`-g`).
    pub debug_info: bool,
    /// Whether a lone entry point keeps its name instead of becoming `main` (`-fvk-use-entrypoint-name`).
    pub keep_entry_point_name: bool,
    /// Warnings to silence, by name or code.
    pub allowed_warnings: Vec<String>,
    /// Warnings to turn into errors, by name or code, or `all`.
    pub denied_warnings: Vec<String>,
    /// The input's language. When unset, its name and first line decide.
    pub language: Option<Language>,
    /// Generic arguments (`-specialize`), each with the index of its entry point. A `type_param` takes the first ones.
    pub specializations: Vec<(usize, String)>,
    /// Types that an interface's values may hold, though the shader never makes one (`-conformance`).
    pub conformances: Vec<Conformance>,
    /// What `extern` constants and types stand for, as name and value, in place of a module that exports them.
    pub exports: Vec<(String, String)>,
    /// Whether cooperative vectors become ordinary code, which any device runs (`-emulate-cooperative-vectors`).
    pub emulate_cooperative_vectors: bool,
    pub(crate) language_version: u32,
    pub(crate) default_stage: Option<Stage>,
    /// For each of `entry_points`, the input that was named before it. It may be empty.
    pub(crate) entry_point_files: Vec<Option<PathBuf>>,
    /// Whether `spirv_version` is only the lowest that may be written.
    pub(crate) version_may_rise: bool,
    /// Whether `debug_info` includes the source.
    pub(crate) debug_source: bool,
    pub(crate) names_resource_types: bool,
    /// What [`BufferLayout::Gl`] adds, beside another layout.
    pub(crate) std430_in_bytes: bool,
    pub(crate) binding_shifts: Vec<BindingShift>,
    /// Binding and set of the block of loose uniforms.
    pub(crate) globals_binding: Option<(u32, u32)>,
    pub(crate) bindless_set: u32,
    pub(crate) resource_heap_stride: u32,
    pub(crate) sampler_heap_stride: u32,
    pub(crate) invert_y: bool,
    pub(crate) reciprocal_position_w: bool,
    pub(crate) precise_floats: bool,
    pub(crate) report_checkpoints: bool,
    pub(crate) zero_initialize: bool,
    pub(crate) unscoped_enums: bool,
    pub(crate) free_dyn_interfaces: bool,
    pub(crate) short_circuits: bool,
    pub(crate) unknown_image_formats: bool,
    pub(crate) restrict_capabilities: bool,
    pub(crate) has_profile: bool,
    /// The pass after which the IR is listed.
    pub(crate) shown_pass: Option<String>,
}

/// That a type conforms to an interface, both written as in a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conformance {
    /// Such as `Lambert`.
    pub ty: String,
    /// Such as `IMaterial`.
    pub interface: String,
    /// What marks the type in memory. When unset, the compiler picks one, and reflection tells it.
    pub id: Option<u32>,
}

impl Conformance {
    /// From `TYPE:INTERFACE` or `TYPE:INTERFACE=ID`.
    pub(crate) fn parse(text: &str) -> Option<Conformance> {
        let (pair, id) = match text.rsplit_once('=') {
            Some((pair, id)) => (pair, Some(id.trim().parse().ok()?)),
            None => (text, None),
        };
        let is_lone = |&at: &usize| !pair[..at].ends_with(':') && !pair[at + 1..].starts_with(':');
        let colon = pair.match_indices(':').map(|found| found.0).find(is_lone)?;
        let (ty, interface) = (pair[..colon].trim(), pair[colon + 1..].trim());
        (!ty.is_empty() && !interface.is_empty()).then(|| Conformance {
            ty: ty.into(),
            interface: interface.into(),
            id,
        })
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            include_paths: Vec::new(),
            defines: Vec::new(),
            entry_points: Vec::new(),
            spirv_version: (1, 5),
            capabilities: Vec::new(),
            row_major: false,
            buffer_layout: BufferLayout::Standard,
            optimize: true,
            debug_info: false,
            keep_entry_point_name: false,
            allowed_warnings: Vec::new(),
            denied_warnings: Vec::new(),
            language: None,
            specializations: Vec::new(),
            conformances: Vec::new(),
            exports: Vec::new(),
            language_version: 2018,
            default_stage: None,
            entry_point_files: Vec::new(),
            version_may_rise: false,
            debug_source: true,
            names_resource_types: false,
            std430_in_bytes: false,
            binding_shifts: Vec::new(),
            globals_binding: None,
            bindless_set: 0,
            resource_heap_stride: 0,
            sampler_heap_stride: 0,
            invert_y: false,
            reciprocal_position_w: false,
            precise_floats: false,
            emulate_cooperative_vectors: false,
            report_checkpoints: false,
            zero_initialize: false,
            unscoped_enums: false,
            free_dyn_interfaces: false,
            short_circuits: true,
            unknown_image_formats: false,
            restrict_capabilities: false,
            has_profile: false,
            shown_pass: None,
        }
    }
}

/// `NAME` or `NAME=VALUE`, as `-D` takes them.
pub(crate) fn definition(text: &str) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    (name.into(), value.into())
}
