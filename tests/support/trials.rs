//! Judges made-up shaders, each of which must give a valid module, or diagnostics that point into it.
//!
//! spirv-val judges. With `SLANGISH_ON_DEVICE` set, so does the validator, which also knows the device's limits.

use std::collections::HashSet;
use std::path::Path;

use slangish::vulkan::Error;
use slangish::{Diagnostic, MemoryFiles, Options};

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

impl Trials {
    /// A fault is printed and its shader saved, and the run goes on.
    pub fn compiles(&mut self, seed: u64, name: &str, source: &str, options: &Options) -> bool {
        let output = slangish::compile_with(&MemoryFiles::default().with(name, source), &[name], options);
        output.diagnostics.iter().for_each(|it| assert!(!it.to_string().is_empty()));
        let is_placed = |it: &Diagnostic| {
            it.labels.first().map_or(it.name == "limit", |label| label.location.path() == Path::new(name))
        };
        let ours = output.diagnostics.iter().find(|it| it.name == "internal" || !is_placed(it));
        let fresh = output.spirv.as_ref().filter(|&words| self.modules.insert(words.clone()));
        if let Some(fault) = ours.map(|it| it.message.clone()).or_else(|| complaint(fresh?)) {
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
