//! The phases after lowering, in order.

use crate::diagnostics::Reports;
use crate::interface::{self, Compiled, Interface};
use crate::ir::{Entry, Inspector};
use crate::lang::{MemoryModel, Platform, Target};
use crate::layout::Layouts;
use crate::lower::Lowered;
use crate::passes::{LEGALIZE, OPTIMIZE, PROGRAM, Passes};
use crate::source::SourceMap;
use crate::spirv::{self, DebugInfo, Emitted, RAISE};
use crate::validate;

pub struct BackOptions {
    pub platform: Platform,
    pub target: Target,
    pub optimize: bool,
    pub debug_info: DebugInfo,
    /// The pass after which the code is listed.
    pub shown_pass: Option<String>,
}

pub struct Product {
    pub compiled: Compiled,
    /// Empty if the platform takes `text`.
    pub emitted: Emitted,
    pub text: Option<String>,
    /// The code after `shown_pass`.
    pub listing: String,
}

/// In the order that they first run. Some run again.
pub fn pass_names() -> indexmap::IndexSet<&'static str> {
    let of_entry_points = LEGALIZE.iter().chain(OPTIMIZE).map(|pass| pass.name);
    PROGRAM.iter().map(|pass| pass.name).chain(of_entry_points).chain(RAISE.iter().map(|pass| pass.name)).collect()
}

/// `None` after an error.
pub fn run(lowered: Lowered, options: BackOptions, sources: &SourceMap, reports: &mut Reports) -> Option<Product> {
    let Lowered { builder: mut b, layouts, entries, parameters, bindless_set } = lowered;
    let BackOptions { platform, mut target, optimize, debug_info, shown_pass } = options;
    if b.vulkan_memory_model {
        target.memory_model = MemoryModel::Vulkan;
    }
    let mut inspector = Inspector::showing(shown_pass);
    let mut passes = Passes::new(&mut b, &layouts, &target, reports, &mut inspector);
    let mut interfaces = legalize(&mut passes, &layouts, entries)?;
    // What another platform refuses must not depend on `-O`.
    let is_translated = platform != Platform::Vulkan;
    if is_translated {
        passes.keep_users_functions(&interfaces);
    }
    if optimize || is_translated {
        interfaces.iter_mut().for_each(|interface| passes.optimize(interface));
    }
    spirv::raise(&mut b, &mut interfaces, &target, &mut inspector);
    let (program, listing) = (b.program, inspector.listing);
    let compiled = Compiled { program, layouts, interfaces, target, parameters, bindless_set, translation: None };
    #[cfg(feature = "translate")]
    if is_translated {
        let mut compiled = compiled;
        let crate::translate::Translated { text, words } = crate::translate::run(&mut compiled, platform, reports)?;
        return Some(Product { compiled, emitted: Emitted { words, ..Emitted::default() }, text, listing });
    }
    let Compiled { program, layouts, interfaces, target, .. } = &compiled;
    let emitted = spirv::emit(program, layouts, interfaces, target, debug_info, sources);
    let emitted = emitted.map_err(|report| reports.push(*report)).ok()?;
    Some(Product { compiled, emitted, text: None, listing })
}

/// Every entry point is judged before any is optimised.
fn legalize(passes: &mut Passes<'_>, layouts: &Layouts, entries: Vec<Entry>) -> Option<Vec<Interface>> {
    if !passes.prepare_program() {
        return None;
    }
    let mut interfaces = Vec::new();
    for entry in entries {
        passes.reports.working_on = entry.span;
        if let Some(mut interface) = interface::build(passes.b, layouts, entry, interfaces.last(), passes.reports)
            && passes.run(LEGALIZE, &mut interface)
        {
            interfaces.push(interface);
        }
    }
    validate::pipeline(&passes.b.types, &interfaces, passes.reports);
    (!passes.reports.has_errors()).then_some(interfaces)
}
