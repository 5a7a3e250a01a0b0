//! The one variable of each builtin, and the conversions between it and the leaves that use it.

use std::collections::BTreeMap;
use std::ops::Range;

use spirv::{BuiltIn, Decoration};

use super::users::{needs_flat, those_that_hold};
use super::writes::store_converted;
use super::{Connector, class_of};
use crate::interface::leaves::{Leaf, System};
use crate::ir::{Builder, Decorated, Field, GlobalId, Ty, Types, Value};
use crate::lang::semantics::{self, Direction};
use crate::lang::{BinaryOp, Scalar, Stage, UnaryOp, Version};

/// A system value for one vertex.
pub struct SystemPlace {
    address: Value,
    /// Where in it the leaf starts.
    start: u32,
    /// It is a position whose y is written negated.
    is_flipped: bool,
}

impl SystemPlace {
    /// Writes the scalar that `path` leads to in a leaf of type `ty`.
    pub fn write_scalar(&self, b: &mut Builder, mut ty: Ty, path: &[Value], mut value: Value) {
        let mut position = b.uint(0);
        for &step in path {
            let count = b.types.part_count(ty).unwrap_or(1);
            let count = b.uint(count);
            let step = b.convert(step, Ty::UINT);
            let outer = b.binary(BinaryOp::Mul, position, count);
            position = b.binary(BinaryOp::Add, outer, step);
            ty = b.types.part(ty, 0);
        }
        let start = b.uint(self.start);
        let position = b.binary(BinaryOp::Add, position, start);
        if self.is_flipped {
            let y = b.uint(1);
            let is_y = b.binary(BinaryOp::Eq, position, y);
            let flipped = b.unary(UnaryOp::Negate, value);
            value = b.select(is_y, flipped, value);
        }
        let address = b.access(self.address, position);
        store_converted(b, address, value);
    }
}

fn change_component(
    b: &mut Builder,
    vector: Value,
    index: u32,
    change: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let index = b.uint(index);
    let old = b.extract(vector, index);
    let new = change(b, old);
    b.insert(vector, index, new)
}

fn reciprocal(b: &mut Builder, value: Value) -> Value {
    let one = b.number(Ty::scalar(Scalar::F32), 1);
    b.binary(BinaryOp::Div, one, value)
}

fn scalar_count(types: &Types, ty: Ty) -> u32 {
    types.part_count(ty).map_or(1, |count| count * scalar_count(types, types.part(ty, 0)))
}

impl Connector<'_> {
    pub(super) fn builtin(&mut self, b: &mut Builder, builtin: BuiltIn, direction: Direction, ty: Ty) -> GlobalId {
        if let Some(&known) = self.builtins.get(&(builtin, direction)) {
            return known;
        }
        let is_interpolated = (self.entry.stage, direction) == (Stage::Fragment, Direction::Input);
        let marks = those_that_hold([
            (Decoration::Flat, is_interpolated && needs_flat(&b.types, ty)),
            (Decoration::Patch, matches!(builtin, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner)),
            (Decoration::Volatile, self.may_change(builtin)),
        ]);
        let variable = b.add_global(Field::plain(format!("gl_{builtin:?}"), ty), class_of(direction));
        b[variable].decorations = marks.chain([Decorated::with(Decoration::BuiltIn, builtin as u32)]).collect();
        self.builtins.insert((builtin, direction), variable);
        variable
    }

    /// Whether two reads in one invocation may differ.
    fn may_change(&self, builtin: BuiltIn) -> bool {
        use BuiltIn::*;
        match builtin {
            SubgroupSize | SubgroupLocalInvocationId | SMIDNV | WarpIDNV => self.entry.stage.traces_rays(),
            SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
                self.entry.stage.traces_rays()
            }
            RayTmaxKHR => self.entry.stage == Stage::Intersection,
            HelperInvocation => self.target.version >= Version::V1_6,
            _ => false,
        }
    }

    /// Numbered clip and cull distances pack in the order of their numbers. This goes from where the leaf's start to
    /// where all end.
    fn packing(&self, types: &Types, leaf: &Leaf, system: &System) -> Range<u32> {
        let mut sizes = BTreeMap::new();
        for other in self.varyings.leaves.iter().filter(|it| it.direction == leaf.direction) {
            for same in other.systems.iter().filter(|it| it.builtin == system.builtin) {
                let size = sizes.entry(same.number()).or_insert(0);
                *size = scalar_count(types, other.ty).max(*size);
            }
        }
        sizes.range(..system.number()).map(|(_, size)| size).sum()..sizes.values().sum()
    }

    /// How many vertices or primitives its builtin has an element for.
    fn vertices_of(&self, leaf: &Leaf, system: &System) -> Option<u32> {
        let is_mesh_output = (self.entry.stage, leaf.direction) == (Stage::Mesh, Direction::Output);
        leaf.root.vertices.filter(|_| is_mesh_output || system.value.is_per_vertex())
    }

    pub(super) fn system_variable(&mut self, b: &mut Builder, leaf: &Leaf, system: &System) -> GlobalId {
        let element = b.types.vector(system.value.scalar, system.value.components);
        let length =
            if system.is_packed() { Some(self.packing(&b.types, leaf, system).end) } else { system.value.array };
        let lengths = length.into_iter().chain(self.vertices_of(leaf, system));
        let ty = lengths.fold(element, |element, count| b.types.array(element, count));
        let variable = self.builtin(b, system.builtin, leaf.direction, ty);
        for qualifier in self.shared_qualifiers(leaf) {
            if !b[variable].has(qualifier.decoration) {
                b[variable].decorations.push(qualifier);
            }
        }
        variable
    }

    pub(super) fn system_place(
        &mut self,
        b: &mut Builder,
        leaf: &Leaf,
        system: &System,
        indices: &[Value],
    ) -> SystemPlace {
        let variable = self.system_variable(b, leaf, system);
        let whole = b.global(variable);
        SystemPlace {
            address: self.vertices_of(leaf, system).map_or(whole, |_| b.access(whole, indices[0])),
            start: if system.is_packed() { self.packing(&b.types, leaf, system).start } else { 0 },
            is_flipped: system.builtin == BuiltIn::Position && self.target.inverts_y,
        }
    }

    pub(super) fn read_builtin(&mut self, b: &mut Builder, builtin: BuiltIn, ty: Ty) -> Value {
        let known = semantics::by_builtin(builtin).filter(|it| it.array.is_none());
        let own = known.map_or(ty, |it| b.types.vector(it.scalar, it.components));
        let variable = self.builtin(b, builtin, Direction::Input, own);
        let address = b.global(variable);
        let value = b.load(address);
        if b[value].ty == ty { value } else { b.compose(ty, &[value]) }
    }

    pub(super) fn read_system(&mut self, b: &mut Builder, leaf: &Leaf, system: &System, indices: &[Value]) -> Value {
        let place = self.system_place(b, leaf, system, indices);
        let mut value = b.load(place.address);
        let is_subtracted = |base: &BuiltIn| match base {
            BuiltIn::BaseVertex => self.target.subtracts_base_vertex,
            _ => self.target.subtracts_base_instance,
        };
        if let Some(base) = system.value.base.filter(is_subtracted) {
            let base = self.read_builtin(b, base, b[value].ty);
            value = b.binary(BinaryOp::Sub, value, base);
        }
        if place.is_flipped && leaf.direction == Direction::Output {
            value = change_component(b, value, 1, |b, y| b.unary(UnaryOp::Negate, y));
        }
        if system.builtin == BuiltIn::FragCoord && self.target.inverts_w {
            value = change_component(b, value, 3, reciprocal);
        }
        if system.value.array.is_none() {
            return b.convert(value, leaf.ty);
        }
        let mut scalars = Vec::new();
        b.scalars(value, &mut scalars);
        b.compose(leaf.ty, &scalars[place.start as usize..])
    }

    pub(super) fn write_system(
        &mut self,
        b: &mut Builder,
        leaf: &Leaf,
        system: &System,
        indices: &[Value],
        value: Value,
    ) {
        let place = self.system_place(b, leaf, system, indices);
        if system.value.array.is_some() {
            let mut scalars = Vec::new();
            b.scalars(value, &mut scalars);
            for (index, scalar) in (place.start..).zip(scalars) {
                let element = b.access_at(place.address, index);
                store_converted(b, element, scalar);
            }
            return;
        }
        let mut value = b.convert(value, b.pointee_of(place.address));
        if place.is_flipped {
            value = change_component(b, value, 1, |b, y| b.unary(UnaryOp::Negate, y));
        }
        b.store(place.address, value);
    }
}
