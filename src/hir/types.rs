//! Interned types. Generic value arguments are held as types too.

use std::cell::RefCell;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{DeclId, DeclKind, Known, Program};
use crate::lang::{BinaryOp, Flags, PackOp, Scalar};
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
    /// The one argument of what is `extern`: a generic parameter of sorts, which linking replaces.
    Unlinked,
    /// What an alias or a generic argument says of its type. An expression's type has none at its top.
    Qualified(TypeId, Flags),
    /// An associated type or a constant whose value waits for generic arguments, or a specialisation constant.
    Pending(DeclRef<'a>),
    /// What a variadic parameter stands for. No item is itself such a list.
    Pack(&'a [TypeId]),
    /// An operation on a pack that isn't known yet.
    OfPack(PackOp, &'a [TypeId]),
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
    pub const UNLINKED: TypeId = TypeId(17);
    /// How many types have the same id in every compile.
    pub(super) const FIXED: u32 = 18;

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
    unlinked: bool,
    depth: u32,
}

pub struct Types<'a>(RefCell<IndexMap<Type<'a>, Facts, FxBuildHasher>>);

impl Default for Types<'_> {
    fn default() -> Self {
        let fixed = [Type::Error, Type::Void, Type::String, Type::NullPointer, Type::List];
        let mut types = IndexMap::with_capacity_and_hasher(112, FxBuildHasher);
        types.extend(Scalar::ALL.map(Type::Scalar).into_iter().chain(fixed).map(|ty| (ty, Facts::default())));
        types.insert(Type::Unlinked, Facts { generic: true, unlinked: true, depth: 0 });
        Types(RefCell::new(types))
    }
}

impl<'a> Type<'a> {
    pub fn parts(self) -> SmallVec<[TypeId; 8]> {
        match self {
            Type::Array(a, None) | Type::Qualified(a, _) | Type::Measure { of: a, .. } => SmallVec::from_slice(&[a]),
            Type::Vector(a, b) | Type::Array(a, Some(b)) | Type::Both(a, b) | Type::Operation(_, a, b, _) => {
                SmallVec::from_slice(&[a, b])
            }
            Type::Matrix(a, b, c) => SmallVec::from_slice(&[a, b, c]),
            Type::Named(target) | Type::Pending(target) => SmallVec::from_slice(target.args),
            Type::Pack(parts) | Type::OfPack(_, parts) => parts.into(),
            _ => Default::default(),
        }
    }
}

impl<'a> Types<'a> {
    /// A type with an error in it is the error type.
    pub fn intern(&self, ty: Type<'a>) -> TypeId {
        if let Some(index) = self.0.borrow().get_index_of(&ty) {
            return TypeId(index as u32);
        }
        let parts = ty.parts();
        if parts.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        if let Some(hoisted) = self.with_qualifiers_outside(ty) {
            return hoisted;
        }
        let generic =
            matches!(ty, Type::Param(_) | Type::OfPack(..)) || parts.iter().any(|&part| self.is_generic(part));
        let unlinked = parts.iter().any(|&part| self.awaits_link(part));
        let depth = 1 + parts.iter().map(|&part| self.depth(part)).max().unwrap_or(0);
        TypeId(self.0.borrow_mut().insert_full(ty, Facts { generic, unlinked, depth }).0 as u32)
    }

    /// What qualifies an element qualifies the whole, so that one look finds it.
    fn with_qualifiers_outside(&self, ty: Type<'a>) -> Option<TypeId> {
        let Type::Qualified(element, flags) = self.get(*ty.parts().first()?) else { return None };
        let plain = match ty {
            Type::Array(_, length) => Type::Array(element, length),
            Type::Vector(_, count) => Type::Vector(element, count),
            Type::Matrix(_, rows, columns) => Type::Matrix(element, rows, columns),
            _ => return None,
        };
        Some(self.qualified(self.intern(plain), flags))
    }

    /// An order replaces the one that the type has.
    pub fn qualified(&self, ty: TypeId, flags: Flags) -> TypeId {
        let flags = flags & Flags::OF_TYPES;
        if flags.is_empty() {
            return ty;
        }
        self.intern(Type::Qualified(self.unqualified(ty), self.qualifiers(ty).overridden_by(flags)))
    }

    pub fn unqualified(&self, ty: TypeId) -> TypeId {
        if let Type::Qualified(plain, _) = self.get(ty) { plain } else { ty }
    }

    pub fn qualifiers(&self, ty: TypeId) -> Flags {
        if let Type::Qualified(_, flags) = self.get(ty) { flags } else { Flags::empty() }
    }

    pub fn get(&self, ty: TypeId) -> Type<'a> {
        *self.0.borrow().get_index(ty.index()).expect("a type id comes from this table").0
    }

    /// Whether a generic parameter occurs in it, or something that only linking will tell.
    pub fn is_generic(&self, ty: TypeId) -> bool {
        self.0.borrow()[ty.index()].generic
    }

    pub fn awaits_link(&self, ty: TypeId) -> bool {
        self.0.borrow()[ty.index()].unlinked
    }

    pub fn depth(&self, ty: TypeId) -> u32 {
        self.0.borrow()[ty.index()].depth
    }

    pub fn integer(&self, value: i64) -> TypeId {
        self.intern(Type::Integer(value))
    }

    pub fn as_integer(&self, ty: TypeId) -> Option<i64> {
        if let Type::Integer(value) = self.get(ty) { Some(value) } else { None }
    }

    pub fn vector(&self, element: TypeId, count: i64) -> TypeId {
        let count = self.integer(count);
        self.intern(Type::Vector(element, count))
    }

    pub fn as_named(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        if let Type::Named(target) = self.get(ty) { Some(target) } else { None }
    }
}

impl<'a> Program<'a> {
    pub fn mentions(&self, ty: TypeId, param: DeclId) -> bool {
        self.types.is_generic(ty)
            && (self.types.get(ty) == Type::Param(param)
                || self.types.get(ty).parts().iter().any(|&part| self.mentions(part, param)))
    }

    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array(element, _) = self.types.get(ty) {
            ty = element;
        }
        ty
    }

    pub fn tuple_pack(&self, ty: TypeId) -> Option<TypeId> {
        self.library_args(ty, Known::Tuple).map(|args| args[0])
    }

    /// Whether nothing is known of it but what it conforms to.
    pub fn is_abstract(&self, ty: TypeId) -> bool {
        matches!(self.types.get(ty), Type::Param(_) | Type::Pending(_) | Type::OfPack(..)) && !self.is_pack(ty)
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        self.types.as_named(ty).filter(|target| matches!(self[target.decl].kind, DeclKind::Struct { .. }))
    }

    pub fn as_enum(&self, ty: TypeId) -> Option<DeclRef<'a>> {
        self.types.as_named(ty).filter(|target| matches!(self[target.decl].kind, DeclKind::Enum))
    }

    pub fn is_interface(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Named(target) => matches!(self[target.decl].kind, DeclKind::Interface),
            other => matches!(other, Type::Both(..)),
        }
    }

    /// Whether values of this concrete type may hold any of several types.
    pub fn is_dynamic(&self, ty: TypeId) -> bool {
        self.is_interface(ty) || matches!(self.types.get(ty), Type::Pending(_)) && !self.types.is_generic(ty)
    }
}
