//! Every public declaration of the library, used with any types in any stage, gives diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..100000` goes round the library many times.

mod generators;
mod support;

use std::collections::BTreeMap;

use generators::library::Library;
use support::trials::Trials;

#[test]
fn library_calls_give_diagnostics_or_valid_modules() {
    let library = Library::read();
    let mut trials = Trials::default();
    let mut has_compiled = BTreeMap::new();
    for seed in support::seeds(0..400) {
        *has_compiled.entry(library.index(seed)).or_default() |=
            library.attempts(seed).any(|shader| trials.compiles(seed, &shader.name, &shader.source, &shader.options));
    }
    let unused: Vec<_> =
        has_compiled.iter().filter(|it: &(_, &bool)| !it.1).map(|it| &library.declarations[*it.0].head).collect();
    println!(
        "{} of {} declarations compiled; not these: {unused:#?}",
        has_compiled.len() - unused.len(),
        has_compiled.len()
    );
    trials.finish();
    assert!(unused.len() * 2 < has_compiled.len(), "too few of the calls compile");
}
