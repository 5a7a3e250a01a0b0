//! Visits every declaration that the user wrote, used or not, and checks the rules that lowering relies on.

mod aggregates;
mod attributes;
mod capabilities;
mod declarations;
mod dynamic;
mod flow;
mod functions;
mod generics;
mod inheritance;
mod slips;
mod user_attributes;
mod variables;
mod visibility;

pub use attributes::{Site, attribute_names};
pub use capabilities::is_capability;

use super::Checker;
use crate::hir::{DeclId, DeclKind};
use crate::lang::Flags;

impl Checker<'_, '_> {
    pub fn check_rules(&mut self) {
        self.visit_from(DeclId { index: 1, ..self.root() });
        for (scope, modifiers, place) in std::mem::take(&mut self.unit.memos.unchecked_modifiers) {
            let site = Site { place, ty: None, span: self[scope].name.span };
            self.inside(scope).check_modifier_list(modifiers, site);
        }
    }

    /// Checking a body adds its local types to the list.
    pub fn visit_from(&mut self, mut decl: DeclId) {
        while self.cx.reports.error_count() <= crate::limits::ERRORS {
            if let Some(called) = self.unit.templates.called.pop() {
                self.visit(called);
                continue;
            }
            if decl == self.next_decl() {
                break;
            }
            let is_written =
                !matches!(self[decl].kind, DeclKind::Witness) && !self[decl].flags.contains(Flags::GENERATED);
            if is_written && !self.unit.templates.on_demand.contains_key(&decl) {
                self.visit(decl);
            }
            decl.index += 1;
        }
    }

    fn visit(&mut self, decl: DeclId) {
        self.cx.reports.working_on = self[decl].name.span;
        if self.unit.templates.instances.is_empty() {
            return self.inside(decl).check_declaration(decl);
        }
        self.blaming_instance(decl, |this| this.inside(decl).check_declaration(decl));
    }

    fn check_declaration(&mut self, decl: DeclId) {
        self.record_declaration(decl);
        self.check_modifiers(decl);
        self.check_placement(decl);
        self.check_redefinition(decl);
        self.check_generics(decl);
        self.check_capabilities(decl);
        self.check_dyn(decl);
        match self[decl].kind {
            DeclKind::Struct { .. } => self.check_struct(decl),
            DeclKind::Interface | DeclKind::Extension | DeclKind::AssociatedType => self.check_bases(decl),
            DeclKind::Enum => self.check_enum(decl),
            DeclKind::Alias => self.check_alias(decl),
            DeclKind::Case => {
                let case = self.identity(decl);
                self.case_value(case, self[decl].name.span);
            }
            DeclKind::Variable(_) | DeclKind::Block => self.check_variable(decl),
            DeclKind::Function(_) | DeclKind::Property(_) => self.check_function(decl),
            DeclKind::Using => drop(self.used_namespace(decl)),
            _ => {}
        }
    }
}
