//! Writes what a compile made.

use std::io::Write;
use std::path::{Path, PathBuf};

use rspirv::binary::Disassemble;

use super::flags::Call;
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

/// Replaces the file in one step, so that a failed or interrupted compile leaves the old one whole. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8], sources: &[PathBuf]) -> Outcome {
    if path == Path::new("-") {
        return print(bytes);
    }
    let existing = std::fs::metadata(path).ok();
    let target = if existing.is_some() { Disk.identity(path) } else { path.to_owned() };
    let may_be_target = |source: &&PathBuf| source.file_name() == target.file_name() || source.is_symlink();
    if existing.is_some() && sources.iter().filter(may_be_target).any(|source| Disk.identity(source) == target) {
        return Err(Failure::Usage(format!("the output `{}` is also an input", path.display())));
    }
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

pub fn require_distinct<'p>(paths: impl Iterator<Item = &'p PathBuf>) -> Outcome {
    let mut seen = std::collections::HashSet::new();
    let is_stream = |path: &Path| path == Path::new("-") || std::fs::metadata(path).is_ok_and(|it| !it.is_file());
    let mut files = paths.filter(|path| !is_stream(path));
    files
        .find(|path| !seen.insert(Disk.identity(path)))
        .map_or(Ok(()), |path| Err(Failure::Usage(format!("two outputs are both `{}`", path.display()))))
}

pub fn encode(words: &[u32], call: &Call) -> Result<Vec<u8>, Failure> {
    let bytes = match call.assembly {
        true => (crate::spirv::load(words)
            .map_err(|error| Failure::Environment(format!("can't disassemble the module: {error}")))?
            .disassemble()
            + "\n")
            .into_bytes(),
        false => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
    };
    call.embed_style.as_ref().map_or(Ok(bytes.clone()), |style| embed(&bytes, style, call).map(String::into_bytes))
}

/// The module as a C array.
fn embed(bytes: &[u8], style: &str, call: &Call) -> Result<String, Failure> {
    let (element, width) = match style {
        "u8" | "default" | "binary-text" | "text" => ("uint8_t", 1),
        "u16" => ("uint16_t", 2),
        "u32" => ("uint32_t", 4),
        "u64" => ("uint64_t", 8),
        _ => {
            return Err(Failure::Usage(format!(
                "`-source-embed-style {style}` is not supported; the choices are: u8, u16, u32, u64, text, binary-text"
            )));
        }
    };
    let name: String = call
        .embed_name
        .as_deref()
        .unwrap_or("data")
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
        .collect();
    let number = |chunk: &[u8]| {
        format!("0x{:01$x},", chunk.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte)), 2 * width)
    };
    let lines: Vec<_> = bytes
        .chunks(32)
        .map(|line| format!("    {}\n", line.chunks(width).map(number).collect::<Vec<_>>().join(" ")))
        .collect();
    Ok(format!(
        "const {element} {name}[] =\n{{\n{}}};\nconst size_t {name}_sizeInBytes = {};\n",
        lines.concat(),
        bytes.len()
    ))
}

/// A rule for Make or Ninja.
pub fn depfile(output: &Path, sources: &[PathBuf]) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy().replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace('\n', "\\n")
    };
    format!("{}: {}\n", escape(output), sources.iter().map(|source| escape(source)).collect::<Vec<_>>().join(" "))
}
