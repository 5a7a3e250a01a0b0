//! Reads the values that follow a flag.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Flag, usage};
use crate::diagnostics::{Code, nearest};
use crate::flags::UsageError;
use crate::limits;

/// A flag as it stands in a call.
pub struct Given {
    pub name: &'static str,
    /// As many as its row says.
    pub values: Vec<OsString>,
}

impl Given {
    pub fn text(&self, index: usize) -> String {
        self.values[index].to_string_lossy().into_owned()
    }

    pub fn path(&self) -> PathBuf {
        PathBuf::from(&self.values[0])
    }

    /// Refuses the value.
    pub fn refuse<T>(&self, why: &str) -> Result<T, UsageError> {
        usage(format!("`{} {}` {why}", self.name, self.text(0)))
    }

    fn parse(&self, text: &str) -> Result<u32, UsageError> {
        text.parse().or_else(|_| usage(format!("`{}` needs a number, not `{text}`", self.name)))
    }

    pub fn number(&self, index: usize) -> Result<u32, UsageError> {
        self.parse(&self.text(index))
    }

    /// A binding, a set or a shift.
    pub fn binding(&self, index: usize) -> Result<u32, UsageError> {
        let number = self.number(index)?;
        if number >= limits::ANNOTATION {
            return usage(format!("`{}` needs a number below {}", self.name, limits::ANNOTATION));
        }
        Ok(number)
    }

    /// `8,4` or `8x4`; the sizes that are left out are 1.
    pub fn extent<const N: usize>(&self) -> Result<[u32; N], UsageError> {
        let mut sizes = self.text(0).split([',', 'x']).map(|size| self.parse(size)).collect::<Result<Vec<_>, _>>()?;
        sizes.resize(sizes.len().max(N), 1);
        let fitting = <[u32; N]>::try_from(sizes).ok().filter(|sizes| !sizes.contains(&0));
        fitting.map_or_else(|| usage(format!("`{}` takes up to {N} numbers above 0", self.name)), Ok)
    }

    pub fn choose<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, UsageError> {
        self.choose_or_later(choices, "")
    }

    /// `later` has the values that only slangc takes.
    pub fn choose_or_later<T: Copy>(&self, choices: &[(&str, T)], later: &str) -> Result<T, UsageError> {
        let text = self.text(0);
        if let Some(choice) = choices.iter().find(|choice| choice.0 == text) {
            return Ok(choice.1);
        }
        let yet = if later.split_ascii_whitespace().any(|name| name == text) { " yet" } else { "" };
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        self.refuse(&format!("is not supported{yet}; the choices are: {}", names.join(", ")))
    }

    /// `A,B`. It isn't checked, since a build may name warnings that only slangc has.
    pub fn any_warnings(&self) -> Vec<String> {
        self.text(0).split(',').map(str::to_owned).collect()
    }

    pub fn known_warnings(&self) -> Result<Vec<String>, UsageError> {
        let words = self.any_warnings();
        let warnings = || Code::ALL.iter().filter(|code| code.is_warning());
        let Some(unknown) = words.iter().find(|word| !warnings().any(|code| code.answers_to(word))) else {
            return Ok(words);
        };
        let hint = nearest(unknown, warnings().map(|code| code.name())).map(|near| format!("; did you mean `{near}`?"));
        usage(format!("there is no warning called `{unknown}`{}", hint.unwrap_or_default()))
    }

    /// The words that mean the same in another working folder.
    pub fn words_for_elsewhere(&self, flag: &Flag) -> Result<Vec<OsString>, UsageError> {
        if flag.is_joined() {
            return Ok(vec![format!("{}{}", self.name, self.text(0)).into()]);
        }
        if flag.values == "FOLDER" {
            let folder = std::path::absolute(self.path()).or_else(|error| self.refuse(&format!("fails: {error}")))?;
            return Ok(vec![self.name.into(), folder.into()]);
        }
        Ok([self.name.into()].into_iter().chain(self.values.iter().cloned()).collect())
    }
}
