//! Which line first asked for each part of a module.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{Capability, Op as Opcode, Word};

use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Origins {
    pub capabilities: IndexMap<Capability, Span, FxBuildHasher>,
    pub extensions: IndexMap<String, Span, FxBuildHasher>,
    /// Only those that plain shaders don't have.
    pub opcodes: FxHashMap<Opcode, Span>,
    /// Each holds from its id up to the next.
    pub(super) ids: Vec<(Word, Span)>,
}

impl Origins {
    pub fn of_id(&self, id: Word) -> Option<Span> {
        Some(self.ids[..self.ids.partition_point(|run| run.0 <= id)].last()?.1)
    }
}
