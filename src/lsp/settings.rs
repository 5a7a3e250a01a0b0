//! The options for a file: those of its `shaders.toml`, and then the editor's.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::flags::Call;
use crate::flags::commands::Command;
use crate::{Disk, FileSystem, Options, manifest};

const MANIFEST: &str = "shaders.toml";

#[derive(Default)]
pub struct Settings {
    include_paths: Vec<PathBuf>,
    defines: Vec<(String, String)>,
    allowed_warnings: Vec<String>,
    pub clang_format: Option<PathBuf>,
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

    pub fn options_for(&self, path: &Path) -> Options {
        let nearest = path.ancestors().skip(1).find(|folder| folder.join(MANIFEST).is_file());
        let mut options = nearest.and_then(|folder| listed_options(folder, path)).unwrap_or_default();
        options.include_paths.extend_from_slice(&self.include_paths);
        options.defines.retain(|(name, _)| self.defines.iter().all(|(own, _)| own != name));
        options.defines.extend_from_slice(&self.defines);
        options.allowed_warnings.extend_from_slice(&self.allowed_warnings);
        options
    }
}

/// Those of the file's first permutation. One that isn't listed, such as an import, gets the first shader's.
fn listed_options(folder: &Path, path: &Path) -> Option<Options> {
    let plan = manifest::read(&folder.join(MANIFEST), &Options::default()).0?;
    let firsts = plan.jobs.chunk_by(|a, b| a.shader == b.shader).map(|jobs| &jobs[0]);
    let mut calls: Vec<_> = firsts.filter_map(|job| Call::parse(Command::Manifest, &job.words).ok()).collect();
    let is_input =
        |input: &PathBuf| input.file_name() == path.file_name() && Disk.identity(&folder.join(input)) == path;
    let listed = calls.iter().position(|call| call.inputs.iter().any(is_input));
    let Call { mut options, inputs, .. } = calls.drain(listed.unwrap_or(0)..).next()?;
    options.include_paths.iter_mut().for_each(|include| *include = folder.join(&include));
    if listed.is_some() && inputs.len() == 1 {
        return Some(options);
    }
    // The rest names things in other files.
    let (entry_points, specializations, conformances, exports) = Default::default();
    Some(Options { entry_points, specializations, conformances, exports, default_stage: None, ..options })
}
