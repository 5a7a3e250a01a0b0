//! Declarations: what is plain from how each is written, and what checking found out about it.

use super::{
    Attribute, Conformance, DeclRef, Derivation, ExprRef, HLSL_LIBRARY, Intrinsic, Known, ModuleId, Program, Type,
    TypeId,
};
use crate::lang::words::{Attr, Marks};
use crate::lang::{Flags, Relation};
use crate::source::{Ident, Span, Symbol, sym};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DeclId {
    pub module: ModuleId,
    /// In the order of declaration. The module's top level is 0.
    pub index: u32,
}

impl DeclId {
    pub const fn root(module: ModuleId) -> DeclId {
        DeclId { module, index: 0 }
    }

    pub fn is_root(self) -> bool {
        self.index == 0
    }

    pub fn in_library(self) -> bool {
        self.module <= HLSL_LIBRARY
    }
}

#[derive(Clone, Copy, Debug)]
pub enum DeclKind {
    /// Each module has its own, and those with one path are searched together.
    Namespace {
        path: Symbol,
    },
    Struct {
        is_defined: bool,
    },
    Interface,
    Extension,
    AssociatedType,
    Alias,
    Enum,
    Case,
    GenericParam {
        is_value: bool,
        is_pack: bool,
    },
    /// An interface's `This`.
    This,
    Variable(Variable),
    /// The buffer that a `cbuffer` or a GLSL block declares.
    Block,
    /// A member of a block that is named without it.
    BlockMember(DeclId),
    Function(Callable),
    Property(Callable),
    /// A generated body that meets a requirement, whose signature it has.
    Witness,
    Using,
    /// Modifiers that stand alone, such as GLSL's `layout(local_size_x = 8) in;`.
    Qualifiers,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub is_parameter: bool,
    pub has_value: bool,
    /// Declared with `let`.
    pub is_immutable: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Callable {
    pub has_body: bool,
    pub fewest_arguments: u32,
    pub most_arguments: u32,
}

impl Callable {
    pub fn is_variadic(self) -> bool {
        self.most_arguments == u32::MAX
    }

    pub fn takes(self, arguments: usize) -> bool {
        (self.fewest_arguments..=self.most_arguments).contains(&(arguments as u32))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Internal,
    Public,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// `static const`: its value stands in for it.
    Constant,
    Specialization,
    /// One for each invocation.
    Static,
    GroupShared,
    /// Given by the host.
    Uniform,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug)]
pub struct Decl<'a> {
    pub name: Ident,
    pub kind: DeclKind,
    /// A module's top level is its own parent.
    pub parent: DeclId,
    pub flags: Flags,
    pub marks: Marks,
    pub known: Option<Known>,
    pub intrinsic: Option<Intrinsic>,
    /// The generic parameters in scope inside it: the inherited, its own, and an interface's `This`.
    pub generics: &'a [DeclId],
    pub outer_generics: usize,
    /// Whether it has a `where`.
    pub has_clauses: bool,
    pub children: &'a [DeclId],
}

/// A kind of declaration leaves empty what it doesn't have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details<'a> {
    /// A variable's type, or what an alias or an extension stands for.
    pub ty: Option<TypeId>,
    /// A generic parameter's default.
    pub default: Option<TypeId>,
    /// What is written for a variable or a case, or what `{}` gives for a struct.
    pub value: Option<ExprRef<'a>>,
    pub signature: Option<&'a Signature<'a>>,
    pub bases: &'a [TypeId],
    pub constraints: &'a [Constraint],
    pub fields: &'a [Field],
    pub slot: Option<Slot>,
    pub attributes: &'a [Attribute<'a>],
    pub conformances: &'a [Conformance<'a>],
    pub derivation: Option<&'a Derivation<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The memory itself, never a copy.
    Ref,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Ident,
    pub ty: TypeId,
    pub passing: Passing,
    pub flags: Flags,
    /// Holds its annotations and default value. A setter's implied `newValue` has none.
    pub decl: Option<DeclId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    pub this: Option<Passing>,
    pub params: &'a [Parameter],
    pub result: TypeId,
    /// The result is memory that the caller may write to: a `ref` accessor's, or a `Ref<T>`.
    pub returns_place: bool,
    pub throws: Option<TypeId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub subject: TypeId,
    pub relation: Relation,
    pub bound: TypeId,
    pub span: Span,
}

/// What a struct stores, in order.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// `None` for the base struct. A word of bit fields has its first.
    pub decl: Option<DeclId>,
    pub ty: TypeId,
    pub packs_bits: bool,
}

/// Where a declared field is stored.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub index: u32,
    /// Offset and width.
    pub bits: Option<(u32, u32)>,
}

impl Passing {
    /// With a space after it.
    pub fn spelling(self) -> &'static str {
        ["", "out ", "inout ", "__ref "][self as usize]
    }

    /// Whether a copy goes back to the caller.
    pub fn is_output(self) -> bool {
        matches!(self, Passing::Out | Passing::InOut)
    }
}

impl Details<'_> {
    pub const NONE: Details<'static> = Details {
        ty: None,
        default: None,
        value: None,
        signature: None,
        bases: &[],
        constraints: &[],
        fields: &[],
        slot: None,
        attributes: &[],
        conformances: &[],
        derivation: None,
    };
}

impl<'a> Signature<'a> {
    pub const BROKEN: &'static Signature<'static> = &Signature::of(None, &[], TypeId::ERROR);

    pub const fn of(this: Option<Passing>, params: &'a [Parameter], result: TypeId) -> Self {
        Signature { this, params, result, returns_place: false, throws: None }
    }

    /// Of `this` and then of each parameter.
    pub fn passings(&self) -> impl Iterator<Item = Passing> + use<'a> {
        self.this.into_iter().chain(self.params.iter().map(|param| param.passing))
    }
}

impl<'a> Decl<'a> {
    pub fn in_library(&self) -> bool {
        self.parent.in_library()
    }

    pub fn own_generics(&self) -> &'a [DeclId] {
        let this = usize::from(matches!(self.kind, DeclKind::Interface));
        &self.generics[self.outer_generics..self.generics.len() - this]
    }

    pub fn holds_members(&self) -> bool {
        matches!(self.kind, DeclKind::Struct { .. } | DeclKind::Interface | DeclKind::Extension | DeclKind::Enum)
    }

    pub fn is_namespace(&self) -> bool {
        matches!(self.kind, DeclKind::Namespace { .. })
    }

    pub fn is_overloadable(&self) -> bool {
        matches!(self.kind, DeclKind::Function(_)) || self.name.name == sym::SUBSCRIPT
    }

    pub fn has_body(&self) -> bool {
        matches!(self.kind, DeclKind::Function(function) if function.has_body)
    }

    pub fn is_immutable(&self) -> bool {
        matches!(self.kind, DeclKind::Variable(variable) if variable.is_immutable)
    }

    pub fn is_parameter(&self) -> bool {
        matches!(self.kind, DeclKind::Variable(variable) if variable.is_parameter)
    }

    pub fn takes_no_arguments(&self) -> bool {
        matches!(self.kind, DeclKind::Function(function) if function.fewest_arguments == 0 && !function.is_variadic())
    }
}

impl<'a> Program<'a> {
    /// Without the part that makes a hidden struct's name unique.
    pub fn name_of(&self, decl: DeclId) -> &'a str {
        let name = self.text(self[decl].name.name);
        match name.strip_suffix('>').and_then(|marked| marked.split_once('<')) {
            _ if name.is_empty() => "unnamed",
            Some(("", _)) => "unnamed",
            Some((start, _)) => start,
            None => name,
        }
    }

    /// `name` may start with namespaces, as in `post.blur` or `post::blur`.
    pub fn answers_to(&self, decl: DeclId, name: &str) -> bool {
        let mut scopes = self.ancestors(decl).filter(|it| !it.is_root());
        let mut parts = name.rsplit(['.', ':']).filter(|part| !part.is_empty()).peekable();
        parts.peek().is_some() && parts.all(|part| scopes.next().is_some_and(|scope| self.name_of(scope) == part))
    }

    /// The declaration itself first.
    pub fn ancestors(&self, decl: DeclId) -> impl Iterator<Item = DeclId> {
        std::iter::successors(Some(decl), |&inner| (!inner.is_root()).then(|| self[inner].parent))
    }

    /// The declaration with its own parameters as arguments.
    pub fn identity(&self, decl: DeclId) -> DeclRef<'a> {
        let generics = &self[decl].generics[..self[decl].outer_generics + self[decl].own_generics().len()];
        DeclRef { decl, args: self.as_arguments(generics) }
    }

    pub fn as_arguments(&self, params: &[DeclId]) -> &'a [TypeId] {
        self.arena.alloc_slice_fill_iter(params.iter().map(|&param| self.types.intern(Type::Param(param))))
    }

    /// The type, interface or extension that a member or an accessor belongs to.
    pub fn owner_of(&self, member: DeclId) -> Option<DeclId> {
        let parent = self[member].parent;
        let parent = if matches!(self[parent].kind, DeclKind::Property(_)) { self[parent].parent } else { parent };
        self[parent].holds_members().then_some(parent)
    }

    pub fn is_requirement(&self, member: DeclId) -> bool {
        self.owner_of(member).is_some_and(|owner| matches!(self[owner].kind, DeclKind::Interface))
    }

    /// The type that a requirement is asked of.
    pub fn conforming_type(&self, requirement: DeclRef<'a>) -> TypeId {
        let interface = self.owner_of(requirement.decl).expect("a requirement is in an interface");
        self.types.unqualified(requirement.args[self[interface].generics.len() - 1])
    }

    pub fn takes_this(&self, member: DeclId) -> bool {
        let is_static = |decl: DeclId| self[decl].flags.contains(Flags::STATIC);
        let parent = self[member].parent;
        let in_static_property = matches!(self[parent].kind, DeclKind::Property(_)) && is_static(parent);
        self.owner_of(member).is_some()
            && !is_static(member)
            && !in_static_property
            && self[member].name.name != sym::INIT
    }

    pub fn accessor(&self, property: DeclId, name: Symbol) -> Option<DeclId> {
        let is_it = |&decl: &DeclId| self[decl].name.name == name && matches!(self[decl].kind, DeclKind::Function(_));
        self[property].children.iter().copied().find(is_it)
    }

    pub fn has_attribute(&self, decl: DeclId, attribute: Attr) -> bool {
        self[decl].marks.contains(attribute)
    }

    pub fn has_initial_value(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Variable(variable) if variable.has_value)
    }

    /// A type or a constant that another module may supply. Until modules are linked, it is like a generic parameter.
    pub fn awaits_link(&self, decl: DeclId) -> bool {
        let declared = &self[decl];
        let is_replaceable = || match declared.kind {
            DeclKind::Alias => true,
            DeclKind::Struct { .. } => declared.children.is_empty(),
            DeclKind::Variable(_) => self.storage(decl) == Storage::Constant,
            _ => false,
        };
        declared.flags.contains(Flags::EXTERN) && declared.generics.is_empty() && is_replaceable()
    }

    pub fn storage(&self, decl: DeclId) -> Storage {
        let flags = self[decl].flags;
        let is_constant = flags.intersects(Flags::CONST | Flags::CONSTEXPR) || self[decl].is_immutable();
        match () {
            _ if flags.contains(Flags::GROUPSHARED) => Storage::GroupShared,
            _ if flags.contains(Flags::OUT) => Storage::Output,
            _ if flags.contains(Flags::IN) => Storage::Input,
            _ if self.has_attribute(decl, Attr::Specialization) => Storage::Specialization,
            _ if flags.intersects(Flags::UNIFORM | Flags::BUFFER) && !flags.contains(Flags::STATIC) => Storage::Uniform,
            _ if is_constant && (flags.contains(Flags::STATIC) || self.has_initial_value(decl)) => Storage::Constant,
            _ if flags.contains(Flags::STATIC) || self.dialect_of(decl).plain_globals => Storage::Static,
            _ => Storage::Uniform,
        }
    }

    /// Since Slang 2026, a member that names no visibility has its struct's.
    pub fn inherits_from_struct(&self, decl: DeclId) -> bool {
        matches!(self[self[decl].parent].kind, DeclKind::Struct { .. })
            && self[decl.module].summary.language_version >= 2026
    }

    pub fn visibility(&self, decl: DeclId) -> Visibility {
        let declared = &self[decl];
        let inherits = || {
            matches!(declared.kind, DeclKind::Case | DeclKind::GenericParam { .. })
                || matches!(self[declared.parent].kind, DeclKind::Interface | DeclKind::Property(_))
                || self.inherits_from_struct(decl)
        };
        match declared.flags & Flags::VISIBILITY {
            Flags::PUBLIC => Visibility::Public,
            Flags::PRIVATE => Visibility::Private,
            Flags::INTERNAL => Visibility::Internal,
            _ if decl.in_library() || declared.is_namespace() => Visibility::Public,
            _ if inherits() => self.visibility(declared.parent),
            _ => self[decl.module].summary.default_visibility,
        }
    }
}
