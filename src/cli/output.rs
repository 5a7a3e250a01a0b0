//! Writes what a compile made.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, Outcome};
use crate::{Disk, FileSystem};

pub fn print(bytes: &[u8]) -> Outcome {
    match std::io::stdout().write_all(bytes).and_then(|()| std::io::stdout().flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Failure::Environment(format!("can't write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Standard output, a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || std::fs::metadata(path).is_ok_and(|it| !it.is_file())
}

pub fn write(path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Outcome {
    refuse_input(path, sources)?;
    replace(path, bytes)
}

/// Writes none of them if one is an input, or two are the same file.
pub fn write_all(outputs: &[(PathBuf, Vec<u8>)], sources: &[PathBuf]) -> Outcome {
    for (index, (path, _)) in outputs.iter().enumerate() {
        refuse_input(path, sources)?;
        if outputs[..index].iter().any(|earlier| resolved(&earlier.0) == resolved(path)) && !is_stream(path) {
            return Err(Failure::Usage(format!("two outputs are both `{}`", path.display())));
        }
    }
    outputs.iter().try_for_each(|(path, bytes)| replace(path, bytes))
}

/// One spelling for a file that may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    Disk.identity(&std::path::absolute(path).unwrap_or(path.into()))
}

fn refuse_input(path: &Path, sources: &[PathBuf]) -> Outcome {
    if !path.exists() {
        return Ok(());
    }
    let target = Disk.identity(path);
    let may_be_target = |source: &&PathBuf| source.file_name() == target.file_name() || source.is_symlink();
    if sources.iter().filter(may_be_target).any(|source| Disk.identity(source) == target) {
        return Err(Failure::Usage(format!("the output `{}` is also an input", path.display())));
    }
    Ok(())
}

/// Replaces the file in one step, so that a failed or interrupted compile leaves the old one whole. `-` is standard output.
fn replace(path: &Path, bytes: &[u8]) -> Outcome {
    if path == Path::new("-") {
        return print(bytes);
    }
    let existing = std::fs::metadata(path).ok();
    let target = if existing.is_some() && path.is_symlink() { Disk.identity(path) } else { path.to_owned() };
    let replace = || {
        // A device or a pipe can't be replaced, only written to.
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return std::fs::write(path, bytes);
        }
        let mut file = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))?;
        // With its blocks reserved, ext4 doesn't hold up the rename to write the file out. It is only a hint.
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fallocate(&file, rustix::fs::FallocateFlags::empty(), 0, bytes.len() as u64);
        file.write_all(bytes)?;
        Ok(file.persist(&target).map(drop)?)
    };
    replace().map_err(|error| Failure::Environment(format!("can't write `{}`: {}", path.display(), error.kind())))
}
