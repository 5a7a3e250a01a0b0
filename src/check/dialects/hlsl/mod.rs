//! What HLSL has that Slang doesn't.

pub mod flat_lists;
