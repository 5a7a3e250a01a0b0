//! Compiles shaders from a build script. This is the one part of the library that prints, because that is how a build
//! script talks to cargo.

#[cfg(feature = "manifest")]
mod permutations;
#[cfg(feature = "manifest")]
mod picker;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::bindgen::Bindings;
use crate::compile::Goal;
use crate::lang::is_glsl_file;
use crate::{Diagnostic, Disk, FileSystem, Options, Severity};
#[cfg(feature = "manifest")]
pub use permutations::build_manifest;

/// What the calls so far have put in `shaders.rs`. It starts empty, so that nothing is left of an earlier run of the script.
static GENERATED: LazyLock<Mutex<Bindings>> = LazyLock::new(Mutex::default);

/// Compiles every shader under `folder`, and writes their Rust bindings to `shaders.rs` in `OUT_DIR`.
///
/// Each file with an entry point becomes a module named after its path: `post/blur.slang` gives `post_blur`. Diagnostics
/// go to cargo, where an error fails the build. Cargo runs the script again when any file that was read changes.
///
/// A second call, for another folder or with other options, adds its modules to the same file.
///
/// ```no_run
/// slangish::build_shaders("shaders", &slangish::Options::default());
/// ```
pub fn build_shaders(folder: impl AsRef<Path>, options: &Options) {
    if let Err(error) = build(folder.as_ref(), options) {
        tell("error", &format!("can't build the shaders in `{}`: {error}", folder.as_ref().display()));
    }
}

/// A directive is one line, so nothing in `text` can start another.
fn tell(directive: &str, text: &str) {
    text.trim_end().lines().for_each(|line| println!("cargo::{directive}={line}"));
}

fn tell_of(diagnostic: &Diagnostic) {
    tell(if diagnostic.severity == Severity::Error { "error" } else { "warning" }, &diagnostic.to_string());
}

fn destination() -> Result<PathBuf, &'static str> {
    let folder = std::env::var_os("OUT_DIR").ok_or("`OUT_DIR` is not set; this belongs in `build.rs`")?;
    Ok(Path::new(&folder).join("shaders.rs"))
}

fn build(folder: &Path, options: &Options) -> Result<(), Box<dyn Error>> {
    let destination = destination()?;
    let mut compiled = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && (path.extension().is_some_and(|it| it == "slang") || is_glsl_file(&path)) {
            let (output, described) =
                crate::run(None, &Disk, std::slice::from_ref(&path), options, Goal::Diagnostics, |it| it.described());
            compiled.push((path, output, described.flatten()));
        }
    }
    let read: BTreeSet<_> = compiled.iter().flat_map(|it| &it.1.files).map(PathBuf::as_path).chain([folder]).collect();
    read.iter().for_each(|path| tell("rerun-if-changed", &path.to_string_lossy()));
    let parts: BTreeSet<_> =
        compiled.iter().flat_map(|it| it.1.files.iter().skip(1)).map(|it| Disk.identity(it)).collect();

    let bindings = &mut *GENERATED.lock().unwrap_or_else(PoisonError::into_inner);
    let mut told = BTreeSet::new();
    for (path, output, described) in &compiled {
        let module = described.as_ref().filter(|it| output.has_module() && !it.reflection.entry_points.is_empty());
        // A part of another shader need not make sense alone, and that shader reports its faults.
        if module.is_none()
            && parts.contains(&Disk.identity(path))
            && output.diagnostics.iter().all(|it| it.name != "import")
        {
            continue;
        }
        output.diagnostics.iter().filter(|it| told.insert(it.to_string())).for_each(tell_of);
        let relative = path.strip_prefix(folder)?.to_string_lossy();
        if let Some(described) = module {
            let name = bindings.names.module(relative.trim_end_matches(".slang"));
            bindings.add(&name, described, options.hosts(), &Disk);
        }
    }
    Ok(std::fs::write(destination, &bindings.code)?)
}
