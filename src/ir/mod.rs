//! Typed SSA inside structured regions. A value is visible only in the block that defines it and the blocks inside that;
//! it leaves a region as an argument of a jump.

mod builder;
mod entry;
mod fold;
mod operations;
mod print;
mod qualifiers;
mod rebuild;
mod resources;
mod template;
mod types;
mod verify;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::{BuiltIn, Decoration, StorageClass};

pub use builder::Builder;
pub use entry::{Entry, Parameter, Role, Signature};
pub use qualifiers::AccessMarks;
pub use rebuild::{Rewrite, rebuild, rebuild_where};
pub use resources::{Placement, Resource, ResourceId, Slots};
pub use template::{Need, Operand, Template, binary_opcode};
pub use types::*;

use crate::lang::{Annotations, BinaryOp, Constant, Hint, Math, UnaryOp};
use crate::source::{Span, index_type};

index_type!(Value);
index_type!(Label);
index_type!(FunctionId);
index_type!(GlobalId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    // These belong to no block, and equal ones are one value.
    Constant(Constant),
    /// A constant with parts.
    Composite,
    Zero,
    Undefined,
    Text(u32),
    Specialization(u32),
    SpecializedOperation(spirv::Op),
    Global(GlobalId),
    /// The addresses that stand for an entry point's interface until `interface` replaces them.
    Varying(u32),
    Builtin(BuiltIn),
    StageVariable(StorageClass),
    StreamVertex,

    /// Of a function or a join.
    Parameter,
    /// Stands for its argument, until the next pass reads past it.
    Alias,
    Variable,
    /// The address of a part.
    Access,
    /// The address of what a buffer holds. Its type may be another view of the bytes.
    Contents,
    Pointee,
    /// The address of a texel: image, coordinate, sample.
    Texel,
    AddressOf,
    /// A pointer moved by a number of elements.
    Offset,
    Load,
    Store,
    /// A load or a store that is emitted as it is written, with its marks.
    MarkedLoad(AccessMarks),
    MarkedStore(AccessMarks),
    ArrayLength,
    /// One descriptor of a resource, by index.
    Handle(ResourceId),
    /// A texture with a sampler.
    Combine,
    /// An untyped descriptor as one of the value's type.
    Recast,
    /// Its argument, which may differ between invocations.
    NonUniform,
    /// A `static_assert` with this text, whose condition only inlining can settle.
    Assert(u32),
    NewObject,
    /// An object just after something changed it. This and `Lent` are for `passes/objects.rs`.
    Changed,
    /// A ray query as the function that it is passed to sees it.
    Lent,
    WorkgroupSize,
    Construct,
    Extract,
    /// Whole, index, part.
    Insert,
    /// Components of two vectors; the type says how many count.
    Shuffle([u8; 4]),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Select,
    /// On scalars and vectors, unless the function is one of matrices.
    Math(Math),
    /// The product of linear algebra. Its matrices are native ones.
    Product,
    /// Of a native matrix.
    Transpose,
    Convert,
    Bitcast,
    /// A fragment input's value at a vertex.
    AtVertex,
    Call(FunctionId),
    Spirv(u32),
}

impl Op {
    pub fn is_constant(self) -> bool {
        matches!(self, Op::Constant(_) | Op::Composite | Op::Zero)
    }

    pub fn is_module_level(self) -> bool {
        use Op::*;
        self.is_constant()
            || matches!(
                self,
                Undefined
                    | Text(_)
                    | Specialization(_)
                    | SpecializedOperation(_)
                    | Global(_)
                    | Varying(_)
                    | Builtin(_)
                    | StageVariable(_)
                    | StreamVertex
            )
    }
}

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub ty: Ty,
    pub args: Values,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Node {
    Instruction(Value),
    Region(Box<Region>),
}

#[derive(Clone, Debug, Default)]
pub enum End {
    Jump(Label, Values),
    Return(Option<Value>),
    /// Ends the invocation with this `Op::Spirv`.
    Abort(Value),
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub nodes: Vec<Node>,
    pub end: End,
}

/// Where jumps meet.
#[derive(Clone, Debug)]
pub struct Join {
    pub label: Label,
    pub params: Values,
}

#[derive(Clone, Debug)]
pub enum RegionKind {
    /// Two arms.
    If(Value),
    /// The values that pick each arm; the last arm is the default. With only that arm, it is a block to jump out of.
    Switch(Value, Vec<Vec<Constant>>),
    /// The body, and the continuing block that starts at `next` and jumps back to `header`.
    Loop { header: Join, entry: Values, next: Join },
}

#[derive(Clone, Debug)]
pub struct Region {
    pub kind: RegionKind,
    pub arms: Vec<Block>,
    pub merge: Join,
    pub hint: Hint,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub params: Vec<Value>,
    pub result: Ty,
    pub body: Block,
    /// What an attribute or the library asks for.
    pub inline: Option<bool>,
}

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
    shared: FxHashMap<(Op, Ty, Values), Value>,
}

impl Field {
    /// A block goes by its own name, not its instance's.
    pub fn opengl_name(&self) -> &str {
        self.notes.block.as_ref().map_or(&self.name, |block| &block.0)
    }

    pub fn plain(name: impl Into<String>, ty: Ty) -> Field {
        Field { name: name.into(), span: Span::default(), ty, notes: Annotations::default() }
    }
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

impl End {
    pub fn values(&self) -> &[Value] {
        match self {
            End::Jump(_, values) => values,
            End::Return(value) => value.as_slice(),
            End::Abort(value) => std::slice::from_ref(value),
            End::Unreachable => &[],
        }
    }

    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            End::Jump(_, values) => values,
            End::Return(value) => value.as_mut_slice(),
            End::Abort(value) => std::slice::from_mut(value),
            End::Unreachable => &mut [],
        }
    }

    pub fn jumps_to(&self, label: Label) -> bool {
        matches!(self, End::Jump(target, _) if *target == label)
    }
}

impl Region {
    pub fn joins(&self) -> SmallVec<[&Join; 3]> {
        match &self.kind {
            RegionKind::Loop { header, next, .. } => [header, next, &self.merge].into(),
            _ => std::iter::once(&self.merge).collect(),
        }
    }

    /// What is evaluated before it is entered.
    pub fn inputs(&self) -> &[Value] {
        match &self.kind {
            RegionKind::If(value) | RegionKind::Switch(value, _) => std::slice::from_ref(value),
            RegionKind::Loop { entry, .. } => entry,
        }
    }

    pub fn inputs_mut(&mut self) -> &mut [Value] {
        match &mut self.kind {
            RegionKind::If(value) | RegionKind::Switch(value, _) => std::slice::from_mut(value),
            RegionKind::Loop { entry, .. } => entry,
        }
    }
}

impl Block {
    /// This block and all inside it, outer ones first.
    pub fn for_each_block<'b>(&'b self, visit: &mut impl FnMut(&'b Block)) {
        visit(self);
        self.regions().flat_map(|region| &region.arms).for_each(|arm| arm.for_each_block(visit));
    }

    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.nodes.iter().filter_map(|node| if let Node::Region(region) = node { Some(&**region) } else { None })
    }

    /// In the order of execution, with those that abort.
    pub fn for_each_instruction(&self, visit: &mut impl FnMut(Value)) {
        for node in &self.nodes {
            match node {
                Node::Instruction(value) => visit(*value),
                Node::Region(region) => region.arms.iter().for_each(|arm| arm.for_each_instruction(visit)),
            }
        }
        if let End::Abort(value) = self.end {
            visit(value);
        }
    }

    pub fn instructions(&self) -> Vec<Value> {
        let mut all = Vec::new();
        self.for_each_instruction(&mut |value| all.push(value));
        all
    }

    /// The values that jumps, returns and regions use.
    pub fn for_each_control_use(&self, visit: &mut impl FnMut(Value)) {
        self.for_each_block(&mut |block| {
            block.regions().flat_map(Region::inputs).chain(block.end.values()).for_each(|&value| visit(value))
        });
    }
}
