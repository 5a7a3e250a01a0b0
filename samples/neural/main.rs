//! Trains the network of `neural.slang` on the device, and writes the picture beside what it has learnt.
//!
//! `cargo run --release -p slangish-samples --example neural -- picture.png`

#[path = "../gpu.rs"]
mod gpu;
mod trainer;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
use neural as shader;
use trainer::{SIDE, Trainer};

const STEPS: u32 = 1000;

fn main() -> gpu::Result<()> {
    let path = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or("neural.png".into()));
    let mut trainer = Trainer::new()?;
    for step in 1..=STEPS {
        let loss = trainer.step()?;
        if step == 1 || step % 100 == 0 {
            println!("step {step:4} of {STEPS}: loss {loss:.5}");
        }
    }
    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, 2 * SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(trainer.draw()?)?;
    println!("wrote {}", path.display());
    Ok(())
}
