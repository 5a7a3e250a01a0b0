//! Files, spans and interned names.

mod extent;
mod files;
mod map;
mod places;
mod readings;
mod symbol;

pub use extent::{Excerpt, Extent};
pub use files::{Confined, Disk, FileSystem, MemoryFiles};
pub use map::{Located, SourceFile, SourceMap, Span, Text};
pub use places::Places;
pub use readings::{FileId, Reading, Readings, is_absent};
pub use symbol::{CURSOR, Ident, Interner, Symbol, sym};

// Gives `LIBRARY_FILES`, with each one's path and text, and `LIBRARY_STAMP`.
include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The path of the text that a predefined macro has.
pub const COMMAND_LINE: &str = "<command line>";

/// Declares a typed index into a `Vec`.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[allow(dead_code, reason = "some indices are only compared")]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use index_type;

/// Declares an enum whose variants have spellings.
macro_rules! spelled_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$inner:meta])* $variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$inner])* $variant),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];

            pub fn from_name(name: &str) -> Option<$name> {
                match name {
                    $($text => Some($name::$variant),)*
                    _ => None,
                }
            }

            #[allow(dead_code, reason = "some are only read")]
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $text),* }
            }
        }
    };
}
pub(crate) use spelled_enum;
