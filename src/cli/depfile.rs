//! `-depfile`: a rule for Make or Ninja.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::{Disk, FileSystem};

/// The sources are absolute, since the build may read the rule from another folder.
pub fn rule(outputs: &[&Path], sources: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let targets = outputs.iter().map(|path| escape(path)).collect::<Result<Vec<_>, _>>()?;
    let mut rule = targets.join(&b' ');
    rule.push(b':');
    let sources: indexmap::IndexSet<_> = sources.iter().map(|source| Disk.identity(source)).collect();
    for source in &sources {
        rule.push(b' ');
        rule.extend(escape(source)?);
    }
    rule.push(b'\n');
    Ok(rule)
}

fn escape(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = path.as_os_str().as_encoded_bytes();
    // Windows starts a canonical path so, which no build tool expects.
    let bytes = bytes.strip_prefix(br"\\?\").unwrap_or(bytes);
    let mut escaped = Vec::new();
    for &byte in bytes {
        match byte {
            b'\n' | b'\r' | b'\t' => {
                return Err(Failure::Environment(format!("a depfile can't name {path:?}, with its line break or tab")));
            }
            b'$' => escaped.push(b'$'),
            b' ' | b'#' | b':' => {
                // A backslash is itself, except in a run before an escape.
                let run = escaped.iter().rev().take_while(|&&it| it == b'\\').count();
                escaped.extend(std::iter::repeat_n(b'\\', run + 1));
            }
            _ => {}
        }
        escaped.push(byte);
    }
    Ok(escaped)
}
