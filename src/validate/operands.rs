//! What Vulkan asks of the operands of single instructions.

use spirv::{ExecutionMode as Mode, MemorySemantics as Semantics, Op as Opcode, RayFlags, Scope};

use super::code::Judge;
use super::{Checked, refuse};
use crate::diagnostics::Code;
use crate::ir::{Operand, Program, Template, Value};
use crate::lang::{Scalar, Version};

type Complaint = Option<&'static str>;

fn unless(holds: bool, complaint: &'static str) -> Complaint {
    (!holds).then_some(complaint)
}

impl Judge<'_> {
    pub(super) fn check_operands(&mut self, value: Value, template: &Template) -> Checked {
        if template.opcode == Opcode::SetMeshOutputsEXT {
            return self.check_mesh_counts(value);
        }
        self.complaint(value, template)
            .map_or(Ok(()), |message| refuse(Code::Constant, self.program[value].span, message))
    }

    fn complaint(&mut self, value: Value, template: &Template) -> Complaint {
        use Opcode::*;
        let program = self.program;
        let args = &program[value].args;
        match template.opcode {
            SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => {
                let is_packed = matches!(template.operands.last(), Some(Operand::Literal(_)));
                let (_, components) = program.types.lanes(program[*args.first()?].ty)?;
                unless(is_packed || components > 1, "a dot product needs vectors")
            }
            GroupNonUniformQuadBroadcast if self.subject.target.version < Version::V1_5 => {
                let is_known = program[program.operand(value, 2)?].op.is_constant();
                unless(is_known, "before SPIR-V 1.5, a quad's lane must be known at compile time")
            }
            EmitStreamVertex | EndStreamPrimitive => {
                unless(program[args[0]].op.is_constant(), "a stream's number must be known at compile time")
            }
            _ if template.interpolates() => {
                let is_float = matches!(program.types.lanes(program.held_type(args[0])), Some((Scalar::F32, _)));
                unless(is_float, "only a scalar or a vector of 32-bit floats can be interpolated again")
            }
            _ if let Some(flags) = template.ray_flags() => about_ray_flags(self.if_known(args[flags])?),
            _ if let Some(size) = template.cluster_size() => {
                let is_whole = program.index_of(args[size]).is_some_and(u32::is_power_of_two);
                unless(is_whole, "a cluster's size must be a power of two that is known at compile time")
            }
            _ => about_ordering(program, value, template),
        }
    }

    /// For an operand that may vary, and is judged if it doesn't.
    fn if_known(&mut self, operand: Value) -> Option<u32> {
        let known = self.program.index_of(operand);
        self.findings.doubts.extend(known.is_none().then_some(operand));
        known
    }

    fn check_mesh_counts(&mut self, value: Value) -> Checked {
        let instruction = &self.program[value];
        let limits = [(Mode::OutputVertices, "vertices"), (Mode::OutputPrimitivesEXT, "primitives")];
        for ((mode, what), &count) in limits.into_iter().zip(&instruction.args) {
            if let Some((count, room)) = self.if_known(count).zip(self.subject.interface.modes.operand(mode))
                && count > room
            {
                let message = format!("this asks for {count} {what}, and the outputs have room for {room}");
                return refuse(Code::Constant, instruction.span, message);
            }
        }
        Ok(())
    }
}

/// VUID-RuntimeSpirv-OpTraceRayKHR-06552, 06892 and 06893, and their like for queries.
fn about_ray_flags(bits: u32) -> Complaint {
    let Some(flags) = RayFlags::from_bits(bits) else { return Some("Vulkan has no such ray flags") };
    let exclusive = [
        RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR,
        RayFlags::SKIP_TRIANGLES_KHR
            | RayFlags::CULL_BACK_FACING_TRIANGLES_KHR
            | RayFlags::CULL_FRONT_FACING_TRIANGLES_KHR,
        RayFlags::OPAQUE_KHR | RayFlags::NO_OPAQUE_KHR | RayFlags::CULL_OPAQUE_KHR | RayFlags::CULL_NO_OPAQUE_KHR,
    ];
    let agree = exclusive.into_iter().all(|group| (flags & group).bits().count_ones() <= 1);
    unless(agree, "two of these ray flags exclude each other")
}

fn about_ordering(program: &Program, value: Value, template: &Template) -> Complaint {
    let scope_position = template.memory_scope()?;
    let number_at = |position| program.index_of(program.operand(value, position)?);
    let waits_for = if template.opcode == Opcode::ControlBarrier { number_at(0) } else { Some(Scope::Subgroup as u32) };
    let semantics_count = if template.opcode == Opcode::AtomicCompareExchange { 2 } else { 1 };
    let semantics: Option<Vec<_>> = (1..=semantics_count).map(|after| number_at(scope_position + after)).collect();
    let (Some(waits_for), Some(scope), Some(semantics)) = (waits_for, number_at(scope_position), semantics) else {
        return Some("a scope and its memory semantics must be known at compile time");
    };
    if !matches!(Scope::from_u32(waits_for), Some(Scope::Workgroup | Scope::Subgroup)) {
        return Some("a barrier can wait only for the workgroup or the subgroup");
    }
    let Some(scope) = Scope::from_u32(scope).filter(|&scope| scope != Scope::CrossDevice) else {
        return Some("this is not one of Vulkan's scopes");
    };
    let allowed = |bits| Semantics::from_bits(bits).filter(|&it| allows(template, scope, it));
    match semantics.into_iter().map(allowed).collect::<Option<Vec<_>>>().as_deref() {
        None => Some("Vulkan doesn't allow these memory semantics with this operation and scope"),
        Some(&[equal, unequal]) => unless(
            suits_a_failed_exchange(equal, unequal),
            "the semantics for when the values differ can't release, or go beyond those for when they are equal",
        ),
        Some(_) => None,
    }
}

/// VUID-StandaloneSpirv-UnequalMemorySemantics-10875 to 10879.
fn suits_a_failed_exchange(equal: Semantics, unequal: Semantics) -> bool {
    let acquired = if equal.contains(Semantics::ACQUIRE_RELEASE) { Semantics::ACQUIRE } else { Semantics::empty() };
    !unequal.intersects(Semantics::RELEASE | Semantics::ACQUIRE_RELEASE)
        && (equal | acquired).contains(unequal)
        && equal.contains(Semantics::VOLATILE) == unequal.contains(Semantics::VOLATILE)
}

fn allows(template: &Template, scope: Scope, semantics: Semantics) -> bool {
    let order = semantics & (Semantics::ACQUIRE | Semantics::RELEASE | Semantics::ACQUIRE_RELEASE);
    let acquires = order.intersects(Semantics::ACQUIRE | Semantics::ACQUIRE_RELEASE);
    let releases = order.intersects(Semantics::RELEASE | Semantics::ACQUIRE_RELEASE);
    let storage =
        Semantics::UNIFORM_MEMORY | Semantics::WORKGROUP_MEMORY | Semantics::IMAGE_MEMORY | Semantics::OUTPUT_MEMORY;
    let suits_operation = match template.opcode {
        Opcode::AtomicLoad => !releases,
        Opcode::AtomicStore => !acquires,
        Opcode::MemoryBarrier => !order.is_empty(),
        _ => true,
    };
    suits_operation
        && order.bits().count_ones() <= 1
        && order.is_empty() != semantics.intersects(storage)
        && (order.is_empty() || scope != Scope::Invocation)
        && !semantics.contains(Semantics::SEQUENTIALLY_CONSISTENT)
        && (releases || !semantics.contains(Semantics::MAKE_AVAILABLE))
        && (acquires || !semantics.contains(Semantics::MAKE_VISIBLE))
        && (template.is_atomic() || !semantics.contains(Semantics::VOLATILE))
}
