//! Finds the interfaces whose values are bytes that others see, and gives ids to the types that those may hold.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, TypeId};
use crate::ir::{Entry, Handle, Holds, Op, Role, Shape, Ty, Value};
use crate::lang::Flags;

impl Lowerer<'_, '_> {
    /// `createDynamicObject`.
    pub(super) fn dynamic_object(&mut self, interface: TypeId, id: Value, data: Value, ty: Ty) -> Value {
        let data_ty = self.b[data].ty;
        if !self.hir.is_interface(interface) {
            let message =
                format!("`{}` is not an interface, so it has no types to choose from", self.hir.show(interface));
            return self.fail(Code::Generic, message, ty);
        }
        if self.b.types.holds(data_ty).intersects((Holds::OPAQUE - Holds::DYNAMIC) | Holds::COOPERATIVE) {
            let message = format!("a `{}` has no bytes to make an interface's value from", self.b.types.show(data_ty));
            return self.fail(Code::Placement, message, ty);
        }
        if !self.can_take_apart(data_ty) {
            return self.b.undefined(ty);
        }
        self.b.emit(Op::FromBytes, ty, &[id, data])
    }

    /// Says whether another interface has turned out to be stored. It may then hold each `export`ed type that conforms.
    pub(super) fn find_stored_interfaces(&mut self, entries: &[Entry]) -> bool {
        if self.b.existentials.interfaces.is_empty() {
            return false;
        }
        let mut has_found = false;
        let mut pending = self.types_in_memory(entries);
        let mut seen = FxHashSet::default();
        while let Some(next) = pending.pop() {
            let ty = self.b.types.innermost(next);
            if !self.b.types.holds(ty).contains(Holds::DYNAMIC) || !seen.insert(ty) {
                continue;
            }
            pending.extend(self.b.types.fields(ty).iter().map(|field| field.ty));
            let Some(existential) = self.b.existentials.interfaces.get_mut(&ty) else { continue };
            if !std::mem::replace(&mut existential.is_stored, true) {
                has_found = true;
                self.inhabit_with_exports(ty);
            }
            let cases = self.b.existentials.cases.iter().filter(|case| case.interface == ty && case.tag.is_some());
            pending.extend(cases.map(|case| case.held.ty));
        }
        has_found
    }

    fn types_in_memory(&self, entries: &[Entry]) -> Vec<Ty> {
        let behind = |shape| match shape {
            Shape::Handle(Handle::Buffer(buffer)) => Some(buffer.contents),
            Shape::Pointer(pointee, Some(_)) => Some(pointee),
            _ => None,
        };
        let mut found: Vec<_> = self.b.types.all().filter_map(behind).collect();
        for instruction in &self.b.values {
            match instruction.op {
                Op::StageVariable(_) => found.push(self.b.types.pointee(instruction.ty)),
                Op::FromBytes => found.extend([instruction.ty, self.b[instruction.args[1]].ty]),
                _ => {}
            }
        }
        for entry in entries {
            let payloads = entry.main.params.iter().filter(|it| it.role == Role::Varying && entry.stage.traces_rays());
            found.extend(payloads.map(|it| it.field.ty));
        }
        found
    }

    fn exported_structs(&mut self) -> Vec<TypeId> {
        let mut found = Vec::new();
        let mut pending: Vec<_> = self.hir.users_modules().map(DeclId::root).collect();
        while let Some(next) = pending.pop() {
            let decl = self.hir[next];
            pending.extend(decl.children.iter().filter(|_| decl.is_namespace() || decl.holds_members()));
            if matches!(decl.kind, DeclKind::Struct { .. })
                && decl.flags.contains(Flags::EXPORT)
                && decl.generics.is_empty()
            {
                found.push(next);
            }
        }
        found.sort_unstable();
        found.into_iter().map(|decl| self.hir.this_type(decl)).collect()
    }

    fn inhabit_with_exports(&mut self, ty: Ty) {
        let interface = self.dynamic.interfaces[&ty];
        for exported in self.exported_structs() {
            if self.hir.is_interface(interface) && self.hir.is_known_to_conform(exported, interface) {
                self.b.span = Default::default();
                self.inhabit(interface, exported);
            }
        }
    }

    /// An id that is asked for is kept. As in slangc, the lowest free ones go to the types that the code converts,
    /// then to those that `-conformance` names, and then to those that are exported.
    pub(super) fn number_stored_cases(&mut self) {
        let stored = self.b.existentials.interfaces.iter().filter(|(_, it)| it.is_stored);
        for interface in stored.map(|(ty, _)| self.dynamic.interfaces[ty]).collect::<Vec<_>>() {
            let asked = self.linked.conformances.iter().filter(|it| it.interface == interface);
            let inhabitants: IndexSet<_> = self.inhabitants(interface).iter().copied().collect();
            let written =
                self.dynamic.written.iter().filter(|&&(to, from)| to == interface && inhabitants.contains(&from));
            let mut order: IndexSet<_> = written.map(|&(_, from)| from).collect();
            order.extend(inhabitants);
            let taken: FxHashSet<_> = asked.clone().filter_map(|it| it.id).collect();
            let mut free = (0..).filter(|id| !taken.contains(id));
            for held in order {
                let id = asked.clone().filter(|it| it.ty == held).find_map(|it| it.id).or_else(|| free.next());
                let case = self.case(interface, held);
                self.b.existentials.cases[case.index()].tag = id;
            }
        }
    }
}
