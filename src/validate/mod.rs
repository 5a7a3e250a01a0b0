//! Refuses what Vulkan would. It only reads the program.

mod code;
mod operands;
mod pipeline;
mod textures;

pub use code::{check, wrong_stage};
pub use pipeline::compare_stages;
