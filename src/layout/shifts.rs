//! `-fvk-b-shift` and its kin. Each register class that has a shift is numbered apart from the rest, from the shift up.

use super::LayoutOptions;
use crate::ir::{BufferKind, Handle};

const CLASSES: [char; 4] = ['b', 't', 's', 'u'];
/// The counter of everything without a shift. Those before it belong to the classes.
pub const SHARED: usize = CLASSES.len();

pub type Counters = [u32; SHARED + 1];

/// The shifts of one set.
#[derive(Clone, Copy, Default)]
pub struct Shifts([Option<u32>; SHARED]);

impl Shifts {
    pub fn of(options: &LayoutOptions, set: u32) -> Self {
        let last = |class, space| options.shifts.iter().rfind(|it| (it.class.letter(), it.space) == (class, space));
        Shifts(CLASSES.map(|class| last(class, Some(set)).or(last(class, None)).map(|it| it.shift)))
    }

    pub fn counter(self, class: Option<char>) -> usize {
        (0..SHARED).find(|&counter| Some(CLASSES[counter]) == class && self.0[counter].is_some()).unwrap_or(SHARED)
    }

    pub fn start(self, counter: usize) -> u32 {
        self.0.get(counter).copied().flatten().unwrap_or(0)
    }
}

pub fn register_class(handle: Handle) -> Option<char> {
    match handle {
        Handle::Image(image) => Some(if image.storage { 'u' } else { 't' }),
        Handle::Sampler => Some('s'),
        Handle::AccelerationStructure => Some('t'),
        Handle::Buffer(buffer) => Some(match buffer.kind {
            BufferKind::Constant | BufferKind::ParameterBlock => 'b',
            BufferKind::Structured { writable: false }
            | BufferKind::Bytes { writable: false }
            | BufferKind::Texture => 't',
            _ => 'u',
        }),
        Handle::Combined(_) | Handle::Untyped => None,
    }
}
