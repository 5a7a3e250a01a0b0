//! The functions that work on each component alone. They use `libm`, since the hosts' own maths libraries differ.

use super::real::Real;
use crate::lang::{BinaryOp, Constant, Math, Scalar};

pub fn of_integers(math: Math, operands: &[Constant]) -> Option<Constant> {
    let x = operands[0];
    let signed = x.convert(Scalar::integer(x.scalar.bits(), true)).integer();
    match math {
        Math::Min | Math::Max | Math::Clamp => bounded(math, operands),
        Math::Abs => Some(Constant::from_integer(x.scalar, signed.wrapping_abs())),
        Math::Sign => Some(Constant::from_integer(x.scalar, signed.signum())),
        Math::Rem => x.binary(BinaryOp::Rem, operands[1]),
        Math::Mod if x.scalar.is_signed() => x.floored_remainder(operands[1]),
        Math::Mod => x.binary(BinaryOp::Rem, operands[1]),
        _ => None,
    }
}

pub fn of_floats(math: Math, operands: &[Constant]) -> Option<Constant> {
    let first = operands[0];
    let exact = |function: fn(f64) -> f64| Some(Constant::from_float(first.scalar, function(first.float())));
    match math {
        Math::Min | Math::Max | Math::Clamp => bounded(math, operands),
        Math::IsNan => Some(Constant::from_bool(first.float().is_nan())),
        Math::IsInf => Some(Constant::from_bool(first.float().is_infinite())),
        _ if operands.iter().any(|operand| operand.float().is_nan()) => None,
        Math::Abs => exact(f64::abs),
        Math::Floor => exact(f64::floor),
        Math::Ceil => exact(f64::ceil),
        Math::Trunc => exact(f64::trunc),
        // `Round` may take a half either way, and devices take it to the even side.
        Math::Round | Math::RoundEven => exact(f64::round_ties_even),
        Math::Sign => exact(|x| if x == 0.0 { 0.0 } else { x.signum() }),
        _ => formula(math, operands)?.if_finite(),
    }
}

fn bounded(math: Math, operands: &[Constant]) -> Option<Constant> {
    let min = |a, b| extreme(BinaryOp::Lt, a, b);
    let max = |a, b| extreme(BinaryOp::Gt, a, b);
    match (math, operands) {
        (Math::Min, &[a, b]) => min(a, b),
        (Math::Max, &[a, b]) => max(a, b),
        (Math::Clamp, &[x, low, high]) => min(max(x, low)?, high),
        _ => None,
    }
}

/// Given a NaN and a number, devices give the number.
fn extreme(order: BinaryOp, a: Constant, b: Constant) -> Option<Constant> {
    let first_wins = b.float().is_nan() || a.binary(order, b)?.is_true();
    Some(if first_wins { a } else { b })
}

fn formula(math: Math, operands: &[Constant]) -> Option<Real> {
    match *operands {
        [x] => Some(Real::of(x).map(of_one(math)?)),
        [a, b] => of_two(math, Real::of(a), Real::of(b)),
        [a, b, c] => of_three(math, Real::of(a), Real::of(b), Real::of(c)),
        _ => None,
    }
}

fn of_one(math: Math) -> Option<fn(f64) -> f64> {
    Some(match math {
        Math::Fract => |x| x - x.floor(),
        Math::Radians => f64::to_radians,
        Math::Degrees => f64::to_degrees,
        Math::Sin => libm::sin,
        Math::Cos => libm::cos,
        Math::Tan => libm::tan,
        Math::Asin => libm::asin,
        Math::Acos => libm::acos,
        Math::Atan => libm::atan,
        Math::Sinh => libm::sinh,
        Math::Cosh => libm::cosh,
        Math::Tanh => libm::tanh,
        Math::Asinh => libm::asinh,
        Math::Acosh => libm::acosh,
        Math::Atanh => libm::atanh,
        Math::Exp => libm::exp,
        Math::Exp2 => libm::exp2,
        Math::Log => libm::log,
        Math::Log2 => libm::log2,
        Math::Sqrt => f64::sqrt,
        Math::InverseSqrt => |x| x.sqrt().recip(),
        _ => return None,
    })
}

fn of_two(math: Math, a: Real, b: Real) -> Option<Real> {
    Some(match math {
        Math::Rem => a.with(a.value % b.value),
        Math::Mod => a - b * (a / b).map(f64::floor),
        Math::Step => a.with(if b.value < a.value { 0.0 } else { 1.0 }),
        Math::Ldexp => a.with(libm::ldexp(a.value, b.value as i32)),
        Math::Atan2 if a.value != 0.0 || b.value != 0.0 => a.with(libm::atan2(a.value, b.value)),
        Math::Pow if a.value > 0.0 || a.value == 0.0 && b.value > 0.0 => a.with(libm::pow(a.value.abs(), b.value)),
        _ => return None,
    })
}

fn of_three(math: Math, a: Real, b: Real, c: Real) -> Option<Real> {
    match math {
        Math::Fma => Some(a.with(libm::fma(a.value, b.value, c.value))),
        Math::Mix => Some(a * (a.with(1.0) - c) + b * c),
        Math::SmoothStep if a.value < b.value => Some(smooth_step(a, b, c)),
        _ => None,
    }
}

fn smooth_step(low: Real, high: Real, x: Real) -> Real {
    let t = ((x - low) / (high - low)).map(|t| t.clamp(0.0, 1.0));
    t * t * (t.with(3.0) - t.with(2.0) * t)
}
