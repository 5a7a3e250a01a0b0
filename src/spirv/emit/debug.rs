//! With `-g`: a line for each instruction and, unless it is `-g1`, the source text, which RenderDoc needs to show it.

use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{Op as Opcode, SourceLanguage, Word};

use super::Emitter;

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

#[derive(Default)]
pub struct Sources {
    files: FxHashMap<std::path::PathBuf, Word>,
    /// The file and line in force in the current block.
    pub line: Option<(Word, usize)>,
}

impl Emitter<'_> {
    pub(super) fn mark_line(&mut self) {
        let Some(place) = (self.debug_info != DebugInfo::None && self.span.is_users())
            .then(|| self.sources.locate(self.span))
            .flatten()
        else {
            return;
        };
        let file = self.debug.files.get(&place.file.path).copied().unwrap_or_else(|| self.source(&place.file));
        let (line, column) = place.file.line_and_column(place.range.start);
        if self.debug.line.replace((file, line)) != Some((file, line)) {
            self.act(Opcode::Line, &[file, line as u32, column as u32]);
        }
    }

    fn source(&mut self, file: &crate::source::SourceFile) -> Word {
        let name = self.string(file.path.to_string_lossy().into_owned());
        self.debug.files.insert(file.path.clone(), name);
        if self.debug_info != DebugInfo::Source {
            return name;
        }
        let text = file.text.replace('\0', " ");
        let mut rest = text.as_str();
        let mut head =
            Some(vec![Operand::SourceLanguage(SourceLanguage::Slang), Operand::LiteralBit32(1), Operand::IdRef(name)]);
        while head.is_some() || !rest.is_empty() {
            let chunk;
            (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
            let opcode = if head.is_some() { Opcode::Source } else { Opcode::SourceContinued };
            let operands = head.take().unwrap_or_default().into_iter().chain([Operand::LiteralString(chunk.into())]);
            let instruction = self.make(opcode, None, None, operands.collect());
            self.module.debug_string_source.push(instruction);
        }
        name
    }
}
