//! Declarations: entering them into scopes, and resolving their types, signatures and values on demand.

pub mod annotations;
pub mod contents;
pub mod declare;
pub mod extensions;
pub mod modifiers;
pub mod parameter_order;
pub mod signatures;
pub mod structs;
pub mod type_names;
pub mod variables;
