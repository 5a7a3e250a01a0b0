//! Changes the test shaders token by token. Whatever results must give diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..500000` picks the changes, and `SLANGISH_SHADERS` another folder of shaders.

mod support;

use slangish::MemoryFiles;
use support::mutator::{Mutator, any_options};
use support::trials::Trials;

#[test]
fn changed_shaders_give_diagnostics_or_valid_modules() {
    let folder =
        std::env::var("SLANGISH_SHADERS").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shaders").into());
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name();
    let read = |entry: walkdir::DirEntry| {
        Some((format!("test.{}", entry.path().extension()?.to_str()?), std::fs::read_to_string(entry.path()).ok()?))
    };
    let compiles = |(name, source): &(String, String)| {
        slangish::compile_with(&MemoryFiles::default().with(name, &**source), &[name], &Default::default())
            .spirv
            .is_some()
    };
    // What `spirv_asm` spells out is the author's to get right.
    let shaders: Vec<_> = walk.into_iter().flatten().filter_map(read).filter(|it| !it.1.contains("spirv_")).collect();
    let sound: Vec<_> = shaders.iter().filter(|it| compiles(it)).collect();
    let mutator = Mutator::new(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib"));
    let mut trials = Trials::default();
    for seed in support::seeds(0..2000) {
        let mut random = fastrand::Rng::with_seed(seed);
        let other = &shaders[random.usize(..shaders.len())];
        let (name, original) = if seed % 8 == 0 { other } else { sound[random.usize(..sound.len())] };
        let source = (0..random.choice([1, 1, 2]).unwrap())
            .fold(original.clone(), |source, _| mutator.mutate(&mut random, &source, &other.1));
        trials.compiles(seed, name, &source, &any_options(&mut random));
    }
    trials.finish();
}
