//! Binds leaves to the system values that their semantics name.

use spirv::{BuiltIn, ExecutionMode as Mode};

use super::leaves::{Leaf, System, Varyings};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{Modes, Shape, Ty, Types};
use crate::lang::semantics::{self, Direction, SystemValue};
use crate::lang::{EntryRules, Flags, Scalar, Semantic, Stage};

/// How many clip or cull distances one semantic may hold.
const DISTANCES: u32 = 8;

type Checked = Result<(), Box<Report>>;

pub fn bind(types: &Types, rules: EntryRules, stage: Stage, leaf: &mut Leaf, semantic: &Semantic) -> Checked {
    let is_target = semantic.is("SV_Target") && (stage, leaf.direction) == (Stage::Fragment, Direction::Output);
    let is_attribute = rules.has_position_attributes
        && (stage, leaf.direction) == (Stage::Vertex, Direction::Input)
        && semantic.is("SV_Position");
    if is_target || is_attribute || !semantic.is_system() || is_handed_on(types, stage, leaf, semantic) {
        leaf.is_user = true;
        leaf.semantic = Some(semantic.clone());
        if is_target && leaf.location.is_none() && leaf.follows.is_none() {
            leaf.location = Some(semantic.index.unwrap_or(0));
        }
        return Ok(());
    }
    let value = match semantics::find(semantic, stage, leaf.direction) {
        Ok(Some(value)) => value,
        Ok(None) => return Ok(()),
        Err(_) if belongs_to_the_stage_before(leaf, semantic) => return Ok(()),
        Err(report) => return Err(report),
    };
    check_position(stage, leaf, value, semantic)?;
    check_type(types, leaf, value)?;
    let builtin = match value.builtin {
        BuiltIn::BaryCoordKHR if leaf.flags.contains(Flags::NOPERSPECTIVE) => BuiltIn::BaryCoordNoPerspKHR,
        other => other,
    };
    leaf.systems.push(System { semantic: semantic.clone(), value, builtin, counts: true });
    Ok(())
}

/// HLSL lets later stages be handed the instance's number like any other value.
fn is_handed_on(types: &Types, stage: Stage, leaf: &Leaf, semantic: &Semantic) -> bool {
    semantic.is("SV_InstanceID")
        && types.lanes(leaf.ty).is_some()
        && !stage.traces_rays()
        && !stage.has_workgroups()
        && (stage, leaf.direction) != (Stage::Vertex, Direction::Input)
}

/// A patch or a primitive shares the struct of its vertices with the stage that writes them.
fn belongs_to_the_stage_before(leaf: &Leaf, semantic: &Semantic) -> bool {
    leaf.root.vertices.is_some()
        && leaf.direction == Direction::Input
        && semantics::find(semantic, Stage::Vertex, Direction::Output).is_ok()
}

/// Whether the leaf is in the arrays that its system value has an element in, and in no other.
fn check_position(stage: Stage, leaf: &Leaf, value: &SystemValue, semantic: &Semantic) -> Checked {
    let refuse = |span, message| Err(Report::new(Code::SystemValue, span, message).into());
    let name = value.name;
    let array = leaf.root.vertices.map(|_| if leaf.root.per_primitive { "primitives" } else { "vertices" });
    let wanted = if value.is_per_vertex() { "vertices" } else { "primitives" };
    let lacks_a_vertex = value.is_per_vertex() && array.is_none();
    match (stage, leaf.direction) {
        _ if !leaf.arrays.is_empty() => {
            refuse(leaf.span, format!("there is only one `{name}`, but `{}` is inside an array", leaf.path))
        }
        (Stage::Mesh, Direction::Output) if array != Some(wanted) => {
            refuse(semantic.span, format!("a mesh shader writes `{name}` in its `out {wanted}` array"))
        }
        (Stage::Hull, _) | (Stage::Domain | Stage::Geometry, Direction::Input) if lacks_a_vertex => {
            let message = format!("each vertex has its own `{name}`, but `{}` is not part of a vertex", leaf.path);
            refuse(semantic.span, message)
        }
        _ => Ok(()),
    }
}

/// How many scalars it has.
fn room_of(value: &SystemValue) -> u32 {
    match value.array {
        None => value.components,
        Some(0) => DISTANCES,
        Some(length) => length,
    }
}

fn fits(types: &Types, ty: Ty, value: &SystemValue) -> bool {
    let (element, count) = match types.get(ty) {
        Shape::Array(..) if value.array.is_none() => return false,
        Shape::Array(element, length) => (element, length.count().unwrap_or(0)),
        _ => (ty, 1),
    };
    let Some((scalar, lanes)) = types.lanes(element) else { return false };
    let is_same_kind = match value.scalar {
        // HLSL has these as integers too.
        Scalar::Bool => !scalar.is_float(),
        // A pixel's coordinates are often wanted whole.
        _ if value.builtin == BuiltIn::FragCoord => scalar != Scalar::Bool,
        own if own.is_float() => scalar.is_float(),
        _ => scalar.is_integer(),
    };
    lanes * count <= room_of(value) && is_same_kind
}

fn check_type(types: &Types, leaf: &Leaf, value: &SystemValue) -> Checked {
    if fits(types, leaf.ty, value) {
        return Ok(());
    }
    let held = match room_of(value) {
        1 => format!("one `{}`", value.scalar.name()),
        room => format!("up to {room} of `{}`", value.scalar.name()),
    };
    let message = format!("`{}` can't be a `{}`: it holds {held}", value.name, types.show(leaf.ty));
    Err(Report::new(Code::SystemValue, leaf.span, message).into())
}

pub fn add_modes(varyings: &Varyings, modes: &mut Modes) {
    for system in varyings.leaves.iter().flat_map(|leaf| &leaf.systems) {
        let needed: &[_] = match system.value.name {
            "SV_Depth" => &[Mode::DepthReplacing],
            "SV_DepthGreaterEqual" => &[Mode::DepthReplacing, Mode::DepthGreater],
            "SV_DepthLessEqual" => &[Mode::DepthReplacing, Mode::DepthLess],
            "SV_StencilRef" => &[Mode::StencilRefReplacingEXT],
            _ => &[],
        };
        needed.iter().for_each(|&mode| modes.add(mode, None));
    }
}

/// Settles which of the leaves that share a system value count.
pub fn merge(varyings: &mut Varyings, entry_point: &str, reports: &mut Reports) {
    check_distances(varyings, reports);
    let uses: Vec<_> = varyings.leaves.iter().flat_map(uses_of).collect();
    let verdicts = semantics::merge(&uses, entry_point, reports);
    for (system, counts) in varyings.leaves.iter_mut().flat_map(|leaf| &mut leaf.systems).zip(verdicts) {
        system.counts = counts;
    }
}

fn uses_of(leaf: &Leaf) -> impl Iterator<Item = semantics::Use<'_>> {
    leaf.systems.iter().map(|system| semantics::Use {
        path: &leaf.path,
        semantic: &system.semantic,
        value: system.value,
        builtin: system.builtin,
        direction: leaf.direction,
        visible: !leaf.root.hidden,
    })
}

fn check_distances(varyings: &Varyings, reports: &mut Reports) {
    let inputs = || varyings.leaves.iter().filter(|it| it.direction == Direction::Input).flat_map(|it| &it.systems);
    for system in inputs().filter(|it| it.is_packed()) {
        let is_declared = |number| inputs().any(|it| it.builtin == system.builtin && it.number() == number);
        if let Some(missing) = (0..system.number()).find(|&number| !is_declared(number)) {
            let message =
                format!("this reads the place of `{}{missing}`, which isn't declared here", system.value.name);
            reports
                .add(Code::StageMismatch, system.semantic.span, message)
                .note("distances pack into one array, so declare the same ones as the stage before");
        }
    }
}
