//! Scalars, vectors and matrices, and the library interfaces that they conform to without saying so.

use super::questions::*;
use super::{Facts, Known, Program, Type, TypeId};
use crate::lang::Scalar;

bitflags::bitflags! {
    /// What a scalar may be. A concrete one is exactly one of these.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Classes: u8 {
        const BOOL = 1;
        const SIGNED = 2;
        const UNSIGNED = 4;
        const FLOAT = 8;
        const INTEGER = 6;
        const BITS = 7;
        const NUMBER = 14;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Scalar,
    Vector(TypeId),
    Matrix(TypeId, TypeId),
    /// A generic parameter that may be any of the three.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Numeric {
    pub element: TypeId,
    pub classes: Classes,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Scalars,
    Vectors,
    Matrices,
}

/// Which built-in types conform to a library interface. Only they can conform to those that start with `__`.
pub fn builtin_conformance(interface: Known) -> Option<(Classes, Reach)> {
    Some(match interface {
        Known::BuiltinType => (Classes::all(), Reach::Scalars),
        Known::BuiltinArithmetic | Known::IAtomicable | Known::IArithmeticAtomicable | Known::IRangedValue => {
            (Classes::NUMBER, Reach::Scalars)
        }
        Known::BuiltinSigned => (Classes::SIGNED | Classes::FLOAT, Reach::Scalars),
        Known::BuiltinInteger | Known::IBitAtomicable => (Classes::INTEGER, Reach::Scalars),
        Known::BuiltinLogical => (Classes::BITS, Reach::Scalars),
        Known::BuiltinFloat | Known::BuiltinReal => (Classes::FLOAT, Reach::Scalars),
        Known::ITexelElement => (Classes::NUMBER, Reach::Vectors),
        Known::Values | Known::IComparable | Known::IDefaultInitializable => (Classes::all(), Reach::Matrices),
        Known::Numbers | Known::IArithmetic => (Classes::NUMBER, Reach::Matrices),
        Known::Integers | Known::IInteger => (Classes::INTEGER, Reach::Matrices),
        Known::Bits | Known::ILogical => (Classes::BITS, Reach::Matrices),
        Known::Floats | Known::IFloat | Known::IDifferentiable | Known::IDifferentiableArithmetic => {
            (Classes::FLOAT, Reach::Matrices)
        }
        _ => return None,
    })
}

impl<'a, F: Facts<'a>> Numbers<'a> for F {}

pub trait Numbers<'a>: Facts<'a> {
    fn numeric(&mut self, ty: TypeId) -> Option<Numeric> {
        let (element, form) = match self.types.get(ty) {
            Type::Scalar(scalar) => {
                let classes = match scalar {
                    Scalar::Bool => Classes::BOOL,
                    _ if scalar.is_float() => Classes::FLOAT,
                    _ if scalar.is_signed() => Classes::SIGNED,
                    _ => Classes::UNSIGNED,
                };
                return Some(Numeric { element: ty, classes, form: Form::Scalar });
            }
            Type::Vector(element, count) => (element, Form::Vector(count)),
            Type::Matrix(element, rows, columns) => (element, Form::Matrix(rows, columns)),
            _ if self.is_abstract(ty) => return self.abstract_numeric(ty),
            _ => return None,
        };
        // Whatever is in a vector must be a scalar by the time that it is instantiated.
        let classes = self.numeric(element).map_or(Classes::all(), |element| element.classes);
        Some(Numeric { element, classes, form })
    }

    fn conforms_as_builtin(&mut self, ty: TypeId, interface: TypeId) -> bool {
        let Some(known) = self.as_known(interface) else { return false };
        if self.as_enum(ty).is_some() {
            return matches!(known, Known::IComparable | Known::ILogical | Known::EnumType);
        }
        builtin_conformance(known).is_some_and(|(classes, reach)| {
            self.numeric(ty).is_some_and(|numeric| {
                let needed = match numeric.form {
                    Form::Scalar => Reach::Scalars,
                    Form::Vector(_) => Reach::Vectors,
                    _ => Reach::Matrices,
                };
                classes.contains(numeric.classes) && needed <= reach
            })
        })
    }

    /// The integer type behind an enum.
    fn enum_scalar(&mut self, ty: TypeId) -> Option<Scalar> {
        let instance = self.as_enum(ty)?;
        let written = self.bases(instance.decl).first().map(|&base| self.substitute(base, instance));
        Some(written.and_then(TypeId::as_scalar).unwrap_or(Scalar::I32))
    }
}

impl Program<'_> {
    pub fn with_element(&self, form: Form, element: TypeId) -> TypeId {
        match form {
            Form::Vector(count) => self.types.intern(Type::Vector(element, count)),
            Form::Matrix(rows, columns) => self.types.intern(Type::Matrix(element, rows, columns)),
            Form::Scalar | Form::Any => element,
        }
    }

    /// How many scalars it holds, if that is known.
    pub fn component_count(&self, form: Form) -> Option<i64> {
        match form {
            Form::Scalar => Some(1),
            Form::Vector(count) => self.types.as_integer(count),
            Form::Matrix(rows, columns) => Some(self.types.as_integer(rows)? * self.types.as_integer(columns)?),
            Form::Any => None,
        }
    }
}
