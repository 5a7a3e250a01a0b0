//! The variable of each leaf that has a location.

use spirv::Decoration;

use super::{Connector, class_of};
use crate::interface::Leaf;
use crate::ir::{Builder, Decorated, Field, GlobalId, Shape, Ty, Types, Value};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Scalar};

/// VUID-StandaloneSpirv-Flat-04744.
pub fn needs_flat(types: &Types, ty: Ty) -> bool {
    types.scalar_of(types.innermost(ty)).is_none_or(|scalar| scalar.is_integer() || scalar == Scalar::F64)
}

/// The decorations whose conditions hold.
pub fn those_that_hold<const N: usize>(all: [(Decoration, bool); N]) -> impl Iterator<Item = Decorated> {
    all.into_iter().filter(|&(_, holds)| holds).map(|(decoration, _)| Decorated::plain(decoration))
}

/// Converts between a leaf's type and the type of its variable, either way.
pub fn restore(b: &mut Builder, value: Value, ty: Ty, transposed: bool) -> Value {
    match b.types.get(ty) {
        Shape::Array(..) if b[value].ty != ty || transposed => b.build_parts(ty, |b, index, part| {
            let element = b.extract_at(value, index);
            restore(b, element, part, transposed)
        }),
        Shape::Matrix(..) if transposed && b.types.is_native_matrix(ty) => b.transpose(value),
        _ => b.convert(value, ty),
    }
}

impl Connector<'_> {
    pub(super) fn user_variable(&mut self, b: &mut Builder, index: usize) -> GlobalId {
        if let Some(known) = self.user_variables[index] {
            return known;
        }
        let leaf = &self.varyings.leaves[index];
        let stored = leaf.stored_type(&mut b.types);
        let vertices = leaf.root.vertices.or(leaf.gains_vertices.then_some(3));
        let lengths = leaf.arrays.iter().rev().copied().chain(vertices);
        let ty = lengths.fold(stored, |element, count| b.types.array(element, count));
        let is_result = leaf.path.split('.').next() == Some(&self.entry.name);
        let name = if is_result { format!("entryPointParam_{}", leaf.path) } else { leaf.path.clone() };
        let variable = b.add_global(Field { span: leaf.span, ..Field::plain(name, ty) }, class_of(leaf.direction));

        let numbers = [
            (Decoration::Location, leaf.location),
            (Decoration::Index, leaf.index),
            (Decoration::Component, leaf.component),
        ];
        let numbers = numbers.into_iter().filter_map(|(decoration, number)| Some(Decorated::with(decoration, number?)));
        let qualifiers = self.user_qualifiers(leaf, needs_flat(&b.types, stored)).chain(self.shared_qualifiers(leaf));
        b[variable].decorations = qualifiers.chain(numbers).collect();
        *self.user_variables[index].insert(variable)
    }

    /// Interpolation only counts on a fragment's inputs.
    fn interpolation_of(&self, leaf: &Leaf) -> Flags {
        match self.varyings.is_interpolated(leaf) {
            true if leaf.flags.contains(Flags::PERVERTEX) => Flags::PERVERTEX,
            true => leaf.flags,
            false => Flags::empty(),
        }
    }

    /// Those that a builtin never gets from its leaves.
    fn user_qualifiers(&self, leaf: &Leaf, needs_flat: bool) -> impl Iterator<Item = Decorated> + use<> {
        let flags = self.interpolation_of(leaf);
        let is_flat = flags.contains(Flags::FLAT) || needs_flat && self.varyings.is_interpolated(leaf);
        those_that_hold([
            (Decoration::Flat, is_flat),
            (Decoration::NoPerspective, flags.contains(Flags::NOPERSPECTIVE) && !is_flat),
            (Decoration::PerVertexKHR, flags.contains(Flags::PERVERTEX)),
            (Decoration::Patch, leaf.root.patch),
            (Decoration::RelaxedPrecision, leaf.flags.contains(Flags::RELAXED) && !needs_flat),
            (Decoration::PerPrimitiveEXT, flags.contains(Flags::PER_PRIMITIVE)),
        ])
    }

    /// Those that a leaf gives to its builtins too.
    pub(super) fn shared_qualifiers(&self, leaf: &Leaf) -> impl Iterator<Item = Decorated> + use<> {
        let flags = self.interpolation_of(leaf);
        let is_invariant =
            leaf.direction == Direction::Output && leaf.flags.intersects(Flags::INVARIANT | Flags::PRECISE);
        those_that_hold([
            (Decoration::Centroid, flags.contains(Flags::CENTROID) && !flags.contains(Flags::SAMPLE)),
            (Decoration::Sample, flags.contains(Flags::SAMPLE)),
            (Decoration::PerPrimitiveEXT, leaf.root.per_primitive),
            (Decoration::Invariant, is_invariant),
        ])
        .chain(leaf.decorations.clone())
    }

    /// Without a `vertex`, a leaf that has gained vertices is taken at the first.
    pub(super) fn user_address(
        &mut self,
        b: &mut Builder,
        index: usize,
        indices: &[Value],
        vertex: Option<Value>,
    ) -> Value {
        let variable = self.user_variable(b, index);
        let mut address = b.global(variable);
        if self.varyings.leaves[index].gains_vertices {
            let vertex = vertex.unwrap_or_else(|| b.uint(0));
            address = b.access(address, vertex);
        }
        b.access_path(address, indices)
    }
}
