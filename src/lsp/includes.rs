//! Which files of the workspace may include which, by their text alone: a conditional may go either way.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::workspace::{Workspace, is_shader};
use crate::FileSystem;
use crate::syntax::mentions::included_names;

#[derive(Default)]
pub struct Includes {
    /// The shaders, the open files, and all that those include, by identity.
    texts: BTreeMap<PathBuf, String>,
    includers: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

/// The workspace's files, by their names.
struct Names(BTreeMap<OsString, Vec<PathBuf>>);

impl Names {
    /// The file beside `from`, or else all that some include path could lead to.
    fn resolve(&self, from: &Path, written: &str) -> Vec<PathBuf> {
        let written = PathBuf::from(written.replace('\\', "/"));
        let beside = from.with_file_name(&written);
        if beside.is_file() {
            return vec![beside];
        }
        let tail: PathBuf = written.components().filter(|it| matches!(it, Component::Normal(_))).collect();
        let namesakes = tail.file_name().and_then(|name| self.0.get(name)).into_iter().flatten();
        namesakes.filter(|it| it.ends_with(&tail)).cloned().collect()
    }
}

impl Includes {
    pub fn of(workspace: &Workspace) -> Includes {
        let mut names = Names(BTreeMap::new());
        let mut pending: Vec<_> = workspace.buffers.keys().filter(|it| !workspace.is_library(it)).cloned().collect();
        for path in workspace.files() {
            pending.extend(is_shader(&path).then(|| workspace.identity(&path)));
            names.0.entry(path.file_name().unwrap_or_default().into()).or_default().push(path);
        }
        let mut all = Includes::default();
        while let Some(path) = pending.pop() {
            if all.texts.contains_key(&path) {
                continue;
            }
            let text = workspace.text(&path);
            for header in included_names(&text).flat_map(|written| names.resolve(&path, written)) {
                let header = workspace.identity(&header);
                all.includers.entry(header.clone()).or_default().insert(path.clone());
                pending.push(header);
            }
            all.texts.insert(path, text);
        }
        all
    }

    pub fn files_with(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &Path> {
        self.texts.iter().filter(move |(_, text)| is_wanted(text)).map(|(path, _)| path.as_path())
    }

    /// Whether it is compiled for its own sake.
    pub fn is_root(&self, path: &Path) -> bool {
        is_shader(path) || !self.is_included(path)
    }

    pub fn is_included(&self, path: &Path) -> bool {
        self.includers.contains_key(path)
    }

    /// These files, and all that include them, however indirectly.
    pub fn leading_to<'i>(&'i self, files: impl IntoIterator<Item = &'i Path>) -> BTreeSet<&'i Path> {
        let mut found = BTreeSet::new();
        let mut pending: Vec<_> = files.into_iter().collect();
        while let Some(path) = pending.pop() {
            if found.insert(path) {
                pending.extend(self.includers.get(path).into_iter().flatten().map(PathBuf::as_path));
            }
        }
        found
    }
}
