//! Rules that replace an instruction with a simpler value as it is built. They hold wherever it is built.

mod arithmetic;
mod composites;
mod memory;

use smallvec::SmallVec;

use super::{Builder, Mark, Op, Ty, Value};
use crate::lang::{Constant, Lanes, Operation, apply};

impl Builder {
    pub(super) fn fold(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        match (op, args) {
            (Op::Construct, _) => self.fold_construct(ty, args),
            (Op::Extract, &[whole, index]) => self.fold_extract(ty, whole, index),
            (Op::Insert, &[whole, index, part]) => self.fold_insert(ty, whole, index, part),
            (Op::Shuffle(picks), &[a, b]) => self.fold_shuffle(ty, picks, a, b),

            (Op::Unary(op), &[operand]) => self.fold_unary(op, ty, operand),
            (Op::Binary(op), &[a, b]) => self.fold_binary(op, ty, a, b),
            (Op::Select, &[condition, yes, no]) => self.fold_select(ty, condition, yes, no),
            (Op::Convert | Op::Bitcast, &[value]) => self.fold_conversion(op, ty, value),
            (Op::Math(math), _) => self.evaluate(Operation::Math(math), ty, args),
            (Op::Product, &[left, right]) => self.fold_product(ty, left, right),
            (Op::Transpose, &[matrix]) => self.fold_transpose(ty, matrix),

            (Op::Load, &[address]) => self.fold_load(ty, address),
            (Op::Store, &[address, value]) => self.fold_store(address, value),
            (Op::MarkedLoad(_), &[address]) if self.ignores_marks(address) => Some(self.load(address)),
            (Op::MarkedStore(_), &[address, _]) if self.ignores_marks(address) => Some(self.emit(Op::Store, ty, args)),
            (Op::Pointee, &[pointer]) => self.undo(Op::AddressOf, ty, pointer),
            (Op::AddressOf, &[address]) => self.undo(Op::Pointee, ty, address),
            (Op::Offset, &[pointer, count]) => self.fold_offset(ty, pointer, count),
            (Op::ArrayLength, &[array]) => self.fold_array_length(ty, array),
            (Op::Qualify(qualifiers), &[value]) => self.fold_qualify(qualifiers, value),
            (Op::Counter, &[buffer]) => self.counter_of(buffer, ty),
            (Op::Relaxed, &[value]) => {
                let computes =
                    matches!(self[value].op, Op::Binary(_) | Op::Math(_) | Op::Product | Op::Spirv(_) | Op::Call(_));
                (!computes).then_some(value)
            }
            (Op::NonUniform, &[value]) => self.fold_non_uniform(ty, value),

            (Op::StringHash, &[text]) if let Op::Text(index) = self[text].op => Some(self.string_hash(ty, index)),
            (Op::Unwrap(case), &[wrapped]) => self.undo(Op::Wrap(case), ty, wrapped),
            (Op::Holds(case), &[wrapped]) if let Op::Wrap(own) = self[wrapped].op => Some(self.boolean(own == case)),
            (Op::Mark(Mark::Companion), &[pointer]) if self[pointer].op == Op::Mark(Mark::Accompanied) => {
                Some(self[pointer].args[1])
            }
            (Op::Assert(_), &[condition]) if self.constant_of(condition).is_some_and(Constant::is_true) => {
                Some(condition)
            }
            // An element of an array of none is out of bounds, and has no pointer.
            (Op::Spirv(_), _) if args.iter().any(|&arg| self.is_inside_nothing(arg)) => Some(self.zero(ty)),
            _ => None,
        }
    }

    /// slangc adds each byte as a signed `char`.
    fn string_hash(&mut self, ty: Ty, index: u32) -> Value {
        let text = self.texts[index as usize].clone();
        let hash =
            text.bytes().fold(0i32, |hash, byte| hash.wrapping_mul(65599).wrapping_add(byte.cast_signed().into()));
        self.hashed_strings.insert(text, hash);
        self.number(ty, hash.into())
    }

    /// What `inverse` made the operand from, if that is a `ty`.
    fn undo(&self, inverse: Op, ty: Ty, operand: Value) -> Option<Value> {
        let original = *self[operand].args.first()?;
        (self[operand].op == inverse && self[original].ty == ty).then_some(original)
    }

    /// The result of an operation on constants.
    pub fn evaluate(&mut self, operation: Operation, ty: Ty, args: &[Value]) -> Option<Value> {
        if !args.iter().all(|&arg| self[arg].op.is_constant()) {
            return None;
        }
        let operands: SmallVec<[Lanes; 3]> = args.iter().map(|&arg| self.lanes_of(arg)).collect::<Option<_>>()?;
        let lanes = apply(operation, &operands, self.types.scalar_of(ty)?)?;
        Some(self.constant_lanes(ty, &lanes))
    }

    fn lanes_of(&self, value: Value) -> Option<Lanes> {
        match self[value].op {
            Op::Constant(constant) => Some(Lanes::from_elem(constant, 1)),
            Op::Composite => self[value].args.iter().try_fold(Lanes::new(), |mut lanes, &part| {
                lanes.extend(self.lanes_of(part)?);
                Some(lanes)
            }),
            _ => None,
        }
    }

    /// A scalar, a vector or a matrix from its components.
    pub fn constant_lanes(&mut self, ty: Ty, lanes: &[Constant]) -> Value {
        let Some(count) = self.types.part_count(ty) else { return self.constant(lanes[0]) };
        let size = lanes.len() / count as usize;
        self.build_parts(ty, |b, index, part| b.constant_lanes(part, &lanes[index as usize * size..][..size]))
    }
}
