//! What every phase agrees on: the words of the languages, and what each one sets.

mod flags;
pub mod words;

pub use flags::Flags;
