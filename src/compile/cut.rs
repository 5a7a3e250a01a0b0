//! Cuts from the options what each phase needs. They must be [settled](Options::settled).

use super::back::BackOptions;
use crate::diagnostics::WarningLevels;
use crate::lang::{Heaps, Platform, Target, Version};
use crate::layout::{BufferLayout, LayoutOptions};
use crate::lower::LowerOptions;
use crate::options::Options;
use crate::spirv::DebugInfo;
use crate::syntax::{FrontOptions, ModuleOptions};

impl Options {
    pub(crate) fn front(&self) -> FrontOptions<'_> {
        FrontOptions {
            defines: &self.defines,
            of_every_module: ModuleOptions {
                include_paths: &self.include_paths,
                language_version: self.language_version.year(),
                unscoped_enums: self.unscoped_enums,
                free_dyn_interfaces: self.free_dyn_interfaces,
                zero_initialize: self.zero_initialize,
                short_circuits: self.short_circuits,
                platform: self.platform,
            },
            language: self.language,
            stage: self.entry_points.first().and_then(|it| it.1).or(self.default_stage),
            entry_points: &self.entry_points,
            entry_point_files: &self.entry_point_files,
            capabilities: &self.capabilities,
            spirv_version: self.spirv_version,
            dxc_rules: self.dxc_rules,
        }
    }

    pub(crate) fn hosts(&self) -> crate::bindgen::Hosts {
        crate::bindgen::Hosts { ash: self.ash_bindings, wgpu: self.wgpu_bindings }
    }

    pub(crate) fn warning_levels(&self) -> WarningLevels<'_> {
        WarningLevels { allowed: &self.allowed_warnings, denied: &self.denied_warnings }
    }

    pub(super) fn lowering<'t>(&self, target: &'t Target) -> LowerOptions<'t> {
        LowerOptions {
            target,
            layout: self.layout(),
            precise_floats: self.precise_floats,
            emulates_cooperative_vectors: self.emulate_cooperative_vectors,
            platform: self.platform,
            // Other platforms keep the names of variables.
            debug_info: self.debug_info || self.platform != Platform::Vulkan,
            describes_variables: self.debug_level() == DebugInfo::Full,
            reports_checkpoints: self.report_checkpoints,
        }
    }

    fn target(&self) -> Target {
        let (major, minor) = self.spirv_version;
        let plain = Target::new(Version { major, minor }, self.capabilities.iter().collect());
        let heaps = Heaps { resource_stride: self.resource_heap_stride, sampler_stride: self.sampler_heap_stride };
        Target {
            profile: self.profile,
            heaps: plain.heaps.map(|_| heaps),
            denormals: self.denormals,
            preserves_parameters: self.preserve_parameters,
            subtracts_base_vertex: self.dxc_rules.is_none_or(|it| it.subtracts_base_vertex),
            subtracts_base_instance: self.dxc_rules.is_none_or(|it| it.subtracts_base_instance),
            reconverges: self.dxc_rules.is_some_and(|it| it.reconverges),
            inverts_y: self.invert_y,
            inverts_w: self.reciprocal_position_w,
            infers_image_formats: !self.unknown_image_formats,
            names_resource_types: self.names_resource_types,
            keeps_entry_point_name: self.keep_entry_point_name,
            ..plain
        }
    }

    fn layout(&self) -> LayoutOptions {
        LayoutOptions {
            buffers: self.buffer_layout,
            std430_in_bytes: self.std430_in_bytes || self.buffer_layout == BufferLayout::Gl,
            row_major: self.row_major,
            shifts: self.binding_shifts.clone(),
            globals: self.globals_binding,
            bindless_set: self.bindless_set,
            dxc_rules: self.dxc_rules,
        }
    }

    fn debug_level(&self) -> DebugInfo {
        match (self.debug_info, self.debug_source) {
            _ if self.platform != Platform::Vulkan => DebugInfo::None,
            (false, _) => DebugInfo::None,
            (true, false) => DebugInfo::Lines,
            (true, true) if self.debug_variables => DebugInfo::Full,
            (true, true) => DebugInfo::Source,
        }
    }

    pub(super) fn back(&self) -> BackOptions {
        let debug_info = self.debug_level();
        BackOptions {
            platform: self.platform,
            target: self.target(),
            optimize: self.optimize,
            debug_info,
            shown_pass: self.listed_pass.clone(),
        }
    }
}
