//! One row of the tables: a call, the types that it takes, and what it must give.

use std::sync::LazyLock;

use regex::Regex;

use crate::numbers::{FLOATS, INTEGERS, Number, Scalar};

pub static OPERAND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[abc]\b").unwrap());

pub fn position(operand: &str) -> usize {
    usize::from(operand.as_bytes()[0] - b'a')
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Slang,
    Glsl,
}

/// How near a float must be, and for which operands.
#[derive(Clone, Copy, PartialEq)]
pub enum Accuracy {
    /// So many units in the last place, where the operands and the result are normal numbers or zero.
    Ulps(u32),
    /// The same for infinities and NaNs too. A device may take any subnormal number for zero.
    Everywhere(u32),
    /// For operands near 1 in size, the right formula in the right precision. Vulkan promises little more.
    Rough,
    /// Rough where the device computes it, and `Everywhere` for a `double`, where the library does.
    Transcendental,
}

#[derive(Clone, Copy)]
pub struct Operands<T> {
    pub a: T,
    pub b: T,
    pub c: T,
    pub scalar: Scalar,
}

/// `None` where the result is undefined.
type Reference = Box<dyn Fn(Operands<Number>) -> Option<Number>>;

pub struct Row {
    /// Of the operands `a`, `b` and `c`, whose type is `T`.
    pub call: String,
    /// How many of them it has.
    pub arity: usize,
    pub language: Language,
    pub types: &'static [Scalar],
    /// `None` for the operands' type.
    result: Option<Scalar>,
    accuracy: Accuracy,
    pub takes_vectors: bool,
    /// Whether it can be a constant's value.
    pub is_pure: bool,
    reference: Reference,
}

impl<T: Copy> Operands<T> {
    fn map<U>(self, convert: fn(T) -> U) -> Operands<U> {
        Operands { a: convert(self.a), b: convert(self.b), c: convert(self.c), scalar: self.scalar }
    }
}

pub fn row(call: &str, types: &'static [Scalar], accuracy: Accuracy, reference: Reference) -> Row {
    let arity = OPERAND.find_iter(call).map(|name| position(name.as_str()) + 1).max().unwrap_or(0);
    Row {
        call: call.into(),
        arity,
        language: Language::Slang,
        types,
        result: None,
        accuracy,
        takes_vectors: true,
        is_pure: true,
        reference,
    }
}

/// The result wraps around.
pub fn integer(call: &str, reference: fn(Operands<i128>) -> i128) -> Row {
    row(call, INTEGERS, Accuracy::Ulps(0), Box::new(move |x| Some(Number::Integer(reference(x.map(Number::integer))))))
}

pub fn float(call: &str, accuracy: Accuracy, reference: fn(Operands<f64>) -> f64) -> Row {
    row(call, FLOATS, accuracy, Box::new(move |x| Some(Number::Float(reference(x.map(Number::float))))))
}

impl Row {
    pub fn of(self, types: &'static [Scalar]) -> Row {
        Row { types, ..self }
    }

    pub fn gives(self, result: Scalar) -> Row {
        Row { result: Some(result), ..self }
    }

    pub fn in_glsl(self) -> Row {
        Row { language: Language::Glsl, takes_vectors: false, ..self }
    }

    pub fn only_scalars(self) -> Row {
        Row { takes_vectors: false, ..self }
    }

    pub fn with_effects(self) -> Row {
        Row { is_pure: false, ..self }
    }

    pub fn for_integers(self, is_defined: fn(Operands<i128>) -> bool) -> Row {
        let reference = self.reference;
        Row { reference: Box::new(move |x| is_defined(x.map(Number::integer)).then(|| reference(x))?), ..self }
    }

    pub fn for_floats(self, is_defined: fn(Operands<f64>) -> bool) -> Row {
        let reference = self.reference;
        Row { reference: Box::new(move |x| is_defined(x.map(Number::float)).then(|| reference(x))?), ..self }
    }

    pub fn result(&self, operand: Scalar) -> Scalar {
        self.result.unwrap_or(operand)
    }

    /// Whether the library computes it in a long function, which is never folded.
    pub fn is_routine(&self, operand: Scalar) -> bool {
        self.accuracy == Accuracy::Transcendental && operand == Scalar::F64
    }

    fn accuracy(&self, operand: Scalar) -> Accuracy {
        match self.accuracy {
            _ if self.is_routine(operand) => Accuracy::Everywhere(4),
            Accuracy::Transcendental => Accuracy::Rough,
            other => other,
        }
    }

    /// `None` where nothing is promised.
    pub fn expected(&self, operands: Operands<Number>) -> Option<Number> {
        let operand = operands.scalar;
        let result = self.result(operand);
        let used = &[operands.a, operands.b, operands.c][..self.arity];
        let exact = (self.reference)(operands)?;
        let expected = result.hold(exact);

        let is_subnormal = |number: &Number, scalar: Scalar| {
            scalar.is_float() && number.float() != 0.0 && number.float().abs() < scalar.least_normal()
        };
        if used.iter().any(|it| is_subnormal(it, operand)) || is_subnormal(&exact, result) {
            return None;
        }
        let is_near_one = |number: &Number| number.float() == 0.0 || (0.1..8.0).contains(&number.float().abs());
        match self.accuracy(operand) {
            Accuracy::Everywhere(_) => Some(expected),
            Accuracy::Rough if !used.iter().all(is_near_one) => None,
            _ => used.iter().chain([&expected]).all(|it| it.float().is_finite()).then_some(expected),
        }
    }

    pub fn accepts(&self, operand: Scalar, found: Number, expected: Number) -> bool {
        let (Number::Float(found), Number::Float(expected)) = (found, expected) else { return found == expected };
        let result = self.result(operand);
        let allowed = match self.accuracy(operand) {
            Accuracy::Ulps(count) | Accuracy::Everywhere(count) => f64::from(count) * result.ulp(expected),
            _ => result.epsilon().powf(if result == Scalar::F64 { 0.8 } else { 0.45 }) * expected.abs().max(1.0),
        };
        found == expected
            || found.is_nan() && expected.is_nan()
            || expected.is_finite() && (found - expected).abs() <= allowed
    }
}
