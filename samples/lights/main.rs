//! Renders `lights.slang` to a PNG, or with the `window` feature and `--window`, to a window.
//!
//! `cargo run --release -p slangish-samples --example lights -- picture.png`

#[path = "../gpu.rs"]
mod gpu;
mod render;
mod scene;
#[cfg(feature = "window")]
mod window;

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
use lights as shader;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut renderer = render::Renderer::new()?;
    let path = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or("lights.png".into()));
    if path.as_os_str() == "--window" {
        #[cfg(feature = "window")]
        return window::show(renderer, std::env::args_os().nth(2).map(Into::into));
        #[cfg(not(feature = "window"))]
        return Err("a window needs `--features window`".into());
    }
    let pixels = renderer.draw(&scene::balls(), &scene::lamps(0.0))?;
    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, scene::SIZE[0], scene::SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(pixels)?;
    println!("wrote {}", path.display());
    Ok(())
}
