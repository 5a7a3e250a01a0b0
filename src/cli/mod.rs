//! The command line. This is the only part of the compiler that prints or exits.

mod build;
mod completions;
mod depfile;
mod device;
mod embed;
mod explain;
mod help;
mod output;
#[cfg(feature = "vulkan")]
mod run;
mod shaders;
mod targets;
mod tools;
mod watch;

use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

pub use crate::flags::commands::{COMMANDS, Command};
pub use crate::flags::tools::{TOOLS, Tool};
pub use crate::flags::{Answer, Flag, flags};

use crate::diagnostics::Code;
use crate::flags::{Call, Request, Style, UsageError};
use crate::{Diagnostic, Disk, FileSystem, Severity};

/// Why a command failed, which decides its exit status.
pub(crate) enum Failure {
    /// The shader or the module is wrong, and has been reported.
    Reported,
    Environment(String),
    Usage(String),
}

impl From<UsageError> for Failure {
    fn from(error: UsageError) -> Failure {
        Failure::Usage(error.0)
    }
}

fn usage<T>(message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Usage(message.into()))
}

type Outcome = Result<(), Failure>;

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    // A panic is reported as a diagnostic.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    let mut words: Vec<_> = std::env::args_os().collect();
    // Through a link with another compiler's name, that name is the command.
    match words.first().and_then(|program| Tool::named(Path::new(program).file_stem()?)) {
        Some(tool) => words[0] = tool.name().into(),
        None => _ = words.drain(..words.len().min(1)),
    }
    let mut style = Style::default();
    match dispatch(&words, &mut style) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => {}
        Err(Failure::Environment(message)) => _ = report(&[Diagnostic::without_place(Code::File, message)], style),
        Err(Failure::Usage(message)) => {
            let tool = words.first().and_then(|word| Tool::named(word)).map(|tool| format!(" {}", tool.name()));
            let _ = writeln!(std::io::stderr(), "error: {message}\nsee `slangish{} --help`", tool.unwrap_or_default());
            return ExitCode::from(2);
        }
    }
    ExitCode::FAILURE
}

/// `style` becomes the call's, once that is known.
fn dispatch(words: &[OsString], style: &mut Style) -> Outcome {
    if let Some(tool) = words.first().and_then(|word| Tool::named(word)) {
        return tools::run(tool, &words[1..]);
    }
    let named = words.first().and_then(|word| word.to_str()).and_then(Command::named);
    let call = Call::parse(named.unwrap_or(Command::Compile), &words[usize::from(named.is_some())..])?;
    *style = call.style;
    match call.request {
        Some(Request::Help) => return output::print(help::help(named).as_bytes()),
        Some(Request::Version) => return output::print(help::VERSION.as_bytes()),
        None => {}
    }
    match call.command {
        Command::Compile => once_or_watching(&call, shaders::compile),
        Command::Check => once_or_watching(&call, shaders::check),
        Command::Reflect => once_or_watching(&call, shaders::reflect),
        Command::Bindgen => once_or_watching(&call, shaders::bindgen),
        Command::Build => build::build(&call),
        Command::Completions => completions::completions(&call),
        Command::Validate => device::validate(&call),
        Command::Devices => device::list(),
        Command::Explain => explain::explain(&call),
        #[cfg(feature = "vulkan")]
        Command::Run => run::run(call),
        #[cfg(feature = "lsp")]
        Command::Lsp => crate::lsp::serve().map_err(|error| Failure::Environment(error.to_string())),
        other => usage(format!("this slangish was built without the feature that {} needs", other.in_words())),
    }
}

fn once_or_watching(call: &Call, command: fn(&Call, &dyn FileSystem) -> shaders::Written) -> Outcome {
    if call.watch { watch::watch(call, command) } else { command(call, &Disk).map(drop) }
}

fn report(diagnostics: &[Diagnostic], style: Style) -> Outcome {
    let mut stderr = std::io::stderr().lock();
    for diagnostic in diagnostics {
        let colour = style.colour.unwrap_or_else(|| stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none());
        // There is nowhere left to report a failure to report.
        let _ = stderr.write_all(diagnostic.render(style.format.unwrap_or_default(), colour).as_bytes());
    }
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}
