//! Reads any compiler's SPIR-V, which may be malformed, and tells what it asks of a host. It shares nothing with the emitter.

mod constants;
pub mod descriptors;
pub mod features;
pub mod module;
pub mod needs;

use std::collections::{HashMap, HashSet};

use rspirv::binary::{Consumer, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use spirv::{Decoration, Op, StorageClass, Word};

/// Why the words are no module.
#[derive(Debug)]
pub struct Malformed(pub String);

const HEADER_WORDS: usize = 5;

#[derive(PartialEq, Eq, Hash)]
struct Decorated {
    target: Word,
    member: Option<u32>,
    decoration: Decoration,
}

/// A flat list of instructions, with its definitions and decorations indexed.
#[derive(Default)]
pub struct Binary {
    pub version: (u8, u8),
    pub instructions: Vec<Instruction>,
    /// Indices into `instructions`. A type is here only if its parts came before it, so only pointers make cycles.
    definitions: HashMap<Word, usize>,
    /// With the first operand of each, or 0.
    decorations: HashMap<Decorated, u32>,
    forward_pointers: HashSet<Word>,
    constants: HashMap<Word, u32>,
}

/// An operand that is an id or a number.
pub fn word(instruction: &Instruction, index: usize) -> Option<u32> {
    match *instruction.operands.get(index)? {
        Operand::LiteralBit32(word) => Some(word),
        ref other => other.id_ref_any(),
    }
}

/// Of a variable or a pointer type.
pub fn storage_class(instruction: &Instruction) -> Option<StorageClass> {
    match instruction.operands.first()? {
        &Operand::StorageClass(class) => Some(class),
        _ => None,
    }
}

pub fn is_array(ty: &Instruction) -> bool {
    matches!(ty.class.opcode, Op::TypeArray | Op::TypeRuntimeArray)
}

impl Consumer for Binary {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        self.constants = constants::defaults(&self.instructions);
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.version = header.version();
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, mut instruction: Instruction) -> ParseAction {
        crate::spirv::float8::restore(&mut instruction);
        match instruction.class.opcode {
            Op::Decorate | Op::MemberDecorate => self.note_decoration(&instruction),
            Op::TypeForwardPointer => self.forward_pointers.extend(word(&instruction, 0)),
            _ => {}
        }
        if let Some(id) = instruction.result_id
            && self.is_well_founded(id, &instruction)
        {
            self.definitions.entry(id).or_insert(self.instructions.len());
        }
        self.instructions.push(instruction);
        ParseAction::Continue
    }
}

impl Binary {
    pub fn read(words: &[u32]) -> Result<Binary, Malformed> {
        let malformed = |why: &str| Malformed(format!("this is not a well-formed SPIR-V module: {why}"));
        // rspirv panics on an instruction that runs past the end.
        let mut at = HEADER_WORDS;
        while let Some(length) = words.get(at).map(|first| first >> 16).filter(|&length| length > 0) {
            at += length as usize;
        }
        if at != words.len() {
            return Err(malformed("an instruction has a wrong length"));
        }
        let parse = || {
            let mut binary = Binary::default();
            parse_words(crate::spirv::float8::readable(&crate::spirv::abort::readable(words)), &mut binary)
                .map(|()| binary)
                .map_err(|why| malformed(&why.to_string()))
        };
        std::panic::catch_unwind(parse).map_err(|_| malformed("an instruction has wrong operands"))?
    }

    fn note_decoration(&mut self, annotation: &Instruction) {
        let is_member = annotation.class.opcode == Op::MemberDecorate;
        let at = 1 + usize::from(is_member);
        if let (Some(target), Some(&Operand::Decoration(decoration))) =
            (word(annotation, 0), annotation.operands.get(at))
        {
            let member = word(annotation, 1).filter(|_| is_member);
            self.decorations.insert(Decorated { target, member, decoration }, word(annotation, at + 1).unwrap_or(0));
        }
    }

    fn is_well_founded(&self, id: Word, instruction: &Instruction) -> bool {
        let parts = match instruction.class.opcode {
            Op::TypeStruct => instruction.operands.len(),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix | Op::TypeVector | Op::TypeSampledImage => 1,
            _ => return true,
        };
        let is_known = |part| self.definitions.contains_key(&part) || self.forward_pointers.contains(&part);
        !self.forward_pointers.contains(&id) && (0..parts).all(|index| word(instruction, index).is_some_and(is_known))
    }

    pub fn with_opcode(&self, opcode: Op) -> impl Iterator<Item = &Instruction> {
        self.instructions.iter().filter(move |it| it.class.opcode == opcode)
    }

    pub fn definition(&self, id: Word) -> Option<&Instruction> {
        self.definitions.get(&id).map(|&index| &self.instructions[index])
    }

    /// What defines an operand.
    pub fn operand(&self, instruction: &Instruction, index: usize) -> Option<&Instruction> {
        self.definition(instruction.operands.get(index)?.id_ref_any()?)
    }

    pub fn type_of(&self, value: &Instruction) -> Option<&Instruction> {
        self.definition(value.result_type?)
    }

    /// What a variable holds.
    pub fn contents(&self, variable: &Instruction) -> Option<&Instruction> {
        match variable.class.opcode {
            Op::UntypedVariableKHR => self.operand(variable, 1),
            _ => self.operand(self.type_of(variable)?, 1),
        }
    }

    pub fn without_arrays<'b>(&'b self, mut ty: &'b Instruction) -> Option<&'b Instruction> {
        while is_array(ty) {
            ty = self.operand(ty, 0)?;
        }
        Some(ty)
    }

    /// A vector's component, or else the type itself.
    pub fn component<'b>(&'b self, ty: &'b Instruction) -> Option<&'b Instruction> {
        if ty.class.opcode == Op::TypeVector { self.operand(ty, 0) } else { Some(ty) }
    }

    pub fn decoration(&self, target: &Instruction, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&Decorated { target: target.result_id?, member: None, decoration }).copied()
    }

    pub fn has(&self, target: &Instruction, decoration: Decoration) -> bool {
        self.decoration(target, decoration).is_some()
    }

    pub fn member_decoration(&self, record: &Instruction, member: usize, decoration: Decoration) -> Option<u32> {
        let key = Decorated { target: record.result_id?, member: Some(member as u32), decoration };
        self.decorations.get(&key).copied()
    }

    /// The value of an operand that is a constant, with no specialisation.
    pub fn constant(&self, instruction: &Instruction, index: usize) -> Option<u32> {
        self.constants.get(&word(instruction, index)?).copied()
    }

    /// An array without a length counts as one element.
    pub fn length(&self, array: &Instruction) -> u32 {
        self.constant(array, 1).unwrap_or(1)
    }

    /// The ids that a function and all that it calls refer to.
    pub fn reached_from(&self, function: Word) -> HashSet<Word> {
        let mut reached = HashSet::from([function]);
        let mut waiting = vec![function];
        while let Some(function) = waiting.pop() {
            let Some(&start) = self.definitions.get(&function) else { continue };
            let body = self.instructions[start..].iter().take_while(|it| it.class.opcode != Op::FunctionEnd);
            for id in body.flat_map(|it| &it.operands).filter_map(Operand::id_ref_any) {
                if reached.insert(id) && self.definition(id).is_some_and(|it| it.class.opcode == Op::Function) {
                    waiting.push(id);
                }
            }
        }
        reached
    }
}
