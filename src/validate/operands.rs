//! What Vulkan asks of the operands of single instructions.

use spirv::{ExecutionMode as Mode, MemorySemantics as Semantics, Op as Opcode, RayFlags, Scope};

use crate::ir::{Builder, Operand, Template, Value};
use crate::lang::Scalar;

/// Says what is wrong, if anything.
pub fn fault(
    b: &Builder,
    version: crate::lang::Version,
    modes: &[(Mode, Option<u32>)],
    template: &Template,
    args: &[Value],
) -> Option<String> {
    use Opcode::*;
    match template.opcode {
        SetMeshOutputsEXT => {
            let counts = [(Mode::OutputVertices, "vertices"), (Mode::OutputPrimitivesEXT, "primitives")];
            counts.into_iter().zip(args).find_map(|((mode, what), &count)| {
                let room = modes.iter().find(|it| it.0 == mode)?.1?;
                b.index_of(count)
                    .filter(|&count| count > room)
                    .map(|count| format!("this asks for {count} {what}, and the outputs have room for {room}"))
            })
        }
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => {
            let is_packed = matches!(template.operands.last(), Some(Operand::Literal(_)));
            (!is_packed && b.types.lanes(b[*args.first()?].ty)?.1 == 1).then(|| "a dot product needs vectors".into())
        }
        GroupNonUniformQuadBroadcast if version < crate::lang::Version::V1_5 => {
            (!b[args[template.argument(2)?]].op.is_constant())
                .then(|| "before SPIR-V 1.5, a quad's lane must be known at compile time".into())
        }
        _ if template.interpolates() => {
            (!matches!(b.types.lanes(b.types.pointee(b[args[0]].ty)), Some((Scalar::F32, _))))
                .then(|| "only a scalar or a vector of 32-bit floats can be interpolated again".into())
        }
        _ if let Some(flags) = template.ray_flags() => ray_fault(b.index_of(args[flags])?).map(Into::into),
        _ if let Some(size) = template.cluster_size() => {
            let is_whole = b.index_of(args[size]).is_some_and(u32::is_power_of_two);
            (!is_whole).then(|| "a cluster's size must be a power of two that is known at compile time".into())
        }
        _ => ordering_fault(b, template, args).map(Into::into),
    }
}

/// VUID-RuntimeSpirv-OpTraceRayKHR-06552, 06892 and 06893, and their like for queries.
fn ray_fault(bits: u32) -> Option<&'static str> {
    let Some(flags) = RayFlags::from_bits(bits) else { return Some("Vulkan has no such ray flags") };
    let exclusive = [
        RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR,
        RayFlags::SKIP_TRIANGLES_KHR
            | RayFlags::CULL_BACK_FACING_TRIANGLES_KHR
            | RayFlags::CULL_FRONT_FACING_TRIANGLES_KHR,
        RayFlags::OPAQUE_KHR | RayFlags::NO_OPAQUE_KHR | RayFlags::CULL_OPAQUE_KHR | RayFlags::CULL_NO_OPAQUE_KHR,
    ];
    exclusive
        .into_iter()
        .any(|group| (flags & group).bits().count_ones() > 1)
        .then_some("two of these ray flags exclude each other")
}

fn ordering_fault(b: &Builder, template: &Template, args: &[Value]) -> Option<&'static str> {
    let semantics = template.memory_scope()? + 1 + usize::from(template.opcode == Opcode::AtomicCompareExchange);
    let numbers =
        (usize::from(template.is_atomic())..=semantics).map(|position| b.index_of(args[template.argument(position)?]));
    let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else {
        return Some("a scope and its memory semantics must be known at compile time");
    };
    let (waiting, numbers) = numbers.split_at_checked(usize::from(template.opcode == Opcode::ControlBarrier))?;
    if waiting.iter().any(|&scope| !matches!(Scope::from_u32(scope), Some(Scope::Workgroup | Scope::Subgroup))) {
        return Some("a barrier can wait only for the workgroup or the subgroup");
    }
    let Some(scope) = Scope::from_u32(*numbers.first()?).filter(|&scope| scope != Scope::CrossDevice) else {
        return Some("this is not one of Vulkan's scopes");
    };
    let is_allowed = |&bits: &u32| Semantics::from_bits(bits).is_some_and(|it| allows(template, scope, it));
    (!numbers[1..].iter().all(is_allowed))
        .then_some("Vulkan doesn't allow these memory semantics with this operation and scope")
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
