//! Expressions read as types.

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::diagnostics::{Code, Report};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::{Flags, Scalar};
use crate::limits;
use crate::source::{Ident, Span, sym};
use crate::syntax::ast::{self, ExprKind};

/// Tuples and function interfaces are in the library once for each size up to this.
const MOST_VARIADIC: usize = 8;

impl<'a> Checker<'a> {
    pub fn type_of(&mut self, expr: ast::ExprRef<'a>) -> TypeId {
        let term = self.term(expr);
        self.type_from(term, expr.span)
    }

    /// With `unsigned`, which is written among the declaration's modifiers.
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
        let ty = self.type_of(expr);
        if flags.contains(Flags::UNSIGNED) { self.unsigned(ty) } else { ty }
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
            Type::Named(pointer) if self.library_args(ty, "Ptr").is_some() => {
                let pointee = self.unsigned(pointer.args[0]);
                self.library_type("Ptr", &[&[pointee], &pointer.args[1..]].concat())
            }
            _ => ty,
        }
    }

    pub fn type_from(&mut self, term: Term<'a>, span: Span) -> TypeId {
        let what = match term {
            Term::Type(ty) => return ty,
            Term::Generic(target)
                if self.ancestors(self.frame.scope).any(|scope| scope == target.decl)
                    && self[target.decl].holds_members() =>
            {
                let own = self.identity(target.decl);
                return self.types.intern(Type::Named(own));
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
            other => self.type_from(other, span),
        }
    }

    pub fn apply_generic(&mut self, base: ast::ExprRef<'a>, written: ast::Exprs<'a>, span: Span) -> Term<'a> {
        let term = self.term(base);
        let mut arguments = Vec::new();
        for argument in written {
            let term = self.term(argument);
            arguments.push(self.generic_argument(term, argument.span));
        }
        match term {
            Term::Generic(target) => {
                let ty = self.instantiate_type(target, &arguments, span);
                Term::Type(self.with_normalized_format(ty, written))
            }
            Term::BuiltinGeneric(name) => Term::Type(self.builtin_generic(name, &arguments, span)),
            Term::Overloads(mut overloads) => {
                overloads.explicit = Some(self.slice(&arguments));
                Term::Overloads(overloads)
            }
            Term::Value(value) if value.ty == TypeId::ERROR => term,
            _ => Term::Value(self.fail(Code::Generic, base.span, "this takes no generic arguments")),
        }
    }

    /// `RWTexture2D<unorm float4>` has an 8-bit format.
    fn with_normalized_format(&mut self, ty: TypeId, written: ast::Exprs<'a>) -> TypeId {
        let Some(ExprKind::ModifiedType(modifiers, _)) = written.first().map(|texel| texel.kind) else { return ty };
        let (Some(args), flags) =
            (self.library_args(ty, "_Texture"), super::modifiers::flags_of(modifiers, &self.cx.names))
        else {
            return ty;
        };
        let channels = self.numeric(args[0]).and_then(|texel| self.component_count(texel.form));
        use spirv::ImageFormat::*;
        let formats = if flags.contains(Flags::UNORM) {
            [R8, Rg8, Unknown, Rgba8]
        } else {
            [R8Snorm, Rg8Snorm, Unknown, Rgba8Snorm]
        };
        match (channels, self.types.as_named(ty)) {
            (Some(channels @ 1..=4), Some(texture))
                if flags.intersects(Flags::UNORM | Flags::SNORM) && self.types.as_integer(args[8]) == Some(0) =>
            {
                let format = self.types.integer(crate::lang::formats::to_argument(formats[channels as usize - 1]));
                self.types
                    .intern(Type::Named(DeclRef { args: self.slice(&[&args[..8], &[format]].concat()), ..texture }))
            }
            _ => ty,
        }
    }

    fn builtin_generic(&mut self, name: Ident, given: &[TypeId], span: Span) -> TypeId {
        let text = self.text(name.name).to_owned();
        let four = self.types.integer(4);
        let argument =
            |index: usize| given.get(index).copied().unwrap_or(if index == 0 { TypeId::FLOAT } else { four });
        let (ty, most) = match text.as_str() {
            "vector" => (Type::Vector(argument(0), argument(1)), 2),
            "matrix" => (Type::Matrix(argument(0), argument(1), argument(2)), 4),
            "Array" if !given.is_empty() => return self.array_type(given[0], given.get(1).copied(), span),
            "Array" => return self.fail(Code::Generic, span, "`Array` needs an element type").ty,
            _ => return self.by_arity(&text, given, span),
        };
        let parts = ty.parts();
        let element_fits = parts[0].as_scalar().is_some()
            || matches!(self.types.get(parts[0]), Type::Param(_) | Type::Pending(_) | Type::Error);
        let size_fits = |&size: &TypeId| {
            size == TypeId::ERROR
                || self.is_value_term(size) && self.types.as_integer(size).is_none_or(|it| (1..=4).contains(&it))
        };
        if given.len() > most || !element_fits || self.is_value_term(parts[0]) || !parts[1..].iter().all(size_fits) {
            return self
                .fail(Code::InvalidType, span, format!("a {text} needs a scalar type and sizes from 1 to 4"))
                .ty;
        }
        if given.len() == 4 {
            return self.unsupported(span, "a matrix type with a layout argument").ty;
        }
        self.types.intern(ty)
    }

    pub fn by_arity(&mut self, name: &str, args: &[TypeId], span: Span) -> TypeId {
        if args.len() > MOST_VARIADIC || args.is_empty() && name != "Tuple" {
            return self.unsupported(span, format!("`{name}` with {} arguments", args.len())).ty;
        }
        self.library_type(&format!("__{}{}", name.trim_start_matches('I'), args.len()), args)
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
        if element == TypeId::VOID || self.library_args(element, "ParameterBlock").is_some() {
            return self
                .fail(Code::InvalidType, span, format!("there can't be an array of `{}`", self.show(element)))
                .ty;
        }
        self.types.intern(Type::Array(element, length))
    }
}
