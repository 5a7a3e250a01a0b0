//! Looks at the code between passes.

use super::{FunctionId, Program, Value};

/// Picks out the instructions of some kind.
pub type Kind = fn(&Program, Value) -> bool;

#[derive(Default)]
pub struct Inspector {
    /// The pass after which the code is listed.
    shown: Option<String>,
    pub listing: String,
}

impl Inspector {
    pub fn showing(pass: Option<String>) -> Self {
        Inspector { shown: pass, listing: String::new() }
    }

    /// `removed` is what the pass guarantees to leave none of. A debug build verifies that, and the IR's invariants.
    pub fn after(&mut self, pass: &str, removed: Option<Kind>, program: &Program, functions: &[FunctionId]) {
        if cfg!(debug_assertions) {
            functions.iter().for_each(|&function| program.verify(&program[function], pass, removed));
        }
        if self.shown.as_deref() == Some(pass) {
            self.listing += &format!("// after {pass}\n");
            self.listing.extend(functions.iter().map(|&function| program.print(&program[function]) + "\n"));
        }
    }
}
