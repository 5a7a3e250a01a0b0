//! What a compile has asked of its file system. Each file is read once, and a session checks the answers again later.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::xxh3_128;

use super::{FileSystem, index_type};

index_type!(
    /// The same for all the paths that lead to one file, within a compile.
    FileId
);

/// A path that was tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub path: PathBuf,
    /// `None` if it couldn't be read.
    digest: Option<u128>,
}

#[derive(Clone)]
pub struct Contents {
    pub text: Arc<String>,
    /// In bytes, before it was decoded.
    pub size: usize,
    digest: u128,
}

struct Answer {
    contents: io::Result<Contents>,
    id: Option<FileId>,
}

#[derive(Default)]
pub struct Readings {
    known: IndexMap<OsString, Answer, FxBuildHasher>,
    /// The first file with each digest. A file's id is its first path's place in `known`.
    first_with: FxHashMap<Option<u128>, FileId>,
    /// Only the files that share their digest with another path.
    by_identity: FxHashMap<PathBuf, FileId>,
    /// The readings since this was last taken.
    pub log: Vec<Reading>,
}

impl Contents {
    fn new(bytes: Vec<u8>) -> Contents {
        let (size, digest) = (bytes.len(), xxh3_128(&bytes));
        let decoded = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let text = match String::from_utf8(bytes) {
            Ok(text) if text.starts_with('\u{feff}') => decoded(text.as_bytes()),
            Ok(text) => text,
            Err(error) => decoded(error.as_bytes()),
        };
        // With lone carriage returns as line ends, the first comment would swallow the file.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Contents { text: Arc::new(text), size, digest }
    }
}

impl Answer {
    fn digest(&self) -> Option<u128> {
        self.contents.as_ref().ok().map(|contents| contents.digest)
    }
}

impl Readings {
    /// Gives the answer's place in `known`.
    fn fetch(&mut self, files: &dyn FileSystem, path: &Path) -> usize {
        self.known.get_index_of(path.as_os_str()).unwrap_or_else(|| {
            let answer = Answer { contents: files.read(path).map(Contents::new), id: None };
            self.known.insert_full(path.into(), answer).0
        })
    }

    pub fn read(&mut self, files: &dyn FileSystem, path: &Path) -> io::Result<Contents> {
        let place = self.fetch(files, path);
        let answer = &self.known[place];
        self.log.push(Reading { path: path.to_owned(), digest: answer.digest() });
        match &answer.contents {
            Ok(contents) => Ok(contents.clone()),
            Err(error) if let Some(code) = error.raw_os_error() => Err(io::Error::from_raw_os_error(code)),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    /// Resolving a path costs a system call for each of its parts, so that is done only for files with equal contents.
    pub fn id(&mut self, files: &dyn FileSystem, path: &Path) -> FileId {
        let place = self.fetch(files, path);
        if let Some(id) = self.known[place].id {
            return id;
        }
        let mut id = FileId(place as u32);
        let first = *self.first_with.entry(self.known[place].digest()).or_insert(id);
        if first != id {
            let (first_path, _) = self.known.get_index(first.index()).expect("it has been fetched");
            self.by_identity.insert(files.identity(first_path.as_ref()), first);
            id = *self.by_identity.entry(files.identity(path)).or_insert(id);
        }
        *self.known[place].id.insert(id)
    }

    /// Whether trying the path again gives the same.
    pub fn still_holds(&mut self, files: &dyn FileSystem, reading: &Reading) -> bool {
        let place = self.fetch(files, &reading.path);
        match &self.known[place].contents {
            Ok(contents) => reading.digest == Some(contents.digest),
            Err(error) => reading.digest.is_none() && is_absent(error),
        }
    }
}

/// Whether a search should go on to the next folder.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
