//! slangc's flags. They have one dash, may take two values, and depend on their order, which no argument library reads.

mod call;
pub mod commands;
pub mod embedding;
mod library;
mod profiles;
mod row;
mod table;
pub mod targets;
pub mod tools;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;

pub use call::{Call, Request, Style};
pub use library::CommandLine;
pub use row::{Answer, Flag, Section};
pub use table::SECTIONS;

use crate::diagnostics::nearest;
use commands::Command;
use row::{Action, Spelling};
use values::Given;

pub fn flags() -> impl Iterator<Item = &'static Flag> {
    SECTIONS.iter().flat_map(|section| section.flags)
}

/// Why flags were refused, in the words of the `slangish` program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsageError(pub(crate) String);

impl std::fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

type Outcome = Result<(), UsageError>;

fn usage<T>(message: impl Into<String>) -> Result<T, UsageError> {
    Err(UsageError(message.into()))
}

/// A word's row in the table, the name that it spells, and a value that is joined to it.
struct Found<'w> {
    flag: &'static Flag,
    name: &'static str,
    joined: Option<&'w str>,
}

fn find<'w>(table: &'static [Section], word: &'w str) -> Result<Found<'w>, UsageError> {
    let flags = || table.iter().flat_map(|section| section.flags);
    let (whole, joined) = match word.split_once('=') {
        Some((name, value)) if word.starts_with("--") => (name, Some(value)),
        _ => (word, None),
    };
    let names = || flags().flat_map(|flag| flag.names().map(move |name| (flag, name)));
    if let Some((flag, name)) = names().find(|(flag, name)| *name == whole && flag.spelling != Spelling::Joined) {
        return Ok(Found { flag, name, joined });
    }
    let begun = |(flag, name): (&'static Flag, &'static str)| {
        let value = word.strip_prefix(name).filter(|value| !value.is_empty() && flag.spelling != Spelling::Apart)?;
        Some(Found { flag, name, joined: Some(value) })
    };
    names().filter_map(begun).max_by_key(|found| found.name.len()).ok_or_else(|| {
        let near = nearest(whole, names().map(|it| it.1)).map(|near| format!("; did you mean `{near}`?"));
        UsageError(format!("the flag `{whole}` is not supported{}", near.unwrap_or_default()))
    })
}

impl Call {
    pub fn parse(command: Command, words: &[OsString]) -> Result<Call, UsageError> {
        let (mut call, mut words) = (Call::new(command), words.iter());
        while let Some(word) = words.next() {
            match word.to_str() {
                Some("--") => call.inputs.extend(words.by_ref().map(PathBuf::from)),
                Some(flag) if flag.starts_with('-') && flag.len() > 1 => call.take(SECTIONS, flag, &mut words)?,
                _ => call.inputs.push(word.into()),
            }
            if call.request.is_some() {
                return Ok(call);
            }
        }
        call.finish()
    }

    fn take(
        &mut self,
        table: &'static [Section],
        word: &str,
        rest: &mut dyn Iterator<Item = &OsString>,
    ) -> Result<(), UsageError> {
        let Found { flag, name, joined } = find(table, word)?;
        if let Answer::Refused(why) = flag.answer(self.command) {
            return usage(format!("the flag `{word}` {why}"));
        }
        let count = flag.value_count();
        if joined.is_some() && count == 0 {
            return usage(format!("`{name}` takes no value"));
        }
        let values: Vec<_> = joined.map(OsString::from).into_iter().chain(rest.cloned()).take(count).collect();
        if values.len() < count {
            return usage(format!("`{name}` needs {}: {}", if count == 1 { "a value" } else { "values" }, flag.values));
        }
        let given = Given { name, values };
        match flag.action {
            Action::Apply(apply) => apply(self, &given)?,
            Action::Mean(ours) => return self.take_ours(ours, &given.values),
            Action::Needless | Action::Refuse => return Ok(()),
        }
        if self.command == Command::Build && flag.reach.is_per_shader {
            self.for_each_shader.extend(given.words_for_elsewhere(flag)?);
        }
        Ok(())
    }

    /// `words` is one flag of ours, perhaps with the first of its values.
    fn take_ours(&mut self, words: &str, values: &[OsString]) -> Result<(), UsageError> {
        let (name, first) = words.split_once(' ').map_or((words, None), |(name, first)| (name, Some(first.into())));
        self.take(SECTIONS, name, &mut first.iter().chain(values))
    }
}
