//! What the test runners share.

#![allow(dead_code, unused_imports)] // Each runner uses a part.

mod environment;
pub mod headers;
pub mod mutator;
pub mod process;
pub mod stages;
pub mod trials;

use std::io::Write;
use std::process::{Command, Output, Stdio};

pub use environment::*;
use slangish::{MemoryFiles, Options};

/// What spirv-val says against the module.
pub fn complaint(test: &str, words: &[u32], scalar_layout: bool) -> Option<String> {
    let mut command = Command::new(std::env::var_os("SLANGISH_SPIRV_VAL").unwrap_or("spirv-val".into()));
    command.args(["--target-env", "vulkan1.3", "-"]).args(scalar_layout.then_some("--scalar-block-layout"));
    let spawned = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.inspect_err(|_| skip(test, "spirv-val is not installed")).ok()?;
    child.stdin.take().unwrap().write_all(bytemuck::cast_slice(words)).unwrap();
    let output = child.wait_with_output().unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
}

pub fn spirv_val(test: &str, words: &[u32], scalar_layout: bool) {
    assert_eq!(complaint(test, words, scalar_layout), None, "{test}: spirv-val refuses the module");
}

/// Compiles from memory, and puts the module through spirv-val.
pub fn compile(test: &str, source: impl Into<Vec<u8>>, options: &Options) -> slangish::Output {
    let output = slangish::compile_with(&MemoryFiles::default().with("test.slang", source), &["test.slang"], options);
    assert!(output.diagnostics.iter().all(|it| it.name != "internal"), "{test}: {}", output.diagnostics[0]);
    output.spirv.iter().for_each(|words| spirv_val(test, words, true));
    output
}

pub fn module(test: &str, source: &str, options: &Options) -> Vec<u32> {
    let output = compile(test, source, options);
    output.spirv.unwrap_or_else(|| {
        panic!("{test}: {}\n{source}", output.diagnostics.iter().map(ToString::to_string).collect::<String>())
    })
}

/// Compiles a shader test through the library, as the command would in its folder.
pub fn compile_test<'a>(
    path: &'a std::path::Path,
    arguments: impl Iterator<Item = &'a str>,
    change: impl FnOnce(&mut Options),
) -> slangish::Output {
    let words = [path.file_name().unwrap().to_str().unwrap()].into_iter().chain(arguments);
    let mut line = slangish::CommandLine::parse(words).unwrap();
    change(&mut line.options);
    slangish::compile_with(&Within(path.parent().unwrap()), &line.inputs, &line.options)
}

pub fn slangish(folder: &std::path::Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_slangish")).current_dir(folder).args(arguments).output().unwrap()
}
