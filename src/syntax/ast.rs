//! The syntax tree. Nodes live in the compile's arena, and a type is written as an expression.

use crate::source::{Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub name: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum BinaryOp {
    Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge,
}

impl BinaryOp {
    #[rustfmt::skip]
    pub fn spelling(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "&&", "||", "==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn spelled(spelling: &str) -> Option<BinaryOp> {
        use BinaryOp::*;
        [Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge]
            .into_iter()
            .find(|op| op.spelling() == spelling)
    }

    pub fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Or => 1,
            And => 2,
            BitOr => 3,
            BitXor => 4,
            BitAnd => 5,
            Eq | Ne => 6,
            Lt | Le | Gt | Ge => 7,
            Shl | Shr => 8,
            Add | Sub => 9,
            Mul | Div | Rem => 10,
        }
    }

    pub fn compares(self) -> bool {
        matches!(self.precedence(), 6 | 7)
    }

    pub fn shifts(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr)
    }

    /// Whether the low bits of its result depend on the high bits of its operands.
    pub fn reads_high_bits(self) -> bool {
        matches!(self, Self::Div | Self::Rem | Self::Shr) || self.compares()
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
    }

    /// `None` for a division by zero.
    pub fn on_integers(self, a: i64, b: i64) -> Option<i64> {
        use BinaryOp::*;
        Some(match self {
            Div | Rem if b == 0 => return None,
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            Div => a.wrapping_div(b),
            Rem => a.wrapping_rem(b),
            Shl => a.wrapping_shl(b as u32),
            Shr => a.wrapping_shr(b as u32),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
            And => (a != 0 && b != 0).into(),
            Or => (a != 0 || b != 0).into(),
            _ => self.on_ordering(Some(a.cmp(&b))).into(),
        })
    }

    /// The result of a comparison; operands have no ordering when one is a NaN.
    pub fn on_ordering(self, ordering: Option<std::cmp::Ordering>) -> bool {
        ordering.map_or(self == BinaryOp::Ne, |ordering| match self {
            BinaryOp::Eq => ordering.is_eq(),
            BinaryOp::Lt => ordering.is_lt(),
            BinaryOp::Le => ordering.is_le(),
            BinaryOp::Gt => ordering.is_gt(),
            BinaryOp::Ge => ordering.is_ge(),
            _ => ordering.is_ne(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }
}

pub type ExprRef<'a> = &'a Expr<'a>;
pub type Exprs<'a> = &'a [ExprRef<'a>];

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Name(Symbol),
    /// `::name`
    GlobalName(Symbol),
    Number(Symbol),
    Char(Symbol),
    String(&'a str),
    /// With what is wrong with it.
    BadLiteral(&'a str),
    Member(ExprRef<'a>, Ident),
    Generic(ExprRef<'a>, Exprs<'a>),
    Call(ExprRef<'a>, Exprs<'a>),
    /// A subscript, or an array type.
    Index(ExprRef<'a>, Exprs<'a>),
    PointerType(ExprRef<'a>),
    ModifiedType(Modifiers<'a>, ExprRef<'a>),
    /// `functype(parameters) -> result`, with the result first.
    FunctionType(Exprs<'a>),
    Unary(UnaryOp, ExprRef<'a>),
    Deref(ExprRef<'a>),
    AddressOf(ExprRef<'a>),
    /// `++` or `--`.
    Step {
        op: BinaryOp,
        postfix: bool,
        operand: ExprRef<'a>,
    },
    /// Operands and operators in the order written. Precedence is applied later, without recursion.
    Binary(ExprRef<'a>, &'a [(BinaryOp, Span, ExprRef<'a>)]),
    Assign(Option<BinaryOp>, ExprRef<'a>, ExprRef<'a>),
    Conditional(ExprRef<'a>, ExprRef<'a>, ExprRef<'a>),
    Comma(Exprs<'a>),
    /// `(a, b)`: a tuple or a comma expression, by language version.
    Tuple(Exprs<'a>),
    Cast(ExprRef<'a>, ExprRef<'a>),
    List(Exprs<'a>),
    Is(ExprRef<'a>, ExprRef<'a>),
    As(ExprRef<'a>, ExprRef<'a>),
    /// `sizeof`, `alignof` or `countof`.
    Measure(Symbol, Exprs<'a>),
    Lambda(&'a Function<'a>),
    Assembly(&'a [AsmToken<'a>]),
    Unsupported(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum AsmToken<'a> {
    Word(Ident),
    Number(Ident),
    String(Ident),
    /// `%name`
    Id(Ident),
    Value(ExprRef<'a>),
    Address(ExprRef<'a>),
    Type(ExprRef<'a>),
    /// `builtin(Name : type)` and its kin.
    Variable(Ident, Ident, ExprRef<'a>),
    Colon,
    Equal,
    Pipe,
    Semicolon,
}

pub type Modifiers<'a> = &'a [Modifier<'a>];

#[derive(Clone, Copy, Debug)]
pub enum Modifier<'a> {
    Keyword(Ident),
    /// `[vk::binding(0)]` has the name `vk_binding`.
    Attribute(Ident, Exprs<'a>),
    /// `layout(…)`, `__intrinsic_op(…)` and their kin.
    Called(Ident, Exprs<'a>),
    Generic(&'a [GenericParam<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct GenericParam<'a> {
    pub name: Ident,
    pub is_value: bool,
    /// A value's type, or a type's constraint.
    pub bound: Option<ExprRef<'a>>,
    pub default: Option<ExprRef<'a>>,
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Conforms,
    /// `where optional T : I`
    MayConform,
    Equals,
    /// `where T(U)`: the subject can be made from the bound.
    ConvertsFrom {
        implicit: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Where<'a> {
    pub subject: ExprRef<'a>,
    pub relation: Relation,
    pub bounds: Exprs<'a>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Generics<'a> {
    pub params: &'a [GenericParam<'a>],
    pub clauses: &'a [Where<'a>],
}

/// What follows a colon after a name.
#[derive(Clone, Copy, Debug)]
pub enum Semantic<'a> {
    Name(Ident),
    /// `register(…)`, `packoffset(…)` and payload access.
    Called(Ident, Exprs<'a>),
    BitWidth(ExprRef<'a>),
}

/// A variable, field or parameter.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub name: Ident,
    pub ty: Option<ExprRef<'a>>,
    pub semantics: &'a [Semantic<'a>],
    pub value: Option<ExprRef<'a>>,
    /// Declared with `let`.
    pub immutable: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Param<'a> {
    pub modifiers: Modifiers<'a>,
    pub variable: Variable<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub name: Ident,
    pub generics: Generics<'a>,
    pub params: &'a [Param<'a>],
    pub result: Option<ExprRef<'a>>,
    pub semantics: &'a [Semantic<'a>],
    pub throws: Option<Span>,
    pub body: Option<&'a Stmt<'a>>,
}

/// A property or a subscript.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub signature: Function<'a>,
    pub accessors: &'a [Item<'a>],
}

/// A struct, interface, extension or associated type.
#[derive(Clone, Copy, Debug)]
pub struct Aggregate<'a> {
    pub name: Ident,
    pub generics: Generics<'a>,
    pub bases: Exprs<'a>,
    /// `None` for a declaration without braces.
    pub members: Option<&'a [Item<'a>]>,
    /// The type that an extension extends, or that follows `=`.
    pub target: Option<ExprRef<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum<'a> {
    pub name: Ident,
    pub is_class: bool,
    pub generics: Generics<'a>,
    pub bases: Exprs<'a>,
    pub cases: &'a [Variable<'a>],
}

/// A `cbuffer`, or one of GLSL's interface blocks.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub keyword: Option<Ident>,
    pub contents: &'a Aggregate<'a>,
    pub instance: Variable<'a>,
    /// Whether the members are named without the instance.
    pub transparent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub modifiers: Modifiers<'a>,
    pub kind: ItemKind<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ItemKind<'a> {
    Variables(&'a [Variable<'a>]),
    Function(&'a Function<'a>),
    Property(&'a Property<'a>),
    Struct(&'a Aggregate<'a>),
    Interface(&'a Aggregate<'a>),
    Extension(&'a Aggregate<'a>),
    AssociatedType(&'a Aggregate<'a>),
    Alias(&'a Aggregate<'a>),
    Enum(&'a Enum<'a>),
    Block(&'a Block<'a>),
    Namespace(Ident, &'a [Item<'a>]),
    Using(ExprRef<'a>),
    /// `import`, `module`, `implementing` or `__include`, which the loader has already acted on.
    ModuleLine(Ident),
    /// Several declarations written as one; the modifiers go to the last.
    Group(&'a [ItemKind<'a>]),
    /// A lone `;`, perhaps after modifiers.
    Empty,
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    pub modifiers: Modifiers<'a>,
    pub kind: StmtKind<'a>,
    pub span: Span,
}

pub type StmtRef<'a> = &'a Stmt<'a>;

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Item(ItemKind<'a>),
    Expr(ExprRef<'a>),
    Block(&'a [StmtRef<'a>]),
    /// With a binding for `if (let name = …)`.
    If {
        binding: Option<Ident>,
        condition: ExprRef<'a>,
        then: StmtRef<'a>,
        otherwise: Option<StmtRef<'a>>,
    },
    Loop {
        start: Option<StmtRef<'a>>,
        condition: Option<ExprRef<'a>>,
        step: Option<ExprRef<'a>>,
        body: StmtRef<'a>,
    },
    DoWhile(StmtRef<'a>, ExprRef<'a>),
    Switch(ExprRef<'a>, &'a [StmtRef<'a>]),
    TargetSwitch(&'a [StmtRef<'a>]),
    /// `None` for `default`.
    Case(Option<ExprRef<'a>>),
    Labelled(Ident, StmtRef<'a>),
    Break(Option<Ident>),
    Continue,
    Return(Option<ExprRef<'a>>),
    Discard,
    Defer(StmtRef<'a>),
    /// A function's body that hasn't been parsed yet.
    Deferred(u32),
    Unsupported(&'static str),
}
