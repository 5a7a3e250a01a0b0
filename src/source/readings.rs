//! What a compile has asked of its file system. Each file is read once, and a session checks the answers again later.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::FileSystem;

/// A path that was tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub path: PathBuf,
    /// `None` if it couldn't be read.
    digest: Option<u128>,
}

struct Contents {
    bytes: Rc<Vec<u8>>,
    digest: u128,
}

#[derive(Default)]
pub struct Readings {
    known: FxHashMap<PathBuf, io::Result<Contents>>,
    /// The readings since this was last taken.
    pub log: Vec<Reading>,
}

impl Readings {
    fn fetch(&mut self, files: &dyn FileSystem, path: &Path) -> &io::Result<Contents> {
        let read = |bytes: Vec<u8>| Contents { digest: xxh3_128(&bytes), bytes: Rc::new(bytes) };
        self.known.entry(path.to_owned()).or_insert_with(|| files.read(path).map(read))
    }

    pub fn read(&mut self, files: &dyn FileSystem, path: &Path) -> io::Result<Rc<Vec<u8>>> {
        let (digest, bytes) = match self.fetch(files, path) {
            Ok(contents) => (Some(contents.digest), Ok(contents.bytes.clone())),
            Err(error) => (None, Err(io::Error::new(error.kind(), error.to_string()))),
        };
        self.log.push(Reading { path: path.to_owned(), digest });
        bytes
    }

    /// Whether trying the path again gives the same.
    pub fn still_holds(&mut self, files: &dyn FileSystem, reading: &Reading) -> bool {
        match self.fetch(files, &reading.path) {
            Ok(contents) => reading.digest == Some(contents.digest),
            Err(error) => reading.digest.is_none() && is_absent(error),
        }
    }
}

/// Whether a search should go on to the next folder.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}
