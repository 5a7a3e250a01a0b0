//! What the source declares that leaves no trace in the code, but that a host wants by name.

use crate::lang::{Constant, Scalar, UserAttribute};
use crate::source::{Span, index_type};

index_type!(EnumId);

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: String,
    pub span: Span,
    pub scalar: Scalar,
    pub cases: Vec<Named<Constant>>,
    pub user_attributes: Vec<UserAttribute>,
}

#[derive(Clone, Debug)]
pub struct Named<T> {
    pub name: String,
    pub span: Span,
    pub value: T,
}

/// The value of a `static const`.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Number(Constant),
    /// A vector, a matrix's rows or an array. It isn't empty.
    List(Vec<Literal>),
}

/// Of all the user's modules, used or not.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub enums: Vec<Enum>,
    pub constants: Vec<Named<Literal>>,
}
