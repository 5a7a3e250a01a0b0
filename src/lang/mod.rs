//! What every phase agrees on: scalars and their arithmetic, stages, semantics, dialects, and the languages' words.

mod annotations;
mod arithmetic;
mod derivatives;
mod dialect;
mod entry_rules;
mod flags;
pub mod formats;
mod generics;
mod math;
mod operators;
mod platform;
mod scalar;
pub mod semantics;
mod small_floats;
mod stage;
mod target;
pub mod words;

pub use annotations::{Annotations, Decorated, GROUP_SHARED_SPACE, Hint, Register, UserArgument, UserAttribute};
pub use arithmetic::{Lanes, Operation, apply};
pub use derivatives::{Pairing, Sweep};
pub use dialect::{Dialect, DxcRules, Language};
pub use entry_rules::{EntryRules, INTERLOCKS};
pub use flags::Flags;
pub use generics::{PackOp, Relation};
pub use math::{Math, MathInstruction};
pub use operators::{BinaryOp, UnaryOp};
pub use platform::Platform;
pub use scalar::{Constant, Scalar};
pub use semantics::Semantic;
pub(crate) use stage::{STAGE_NAMES, STAGE_SUFFIXES};
pub use stage::{Stage, is_glsl_file, stage_of_file};
pub use target::{
    CapabilitySet, DenormalModes, Denormals, Discard, Heaps, HitObjects, MemoryModel, Profile, Target, Version,
};
