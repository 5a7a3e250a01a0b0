//! Seeded writers of shaders. Each has a test of its own name, and the proof runs them all.

#![allow(dead_code, unused_imports)] // Each runner uses a part.

pub mod derivatives;
pub mod library;
pub mod mutations;
pub mod placements;
pub mod programs;

use slangish::Options;

/// A made-up shader, and how to compile it.
pub struct Generated {
    /// Its extension gives the language.
    pub name: String,
    pub source: String,
    pub options: Options,
}

impl Generated {
    fn slang(source: String, options: Options) -> Generated {
        Generated { name: "test.slang".into(), source, options }
    }
}
