//! What Vulkan asks of cooperative vectors and matrices, and of small floats.

use spirv::{Op as Opcode, Scope, StorageClass};

use super::code::Judge;
use super::{Checked, refuse, stages};
use crate::diagnostics::Code;
use crate::ir::{Cooperative, Instruction, Op, Operand, Shape, Template, Value};
use crate::lang::Scalar;
use crate::source::Span;

impl Judge<'_> {
    /// The checker takes a vector of anything for one of numbers.
    pub(super) fn check_arithmetic(&self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { ref args, span, .. } = program[value];
        match program.types.scalar_of(program[args[0]].ty).filter(|scalar| scalar.is_small_float()) {
            Some(scalar) => refuse(
                Code::Operator,
                span,
                format!("a `{}` has no arithmetic; convert it to a `float`", scalar.name()),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn check_conversion(&self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { ty, ref args, span, .. } = program[value];
        match program.types.cooperative(program[args[0]].ty).zip(program.types.cooperative(ty)) {
            Some((from, to)) if !from.converts_to(to) => {
                refuse(Code::Mismatch, span, "only an accumulator can be converted to a matrix of another use")
            }
            _ => Ok(()),
        }
    }

    /// Of what the instruction takes, gives or names. A constant has no instruction of its own.
    pub(super) fn check_matrix_scopes(&self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { ref args, span, .. } = program[value];
        let operands = program.template(value).into_iter().flat_map(|template| &template.operands);
        let named = operands.filter_map(|operand| if let Operand::Type(ty) = *operand { Some(ty) } else { None });
        let types = args.iter().chain([&value]).map(|&value| program.held_type(value)).chain(named);
        let mut kinds = types.filter_map(|ty| program.types.cooperative(program.types.innermost(ty)));
        let has_any = kinds.any(|kind| matches!(kind, Cooperative::Matrix(_, tile) if tile.scope == Scope::Workgroup));
        self.subject.require_feature(has_any.then_some(stages::GROUP_MATRIX), span)
    }

    pub(super) fn check_cooperative(&self, value: Value, template: &Template) -> Checked {
        let program = self.program;
        let Instruction { ref args, span, .. } = program[value];
        if !template.accesses_cooperatively() {
            return Ok(());
        }
        for &address in args.iter().filter(|&&arg| program.is_address(arg)) {
            self.check_cooperative_memory(address, template, span)?;
        }
        template.operands.iter().try_for_each(|operand| match *operand {
            Operand::Access { scope, .. } => self.check_coherence(args[scope], span),
            _ => Ok(()),
        })
    }

    fn check_cooperative_memory(&self, address: Value, template: &Template, span: Span) -> Checked {
        let program = self.program;
        let root = &program[program.root_of(address)];
        let is_shared = matches!(root.op, Op::Global(global) if program[global].class == StorageClass::Workgroup);
        let is_in_buffer = root.op == Op::Contents
            && program.types.buffer(program[root.args[0]].ty).is_some_and(|buffer| !buffer.kind.is_uniform());
        if !is_shared && !is_in_buffer && root.op != Op::Pointee {
            let message = "a cooperative load or store needs a storage buffer, a pointer or `groupshared` memory";
            return refuse(Code::Placement, span, message);
        }
        let pointee = program.pointee_of(address);
        let is_of_matrix =
            matches!(template.opcode, Opcode::CooperativeMatrixLoadKHR | Opcode::CooperativeMatrixStoreKHR);
        let element = match program.types.get(pointee) {
            Shape::Array(element, _) if !is_of_matrix => element,
            _ => pointee,
        };
        if program.types.lanes(element).is_none_or(|(scalar, _)| scalar == Scalar::Bool) {
            let name = program.types.show(element);
            let message = format!("a cooperative load or store needs an array of numbers or vectors, not of `{name}`");
            return refuse(Code::Mismatch, span, message);
        }
        let is_in_array = program[address].op == Op::Access
            && matches!(program.types.get(program.pointee_of(program[address].args[0])), Shape::Array(..));
        if is_of_matrix && is_shared && !is_in_array {
            return refuse(Code::Origin, span, "a cooperative matrix's pointer must point into an array");
        }
        Ok(())
    }

    fn check_coherence(&self, scope: Value, span: Span) -> Checked {
        let Some(number) = self.program.constant_of(scope).map(|it| it.integer()) else {
            return refuse(Code::Constant, span, "the scope of a coherent access must be known at compile time");
        };
        match Scope::from_u32(number as u32) {
            Some(Scope::CrossDevice) => refuse(Code::Constant, span, "Vulkan has no scope wider than the device"),
            Some(Scope::Workgroup) => self.subject.require_feature(Some(stages::GROUP_COHERENCE), span),
            Some(Scope::ShaderCallKHR) => refuse(Code::Constant, span, "this is not a `MemoryScope`"),
            _ => Ok(()),
        }
    }
}
