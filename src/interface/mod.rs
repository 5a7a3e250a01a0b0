//! What each entry point takes and gives: its varyings, builtins and resources, computed once for all who need them.

mod groups;
mod leaves;
mod locations;
mod variables;
mod wrapper;

use spirv::ExecutionMode;

pub use groups::derivative_mode;
pub use leaves::Leaf;
pub use locations::{slot_count, slots};

use crate::diagnostics::Reports;
use crate::ir::{Builder, Entry, FunctionId, GlobalId, Program, ResourceId};
use crate::lang::Stage;
use crate::lang::Target;
use crate::layout::Layouts;
use crate::passes;

/// An entry point that is ready to be emitted.
pub struct Interface {
    pub entry: Entry,
    /// Its own copies of what it calls, the wrapper first.
    pub functions: Vec<FunctionId>,
    pub leaves: Vec<Leaf>,
    /// The variables that must be declared even if no code touches them.
    pub always_declared: Vec<GlobalId>,
    pub modes: Vec<(ExecutionMode, Option<u32>)>,
}

/// A module that is ready to be emitted and reflected.
pub struct Compiled {
    pub program: Program,
    pub layouts: Layouts,
    pub interfaces: Vec<Interface>,
    pub target: Target,
    /// The block whose fields are the global shader parameters.
    pub parameters: ResourceId,
    pub bindless_set: u32,
}

/// Wraps the entry point, runs the passes on it, and gives it its variables. `None` after an error.
pub fn build(
    b: &mut Builder,
    layouts: &Layouts,
    entry: Entry,
    earlier: Option<&Interface>,
    target: &Target,
    optimize: bool,
    reports: &mut Reports,
) -> Option<Interface> {
    let errors = reports.error_count();
    if let Some(report) = groups::fault(&entry) {
        reports.push(report);
    }
    let mut varyings = leaves::Varyings::new(&entry, layouts);
    let wrapper = wrapper::generate(b, layouts, &entry, &mut varyings, reports);
    varyings.merge_system_values(reports);
    if let Some(earlier) = earlier.filter(|it| {
        it.entry.rules.matches_by_name
            && entry.rules.matches_by_name
            && (it.entry.stage, entry.stage) == (Stage::Vertex, Stage::Fragment)
    }) {
        locations::match_by_name(&b.types, &mut varyings.leaves, &earlier.leaves);
    }
    locations::assign(&b.types, &mut varyings, reports);
    (reports.error_count() == errors).then_some(())?;
    let functions = passes::specialize(b, wrapper, optimize, reports);
    (reports.error_count() == errors).then_some(())?;
    let samples_base_level = entry.rules.samples_base_level && entry.stage != Stage::Fragment;
    let touched: Vec<_> =
        functions.iter().copied().filter(|&it| samples_base_level || variables::touches_interface(b, it)).collect();
    let always_declared = variables::connect(b, &touched, &mut varyings, target, reports);
    (reports.error_count() == errors).then_some(())?;
    if samples_base_level {
        passes::rewrite(b, &functions, "the base level", &mut passes::sample_base_level);
    }
    passes::finish(b, &functions, &touched, optimize);
    let leaves::Varyings { leaves, mut modes, .. } = varyings;
    crate::validate::check(b, &entry, target.version, &functions, &mut modes, reports);
    Some(Interface { entry, functions, leaves, always_declared, modes })
}
