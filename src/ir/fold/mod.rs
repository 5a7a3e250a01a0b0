//! Rules that replace an instruction with a simpler value as it is built.

use smallvec::SmallVec;

use super::*;
use crate::lang::{BinaryOp, Constant, Lanes, Math, Operation, Scalar, UnaryOp, apply};

impl Builder {
    pub(super) fn fold(&mut self, op: Op, ty: Ty, args: &[Value]) -> Option<Value> {
        match (op, args) {
            (Op::Assert(_), &[holds]) => self.constant_of(holds).filter(|it| it.is_true()).map(|_| holds),
            (Op::Construct, _) => self.fold_construct(ty, args),
            (Op::Extract, &[whole, index]) => self.fold_extract(ty, whole, index),
            (Op::Insert, &[whole, index, part]) => self.fold_insert(ty, whole, index, part),
            (Op::Shuffle(picks), &[a, b]) => self.fold_shuffle(ty, picks, a, b),
            (Op::Unary(UnaryOp::Plus), &[operand]) => Some(operand),
            (Op::Unary(_), &[operand]) if self[operand].op == op => Some(self[operand].args[0]),
            (Op::Unary(op), _) => self.evaluate(Operation::Unary(op), ty, args),
            // Such a shift is undefined, and slangc leaves it to the device unless it is written with constants.
            (Op::Binary(op), &[_, count]) if op.shifts() && self.shifts_every_bit_out(count) => None,
            (Op::Binary(op), &[a, b]) => {
                self.evaluate(Operation::Binary(op), ty, args).or_else(|| self.fold_binary(op, ty, a, b))
            }
            (Op::Math(math), _) => self.evaluate(Operation::Math(math), ty, args),
            (Op::Product, &[_, right]) => {
                let inner = self.types.part_count(self[right].ty)?;
                self.evaluate(Operation::Product { inner }, ty, args)
            }
            (Op::Transpose, &[matrix]) if self[matrix].op == Op::Transpose => Some(self[matrix].args[0]),
            (Op::Transpose, &[matrix]) => {
                let rows = self.types.part_count(self[matrix].ty)?;
                self.evaluate(Operation::Transpose { rows }, ty, args)
            }
            (Op::Select, &[condition, yes, no]) => self.fold_select(ty, condition, yes, no),
            (Op::Convert | Op::Bitcast, &[value]) => self.fold_conversion(op, ty, value),
            (Op::NonUniform, &[value]) => self.fold_non_uniform(ty, value),
            (Op::Pointee, &[pointer]) if self[pointer].op == Op::AddressOf => {
                Some(self[pointer].args[0]).filter(|&address| self[address].ty == ty)
            }
            (Op::AddressOf, &[address]) if self[address].op == Op::Pointee => {
                Some(self[address].args[0]).filter(|&pointer| self[pointer].ty == ty)
            }
            (Op::Offset, &[pointer, count]) => self.fold_offset(ty, pointer, count),
            (Op::Load, &[address]) => self.fold_load(ty, address),
            (Op::Store, &[address, value]) => {
                (self.takes_no_space(address) || self[value].op == Op::Undefined).then_some(value)
            }
            (Op::MarkedLoad(_), &[address]) => self.ignores_marks(address).then(|| self.load(address)),
            (Op::MarkedStore(_), &[address, _]) => self.ignores_marks(address).then(|| self.emit(Op::Store, ty, args)),
            (Op::ArrayLength, &[array]) if self[array].op == Op::Load => {
                Some(self.emit(op, ty, &[self[array].args[0]]))
            }
            // An element of an array of none is out of bounds, and has no pointer.
            (Op::Spirv(_), _) if args.iter().any(|&arg| self.is_inside_nothing(arg)) => Some(self.zero(ty)),
            _ => None,
        }
    }

    fn lanes_of(&self, value: Value) -> Option<Lanes> {
        match self[value].op {
            Op::Constant(constant) => Some([constant][..].into()),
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

    /// The result of an operation on constants.
    pub fn evaluate(&mut self, operation: Operation, ty: Ty, args: &[Value]) -> Option<Value> {
        if !args.iter().all(|&arg| self[arg].op.is_constant()) {
            return None;
        }
        let operands: SmallVec<[Lanes; 3]> = args.iter().map(|&arg| self.lanes_of(arg)).collect::<Option<_>>()?;
        let lanes = apply(operation, &operands, self.types.scalar_of(ty)?)?;
        Some(self.constant_lanes(ty, &lanes))
    }

    fn shifts_every_bit_out(&self, count: Value) -> bool {
        self.lanes_of(count).is_some_and(|lanes| lanes.iter().any(|lane| lane.bits() >= lane.scalar.bits().into()))
    }

    /// The scalar that fills every component.
    fn spread_scalar(&self, value: Value) -> Option<Value> {
        let Instruction { op, ty, ref args, .. } = self[value];
        let spreads =
            matches!(op, Op::Construct | Op::Composite) && self.types.part_count(ty) == Some(args.len() as u32);
        (spreads && args.iter().all(|&arg| arg == args[0])).then(|| args[0])
    }

    fn is_number(&self, value: Value, number: f64) -> bool {
        self.constant_of(self.spread_scalar(value).unwrap_or(value)).is_some_and(|constant| constant.float() == number)
    }

    fn is_all_ones(&self, value: Value) -> bool {
        let constant = self.constant_of(self.spread_scalar(value).unwrap_or(value));
        constant.is_some_and(|it| !it.unary(UnaryOp::Complement).is_true())
    }

    fn fold_binary(&mut self, op: BinaryOp, ty: Ty, a: Value, b: Value) -> Option<Value> {
        use BinaryOp::*;
        let scalar = self.types.scalar_of(ty)?;
        let (exact, is_bool) = (!scalar.is_float(), self.types.scalar_of(self[a].ty) == Some(Scalar::Bool));
        let commutes = matches!(op, Add | Mul | And | Or | Eq | Ne) || op.is_bitwise();
        Some(match op {
            _ if commutes && self[a].op.is_constant() && !self[b].op.is_constant() => {
                self.emit(Op::Binary(op), ty, &[b, a])
            }
            // Vulkan doesn't keep the sign of a zero unless asked to.
            Add | Sub | BitOr | BitXor | Shl | Shr | Or if self.is_number(b, 0.0) && (exact || !self.precise) => a,
            Mul | Div | And if self.is_number(b, 1.0) => a,
            BitAnd if self.is_all_ones(b) => a,
            Mul | BitAnd | And if exact && self.is_number(b, 0.0) => b,
            Or if self.is_number(b, 1.0) => b,
            Eq | Ne if is_bool && self.is_number(b, f64::from(op == Eq)) => a,
            Mul if !exact && matches!(self.types.get(ty), Shape::Vector(..)) => {
                let (vector, factor) = [(a, b), (b, a)]
                    .into_iter()
                    .find_map(|(vector, other)| Some((vector, self.spread_scalar(other)?)))?;
                self.emit(Op::Math(Math::Scale), ty, &[vector, factor])
            }
            _ => return None,
        })
    }

    fn fold_select(&mut self, ty: Ty, condition: Value, yes: Value, no: Value) -> Option<Value> {
        let is_test = ty == self[condition].ty;
        Some(match () {
            _ if yes == no || self.is_number(condition, 1.0) || self[no].op == Op::Undefined => yes,
            _ if self.is_number(condition, 0.0) || self[yes].op == Op::Undefined => no,
            _ if is_test && self.is_number(no, 0.0) => self.binary(BinaryOp::And, condition, yes),
            _ if is_test && self.is_number(yes, 1.0) => self.binary(BinaryOp::Or, condition, no),
            _ => return self.evaluate(Operation::Select, ty, &[condition, yes, no]),
        })
    }

    fn fold_conversion(&mut self, op: Op, ty: Ty, value: Value) -> Option<Value> {
        let Instruction { op: inner, ty: from, .. } = self[value];
        let (source, target) = (self.types.lanes(from), self.types.lanes(ty));
        match (op, source, target) {
            _ if from == ty => Some(value),
            _ if inner == Op::Undefined => Some(self.undefined(ty)),
            (Op::Convert, Some((a, _)), Some((b, _))) if a.is_integer() && b.is_integer() && a.bits() == b.bits() => {
                Some(self.emit(Op::Bitcast, ty, &[value]))
            }
            (Op::Convert, _, Some(_)) => self.evaluate(Operation::Convert, ty, &[value]),
            (Op::Bitcast, Some(_), Some(_))
                if inner == Op::Bitcast && self.types.lanes(self[self[value].args[0]].ty).is_some() =>
            {
                Some(self.emit(op, ty, &[self[value].args[0]]))
            }
            (Op::Bitcast, Some(_), Some(_)) => self.evaluate(Operation::Bitcast, ty, &[value]),
            _ => None,
        }
    }

    /// Moving a pointer to an element of shared memory picks another element.
    fn fold_offset(&mut self, ty: Ty, pointer: Value, count: Value) -> Option<Value> {
        if self.is_number(count, 0.0) {
            return Some(pointer);
        }
        let element = *self[pointer].args.first().filter(|_| self[pointer].op == Op::AddressOf)?;
        let &[array, index] = &self[element].args[..] else { return None };
        let in_array = self[element].op == Op::Access
            && matches!(self.types.get(self.types.pointee(self[array].ty)), Shape::Array(..));
        (in_array && self[self.root_of(array)].op != Op::Pointee).then(|| {
            let count = self.convert(count, self[index].ty);
            let moved = self.binary(BinaryOp::Add, index, count);
            let address = self.access(array, moved);
            self.emit(Op::AddressOf, ty, &[address])
        })
    }

    /// The mark on a descriptor moves to the indices that pick it.
    fn fold_non_uniform(&mut self, ty: Ty, value: Value) -> Option<Value> {
        match self[value].op {
            Op::NonUniform => Some(value),
            op if op.is_module_level() => Some(value),
            op @ (Op::Handle(_) | Op::Combine | Op::Recast) => {
                let parts = self[value].args.clone();
                let marked: Values =
                    parts.into_iter().map(|part| self.emit(Op::NonUniform, self[part].ty, &[part])).collect();
                Some(self.emit(op, ty, &marked))
            }
            _ => None,
        }
    }

    /// Marks mean nothing for memory that only this invocation has.
    fn ignores_marks(&self, address: Value) -> bool {
        self.takes_no_space(address) || matches!(self[self.root_of(address)].op, Op::Variable | Op::Varying(_))
    }

    fn fold_load(&mut self, ty: Ty, address: Value) -> Option<Value> {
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

    fn fold_construct(&mut self, ty: Ty, parts: &[Value]) -> Option<Value> {
        let is_vector = matches!(self.types.get(ty), Shape::Vector(..));
        match *parts {
            [only] if self[only].ty == ty => return Some(only),
            _ if self.types.holds(ty).is_empty() => return Some(self.emit(Op::Zero, ty, &[])),
            _ if parts.iter().all(|&part| self[part].op == Op::Undefined) => return Some(self.undefined(ty)),
            _ => {}
        }
        let nested = |part: &Value| matches!(self[*part].op, Op::Construct | Op::Composite);
        if is_vector && parts.iter().any(nested) {
            let flat: Values = parts
                .iter()
                .flat_map(|part| if nested(part) { &self[*part].args[..] } else { std::slice::from_ref(part) })
                .copied()
                .collect();
            return Some(self.construct(ty, &flat));
        }
        if parts.iter().all(|&part| self[part].op.is_constant()) {
            return Some(self.emit(Op::Composite, ty, parts));
        }
        let source = |part: &Value| {
            (self[*part].op == Op::Extract).then(|| Some((self[*part].args[0], self.index_of(self[*part].args[1])?)))?
        };
        let sources: SmallVec<[(Value, u32); 4]> = parts.iter().map(source).collect::<Option<_>>()?;
        let (first, last) = (sources[0].0, sources[sources.len() - 1].0);
        if self[first].ty == ty && sources.iter().enumerate().all(|(at, &source)| source == (first, at as u32)) {
            return Some(first);
        }
        let size = |vector: Value| self.types.lanes(self[vector].ty).map(|lanes| lanes.1);
        let first_size = size(first)
            .filter(|_| is_vector && size(last).is_some() && sources.iter().all(|it| it.0 == first || it.0 == last))?;
        let picks = std::array::from_fn(|at| {
            sources.get(at).map_or(0, |&(from, index)| (index + if from == first { 0 } else { first_size }) as u8)
        });
        Some(self.emit(Op::Shuffle(picks), ty, &[first, last]))
    }

    /// Where one component of a shuffle comes from.
    fn shuffled(&self, a: Value, b: Value, pick: u8) -> (Value, u32) {
        let size = self.types.part_count(self[a].ty).unwrap_or(1);
        if u32::from(pick) < size { (a, pick.into()) } else { (b, u32::from(pick) - size) }
    }

    fn fold_shuffle(&mut self, ty: Ty, picks: [u8; 4], a: Value, b: Value) -> Option<Value> {
        let count = self.types.part_count(ty)? as usize;
        let sources: SmallVec<[_; 4]> = picks[..count].iter().map(|&pick| self.shuffled(a, b, pick)).collect();
        let from_one = sources.iter().all(|source| source.0 == sources[0].0);
        if from_one
            && self[sources[0].0].ty == ty
            && sources.iter().enumerate().all(|(at, source)| source.1 == at as u32)
        {
            return Some(sources[0].0);
        }
        let is_open = |value: Value| match self[value].op {
            Op::Composite | Op::Undefined => true,
            Op::Construct => from_one || self.types.part_count(self[value].ty) == Some(self[value].args.len() as u32),
            Op::Shuffle(_) | Op::Insert => from_one && self[value].op != Op::Insert,
            _ => false,
        };
        sources.iter().all(|source| is_open(source.0)).then(|| {
            let parts: Values = sources.iter().map(|&(from, index)| self.extract_at(from, index)).collect();
            self.construct(ty, &parts)
        })
    }

    fn fold_extract(&mut self, ty: Ty, mut whole: Value, index: Value) -> Option<Value> {
        let (original, at, shape) = (whole, self.index_of(index), self.types.get(self[whole].ty));
        if self.types.holds(ty).is_empty()
            || self.types.part_count(self[whole].ty).is_some_and(|count| at.unwrap_or(0) >= count)
        {
            return Some(self.zero(ty));
        }
        while self[whole].op == Op::Insert && at.zip(self.index_of(self[whole].args[1])).is_some_and(|(a, b)| a != b) {
            whole = self[whole].args[0];
        }
        let (op, is_vector) = (self[whole].op, matches!(shape, Shape::Vector(..)));
        let arg = |builder: &Self, index: usize| builder[whole].args[index];
        Some(match (op, at) {
            (Op::Zero, _) => self.zero(ty),
            (Op::Undefined, _) => self.undefined(ty),
            (Op::Insert, _) if arg(self, 1) == index => arg(self, 2),
            (Op::Construct | Op::Composite, Some(at)) if !is_vector => arg(self, at as usize),
            (Op::Construct | Op::Composite, Some(mut at)) => {
                let part = self[whole].args.iter().copied().find(|&part| {
                    let size = self.types.part_count(self[part].ty).unwrap_or(1);
                    at.checked_sub(size).map(|rest| at = rest).is_none()
                })?;
                self.extract_at(part, at)
            }
            (Op::Shuffle(picks), Some(at)) => {
                let (from, at) = self.shuffled(arg(self, 0), arg(self, 1), picks[at as usize]);
                self.extract_at(from, at)
            }
            (Op::NonUniform, _) => {
                let part = self.extract(arg(self, 0), index);
                self.emit(Op::NonUniform, ty, &[part])
            }
            // Read only the part. Vectors and matrices are read whole, since their other parts are usually wanted too.
            (Op::Load, _)
                if !is_vector
                    && (at.is_none() || !matches!(shape, Shape::Matrix(..)))
                    && self.is_still_current(whole) =>
            {
                let address = self.access(arg(self, 0), index);
                self.load(address)
            }
            _ if whole != original => self.extract(whole, index),
            _ => return None,
        })
    }

    fn fold_insert(&mut self, ty: Ty, whole: Value, index: Value, part: Value) -> Option<Value> {
        let (at, count) = (self.index_of(index)?, self.types.part_count(ty)?);
        let is_open = matches!(self[whole].op, Op::Undefined | Op::Zero)
            || matches!(self[whole].op, Op::Construct | Op::Composite) && self[whole].args.len() == count as usize;
        match () {
            _ if at >= count || self.types.holds(ty).is_empty() => Some(whole),
            _ if is_open && count <= 16 => {
                Some(self.build_parts(
                    ty,
                    |builder, other, _| if other == at { part } else { builder.extract_at(whole, other) },
                ))
            }
            _ => None,
        }
    }
}
