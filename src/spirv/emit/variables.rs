//! Variables outside functions.

use indexmap::IndexMap;
use rspirv::dr::Operand;
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{BuiltIn, Decoration, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::marks::StorageVariable;
use crate::ir::{Decorated, Global, GlobalId, ResourceId, Value};

/// Those that have been declared.
#[derive(Default)]
pub struct Known {
    globals: FxHashMap<GlobalId, Word>,
    /// A private one for each constant that is indexed at run time.
    tables: FxHashMap<Value, Word>,
    /// By the type that it is declared as, since a binding may be seen as several.
    pub resources: IndexMap<(ResourceId, Word), Word, FxBuildHasher>,
    pub storage: Vec<StorageVariable>,
    pub heaps: FxHashMap<BuiltIn, Word>,
    /// Each heap's array type for each kind of descriptor.
    pub heap_arrays: FxHashMap<(BuiltIn, Word), Word>,
}

/// One that the entry point in hand uses.
#[derive(PartialEq, Eq, Hash)]
pub struct Used {
    pub variable: Word,
    pub is_varying: bool,
}

impl Emitter<'_> {
    pub(super) fn variable(&mut self, pointee: Word, class: StorageClass, initializer: Option<Word>) -> Word {
        let pointer = self.pointer_type(class, pointee);
        self.module.declare(Opcode::Variable, Some(pointer), &[&[class as Word], initializer.as_slice()].concat())
    }

    pub(super) fn list(&mut self, variable: Word, class: StorageClass) {
        self.used.insert(Used { variable, is_varying: matches!(class, StorageClass::Input | StorageClass::Output) });
    }

    pub(super) fn global(&mut self, id: GlobalId) -> Word {
        let global = &self.program[id];
        let variable = self.variables.globals.get(&id).copied().unwrap_or_else(|| {
            let variable = self.declare_global(global);
            *self.variables.globals.entry(id).or_insert(variable)
        });
        self.list(variable, global.class);
        variable
    }

    fn declare_global(&mut self, global: &Global) -> Word {
        let pointee = self.ty(global.field.ty);
        let zeros = global.is_zeroed.then(|| self.module.constant(Opcode::ConstantNull, pointee, &[]));
        let id = self.variable(pointee, global.class, zeros);
        self.mark_pointer_holder(id, global.field.ty);
        self.require_storage(global.field.ty, global.class, None);
        self.require_for(Operand::StorageClass(global.class));
        self.module.name(id, &global.field.name);
        self.describe_global(global, id);
        for &decorated @ Decorated { decoration, operand } in &global.decorations {
            match decorated.as_builtin() {
                Some(builtin) => self.require_builtin(builtin),
                // There each access says so.
                None if decoration == Decoration::Volatile && self.target.has_vulkan_memory_model() => continue,
                None => self.require_for(Operand::Decoration(decoration)),
            }
            self.module.decorate(id, decoration, operand);
        }
        id
    }

    pub(super) fn table(&mut self, constant: Value) -> Word {
        let table = self.variables.tables.get(&constant).copied().unwrap_or_else(|| {
            let ty = self.ty(self.program[constant].ty);
            let contents = self.id(constant);
            let table = self.variable(ty, StorageClass::Private, Some(contents));
            *self.variables.tables.entry(constant).or_insert(table)
        });
        self.list(table, StorageClass::Private);
        table
    }
}
