//! Scalar types and arithmetic on their constants, shared by the checker and the optimiser.

use super::small_floats::SmallFloat;
use super::{BinaryOp, UnaryOp};

/// In order of rank: an operation on two of them happens in the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[rustfmt::skip]
pub enum Scalar { Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BFloat16, E4M3, E5M2 }

use Scalar::*;

impl Scalar {
    pub const ALL: [Scalar; 12] = [Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64];
    /// These have no arithmetic, so to the checker they are the library's structs. Only the IR has them as scalars.
    pub const SMALL_FLOATS: [Scalar; 3] = [BFloat16, E4M3, E5M2];

    #[rustfmt::skip]
    pub fn name(self) -> &'static str {
        ["bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double",
         "BFloat16", "FloatE4M3", "FloatE5M2"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Scalar> {
        let aliases = [("int32_t", I32), ("uint32_t", U32), ("float16_t", F16), ("float32_t", F32), ("float64_t", F64)];
        Scalar::ALL
            .map(|scalar| (scalar.name(), scalar))
            .into_iter()
            .chain(aliases)
            .find(|row| row.0 == name)
            .map(|row| row.1)
    }

    /// A `bool` in memory takes 32.
    pub fn bits(self) -> u32 {
        [32, 8, 8, 16, 16, 32, 32, 64, 64, 16, 32, 64, 16, 8, 8][self as usize]
    }

    pub fn bytes(self) -> u32 {
        self.bits() / 8
    }

    pub fn is_float(self) -> bool {
        self >= F16
    }

    fn small_float(self) -> Option<SmallFloat> {
        match self {
            BFloat16 => Some(SmallFloat::BFLOAT16),
            E4M3 => Some(SmallFloat::E4M3),
            E5M2 => Some(SmallFloat::E5M2),
            _ => None,
        }
    }

    pub fn is_small_float(self) -> bool {
        self > F64
    }

    pub fn is_integer(self) -> bool {
        self != Bool && !self.is_float()
    }

    pub fn is_signed(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    pub fn integer(bits: u32, signed: bool) -> Scalar {
        Scalar::ALL[2 * (bits / 8).ilog2() as usize + if signed { 1 } else { 2 }]
    }
}

/// An integer is held extended to 64 bits; a float as the `f64` of its rounded value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constant {
    pub scalar: Scalar,
    raw: u64,
}

impl std::hash::Hash for Constant {
    /// Round floats differ only in their highest bits, which a fast hasher would lose.
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.scalar, self.raw ^ self.raw >> 32).hash(state);
    }
}

impl Constant {
    pub fn from_integer(scalar: Scalar, value: i64) -> Constant {
        let spare = 64 - scalar.bits();
        let raw = match scalar {
            Bool => u64::from(value != 0),
            // By way of an `f64` it would be rounded twice.
            F32 => return Constant::from_float(F32, (value as f32).into()),
            _ if scalar.is_float() => return Constant::from_float(scalar, value as f64),
            _ if scalar.is_signed() => (value << spare >> spare) as u64,
            _ => (value as u64) << spare >> spare,
        };
        Constant { scalar, raw }
    }

    pub fn from_float(scalar: Scalar, value: f64) -> Constant {
        let rounded = match scalar {
            F16 => nearest_half(value),
            F32 => f64::from(value as f32),
            F64 => value,
            _ if let Some(format) = scalar.small_float() => format.decode(format.encode(value)),
            Bool => return Constant::from_bool(value != 0.0),
            U64 if value >= 0.0 => return Constant { scalar, raw: value as u64 },
            _ => return Constant::from_integer(scalar, value as i64),
        };
        Constant { scalar, raw: rounded.to_bits() }
    }

    /// As it is held, for storing.
    pub fn raw(self) -> u64 {
        self.raw
    }

    pub fn from_raw(scalar: Scalar, raw: u64) -> Constant {
        Constant { scalar, raw }
    }

    pub fn from_bool(value: bool) -> Constant {
        Constant { scalar: Bool, raw: value.into() }
    }

    /// `None` for a NaN, whose payload wouldn't survive.
    pub fn from_bits(scalar: Scalar, bits: u64) -> Option<Constant> {
        let value = match scalar {
            F16 => half::f16::from_bits(bits as u16).to_f64(),
            F32 => f32::from_bits(bits as u32).into(),
            F64 => f64::from_bits(bits),
            _ if let Some(format) = scalar.small_float() => format.decode(bits),
            _ => return Some(Constant::from_integer(scalar, bits as i64)),
        };
        (!value.is_nan()).then(|| Constant::from_float(scalar, value))
    }

    /// Signed integers are extended, as SPIR-V wants of narrow ones.
    pub fn bits(self) -> u64 {
        match self.scalar {
            F16 => half::f16::from_f64(self.float()).to_bits().into(),
            F32 => (self.float() as f32).to_bits().into(),
            scalar if let Some(format) = scalar.small_float() => format.encode(self.float()),
            _ => self.raw,
        }
    }

    pub fn integer(self) -> i64 {
        if self.scalar.is_float() { self.float() as i64 } else { self.raw as i64 }
    }

    pub fn float(self) -> f64 {
        match self.scalar {
            scalar if scalar.is_float() => f64::from_bits(self.raw),
            U64 => self.raw as f64,
            _ => self.raw as i64 as f64,
        }
    }

    pub fn is_true(self) -> bool {
        self.float() != 0.0
    }

    pub fn convert(self, to: Scalar) -> Constant {
        match (self.scalar, to) {
            (U64, F32) => Constant::from_float(F32, (self.raw as f32).into()),
            (from, _) if from.is_float() || from == U64 && to.is_float() => Constant::from_float(to, self.float()),
            _ => Constant::from_integer(to, self.integer()),
        }
    }

    pub fn unary(self, op: UnaryOp) -> Constant {
        match op {
            UnaryOp::Plus => self,
            UnaryOp::Negate if self.scalar.is_float() => Constant::from_float(self.scalar, -self.float()),
            UnaryOp::Negate => Constant::from_integer(self.scalar, self.integer().wrapping_neg()),
            UnaryOp::Complement if self.scalar != Bool => Constant::from_integer(self.scalar, !self.integer()),
            UnaryOp::Not | UnaryOp::Complement => Constant::from_bool(!self.is_true()),
        }
    }

    /// With the sign of the divisor.
    pub fn floored_remainder(self, divisor: Constant) -> Option<Constant> {
        let rest = self.binary(BinaryOp::Rem, divisor)?;
        let is_opposed = rest.is_true() && (rest.integer() < 0) != (divisor.integer() < 0);
        if is_opposed { rest.binary(BinaryOp::Add, divisor) } else { Some(rest) }
    }

    /// `None` for an integer division by zero.
    pub fn binary(self, op: BinaryOp, other: Constant) -> Option<Constant> {
        let scalar = self.scalar;
        if scalar.is_float() {
            let (a, b) = (self.float(), other.float());
            let value = match op {
                BinaryOp::Add => a + b,
                BinaryOp::Sub => a - b,
                BinaryOp::Mul => a * b,
                BinaryOp::Div => a / b,
                BinaryOp::Rem => a % b,
                _ => return Some(Constant::from_bool(op.on_ordering(a.partial_cmp(&b)))),
            };
            return Some(Constant::from_float(scalar, value));
        }
        let right = other.raw;
        let value = match op {
            // Undefined on the device; slangc's constants shift every bit out.
            _ if op.shifts() && right >= scalar.bits().into() => {
                -i64::from(op == BinaryOp::Shr && scalar.is_signed() && self.integer() < 0)
            }
            BinaryOp::Div if scalar == U64 => self.raw.checked_div(right)? as i64,
            BinaryOp::Rem if scalar == U64 => self.raw.checked_rem(right)? as i64,
            BinaryOp::Shr if scalar == U64 => (self.raw >> right) as i64,
            _ if scalar == U64 && op.compares() => op.on_ordering(Some(self.raw.cmp(&right))).into(),
            _ => op.on_integers(self.integer(), right as i64)?,
        };
        Some(Constant::from_integer(if op.compares() { Bool } else { scalar }, value))
    }
}

/// `f16::from_f64` doesn't look at the low 32 bits, which can break a tie. So one bit above them stands for them.
fn nearest_half(value: f64) -> f64 {
    let has_low_bits = value.is_finite() && value.to_bits() as u32 != 0;
    half::f16::from_f64(f64::from_bits(value.to_bits() | u64::from(has_low_bits) << 32)).to_f64()
}

impl std::fmt::Display for Constant {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.scalar {
            Bool => self.is_true().fmt(formatter),
            scalar if scalar.is_float() => write!(formatter, "{:?}", self.float()),
            U64 => self.raw.fmt(formatter),
            _ => self.integer().fmt(formatter),
        }
    }
}
