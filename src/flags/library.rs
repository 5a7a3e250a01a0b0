//! Flags as users of the library give them.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::commands::Command;
use super::{Call, UsageError, usage};
use crate::Options;

/// The files and flags of one call of slangc, for [`compile_with`](crate::compile_with).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CommandLine {
    /// The words that are no flags.
    pub inputs: Vec<PathBuf>,
    /// What the flags ask for. As in slangc, an `-entry` or a `-stage` is for the file before it.
    pub options: Options,
}

impl CommandLine {
    /// Reads the words that follow the program's name. Flags that name outputs, such as `-o`, are refused.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<CommandLine, UsageError> {
        let words: Vec<OsString> = words.into_iter().map(|word| word.as_ref().into()).collect();
        let Call { inputs, options, .. } = Call::parse(Command::Library, &words)?;
        Ok(CommandLine { inputs, options })
    }
}

impl Options {
    /// Reads slangc's flags. [`CommandLine::parse`] takes files among them too.
    ///
    /// ```
    /// let options = slangish::Options::from_flags(["-DSHADOWS=1", "-profile", "spirv_1_6"])?;
    /// assert_eq!(options.spirv_version, (1, 6));
    /// # Ok::<(), slangish::UsageError>(())
    /// ```
    pub fn from_flags(flags: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Options, UsageError> {
        let CommandLine { inputs, options } = CommandLine::parse(flags)?;
        match inputs.first() {
            Some(word) => usage(format!("`{}` is neither a flag nor a flag's value", word.display())),
            None => Ok(options),
        }
    }
}
