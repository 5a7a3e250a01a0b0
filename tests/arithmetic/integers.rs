//! What each operator and library function gives for integers.

use crate::numbers::Scalar::*;
use crate::numbers::{Number, SIGNED, Scalar, UNSIGNED};
use crate::rows::{Accuracy, Operands, Row, integer, row};

type Integers = Operands<i128>;

const ATOMIC: &[Scalar] = &[I32, U32, I64, U64];

fn bit_pattern(x: Integers) -> u128 {
    x.a.rem_euclid(1 << x.scalar.bits()) as u128
}

fn lowest_bit(x: Integers) -> i128 {
    if x.a == 0 { -1 } else { x.a.trailing_zeros().into() }
}

fn highest_bit(x: Integers) -> i128 {
    127 - i128::from(x.a.max(!x.a).leading_zeros())
}

fn reversed(x: Integers) -> i128 {
    (bit_pattern(x).reverse_bits() >> (128 - x.scalar.bits())) as i128
}

fn divides(x: Integers) -> bool {
    x.b != 0 && x.a / x.b <= x.scalar.highest()
}

fn shift(x: Integers) -> u32 {
    x.b as u32 % x.scalar.bits()
}

fn median(x: Integers) -> i128 {
    x.a + x.b + x.c - x.a.min(x.b).min(x.c) - x.a.max(x.b).max(x.c)
}

/// The field that starts at the low bits of `b`, and takes the low bits of `c`, plus one, or else what is left.
const FIELD: &str = "uint(b) % BITS, min(uint(c) % BITS + 1u, BITS - uint(b) % BITS)";

fn field_width(x: Integers) -> u32 {
    (x.c as u32 % x.scalar.bits() + 1).min(x.scalar.bits() - shift(x))
}

fn extracted(x: Integers) -> i128 {
    let spare = 128 - field_width(x);
    let at_top = x.a >> shift(x) << spare;
    if x.scalar.is_signed() { at_top >> spare } else { (at_top as u128 >> spare) as i128 }
}

fn byte(word: i128, index: u32, scalar: Scalar) -> i128 {
    scalar.wrap(word >> (8 * index))
}

fn packed(bytes: [i128; 4]) -> i128 {
    (0..4).map(|index| (bytes[index] & 0xff) << (8 * index)).sum()
}

fn packed_within(x: Integers, scalar: Scalar) -> i128 {
    packed([x.a, x.b, x.c, 1].map(|it| it.clamp(scalar.lowest(), scalar.highest())))
}

fn byte_dot(x: Integers, scalar: Scalar) -> i128 {
    x.c + (0..4).map(|index| byte(x.a, index, scalar) * byte(x.b, index, scalar)).sum::<i128>()
}

/// The sum of distances between the bytes of `a` that aren't zero and the bytes of (`b`, `c`) from the second on.
fn masked_distance(x: Integers) -> i128 {
    let source = (x.b | x.c << 32) >> 8;
    let used = (0..4).filter(|&index| byte(x.a, index, U8) != 0);
    used.map(|index| (byte(x.a, index, U8) - byte(source, index, U8)).abs()).sum()
}

pub fn rows() -> Vec<Row> {
    [operators(), maths(), bits(), packing(), shared(), glsl()].into_iter().flatten().collect()
}

fn operators() -> Vec<Row> {
    vec![
        integer("a + b", |x| x.a + x.b),
        integer("a - b", |x| x.a - x.b),
        integer("a * b", |x| x.a.wrapping_mul(x.b)),
        integer("a / b", |x| x.a / x.b).for_integers(divides),
        integer("a % b", |x| x.a % x.b).for_integers(divides),
        integer("-a", |x| -x.a),
        integer("~a", |x| !x.a),
        integer("a & b | c ^ a", |x| x.a & x.b | x.c ^ x.a),
        integer("a << (b & T(BITS - 1u))", |x| x.a << shift(x)),
        integer("a >> (b & T(BITS - 1u))", |x| x.a >> shift(x)),
        integer("a < b", |x| (x.a < x.b).into()).gives(Bool),
        integer("a >= b", |x| (x.a >= x.b).into()).gives(Bool),
        integer("a == b", |x| (x.a == x.b).into()).gives(Bool),
        integer("!a", |x| (x.a == 0).into()).gives(Bool),
    ]
}

fn maths() -> Vec<Row> {
    vec![
        integer("min(a, b)", |x| x.a.min(x.b)),
        integer("max(a, b)", |x| x.a.max(x.b)),
        integer("min3(a, b, c)", |x| x.a.min(x.b).min(x.c)),
        integer("max3(a, b, c)", |x| x.a.max(x.b).max(x.c)),
        integer("median3(a, b, c)", median),
        integer("clamp(a, b, c)", |x| x.a.clamp(x.b, x.c)).for_integers(|x| x.b <= x.c),
        integer("abs(a)", |x| x.a.abs()).of(SIGNED),
        // As in slangc.
        integer("abs(a)", |x| x.a.min(x.scalar.wrap(-x.a))).of(UNSIGNED),
        integer("sign(a)", |x| x.a.signum()).gives(I32),
        integer("mad(a, b, c)", |x| x.a.wrapping_mul(x.b).wrapping_add(x.c)),
        integer("select(a < b, b, c)", |x| if x.a < x.b { x.b } else { x.c }),
        integer("and(a < b, b < c)", |x| (x.a < x.b && x.b < x.c).into()).gives(Bool),
        integer("or(a < b, b < c)", |x| (x.a < x.b || x.b < x.c).into()).gives(Bool),
        integer("all(vector<T, 2>(a, b))", |x| (x.a != 0 && x.b != 0).into()).gives(Bool).only_scalars(),
        integer("any(vector<T, 2>(a, b))", |x| (x.a != 0 || x.b != 0).into()).gives(Bool).only_scalars(),
        integer("dot(vector<T, 2>(a, b), vector<T, 2>(c, 3))", |x| x.a.wrapping_mul(x.c).wrapping_add(x.b * 3))
            .only_scalars(),
        integer("cross(vector<T, 3>(a, b, 0), vector<T, 3>(3, c, 0)).z", |x| {
            x.a.wrapping_mul(x.c).wrapping_sub(x.b * 3)
        })
        .only_scalars(),
        integer("determinant(matrix<T, 2, 2>(a, b, 3, c))", |x| x.a.wrapping_mul(x.c).wrapping_sub(x.b * 3))
            .only_scalars(),
        integer("mul(matrix<T, 2, 2>(1, 2, a, b), vector<T, 2>(c, 3)).y", |x| {
            x.a.wrapping_mul(x.c).wrapping_add(x.b * 3)
        })
        .only_scalars(),
    ]
}

fn bits() -> Vec<Row> {
    let inserted = |x: Integers| {
        let mask = ((1 << field_width(x)) - 1) << shift(x);
        x.a & !mask | !x.a << shift(x) & mask
    };
    vec![
        integer("countbits(a)", |x| bit_pattern(x).count_ones().into()).gives(U32),
        integer("firstbitlow(a)", lowest_bit).gives(U32),
        integer("firstbithigh(a)", highest_bit).gives(U32),
        integer("reversebits(a)", reversed),
        integer(&format!("bitfieldExtract(a, {FIELD})"), extracted).only_scalars(),
        integer(&format!("bitfieldInsert(a, ~a, {FIELD})"), inserted).only_scalars(),
        integer("bitfieldExtract(a, 3u, 0u)", |_| 0),
        integer("bitfieldExtract(a, 0u, BITS)", |x| x.a),
        integer("bitfieldInsert(a, b, 3u, 0u)", |x| x.a),
        integer("bitfieldInsert(a, b, 0u, BITS)", |x| x.b),
    ]
}

fn packing() -> Vec<Row> {
    let of_words = [
        integer("packUint4x8(uint4(a, b, c, 1))", |x| packed([x.a, x.b, x.c, 1])),
        integer("pack_u8(uint4(a, b, c, 1))", |x| packed([x.a, x.b, x.c, 1])),
        integer("unpackUint4x8ToUint32(a).w", |x| byte(x.a, 3, U8)),
        integer("unpack_u8u32(a).y", |x| byte(x.a, 1, U8)),
        integer("unpackInt4x8ToInt32(a).w", |x| byte(x.a, 3, I8)).gives(I32),
        integer("unpack_s8s32(a).x", |x| byte(x.a, 0, I8)).gives(I32),
        integer("unpackUint4x8ToUint16(a).z", |x| byte(x.a, 2, U8)).gives(U16),
        integer("unpack_u8u16(a).x", |x| byte(x.a, 0, U8)).gives(U16),
        integer("unpackInt4x8ToInt16(a).z", |x| byte(x.a, 2, I8)).gives(I16),
        integer("unpack_s8s16(a).y", |x| byte(x.a, 1, I8)).gives(I16),
        integer("dot4add_u8packed(a, b, c)", |x| byte_dot(x, U8)),
        integer("dot4add_i8packed(a, b, int(c))", |x| byte_dot(x, I8)).gives(I32),
        integer("msad4(a, uint2(b, c), uint4(0)).y", masked_distance),
    ];
    let of_signed = [
        integer("packInt4x8(int4(a, b, c, 1))", |x| packed([x.a, x.b, x.c, 1])),
        integer("pack_s8(int4(a, b, c, 1))", |x| packed([x.a, x.b, x.c, 1])),
        integer("packUint4x8Clamp(int4(a, b, c, 1))", |x| packed_within(x, U8)),
        integer("pack_clamp_u8(int4(a, b, c, 1))", |x| packed_within(x, U8)),
        integer("packInt4x8Clamp(int4(a, b, c, 1))", |x| packed_within(x, I8)),
        integer("pack_clamp_s8(int4(a, b, c, 1))", |x| packed_within(x, I8)),
    ];
    let of_words = of_words.into_iter().map(|it| it.of(&[U32]));
    of_words.chain(of_signed.into_iter().map(|it| it.of(&[I32]).gives(U32))).map(Row::only_scalars).collect()
}

/// `lanes(a, b)` is `a` in one lane of the wave and `b` in the other. `AFTER` gives what an atomic leaves in memory.
fn shared() -> Vec<Row> {
    let rows = [
        integer("WaveActiveSum(lanes(a, b))", |x| x.a + x.b),
        integer("WaveActiveProduct(lanes(a, b))", |x| x.a.wrapping_mul(x.b)),
        integer("WaveActiveMin(lanes(a, b))", |x| x.a.min(x.b)),
        integer("WaveActiveMax(lanes(a, b))", |x| x.a.max(x.b)),
        integer("WaveActiveBitXor(lanes(a, b))", |x| x.a ^ x.b),
        integer("WaveReadLaneAt(WavePrefixSum(lanes(a, b)), 1)", |x| x.a),
        integer("AFTER(a, InterlockedAdd(CELL, b))", |x| x.a + x.b).of(ATOMIC),
        integer("AFTER(a, InterlockedMin(CELL, b))", |x| x.a.min(x.b)).of(ATOMIC),
        integer("AFTER(a, InterlockedMax(CELL, b))", |x| x.a.max(x.b)).of(ATOMIC),
        integer("AFTER(a, InterlockedAnd(CELL, b))", |x| x.a & x.b).of(ATOMIC),
        integer("AFTER(a, InterlockedOr(CELL, b))", |x| x.a | x.b).of(ATOMIC),
        integer("AFTER(a, InterlockedXor(CELL, b))", |x| x.a ^ x.b).of(ATOMIC),
        integer("AFTER(a, InterlockedCompareStore(CELL, b, c))", |x| if x.a == x.b { x.c } else { x.a }).of(ATOMIC),
        integer("AFTER_BYTES(a, bytes.InterlockedMin(OFFSET, b))", |x| x.a.min(x.b)).of(&[U32]),
        integer("AFTER_BYTES(a, bytes.InterlockedMax(OFFSET, b))", |x| x.a.max(x.b)).of(&[U32]),
        integer("AFTER_BYTES(a, bytes.InterlockedMin64(OFFSET, b))", |x| x.a.min(x.b)).of(&[I64, U64]),
        integer("AFTER_BYTES(a, bytes.InterlockedMax64(OFFSET, b))", |x| x.a.max(x.b)).of(&[I64, U64]),
    ];
    rows.into_iter().map(|it| it.only_scalars().with_effects()).collect()
}

fn glsl() -> Vec<Row> {
    let floored = |x: Integers| (x.a % x.b + x.b) % x.b;
    let as_float = |call, reference: fn(i128) -> i128| {
        let reference = move |x: Operands<Number>| Some(Number::Integer(reference(x.a.integer())));
        row(call, &[U32], Accuracy::Ulps(0), Box::new(reference)).gives(F32)
    };
    let rows = [
        integer("a % b", floored).for_integers(divides),
        integer("a % T(8)", |x| x.a.rem_euclid(8)),
        integer("a % T(7)", |x| x.a.rem_euclid(7)),
        integer("abs(a)", |x| x.a.abs()).of(SIGNED),
        integer("sign(a)", |x| x.a.signum()).of(SIGNED),
        integer("abs(a)", |x| x.a).of(&[U8, U16]).gives(I32),
        as_float("abs(a)", |a| a),
        as_float("abs(a)", |a| a).of(&[U64]).gives(F64),
        as_float("sign(a)", i128::signum),
        integer("mid3(a, b, c)", median),
        integer("mix(a, b, a < c)", |x| if x.a < x.c { x.b } else { x.a }),
        integer("bitCount(a)", |x| bit_pattern(x).count_ones().into()).gives(I32),
        integer("findLSB(a)", lowest_bit).gives(I32),
        integer("findMSB(a)", highest_bit).gives(I32),
        integer("bitfieldReverse(a)", reversed),
        integer("(uaddCarry(a, b, first), first)", |x| (x.a + x.b) >> 32).of(&[U32]).with_effects(),
        integer("(usubBorrow(a, b, first), first)", |x| (x.a < x.b).into()).of(&[U32]).with_effects(),
        integer("(umulExtended(a, b, first, second), first)", |x| (x.a * x.b) >> 32).of(&[U32]).with_effects(),
        integer("(imulExtended(a, b, first, second), first)", |x| (x.a * x.b) >> 32).of(&[I32]).with_effects(),
    ];
    rows.into_iter().map(Row::in_glsl).collect()
}
