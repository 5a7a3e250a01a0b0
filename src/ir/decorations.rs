//! What is said of a variable or an entry point, with at most one operand.

use spirv::ExecutionMode;

pub use crate::lang::Decorated;

/// An entry point's execution modes. Each is there once, as it was first given.
#[derive(Clone, Debug, Default)]
pub struct Modes(Vec<(ExecutionMode, Option<u32>)>);

impl Modes {
    pub fn has(&self, mode: ExecutionMode) -> bool {
        self.iter().any(|(known, _)| known == mode)
    }

    pub fn operand(&self, mode: ExecutionMode) -> Option<u32> {
        self.iter().find(|&(known, _)| known == mode).and_then(|(_, operand)| operand)
    }

    /// How many vertices the primitive has that a geometry shader takes.
    pub fn primitive_vertices(&self) -> Option<u32> {
        self.iter().find_map(|(mode, _)| match mode {
            ExecutionMode::InputPoints => Some(1),
            ExecutionMode::InputLines => Some(2),
            ExecutionMode::Triangles => Some(3),
            ExecutionMode::InputLinesAdjacency => Some(4),
            ExecutionMode::InputTrianglesAdjacency => Some(6),
            _ => None,
        })
    }

    pub fn add(&mut self, mode: ExecutionMode, operand: Option<u32>) {
        if !self.has(mode) {
            self.0.push((mode, operand));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ExecutionMode, Option<u32>)> {
        self.0.iter().copied()
    }
}

impl FromIterator<(ExecutionMode, Option<u32>)> for Modes {
    fn from_iter<I: IntoIterator<Item = (ExecutionMode, Option<u32>)>>(given: I) -> Self {
        let mut modes = Modes::default();
        given.into_iter().for_each(|(mode, operand)| modes.add(mode, operand));
        modes
    }
}
