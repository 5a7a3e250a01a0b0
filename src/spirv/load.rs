//! Reads a binary module with rspirv, whose own loader refuses `OpExecutionModeId`.

use rspirv::binary::{Consumer, ParseAction, ParseResult, parse_words};
use rspirv::dr::{Instruction, Loader, Module, ModuleHeader};

struct Reader {
    loader: Loader,
    modes: Vec<Instruction>,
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

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        if instruction.class.opcode != spirv::Op::ExecutionModeId {
            return self.loader.consume_instruction(instruction);
        }
        self.modes.push(instruction);
        ParseAction::Continue
    }
}

pub fn load(words: &[u32]) -> ParseResult<Module> {
    let mut reader = Reader { loader: Loader::new(), modes: Vec::new() };
    parse_words(words, &mut reader)?;
    let mut module = reader.loader.module();
    module.execution_modes.extend(reader.modes);
    Ok(module)
}
