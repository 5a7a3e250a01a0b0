//! Puts a value together from the variables of its leaves.

use super::Connector;
use super::users::restore;
use crate::interface::Tree;
use crate::ir::{Builder, Ty, Value};

/// The type of the place that `address` is so many steps inside.
pub fn type_before(b: &Builder, address: Value, steps: usize) -> Ty {
    b.pointee_of((0..steps).fold(address, |inner, _| b[inner].args[0]))
}

impl Connector<'_> {
    /// With a `vertex`, it reads the value that the input has there.
    pub(super) fn read_at(&mut self, b: &mut Builder, address: Value, vertex: Option<Value>) -> Option<Value> {
        let place = self.varyings.place_of(b, address)?;
        let whole = self.read(b, place.tree, type_before(b, address, place.rest.len()), &place.indices, vertex);
        Some(b.extract_path(whole, &place.rest))
    }

    fn read(&mut self, b: &mut Builder, tree: &Tree, ty: Ty, indices: &[Value], vertex: Option<Value>) -> Value {
        match tree {
            Tree::Parts(parts) => {
                b.build_parts(ty, |b, index, part| self.read(b, &parts[index as usize], part, indices, vertex))
            }
            Tree::Array(element) => b.build_parts(ty, |b, index, part| {
                let indices = [indices, &[b.uint(index)]].concat();
                self.read(b, element, part, &indices, vertex)
            }),
            Tree::Leaf(index) => self.read_leaf(b, *index, ty, indices, vertex),
            Tree::Empty => b.zero(ty),
        }
    }

    fn read_leaf(&mut self, b: &mut Builder, index: usize, ty: Ty, indices: &[Value], vertex: Option<Value>) -> Value {
        let leaf = &self.varyings.leaves[index];
        let stored = match leaf.systems.first() {
            Some(system) if !leaf.is_user => return self.read_system(b, leaf, system, indices),
            None if !leaf.is_user => return b.zero(ty),
            _ if leaf.is_blended && vertex.is_none() => self.read_blended(b, index, indices),
            _ => {
                let address = self.user_address(b, index, indices, vertex);
                b.load(address)
            }
        };
        restore(b, stored, ty, leaf.transposed)
    }
}
