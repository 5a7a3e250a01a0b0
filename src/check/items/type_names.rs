//! Expressions read as types.

use super::modifiers::flags_of;
use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::diagnostics::{Code, Report};
use crate::hir::{DeclId, Known, Type, TypeId};
use crate::lang::{Flags, Scalar};
use crate::limits;
use crate::source::{Ident, Span, sym};
use crate::syntax::ast::{self, ExprKind};

impl<'a> Checker<'_, 'a> {
    pub fn type_of(&mut self, expr: ast::ExprRef<'a>) -> TypeId {
        let term = self.term(expr);
        self.type_from(term, expr.span)
    }

    pub fn qualified_type_of(&mut self, expr: ast::ExprRef<'a>) -> TypeId {
        let term = self.term(expr);
        self.qualified_type_from(term, expr.span)
    }

    /// The type that is written for `decl`, which takes over its qualifiers.
    pub fn type_for(&mut self, decl: DeclId, expr: ast::ExprRef<'a>) -> TypeId {
        let ty = self.type_with_flags(expr, self[decl].flags);
        self.program.amend(decl).flags = self.types.qualifiers(ty).overridden_by(self[decl].flags);
        self.types.unqualified(ty)
    }

    /// With `unsigned`, which is written among the declaration's modifiers. The type keeps the qualifiers of its aliases.
    pub fn type_with_flags(&mut self, expr: ast::ExprRef<'a>, flags: Flags) -> TypeId {
        if flags.intersects(Flags::CONST | Flags::CONSTEXPR)
            && matches!(expr.kind, ExprKind::PointerType(_))
            && expr.span.is_users()
        {
            self.error(
                Code::Modifier,
                expr.span,
                "`const` before `T*` would make the pointer constant, not what it points to",
            )
            .note("write `Ptr<T, Access.Read>` for read-only memory, or `const Ptr<T>` for a fixed pointer");
        }
        let mut ty = self.qualified_type_of(expr);
        if !self.unit.syntax.settings.precisions.is_empty() && !flags.contains(Flags::FULL_PRECISION) {
            let precision = self.default_precision(expr, ty);
            ty = self.types.qualified(ty, precision);
        }
        if flags.contains(Flags::UNSIGNED) { self.unsigned(ty) } else { ty }
    }

    /// For an alias's target or a generic argument, where these would be lost. A resource's type keeps `volatile`.
    pub fn refuse_variable_modifiers(&mut self, written: ast::ExprRef<'a>, ty: TypeId) {
        let ExprKind::ModifiedType(modifiers, _) = written.kind else { return };
        let flags = flags_of(modifiers, &self.names);
        let is_lost = flags.contains(Flags::CONST) || flags.contains(Flags::VOLATILE) && !self.holds_descriptor(ty);
        if is_lost && self.dialect().strict_forms {
            self.error(Code::Modifier, written.span, "`const` and `volatile` belong to a variable, not to a type");
        }
    }

    fn unsigned(&mut self, ty: TypeId) -> TypeId {
        match self.types.get(ty) {
            Type::Scalar(scalar) if scalar.is_integer() => TypeId::scalar(Scalar::integer(scalar.bits(), false)),
            Type::Vector(element, count) => {
                let element = self.unsigned(element);
                self.types.intern(Type::Vector(element, count))
            }
            Type::Matrix(element, rows, columns) => {
                let element = self.unsigned(element);
                self.types.intern(Type::Matrix(element, rows, columns))
            }
            Type::Array(element, length) => {
                let element = self.unsigned(element);
                self.types.intern(Type::Array(element, length))
            }
            Type::Qualified(plain, flags) => {
                let plain = self.unsigned(plain);
                self.types.qualified(plain, flags)
            }
            Type::Named(pointer) if self.library_args(ty, Known::Ptr).is_some() => {
                let pointee = self.unsigned(pointer.args[0]);
                self.library_type(Known::Ptr, &[&[pointee], &pointer.args[1..]].concat())
            }
            _ => ty,
        }
    }

    pub fn type_from(&mut self, term: Term<'a>, span: Span) -> TypeId {
        let ty = self.qualified_type_from(term, span);
        self.types.unqualified(ty)
    }

    pub fn qualified_type_from(&mut self, term: Term<'a>, span: Span) -> TypeId {
        let what = match term {
            Term::Type(ty) => return ty,
            Term::HeldType(teller) => return teller.ty,
            Term::Generic(target)
                if self.ancestors(self.frame.scope).any(|scope| scope == target.decl)
                    && self[target.decl].holds_members() =>
            {
                let own = self.identity(target.decl);
                return self.types.intern(Type::Named(own));
            }
            Term::Generic(target) if self[target.decl].known == Some(Known::Tuple) => {
                return self
                    .fail(Code::Generic, span, "`Tuple` needs generic arguments; the empty one is `Tuple<>`")
                    .ty;
            }
            Term::Generic(target) => return self.instantiate_type(target, &[], span),
            Term::BuiltinGeneric(name) if [sym::VECTOR, sym::MATRIX].contains(&name.name) => {
                return self.builtin_generic(name, &[], span);
            }
            Term::BuiltinGeneric(name) => {
                return self
                    .fail(Code::Generic, span, format!("`{}` needs generic arguments", self.text(name.name)))
                    .ty;
            }
            Term::Value(value) if value.ty == TypeId::ERROR => return TypeId::ERROR,
            Term::Value(_) => "a value",
            Term::Overloads(_) => "a function",
            Term::Namespace(_) => "a namespace",
        };
        self.fail(Code::WrongKind, span, format!("expected a type, found {what}")).ty
    }

    pub fn generic_argument(&mut self, term: Term<'a>, span: Span) -> TypeId {
        match term {
            Term::Value(value) => self.require_term(value),
            other => self.qualified_type_from(other, span),
        }
    }

    pub fn apply_generic(&mut self, base: ast::ExprRef<'a>, written: ast::Exprs<'a>, span: Span) -> Term<'a> {
        let term = self.term(base);
        let mut arguments = Vec::new();
        let outer = self.frame.only_names_types;
        self.frame.only_names_types |= matches!(term, Term::Generic(target) if !target.decl.in_library());
        for argument in written {
            let term = self.term(argument);
            if let Term::Type(ty) = term {
                self.refuse_variable_modifiers(argument, ty);
            }
            arguments.push(self.generic_argument(term, argument.span));
        }
        self.frame.only_names_types = outer;
        match term {
            Term::Generic(target) => Term::Type(self.instantiate_type(target, &arguments, span)),
            Term::BuiltinGeneric(name) => {
                Term::Type(self.builtin_generic(name, &self.items_of(self.pack(&arguments)), span))
            }
            Term::Overloads(mut overloads) => {
                overloads.explicit = Some(self.slice(&arguments));
                Term::Overloads(overloads)
            }
            Term::Value(value) if value.ty == TypeId::ERROR => term,
            _ => Term::Value(self.fail(Code::Generic, base.span, "this takes no generic arguments")),
        }
    }

    fn builtin_generic(&mut self, name: Ident, given: &[TypeId], span: Span) -> TypeId {
        let text = self.text(name.name);
        let four = self.types.integer(4);
        let argument =
            |index: usize| given.get(index).copied().unwrap_or(if index == 0 { TypeId::FLOAT } else { four });
        let (ty, most) = match text {
            "vector" => (Type::Vector(argument(0), argument(1)), 2),
            "matrix" => (Type::Matrix(argument(0), argument(1), argument(2)), 4),
            "__Given" => return self.pack(given),
            "Array" if !given.is_empty() => return self.array_type(given[0], given.get(1).copied(), span),
            _ => return self.fail(Code::Generic, span, "`Array` needs an element type").ty,
        };
        let parts: Vec<_> = ty.parts().iter().map(|&part| self.types.unqualified(part)).collect();
        let is_free = self.frame.only_names_types;
        let is_scalar = parts[0].as_scalar().is_some() || text == "vector" && self.small_float(parts[0]).is_some();
        let element_fits = is_free || is_scalar || self.is_abstract(parts[0]) || parts[0] == TypeId::ERROR;
        let size_fits = |&size: &TypeId| {
            size == TypeId::ERROR
                || self.is_value_term(size)
                    && self.types.as_integer(size).is_none_or(|it| (1..=4).contains(&it) || is_free && it == 0)
        };
        if given.len() > most || !element_fits || self.is_value_term(parts[0]) || !parts[1..].iter().all(size_fits) {
            return self
                .fail(Code::InvalidType, span, format!("a {text} needs a scalar type and sizes from 1 to 4"))
                .ty;
        }
        if let Some(&layout) = given.get(3) {
            self.note_layout_parameter(layout);
        }
        let order = match given.get(3).and_then(|&layout| self.types.as_integer(layout)) {
            Some(1) => Flags::ROW_MAJOR,
            Some(2) => Flags::COLUMN_MAJOR,
            _ => Flags::empty(),
        };
        self.types.qualified(self.types.intern(ty), order)
    }

    /// A value's type has no order, so no argument can tell `L` in `matrix<T, R, C, L>`. It is the default one, 0.
    fn note_layout_parameter(&mut self, layout: TypeId) {
        if let Type::Param(param) = self.types.get(layout)
            && self.is_own(param)
        {
            self.unit.memos.defaults.entry(param).or_insert(Some(self.program.types.integer(0)));
        }
    }

    pub fn array_type(&mut self, element: TypeId, length: Option<TypeId>, span: Span) -> TypeId {
        match length.and_then(|length| self.types.as_integer(length)) {
            Some(length) if length < 0 => {
                return self.fail(Code::InvalidType, span, format!("an array can't have {length} elements")).ty;
            }
            Some(length) if length > limits::ARRAY_LENGTH => {
                self.cx.reports.push(Report::limit(span, "this array is too long", limits::ARRAY_LENGTH));
                return TypeId::ERROR;
            }
            _ => {}
        }
        if element == TypeId::VOID || self.library_args(element, Known::ParameterBlock).is_some() {
            return self
                .fail(Code::InvalidType, span, format!("there can't be an array of `{}`", self.show(element)))
                .ty;
        }
        self.types.intern(Type::Array(element, length))
    }
}
