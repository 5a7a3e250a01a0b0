//! Uses of the library's public declarations, with any types in any stage.

mod calls;
mod declarations;

use declarations::Declaration;

use super::Generated;
use crate::support::mutator::any_options;

/// Most random uses are refused.
const ATTEMPTS: usize = 8;

pub struct Library {
    pub declarations: Vec<Declaration>,
    member_types: Vec<String>,
}

impl Library {
    pub fn read() -> Library {
        Library { declarations: declarations::all(), member_types: declarations::member_types() }
    }

    /// Which declaration a seed uses. A prime step spreads a short run over the whole library.
    pub fn index(&self, seed: u64) -> usize {
        seed as usize * 7919 % self.declarations.len()
    }

    /// Several uses of one declaration, to try until one compiles.
    pub fn attempts(&self, seed: u64) -> impl Iterator<Item = Generated> {
        let mut random = fastrand::Rng::with_seed(seed);
        let declaration = &self.declarations[self.index(seed)];
        (0..ATTEMPTS).map(move |_| {
            let source = calls::shader(&mut random, declaration, &self.member_types);
            Generated::slang(source, any_options(&mut random))
        })
    }
}
