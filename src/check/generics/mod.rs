//! Constraints, inference, conformance, and values as generic arguments.

pub mod conformance;
pub mod constraints;
pub mod inference;
pub mod packs;
pub mod requirements;
pub mod terms;
pub mod witnesses;
