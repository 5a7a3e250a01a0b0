//! Sets up the variables outside functions that an entry point reaches.

use rustc_hash::FxHashSet;
use spirv::StorageClass;

use super::{Delayed, Wrapper};
use crate::interface::leaves::Root;
use crate::ir::{FunctionId, Global, GlobalId, Op, Ty, Value};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Stage};

fn is_input(global: &Global) -> bool {
    global.field.notes.flags.contains(Flags::IN)
}

impl Wrapper<'_> {
    /// Gives the outputs among them.
    pub(super) fn file_scope(&mut self) -> Vec<Delayed> {
        let mut outputs = Vec::new();
        let mut initializers = Vec::new();
        for id in self.globals_in_order() {
            let global = self.b[id].clone();
            let variable = self.b.global(id);
            let hidden = global.private_to.is_some_and(|file| file != self.entry.file);
            let root = Root { hidden, ..Root::default() };
            if self.is_used_in_place(&global.field) {
                let address = self.in_place(&global.field, root);
                self.varyings.in_place.push((id, address));
                continue;
            }
            let is_output = global.field.notes.flags.contains(Flags::OUT);
            if is_output {
                outputs.push(Delayed { variable, output: self.varying(&global.field, Direction::Output, root) });
            }
            if is_input(&global) {
                self.read_in(&global, variable, root);
            } else if let Some(initializer) = global.initializer {
                initializers.push(initializer);
            } else if !is_output {
                self.zero_if_numeric(&global, variable);
            }
        }
        self.initialize(&initializers);
        outputs
    }

    fn globals_in_order(&self) -> Vec<GlobalId> {
        let signatures = std::iter::once(&self.entry.main).chain(&self.entry.patch_constants);
        let roots: Vec<_> = signatures.map(|signature| signature.function).collect();
        let mut globals = self.b.reachable(&roots).globals;
        // The only builtins among these ask for sample shading, and the other stage of a program may see them too.
        let suits_stage =
            |id: &GlobalId| self.entry.stage == Stage::Fragment || !self.b[*id].field.name.starts_with("gl_");
        globals.extend(self.entry.file_varyings.iter().copied().filter(suits_stage));
        let mut globals: Vec<_> = globals.into_iter().collect();
        globals.sort_by_key(|&id| (!is_input(&self.b[id]), self.b[id].rank));
        globals
    }

    fn read_in(&mut self, global: &Global, variable: Value, root: Root) {
        let is_primitive = self.entry.stage == Stage::Geometry && global.field.notes.flags.intersects(Flags::PRIMITIVE);
        let is_per_vertex = self.entry.rules.has_vertex_arrays && global.field.notes.flags.contains(Flags::PERVERTEX);
        let input = if is_primitive {
            self.primitive(&global.field)
        } else if is_per_vertex {
            self.arrayed(&global.field, Direction::Input, root)
        } else {
            self.varying(&global.field, Direction::Input, root)
        };
        self.b.copy(input, variable);
    }

    fn zero_if_numeric(&mut self, global: &Global, variable: Value) {
        if global.class == StorageClass::Private && self.b.types.scalar_of(global.field.ty).is_some() {
            let zero = self.b.zero(global.field.ty);
            self.b.store(variable, zero);
        }
    }

    /// In the given order, except that a static is set before any that reads it.
    fn initialize(&mut self, initializers: &[FunctionId]) {
        let wanted: FxHashSet<_> = initializers.iter().copied().collect();
        let roots: Vec<_> = initializers.iter().rev().copied().collect();
        for function in self.b.reachable(&roots).functions.into_iter().filter(|it| wanted.contains(it)) {
            self.b.emit(Op::Call(function), Ty::VOID, &[]);
        }
    }
}
