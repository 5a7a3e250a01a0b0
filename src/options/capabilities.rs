//! Cuts from the options what the phases after checking need.

use std::borrow::Cow;

use super::Options;
use crate::compile::back::BackOptions;
use crate::lang::{CapabilitySet, Heaps, Profile, Target, Version};
use crate::layout::{Binding, BufferLayout, LayoutOptions};
use crate::spirv::DebugInfo;

pub(crate) fn is_capability(name: &str) -> bool {
    CapabilitySet::knows(name)
}

pub(crate) fn version_named(name: &str) -> Option<(u8, u8)> {
    Version::from_name(name).map(|version| (version.major, version.minor))
}

impl Options {
    /// Any of a capability's names will do, once the options are [settled](Self::settled).
    pub(crate) fn has_capability(&self, name: &str) -> bool {
        match version_named(name) {
            Some(version) => self.spirv_version >= version,
            None => self.capabilities.iter().any(|given| given == name),
        }
    }

    /// The options as the phases read them, with each capability under all its names; or what is wrong with them.
    pub(crate) fn settled(&self) -> Result<Cow<'_, Options>, String> {
        let (major, minor) = self.spirv_version;
        if !(Version::V1_3..=Version::V1_6).contains(&Version { major, minor }) {
            return Err(format!("SPIR-V {major}.{minor} is not supported; 1.3 to 1.6 are"));
        }
        if self.capabilities.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        self.capabilities.iter().try_for_each(|name| self.check_capability(name))?;
        let all: CapabilitySet = self.capabilities.iter().collect();
        let mut settled = Options { capabilities: all.names().map(String::from).collect(), ..self.clone() };
        if let Some(Version { major, minor }) = all.version().filter(|_| self.version_may_rise) {
            settled.spirv_version = self.spirv_version.max((major, minor));
        }
        Ok(Cow::Owned(settled))
    }

    fn check_capability(&self, name: &str) -> Result<(), String> {
        if !is_capability(name) {
            let near = CapabilitySet::nearest_to(name).map(|near| format!("; did you mean `{near}`?"));
            return Err(format!("there is no capability `{name}`{}", near.unwrap_or_default()));
        }
        if !self.version_may_rise && version_named(name).is_some_and(|version| version > self.spirv_version) {
            let minor = self.spirv_version.1;
            return Err(format!("the capability `{name}` is past the version asked for, SPIR-V 1.{minor}"));
        }
        Ok(())
    }

    /// The options must be [settled](Self::settled).
    pub(crate) fn target(&self) -> Target {
        let (major, minor) = self.spirv_version;
        let plain = Target::new(Version { major, minor }, self.capabilities.iter().collect());
        let heaps = Heaps { resource_stride: self.resource_heap_stride, sampler_stride: self.sampler_heap_stride };
        Target {
            profile: match (self.has_profile, self.restrict_capabilities) {
                (false, _) => Profile::Unnamed,
                (true, false) => Profile::Named,
                (true, true) => Profile::Restrictive,
            },
            heaps: plain.heaps.map(|_| heaps),
            inverts_y: self.invert_y,
            inverts_w: self.reciprocal_position_w,
            infers_image_formats: !self.unknown_image_formats,
            names_resource_types: self.names_resource_types,
            keeps_entry_point_name: self.keep_entry_point_name,
            ..plain
        }
    }

    pub(crate) fn layout(&self) -> LayoutOptions {
        LayoutOptions {
            buffers: self.buffer_layout,
            std430_in_bytes: self.std430_in_bytes || self.buffer_layout == BufferLayout::Gl,
            row_major: self.row_major,
            shifts: self.binding_shifts.clone(),
            globals: self.globals_binding.map(|(binding, set)| Binding { set, binding }),
            bindless_set: self.bindless_set,
        }
    }

    pub(crate) fn back(&self) -> BackOptions {
        let debug_info = match (self.debug_info, self.debug_source) {
            (false, _) => DebugInfo::None,
            (true, false) => DebugInfo::Lines,
            (true, true) => DebugInfo::Source,
        };
        BackOptions { target: self.target(), optimize: self.optimize, debug_info, shown_pass: self.shown_pass.clone() }
    }
}
