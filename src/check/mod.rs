//! Semantic analysis: names, types, generics, overloads and constants, from the syntax tree to the typed tree.
//!
//! Declarations resolve on demand and in any order, so the library costs only what a shader names.

pub mod bodies;
mod dialects;
pub mod generics;
pub mod index;
pub mod items;
mod names;
mod rules;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub use generics::terms::fold_term;
pub use items::variables::Storage;
pub use rules::attribute_names;

use crate::diagnostics::{Code, Report};
use crate::hir::tree::{Body, Expr, ExprKind, ExprRef};
use crate::hir::types::{DeclRef, TypeId, Types};
use crate::limits;
use crate::source::{Span, Symbol};
use crate::syntax::Context;
use crate::syntax::modules::{Module, ModuleId};
use bodies::locals::Frame;
use items::declare::{Decl, DeclId};

/// What has been worked out about declarations so far. `None` marks one that is being worked out now.
type Memo<T, K = DeclId> = FxHashMap<K, Option<T>>;

#[derive(Default)]
struct Memos<'a> {
    types: Memo<TypeId>,
    signatures: Memo<&'a items::signatures::Signature<'a>>,
    bases: Memo<&'a [TypeId]>,
    fields: Memo<&'a [items::structs::Field]>,
    values: Memo<ExprRef<'a>>,
    bodies: Memo<&'a Body<'a>>,
    constants: Memo<Option<crate::lang::Constant>, DeclRef<'a>>,
    constraints: FxHashMap<DeclId, Vec<generics::constraints::Constraint>>,
    supertypes: FxHashMap<TypeId, &'a [TypeId]>,
    /// Whether bases were asked for while they were being resolved, so that what is remembered may lack them.
    saw_open_bases: bool,
    /// The arguments with which an extension applies to a concrete type.
    extensions: FxHashMap<(DeclId, TypeId), &'a [TypeId]>,
    witnesses: FxHashMap<DeclRef<'a>, Option<&'a Body<'a>>>,
    builtin_types: FxHashMap<Symbol, Option<TypeId>>,
    slots: FxHashMap<DeclId, items::structs::Slot>,
    overload_groups: FxHashMap<(DeclId, Symbol, Option<TypeId>), Vec<DeclId>>,
    self_initializing: FxHashMap<TypeId, bool>,
    sizes: FxHashMap<TypeId, (i64, i64)>,
    choices: FxHashMap<bodies::calls::Choice<'a>, names::lookup::Found<'a>>,
    exact_overloads: FxHashMap<(DeclId, Symbol), bodies::calls::ExactOverloads>,
    /// Uses of generic types whose constraints are still to be checked, each with its scope.
    obligations: Vec<(DeclRef<'a>, DeclId, Span)>,
    /// Modifiers that no declaration keeps, each with its scope and what it stood on.
    unchecked_modifiers: Vec<(DeclId, crate::syntax::ast::Modifiers<'a>, crate::lang::words::Places)>,
    /// How many declarations have been resolved with errors.
    failures: usize,
}

pub struct Checker<'a> {
    pub cx: Context<'a>,
    pub modules: Vec<Module<'a>>,
    pub decls: Vec<Decl<'a>>,
    pub types: Types<'a>,
    /// Kept only for an editor.
    pub index: Option<index::Index<'a>>,
    scopes: FxHashMap<(DeclId, Symbol), SmallVec<[DeclId; 2]>>,
    /// `using` declarations, by the scope that holds them.
    usings: FxHashMap<DeclId, Vec<DeclId>>,
    extension_members: FxHashMap<Symbol, Vec<DeclId>>,
    conforming_extensions: Vec<DeclId>,
    library_extensions: FxHashMap<(u16, u32), DeclId>,
    /// The library keys already parsed: a root and a name, or a member's name and its type's.
    loaded: FxHashSet<(Symbol, Symbol)>,
    /// For each module, the modules whose declarations it sees.
    visible: Vec<FxHashSet<ModuleId>>,
    /// The names of users' type aliases.
    aliases: FxHashSet<Symbol>,
    user_operators: bool,
    /// Whether any associated type has a `where` clause.
    constrained_associated_types: bool,
    /// Conformances being tested, which count as not holding meanwhile.
    testing: Vec<(DeclId, TypeId)>,
    memos: Memos<'a>,
    frame: Frame<'a>,
    depth: usize,
    /// How often `depth` met its limit.
    overruns: usize,
}

impl<'a> Checker<'a> {
    pub fn new(cx: Context<'a>, modules: Vec<Module<'a>>) -> Self {
        let mut checker = Checker {
            cx,
            modules,
            decls: Vec::new(),
            types: Types::default(),
            index: None,
            scopes: Default::default(),
            usings: Default::default(),
            extension_members: Default::default(),
            conforming_extensions: Vec::new(),
            library_extensions: Default::default(),
            loaded: Default::default(),
            visible: Vec::new(),
            aliases: Default::default(),
            user_operators: false,
            constrained_associated_types: false,
            testing: Vec::new(),
            memos: Memos::default(),
            frame: Frame::new(items::declare::USER_ROOT, ModuleId(0)),
            depth: 0,
            overruns: 0,
        };
        checker.declare_modules();
        checker
    }

    pub fn text(&self, name: Symbol) -> &str {
        &self.cx.names[name]
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.cx.reports.add(code, span, message)
    }

    fn unsupported(&mut self, span: Span, what: impl std::fmt::Display) -> ExprRef<'a> {
        self.cx.reports.push(Report::unsupported(span, what));
        self.broken(span)
    }

    /// Reports an error, and gives the expression that silences what follows from it.
    fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> ExprRef<'a> {
        self.error(code, span, message);
        self.broken(span)
    }

    fn broken(&self, span: Span) -> ExprRef<'a> {
        self.node(ExprKind::Error, TypeId::ERROR, span)
    }

    fn node(&self, kind: ExprKind<'a>, ty: TypeId, span: Span) -> ExprRef<'a> {
        self.place_node(kind, ty, span, false)
    }

    fn place_node(&self, kind: ExprKind<'a>, ty: TypeId, span: Span, mutable: bool) -> ExprRef<'a> {
        self.cx.arena.alloc(Expr { kind, ty, span, mutable })
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.cx.arena.alloc_slice_copy(items) }
    }

    /// Runs `work` one level deeper, unless that would pass the limit.
    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        // A recursion that branches would meet the limit exponentially often, so after many overruns nothing more is tried.
        if self.depth >= limits::NESTING || self.overruns > limits::NESTING {
            self.overruns += 1;
            if !self.cx.reports.list.iter().any(|report| report.code == Code::Limit) {
                self.cx.reports.push(Report::limit(span, "this code nests too deeply", limits::NESTING));
            }
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    /// Runs `work` as if written inside `decl`, whatever is being checked now.
    pub fn within<T>(&mut self, decl: DeclId, work: impl FnOnce(&mut Self) -> T) -> T {
        let inner = Frame::new(decl, self[decl].module);
        let outer = std::mem::replace(&mut self.frame, inner);
        let result = work(self);
        self.frame = outer;
        result
    }

    /// Works something out about `decl` once. Gives `None`, with a report, if it depends on itself.
    fn memoized<T: Copy>(
        &mut self,
        table: for<'m> fn(&'m mut Memos<'a>) -> &'m mut Memo<T>,
        decl: DeclId,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let name = self[decl].name;
        match table(&mut self.memos).get(&decl) {
            Some(&Some(known)) => return Some(known),
            Some(None) => {
                self.error(Code::Cycle, name.span, format!("`{}` is defined in terms of itself", self.text(name.name)));
                return None;
            }
            None => table(&mut self.memos).insert(decl, None),
        };
        let errors = self.cx.reports.error_count();
        let result = self.nested(name.span, |this| this.within(decl, work));
        self.memos.failures += usize::from(self.cx.reports.error_count() > errors);
        match result {
            Some(_) => table(&mut self.memos).insert(decl, result),
            None => table(&mut self.memos).remove(&decl),
        };
        result
    }
}

impl<'a> std::ops::Index<DeclId> for Checker<'a> {
    type Output = Decl<'a>;

    fn index(&self, decl: DeclId) -> &Decl<'a> {
        &self.decls[decl.index()]
    }
}
