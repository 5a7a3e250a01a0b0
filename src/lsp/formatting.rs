//! Formats through clang-format, with the project's `.clang-format`.

use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

use lsp_server::ErrorCode;
use lsp_types::{Range, TextEdit};

use super::Refusal;
use super::requests::Cursor;

impl Cursor<'_> {
    /// Without a range, the whole file.
    pub fn format(&self, range: Option<Range>) -> Result<Vec<TextEdit>, Refusal> {
        let refuse = |why: String| (ErrorCode::RequestFailed, why);
        let program = self.workspace.settings.clang_format.as_deref().unwrap_or("clang-format".as_ref());
        let output = self.run(program, range).map_err(|error| {
            refuse(format!("can't run `{}`: {error}; install it, or set `slangish.clangFormat`", program.display()))
        })?;
        if !output.status.success() {
            return Err(refuse(String::from_utf8_lossy(&output.stderr).trim().into()));
        }
        let (old, new) = (&*self.file.text, String::from_utf8_lossy(&output.stdout));
        if !crate::syntax::same_tokens(old, &new) {
            return Err(refuse("clang-format would change more than this file's spacing".into()));
        }
        Ok((old != new).then(|| TextEdit::new(self.range(0..old.len()), new.into())).into_iter().collect())
    }

    fn run(&self, program: &Path, range: Option<Range>) -> io::Result<Output> {
        let mut input = tempfile::tempfile()?;
        input.write_all(self.file.text.as_bytes())?;
        input.rewind()?;
        // C#'s rules are the nearest to Slang's attributes, properties and `where`.
        let is_slang = self.path.extension().is_some_and(|it| it == "slang");
        let mut command = Command::new(program);
        command.arg("--assume-filename").arg(self.path.with_extension(if is_slang { "cs" } else { "cpp" }));
        command.args(["--style=file", "--fallback-style=Microsoft", "--sort-includes=false"]);
        command.args(
            range.map(|it| format!("--lines={}:{}", it.start.line.saturating_add(1), it.end.line.saturating_add(1))),
        );
        command.stdin(input).output()
    }
}
