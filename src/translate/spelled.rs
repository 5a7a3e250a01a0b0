//! The instructions that the library or a `spirv_asm` block spelled in SPIR-V.

use naga::{Barrier, BinaryOperator as Binary, DerivativeAxis, DerivativeControl, Expression, MathFunction, Statement};
use spirv::{GlslStd450Op, MemorySemantics, Op as Opcode, Scope};

use super::{Expr, Result, Translator};
use crate::ir::{BindingKind, Op, Operand, Template, Ty, Value, binary_opcode};
use crate::lang::{BinaryOp, Platform, Scalar, Stage, UnaryOp};

#[rustfmt::skip]
const OPERATORS: [BinaryOp; 16] = {
    use BinaryOp::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, Eq, Ne, BitXor, Lt, Le, Gt, Ge]
};

impl Translator<'_> {
    /// The operand at `position`, if it is a literal or a constant.
    pub(super) fn known_operand(&self, value: Value, position: usize) -> Option<u32> {
        match *self.program.template(value)?.operands.get(position)? {
            Operand::Literal(word) => Some(word),
            _ => self.program.index_of(self.program.operand(value, position)?),
        }
    }

    pub(super) fn operand(&self, value: Value, position: usize) -> Result<Value> {
        self.program.operand(value, position).map_or_else(|| self.unknown(value), Ok)
    }

    pub(super) fn unknown<T>(&self, value: Value) -> Result<T> {
        let Some(template) = self.program.template(value) else { unreachable!("it is spelled out") };
        let name = template.glsl().map_or(format!("Op{:?}", template.opcode), |function| format!("{function:?}"));
        let (what, advice) = match template.opcode {
            _ if template.interpolates() => {
                ("interpolation at a chosen point", "mark the input `centroid` or `sample`")
            }
            Opcode::ImageQueryLod => ("a query of the level of detail", "compute it from `ddx` and `ddy`"),
            Opcode::ImageSparseTexelsResident => {
                ("sparse residency", "keep a texture that tells which tiles are resident")
            }
            Opcode::ExtInst if template.glsl().is_none() => ("`printf`", "write the values to a buffer"),
            _ if name.contains("Ray") => return self.lack_rays(),
            _ => {
                let advice = format!(
                    "it needs SPIR-V's `{name}`; write other code under `case {}:` of a `__target_switch`",
                    self.platform.word()
                );
                return self.lack("this operation", &advice);
            }
        };
        self.lack(what, advice)
    }

    pub(super) fn spelled(&mut self, value: Value, template: &Template) -> Result<Option<Expr>> {
        use Opcode::*;
        let (ty, args) = (self.program[value].ty, &self.program[value].args);
        let is_in_order = template.operands.iter().enumerate().all(|(index, it)| *it == Operand::Argument(index));
        let is_on_image =
            self.program.operand(value, 0).is_some_and(|it| self.program.types.image(self.program[it].ty).is_some());
        Ok(Some(match template.opcode {
            _ if template.annotates() => return Ok(None),
            Nop | AssumeTrueKHR => return Ok(None),
            Kill | TerminateInvocation | DemoteToHelperInvocation => {
                self.say(Statement::Kill);
                return Ok(None);
            }
            ControlBarrier | MemoryBarrier => return self.barrier(value, template).map(|()| None),
            _ if template.is_atomic() => return self.atomic(value, template.opcode),
            _ if is_on_image => return self.image_operation(value, template),
            _ if template.is_wave() => self.wave(value, template.opcode)?,
            _ if template.takes_derivatives() => self.derivative(self.operand(value, 0)?, template.opcode)?,
            ExpectKHR | CopyObject => self.value(self.operand(value, 0)?)?,
            ExtInst if let Some(function @ (GlslStd450Op::Modf | GlslStd450Op::Frexp)) = template.glsl() => {
                self.split_float(function, self.operand(value, 2)?, self.operand(value, 3)?)?
            }
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended
                if is_in_order && self.lanes_of(args[0]).0.bits() == 32 =>
            {
                self.extended(template.opcode, ty, args)?
            }
            SDot | UDot
                if template.operands.len() == 3 && self.program.types.lanes(ty).is_some_and(|it| it.0.bits() == 32) =>
            {
                let operands = [self.value_as(args[0], Scalar::U32)?, self.value_as(args[1], Scalar::U32)?];
                let sum = self.packed_dot(operands, template.opcode == SDot);
                self.cast(sum, self.scalar(self.lanes_of(value).0)?)
            }
            opcode if is_in_order && Self::is_core(opcode) => self.core_operation(opcode, ty, args)?,
            _ => return self.unknown(value),
        }))
    }

    /// wgpu can't read SPIR-V's own.
    fn packed_dot(&mut self, operands: [Expr; 2], is_signed: bool) -> Expr {
        use MathFunction::*;
        if self.platform != Platform::Wgpu {
            return self.call(if is_signed { Dot4I8Packed } else { Dot4U8Packed }, &operands);
        }
        let (scalar, eight) = (if is_signed { naga::Scalar::I32 } else { naga::Scalar::U32 }, self.uint(8));
        let (words, ty) = (operands.map(|it| self.cast(it, scalar)), self.numbers_type(scalar, 4));
        let vectors = words.map(|word| {
            let bytes =
                [0, 8, 16, 24].map(|start| self.uint(start)).map(|start| self.call(ExtractBits, &[word, start, eight]));
            self.compose(ty, bytes.into())
        });
        self.call(Dot, &vectors)
    }

    /// The operator that it is, and what it reads its operands as, if that isn't their own type.
    fn operator_of(opcode: Opcode, scalar: Scalar) -> Option<(BinaryOp, Scalar)> {
        let flipped = if scalar.is_integer() { Scalar::integer(scalar.bits(), !scalar.is_signed()) } else { scalar };
        let find = |read| OPERATORS.into_iter().find(|&op| binary_opcode(op, read) == opcode).map(|op| (op, read));
        find(scalar).or_else(|| find(flipped))
    }

    fn is_core(opcode: Opcode) -> bool {
        use Opcode::*;
        matches!(opcode, Not | LogicalNot | SNegate | FNegate | Select | SConvert | UConvert | Bitcast)
            || [Scalar::Bool, Scalar::I32, Scalar::F32]
                .iter()
                .any(|&scalar| Self::operator_of(opcode, scalar).is_some())
    }

    /// One that the IR has an operation for.
    pub(super) fn core_operation(&mut self, opcode: Opcode, ty: Ty, args: &[Value]) -> Result<Expr> {
        let (scalar, result) = (self.lanes_of(args[0]).0, self.program.types.scalar_of(ty).unwrap_or(Scalar::U32));
        let Some((op, read)) = Self::operator_of(opcode, scalar) else {
            let op = match opcode {
                Opcode::Not => Op::Unary(UnaryOp::Complement),
                Opcode::LogicalNot => Op::Unary(UnaryOp::Not),
                Opcode::SNegate | Opcode::FNegate => Op::Unary(UnaryOp::Negate),
                Opcode::Select => Op::Select,
                Opcode::Bitcast => Op::Bitcast,
                _ => Op::Convert,
            };
            return self.arithmetic(op, ty, args);
        };
        let mut operands = self.operands(Op::Binary(op), args)?;
        for (operand, &arg) in operands.iter_mut().zip(args) {
            if self.lanes_of(arg).0 != read {
                *operand = self.cast(*operand, self.scalar(read)?);
            }
        }
        let value = self.operate(op, read, operands[0], operands[1], read);
        Ok(if result == read || op.compares() { value } else { self.cast(value, self.scalar(result)?) })
    }

    /// Notes that the code needs its neighbours, which WGSL would have in uniform control flow.
    pub(super) fn need_derivatives(&mut self) -> Result<()> {
        if self.entry.stage != Some(Stage::Fragment) {
            return self.lack("derivatives outside a fragment shader", "use `SampleLevel` or `SampleGrad`");
        }
        self.directives.free_derivatives |= self.body.nesting > 0 || !self.body.is_entry || self.body.may_have_left;
        Ok(())
    }

    fn derivative(&mut self, operand: Value, opcode: Opcode) -> Result<Expr> {
        self.need_derivatives()?;
        // They are numbered by control, and then by axis.
        let number = opcode as usize - Opcode::DPdx as usize;
        let axis = [DerivativeAxis::X, DerivativeAxis::Y, DerivativeAxis::Width][number % 3];
        let ctrl = [DerivativeControl::None, DerivativeControl::Fine, DerivativeControl::Coarse][number / 3];
        let (scalar, expr) = (self.lanes_of(operand).0, self.value_as(operand, Scalar::F32)?);
        let change = self.add(Expression::Derivative { axis, ctrl, expr });
        Ok(if scalar == Scalar::F32 { change } else { self.cast(change, self.scalar(scalar)?) })
    }

    fn barrier(&mut self, value: Value, template: &Template) -> Result<()> {
        let is_control = template.opcode == Opcode::ControlBarrier;
        let (scope, semantics) = (self.known_operand(value, 0), self.known_operand(value, 1 + usize::from(is_control)));
        let semantics = semantics.map_or(MemorySemantics::all(), MemorySemantics::from_bits_truncate);
        if self.entry.stage != Some(Stage::Compute) {
            return self.lack("a barrier outside a compute shader", "share the values through atomic operations");
        }
        let has_images = self.numbers.iter().flatten().any(|it| matches!(it.kind, BindingKind::StorageTexture { .. }));
        let mut barrier = Barrier::empty();
        barrier.set(Barrier::STORAGE, semantics.contains(MemorySemantics::UNIFORM_MEMORY));
        barrier.set(Barrier::TEXTURE, semantics.contains(MemorySemantics::IMAGE_MEMORY) && has_images);
        barrier.set(Barrier::WORK_GROUP, semantics.contains(MemorySemantics::WORKGROUP_MEMORY) || barrier.is_empty());
        if is_control && scope == Some(Scope::Subgroup as u32) {
            if !matches!(self.platform, Platform::Metal | Platform::Glsl) {
                return self.refuse("a barrier for one wave", "use `GroupMemoryBarrierWithGroupSync`");
            }
            self.directives.subgroups = true;
            self.say(Statement::ControlBarrier(Barrier::SUB_GROUP));
        } else if is_control {
            self.say(Statement::ControlBarrier(barrier));
        } else if self.platform == Platform::Wgsl {
            self.say(Statement::MemoryBarrier(barrier));
        } else {
            // naga would have the group wait there too, which may hang in a branch.
            return self.not_yet("a barrier that doesn't wait", "use the one whose name ends in `WithGroupSync`");
        }
        Ok(())
    }

    /// `modf` and `frexp`, which give their second result through an address.
    fn split_float(&mut self, function: GlslStd450Op, number: Value, address: Value) -> Result<Expr> {
        let ((scalar, lanes), x) = (self.lanes_of(number), self.operands(Op::Convert, &[number])?[0]);
        let (fraction, rest) = if function == GlslStd450Op::Modf {
            let whole = self.call(MathFunction::Trunc, &[x]);
            (self.binary(Binary::Subtract, x, whole), whole)
        } else if scalar == Scalar::F64 {
            return self.not_yet("`frexp` of a `double`", "take its bits apart with `asuint`");
        } else {
            let float = if scalar == Scalar::F32 { x } else { self.cast(x, naga::Scalar::F32) };
            let (fraction, exponent) = self.frexp(float, lanes)?;
            (if scalar == Scalar::F32 { fraction } else { self.cast(fraction, self.scalar(scalar)?) }, exponent)
        };
        let place = self.place(address)?;
        self.store(place, self.program.pointee_of(address), rest)?;
        Ok(fraction)
    }

    /// From the bits, since the platforms differ in the sign that they give, and wgpu can't read SPIR-V's.
    fn frexp(&mut self, x: Expr, lanes: u32) -> Result<(Expr, Expr)> {
        let bits = self.bitcast(x, naga::Scalar::U32, lanes);
        let biased = self.lanewise(Binary::And, bits, lanes, 0x7f80_0000)?;
        let is_zero = self.lanewise(Binary::Equal, biased, lanes, 0)?;
        let biased = self.lanewise(Binary::ShiftRight, biased, lanes, 23)?;
        let exponent = self.lanewise(Binary::Subtract, biased, lanes, 126)?;
        let (exponent, zero) = (self.cast(exponent, naga::Scalar::I32), self.spread(Scalar::I32, lanes, 0)?);
        let fraction = self.lanewise(Binary::And, bits, lanes, 0x807f_ffff)?;
        let fraction = self.lanewise(Binary::InclusiveOr, fraction, lanes, 0x3f00_0000)?;
        let fraction = self.bitcast(fraction, naga::Scalar::F32, lanes);
        Ok((self.select(is_zero, x, fraction), self.select(is_zero, zero, exponent)))
    }

    fn lanewise(&mut self, op: Binary, left: Expr, lanes: u32, right: u32) -> Result<Expr> {
        let right = self.spread(Scalar::U32, lanes, right.into())?;
        Ok(self.binary(op, left, right))
    }

    /// A sum, a difference or a product, with what doesn't fit in it.
    fn extended(&mut self, opcode: Opcode, ty: Ty, args: &[Value]) -> Result<Expr> {
        let (scalar, lanes) = self.lanes_of(args[0]);
        let operands = self.operands(Op::Convert, args)?;
        let [a, b] = [operands[0], operands[1]].map(|it| self.cast(it, naga::Scalar::U32));
        let (low, high) = match opcode {
            Opcode::IAddCarry => {
                let sum = self.binary(Binary::Add, a, b);
                (sum, self.binary(Binary::Less, sum, a))
            }
            Opcode::ISubBorrow => (self.binary(Binary::Subtract, a, b), self.binary(Binary::Less, a, b)),
            _ => {
                (self.binary(Binary::Multiply, a, b), self.high_product([a, b], lanes, opcode == Opcode::SMulExtended)?)
            }
        };
        let (own, scalar) = (self.ty(ty)?, self.scalar(scalar)?);
        let parts = [low, high].map(|it| self.cast(it, scalar));
        Ok(self.compose(own, parts.into()))
    }

    /// From the products of halves.
    fn high_product(&mut self, [a, b]: [Expr; 2], lanes: u32, is_signed: bool) -> Result<Expr> {
        let mut halves = |it| -> Result<_> {
            Ok([self.lanewise(Binary::And, it, lanes, 0xffff)?, self.lanewise(Binary::ShiftRight, it, lanes, 16)?])
        };
        let ([a_low, a_high], [b_low, b_high]) = (halves(a)?, halves(b)?);
        let [lows, first, second, highs] = [(a_low, b_low), (a_high, b_low), (a_low, b_high), (a_high, b_high)]
            .map(|(left, right)| self.binary(Binary::Multiply, left, right));
        let carried = self.lanewise(Binary::ShiftRight, lows, lanes, 16)?;
        let first = self.binary(Binary::Add, first, carried);
        let rest = self.lanewise(Binary::And, first, lanes, 0xffff)?;
        let second = self.binary(Binary::Add, second, rest);
        let mut high = highs;
        for middle in [first, second] {
            let carried = self.lanewise(Binary::ShiftRight, middle, lanes, 16)?;
            high = self.binary(Binary::Add, high, carried);
        }
        // Read as unsigned, a negative factor is too large by 2³².
        for (factor, other) in [(a, b), (b, a)].into_iter().filter(|_| is_signed) {
            let sign = self.lanewise(Binary::ShiftRight, factor, lanes, 31)?;
            let excess = self.binary(Binary::Multiply, sign, other);
            high = self.binary(Binary::Subtract, high, excess);
        }
        Ok(high)
    }
}
