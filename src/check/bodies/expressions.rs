//! Dispatches on the kinds of expression, and checks the small ones.

use super::overloads::Overloads;
use crate::check::Checker;
use crate::check::derivatives::sweep_named;
use crate::check::items::modifiers::flags_of;
use crate::check::rules::Site;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Classes, DeclId, DeclRef, ExprKind, ExprRef, Form, Known, Type, TypeId};
use crate::lang::words::Places;
use crate::lang::{BinaryOp, Constant, Flags, PackOp, Scalar, UnaryOp};
use crate::source::{Ident, Span, Symbol, sym};
use crate::syntax::ast::{self, ExprKind as Syntax};

/// What an expression may turn out to name.
#[derive(Clone, Debug)]
pub enum Term<'a> {
    Value(ExprRef<'a>),
    Type(TypeId),
    /// `value.Associated`, where only the run will tell the value's type. It is the type of this expression, which
    /// tells whose static members are meant.
    HeldType(ExprRef<'a>),
    Namespace(DeclId),
    Overloads(Box<Overloads<'a>>),
    /// A generic type that has no arguments yet.
    Generic(DeclRef<'a>),
    /// `vector`, `matrix`, `Tuple` and their kin.
    BuiltinGeneric(Ident),
}

impl<'a> Checker<'_, 'a> {
    pub fn expr(&mut self, expr: ast::ExprRef<'a>) -> ExprRef<'a> {
        let term = self.term(expr);
        self.value_of(term, expr.span)
    }

    fn exprs(&mut self, exprs: ast::Exprs<'a>) -> &'a [ExprRef<'a>] {
        let checked: smallvec::SmallVec<[_; 8]> = exprs.iter().map(|expr| self.expr(expr)).collect();
        let spread = self.spread(&checked);
        self.slice(&spread)
    }

    pub fn value_of(&mut self, term: Term<'a>, span: Span) -> ExprRef<'a> {
        let what = match term {
            Term::Value(value) => {
                let ty = self.equate(value.ty);
                return if ty == value.ty { value } else { self.place_node(value.kind, ty, value.span, value.mutable) };
            }
            Term::Type(TypeId::ERROR) => return self.broken(span),
            Term::Type(ty) => format!("the type `{}`", self.show(ty)),
            Term::HeldType(teller) => format!("the type `{}`", self.show(teller.ty)),
            Term::Overloads(overloads) => {
                format!("the function `{}`: call it with `(…)`", self.text(overloads.name.name))
            }
            Term::Namespace(_) => "a namespace".into(),
            Term::Generic(_) | Term::BuiltinGeneric(_) => "a generic type".into(),
        };
        self.fail(Code::WrongKind, span, format!("expected a value, found {what}"))
    }

    pub fn term(&mut self, expr: ast::ExprRef<'a>) -> Term<'a> {
        self.nested(expr.span, |this| this.dispatch(expr)).unwrap_or_else(|| Term::Value(self.broken(expr.span)))
    }

    fn dispatch(&mut self, expr: ast::ExprRef<'a>) -> Term<'a> {
        let span = expr.span;
        match expr.kind {
            Syntax::Name(name) => self.name(Ident { name, span }, self.frame.scope),
            Syntax::GlobalName(name) => self.name(Ident { name, span }, self.root()),
            Syntax::Member(base, name) => {
                let base = self.term(base);
                self.member(base, name)
            }
            Syntax::Generic(base, arguments) => self.apply_generic(base, arguments, span),
            Syntax::Index(base, indices) => self.index_or_array(base, indices, span),
            Syntax::Each(pack) => self.each(pack, span),
            Syntax::Expand(pattern) => self.expand_term(pattern, span),
            Syntax::PackQuery(keyword, operands) => self.pack_query(keyword, operands, span),
            Syntax::Call(&ast::Expr { kind: Syntax::Name(name), .. }, &[function])
                if let Some(sweep) = sweep_named(self.text(name)) =>
            {
                self.derivative_term(sweep, function, span)
            }
            Syntax::Binary(first, rest) => self.binary_chain(first, rest),
            Syntax::Tuple(parts) if self.language_version() >= 2026 => {
                let parts = self.exprs(parts);
                Term::Value(self.tuple(parts, span))
            }
            Syntax::PointerType(_) | Syntax::ModifiedType(..) | Syntax::FunctionType(_) => {
                Term::Type(self.derived_type(expr))
            }
            _ => Term::Value(self.dispatch_value(expr)),
        }
    }

    fn derived_type(&mut self, expr: ast::ExprRef<'a>) -> TypeId {
        match expr.kind {
            Syntax::PointerType(pointee) => {
                let pointee = self.qualified_type_of(pointee);
                self.library_type(Known::Ptr, &[pointee])
            }
            Syntax::ModifiedType(modifiers, ty) => self.modified_type(modifiers, ty, expr.span),
            Syntax::FunctionType(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.type_of(part)).collect();
                self.library_type(Known::IFunc, &parts)
            }
            _ => unreachable!("`dispatch` sends only these here"),
        }
    }

    fn modified_type(&mut self, modifiers: ast::Modifiers<'a>, ty: ast::ExprRef<'a>, span: Span) -> TypeId {
        let flags = flags_of(modifiers, &self.names) - Flags::RELAXED;
        let ty = self.type_with_flags(ty, flags);
        let plain = self.types.unqualified(ty);
        if span.is_users() {
            self.check_modifier_list(modifiers, Site { place: Places::TYPE_USE, ty: Some(plain), span });
        }
        let has_no_order =
            self.numeric(self.innermost(plain)).is_some_and(|it| matches!(it.form, Form::Scalar | Form::Vector(_)));
        self.types.qualified(ty, if has_no_order { flags - Flags::MATRIX_ORDER } else { flags })
    }

    fn dispatch_value(&mut self, expr: ast::ExprRef<'a>) -> ExprRef<'a> {
        let span = expr.span;
        match expr.kind {
            Syntax::Number(text) => self.number(text, span),
            Syntax::Char(text) => self.character(text, span),
            Syntax::BadLiteral(why) => self.fail(Code::Literal, span, why),
            Syntax::String(text) => self.node(ExprKind::String(text), TypeId::STRING, span),
            Syntax::Call(&ast::Expr { kind: Syntax::Name(name), .. }, &[place])
                if self.text(name) == "__getAddress" =>
            {
                self.address_of(place, span)
            }
            Syntax::Call(callee, arguments) => self.call_expression(callee, arguments, span),
            Syntax::Cast(ty, value) => self.cast_or_operation(ty, value, span),
            Syntax::Unary(op, operand) => self.unary(op, operand, span),
            Syntax::Step { op, postfix, operand } => self.step(op, postfix, operand, span),
            Syntax::Assign(op, place, value) => self.assignment(op, place, value, span),
            Syntax::Conditional(condition, yes, no) => self.conditional(condition, yes, no, span),
            Syntax::Deref(pointer) => self.deref(pointer, span),
            Syntax::AddressOf(place) => self.address_of(place, span),
            Syntax::List(items) => {
                let items = self.exprs(items);
                self.node(ExprKind::List(items), TypeId::LIST, span)
            }
            Syntax::Comma(parts) | Syntax::Tuple(parts) => self.sequence(parts, span),
            Syntax::Is(value, ty) => self.is(value, ty, span),
            Syntax::As(value, ty) => self.downcast(value, ty, span),
            Syntax::Measure(keyword, arguments) => self.measure(keyword, arguments, span),
            Syntax::Lambda(function) => self.lambda(function, span),
            Syntax::Assembly(tokens) => self.assembly(tokens, span),
            Syntax::NoDiff(operand) => {
                let value = self.expr(operand);
                self.node(ExprKind::Detach(value), value.ty, span)
            }
            Syntax::Try(call) => self.try_call(call, span),
            _ => unreachable!("`dispatch` handles the rest"),
        }
    }

    fn call_expression(&mut self, callee: ast::ExprRef<'a>, written: ast::Exprs<'a>, span: Span) -> ExprRef<'a> {
        let term = self.term(callee);
        let chooses_among_own =
            matches!(&term, Term::Overloads(it) if it.set.found.len() > 1 && !it.set.found[0].target.decl.in_library());
        let mut arguments = smallvec::SmallVec::<[_; 8]>::new();
        for argument in written {
            let value = self.argument(argument);
            arguments.push(if chooses_among_own { self.unless_literal(argument, value) } else { value });
        }
        if let (Term::Overloads(function), true) = (&term, self.dialect().file_is_stage) {
            self.name_stage_data(function, &mut arguments);
        }
        let arguments = self.spread(&arguments);
        if let (Term::Type(ty), Some(_)) = (&term, &self.unit.index) {
            let found = self.constructors(*ty);
            self.record_overloads(callee.span, &found);
        }
        let written = if let Term::Type(ty) = term { Some(ty) } else { None };
        let result = self.call(term, &arguments, span);
        written.map_or(result, |ty| self.with_written_precision(result, ty))
    }

    fn sequence(&mut self, parts: ast::Exprs<'a>, span: Span) -> ExprRef<'a> {
        let parts = self.exprs(parts);
        match parts.last() {
            Some(_) if let Some(list) = parts.iter().find(|part| part.ty == TypeId::LIST) => self.untyped_list(list),
            Some(last) => self.node(ExprKind::Sequence(parts), last.ty, span),
            None => self.fail(Code::Syntax, span, "expected an expression between these parentheses"),
        }
    }

    pub fn untyped_list(&mut self, list: ExprRef<'a>) -> ExprRef<'a> {
        self.fail(Code::Initializer, list.span, "nothing here tells the type of this list")
    }

    fn cast_or_operation(&mut self, ty: ast::ExprRef<'a>, value: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let term = self.term(ty);
        // `(F)-a` looked like a cast, but a variable hides the type.
        let hidden = match value.kind {
            Syntax::Unary(UnaryOp::Negate, right) => Some((BinaryOp::Sub, right)),
            Syntax::Unary(UnaryOp::Plus, right) => Some((BinaryOp::Add, right)),
            Syntax::Deref(right) => Some((BinaryOp::Mul, right)),
            Syntax::AddressOf(right) => Some((BinaryOp::BitAnd, right)),
            _ => None,
        };
        if let (Term::Value(left), Some((op, right))) = (&term, hidden) {
            let right = self.expr(right);
            return self.binary(op, left, right, span);
        }
        let written = self.qualified_type_from(term, ty.span);
        let value = self.expr(value);
        let result = self.cast_to(self.types.unqualified(written), value, span);
        self.with_written_precision(result, written)
    }

    fn cast_to(&mut self, ty: TypeId, value: ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let is_zero =
            matches!(value.kind, ExprKind::Constant(constant) if constant.scalar == Scalar::I32 && !constant.is_true());
        match self.types.get(ty) {
            _ if value.ty == ty && value.mutable => self.place_node(value.kind, ty, span, true),
            Type::Array(..) if is_zero => self.node(ExprKind::Zero, ty, span),
            Type::Named(_) if is_zero && self.as_struct(ty).is_some() && self.constructors(ty).is_empty() => {
                self.field_defaults(ty, span)
            }
            _ => self.construct(ty, &[value], span),
        }
    }

    fn index_or_array(&mut self, base: ast::ExprRef<'a>, indices: ast::Exprs<'a>, span: Span) -> Term<'a> {
        let (term, indices) = (self.term(base), self.exprs(indices));
        if let Term::Value(_) | Term::Overloads(_) = term {
            let base = self.value_of(term, base.span);
            return Term::Value(self.index(base, indices, span));
        }
        let element = self.qualified_type_from(term, base.span);
        Term::Type(match *indices {
            [] => self.array_type(element, None, span),
            [length] => {
                let term = self.require_term(length);
                self.array_type(element, Some(term), length.span)
            }
            _ => self.fail(Code::InvalidType, span, "an array has one length in each pair of brackets").ty,
        })
    }

    pub fn index(&mut self, base: ExprRef<'a>, indices: &[ExprRef<'a>], span: Span) -> ExprRef<'a> {
        let builtin = match self.types.get(base.ty) {
            Type::Error => return base,
            Type::Array(element, length) => Some((element, length)),
            Type::Vector(element, count) => Some((element, Some(count))),
            Type::Matrix(element, rows, columns) => {
                Some((self.types.intern(Type::Vector(element, columns)), Some(rows)))
            }
            _ => self.cooperative_parts(base.ty),
        };
        if let (Some((element, length)), &[index]) = (builtin, indices)
            && let index = self.contents_of(index).unwrap_or(index)
            && self.as_struct(index.ty).is_none()
        {
            let is_integer = index.ty.as_scalar().is_some_and(Scalar::is_integer)
                || self
                    .numeric(index.ty)
                    .is_some_and(|it| it.element == index.ty && Classes::INTEGER.contains(it.classes));
            let index = match self.enum_scalar(index.ty) {
                Some(scalar) => self.convert(index, TypeId::scalar(scalar)),
                None if is_integer => index,
                None => self.coerce(index, TypeId::INT),
            };
            let length = length.and_then(|length| self.types.as_integer(length));
            if let Some(at) = self.plain_index(index)
                && let Some(length) = length.filter(|&length| !(0..length).contains(&at.integer()))
            {
                return self.fail(
                    Code::Bounds,
                    index.span,
                    format!("index {at} is outside `{}`, which has {length} element(s)", self.show(base.ty)),
                );
            }
            return self.place_node(ExprKind::Index(base, index), element, span, base.mutable);
        }
        // A buffer reference is no array: `blocks[1]` is the next reference.
        if let (true, &[index]) =
            (self.dialect().file_is_stage && self.library_args(base.ty, Known::Ptr).is_some(), indices)
        {
            return self.binary(BinaryOp::Add, base, index, span);
        }
        let subscripts = self.members_named(base.ty, sym::SUBSCRIPT);
        if !subscripts.found.is_empty() {
            let overloads = Overloads::new(Ident { name: sym::SUBSCRIPT, span }, subscripts, Some(base));
            let element = self.call_overloads(&overloads, indices, span);
            let is_loose = |index: &ExprRef<'a>| index.ty.as_scalar().is_some_and(|scalar| !scalar.is_integer());
            let is_buffer = self.types.as_named(base.ty).is_some_and(|it| self[it.decl].in_library());
            let is_fixed =
                is_buffer && span.is_users() && self.dialect().strict_indices && indices.iter().any(is_loose);
            return if is_fixed { self.node(element.kind, element.ty, span) } else { element };
        }
        let as_method = self.names.intern("operator[]");
        if !self.lookup_member(base.ty, as_method).is_empty() {
            let method = self.value_member(base, Ident { name: as_method, span });
            return self.call(method, indices, span);
        }
        match self.dereference(base) {
            Some(target) => self.index(target, indices, span),
            None => self.fail(
                Code::Operator,
                span,
                format!("a `{}` can't be indexed with {} value(s)", self.show(base.ty), indices.len()),
            ),
        }
    }

    /// A literal, or in Slang a named constant too. Other languages allow one in a branch that it rules out.
    fn plain_index(&mut self, index: ExprRef<'a>) -> Option<Constant> {
        match index.kind {
            ExprKind::Constant(at) => Some(at),
            ExprKind::Local(_) | ExprKind::Global(_) if self.dialect().strict_indices && index.span.is_users() => {
                self.evaluate(index)
            }
            _ => None,
        }
    }

    fn conditional(
        &mut self,
        condition: ast::ExprRef<'a>,
        yes: ast::ExprRef<'a>,
        no: ast::ExprRef<'a>,
        span: Span,
    ) -> ExprRef<'a> {
        let [condition, yes, no] = [condition, yes, no].map(|part| self.expr(part));
        if [condition, yes, no].iter().any(|part| part.ty == TypeId::ERROR) {
            return self.broken(span);
        }
        let common = match [yes.ty, no.ty] {
            [TypeId::LIST, other] | [other, TypeId::LIST] => Some(other),
            _ => self.common_type(yes.ty, no.ty),
        };
        let Some(mut ty) = common else {
            let message =
                format!("the two results have no common type: `{}` and `{}`", self.show(yes.ty), self.show(no.ty));
            return self.fail(Code::Mismatch, span, message);
        };
        if ty == TypeId::LIST {
            return self.untyped_list(yes);
        }
        let mut mask = TypeId::BOOL;
        if let (Some(test), Some(result)) =
            (self.numeric(condition.ty).filter(|it| it.element != condition.ty), self.numeric(ty))
        {
            mask = self.with_element(test.form, TypeId::BOOL);
            ty = self.with_element(test.form, result.element);
            self.check_choice_by_component(span);
        }
        let kind = ExprKind::Conditional(self.coerce(condition, mask), self.coerce(yes, ty), self.coerce(no, ty));
        self.node(kind, ty, span)
    }

    fn is(&mut self, subject: ast::ExprRef<'a>, ty: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let (value, from) = match self.term(subject) {
            Term::Value(value) => (Some(value), value.ty),
            other => (None, self.type_from(other, subject.span)),
        };
        let to = self.type_of(ty);
        if self.is_interface(to) && !self.types.is_generic(from) {
            return self.fail(Code::Operator, ty.span, "`is` tests a value for a concrete type, not for an interface");
        }
        if value.is_some() && self.as_struct(to).is_some() && self.is_never(from, to) {
            return self.fail(Code::Operator, span, format!("a `{}` is never a `{}`", self.show(from), self.show(to)));
        }
        self.node(ExprKind::Is(value, from, to), TypeId::BOOL, span)
    }

    /// Whether both types are known, and unrelated.
    fn is_never(&mut self, from: TypeId, to: TypeId) -> bool {
        let is_open = |ty| ty == TypeId::ERROR || self.is_dynamic(ty) || self.types.is_generic(ty);
        !is_open(from) && !is_open(to) && !self.conforms(from, to)
    }

    fn downcast(&mut self, value: ast::ExprRef<'a>, ty: ast::ExprRef<'a>, span: Span) -> ExprRef<'a> {
        let (value, to) = (self.expr(value), self.type_of(ty));
        if self.is_interface(to) {
            return self.fail(Code::Operator, ty.span, "`as` gives a concrete type, not an interface");
        }
        if self.is_never(value.ty, to) {
            return self.fail(
                Code::Operator,
                span,
                format!("a `{}` is never a `{}`", self.show(value.ty), self.show(to)),
            );
        }
        let value = self.upcast(value, to).unwrap_or(value);
        let optional = self.library_type(Known::Optional, &[to]);
        self.node(ExprKind::As(value), optional, span)
    }

    fn measure(&mut self, keyword: Symbol, arguments: ast::Exprs<'a>, span: Span) -> ExprRef<'a> {
        let of = match self.term(arguments[0]) {
            Term::Value(value) => value.ty,
            other => self.type_from(other, arguments[0].span),
        };
        let layout = arguments.get(1).map(|layout| self.type_of(layout));
        if let Some(layout) = layout
            && let rule = self.library_type(Known::DataLayout, &[])
            && !self.conforms(layout, rule)
        {
            return self.fail(Code::WrongKind, arguments[1].span, "expected a data layout, such as `Std430DataLayout`");
        }
        let kind = match (self.text(keyword), self.types.get(of)) {
            (_, Type::Error) => return self.broken(span),
            ("countof", Type::Array(_, Some(count)) | Type::Vector(_, count)) => ExprKind::Symbolic(count),
            ("countof", _) if let Some(pack) = self.tuple_pack(of).or(self.is_pack(of).then_some(of)) => {
                let count = self.pack_operation(PackOp::Count, &[pack]);
                match self.types.as_integer(count) {
                    Some(count) => return self.integer(count, span),
                    None => ExprKind::Symbolic(count),
                }
            }
            ("countof", _) | (_, Type::Void | Type::String | Type::List) => {
                return self.fail(
                    Code::Operator,
                    span,
                    format!("`{}` doesn't apply to `{}`", self.text(keyword), self.show(of)),
                );
            }
            (word, _) => ExprKind::Measure { alignment: word == "alignof", of, layout },
        };
        self.node(kind, TypeId::INT, span)
    }
}
