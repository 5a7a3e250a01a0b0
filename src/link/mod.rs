//! Joins modules.

pub mod entry_points;
