//! What a module says of its source. `-g1` has OpLine. `-g` also has NonSemantic.Shader.DebugInfo.100, with the text,
//! the functions, the inlined calls and the variables, which RenderDoc needs to step through the source.

mod scopes;
mod types;

use std::ffi::OsString;

use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as Debug, Op as Opcode, SourceLanguage, Word};

use super::Emitter;
use super::module::{Section, Words, text};
use crate::ir::{ContextId, Ty};
use crate::lang::Version;
use crate::source::{Located, SourceMap, Span};

const SET: &str = "NonSemantic.Shader.DebugInfo.100";
/// An instruction holds fewer than 65,536 words.
const CHUNK_BYTES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugInfo {
    None,
    /// Names, files and lines.
    Lines,
    /// Those, and the text.
    Source,
    /// Those, and functions, scopes and variables.
    Full,
}

#[derive(Clone, Copy, PartialEq)]
struct File {
    name: Word,
    /// Its `DebugSource`, if the level has one.
    source: Word,
}

#[derive(Clone, Copy)]
struct Place {
    file: File,
    line: Word,
    column: Word,
}

/// After a `#line`, lines are those of a text that we don't have.
#[derive(PartialEq, Eq, Hash)]
struct FileKey {
    path: OsString,
    is_renumbered: bool,
}

pub struct Sources<'s> {
    level: DebugInfo,
    map: &'s SourceMap,
    files: FxHashMap<FileKey, File>,
    /// What is in force in the current block.
    line: Option<(File, Word)>,
    context: Option<ContextId>,
    /// The compilation unit, and the start of its file.
    unit: Option<(Word, Place)>,
    strings: FxHashMap<String, Word>,
    types: FxHashMap<Ty, Word>,
    scopes: scopes::Known,
}

impl<'s> Sources<'s> {
    pub fn is_wanted(&self) -> bool {
        self.level != DebugInfo::None
    }

    pub fn new(level: DebugInfo, map: &'s SourceMap) -> Self {
        Sources {
            level,
            map,
            files: FxHashMap::default(),
            line: None,
            context: None,
            unit: None,
            strings: FxHashMap::default(),
            types: FxHashMap::default(),
            scopes: scopes::Known::default(),
        }
    }

    /// For the start of a block.
    pub fn forget_line(&mut self) {
        self.line = None;
        self.context = None;
    }
}

impl Emitter<'_> {
    /// Says what is being written, for the origins and for a limit that is passed.
    pub(super) fn move_to(&mut self, span: Span) {
        if span.is_users() && std::mem::replace(&mut self.module.span, span) != span {
            self.origins.ids.push((self.module.bound(), span));
        }
    }

    pub(super) fn mark_line(&mut self, span: Span) {
        if self.debug.level == DebugInfo::None {
            return;
        }
        let Some(Place { file, line, column }) = self.place_of(span) else { return };
        if self.debug.line.replace((file, line)) == Some((file, line)) {
            return;
        }
        self.act(Opcode::Line, &[file.name, line, column]);
        if self.debug.level == DebugInfo::Full {
            let [line, column] = [line, column].map(|number| self.uint(number));
            self.note(Section::Functions, Debug::DebugLine, &[file.source, line, line, column, column]);
        }
    }

    fn place_of(&mut self, span: Span) -> Option<Place> {
        let place = self.debug.map.locate(span).filter(|_| span.is_users())?;
        let key = FileKey { path: place.shown_path().into(), is_renumbered: place.renumbered.is_some() };
        let known = self.debug.files.get(&key).copied();
        let file = known.unwrap_or_else(|| self.source(&place));
        self.debug.files.extend(known.is_none().then_some((key, file)));
        let (line, column) = place.file.line_and_column(place.range.start);
        Some(Place { file, line: place.shown_line(line - 1) as Word, column: column as Word })
    }

    fn source(&mut self, place: &Located) -> File {
        let name = self.module.string(&place.shown_path().to_string_lossy());
        let has_text = self.debug.level != DebugInfo::Lines && place.renumbered.is_none();
        let whole = if has_text { place.file.text.replace('\0', " ") } else { String::new() };
        let mut rest = whole.as_str();
        let chunks: Vec<_> = std::iter::from_fn(|| next_chunk(&mut rest)).collect();
        if self.debug.level == DebugInfo::Full {
            let texts: Words = chunks.iter().map(|chunk| self.module.string(chunk)).collect();
            let source = self.describe(Debug::DebugSource, &[&[name], &texts[..texts.len().min(1)]].concat());
            texts.iter().skip(1).for_each(|&text| _ = self.describe(Debug::DebugSourceContinued, &[text]));
            return File { name, source };
        }
        if let Some((first, others)) = chunks.split_first() {
            self.module.write(
                Section::Sources,
                Opcode::Source,
                &[&[SourceLanguage::Slang as Word, 1, name], &text(first)],
            );
            others
                .iter()
                .for_each(|chunk| self.module.write(Section::Sources, Opcode::SourceContinued, &[&text(chunk)]));
        }
        File { name, source: 0 }
    }

    fn note(&mut self, section: Section, instruction: Debug, operands: &[Word]) -> Word {
        if self.target.version < Version::V1_6 {
            self.require_extension("SPV_KHR_non_semantic_info");
        }
        let (void, set, id) = (self.ty(Ty::VOID), self.module.import(SET), self.module.fresh());
        self.module.write(section, Opcode::ExtInst, &[&[void, id, set, instruction as Word], operands]);
        id
    }

    /// A note outside functions.
    fn describe(&mut self, instruction: Debug, operands: &[Word]) -> Word {
        self.note(Section::Declarations, instruction, operands)
    }

    fn debug_string(&mut self, string: &str) -> Word {
        let short = &string[..string.floor_char_boundary(CHUNK_BYTES)];
        *self.debug.strings.entry(short.into()).or_insert_with(|| self.module.string(short))
    }

    /// The source, the line and the column. What the user didn't write is put at the entry point.
    fn operands_for(&mut self, span: Span) -> [Word; 3] {
        let place = self.place_of(span).unwrap_or_else(|| self.unit().1);
        [place.file.source, self.uint(place.line), self.uint(place.column)]
    }

    fn unit(&self) -> (Word, Place) {
        self.debug.unit.expect("the first entry point began it")
    }

    pub(super) fn begin_unit(&mut self, entry_point: Span) {
        if self.debug.level == DebugInfo::Full
            && self.debug.unit.is_none()
            && let Some(place) = self.place_of(entry_point)
        {
            let [version, dwarf, language] = [100, 5, SourceLanguage::Slang as Word].map(|number| self.uint(number));
            let unit = self.describe(Debug::DebugCompilationUnit, &[version, dwarf, place.file.source, language]);
            self.debug.unit = Some((unit, place));
        }
    }
}

fn next_chunk<'t>(rest: &mut &'t str) -> Option<&'t str> {
    let (chunk, after) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
    *rest = after;
    Some(chunk).filter(|chunk| !chunk.is_empty())
}
