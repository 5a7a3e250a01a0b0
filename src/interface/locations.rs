//! Gives each user varying its locations. Explicit ones are absolute; the rest take the first run that is free.

use std::collections::BTreeMap;

use super::leaves::{Leaf, Varyings};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{Shape, Ty, Types};
use crate::lang::Stage;
use crate::lang::semantics::Direction;
use crate::limits;

/// The scalar and size of what is in each location, for one element of the leaf's arrays; and how many such there are.
pub fn slots(types: &Types, leaf: &Leaf, ty: Ty) -> ((crate::lang::Scalar, u32), u32) {
    let wide = |lanes: (crate::lang::Scalar, u32), count: u32| {
        (lanes, count * (1 + u32::from(lanes.0.bits() == 64 && lanes.1 > 2)))
    };
    match types.get(ty) {
        Shape::Array(element, length) => {
            let (lanes, count) = slots(types, leaf, element);
            (lanes, count.saturating_mul(length.count().unwrap_or(1)))
        }
        Shape::Matrix(scalar, rows, columns) if leaf.transposed && types.is_native_matrix(ty) => {
            wide((scalar, rows), columns)
        }
        Shape::Matrix(scalar, rows, columns) => wide((scalar, columns), rows),
        _ => wide(types.lanes(ty).unwrap_or((crate::lang::Scalar::U64, 1)), 1),
    }
}

pub fn slot_count(types: &Types, leaf: &Leaf) -> u32 {
    leaf.arrays.iter().fold(slots(types, leaf, leaf.ty).1, |count, &length| count.saturating_mul(length))
}

/// The leaves in each location and blend index, with the components that each takes.
type Taken = BTreeMap<(u32, u32), Vec<(usize, std::ops::Range<u32>)>>;

pub fn assign(types: &Types, varyings: &mut Varyings, reports: &mut Reports) {
    let leaves = &mut varyings.leaves;
    if let Some(huge) = leaves
        .iter()
        .find(|leaf| slot_count(types, leaf).saturating_add(leaf.location.unwrap_or(0)) > limits::LOCATIONS)
    {
        reports.push(Report::limit(huge.span, &format!("`{}` needs too many locations", huge.path), limits::LOCATIONS));
        return;
    }
    check_targets(types, leaves, varyings.stage, reports);
    for direction in [Direction::Input, Direction::Output] {
        let users: Vec<_> =
            (0..leaves.len()).filter(|&index| leaves[index].is_user && leaves[index].direction == direction).collect();
        let mut taken = Taken::new();
        for &index in &users {
            let after = |earlier: usize| Some(leaves[earlier].location? + slot_count(types, &leaves[earlier]));
            leaves[index].location = leaves[index].location.or_else(|| after(leaves[index].follows?));
            take(types, leaves, index, &mut taken, reports);
        }
        let open: Vec<_> = users
            .into_iter()
            .filter(|&index| leaves[index].location.is_none())
            .map(|index| (leaves[index].group, index))
            .collect();
        for group in open.chunk_by(|a, b| a.0 == b.0) {
            let count: u32 = group.iter().map(|it| slot_count(types, &leaves[it.1])).sum();
            let mut next = (0..)
                .find(|&first| (first..first + count).all(|location| !taken.contains_key(&(location, 0))))
                .unwrap_or(0);
            for &(_, index) in group {
                leaves[index].location = Some(next);
                next += slot_count(types, &leaves[index]);
                take(types, leaves, index, &mut taken, reports);
            }
        }
    }
}

/// Gives each input without a location that of the output of the same name, or else one that nothing writes.
pub fn match_by_name(types: &Types, leaves: &mut [Leaf], earlier: &[Leaf]) {
    let outputs = || earlier.iter().filter(|it| it.is_user && it.direction == Direction::Output);
    let is_input = |leaf: &Leaf| leaf.is_user && leaf.direction == Direction::Input;
    let end = |leaf: &Leaf| leaf.location.map(|first| first.saturating_add(slot_count(types, leaf)));
    let mut free =
        outputs().filter_map(end).chain(leaves.iter().filter(|it| is_input(it)).filter_map(end)).max().unwrap_or(0);
    for input in leaves.iter_mut().filter(|it| is_input(it) && it.location.is_none() && it.follows.is_none()) {
        let output = outputs().find(|it| it.path == input.path);
        (input.location, input.component) = output.map_or((Some(free), None), |it| (it.location, it.component));
        free = free.max(end(input).unwrap_or(0));
    }
}

fn check_targets(types: &Types, leaves: &[Leaf], stage: Stage, reports: &mut Reports) {
    let number = |leaf: &Leaf| {
        Some((leaf.semantic.as_ref().filter(|it| it.is("SV_Target"))?.index.unwrap_or(0), leaf.index.unwrap_or(0)))
    };
    for (position, leaf) in leaves.iter().enumerate().filter(|it| it.1.is_user) {
        let is_target = (stage, leaf.direction) == (Stage::Fragment, Direction::Output);
        // Two at one location are reported as an overlap.
        let is_twin =
            |other: &&Leaf| number(other).is_some() && number(other) == number(leaf) && other.location != leaf.location;
        let twin = leaves[..position].iter().find(is_twin);
        let why = match leaf.index {
            Some(_) if !is_target => "has a blend index, but isn't an output of a fragment shader",
            Some(2..) => "has a blend index other than 0 or 1",
            _ if stage == Stage::Fragment && leaf.direction == Direction::Input && leaf.root.vertices > Some(3) => {
                "has more than a triangle's three vertices"
            }
            _ if !is_target => continue,
            _ if slots(types, leaf, leaf.ty).0.0.bits() == 64 => "has 64-bit components, which no render target has",
            _ if number(leaf).is_some_and(|it| it.0 > 7) => "is past the last target, `SV_Target7`",
            _ if twin.is_some() => "has the `SV_Target` index of another output",
            _ => continue,
        };
        let report = reports.add(Code::Location, leaf.span, format!("`{}` {why}", leaf.path));
        if let Some(twin) = twin {
            report.label(twin.span, "the other one");
        }
    }
}

/// VUID-StandaloneSpirv-OpEntryPoint-08721 and 08722.
fn take(types: &Types, leaves: &[Leaf], index: usize, taken: &mut Taken, reports: &mut Reports) {
    let leaf = &leaves[index];
    let Some(first) = leaf.location else { return };
    // A 64-bit scalar takes two components, from an even one.
    let width = |leaf: &Leaf| 1 + u32::from(slots(types, leaf, leaf.ty).0.0.bits() == 64);
    let size = |leaf: &Leaf| width(leaf) * slots(types, leaf, leaf.ty).0.1;
    let components = leaf.component.map_or(0..4, |start| start..start + size(leaf));
    if components.end > 4 || !components.start.is_multiple_of(width(leaf)) {
        reports.add(
            Code::Location,
            leaf.span,
            format!("`{}` doesn't fit in a location from component {}", leaf.path, components.start),
        );
    }
    for location in first..first + slot_count(types, leaf) {
        let others = taken.entry((location, leaf.index.unwrap_or(0))).or_default();
        let overlaps = |(other, range): &&(usize, std::ops::Range<u32>)| {
            let (mine, theirs) = (leaf.component.is_none(), leaves[*other].component.is_none());
            let range = if theirs && !mine { 0..size(&leaves[*other]) } else { range.clone() };
            range.start < components.end && components.start < range.end
        };
        if let Some(other) = others.iter().find(overlaps).map(|it| &leaves[it.0]) {
            let place = |leaf: &Leaf| leaf.declared_at.or(leaf.span);
            if reports.list.last().is_none_or(|last| (last.code, last.labels[0].0) != (Code::Location, place(leaf))) {
                reports
                    .add(
                        Code::Location,
                        place(leaf),
                        format!("`{}` and `{}` are both at location {location}", other.path, leaf.path),
                    )
                    .label(place(other), "the other one");
            }
            return;
        }
        others.push((index, components.clone()));
    }
}
