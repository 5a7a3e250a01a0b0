//! Semantic analysis of one module: names, types, generics, overloads and constants, from its syntax to its `hir`.
//!
//! What it imports is finished, and only read. Its own declarations resolve on demand and in any order.

mod bodies;
mod derivatives;
mod dialects;
mod facts;
mod finish;
mod generics;
mod index;
mod items;
mod names;
mod queries;
mod rules;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use index::{Index, Meaning, Occurrence};
pub use rules::attribute_names;

use crate::diagnostics::{Code, Report};
use crate::hir::{DeclId, Expr, ExprKind, ExprRef, Key, ModuleId, Origin, Program, Summary, TypeId, Visibility, Work};
use crate::lang::{Dialect, Language};
use crate::source::Span;
use crate::syntax::{Context, ast};
use bodies::locals::Frame;
use items::declare::Draft;
use queries::Memos;

/// The module being checked.
struct Unit<'a> {
    id: ModuleId,
    syntax: ast::Module<'a>,
    /// How each of its declarations is written.
    drafts: Vec<Draft<'a>>,
    /// What it lists itself. Its extensions are under the empty head until their types are known.
    listed: FxHashMap<Key, SmallVec<[DeclId; 2]>>,
    /// What the modules that it sees list, for the keys asked so far.
    imported: RefCell<FxHashMap<Key, &'a [DeclId]>>,
    /// `using` declarations, by the scope that holds them.
    usings: FxHashMap<DeclId, Vec<DeclId>>,
    /// Its qualifiers that stand alone.
    defaults: Vec<DeclId>,
    /// For the struct of a block's members, the block.
    blocks: FxHashMap<DeclId, DeclId>,
    /// Whether it or a module that it sees has an operator of its own.
    sees_operators: bool,
    /// Whether any associated type that it can meet has a `where` clause.
    meets_constrained_types: bool,
    /// Conformances being tested, which count as not holding meanwhile.
    testing: Vec<(DeclId, TypeId)>,
    /// How often a question was answered by what is known so far, because it led back to itself. An answer that rests
    /// on such a guess isn't kept.
    guesses: usize,
    /// How many declarations' constraints are being resolved.
    open_constraints: usize,
    open_supertypes: Vec<generics::conformance::OpenSupertypes<'a>>,
    /// The functions whose attributes give rules for derivatives, until those are resolved.
    rule_bearers: Vec<DeclId>,
    templates: dialects::hlsl::templates::Templates<'a>,
    literals: dialects::literals::Literals<'a>,
    offsets: dialects::hlsl::offsets::VaryingOffsets,
    matrix_orders: dialects::glsl::MatrixOrders,
    memos: Memos<'a>,
    work: Work<'a>,
    /// Kept only for an editor.
    index: Option<Index<'a>>,
}

/// A place in the module, from which names are looked up and constraints hold. Each declaration and each body gets one.
struct Checker<'c, 'a> {
    program: &'c mut Program<'a>,
    cx: &'c mut Context<'a>,
    unit: &'c mut Unit<'a>,
    frame: Frame<'a>,
}

/// Adds the module to the program, whether or not it is right.
pub fn check_module<'a>(
    program: &mut Program<'a>,
    context: &mut Context<'a>,
    syntax: ast::Module<'a>,
    origin: Origin,
    index: &mut Option<Index<'a>>,
) -> ModuleId {
    let id = program.open(origin, summary_of(&syntax));
    let mut unit = Unit {
        id,
        syntax,
        drafts: Vec::new(),
        listed: FxHashMap::default(),
        imported: RefCell::default(),
        usings: FxHashMap::default(),
        defaults: Vec::new(),
        blocks: FxHashMap::default(),
        sees_operators: false,
        meets_constrained_types: false,
        testing: Vec::new(),
        guesses: 0,
        open_constraints: 0,
        open_supertypes: Vec::new(),
        rule_bearers: Vec::new(),
        templates: Default::default(),
        literals: Default::default(),
        offsets: Default::default(),
        matrix_orders: Default::default(),
        memos: Memos::default(),
        work: Work::default(),
        index: index.take(),
    };
    let mut checker = Checker { program, cx: context, unit: &mut unit, frame: Frame::new(DeclId::root(id)) };
    checker.declare_module();
    checker.file_extensions();
    checker.resolve_rules();
    checker.requalify_globals();
    if !checker.root().in_library() {
        checker.check_rules();
        checker.probe_templates();
    }
    checker.finish();
    *index = unit.index;
    id
}

/// As far as the syntax tells.
fn summary_of(syntax: &ast::Module<'_>) -> Summary {
    let settings = &syntax.settings;
    let is_strict = syntax.is_named || settings.language_version >= 2025;
    Summary {
        language: match settings {
            _ if settings.glsl => Language::Glsl,
            _ if settings.hlsl => Language::Hlsl,
            _ => Language::Slang,
        },
        language_version: settings.language_version,
        stage: settings.stage,
        default_visibility: if is_strict { Visibility::Internal } else { Visibility::Public },
        end: Span::new(syntax.first_file.end, syntax.first_file.end),
        is_request: settings.is_request,
        invariant_outputs: settings.invariant_outputs,
        vulkan_memory_model: settings.vulkan_memory_model,
        ..Summary::default()
    }
}

impl<'a> Checker<'_, 'a> {
    /// A checker for what is written inside `decl`.
    fn inside(&mut self, decl: DeclId) -> Checker<'_, 'a> {
        Checker { program: self.program, cx: self.cx, unit: self.unit, frame: Frame::new(decl) }
    }

    fn root(&self) -> DeclId {
        DeclId::root(self.unit.id)
    }

    fn is_own(&self, decl: DeclId) -> bool {
        decl.module == self.unit.id
    }

    fn dialect(&self) -> &'static Dialect {
        self.dialect_of(self.frame.scope)
    }

    fn language_version(&self) -> u32 {
        self[self.frame.scope.module].summary.language_version
    }

    #[cold]
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.cx.reports.add(code, span, message)
    }

    #[cold]
    fn unsupported(&mut self, span: Span, what: impl std::fmt::Display) -> ExprRef<'a> {
        self.cx.reports.push(Report::unsupported(span, what));
        self.broken(span)
    }

    /// Reports an error, and gives the expression that silences what follows from it.
    #[cold]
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
        self.arena.alloc(Expr { kind, ty: self.types.unqualified(ty), span, mutable })
    }
}

impl<'a> std::ops::Deref for Checker<'_, 'a> {
    type Target = Program<'a>;

    fn deref(&self) -> &Program<'a> {
        self.program
    }
}
