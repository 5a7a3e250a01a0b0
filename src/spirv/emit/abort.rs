//! `abort`, whose message has a layout as if it were in memory.

use spirv::Op as Opcode;

use super::Emitter;
use super::copies::{Stored, Way};
use super::module::Section;
use crate::ir::{Rule, Value};
use crate::spirv::abort::{CAPABILITY, EXTENSION, INSTRUCTION};

impl Emitter<'_> {
    pub(super) fn abort(&mut self, message: Value) {
        if !self.has_extension(EXTENSION) {
            self.require_extension(EXTENSION);
            self.module.write(Section::Capabilities, Opcode::Capability, &[&[CAPABILITY]]);
        }
        let (ty, layout) = (self.program[message].ty, self.layouts.with_rule(Rule::Scalar));
        let stored = Stored { ty, layout, id: self.laid_out(ty, Some(layout)) };
        let plain = self.id(message);
        let operands = [stored.id, self.change_layout(plain, stored, Way::ToMemory)];
        self.module.write_numbered(Section::Functions, INSTRUCTION, &[&operands]);
    }
}
