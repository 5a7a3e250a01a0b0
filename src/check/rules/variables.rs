//! Rules about variables, by where they are stored.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{self, DeclId, DeclKind, ExprKind, ExprRef, Storage, Type, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::Span;
use crate::syntax::ast::{self, Semantic};
use crate::syntax::hlsl::ASSERTION;

impl<'a> Checker<'_, 'a> {
    pub fn check_variable(&mut self, decl: DeclId) {
        let ty = self.declared_type(decl);
        let value = if self.is_unneeded_default(decl) { None } else { self.initial_value(decl) };
        let flags = self[decl].flags;
        self.check_elements(ty, self[decl].name.span);
        self.check_exposure(decl, ty);
        if ty == TypeId::VOID && !matches!(self[self[decl].parent].kind, DeclKind::Function(_)) {
            self.refuse(Code::InvalidType, decl, "a variable can't be `void`");
        }
        let at_top = self[self[decl].parent].is_namespace();
        if self.written_width(decl).is_some() && flags.intersects(Flags::INTERPOLATION) {
            self.refuse(Code::Modifier, decl, "a bit field shares its word, so it can't be interpolated on its own");
        }
        if !at_top && !flags.contains(Flags::STATIC) || self.is_requirement(decl) {
            return;
        }
        if let Some(width) = self.written_width(decl) {
            self.error(Code::Modifier, width.span, "only a field can have a width in bits");
        }
        if self.storage(decl) == Storage::Static && self.as_struct(ty).is_some() {
            self.require_size(ty, self[decl].name.span);
        }
        match (self.storage(decl), value) {
            _ if self.has_attribute(decl, Attr::BuiltinInput) => {}
            (Storage::Constant, None)
                if ty != TypeId::ERROR
                    && !self.dialect().loose_statics
                    && !flags.contains(Flags::EXTERN)
                    && !self.initializes_itself(ty)
                    && !self.is_empty_constant(ty) =>
            {
                self.refuse(Code::Declaration, decl, "a `static const` needs a value");
            }
            (Storage::Constant, Some(_))
                if !flags.contains(Flags::STATIC) && !self.dialect().plain_globals && !self[decl].is_immutable() =>
            {
                self.refuse(Code::Declaration, decl, "a global constant must be `static const`")
                    .note("without `static`, a global is a uniform that the host sets");
            }
            (Storage::Constant, Some(value)) if self.name_of(decl).starts_with(ASSERTION) => {
                let term = self.require_term(value);
                if self.types.as_integer(term) == Some(0) {
                    self.error(Code::Assertion, value.span, "this assertion fails");
                }
            }
            (Storage::Constant, Some(value)) => self.check_constant_value(decl, ty, value),
            (Storage::Specialization, _) if flags.contains(Flags::STATIC) && self.dialect().strict_places => {
                self.refuse(Code::Modifier, decl, "a specialisation constant can't be `static`: the host sets it");
            }
            (Storage::Specialization, _)
                if ty.as_scalar().is_none() && self.as_enum(ty).is_none() && ty != TypeId::ERROR =>
            {
                self.refuse(Code::InvalidType, decl, "a specialisation constant must be a scalar or an enum");
            }
            (Storage::Static, _) if flags.intersects(Flags::LINKED) && self.dialect().strict_places => {
                self.refuse(Code::Modifier, decl, "a `static` that is shared between modules must be `const`");
            }
            (Storage::Static, _)
                if at_top
                    && !self.dialect().plain_globals
                    && !self.dialect().loose_statics
                    && self.holds_descriptor(ty) =>
            {
                self.refuse(
                    Code::InvalidType,
                    decl,
                    format!("a `static` variable can't hold a resource, and `{}` does", self.show(ty)),
                )
                .note("write `static const` for another name of a resource, or drop `static` to have the host bind it");
            }
            (Storage::GroupShared, Some(_)) if !self.is_null_initialized(decl) => {
                self.refuse(Code::Declaration, decl, "shared memory can't have an initial value")
                    .note("have the threads write it, then wait at a barrier");
            }
            (Storage::Uniform | Storage::Input, Some(value)) => {
                let advice = match self.dialect().plain_globals {
                    true => "Vulkan has no default for a uniform: have the host write it, or make it `const`",
                    false => "for a constant, write `static const`",
                };
                self.error(
                    Code::IgnoredInitializer,
                    value.span,
                    "this value is ignored: the variable's memory is set from outside the invocation",
                )
                .note(advice);
            }
            _ => {}
        }
    }

    fn is_empty_constant(&mut self, ty: TypeId) -> bool {
        self.dialect().loose_statics
            && self.as_struct(ty).is_some_and(|it| self.fields(it.decl).is_empty() && !it.decl.in_library())
    }

    fn check_constant_value(&mut self, decl: DeclId, ty: TypeId, value: ExprRef<'a>) {
        let target = self.identity(decl);
        let is_folded = matches!(self.global_value(target), Some(hir::Value::Numbers(_)));
        if is_folded || self.holds_descriptor(ty) || self.dialect().plain_globals || self.dialect().loose_statics {
            return;
        }
        let is_strict = self.dialect().strict_forms && self[self[decl].parent].is_namespace();
        let why_it_varies = |part: ExprRef<'a>| match part.kind {
            ExprKind::Global(global) => match self.storage(global.decl) {
                Storage::Uniform => Some((part.span, "the host sets this")),
                Storage::Static | Storage::GroupShared if is_strict => Some((part.span, "this is a variable")),
                _ => None,
            },
            _ => None,
        };
        let Some((span, why)) = value.parts().find_map(why_it_varies) else { return };
        self.refuse(Code::Constant, decl, "a `static const` must be known at compile time")
            .label(span, why)
            .note("drop `const`");
    }

    /// An array's stride is the size of its elements.
    pub fn check_elements(&mut self, ty: TypeId, span: Span) {
        if let Type::Array(element, _) = self.types.get(ty)
            && self.contents(element).unsized_data
        {
            self.error(
                Code::InvalidType,
                span,
                format!("there can't be an array of `{}`, which has no size", self.show(element)),
            );
        }
    }

    /// For a value that the invocation itself must find room for.
    pub fn require_size(&mut self, ty: TypeId, span: Span) {
        if self.contents(ty).unsized_data {
            let message = format!("only a buffer can hold a `{}`, since it has an array without a size", self.show(ty));
            self.error(Code::InvalidType, span, message);
        }
    }

    pub fn check_local_semantics(&mut self, variable: &ast::Variable<'a>) {
        for semantic in variable.semantics {
            let span = match *semantic {
                Semantic::Name(name) | Semantic::Called(name, _) => name.span,
                Semantic::BitWidth(width) => width.span,
            };
            let code = if self.dialect().strict_places { Code::Modifier } else { Code::NoEffect };
            self.error(code, span, "this has no meaning on a local variable");
        }
    }
}
