//! Arithmetic and conversions. Matrices are taken apart into rows here, so that later phases never add two.

use super::*;
use crate::lang::{BinaryOp, Math, Operation, Scalar, UnaryOp};

impl Builder {
    pub fn swizzle(&mut self, vector: Value, components: &[u8]) -> Value {
        let (scalar, count) = self.types.lanes(self[vector].ty).expect("only vectors and scalars are swizzled");
        let ty = self.types.vector(scalar, components.len() as u32);
        match *components {
            _ if count == 1 => self.convert(vector, ty),
            [only] => self.extract_at(vector, only.into()),
            _ => {
                let picks = std::array::from_fn(|at| components.get(at).copied().unwrap_or(0));
                self.emit(Op::Shuffle(picks), ty, &[vector, vector])
            }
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
            let rows: Values = args.iter().map(|&arg| builder.row_of(arg, index)).collect();
            apply(builder, row, &rows)
        })
    }

    /// What isn't a matrix stands for each row.
    fn row_of(&mut self, value: Value, index: u32) -> Value {
        if matches!(self.types.get(self[value].ty), Shape::Matrix(..)) { self.extract_at(value, index) } else { value }
    }

    fn is_boolean(&self, value: Value) -> bool {
        self.types.scalar_of(self[value].ty) == Some(Scalar::Bool)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        let op = if op == UnaryOp::Complement && self.is_boolean(operand) { UnaryOp::Not } else { op };
        self.lanewise(Op::Unary(op), self[operand].ty, &[operand])
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let operand = self[a].ty;
        let is_logical = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Eq | BinaryOp::Ne) || op.is_bitwise();
        if self.is_boolean(a) && !is_logical {
            let integer = self.types.with_scalar(operand, Scalar::I32);
            let [a, b] = [a, b].map(|it| self.convert(it, integer));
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
        self.lanewise(Op::Binary(op), ty, &[a, b])
    }

    pub fn math(&mut self, math: Math, ty: Ty, args: &[Value]) -> Value {
        if math.is_of_matrices() {
            return self.emit(Op::Math(math), ty, args);
        }
        self.lanewise(Op::Math(math), ty, args)
    }

    /// Evaluates neither value lazily.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let ty = self[yes].ty;
        if self.types.scalar_of(ty).is_some() && self.types.cooperative(ty).is_none() {
            return self.by_rows(ty, &[condition, yes, no], |builder, ty, args| builder.emit(Op::Select, ty, args));
        }
        let merge = self.join(&[ty]);
        let arms = [yes, no].map(|value| self.arm(merge.label, |_| [value][..].into()));
        self.region(RegionKind::If(condition), arms.into(), merge)[0]
    }

    /// Between numbers and pointers of any shape: a scalar spreads, and what is too long is cut.
    pub fn convert(&mut self, value: Value, to: Ty) -> Value {
        let from = self[value].ty;
        let address = Ty::scalar(Scalar::U64);
        match (self.types.get(from), self.types.get(to)) {
            _ if from == to => value,
            (_, Shape::Cooperative(_)) => self.convert_cooperative(value, to),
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
            _ if self.goes_by_float(from, to) => {
                let floats = self.types.with_scalar(to, Scalar::F32);
                let widened = self.emit(Op::Convert, floats, &[value]);
                self.emit(Op::Convert, to, &[widened])
            }
            _ => self.emit(Op::Convert, to, &[value]),
        }
    }

    /// Every device that has a small float converts it to and from a `float`.
    fn goes_by_float(&self, from: Ty, to: Ty) -> bool {
        let scalars = [from, to].map(|ty| self.types.scalar_of(ty));
        scalars.iter().flatten().any(|it| it.is_small_float()) && !scalars.contains(&Some(Scalar::F32))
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
        let size = |&piece: &Value| {
            let (scalar, count) = self.types.lanes(self[piece].ty)?;
            (self.types.scalar_of(ty) == Some(scalar)).then_some(count)
        };
        let fits_as_is = match self.types.get(ty) {
            Shape::Vector(_, count) => pieces.iter().map(size).sum::<Option<u32>>() == Some(count),
            Shape::Matrix(_, rows, columns) => {
                pieces.len() == rows as usize && pieces.iter().all(|piece| size(piece) == Some(columns))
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
}
