//! What HLSL and GLSL add. The rules on which the languages differ are the rows of `lang::Dialect`.

mod decorations;
pub mod glsl;
pub mod hlsl;
pub mod literals;
mod precision;
