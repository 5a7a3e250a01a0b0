//! Builds a manifest from a build script.

use std::collections::BTreeSet;
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::picker::{Permutation, picker};
use super::{GENERATED, destination, tell, tell_of};
use crate::bindgen::Bindings;
use crate::compile::Goal;
use crate::flags::Call;
use crate::flags::commands::Command;
use crate::manifest::{self, Job};
use crate::reflect::Described;
use crate::session::Session;
use crate::{Disk, FileSystem, Options};

/// Compiles every permutation in a `shaders.toml`, and adds their Rust bindings to `shaders.rs` in `OUT_DIR`.
///
/// Each becomes a module, as with [`build_shaders`](crate::build_shaders). A shader whose defines vary also gets a
/// module of its own name, whose `Permutation` picks among them.
///
/// ```no_run
/// slangish::build_manifest("shaders/shaders.toml");
/// ```
pub fn build_manifest(path: impl AsRef<Path>) {
    if let Err(error) = build(path.as_ref()) {
        tell("error", &format!("can't build `{}`: {error}", path.as_ref().display()));
    }
}

/// The disk as seen from a folder. Paths stay as the manifest has them, so the modules are those of `slangish build`.
struct Within<'p>(&'p Path);

impl FileSystem for Within<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(&self.0.join(path))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(&self.0.join(path))
    }
}

struct Build<'p> {
    files: Within<'p>,
    session: Session,
    read: BTreeSet<PathBuf>,
    /// Permutations share most of their diagnostics, which are told once.
    told: BTreeSet<String>,
}

fn build(path: &Path) -> Result<(), Box<dyn Error>> {
    let destination = destination()?;
    tell("rerun-if-changed", &path.to_string_lossy());
    let (plan, diagnostics) = manifest::read(path, &Options::default());
    diagnostics.iter().for_each(tell_of);
    let Some(plan) = plan else { return Ok(()) };

    let files = Within(path.parent().unwrap_or(path));
    let mut build = Build { files, session: Session::default(), read: BTreeSet::new(), told: BTreeSet::new() };
    let generated = &mut *GENERATED.lock().unwrap_or_else(PoisonError::into_inner);
    for jobs in plan.jobs.chunk_by(|first, second| first.shader == second.shader) {
        build.shader(jobs, generated)?;
    }
    build.read.iter().for_each(|file| tell("rerun-if-changed", &build.files.0.join(file).to_string_lossy()));
    Ok(std::fs::write(destination, &generated.code)?)
}

impl Build<'_> {
    /// `jobs` are all the permutations of one shader.
    fn shader(&mut self, jobs: &[Job], bindings: &mut Bindings) -> Result<(), Box<dyn Error>> {
        let family = jobs.iter().any(|job| !job.varied.is_empty()).then(|| bindings.names.module(&jobs[0].stem));
        let mut permutations = Vec::new();
        for job in jobs {
            let call = Call::parse(Command::Manifest, &job.words)?;
            let is_plain = family.is_some() && job.name == job.stem;
            let module = bindings.names.module(&format!("{}{}", job.name, if is_plain { "-plain" } else { "" }));
            if let Some(described) = self.compile(job, &call) {
                bindings.add(&module, &described, call.options.hosts(), &self.files);
            }
            permutations.push(Permutation { job, module, platform: call.options.platform });
        }
        bindings.code.extend(family.map(|name| picker(&name, &permutations)));
        Ok(())
    }

    fn compile(&mut self, job: &Job, call: &Call) -> Option<Described> {
        let (mut output, described) =
            crate::run(Some(&self.session), &self.files, &call.inputs, &call.options, Goal::Module, |it| {
                it.described()
            });
        for diagnostic in output.diagnostics.iter_mut().filter(|it| self.told.insert(it.to_string())) {
            diagnostic.notes.push(format!("while building `{}`", job.name));
            tell_of(diagnostic);
        }
        let described = described.flatten().filter(|_| output.has_module());
        self.read.extend(output.files);
        described
    }
}
