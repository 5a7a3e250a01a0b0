//! The phases after lowering, in order.

use crate::diagnostics::Reports;
use crate::interface::{self, Compiled};
use crate::lang::{MemoryModel, Target};
use crate::lower::Lowered;
use crate::source::SourceMap;
use crate::spirv::{self, DebugInfo};

pub struct BackOptions {
    pub target: Target,
    pub optimize: bool,
    pub debug_info: DebugInfo,
}

pub struct Product {
    pub compiled: Compiled,
    pub words: Vec<u32>,
}

/// `None` after an error.
pub fn run(lowered: Lowered, options: BackOptions, sources: &SourceMap, reports: &mut Reports) -> Option<Product> {
    let Lowered { mut builder, layouts, entries, parameters, bindless_set } = lowered;
    let BackOptions { mut target, optimize, debug_info } = options;
    if builder.vulkan_memory_model {
        target.memory_model = MemoryModel::Vulkan;
    }
    let mut interfaces = Vec::new();
    for entry in entries {
        reports.working_on = entry.span;
        let built = interface::build(&mut builder, &layouts, entry, interfaces.last(), &target, optimize, reports);
        interfaces.extend(built);
    }
    crate::validate::compare_stages(&builder.types, &interfaces, reports);
    if reports.has_errors() {
        return None;
    }
    let words = spirv::emit(&mut builder, &layouts, &interfaces, &target, debug_info, sources, reports);
    let compiled = Compiled { program: builder.program, layouts, interfaces, target, parameters, bindless_set };
    (!reports.has_errors()).then_some(Product { compiled, words })
}
