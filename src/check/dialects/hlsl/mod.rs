//! What HLSL has that Slang doesn't. Its further types and functions are in `stdlib/hlsl`.

mod deduction;
mod flat_lists;
mod instances;
mod members;
mod names;
mod numbers;
pub mod offsets;
mod probes;
mod semantics;
pub mod templates;
