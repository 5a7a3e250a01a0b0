//! Gives each user varying its locations. Explicit ones are absolute; the rest take the first run that is free.

use std::collections::BTreeMap;

use super::leaves::{Leaf, Varyings};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{Shape, Ty, Types};
use crate::limits;
use crate::sema::semantics::Direction;

/// The scalar and size of what is in each location, for one element of the leaf's arrays; and how many such there are.
pub fn slots(types: &Types, leaf: &Leaf, ty: Ty) -> ((crate::sema::scalar::Scalar, u32), u32) {
    let wide = |lanes: (crate::sema::scalar::Scalar, u32), count: u32| {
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
        _ => wide(types.lanes(ty).unwrap_or((crate::sema::scalar::Scalar::U64, 1)), 1),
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

/// VUID-StandaloneSpirv-OpEntryPoint-08721 and 08722.
fn take(types: &Types, leaves: &[Leaf], index: usize, taken: &mut Taken, reports: &mut Reports) {
    let leaf = &leaves[index];
    let Some(first) = leaf.location else { return };
    let components = leaf.component.map_or(0..4, |start| start..start + slots(types, leaf, leaf.ty).0.1);
    if components.end > 4 {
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
            let range =
                if theirs && !mine { 0..slots(types, &leaves[*other], leaves[*other].ty).0.1 } else { range.clone() };
            range.start < components.end && components.start < range.end
        };
        if let Some(other) = others.iter().find(overlaps).map(|it| &leaves[it.0]) {
            let place = |leaf: &Leaf| leaf.declared_at.or(leaf.span);
            if reports.list.last().is_none_or(|last| last.labels[0].0 != place(leaf)) {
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
