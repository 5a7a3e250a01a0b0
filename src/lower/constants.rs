//! `static const`. Most are evaluated. The others become a variable that is set once, before anything needs it.

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::globals::Global;
use super::places::Place;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{self, DeclRef, Storage};
use crate::ir::{FunctionId, GlobalId, Holds, Op, Ty, Value};
use crate::lang::Flags;
use crate::limits;
use crate::source::Span;

/// What running a function touches, with the functions that it calls.
#[derive(Default)]
struct Footprint {
    globals: Vec<GlobalId>,
    effect: Option<Span>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn constant(&mut self, target: DeclRef<'a>, ty: Ty) -> Place<'a> {
        if let Some(value) = self.hir.global_value(target).and_then(|value| self.known_value(&value, ty)) {
            self.globals.insert(target, Global::Value(value));
            return Place::Direct(value);
        }
        let name = self.hir[target.decl].name;
        let Some(defining) = self.hir.defining_constant(target) else {
            let interface = self.hir.conforming_type(target);
            return Place::Direct(self.refuse_without_value(target.decl, interface, ty));
        };
        if defining != target {
            return self.global(defining, ty);
        }
        if self.hir[target.decl].flags.contains(Flags::EXTERN) && !self.hir.has_initial_value(target.decl) {
            let report =
                Report::new(Code::Undefined, name.span, format!("no module exports `{}`", self.hir.text(name.name)));
            return Place::Direct(self.refuse(report, ty));
        }
        if self.nesting > limits::NESTING {
            let report = Report::limit(name.span, "constants depend on one another too deeply", limits::NESTING);
            return Place::Direct(self.refuse(report, ty));
        }
        Place::Direct(self.unevaluated(target, ty))
    }

    fn known_value(&mut self, value: &hir::Value, ty: Ty) -> Option<Value> {
        let parts = match value {
            hir::Value::Numbers(lanes) => return Some(self.b.constant_lanes(ty, lanes)),
            _ if self.b.types.holds(ty).intersects(Holds::OPAQUE | Holds::POINTER) => return None,
            hir::Value::Zero => return Some(self.b.zero(ty)),
            hir::Value::Parts(parts) => parts,
        };
        if self.b.types.part_count(ty) != Some(parts.len() as u32) {
            return None;
        }
        let mut values = Vec::new();
        for (part, index) in parts.iter().zip(0..) {
            let part_type = self.b.types.part(ty, index);
            values.push(self.known_value(part.as_ref()?, part_type)?);
        }
        Some(self.b.construct(ty, &values))
    }

    /// Another name for a resource is lowered where it is used, since no variable can hold one.
    fn unevaluated(&mut self, target: DeclRef<'a>, ty: Ty) -> Value {
        if self.b.types.holds(ty).intersects(Holds::OPAQUE) {
            return self.written_value(target);
        }
        // Specialisation constants, and what is made of them, need no instruction.
        let (outer, queued) = (self.b.open(), self.b.functions.len());
        let value = self.written_value(target);
        let is_free = self.b.close(outer).instructions().is_empty() && self.b.functions.len() == queued;
        if is_free && self.b[value].op.is_module_level() {
            self.globals.insert(target, Global::Value(value));
            return value;
        }
        let variable = self.variable(target, Storage::Constant, ty);
        self.computed_constants.push(variable);
        self.b.global(variable)
    }

    fn written_value(&mut self, target: DeclRef<'a>) -> Value {
        let initial = self.hir.initial_value(target.decl).unwrap_or_else(|| {
            let declared = self.hir.declared_type(target.decl);
            self.default_of(declared, self.hir[target.decl].name.span)
        });
        self.globals.insert(target, Global::Busy);
        self.nesting += 1;
        let value = self.under(target, |this| this.value(initial));
        self.nesting -= 1;
        self.globals.remove(&target);
        value
    }

    /// Refuses a constant whose value has an effect, and moves each ahead of the first variable that is set from it.
    pub(super) fn order_constants(&mut self) {
        if self.computed_constants.is_empty() {
            return;
        }
        let constants: FxHashSet<_> = self.computed_constants.iter().copied().collect();
        let mut all: Vec<_> = (0..self.b.globals.len() as u32).map(GlobalId).collect();
        all.sort_by_key(|global| self.b.globals[global.index()].rank);
        // Each global is on the stack twice: to be opened, and then to get its rank.
        let mut pending: Vec<_> = all.into_iter().rev().map(|global| (global, false)).collect();
        let mut opened = FxHashSet::default();
        let mut ranked = FxHashSet::default();
        while let Some((global, is_open)) = pending.pop() {
            if is_open {
                self.b.globals[global.index()].rank = ranked.len() as u64;
                ranked.insert(global);
            } else if opened.insert(global) {
                let footprint =
                    self.b.globals[global.index()].initializer.map(|it| self.footprint(it, global)).unwrap_or_default();
                pending.push((global, true));
                pending.extend(footprint.globals.iter().filter(|it| constants.contains(it)).map(|&it| (it, false)));
                if let Some(effect) = footprint.effect.filter(|_| constants.contains(&global)) {
                    self.refuse_constant(global, "has an effect").label(effect, "this changes something");
                }
            } else if !ranked.contains(&global) && constants.contains(&global) {
                self.refuse_constant(global, "depends on itself");
            }
        }
    }

    fn refuse_constant(&mut self, global: GlobalId, why: &str) -> &mut Report {
        let field = &self.b.globals[global.index()].field;
        self.hir.error(Code::Constant, field.span, format!("the value of the constant `{}` {why}", field.name))
    }

    /// `own` is the variable that `initializer` sets.
    fn footprint(&self, initializer: FunctionId, own: GlobalId) -> Footprint {
        let mut footprint = Footprint::default();
        let mut functions = vec![initializer];
        let mut seen = FxHashSet::default();
        while let Some(function) = functions.pop() {
            for value in self.b.functions[function.index()].body.instructions() {
                let instruction = &self.b[value];
                let global = |arg: &Value| if let Op::Global(global) = self.b[*arg].op { Some(global) } else { None };
                if function == initializer && instruction.op == Op::Store && global(&instruction.args[0]) == Some(own) {
                    continue;
                }
                footprint.globals.extend(instruction.args.iter().filter_map(global));
                functions.extend(self.b.callees(value).iter().filter(|&&callee| seen.insert(callee)));
                if self.changes_more_than_locals(value) {
                    footprint.effect = Some(footprint.effect.unwrap_or_default().or(instruction.span));
                }
            }
        }
        footprint
    }

    fn changes_more_than_locals(&self, value: Value) -> bool {
        let is_local = |address: Value| matches!(self.b[self.b.root_of(address)].op, Op::Variable | Op::Parameter);
        let args = &self.b[value].args;
        match self.b[value].op {
            Op::Store | Op::MarkedStore(_) => !is_local(args[0]),
            Op::Call(_) | Op::Dispatch(_) => args
                .iter()
                .any(|&arg| matches!(self.b[self.b.root_of(arg)].op, Op::Global(_)) && self.b.is_address(arg)),
            Op::Spirv(template) => {
                let template = &self.b.templates[template as usize];
                !template.has_result || template.is_atomic()
            }
            _ => false,
        }
    }
}
