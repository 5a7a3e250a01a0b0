//! Instructions by what they mean. Matrices are taken apart into rows here, so that later phases never add two.

use super::*;
use crate::lang::{Operation, Scalar};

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

    pub fn undefined(&mut self, ty: Ty) -> Value {
        self.emit(Op::Undefined, ty, &[])
    }

    pub fn zero(&mut self, ty: Ty) -> Value {
        match self.types.get(ty) {
            Shape::Scalar(_) | Shape::Vector(..) | Shape::Matrix(..) => self.number(ty, 0),
            // SPIR-V has no null constant of a device pointer.
            Shape::Pointer(_, Some(_)) => {
                let pair = self.types.vector(Scalar::U32, 2);
                let zero = self.zero(pair);
                self.emit(Op::Bitcast, ty, &[zero])
            }
            Shape::Struct(_) | Shape::Array(_, Length::Fixed(_))
                if self.types.holds(ty).intersects(Holds::POINTER | Holds::OBJECT)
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

    /// A value of `ty` from each of its parts in turn.
    pub fn build_parts(&mut self, ty: Ty, mut part: impl FnMut(&mut Self, u32, Ty) -> Value) -> Value {
        let count = self.types.part_count(ty).expect("the type has a fixed number of parts");
        let parts: Values = (0..count)
            .map(|index| {
                let part_ty = self.types.part(ty, index);
                part(self, index, part_ty)
            })
            .collect();
        self.construct(ty, &parts)
    }

    pub fn construct(&mut self, ty: Ty, parts: &[Value]) -> Value {
        self.emit(Op::Construct, ty, parts)
    }

    pub fn global(&mut self, global: GlobalId) -> Value {
        let ty = self.globals[global.index()].field.ty;
        let address = self.types.address(ty);
        self.emit(Op::Global(global), address, &[])
    }

    pub fn variable(&mut self, ty: Ty) -> Value {
        let address = self.types.address(ty);
        self.emit(Op::Variable, address, &[])
    }

    pub fn load(&mut self, address: Value) -> Value {
        self.emit(Op::Load, self.types.pointee(self[address].ty), &[address])
    }

    pub fn store(&mut self, address: Value, value: Value) {
        self.emit(Op::Store, Ty::VOID, &[address, value]);
    }

    fn part_type(&mut self, whole: Ty, index: Value) -> Option<Ty> {
        let position = self.index_of(index).unwrap_or(0);
        (!matches!(self.types.get(whole), Shape::Scalar(_))).then(|| self.types.part(whole, position))
    }

    /// A scalar is its own only part.
    pub fn access(&mut self, address: Value, index: Value) -> Value {
        let Some(part) = self.part_type(self.types.pointee(self[address].ty), index) else { return address };
        let (ty, index) = (self.types.address(part), self.plain_index(index));
        self.emit(Op::Access, ty, &[address, index])
    }

    /// Constant indices all get one type, so that equal ones are one value; narrow ones are widened, as SPIR-V reads them signed.
    fn plain_index(&mut self, index: Value) -> Value {
        let narrow = self.types.scalar_of(self[index].ty).is_some_and(|scalar| scalar.bits() < 32);
        if narrow || self.index_of(index).is_some_and(|at| at < u32::MAX) {
            self.convert(index, Ty::UINT)
        } else {
            index
        }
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
        let (ty, index) = (self[whole].ty, self.plain_index(index));
        match self.types.get(ty) {
            Shape::Scalar(_) => part,
            Shape::Vector(..) => self.emit(Op::Insert, ty, &[whole, index, part]),
            _ if self.constant_of(index).is_some() => self.emit(Op::Insert, ty, &[whole, index, part]),
            _ => {
                let copy = self.variable(ty);
                self.store(copy, whole);
                let slot = self.access(copy, index);
                self.store(slot, part);
                self.load(copy)
            }
        }
    }

    pub fn swizzle(&mut self, vector: Value, components: &[u8]) -> Value {
        let (scalar, count) = self.types.lanes(self[vector].ty).expect("only vectors and scalars are swizzled");
        let ty = self.types.vector(scalar, components.len() as u32);
        match *components {
            _ if count == 1 => self.convert(vector, ty),
            [only] => self.extract_at(vector, only.into()),
            _ => self.emit(
                Op::Shuffle(std::array::from_fn(|at| components.get(at).copied().unwrap_or(0))),
                ty,
                &[vector, vector],
            ),
        }
    }

    /// Applies `apply` to the rows of the matrices among `args` if `ty` is a matrix, and to `args` themselves otherwise.
    pub fn by_rows(
        &mut self,
        ty: Ty,
        args: &[Value],
        mut apply: impl FnMut(&mut Self, Ty, &[Value]) -> Value,
    ) -> Value {
        if !matches!(self.types.get(ty), Shape::Matrix(..)) {
            return apply(self, ty, args);
        }
        self.build_parts(ty, |builder, index, row| {
            let is_matrix =
                |builder: &Self, arg: Value| matches!(builder.types.get(builder[arg].ty), Shape::Matrix(..));
            let rows: Values = args
                .iter()
                .map(|&arg| if is_matrix(builder, arg) { builder.extract_at(arg, index) } else { arg })
                .collect();
            apply(builder, row, &rows)
        })
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        let op = if self.types.scalar_of(self[operand].ty) == Some(Scalar::Bool) && op == UnaryOp::Complement {
            UnaryOp::Not
        } else {
            op
        };
        self.by_rows(self[operand].ty, &[operand], |builder, ty, args| builder.emit(Op::Unary(op), ty, args))
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let operand = self[a].ty;
        let logical = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Eq | BinaryOp::Ne) || op.is_bitwise();
        if self.types.scalar_of(operand) == Some(Scalar::Bool) && !logical {
            let integer = self.types.with_scalar(operand, Scalar::I32);
            let (a, b) = (self.convert(a, integer), self.convert(b, integer));
            let result = self.binary(op, a, b);
            return self.convert(result, operand);
        }
        let ty = if op.compares() { self.types.with_scalar(operand, Scalar::Bool) } else { operand };
        // Folding leaves a shift by too many bits to the device, but one that is written with constants has a value.
        if op.shifts()
            && let Some(known) = self.evaluate(Operation::Binary(op), ty, &[a, b])
        {
            return known;
        }
        self.by_rows(ty, &[a, b], |builder, ty, args| builder.emit(Op::Binary(op), ty, args))
    }

    pub fn math(&mut self, math: Math, ty: Ty, args: &[Value]) -> Value {
        if math.is_of_matrices() {
            return self.emit(Op::Math(math), ty, args);
        }
        self.by_rows(ty, args, |builder, ty, args| builder.emit(Op::Math(math), ty, args))
    }

    /// Evaluates neither value lazily.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let ty = self[yes].ty;
        if self.types.scalar_of(ty).is_some() {
            return self.by_rows(ty, &[condition, yes, no], |builder, ty, args| builder.emit(Op::Select, ty, args));
        }
        let merge = self.join(&[ty]);
        let arms = [yes, no].map(|value| self.arm(merge.label, |_| [value][..].into()));
        self.region(RegionKind::If(condition), arms.into(), merge)[0]
    }

    /// Between numbers and pointers of any shape: a scalar spreads, and what is too long is cut.
    pub fn convert(&mut self, value: Value, to: Ty) -> Value {
        let (from, address) = (self[value].ty, Ty::scalar(Scalar::U64));
        match (self.types.get(from), self.types.get(to)) {
            _ if from == to => value,
            (Shape::Pointer(..), Shape::Pointer(..)) => self.emit(Op::Bitcast, to, &[value]),
            (Shape::Pointer(..), _) | (_, Shape::Pointer(..)) if from != address && to != address => {
                let number = self.convert(value, address);
                self.convert(number, to)
            }
            (Shape::Scalar(_), Shape::Vector(scalar, count)) => {
                let component = self.convert(value, Ty::scalar(scalar));
                self.construct(to, &[component; 4][..count as usize])
            }
            (Shape::Matrix(..), Shape::Matrix(..)) | (Shape::Scalar(_), Shape::Matrix(..)) => {
                self.by_rows(to, &[value], |builder, row, args| builder.convert(args[0], row))
            }
            (Shape::Vector(_, have), Shape::Vector(_, want)) if have > want => {
                let shorter = self.swizzle(value, &[0, 1, 2][..want as usize]);
                self.convert(shorter, to)
            }
            (Shape::Vector(_, have), Shape::Vector(_, want)) if have < want => self.compose(to, &[value]),
            (Shape::Vector(..) | Shape::Matrix(..), Shape::Scalar(_)) => {
                let first = self.extract_at(value, 0);
                self.convert(first, to)
            }
            (Shape::Vector(..), Shape::Matrix(..)) | (Shape::Matrix(..), Shape::Vector(..)) => {
                self.compose(to, &[value])
            }
            _ => self.emit(Op::Convert, to, &[value]),
        }
    }

    pub fn transpose(&mut self, matrix: Value) -> Value {
        let Shape::Matrix(scalar, rows, columns) = self.types.get(self[matrix].ty) else {
            unreachable!("only a matrix is transposed")
        };
        let ty = self.types.intern(Shape::Matrix(scalar, columns, rows));
        if self.types.is_native_matrix(ty) {
            return self.emit(Op::Transpose, ty, &[matrix]);
        }
        let mut cells = Vec::new();
        self.scalars(matrix, &mut cells);
        let flipped: Vec<_> = (0..rows * columns).map(|at| cells[(at % rows * columns + at / rows) as usize]).collect();
        self.compose(ty, &flipped)
    }

    /// The scalars in a value, in order.
    pub fn scalars(&mut self, value: Value, found: &mut Vec<Value>) {
        match self.types.part_count(self[value].ty) {
            Some(count) => (0..count).for_each(|index| {
                let part = self.extract_at(value, index);
                self.scalars(part, found);
            }),
            None => found.push(value),
        }
    }

    /// A numeric type or an array of one from the components of `pieces`. Missing ones are zero.
    pub fn compose(&mut self, ty: Ty, pieces: &[Value]) -> Value {
        let lanes = |piece: &Value| {
            self.types
                .lanes(self[*piece].ty)
                .filter(|lanes| Some(lanes.0) == self.types.scalar_of(ty))
                .map(|lanes| lanes.1)
        };
        let fits_as_is = match self.types.get(ty) {
            Shape::Vector(_, count) => pieces.iter().map(lanes).sum::<Option<u32>>() == Some(count),
            Shape::Matrix(_, rows, columns) => {
                pieces.len() == rows as usize && pieces.iter().all(|piece| lanes(piece) == Some(columns))
            }
            _ => false,
        };
        if fits_as_is {
            return self.construct(ty, pieces);
        }
        let mut scalars = Vec::new();
        pieces.iter().for_each(|&piece| self.scalars(piece, &mut scalars));
        self.assemble(ty, &mut scalars.into_iter())
    }

    fn assemble(&mut self, ty: Ty, scalars: &mut impl Iterator<Item = Value>) -> Value {
        match self.types.part_count(ty) {
            Some(_) => self.build_parts(ty, |builder, _, part| builder.assemble(part, scalars)),
            None => scalars.next().map(|scalar| self.convert(scalar, ty)).unwrap_or_else(|| self.zero(ty)),
        }
    }

    pub fn instruction(&mut self, template: Template, ty: Ty, args: &[Value]) -> Value {
        let ends = template.ends_invocation();
        let op = Op::Spirv(self.templates.insert_full(template).0 as u32);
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
