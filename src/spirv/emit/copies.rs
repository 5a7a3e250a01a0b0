//! Converts between a value and its laid-out form, which SPIR-V takes for another type.

use spirv::{Op as Opcode, Word};

use super::Emitter;
use crate::ir::Ty;
use crate::lang::Scalar;
use crate::layout::{Copying, Layout};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    ToMemory,
    FromMemory,
}

/// A type as it is in memory.
#[derive(Clone, Copy)]
pub struct Stored {
    pub ty: Ty,
    pub layout: Layout,
    pub id: Word,
}

impl Emitter<'_> {
    pub(super) fn change_layout(&mut self, value: Word, stored: Stored, way: Way) -> Word {
        let types = &self.program.types;
        let plain = self.ty(stored.ty);
        if stored.id == plain {
            return value;
        }
        // Only a `bool` is stored as another scalar.
        if let Some((_, count)) = types.lanes(stored.ty).filter(|_| !stored.layout.is_spread) {
            let integer = stored.layout.stored(Scalar::Bool);
            self.require_arithmetic(integer);
            return match way {
                Way::ToMemory => self.convert_lanes(value, Scalar::Bool, integer, count),
                Way::FromMemory => self.convert_lanes(value, integer, Scalar::Bool, count),
            };
        }
        let result = if way == Way::ToMemory { stored.id } else { plain };
        match stored.layout.copying(types, stored.ty, self.target.version) {
            Copying::Logical => self.compute(Opcode::CopyLogical, result, &[value]),
            Copying::ByParts => {
                let parts = self.change_parts(value, stored, way);
                self.compute(Opcode::CompositeConstruct, result, &parts)
            }
        }
    }

    fn change_parts(&mut self, value: Word, whole: Stored, way: Way) -> Vec<Word> {
        let types = &self.program.types;
        let count = types.part_count(whole.ty).expect("a copy of any other length has been refused");
        self.copied_parts += count as usize;
        if self.copied_parts > limits::COPIED_PARTS {
            self.passes_limit("too many elements are copied between layouts", limits::COPIED_PARTS);
            return Vec::new();
        }
        let mut parts = Vec::new();
        let mut member = 0;
        for index in 0..count {
            let ty = types.part(whole.ty, index);
            let plain = self.ty(ty);
            if !types.has_data(ty) {
                parts.extend((way == Way::FromMemory).then(|| self.module.constant(Opcode::Undef, plain, &[])));
                continue;
            }
            let layout = self.layouts.of_part(types, whole.ty, whole.layout, index);
            let stored = Stored { ty, layout, id: self.laid_out(ty, Some(layout)) };
            let part = match way {
                Way::ToMemory => self.compute(Opcode::CompositeExtract, plain, &[value, index]),
                Way::FromMemory => self.compute(Opcode::CompositeExtract, stored.id, &[value, member]),
            };
            parts.push(self.change_layout(part, stored, way));
            member += 1;
        }
        parts
    }
}
