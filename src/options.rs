//! What a compile is asked to do.

mod settle;

use std::path::PathBuf;

pub use crate::lang::DxcRules;
use crate::lang::{Language, Platform, Profile, Stage};
pub use crate::layout::{Binding, BindingShift, BufferLayout, RegisterClass};
pub(crate) use settle::{is_capability, version_named};

/// Settings for a compile. Start from `Options::default()`, which matches `slangc` without flags, or from
/// [`Options::from_flags`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Folders for `#include` and `import`, searched after the file's own (`-I`).
    pub include_paths: Vec<PathBuf>,
    /// Macros, as name and value (`-D`).
    pub defines: Vec<(String, String)>,
    /// The functions to compile (`-entry`, `-stage`). When empty, all that have `[shader("…")]`.
    pub entry_points: Vec<(String, Option<Stage>)>,
    /// What the module is for (`-target`).
    pub platform: Platform,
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
    /// The version of Slang for files without `#language` (`-std`).
    pub language_version: LanguageVersion,
    /// The stage of entry points that name none (`-stage` without `-entry`).
    pub default_stage: Option<Stage>,
    /// For each of `entry_points`, the input that was named before it in a command line. It may be empty.
    pub(crate) entry_point_files: Vec<Option<PathBuf>>,
    /// Whether `spirv_version` rises to what the capabilities, ray tracing or mesh shading need. Flags turn it on,
    /// unless they have a `spirv_1_x` profile.
    pub version_may_rise: bool,
    /// Whether `debug_info` includes the source. Off is `-g1`.
    pub debug_source: bool,
    /// Whether, with the source, it describes functions and variables. Off is `-g1 -debug-info-include-source`.
    pub debug_variables: bool,
    /// Whether resources that nothing uses stay in the module (`-preserve-params`).
    pub preserve_parameters: bool,
    /// What becomes of floats that are too small to be normal (`-denorm-mode-fp32` and its kin).
    pub denormals: crate::DenormalModes,
    /// Whether each resource is marked with its HLSL type, as `UserTypeGOOGLE` (`-fspv-reflect`).
    pub names_resource_types: bool,
    /// What [`BufferLayout::Gl`] adds, beside another layout: std430 in byte-address buffers (`-fvk-use-gl-layout`).
    pub std430_in_bytes: bool,
    /// Where each class of registers starts (`-fvk-b-shift` and its kin). Of two for the same registers, the last holds.
    pub binding_shifts: Vec<BindingShift>,
    /// The place of the block of loose uniforms (`-fvk-bind-globals`).
    pub globals_binding: Option<Binding>,
    /// The set for `DescriptorHandle`; if it is taken, the next free one (`-bindless-space-index`).
    pub bindless_set: u32,
    /// In bytes, under `spvDescriptorHeapEXT`; 0 leaves it to the device (`-spirv-resource-heap-stride`).
    pub resource_heap_stride: u32,
    /// The same for samplers (`-spirv-sampler-heap-stride`).
    pub sampler_heap_stride: u32,
    /// Whether the y of an output position is negated (`-fvk-invert-y`).
    pub invert_y: bool,
    /// Whether the w of a fragment's position is inverted, as in Direct3D (`-fvk-use-dx-position-w`).
    pub reciprocal_position_w: bool,
    /// Whether a driver is forbidden to fuse operations (`-fp-mode precise`).
    pub precise_floats: bool,
    /// Whether a diagnostic lists what each `bwd_diff` stores (`-report-checkpoint-intermediates`).
    pub report_checkpoints: bool,
    /// Whether variables start as zero (`-zero-initialize`).
    pub zero_initialize: bool,
    /// Whether an enum's cases need no prefix (`-unscoped-enum`).
    pub unscoped_enums: bool,
    /// Whether Slang 2026's limits on `dyn` interfaces are lifted (`-enable-experimental-dynamic-dispatch`).
    pub free_dyn_interfaces: bool,
    /// Off is `-disable-short-circuit`, with which both sides of `&&` and `||` always run.
    pub short_circuits: bool,
    /// Reads HLSL with the defaults of DXC, and not those of slangc.
    pub dxc_rules: Option<DxcRules>,
    /// Whether a storage image has no format unless it names one (`-default-image-format-unknown`).
    pub unknown_image_formats: bool,
    /// `Named` is as with a `-profile`: a specialised group size needs no `maintenance4`. `Restrictive` also refuses
    /// the optional capabilities that `capabilities` lacks (`-restrictive-capability-check`).
    pub profile: Profile,
    /// Whether to fill [`Output::reflection_json`](crate::Output::reflection_json) (`-reflection-json`).
    pub reflection_json: bool,
    /// Whether Rust bindings also have layouts and vertex attributes in the types of ash 0.38 (`--ash`).
    pub ash_bindings: bool,
    /// The same in the types of wgpu 31, for [`Platform::Wgsl`] and [`Platform::Wgpu`] (`--wgpu`).
    pub wgpu_bindings: bool,
    /// The pass after which the code goes to [`Output::listing`](crate::Output::listing) (`-dump-ir-after`).
    pub listed_pass: Option<String>,
}

/// A version of Slang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LanguageVersion {
    /// `-std legacy`.
    Legacy = 2018,
    /// `-std 2025`.
    Slang2025 = 2025,
    /// `-std 2026`.
    Slang2026 = 2026,
}

impl LanguageVersion {
    pub(crate) fn of_year(year: u32) -> Option<LanguageVersion> {
        [Self::Legacy, Self::Slang2025, Self::Slang2026].into_iter().find(|version| version.year() == year)
    }

    pub(crate) fn year(self) -> u32 {
        self as u32
    }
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
            platform: Platform::Vulkan,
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
            preserve_parameters: false,
            denormals: Default::default(),
            language_version: LanguageVersion::Legacy,
            default_stage: None,
            entry_point_files: Vec::new(),
            version_may_rise: false,
            debug_source: true,
            debug_variables: true,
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
            dxc_rules: None,
            unknown_image_formats: false,
            profile: Profile::Unnamed,
            reflection_json: false,
            ash_bindings: false,
            wgpu_bindings: false,
            listed_pass: None,
        }
    }
}

/// `NAME` or `NAME=VALUE`, as `-D` takes them.
pub(crate) fn definition(text: &str) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    (name.into(), value.into())
}
