//! On generated programs, forward mode, backward mode and central differences must agree on the device.
//!
//! `SLANGISH_SEEDS=0..5000` picks the programs.

mod generators;
mod support;

use generators::derivatives::{self, COLUMNS, FIRST_RESULT, INPUTS};
use slangish::vulkan::{Binding, Device, Work};
use slangish::{MemoryFiles, Options};

fn is_near(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance * (1.0 + a.abs().max(b.abs()))
}

/// Gives how many of the slopes the differences could judge. They can't where a step crosses a kink or a jump.
fn judge(device: &mut Device, seed: u64, source: &str) -> Result<usize, String> {
    let mut options = Options::default();
    (options.optimize, options.debug_info) = (!seed.is_multiple_of(4), seed.is_multiple_of(4));
    let output = slangish::compile_with(&MemoryFiles::default().with("test.slang", source), &["test.slang"], &options);
    let words = output.spirv.ok_or_else(|| output.diagnostics.iter().map(ToString::to_string).collect::<String>())?;
    let mut work = Work { groups: [1; 3], ..Work::default() };
    work.bindings.insert((0, 0), Binding::Buffer(bytemuck::pod_collect_to_vec(&derivatives::inputs(seed))));
    let words = generators::programs::runner::forbid_unrolling(&words);
    device.execute(&words, &mut work).map_err(|error| error.diagnostics()[0].message.clone())?;
    let Binding::Buffer(bytes) = &work.bindings[&(0, 0)] else { unreachable!("it went in as a buffer") };
    let cells: Vec<f64> = bytemuck::pod_collect_to_vec(bytes);

    let mut judged = 0;
    for &[fine, coarse, forward, backward] in cells[FIRST_RESULT..].as_chunks::<COLUMNS>().0 {
        let is_smooth = is_near(fine, coarse, 1e-6);
        if !is_near(forward, backward, 1e-9) || is_smooth && !is_near(fine, forward, 1e-5) {
            return Err(format!("differences give {fine}, forward mode {forward}, and backward mode {backward}"));
        }
        judged += usize::from(is_smooth);
    }
    Ok(judged)
}

#[test]
fn both_sweeps_agree_with_central_differences() {
    let Some(mut device) = support::device("derivatives") else { return };
    let seeds = support::seeds(0..40);
    let (mut judged, mut faults) = (0, 0);
    for seed in seeds.clone() {
        let source = derivatives::shader(seed);
        match judge(&mut device, seed, &source) {
            Ok(count) => judged += count,
            Err(fault) => {
                let path = format!("{}/derivative-{seed}.slang", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&path, source).unwrap();
                println!("{path}: {fault}");
                faults += 1;
            }
        }
    }
    let slopes = seeds.count() * INPUTS;
    println!("{slopes} slopes, {judged} of them also against differences; {faults} programs with faults");
    assert_eq!(faults, 0);
    assert!(judged * 20 >= slopes * 19, "too few slopes were smooth enough to judge");
}
