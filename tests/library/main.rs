//! Every public declaration of the library, used with any types in any stage, gives diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..100000` goes round the library many times.

mod calls;
mod declarations;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use support::mutator::any_options;
use support::trials::Trials;

/// Most random uses are refused.
const ATTEMPTS: usize = 8;

#[test]
fn library_calls_give_diagnostics_or_valid_modules() {
    let (declarations, member_types, mut trials) =
        (declarations::all(), declarations::member_types(), Trials::default());
    let mut has_compiled = BTreeMap::new();
    for seed in support::seeds(0..400) {
        // A prime step spreads a short run over the whole library.
        let (mut random, index) = (fastrand::Rng::with_seed(seed), seed as usize * 7919 % declarations.len());
        *has_compiled.entry(index).or_default() |= (0..ATTEMPTS).any(|_| {
            let source = calls::shader(&mut random, &declarations[index], &member_types);
            trials.compiles(seed, "test.slang", &source, &any_options(&mut random))
        });
    }
    let unused: Vec<_> =
        has_compiled.iter().filter(|it: &(_, &bool)| !it.1).map(|it| &declarations[*it.0].head).collect();
    println!(
        "{} of {} declarations compiled; not these: {unused:#?}",
        has_compiled.len() - unused.len(),
        has_compiled.len()
    );
    trials.finish();
    assert!(unused.len() * 2 < has_compiled.len(), "too few of the calls compile");
}
