//! The forms that `-target` names.

use std::path::PathBuf;

use super::{Call, UsageError, usage};
use crate::lang::Platform;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Binary,
    Assembly,
    /// Any but Vulkan.
    Other(Platform),
}

impl Target {
    pub fn platform(self) -> Platform {
        if let Target::Other(platform) = self { platform } else { Platform::Vulkan }
    }
}

/// A target's own name comes first.
pub const TARGETS: &[(&str, Target)] = &[
    ("spirv", Target::Binary),
    ("spirv-asm", Target::Assembly),
    ("spirv-assembly", Target::Assembly),
    ("wgsl", Target::Other(Platform::Wgsl)),
    ("spirv-wgpu", Target::Other(Platform::Wgpu)),
    ("metal", Target::Other(Platform::Metal)),
    ("hlsl", Target::Other(Platform::Hlsl)),
    ("glsl", Target::Other(Platform::Glsl)),
];

/// An `-o`, and the last `-target` before it.
#[derive(Clone)]
pub struct NamedOutput {
    pub path: PathBuf,
    pub after: Option<Target>,
}

impl Call {
    /// For a call that can't name an output for each of two.
    pub fn only_target(&self) -> Result<Target, UsageError> {
        let first = self.targets.first().copied().unwrap_or(Target::Binary);
        if self.targets.iter().any(|&other| other != first) {
            return usage("there is more than one `-target`, so each needs an `-o` of its own");
        }
        Ok(first)
    }
}
