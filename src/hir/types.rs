//! Interned types. Generic value arguments are held as types too.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::items::declare::{DeclId, DeclKind};
use crate::lang::{BinaryOp, Scalar};
use crate::source::index_type;

index_type!(TypeId);

/// A declaration with arguments for the generic parameters in its scope, the outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclRef<'a> {
    pub decl: DeclId,
    pub args: &'a [TypeId],
}

impl DeclRef<'_> {
    pub fn plain(decl: DeclId) -> Self {
        DeclRef { decl, args: &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type<'a> {
    Scalar(Scalar),
    Error,
    Void,
    String,
    NullPointer,
    /// An initialiser list that hasn't met its type yet.
    List,
    Vector(TypeId, TypeId),
    Matrix(TypeId, TypeId, TypeId),
    Array(TypeId, Option<TypeId>),
    /// A struct, an enum or an interface.
    Named(DeclRef<'a>),
    /// `IFoo & IBar`
    Both(TypeId, TypeId),
    Param(DeclId),
    /// An associated type or a constant whose value waits for generic arguments, or a specialisation constant.
    Pending(DeclRef<'a>),
    Integer(i64),
    /// With the type that its operands are read as.
    Operation(BinaryOp, TypeId, TypeId, Scalar),
    /// `sizeof` or `alignof` of a type that waits for generic arguments.
    Measure {
        alignment: bool,
        of: TypeId,
    },
}

impl TypeId {
    pub const BOOL: TypeId = TypeId::scalar(Scalar::Bool);
    pub const INT: TypeId = TypeId::scalar(Scalar::I32);
    pub const FLOAT: TypeId = TypeId::scalar(Scalar::F32);
    pub const ERROR: TypeId = TypeId(12);
    pub const VOID: TypeId = TypeId(13);
    pub const STRING: TypeId = TypeId(14);
    pub const NULL_POINTER: TypeId = TypeId(15);
    pub const LIST: TypeId = TypeId(16);

    pub const fn scalar(scalar: Scalar) -> TypeId {
        TypeId(scalar as u32)
    }

    pub fn as_scalar(self) -> Option<Scalar> {
        Scalar::ALL.get(self.index()).copied()
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    generic: bool,
    depth: u32,
}

pub struct Types<'a>(IndexMap<Type<'a>, Facts, FxBuildHasher>);

impl Default for Types<'_> {
    fn default() -> Self {
        let fixed = [Type::Error, Type::Void, Type::String, Type::NullPointer, Type::List];
        let mut types = IndexMap::with_capacity_and_hasher(112, FxBuildHasher);
        types.extend(Scalar::ALL.map(Type::Scalar).into_iter().chain(fixed).map(|ty| (ty, Facts::default())));
        Types(types)
    }
}

impl<'a> Type<'a> {
    pub fn parts(self) -> SmallVec<[TypeId; 8]> {
        match self {
            Type::Array(a, None) | Type::Measure { of: a, .. } => SmallVec::from_slice(&[a]),
            Type::Vector(a, b) | Type::Array(a, Some(b)) | Type::Both(a, b) | Type::Operation(_, a, b, _) => {
                SmallVec::from_slice(&[a, b])
            }
            Type::Matrix(a, b, c) => SmallVec::from_slice(&[a, b, c]),
            Type::Named(target) | Type::Pending(target) => SmallVec::from_slice(target.args),
            _ => Default::default(),
        }
    }
}

impl<'a> Types<'a> {
    /// A type with an error in it is the error type.
    pub fn intern(&mut self, ty: Type<'a>) -> TypeId {
        if let Some(index) = self.0.get_index_of(&ty) {
            return TypeId(index as u32);
        }
        let parts = ty.parts();
        if parts.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        let generic = matches!(ty, Type::Param(_)) || parts.iter().any(|&part| self.is_generic(part));
        let depth = 1 + parts.iter().map(|&part| self.depth(part)).max().unwrap_or(0);
        TypeId(self.0.insert_full(ty, Facts { generic, depth }).0 as u32)
    }

    pub fn get(&self, ty: TypeId) -> Type<'a> {
        *self.0.get_index(ty.index()).expect("a type id comes from this table").0
    }

    /// Whether a generic parameter occurs in it.
    pub fn is_generic(&self, ty: TypeId) -> bool {
        self.0[ty.index()].generic
    }

    pub fn depth(&self, ty: TypeId) -> u32 {
        self.0[ty.index()].depth
    }

    pub fn integer(&mut self, value: i64) -> TypeId {
        self.intern(Type::Integer(value))
    }

    pub fn as_integer(&self, ty: TypeId) -> Option<i64> {
        if let Type::Integer(value) = self.get(ty) { Some(value) } else { None }
    }

    pub fn vector(&mut self, element: TypeId, count: i64) -> TypeId {
        let count = self.integer(count);
        self.intern(Type::Vector(element, count))
    }

    pub fn as_named(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        if let Type::Named(target) = self.get(ty) { Some(target) } else { None }
    }
}

impl<'a> Checker<'a> {
    pub fn as_struct(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        self.types.as_named(ty).filter(|target| matches!(self[target.decl].kind, DeclKind::Struct(_)))
    }

    pub fn as_enum(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        self.types.as_named(ty).filter(|target| matches!(self[target.decl].kind, DeclKind::Enum(_)))
    }

    pub fn is_interface(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Named(target) => matches!(self[target.decl].kind, DeclKind::Interface(_)),
            other => matches!(other, Type::Both(..)),
        }
    }

    /// Whether values of this concrete type may hold any of several types.
    pub fn is_dynamic(&self, ty: TypeId) -> bool {
        self.is_interface(ty) || matches!(self.types.get(ty), Type::Pending(_)) && !self.types.is_generic(ty)
    }

    /// The generic arguments, if `ty` is the library's type of that name.
    pub fn library_args(&self, ty: TypeId, name: &str) -> Option<&'a [TypeId]> {
        let target = self.types.as_named(ty)?;
        (self[target.decl].in_library() && self.text(self[target.decl].name.name) == name).then_some(target.args)
    }

    /// The type as a user would write it.
    pub fn show(&self, ty: TypeId) -> String {
        let show = |part| self.show(part);
        let small = |count| self.types.as_integer(count).is_some_and(|count| (1..=4).contains(&count));
        match self.types.get(ty) {
            _ if self.types.depth(ty) > 12 => "…".into(),
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Error => "?".into(),
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::NullPointer => "nullptr".into(),
            Type::List => "{…}".into(),
            Type::Vector(element, count) if element.as_scalar().is_some() && small(count) => {
                show(element) + &show(count)
            }
            Type::Vector(element, count) => format!("vector<{}, {}>", show(element), show(count)),
            Type::Matrix(element, rows, columns) if element.as_scalar().is_some() && small(rows) && small(columns) => {
                format!("{}{}x{}", show(element), show(rows), show(columns))
            }
            Type::Matrix(element, rows, columns) => {
                format!("matrix<{}, {}, {}>", show(element), show(rows), show(columns))
            }
            Type::Array(element, length) => format!("{}[{}]", show(element), length.map(show).unwrap_or_default()),
            Type::Named(target) => self.show_named(ty, target),
            Type::Both(a, b) => format!("{} & {}", show(a), show(b)),
            Type::Param(decl) => self.name_of(decl).into(),
            Type::Pending(target) => match target.args.last() {
                Some(&owner) => format!("{}.{}", show(owner), self.name_of(target.decl)),
                None => self.name_of(target.decl).into(),
            },
            Type::Integer(value) => value.to_string(),
            Type::Operation(op, a, b, _) => format!("({} {} {})", show(a), op.spelling(), show(b)),
            Type::Measure { alignment, of } => {
                format!("{}({})", if alignment { "alignof" } else { "sizeof" }, show(of))
            }
        }
    }

    fn show_named(&self, ty: TypeId, target: DeclRef<'a>) -> String {
        if let Some([pointee, ..]) = self.library_args(ty, "Ptr") {
            return format!("{}*", self.show(*pointee));
        }
        if let Some(&[texel, shape, arrayed, multisampled, _, access, _, combined, _]) =
            self.library_args(ty, "_Texture")
        {
            let word = |flag, word| if self.types.as_integer(flag) == Some(0) { "" } else { word };
            let shape = self.show(shape).replace("__Shape", "");
            let kind = if shape == "Buffer" {
                ""
            } else {
                ["Sampler", "Texture"][usize::from(word(combined, "x").is_empty())]
            };
            return format!(
                "{}{kind}{shape}{}{}<{}>",
                word(access, "RW"),
                word(multisampled, "MS"),
                word(arrayed, "Array"),
                self.show(texel)
            );
        }
        let name = self.name_of(target.decl);
        let name = [("__Tuple", "Tuple"), ("__Func", "IFunc")]
            .iter()
            .find(|row| name.starts_with(row.0))
            .map_or(name, |row| row.1);
        let own = target.args.get(self[target.decl].outer_generics..).unwrap_or_default();
        let shown: Vec<_> = own.iter().map(|&arg| self.show(arg)).filter(|arg| arg != "DefaultDataLayout").collect();
        if shown.is_empty() { name.into() } else { format!("{name}<{}>", shown.join(", ")) }
    }

    pub fn show_list(&self, types: impl IntoIterator<Item = TypeId>) -> String {
        types.into_iter().map(|ty| self.show(ty)).collect::<Vec<_>>().join(", ")
    }
}
