//! A value of any type, taken from any place, changed in any way and put in any other, gives diagnostics or a valid module.
//!
//! `SLANGISH_SEEDS=0..100000` picks the shaders.

mod generators;
mod support;

use support::trials::Trials;

#[test]
fn values_moved_between_places_give_diagnostics_or_valid_modules() {
    let mut trials = Trials::default();
    for seed in support::seeds(0..1500) {
        let shader = generators::placements::shader(seed);
        trials.compiles(seed, &shader.name, &shader.source, &shader.options);
    }
    trials.finish();
}
