//! Values that are known without running anything.

use super::questions::*;
use super::{DeclKind, DeclRef, ExprKind, ExprRef, Facts, Storage, Type, TypeId};
use crate::diagnostics::Code;
use crate::lang::{BinaryOp, Constant, Scalar, UnaryOp};

/// The generic arguments that an expression is evaluated under. With none, it is in the body at hand.
type Env<'a> = Option<DeclRef<'a>>;

impl<'a, F: Facts<'a>> Evaluate<'a> for F {}

pub trait Evaluate<'a>: Facts<'a> {
    fn evaluate(&mut self, expr: ExprRef<'a>) -> Option<Constant> {
        self.evaluate_in(expr, None)
    }

    fn under(&mut self, ty: TypeId, env: Env<'a>) -> TypeId {
        env.map_or(ty, |env| self.substitute(ty, env))
    }

    fn scalar_under(&mut self, ty: TypeId, env: Env<'a>) -> Option<Scalar> {
        let ty = self.under(ty, env);
        ty.as_scalar().or_else(|| self.enum_scalar(ty))
    }

    fn evaluate_in(&mut self, mut expr: ExprRef<'a>, env: Env<'a>) -> Option<Constant> {
        // A long sum leans left, so walk down that side in a loop.
        let mut spine = Vec::new();
        while let ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit(_, left, _) | ExprKind::Convert(left) =
            expr.kind
        {
            spine.push(std::mem::replace(&mut expr, left));
        }
        let mut value = self.nested(expr.span, |this| this.evaluate_leaf(expr, env))??;
        for outer in spine.into_iter().rev() {
            value = match outer.kind {
                ExprKind::Binary(op, _, right) | ExprKind::ShortCircuit(op, _, right) => {
                    value.binary(op, self.evaluate_in(right, env)?)?
                }
                _ => value.convert(self.scalar_under(outer.ty, env)?),
            };
        }
        Some(value)
    }

    fn evaluate_leaf(&mut self, expr: ExprRef<'a>, env: Env<'a>) -> Option<Constant> {
        let scalar = self.scalar_under(expr.ty, env)?;
        let integer = |this: &Self, term| Some(Constant::from_integer(scalar, this.types.as_integer(term)?));
        match expr.kind {
            ExprKind::Constant(constant) => Some(constant),
            ExprKind::Zero | ExprKind::Default => Some(Constant::from_integer(scalar, 0)),
            ExprKind::Symbolic(term) => {
                let term = self.under(term, env);
                integer(self, term)
            }
            ExprKind::Measure { alignment, of, layout: None } => {
                let of = self.under(of, env);
                self.natural_size(of)
                    .map(|(size, align)| Constant::from_integer(scalar, if alignment { align } else { size }))
            }
            ExprKind::Unary(op, operand) => Some(self.evaluate_in(operand, env)?.unary(op)),
            ExprKind::Conditional(condition, yes, no) => {
                let chosen = if self.evaluate_in(condition, env)?.is_true() { yes } else { no };
                self.evaluate_in(chosen, env)
            }
            ExprKind::Global(target) => {
                let target = env.map_or(target, |env| self.substitute_ref(target, env));
                self.global_constant(target)
            }
            ExprKind::Call(function, arguments) if self[function.decl].in_library() => {
                self.evaluate_call(function, arguments, env)
            }
            _ => {
                let (value, env) = self.stand_in(expr, env)?;
                self.evaluate_in(value, env)
            }
        }
    }

    fn evaluate_call(&mut self, function: DeclRef<'a>, arguments: &[ExprRef<'a>], env: Env<'a>) -> Option<Constant> {
        if let ([array], "getCount" | "length") = (arguments, self.name_of(function.decl)) {
            let ty = self.under(array.ty, env);
            let (Type::Array(_, Some(count)) | Type::Vector(_, count)) = self.types.get(ty) else { return None };
            return self
                .takes_this(function.decl)
                .then_some(Constant::from_integer(Scalar::I32, self.types.as_integer(count)?));
        }
        let values: Vec<_> = arguments.iter().map(|argument| self.evaluate_in(argument, env)).collect::<Option<_>>()?;
        let fixed_result = self.signature(function.decl).result.as_scalar();
        match (self.name_of(function.decl), &values[..]) {
            (name @ ("min" | "max"), &[a, b]) => {
                Some(if a.binary(BinaryOp::Lt, b)?.is_true() == (name == "min") { a } else { b })
            }
            ("clamp", &[x, low, high]) => Some(if x.binary(BinaryOp::Lt, low)?.is_true() {
                low
            } else if x.binary(BinaryOp::Gt, high)?.is_true() {
                high
            } else {
                x
            }),
            (name @ ("floor" | "ceil" | "trunc" | "sqrt" | "exp2" | "log2"), &[x]) => {
                let functions = [
                    ("floor", f64::floor as fn(f64) -> f64),
                    ("ceil", f64::ceil),
                    ("trunc", f64::trunc),
                    ("sqrt", f64::sqrt),
                    ("exp2", f64::exp2),
                    ("log2", f64::log2),
                ];
                functions.into_iter().find(|it| it.0 == name).map(|it| Constant::from_float(x.scalar, it.1(x.float())))
            }
            ("__glslRemainder", &[a, b]) => a.floored_remainder(b),
            // GLSL has overloads that give an unsigned value as another type.
            ("abs", &[a]) if let Some(result) = fixed_result => Some(a.convert(result)),
            ("abs", &[a]) if a.scalar.is_signed() || a.scalar.is_float() => {
                Some(if a.float() < 0.0 { a.unary(UnaryOp::Negate) } else { a })
            }
            // With its top bit set, the result depends on the caller's language.
            ("abs", &[a]) => (a.bits() >> (a.scalar.bits() - 1) == 0).then_some(a),
            _ => None,
        }
    }

    /// The expression that a constant, or a part of one, was given as.
    fn stand_in(&mut self, expr: ExprRef<'a>, env: Env<'a>) -> Option<(ExprRef<'a>, Env<'a>)> {
        let instance = |this: &mut Self, target| env.map_or(target, |env| this.substitute_ref(target, env));
        let (mut whole, index) = match expr.kind {
            ExprKind::Local(local) => return Some((self.local_constant(local).filter(|_| env.is_none())?, env)),
            ExprKind::Instantiated(target, decl) => {
                return Some((self.initial_value(decl)?, Some(instance(self, target))));
            }
            ExprKind::Global(target) => {
                let target = instance(self, target);
                let target = self.defining_constant(target)?;
                return Some((self.initial_value(target.decl)?, Some(target)));
            }
            ExprKind::Field(base, index) => ((base, env), index as usize),
            ExprKind::Swizzle(base, &[index]) => ((base, env), index.into()),
            ExprKind::Index(base, index) => ((base, env), self.evaluate_in(index, env)?.integer() as usize),
            _ => return None,
        };
        let mut seen = Vec::new();
        loop {
            match whole.0.kind {
                ExprKind::Aggregate(parts) => return Some((parts.get(index)?, whole.1)),
                ExprKind::Compose(parts) if parts.iter().all(|part| part.ty == expr.ty) => {
                    return Some((parts.get(index)?, whole.1));
                }
                ExprKind::Convert(scalar) if scalar.ty == expr.ty => return Some((scalar, whole.1)),
                _ if seen.contains(&std::ptr::from_ref(whole.0)) => return None,
                _ => seen.push(std::ptr::from_ref(whole.0)),
            }
            whole = self.nested(expr.span, |this| this.stand_in(whole.0, whole.1))??;
        }
    }

    /// The `static const` that gives the value: for an interface's, the conforming type's.
    fn defining_constant(&mut self, target: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let mut target = if self.is_requirement(target.decl) { self.implementation(target)? } else { target };
        if self.awaits_link(target.decl) {
            target = DeclRef::plain(self.export_of(target.decl)?);
        }
        (matches!(self[target.decl].kind, DeclKind::Variable(_)) && self.storage(target.decl) == Storage::Constant)
            .then_some(target)
    }

    fn global_constant(&mut self, target: DeclRef<'a>) -> Option<Constant> {
        let name = self[target.decl].name;
        match self.work().constants.get(&target) {
            Some(&Some(known)) => return known,
            Some(None) => {
                let message = format!("the value of `{}` depends on itself", self.text(name.name));
                self.reports().add(Code::Cycle, name.span, message);
                return Some(Constant::from_integer(Scalar::I32, 1));
            }
            None => self.work().constants.insert(target, None),
        };
        let value = self.defining_constant(target).and_then(|defining| {
            let value = self.initial_value(defining.decl)?;
            self.evaluate_in(value, Some(defining))
        });
        self.work().constants.insert(target, Some(value));
        value
    }
}
