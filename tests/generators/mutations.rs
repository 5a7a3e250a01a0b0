//! Shaders from a folder, with a token, a line or a type changed.

use std::path::Path;

use slangish::Options;

use super::Generated;
use crate::support::mutator::{Mutator, any_options};

pub struct Mutations {
    originals: Vec<Generated>,
    /// The indices of the originals that compile. Most changes start from one of these.
    sound: Vec<usize>,
    mutator: Mutator,
}

fn read(path: &Path) -> Option<Generated> {
    let name = format!("test.{}", path.extension()?.to_str()?);
    let source = std::fs::read_to_string(path).ok()?;
    Some(Generated { name, source, options: Options::default() })
}

impl Mutations {
    pub fn of(folder: &Path, compiles: impl Fn(&Generated) -> bool) -> Mutations {
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let shaders = entries.filter_map(|entry| read(entry.path()));
        // What inline SPIR-V spells out is the author's to get right.
        let is_ours = |shader: &Generated| !["spirv_", "vk::ext_"].iter().any(|word| shader.source.contains(word));
        let originals: Vec<_> = shaders.filter(is_ours).collect();
        let sound = (0..originals.len()).filter(|&index| compiles(&originals[index])).collect();
        let mutator = Mutator::new(concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib"));
        Mutations { originals, sound, mutator }
    }

    pub fn shader(&self, seed: u64) -> Generated {
        let mut random = fastrand::Rng::with_seed(seed);
        let other = &self.originals[random.usize(..self.originals.len())];
        let original =
            if seed.is_multiple_of(8) { other } else { &self.originals[self.sound[random.usize(..self.sound.len())]] };
        let mut source = original.source.clone();
        for _ in 0..random.choice([1, 1, 2]).unwrap() {
            source = self.mutator.mutate(&mut random, &source, &other.source);
        }
        Generated { name: original.name.clone(), source, options: any_options(&mut random) }
    }
}
