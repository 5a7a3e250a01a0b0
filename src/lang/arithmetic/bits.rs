//! Counting, finding and moving bits.

use smallvec::SmallVec;

use super::Lanes;
use crate::lang::{Constant, Math, Scalar};

/// The first lane has the lowest bytes.
pub fn regroup(lanes: &[Constant], to: Scalar) -> Option<Lanes> {
    let bytes_of = |lane: &Constant| lane.bits().to_le_bytes().into_iter().take(lane.scalar.bytes() as usize);
    let bytes: SmallVec<[u8; 32]> = lanes.iter().flat_map(bytes_of).collect();
    let groups = bytes.chunks_exact(to.bytes() as usize);
    if !groups.remainder().is_empty() {
        return None;
    }
    let joined = |group: &[u8]| group.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    groups.map(|group| Constant::from_bits(to, joined(group))).collect()
}

pub fn of_integers(math: Math, operands: &[Constant], result: Scalar) -> Option<Constant> {
    let x = operands[0];
    let width = x.scalar.bits();
    let bits = x.bits() & ones(width);
    let value = match (math, operands) {
        _ if !x.scalar.is_integer() => return None,
        (Math::BitCount, _) => bits.count_ones().into(),
        (Math::BitReverse, _) => (bits.reverse_bits() >> (64 - width)) as i64,
        (Math::LowestBit, _) if bits == 0 => -1,
        (Math::LowestBit, _) => bits.trailing_zeros().into(),
        (Math::HighestBit, _) => highest_bit(x),
        (Math::ExtractBits, &[_, offset, count]) => Field::within(width, offset, count)?.extract(x),
        (Math::InsertBits, &[_, part, offset, count]) => Field::within(width, offset, count)?.insert(x, part),
        _ => return None,
    };
    Some(Constant::from_integer(result, value))
}

/// The lowest `count` bits.
fn ones(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// The highest that differs from the sign, or -1.
fn highest_bit(x: Constant) -> i64 {
    let is_negative = x.scalar.is_signed() && x.integer() < 0;
    let bits = if is_negative { !x.bits() } else { x.bits() };
    bits.checked_ilog2().map_or(-1, i64::from)
}

struct Field {
    offset: u32,
    count: u32,
}

impl Field {
    /// One that sticks out of its integer is undefined.
    fn within(width: u32, offset: Constant, count: Constant) -> Option<Field> {
        let offset = u32::try_from(offset.integer()).ok()?;
        let count = u32::try_from(count.integer()).ok()?;
        (offset.checked_add(count)? <= width).then_some(Field { offset, count })
    }

    fn extract(&self, whole: Constant) -> i64 {
        let bits = whole.bits().unbounded_shr(self.offset) & ones(self.count);
        let is_negative = whole.scalar.is_signed() && self.count > 0 && bits >> (self.count - 1) == 1;
        (if is_negative { bits | !ones(self.count) } else { bits }) as i64
    }

    fn insert(&self, whole: Constant, part: Constant) -> i64 {
        let mask = ones(self.count).unbounded_shl(self.offset);
        (whole.bits() & !mask | part.bits().unbounded_shl(self.offset) & mask) as i64
    }
}
