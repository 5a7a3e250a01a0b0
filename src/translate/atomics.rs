//! Atomic operations. What a platform has no instruction for is a loop around its weak compare-and-exchange.

use naga::{
    AtomicFunction as Function, BinaryOperator as Binary, Expression, MathFunction, PredeclaredType, Statement,
};
use spirv::Op as Opcode;

use super::places::Place;
use super::{Expr, Result, Translator};
use crate::ir::Value;
use crate::lang::{Platform, Scalar};

/// A pointer to an atomic, and what that is declared as.
#[derive(Clone, Copy)]
struct Cell {
    pointer: Expr,
    stored: Scalar,
}

impl Translator<'_> {
    /// Gives the value from before.
    pub(super) fn atomic_step(&mut self, pointer: Expr, fun: Function, value: Expr, scalar: naga::Scalar) -> Expr {
        let comparison = matches!(fun, Function::Exchange { compare: Some(_) });
        let ty = match comparison {
            true => self.module.generate_predeclared_type(PredeclaredType::AtomicCompareExchangeWeakResult(scalar)),
            false => self.numbers_type(scalar, 1),
        };
        let result = self.awaited(Expression::AtomicResult { ty, comparison });
        self.say(Statement::Atomic { pointer, fun, value, result: Some(result) });
        result
    }

    fn recast(&mut self, value: Expr, from: Scalar, to: Scalar) -> Result<Expr> {
        Ok(if from == to { value } else { self.bitcast(value, self.scalar(to)?, 1) })
    }

    pub(super) fn atomic(&mut self, instruction: Value, opcode: Opcode) -> Result<Option<Expr>> {
        let address = self.operand(instruction, 0)?;
        let (place, ty) = (self.place(address)?, self.program.pointee_of(address));
        let (scalar, lanes) = self.program.types.lanes(ty).unwrap_or((Scalar::Bool, 0));
        let has_wide = matches!(self.platform, Platform::Hlsl | Platform::Glsl) && scalar.is_integer();
        let cell = match place {
            Place::Atomic(pointer) if scalar.bits() == 32 || has_wide => {
                Cell { pointer, stored: if scalar == Scalar::F32 { Scalar::U32 } else { scalar } }
            }
            Place::Raw(raw) if scalar.bits() == 32 && lanes == 1 => {
                Cell { pointer: self.word(raw), stored: Scalar::U32 }
            }
            _ => return self.lack("an atomic operation on this type", "use an `int`, a `uint` or a `float`"),
        };
        let position = match opcode {
            Opcode::AtomicLoad => return self.load(place, ty).map(Some),
            Opcode::AtomicCompareExchange => 4,
            Opcode::AtomicIIncrement | Opcode::AtomicIDecrement => return self.unknown(instruction),
            _ => 3,
        };
        let given = self.value(self.operand(instruction, position)?)?;
        let (stored, value) = (self.scalar(cell.stored)?, self.recast(given, scalar, cell.stored)?);
        let fun = match opcode {
            Opcode::AtomicStore => return self.store(place, ty, given).map(|()| None),
            Opcode::AtomicIAdd => Some(Function::Add),
            Opcode::AtomicISub => Some(Function::Subtract),
            Opcode::AtomicAnd => Some(Function::And),
            Opcode::AtomicOr => Some(Function::InclusiveOr),
            Opcode::AtomicXor => Some(Function::ExclusiveOr),
            Opcode::AtomicExchange => Some(Function::Exchange { compare: None }),
            // Compilers differ on whether a byte-address buffer's are signed.
            Opcode::AtomicSMin | Opcode::AtomicSMax if self.platform == Platform::Hlsl && scalar == Scalar::I32 => None,
            Opcode::AtomicSMin | Opcode::AtomicUMin if scalar == cell.stored => Some(Function::Min),
            Opcode::AtomicSMax | Opcode::AtomicUMax if scalar == cell.stored => Some(Function::Max),
            _ => None,
        };
        let before = match fun {
            Some(fun) => self.atomic_step(cell.pointer, fun, value, stored),
            None if opcode == Opcode::AtomicCompareExchange => {
                let expected = self.value(self.operand(instruction, 5)?)?;
                let expected = self.recast(expected, scalar, cell.stored)?;
                self.exchange_if_equal(cell, expected, value)?
            }
            None => self.update(cell, |this, old| {
                let old = this.recast(old, cell.stored, scalar)?;
                let new = match opcode {
                    Opcode::AtomicFAddEXT => this.binary(Binary::Add, old, given),
                    Opcode::AtomicSMin | Opcode::AtomicUMin | Opcode::AtomicFMinEXT => {
                        this.call(MathFunction::Min, &[old, given])
                    }
                    _ => this.call(MathFunction::Max, &[old, given]),
                };
                this.recast(new, scalar, cell.stored)
            })?,
        };
        self.recast(before, cell.stored, scalar).map(Some)
    }

    /// Tries once, puts what it found in `found`, and says whether it wrote.
    fn attempt(&mut self, cell: Cell, expected: Expr, value: Expr, found: Expr) -> Result<(Expr, Expr)> {
        let result = self.atomic_step(
            cell.pointer,
            Function::Exchange { compare: Some(expected) },
            value,
            self.scalar(cell.stored)?,
        );
        let (old, has_written) = (self.part_at(result, 0), self.part_at(result, 1));
        self.assign(found, old);
        Ok((old, has_written))
    }

    /// The weak form may fail though the values are equal.
    fn exchange_if_equal(&mut self, cell: Cell, expected: Expr, value: Expr) -> Result<Expr> {
        let ty = self.numbers_type(self.scalar(cell.stored)?, 1);
        let found = self.local("found", ty);
        self.repeat(|this| {
            let (old, has_written) = this.attempt(cell, expected, value, found)?;
            let differs = this.binary(Binary::NotEqual, old, expected);
            let is_done = this.binary(Binary::InclusiveOr, has_written, differs);
            this.leave_if(is_done);
            Ok(())
        })?;
        Ok(self.read(found))
    }

    fn update(&mut self, cell: Cell, change: impl FnOnce(&mut Self, Expr) -> Result<Expr>) -> Result<Expr> {
        let ty = self.numbers_type(self.scalar(cell.stored)?, 1);
        let (found, first) = (self.local("found", ty), self.read(cell.pointer));
        self.assign(found, first);
        self.repeat(|this| {
            let old = this.read(found);
            let new = change(this, old)?;
            let (_, has_written) = this.attempt(cell, old, new, found)?;
            this.leave_if(has_written);
            Ok(())
        })?;
        Ok(self.read(found))
    }
}
