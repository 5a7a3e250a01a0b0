//! Values known while checking: array lengths, generic arguments, case labels and attributes' arguments.

use crate::check::items::signatures::Parameter;
use crate::check::{Checker, Storage};
use crate::diagnostics::Code;
use crate::hir::tree::{ExprKind, ExprRef};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::{BinaryOp, Constant, Flags, Scalar, UnaryOp};
use crate::syntax::ast;

/// The generic arguments that an expression is evaluated under.
type Env<'a> = Option<DeclRef<'a>>;

/// For the operations whose low bits are the same in every type.
const UNTYPED: Scalar = Scalar::I64;

/// `None` for a division by zero.
pub fn fold_term(op: BinaryOp, a: i64, b: i64, scalar: Scalar) -> Option<i64> {
    Some(Constant::from_integer(scalar, a).binary(op, Constant::from_integer(scalar, b))?.integer())
}

impl<'a> Checker<'a> {
    pub fn evaluate(&mut self, expr: ExprRef<'a>) -> Option<Constant> {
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
            ExprKind::Local(local) => return Some((self.frame.locals.get(local.index())?.value?, env)),
            ExprKind::Instantiated(target, value) => return Some((value, Some(instance(self, target)))),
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
        for _ in 0..32 {
            match whole.0.kind {
                ExprKind::Aggregate(parts) => return Some((parts.get(index)?, whole.1)),
                ExprKind::Compose(parts) if parts.iter().all(|part| part.ty == expr.ty) => {
                    return Some((parts.get(index)?, whole.1));
                }
                ExprKind::Convert(scalar) if scalar.ty == expr.ty => return Some((scalar, whole.1)),
                _ => whole = self.nested(expr.span, |this| this.stand_in(whole.0, whole.1))??,
            }
        }
        None
    }

    /// The `static const` that gives the value: for an interface's, the conforming type's.
    pub fn defining_constant(&mut self, target: DeclRef<'a>) -> Option<DeclRef<'a>> {
        let target = if self.is_requirement(target.decl) { self.implementation(target)? } else { target };
        (matches!(self[target.decl].kind, crate::check::items::declare::DeclKind::Variable(_))
            && self.storage(target.decl) == Storage::Constant)
            .then_some(target)
    }

    pub fn global_constant(&mut self, target: DeclRef<'a>) -> Option<Constant> {
        let name = self[target.decl].name;
        match self.memos.constants.get(&target) {
            Some(&Some(known)) => return known,
            Some(None) => {
                self.error(
                    Code::Cycle,
                    name.span,
                    format!("the value of `{}` depends on itself", self.text(name.name)),
                );
                return Some(Constant::from_integer(Scalar::I32, 1));
            }
            None => self.memos.constants.insert(target, None),
        };
        let value = self.defining_constant(target).and_then(|defining| {
            let value = self.initial_value(defining.decl)?;
            self.within(defining.decl, |this| this.evaluate_in(value, Some(defining)))
        });
        self.memos.constants.insert(target, Some(value));
        value
    }

    /// A constant as a generic argument, if its definition is known.
    pub fn constant_term(&mut self, target: DeclRef<'a>) -> Option<TypeId> {
        if let Some(value) = self.global_constant(target) {
            return Some(self.types.integer(value.integer()));
        }
        let defining = self.defining_constant(target)?;
        let value = self.initial_value(defining.decl)?;
        let term = self.within(defining.decl, |this| this.as_term(value))?;
        Some(self.substitute(term, defining))
    }

    /// An integer expression as a generic argument, which may still mention generic parameters.
    fn as_term(&mut self, expr: ExprRef<'a>) -> Option<TypeId> {
        if let Some(value) = self.evaluate(expr) {
            return Some(self.types.integer(value.integer()));
        }
        let is_integer = expr.ty.as_scalar().is_none_or(|scalar| !scalar.is_float());
        let term = |this: &mut Self| match expr.kind {
            ExprKind::Error => Some(TypeId::ERROR),
            ExprKind::Symbolic(term) => Some(term),
            ExprKind::Convert(inner) if expr.ty == TypeId::BOOL => this.combine_terms(BinaryOp::Ne, inner, 0),
            ExprKind::Convert(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => {
                let term = this.as_term(inner)?;
                let may_overflow = matches!(this.types.get(term), Type::Operation(..));
                Some(match inner.ty.as_scalar().zip(expr.ty.as_scalar()) {
                    Some((_, to)) if to.bits() < 32 => this.wrapped_term(term, to),
                    Some((from, to)) if may_overflow && from.is_integer() && from.bits() < to.bits() => {
                        this.wrapped_term(term, from)
                    }
                    _ => term,
                })
            }
            ExprKind::Unary(UnaryOp::Negate, inner) => this.combine_terms(BinaryOp::Mul, inner, -1),
            ExprKind::Unary(UnaryOp::Not, inner) => this.combine_terms(BinaryOp::Eq, inner, 0),
            ExprKind::Unary(UnaryOp::Complement, inner) => this.combine_terms(BinaryOp::BitXor, inner, -1),
            ExprKind::Binary(op, a, b) | ExprKind::ShortCircuit(op, a, b) => {
                let scalar = this.operand_scalar(op, a.ty);
                let (a, b) = (this.as_term(a)?, this.as_term(b)?);
                Some(this.typed_term(op, a, b, scalar))
            }
            ExprKind::Call(function, &[a, b]) if this.name_of(function.decl) == "__glslRemainder" => {
                let scalar = this.operand_scalar(BinaryOp::Rem, a.ty);
                let (a, divisor) = (this.as_term(a)?, this.as_term(b)?);
                let rest = this.typed_term(BinaryOp::Rem, a, divisor, scalar);
                let shifted = this.operation_term(BinaryOp::Add, rest, divisor);
                Some(this.typed_term(BinaryOp::Rem, shifted, divisor, scalar))
            }
            ExprKind::Conditional(condition, yes, no) => {
                let (condition, yes, no) = (this.as_term(condition)?, this.as_term(yes)?, this.as_term(no)?);
                let difference = this.operation_term(BinaryOp::Sub, yes, no);
                let step = this.operation_term(BinaryOp::Mul, condition, difference);
                Some(this.operation_term(BinaryOp::Add, step, no))
            }
            ExprKind::Measure { alignment, of, layout: None } => Some(this.measure_term(alignment, of)),
            ExprKind::Global(target)
                if this.is_requirement(target.decl) || this.storage(target.decl) == Storage::Specialization =>
            {
                Some(this.settle(target))
            }
            ExprKind::Global(target) if !target.args.is_empty() && this.storage(target.decl) == Storage::Constant => {
                Some(this.types.intern(Type::Pending(target)))
            }
            ExprKind::Global(target) => this.constant_term(target),
            ExprKind::Local(local) => this.as_term(this.frame.locals.get(local.index())?.value?),
            _ => None,
        };
        self.nested(expr.span, term)?.filter(|_| is_integer)
    }

    /// What is left of the term in a `scalar`.
    fn wrapped_term(&mut self, term: TypeId, scalar: Scalar) -> TypeId {
        let sign = i64::from(scalar.is_signed()) << (scalar.bits() - 1);
        let steps = [(BinaryOp::Add, sign), (BinaryOp::BitAnd, (1 << scalar.bits()) - 1), (BinaryOp::Sub, sign)];
        steps.into_iter().fold(term, |term, (op, right)| {
            let right = self.types.integer(right);
            self.operation_term(op, term, right)
        })
    }

    fn combine_terms(&mut self, op: BinaryOp, left: ExprRef<'a>, right: i64) -> Option<TypeId> {
        let (scalar, left, right) = (self.operand_scalar(op, left.ty), self.as_term(left)?, self.types.integer(right));
        Some(self.typed_term(op, left, right, scalar))
    }

    fn operand_scalar(&mut self, op: BinaryOp, ty: TypeId) -> Scalar {
        let own = self.scalar_under(ty, None).filter(|it| it.is_integer()).unwrap_or(Scalar::I32);
        if op.reads_high_bits() { own } else { UNTYPED }
    }

    pub fn operation_term(&mut self, op: BinaryOp, a: TypeId, b: TypeId) -> TypeId {
        self.typed_term(op, a, b, UNTYPED)
    }

    /// Constants go to the right and gather there, so that `N + 1` and `1 + N` are one type.
    pub fn typed_term(&mut self, op: BinaryOp, a: TypeId, b: TypeId, scalar: Scalar) -> TypeId {
        let commutes = matches!(op, BinaryOp::Add | BinaryOp::Mul) || op.is_bitwise();
        match (self.types.get(a), self.types.get(b)) {
            // A division by zero stays as it is, to be reported where its value is needed.
            (Type::Integer(a), Type::Integer(b)) if let Some(value) = fold_term(op, a, b, scalar) => {
                self.types.integer(value)
            }
            (Type::Integer(_), _) if commutes => self.operation_term(op, b, a),
            (_, Type::Integer(0)) if op == BinaryOp::Add => a,
            (_, Type::Integer(1)) if op == BinaryOp::Mul => a,
            (_, Type::Integer(value)) if op == BinaryOp::Sub => {
                let negated = self.types.integer(value.wrapping_neg());
                self.operation_term(BinaryOp::Add, a, negated)
            }
            (Type::Operation(inner, rest, first, _), Type::Integer(_))
                if commutes && inner == op && self.types.as_integer(first).is_some() =>
            {
                let gathered = self.operation_term(op, first, b);
                self.operation_term(op, rest, gathered)
            }
            _ if op == BinaryOp::Add && a == b => {
                let two = self.types.integer(2);
                self.operation_term(BinaryOp::Mul, a, two)
            }
            (Type::Operation(BinaryOp::Add, left, right, _), Type::Integer(_)) if op == BinaryOp::Mul => {
                let [left, right] = [left, right].map(|term| self.operation_term(op, term, b));
                self.operation_term(BinaryOp::Add, left, right)
            }
            (_, right) if commutes && b < a && self.types.is_generic(a) && !matches!(right, Type::Integer(_)) => {
                self.types.intern(Type::Operation(op, b, a, scalar))
            }
            _ => self.types.intern(Type::Operation(op, a, b, scalar)),
        }
    }

    pub fn measure_term(&mut self, alignment: bool, of: TypeId) -> TypeId {
        let known = self.natural_size(of).map(|(size, align)| if alignment { align } else { size });
        let term = known.map_or(Type::Measure { alignment, of }, Type::Integer);
        self.types.intern(term)
    }

    /// Size and alignment as `sizeof` and `alignof` give them.
    pub fn natural_size(&mut self, ty: TypeId) -> Option<(i64, i64)> {
        let measure = |this: &mut Self| match this.types.get(ty) {
            Type::Scalar(Scalar::Bool) => Some((1, 1)),
            Type::Scalar(scalar) => Some((scalar.bytes().into(), scalar.bytes().into())),
            shape @ (Type::Vector(..) | Type::Matrix(..) | Type::Array(_, Some(_))) => {
                let parts = shape.parts();
                let (size, align) = this.natural_size(parts[0])?;
                let count = parts[1..].iter().map(|&count| this.types.as_integer(count)).product::<Option<i64>>()?;
                Some((
                    if count == 0 {
                        0
                    } else {
                        ((size + align - 1) / align * align).saturating_mul(count - 1).saturating_add(size)
                    },
                    align,
                ))
            }
            _ if let Some(scalar) = this.enum_scalar(ty) => this.natural_size(TypeId::scalar(scalar)),
            _ if this.library_args(ty, "DescriptorHandle").is_some() => Some((8, 4)),
            // Its flag takes a whole word.
            _ if let Some(&[held]) = this.library_args(ty, "Optional") => {
                this.natural_size(held).map(|(size, align)| ((size + 3) / 4 * 4 + 4, align.max(4)))
            }
            _ if this.library_args(ty, "Ptr").is_some() => Some((8, 8)),
            _ => {
                let holder = this.as_struct(ty).filter(|it| !this[it.decl].flags.contains(Flags::INTRINSIC))?;
                this.fields(holder.decl).iter().try_fold((0i64, 1), |(end, most), field| {
                    let field = this.substitute(field.ty, holder);
                    let (size, align) = this.natural_size(field)?;
                    Some(((end.checked_add(align - 1)? / align * align).checked_add(size)?, align.max(most)))
                })
            }
        };
        if let Some(&known) = self.memos.sizes.get(&ty) {
            return Some(known);
        }
        let size = self.nested(Default::default(), measure)??;
        Some(*self.memos.sizes.entry(ty).or_insert(size))
    }

    pub fn require_term(&mut self, value: ExprRef<'a>) -> TypeId {
        let is_float = value.ty.as_scalar().is_some_and(Scalar::is_float);
        match self.as_term(value).filter(|_| !is_float) {
            Some(term) => term,
            None if value.ty == TypeId::ERROR => TypeId::ERROR,
            None => self.fail(Code::Constant, value.span, "expected an integer that is known at compile time").ty,
        }
    }

    /// Refuses what plainly differs from run to run. Whether the rest is constant shows only after inlining.
    pub fn require_constant_argument(&mut self, argument: ExprRef<'a>, param: &Parameter) {
        let scope = self.frame.scope;
        let is_own_function =
            self[scope].has_body() && !self[scope].flags.contains(Flags::INLINE) && self.frame.enclosing.is_none();
        let params = if is_own_function && !self[scope].in_library() { self.signature(scope).params } else { &[] };
        let mut pending = vec![argument];
        while let Some(part) = pending.pop() {
            let varies = match part.kind {
                ExprKind::Local(local) => {
                    let local = &mut self.frame.locals[local.index()];
                    local.needs_constant = true;
                    params.iter().any(|it| it.name.span == local.name.span && !it.flags.contains(Flags::CONSTEXPR))
                }
                ExprKind::Global(target) => matches!(self.storage(target.decl), Storage::Uniform | Storage::Input),
                // A call may only measure its argument.
                ExprKind::Call(..) => continue,
                _ => false,
            };
            if varies {
                let message =
                    format!("`{}` is `constexpr`, but this is not known at compile time", self.text(param.name.name));
                self.error(Code::Constant, part.span, message).label(param.name.span, "declared here");
                return;
            }
            pending.extend(part.operands());
        }
    }

    pub fn integer_of(&mut self, expr: ast::ExprRef<'a>) -> Option<i64> {
        let value = self.expr(expr);
        let term = self.require_term(value);
        if term != TypeId::ERROR && self.types.as_integer(term).is_none() {
            self.error(
                Code::Constant,
                expr.span,
                "this integer must be known without generic arguments or specialisation",
            );
        }
        self.types.as_integer(term)
    }
}
