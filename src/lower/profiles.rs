//! slangc's restrictive check follows calls, but not those of an interface's requirements. Builds rely on that.

use rustc_hash::FxHashSet;

use super::Lowerer;
use crate::ir::{Entry, FunctionId, Op};

impl Lowerer<'_, '_> {
    pub(super) fn find_code_behind_interfaces(&mut self, entries: &[Entry]) {
        let requirements: FxHashSet<_> = self.requirement_instances().collect();
        let signatures = entries.iter().flat_map(|entry| entry.patch_constants.iter().chain([&entry.main]));
        let mut pending: Vec<_> = signatures.map(|it| it.function).collect();
        pending.extend(self.b.globals.iter().filter_map(|global| global.initializer));
        let mut direct = FxHashSet::default();
        while let Some(function) = pending.pop() {
            if !requirements.contains(&function) && direct.insert(function) {
                self.b.for_each_instruction(&[function], |value| {
                    if let Op::Call(callee) = self.b[value].op {
                        pending.push(callee);
                    }
                });
            }
        }
        let behind: Vec<_> =
            (0..self.b.functions.len() as u32).map(FunctionId).filter(|it| !direct.contains(it)).collect();
        let mut spans = FxHashSet::default();
        self.b.for_each_instruction(&behind, |value| spans.extend(Some(self.b[value].span).filter(|it| it.is_users())));
        self.b.behind_interfaces = spans;
    }
}
