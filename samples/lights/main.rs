//! Compiles `lights.slang` through the library, renders it offscreen, and writes a PNG.
//!
//! `cargo run --release --example lights -- picture.png`

mod render;
mod scene;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let compiled =
        slangish::compile(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/lights/lights.slang"), &Default::default());
    compiled.diagnostics.iter().for_each(|diagnostic| eprint!("{diagnostic}"));
    let pixels = render::render(&compiled.spirv.ok_or("the shader has errors")?, &scene::balls(), &scene::lamps())?;

    let path = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or("lights.png".into()));
    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, scene::SIZE[0], scene::SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(&pixels)?;
    println!("wrote {}", path.display());
    Ok(())
}
