//! What each operator and library function gives for floats.

use std::f64::consts::{LN_2, PI};

use half::f16;

use crate::numbers::Scalar::{self, *};
use crate::numbers::{FLOATS, INTEGERS, Number};
use crate::rows::Accuracy::{self, *};
use crate::rows::{Operands, Row, float, row};

type Floats = Operands<f64>;

const EXACT: Accuracy = Ulps(0);

fn truth(holds: bool) -> f64 {
    holds.into()
}

fn sign(x: Floats) -> f64 {
    truth(x.a > 0.0) - truth(x.a < 0.0)
}

fn median(x: Floats) -> f64 {
    x.a.min(x.b).max(x.a.max(x.b).min(x.c))
}

/// The device may round the quotient up to a whole number that it is just below.
fn has_clear_quotient(x: Floats) -> bool {
    x.b != 0.0 && (0.05..0.95).contains(&(x.a / x.b).fract().abs())
}

/// The power of two just above the size of `a`.
fn exponent(x: Floats) -> f64 {
    if x.a == 0.0 { 0.0 } else { (x.a.abs().to_bits() >> 52) as f64 - 1022.0 }
}

fn next_after(x: Floats) -> f64 {
    let is_outward = (x.b > x.a) == (x.a > 0.0);
    let step = x.scalar.ulp(if is_outward { x.a } else { x.a.abs().next_down() });
    if x.a == x.b { x.b } else { x.a + step.copysign(x.b - x.a) }
}

/// `sin(pi * a)`, of which `%` takes the whole turns exactly.
fn sin_pi(a: f64) -> f64 {
    let turn = (a % 2.0).abs();
    let (rest, sign) = if turn > 1.0 { (turn - 1.0, -a.signum()) } else { (turn, a.signum()) };
    sign * (PI * rest.min(1.0 - rest)).sin()
}

fn cos_pi(a: f64) -> f64 {
    let turn = (a % 2.0).abs();
    sin_pi(0.5 - turn.min(2.0 - turn))
}

/// Rust's own loses digits near 1.
fn acosh(a: f64) -> f64 {
    match a - 1.0 {
        ..0.0 => f64::NAN,
        1e9.. => a.ln() + LN_2,
        excess => (excess + (excess * (a + 1.0)).sqrt()).ln_1p(),
    }
}

fn asinh(a: f64) -> f64 {
    if a.abs() > 1e9 { (a.abs().ln() + LN_2).copysign(a) } else { a.asinh() }
}

/// The device's own is undefined for other operands.
fn has_power(x: Floats) -> bool {
    x.a > 0.0 || x.scalar == F64
}

fn refracted(x: Floats) -> f64 {
    let (cosine, ratio) = (-0.8, x.a);
    let square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    if square < 0.0 { 0.0 } else { -square.sqrt() }
}

pub fn rows() -> Vec<Row> {
    let groups = [operators(), conversions(), maths(), parts(), transcendental(), geometry(), packing(), glsl()];
    groups.into_iter().flatten().collect()
}

fn operators() -> Vec<Row> {
    vec![
        float("a + b", EXACT, |x| x.a + x.b),
        float("a - b", EXACT, |x| x.a - x.b),
        float("a * b", EXACT, |x| x.a * x.b),
        float("a / b", Rough, |x| x.a / x.b),
        float("a % b", Rough, |x| x.a % x.b).for_floats(has_clear_quotient),
        float("-a", Everywhere(0), |x| -x.a),
        float("a < b", EXACT, |x| truth(x.a < x.b)).gives(Bool),
        float("a >= b", EXACT, |x| truth(x.a >= x.b)).gives(Bool),
        float("a != b", EXACT, |x| truth(x.a != x.b)).gives(Bool),
        float("WaveActiveMin(lanes(a, b))", EXACT, |x| x.a.min(x.b)).only_scalars().with_effects(),
        float("WaveActiveMax(lanes(a, b))", EXACT, |x| x.a.max(x.b)).only_scalars().with_effects(),
        float("WaveActiveSum(lanes(a, b))", EXACT, |x| x.a + x.b).only_scalars().with_effects(),
    ]
}

/// From each type to each. A float that an integer can't hold has no defined result.
fn conversions() -> Vec<Row> {
    let mut rows = Vec::new();
    for &to in [INTEGERS, FLOATS, &[Bool]].into_iter().flatten() {
        let fits = move |number: &Number| match *number {
            Number::Float(value) if INTEGERS.contains(&to) => (to.lowest()..=to.highest()).contains(&(value as i128)),
            // Mesa goes by way of a float, and so rounds twice.
            Number::Float(value) if to == F16 => F16.round(F32.round(value)) == F16.round(value),
            _ => true,
        };
        for from in [INTEGERS, FLOATS] {
            let reference = Box::new(move |x: Operands<Number>| Some(x.a).filter(fits));
            rows.push(row(&format!("{}(a)", to.name()), from, EXACT, reference).gives(to).only_scalars());
        }
    }
    rows
}

fn maths() -> Vec<Row> {
    let smooth = |x: Floats| {
        let t = ((x.c - x.a) / (x.b - x.a)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    };
    vec![
        float("min(a, b)", EXACT, |x| x.a.min(x.b)),
        float("max(a, b)", EXACT, |x| x.a.max(x.b)),
        float("fmin(a, b)", EXACT, |x| x.a.min(x.b)),
        float("fmax(a, b)", EXACT, |x| x.a.max(x.b)),
        float("min3(a, b, c)", EXACT, |x| x.a.min(x.b).min(x.c)),
        float("fmin3(a, b, c)", EXACT, |x| x.a.min(x.b).min(x.c)),
        float("max3(a, b, c)", EXACT, |x| x.a.max(x.b).max(x.c)),
        float("fmax3(a, b, c)", EXACT, |x| x.a.max(x.b).max(x.c)),
        float("median3(a, b, c)", EXACT, median),
        float("fmedian3(a, b, c)", EXACT, median),
        float("clamp(a, b, c)", EXACT, |x| x.a.clamp(x.b, x.c)).for_floats(|x| x.b <= x.c),
        float("saturate(a)", EXACT, |x| x.a.clamp(0.0, 1.0)),
        float("fdim(a, b)", EXACT, |x| (x.a - x.b).max(0.0)),
        float("abs(a)", Everywhere(0), |x| x.a.abs()),
        float("fabs(a)", Everywhere(0), |x| x.a.abs()),
        float("sign(a)", EXACT, sign).gives(I32),
        float("floor(a)", EXACT, |x| x.a.floor()),
        float("ceil(a)", EXACT, |x| x.a.ceil()),
        float("trunc(a)", EXACT, |x| x.a.trunc()),
        float("round(a)", EXACT, |x| x.a.round()).for_floats(|x| x.a.fract().abs() != 0.5),
        float("rint(a)", EXACT, |x| x.a.round_ties_even()),
        float("frac(a)", Ulps(1), |x| x.a - x.a.floor()),
        float("fract(a)", Ulps(1), |x| x.a - x.a.floor()),
        float("fmod(a, b)", Rough, |x| x.a % x.b).for_floats(has_clear_quotient),
        float("rcp(a)", Ulps(3), |x| 1.0 / x.a),
        float("divide(a, b)", Rough, |x| x.a / x.b),
        float("fma(a, b, c)", Rough, |x| x.a * x.b + x.c),
        float("mad(a, b, c)", Rough, |x| x.a * x.b + x.c),
        float("lerp(a, b, c)", Rough, |x| x.a + (x.b - x.a) * x.c),
        float("step(a, b)", EXACT, |x| truth(x.b >= x.a)),
        float("smoothstep(a, b, c)", Rough, smooth).for_floats(|x| x.a + 0.1 < x.b),
    ]
}

/// `first` is a variable of the operands' type, and `whole` one of as many `int`s.
fn parts() -> Vec<Row> {
    let scaled = |call| float(call, EXACT, |x| x.a / 8.0).only_scalars();
    let signed = |call| float(call, Everywhere(0), |x| x.a.copysign(x.b)).for_floats(|x| !x.b.is_nan());
    vec![
        float("isnan(a)", Everywhere(0), |x| truth(x.a.is_nan())).gives(Bool),
        float("isinf(a)", Everywhere(0), |x| truth(x.a.is_infinite())).gives(Bool),
        float("isfinite(a)", Everywhere(0), |x| truth(x.a.is_finite())).gives(Bool),
        float("modf(a, first)", EXACT, |x| x.a.fract()).with_effects(),
        float("(modf(a, first), first)", EXACT, |x| x.a.trunc()).with_effects(),
        float("frexp(a, whole)", EXACT, |x| x.a / (exponent(x) - 1.0).exp2() / 2.0).with_effects(),
        float("(frexp(a, whole), whole)", EXACT, exponent).gives(I32).with_effects(),
        float("ldexp(a, b)", Rough, |x| x.a * x.b.exp2()),
        scaled("ldexp(a, -3)"),
        scaled("ldexp(a, int8_t(-3))"),
        scaled("ldexp(a, int64_t(-3))"),
        float("ldexp(a, uint8_t(200))", EXACT, |x| x.a * 200f64.exp2()).of(&[F64]).only_scalars(),
        signed("copysign(a, b)"),
        signed("copysign_half(half2(a), half2(b)).y").of(&[F16]).only_scalars(),
        signed("copysign_float(float2(a), float2(b)).y").of(&[F32]).only_scalars(),
        signed("copysign_double(double2(a), double2(b)).y").of(&[F64]).only_scalars(),
        float("nextafter(a, b)", EXACT, next_after),
        float("floatCast<float>(a)", EXACT, |x| x.a).gives(F32).only_scalars(),
    ]
}

fn transcendental() -> Vec<Row> {
    let of = |call, reference| float(call, Transcendental, reference);
    vec![
        float("radians(a)", Ulps(3), |x| x.a.to_radians()),
        float("degrees(a)", Ulps(3), |x| x.a.to_degrees()),
        of("sin(a)", |x| x.a.sin()),
        of("cos(a)", |x| x.a.cos()),
        of("tan(a)", |x| x.a.tan()).for_floats(|x| x.scalar == F64 || x.a.cos().abs() > 0.1),
        of("(sincos(a, first, second), second)", |x| x.a.cos()).with_effects(),
        of("sinpi(a)", |x| sin_pi(x.a)),
        of("cospi(a)", |x| cos_pi(x.a)),
        of("tanpi(a)", |x| sin_pi(x.a) / cos_pi(x.a)).for_floats(|x| cos_pi(x.a).abs() > 0.1),
        of("asin(a)", |x| x.a.asin()),
        of("acos(a)", |x| x.a.acos()),
        of("atan(a)", |x| x.a.atan()),
        of("atan2(a, b)", |x| x.a.atan2(x.b)).for_floats(|x| x.scalar == F64 || x.a != 0.0),
        of("sinh(a)", |x| x.a.sinh()),
        of("cosh(a)", |x| x.a.cosh()),
        of("tanh(a)", |x| x.a.tanh()),
        of("asinh(a)", |x| asinh(x.a)),
        of("acosh(a)", |x| acosh(x.a)),
        of("atanh(a)", |x| x.a.abs().atanh() * x.a.signum()),
        of("pow(a, b)", |x| x.a.powf(x.b)).for_floats(has_power),
        of("powr(a, b)", |x| x.a.powf(x.b)).for_floats(|x| x.a > 0.0),
        of("exp(a)", |x| x.a.exp()),
        of("exp2(a)", |x| x.a.exp2()),
        of("exp10(a)", |x| 10f64.powf(x.a)),
        of("log(a)", |x| x.a.ln()),
        of("log2(a)", |x| x.a.log2()),
        of("log10(a)", |x| x.a.log10()),
        float("sqrt(a)", Ulps(3), |x| x.a.sqrt()),
        float("rsqrt(a)", Ulps(3), |x| x.a.sqrt().recip()),
    ]
}

fn geometry() -> Vec<Row> {
    let of = |call, reference| float(call, Rough, reference).only_scalars();
    let shine = |x: Floats| if x.a < 0.0 || x.b < 0.0 { 0.0 } else { x.b.powf(x.c) };
    vec![
        of("dot(vector<T, 2>(a, b), vector<T, 2>(c, 3))", |x| x.a * x.c + x.b * 3.0),
        of("length(vector<T, 2>(a, b))", |x| x.a.hypot(x.b)),
        of("distance(vector<T, 2>(a, b), vector<T, 2>(c, 3))", |x| (x.a - x.c).hypot(x.b - 3.0)),
        of("normalize(vector<T, 2>(a, b)).y", |x| x.b / x.a.hypot(x.b)),
        of("normalize(a)", |x| x.a / x.a.abs()),
        of("cross(vector<T, 3>(a, b, 0), vector<T, 3>(3, c, 0)).z", |x| x.a * x.c - x.b * 3.0),
        of("determinant(matrix<T, 2, 2>(a, b, 3, c))", |x| x.a * x.c - x.b * 3.0),
        of("mul(matrix<T, 2, 2>(1, 2, a, b), vector<T, 2>(c, 3)).y", |x| x.a * x.c + x.b * 3.0),
        of("mul(vector<T, 2>(c, 3), transpose(matrix<T, 2, 2>(1, 2, a, b))).y", |x| x.a * x.c + x.b * 3.0),
        of("reflect(vector<T, 2>(a, b), vector<T, 2>(0, 1)).y", |x| -x.b),
        of("refract(vector<T, 2>(0.6l, -0.8l), vector<T, 2>(0, 1), a).y", refracted)
            .for_floats(|x| (x.a.abs() - 1.0 / 0.6).abs() > 0.1),
        of("faceforward(a, b, c)", |x| if x.b * x.c < 0.0 { x.a } else { -x.a }),
        of("dst(vector<T, 4>(a), vector<T, 4>(b)).y", |x| x.a * x.b),
        of("lit(a, b, c).z", shine).of(&[F32]).for_floats(|x| x.b != 0.0),
    ]
}

/// `a` as a fraction of the integer type's range, above a part that holds 0.
fn normalized(a: f64, scalar: Scalar) -> f64 {
    let lowest = if scalar.is_signed() { -1.0 } else { 0.0 };
    let steps = (a.clamp(lowest, 1.0) * scalar.highest() as f64).round() as i128;
    (steps.rem_euclid(1 << scalar.bits()) << scalar.bits()) as f64
}

fn packing() -> Vec<Row> {
    let half_bits = |x: Floats| f64::from(f16::from_f64(x.a).to_bits());
    let is_half = |x: Floats| F16.round(x.a) == x.a && x.a.abs() >= F16.least_normal();
    let is_no_tie = |x: Floats| [0.0, 0.25, 1.0, 1.5, 3.0].contains(&x.a.abs());
    let packs = |call, reference| float(call, EXACT, reference).of(&[F32]).gives(U32).for_floats(is_no_tie);
    let unsigned = |call| float(call, Rough, |x| x.a.clamp(0.0, 1.0)).of(&[F32]).for_floats(is_no_tie);
    let signed = |call| float(call, Rough, |x| x.a.clamp(-1.0, 1.0)).of(&[F32]).for_floats(is_no_tie);
    let same = |call| float(call, EXACT, |x| x.a).of(&[F32]).for_floats(is_half);
    let rows = [
        float("f32tof16(a)", EXACT, half_bits).of(&[F32]).gives(U32).for_floats(is_half),
        float("packHalf2x16(vector<T, 2>(a, 0))", EXACT, half_bits).of(&[F16, F32]).gives(U32).for_floats(is_half),
        same("f16tof32(f32tof16(a) | 0x12340000u)"),
        same("f32tof16_(a)").gives(F16),
        same("unpackHalf2x16ToFloat(f32tof16(a) << 16).y"),
        same("unpackHalf2x16ToHalf(f32tof16(a) << 16).y").gives(F16),
        packs("packUnorm4x8(float4(0, a, 0, 0))", |x| normalized(x.a, U8)),
        packs("packSnorm4x8(float4(0, a, 0, 0))", |x| normalized(x.a, I8)),
        packs("packUnorm2x16(float2(0, a))", |x| normalized(x.a, U16)),
        packs("packSnorm2x16(float2(0, a))", |x| normalized(x.a, I16)),
        unsigned("unpackUnorm2x16ToFloat(packUnorm2x16(a)).y"),
        unsigned("unpackUnorm2x16ToHalf(packUnorm2x16(a)).y").gives(F16),
        unsigned("unpackUnorm4x8ToHalf(packUnorm4x8(a)).z").gives(F16),
        unsigned("half(unpackUnorm4x8ToFloat(packUnorm4x8(a)).z)").gives(F16),
        signed("unpackSnorm2x16ToFloat(packSnorm2x16(a)).y"),
        signed("unpackSnorm2x16ToHalf(packSnorm2x16(a)).y").gives(F16),
        signed("unpackSnorm4x8ToHalf(packSnorm4x8(a)).z").gives(F16),
        signed("half(unpackSnorm4x8ToFloat(packSnorm4x8(a)).z)").gives(F16),
        float("D3DCOLORtoUBYTE4(float4(0, 0, a, 0)).x", EXACT, |x| x.a * 255.0)
            .of(&[F32])
            .gives(I32)
            .for_floats(is_no_tie),
        float("dot2add(half2(a, 1), half2(b, 2), 3.0)", EXACT, |x| x.a * x.b + 5.0)
            .of(&[F16])
            .gives(F32)
            .for_floats(|x| F16.round(x.a * x.b + 2.0) == x.a * x.b + 2.0 && F16.round(x.a * x.b) == x.a * x.b),
    ];
    rows.into_iter().map(Row::only_scalars).collect()
}

fn glsl() -> Vec<Row> {
    let rows = [
        float("atan(a, b)", Rough, |x| x.a.atan2(x.b)).of(&[F16, F32]).for_floats(|x| x.a != 0.0),
        float("inversesqrt(a)", Ulps(3), |x| x.a.sqrt().recip()),
        float("roundEven(a)", EXACT, |x| x.a.round_ties_even()),
        float("mod(a, b)", Rough, |x| x.a - x.b * (x.a / x.b).floor()).for_floats(has_clear_quotient),
        float("sign(a)", EXACT, sign),
        float("mix(a, b, c)", Rough, |x| x.a + (x.b - x.a) * x.c),
        float("length(a)", EXACT, |x| x.a.abs()),
        float("distance(a, b)", EXACT, |x| (x.a - x.b).abs()),
        float("dot(a, b)", EXACT, |x| x.a * x.b),
    ];
    rows.into_iter().map(Row::in_glsl).collect()
}
