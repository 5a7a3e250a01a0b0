//! Which arithmetic a device may do in 16 bits. GLSL's `mediump` and HLSL's `min16float` are qualifiers of `float`, and an
//! operation has the highest precision among its operands (GLSL ES 3.20, section 4.7.3).

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclRef, ExprKind, ExprRef, Known, TypeId};
use crate::lang::{Flags, Scalar};
use crate::syntax::ast;

/// The greatest and the least normal number that 16 bits hold.
const RELAXED_RANGE: std::ops::RangeInclusive<f64> = 1.0 / 16384.0..=65504.0;

impl<'a> Checker<'_, 'a> {
    /// What the last `precision` statement says of a declaration whose type is written so.
    pub fn default_precision(&mut self, written: ast::ExprRef<'a>, ty: TypeId) -> Flags {
        let element = self.innermost(self.types.unqualified(ty));
        let name = match written.kind {
            _ if self.has_floats(element) => self.names.intern("float"),
            ast::ExprKind::Name(name) if self.holds_descriptor(element) => name,
            _ => return Flags::empty(),
        };
        let is_before = |first, second| self.cx.sources.comes_before(first, second);
        let last = self.unit.syntax.settings.precisions.iter().rfind(|it| {
            it.ty == name && is_before(it.start, written.span) && it.end.is_none_or(|end| is_before(written.span, end))
        });
        if last.is_some_and(|it| it.is_relaxed) { Flags::RELAXED } else { Flags::empty() }
    }

    fn has_floats(&mut self, ty: TypeId) -> bool {
        self.numeric(ty).is_some_and(|it| it.element == TypeId::FLOAT)
    }

    /// Among `Flags::PRECISION`. `None` for a literal, which takes that of the other operands.
    pub fn precision_of(&mut self, value: ExprRef<'a>) -> Option<Flags> {
        let flags = match value.kind {
            ExprKind::Constant(number) => {
                let is_out_of_range = number.is_true() && !RELAXED_RANGE.contains(&number.float().abs());
                return (number.scalar == Scalar::F32 && is_out_of_range).then_some(Flags::empty());
            }
            ExprKind::Local(local) => self.frame.locals.get(local.index())?.local.flags,
            ExprKind::Global(target) => self[target.decl].flags,
            ExprKind::Field(base, index) => {
                let field = self.as_struct(base.ty).and_then(|it| self.fields(it.decl).get(index as usize)?.decl);
                field.map_or(Flags::empty(), |field| self[field].flags)
            }
            ExprKind::Call(function, _) if self[function.decl].known == Some(Known::Relaxed) => Flags::RELAXED,
            ExprKind::Call(function, _) => self[function.decl].flags,
            ExprKind::Swizzle(inner, _) | ExprKind::MatrixSwizzle(inner, _) | ExprKind::Index(inner, _) => {
                return self.precision_of(inner);
            }
            ExprKind::Unary(_, inner) | ExprKind::Let(_, _, inner) => return self.precision_of(inner),
            ExprKind::Convert(inner) if self.has_floats(inner.ty) => return self.precision_of(inner),
            ExprKind::Compose(parts) => return self.common_precision(parts),
            ExprKind::Conditional(_, yes, no) => return self.common_precision(&[yes, no]),
            _ => Flags::empty(),
        };
        Some(flags & Flags::PRECISION)
    }

    fn common_precision(&mut self, values: &[ExprRef<'a>]) -> Option<Flags> {
        let mut common = None;
        for value in values {
            common = match (common, self.precision_of(value)) {
                (Some(earlier), Some(own)) => Some(earlier & own),
                (earlier, own) => earlier.or(own),
            };
        }
        common
    }

    /// Marks what an operator or a function of the library gives, if its operands allow.
    pub fn with_precision(&mut self, result: ExprRef<'a>, operands: &[ExprRef<'a>]) -> ExprRef<'a> {
        if !self.dialect().has_precisions || !self.has_floats(result.ty) {
            return result;
        }
        let is_relaxed = match *operands {
            // A texture's precision is that of what is read from it.
            [first, ..] if self.numeric(first.ty).is_none() => self.precision_of(first) == Some(Flags::RELAXED),
            _ => {
                operands.iter().all(|it| self.has_floats(it.ty))
                    && self.common_precision(operands) == Some(Flags::RELAXED)
            }
        };
        if is_relaxed { self.relaxed(result) } else { result }
    }

    pub fn relaxed(&mut self, value: ExprRef<'a>) -> ExprRef<'a> {
        if value.mutable || matches!(value.kind, ExprKind::Constant(_)) || !self.has_floats(value.ty) {
            return value;
        }
        let marker = DeclRef { decl: self.known_decl(Known::Relaxed), args: self.slice(&[value.ty]) };
        self.node(ExprKind::Call(marker, self.slice(&[value])), value.ty, value.span)
    }
}
