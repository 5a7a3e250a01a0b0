//! Spans that can still be traced once the compile is over.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::map::{Expansion, Renumbering};
use super::{Located, SourceFile, SourceMap, Span};

/// The part of a [`SourceMap`] that locates spans. Unlike the map, threads may share it.
#[derive(Clone, Default)]
pub struct Places {
    files: Vec<Arc<SourceFile>>,
    expansions: Vec<Expansion>,
    renumberings: BTreeMap<u32, Arc<Renumbering>>,
}

impl fmt::Debug for Places {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.files.iter().map(|file| &file.path)).finish()
    }
}

impl Places {
    pub fn of(map: &SourceMap) -> Places {
        Places { files: map.files.clone(), expansions: map.expansions.clone(), renumberings: map.renumberings.clone() }
    }

    pub fn to_map(&self) -> SourceMap {
        let mut map = SourceMap::default();
        Places { files: map.files, expansions: map.expansions, renumberings: map.renumberings } = self.clone();
        map
    }
}

impl SourceMap {
    /// `None` unless the user wrote it.
    pub fn locate_users(&self, span: Span) -> Option<Located> {
        span.is_users().then(|| self.locate(span))?
    }
}
