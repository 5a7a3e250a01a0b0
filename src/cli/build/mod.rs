//! `slangish build`: every permutation in a manifest, on every core, skipping what is up to date.

mod records;

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Command, Failure, Outcome, output, report, usage};
use crate::compile::Goal;
use crate::diagnostics::Code;
use crate::flags::{Call, Style};
use crate::manifest::{self, Job, Plan};
use crate::session::Session;
use crate::{Diagnostic, Format};
use records::{Record, Recorder, Snapshot};

/// A cache: if it is lost or can't be read, everything is built again.
const RECORDS: &str = ".slangish-build.json";

struct Build {
    folder: PathBuf,
    /// Tells this build of the compiler from others.
    compiler: String,
    earlier: BTreeMap<String, Record>,
    snapshot: Snapshot,
    session: Session,
    style: Style,
    progress: ProgressBar,
    /// Permutations share most of their diagnostics, which are shown once.
    shown: Mutex<HashSet<String>>,
}

/// A job, with the flags of the command line after its own.
struct Task {
    /// Of its output.
    name: String,
    words: Vec<OsString>,
    call: Call,
}

fn task(job: &Job, build: &Call) -> Result<Task, Failure> {
    if let Some((name, _)) = build.options.defines.iter().find(|it| job.varied.contains(&it.0)) {
        return usage(format!("`-D {name}` would make the permutations of `{name}` in the manifest all the same"));
    }
    let words = [&job.words[..], &build.for_each_shader].concat();
    let mut call = Call::parse(Command::Manifest, &words)?;
    // A define on the command line takes the place of the manifest's.
    call.options.defines.retain(|(name, _)| build.options.defines.iter().all(|given| given.0 != *name));
    call.options.defines.extend(build.options.defines.iter().cloned());
    let header = if call.embedding.is_wanted() { ".h" } else { "" };
    Ok(Task { name: format!("{}.{}{header}", job.name, call.only_target()?.extension()), words, call })
}

fn read_plan(path: &Path, call: &Call) -> Result<Plan, Failure> {
    let (plan, diagnostics) = manifest::read(path, &call.options);
    report(&diagnostics, call.style)?;
    plan.ok_or(Failure::Reported)
}

pub fn build(call: &Call) -> Outcome {
    let path = call.inputs().map_or(Path::new("shaders.toml"), |inputs| &inputs[0]);
    let plan = read_plan(path, call)?;
    let tasks = plan.jobs.iter().map(|job| task(job, call)).collect::<Result<Vec<_>, _>>()?;
    let environment =
        |error: &dyn std::fmt::Display| Failure::Environment(format!("can't build `{}`: {error}", path.display()));
    let chosen = call.output().map(std::path::absolute).transpose().map_err(|error| environment(&error))?;
    // Paths stay as the manifest has them, so that outputs don't depend on where it is.
    std::env::set_current_dir(Path::new(".").join(path).parent().unwrap_or(path))
        .map_err(|error| environment(&error))?;
    let folder = chosen.unwrap_or(plan.output);
    std::fs::create_dir_all(&folder).map_err(|error| environment(&error))?;

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {wide_msg}").expect("the template is well formed");
    let executable = std::env::current_exe().and_then(std::fs::metadata).map(|it| (it.len(), it.modified().ok()));
    let build = Build {
        compiler: format!("{} {:?}", env!("CARGO_PKG_VERSION"), executable.ok()),
        earlier: serde_json::from_slice(&std::fs::read(folder.join(RECORDS)).unwrap_or_default()).unwrap_or_default(),
        folder,
        snapshot: Snapshot::default(),
        session: Session::default(),
        style: call.style,
        progress: ProgressBar::new(tasks.len() as u64).with_style(style),
        shown: Mutex::default(),
    };
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(call.jobs).build().map_err(|error| environment(&error))?;
    let results: Vec<_> = threads.install(|| tasks.par_iter().with_max_len(8).map(|job| build.update(job)).collect());
    build.progress.finish_and_clear();

    let built = results.iter().flatten().filter(|(_, is_new)| *is_new).count();
    let records: BTreeMap<_, _> =
        tasks.iter().zip(&results).filter_map(|(job, it)| Some((&job.name, &it.as_ref()?.0))).collect();
    output::write(
        &build.folder.join(RECORDS),
        &serde_json::to_vec(&records).map_err(|error| environment(&error))?,
        &[],
    )?;
    let failed: Vec<_> = tasks
        .iter()
        .filter(|job| !records.contains_key(&job.name))
        .map(|job| format!("failed: {}\n", job.name))
        .collect();
    let summary =
        format!("{}{built} built, {} up to date, {} failed\n", failed.concat(), records.len() - built, failed.len());
    output::print(summary.as_bytes())?;
    if failed.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

impl Build {
    /// The job's record and whether it had to be built, unless it failed.
    fn update(&self, job: &Task) -> Option<(Record, bool)> {
        let path = self.folder.join(&job.name);
        let call = xxh3_64(format!("{} {:?}", self.compiler, job.words).as_bytes());
        let result = match self.earlier.get(&job.name).filter(|it| it.is_current(call, &path, &self.snapshot)) {
            Some(current) => Ok((current.clone(), false)),
            None => self.compile(job, &path, call).map(|record| (record, true)),
        };
        if let Err(Failure::Environment(why) | Failure::Usage(why)) = &result {
            self.show(job, vec![Diagnostic::without_place(Code::File, why.clone())]);
        }
        self.progress.inc(1);
        result.ok()
    }

    fn compile(&self, job: &Task, path: &Path, call: u64) -> Result<Record, Failure> {
        let files = Recorder { snapshot: &self.snapshot, inputs: Mutex::default() };
        let compiled =
            crate::run(Some(&self.session), &files, job.call.inputs()?, &job.call.options, Goal::Module, |_| ()).0;
        let has_module = compiled.has_module();
        self.show(job, compiled.diagnostics);
        if !has_module {
            return Err(Failure::Reported);
        }
        let words = compiled.spirv.unwrap_or_default();
        let bytes = job.call.encode(&words, compiled.text.as_deref(), job.call.only_target()?)?;
        if job.name.contains('/') {
            // A failure shows when the file is written.
            _ = std::fs::create_dir_all(path.parent().unwrap_or(path));
        }
        output::write(path, &bytes, &compiled.files)?;
        Ok(Record {
            call,
            output: xxh3_64(&bytes),
            inputs: files.inputs.into_inner().unwrap_or_else(PoisonError::into_inner),
        })
    }

    fn show(&self, job: &Task, mut diagnostics: Vec<Diagnostic>) {
        diagnostics.retain(|it| {
            self.shown.lock().unwrap_or_else(PoisonError::into_inner).insert(it.render(Format::Short, false))
        });
        diagnostics.iter_mut().for_each(|it| it.notes.push(format!("while building `{}`", job.name)));
        if !diagnostics.is_empty() {
            let own = job.call.style;
            let style = Style { format: self.style.format.or(own.format), colour: self.style.colour.or(own.colour) };
            self.progress.suspend(|| _ = report(&diagnostics, style));
        }
    }
}
