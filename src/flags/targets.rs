//! The forms that `-target` names.

use std::path::PathBuf;

use super::{Call, UsageError, usage};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Binary,
    Assembly,
}

/// A target's own name comes first.
pub const TARGETS: &[(&str, Target)] =
    &[("spirv", Target::Binary), ("spirv-asm", Target::Assembly), ("spirv-assembly", Target::Assembly)];

pub const OTHER_TARGETS: &str = "hlsl glsl metal wgsl";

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
