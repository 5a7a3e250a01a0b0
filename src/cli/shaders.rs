//! The commands that compile one shader: `compile`, `check`, `reflect` and `bindgen`. Each gives the files that it wrote.

use std::path::{Path, PathBuf};

use super::flags::Call;
use super::{Failure, depfile, device, output, report};
use crate::compile::{Goal, Phases};
use crate::lang::is_glsl_file;
use crate::reflect::Reflection;
use crate::syntax::{Context, modules, preprocessed_text};
use crate::{FileSystem, Language, Options};

pub type Written = Result<Vec<PathBuf>, Failure>;

/// A module, and what the call wants to know of it.
pub struct Compiled<T> {
    pub words: Vec<u32>,
    pub described: T,
    pub sources: Vec<PathBuf>,
    json: Option<String>,
}

/// Compiles and reports.
fn compiled<T>(
    call: &Call,
    files: &dyn FileSystem,
    goal: Goal,
    describe: impl FnOnce(&mut Phases<'_>) -> Option<T>,
) -> Result<Compiled<T>, Failure> {
    let inspect = |phases: &mut Phases<'_>| {
        if let Some(product) = &phases.product {
            _ = std::io::Write::write_all(&mut std::io::stderr(), product.listing.as_bytes());
        }
        let product = phases.product.as_ref().filter(|_| call.reflection.is_some());
        let json = product.map(|product| format!("{:#}\n", crate::reflect::json::json(&product.compiled)));
        Some((describe(phases)?, json))
    };
    let (output, inspected) = crate::run(None, files, call.inputs()?, &call.options, goal, inspect);
    report(&output.diagnostics, call.style)?;
    let (words, (described, json)) = output.spirv.zip(inspected.flatten()).ok_or(Failure::Reported)?;
    Ok(Compiled { words, described, sources: output.files, json })
}

pub fn reflected(call: &Call, files: &dyn FileSystem) -> Result<Compiled<Reflection>, Failure> {
    compiled(call, files, Goal::Module, |phases| phases.reflection())
}

fn validate(call: &Call, words: &[u32]) -> Result<(), Failure> {
    if call.validate { device::validate_words(words, call) } else { Ok(()) }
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
    let Compiled { words, json, sources, .. } = compiled(call, files, Goal::Module, |_| Some(()))?;
    validate(call, &words)?;
    let mut outputs = Vec::new();
    for artifact in artifacts {
        outputs.push((artifact.path, call.encode(&words, artifact.target)?));
    }
    deliver(call, outputs, json, &sources)
}

/// The text, and the files that it came from.
pub fn preprocessed(call: &Call, files: &dyn FileSystem) -> Result<(String, Vec<PathBuf>), Failure> {
    let (mut text, mut sources) = (String::new(), Vec::new());
    for input in call.inputs()? {
        let language = call.options.language.or(is_glsl_file(input).then_some(Language::Glsl));
        let options = Options { language, ..call.options.clone() };
        let arena = bumpalo::Bump::new();
        let mut context = Context::new(&arena, options.front(), files);
        if let Some(file) = modules::read_input(&mut context, input) {
            text += &preprocessed_text(&mut context, file);
        }
        report(&context.reports.finish(options.warning_levels(), &context.sources, &context.names), call.style)?;
        sources.extend(context.sources.read);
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
    let Compiled { words, described, json, sources } = reflected(call, files)?;
    validate(call, &words)?;
    deliver(call, text_output(call, crate::reflect::table::table(&described)), json, &sources)
}

pub fn bindgen(call: &Call, files: &dyn FileSystem) -> Written {
    let Compiled { words, described, json, sources } = reflected(call, files)?;
    validate(call, &words)?;
    let file = call.inputs()?[0].file_name().unwrap_or_default().to_string_lossy();
    let name = crate::bindgen::Names::default().module(file.trim_end_matches(".slang"));
    deliver(call, text_output(call, crate::bindgen::generate(&name, &words, &described)), json, &sources)
}
