//! The types of cooperative values, and conversions between them.

use spirv::{Capability, Op as Opcode, Word};

use super::Emitter;
use super::conversions::conversion_opcode;
use super::module::Words;
use crate::ir::{Cooperative, Length, Tile};
use crate::lang::{Constant, Scalar};

impl Emitter<'_> {
    pub(super) fn cooperative_type(&mut self, cooperative: Cooperative) -> Word {
        let mut operands = Words::from_iter(cooperative.element().map(|element| self.scalar_type(element)));
        let opcode = match cooperative {
            Cooperative::Vector(_, count) if self.program.emulates_cooperative_vectors => {
                return self.shared_array(operands[0], Length::Fixed(count));
            }
            Cooperative::Vector(_, count) => {
                self.require(Capability::CooperativeVectorNV);
                operands.push(self.uint(count));
                Opcode::TypeCooperativeVectorNV
            }
            Cooperative::Matrix(element, Tile { scope, rows, columns, role }) => {
                match element {
                    Scalar::BFloat16 => self.require(Capability::BFloat16CooperativeMatrixKHR),
                    Scalar::E4M3 | Scalar::E5M2 => self.require(Capability::Float8CooperativeMatrixEXT),
                    _ => {}
                }
                operands.extend([self.uint(scope as u32), self.id(rows), self.id(columns), self.uint(role as u32)]);
                self.optional(Opcode::TypeCooperativeMatrixKHR)
            }
            Cooperative::TensorLayout { dimensions, clamp_mode } => {
                operands.extend([dimensions, clamp_mode].map(|it| self.uint(it.into())));
                self.optional(Opcode::TypeTensorLayoutNV)
            }
            Cooperative::TensorView { dimensions, has_dimensions, permutation } => {
                operands.extend([self.uint(dimensions.into()), self.constant(Constant::from_bool(has_dimensions))]);
                operands.extend(permutation[..dimensions.into()].iter().map(|&it| self.uint(it.into())));
                self.optional(Opcode::TypeTensorViewNV)
            }
        };
        self.module.shared_type(opcode, &operands)
    }

    pub(super) fn convert_cooperative(&mut self, value: Word, from: Cooperative, to: Cooperative) -> Word {
        let [have, want] = [from, to].map(|it| it.element().expect("only vectors and matrices are converted"));
        let changes_use = from.with_element(want) != to;
        let (opcode, next) = match conversion_opcode(have, want) {
            _ if from == to => return value,
            _ if have == want => (Opcode::CooperativeMatrixConvertNV, to),
            None => (Opcode::UConvert, from.with_element(Scalar::integer(want.bits(), false))),
            // The device may have neither type that lies between, so both change at once where they can.
            Some(opcode) if opcode != Opcode::Bitcast => (opcode, to),
            Some(opcode) => (opcode, from.with_element(want)),
        };
        if changes_use {
            self.require(Capability::CooperativeMatrixConversionsNV);
        }
        let ty = self.cooperative_type(next);
        let converted = self.compute(opcode, ty, &[value]);
        self.convert_cooperative(converted, next, to)
    }
}
