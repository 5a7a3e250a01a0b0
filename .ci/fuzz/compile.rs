//! Any text must give diagnostics that can be drawn, or a module that spirv-val accepts. Another platform may only refuse it.

#![no_main]

#[path = "../../tests/support/mutator.rs"]
mod mutator;

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use mutator::Mutator;
use slangish::{Format, MemoryFiles, Platform};

const PLATFORMS: [Platform; 5] = [Platform::Wgsl, Platform::Wgpu, Platform::Metal, Platform::Hlsl, Platform::Glsl];

static SEEN: Mutex<BTreeSet<Vec<u32>>> = Mutex::new(BTreeSet::new());

fn is_valid(words: &[u32]) -> bool {
    let mut command = Command::new(std::env::var_os("SLANGISH_SPIRV_VAL").unwrap_or("spirv-val".into()));
    command.args(["--target-env", "vulkan1.3", "--scalar-block-layout", "-"]);
    let mut child = command.stdin(Stdio::piped()).spawn().expect("spirv-val is on the path");
    child.stdin.take().unwrap().write_all(bytemuck::cast_slice(words)).unwrap();
    child.wait().unwrap().success()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // A stack that overflows leaves libFuzzer no room to save the input.
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/last-fuzzed"), text).expect("`target` exists");
    let mut options = mutator::any_options(&mut fastrand::Rng::with_seed(text.len() as u64));
    let has = |word: &str| String::from_utf8_lossy(text).contains(word);
    let stages = [("local_size", "a.comp"), ("gl_Position", "a.vert"), ("", "a.frag")];
    let name = stages.into_iter().find(|it| has("#version") && has(it.0)).map_or("a.slang", |it| it.1);
    let files = MemoryFiles::default().with(name, text);
    let output = slangish::compile_with(&files, &[name], &options);
    for diagnostic in output.diagnostics.iter().take(2) {
        [Format::Human, Format::Pretty].into_iter().for_each(|format| drop(diagnostic.render(format, false)));
    }
    // What inline SPIR-V spells out is the author's to get right.
    let is_ours = !has("spirv_") && !has("vk::ext_");
    if let Some(words) = output.spirv.filter(|words| is_ours && SEEN.lock().unwrap().insert(words.clone())) {
        assert!(is_valid(&words));
        options.platform = PLATFORMS[words.len() % PLATFORMS.len()];
        let translated = slangish::compile_with(&files, &[name], &options);
        assert!(translated.diagnostics.iter().all(|it| it.name != "internal"));
    }
});

// Most changes to single bytes get no further than the parser.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    static MUTATOR: LazyLock<Mutator> =
        LazyLock::new(|| Mutator::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../stdlib")));
    let Some(text) = str::from_utf8(&data[..size]).ok().filter(|_| seed % 3 > 0) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, room);
    };
    let changed = MUTATOR.mutate(&mut fastrand::Rng::with_seed(seed.into()), text, text);
    let size = changed.len().min(room);
    data[..size].copy_from_slice(&changed.as_bytes()[..size]);
    size
});
