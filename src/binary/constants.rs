//! The values of a module's 32-bit constants when none is specialised, which give the lengths of its arrays.

use std::collections::HashMap;

use rspirv::dr::{Instruction, Operand};
use spirv::{Op, Word};

pub fn defaults(instructions: &[Instruction]) -> HashMap<Word, u32> {
    let mut known = HashMap::new();
    for instruction in instructions {
        let value = match (instruction.class.opcode, &instruction.operands[..]) {
            (Op::Constant | Op::SpecConstant, &[Operand::LiteralBit32(value)]) => Some(value),
            (Op::Constant | Op::SpecConstant, &[Operand::LiteralBit64(value)]) => u32::try_from(value).ok(),
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => Some(1),
            (Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull, _) => Some(0),
            (Op::SpecConstantOp, [Operand::LiteralSpecConstantOpInteger(op), operands @ ..]) => {
                let values: Option<Vec<_>> = operands.iter().map(|it| known.get(&it.id_ref_any()?).copied()).collect();
                values.and_then(|values| apply(*op, &values))
            }
            _ => None,
        };
        known.extend(instruction.result_id.zip(value));
    }
    known
}

fn apply(op: Op, operands: &[u32]) -> Option<u32> {
    Some(match (op, operands) {
        (Op::SConvert | Op::UConvert, &[a]) => a,
        (Op::SNegate, &[a]) => a.wrapping_neg(),
        (Op::Not, &[a]) => !a,
        (Op::LogicalNot, &[a]) => a ^ 1,
        (Op::Select, &[condition, yes, no]) => {
            if condition != 0 {
                yes
            } else {
                no
            }
        }
        (_, &[a, b]) => arithmetic(op, a, b).or_else(|| compare(op, a, b).map(u32::from))?,
        _ => return None,
    })
}

fn arithmetic(op: Op, a: u32, b: u32) -> Option<u32> {
    let (x, y) = (a.cast_signed(), b.cast_signed());
    Some(match op {
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::SDiv => x.checked_div(y)?.cast_unsigned(),
        Op::SRem => x.checked_rem(y)?.cast_unsigned(),
        Op::SMod => x.checked_rem(y)?.checked_add(y)?.checked_rem(y)?.cast_unsigned(),
        Op::ShiftLeftLogical => a.checked_shl(b)?,
        Op::ShiftRightLogical => a.checked_shr(b)?,
        Op::ShiftRightArithmetic => x.checked_shr(b)?.cast_unsigned(),
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        _ => return None,
    })
}

fn compare(op: Op, a: u32, b: u32) -> Option<bool> {
    let (x, y) = (a.cast_signed(), b.cast_signed());
    Some(match op {
        Op::IEqual | Op::LogicalEqual => a == b,
        Op::INotEqual | Op::LogicalNotEqual => a != b,
        Op::ULessThan => a < b,
        Op::ULessThanEqual => a <= b,
        Op::UGreaterThan => a > b,
        Op::UGreaterThanEqual => a >= b,
        Op::SLessThan => x < y,
        Op::SLessThanEqual => x <= y,
        Op::SGreaterThan => x > y,
        Op::SGreaterThanEqual => x >= y,
        _ => return None,
    })
}
