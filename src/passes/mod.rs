//! Rewrites of the IR, one a file, and their order.
//!
//! [`PROGRAM`] works on all that was lowered. Then each entry point gets its own copy of the code. [`LEGALIZE`] makes
//! each origin plain to see, and judges the result. It decides nothing by `-O` or `-g`, so a shader has one verdict at
//! every level. [`OPTIMIZE`] only makes valid code smaller.

mod base_level;
mod choice;
mod connect;
mod dead_code;
mod differentiate;
mod existentials;
mod exits;
mod in_place;
mod inline;
mod needs;
mod objects;
mod promote;
mod qualifiers;
mod settle;
mod simplify;
mod statics;
mod uniforms;

use rustc_hash::FxHashSet;

pub use dead_code::Liveness;

use crate::diagnostics::Reports;
use crate::interface::Interface;
use crate::ir::{Builder, Function, FunctionId, Inspector, Kind, Value};
use crate::lang::Target;
use crate::layout::Layouts;
use crate::validate::{self, Subject};

pub struct Pass<Run> {
    pub name: &'static str,
    pub run: Run,
    /// What it guarantees to leave none of, which the verifier checks.
    pub removes: Option<Kind>,
}

impl<Run: Copy> Pass<Run> {
    pub const fn new(name: &'static str, run: Run) -> Self {
        Pass { name, run, removes: None }
    }

    pub const fn removing(self, kind: Kind) -> Self {
        Pass { removes: Some(kind), ..self }
    }
}

/// Of the whole program, as lowering leaves it.
type ProgramPass = Pass<fn(&mut Builder, &Layouts, &mut Reports)>;
type EntryPass = Pass<fn(&mut Passes<'_>, &mut Interface)>;

pub const PROGRAM: &[ProgramPass] = &[
    ProgramPass::new("existentials", existentials::run).removing(existentials::is_abstract),
    ProgramPass::new("differentiate", differentiate::run).removing(differentiate::is_mark),
];

const EXITS: EntryPass = EntryPass::new("exits", exits::run);
const STATICS: EntryPass = EntryPass::new("statics", statics::run);
const SIMPLIFY: EntryPass = EntryPass::new("simplify", simplify::run).removing(simplify::uses_an_alias);

pub const LEGALIZE: &[EntryPass] = &[
    EntryPass::new("inline_needed", inline::needed).removing(inline::is_illegal_call),
    EntryPass::new("in_place", in_place::run),
    EXITS,
    STATICS,
    SIMPLIFY,
    EntryPass::new("split_uniforms", uniforms::run).removing(uniforms::is_mixed_load),
    EntryPass::new("settle_origins", settle::origins),
    EntryPass::new("qualify", qualifiers::run).removing(qualifiers::is_qualifier),
    EntryPass::new("objects", objects::run).removing(objects::is_marker),
    EntryPass::new("connect_interface", connect::run).removing(connect::uses_a_stand_in),
    EntryPass::new("base_level", base_level::run),
    EntryPass::new("choose_resources", choice::run),
    SIMPLIFY,
    EntryPass::new("settle_code", settle::code),
];

pub const OPTIMIZE: &[EntryPass] = &[EntryPass::new("inline_small", inline::small), EXITS, STATICS, SIMPLIFY];

/// What follows each further round of inlining.
const TIDY: &[EntryPass] = &[EXITS, STATICS, SIMPLIFY];

/// What the passes over one module share.
pub struct Passes<'p> {
    pub b: &'p mut Builder,
    pub reports: &'p mut Reports,
    layouts: &'p Layouts,
    target: &'p Target,
    inspector: &'p mut Inspector,
    /// The functions that have been rewritten since they were last simplified.
    changed: Vec<FunctionId>,
    /// The functions that are tiny or called once, and so worth inlining.
    small: FxHashSet<FunctionId>,
    /// Tables with an entry for each value, which would cost too much to make for each function.
    copies: Vec<Value>,
    liveness: Liveness,
}

impl<'p> Passes<'p> {
    pub fn new(
        b: &'p mut Builder,
        layouts: &'p Layouts,
        target: &'p Target,
        reports: &'p mut Reports,
        inspector: &'p mut Inspector,
    ) -> Self {
        Passes {
            b,
            reports,
            layouts,
            target,
            inspector,
            changed: Vec::new(),
            small: FxHashSet::default(),
            copies: Vec::new(),
            liveness: Liveness::default(),
        }
    }

    /// Says whether no pass reported an error.
    pub fn prepare_program(&mut self) -> bool {
        for pass in PROGRAM {
            (pass.run)(self.b, self.layouts, self.reports);
            if self.reports.has_errors() {
                return false;
            }
            let functions: Vec<_> = (0..self.b.functions.len() as u32).map(FunctionId).collect();
            self.inspector.after(pass.name, pass.removes, self.b, &functions);
        }
        true
    }

    /// Stops after a pass that reports an error, and says whether none did.
    pub fn run(&mut self, list: &[EntryPass], interface: &mut Interface) -> bool {
        let errors = self.reports.error_count();
        for pass in list {
            (pass.run)(self, interface);
            if self.reports.error_count() > errors {
                self.changed.clear();
                return false;
            }
            self.inspector.after(pass.name, pass.removes, self.b, &interface.functions);
        }
        true
    }

    /// For a module that people read. An entry point still goes into its wrapper.
    pub fn keep_users_functions(&mut self, interfaces: &[Interface]) {
        let is_entry_point = |function: &Function| interfaces.iter().any(|it| it.entry.span == function.span);
        self.small.retain(|&id| !self.b[id].span.is_users() || is_entry_point(&self.b[id]));
    }

    pub fn optimize(&mut self, interface: &mut Interface) {
        self.reports.working_on = interface.entry.span;
        self.run(OPTIMIZE, interface);
        debug_assert!(validate::code(self.subject(interface)).faults.is_empty(), "optimising has changed the verdict");
    }

    fn subject<'s>(&'s self, interface: &'s Interface) -> Subject<'s> {
        Subject { program: self.b, layouts: self.layouts, target: self.target, interface }
    }

    /// Calls `rewrite` on each of the entry point's functions. It says whether it changed that one, and so does this.
    fn rewrite_each(
        &mut self,
        interface: &Interface,
        mut rewrite: impl FnMut(&mut Builder, &mut Function) -> bool,
    ) -> bool {
        let before = self.changed.len();
        for &function in &interface.functions {
            if self.b.change_function(function, &mut rewrite) {
                self.changed.push(function);
            }
        }
        self.changed.len() > before
    }
}
