//! The types that generated programs use.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Int,
    Uint,
    Short,
    Long,
    Byte,
    SignedLong,
    Float,
    Bool,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// With its number of components.
    Numeric(Scalar, u32),
    Matrix(u32, u32),
    Array(Box<Type>, u32),
    Struct(usize),
}

pub const INT: Type = Type::Numeric(Scalar::Int, 1);
pub const BOOL: Type = Type::Numeric(Scalar::Bool, 1);

impl Scalar {
    pub fn random(rng: &mut Rng) -> Scalar {
        use Scalar::*;
        rng.choice([Int, Int, Int, Int, Uint, Uint, Float, Float, Float, Float, Bool, Short, Long, Byte, SignedLong])
            .unwrap()
    }
}

impl Type {
    pub fn scalars(&self, structs: &[Vec<Type>]) -> u32 {
        match self {
            Type::Numeric(_, count) => *count,
            Type::Matrix(rows, columns) => rows * columns,
            Type::Array(element, count) => element.scalars(structs) * count,
            Type::Struct(index) => structs[*index].iter().map(|field| field.scalars(structs)).sum(),
        }
    }

    /// It may be one of the first `structs`.
    pub fn random(rng: &mut Rng, structs: usize) -> Type {
        match rng.u32(..12) {
            0..5 => Type::Numeric(Scalar::random(rng), 1),
            5..8 => Type::Numeric(Scalar::random(rng), rng.u32(2..=4)),
            8 => Type::Matrix(rng.u32(2..=3), rng.u32(2..=4)),
            9 | 10 if structs > 0 => Type::Struct(rng.usize(..structs)),
            _ => Type::Array(Type::random(rng, structs / 2).into(), rng.u32(1..=3)),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Type::Numeric(scalar, count) => {
                let name =
                    ["int", "uint", "int16_t", "uint64_t", "uint8_t", "int64_t", "float", "bool"][scalar as usize];
                write!(formatter, "{name}{}", if count > 1 { count.to_string() } else { String::new() })
            }
            Type::Matrix(rows, columns) => write!(formatter, "float{rows}x{columns}"),
            Type::Array(element, count) => write!(formatter, "Array<{element}, {count}>"),
            Type::Struct(index) => write!(formatter, "S{index}"),
        }
    }
}
