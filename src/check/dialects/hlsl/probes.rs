//! For an editor, checks the templates and their functions that nothing uses, so that the names in them are known.
//!
//! HLSL is never imported, so no compile meets these instances.

use rustc_hash::FxHashSet;

use super::instances::Choice;
use super::templates::Instance;
use crate::check::Checker;
use crate::hir::{DeclId, TypeId};
use crate::source::Span;

impl Checker<'_, '_> {
    /// What would be wrong with them is not reported.
    pub fn probe_templates(&mut self) {
        if self.unit.index.is_none() || !self.dialect().has_templates {
            return;
        }
        let checkpoint = self.cx.reports.checkpoint();
        let templates = &self.unit.templates;
        let used = templates.instances.keys().filter(|&&it| !self.is_uncalled(it));
        let called = templates.on_demand.keys().filter(|&&it| !self.is_uncalled(it));
        // Each is checked once as it is written, whichever instance that is in.
        let mut done: FxHashSet<Span> = used.chain(called).map(|&it| self[it].name.span).collect();
        let mut decl = DeclId { index: 1, ..self.root() };
        while decl < self.next_decl() {
            if (self.template(decl).is_some() || self.is_uncalled(decl)) && done.insert(self[decl].name.span) {
                self.probe(decl);
            }
            decl.index += 1;
        }
        self.cx.reports.roll_back(checkpoint);
    }

    fn probe(&mut self, mut decl: DeclId) {
        let first = self.next_decl();
        if let Some(&template) = self.template(decl) {
            // Nothing is known of an erroneous type, and nothing is said of it.
            let one = self.types.integer(1);
            let args: Vec<_> = template.params.iter().map(|it| if it.is_value { one } else { TypeId::ERROR }).collect();
            let instance = Instance { template: decl, args: self.slice(&args), site: self[decl].name.span, depth: 1 };
            decl = self.declare_instance(&Choice { template, args }, instance);
        }
        if self.is_uncalled(decl) {
            self.unit.templates.on_demand.insert(decl, true);
            self.unit.templates.called.push(decl);
        }
        self.visit_from(first);
    }
}
