//! From the typed tree to the IR, on demand from the entry points, substituting generic arguments.

mod assembly;
mod builtins;
mod bytes;
mod calls;
mod constants;
mod cooperative;
mod debugging;
mod declarations;
mod derivatives;
mod dynamic;
mod entries;
mod errors;
mod expressions;
mod globals;
mod heaps;
mod inline_spirv;
mod narrowing;
mod opengl;
mod packs;
mod places;
mod profiles;
mod qualifiers;
mod statements;
mod stored;
mod types;
mod unroll;

use rustc_hash::FxHashMap;

pub use declarations::declarations;

use crate::diagnostics::{Code, Report, Reports};
use crate::hir::questions::*;
use crate::hir::{self, DeclId, DeclRef, LIBRARY, Local, Stmt, TypeId};
use crate::ir::{Builder, Entry, FunctionId, ResourceId, Ty, Value, check_recursion};
use crate::lang::{Profile, Stage, Target};
use crate::layout::{LayoutOptions, Layouts};
use crate::limits;
use crate::link::{Linked, Resolver};
use crate::source::Span;

/// A statement or a call costs about as much time and memory as this many instructions.
const STEP_SIZE: usize = 4;
/// Room that isn't used costs nothing, and growing into it would copy.
const USUAL_VALUES: usize = 1536;

pub struct LowerOptions<'t> {
    pub target: &'t Target,
    pub layout: LayoutOptions,
    pub precise_floats: bool,
    pub emulates_cooperative_vectors: bool,
    pub platform: crate::lang::Platform,
    pub debug_info: bool,
    pub describes_variables: bool,
    pub reports_checkpoints: bool,
}

pub struct Lowered {
    pub builder: Builder,
    pub layouts: Layouts,
    pub entries: Vec<Entry>,
    /// The block whose fields are the global shader parameters.
    pub parameters: ResourceId,
    pub bindless_set: u32,
}

/// The state of lowering one function.
struct Frame<'a> {
    instance: DeclRef<'a>,
    declared: &'a [Local],
    /// A local's address, or its value if it is never written.
    locals: Vec<Option<Value>>,
    /// Locals of a `switch`, whose variables are made before it.
    hoisted: rustc_hash::FxHashSet<crate::hir::LocalId>,
    targets: Vec<statements::Exits>,
    deferred: Vec<&'a Stmt<'a>>,
    /// The place of the innermost compound assignment.
    current: Option<places::Place<'a>>,
    returns_place: bool,
    /// It stands for a requirement that needn't be met by a differentiable member.
    is_maybe_differentiable: bool,
    /// What the function returns, if it can throw.
    outcome: Option<Ty>,
    /// The element that the innermost `expand` has come to.
    element: Option<usize>,
    /// The user's code that first led here.
    site: Span,
    depth: usize,
}

struct Lowerer<'l, 'a> {
    hir: Resolver<'l, 'a>,
    linked: &'l Linked,
    options: &'l LowerOptions<'l>,
    b: Builder,
    layouts: Layouts,
    types: FxHashMap<TypeId, Option<Ty>>,
    /// For a result and an error.
    outcomes: FxHashMap<(Ty, Ty), Ty>,
    /// The stage of the entry point that leads here, if any code asks.
    stage: Option<Stage>,
    mode: derivatives::Mode,
    functions: FxHashMap<calls::Instance<'a>, FunctionId>,
    queue: std::collections::VecDeque<calls::Job<'a>>,
    globals: FxHashMap<DeclRef<'a>, globals::Global>,
    /// The variables of the constants that only the device can work out.
    computed_constants: Vec<crate::ir::GlobalId>,
    uniforms: FxHashMap<DeclId, u32>,
    enums: FxHashMap<DeclRef<'a>, crate::ir::EnumId>,
    opengl_structs: Vec<Ty>,
    /// The instances of `DifferentialPair`.
    pair_types: Vec<Ty>,
    /// How many fields each struct has, with those of the structs in it.
    nested_fields: FxHashMap<Ty, usize>,
    parameters: ResourceId,
    bindless_set: u32,
    dynamic: dynamic::Dynamic<'a>,
    narrowing: narrowing::Narrowing,
    nesting: usize,
    /// Work so far that may have left no instruction. `None` once the code has grown too large.
    steps: Option<usize>,
    frame: Frame<'a>,
}

pub fn lower(
    program: &hir::Program<'_>,
    linked: &Linked,
    options: &LowerOptions<'_>,
    reports: &mut Reports,
) -> Lowered {
    let mut lowerer = Lowerer::new(Resolver::new(program, reports), linked, options);
    let outside = lowerer.b.open();
    let entries = lowerer.entries();
    for asked in &linked.conformances {
        lowerer.b.span = asked.span;
        lowerer.inhabit(asked.interface, asked.ty);
    }
    lowerer.b.close(outside);
    // A type that contains itself or is too large has lost its fields, so code that uses it can't be lowered.
    if !lowerer.has_reported(Code::Cycle) && !lowerer.has_reported(Code::Limit) {
        lowerer.lower_all(&entries);
        lowerer.number_stored_cases();
    }
    lowerer.bind_heaps_as_dxc();
    lowerer.order_constants();
    if options.target.profile == Profile::Restrictive {
        lowerer.find_code_behind_interfaces(&entries);
    }
    lowerer.note_constant_parts();
    let Lowerer { b: builder, layouts, parameters, bindless_set, .. } = lowerer;
    check_recursion(&builder, reports);
    Lowered { builder, layouts, entries, parameters, bindless_set }
}

impl<'a> Frame<'a> {
    /// For code that is in no function of the source.
    fn outside(site: Span, depth: usize) -> Self {
        Frame::new(DeclRef::plain(DeclId::root(LIBRARY)), &[], site, depth)
    }

    fn new(instance: DeclRef<'a>, declared: &'a [Local], site: Span, depth: usize) -> Self {
        let locals = vec![None; declared.len()];
        Frame {
            instance,
            declared,
            locals,
            hoisted: Default::default(),
            targets: Vec::new(),
            deferred: Vec::new(),
            current: None,
            returns_place: false,
            is_maybe_differentiable: false,
            outcome: None,
            element: None,
            site,
            depth,
        }
    }
}

impl<'l, 'a> Lowerer<'l, 'a> {
    fn new(hir: Resolver<'l, 'a>, linked: &'l Linked, options: &'l LowerOptions<'l>) -> Self {
        let mut b = Builder::default();
        b.values.reserve(USUAL_VALUES);
        b.precise = options.precise_floats;
        b.emulates_cooperative_vectors = options.emulates_cooperative_vectors;
        b.derivatives.reports_storage = options.reports_checkpoints;
        b.vulkan_memory_model = hir.modules().any(|module| hir[module].summary.vulkan_memory_model);
        Lowerer {
            layouts: Layouts::new(options.layout.clone()),
            hir,
            linked,
            options,
            b,
            types: Default::default(),
            outcomes: Default::default(),
            stage: None,
            mode: derivatives::Mode::Plain,
            functions: Default::default(),
            queue: Default::default(),
            globals: Default::default(),
            computed_constants: Vec::new(),
            uniforms: Default::default(),
            enums: Default::default(),
            opengl_structs: Vec::new(),
            pair_types: Vec::new(),
            nested_fields: Default::default(),
            parameters: ResourceId(0),
            bindless_set: 0,
            dynamic: Default::default(),
            narrowing: Default::default(),
            nesting: 0,
            steps: Some(0),
            frame: Frame::outside(Span::default(), 0),
        }
    }

    fn has_reported(&self, code: Code) -> bool {
        self.hir.reports.has_errors() && self.hir.reports.list.iter().any(|report| report.code == code)
    }

    /// Lowers each function that has been called, and each case of each dispatch. Either may ask for more of both.
    fn lower_all(&mut self, entries: &[Entry]) {
        while self.hir.reports.error_count() <= limits::ERRORS {
            if let Some(job) = self.queue.pop_front() {
                self.run(job);
            } else if self.has_reported(Code::Limit)
                || !(self.lower_next_case() || self.find_stored_interfaces(entries))
            {
                return;
            }
        }
    }

    /// The place being lowered, or the user's call if that is in the library.
    fn blame(&self) -> Span {
        self.b.span.or(self.frame.site)
    }

    /// How large the code has grown, in instructions or their like.
    fn size(&self) -> usize {
        self.steps.map_or(usize::MAX, |steps| steps + self.b.values.len())
    }

    /// Counts one more piece of code, and says whether there is room for it.
    fn take_step(&mut self) -> bool {
        if self.steps.is_some() && self.size() > limits::INSTRUCTIONS {
            let limit = format!("{} instructions", limits::INSTRUCTIONS);
            let report = Report::limit(self.blame(), "the code grows too large here", limit);
            self.hir.reports.push(report);
            self.steps = None;
        }
        self.steps.as_mut().map(|steps| *steps += STEP_SIZE).is_some()
    }

    /// Reports a fault, and gives a value of `ty` so that lowering can go on.
    fn refuse(&mut self, report: Report, ty: Ty) -> Value {
        self.hir.reports.push(report);
        self.b.undefined(ty)
    }

    fn fail(&mut self, code: Code, message: impl Into<String>, ty: Ty) -> Value {
        self.refuse(Report::new(code, self.blame(), message), ty)
    }

    fn concrete(&mut self, ty: TypeId) -> TypeId {
        let ty = self.hir.substitute(ty, self.frame.instance);
        self.frame.element.map_or(ty, |index| self.hir.at_element(ty, index))
    }

    fn concrete_ref(&mut self, target: DeclRef<'a>) -> DeclRef<'a> {
        let target = self.hir.substitute_ref(target, self.frame.instance);
        let Some(index) = self.frame.element else { return target };
        let args: Vec<_> = target.args.iter().map(|&arg| self.hir.at_element(arg, index)).collect();
        DeclRef { args: self.hir.slice(&args), ..target }
    }

    /// Lowers something that was written under other generic arguments.
    fn under<T>(&mut self, instance: DeclRef<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let inner = Frame::new(instance, &[], self.blame(), self.frame.depth);
        let outer = std::mem::replace(&mut self.frame, inner);
        let result = work(self);
        self.frame = outer;
        result
    }
}
