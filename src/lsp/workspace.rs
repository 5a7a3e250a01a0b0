//! The editor's buffers and settings, which stand in front of the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lsp_types::{Location, Uri};
use serde_json::Value as Json;

use super::convert::{path_of, range_of, uri_of};
use super::settings::{Configuration, Listed, MANIFEST, Manifests, Settings};
use crate::editor::{Checked, Includes, Placement, Subject, included_names, may_be};
use crate::lang::stage_of_file;
use crate::session::Session;
use crate::source::Located;
use crate::{Disk, FileSystem, Options, Output};

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

/// A file that is compiled, with what is known of it so far.
pub struct Root {
    pub path: PathBuf,
    pub configuration: Arc<Configuration>,
    checked: OnceLock<Checked>,
    has_entry_point: OnceLock<bool>,
    placements_despite_errors: OnceLock<Vec<Placement>>,
}

#[derive(Default)]
pub struct Workspace {
    folders: Vec<PathBuf>,
    /// What the editor says it can do with documents.
    pub abilities: Json,
    pub settings: Settings,
    session: Session,
    pub buffers: BTreeMap<PathBuf, Buffer>,
    /// By path. One starts afresh when a file that it read changes.
    roots: Mutex<BTreeMap<PathBuf, Arc<Root>>>,
    manifests: Manifests,
    /// The roots whose diagnostics the editor has.
    pub reported: BTreeMap<PathBuf, Arc<Root>>,
    /// What the editor is showing for each file.
    pub published: BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>,
    /// The standard library as files, so that an editor can open them.
    library: OnceLock<Option<tempfile::TempDir>>,
}

impl FileSystem for Workspace {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let may_be_open = self.buffers.keys().any(|open| may_be(path, open));
        let buffer = may_be_open.then(|| self.buffers.get(&self.identity(path))).flatten();
        buffer.map_or_else(|| Disk.read(path), |buffer| Ok(buffer.text.clone().into()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

fn is_slang(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "slang")
}

fn has_suffix(path: &Path, suffixes: &[&str]) -> bool {
    path.extension().is_some_and(|own| suffixes.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub fn is_shader(path: &Path) -> bool {
    has_suffix(path, &["slang", "hlsl", "glsl", "fx"]) || stage_of_file(path).is_some()
}

/// One that only shaders include, unlike a `.h`.
fn is_shader_header(path: &Path) -> bool {
    has_suffix(path, &["slangh", "hlsli", "glsli", "glslh", "fxh"])
}

fn has_read(output: &Output, identity: &Path) -> bool {
    output.files.iter().any(|file| may_be(file, identity) && Disk.identity(file) == identity)
}

impl Root {
    fn new(path: PathBuf, configuration: Arc<Configuration>) -> Arc<Root> {
        let (checked, has_entry_point, placements_despite_errors) = Default::default();
        Arc::new(Root { path, configuration, checked, has_entry_point, placements_despite_errors })
    }

    fn options(&self) -> &Options {
        &self.configuration.permutations[0]
    }
}

impl Workspace {
    pub fn new(initialize: &Json) -> Self {
        let folders = initialize["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let uris = folders.chain([&initialize["rootUri"]]).filter_map(|uri| uri.as_str()?.parse().ok());
        let mut workspace = Workspace { folders: uris.map(|uri| path_of(&uri)).collect(), ..Default::default() };
        workspace.folders.dedup();
        workspace.abilities = initialize["capabilities"]["textDocument"].clone();
        workspace.configure(&initialize["initializationOptions"]);
        workspace
    }

    pub fn configure(&mut self, settings: &Json) {
        self.settings.update(settings, self.folders.first().map_or("".as_ref(), |folder| folder));
        self.forget();
    }

    /// For when anything on the disk may have changed.
    pub fn forget(&mut self) {
        self.roots().clear();
        self.manifests.forget();
    }

    fn roots(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Arc<Root>>> {
        self.roots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Without text, the buffer was closed.
    pub fn edit(&mut self, uri: Uri, contents: Option<(i32, String)>) {
        // Such a buffer as `git:` holds another version of a file.
        if !uri.scheme().is_some_and(|scheme| ["file", "untitled"].contains(&scheme.as_str())) {
            return;
        }
        let path = self.identity(&path_of(&uri));
        self.manifests.forget();
        // A file that couldn't be found may be this one.
        let is_current =
            |output: &Output| !has_read(output, &path) && output.diagnostics.iter().all(|it| it.name != "file");
        for root in self.roots().values_mut() {
            if root.checked.get().is_some_and(|it| !is_current(&it.output)) {
                *root = Root::new(root.path.clone(), root.configuration.clone());
            }
        }
        match contents {
            Some((version, text)) => {
                // The editor counts a byte-order mark that it sends, and a lone carriage return ends a line.
                let text = text.strip_prefix('\u{feff}').map_or(text.clone(), |rest| format!(" {rest}"));
                self.buffers.insert(path, Buffer { uri, version, text: text.replace("\r\n", "\n").replace('\r', "\n") })
            }
            None => self.buffers.remove(&path),
        };
    }

    pub fn text(&self, path: &Path) -> String {
        encoding_rs::UTF_8.decode(&self.read(path).unwrap_or_default()).0.into_owned()
    }

    /// The file to compile for `path`: an open shader that includes it, or else its module.
    pub fn root_of(&self, path: &Path) -> Arc<Root> {
        let stands_alone = is_slang(path) || stage_of_file(path).is_some();
        // What Slang reads through an import is no part of it.
        let names_it = |text: &str| included_names(text).any(|name| Path::new(&name).file_name() == path.file_name());
        let others = self.buffers.iter().filter(|(other, buffer)| {
            !stands_alone && *other != path && is_shader(other) && (!is_slang(other) || names_it(&buffer.text))
        });
        let includers =
            others.map(|(other, _)| self.module_of(other)).filter(|root| has_read(&self.checked(root).output, path));
        // One that includes another of them has read more.
        let includer = includers.max_by_key(|root| self.checked(root).output.files.len());
        includer.filter(|_| !(is_shader(path) && self.has_entry_point(path))).unwrap_or_else(|| self.module_of(path))
    }

    fn has_entry_point(&self, path: &Path) -> bool {
        let root = self.module_of(path);
        // The answer is forgotten along with the check.
        self.checked(&root);
        *root.has_entry_point.get_or_init(|| self.subject(&root, path).has_entry_point())
    }

    /// The module that the file implements, or the file itself.
    pub fn module_of(&self, path: &Path) -> Arc<Root> {
        self.root_at(self.module_path(path))
    }

    fn root_at(&self, path: PathBuf) -> Arc<Root> {
        let new =
            |path: &PathBuf| Root::new(path.clone(), self.settings.configuration_of(path, &self.manifests).into());
        self.roots().entry(path).or_insert_with_key(new).clone()
    }

    fn module_path(&self, path: &Path) -> PathBuf {
        let text = self.text(path);
        let implemented =
            text.lines().find_map(|line| line.trim_start().strip_prefix("implementing ")?.split(';').next());
        if let Some(module) =
            implemented.map(|name| name.trim().trim_matches('"').trim_end_matches(".slang").replace('.', "/"))
        {
            let own = self.root_at(path.to_owned());
            let folders = path.ancestors().skip(1).chain(own.options().include_paths.iter().map(PathBuf::as_path));
            let mut candidates = folders.flat_map(|folder| {
                [&module, &module.replace('_', "-")].map(|name| folder.join(format!("{name}.slang")))
            });
            return candidates.find(|it| self.read(it).is_ok()).map_or(path.to_owned(), |it| self.identity(&it));
        }
        path.to_owned()
    }

    pub fn subject<'s>(&'s self, root: &'s Root, path: &'s Path) -> Subject<'s> {
        Subject { files: self, session: &self.session, options: root.options(), root: &root.path, path }
    }

    pub fn checked<'r>(&self, root: &'r Root) -> &'r Checked {
        root.checked.get_or_init(|| self.subject(root, &root.path).check())
    }

    /// Working round errors takes several compiles, which only hints are worth.
    pub fn ready_placements<'r>(&self, root: &'r Root) -> &'r [Placement] {
        self.checked(root).placements.as_ref().or(root.placements_despite_errors.get()).map_or(&[], Vec::as_slice)
    }

    pub fn placements<'r>(&self, root: &'r Root) -> &'r [Placement] {
        let Checked { output, placements } = self.checked(root);
        let despite_errors = || self.subject(root, &root.path).placements_despite(output).unwrap_or_default();
        placements.as_deref().unwrap_or_else(|| root.placements_despite_errors.get_or_init(despite_errors))
    }

    /// All in its folders, but for hidden ones.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries =
            self.folders.iter().flat_map(move |it| walkdir::WalkDir::new(it).into_iter().filter_entry(is_shown));
        entries.flatten().filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path)
    }

    /// The flags of the shaders that any of its manifests lists, or the one that applies to `path`.
    pub fn listed_shaders(&self, files: &[PathBuf], path: &Path) -> Vec<Listed> {
        self.manifests.forget();
        let manifests = files.iter().filter(|it| it.ends_with(MANIFEST)).map(PathBuf::as_path);
        manifests.chain([path]).flat_map(|it| self.manifests.listed_above(it)).collect()
    }

    /// Of the open files, the shaders and headers among `files`, and `listed`.
    pub fn includes(&self, files: Vec<PathBuf>, listed: &[Listed]) -> Includes {
        let open = self.buffers.keys().filter(|it| !self.is_library(it));
        let shaders = files.iter().filter(|it| is_shader(it) || is_shader_header(it));
        let starts = open.chain(shaders).chain(listed.iter().flat_map(|it| &it.inputs)).map(|it| self.identity(it));
        Includes::new(self, starts.collect(), files)
    }

    pub fn is_library(&self, path: &Path) -> bool {
        self.library.get().and_then(Option::as_ref).is_some_and(|folder| path.starts_with(self.identity(folder.path())))
    }

    fn library_folder(&self) -> Option<&Path> {
        let write = || {
            let folder = tempfile::Builder::new().prefix("slangish-").tempdir()?;
            for (name, text) in crate::source::LIBRARY_FILES {
                let path = folder.path().join(name);
                std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                std::fs::write(path, text)?;
            }
            io::Result::Ok(folder)
        };
        self.library.get_or_init(|| write().ok()).as_ref().map(tempfile::TempDir::path)
    }

    /// An open file keeps the editor's own spelling.
    pub fn uri(&self, path: &Path) -> Uri {
        self.buffers.get(path).map_or_else(|| uri_of(path), |buffer| buffer.uri.clone())
    }

    pub fn location(&self, place: &Located) -> Location {
        let folder = if place.in_library() { self.library_folder() } else { None };
        Location::new(self.uri(&self.identity(&folder.unwrap_or("".as_ref()).join(&place.file.path))), range_of(place))
    }
}
