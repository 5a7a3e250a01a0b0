//! Checked code as data: no syntax, and nothing left to resolve. The checker writes it, and all later phases only read it.

mod attributes;
mod conformance;
mod decls;
mod derivatives;
mod differentials;
mod display;
mod evaluate;
mod facts;
pub mod image;
mod known;
mod module;
mod names;
mod numeric;
mod packs;
mod places;
mod program;
mod sizes;
mod substitute;
mod terms;
mod tree;
mod types;

pub use attributes::{Argument, Attribute, Given};
pub use conformance::{Conformance, Conformances, Witness};
pub use decls::{
    Callable, Constraint, Decl, DeclId, DeclKind, Details, Field, Parameter, Passing, Signature, Slot, Storage,
    Variable, Visibility,
};
pub use derivatives::{Derivation, Relative};
pub use differentials::Differentials;
pub use evaluate::{Evaluate, Value};
pub use facts::{Constraints, Facts, Work};
pub use known::{Builtin, BuiltinType, Intrinsic, Known};
pub use module::{Definition, GLSL_LIBRARY, HLSL_LIBRARY, Import, LIBRARY, Module, ModuleId, Origin, Summary};
pub use names::{Fingerprint, Key, Scope};
pub use numeric::{Classes, Form, Numbers, Numeric, Reach, builtin_conformance};
pub use packs::{Items, Packs};
pub use places::{Overlap, is_same_place, overlap};
pub use program::Program;
pub use sizes::Sizes;
pub use substitute::Substitute;
pub use terms::{Terms, fold_term};
pub use tree::{
    AsmInstruction, AsmOperand, Body, Case, Catch, Expr, ExprKind, ExprRef, Exprs, Local, LocalId, Loop, Stmt, Target,
};
pub use types::{DeclRef, Type, TypeId, Types};

/// The questions that can be asked wherever [`Facts`] are at hand.
pub mod questions {
    pub use super::{
        Conformances as _, Differentials as _, Evaluate as _, Facts as _, Numbers as _, Packs as _, Sizes as _,
        Substitute as _, Terms as _,
    };
}
