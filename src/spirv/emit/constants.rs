//! The values that belong to no function.

use rspirv::dr::Operand;
use spirv::{Decoration, Op as Opcode, Word};

use super::Emitter;
use crate::ir::{Op, Value};
use crate::lang::{Constant, Scalar};

pub fn literal(constant: Constant) -> Vec<Word> {
    let bits = constant.bits();
    [bits as u32, (bits >> 32) as u32][..1 + usize::from(constant.scalar.bits() == 64)].to_vec()
}

impl Emitter<'_> {
    pub(super) fn uint(&mut self, value: u32) -> Word {
        self.constant(Constant::from_integer(Scalar::U32, value.into()))
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Word {
        let ty = self.scalar_type(constant.scalar);
        match constant.scalar {
            Scalar::Bool => self.declare_once(
                if constant.is_true() { Opcode::ConstantTrue } else { Opcode::ConstantFalse },
                ty,
                &[],
            ),
            _ => self.declare_once(Opcode::Constant, ty, &literal(constant)),
        }
    }

    /// A number in each of `count` components.
    pub(super) fn spread(&mut self, scalar: Scalar, count: u32, value: i64) -> Word {
        let (component, ty) = (self.constant(Constant::from_integer(scalar, value)), self.vector_type(scalar, count));
        if count == 1 {
            component
        } else {
            self.declare_once(Opcode::ConstantComposite, ty, &[component; 4][..count as usize])
        }
    }

    pub(super) fn id(&mut self, value: Value) -> Word {
        let (op, ty) = (self.program[value].op, self.program[value].ty);
        match op {
            Op::Global(global) => return self.global(global),
            _ if self.ids[value.index()] != 0 => return self.ids[value.index()],
            _ => {}
        }
        let id = match op {
            Op::Constant(constant) => self.constant(constant),
            Op::Composite | Op::Zero | Op::Undefined => {
                let parts: Vec<_> = self.program[value].args.clone().into_iter().map(|part| self.id(part)).collect();
                let opcode = if op == Op::Composite {
                    Opcode::ConstantComposite
                } else if op == Op::Zero {
                    Opcode::ConstantNull
                } else {
                    Opcode::Undef
                };
                let ty = self.ty(ty);
                self.declare_once(opcode, ty, &parts)
            }
            Op::Text(index) => self.string(self.program.texts[index as usize].clone()),
            Op::Specialization(index) => self.specialization(index as usize),
            Op::SpecializedOperation(opcode) => {
                let operands: Vec<_> =
                    self.program[value].args.clone().into_iter().map(|operand| self.id(operand)).collect();
                let ty = self.ty(ty);
                self.declare_once(Opcode::SpecConstantOp, ty, &[&[opcode as u32], &operands[..]].concat())
            }
            _ => unreachable!("{op:?} is used before it is emitted"),
        };
        self.ids[value.index()] = id;
        id
    }

    pub(super) fn string(&mut self, text: String) -> Word {
        let id = self.fresh();
        let instruction = self.make(
            Opcode::String,
            None,
            Some(id),
            vec![Operand::LiteralString(text.split('\0').next().unwrap_or_default().into())],
        );
        self.module.debug_string_source.push(instruction);
        id
    }

    fn specialization(&mut self, index: usize) -> Word {
        let constant = self.program.specializations[index].clone();
        let (ty, id) = (self.scalar_type(constant.default.scalar), self.fresh());
        self.decorate(id, None, Decoration::SpecId, Some(constant.id));
        self.name(id, None, &constant.name);
        match constant.default.scalar {
            Scalar::Bool => self.declare(
                if constant.default.is_true() { Opcode::SpecConstantTrue } else { Opcode::SpecConstantFalse },
                Some(ty),
                id,
                &[],
            ),
            _ => self.declare(Opcode::SpecConstant, Some(ty), id, &literal(constant.default)),
        }
    }
}
