//! Finds the overloads that may take a call's arguments as they are, without trying the others.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::names::lookup::{Candidates, Found};
use crate::check::names::namesakes::Namesakes;
use crate::hir::questions::*;
use crate::hir::{DeclKind, DeclRef, ExprKind, ExprRef, TypeId, Visibility};
use crate::lang::Constant;
use crate::source::{Symbol, sym};

#[derive(Clone, Copy, Debug)]
pub struct IndexId(usize);

#[derive(Default)]
pub struct OverloadIndex<'a> {
    /// The numbers of arguments for which `filed` is complete.
    arities: SmallVec<[usize; 4]>,
    /// Positions in the set, under a hash of a `Shelf`.
    filed: FxHashMap<u64, SmallVec<[usize; 2]>>,
    /// What earlier calls chose. `None` if that depends on who calls.
    chosen: Option<FxHashMap<CallShape, Choice<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub found: Found<'a>,
    /// With its own generic arguments too.
    pub instance: DeclRef<'a>,
}

/// Where an overload is filed: by as much of its parameters' types as an argument must match.
#[derive(Hash)]
enum Shelf<'s> {
    Types(&'s [TypeId]),
    /// For generic parameters such as `Box<T>`.
    Heads(SmallVec<[Symbol; 4]>),
    /// For an overload with a parameter that takes any type.
    Arity(usize),
}

/// All of a call that the choice depends on.
#[derive(PartialEq, Eq, Hash)]
pub struct CallShape {
    has_receiver: bool,
    arguments: SmallVec<[ArgumentShape; 4]>,
}

#[derive(PartialEq, Eq, Hash)]
enum ArgumentShape {
    Value(TypeId),
    Literal(TypeId),
    /// What an integer converts to best depends on its value.
    Integer(TypeId, Constant),
}

impl Shelf<'_> {
    fn key(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

impl<'a> Checker<'_, 'a> {
    pub fn new_overload_index(&mut self, found: &[Found<'a>]) -> Option<IndexId> {
        if found.len() < 2 || !self[found[0].target.decl].is_overloadable() {
            return None;
        }
        let has_private = found.iter().any(|it| self.visibility(it.target.decl) == Visibility::Private);
        let indices = &mut self.unit.memos.overload_indices;
        indices.push(OverloadIndex { chosen: (!has_private).then(FxHashMap::default), ..Default::default() });
        Some(IndexId(indices.len() - 1))
    }

    fn overload_index(&mut self, id: IndexId) -> &mut OverloadIndex<'a> {
        &mut self.unit.memos.overload_indices[id.0]
    }

    /// Every overload that takes the arguments without a conversion is among these.
    pub fn shortlist(&mut self, set: Namesakes<'a>, arguments: &[ExprRef<'a>]) -> Candidates<'a> {
        let Namesakes { found, index: Some(id) } = set else { return Candidates::from_slice(set.found) };
        let arity = arguments.len();
        if !self.overload_index(id).arities.contains(&arity) {
            let keys: Vec<_> = found.iter().map(|&overload| self.shelf_key(overload, arity)).collect();
            let index = self.overload_index(id);
            index.arities.push(arity);
            for (position, key) in keys.into_iter().enumerate() {
                key.into_iter().for_each(|key| index.filed.entry(key).or_default().push(position));
            }
        }
        let types: SmallVec<[_; 4]> = arguments.iter().map(|argument| self.equate(argument.ty)).collect();
        let shelves = [Shelf::Types(&types), Shelf::Heads(self.heads_of(&types)), Shelf::Arity(arity)];
        let filed = &self.overload_index(id).filed;
        let mut positions: SmallVec<[usize; 8]> =
            shelves.iter().filter_map(|shelf| filed.get(&shelf.key())).flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position| found[position]).collect()
    }

    /// `None` if it doesn't take so many arguments.
    fn shelf_key(&mut self, overload: Found<'a>, arity: usize) -> Option<u64> {
        let decl = overload.target.decl;
        let (DeclKind::Function(callable) | DeclKind::Property(callable)) = self[decl].kind else { return None };
        if !callable.takes(arity) {
            return None;
        }
        let mut types = SmallVec::<[_; 4]>::new();
        for param in self.signature(decl).params.iter().take(arity) {
            let ty = self.substitute(param.ty, overload.target);
            types.push(self.types.unqualified(ty));
        }
        // Two buffers may be the same though their types are qualified differently.
        let is_exact = |&ty: &TypeId| {
            let is_builtin = self.types.as_named(self.innermost(ty)).is_some_and(|it| it.decl.in_library());
            !self.types.is_generic(ty) && !is_builtin
        };
        let heads = self.heads_of(&types);
        let shelf = match () {
            _ if callable.is_variadic() || self.template(decl).is_some() || heads.contains(&sym::EMPTY) => {
                Shelf::Arity(arity)
            }
            _ if types.iter().all(is_exact) => Shelf::Types(&types),
            _ => Shelf::Heads(heads),
        };
        Some(shelf.key())
    }

    fn heads_of(&self, types: &[TypeId]) -> SmallVec<[Symbol; 4]> {
        types.iter().map(|&ty| self.head_of(ty)).collect()
    }

    /// `None` if more than the arguments' types has a say: a list's items, or the constraints at the call.
    pub fn call_shape(&self, has_receiver: bool, arguments: &[ExprRef<'a>]) -> Option<CallShape> {
        let shape = |argument: &ExprRef<'a>| match argument.kind {
            _ if argument.ty == TypeId::LIST || self.types.is_generic(argument.ty) => None,
            ExprKind::Constant(value) if value.scalar.is_integer() => Some(ArgumentShape::Integer(argument.ty, value)),
            ExprKind::Constant(_) => Some(ArgumentShape::Literal(argument.ty)),
            _ => Some(ArgumentShape::Value(argument.ty)),
        };
        Some(CallShape { has_receiver, arguments: arguments.iter().map(shape).collect::<Option<_>>()? })
    }

    pub fn earlier_choice(&mut self, id: IndexId, shape: &CallShape) -> Option<Choice<'a>> {
        self.overload_index(id).chosen.as_ref()?.get(shape).copied()
    }

    pub fn remember_choice(&mut self, id: IndexId, shape: CallShape, choice: Choice<'a>) {
        if let Some(chosen) = &mut self.overload_index(id).chosen {
            chosen.insert(shape, choice);
        }
    }
}
