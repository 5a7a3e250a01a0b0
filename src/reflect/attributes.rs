//! The attributes that a shader defines for its host.

use crate::lang::{Constant, Scalar, UserArgument, UserAttribute};

/// A use of a struct that has `[__AttributeUsage]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attribute {
    /// Without `Attribute` at its end.
    pub name: String,
    /// One for each of that struct's fields.
    pub arguments: Vec<Argument>,
}

/// An argument of an [`Attribute`], as its field's type has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Argument {
    Text(String),
    Bool(bool),
    Integer(i128),
    Float(f64),
    /// A vector, or a matrix row by row.
    List(Vec<Argument>),
    /// A struct or an array, or a value that only linking settles.
    Other,
}

// So that layouts stay `Eq`. A NaN only makes two that are alike differ.
impl Eq for Argument {}

pub fn integer(value: Constant) -> i128 {
    if value.scalar == Scalar::U64 { value.bits().into() } else { value.integer().into() }
}

pub fn number(value: Constant) -> Argument {
    match value.scalar {
        Scalar::Bool => Argument::Bool(value.is_true()),
        scalar if scalar.is_float() => Argument::Float(value.float()),
        _ => Argument::Integer(integer(value)),
    }
}

pub fn attributes(written: &[UserAttribute]) -> Vec<Attribute> {
    let argument = |argument: &UserArgument| match argument {
        UserArgument::Text(text) => Argument::Text(text.clone()),
        UserArgument::Scalar(value) => number(*value),
        UserArgument::Numbers(values) => Argument::List(values.iter().copied().map(number).collect()),
        UserArgument::Other => Argument::Other,
    };
    let attribute = |it: &UserAttribute| Attribute {
        name: it.name.clone(),
        arguments: it.arguments.iter().map(argument).collect(),
    };
    written.iter().map(attribute).collect()
}
