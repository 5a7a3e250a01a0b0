//! Function bodies and their locals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::Handler;
use super::expressions::Term;
use crate::check::Checker;
use crate::check::generics::packs::Expansion;
use crate::check::index::Meaning;
use crate::check::items::declare::Written;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Body, DeclId, DeclKind, ExprKind, ExprRef, Local, LocalId, Parameter, Passing, Stmt, Target, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::{Ident, Span, Symbol, sym};
use crate::syntax::ast;

#[derive(Clone, Copy)]
pub enum Binding {
    Local(LocalId),
    /// A `static` local.
    Decl(DeclId),
}

#[derive(Clone, Copy)]
pub struct Breakable {
    pub target: Target,
    pub label: Option<Symbol>,
    pub is_loop: bool,
}

/// A local, with what only the checker needs of it.
#[derive(Clone, Copy)]
pub struct LocalState<'a> {
    pub local: Local,
    pub mutable: bool,
    /// The value of a `const`.
    pub value: Option<ExprRef<'a>>,
    /// For an interface's value or an associated type's: the value that decides which type it holds.
    pub opened_from: Option<ExprRef<'a>>,
}

/// The state of checking one declaration.
pub struct Frame<'a> {
    pub scope: DeclId,
    pub locals: Vec<LocalState<'a>>,
    /// The innermost binding of each name, as an index into `bound`.
    names: FxHashMap<Symbol, usize>,
    /// Each binding in order, with the one that it hides.
    bound: Vec<(Ident, Binding, Option<usize>)>,
    block_start: usize,
    /// The names that have outlived their `for`.
    leaked: FxHashSet<Span>,
    pub breakables: Vec<Breakable>,
    pub targets: u32,
    /// `None` in a lambda until its first `return`.
    pub result: Option<TypeId>,
    pub in_defer: bool,
    pub throws: Option<TypeId>,
    pub handlers: Vec<Handler>,
    /// The call that follows the innermost `try`.
    pub tried: Option<Span>,
    pub expansion: Option<Box<Expansion<'a>>>,
    /// Packs that an enclosing `__packBranch` has tested.
    pub nonempty: Vec<TypeId>,
    /// Generated code, which sees private members and draws no warnings.
    pub synthetic: bool,
    /// Optional constraints that an enclosing `if (T is I)` has tested.
    pub proven: Vec<(TypeId, TypeId)>,
    /// In the arguments of a user's generic, a type such as `vector<Unknown, 0>` may be a mere label. Lowering refuses
    /// a value of it.
    pub only_names_types: bool,
    pub unknown_names: FxHashSet<Symbol>,
    /// For a lambda: the frame around it, and what it has captured from there.
    pub enclosing: Option<Box<Frame<'a>>>,
    pub captures: Vec<(Symbol, ExprRef<'a>)>,
}

impl Frame<'_> {
    pub fn new(scope: DeclId) -> Self {
        Frame {
            scope,
            locals: Vec::new(),
            names: Default::default(),
            bound: Vec::new(),
            block_start: 0,
            leaked: Default::default(),
            breakables: Vec::new(),
            targets: 0,
            result: None,
            in_defer: false,
            throws: None,
            handlers: Vec::new(),
            tried: None,
            expansion: None,
            nonempty: Vec::new(),
            synthetic: false,
            proven: Vec::new(),
            only_names_types: false,
            unknown_names: Default::default(),
            enclosing: None,
            captures: Vec::new(),
        }
    }

    /// Where the innermost local of that name is declared, here or around a lambda, and what it is.
    pub fn meaning_of(&self, name: Symbol) -> Option<(Span, Meaning)> {
        let Some(&index) = self.names.get(&name) else { return self.enclosing.as_ref()?.meaning_of(name) };
        Some(match self.bound[index] {
            (name, Binding::Local(local), _) => (name.span, Meaning::Local(self.locals[local.index()].local.ty)),
            (name, Binding::Decl(decl), _) => (name.span, Meaning::Decl(decl)),
        })
    }

    pub fn local_named(&self, name: Symbol) -> Option<LocalId> {
        match self.bound[*self.names.get(&name)?].1 {
            Binding::Local(local) => Some(local),
            Binding::Decl(_) => None,
        }
    }

    pub fn local_names(&self) -> impl Iterator<Item = Symbol> {
        self.names.keys().copied()
    }
}

impl<'a> Checker<'_, 'a> {
    /// `None` for a declaration without one.
    pub fn own_body(&mut self, decl: DeclId) -> Option<&'a Body<'a>> {
        let Written::Function(&ast::Function { name, body: Some(block), .. }) = self.written(decl) else {
            return *self.unit.memos.bodies.get(&decl)?;
        };
        if self.is_uncalled(decl) {
            return None;
        }
        self.memoized_code(|memos| &mut memos.bodies, decl, |this| this.check_body(decl, name, block))
    }

    fn check_body(&mut self, decl: DeclId, name: Ident, block: ast::StmtRef<'a>) -> &'a Body<'a> {
        let signature = self.signature(decl);
        let this_type = self.owner_of(decl).map(|owner| self.this_type(owner));
        let this_name = Ident { name: sym::THIS, ..name };
        let infers_mutation = self.may_change_this(decl);
        if let Some((passing, ty)) = signature.this.zip(this_type) {
            self.bind_local(this_name, ty, passing != Passing::In || infers_mutation);
        }
        self.bind_parameters(signature.params);
        self.frame.result = Some(signature.result);
        self.frame.throws = signature.throws;
        let Some(ty) = this_type.filter(|_| name.name == sym::INIT) else {
            let statement = self.statement(block);
            if infers_mutation {
                self.settle_this(decl);
            }
            return self.finish_body(&[statement]);
        };
        let start = self.field_defaults(ty, name.span);
        let this = self.bind_local(this_name, ty, true);
        let statements = [
            Stmt::Declare(this, Some(start)),
            self.statement(block),
            Stmt::Return(Some(self.local_value(this, name.span))),
        ];
        self.finish_body(&statements)
    }

    pub fn bind_parameters(&mut self, params: &[Parameter]) {
        for param in params {
            let local = self.bind_local(param.name, param.ty, !param.flags.intersects(Flags::CONST | Flags::CONSTREF));
            self.frame.locals[local.index()].local.flags = param.flags;
        }
    }

    pub fn finish_body(&mut self, statements: &[Stmt<'a>]) -> &'a Body<'a> {
        self.arena.alloc(Body {
            locals: self.arena.alloc_slice_fill_iter(self.frame.locals.iter().map(|it| it.local)),
            statements: self.slice(statements),
        })
    }

    pub fn add_local(&mut self, name: Ident, ty: TypeId, mutable: bool) -> LocalId {
        let local = Local { name, ty, writes: 0, flags: Flags::empty(), needs_constant: false };
        self.frame.locals.push(LocalState { local, mutable, value: None, opened_from: None });
        LocalId(self.frame.locals.len() as u32 - 1)
    }

    pub fn bind_local(&mut self, name: Ident, ty: TypeId, mutable: bool) -> LocalId {
        let local = self.add_local(name, ty, mutable);
        self.bind(name, Binding::Local(local));
        local
    }

    /// Brings a local's name into scope.
    pub fn reveal(&mut self, local: LocalId) {
        self.bind(self.frame.locals[local.index()].local.name, Binding::Local(local));
    }

    pub fn bind(&mut self, name: Ident, binding: Binding) {
        let hidden = self.frame.names.insert(name.name, self.frame.bound.len());
        self.frame.bound.push((name, binding, hidden));
        if name.name != sym::THIS {
            self.record_local(name);
        }
        if let Some(earlier) = hidden.filter(|&earlier| earlier >= self.frame.block_start && name.name != sym::EMPTY)
            && !self.frame.leaked.contains(&self.frame.bound[earlier].0.span)
        {
            let message = format!("`{}` is declared twice", self.text(name.name));
            let earlier = self.frame.bound[earlier].0.span;
            self.error(Code::Redefinition, name.span, message).label(earlier, "first declared here");
        }
    }

    /// Before HLSL 2021, what a `for` declares lasts to the end of the block around it.
    pub fn leaks_counters(&self) -> bool {
        self.cx.options.dxc_rules.is_some_and(|it| it.version < 2021) && self.dialect().has_cpp_names
    }

    /// Runs `work`, whose locals may hide those of this block and be hidden by later ones.
    pub fn leaking<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.frame.bound.len();
        let outer = std::mem::replace(&mut self.frame.block_start, first);
        let result = work(self);
        self.frame.leaked.extend(self.frame.bound[first..].iter().map(|it| it.0.span));
        self.frame.block_start = outer;
        result
    }

    /// Runs `work` in a block, whose locals end with it.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.block_start, self.frame.bound.len());
        let result = work(self);
        for (name, _, hidden) in self.frame.bound.drain(self.frame.block_start..).rev() {
            match hidden {
                Some(hidden) => self.frame.names.insert(name.name, hidden),
                None => self.frame.names.remove(&name.name),
            };
        }
        self.frame.block_start = outer;
        result
    }

    pub fn local_value(&self, local: LocalId, span: Span) -> ExprRef<'a> {
        let LocalState { local: Local { ty, .. }, mutable, .. } = self.frame.locals[local.index()];
        self.place_node(ExprKind::Local(local), ty, span, mutable)
    }

    pub fn local_term(&mut self, name: Ident) -> Option<Term<'a>> {
        let Some(&index) = self.frame.names.get(&name.name) else { return self.capture(name).map(Term::Value) };
        let (declared, binding, _) = self.frame.bound[index];
        let value = match binding {
            Binding::Local(local) => {
                // A counter that is used after its loop must stay a variable, so that loop can't be unrolled.
                self.frame.locals[local.index()].local.writes += u32::from(self.frame.leaked.contains(&declared.span));
                self.local_value(local, name.span)
            }
            Binding::Decl(decl) => {
                let target = self.identity(decl);
                self.global(target, name.span)
            }
        };
        Some(Term::Value(value))
    }

    /// Lets `build` use a value several times though it is evaluated once.
    pub fn with_temporary(
        &mut self,
        value: ExprRef<'a>,
        build: impl FnOnce(&mut Self, ExprRef<'a>) -> ExprRef<'a>,
    ) -> ExprRef<'a> {
        let local = self.add_local(Ident { name: sym::EMPTY, span: value.span }, value.ty, false);
        let result = build(self, self.local_value(local, value.span));
        self.node(ExprKind::Let(local, value, result), result.ty, result.span)
    }

    /// Everything that follows from naming a declaration.
    pub fn note_use(&mut self, decl: DeclId, name: Ident) {
        if !name.span.is_users() {
            return;
        }
        if !matches!(self[decl].kind, DeclKind::BlockMember(_)) {
            self.record_decl(name.span, decl);
        }
        self.require_access(decl, name);
        self.check_stage_of_use(decl, name.span);
        if self[decl].flags.contains(Flags::DEPRECATED) {
            self.report_deprecation(decl, name.span);
        }
    }

    fn report_deprecation(&mut self, decl: DeclId, span: Span) {
        let name = self.name_of(decl);
        if let Some(version) =
            self.attribute_number(decl, Attr::RemovedSince).filter(|&it| it <= self.language_version().into())
        {
            self.error(Code::UnknownName, span, format!("`{name}` was removed in language version {version}"));
        } else if let Some(reason) = self.resolved_attribute(decl, Attr::Deprecated).and_then(|it| it.text(0)) {
            self.error(Code::Deprecated, span, format!("`{name}` is deprecated: {reason}"));
        }
    }
}
