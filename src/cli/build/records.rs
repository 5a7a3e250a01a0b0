//! What each output was built from, by content, so that a checkout or a `touch` rebuilds nothing.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Disk, FileSystem};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Of the compiler and its flags.
    pub call: u64,
    pub output: u64,
    /// Each file that was looked for, with its hash if it was there: a new file may hide one further down the search path.
    pub inputs: BTreeMap<String, Option<u64>>,
}

struct Contents {
    bytes: Result<Vec<u8>, io::ErrorKind>,
    hash: Option<u64>,
    identity: PathBuf,
}

/// The disk as it was when each file was first read, so that all of a build sees one version of it.
#[derive(Default)]
pub struct Snapshot(RwLock<HashMap<PathBuf, Arc<Contents>>>);

impl Snapshot {
    fn get(&self, path: &Path) -> Arc<Contents> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
        known.unwrap_or_else(|| {
            let bytes = Disk.read(path).map_err(|error| error.kind());
            let contents = Contents { hash: bytes.as_deref().ok().map(xxh3_64), bytes, identity: Disk.identity(path) };
            self.0
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(path.to_owned())
                .or_insert(contents.into())
                .clone()
        })
    }
}

impl Record {
    pub fn is_current(&self, call: u64, output: &Path, snapshot: &Snapshot) -> bool {
        self.call == call
            && self.inputs.iter().all(|(path, hash)| snapshot.get(path.as_ref()).hash == *hash)
            && std::fs::read(output).is_ok_and(|bytes| xxh3_64(&bytes) == self.output)
    }
}

/// Notes what one compile looks for.
pub struct Recorder<'s> {
    pub snapshot: &'s Snapshot,
    pub inputs: Mutex<BTreeMap<String, Option<u64>>>,
}

impl FileSystem for Recorder<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = self.snapshot.get(path);
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_string_lossy().into(), contents.hash);
        Ok(contents.bytes.clone()?)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.snapshot.get(path).identity.clone()
    }
}
