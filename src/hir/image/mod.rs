//! A checked module as bytes. A compile thaws one declaration at a time into its own arena, so an image costs only what is
//! used of it, and compiles on many threads share nothing but the bytes.
//!
//! An image starts with the offset of each [`Section`]. Its texts, types and declarations are numbered, and refer to each
//! other by number; another module is named by its place in [`Module::reach`](super::Module::reach).

mod reader;
mod record;
mod records;
mod writer;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use reader::Frozen;
pub use writer::freeze;

use super::Fingerprint;

#[derive(Clone, Copy)]
enum Section {
    /// Entries of a fingerprint and a declaration's number, sorted.
    Names,
    /// Fingerprints are spread evenly. For each equal share of their range, where its entries start.
    Buckets,
    /// For each text, type and declaration, where its record starts.
    Texts,
    Types,
    Decls,
    /// The summary, and what was reported.
    Summary,
    Records,
}

const SECTIONS: usize = Section::Records as usize + 1;
const NAME_BYTES: usize = 12;
const NAMES_IN_A_BUCKET: usize = 4;

/// A declaration's record is these, each with its length first, so that one can be thawed without the others.
#[derive(Clone, Copy)]
enum Part {
    Decl,
    Details,
    Annotations,
    Body,
}

#[derive(Clone)]
pub struct Image(Arc<Cow<'static, [u8]>>);

impl Image {
    /// The bytes must be those that [`freeze`] gave, in a build with the same stamp.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Image {
        Image(Arc::new(bytes.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn section(&self, section: Section) -> &[u8] {
        let start = |index: usize| if index < SECTIONS { word_at(&self.0, index) as usize } else { self.0.len() };
        &self.0[start(section as usize)..start(section as usize + 1)]
    }

    fn count(&self, table: Section) -> usize {
        self.section(table).len() / size_of::<u32>()
    }

    /// From the start of the record on.
    fn record(&self, table: Section, index: u32) -> &[u8] {
        &self.section(Section::Records)[word_at(self.section(table), index as usize) as usize..]
    }

    fn entries(&self) -> &[[u8; NAME_BYTES]] {
        self.section(Section::Names).as_chunks().0
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (Fingerprint, u32)> {
        self.entries().iter().map(entry)
    }

    fn listed(&self, fingerprint: Fingerprint) -> impl Iterator<Item = u32> {
        let start = word_at(self.section(Section::Buckets), bucket_of(fingerprint, self.count(Section::Buckets)));
        let rest = self.entries()[start as usize..].iter().map(entry).skip_while(move |entry| entry.0 < fingerprint);
        rest.take_while(move |entry| entry.0 == fingerprint).map(|entry| entry.1)
    }
}

fn bucket_of(fingerprint: Fingerprint, buckets: usize) -> usize {
    (((fingerprint >> 32) * buckets as u64) >> 32) as usize
}

fn word_at(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

fn entry(bytes: &[u8; NAME_BYTES]) -> (Fingerprint, u32) {
    (u64::from_le_bytes(bytes.as_chunks().0[0]), word_at(bytes, 2))
}
