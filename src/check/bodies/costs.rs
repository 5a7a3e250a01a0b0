//! What each implicit conversion weighs in the ranking of overloads. The weights rank as slangc's do.

use crate::lang::{Constant, Scalar};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    weight: u32,
    /// How many interfaces are nearer than the one converted to.
    remoteness: u32,
    /// Settles ties among the library's overloads and GLSL's. Among a Slang program's own, a tie is ambiguous.
    detail: u32,
    /// The part of the weight that slangc doesn't count, which matters only among a program's own overloads.
    waived: u32,
}

impl Cost {
    pub const FREE: Cost = Cost::of(0);
    pub const UNWRAP_VECTOR: Cost = Cost::of(1);
    pub const SPREAD: Cost = Cost::of(2);
    pub const SPREAD_TO_MATRIX: Cost = Cost::of(10);
    pub const DEREFERENCE: Cost = Cost::of(10);
    const LITERAL: Cost = Cost::of(23);
    pub const FORGET_LENGTH: Cost = Cost::of(30);
    const LITERAL_TO_UNSIGNED: Cost = Cost::of(32);
    pub const TO_INTERFACE: Cost = Cost::of(50);
    const LITERAL_TO_SIGNED: Cost = Cost::of(81);
    /// Below this, a value keeps its representation.
    pub const CHANGE: Cost = Cost::of(100);
    const BOOL_TO_INT: Cost = Cost::of(120);
    pub const WIDEN: Cost = Cost::of(150);
    pub const TO_OPTIONAL: Cost = Cost::of(150);
    const TO_WIDER_SIGNED: Cost = Cost::of(200);
    const TO_UNSIGNED: Cost = Cost::of(250);
    const TO_SIGNED: Cost = Cost::of(300);
    pub const TO_FLOAT: Cost = Cost::of(400);
    const TO_HALF: Cost = Cost::of(500);
    pub const CONSTRUCTOR: Cost = Cost::of(500);
    pub const LOSSY: Cost = Cost::of(900);
    /// For what the language's own compiler wouldn't convert at all.
    pub const LAST_RESORT: Cost = Cost::of(10_000);
    /// To a scalar or a smaller matrix. It is more than a shorter vector costs.
    pub const TRUNCATION: Cost = Cost::of(30_000);

    pub const fn of(weight: u32) -> Cost {
        Cost { weight, remoteness: 0, detail: 0, waived: 0 }
    }

    pub fn of_interface(remoteness: usize) -> Cost {
        Cost { remoteness: remoteness as u32, ..Cost::TO_INTERFACE }
    }

    pub fn as_in_slangc(self) -> Cost {
        Cost { remoteness: self.remoteness, ..Cost::of(self.weight - self.waived) }
    }

    pub fn waivable(self) -> Cost {
        Cost { waived: self.weight, ..self }
    }

    /// `literal` is the value, if it is an integer that is written out.
    pub fn between(from: Scalar, to: Scalar, literal: Option<Constant>) -> Cost {
        if from == to {
            return Cost::FREE;
        }
        let kind = match literal {
            Some(value) if to.is_integer() && fits(value, to) => Cost::of_literal(from, to),
            _ if from == Scalar::Bool => Cost::of_bool(to),
            _ => Cost::of_number(from, to),
        };
        // The type that stays closest to 32 bits and keeps its kind wins a tie.
        let distance = to.bits().ilog2().abs_diff(5);
        let change = match to {
            Scalar::Bool => 10,
            _ if from.is_float() && !to.is_float() => 4 + u32::from(!to.is_signed()),
            _ if from.is_integer() && to.is_integer() => 3 * u32::from(from.is_signed() != to.is_signed()),
            _ => 0,
        };
        Cost { detail: distance + change, ..kind }
    }

    fn of_literal(from: Scalar, to: Scalar) -> Cost {
        match (from.is_signed(), to.is_signed()) {
            (true, false) => Cost::LITERAL_TO_UNSIGNED,
            (false, true) => Cost::LITERAL_TO_SIGNED,
            _ => Cost::LITERAL,
        }
    }

    fn of_bool(to: Scalar) -> Cost {
        match to {
            Scalar::I32 => Cost::BOOL_TO_INT,
            _ if to.is_float() => Cost::LOSSY,
            _ if to.is_signed() => Cost::TO_WIDER_SIGNED,
            _ => Cost::WIDEN,
        }
    }

    fn of_number(from: Scalar, to: Scalar) -> Cost {
        match to {
            _ if from.is_float() && to > from => Cost::WIDEN,
            _ if from.is_float() => Cost::LOSSY,
            Scalar::Bool => Cost::LOSSY,
            Scalar::F16 => Cost::TO_HALF,
            Scalar::F32 | Scalar::F64 => Cost::TO_FLOAT,
            _ if to.bits() < from.bits() => Cost::LOSSY,
            _ if from.is_signed() == to.is_signed() => Cost::WIDEN,
            _ if from.is_signed() => Cost::TO_UNSIGNED,
            _ if to.bits() > from.bits() => Cost::TO_WIDER_SIGNED,
            _ => Cost::TO_SIGNED,
        }
    }
}

impl std::ops::Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost {
            weight: self.weight + other.weight,
            remoteness: self.remoteness + other.remoteness,
            detail: self.detail + other.detail,
            waived: self.waived + other.waived,
        }
    }
}

/// Whether the type has bits enough for the literal, whatever becomes of its sign.
pub fn fits(literal: Constant, to: Scalar) -> bool {
    let value = literal.integer();
    let is_negative = value < 0 && literal.scalar.is_signed();
    let bits = if is_negative { 65 - value.leading_ones() } else { 64 - value.leading_zeros() };
    bits <= to.bits()
}

/// Whether GLSL converts implicitly, which it does only up the ranks and never from a `bool`.
pub fn is_promotion(from: Scalar, to: Scalar) -> bool {
    let outgrows_half = to == Scalar::F16 && from.bits() > 16;
    from == to || from != Scalar::Bool && from < to && !outgrows_half
}
