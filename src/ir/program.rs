//! All that a module is made of, and questions about its values.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spirv::{BuiltIn, Decoration, StorageClass};

use super::*;
use crate::lang::Constant;
use crate::lang::semantics::Direction;

/// A variable outside functions, other than a resource.
#[derive(Clone, Debug)]
pub struct Global {
    pub field: Field,
    pub class: StorageClass,
    pub decorations: Vec<Decorated>,
    /// Sets a `static`. They run in the order of their `rank`.
    pub initializer: Option<FunctionId>,
    pub rank: u64,
    /// For a file-scope `in` or `out`: the file that can see it, or `None` if all can.
    pub private_to: Option<u32>,
    /// Shared memory that starts as zeros.
    pub is_zeroed: bool,
}

impl Global {
    pub fn has(&self, decoration: Decoration) -> bool {
        self.decorations.iter().any(|it| it.decoration == decoration)
    }

    pub fn builtin(&self) -> Option<BuiltIn> {
        self.decorations.iter().find_map(|it| it.as_builtin())
    }
}

#[derive(Clone, Debug)]
pub struct SpecializationConstant {
    pub name: String,
    pub id: u32,
    pub default: Constant,
    pub span: crate::source::Span,
    pub enumeration: Option<EnumId>,
    pub user_attributes: Vec<crate::lang::UserAttribute>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OrderedMemory {
    pub buffers: bool,
    pub images: bool,
}

#[derive(Default)]
pub struct Program {
    pub types: Types,
    pub values: Vec<Instruction>,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    pub resources: Vec<Resource>,
    pub specializations: Vec<SpecializationConstant>,
    /// Those that fields and specialisation constants have.
    pub enums: Vec<Enum>,
    pub templates: IndexSet<Template, FxBuildHasher>,
    pub texts: IndexSet<String, FxBuildHasher>,
    /// The texts that `getStringHash` was given, with its answers.
    pub hashed_strings: std::collections::BTreeMap<String, i32>,
    /// The code that only an interface leads to, which a restrictive profile doesn't judge.
    pub behind_interfaces: FxHashSet<crate::source::Span>,
    /// The names of variables and parameters, for debuggers.
    pub names: FxHashMap<Value, String>,
    pub existentials: Existentials,
    pub stored_interfaces: Vec<StoredInterface>,
    pub derivatives: Derivatives,
    pub debug: Debugging,
    /// Whether some memory may change between two loads.
    pub has_volatile: bool,
    /// Whether there is any `Op::Qualify` to look for.
    pub has_qualified_values: bool,
    /// Whether floating-point operations must stay as they are written.
    pub precise: bool,
    /// The library's long functions. They are called, not inlined, and their arithmetic must stay as it is written.
    pub routines: FxHashSet<FunctionId>,
    /// The descriptors that may differ between invocations.
    pub non_uniform: FxHashSet<Value>,
    /// Whether there is any `Op::Relaxed` to look for, and the instructions that those turn out to be about.
    pub has_relaxed_values: bool,
    pub relaxed: FxHashSet<Value>,
    /// For each struct that a GLSL buffer reference points to, what its address is a multiple of.
    pub reference_alignments: FxHashMap<Ty, u32>,
    /// The capabilities and extensions that inline SPIR-V asks for.
    pub needs: Vec<Need>,
    /// For each structured buffer whose counter is used, the resource that holds it.
    pub counters: FxHashMap<ResourceId, ResourceId>,
    /// The kinds of memory whose accesses must all be non-private, under the Vulkan memory model.
    pub ordered_memory: OrderedMemory,
    /// Whether the source asks for it.
    pub vulkan_memory_model: bool,
    /// Whether cooperative vectors are arrays to SPIR-V, and so are computed component by component.
    pub emulates_cooperative_vectors: bool,
    pub(super) shared: FxHashMap<(Op, Ty, Values), Value>,
}

macro_rules! tables {
    ($($table:ident: $id:ty => $row:ty),*) => {$(
        impl std::ops::Index<$id> for Program {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }

        impl std::ops::IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

tables!(
    values: Value => Instruction,
    functions: FunctionId => Function,
    globals: GlobalId => Global,
    resources: ResourceId => Resource
);

impl Program {
    pub fn resolve(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias) {
            value = self[value].args[0];
        }
        value
    }

    pub fn resolve_all(&self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| *value = self.resolve(*value));
    }

    pub fn resolve_args(&mut self, value: Value) {
        for index in 0..self[value].args.len() {
            let arg = self[value].args[index];
            if matches!(self[arg].op, Op::Alias) {
                self[value].args[index] = self.resolve(arg);
            }
        }
    }

    pub fn alias(&mut self, value: Value, target: Value) {
        if self.resolve(target) != value {
            self[value].op = Op::Alias;
            self[value].args = Values::from_slice(&[target]);
        }
    }

    pub fn alias_all(&mut self, values: &[Value], targets: &[Value]) {
        values.iter().zip(targets).for_each(|(&value, &target)| self.alias(value, target));
    }

    pub fn for_each_instruction(&self, functions: &[FunctionId], mut visit: impl FnMut(Value)) {
        functions.iter().for_each(|&function| self[function].body.for_each_instruction(&mut visit));
    }

    pub fn instructions_where(
        &self,
        functions: &[FunctionId],
        is_wanted: impl Fn(&Program, Value) -> bool,
    ) -> Vec<Value> {
        let mut wanted = Vec::new();
        self.for_each_instruction(functions, |value| wanted.extend(is_wanted(self, value).then_some(value)));
        wanted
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

    pub fn never_changes(&self, address: Value) -> bool {
        let root = &self[self.root_of(address)];
        match root.op {
            Op::Contents => self.types.buffer(self[root.args[0]].ty).is_some_and(|buffer| !buffer.kind.is_writable()),
            Op::Global(global) => self[global].class == StorageClass::Input && !self[global].has(Decoration::Volatile),
            Op::Varying(direction, _) => direction == Direction::Input,
            _ => false,
        }
    }

    /// The type of what an address or a pointer leads to.
    pub fn pointee_of(&self, address: Value) -> Ty {
        self.types.pointee(self[address].ty)
    }

    /// The type of the value, or of what is there if it is an address.
    pub fn held_type(&self, value: Value) -> Ty {
        if self.is_address(value) { self.pointee_of(value) } else { self[value].ty }
    }

    /// Whether the place, or one around it, is empty.
    pub fn takes_no_space(&self, mut address: Value) -> bool {
        while !self.types.holds(self.pointee_of(address)).is_empty() {
            if self[address].op != Op::Access {
                return false;
            }
            address = self[address].args[0];
        }
        true
    }

    /// Whether it is the address of an element, or part of one, of an array that has none.
    pub fn is_inside_nothing(&self, value: Value) -> bool {
        self[value].op == Op::Access
            && !self.types.holds(self.pointee_of(value)).is_empty()
            && self.takes_no_space(value)
    }

    pub fn is_descriptor(&self, value: Value) -> bool {
        matches!(self.types.get(self[value].ty), Shape::Handle(_))
    }

    pub fn is_address(&self, value: Value) -> bool {
        matches!(self.types.get(self[value].ty), Shape::Address(_))
    }

    pub fn template(&self, value: Value) -> Option<&Template> {
        if let Op::Spirv(index) = self[value].op { Some(&self.templates[index as usize]) } else { None }
    }

    /// The value that is a spelled-out instruction's operand at `position`.
    pub fn operand(&self, value: Value, position: usize) -> Option<Value> {
        Some(self[value].args[self.template(value)?.argument(position)?])
    }

    pub fn spelled(&mut self, template: Template) -> Op {
        Op::Spirv(self.templates.insert_full(template).0 as u32)
    }

    /// The operation of a spelled-out instruction, with a change.
    pub fn respelled(&mut self, value: Value, change: impl FnOnce(&mut Template)) -> Op {
        let mut template = self.template(value).expect("only a spelled-out instruction has a spelling").clone();
        change(&mut template);
        self.spelled(template)
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    pub fn add_resource(&mut self, resource: Resource) -> ResourceId {
        self.resources.push(resource);
        ResourceId(self.resources.len() as u32 - 1)
    }

    /// Whether it must run even if its value is unused.
    pub fn has_effect(&self, value: Value) -> bool {
        match self[value].op {
            Op::Call(callee) => !self.derivatives.pure.contains(&callee),
            Op::Store | Op::MarkedStore(_) | Op::Changed | Op::Dispatch(_) | Op::Assert(_) | Op::Abort => true,
            _ => self.template(value).is_some_and(|template| !template.is_removable()),
        }
    }

    pub fn add_global(&mut self, field: Field, class: StorageClass) -> GlobalId {
        self.globals.push(Global {
            field,
            class,
            decorations: Vec::new(),
            initializer: None,
            rank: 0,
            private_to: None,
            is_zeroed: false,
        });
        GlobalId(self.globals.len() as u32 - 1)
    }
}
