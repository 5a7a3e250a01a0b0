//! Any text must give diagnostics that can be drawn, or a module that spirv-val accepts.

#![no_main]

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use slangish::{Format, MemoryFiles, Options};

static SEEN: Mutex<BTreeSet<Vec<u32>>> = Mutex::new(BTreeSet::new());

fn is_valid(words: &[u32]) -> bool {
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", "vulkan1.3", "--scalar-block-layout", "-"]);
    let mut child = command.stdin(Stdio::piped()).spawn().expect("spirv-val is on the path");
    child.stdin.take().unwrap().write_all(bytemuck::cast_slice(words)).unwrap();
    child.wait().unwrap().success()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut options = Options::default();
    options.optimize = !text.len().is_multiple_of(4);
    let name = if text.starts_with(b"#version") { ["a.comp", "a.frag", "a.vert"][text.len() % 3] } else { "a.slang" };
    let output = slangish::compile_with(&MemoryFiles::default().with(name, text), &[name], &options);
    for diagnostic in output.diagnostics.iter().take(2) {
        [Format::Human, Format::Pretty].into_iter().for_each(|format| drop(diagnostic.render(format, false)));
    }
    // What `spirv_asm` spells out is the author's to get right.
    let is_ours = !text.windows(6).any(|it| it == b"spirv_");
    if let Some(words) = output.spirv.filter(|words| is_ours && SEEN.lock().unwrap().insert(words.clone())) {
        assert!(is_valid(&words));
    }
});
