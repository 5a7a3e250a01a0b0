//! The only arithmetic in the compiler. Each result is one that a device may give, and is the same on every host.

mod bits;
mod functions;
mod packing;
mod real;
mod vectors;

use smallvec::{SmallVec, smallvec};

use super::{BinaryOp, Constant, Math, Scalar, UnaryOp};

/// The components of a scalar, of a vector, or of a matrix row by row.
pub type Lanes = SmallVec<[Constant; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Convert,
    /// The same bytes as the result's scalar, of which there may be more or fewer.
    Bitcast,
    /// A condition, and the values for true and for false.
    Select,
    Math(Math),
    /// The product of linear algebra, of rows and columns that are `inner` long.
    Product {
        inner: u32,
    },
    /// Of a matrix that has this many rows.
    Transpose {
        rows: u32,
    },
}

/// `None` where the result is undefined or the operands don't suit the operation. Where an operation works lane by lane,
/// an operand of one lane is spread. `result` is the scalar of the result.
pub fn apply(operation: Operation, operands: &[Lanes], result: Scalar) -> Option<Lanes> {
    match (operation, operands) {
        (Operation::Unary(op), [_]) => lanewise(operands, |lane| Some(lane[0].unary(op))),
        (Operation::Binary(op), [_, _]) => lanewise(operands, |lane| lane[0].binary(op, lane[1])),
        (Operation::Convert, [_]) => lanewise(operands, |lane| Some(lane[0].convert(result))),
        (Operation::Bitcast, [value]) => bits::regroup(value, result),
        (Operation::Select, [_, _, _]) => {
            lanewise(operands, |lane| Some(if lane[0].is_true() { lane[1] } else { lane[2] }))
        }
        (Operation::Math(math), _) if operands.len() == math.operand_count() => apply_math(math, operands, result),
        (Operation::Product { inner }, [left, right]) => vectors::product(left, right, inner as usize),
        (Operation::Transpose { rows }, [matrix]) => vectors::transpose(matrix, rows as usize),
        _ => None,
    }
}

fn apply_math(math: Math, operands: &[Lanes], result: Scalar) -> Option<Lanes> {
    use Math::*;
    let first = &operands[0];
    let scalar = first.first()?.scalar;
    match math {
        All => Some(smallvec![Constant::from_bool(first.iter().all(|lane| lane.is_true()))]),
        Any => Some(smallvec![Constant::from_bool(first.iter().any(|lane| lane.is_true()))]),
        Scale => apply(Operation::Binary(BinaryOp::Mul), operands, result),
        Dot => vectors::product(first, &operands[1], first.len()),
        Length | Distance | Normalize | Cross | Reflect | Refract | FaceForward | Determinant | Inverse => {
            vectors::of_floats(math, operands)
        }
        BitCount | BitReverse | LowestBit | HighestBit | ExtractBits | InsertBits => {
            lanewise(operands, |lane| bits::of_integers(math, lane, result))
        }
        PackHalf2x16 | PackUnorm2x16 | PackSnorm2x16 | PackUnorm4x8 | PackSnorm4x8 => packing::pack(math, first),
        UnpackHalf2x16 | UnpackUnorm2x16 | UnpackSnorm2x16 | UnpackUnorm4x8 | UnpackSnorm4x8 => {
            packing::unpack(math, first[0])
        }
        _ if scalar.is_float() => lanewise(operands, |lane| functions::of_floats(math, lane)),
        _ => lanewise(operands, |lane| functions::of_integers(math, lane)),
    }
}

/// Calls `compute` with each operand's first lane, then with each one's second, and so on.
fn lanewise(operands: &[Lanes], compute: impl Fn(&[Constant]) -> Option<Constant>) -> Option<Lanes> {
    let count = operands.iter().map(Lanes::len).max()?;
    if operands.iter().any(|operand| operand.len() != count && operand.len() != 1) {
        return None;
    }
    let lane_of_each = |at: usize| -> Lanes { operands.iter().map(|operand| operand[at % operand.len()]).collect() };
    (0..count).map(|at| compute(&lane_of_each(at))).collect()
}
