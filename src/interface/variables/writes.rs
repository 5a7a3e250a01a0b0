//! Deals a value out to the variables of its leaves.

use std::ops::Range;

use super::Connector;
use super::users::restore;
use crate::interface::Tree;
use crate::interface::leaves::{Leaf, System};
use crate::ir::{Builder, Op, Value, Values};

/// Stores a scalar, as whatever type is there.
pub fn store_converted(b: &mut Builder, address: Value, value: Value) {
    let value = b.convert(value, b.pointee_of(address));
    b.store(address, value);
}

fn counting_systems(leaf: &Leaf) -> impl Iterator<Item = &System> {
    leaf.systems.iter().filter(|system| system.counts)
}

impl Connector<'_> {
    pub(super) fn write_at(&mut self, b: &mut Builder, address: Value, value: Value) {
        let place = self.varyings.place_of(b, address).expect("a store to another stream has been refused");
        match *place.tree {
            Tree::Leaf(index) if !place.rest.is_empty() => {
                self.write_part(b, index, &place.indices, &place.rest, value)
            }
            _ => self.write(b, place.tree, &place.indices, value),
        }
    }

    fn write(&mut self, b: &mut Builder, tree: &Tree, indices: &[Value], value: Value) {
        let count = b.types.part_count(b[value].ty).unwrap_or(0);
        match tree {
            _ if b[value].op == Op::Undefined => {}
            Tree::Parts(parts) => (0..count).zip(parts).for_each(|(index, inner)| {
                let part = b.extract_at(value, index);
                self.write(b, inner, indices, part);
            }),
            Tree::Array(element) => (0..count).for_each(|index| {
                let part = b.extract_at(value, index);
                let indices = [indices, &[b.uint(index)]].concat();
                self.write(b, element, &indices, part);
            }),
            Tree::Leaf(index) => self.write_leaf(b, *index, indices, value),
            Tree::Empty => {}
        }
    }

    /// The leaves with a location that a write to this one goes to.
    fn with_copies(&self, index: usize) -> Range<usize> {
        let leaf = &self.varyings.leaves[index];
        index..if leaf.is_user { index + leaf.copies + 1 } else { index }
    }

    fn write_leaf(&mut self, b: &mut Builder, index: usize, indices: &[Value], value: Value) {
        let leaf = &self.varyings.leaves[index];
        counting_systems(leaf).for_each(|system| self.write_system(b, leaf, system, indices, value));
        for copy in self.with_copies(index) {
            let address = self.user_address(b, copy, indices, None);
            let stored = restore(b, value, b.pointee_of(address), leaf.transposed);
            b.store(address, stored);
        }
    }

    /// A mesh shader can't read its outputs (VUID-StandaloneSpirv-MeshEXT-07107), so a part is written scalar by scalar.
    fn write_part(&mut self, b: &mut Builder, index: usize, indices: &[Value], path: &[Value], value: Value) {
        let Some(count) = b.types.part_count(b[value].ty) else {
            return self.write_scalar(b, index, indices, path, value);
        };
        for position in 0..count {
            let part = b.extract_at(value, position);
            let path = [path, &[b.uint(position)]].concat();
            self.write_part(b, index, indices, &path, part);
        }
    }

    fn write_scalar(&mut self, b: &mut Builder, index: usize, indices: &[Value], path: &[Value], value: Value) {
        let leaf = &self.varyings.leaves[index];
        for system in counting_systems(leaf) {
            let place = self.system_place(b, leaf, system, indices);
            place.write_scalar(b, leaf.ty, path, value);
        }
        let mut path = Values::from_slice(path);
        if let (true, [.., row, column]) = (leaf.transposed, &mut path[..]) {
            std::mem::swap(row, column);
        }
        for copy in self.with_copies(index) {
            let whole = self.user_address(b, copy, indices, None);
            let address = b.access_path(whole, &path);
            store_converted(b, address, value);
        }
    }
}
