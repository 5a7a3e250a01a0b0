//! Buffers that are declared as words, since no type has their layout, or since they are read as several.

use naga::{AtomicFunction, BinaryOperator as Binary, Expression, MathFunction};

use super::body::Index;
use super::stored::REGISTER;
use super::{Expr, Result, Translator};
use crate::ir::{Shape, Ty};
use crate::lang::Scalar;
use crate::layout::Layout;

/// What the array holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    Plain,
    Atomic,
    /// Four to an element, in a uniform buffer.
    Registers,
}

#[derive(Clone, Copy)]
pub struct Raw {
    array: Expr,
    words: Words,
    layout: Layout,
    /// The place is the sum of these three.
    whole_words: Option<Expr>,
    bytes: Option<Expr>,
    offset: u32,
    /// Between the components of a row that isn't stored as a vector.
    spread: Option<u32>,
}

impl Raw {
    pub fn start(array: Expr, words: Words, layout: Layout) -> Raw {
        Raw { array, words, layout, whole_words: None, bytes: None, offset: 0, spread: None }
    }

    fn after(self, bytes: u32) -> Raw {
        Raw { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl Translator<'_> {
    pub(super) fn raw_part(&mut self, raw: Raw, whole: Ty, index: Index) -> Raw {
        let types = &self.program.types;
        let measure = self.layouts.measure(types, whole, raw.layout);
        let position = if let Index::Known(known) = index { known } else { 0 };
        let layout = self.layouts.of_part(types, whole, raw.layout, position);
        let (stride, spread) = match types.get(whole) {
            Shape::Struct(_) => return Raw { layout, ..raw.after(measure.offsets[position as usize]) },
            Shape::Vector(scalar, _) => (raw.spread.unwrap_or(raw.layout.stored(scalar).bytes()), None),
            shape if raw.layout.spreads(shape) => (0, Some(REGISTER)),
            Shape::Matrix(scalar, ..) if types.is_native_matrix(whole) && !raw.layout.row_major => {
                (scalar.bytes(), Some(measure.stride))
            }
            _ => (measure.stride, None),
        };
        let raw = Raw { layout, spread, ..raw };
        let Index::Dynamic(index) = index else { return raw.after(position.wrapping_mul(stride)) };
        let index = self.cast(index, naga::Scalar::U32);
        let mut sum = |earlier: Option<Expr>, factor: u32| {
            let step = if factor == 1 { index } else { self.with_uint(Binary::Multiply, index, factor) };
            Some(earlier.map_or(step, |earlier| self.binary(Binary::Add, earlier, step)))
        };
        match stride.is_multiple_of(4) {
            true => Raw { whole_words: sum(raw.whole_words, stride / 4), ..raw },
            false => Raw { bytes: sum(raw.bytes, stride), ..raw },
        }
    }

    /// A pointer to the word that holds the place.
    pub(super) fn word(&mut self, raw: Raw) -> Expr {
        let rest = raw.bytes.map(|bytes| {
            let bytes = self.with_uint(Binary::Add, bytes, raw.offset);
            self.with_uint(Binary::Divide, bytes, 4)
        });
        let index = match (raw.whole_words, rest) {
            (None, None) => Index::Known(raw.offset / 4),
            (Some(words), None) if raw.offset < 4 => Index::Dynamic(words),
            (Some(words), None) => Index::Dynamic(self.with_uint(Binary::Add, words, raw.offset / 4)),
            (None, Some(rest)) => Index::Dynamic(rest),
            (Some(words), Some(rest)) => Index::Dynamic(self.binary(Binary::Add, words, rest)),
        };
        if raw.words != Words::Registers {
            return self.part(raw.array, index);
        }
        let [register, lane] = match index {
            Index::Known(word) => [word / 4, word % 4].map(Index::Known),
            Index::Dynamic(word) => {
                [Binary::Divide, Binary::Modulo].map(|op| Index::Dynamic(self.with_uint(op, word, 4)))
            }
        };
        let register = self.part(raw.array, register);
        self.part(register, lane)
    }

    /// Where in its word a narrow number starts.
    fn first_bit(&mut self, raw: Raw) -> Expr {
        let Some(bytes) = raw.bytes else { return self.uint(raw.offset % 4 * 8) };
        let bytes = self.with_uint(Binary::Add, bytes, raw.offset);
        let within = self.with_uint(Binary::Modulo, bytes, 4);
        self.with_uint(Binary::Multiply, within, 8)
    }

    fn stored_bits(&self, raw: Raw, scalar: Scalar) -> Result<u32> {
        match scalar {
            Scalar::F64 => self
                .not_yet("a `double` in a buffer of this layout", "keep the doubles in a `StructuredBuffer<double>`"),
            _ => Ok(raw.layout.stored(scalar).bits()),
        }
    }

    pub(super) fn load_raw(&mut self, raw: Raw, scalar: Scalar) -> Result<Expr> {
        let (target, bits) = (self.scalar(scalar)?, self.stored_bits(raw, scalar)?);
        let pointer = self.word(raw);
        let mut word = self.read(pointer);
        if bits < 32 {
            let first = self.first_bit(raw);
            word = self.binary(Binary::ShiftRight, word, first);
            word = self.with_uint(Binary::And, word, (1 << bits) - 1);
        } else if bits == 64 {
            let pointer = self.word(raw.after(4));
            let (high, pair) = (self.read(pointer), self.numbers_type(naga::Scalar::U32, 2));
            word = self.compose(pair, vec![word, high]);
        }
        Ok(match scalar {
            Scalar::U32 => word,
            Scalar::Bool => self.with_uint(Binary::NotEqual, word, 0),
            Scalar::F16 => {
                let pair = self.call(MathFunction::Unpack2x16float, &[word]);
                let first = self.part_at(pair, 0);
                self.cast(first, target)
            }
            _ if bits < 32 => self.cast(word, target),
            _ if bits == 64 => self.regrouped(word, (Scalar::U32, 2), scalar)?,
            _ => self.bitcast(word, target, 1),
        })
    }

    pub(super) fn store_raw(&mut self, raw: Raw, scalar: Scalar, value: Expr) -> Result<()> {
        let (bits, pointer) = (self.stored_bits(raw, scalar)?, self.word(raw));
        let word = match scalar {
            Scalar::U32 => value,
            Scalar::F16 => {
                let wide = self.cast(value, naga::Scalar::F32);
                let pair = self.splat(wide, 2);
                self.call(MathFunction::Pack2x16float, &[pair])
            }
            _ if bits < 32 || scalar == Scalar::Bool => self.cast(value, naga::Scalar::U32),
            _ if bits == 64 => self.regrouped(value, (scalar, 1), Scalar::U32)?,
            _ => self.bitcast(value, naga::Scalar::U32, 1),
        };
        if bits == 64 {
            for (pointer, half) in [(pointer, 0), (self.word(raw.after(4)), 1)] {
                let half = self.part_at(word, half);
                self.assign(pointer, half);
            }
        } else if bits == 32 {
            self.assign(pointer, word);
        } else {
            // Another invocation may be writing the rest of the word.
            let (first, ones) = (self.first_bit(raw), self.uint((1 << bits) - 1));
            let word = self.binary(Binary::And, word, ones);
            let [mask, word] = [ones, word].map(|it| self.binary(Binary::ShiftLeft, it, first));
            let others = self.add(Expression::Unary { op: naga::UnaryOperator::BitwiseNot, expr: mask });
            self.atomic_step(pointer, AtomicFunction::And, others, naga::Scalar::U32);
            self.atomic_step(pointer, AtomicFunction::InclusiveOr, word, naga::Scalar::U32);
        }
        Ok(())
    }

    pub(super) fn raw_length(&mut self, raw: Raw, array: Ty) -> Expr {
        let stride = self.layouts.measure(&self.program.types, array, raw.layout).stride.max(1);
        let words = self.add(Expression::ArrayLength(raw.array));
        if (raw.offset, stride) == (0, 4) {
            return words;
        }
        let bytes = self.with_uint(Binary::Multiply, words, 4);
        let bytes = self.with_uint(Binary::Subtract, bytes, raw.offset);
        self.with_uint(Binary::Divide, bytes, stride)
    }
}
