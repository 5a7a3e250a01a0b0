//! A module's share of the source map, and how it moves from one compile's map to another's.

use std::ops::Range;
use std::sync::Arc;

use super::map::{EXPANSION_BASE, Expansion, LIBRARY_BASE, Renumbering};
use super::{Interner, SourceFile, SourceMap, Span};

/// A module's files are preprocessed one after the other, so their offsets are two runs.
#[derive(Clone, Debug, Default)]
pub struct Extent {
    pub files: Range<u32>,
    pub expansions: Range<u32>,
}

impl Extent {
    pub const LIBRARY: Extent = Extent { files: LIBRARY_BASE..EXPANSION_BASE, expansions: 0..0 };
}

/// All that is needed to trace a module's spans, outside any compile.
pub struct Excerpt {
    extent: Extent,
    files: Vec<Arc<SourceFile>>,
    /// Each with its macro's name, since a symbol belongs to one compile.
    expansions: Vec<(Box<str>, Expansion)>,
    renumberings: Vec<(u32, Arc<Renumbering>)>,
}

impl Excerpt {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let text: usize = self.files.iter().map(|file| file.text.len()).sum();
        text + self.expansions.len() * 64
    }
}

impl SourceMap {
    /// An empty extent, where the next file will go.
    pub fn start_extent(&self) -> Extent {
        let (file, expansion) = (self.next_file(), self.next_expansion());
        Extent { files: file..file, expansions: expansion..expansion }
    }

    pub fn end_extent(&self, start: Extent) -> Extent {
        Extent { files: start.files.start..self.next_file(), expansions: start.expansions.start..self.next_expansion() }
    }

    pub fn excerpt(&self, extent: &Extent, names: &Interner<'_>) -> Excerpt {
        let files = self.files.iter().filter(|file| extent.files.contains(&file.base));
        let first = self.expansions.partition_point(|it| it.base < extent.expansions.start);
        let expansions = self.expansions[first..].iter().take_while(|it| it.base < extent.expansions.end);
        Excerpt {
            extent: extent.clone(),
            files: files.cloned().collect(),
            expansions: expansions.map(|&it| (names[it.name].into(), it)).collect(),
            renumberings: self.renumberings.range(extent.files.clone()).map(|(&at, it)| (at, it.clone())).collect(),
        }
    }

    /// Adds the excerpt as if its files had just been preprocessed.
    pub fn restore(&mut self, excerpt: &Excerpt, names: &Interner<'_>) -> Extent {
        let (old, new) = (&excerpt.extent, self.start_extent());
        let offset = |offset: u32| match offset {
            _ if old.files.contains(&offset) => offset - old.files.start + new.files.start,
            _ if old.expansions.contains(&offset) => offset - old.expansions.start + new.expansions.start,
            _ => offset,
        };
        let span = |span: Span| Span::new(offset(span.start), offset(span.end));
        for file in &excerpt.files {
            let included_at = file.included_at.map(span);
            self.files.push(SourceFile::new(file.path.clone(), file.text.clone(), offset(file.base), included_at));
            if file.path.as_os_str() != super::COMMAND_LINE {
                self.read.insert(file.path.clone());
            }
        }
        for (name, it) in &excerpt.expansions {
            let name = names.intern(name);
            self.expansions.push(Expansion { base: offset(it.base), name, body: span(it.body), call: span(it.call) });
        }
        self.renumberings.extend(excerpt.renumberings.iter().map(|(at, it)| (offset(*at), it.clone())));
        self.end_extent(new)
    }
}
