//! Checks the options, and gives each capability all its names.

use std::borrow::Cow;

use super::Options;
use crate::diagnostics::{Code, Diagnostic};
use crate::lang::{CapabilitySet, Platform, Version};
use crate::limits;

pub(crate) fn is_capability(name: &str) -> bool {
    CapabilitySet::knows(name)
}

pub(crate) fn version_named(name: &str) -> Option<(u8, u8)> {
    Version::from_name(name).map(|version| (version.major, version.minor))
}

impl Options {
    /// The options as the phases read them, with each capability under all its names; or what is wrong with them.
    pub(crate) fn settled(&self) -> Result<Cow<'_, Options>, Box<Diagnostic>> {
        self.check_platform().map_err(|why| Diagnostic::without_place(Code::Target, why))?;
        self.check_bindings().map_err(|why| Diagnostic::without_place(Code::Limit, why))?;
        Ok(self.with_all_capabilities().map_err(|why| Diagnostic::without_place(Code::Capability, why))?)
    }

    fn check_platform(&self) -> Result<(), String> {
        let platform = self.platform;
        if platform != Platform::Vulkan && !cfg!(feature = "translate") {
            Err(format!("{platform} needs slangish's feature `translate`"))
        } else if self.ash_bindings && platform != Platform::Vulkan {
            Err(format!("`--ash` is for Vulkan, not for {platform}"))
        } else if self.wgpu_bindings && !platform.is_webgpu() {
            Err("`--wgpu` needs `-target wgsl` or `-target spirv-wgpu`".into())
        } else {
            Ok(())
        }
    }

    fn check_bindings(&self) -> Result<(), String> {
        let shifts = self.binding_shifts.iter().map(|it| it.shift);
        let globals = self.globals_binding.iter().flat_map(|it| [it.set, it.binding]);
        match shifts.chain(globals).chain([self.bindless_set]).find(|&number| number >= limits::ANNOTATION) {
            Some(number) => Err(format!("a set, binding or shift must be below {}, not {number}", limits::ANNOTATION)),
            None => Ok(()),
        }
    }

    fn with_all_capabilities(&self) -> Result<Cow<'_, Options>, String> {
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
}
