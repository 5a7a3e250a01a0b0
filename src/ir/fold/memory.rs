//! Loads, stores, pointers and descriptors.

use crate::ir::{Builder, Holds, Op, Shape, Ty, Value, Values};
use crate::lang::BinaryOp;

impl Builder {
    pub(super) fn fold_load(&mut self, ty: Ty, address: Value) -> Option<Value> {
        match self.types.get(ty) {
            _ if self.takes_no_space(address) => Some(self.zero(ty)),
            Shape::Handle(_) => self.descriptor_at(address),
            // An array without a size can only be read where it is used, but the fields before it are read now.
            Shape::Struct(_) if self.types.holds(ty).contains(Holds::UNSIZED) && !self.never_changes(address) => {
                Some(self.build_parts(ty, |b, index, _| {
                    let field = b.access_at(address, index);
                    b.load(field)
                }))
            }
            _ => None,
        }
    }

    pub(super) fn fold_store(&self, address: Value, value: Value) -> Option<Value> {
        (self.takes_no_space(address) || self[value].op == Op::Undefined).then_some(value)
    }

    /// Marks mean nothing for memory that only this invocation has.
    pub(super) fn ignores_marks(&self, address: Value) -> bool {
        self.takes_no_space(address) || matches!(self[self.root_of(address)].op, Op::Variable | Op::Varying(..))
    }

    pub(super) fn fold_array_length(&mut self, ty: Ty, array: Value) -> Option<Value> {
        matches!(self[array].op, Op::Load | Op::Qualify(_))
            .then(|| self.emit(Op::ArrayLength, ty, &[self[array].args[0]]))
    }

    /// Moving a pointer to an element of shared memory picks another element.
    pub(super) fn fold_offset(&mut self, ty: Ty, pointer: Value, count: Value) -> Option<Value> {
        if self.is_number(count, 0.0) {
            return Some(pointer);
        }
        let (Op::AddressOf, &[element]) = (self[pointer].op, &self[pointer].args[..]) else { return None };
        let (Op::Access, &[array, index]) = (self[element].op, &self[element].args[..]) else { return None };
        let is_array = matches!(self.types.get(self.pointee_of(array)), Shape::Array(..));
        if !is_array || self[self.root_of(array)].op == Op::Pointee {
            return None;
        }
        let count = self.convert(count, self[index].ty);
        let moved = self.binary(BinaryOp::Add, index, count);
        let address = self.access(array, moved);
        Some(self.emit(Op::AddressOf, ty, &[address]))
    }

    /// The mark on a descriptor moves to the indices that pick it.
    pub(super) fn fold_non_uniform(&mut self, ty: Ty, value: Value) -> Option<Value> {
        let op = self[value].op;
        if op == Op::NonUniform || op.is_module_level() {
            return Some(value);
        }
        if !op.names_a_descriptor() && !matches!(op, Op::Qualify(_)) {
            return None;
        }
        let parts = self[value].args.clone();
        let marked: Values = parts.into_iter().map(|part| self.emit(Op::NonUniform, self[part].ty, &[part])).collect();
        Some(self.emit(op, ty, &marked))
    }
}
