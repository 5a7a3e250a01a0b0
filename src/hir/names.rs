//! How declarations are found by name, in any module.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{DeclId, DeclKind, Program, Type, TypeId};
use crate::source::{Symbol, sym};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// By its path. A user's top level is the empty one.
    Namespace(Symbol),
    Members(DeclId),
    /// The members of extensions of types with this head. Under the empty name, the extensions themselves.
    Extending(Symbol),
    /// Under a head, the extensions that add a conformance.
    Conforming,
    /// Under a head, the extensions that have witnesses for an interface of this name.
    Witnessing(Symbol),
    /// The structs that declare an attribute.
    Attributes,
    /// Under a function's name, the rules for its derivatives.
    Rules,
    /// For the parser: a module's top level is listed under each name that the module declares as a type.
    TypeWords,
    /// The same for each name that takes generic arguments.
    GenericWords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub scope: Scope,
    pub name: Symbol,
}

/// Stands for a key. It depends on spellings alone, so it is the same in every compile.
pub type Fingerprint = u64;

impl Program<'_> {
    pub fn fingerprint(&self, key: Key) -> Fingerprint {
        let of_text = |text: Symbol, seed: u64| xxh3_64_with_seed(self.text(text).as_bytes(), seed);
        let scope = match key.scope {
            Scope::Namespace(path) => of_text(path, 0),
            Scope::Extending(head) => of_text(head, 1),
            Scope::Witnessing(interface) => of_text(interface, 2),
            Scope::Conforming => 3,
            Scope::Attributes => 4,
            Scope::TypeWords => 5,
            Scope::GenericWords => 6,
            Scope::Rules => 7,
            Scope::Members(holder) => 8 + u64::from(holder.index),
        };
        of_text(key.name, scope)
    }

    pub fn scope_of(&self, decl: DeclId) -> Scope {
        if let DeclKind::Namespace { path } = self[decl].kind { Scope::Namespace(path) } else { Scope::Members(decl) }
    }

    /// What the finished modules list, those that others import first.
    pub fn find(&self, key: Key) -> SmallVec<[DeclId; 4]> {
        let (in_library, in_others) = match key.scope {
            Scope::Namespace(sym::EMPTY) => (false, true),
            Scope::Namespace(sym::LIBRARY | sym::GLSL_LIBRARY | sym::HLSL_LIBRARY) => (true, false),
            Scope::Members(holder) => (holder.in_library(), !holder.in_library()),
            _ => (true, true),
        };
        let (fingerprint, mut found) = (self.fingerprint(key), SmallVec::new());
        if in_library {
            self.list_in_library(fingerprint, &mut found);
        }
        if in_others {
            self.list_in_others(fingerprint, &mut found);
        }
        if let Scope::Members(holder) = key.scope {
            found.retain(|decl| decl.module == holder.module);
        }
        found
    }

    /// The name under which extensions of the type are listed. Those that fit any type are under the empty one.
    pub fn head_of(&self, ty: TypeId) -> Symbol {
        match self.types.get(ty) {
            Type::Named(target) if !self.is_interface(ty) => self[target.decl].name.name,
            Type::Scalar(scalar) => self.names.intern(scalar.name()),
            Type::Vector(..) => sym::VECTOR,
            Type::Matrix(..) => sym::MATRIX,
            Type::Array(..) => sym::ARRAY,
            _ => sym::EMPTY,
        }
    }

    /// The heads of the extensions that may fit the type.
    pub fn heads_for(&self, ty: TypeId) -> impl Iterator<Item = Symbol> + use<> {
        Some(self.head_of(ty)).filter(|&head| head != sym::EMPTY).into_iter().chain([sym::EMPTY])
    }
}
