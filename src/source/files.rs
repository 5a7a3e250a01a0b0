//! Where source text comes from.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits;

/// The files that a compile may read.
pub trait FileSystem: Send + Sync {
    /// The bytes of a file. [`io::ErrorKind::NotFound`] makes a search go on to the next folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// One spelling for all the paths that lead to a file.
    fn identity(&self, path: &Path) -> PathBuf {
        normalize(path)
    }
}

/// The real file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(path)?;
        let most = limits::FILE_BYTES as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| normalize(path))
    }
}

/// The files under some folders of the disk, for shaders that aren't trusted. No path or link leads out of them.
#[derive(Clone, Debug)]
pub struct Confined(Vec<PathBuf>);

impl Confined {
    /// Allows what is under these folders.
    pub fn to(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Confined(folders.into_iter().filter_map(|folder| folder.as_ref().canonicalize().ok()).collect())
    }
}

impl FileSystem for Confined {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let real = path.canonicalize()?;
        if !self.0.iter().any(|folder| real.starts_with(folder)) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the folders that may be read"));
        }
        Disk.read(&real)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(HashMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, text: impl Into<Vec<u8>>) -> Self {
        self.0.insert(normalize(path.as_ref()), text.into());
        self
    }
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&normalize(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// Resolves `.` and `..` without asking the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => drop(result.pop()),
            other => result.push(other),
        }
    }
    result
}
