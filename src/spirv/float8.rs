//! rspirv can't read a constant of an 8-bit float, so its parser is told that the type has 16 bits.

use rspirv::dr::{Instruction, Operand};
use spirv::{FPEncoding, Op};

fn has_8_bits(encoding: FPEncoding) -> bool {
    matches!(encoding, FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT)
}

pub fn readable(words: &[u32]) -> Vec<u32> {
    const HEADER: usize = 5;
    let mut words = words.to_vec();
    let mut start = HEADER;
    while let Some(&first) = words.get(start).filter(|&&first| first >> 16 > 0) {
        if let [_, _, bits @ 8, encoding, ..] = &mut words[start..]
            && first == 4 << 16 | Op::TypeFloat as u32
            && FPEncoding::from_u32(*encoding).is_some_and(has_8_bits)
        {
            *bits = 16;
        }
        start += (first >> 16) as usize;
    }
    words
}

/// For each instruction that is parsed from [`readable`] words.
pub fn restore(instruction: &mut Instruction) {
    if let [bits, Operand::FPEncoding(encoding)] = &mut instruction.operands[..]
        && has_8_bits(*encoding)
    {
        *bits = Operand::LiteralBit32(8);
    }
}
