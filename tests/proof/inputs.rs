//! The shaders that both builds compile, in groups.

use std::fs;
use std::hash::Hash;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use slangish::{BufferLayout, Options};
use xxhash_rust::xxh3::Xxh3;

use crate::builds::{Build, Level};
use crate::generators::library::Library;
use crate::generators::mutations::Mutations;
use crate::generators::{self, Generated};
use crate::support::{self, headers::Headers};

const EXTENSIONS: &str = "slang hlsl glsl vert frag comp geom tesc tese mesh task rgen rint rahit rchit rmiss rcall";
/// A shader without these words reads no other file.
const READS_FILES: [&str; 3] = ["import", "include", "implementing"];

pub struct Input {
    /// Unique in its group.
    pub label: String,
    pub source: String,
    pub run: Run,
    file_name: String,
    flags: Vec<String>,
    origin: Origin,
}

/// How to get results from the device.
#[derive(Clone, Copy)]
pub enum Run {
    Never,
    AsProgram,
    AsHeadersSay,
}

enum Origin {
    Generated,
    File {
        folder: PathBuf,
        /// Of all the files that the shader might read, if it reads any.
        neighbours_hash: Option<u128>,
    },
}

impl Input {
    fn generated(label: impl ToString, shader: &Generated) -> Input {
        Input {
            label: label.to_string(),
            source: shader.source.clone(),
            run: Run::Never,
            file_name: shader.name.clone(),
            flags: flags(&shader.options),
            origin: Origin::Generated,
        }
    }

    pub fn arguments(&self, level: Level) -> Vec<&str> {
        let mut arguments = vec![self.file_name.as_str()];
        arguments.extend(self.flags.iter().map(String::as_str));
        arguments.extend(level.flags());
        arguments
    }

    /// Of everything that an answer depends on.
    pub fn hash(&self, level: Level) -> u128 {
        let mut hasher = Xxh3::new();
        (&self.source, self.arguments(level)).hash(&mut hasher);
        if let Origin::File { folder, neighbours_hash } = &self.origin {
            (folder, neighbours_hash).hash(&mut hasher);
        }
        hasher.digest128()
    }

    /// Where to compile it. A generated shader is written to `scratch`.
    pub fn folder<'p>(&'p self, scratch: &'p Path) -> &'p Path {
        if let Origin::File { folder, .. } = &self.origin {
            return folder;
        }
        fs::write(scratch.join(&self.file_name), &self.source).unwrap();
        scratch
    }

    pub fn save(&self, level: Level, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join(&self.file_name), &self.source).unwrap();
        fs::write(folder.join("arguments"), self.arguments(level).join(" ") + "\n").unwrap();
    }
}

/// What the generators vary, but for the level.
fn flags(options: &Options) -> Vec<String> {
    let (major, minor) = options.spirv_version;
    let mut flags = vec!["-profile".into(), format!("spirv_{major}_{minor}")];
    let layout = match options.buffer_layout {
        BufferLayout::Standard => None,
        BufferLayout::Gl => Some("-fvk-use-gl-layout"),
        BufferLayout::Scalar => Some("-fvk-use-scalar-layout"),
        BufferLayout::C => Some("-fvk-use-c-layout"),
        BufferLayout::Direct3D => Some("-fvk-use-dx-layout"),
        other => panic!("the flag for {other:?} is missing here"),
    };
    flags.extend(layout.map(String::from));
    if options.row_major {
        flags.push("-matrix-layout-row-major".into());
    }
    for capability in &options.capabilities {
        flags.extend(["-capability".into(), capability.clone()]);
    }
    flags
}

fn project(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

fn is_shader(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.split(' ').any(|known| extension == known))
}

fn shaders_in(root: &Path) -> Vec<Input> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect();
    let mut hasher = Xxh3::new();
    for path in &files {
        (path, fs::read(path).unwrap()).hash(&mut hasher);
    }
    let shaders = files.iter().filter(|path| is_shader(path));
    shaders.map(|path| shader_at(path, root, hasher.digest128())).collect()
}

fn shader_at(path: &Path, root: &Path, root_hash: u128) -> Input {
    let source = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let reads_files = READS_FILES.iter().any(|word| source.contains(word));
    Input {
        label: path.strip_prefix(root).unwrap().display().to_string(),
        run: Run::Never,
        file_name: path.file_name().unwrap().to_string_lossy().into(),
        flags: Headers(&source).arguments().map(String::from).collect(),
        origin: Origin::File {
            folder: path.parent().unwrap().into(),
            neighbours_hash: reads_files.then_some(root_hash),
        },
        source,
    }
}

fn seeds() -> Range<u64> {
    support::seeds(0..500)
}

pub fn shader_tests(_: &Build) -> Vec<Input> {
    let mut inputs = shaders_in(&project("tests/shaders"));
    for input in inputs.iter_mut().filter(|input| Headers(&input.source).expects_results()) {
        input.run = Run::AsHeadersSay;
    }
    inputs
}

pub fn samples(_: &Build) -> Vec<Input> {
    shaders_in(&project("samples"))
}

pub fn given_folder(_: &Build) -> Vec<Input> {
    shaders_in(Path::new(&std::env::var_os("SLANGISH_SHADERS").expect("SLANGISH_SHADERS is set")))
}

pub fn programs(_: &Build) -> Vec<Input> {
    let program = |seed| Input { run: Run::AsProgram, ..Input::generated(seed, &generators::programs::shader(seed)) };
    seeds().map(program).collect()
}

pub fn placements(_: &Build) -> Vec<Input> {
    seeds().into_par_iter().map(|seed| Input::generated(seed, &generators::placements::shader(seed))).collect()
}

pub fn library(baseline: &Build) -> Vec<Input> {
    let library = Library::read();
    seeds().into_par_iter().flat_map(|seed| uses_of_declaration(&library, seed, baseline)).collect()
}

/// The first attempt, and if that is refused, also the first that compiles.
fn uses_of_declaration(library: &Library, seed: u64, baseline: &Build) -> Vec<Input> {
    let mut uses = Vec::new();
    for (attempt, shader) in library.attempts(seed).enumerate() {
        let input = Input::generated(format!("{seed}-{attempt}"), &shader);
        let compiles = baseline.compiles(&input);
        if compiles || attempt == 0 {
            uses.push(input);
        }
        if compiles {
            break;
        }
    }
    uses
}

pub fn mutations(baseline: &Build) -> Vec<Input> {
    let compiles = |shader: &Generated| baseline.compiles(&Input::generated("", shader));
    let mutations = Mutations::of(&project("tests/shaders"), compiles);
    seeds().into_par_iter().map(|seed| Input::generated(seed, &mutations.shader(seed))).collect()
}
