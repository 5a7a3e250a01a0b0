//! Writes a valid, raised program as SPIR-V. It changes nothing, and refuses only what passes a limit of size.

mod abort;
mod capabilities;
mod constants;
mod control;
mod conversions;
mod cooperative;
mod copies;
mod debug;
mod entry_points;
mod functions;
mod heaps;
mod images;
mod instructions;
mod marks;
mod memory;
mod module;
mod narrow;
mod origins;
mod resources;
mod types;
mod user_types;
mod variables;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{Capability, Op as Opcode, Word};

pub use debug::DebugInfo;
use module::{Module, Section};
pub use origins::Origins;

use crate::diagnostics::Report;
use crate::interface::Interface;
use crate::ir::{FunctionId, Program};
use crate::lang::{Stage, Target};
use crate::layout::Layouts;
use crate::limits;
use crate::source::SourceMap;

struct Emitter<'e> {
    program: &'e Program,
    layouts: &'e Layouts,
    target: &'e Target,
    module: Module,
    requirements: capabilities::Requirements,
    origins: Origins,
    /// The id of each value; 0 until it has one.
    ids: Vec<Word>,
    functions: FxHashMap<FunctionId, Word>,
    types: types::Known,
    variables: variables::Known,
    debug: debug::Sources<'e>,
    copied_parts: usize,
    /// The first limit that was passed.
    fault: Option<Report>,
    /// Of the entry point in hand.
    stage: Stage,
    used: IndexSet<variables::Used, FxBuildHasher>,
    body: functions::Body,
}

#[derive(Clone, Debug, Default)]
pub struct Emitted {
    pub words: Vec<Word>,
    pub origins: Origins,
}

pub fn emit(
    program: &Program,
    layouts: &Layouts,
    interfaces: &[Interface],
    target: &Target,
    debug_info: DebugInfo,
    sources: &SourceMap,
) -> Result<Emitted, Box<Report>> {
    let mut emitter = Emitter {
        program,
        layouts,
        target,
        module: Module::default(),
        requirements: Default::default(),
        origins: Origins::default(),
        ids: vec![0; program.values.len()],
        functions: Default::default(),
        types: Default::default(),
        variables: Default::default(),
        debug: debug::Sources::new(debug_info, sources),
        copied_parts: 0,
        fault: None,
        stage: Stage::Compute,
        used: Default::default(),
        body: Default::default(),
    };
    emitter.require(Capability::Shader);
    interfaces.iter().for_each(|interface| emitter.entry_point(interface, interfaces));
    // Debug information has variables and constants of its own.
    if debug_info != DebugInfo::Full {
        emitter.drop_unused_arithmetic(interfaces);
    }
    program.needs.iter().for_each(|need| emitter.require_need(need));
    emitter.finish()
}

impl Emitter<'_> {
    fn finish(mut self) -> Result<Emitted, Box<Report>> {
        if self.target.preserves_parameters {
            self.declare_unused_resources();
        }
        if self.target.names_resource_types {
            self.name_resource_types();
        }
        self.mark_shared_bindings();
        self.declare_requirements();
        if let Some(span) = self.module.too_long {
            return Err(
                Report::limit(span, "this needs too many words in one instruction", limits::INSTRUCTION_WORDS).into()
            );
        }
        if self.module.bound() > limits::IDS {
            self.passes_limit("the module needs too many ids", limits::IDS as usize);
        }
        match self.fault {
            Some(report) => Err(report.into()),
            None => Ok(Emitted { words: self.module.finish(self.target.version), origins: self.origins }),
        }
    }

    fn passes_limit(&mut self, what: &str, limit: usize) {
        self.fault.get_or_insert_with(|| Report::limit(self.module.span, what, limit));
    }

    /// Adds an instruction with a result to the current block.
    fn compute(&mut self, opcode: Opcode, ty: Word, operands: &[Word]) -> Word {
        let id = self.module.fresh();
        self.module.write(Section::Functions, opcode, &[&[ty, id], operands]);
        id
    }

    /// Adds one without.
    fn act(&mut self, opcode: Opcode, operands: &[Word]) {
        self.module.write(Section::Functions, opcode, &[operands]);
    }
}
