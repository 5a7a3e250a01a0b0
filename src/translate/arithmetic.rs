//! Operators, conversions and the functions of numbers.

use naga::{BinaryOperator as Binary, Expression, MathFunction as Function, RelationalFunction, UnaryOperator};

use super::constants::has_number;
use super::{Expr, Result, Translator};
use crate::ir::{Op, Shape, Ty, Value};
use crate::lang::{BinaryOp, Constant, Math, Platform, Scalar, UnaryOp};

fn operator(op: BinaryOp, scalar: Scalar) -> Binary {
    match op {
        BinaryOp::Add => Binary::Add,
        BinaryOp::Sub => Binary::Subtract,
        BinaryOp::Mul => Binary::Multiply,
        BinaryOp::Div => Binary::Divide,
        BinaryOp::Rem => Binary::Modulo,
        BinaryOp::Shl => Binary::ShiftLeft,
        BinaryOp::Shr => Binary::ShiftRight,
        BinaryOp::BitAnd | BinaryOp::And => Binary::And,
        BinaryOp::BitOr | BinaryOp::Or => Binary::InclusiveOr,
        BinaryOp::BitXor if scalar == Scalar::Bool => Binary::NotEqual,
        BinaryOp::BitXor => Binary::ExclusiveOr,
        BinaryOp::Eq => Binary::Equal,
        BinaryOp::Ne => Binary::NotEqual,
        BinaryOp::Lt => Binary::Less,
        BinaryOp::Le => Binary::LessEqual,
        BinaryOp::Gt => Binary::Greater,
        BinaryOp::Ge => Binary::GreaterEqual,
    }
}

#[rustfmt::skip]
fn function(math: Math) -> Option<Function> {
    macro_rules! rows {
        ($($same:ident)*; $($ours:ident = $theirs:ident)*) => {
            match math {
                $(Math::$same => Some(Function::$same),)*
                $(Math::$ours => Some(Function::$theirs),)*
                _ => None,
            }
        };
    }
    rows!(
        Min Max Clamp Abs Sign Floor Ceil Trunc Round Fract Fma Mix Step SmoothStep Ldexp Radians Degrees Sin Cos Tan Asin Acos
        Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Pow Exp Exp2 Log Log2 Sqrt InverseSqrt Dot Length Distance Normalize Cross
        Reflect Refract FaceForward Determinant Inverse ExtractBits InsertBits;
        RoundEven = Round BitCount = CountOneBits BitReverse = ReverseBits LowestBit = FirstTrailingBit
        HighestBit = FirstLeadingBit PackHalf2x16 = Pack2x16float PackUnorm2x16 = Pack2x16unorm PackSnorm2x16 = Pack2x16snorm
        PackUnorm4x8 = Pack4x8unorm PackSnorm4x8 = Pack4x8snorm UnpackHalf2x16 = Unpack2x16float
        UnpackUnorm2x16 = Unpack2x16unorm UnpackSnorm2x16 = Unpack2x16snorm UnpackUnorm4x8 = Unpack4x8unorm
        UnpackSnorm4x8 = Unpack4x8snorm
    )
}

/// The scalar and the number of components.
type Lanes = (Scalar, u32);

impl Translator<'_> {
    pub(super) fn lanes_of(&self, value: Value) -> Lanes {
        let (types, ty) = (&self.program.types, self.program[value].ty);
        types.lanes(ty).unwrap_or((types.scalar_of(ty).unwrap_or(Scalar::U32), 2))
    }

    pub(super) fn bitcast(&mut self, expr: Expr, scalar: naga::Scalar, lanes: u32) -> Expr {
        let ty = self.numbers_type(scalar, lanes);
        self.add(Expression::Bitcast { expr, ty })
    }

    /// Whether WGSL would refuse the operation for this constant operand, whatever the others are.
    fn is_out_of_range(&self, op: Op, args: &[Value], index: usize) -> bool {
        let program = self.program;
        let has = |is_wanted: &dyn Fn(Constant) -> bool| has_number(program, args[index], &is_wanted);
        let size = |it: Constant| if it.scalar.is_float() { it.float() } else { it.integer() as f64 };
        let is_open = matches!(program[args[index]].op, Op::Specialization(_) | Op::SpecializedOperation(_));
        let (bits, earlier) = (self.lanes_of(args[0]).0.bits().into(), args[index.saturating_sub(1)]);
        match (op, index) {
            (Op::Binary(BinaryOp::Div | BinaryOp::Rem) | Op::Math(Math::Rem | Math::Mod), 1) => {
                is_open || has(&|it| size(it) == 0.0)
            }
            (Op::Binary(BinaryOp::Shl | BinaryOp::Shr), 1) => is_open || has(&|it| !(0.0..bits).contains(&size(it))),
            (Op::Math(Math::Ldexp), 1) => is_open || has(&|it| size(it) > 15.0),
            (Op::Math(Math::Clamp), 2) => has(&|high| has_number(program, earlier, &|low| size(low) > size(high))),
            (Op::Math(Math::SmoothStep), 1) => {
                has(&|high| has_number(program, earlier, &|low| size(low) >= size(high)))
            }
            (Op::Math(Math::ExtractBits), 2) | (Op::Math(Math::InsertBits), 3) => {
                has(&|count| has_number(program, earlier, &|first| size(first) + size(count) > 32.0))
            }
            _ => false,
        }
    }

    /// What the builder left of an operation on constants may have no result.
    pub(super) fn operands(&mut self, op: Op, args: &[Value]) -> Result<Vec<Expr>> {
        let is_fixed = |&arg: &Value| match self.program[arg].op {
            Op::Specialization(index) => !self.is_override(index),
            op => op.is_constant() || op == Op::Undefined,
        };
        let are_all_fixed = args.iter().all(is_fixed) && self.platform == Platform::Wgsl;
        let mut operands = self.values(args)?;
        for (index, operand) in operands.iter_mut().enumerate() {
            if index == 0 && are_all_fixed || self.is_out_of_range(op, args, index) {
                let ty = self.ty(self.program[args[index]].ty)?;
                *operand = self.hidden(*operand, ty);
            }
        }
        Ok(operands)
    }

    pub(super) fn arithmetic(&mut self, op: Op, ty: Ty, args: &[Value]) -> Result<Expr> {
        let (own, operands) = (self.ty(ty)?, self.operands(op, args)?);
        let (scalar, lanes) = self.lanes_of(args[0]);
        let result = self.program.types.scalar_of(ty).unwrap_or(Scalar::U32);
        Ok(match op {
            Op::Unary(op) => self.unary(op, operands[0], (scalar, lanes))?,
            Op::Binary(op) if scalar == Scalar::Bool => {
                self.logic(operator(op, scalar), operands[0], operands[1], lanes)
            }
            Op::Binary(op) => self.operate(op, scalar, operands[0], operands[1], self.lanes_of(args[1]).0),
            Op::Select => self.select(operands[0], operands[1], operands[2]),
            Op::Math(math) => self.math(math, result, args, operands)?,
            Op::Product => self.product(args, operands[0], operands[1]),
            Op::Transpose => self.transposed(operands[0]).unwrap_or_else(|| self.call(Function::Transpose, &operands)),
            // naga clamps what it converts from a float, and knows no bounds for 16 bits.
            Op::Convert if scalar.is_float() && result.is_integer() && result.bits() < 32 => {
                let wide = self.cast(operands[0], naga::Scalar::I32);
                self.cast(wide, self.scalar(result)?)
            }
            Op::Convert => self.cast(operands[0], self.scalar(result)?),
            Op::Bitcast if self.ty(self.program[args[0]].ty)? == own => operands[0],
            Op::Bitcast if scalar.is_integer() && result.is_integer() && scalar.bits() == result.bits() => {
                self.cast(operands[0], self.scalar(result)?)
            }
            Op::Bitcast if [scalar, result].contains(&Scalar::F64) => {
                return self.not_yet("an operation that needs the bits of a `double`", "use `float`");
            }
            Op::Bitcast if self.platform == Platform::Hlsl && scalar.bits() != result.bits() => {
                self.regrouped(operands[0], (scalar, lanes), result)?
            }
            Op::Bitcast => self.add(Expression::Bitcast { expr: operands[0], ty: own }),
            _ => unreachable!("{op:?} should be gone before translation"),
        })
    }

    pub(super) fn unary(&mut self, op: UnaryOp, expr: Expr, (scalar, lanes): Lanes) -> Result<Expr> {
        let op = match op {
            UnaryOp::Not => UnaryOperator::LogicalNot,
            UnaryOp::Complement => UnaryOperator::BitwiseNot,
            _ if scalar.is_float() || scalar.is_signed() => UnaryOperator::Negate,
            _ => {
                let zero = self.spread(scalar, lanes, 0)?;
                return Ok(self.binary(Binary::Subtract, zero, expr));
            }
        };
        Ok(self.add(Expression::Unary { op, expr }))
    }

    /// `other` is the right operand's scalar, which differs only in a shift.
    pub(super) fn operate(&mut self, op: BinaryOp, scalar: Scalar, left: Expr, mut right: Expr, other: Scalar) -> Expr {
        if op.shifts() && other != Scalar::U32 {
            right = self.cast(right, naga::Scalar::U32);
        }
        // naga's SPIR-V for `!=` is false for a NaN.
        if op == BinaryOp::Ne && scalar.is_float() && self.platform.is_webgpu() {
            let is_equal = self.binary(Binary::Equal, left, right);
            return self.not(is_equal);
        }
        self.binary(operator(op, scalar), left, right)
    }

    /// wgpu can't read SPIR-V's `and` and `or` of vectors.
    fn logic(&mut self, op: Binary, left: Expr, right: Expr, lanes: u32) -> Expr {
        match op {
            _ if lanes == 1 || self.platform != Platform::Wgpu => self.binary(op, left, right),
            Binary::And => self.select(left, right, left),
            Binary::InclusiveOr => self.select(left, left, right),
            _ => self.binary(op, left, right),
        }
    }

    /// The same bits as numbers of another width. naga's HLSL has few such casts, so this shifts.
    pub(super) fn regrouped(&mut self, value: Expr, (from, lanes): Lanes, to: Scalar) -> Result<Expr> {
        let [source, target] =
            [from, to].map(|it| naga::Scalar { kind: naga::ScalarKind::Uint, width: it.bytes() as u8 });
        let (bits, count) = (self.bitcast(value, source, lanes), lanes * from.bits() / to.bits());
        let mut parts = vec![None; count as usize];
        for start in (0..lanes * from.bits()).step_by(from.bits().min(to.bits()) as usize) {
            let mut piece = if lanes == 1 { bits } else { self.part_at(bits, start / from.bits()) };
            if !start.is_multiple_of(from.bits()) {
                piece = self.with_uint(Binary::ShiftRight, piece, start % from.bits());
            }
            piece = self.cast(piece, target);
            let part = &mut parts[(start / to.bits()) as usize];
            if let Some(lower) = *part {
                piece = self.with_uint(Binary::ShiftLeft, piece, start % to.bits());
                piece = self.binary(Binary::InclusiveOr, lower, piece);
            }
            *part = Some(piece);
        }
        let (ty, parts) = (self.numbers_type(target, count), parts.into_iter().flatten().collect::<Vec<_>>());
        let whole = if let [only] = parts[..] { only } else { self.compose(ty, parts) };
        Ok(self.bitcast(whole, self.scalar(to)?, count))
    }

    /// What it is the transpose of.
    fn transposed(&self, matrix: Expr) -> Option<Expr> {
        match self.body.function.expressions[matrix] {
            Expression::Math { fun: Function::Transpose, arg, .. } => Some(arg),
            _ => None,
        }
    }

    /// Our rows are naga's columns, so the operands change places. Matrices that are stored by columns change them back.
    fn product(&mut self, args: &[Value], left: Expr, right: Expr) -> Expr {
        let is_vector = |index: usize| self.program.types.lanes(self.program[args[index]].ty).is_some();
        let stored =
            [(0, left), (1, right)].map(|(index, it)| if is_vector(index) { Some(it) } else { self.transposed(it) });
        let [Some(left), Some(right)] = stored else { return self.binary(Binary::Multiply, right, left) };
        let has_vector = is_vector(0) || is_vector(1);
        let product = self.binary(Binary::Multiply, left, right);
        if has_vector { product } else { self.call(Function::Transpose, &[product]) }
    }

    fn math(&mut self, math: Math, result: Scalar, args: &[Value], mut operands: Vec<Expr>) -> Result<Expr> {
        let (mut scalar, lanes) = self.lanes_of(args[0]);
        let first = operands[0];
        match math {
            Math::Rem => return Ok(self.binary(Binary::Modulo, first, operands[1])),
            Math::Mod => return self.floored_remainder(first, operands[1], (scalar, lanes)),
            Math::IsNan | Math::IsInf => return self.classify(math == Math::IsNan, first, (scalar, lanes)),
            Math::All | Math::Any if lanes == 1 => return Ok(first),
            Math::All | Math::Any => {
                let fun = if math == Math::All { RelationalFunction::All } else { RelationalFunction::Any };
                return Ok(self.add(Expression::Relational { fun, argument: first }));
            }
            Math::Scale => return Ok(self.binary(Binary::Multiply, first, operands[1])),
            Math::Dot | Math::Normalize | Math::Reflect | Math::Refract | Math::FaceForward if lanes == 1 => {
                return self.along_a_line(math, scalar, operands);
            }
            Math::Inverse if self.platform != Platform::Glsl => return self.inverse(first, self.program[args[0]].ty),
            Math::Abs | Math::Sign if scalar.is_integer() && !scalar.is_signed() => {
                scalar = Scalar::integer(scalar.bits(), true);
                operands[0] = self.cast(first, self.scalar(scalar)?);
            }
            Math::ExtractBits | Math::InsertBits => {
                for index in (args.len() - 2..args.len()).filter(|&index| self.program[args[index]].ty != Ty::UINT) {
                    operands[index] = self.value_as(args[index], Scalar::U32)?;
                }
            }
            _ => {}
        }
        let value = self.call(function(math).expect("the others are handled above"), &operands);
        let is_other_integer = scalar.is_integer() && result.is_integer() && scalar != result;
        Ok(if is_other_integer { self.cast(value, self.scalar(result)?) } else { value })
    }

    /// naga has these only for vectors, so a scalar is one along the first axis.
    fn along_a_line(&mut self, math: Math, scalar: Scalar, mut operands: Vec<Expr>) -> Result<Expr> {
        let (pair, zero) = (self.numbers_type(self.scalar(scalar)?, 2), self.spread(scalar, 1, 0)?);
        let vectors = if math == Math::Refract { 2 } else { operands.len() };
        operands[..vectors].iter_mut().for_each(|it| *it = self.compose(pair, vec![*it, zero]));
        let value = self.call(function(math).expect("naga has it for vectors"), &operands);
        Ok(if math == Math::Dot { value } else { self.part_at(value, 0) })
    }

    /// With the sign of the divisor.
    fn floored_remainder(&mut self, x: Expr, y: Expr, (scalar, lanes): Lanes) -> Result<Expr> {
        if scalar.is_float() {
            let quotient = self.binary(Binary::Divide, x, y);
            let whole = self.call(Function::Floor, &[quotient]);
            let multiple = self.binary(Binary::Multiply, y, whole);
            return Ok(self.binary(Binary::Subtract, x, multiple));
        }
        let remainder = self.binary(Binary::Modulo, x, y);
        if !scalar.is_signed() {
            return Ok(remainder);
        }
        let (zero, signs) = (self.spread(scalar, lanes, 0)?, self.binary(Binary::ExclusiveOr, remainder, y));
        let (differ, is_left) =
            (self.binary(Binary::Less, signs, zero), self.binary(Binary::NotEqual, remainder, zero));
        let (is_off, moved) = (self.logic(Binary::And, differ, is_left, lanes), self.binary(Binary::Add, remainder, y));
        Ok(self.select(is_off, moved, remainder))
    }

    /// WGSL has neither test, and lets a compiler assume that a comparison meets no NaN.
    fn classify(&mut self, is_nan: bool, argument: Expr, (scalar, lanes): Lanes) -> Result<Expr> {
        if !self.platform.is_webgpu() {
            let fun = if is_nan { RelationalFunction::IsNan } else { RelationalFunction::IsInf };
            return Ok(self.add(Expression::Relational { fun, argument }));
        }
        let float = if scalar == Scalar::F32 { argument } else { self.cast(argument, naga::Scalar::F32) };
        let bits = self.bitcast(float, naga::Scalar::U32, lanes);
        let (unsigned, infinity) =
            (self.spread(Scalar::U32, lanes, 0x7fff_ffff)?, self.spread(Scalar::U32, lanes, 0x7f80_0000)?);
        let size = self.binary(Binary::And, bits, unsigned);
        Ok(self.binary(if is_nan { Binary::Greater } else { Binary::Equal }, size, infinity))
    }

    /// By cofactors.
    fn inverse(&mut self, matrix: Expr, ty: Ty) -> Result<Expr> {
        let Shape::Matrix(scalar, size, _) = self.program.types.get(ty) else {
            unreachable!("only a matrix is inverted")
        };
        let (own, element) = (self.ty(ty)?, self.scalar(scalar)?);
        let mut rows = Vec::new();
        for row in 0..size {
            let cells = (0..size).map(|column| self.cofactor(matrix, element, size, [column, row])).collect();
            let vector = self.numbers_type(element, size);
            rows.push(self.compose(vector, cells));
        }
        let (adjugate, one) = (self.compose(own, rows), self.spread(scalar, 1, 1)?);
        let determinant = self.call(Function::Determinant, &[matrix]);
        let factor = self.binary(Binary::Divide, one, determinant);
        Ok(self.binary(Binary::Multiply, adjugate, factor))
    }

    fn cofactor(&mut self, matrix: Expr, scalar: naga::Scalar, size: u32, [row, column]: [u32; 2]) -> Expr {
        let kept: Vec<_> = (0..size as u8).filter(|&it| u32::from(it) != column).collect();
        let shorter = |index| {
            let whole = self.part_at(matrix, index);
            self.swizzle(whole, &kept)
        };
        let rows: Vec<_> = (0..size).filter(|&it| it != row).map(shorter).collect();
        let mut expr = rows[0];
        if size > 2 {
            let ty = self.matrix_type(scalar, size - 1, size - 1);
            let minor = self.compose(ty, rows);
            expr = self.call(Function::Determinant, &[minor]);
        }
        if (row + column) % 2 == 1 { self.add(Expression::Unary { op: UnaryOperator::Negate, expr }) } else { expr }
    }
}
