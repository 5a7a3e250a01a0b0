//! Judges made-up shaders, each of which must give a valid module, or diagnostics that point into it, and the same
//! diagnostics at another level of optimisation and debug information. One that compiles goes to another platform too.
//!
//! spirv-val judges. With `SLANGISH_ON_DEVICE` set, so does the validator, which also knows the device's limits.

use std::collections::HashSet;
use std::path::Path;

use slangish::vulkan::Error;
use slangish::{Diagnostic, MemoryFiles, Options, Output, Platform};

#[derive(Default)]
pub struct Trials {
    modules: HashSet<Vec<u32>>,
    faults: usize,
}

fn complaint(words: &[u32]) -> Option<String> {
    super::complaint("trials", words, true).or_else(|| {
        std::env::var_os("SLANGISH_ON_DEVICE")?;
        let Err(Error::Invalid(reasons)) = super::device("trials")?.validate(words) else { return None };
        Some(reasons[0].message.clone())
    })
}

fn at_another_level(options: &Options, seed: u64) -> Options {
    let mut other = options.clone();
    other.optimize ^= seed % 3 != 2;
    other.debug_info ^= seed % 3 != 1;
    other
}

fn for_a_platform(options: &Options, seed: u64) -> Options {
    use Platform::*;
    let mut other = options.clone();
    other.platform = fastrand::Rng::with_seed(seed).choice([Wgsl, Wgpu, Metal, Hlsl, Glsl]).unwrap();
    other
}

fn messages(output: &Output) -> Vec<String> {
    output.diagnostics.iter().map(ToString::to_string).collect()
}

impl Trials {
    /// A fault is printed and its shader saved, and the run goes on.
    pub fn compiles(&mut self, seed: u64, name: &str, source: &str, options: &Options) -> bool {
        let files = MemoryFiles::default().with(name, source);
        let output = slangish::compile_with(&files, &[name], options);
        let other = slangish::compile_with(&files, &[name], &at_another_level(options, seed));
        let translated =
            output.has_module().then(|| slangish::compile_with(&files, &[name], &for_a_platform(options, seed)));
        let mut diagnostics = output.diagnostics.iter().chain(translated.iter().flat_map(|it| &it.diagnostics));
        diagnostics.clone().for_each(|it| assert!(!it.to_string().is_empty()));
        let is_placed = |it: &Diagnostic| {
            it.labels.first().map_or(it.name == "limit", |label| label.location.path() == Path::new(name))
        };
        let ours = diagnostics.find(|it| it.name == "internal" || !is_placed(it));
        let fresh = output.spirv.as_ref().filter(|&words| self.modules.insert(words.clone()));
        let differs = (messages(&output) != messages(&other)).then(|| "the verdict depends on -O or -g".into());
        if let Some(fault) = ours.map(|it| it.message.clone()).or(differs).or_else(|| complaint(fresh?)) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{seed}-{name}"));
            println!("{}: {}", path.display(), fault.lines().next().unwrap_or_default());
            std::fs::write(path, format!("{source}\n// {options:?}\n")).unwrap();
            self.faults += 1;
        }
        output.spirv.is_some()
    }

    pub fn finish(self) {
        println!("{} distinct modules, {} faults", self.modules.len(), self.faults);
        assert!(self.faults == 0 && !self.modules.is_empty());
    }
}
