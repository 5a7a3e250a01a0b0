//! Types, as a debugger shows them.

use spirv::{Op as Opcode, Word};

use super::Debug;
use super::scopes::IS_PUBLIC;
use crate::ir::{Field, Rule, Shape, Ty};
use crate::lang::Scalar;
use crate::source::Span;
use crate::spirv::emit::Emitter;

const STRUCTURE: u32 = 1;

fn encoding(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Bool => 2,
        _ if scalar.is_float() => 3,
        _ if scalar.is_signed() => 4,
        _ => 6,
    }
}

impl Emitter<'_> {
    pub(super) fn debug_type(&mut self, ty: Ty) -> Word {
        if let Some(&known) = self.debug.types.get(&ty) {
            return known;
        }
        let types = &self.program.types;
        let described = match types.get(ty) {
            Shape::Void => self.ty(ty),
            Shape::Scalar(scalar) => self.basic_type(ty, scalar),
            Shape::Pointer(..) => self.basic_type(ty, Scalar::U64),
            Shape::Vector(_, count) => self.sequence_type(Debug::DebugTypeVector, ty, count, None),
            Shape::Matrix(_, rows, _) if types.is_native_matrix(ty) => {
                // Our rows are SPIR-V's columns.
                let boolean = self.ty(Ty::BOOL);
                let by_columns = self.module.constant(Opcode::ConstantTrue, boolean, &[]);
                self.sequence_type(Debug::DebugTypeMatrix, ty, rows, Some(by_columns))
            }
            Shape::Matrix(_, rows, _) => self.sequence_type(Debug::DebugTypeArray, ty, rows, None),
            Shape::Array(_, length) => self.sequence_type(Debug::DebugTypeArray, ty, length.count().unwrap_or(0), None),
            _ => self.composite_type(ty),
        };
        *self.debug.types.entry(ty).or_insert(described)
    }

    fn basic_type(&mut self, ty: Ty, scalar: Scalar) -> Word {
        let name = self.debug_string(&self.program.types.show(ty));
        let bits = if scalar == Scalar::Bool { 32 } else { scalar.bits() };
        let [bits, encoding, flags] = [bits, encoding(scalar), 0].map(|number| self.uint(number));
        self.describe(Debug::DebugTypeBasic, &[name, bits, encoding, flags])
    }

    fn sequence_type(&mut self, instruction: Debug, ty: Ty, count: u32, more: Option<Word>) -> Word {
        let operands = [self.debug_type(self.program.types.part(ty, 0)), self.uint(count)];
        self.describe(instruction, &[&operands[..], more.as_slice()].concat())
    }

    /// A value has no layout, so it is described under the scalar rule. What can't be watched has no members.
    fn composite_type(&mut self, ty: Ty) -> Word {
        let types = &self.program.types;
        let measure = self
            .program
            .can_be_watched(ty)
            .then(|| self.layouts.measure(types, ty, self.layouts.with_rule(Rule::Scalar)));
        let offsets = measure.iter().flat_map(|it| it.offsets.iter());
        let members: Vec<_> =
            types.fields(ty).iter().zip(offsets).map(|(field, &offset)| self.member(field, offset)).collect();
        let name = self.debug_string(&types.show(ty));
        let mut operands = vec![name, self.uint(STRUCTURE)];
        operands.extend(self.operands_for(types.fields(ty).first().map_or(Span::default(), |field| field.span)));
        operands.extend([self.unit().0, name, self.bits(measure.map_or(0, |it| it.size)), self.uint(IS_PUBLIC)]);
        self.describe(Debug::DebugTypeComposite, &[operands, members].concat())
    }

    fn member(&mut self, field: &Field, offset: u32) -> Word {
        let size = self.layouts.measure(&self.program.types, field.ty, self.layouts.with_rule(Rule::Scalar)).size;
        let mut operands = vec![self.debug_string(&field.name), self.debug_type(field.ty)];
        operands.extend(self.operands_for(field.span));
        operands.extend([self.bits(offset), self.bits(size), self.uint(IS_PUBLIC)]);
        self.describe(Debug::DebugTypeMember, &operands)
    }

    fn bits(&mut self, bytes: u32) -> Word {
        self.uint(bytes.saturating_mul(8))
    }
}
