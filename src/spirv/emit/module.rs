//! The words of a module, section by section. It knows nothing of the IR.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use spirv::{Decoration, Op as Opcode, Word};

use crate::lang::Version;
use crate::limits;
use crate::source::Span;

pub type Words = SmallVec<[Word; 8]>;

/// Names are only for people, so a longer one is cut.
const NAME_CHARACTERS: usize = 1024;

/// In the order of the module.
#[derive(Clone, Copy)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Annotations,
    Declarations,
    Functions,
    /// Words that are moved elsewhere once they are complete.
    Pending,
}

/// An id, or one member of a struct type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item {
    id: Word,
    member: Option<u32>,
}

impl Item {
    pub fn member(id: Word, member: u32) -> Item {
        Item { id, member: Some(member) }
    }
}

impl From<Word> for Item {
    fn from(id: Word) -> Item {
        Item { id, member: None }
    }
}

/// A type, which has no type of its own, or a constant.
#[derive(PartialEq, Eq, Hash)]
struct Declaration {
    opcode: Opcode,
    ty: Option<Word>,
    operands: SmallVec<[Word; 4]>,
}

#[derive(Default)]
pub struct Module {
    sections: [Vec<Word>; Section::Pending as usize + 1],
    last_id: Word,
    /// Those that are the same whenever their operands are.
    declared: FxHashMap<Declaration, Word>,
    /// Keyed so that none can be written twice.
    decorations: IndexMap<(Item, Decoration), Option<u32>, FxBuildHasher>,
    /// The names and decorations that a shader spelled out.
    annotations: IndexSet<(Opcode, Words), FxBuildHasher>,
    imports: Vec<(&'static str, Word)>,
    /// What is being written.
    pub span: Span,
    /// What first needed more words than an instruction can have.
    pub too_long: Option<Span>,
}

/// With its terminator.
pub fn text(text: &str) -> Words {
    let (whole, rest) = text.as_bytes().as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | Word::from(byte));
    whole.iter().copied().map(Word::from_le_bytes).chain([last]).collect()
}

impl Module {
    pub fn fresh(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    pub fn bound(&self) -> Word {
        self.last_id + 1
    }

    /// The operands may come in several pieces.
    #[inline]
    pub fn write(&mut self, section: Section, opcode: Opcode, pieces: &[&[Word]]) {
        self.write_numbered(section, opcode as Word, pieces);
    }

    /// For an instruction that the `spirv` crate doesn't know yet.
    #[inline]
    pub fn write_numbered(&mut self, section: Section, opcode: Word, pieces: &[&[Word]]) {
        let length = 1 + pieces.iter().map(|piece| piece.len()).sum::<usize>();
        if length > limits::INSTRUCTION_WORDS {
            self.too_long.get_or_insert(self.span);
        }
        let words = &mut self.sections[section as usize];
        words.push((length as Word) << 16 | opcode);
        pieces.iter().for_each(|piece| words.extend_from_slice(piece));
    }

    pub fn position(&self, section: Section) -> usize {
        self.sections[section as usize].len()
    }

    /// Moves the pending words from `start` on into the functions, at `position`.
    pub fn insert_pending(&mut self, start: usize, position: usize) {
        let [.., functions, pending] = &mut self.sections;
        functions.splice(position..position, pending.drain(start..));
    }

    /// Adds a type, a constant or a variable.
    pub fn declare_as(&mut self, id: Word, opcode: Opcode, ty: Option<Word>, operands: &[Word]) -> Word {
        self.write(Section::Declarations, opcode, &[ty.as_slice(), &[id], operands]);
        id
    }

    pub fn declare(&mut self, opcode: Opcode, ty: Option<Word>, operands: &[Word]) -> Word {
        let id = self.fresh();
        self.declare_as(id, opcode, ty, operands)
    }

    fn declare_once(&mut self, opcode: Opcode, ty: Option<Word>, operands: &[Word]) -> Word {
        let key = Declaration { opcode, ty, operands: SmallVec::from_slice(operands) };
        if let Some(&known) = self.declared.get(&key) {
            return known;
        }
        let id = self.declare(opcode, ty, operands);
        self.declared.insert(key, id);
        id
    }

    /// Not for a type that has a layout, since two of those may differ only in their decorations.
    pub fn shared_type(&mut self, opcode: Opcode, operands: &[Word]) -> Word {
        self.declare_once(opcode, None, operands)
    }

    pub fn constant(&mut self, opcode: Opcode, ty: Word, operands: &[Word]) -> Word {
        self.declare_once(opcode, Some(ty), operands)
    }

    pub fn mark(&mut self, item: impl Into<Item>, decoration: Decoration) {
        self.decorations.insert((item.into(), decoration), None);
    }

    pub fn decorate(&mut self, item: impl Into<Item>, decoration: Decoration, operand: impl Into<Option<u32>>) {
        self.decorations.insert((item.into(), decoration), operand.into());
    }

    pub fn annotate(&mut self, opcode: Opcode, operands: Words) {
        self.annotations.insert((opcode, operands));
    }

    pub fn name(&mut self, item: impl Into<Item>, name: &str) {
        let Item { id, member } = item.into();
        let end = name.char_indices().nth(NAME_CHARACTERS).map_or(name.len(), |(end, _)| end);
        let opcode = if member.is_some() { Opcode::MemberName } else { Opcode::Name };
        self.write(Section::Names, opcode, &[&[id], member.as_slice(), &text(&name[..end])]);
    }

    pub fn string(&mut self, string: &str) -> Word {
        let id = self.fresh();
        self.write(Section::Sources, Opcode::String, &[&[id], &text(string.split('\0').next().unwrap_or_default())]);
        id
    }

    pub fn import(&mut self, set: &'static str) -> Word {
        if let Some(&(_, known)) = self.imports.iter().find(|&&(name, _)| name == set) {
            return known;
        }
        let id = self.fresh();
        self.write(Section::Imports, Opcode::ExtInstImport, &[&[id], &text(set)]);
        self.imports.push((set, id));
        id
    }

    pub fn finish(mut self, version: Version) -> Vec<Word> {
        for (opcode, operands) in std::mem::take(&mut self.annotations) {
            let is_own = |&(item, known): &(Item, Decoration)| operands.starts_with(&[item.id, known as Word]);
            if opcode != Opcode::Decorate || !self.decorations.keys().any(is_own) {
                let section = if opcode.is_annotation() { Section::Annotations } else { Section::Names };
                self.write(section, opcode, &[&operands]);
            }
        }
        for ((Item { id, member }, decoration), operand) in std::mem::take(&mut self.decorations) {
            let opcode = if member.is_some() { Opcode::MemberDecorate } else { Opcode::Decorate };
            self.write(
                Section::Annotations,
                opcode,
                &[&[id], member.as_slice(), &[decoration as Word], operand.as_slice()],
            );
        }
        let version = Word::from(version.major) << 16 | Word::from(version.minor) << 8;
        let header = [spirv::MAGIC_NUMBER, version, 0, self.bound(), 0];
        let pieces: Vec<_> = std::iter::once(&header[..]).chain(self.sections.iter().map(Vec::as_slice)).collect();
        pieces.concat()
    }
}
