//! The command line. This is the only part of the compiler that prints or exits.

pub(crate) mod build;
mod completions;
mod device;
mod explain;
mod flags;
mod output;
#[cfg(feature = "vulkan")]
mod run;
mod watch;

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use crate::compile::{Goal, Phases};
use crate::diagnostics::Code;
use crate::reflect::Reflection;
use crate::{Diagnostic, Disk, FileSystem, Format, Severity};
use flags::Call;

const HELP: &str = include_str!("help.txt");

/// Why a command failed, which decides its exit status.
pub(crate) enum Failure {
    /// The shader or the module is wrong, and has been reported.
    Reported,
    Environment(String),
    Usage(String),
}

type Outcome = Result<(), Failure>;

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    // A panic is reported as a diagnostic.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    match dispatch(&words) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => {}
        Err(Failure::Environment(message)) => {
            _ = report(&[Diagnostic::without_place(Code::File, message)], Format::Human)
        }
        Err(Failure::Usage(message)) => {
            let _ = writeln!(std::io::stderr(), "error: {message}\nsee `slangish --help`");
            return ExitCode::from(2);
        }
    }
    ExitCode::FAILURE
}

fn dispatch(words: &[OsString]) -> Outcome {
    if words.iter().any(|word| ["--help", "-help", "-h"].iter().any(|flag| word == flag)) {
        return output::print(HELP.as_bytes());
    }
    match words.first().and_then(|word| word.to_str()) {
        Some("--version" | "-version" | "-v") => {
            output::print(format!("slangish {}\n", env!("CARGO_PKG_VERSION")).as_bytes())
        }
        Some("compile") => compile_or_watch(&Call::parse(&words[1..])?),
        Some("bindgen") => bindgen(&Call::parse(&words[1..])?),
        Some("build") => build::build(&Call::parse(&words[1..])?),
        Some("completions") => completions::completions(&words[1..]),
        #[cfg(feature = "vulkan")]
        Some("run") => run::run(&mut Call::parse(&words[1..])?),
        Some("validate") => device::validate(&Call::parse(&words[1..])?),
        Some("devices") => device::list(),
        Some("explain") => explain::explain(&words[1..]),
        #[cfg(feature = "lsp")]
        Some("lsp") => crate::lsp::serve().map_err(|error| Failure::Environment(error.to_string())),
        Some("reflect") => reflect(&Call::parse(&words[1..])?),
        Some("check") => check(&Call::parse(&words[1..])?),
        _ => compile_or_watch(&Call::parse(words)?),
    }
}

fn report(diagnostics: &[Diagnostic], format: Format) -> Outcome {
    let mut stderr = std::io::stderr().lock();
    for diagnostic in diagnostics {
        let colour = stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none();
        // There is nowhere left to report a failure to report.
        let _ = stderr.write_all(diagnostic.render(format, colour).as_bytes());
    }
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

fn check(call: &Call) -> Outcome {
    report(&crate::run(&Disk, call.inputs()?, &call.options, Goal::Diagnostics, |_| ()).0.diagnostics, call.format)
}

struct Reflected {
    words: Vec<u32>,
    reflection: Reflection,
    files: Vec<std::path::PathBuf>,
}

/// Compiles and reports, for the commands that go on to use the module.
fn reflected(call: &Call) -> Result<Reflected, Failure> {
    let output = crate::compile_with(&Disk, call.inputs()?, &call.options);
    report(&output.diagnostics, call.format)?;
    let (words, reflection) = output.spirv.zip(output.reflection).ok_or(Failure::Reported)?;
    Ok(Reflected { words, reflection, files: output.files })
}

fn reflect(call: &Call) -> Outcome {
    output::print(crate::reflect::table::table(&reflected(call)?.reflection).as_bytes())
}

fn bindgen(call: &Call) -> Outcome {
    let Reflected { words, reflection, files } = reflected(call)?;
    let file = call.inputs()?[0].file_name().unwrap_or_default().to_string_lossy();
    let code = crate::bindgen::generate(
        &crate::bindgen::Names::default().module(file.trim_end_matches(".slang")),
        &words,
        &reflection,
    );
    output::write(call.output.as_deref().unwrap_or("-".as_ref()), code.as_bytes(), &files)
}

fn preprocess(call: &Call, files: &dyn FileSystem) -> Outcome {
    let arena = bumpalo::Bump::new();
    let (mut context, mut text) = (crate::syntax::Context::new(&arena, &call.options, files), String::new());
    for input in call.inputs()? {
        if let Some(file) = crate::syntax::modules::read_input(&mut context, input) {
            text += &crate::syntax::preprocessed_text(&mut context, file);
        }
    }
    report(&context.reports.finish(&call.options, &context.sources, &context.names), call.format)?;
    output::write(call.output.as_deref().unwrap_or("-".as_ref()), text.as_bytes(), &context.sources.read)
}

fn compile_or_watch(call: &Call) -> Outcome {
    if call.watch { watch::watch(call) } else { compile(call, &Disk) }
}

fn compile(call: &Call, files: &dyn FileSystem) -> Outcome {
    if call.preprocess_only {
        return preprocess(call, files);
    }
    let reflect = |phases: &mut Phases<'_>| {
        let is_wanted = call.reflection.is_some() && !phases.words.is_empty();
        phases
            .lowered
            .as_mut()
            .filter(|_| is_wanted)
            .map(|lowered| crate::reflect::json::json(lowered, &phases.interfaces))
    };
    let (compiled, reflection) = crate::run(files, call.inputs()?, &call.options, Goal::Module, reflect);
    report(&compiled.diagnostics, call.format)?;
    let words = compiled.spirv.ok_or(Failure::Reported)?;
    if call.validate {
        device::validate_words(&words, call)?;
    }
    let path = call.output_path();
    output::require_distinct([Some(&path), call.reflection.as_ref(), call.depfile.as_ref()].into_iter().flatten())?;
    output::write(&path, &output::encode(&words, call)?, &compiled.files)?;
    if let Some((path, json)) = call.reflection.as_ref().zip(reflection.flatten()) {
        output::write(path, format!("{json:#}\n").as_bytes(), &compiled.files)?;
    }
    if let Some(depfile) = &call.depfile {
        output::write(depfile, output::depfile(&path, &compiled.files).as_bytes(), &compiled.files)?;
    }
    Ok(())
}
