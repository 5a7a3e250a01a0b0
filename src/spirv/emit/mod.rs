//! From the IR to SPIR-V, with rspirv. Types and constants are kept in our own maps, because rspirv would merge types
//! that differ only in their layout.

mod capabilities;
mod constants;
mod control;
mod debug;
mod entry_points;
mod heaps;
mod hit_objects;
mod images;
mod instructions;
mod marks;
mod memory;
mod resources;
mod types;
mod user_types;

pub use debug::DebugInfo;

use indexmap::{IndexMap, IndexSet};
use rspirv::binary::Assemble;
use rspirv::dr::{self, Operand};
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{Capability, Decoration, Op as Opcode, Word};

use super::raise;
use crate::diagnostics::{Report, Reports};
use crate::interface::Interface;
use crate::ir::{Builder, FunctionId, GlobalId, Value};
use crate::lang::{Stage, Target, Version};
use crate::layout::Layouts;
use crate::limits;
use crate::source::{SourceMap, Span};

type Set<T> = IndexSet<T, FxBuildHasher>;

struct Emitter<'e> {
    program: &'e mut Builder,
    layouts: &'e Layouts,
    target: &'e Target,
    debug_info: DebugInfo,
    sources: &'e SourceMap,
    reports: &'e mut Reports,
    module: dr::Module,
    next_id: Word,
    classes: FxHashMap<Opcode, &'static rspirv::grammar::Instruction<'static>>,
    /// The id of each value; 0 until it has one.
    ids: Vec<Word>,
    types: FxHashMap<types::Key, Word>,
    /// Pointer types being made, with whether each has been declared ahead.
    open_pointers: FxHashMap<Word, bool>,
    /// Types and constants that are the same whenever their operands are.
    plain: FxHashMap<(Opcode, Word, Vec<Word>), Word>,
    globals: FxHashMap<GlobalId, Word>,
    /// The fields of each struct that take no memory.
    unstored: FxHashMap<crate::ir::Ty, Vec<u32>>,
    resources: FxHashMap<resources::Key, Word>,
    /// A private variable for each constant that is indexed at run time.
    tables: FxHashMap<Value, Word>,
    storage_variables: Vec<marks::StorageVariable>,
    /// The kinds of memory whose accesses must all be non-private.
    ordered: spirv::MemorySemantics,
    /// Each heap's variable, and its array type for each kind of descriptor.
    heaps: FxHashMap<(spirv::BuiltIn, Option<Word>), Word>,
    functions: FxHashMap<FunctionId, Word>,
    imports: FxHashMap<&'static str, Word>,
    /// Keyed by target, member and kind, so that none can be emitted twice.
    decorations: IndexMap<(Word, Option<u32>, Decoration), Option<u32>, FxBuildHasher>,
    /// Each with the first place that needed it.
    capabilities: IndexMap<Capability, Span, FxBuildHasher>,
    alternatives: Vec<(Vec<Capability>, Span)>,
    extensions: Set<String>,
    storage_seen: rustc_hash::FxHashSet<(crate::ir::Ty, spirv::StorageClass)>,
    debug: debug::Sources,
    stage: Stage,
    /// The variables that the current entry point uses, with whether each is an input or an output.
    used: Set<(Word, bool)>,
    body: control::Body,
    copied_parts: usize,
    span: Span,
}

pub fn emit(
    program: &mut Builder,
    layouts: &Layouts,
    interfaces: &[Interface],
    target: &Target,
    debug_info: DebugInfo,
    sources: &SourceMap,
    reports: &mut Reports,
) -> Vec<u32> {
    let mut emitter = Emitter {
        ids: Vec::new(),
        program,
        layouts,
        target,
        debug_info,
        sources,
        reports,
        module: dr::Module::new(),
        next_id: 1,
        classes: Default::default(),
        types: Default::default(),
        open_pointers: Default::default(),
        plain: Default::default(),
        globals: Default::default(),
        unstored: Default::default(),
        resources: Default::default(),
        tables: Default::default(),
        storage_variables: Vec::new(),
        ordered: spirv::MemorySemantics::empty(),
        heaps: Default::default(),
        functions: Default::default(),
        imports: Default::default(),
        decorations: Default::default(),
        capabilities: Default::default(),
        alternatives: Vec::new(),
        extensions: Default::default(),
        storage_seen: Default::default(),
        debug: Default::default(),
        stage: Stage::Compute,
        used: Default::default(),
        body: Default::default(),
        copied_parts: 0,
        span: Span::default(),
    };
    emitter.ordered = raise::run(emitter.program, interfaces, target);
    emitter.ids = vec![0; emitter.program.values.len()];
    emitter.require(Capability::Shader);
    emitter.adjust_hit_attributes();
    emitter.entry_points(interfaces);
    emitter.finish()
}

fn ids(words: &[Word]) -> Vec<Operand> {
    words.iter().map(|&word| Operand::IdRef(word)).collect()
}

impl Emitter<'_> {
    fn fresh(&mut self) -> Word {
        self.next_id += 1;
        self.next_id - 1
    }

    fn version(&self) -> Version {
        self.target.version
    }

    /// Enumerants and literals may be given as plain words, since they assemble alike.
    fn make(
        &mut self,
        opcode: Opcode,
        result_type: Option<Word>,
        result_id: Option<Word>,
        operands: Vec<Operand>,
    ) -> dr::Instruction {
        let class = *self.classes.entry(opcode).or_insert_with(|| rspirv::grammar::INSTRUCTION_TABLE.get(opcode));
        self.require_one_of(class.capabilities);
        let words = |operand: &Operand| if let Operand::LiteralString(text) = operand { text.len() / 4 + 1 } else { 1 };
        let header = 1 + usize::from(result_type.is_some()) + usize::from(result_id.is_some());
        if header + operands.iter().map(words).sum::<usize>() > limits::INSTRUCTION_WORDS {
            self.passes_limit("this needs too many words in one instruction", limits::INSTRUCTION_WORDS);
        }
        dr::Instruction { class, result_type, result_id, operands }
    }

    fn passes_limit(&mut self, what: &str, limit: usize) {
        let place = self.span.or(self.reports.working_on);
        self.reports.push(Report::limit(place, what, limit));
    }

    /// Adds a type, a constant or a variable to the module.
    fn declare(&mut self, opcode: Opcode, ty: Option<Word>, id: Word, operands: &[Word]) -> Word {
        let instruction = self.make(opcode, ty, Some(id), ids(operands));
        self.module.types_global_values.push(instruction);
        id
    }

    /// `ty` is 0 for a type.
    fn declare_once(&mut self, opcode: Opcode, ty: Word, operands: &[Word]) -> Word {
        let key = (opcode, ty, operands.to_vec());
        self.plain.get(&key).copied().unwrap_or_else(|| {
            let id = self.fresh();
            self.plain.insert(key, id);
            self.declare(opcode, Some(ty).filter(|&ty| ty != 0), id, operands)
        })
    }

    fn decorate(&mut self, target: Word, member: Option<u32>, decoration: Decoration, value: Option<u32>) {
        self.decorations.insert((target, member, decoration), value);
    }

    fn name(&mut self, target: Word, member: Option<u32>, name: &str) {
        let operands = [target]
            .into_iter()
            .chain(member)
            .map(Operand::IdRef)
            .chain([Operand::LiteralString(name.chars().take(1024).collect())]);
        let instruction =
            self.make(if member.is_some() { Opcode::MemberName } else { Opcode::Name }, None, None, operands.collect());
        self.module.debug_names.push(instruction);
    }

    fn import(&mut self, set: &'static str) -> Word {
        self.imports.get(set).copied().unwrap_or_else(|| {
            let id = self.fresh();
            let instruction =
                self.make(Opcode::ExtInstImport, None, Some(id), vec![Operand::LiteralString(set.into())]);
            self.module.ext_inst_imports.push(instruction);
            *self.imports.entry(set).or_insert(id)
        })
    }

    fn finish(mut self) -> Vec<u32> {
        self.mark_shared_bindings();
        for ((target, member, decoration), value) in std::mem::take(&mut self.decorations) {
            let operands: Vec<_> = [target].into_iter().chain(member).chain([decoration as u32]).chain(value).collect();
            let instruction = self.make(
                if member.is_some() { Opcode::MemberDecorate } else { Opcode::Decorate },
                None,
                None,
                ids(&operands),
            );
            self.module.annotations.push(instruction);
        }
        self.declare_capabilities();
        if self.next_id > limits::IDS {
            self.passes_limit("the module needs too many ids", limits::IDS as usize);
        }

        let mut header = dr::ModuleHeader::new(self.next_id);
        header.set_version(self.version().major, self.version().minor);
        header.generator = 0;
        self.module.header = Some(header);
        self.module.assemble()
    }
}
