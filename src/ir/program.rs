//! All that a module is made of, and questions about its values.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv::{Decoration, StorageClass};

use super::*;
use crate::lang::Constant;

/// A variable outside functions, other than a resource.
#[derive(Clone, Debug)]
pub struct Global {
    pub field: Field,
    pub class: StorageClass,
    pub decorations: Vec<(Decoration, Option<u32>)>,
    /// Sets a `static`. They run in the order of their `rank`.
    pub initializer: Option<FunctionId>,
    pub rank: u32,
    /// For a file-scope `in` or `out`: the file that can see it, or `None` if all can.
    pub private_to: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct SpecializationConstant {
    pub name: String,
    pub id: u32,
    pub default: Constant,
}

#[derive(Default)]
pub struct Program {
    pub types: Types,
    pub values: Vec<Instruction>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    pub resources: Vec<Resource>,
    pub specializations: Vec<SpecializationConstant>,
    pub templates: IndexSet<Template, FxBuildHasher>,
    pub texts: IndexSet<String, FxBuildHasher>,
    /// The names of variables and parameters, for debuggers.
    pub names: FxHashMap<Value, String>,
    /// Whether floating-point operations must stay as they are written.
    pub precise: bool,
    /// The library's long functions. They are called, not inlined, and their arithmetic must stay as it is written.
    pub routines: FxHashSet<FunctionId>,
    /// The descriptors that may differ between invocations.
    pub non_uniform: FxHashSet<Value>,
    /// Whether the source asks for it.
    pub vulkan_memory_model: bool,
    pub(super) shared: FxHashMap<(Op, Ty, Values), Value>,
}

impl std::ops::Index<Value> for Program {
    type Output = Instruction;

    fn index(&self, value: Value) -> &Instruction {
        &self.values[value.index()]
    }
}

impl Program {
    pub fn resolve(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias) {
            value = self[value].args[0];
        }
        value
    }

    pub fn alias(&mut self, value: Value, target: Value) {
        if self.resolve(target) != value {
            let instruction = &mut self.values[value.index()];
            (instruction.op, instruction.args) = (Op::Alias, Values::from_slice(&[target]));
        }
    }

    pub fn resolve_args(&mut self, value: Value) {
        if self[value].args.iter().any(|&arg| matches!(self[arg].op, Op::Alias)) {
            let mut args = std::mem::take(&mut self.values[value.index()].args);
            args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            self.values[value.index()].args = args;
        }
    }

    pub fn constant_of(&self, value: Value) -> Option<Constant> {
        if let Op::Constant(constant) = self[value].op { Some(constant) } else { None }
    }

    pub fn index_of(&self, value: Value) -> Option<u32> {
        self.constant_of(value).map(|constant| u32::try_from(constant.integer()).unwrap_or(u32::MAX))
    }

    /// Where an address starts, and the indices from there.
    pub fn path_of(&self, mut address: Value) -> (Value, Values) {
        let mut path = Values::new();
        while self[address].op == Op::Access {
            path.push(self[address].args[1]);
            address = self[address].args[0];
        }
        path.reverse();
        (address, path)
    }

    pub fn root_of(&self, mut address: Value) -> Value {
        while matches!(self[address].op, Op::Access | Op::Alias) {
            address = self[address].args[0];
        }
        address
    }

    /// Whether the place, or one around it, is empty.
    pub fn takes_no_space(&self, mut address: Value) -> bool {
        loop {
            match self.types.holds(self.types.pointee(self[address].ty)).is_empty() {
                false if self[address].op == Op::Access => address = self[address].args[0],
                is_empty => return is_empty,
            }
        }
    }

    /// Whether it is the address of an element, or part of one, of an array that has none.
    pub fn is_inside_nothing(&self, value: Value) -> bool {
        self[value].op == Op::Access
            && !self.types.holds(self.types.pointee(self[value].ty)).is_empty()
            && self.takes_no_space(value)
    }

    pub fn is_address(&self, value: Value) -> bool {
        matches!(self.types.get(self[value].ty), Shape::Address(_))
    }

    pub fn template(&self, value: Value) -> Option<&Template> {
        if let Op::Spirv(index) = self[value].op { Some(&self.templates[index as usize]) } else { None }
    }

    /// Whether it must run even if its value is unused.
    pub fn has_effect(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Store | Op::MarkedStore(_) | Op::Changed | Op::Call(_) | Op::Assert(_))
            || self.template(value).is_some_and(|template| !template.is_removable())
    }

    pub fn add_global(&mut self, field: Field, class: StorageClass) -> GlobalId {
        self.globals.push(Global {
            field,
            class,
            decorations: Vec::new(),
            initializer: None,
            rank: 0,
            private_to: None,
        });
        GlobalId(self.globals.len() as u32 - 1)
    }
}
