//! Checked code.

pub mod tree;
pub mod types;
