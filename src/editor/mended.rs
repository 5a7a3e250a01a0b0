//! The files, with changes that exist only for one question.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::FileSystem;
use crate::source::Located;

pub struct Mended<'m> {
    files: &'m dyn FileSystem,
    /// By identity.
    texts: BTreeMap<PathBuf, String>,
}

impl<'m> Mended<'m> {
    pub fn new(files: &'m dyn FileSystem) -> Self {
        Mended { files, texts: BTreeMap::new() }
    }

    pub fn set(&mut self, path: &Path, text: String) {
        self.texts.insert(self.files.identity(path), text);
    }

    /// Unless the length stays, a file's later parts must be replaced first.
    pub fn replace(&mut self, place: &Located, with: &str) {
        let text =
            self.texts.entry(self.files.identity(&place.file.path)).or_insert_with(|| place.file.text.to_string());
        let Range { start, end } = place.range;
        if text.is_char_boundary(start) && text.is_char_boundary(end) {
            text.replace_range(start..end, with);
        }
    }
}

/// Whether a path may lead to the file with this identity. It spares resolving most paths, which takes many system calls.
pub fn may_be(path: &Path, identity: &Path) -> bool {
    path.file_name() == identity.file_name() || path.is_symlink()
}

impl FileSystem for Mended<'_> {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let may_be_mended = self.texts.keys().any(|key| may_be(path, key));
        let text = may_be_mended.then(|| self.texts.get(&self.files.identity(path))).flatten();
        text.map_or_else(|| self.files.read(path), |text| Ok(text.clone().into()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}
