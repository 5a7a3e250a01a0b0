//! The syntax tree. Nodes live in the compile's arena, and a type is written as an expression.

use super::NameFacts;
use super::modules::FileSettings;
use crate::lang::{BinaryOp, Relation, UnaryOp};
use crate::source::{Ident, Span, Symbol};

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
    Each(ExprRef<'a>),
    Expand(ExprRef<'a>),
    /// `__first(…)` and its kin.
    PackQuery(Ident, Exprs<'a>),
    Try(ExprRef<'a>),
    NoDiff(ExprRef<'a>),
    Lambda(&'a Function<'a>),
    Assembly(&'a [AsmToken<'a>]),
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
    /// `__sampledType(type)`
    Derived(Ident, ExprRef<'a>),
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
    /// Declared with `each`.
    pub is_pack: bool,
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
    pub throws: Option<ExprRef<'a>>,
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
    /// `type_param T : I;` or `__generic_value_param N : int;`
    GlobalGeneric(Ident, &'a Aggregate<'a>),
    /// `import`, `module`, `implementing` or `__include`, which the loader has already acted on.
    ModuleLine(Ident),
    /// Several declarations written as one; the modifiers go to the last.
    Group(&'a [ItemKind<'a>]),
    /// GLSL's `invariant a, b;` or `precise a, b;`, which adds to variables that are declared elsewhere.
    Requalified(&'a [Ident]),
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
    StageSwitch(&'a [StmtRef<'a>]),
    /// `$for (counter in range)`
    CompileTimeFor {
        counter: Ident,
        range: ExprRef<'a>,
        body: StmtRef<'a>,
    },
    Throw(ExprRef<'a>),
    /// Each further `catch` has the statement before it as its body.
    Catch {
        body: StmtRef<'a>,
        error: Option<&'a Param<'a>>,
        handler: StmtRef<'a>,
    },
    /// `None` for `default`.
    Case(Option<ExprRef<'a>>),
    Labelled(Ident, StmtRef<'a>),
    Break(Option<Ident>),
    Continue,
    Return(Option<ExprRef<'a>>),
    Discard,
    Defer(StmtRef<'a>),

    Unsupported(&'static str),
}

/// All the files of one module.
pub struct Module<'a> {
    pub items: Vec<&'a Item<'a>>,
    pub settings: FileSettings,
    /// It has a `module` line, an `__include` or a visibility modifier, so its declarations are `internal` unless marked.
    pub is_named: bool,
    /// Where its first file starts and ends.
    pub first_file: Span,
    /// The names that it declares as types or as generics.
    pub words: Vec<(Symbol, NameFacts)>,
    /// No syntax error made the parser skip anything.
    pub is_whole: bool,
}
