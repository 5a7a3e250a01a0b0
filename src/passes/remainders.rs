//! Writes a signed `%` as `a - a / b * b`, since Vulkan defines `OpSRem` of a negative number only with `maintenance8`.
//!
//! Afterwards only floats and unsigned integers have a remainder taken.

use crate::ir::rebuild_where;
use crate::ir::{Builder, Function, Op, Value};
use crate::lang::{BinaryOp, Scalar};

pub fn run(b: &mut Builder, function: &mut Function) -> bool {
    rebuild_where(b, function, is_signed_remainder, expand)
}

fn is_signed_remainder(b: &Builder, value: Value) -> bool {
    b[value].op == Op::Binary(BinaryOp::Rem) && b.types.scalar_of(b[value].ty).is_some_and(Scalar::is_signed)
}

fn expand(b: &mut Builder, remainder: Value) -> Value {
    let [dividend, divisor] = [0, 1].map(|index| b[remainder].args[index]);
    let quotient = b.binary(BinaryOp::Div, dividend, divisor);
    let multiple = b.binary(BinaryOp::Mul, quotient, divisor);
    b.binary(BinaryOp::Sub, dividend, multiple)
}
