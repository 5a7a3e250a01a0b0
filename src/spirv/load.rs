//! Reads a binary module with rspirv, which by itself refuses `OpExecutionModeId`, a descriptor heap's variable, a constant
//! of an 8-bit float, and debug information outside functions.

use rspirv::binary::{Consumer, ParseAction, ParseResult, parse_words};
use rspirv::dr::{Instruction, Loader, Module, ModuleHeader};
use rustc_hash::FxHashMap;
use spirv::{Op, Word};

use super::float8;

struct Reader {
    loader: Loader,
    modes: Vec<Instruction>,
    /// By id, the declarations that the loader holds a stand-in for.
    replaced: FxHashMap<Option<Word>, Instruction>,
}

impl Consumer for Reader {
    fn initialize(&mut self) -> ParseAction {
        self.loader.initialize()
    }

    fn finalize(&mut self) -> ParseAction {
        self.loader.finalize()
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.loader.consume_header(header)
    }

    fn consume_instruction(&mut self, mut instruction: Instruction) -> ParseAction {
        float8::restore(&mut instruction);
        match instruction.class.opcode {
            Op::ExecutionModeId => {
                self.modes.push(instruction);
                ParseAction::Continue
            }
            Op::UntypedVariableKHR | Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                let stand_in = Instruction::new(Op::Undef, instruction.result_type, instruction.result_id, Vec::new());
                self.replaced.insert(instruction.result_id, instruction);
                self.loader.consume_instruction(stand_in)
            }
            _ => self.loader.consume_instruction(instruction),
        }
    }
}

pub fn load(words: &[u32]) -> ParseResult<Module> {
    let mut reader = Reader { loader: Loader::new(), modes: Vec::new(), replaced: FxHashMap::default() };
    parse_words(float8::readable(words), &mut reader)?;
    let mut module = reader.loader.module();
    module.execution_modes.extend(reader.modes);
    for instruction in module.all_inst_iter_mut() {
        if let Some(original) = reader.replaced.remove(&instruction.result_id) {
            *instruction = original;
        }
    }
    Ok(module)
}
