//! The commands that compile one shader: `compile`, `check`, `reflect` and `bindgen`. Each gives the files that it wrote.

use std::path::{Path, PathBuf};

use super::{Failure, depfile, device, output, report, usage};
use crate::FileSystem;
use crate::compile::{Goal, Phases};
use crate::flags::Call;
use crate::reflect::Reflection;

pub type Written = Result<Vec<PathBuf>, Failure>;

/// A module, and what the call wants to know of it.
pub struct Compiled<T> {
    /// Empty if the platform takes `text`.
    pub words: Vec<u32>,
    text: Option<String>,
    pub described: T,
    pub sources: Vec<PathBuf>,
    json: Option<String>,
}

/// Compiles and reports.
pub fn compiled<T>(
    call: &Call,
    files: &dyn FileSystem,
    goal: Goal,
    describe: impl FnOnce(&mut Phases<'_>) -> Option<T>,
) -> Result<Compiled<T>, Failure> {
    let (output, inspected) = crate::run(None, files, call.inputs()?, &call.options, goal, describe);
    _ = std::io::Write::write_all(&mut std::io::stderr(), output.listing.as_bytes());
    report(&output.diagnostics, call.style)?;
    let described = inspected.flatten().filter(|_| output.has_module()).ok_or(Failure::Reported)?;
    Ok(Compiled {
        words: output.spirv.unwrap_or_default(),
        text: output.text,
        described,
        sources: output.files,
        json: output.reflection_json,
    })
}

pub fn reflected(call: &Call, files: &dyn FileSystem) -> Result<Compiled<Reflection>, Failure> {
    compiled(call, files, Goal::Module, |phases| phases.reflection())
}

fn validate(call: &Call, words: &[u32]) -> Result<(), Failure> {
    match call.options.platform {
        _ if !call.validate => Ok(()),
        crate::Platform::Vulkan => device::validate_words(words, call),
        other => usage(format!("`--validate` is for Vulkan, not for {other}")),
    }
}

/// A file's path and its contents.
type File = (PathBuf, Vec<u8>);

/// Adds the outputs that flags ask for, and writes nothing unless every path is fit for it.
fn deliver(call: &Call, mut outputs: Vec<File>, json: Option<String>, sources: &[PathBuf]) -> Written {
    let own = outputs.len();
    outputs.extend(call.reflection.clone().zip(json.map(String::into_bytes)));
    if let Some(path) = &call.depfile {
        // Without a module, the rule is for the reflection.
        let mut targets: Vec<_> = outputs.iter().take(own.max(1)).map(|it| it.0.as_path()).collect();
        targets.extend(outputs.is_empty().then_some(Path::new("-")));
        let rule = depfile::rule(&targets, sources)?;
        outputs.push((path.clone(), rule));
    }
    output::write_all(&outputs, sources)?;
    Ok(outputs.into_iter().map(|it| it.0).collect())
}

fn text_output(call: &Call, text: String) -> Vec<File> {
    vec![(call.output().unwrap_or("-".as_ref()).into(), text.into_bytes())]
}

pub fn compile(call: &Call, files: &dyn FileSystem) -> Written {
    if call.preprocess_only {
        let (text, sources) = preprocessed(call, files)?;
        return deliver(call, text_output(call, text), None, &sources);
    }
    let artifacts = if call.writes_module { call.artifacts()? } else { Vec::new() };
    let mut platforms: indexmap::IndexSet<_> = artifacts.iter().map(|it| it.target.platform()).collect();
    platforms.extend(platforms.is_empty().then_some(call.options.platform));
    let (mut call, mut outputs, mut json, mut sources) = (call.clone(), Vec::new(), None, Vec::new());
    // Reflection is the first platform's.
    for platform in platforms {
        call.options.platform = platform;
        let module = compiled(&call, files, Goal::Module, |_| Some(()))?;
        validate(&call, &module.words)?;
        for artifact in artifacts.iter().filter(|it| it.target.platform() == platform) {
            outputs.push((artifact.path.clone(), call.encode(&module.words, module.text.as_deref(), artifact.target)?));
        }
        (json, sources) = (json.or(module.json), module.sources);
    }
    deliver(&call, outputs, json, &sources)
}

/// The text, and the files that it came from.
pub fn preprocessed(call: &Call, files: &dyn FileSystem) -> Result<(String, Vec<PathBuf>), Failure> {
    let (mut text, mut sources) = (String::new(), Vec::new());
    for input in call.inputs()? {
        let expanded = crate::preprocess(files, input, &call.options);
        report(&expanded.diagnostics, call.style)?;
        text += &expanded.text;
        sources.extend(expanded.files);
    }
    Ok((text, sources))
}

pub fn check(call: &Call, files: &dyn FileSystem) -> Written {
    // Only a file with an entry point can be validated.
    let goal = if call.validate { Goal::Module } else { Goal::Diagnostics };
    validate(call, &compiled(call, files, goal, |_| Some(()))?.words)?;
    Ok(Vec::new())
}

pub fn reflect(call: &Call, files: &dyn FileSystem) -> Written {
    let Compiled { words, described, json, sources, .. } = reflected(call, files)?;
    validate(call, &words)?;
    deliver(call, text_output(call, crate::reflect::table::table(&described)), json, &sources)
}

pub fn bindgen(call: &Call, files: &dyn FileSystem) -> Written {
    let Compiled { words, described, json, sources, .. } =
        compiled(call, files, Goal::Module, |phases| phases.described())?;
    validate(call, &words)?;
    let file = call.inputs()?[0].file_name().unwrap_or_default().to_string_lossy();
    let mut bindings = crate::bindgen::Bindings::default();
    let name = bindings.names.module(file.trim_end_matches(".slang"));
    bindings.add(&name, &described, call.options.hosts(), files);
    deliver(call, text_output(call, bindings.code), json, &sources)
}
