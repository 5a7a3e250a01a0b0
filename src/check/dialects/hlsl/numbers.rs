//! HLSL's further numeric types, and the conversions that change a shape.

use crate::check::Checker;
use crate::check::bodies::costs::Cost;
use crate::hir::questions::*;
use crate::hir::{DeclId, ExprKind, ExprRef, Form, TypeId};
use crate::lang::Flags;
use crate::limits;

impl<'a> Checker<'_, 'a> {
    /// What a cast or a constructor of the `written` type gives. Its precision is that type's, and not its operands'.
    pub fn with_written_precision(&mut self, value: ExprRef<'a>, written: TypeId) -> ExprRef<'a> {
        if !self.dialect().precisions_are_types {
            return value;
        }
        match (
            self.types.qualifiers(written).contains(Flags::RELAXED),
            self.precision_of(value) == Some(Flags::RELAXED),
        ) {
            (true, false) => self.relaxed(self.node(value.kind, value.ty, value.span)),
            (false, true) => self.copy_of(value),
            _ => value,
        }
    }

    /// Losing precision counts most, then gaining it. Where literals leave the choice open, full precision wins.
    pub fn precision_distance(&mut self, function: DeclId, arguments: &[ExprRef<'a>]) -> usize {
        const GAIN: usize = limits::FUNCTION_PARAMETERS;
        const LOSS: usize = 3 * GAIN;
        let mut distance = 0;
        for (param, &argument) in self.signature(function).params.iter().zip(arguments) {
            let wanted = param.flags & Flags::PRECISION;
            distance += match self.precision_of(argument) {
                _ if self.holds_descriptor(param.ty) => usize::from(param.ty != argument.ty),
                None => usize::from(!wanted.is_empty()),
                Some(given) if given == wanted => 0,
                Some(_) if wanted.is_empty() => GAIN,
                Some(_) => LOSS + usize::from(wanted == Flags::RELAXED),
            };
        }
        distance
    }

    /// The value alone, without its place or its precision.
    pub fn copy_of(&self, value: ExprRef<'a>) -> ExprRef<'a> {
        self.node(ExprKind::Sequence(self.slice(&[value])), value.ty, value.span)
    }

    /// The form of the smaller of two vectors or two matrices.
    pub fn truncated_form(&self, a: Form, b: Form) -> Option<Form> {
        let least = |a, b| Some(self.types.integer(self.types.as_integer(a)?.min(self.types.as_integer(b)?)));
        match (a, b) {
            _ if !self.dialect().truncates => None,
            (Form::Vector(a), Form::Vector(b)) => Some(Form::Vector(least(a, b)?)),
            (Form::Matrix(a, b), Form::Matrix(c, d)) => Some(Form::Matrix(least(a, c)?, least(b, d)?)),
            _ => None,
        }
    }

    /// To a scalar, to a smaller matrix, or between a vector and a matrix that has as many components or is one line.
    pub fn reshaped(&mut self, value: ExprRef<'a>, to: TypeId) -> Option<(Cost, ExprRef<'a>)> {
        let (from, target) = (self.numeric(value.ty)?, self.numeric(to)?);
        let (have, want) = (self.component_count(from.form)?, self.component_count(target.form)?);
        let is_line = |form| match form {
            Form::Matrix(rows, columns) => [rows, columns].contains(&self.types.integer(1)),
            _ => true,
        };
        let reshaped = match (from.form, target.form) {
            _ if have < want => return None,
            (Form::Matrix(..), Form::Matrix(..))
                if self.truncated_form(from.form, target.form) == Some(target.form) =>
            {
                self.convert(value, to)
            }
            (Form::Matrix(..), Form::Matrix(..)) => return None,
            _ if have == want || want == 1 || is_line(from.form) && is_line(target.form) => {
                self.flat_cast(value, to, value.span)?
            }
            _ => return None,
        };
        let element = Cost::between(from.element.as_scalar()?, target.element.as_scalar()?, None);
        Some((element + if have == want { Cost::LAST_RESORT } else { Cost::TRUNCATION }, reshaped))
    }
}
