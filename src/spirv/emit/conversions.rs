//! Conversions between numbers, and between pointers and their addresses.

use spirv::{Op as Opcode, Word};

use super::Emitter;
use crate::ir::{Ty, Value, binary_opcode};
use crate::lang::{BinaryOp, Scalar};

/// `None` for an unsigned integer that grows into a signed one, which takes two steps.
pub fn conversion_opcode(from: Scalar, to: Scalar) -> Option<Opcode> {
    Some(match (from.is_float(), to.is_float()) {
        (true, true) => Opcode::FConvert,
        (true, false) if to.is_signed() => Opcode::ConvertFToS,
        (true, false) => Opcode::ConvertFToU,
        (false, true) if from.is_signed() => Opcode::ConvertSToF,
        (false, true) => Opcode::ConvertUToF,
        _ if from.bits() == to.bits() => Opcode::Bitcast,
        _ if from.is_signed() => Opcode::SConvert,
        _ if !to.is_signed() => Opcode::UConvert,
        _ if to.bits() < from.bits() => Opcode::SConvert,
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn bitcast(&mut self, value: Value, to: Ty) -> Word {
        // A descriptor that is held as a value is two numbers already.
        if self.ty(self.program[value].ty) == self.ty(to) {
            return self.id(value);
        }
        self.plain(Opcode::Bitcast, to, &[value])
    }

    pub(super) fn convert(&mut self, value: Value, to: Ty) -> Word {
        let types = &self.program.types;
        if let Some((from, to)) = types.cooperative(self.program[value].ty).zip(types.cooperative(to)) {
            let id = self.id(value);
            return self.convert_cooperative(id, from, to);
        }
        match (types.lanes(self.program[value].ty), types.scalar_of(to)) {
            (Some((from, count)), Some(to)) => {
                let id = self.id(value);
                self.convert_lanes(id, from, to, count)
            }
            (None, Some(_)) => self.plain(Opcode::ConvertPtrToU, to, &[value]),
            (_, None) => self.plain(Opcode::ConvertUToPtr, to, &[value]),
        }
    }

    pub(super) fn convert_lanes(&mut self, value: Word, from: Scalar, to: Scalar, count: u32) -> Word {
        let result = self.vector_type(to, count);
        match (from, to) {
            _ if from == to => value,
            (Scalar::Bool, _) => {
                let [one, zero] = [1, 0].map(|number| self.spread(to, count, number));
                self.compute(Opcode::Select, result, &[value, one, zero])
            }
            (_, Scalar::Bool) => {
                let zero = self.spread(from, count, 0);
                self.compute(binary_opcode(BinaryOp::Ne, from), result, &[value, zero])
            }
            _ if let Some(opcode) = conversion_opcode(from, to) => self.compute(opcode, result, &[value]),
            _ => {
                let widened = self.convert_lanes(value, from, Scalar::integer(to.bits(), false), count);
                self.compute(Opcode::Bitcast, result, &[widened])
            }
        }
    }
}
