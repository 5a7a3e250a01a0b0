//! Operators: built in for numbers and enums, and overloaded functions for the rest.

use super::costs;
use super::expressions::Term;
use super::overloads::Overloads;
use crate::check::Checker;
use crate::check::names::lookup::{Candidates, Found};
use crate::check::names::namesakes::{Namesakes, Sought};
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Classes, DeclRef, ExprKind, ExprRef, Form, Known, Type, TypeId};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Flags, Scalar, UnaryOp};
use crate::source::{Ident, Span, Symbol};
use crate::syntax::ast;

/// Which overloads of an operator will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// One of the program's own, that needs no conversion.
    UsersExact,
    Users,
    Any,
}

impl<'a> Checker<'_, 'a> {
    /// Applies precedence with a stack of its own, so that a long chain needs no deep recursion.
    pub fn binary_chain(
        &mut self,
        first: ast::ExprRef<'a>,
        rest: &'a [(BinaryOp, Span, ast::ExprRef<'a>)],
    ) -> Term<'a> {
        let mut right = match self.term(first) {
            Term::Type(ty) if rest.iter().all(|operation| operation.0 == BinaryOp::BitAnd) => {
                return Term::Type(rest.iter().fold(ty, |left, operation| {
                    let right = self.type_of(operation.2);
                    self.types.intern(Type::Both(left, right))
                }));
            }
            term => self.value_of(term, first.span),
        };
        let mut waiting: smallvec::SmallVec<[(ExprRef<'a>, BinaryOp); 4]> = Default::default();
        for next in rest.iter().map(Some).chain([None]) {
            while let Some(&(left, op)) =
                waiting.last().filter(|(_, op)| next.is_none_or(|next| op.precedence() >= next.0.precedence()))
            {
                waiting.pop();
                right = self.binary(op, left, right, left.span.to(right.span));
            }
            if let Some(&(op, _, operand)) = next {
                waiting.push((right, op));
                right = self.expr(operand);
            }
        }
        Term::Value(right)
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprRef<'a>, right: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        if left.ty == TypeId::ERROR || right.ty == TypeId::ERROR {
            return self.broken(span);
        }
        self.operator(op.spelling(), &[left, right], span, |this| this.builtin_binary(op, left, right, span))
    }

    /// A user's overload that fits exactly comes first, then the built-in meaning, then any overload.
    fn operator(
        &mut self,
        spelling: &str,
        operands: &[ExprRef<'a>],
        span: Span,
        builtin: impl FnOnce(&mut Self) -> Option<ExprRef<'a>>,
    ) -> ExprRef<'a> {
        let users_first = self.unit.sees_operators && span.is_users();
        if users_first && let Some(call) = self.overloaded(spelling, operands, span, Wanted::UsersExact) {
            return call;
        }
        if let Some(result) = builtin(self) {
            return result;
        }
        let targets: Vec<_> = operands.iter().map(|&it| self.contents_of(it)).collect();
        // Numbers in a constant buffer take the built-in meaning, which for vectors isn't that of `IComparable`.
        let holds_numbers =
            operands.len() == 2 && targets.iter().flatten().any(|target| self.numeric(target.ty).is_some());
        // The library's operators are for generic code, and would convert what the built-in meaning refuses.
        let all_numbers = operands.iter().all(|it| !self.types.is_generic(it.ty) && self.numeric(it.ty).is_some());
        let wanted = if all_numbers { Wanted::Users } else { Wanted::Any };
        if !holds_numbers && let Some(result) = self.overloaded(spelling, operands, span, wanted) {
            return result;
        }

        if let (&[a, b], Some(op)) = (&targets[..], BinaryOp::spelled(spelling))
            && a.or(b).is_some()
        {
            return self.binary(op, a.unwrap_or(operands[0]), b.unwrap_or(operands[1]), span);
        }
        let shown: Vec<_> = operands.iter().map(|operand| format!("`{}`", self.show(operand.ty))).collect();
        let is_matrix = |operand: &ExprRef<'a>| matches!(self.types.get(operand.ty), Type::Matrix(..));
        let wants_mul = spelling == "*" && operands.iter().any(is_matrix);
        let report = self.error(Code::Operator, span, format!("`{spelling}` doesn't apply to {}", shown.join(" and ")));
        if wants_mul {
            report.note("`*` multiplies component by component; the matrix product is `mul(a, b)`");
        }
        self.broken(span)
    }

    /// A call of the first operand's own operator, or else of one that takes all the operands.
    pub fn overloaded(
        &mut self,
        spelling: &str,
        operands: &[ExprRef<'a>],
        span: Span,
        wanted: Wanted,
    ) -> Option<ExprRef<'a>> {
        let prefix_spelling = spelling.strip_suffix(" postfix").unwrap_or(spelling);
        let name = Ident { name: self.names.intern(&["operator", prefix_spelling].concat()), span };
        let members = self.members_named(operands[0].ty, name.name).found.iter().copied();
        let methods = self.namesakes(members.filter(|it| self.takes_this(it.target.decl)).collect());
        if let Some(call) = self.try_operator(&Overloads::new(name, methods, Some(operands[0])), &operands[1..], wanted)
        {
            return Some(call);
        }
        let functions = self.operator_functions(name.name, operands, prefix_spelling != spelling);
        self.try_operator(&Overloads::new(name, functions, None), operands, wanted)
    }

    /// Those in scope, and the static members of the operands' types.
    fn operator_functions(&mut self, name: Symbol, operands: &[ExprRef<'a>], is_postfix: bool) -> Namesakes<'a> {
        let fits = |this: &Self, it: &Found<'a>| {
            !this.takes_this(it.target.decl) && this[it.target.decl].flags.contains(Flags::POSTFIX) == is_postfix
        };
        let sought = self.shared_scope(self.frame.scope, name).map(|around| Sought::Operator { around, is_postfix });
        let in_scope = self.kept_namesakes(sought, name, |this| {
            this.lookup(this.frame.scope, name).into_iter().filter(|it| fits(this, it)).collect()
        });
        let mut members = Candidates::new();
        for operand in operands {
            members.extend(self.members_named(operand.ty, name).found.iter().copied().filter(|it| fits(self, it)));
        }
        if members.is_empty() {
            in_scope
        } else {
            self.namesakes(in_scope.found.iter().copied().chain(members).collect())
        }
    }

    fn try_operator(
        &mut self,
        overloads: &Overloads<'a>,
        arguments: &[ExprRef<'a>],
        wanted: Wanted,
    ) -> Option<ExprRef<'a>> {
        let chosen = match wanted {
            Wanted::UsersExact => self.users_exact_match(overloads, arguments)?,
            Wanted::Users | Wanted::Any => self.resolve(overloads, arguments).ok()?,
        };
        let is_for_any_type = self.signature(chosen.target.decl).params.iter().all(|it| self.is_abstract(it.ty));
        let yields_to_numbers = wanted == Wanted::UsersExact
            && is_for_any_type
            && overloads.receiver.is_none()
            && arguments.iter().all(|it| !self.types.is_generic(it.ty) && self.numeric(it.ty).is_some());
        if yields_to_numbers || wanted != Wanted::Any && chosen.target.decl.in_library() {
            return None;
        }
        Some(self.finish_call(overloads, chosen, arguments, overloads.name.span))
    }

    fn builtin_binary(
        &mut self,
        op: BinaryOp,
        left: ExprRef<'a>,
        right: ExprRef<'a>,
        span: Span,
    ) -> Option<ExprRef<'a>> {
        if self.dialect().linear_algebra
            && let Some(result) = self.glsl_binary(op, left, right, span)
        {
            return Some(result);
        }
        let logical = matches!(op, BinaryOp::And | BinaryOp::Or);
        let as_number = |this: &mut Self, operand: ExprRef<'a>| match this.enum_scalar(operand.ty) {
            Some(scalar) => Some(this.convert(operand, TypeId::scalar(scalar))),
            None if logical && this.numeric(operand.ty).is_none() => {
                this.try_convert(operand, TypeId::BOOL).map(|it| it.1)
            }
            None => Some(operand),
        };
        let enums = [left, right].map(|operand| self.as_enum(operand.ty));
        if matches!(enums, [Some(a), Some(b)] if a != b) && !logical && !self.mix_as_integers(enums) {
            return None;
        }
        let keeps_enum = enums[0].is_some() && enums[0] == enums[1] && op.is_bitwise();
        let (a, b) = (as_number(self, left)?, as_number(self, right)?);
        let (a, b) = match (op, enums) {
            (BinaryOp::Eq | BinaryOp::Ne, [Some(_), None]) => (a, self.as_tag(b, a.ty)),
            (BinaryOp::Eq | BinaryOp::Ne, [None, Some(_)]) => (self.as_tag(a, b.ty), b),
            _ => (a, b),
        };
        let (first, second) = (self.numeric(a.ty)?, self.numeric(b.ty)?);
        let form = self.common_form(first.form, second.form)?;
        let both_bool = (first.classes | second.classes) == Classes::BOOL;
        let element = match op {
            _ if logical => TypeId::BOOL,
            _ if (op.shifts() || op.is_bitwise()) && !Classes::BITS.contains(first.classes | second.classes) => {
                return None;
            }
            _ if op.shifts() && first.classes != Classes::BOOL => first.element,
            _ if both_bool && !op.is_bitwise() && !matches!(op, BinaryOp::Eq | BinaryOp::Ne) || op.shifts() => {
                TypeId::INT
            }
            _ if self.yields_to_half(a, second.element) => second.element,
            _ if self.yields_to_half(b, first.element) => first.element,
            _ => self.common_element(first.element, second.element)?,
        };
        if form == Form::Any && (op.compares() || logical) {
            return None;
        }
        let operand_ty = self.with_element(form, element);
        for operand in [a, b] {
            if self.dialect().truncates && self.drops_components(operand.ty, operand_ty) {
                self.warn_of_loss(operand, operand_ty);
            }
        }
        let a = self.convert(a, operand_ty);
        let b = self.convert(b, operand_ty);
        let ty = if op.compares() { self.with_element(form, TypeId::BOOL) } else { operand_ty };
        let floors = op == BinaryOp::Rem
            && self.dialect().floors_remainders
            && element.as_scalar().is_some_and(Scalar::is_signed);
        let kind = match (a.kind, b.kind) {
            (_, ExprKind::Constant(divisor))
                if matches!(op, BinaryOp::Div | BinaryOp::Rem) && divisor.scalar.is_integer() && !divisor.is_true() =>
            {
                return Some(self.fail(Code::Constant, span, "this divides an integer by zero"));
            }
            (ExprKind::Constant(a), ExprKind::Constant(b)) if floors => ExprKind::Constant(a.floored_remainder(b)?),
            _ if floors => return Some(self.call_library(Known::GlslRemainder, &[], &[a, b], span)),
            (ExprKind::Constant(a), ExprKind::Constant(b)) => ExprKind::Constant(a.binary(op, b)?),
            _ if logical && form == Form::Scalar && self.cx.options.of_every_module.short_circuits => {
                ExprKind::ShortCircuit(op, a, b)
            }
            _ => ExprKind::Binary(op, a, b),
        };
        let result = self.node(kind, ty, span);
        self.note_arithmetic(result, op, [left, right]);
        Some(if keeps_enum { self.convert(result, left.ty) } else { self.with_precision(result, &[a, b]) })
    }

    fn mix_as_integers(&self, enums: [Option<DeclRef<'a>>; 2]) -> bool {
        self.dialect().unscoped_enums
            && enums.iter().flatten().all(|it| self.has_attribute(it.decl, Attr::UnscopedEnum))
    }

    /// A number that is compared with an enum is read as its bits: `0x80` is a case of an `int8_t`.
    fn as_tag(&mut self, number: ExprRef<'a>, tag: TypeId) -> ExprRef<'a> {
        match (number.kind, tag.as_scalar().filter(|tag| tag.is_integer())) {
            (ExprKind::Constant(value), Some(scalar)) if value.scalar.is_integer() && costs::fits(value, scalar) => {
                self.convert(number, tag)
            }
            _ => number,
        }
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let is_literal =
            matches!(operand.kind, ast::ExprKind::Number(text) if self.text(text).bytes().all(|c| c.is_ascii_digit()));
        let operand = self.expr(operand);
        // The least integers are written as a minus and a literal that is one too great.
        if let (UnaryOp::Negate, true, ExprKind::Constant(value)) = (op, is_literal, operand.kind)
            && value.scalar.bits() == 64
        {
            let negated =
                self.node(ExprKind::Constant(value.convert(Scalar::I64).unary(op)), TypeId::scalar(Scalar::I64), span);
            return if value.integer() == 1 << 31 { self.convert(negated, TypeId::INT) } else { negated };
        }
        if operand.ty == TypeId::ERROR {
            return operand;
        }
        let operand = self.contents_of(operand).unwrap_or(operand);
        self.operator(op.spelling(), &[operand], span, |this| {
            let numeric = this.enum_scalar(operand.ty).map_or(operand.ty, TypeId::scalar);
            let numeric = this.numeric(if op == UnaryOp::Not && this.library_args(numeric, Known::Ptr).is_some() {
                TypeId::BOOL
            } else {
                numeric
            })?;
            let ty = match op {
                UnaryOp::Not if numeric.form == Form::Any => return None,
                UnaryOp::Not => this.with_element(numeric.form, TypeId::BOOL),
                UnaryOp::Complement if !Classes::BITS.contains(numeric.classes) => return None,
                UnaryOp::Negate if numeric.classes == Classes::BOOL => this.with_element(numeric.form, TypeId::INT),
                _ => operand.ty,
            };
            let operand = this.convert(operand, ty);
            let kind = if let ExprKind::Constant(value) = operand.kind {
                ExprKind::Constant(value.unary(op))
            } else {
                ExprKind::Unary(op, operand)
            };
            let result = this.node(kind, ty, span);
            if op == UnaryOp::Negate {
                this.note_negation(result, operand);
            }
            Some(result)
        })
    }
}
