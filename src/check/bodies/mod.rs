//! Statements and expressions.

pub mod assembly;
pub mod call_errors;
pub mod calls;
pub mod construction;
pub mod conversions;
pub mod costs;
pub mod errors;
pub mod existentials;
pub mod expressions;
pub mod lambdas;
pub mod literals;
pub mod locals;
pub mod numeric;
pub mod operators;
pub mod overload_index;
pub mod overloads;
pub mod places;
pub mod selection;
pub mod statements;
