//! Gives each user varying its locations. Explicit ones are absolute; the rest take the first run that is free.

use std::collections::BTreeMap;
use std::ops::Range;

use super::leaves::{Leaf, Varyings};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::Types;
use crate::lang::Stage;
use crate::lang::semantics::Direction;
use crate::limits;
use crate::source::Span;

const LAST_TARGET: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    location: u32,
    blend_index: u32,
}

/// The locations of one direction.
struct Locator<'l> {
    types: &'l Types,
    leaves: &'l mut [Leaf],
    reports: &'l mut Reports,
    /// The leaves in each slot.
    taken: BTreeMap<Slot, Vec<usize>>,
}

pub fn assign(types: &Types, varyings: &mut Varyings, reports: &mut Reports) {
    let end = |leaf: &Leaf| leaf.footprint(types).locations.saturating_add(leaf.location.unwrap_or(0));
    if let Some(huge) = varyings.leaves.iter().find(|leaf| end(leaf) > limits::LOCATIONS) {
        reports.push(Report::limit(huge.span, &format!("`{}` needs too many locations", huge.path), limits::LOCATIONS));
        return;
    }
    check_targets(types, varyings, reports);
    for direction in [Direction::Input, Direction::Output] {
        Locator { types, leaves: &mut varyings.leaves, reports, taken: BTreeMap::new() }.assign(direction);
    }
}

/// Gives each input without a location that of the output of the same name, or else one that nothing writes.
pub fn match_by_name(types: &Types, varyings: &mut Varyings, earlier: &Varyings) {
    let outputs = || earlier.users(Direction::Output);
    let end = |leaf: &Leaf| leaf.locations(types).map_or(0, |own| own.end);
    let mut free = outputs().map(end).chain(varyings.users(Direction::Input).map(end)).max().unwrap_or(0);
    let inputs = varyings.leaves.iter_mut().filter(|leaf| leaf.is_user && leaf.direction == Direction::Input);
    for input in inputs.filter(|input| input.location.is_none() && input.follows.is_none()) {
        let output = outputs().find(|output| output.path == input.path);
        input.location = output.map_or(Some(free), |output| output.location);
        input.component = output.and_then(|output| output.component);
        free = free.max(end(input));
    }
}

/// A 64-bit scalar takes two components, from an even one.
fn width_of(types: &Types, leaf: &Leaf) -> u32 {
    leaf.footprint(types).scalar.bits().div_ceil(32)
}

/// Those that hold its values.
fn components_of(types: &Types, leaf: &Leaf) -> Range<u32> {
    let start = leaf.component.unwrap_or(0);
    start..start + width_of(types, leaf) * leaf.footprint(types).components
}

fn place_of(leaf: &Leaf) -> Span {
    leaf.declared_at.or(leaf.span)
}

impl Locator<'_> {
    fn assign(mut self, direction: Direction) {
        let is_own = |leaf: &Leaf| leaf.is_user && leaf.direction == direction;
        let mut users: Vec<_> = (0..self.leaves.len()).filter(|&index| is_own(&self.leaves[index])).collect();
        for &index in &users {
            let leaf = &self.leaves[index];
            let following = || Some(self.leaves[leaf.follows?].locations(self.types)?.end);
            if let Some(first) = leaf.location.or_else(following) {
                self.place(index, first);
            }
        }
        users.retain(|&index| self.leaves[index].location.is_none());
        let groups: Vec<_> = users.chunk_by(|&a, &b| self.leaves[a].group == self.leaves[b].group).collect();
        groups.into_iter().for_each(|group| self.place_together(group));
    }

    fn place_together(&mut self, group: &[usize]) {
        let count: u32 = group.iter().map(|&index| self.leaves[index].footprint(self.types).locations).sum();
        let is_free = |location| !self.taken.contains_key(&Slot { location, blend_index: 0 });
        let mut next = (0..).find(|&first| (first..first + count).all(is_free)).unwrap_or(0);
        for &index in group {
            next = self.place(index, next);
        }
    }

    /// Gives the location after its last.
    fn place(&mut self, index: usize, first: u32) -> u32 {
        self.leaves[index].location = Some(first);
        self.check_components(index);
        let leaf = &self.leaves[index];
        let end = first + leaf.footprint(self.types).locations;
        for location in first..end {
            let slot = Slot { location, blend_index: leaf.index.unwrap_or(0) };
            let others = self.taken.entry(slot).or_default();
            if let Some(&other) = others.iter().find(|&&other| overlap(self.types, leaf, &self.leaves[other])) {
                report_overlap(leaf, &self.leaves[other], location, self.reports);
                break;
            }
            others.push(index);
        }
        end
    }

    fn check_components(&mut self, index: usize) {
        let leaf = &self.leaves[index];
        let Some(start) = leaf.component else { return };
        if components_of(self.types, leaf).end > 4 || !start.is_multiple_of(width_of(self.types, leaf)) {
            let message = format!("`{}` doesn't fit in a location from component {start}", leaf.path);
            self.reports.add(Code::Location, leaf.span, message);
        }
    }
}

/// VUID-StandaloneSpirv-OpEntryPoint-08721 and 08722. A leaf that names no component wants its location to itself.
fn overlap(types: &Types, leaf: &Leaf, earlier: &Leaf) -> bool {
    let own = if leaf.component.is_some() { components_of(types, leaf) } else { 0..4 };
    let other = components_of(types, earlier);
    other.start < own.end && own.start < other.end
}

/// Once for all the leaves under one explicit location.
fn report_overlap(leaf: &Leaf, other: &Leaf, location: u32, reports: &mut Reports) {
    let is_reported = |last: &Report| last.code == Code::Location && last.labels[0].0 == place_of(leaf);
    if !reports.list.last().is_some_and(is_reported) {
        let message = format!("`{}` and `{}` are both at location {location}", other.path, leaf.path);
        let report = reports.add(Code::Location, place_of(leaf), message).label(place_of(other), "the other one");
        if leaf.group != other.group {
            report.note(
                "a location counts across all parameters; number these after the others, or leave them unnumbered",
            );
        }
    }
}

/// The slot that its `SV_Target` names.
fn target_of(leaf: &Leaf) -> Option<Slot> {
    let semantic = leaf.semantic.as_ref().filter(|it| it.is("SV_Target"))?;
    Some(Slot { location: semantic.index.unwrap_or(0), blend_index: leaf.index.unwrap_or(0) })
}

fn check_targets(types: &Types, varyings: &Varyings, reports: &mut Reports) {
    for (position, leaf) in varyings.leaves.iter().enumerate().filter(|(_, leaf)| leaf.is_user) {
        let is_target = (varyings.stage, leaf.direction) == (Stage::Fragment, Direction::Output);
        // Two at one location are reported as an overlap.
        let find_twin = |own| {
            varyings.leaves[..position].iter().find(|it| target_of(it) == Some(own) && it.location != leaf.location)
        };
        let twin = target_of(leaf).and_then(find_twin);
        let why = match leaf.index {
            Some(_) if !is_target => "has a blend index, but isn't an output of a fragment shader",
            Some(2..) => "has a blend index other than 0 or 1",
            _ if varyings.is_interpolated(leaf) && leaf.root.vertices > Some(3) => {
                "has more than a triangle's three vertices"
            }
            _ if !is_target => continue,
            _ if width_of(types, leaf) > 1 => "has 64-bit components, which no render target has",
            _ if target_of(leaf).is_some_and(|it| it.location > LAST_TARGET) => "is past the last target, `SV_Target7`",
            _ if twin.is_some() => "has the `SV_Target` index of another output",
            _ => continue,
        };
        let report = reports.add(Code::Location, leaf.span, format!("`{}` {why}", leaf.path));
        if let Some(twin) = twin {
            report.label(twin.span, "the other one");
        }
    }
}
