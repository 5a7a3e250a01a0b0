//! Each question about one of the module's declarations is answered once, when it is first asked. That is also how cycles
//! are found.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::bodies::overload_index::OverloadIndex;
use super::derivatives::DerivedKey;
use super::items::contents::Contents;
use super::names::namesakes::{Namesakes, Sought};
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Attribute, Body, Conformance, Constraint, DeclId, DeclRef, Derivation, ExprRef, Field, Signature, Slot, TypeId,
};
use crate::lang::words::Places;
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;

/// `None` marks an answer that is being worked out now.
pub type Memo<T> = FxHashMap<DeclId, Option<T>>;

#[derive(Default)]
pub struct Memos<'a> {
    pub types: Memo<TypeId>,
    pub defaults: Memo<TypeId>,
    pub signatures: Memo<&'a Signature<'a>>,
    pub bases: Memo<&'a [TypeId]>,
    pub fields: Memo<&'a [Field]>,
    pub values: Memo<ExprRef<'a>>,
    pub bodies: Memo<&'a Body<'a>>,
    pub attributes: Memo<&'a [Attribute<'a>]>,
    pub conformances: Memo<&'a [Conformance<'a>]>,
    pub constraints: FxHashMap<DeclId, Vec<Constraint>>,
    pub supertypes: FxHashMap<(TypeId, Option<DeclId>), &'a [TypeId]>,
    /// Whether bases were asked for while they were being resolved, so that what is remembered may lack them.
    pub saw_open_bases: bool,
    /// The arguments with which an extension applies to a concrete type, if it does.
    pub extensions: FxHashMap<(DeclId, TypeId), Option<&'a [TypeId]>>,
    pub builtin_types: FxHashMap<Symbol, Option<TypeId>>,
    pub contents: FxHashMap<TypeId, Contents>,
    pub slots: FxHashMap<DeclId, Slot>,
    pub overload_groups: FxHashMap<(DeclId, Symbol, Option<TypeId>), Vec<DeclId>>,
    pub namesakes: FxHashMap<(Sought, Symbol), Namesakes<'a>>,
    pub overload_indices: Vec<OverloadIndex<'a>>,
    /// The structs and extensions that have been given a `Differential`.
    pub derived_types: FxHashSet<DeclId>,
    pub derived_functions: FxHashMap<DerivedKey, DeclId>,
    pub derivations: FxHashMap<DeclId, &'a Derivation<'a>>,
    /// How many declarations are being resolved now. Meanwhile a lookup may miss what they add.
    pub open_headers: usize,
    /// Uses of generic types whose constraints are still to be checked, each with its scope.
    pub obligations: Vec<(DeclRef<'a>, DeclId, Span)>,
    /// Modifiers that no declaration keeps, each with its scope and what it stood on.
    pub unchecked_modifiers: Vec<(DeclId, Modifiers<'a>, Places)>,
    /// How many declarations have been resolved with errors.
    pub failures: usize,
}

impl<'a> Checker<'_, 'a> {
    /// Works something out about `decl` once. Gives `None`, with a report, if it depends on itself.
    pub fn memoized<T: Copy>(
        &mut self,
        table: for<'m> fn(&'m mut Memos<'a>) -> &'m mut Memo<T>,
        decl: DeclId,
        work: impl FnOnce(&mut Checker<'_, 'a>) -> T,
    ) -> Option<T> {
        self.unit.memos.open_headers += 1;
        let result = self.memoized_code(table, decl, work);
        self.unit.memos.open_headers -= 1;
        result
    }

    /// The same for a body, which changes the meaning of no name outside it.
    pub fn memoized_code<T: Copy>(
        &mut self,
        table: for<'m> fn(&'m mut Memos<'a>) -> &'m mut Memo<T>,
        decl: DeclId,
        work: impl FnOnce(&mut Checker<'_, 'a>) -> T,
    ) -> Option<T> {
        let name = self[decl].name;
        match table(&mut self.unit.memos).get(&decl) {
            Some(&Some(known)) => return Some(known),
            Some(None) => {
                self.error(Code::Cycle, name.span, format!("`{}` is defined in terms of itself", self.text(name.name)));
                return None;
            }
            None => table(&mut self.unit.memos).insert(decl, None),
        };
        let errors = self.cx.reports.error_count();
        let result = self.inside(decl).nested(name.span, work);
        self.unit.memos.failures += usize::from(self.cx.reports.error_count() > errors);
        match result {
            Some(_) => table(&mut self.unit.memos).insert(decl, result),
            None => table(&mut self.unit.memos).remove(&decl),
        };
        result
    }

    /// Runs `work`, and takes back its reports. Gives its result only if none was an error.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (checkpoint, resolved) = (self.cx.reports.checkpoint(), self.unit.memos.failures);
        let result = work(self);
        // A declaration is resolved only once, so what was reported of one on the way must stay.
        if self.unit.memos.failures > resolved {
            return Some(result);
        }
        (!self.cx.reports.roll_back(checkpoint)).then_some(result)
    }
}
