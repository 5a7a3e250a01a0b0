//! The options for a file: those of its `shaders.toml`, and then the editor's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::flags::Call;
use crate::flags::commands::Command;
use crate::manifest::{self, Job, Plan};
use crate::{Diagnostic, Disk, FileSystem, Options};

const MANIFEST: &str = "shaders.toml";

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

    pub fn configuration_of(&self, path: &Path) -> Configuration {
        let folder = manifest_folder(path);
        let (plan, faults) = folder.map(read_manifest).unwrap_or_default();
        let mut permutations =
            folder.zip(plan).map(|(folder, plan)| listed_options(folder, &plan, path)).unwrap_or_default();
        if permutations.is_empty() {
            permutations.push(Options::default());
        }
        for options in &mut permutations {
            options.include_paths.extend_from_slice(&self.include_paths);
            options.defines.retain(|(name, _)| self.defines.iter().all(|(own, _)| own != name));
            options.defines.extend_from_slice(&self.defines);
            options.allowed_warnings.extend_from_slice(&self.allowed_warnings);
        }
        Configuration { permutations, faults }
    }
}

fn manifest_folder(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file())
}

fn read_manifest(folder: &Path) -> (Option<Plan>, Vec<Diagnostic>) {
    manifest::read(&folder.join(MANIFEST), &Options::default())
}

fn calls_of(plan: &Plan) -> impl Iterator<Item = Call> {
    let shaders = plan.jobs.chunk_by(|a, b| a.shader == b.shader);
    shaders.flat_map(naming_jobs).filter_map(|job| Call::parse(Command::Manifest, &job.words).ok())
}

/// Of all the shaders in the file's manifest, since any may import it. Their entry points are their own, and are left out.
pub fn neighbours_options(path: &Path) -> Vec<Options> {
    let plan = manifest_folder(path).and_then(|folder| read_manifest(folder).0);
    plan.iter().flat_map(calls_of).map(|call| Options { entry_points: Vec::new(), ..call.options }).collect()
}

/// A file that isn't listed, such as an import, gets the first shader's.
fn listed_options(folder: &Path, plan: &Plan, path: &Path) -> Vec<Options> {
    let is_input =
        |input: &PathBuf| input.file_name() == path.file_name() && Disk.identity(&folder.join(input)) == path;
    let (listed, others): (Vec<_>, Vec<_>) = calls_of(plan).partition(|call| call.inputs.iter().any(is_input));
    if listed.is_empty() {
        others.into_iter().take(1).map(|call| options_of(call, folder, false)).collect()
    } else {
        listed.into_iter().map(|call| options_of(call, folder, true)).collect()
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

fn options_of(call: Call, folder: &Path, is_listed: bool) -> Options {
    let Call { mut options, inputs, .. } = call;
    options.include_paths.iter_mut().for_each(|include| *include = folder.join(&include));
    if is_listed && inputs.len() == 1 {
        return options;
    }
    // The rest names things in other files.
    let (entry_points, specializations, conformances, exports) = Default::default();
    Options { entry_points, specializations, conformances, exports, default_stage: None, ..options }
}
