//! Inlining. [`needed`] gives an entry point its own copy of all that it reaches; later rounds change those copies.
//!
//! Afterwards no function takes or gives a resource, and every address that is passed is a whole local variable. An
//! early `return` has become a jump that `exits` may have to mend.

pub mod copy;
mod survey;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Passes;
use crate::diagnostics::{Report, Reports};
use crate::interface::Interface;
use crate::ir::{Block, Builder, Function, FunctionId, Op, Program, Shape, Value, Values};
use crate::limits;
use copy::{Call, Copier, Policy, Treatment};
use survey::Survey;

/// Inlining that nothing needs stops this deep in calls and regions.
const OPTIONAL_DEPTH: usize = 24;
/// A call's depth counts the regions around it too.
const GREATEST_DEPTH: usize = 2 * limits::INLINE_DEPTH;

/// The first round, from the functions that lowering made.
struct Needed<'n> {
    survey: Survey,
    reports: &'n mut Reports,
    first_copy: usize,
    /// Each function that stays one, with its copy.
    kept: IndexMap<FunctionId, FunctionId, FxBuildHasher>,
    has_given_up: bool,
}

pub fn needed(passes: &mut Passes<'_>, interface: &mut Interface) {
    let b = &mut *passes.b;
    let wrapper = interface.functions[0];
    let mut policy = Needed {
        survey: survey::survey(b, wrapper),
        reports: passes.reports,
        first_copy: b.functions.len(),
        kept: IndexMap::default(),
        has_given_up: false,
    };
    policy.keep(wrapper);
    let originals = std::mem::take(&mut b.functions);
    let mut copies = Vec::new();
    while let Some((&original, _)) = policy.kept.get_index(copies.len()) {
        copies.push(Copier::new(b, &originals, &mut passes.copies, &mut policy).function(original));
    }
    b.functions = originals;
    b.functions.extend(copies);
    for (original, &copy) in &policy.kept {
        passes.small.extend(policy.survey[original].is_small.then_some(copy));
        if b.routines.contains(original) {
            b.routines.insert(copy);
        }
    }
    interface.functions = policy.kept.into_values().collect();
    passes.changed.clone_from(&interface.functions);
}

impl Policy for Needed<'_> {
    fn keep(&mut self, function: FunctionId) -> FunctionId {
        let next = FunctionId((self.first_copy + self.kept.len()) as u32);
        *self.kept.entry(function).or_insert(next)
    }

    fn treat(&mut self, b: &Builder, call: Call<'_>) -> Treatment {
        let facts = &self.survey[&call.callee];
        let saves_a_copy =
            facts.is_small && call.depth < OPTIONAL_DEPTH && call.args.iter().any(|&it| costs_a_copy(b, it));
        if !facts.is_required && !saves_a_copy && can_be_passed(b, call.args) {
            return Treatment::Call(self.keep(call.callee));
        }
        if call.depth <= GREATEST_DEPTH && b.values.len() + facts.size <= limits::INSTRUCTIONS {
            return Treatment::Inline;
        }
        if !std::mem::replace(&mut self.has_given_up, true) {
            let limit = format!("{} calls deep, and {} instructions", limits::INLINE_DEPTH, limits::INSTRUCTIONS);
            self.refuse(Report::limit(
                b.span,
                "the code grows too large here, with the calls that must be inlined",
                limit,
            ));
        }
        Treatment::Drop
    }

    fn refuse(&mut self, report: Report) {
        self.reports.push(report);
    }
}

/// A function takes its addresses to be in local variables, each in another.
pub fn can_be_passed(program: &Program, args: &[Value]) -> bool {
    let roots: Values = args.iter().filter(|&&arg| program.is_address(arg)).map(|&arg| program.root_of(arg)).collect();
    let is_local = |root: Value| matches!(program[root].op, Op::Variable | Op::Parameter);
    roots.iter().enumerate().all(|(index, &root)| is_local(root) && !roots[..index].contains(&root))
}

/// A call copies a part of a variable in and out, and reads a whole array of inputs. Inlining later wouldn't undo that.
fn costs_a_copy(program: &Program, arg: Value) -> bool {
    match program[arg].op {
        Op::Access => true,
        Op::Load => {
            matches!(program.types.get(program[arg].ty), Shape::Array(..) | Shape::Struct(_))
                && matches!(program[program.root_of(program[arg].args[0])].op, Op::Varying(..))
        }
        _ => false,
    }
}

pub fn is_illegal_call(program: &Program, value: Value) -> bool {
    let Op::Call(callee) = program[value].op else { return false };
    let args = &program[value].args;
    survey::has_opaque_signature(program, &program[callee])
        || !can_be_passed(program, args)
        || args.iter().any(|&arg| program[arg].op == Op::Access)
}

/// How far a later round may go. A call that would pass these stays a call.
#[derive(Clone, Copy)]
pub struct Bounds {
    depth: usize,
    /// Of the whole program.
    values: usize,
}

impl Bounds {
    pub const OPTIONAL: Bounds = Bounds { depth: OPTIONAL_DEPTH, values: limits::INSTRUCTIONS };

    pub fn up_to(values: usize) -> Bounds {
        Bounds { depth: GREATEST_DEPTH, values: values.min(limits::INSTRUCTIONS) }
    }
}

/// What inlining a function adds.
#[derive(Clone, Copy, Default)]
struct Extent {
    size: usize,
    depth: usize,
}

fn extent_of(program: &Program, block: &Block) -> Extent {
    let mut extent = Extent { size: program.code_of(block).count(), depth: 0 };
    for arm in block.regions().filter(|region| !program.is_idle(region)).flat_map(|region| &region.arms) {
        let inner = extent_of(program, arm);
        extent = Extent { size: extent.size + inner.size, depth: extent.depth.max(inner.depth + 1) };
    }
    extent
}

/// A later round.
struct Chosen {
    extents: FxHashMap<FunctionId, Extent>,
    bounds: Bounds,
    /// The functions that stay, in the order that they are found.
    kept: indexmap::IndexSet<FunctionId, FxBuildHasher>,
    has_inlined: bool,
}

impl Policy for Chosen {
    fn keep(&mut self, function: FunctionId) -> FunctionId {
        self.kept.insert(function);
        function
    }

    fn treat(&mut self, b: &Builder, call: Call<'_>) -> Treatment {
        let fits = |extent: &Extent| {
            call.depth < self.bounds.depth
                && call.depth + extent.depth <= GREATEST_DEPTH
                && b.values.len() + extent.size <= self.bounds.values
        };
        if self.extents.get(&call.callee).is_some_and(fits) {
            self.has_inlined = true;
            return Treatment::Inline;
        }
        Treatment::Call(self.keep(call.callee))
    }

    fn refuse(&mut self, report: Report) {
        unreachable!("the first round would have found that {}", report.message);
    }
}

/// Inlines the functions that are tiny or called once.
pub fn small(passes: &mut Passes<'_>, interface: &mut Interface) {
    let small = interface.functions.iter().copied().filter(|function| passes.small.contains(function)).collect();
    chosen(passes, interface, &small, Bounds::OPTIONAL);
}

/// Inlines the calls of these functions, and says whether there were any.
pub fn chosen(
    passes: &mut Passes<'_>,
    interface: &mut Interface,
    callees: &FxHashSet<FunctionId>,
    bounds: Bounds,
) -> bool {
    let b = &mut *passes.b;
    let called = interface.functions[1..].iter().filter(|function| callees.contains(function));
    let extents: FxHashMap<_, _> = called.map(|&function| (function, extent_of(b, &b[function].body))).collect();
    if extents.is_empty() {
        return false;
    }
    let mut policy =
        Chosen { extents, bounds, kept: [interface.functions[0]].into_iter().collect(), has_inlined: false };
    let originals = std::mem::take(&mut b.functions);
    let mut rewritten = Vec::new();
    let mut next = 0;
    while let Some(&function) = policy.kept.get_index(next) {
        let calls = callees_of(b, &originals[function.index()]);
        if calls.iter().any(|callee| policy.extents.contains_key(callee)) {
            rewritten.push((function, Copier::new(b, &originals, &mut passes.copies, &mut policy).function(function)));
        } else {
            policy.kept.extend(calls);
        }
        next += 1;
    }
    b.functions = originals;
    for (id, function) in rewritten {
        b[id] = function;
        passes.changed.push(id);
    }
    interface.functions = policy.kept.into_iter().collect();
    policy.has_inlined
}

pub fn callees_of(program: &Program, function: &Function) -> Vec<FunctionId> {
    let mut callees = Vec::new();
    function.body.for_each_instruction(&mut |value| {
        if let Op::Call(callee) | Op::Callback(callee) = program[value].op {
            callees.push(callee);
        }
    });
    callees
}
