//! The derivatives of the IR's own arithmetic. Those of the library's functions are written beside them, in Slang.

use super::shadows::{carries, part_carries};
use crate::ir::{Builder, Instruction, Mark, Op, Program, Shape, Value, Values};
use crate::lang::{BinaryOp, Math, UnaryOp};

/// Where a rule is applied.
pub trait Sweeper {
    fn builder(&mut self) -> &mut Builder;
    /// What the function computed for the value, as it can be had here.
    fn primal(&mut self, value: Value) -> Value;
}

pub fn has_rule(op: Op) -> bool {
    is_linear(op) || is_identity(op) || matches!(op, Op::Binary(_) | Op::Math(Math::Scale | Math::Dot) | Op::Product)
}

/// In all of its operands at once, so that it is its own forward derivative.
pub fn is_linear(op: Op) -> bool {
    matches!(op, Op::Construct | Op::Extract | Op::Insert | Op::Shuffle(_) | Op::Select | Op::Convert | Op::Transpose)
        || matches!(op, Op::Binary(BinaryOp::Add | BinaryOp::Sub) | Op::Unary(UnaryOp::Negate))
}

fn is_identity(op: Op) -> bool {
    matches!(op, Op::Mark(_) | Op::NonUniform | Op::Relaxed | Op::Qualify(_))
}

/// Whether the operand at `index` says which of the others, or which part of them, is meant.
pub fn is_selector(op: Op, index: usize) -> bool {
    matches!((op, index), (Op::Extract | Op::Insert, 1) | (Op::Select, 0))
}

/// The positions of the operands whose derivatives pass to the result.
pub fn inputs(program: &Program, value: Value) -> impl Iterator<Item = usize> + '_ {
    let Instruction { op, ty, ref args, .. } = program[value];
    let part_at =
        |whole: Value, index: Value| part_carries(program, program[whole].ty, program.index_of(index).unwrap_or(0));
    let passes = move |&index: &usize| match (op, index) {
        (Op::Mark(Mark::Detached | Mark::Companion), _) | (Op::Mark(_), 1) => false,
        (Op::Construct, _) => part_carries(program, ty, index as u32),
        (Op::Extract, 0) | (Op::Insert, 2) => part_at(args[0], args[1]),
        _ => carries(program, program[args[index]].ty),
    };
    (0..if carries(program, ty) { args.len() } else { 0 }).filter(passes)
}

/// What one operand's shadow adds to the result's, where the operation isn't linear in all at once.
pub fn push(sweeper: &mut impl Sweeper, value: Value, index: usize, shadow: Value) -> Value {
    let Instruction { op, ty, args, .. } = sweeper.builder()[value].clone();
    match (op, index) {
        (Op::Binary(BinaryOp::Rem), 0) => shadow,
        (Op::Binary(BinaryOp::Rem), _) => {
            let [a, divisor] = [args[0], args[1]].map(|arg| sweeper.primal(arg));
            let b = sweeper.builder();
            let quotient = b.binary(BinaryOp::Div, a, divisor);
            let whole = b.math(Math::Trunc, ty, &[quotient]);
            // It is flat between its steps, which a second derivative must know.
            let whole = b.detach(whole);
            negated_product(b, whole, shadow)
        }
        (Op::Binary(BinaryOp::Div), 1) => {
            let [quotient, divisor] = [value, args[1]].map(|it| sweeper.primal(it));
            let slope = sweeper.builder().binary(BinaryOp::Div, quotient, divisor);
            negated_product(sweeper.builder(), slope, shadow)
        }
        _ if is_identity(op) => shadow,
        _ => {
            let other = sweeper.primal(args[1 - index]);
            let [left, right] = if index == 0 { [shadow, other] } else { [other, shadow] };
            match op {
                Op::Binary(op) => sweeper.builder().binary(op, left, right),
                _ => sweeper.builder().emit(op, ty, &[left, right]),
            }
        }
    }
}

fn negated_product(b: &mut Builder, left: Value, right: Value) -> Value {
    let product = b.binary(BinaryOp::Mul, left, right);
    b.unary(UnaryOp::Negate, product)
}

/// What the result's shadow adds to one operand's. `Extract` and `Shuffle` add to parts, and aren't here.
pub fn pull(sweeper: &mut impl Sweeper, value: Value, index: usize, shadow: Value) -> Value {
    let Instruction { op, args, .. } = sweeper.builder()[value].clone();
    let ty = sweeper.builder()[args[index]].ty;
    match (op, index) {
        (Op::Binary(BinaryOp::Add), _) | (Op::Binary(BinaryOp::Sub), 0) => shadow,
        (Op::Binary(BinaryOp::Sub) | Op::Unary(_), _) => sweeper.builder().unary(UnaryOp::Negate, shadow),
        (Op::Convert, _) => sweeper.builder().convert(shadow, ty),
        (Op::Transpose, _) => sweeper.builder().transpose(shadow),
        (Op::Construct, _) => piece_of(sweeper.builder(), shadow, &args, index),
        (Op::Select, _) => {
            let condition = sweeper.primal(args[0]);
            let b = sweeper.builder();
            let zero = b.zero(ty);
            if index == 1 { b.select(condition, shadow, zero) } else { b.select(condition, zero, shadow) }
        }
        (Op::Insert, _) => {
            let position = sweeper.primal(args[1]);
            let b = sweeper.builder();
            let zero = b.zero(b[args[2]].ty);
            if index == 0 { b.insert(shadow, position, zero) } else { b.extract(shadow, position) }
        }
        (Op::Math(Math::Scale), 1) => {
            let vector = sweeper.primal(args[0]);
            sweeper.builder().math(Math::Dot, ty, &[shadow, vector])
        }
        (Op::Math(Math::Dot), _) => {
            let other = sweeper.primal(args[1 - index]);
            sweeper.builder().math(Math::Scale, ty, &[other, shadow])
        }
        (Op::Product, _) => {
            let other = sweeper.primal(args[1 - index]);
            pull_product(sweeper.builder(), args[index], other, index == 0, shadow)
        }
        // The rest go component by component, so they are their own transposes.
        _ => push(sweeper, value, index, shadow),
    }
}

/// The part of a built value that came from one of its pieces. A vector's may be shorter vectors.
fn piece_of(b: &mut Builder, whole: Value, pieces: &[Value], index: usize) -> Value {
    if !matches!(b.types.get(b[whole].ty), Shape::Vector(..)) {
        return b.extract_at(whole, index as u32);
    }
    let size = |&piece: &Value| b.types.part_count(b[piece].ty).unwrap_or(1) as usize;
    let start: usize = pieces[..index].iter().map(size).sum();
    let components = &[0, 1, 2, 3][start..start + size(&pieces[index])];
    b.swizzle(whole, components)
}

fn pull_product(b: &mut Builder, operand: Value, other: Value, is_left: bool, shadow: Value) -> Value {
    let ty = b[operand].ty;
    let in_order = |own: Value, other: Value| if is_left { [own, other] } else { [other, own] };
    let operands: Values = match [operand, other].map(|it| b.types.is_native_matrix(b[it].ty)) {
        [true, true] => in_order(shadow, b.transpose(other))[..].into(),
        [false, _] => in_order(other, shadow)[..].into(),
        [true, false] => {
            let [column, row] = in_order(shadow, other);
            return b.build_parts(ty, |b, index, part| {
                let factor = b.extract_at(column, index);
                b.math(Math::Scale, part, &[row, factor])
            });
        }
    };
    b.emit(Op::Product, ty, &operands)
}
