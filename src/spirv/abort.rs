//! `SPV_KHR_abort`, which the `spirv` and `rspirv` crates don't know yet.

use spirv::Word;

pub const EXTENSION: &str = "SPV_KHR_abort";
pub const CAPABILITY: Word = 5120;
pub const INSTRUCTION: Word = 5121;

pub use reading::*;

mod reading {
    use spirv::{Op, Word};

    const HEADER_WORDS: usize = 5;

    /// What follows an instruction of a wrong length is one more.
    fn instructions(words: &[Word]) -> impl Iterator<Item = &[Word]> {
        let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
        std::iter::from_fn(move || {
            let length = (*rest.first()? >> 16) as usize;
            rest.split_off(..if (1..=rest.len()).contains(&length) { length } else { rest.len() })
        })
    }

    fn opcode(instruction: &[Word]) -> Word {
        instruction[0] & 0xffff
    }

    /// The module without the capability, and with `OpUnreachable` for each abort.
    pub fn readable(words: &[Word]) -> Vec<Word> {
        let mut kept = words[..HEADER_WORDS.min(words.len())].to_vec();
        for instruction in instructions(words) {
            match opcode(instruction) {
                super::INSTRUCTION => kept.push(1 << 16 | Op::Unreachable as Word),
                other if other == Op::Capability as Word && instruction[1..] == [super::CAPABILITY] => {}
                _ => kept.extend(instruction),
            }
        }
        kept
    }

    /// Puts them back into the disassembly of what [`readable`] gave.
    #[cfg(feature = "cli")]
    pub fn restored(listing: &str, words: &[Word]) -> String {
        let ends = [super::INSTRUCTION, Op::Unreachable as Word];
        let mut ends = instructions(words).filter(|it| ends.contains(&opcode(it)));
        let has_abort = instructions(words).any(|it| opcode(it) == super::INSTRUCTION);
        let restore = |line: &str| match line {
            "OpCapability Shader" if has_abort => format!("OpCapability AbortKHR\n{line}\n"),
            "OpUnreachable" if let Some([_, ty, message]) = ends.next() => format!("OpAbortKHR %{ty} %{message}\n"),
            _ => format!("{line}\n"),
        };
        listing.lines().map(restore).collect()
    }
}
