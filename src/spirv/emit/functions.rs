//! Functions and their local variables.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv::{FunctionControl, Op as Opcode, StorageClass, Word};

use super::Emitter;
use super::control::Landing;
use super::module::{Section, Words};
use super::resources::Loaded;
use crate::ir::{FunctionId, Label, Ty, Value};

/// The function being emitted.
#[derive(Default)]
pub struct Body {
    pub block: Word,
    pub landings: FxHashMap<Label, Landing>,
    /// The labels that leave or continue the innermost loop, unless a switch is further in.
    pub loop_exits: Option<[Label; 2]>,
    /// Pointers and copies that the current block can use again.
    pub reusable: IndexMap<Value, Word, FxBuildHasher>,
    /// The descriptors that the current block has loaded.
    pub loaded: FxHashMap<Value, Loaded>,
    /// Descriptors that are held as values.
    pub held: FxHashSet<Value>,
    /// Whether its arithmetic must stay as it is written.
    pub is_precise: bool,
}

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FunctionId, is_entry: bool) {
        let program = self.program;
        let function = &program[id];
        let is_precise = program.precise || program.routines.contains(&id);
        self.body = Body { held: self.held_descriptors(&function.body), is_precise, ..Body::default() };

        let types = std::iter::once(function.result).chain(function.params.iter().map(|&param| program[param].ty));
        let signature: Words = types.map(|ty| self.ty(ty)).collect();
        let ty = self.module.shared_type(Opcode::TypeFunction, &signature);
        let control = if function.inline == Some(false) { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        self.act(Opcode::Function, &[signature[0], self.functions[&id], control.bits(), ty]);
        self.module.name(self.functions[&id], &function.name);
        for (&param, &ty) in function.params.iter().zip(&signature[1..]) {
            let id = self.compute(Opcode::FunctionParameter, ty, &[]);
            self.define(param, id);
            match program.is_address(param) {
                true => self.mark_pointer_holder(id, program.pointee_of(param)),
                false => self.mark_pointer(id, program[param].ty),
            }
        }

        let first = self.module.fresh();
        self.start(first);
        let top = self.module.position(Section::Functions);
        self.define_for_debuggers(function, self.functions[&id], is_entry);
        self.block(&function.body);
        self.module.insert_pending(0, top);
        self.act(Opcode::FunctionEnd, &[]);
    }

    /// It goes to the top of the function when that is done.
    pub(super) fn local_variable(&mut self, ty: Ty) -> Word {
        let pointee = self.ty(ty);
        let pointer = self.pointer_type(StorageClass::Function, pointee);
        let id = self.module.fresh();
        self.mark_pointer_holder(id, ty);
        self.module.write(Section::Pending, Opcode::Variable, &[&[pointer, id, StorageClass::Function as Word]]);
        id
    }

    pub(super) fn define(&mut self, value: Value, id: Word) {
        self.ids[value.index()] = id;
        if let Some(name) = self.program.names.get(&value) {
            self.module.name(id, name);
        }
    }
}
