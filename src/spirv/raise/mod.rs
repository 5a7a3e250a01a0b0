//! Rewrites of a valid program that settle what the target needs said, so that the emitter only has to read it.

mod image_formats;
mod memory_model;
mod primitives;
mod qualifiers;

pub use image_formats::atomic_format;

use spirv::MemorySemantics;

use crate::interface::Interface;
use crate::ir::Builder;
use crate::lang::Target;

/// Gives the kinds of memory whose accesses must all be non-private.
pub fn run(b: &mut Builder, interfaces: &[Interface], target: &Target) -> MemorySemantics {
    qualifiers::run(b);
    primitives::run(b, interfaces);
    image_formats::run(b, interfaces, target.infers_image_formats);
    interfaces.iter().map(|interface| memory_model::run(b, interface, target.has_vulkan_memory_model())).collect()
}
