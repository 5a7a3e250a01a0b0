//! Constants, memory and composites, by what they mean.

use super::*;
use crate::lang::{BinaryOp, Constant, Scalar};

impl Builder {
    pub fn constant(&mut self, constant: Constant) -> Value {
        self.emit(Op::Constant(constant), Ty::scalar(constant.scalar), &[])
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.constant(Constant::from_integer(Scalar::U32, value.into()))
    }

    pub fn boolean(&mut self, value: bool) -> Value {
        self.constant(Constant::from_bool(value))
    }

    /// A number in every component of `ty`.
    pub fn number(&mut self, ty: Ty, value: i64) -> Value {
        let scalar = self.types.scalar_of(ty).expect("a number has a numeric type");
        let constant = self.constant(Constant::from_integer(scalar, value));
        self.convert(constant, ty)
    }

    pub fn with_number(&mut self, op: BinaryOp, value: Value, number: i64) -> Value {
        let number = self.number(self[value].ty, number);
        self.binary(op, value, number)
    }

    pub fn undefined(&mut self, ty: Ty) -> Value {
        self.emit(Op::Undefined, ty, &[])
    }

    pub fn zero(&mut self, ty: Ty) -> Value {
        match self.types.get(ty) {
            Shape::Scalar(_) | Shape::Vector(..) | Shape::Matrix(..) => self.number(ty, 0),
            Shape::Cooperative(cooperative) if cooperative.element().is_some() => self.number(ty, 0),
            // SPIR-V has no null constant of a device pointer.
            Shape::Pointer(_, Some(_)) => {
                let pair = self.types.vector(Scalar::U32, 2);
                let zero = self.zero(pair);
                self.emit(Op::Bitcast, ty, &[zero])
            }
            Shape::Struct(_) if self.awaits_representation(ty) && self.types.is_dynamic(ty) => {
                self.emit(Op::Blank, ty, &[])
            }
            Shape::Struct(_) | Shape::Array(_, Length::Fixed(_))
                if (self.types.holds(ty).intersects(Holds::POINTER | Holds::OBJECT | Holds::COOPERATIVE)
                    || self.awaits_representation(ty))
                    && self.types.piece_count(ty) <= crate::limits::EXPANDED_ELEMENTS =>
            {
                self.build_parts(ty, |builder, _, part| builder.zero(part))
            }
            Shape::Struct(_) | Shape::Array(..) if !self.types.holds(ty).contains(Holds::POINTER) => {
                self.emit(Op::Zero, ty, &[])
            }
            _ => self.undefined(ty),
        }
    }

    /// Whether it holds an interface's value, which may yet gain pointers.
    fn awaits_representation(&self, ty: Ty) -> bool {
        self.types.holds(ty).contains(Holds::DYNAMIC) && !self.existentials.interfaces.is_empty()
    }

    /// A value of `ty` from each of its parts in turn.
    pub fn build_parts(&mut self, ty: Ty, mut part: impl FnMut(&mut Self, u32, Ty) -> Value) -> Value {
        let count = self.types.part_count(ty).expect("the type has a fixed number of parts");
        let parts: Values = (0..count).map(|index| part(self, index, self.types.part(ty, index))).collect();
        self.construct(ty, &parts)
    }

    pub fn construct(&mut self, ty: Ty, parts: &[Value]) -> Value {
        self.emit(Op::Construct, ty, parts)
    }

    pub fn global(&mut self, global: GlobalId) -> Value {
        let ty = self[global].field.ty;
        let address = self.types.address(ty);
        self.emit(Op::Global(global), address, &[])
    }

    pub fn variable(&mut self, ty: Ty) -> Value {
        let address = self.types.address(ty);
        self.emit(Op::Variable, address, &[])
    }

    pub fn load(&mut self, address: Value) -> Value {
        self.emit(Op::Load, self.pointee_of(address), &[address])
    }

    pub fn store(&mut self, address: Value, value: Value) {
        self.emit(Op::Store, Ty::VOID, &[address, value]);
    }

    fn part_type(&self, whole: Ty, index: Value) -> Option<Ty> {
        let position = self.index_of(index).unwrap_or(0);
        (!matches!(self.types.get(whole), Shape::Scalar(_))).then(|| self.types.part(whole, position))
    }

    /// A scalar is its own only part.
    pub fn access(&mut self, address: Value, index: Value) -> Value {
        let Some(part) = self.part_type(self.pointee_of(address), index) else { return address };
        let ty = self.types.address(part);
        let index = self.plain_index(index);
        self.emit(Op::Access, ty, &[address, index])
    }

    /// Constant indices all get one type, so that equal ones are one value. Narrow ones are widened, since SPIR-V reads
    /// them as signed.
    fn plain_index(&mut self, index: Value) -> Value {
        if self[index].ty == Ty::UINT {
            return index;
        }
        let is_narrow = self.types.scalar_of(self[index].ty).is_some_and(|scalar| scalar.bits() < 32);
        let is_known = self.index_of(index).is_some_and(|at| at < u32::MAX);
        if is_narrow || is_known { self.convert(index, Ty::UINT) } else { index }
    }

    pub fn access_path(&mut self, address: Value, path: &[Value]) -> Value {
        path.iter().fold(address, |address, &index| self.access(address, index))
    }

    pub fn extract_path(&mut self, whole: Value, path: &[Value]) -> Value {
        path.iter().fold(whole, |whole, &index| self.extract(whole, index))
    }

    /// A new variable that holds the value.
    pub fn temporary(&mut self, value: Value) -> Value {
        let variable = self.variable(self[value].ty);
        self.store(variable, value);
        variable
    }

    pub fn call(&mut self, callee: FunctionId, args: &[Value]) -> Value {
        self.emit(Op::Call(callee), self[callee].result, args)
    }

    pub fn copy(&mut self, from: Value, to: Value) {
        let value = self.load(from);
        self.store(to, value);
    }

    pub fn access_at(&mut self, address: Value, index: u32) -> Value {
        let index = self.uint(index);
        self.access(address, index)
    }

    pub fn extract(&mut self, whole: Value, index: Value) -> Value {
        let index = self.plain_index(index);
        self.part_type(self[whole].ty, index).map_or(whole, |ty| self.emit(Op::Extract, ty, &[whole, index]))
    }

    pub fn extract_at(&mut self, whole: Value, index: u32) -> Value {
        let index = self.uint(index);
        self.extract(whole, index)
    }

    pub fn insert(&mut self, whole: Value, index: Value, part: Value) -> Value {
        let ty = self[whole].ty;
        let index = self.plain_index(index);
        match self.types.get(ty) {
            Shape::Scalar(_) => part,
            Shape::Vector(..) => self.emit(Op::Insert, ty, &[whole, index, part]),
            _ if self.constant_of(index).is_some() => self.emit(Op::Insert, ty, &[whole, index, part]),
            _ => {
                let copy = self.temporary(whole);
                let slot = self.access(copy, index);
                self.store(slot, part);
                self.load(copy)
            }
        }
    }

    pub fn instruction(&mut self, template: Template, ty: Ty, args: &[Value]) -> Value {
        let ends = template.ends_invocation();
        let op = self.spelled(template);
        if !ends {
            return self.emit(op, ty, args);
        }
        let value = self.create(op, ty, args);
        self.terminate(End::Abort(value));
        value
    }

    /// An instruction whose operands are all values.
    pub fn spirv(&mut self, opcode: spirv::Op, ty: Ty, args: &[Value]) -> Value {
        let operands = (0..args.len()).map(Operand::Argument).collect();
        self.instruction(Template { opcode, operands, has_result: ty != Ty::VOID, needs: Vec::new() }, ty, args)
    }
}
