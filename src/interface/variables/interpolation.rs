//! `GetAttributeAtVertex` and `EvaluateAttribute…`, which are given an input's value and need its variable.

use rustc_hash::FxHashMap;

use super::Connector;
use super::reads::type_before;
use super::users::{needs_flat, restore};
use crate::interface::{Leaf, Tree, Varyings, reads_an_input_itself};
use crate::ir::{Builder, FunctionId, Instruction, Op, Types, Value};
use crate::lang::Flags;

/// Copies of what led to such an instruction's operand, since the rewrite turns the originals into aliases.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The input's.
    address: Value,
    /// The parts and swizzles that were taken of its value.
    selection: Value,
}

pub type Origins = FxHashMap<Value, Origin>;

/// Also marks the leaves that are read at their vertices.
pub fn trace(b: &mut Builder, varyings: &mut Varyings, functions: &[FunctionId]) -> Origins {
    let mut origins = Origins::default();
    for value in b.instructions_where(functions, reads_an_input_itself) {
        let read = varyings.input_behind(b, value).expect("any other operand has been refused");
        let origin = Origin { address: snapshot(b, read.address), selection: snapshot(b, b[value].args[0]) };
        origins.insert(value, origin);
        if b[value].op == Op::AtVertex {
            for index in read.tree.leaves() {
                keep_vertices(&mut b.types, &mut varyings.leaves[index]);
            }
        }
    }
    origins
}

fn keep_vertices(types: &mut Types, leaf: &mut Leaf) {
    let stored = leaf.stored_type(types);
    leaf.is_blended |= !leaf.flags.intersects(Flags::FLAT | Flags::PERVERTEX) && !needs_flat(types, stored);
    leaf.read_at_vertices();
}

/// Copies a chain of accesses or extractions.
fn snapshot(b: &mut Builder, value: Value) -> Value {
    let Instruction { op, ty, mut args, .. } = b[value].clone();
    match op {
        Op::Access | Op::Extract | Op::Shuffle(_) => args[0] = snapshot(b, args[0]),
        Op::Load => {}
        _ => return value,
    }
    b.create(op, ty, &args)
}

/// Repeats on `whole` the selection that led from an input to `part`.
fn select_like(b: &mut Builder, part: Value, whole: Value) -> Value {
    let Instruction { op, ty, args, .. } = b[part].clone();
    if !matches!(op, Op::Extract | Op::Shuffle(_)) {
        return whole;
    }
    let inner = select_like(b, args[0], whole);
    b.emit(op, ty, &[inner, if op == Op::Extract { args[1] } else { inner }])
}

/// Applies the instruction `like` to the vector at `address`.
fn interpolate(b: &mut Builder, like: Value, address: Value) -> Value {
    let mut args = b[like].args.clone();
    args[0] = address;
    b.emit(b[like].op, b.pointee_of(address), &args)
}

impl Connector<'_> {
    pub(super) fn read_itself(&mut self, b: &mut Builder, value: Value, origin: Origin) -> Option<Value> {
        let whole = match b[value].op {
            Op::AtVertex => self.read_at(b, origin.address, Some(b[value].args[1]))?,
            _ => self.interpolate_again(b, value, origin.address)?,
        };
        Some(select_like(b, origin.selection, whole))
    }

    fn interpolate_again(&mut self, b: &mut Builder, like: Value, input: Value) -> Option<Value> {
        let place = self.varyings.place_of(b, input)?;
        let Tree::Leaf(index) = *place.tree else { return None };
        // What travels as an integer is the same at every point.
        let stored = self.varyings.leaves[index].stored_type(&mut b.types);
        if needs_flat(&b.types, stored) {
            return self.read_at(b, input, None);
        }
        let in_matrix = (0..=place.rest.len()).find(|&steps| b.types.is_native_matrix(type_before(b, input, steps)));
        let (outside, inside) = place.rest.split_at(place.rest.len() - in_matrix.unwrap_or(0));
        let address = self.user_address(b, index, &[&place.indices, outside].concat(), None);
        let Some(steps) = in_matrix else { return Some(interpolate(b, like, address)) };

        // A matrix may be stored transposed, so it is interpolated whole, a vector at a time.
        let stored = b.build_parts(b.pointee_of(address), |b, position, _| {
            let vector = b.access_at(address, position);
            interpolate(b, like, vector)
        });
        let matrix = restore(b, stored, type_before(b, input, steps), self.varyings.leaves[index].transposed);
        Some(b.extract_path(matrix, inside))
    }
}
