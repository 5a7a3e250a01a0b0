//! The scalar types, their edge values, and how those are written and stored.

use half::f16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Scalar { Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64 }

use Scalar::*;

pub const INTEGERS: &[Scalar] = &[I8, U8, I16, U16, I32, U32, I64, U64];
pub const SIGNED: &[Scalar] = &[I8, I16, I32, I64];
pub const UNSIGNED: &[Scalar] = &[U8, U16, U32, U64];
pub const FLOATS: &[Scalar] = &[F16, F32, F64];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

impl Number {
    pub fn integer(self) -> i128 {
        match self {
            Number::Integer(value) => value,
            Number::Float(value) => value as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Number::Integer(value) => value as f64,
            Number::Float(value) => value,
        }
    }
}

impl Scalar {
    /// The same in Slang and in GLSL.
    #[rustfmt::skip]
    pub fn name(self) -> &'static str {
        ["bool", "int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "float16_t", "float", "double"][self as usize]
    }

    pub fn bits(self) -> u32 {
        [1, 8, 8, 16, 16, 32, 32, 64, 64, 16, 32, 64][self as usize]
    }

    pub fn is_float(self) -> bool {
        FLOATS.contains(&self)
    }

    pub fn is_signed(self) -> bool {
        SIGNED.contains(&self)
    }

    pub fn lowest(self) -> i128 {
        if self.is_signed() { -1 << (self.bits() - 1) } else { 0 }
    }

    pub fn highest(self) -> i128 {
        self.lowest() + (1 << self.bits()) - 1
    }

    pub fn wrap(self, value: i128) -> i128 {
        value.wrapping_sub(self.lowest()).rem_euclid(1 << self.bits()) + self.lowest()
    }

    /// The step from 1 to the next float.
    pub fn epsilon(self) -> f64 {
        match self {
            F16 => f16::EPSILON.into(),
            F32 => f32::EPSILON.into(),
            _ => f64::EPSILON,
        }
    }

    pub fn least_normal(self) -> f64 {
        match self {
            F16 => f16::MIN_POSITIVE.into(),
            F32 => f32::MIN_POSITIVE.into(),
            _ => f64::MIN_POSITIVE,
        }
    }

    pub fn greatest_float(self) -> f64 {
        match self {
            F16 => f16::MAX.into(),
            F32 => f32::MAX.into(),
            _ => f64::MAX,
        }
    }

    /// The step from this float to the next greater one.
    pub fn ulp(self, value: f64) -> f64 {
        let power_of_two = f64::from_bits(value.abs().max(self.least_normal()).to_bits() >> 52 << 52);
        power_of_two * self.epsilon()
    }

    /// To the nearest float, or to the even one of two.
    pub fn round(self, value: f64) -> f64 {
        if !value.is_finite() {
            return value;
        }
        let rounded = (value / self.ulp(value)).round_ties_even() * self.ulp(value);
        if rounded.abs() > self.greatest_float() { f64::INFINITY.copysign(value) } else { rounded }
    }

    /// The value that this type holds for a number. An integer wraps around.
    pub fn hold(self, number: Number) -> Number {
        match number {
            _ if self == Bool => Number::Integer((number.float() != 0.0).into()),
            Number::Integer(value) if self == F32 => Number::Float((value as f32).into()),
            _ if self.is_float() => Number::Float(self.round(number.float())),
            _ => Number::Integer(self.wrap(number.integer())),
        }
    }

    pub fn edges(self) -> Vec<Number> {
        let numbers: Vec<_> = if self.is_float() {
            let (least, greatest, step) = (self.least_normal(), self.greatest_float(), self.epsilon());
            let small = [0.0, -0.0, 0.25, 0.5, -0.5, 1.0, -1.0, 1.0 + step, 1.0 - step, 1.5, 2.5, -2.5, -3.0, 7.3];
            // The last two are just past a tie between two halves, and between two floats.
            let large = [100.0, -709.5, 65519.0, 3e9, 2049.001, 16777217.0 + 2e-7];
            let extreme = [least, greatest, -greatest, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
            small.into_iter().chain(large).chain(extreme).map(Number::Float).collect()
        } else {
            let top = 1 << (self.bits() - 1);
            let small = [0, 1, 2, 3, 7, -1, -2, -7, 100];
            // The last is just past a tie between two floats, by less than a double can hold.
            let wide = [top, top - 1, top + 1, 1 << (self.bits() / 2), 0x5a5a_5a5a_5a5a_5a5a, 1 << 60 | 1 << 36 | 1];
            small.into_iter().chain(wide).map(Number::Integer).collect()
        };
        let mut edges: Vec<Number> = Vec::new();
        for number in numbers.into_iter().map(|number| self.hold(number)) {
            if edges.iter().all(|&known| stored(known) != stored(number)) {
                edges.push(number);
            }
        }
        edges
    }

    /// Floats come from near zero, from near one, or from the whole range.
    pub fn any(self, random: &mut fastrand::Rng) -> Number {
        if !self.is_float() {
            return self.hold(Number::Integer((random.i64(..) >> random.u32(..64)).into()));
        }
        let signed = random.f64() * 2.0 - 1.0;
        let value = match random.u32(..6) {
            0 => signed,
            1 => signed * 8.0,
            2 => signed * 700.0,
            3 => 1.0 + signed * 0.5f64.powi(random.i32(0..50)),
            4 => f64::from(random.i32(-1_000_000..1_000_000)) * std::f64::consts::FRAC_PI_2,
            _ => self.greatest_float().powf(random.f64() * 2.0 - 1.0).copysign(signed),
        };
        self.hold(Number::Float(value))
    }

    /// A result: a float's own bits, or an integer widened to 64.
    pub fn read(self, word: u64) -> Number {
        match self {
            F16 => Number::Float(f16::from_bits(word as u16).into()),
            F32 => Number::Float(f32::from_bits(word as u32).into()),
            F64 => Number::Float(f64::from_bits(word)),
            _ if self.is_signed() => Number::Integer(word.cast_signed().into()),
            _ => Number::Integer(word.into()),
        }
    }
}

/// An operand, widened to 64 bits.
pub fn stored(number: Number) -> u64 {
    match number {
        Number::Integer(value) => value as u64,
        Number::Float(value) => value.to_bits(),
    }
}
