//! Operations across a wave.

use naga::{
    BinaryOperator as Binary, CollectiveOperation, Direction, Expression, GatherMode, MathFunction, RelationalFunction,
    Statement, SubgroupOperation as Operation,
};
use spirv::{BuiltIn, GroupOperation, Op as Opcode};

use super::{Expr, Result, Translator};
use crate::ir::Value;
use crate::lang::{Platform, Scalar, Stage};

fn operation(opcode: Opcode) -> Option<Operation> {
    use Opcode::*;
    Some(match opcode {
        GroupNonUniformIAdd | GroupNonUniformFAdd => Operation::Add,
        GroupNonUniformIMul | GroupNonUniformFMul => Operation::Mul,
        GroupNonUniformSMin | GroupNonUniformUMin | GroupNonUniformFMin => Operation::Min,
        GroupNonUniformSMax | GroupNonUniformUMax | GroupNonUniformFMax => Operation::Max,
        GroupNonUniformBitwiseAnd | GroupNonUniformLogicalAnd => Operation::And,
        GroupNonUniformBitwiseOr | GroupNonUniformLogicalOr => Operation::Or,
        GroupNonUniformBitwiseXor | GroupNonUniformLogicalXor => Operation::Xor,
        _ => return None,
    })
}

/// A value that moves between lanes. A `bool` goes as a `uint`.
#[derive(Clone, Copy)]
struct Moved {
    expr: Expr,
    ty: super::Type,
}

impl Translator<'_> {
    fn moved(&mut self, value: Value) -> Result<Moved> {
        let (own, lanes) = self.lanes_of(value);
        let scalar = if own == Scalar::Bool { Scalar::U32 } else { own };
        if scalar.bits() != 32 && scalar != Scalar::F16 {
            return self.not_yet(&format!("a wave operation on `{}`", own.name()), "use a type of 32 bits");
        }
        Ok(Moved { expr: self.value_as(value, scalar)?, ty: self.numbers_type(self.scalar(scalar)?, lanes) })
    }

    fn gather(&mut self, mode: GatherMode, value: Moved) -> Expr {
        let result = self.awaited(Expression::SubgroupOperationResult { ty: value.ty });
        self.say(Statement::SubgroupGather { mode, argument: value.expr, result });
        result
    }

    fn collect(&mut self, op: Operation, collective_op: CollectiveOperation, value: Moved) -> Expr {
        let result = self.awaited(Expression::SubgroupOperationResult { ty: value.ty });
        self.say(Statement::SubgroupCollectiveOperation { op, collective_op, argument: value.expr, result });
        result
    }

    fn vote(&mut self, op: Operation, expr: Expr) -> Expr {
        let ty = self.numbers_type(naga::Scalar::BOOL, 1);
        self.collect(op, CollectiveOperation::Reduce, Moved { expr, ty })
    }

    /// The first operand is the scope.
    pub(super) fn wave(&mut self, instruction: Value, opcode: Opcode) -> Result<Expr> {
        use Opcode::*;
        if self.entry.stage == Some(Stage::Vertex) {
            return self.lack("a wave operation in a vertex shader", "do the work in a compute shader");
        }
        self.directives.subgroups = true;
        let first = self.operand(instruction, 1);
        let result = match opcode {
            GroupNonUniformElect => {
                let lane = self.builtin_input(BuiltIn::SubgroupLocalInvocationId)?;
                let ty = self.numbers_type(naga::Scalar::U32, 1);
                let lowest = self.gather(GatherMode::BroadcastFirst, Moved { expr: lane, ty });
                return Ok(self.binary(Binary::Equal, lane, lowest));
            }
            GroupNonUniformAll | GroupNonUniformAny => {
                let truth = self.value(first?)?;
                return Ok(self.vote(if opcode == GroupNonUniformAll { Operation::All } else { Operation::Any }, truth));
            }
            GroupNonUniformAllEqual => {
                let given = first?;
                let own = self.moved(given)?;
                let lowest = self.gather(GatherMode::BroadcastFirst, own);
                let mut is_same = self.binary(Binary::Equal, own.expr, lowest);
                if self.lanes_of(given).1 > 1 {
                    is_same = self.add(Expression::Relational { fun: RelationalFunction::All, argument: is_same });
                }
                return Ok(self.vote(Operation::All, is_same));
            }
            GroupNonUniformBallot => {
                let (predicate, result) = (Some(self.value(first?)?), self.awaited(Expression::SubgroupBallotResult));
                self.say(Statement::SubgroupBallot { result, predicate });
                return Ok(result);
            }
            GroupNonUniformBallotBitCount => return self.count_lanes(instruction),
            _ if let Some(op) = operation(opcode) => {
                let collective = match self.known_operand(instruction, 1).and_then(GroupOperation::from_u32) {
                    Some(GroupOperation::Reduce) => CollectiveOperation::Reduce,
                    _ if !matches!(op, Operation::Add | Operation::Mul) => return self.unknown(instruction),
                    Some(GroupOperation::InclusiveScan) => CollectiveOperation::InclusiveScan,
                    Some(GroupOperation::ExclusiveScan) => CollectiveOperation::ExclusiveScan,
                    _ => return self.unknown(instruction),
                };
                let value = self.moved(self.operand(instruction, 2)?)?;
                self.collect(op, collective, value)
            }
            _ => {
                let (mode, value) = (self.gather_mode(instruction, opcode)?, self.moved(first?)?);
                self.gather(mode, value)
            }
        };
        Ok(if self.lanes_of(instruction).0 == Scalar::Bool { self.cast(result, naga::Scalar::BOOL) } else { result })
    }

    fn gather_mode(&mut self, instruction: Value, opcode: Opcode) -> Result<GatherMode> {
        use Opcode::*;
        let known = self.known_operand(instruction, 2);
        let mode = match (opcode, known) {
            (GroupNonUniformBroadcastFirst, _) => return Ok(GatherMode::BroadcastFirst),
            // wgpu can't read SPIR-V's operations on quads.
            (GroupNonUniformQuadSwap, Some(way @ ..3)) if self.platform == Platform::Wgpu => {
                return Ok(GatherMode::ShuffleXor(self.uint(way + 1)));
            }
            (GroupNonUniformQuadBroadcast, _) if self.platform == Platform::Wgpu => {
                return self.not_yet("`QuadReadLaneAt`", "use `-target wgsl`");
            }
            (GroupNonUniformQuadSwap, Some(way @ ..3)) => {
                return Ok(GatherMode::QuadSwap([Direction::X, Direction::Y, Direction::Diagonal][way as usize]));
            }
            (GroupNonUniformBroadcast, Some(..128)) => GatherMode::Broadcast,
            (GroupNonUniformQuadBroadcast, Some(..4)) => GatherMode::QuadBroadcast,
            (_, Some(128..)) => return self.refuse("a lane past 127", "name a lane that a wave can have"),
            (GroupNonUniformBroadcast | GroupNonUniformShuffle, _) => GatherMode::Shuffle,
            (GroupNonUniformShuffleXor, _) => GatherMode::ShuffleXor,
            (GroupNonUniformShuffleUp, _) => GatherMode::ShuffleUp,
            (GroupNonUniformShuffleDown, _) => GatherMode::ShuffleDown,
            _ => return self.unknown(instruction),
        };
        Ok(mode(self.value_as(self.operand(instruction, 2)?, Scalar::U32)?))
    }

    /// The bits of a ballot that are set: all of them, or those up to this lane's.
    fn count_lanes(&mut self, instruction: Value) -> Result<Expr> {
        let ballot = self.value(self.operand(instruction, 2)?)?;
        let end = match self.known_operand(instruction, 1).and_then(GroupOperation::from_u32) {
            Some(GroupOperation::Reduce) => self.builtin_input(BuiltIn::SubgroupSize)?,
            scan => {
                let lane = self.builtin_input(BuiltIn::SubgroupLocalInvocationId)?;
                self.with_uint(Binary::Add, lane, (scan == Some(GroupOperation::InclusiveScan)).into())
            }
        };
        let mut total = self.uint(0);
        for index in 0..4 {
            let [zero, start, stop] = [0, 32 * index, 32 * index + 32].map(|number| self.uint(number));
            let (word, last) = (self.part_at(ballot, index), self.call(MathFunction::Clamp, &[end, start, stop]));
            let count = self.binary(Binary::Subtract, last, start);
            let counted = self.call(MathFunction::ExtractBits, &[word, zero, count]);
            let ones = self.call(MathFunction::CountOneBits, &[counted]);
            total = self.binary(Binary::Add, total, ones);
        }
        Ok(total)
    }
}
