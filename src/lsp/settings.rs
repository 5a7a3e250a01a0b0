//! The options for a file: those of its `shaders.toml`, and then the editor's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value as Json;

use crate::flags::Call;
use crate::flags::commands::Command;
use crate::manifest::{self, Job};
use crate::{Diagnostic, Disk, FileSystem, Options};

pub const MANIFEST: &str = "shaders.toml";

#[derive(Default)]
pub struct Settings {
    include_paths: Vec<PathBuf>,
    defines: Vec<(String, String)>,
    allowed_warnings: Vec<String>,
    pub clang_format: Option<PathBuf>,
}

pub struct Configuration {
    /// The first is the one that the editor shows. The others may give a name another meaning.
    pub permutations: Vec<Options>,
    /// What is wrong with the manifest.
    pub faults: Vec<Diagnostic>,
}

/// One permutation of a shader in a manifest.
#[derive(Clone)]
pub struct Listed {
    /// By identity.
    pub inputs: Vec<PathBuf>,
    pub options: Options,
}

struct Manifest {
    listed: Vec<Listed>,
    faults: Vec<Diagnostic>,
}

/// Those that have been read, by their folders.
#[derive(Default)]
pub struct Manifests(Mutex<BTreeMap<PathBuf, Arc<Manifest>>>);

impl Settings {
    /// Those that are left out keep their values. Paths start from `base`.
    pub fn update(&mut self, settings: &Json, base: &Path) {
        let settings = settings.get("slangish").unwrap_or(settings);
        let list = |key: &str| Some(settings[key].as_array()?.iter().filter_map(Json::as_str));
        if let Some(paths) = list("includePaths") {
            self.include_paths = paths.map(|path| base.join(path)).collect();
        }
        if let Some(defines) = list("defines") {
            self.defines = defines.map(crate::options::definition).collect();
        }
        if let Some(warnings) = list("allow") {
            self.allowed_warnings = warnings.map(String::from).collect();
        }
        if let Some(program) = settings["clangFormat"].as_str() {
            self.clang_format = (!program.is_empty()).then(|| program.into());
        }
    }

    pub fn configuration_of(&self, path: &Path, manifests: &Manifests) -> Configuration {
        let manifest = manifests.above(path);
        let mut permutations = manifest.as_ref().map(|it| it.options_for(path)).unwrap_or_default();
        if permutations.is_empty() {
            permutations.push(Options::default());
        }
        for options in &mut permutations {
            options.include_paths.extend_from_slice(&self.include_paths);
            options.defines.retain(|(name, _)| self.defines.iter().all(|(own, _)| own != name));
            options.defines.extend_from_slice(&self.defines);
            options.allowed_warnings.extend_from_slice(&self.allowed_warnings);
        }
        Configuration { permutations, faults: manifest.map(|it| it.faults.clone()).unwrap_or_default() }
    }
}

impl Manifests {
    /// Not every editor tells when one changes, so they are kept only briefly.
    pub fn forget(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// The nearest one above the file.
    fn above(&self, path: &Path) -> Option<Arc<Manifest>> {
        let folder = path.ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file())?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Some(known.entry(folder.to_owned()).or_insert_with(|| Manifest::read(folder).into()).clone())
    }

    pub fn listed_above(&self, path: &Path) -> Vec<Listed> {
        self.above(path).map(|it| it.listed.clone()).unwrap_or_default()
    }
}

impl Manifest {
    fn read(folder: &Path) -> Manifest {
        let (plan, faults) = manifest::read(&folder.join(MANIFEST), &Options::default());
        let shaders = plan.iter().flat_map(|plan| plan.jobs.chunk_by(|a, b| a.shader == b.shader));
        let calls = shaders.flat_map(naming_jobs).filter_map(|job| Call::parse(Command::Manifest, &job.words).ok());
        Manifest { listed: calls.map(|call| Listed::new(call, folder)).collect(), faults }
    }

    /// A file that isn't listed, such as an import, gets the first shader's.
    fn options_for(&self, path: &Path) -> Vec<Options> {
        let own: Vec<_> = self.listed.iter().filter(|it| it.inputs.iter().any(|input| input == path)).collect();
        if own.is_empty() {
            return self.listed.iter().take(1).map(Listed::shared_options).collect();
        }
        own.into_iter().map(|it| if it.inputs.len() == 1 { it.options.clone() } else { it.shared_options() }).collect()
    }
}

impl Listed {
    fn new(Call { mut options, inputs, .. }: Call, folder: &Path) -> Listed {
        options.include_paths.iter_mut().for_each(|include| *include = folder.join(&include));
        Listed { inputs: inputs.iter().map(|input| Disk.identity(&folder.join(input))).collect(), options }
    }

    /// Without those that name things in particular files.
    fn shared_options(&self) -> Options {
        let (entry_points, specializations, conformances, exports) = Default::default();
        Options { entry_points, specializations, conformances, exports, default_stage: None, ..self.options.clone() }
    }
}

/// The first of a shader's jobs, and each one whose macros bring a name that those before it lack.
fn naming_jobs(jobs: &[Job]) -> impl Iterator<Item = &Job> {
    let mut seen = BTreeSet::new();
    let numbered = jobs.iter().enumerate().filter(move |(index, job)| {
        let known = seen.len();
        seen.extend(job.defines.iter().filter(|(_, value)| value.contains(char::is_alphabetic)));
        *index == 0 || seen.len() > known
    });
    numbered.map(|(_, job)| job)
}
