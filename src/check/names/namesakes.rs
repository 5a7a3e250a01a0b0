//! All that one name means in one place. The answer is kept, so that a name with many overloads costs them only once.

use super::lookup::{Candidates, Found};
use crate::check::Checker;
use crate::check::bodies::overload_index::IndexId;
use crate::hir::{DeclId, DeclKind, TypeId};
use crate::source::Symbol;

/// The nearest first. If that one is a function, all are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Namesakes<'a> {
    pub found: &'a [Found<'a>],
    /// A set that is kept has an index.
    pub index: Option<IndexId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sought {
    /// Without a dot, from any declaration in this scope.
    Around(DeclId),
    /// The same for operators that are no members.
    Operator {
        around: DeclId,
        is_postfix: bool,
    },
    InNamespace(DeclId),
    Member(TypeId),
}

impl<'a> Checker<'_, 'a> {
    /// For one use.
    pub fn namesakes(&self, mut found: Candidates<'a>) -> Namesakes<'a> {
        found.sort_by_key(|it| it.distance);
        if found.first().is_some_and(|it| self[it.target.decl].is_overloadable()) {
            found.retain(|it| self[it.target.decl].is_overloadable());
        }
        Namesakes { found: self.slice(&found), index: None }
    }

    /// Whether nothing that could change the answer to a question is in doubt, so that the answer can be kept.
    pub fn is_settled(&self) -> bool {
        self.unit.memos.open_headers == 0 && self.unit.testing.is_empty() && !self.frame.synthetic
    }

    /// `find` runs once for each `sought` and name, as soon as all is settled.
    pub fn kept_namesakes(
        &mut self,
        sought: Option<Sought>,
        name: Symbol,
        find: impl FnOnce(&mut Self) -> Candidates<'a>,
    ) -> Namesakes<'a> {
        let Some(sought) = sought.filter(|_| self.is_settled()) else {
            let found = find(self);
            return self.namesakes(found);
        };
        if let Some(&kept) = self.unit.memos.namesakes.get(&(sought, name)) {
            return kept;
        }
        let found = find(self);
        let mut namesakes = self.namesakes(found);
        namesakes.index = self.new_overload_index(namesakes.found);
        self.unit.memos.namesakes.insert((sought, name), namesakes);
        namesakes
    }

    /// The scope around `start`, if the name means the same from every declaration in it.
    pub fn shared_scope(&self, start: DeclId, name: Symbol) -> Option<DeclId> {
        let around = self[start].parent;
        let adds_nothing = matches!(self[start].kind, DeclKind::Function(_))
            && self.listed(start, name).is_empty()
            && !self.unit.usings.contains_key(&start);
        // A function's `where` clause can give a generic type more members.
        (adds_nothing && self[around].generics.is_empty()).then_some(around)
    }

    pub fn members_named(&mut self, ty: TypeId, name: Symbol) -> Namesakes<'a> {
        let sought = (!self.types.is_generic(ty)).then_some(Sought::Member(ty));
        self.kept_namesakes(sought, name, |this| this.lookup_member(ty, name))
    }
}
