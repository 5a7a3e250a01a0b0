//! Changes the test shaders token by token. Whatever results must give diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..500000` picks the changes, and `SLANGISH_SHADERS` another folder of shaders.

mod generators;
mod support;

use std::path::Path;

use generators::Generated;
use generators::mutations::Mutations;
use slangish::MemoryFiles;
use support::trials::Trials;

fn compiles(shader: &Generated) -> bool {
    let files = MemoryFiles::default().with(&shader.name, &*shader.source);
    slangish::compile_with(&files, &[&shader.name], &shader.options).spirv.is_some()
}

#[test]
fn changed_shaders_give_diagnostics_or_valid_modules() {
    let folder =
        std::env::var("SLANGISH_SHADERS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shaders").into());
    let mutations = Mutations::of(Path::new(&folder), compiles);
    let mut trials = Trials::default();
    for seed in support::seeds(0..2000) {
        let shader = mutations.shader(seed);
        trials.compiles(seed, &shader.name, &shader.source, &shader.options);
    }
    trials.finish();
}
