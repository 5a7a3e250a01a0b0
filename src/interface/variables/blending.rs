//! Interpolates an input whose variable holds its three vertices, because `GetAttributeAtVertex` reads it too.

use spirv::{BuiltIn, Capability, GlslStd450Op};

use super::Connector;
use crate::ir::{Builder, Need, Template, Ty, Value};
use crate::lang::semantics::Direction;
use crate::lang::{BinaryOp, Flags, Scalar};

impl Connector<'_> {
    pub(super) fn read_blended(&mut self, b: &mut Builder, leaf: usize, indices: &[Value]) -> Value {
        let weights = self.weights(b, self.varyings.leaves[leaf].flags);
        let vertices = [0, 1, 2].map(|vertex| {
            let vertex = b.uint(vertex);
            let address = self.user_address(b, leaf, indices, Some(vertex));
            b.load(address)
        });
        blend(b, vertices, weights)
    }

    /// The barycentric coordinates of the point that an input with these qualifiers is interpolated at.
    fn weights(&mut self, b: &mut Builder, flags: Flags) -> Value {
        let builtin =
            if flags.contains(Flags::NOPERSPECTIVE) { BuiltIn::BaryCoordNoPerspKHR } else { BuiltIn::BaryCoordKHR };
        let ty = b.types.vector(Scalar::F32, 3);
        let variable = self.builtin(b, builtin, Direction::Input, ty);
        let address = b.global(variable);
        // The shader's own `SV_Barycentrics` shares the variable, and may have moved it off the pixel's centre.
        let mut sharers =
            self.varyings.leaves.iter().filter(|leaf| leaf.systems.iter().any(|it| it.builtin == builtin));
        let is_moved = sharers.any(|leaf| leaf.flags.intersects(Flags::CENTROID | Flags::SAMPLE));

        let (function, place) = if flags.contains(Flags::SAMPLE) {
            (GlslStd450Op::InterpolateAtSample, Some(self.read_builtin(b, BuiltIn::SampleId, Ty::UINT)))
        } else if flags.contains(Flags::CENTROID) {
            (GlslStd450Op::InterpolateAtCentroid, None)
        } else if is_moved {
            let offset = b.types.vector(Scalar::F32, 2);
            (GlslStd450Op::InterpolateAtOffset, Some(b.zero(offset)))
        } else {
            return b.load(address);
        };
        let args: Vec<_> = std::iter::once(address).chain(place).collect();
        let needs = vec![Need::Capability(Capability::InterpolationFunction)];
        b.instruction(Template { needs, ..Template::of_glsl(function, args.len()) }, ty, &args)
    }
}

fn blend(b: &mut Builder, vertices: [Value; 3], weights: Value) -> Value {
    let ty = b[vertices[0]].ty;
    if b.types.lanes(ty).is_none() {
        return b.build_parts(ty, |b, index, _| {
            let parts = vertices.map(|whole| b.extract_at(whole, index));
            blend(b, parts, weights)
        });
    }
    let [first, second, third] = [0, 1, 2].map(|vertex| {
        let weight = b.extract_at(weights, vertex);
        let weight = b.convert(weight, ty);
        b.binary(BinaryOp::Mul, vertices[vertex as usize], weight)
    });
    let sum = b.binary(BinaryOp::Add, first, second);
    b.binary(BinaryOp::Add, sum, third)
}
