//! What a `dyn` interface may ask for, and which types may conform to one.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, TypeId};
use crate::lang::Flags;

impl Checker<'_, '_> {
    pub fn check_dyn(&mut self, decl: DeclId) {
        let is_limited = self.language_version() >= 2026 && !self.cx.options.of_every_module.free_dyn_interfaces;
        if let Some(problem) = is_limited.then(|| self.broken_dyn_limit(decl)).flatten() {
            self.refuse(Code::Declaration, decl, problem);
        }
        if !matches!(self[decl].kind, DeclKind::Struct { .. }) || !self.has_dyn_base(decl) {
            return;
        }
        for field in self.fields(decl) {
            let contents = self.contents(field.ty);
            if contents.descriptor || contents.unsized_data {
                let message =
                    format!("a type that conforms to a `dyn` interface can't hold a `{}`", self.show(field.ty));
                self.refuse(Code::InvalidType, field.decl.unwrap_or(decl), message);
            }
        }
    }

    fn is_dyn(&self, ty: TypeId) -> bool {
        self.types.as_named(ty).is_some_and(|it| self.is_dyn_interface(it.decl))
    }

    fn is_dyn_interface(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Interface) && self[decl].flags.contains(Flags::DYN)
    }

    fn has_dyn_base(&mut self, decl: DeclId) -> bool {
        self.bases(decl).iter().any(|&base| self.is_dyn(base))
    }

    fn broken_dyn_limit(&mut self, decl: DeclId) -> Option<&'static str> {
        let is_generic = !self[decl].own_generics().is_empty();
        let is_requirement = self.is_dyn_interface(self[decl].parent);
        let kind = self[decl].kind;
        Some(match kind {
            DeclKind::Interface if !self.is_dyn_interface(decl) => return None,
            DeclKind::Interface if is_generic => "a `dyn` interface can't be generic",
            DeclKind::Interface if !self.bases(decl).iter().all(|&base| base == TypeId::ERROR || self.is_dyn(base)) => {
                "a `dyn` interface can only inherit from others that are `dyn`"
            }
            DeclKind::AssociatedType if is_requirement => "a `dyn` interface can't have an associated type",
            DeclKind::Function(_) if is_requirement && is_generic => "a `dyn` interface can't have a generic method",
            DeclKind::Function(_) if is_requirement && self[decl].flags.contains(Flags::MUTATING) => {
                "a `dyn` interface can't have a `[mutating]` method"
            }
            DeclKind::Struct { .. } if is_generic && self.has_dyn_base(decl) => {
                "a generic type can't conform to a `dyn` interface"
            }
            DeclKind::Extension if self.has_dyn_base(decl) => "an extension can't add a `dyn` interface to a type",
            _ => return None,
        })
    }
}
