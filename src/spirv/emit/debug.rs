//! With `-g`: a line for each instruction, the values of variables and, unless it is `-g1`, the source text, which
//! RenderDoc needs to show it.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use spirv::{Op as Opcode, SourceLanguage, StorageClass, Word};

use super::Emitter;
use super::memory::Chain;
use super::module::{Section, text};
use crate::ir::{DebugVariableId, Value};
use crate::source::{SourceFile, SourceMap, Span};

/// An instruction holds fewer than 65,536 words.
const CHUNK_BYTES: usize = 200_000;

/// What a module says of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugInfo {
    None,
    /// Names, files and lines.
    Lines,
    /// Those, and the text.
    Source,
}

#[derive(Clone, Copy, PartialEq)]
struct Line {
    file: Word,
    number: usize,
}

pub struct Sources<'s> {
    level: DebugInfo,
    map: &'s SourceMap,
    files: FxHashMap<PathBuf, Word>,
    /// The one in force in the current block.
    line: Option<Line>,
}

impl<'s> Sources<'s> {
    pub fn new(level: DebugInfo, map: &'s SourceMap) -> Self {
        Sources { level, map, files: FxHashMap::default(), line: None }
    }

    pub fn is_wanted(&self) -> bool {
        self.level != DebugInfo::None
    }

    pub fn forget_line(&mut self) {
        self.line = None;
    }
}

impl Emitter<'_> {
    /// Says what to point at if a limit is passed.
    pub(super) fn move_to(&mut self, span: Span) {
        self.module.span = span.or(self.module.span);
    }

    pub(super) fn mark_line(&mut self, span: Span) {
        if !self.debug.is_wanted() || !span.is_users() {
            return;
        }
        let Some(place) = self.debug.map.locate(span) else { return };
        let file = self.debug.files.get(&place.file.path).copied().unwrap_or_else(|| self.source(&place.file));
        let (number, column) = place.file.line_and_column(place.range.start);
        let line = Line { file, number };
        if self.debug.line.replace(line) != Some(line) {
            self.act(Opcode::Line, &[file, number as Word, column as Word]);
        }
    }

    fn source(&mut self, file: &SourceFile) -> Word {
        let name = self.module.string(&file.path.to_string_lossy());
        self.debug.files.insert(file.path.clone(), name);
        if self.debug.level != DebugInfo::Source {
            return name;
        }
        let whole = file.text.replace('\0', " ");
        let mut rest = whole.as_str();
        let first = next_chunk(&mut rest);
        self.module.write(Section::Sources, Opcode::Source, &[&[SourceLanguage::Slang as Word, 1, name], &text(first)]);
        while !rest.is_empty() {
            self.module.write(Section::Sources, Opcode::SourceContinued, &[&text(next_chunk(&mut rest))]);
        }
        name
    }

    /// Stores the value in a variable of that name, which nothing but a debugger reads.
    pub(super) fn debug_value(&mut self, id: DebugVariableId, value: Value, path: &[Value]) {
        let variable = self.body.debug_variables.get(&id).copied().unwrap_or_else(|| self.debug_variable(id));
        let chain = Chain { indices: self.ids_of(path), ..Chain::new(variable, StorageClass::Function) };
        let ty = self.ty(self.program[value].ty);
        let operands = [self.materialize(&chain, ty), self.id(value)];
        self.act(Opcode::Store, &operands);
    }

    fn debug_variable(&mut self, id: DebugVariableId) -> Word {
        let declared = &self.program.debug_variables[id.index()];
        let variable = self.local_variable(declared.ty);
        self.module.name(variable, &declared.name);
        self.body.debug_variables.insert(id, variable);
        variable
    }
}

fn next_chunk<'t>(rest: &mut &'t str) -> &'t str {
    let (chunk, after) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
    *rest = after;
    chunk
}
