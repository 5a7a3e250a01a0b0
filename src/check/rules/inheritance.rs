//! What a type may inherit from.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, Type, TypeId};
use crate::lang::Flags;

impl<'a> Checker<'_, 'a> {
    pub fn check_bases(&mut self, decl: DeclId) {
        let bases = self.bases(decl);
        let span = self[decl].name.span;
        let kind = self[decl].kind;
        let ty = if matches!(kind, DeclKind::AssociatedType) { TypeId::ERROR } else { self.this_type(decl) };
        if matches!(kind, DeclKind::Extension) && ty != TypeId::ERROR {
            self.check_extension(decl, ty);
        }
        for (index, &base) in bases.iter().enumerate().filter(|(_, base)| **base != TypeId::ERROR) {
            let allowed = self.is_interface(base) || index == 0 && self.can_be_first_base(kind, base);
            if !allowed {
                self.error(Code::InvalidType, span, format!("this can't inherit from `{}`", self.show(base)));
            } else if self.as_struct(base).is_some() && self.language_version() >= 2026 {
                self.error(Code::InvalidType, span, "since Slang 2026, a struct can't inherit from a struct")
                    .note("hold the base as a field");
            } else if matches!(kind, DeclKind::Interface) && self.supertype_named(base, decl).is_some() {
                self.error(Code::Cycle, span, format!("`{}` inherits from itself", self.name_of(decl)));
            }
        }
        self.conformances(decl);
    }

    fn can_be_first_base(&self, kind: DeclKind, base: TypeId) -> bool {
        match kind {
            DeclKind::Struct { .. } => {
                self.as_struct(base).is_some_and(|it| !self[it.decl].flags.contains(Flags::INTRINSIC))
            }
            DeclKind::Enum => base.as_scalar().is_some_and(|scalar| !scalar.is_float()) || self.types.is_generic(base),
            _ => false,
        }
    }

    fn check_extension(&mut self, decl: DeclId, target: TypeId) {
        let span = self[decl].name.span;
        if self.is_interface(target) {
            self.error(Code::Declaration, span, "an interface can't be extended")
                .note("extend the types that conform to it: `extension<T : IFoo> T`");
        }
        let constraints = self.constraints(decl);
        if matches!(self.types.get(target), Type::Param(_)) && constraints.iter().all(|it| it.subject != target) {
            self.error(Code::Declaration, span, "this would extend every type")
                .note("constrain the parameter: `extension<T : IFoo> T`");
        }
        for &param in self[decl].own_generics() {
            // Only a matrix's layout has a default here.
            if self.written_default(param).is_none()
                && !self.mentions(target, param)
                && !constraints.iter().any(|it| self.mentions(it.bound, param))
            {
                self.error(
                    Code::Generic,
                    self[param].name.span,
                    format!("`{}` isn't used by the type that is extended", self.name_of(param)),
                );
            }
        }
    }
}
