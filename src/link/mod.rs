//! Joins checked modules into one program: its entry points, its parameters, and what stands for each `extern`. No other
//! phase looks across modules that don't import each other.

mod entry_points;
mod modes;
mod named_modes;
mod resolver;
mod specialization;

use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

pub use entry_points::EntryPoint;
pub use resolver::Resolver;

use crate::diagnostics::Reports;
use crate::hir::{DeclId, GLSL_LIBRARY, HLSL_LIBRARY, ModuleId, Program, Storage, TypeId};
use crate::lang::Stage;
use crate::source::Span;

/// What is asked of the modules.
pub struct Request<'r> {
    /// Those that were given to the compiler, not imported.
    pub inputs: &'r [ModuleId],
    /// When empty, all that are marked as one.
    pub entry_points: Vec<AskedEntryPoint<'r>>,
    pub default_stage: Option<Stage>,
    pub conformances: Vec<AskedConformance>,
}

pub struct AskedEntryPoint<'r> {
    pub name: &'r str,
    pub stage: Option<Stage>,
    /// The input that was named before it.
    pub file: Option<&'r Path>,
    /// For its generic parameters, and then for its parameters that are interfaces.
    pub arguments: Vec<TypeId>,
}

/// A type that an interface's values may hold, whether or not the code makes one.
#[derive(Clone, Copy)]
pub struct AskedConformance {
    pub ty: TypeId,
    pub interface: TypeId,
    pub id: Option<u32>,
    pub span: Span,
}

pub struct Linked {
    pub entry_points: Vec<EntryPoint>,
    /// In the order in which slangc numbers them.
    pub uniforms: Vec<DeclId>,
    pub specializations: Vec<DeclId>,
    pub conformances: Vec<AskedConformance>,
    /// Whether two modules may give one type the same conformance, so that it matters who asks.
    pub has_rival_conformances: bool,
}

pub fn link(program: &Program<'_>, request: &Request<'_>, reports: &mut Reports) -> Linked {
    let modules = breadth_first(program, request.inputs);
    let globals = |storage| {
        let all = modules.iter().flat_map(|&module| &program[module].summary.globals).copied();
        all.filter(|&decl| program.storage(decl) == storage).collect()
    };
    let mut seen = FxHashSet::default();
    let mut witness_keys = program.users_modules().flat_map(|module| &program[module].summary.witness_keys);
    let mut resolver = Resolver::new(program, reports);
    resolver.check_exports();
    let entry_points = resolver.entry_points(request);
    let mut conformances = request.conformances.clone();
    conformances.extend(entry_points.iter().flat_map(|it| &it.conformances));
    conformances.retain(|it| resolver.check_conformance(it));
    resolver.check_ids(&conformances);
    Linked {
        entry_points,
        conformances,
        uniforms: globals(Storage::Uniform),
        specializations: globals(Storage::Specialization),
        has_rival_conformances: !witness_keys.all(|key| seen.insert(key)),
    }
}

fn breadth_first(program: &Program<'_>, inputs: &[ModuleId]) -> IndexSet<ModuleId> {
    let mut order: IndexSet<_> = inputs.iter().copied().collect();
    let mut next = 0;
    while let Some(&module) = order.get_index(next) {
        let mut imports = program[module].origin.imports.clone();
        imports.sort_by_key(|import| import.file);
        order.extend(
            imports.iter().map(|import| import.module).filter(|&it| ![GLSL_LIBRARY, HLSL_LIBRARY].contains(&it)),
        );
        next += 1;
    }
    order
}
