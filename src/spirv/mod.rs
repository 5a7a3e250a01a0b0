//! From a valid program to SPIR-V: `raise` rewrites it for the target, and `emit` reads it and gives words.

pub mod abort;
mod emit;
pub mod float8;
#[cfg(any(feature = "cli", feature = "vulkan"))]
mod load;
mod raise;

pub use emit::{DebugInfo, Emitted, emit};
#[cfg(any(feature = "cli", feature = "vulkan"))]
pub use load::load;
pub use raise::{RAISE, raise};
