//! Visits every declaration that the user wrote, used or not, and checks the rules that lowering relies on.

mod attributes;
mod declarations;
mod flow;
mod functions;
mod inheritance;
mod slips;

pub use attributes::{Site, attribute_names};

use super::Checker;
use super::items::declare::{DeclId, DeclKind};

impl Checker<'_> {
    pub fn check_all(&mut self) {
        // Checking a body adds its local types to the list.
        let mut next = 0;
        while next < self.decls.len() && self.cx.reports.error_count() <= crate::limits::ERRORS {
            let decl = DeclId(next as u32);
            if !self[decl].in_library() && !self.modules[self[decl].module.index()].is_checked {
                self.cx.reports.working_on = self[decl].name.span;
                self.within(decl, |this| this.check_declaration(decl));
            }
            next += 1;
        }
        for (scope, modifiers, place) in std::mem::take(&mut self.memos.unchecked_modifiers) {
            let site = Site { place, ty: None, span: self[scope].name.span };
            self.within(scope, |this| this.check_modifier_list(modifiers, site));
        }
        self.check_obligations();
        self.cx.options.checked_modules.iter().for_each(|checked| checked.remember(&self.cx, &self.modules));
    }

    fn check_declaration(&mut self, decl: DeclId) {
        self.record_declaration(decl);
        self.check_modifiers(decl);
        self.check_placement(decl);
        self.check_redefinition(decl);
        self.check_generics(decl);
        match self[decl].kind {
            DeclKind::Struct(_) => self.check_struct(decl),
            DeclKind::Interface(_) | DeclKind::Extension(_) | DeclKind::Enum(_) | DeclKind::AssociatedType(_) => {
                self.check_bases(decl)
            }
            DeclKind::Alias(_) => {
                let ty = self.declared_type(decl);
                self.check_exposure(decl, ty);
            }
            DeclKind::Case(_) => {
                let case = self.identity(decl);
                self.case_value(case, self[decl].name.span);
            }
            DeclKind::Variable(_) | DeclKind::Block(_) => self.check_variable(decl),
            DeclKind::Function(_) | DeclKind::Property(_) => self.check_function(decl),
            DeclKind::Using(_) => drop(self.used_namespace(decl)),
            _ => {}
        }
    }
}
