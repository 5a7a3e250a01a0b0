//! Writes a signed `%` as `a - a / b * b`, since Vulkan defines `OpSRem` of a negative number only with `maintenance8`.
//!
//! Afterwards only floats and unsigned integers have a remainder taken.

use super::Module;
use crate::ir::{Builder, Op, Program, Value};
use crate::lang::{BinaryOp, Scalar};

pub fn run(module: &mut Module<'_>) {
    module.replace(is_signed_remainder, expand);
}

pub fn is_signed_remainder(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Binary(BinaryOp::Rem))
        && program.types.scalar_of(program[value].ty).is_some_and(Scalar::is_signed)
}

fn expand(b: &mut Builder, remainder: Value) -> Value {
    let [dividend, divisor] = [0, 1].map(|index| b[remainder].args[index]);
    let quotient = b.binary(BinaryOp::Div, dividend, divisor);
    let multiple = b.binary(BinaryOp::Mul, quotient, divisor);
    b.binary(BinaryOp::Sub, dividend, multiple)
}
