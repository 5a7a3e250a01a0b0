//! What differentiation needs of checking: `Differential` types, the signatures of derivatives, the rules that are written
//! by hand, and that no derivative is lost unnoticed. The derivatives themselves are made in `passes/differentiate`.

mod declarations;
mod flow;
mod functions;
mod loops;
mod rules;
mod types;

pub use functions::{DerivedKey, sweep_named};
