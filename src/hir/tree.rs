//! The typed tree: every name is resolved, and every conversion and call target is explicit.

use super::DeclId;
use super::types::{DeclRef, TypeId};
use crate::lang::{BinaryOp, Constant, Flags, Hint, PackOp, Stage, UnaryOp};
use crate::source::{Ident, Span, index_type};

index_type!(LocalId);
index_type!(
    /// A statement that `break` or `continue` can name.
    Target
);

pub type ExprRef<'a> = &'a Expr<'a>;
pub type Exprs<'a> = &'a [ExprRef<'a>];

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: TypeId,
    pub span: Span,
    /// Whether it names a place that may be assigned to.
    pub mutable: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Error,
    Constant(Constant),
    /// A value that is known once generic arguments are.
    Symbolic(TypeId),
    String(&'a str),
    Zero,
    /// What `{}` gives for the type, which only generic arguments will tell.
    Default,
    /// An initialiser list; it becomes something else when it meets its type.
    List(Exprs<'a>),
    Local(LocalId),
    Global(DeclRef<'a>),
    /// The value written for a field or a parameter, inside the generic that the reference instantiates.
    Instantiated(DeclRef<'a>, DeclId),
    /// Whether the target has the capability of this name.
    HasCapability(&'a str),
    /// Whether the entry point that leads here has this stage.
    InStage(Stage),
    /// It is an error only if it is lowered.
    Unsupported(&'a str),
    Field(ExprRef<'a>, u32),
    Bits {
        word: ExprRef<'a>,
        offset: u32,
        width: u32,
    },
    Swizzle(ExprRef<'a>, &'a [u8]),
    /// Rows and columns.
    MatrixSwizzle(ExprRef<'a>, &'a [(u8, u8)]),
    Index(ExprRef<'a>, ExprRef<'a>),
    /// A property or a subscript. As with calls, the receiver is the first argument.
    Access(DeclRef<'a>, Exprs<'a>),
    Call(DeclRef<'a>, Exprs<'a>),
    Unary(UnaryOp, ExprRef<'a>),
    Binary(BinaryOp, ExprRef<'a>, ExprRef<'a>),
    /// `&&` or `||` that skips its right operand.
    ShortCircuit(BinaryOp, ExprRef<'a>, ExprRef<'a>),
    Conditional(ExprRef<'a>, ExprRef<'a>, ExprRef<'a>),
    Assign(ExprRef<'a>, ExprRef<'a>),
    /// Stores `value`, in which `Current` is what the place held.
    Update {
        place: ExprRef<'a>,
        value: ExprRef<'a>,
        gives_old: bool,
    },
    Current,
    /// Between numbers, enums and pointers, in any shape.
    Convert(ExprRef<'a>),
    /// A struct or an array from its members.
    Aggregate(Exprs<'a>),
    /// A vector or a matrix from the components of its arguments.
    Compose(Exprs<'a>),
    /// A pack from its elements and from other packs.
    Pack(Exprs<'a>),
    /// The expression once for each element of the pack.
    Expand(ExprRef<'a>, TypeId),
    /// An element of a pack, or all but one.
    OfPack(PackOp, ExprRef<'a>),
    /// If the call throws, the local gets the error, and the statement runs.
    Try {
        call: ExprRef<'a>,
        error: LocalId,
        on_error: &'a Stmt<'a>,
    },
    /// `no_diff`: the value without its derivative. The calls in it aren't differentiated.
    Detach(ExprRef<'a>),
    /// To an interface type.
    Wrap(ExprRef<'a>),
    /// Whether the value, or else the first type, has the second type.
    Is(Option<ExprRef<'a>>, TypeId, TypeId),
    /// To the `Optional` that is the expression's type.
    As(ExprRef<'a>),
    /// Evaluates all, and gives the last.
    Sequence(Exprs<'a>),
    /// Gives the local a value, then evaluates the second expression.
    Let(LocalId, ExprRef<'a>, ExprRef<'a>),
    AddressOf(ExprRef<'a>),
    /// `sizeof` or `alignof`, perhaps under a named layout.
    Measure {
        alignment: bool,
        of: TypeId,
        layout: Option<TypeId>,
    },
    Assembly(&'a [AsmInstruction<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct AsmInstruction<'a> {
    pub opcode: Ident,
    /// In SPIR-V's order: the result's type and id come first.
    pub operands: &'a [AsmOperand<'a>],
}

#[derive(Clone, Copy, Debug)]
pub enum AsmOperand<'a> {
    Word(Ident),
    Or,
    Number(u32),
    String(&'a str),
    Id(Ident),
    Value(ExprRef<'a>),
    Address(ExprRef<'a>),
    Type(TypeId),
    /// `__sampledType(T)`: what a texture of `T` is read as.
    SampledType(TypeId),
    /// `builtin(Name : type)` or `variable(StorageClass : type)`.
    Variable(Ident, Ident, TypeId),
}

#[derive(Clone, Copy, Debug)]
pub enum Stmt<'a> {
    Expr(ExprRef<'a>),
    Declare(LocalId, Option<ExprRef<'a>>),
    /// Gives a `static` local its value, the first time only.
    InitializeOnce(DeclRef<'a>, ExprRef<'a>),
    Block(&'a [Stmt<'a>]),
    /// An `if` with all its `else if`s.
    If {
        arms: &'a [(ExprRef<'a>, Stmt<'a>)],
        otherwise: Option<&'a Stmt<'a>>,
        hint: Hint,
    },
    Loop(&'a Loop<'a>),
    Switch {
        target: Target,
        value: ExprRef<'a>,
        cases: &'a [Case<'a>],
        hint: Hint,
    },
    Break(Target),
    Continue(Target),
    Return(Option<ExprRef<'a>>),
    /// An error that leaves the function. One that is caught is a `Break`.
    Throw(ExprRef<'a>),
    Catch(&'a Catch<'a>),
    Discard(Span),
    Defer(&'a Stmt<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    pub target: Target,
    pub condition: Option<ExprRef<'a>>,
    pub tests_last: bool,
    pub step: Option<ExprRef<'a>>,
    pub body: Stmt<'a>,
    pub hint: Hint,
    /// From `[MaxIters]`, or a number given to `[ForceUnroll]`.
    pub most_turns: Option<TypeId>,
    pub span: Span,
}

/// A `Break` for the target leads to the handler.
#[derive(Clone, Copy, Debug)]
pub struct Catch<'a> {
    pub target: Target,
    pub error: Option<LocalId>,
    pub body: Stmt<'a>,
    pub handler: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub values: Exprs<'a>,
    pub is_default: bool,
    pub body: &'a [Stmt<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: Ident,
    pub ty: TypeId,
    /// How many places write to it after its declaration, at most. With none, it needs no variable.
    pub writes: u32,
    pub flags: Flags,
    /// A `constexpr` parameter is given it, so a loop that counts with it is unrolled.
    pub needs_constant: bool,
}

/// The first locals are `this`, if the function takes it, and the parameters.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub locals: &'a [Local],
    pub statements: &'a [Stmt<'a>],
}

impl<'a> Expr<'a> {
    /// The expression that this one selects a part of.
    pub fn whole(&self) -> Option<ExprRef<'a>> {
        use ExprKind::*;
        match self.kind {
            Field(base, _)
            | Bits { word: base, .. }
            | Swizzle(base, _)
            | MatrixSwizzle(base, _)
            | Index(base, _)
            | OfPack(_, base) => Some(base),
            _ => None,
        }
    }

    pub fn root(&'a self) -> ExprRef<'a> {
        std::iter::successors(Some(self), |part| part.whole()).last().unwrap_or(self)
    }

    /// Whether it is a variable or a part of one, and finding it changes nothing.
    pub fn is_plain_place(&'a self) -> bool {
        use ExprKind::*;
        let is_plain =
            |part: ExprRef<'a>| !matches!(part.kind, Assign(..) | Update { .. } | Call(..) | Access(..) | Assembly(_));
        matches!(self.root().kind, Local(_) | Global(_)) && self.parts().all(is_plain)
    }

    /// This expression and all inside it.
    pub fn parts(&'a self) -> impl Iterator<Item = ExprRef<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.operands())))
    }

    /// The operands, in the order in which they are evaluated.
    pub fn operands(&self) -> smallvec::SmallVec<[ExprRef<'a>; 4]> {
        use ExprKind::*;
        match self.kind {
            List(parts)
            | Access(_, parts)
            | Call(_, parts)
            | Aggregate(parts)
            | Compose(parts)
            | Sequence(parts)
            | Pack(parts) => parts.into(),
            Unary(_, a)
            | Convert(a)
            | Wrap(a)
            | As(a)
            | AddressOf(a)
            | Is(Some(a), ..)
            | Expand(a, _)
            | Detach(a)
            | Try { call: a, .. } => [a][..].into(),
            Index(a, b) | Binary(_, a, b) | ShortCircuit(_, a, b) | Assign(a, b) | Let(_, a, b) => [a, b][..].into(),
            Update { place, value, .. } => [place, value][..].into(),
            Conditional(a, b, c) => [a, b, c][..].into(),
            _ => self.whole().into_iter().collect(),
        }
    }
}

impl Stmt<'_> {
    /// Whether control may reach the end of this statement.
    pub fn completes(&self) -> bool {
        let forever = |condition: ExprRef<'_>| matches!(condition.kind, ExprKind::Constant(value) if value.is_true());
        match *self {
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) | Stmt::Throw(_) | Stmt::Discard(_) => false,
            Stmt::Catch(catch) => catch.body.completes() || catch.handler.completes(),
            Stmt::Expr(Expr { kind: ExprKind::Unsupported(_), .. }) => false,
            Stmt::Block(statements) => statements.iter().all(Stmt::completes),
            Stmt::If { arms, otherwise, .. } => {
                otherwise.is_none_or(Stmt::completes) || arms.iter().any(|arm| arm.1.completes())
            }
            Stmt::Loop(repeat) => {
                let tested = !repeat.tests_last || repeat.body.completes() || repeat.body.jumps(repeat.target, true);
                tested && !repeat.condition.is_none_or(forever) || repeat.body.jumps(repeat.target, false)
            }
            Stmt::Switch { target, cases, .. } => {
                !cases.iter().any(|case| case.is_default)
                    || cases.last().is_none_or(|last| Stmt::Block(last.body).completes())
                    || self.jumps(target, false)
            }
            _ => true,
        }
    }

    /// Whether it holds a `continue`, or else a `break`, for the target.
    pub fn jumps(&self, target: Target, continues: bool) -> bool {
        let jumps = |statement: &Stmt<'_>| statement.jumps(target, continues);
        match *self {
            Stmt::Break(named) => !continues && named == target,
            Stmt::Continue(named) => continues && named == target,
            Stmt::Block(statements) => statements.iter().any(jumps),
            Stmt::If { arms, otherwise, .. } => arms.iter().map(|arm| &arm.1).chain(otherwise).any(jumps),
            Stmt::Loop(repeat) => jumps(&repeat.body),
            Stmt::Catch(catch) => jumps(&catch.body) || jumps(&catch.handler),
            Stmt::Switch { cases, .. } => cases.iter().flat_map(|case| case.body).any(jumps),
            _ => false,
        }
    }
}
