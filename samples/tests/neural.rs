//! The network learns.

#[path = "../gpu.rs"]
mod gpu;
#[path = "../../tests/support/environment.rs"]
mod support;
#[path = "../neural/trainer.rs"]
mod trainer;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
use neural as shader;

#[test]
fn the_loss_falls_and_the_copy_is_like_the_picture() {
    let Some(mut device) = support::device("neural") else { return };
    device.validate(shader::SPIRV).unwrap();
    let mut trainer = trainer::Trainer::new().unwrap();
    let losses: Vec<_> = (0..150).map(|_| trainer.step().unwrap()).collect();
    assert!(losses[149] < losses[0] / 20.0, "{losses:?}");

    let rows = trainer.draw().unwrap().chunks(2 * 4 * trainer::SIDE as usize).map(|row| row.split_at(row.len() / 2));
    let differences: Vec<_> =
        rows.flat_map(|(wanted, learnt)| wanted.iter().zip(learnt)).map(|(a, b)| a.abs_diff(*b)).collect();
    let mean = differences.iter().map(|&it| f64::from(it)).sum::<f64>() / differences.len() as f64;
    assert!(mean < 10.0, "a channel is off by {mean} on average");
}
