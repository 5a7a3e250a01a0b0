//! Instructions.

use smallvec::SmallVec;
use spirv::{BuiltIn, StorageClass};

use super::{
    AccessMarks, CaseId, ContextId, DebugVariableId, DispatchId, FunctionId, GlobalId, Mark, Qualifiers, ResourceId,
    Ty, Value,
};
use crate::lang::semantics::Direction;
use crate::lang::{BinaryOp, Constant, Math, UnaryOp};
use crate::source::Span;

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
    Varying(Direction, u32),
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
    /// The buffer that holds a structured buffer's counter. It is a `Handle` as soon as its argument is.
    Counter,
    /// Its argument, which may differ between invocations.
    NonUniform,
    /// Its argument, of which this use needs only 16 bits of precision.
    Relaxed,
    /// Its argument, whose descriptors have these qualifiers. So has the descriptor that a `DescriptorHandle` leads to.
    Qualify(Qualifiers),
    /// A `static_assert` with this text, whose condition only inlining can settle.
    Assert(u32),
    /// `getStringHash` of a text that only inlining can tell.
    StringHash,
    /// Stops the device's work, with a struct as its message. It ends its block.
    Abort,
    NewObject,
    /// An object just after something changed it. This and `Lent` are for `validate/objects.rs`.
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
    /// A function as an operand of a spelled-out instruction, which calls it.
    Callback(FunctionId),
    /// An interface's value that holds its argument. This and the next six are gone after `passes/existentials.rs`.
    Wrap(CaseId),
    /// What an interface's value holds, if it is of this case.
    Unwrap(CaseId),
    Holds(CaseId),
    /// An interface's value that is all zeros.
    Blank,
    /// An interface's value from a type's id, and any value that has that type's bytes.
    FromBytes,
    /// Between the elements of a structured buffer, which hold an interface's values.
    Stride,
    /// A call of the function for whichever case its first argument holds.
    Dispatch(DispatchId),
    /// Gone after `passes/differentiate`.
    Mark(Mark),
    /// An instruction that is spelled out, by its index among the program's templates.
    Spirv(u32),
    /// An assignment, for debuggers: the value, then the indices of the part that is assigned.
    DebugValue(DebugVariableId),
}

impl Op {
    pub fn is_constant(self) -> bool {
        matches!(self, Op::Constant(_) | Op::Composite | Op::Zero)
    }

    /// Whether it gives a descriptor whose origin follows from its arguments.
    pub fn names_a_descriptor(self) -> bool {
        matches!(self, Op::Handle(_) | Op::Combine | Op::Recast)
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
                    | Varying(..)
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
    /// Only with `-g`, and only in the user's code.
    pub context: Option<ContextId>,
}
