//! Files, spans and interned names.

mod files;
mod map;
mod symbol;

pub use files::{Confined, Disk, FileSystem, MemoryFiles};
pub use map::{Located, SourceFile, SourceMap, Span};
pub use symbol::{CURSOR, Ident, Interner, Symbol, sym};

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
