//! Compute shaders without undefined behaviour, and a way to run them.

mod expressions;
pub mod runner;
mod statements;
mod types;

use slangish::Options;
pub use statements::suits_slangc;

use super::Generated;

pub fn shader(seed: u64) -> Generated {
    let source = statements::program(seed);
    let options = options_for(&source);
    Generated::slang(source, options)
}

/// They follow from the text, so that a printed program is enough to repeat a fault.
pub fn options_for(source: &str) -> Options {
    let mut options = Options::default();
    options.spirv_version = (1, 3 + (source.matches("note").count() % 4) as u8);
    options
}
