//! What each entry point takes and gives: its varyings, builtins and modes, computed once for all who need them.

mod capture;
mod flatten;
mod groups;
mod leaves;
mod locations;
mod origins;
mod systems;
mod variables;
mod wrapper;

pub use groups::derivative_mode;
pub use leaves::{Leaf, Tree, Varyings};
pub use origins::reads_an_input_itself;
pub use variables::{connect, stands_for_the_interface};

use crate::diagnostics::Reports;
use crate::ir::{Builder, Entry, FunctionId, GlobalId, Modes, Program, ResourceId};
use crate::lang::{Platform, Stage, Target};
use crate::layout::Layouts;

/// An entry point, as Vulkan sees it.
pub struct Interface {
    pub entry: Entry,
    /// The wrapper, and after the first pass its own copies of all that it calls.
    pub functions: Vec<FunctionId>,
    pub varyings: Varyings,
    /// The variables that must be declared even if no code touches them.
    pub always_declared: Vec<GlobalId>,
    /// The entry point's own, and those that its parameters and its code need.
    pub modes: Modes,
}

/// A module that has been emitted, for reflection.
pub struct Compiled {
    pub program: Program,
    pub layouts: Layouts,
    pub interfaces: Vec<Interface>,
    pub target: Target,
    /// The block whose fields are the global shader parameters.
    pub parameters: ResourceId,
    pub bindless_set: u32,
    /// For a platform other than Vulkan.
    pub translation: Option<Translation>,
}

pub struct Translation {
    pub platform: Platform,
    /// As the module spells them.
    pub entry_points: Vec<String>,
    pub buffer_sizes: Option<BufferSizes>,
}

/// A Metal buffer doesn't know its own size, so the host gives the sizes in one more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferSizes {
    /// The index of that buffer.
    pub binding: u32,
    /// It holds one `uint` for each of these indices: the size in bytes of the buffer there.
    pub buffers: Vec<u32>,
}

/// Wraps the entry point and gives its varyings their locations. `earlier` is the one before it in the module.
/// `None` after an error.
pub fn build(
    b: &mut Builder,
    layouts: &Layouts,
    entry: Entry,
    earlier: Option<&Interface>,
    reports: &mut Reports,
) -> Option<Interface> {
    let errors = reports.error_count();
    if let Some(report) = groups::fault(&entry) {
        reports.push(report);
    }
    let wrapper::Wrapped { function, mut varyings, mut modes } = wrapper::generate(b, layouts, &entry, reports);
    systems::merge(&mut varyings, &entry.name, reports);
    systems::add_modes(&varyings, &mut modes);
    capture::settle(&b.types, &mut varyings, &mut modes, reports);
    if let Some(earlier) = earlier.filter(|earlier| is_linked_by_name(&earlier.entry, &entry)) {
        locations::match_by_name(&b.types, &mut varyings, &earlier.varyings);
    }
    locations::assign(&b.types, &mut varyings, reports);
    let interface = Interface { entry, functions: vec![function], varyings, always_declared: Vec::new(), modes };
    (reports.error_count() == errors).then_some(interface)
}

fn is_linked_by_name(writer: &Entry, reader: &Entry) -> bool {
    (Stage::Mesh..reader.stage).contains(&writer.stage)
        && reader.stage <= Stage::Fragment
        && writer.rules.matches_by_name
        && reader.rules.matches_by_name
}
