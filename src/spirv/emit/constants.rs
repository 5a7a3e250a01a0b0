//! The values that belong to no function.

use spirv::{Decoration, Op as Opcode, Word};

use super::Emitter;
use super::module::Words;
use crate::ir::{Instruction, Op, SpecializationConstant, Value};
use crate::lang::{Constant, Scalar};

pub fn literal(constant: Constant) -> Words {
    let bits = constant.bits();
    Words::from_slice(&[bits as Word, (bits >> 32) as Word][..constant.scalar.bits().div_ceil(32) as usize])
}

impl Emitter<'_> {
    pub(super) fn uint(&mut self, value: u32) -> Word {
        let ty = self.scalar_type(Scalar::U32);
        self.module.constant(Opcode::Constant, ty, &[value])
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Word {
        let ty = self.scalar_type(constant.scalar);
        match constant.scalar {
            Scalar::Bool if constant.is_true() => self.module.constant(Opcode::ConstantTrue, ty, &[]),
            Scalar::Bool => self.module.constant(Opcode::ConstantFalse, ty, &[]),
            _ => self.module.constant(Opcode::Constant, ty, &literal(constant)),
        }
    }

    /// A number in each of `count` components.
    pub(super) fn spread(&mut self, scalar: Scalar, count: u32, value: i64) -> Word {
        let component = self.constant(Constant::from_integer(scalar, value));
        if count == 1 {
            return component;
        }
        let ty = self.vector_type(scalar, count);
        self.module.constant(Opcode::ConstantComposite, ty, &[component; 4][..count as usize])
    }

    pub(super) fn id(&mut self, value: Value) -> Word {
        if self.ids[value.index()] != 0 {
            return self.ids[value.index()];
        }
        let Instruction { op, ty, ref args, .. } = self.program[value];
        let mut constant = |opcode: Opcode, first: &[Word]| {
            let operands = [first, &self.ids_of(args)].concat();
            let ty = self.ty(ty);
            self.module.constant(opcode, ty, &operands)
        };
        let id = match op {
            Op::Composite => constant(Opcode::ConstantComposite, &[]),
            Op::Zero => constant(Opcode::ConstantNull, &[]),
            Op::Undefined => constant(Opcode::Undef, &[]),
            Op::SpecializedOperation(opcode) => constant(Opcode::SpecConstantOp, &[opcode as Word]),
            Op::Constant(constant) => self.constant(constant),
            Op::Text(index) => self.module.string(&self.program.texts[index as usize]),
            Op::Specialization(index) => self.specialization(&self.program.specializations[index as usize]),
            // Each entry point that uses it must list it, so its id isn't kept here.
            Op::Global(global) => return self.global(global),
            _ => unreachable!("{op:?} is used before it is emitted"),
        };
        self.ids[value.index()] = id;
        id
    }

    pub(super) fn ids_of(&mut self, values: &[Value]) -> Words {
        let mut ids = Words::new();
        values.iter().for_each(|&value| ids.push(self.id(value)));
        ids
    }

    fn specialization(&mut self, constant: &SpecializationConstant) -> Word {
        let ty = Some(self.scalar_type(constant.default.scalar));
        let id = match constant.default.scalar {
            Scalar::Bool if constant.default.is_true() => self.module.declare(Opcode::SpecConstantTrue, ty, &[]),
            Scalar::Bool => self.module.declare(Opcode::SpecConstantFalse, ty, &[]),
            _ => self.module.declare(Opcode::SpecConstant, ty, &literal(constant.default)),
        };
        self.module.decorate(id, Decoration::SpecId, constant.id);
        self.module.name(id, &constant.name);
        id
    }
}
