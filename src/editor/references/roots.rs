//! Chooses among the many shaders that read a header. Those that differ only in files with no bearing on the names give
//! them the same meanings, so one stands for all.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Reach;
use super::sketch::has_word;
use crate::editor::Subject;

/// All of a root that may bear on the names.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness<'s> {
    files: BTreeSet<&'s Path>,
    defines: Vec<&'s (String, String)>,
    include_paths: &'s [PathBuf],
}

pub struct Roots<'s> {
    reach: &'s Reach<'s>,
    /// The files that bear on the names, whatever their meanings rest on.
    bearing: BTreeSet<&'s Path>,
    chosen: Vec<Subject<'s>>,
}

impl<'s> Roots<'s> {
    /// `carriers` are the macros and templates that have a name inside.
    pub fn new(reach: &'s Reach<'s>, names: &[&str], carriers: &BTreeSet<String>) -> Self {
        let mut bearing = BTreeSet::new();
        if !reach.other_roots.is_empty() {
            let words = || names.iter().copied().chain(carriers.iter().map(String::as_str)).chain(["import"]);
            bearing.extend(reach.includes.files_with(|text| words().any(|word| has_word(text, word))));
            bearing.extend(reach.includes.files_that_may_paste(names));
        }
        Roots { reach, bearing, chosen: reach.roots.clone() }
    }

    /// Those that are unlike any so far, now that the names' meanings are known to rest on `grounds`.
    pub fn choose_more(&mut self, grounds: &BTreeSet<String>) -> Vec<Subject<'s>> {
        let includes = self.reach.includes;
        self.bearing.extend(includes.files_that_may_declare(grounds));
        let likeness = |it: &Subject<'s>| Likeness {
            files: &includes.reached_from(it.root) & &self.bearing,
            defines: it.options.defines.iter().filter(|(name, _)| grounds.contains(name)).collect(),
            include_paths: &it.options.include_paths,
        };
        let mut kinds: BTreeMap<_, _> = self.reach.other_roots.iter().map(|it| (likeness(it), *it)).collect();
        self.chosen.iter().for_each(|it| _ = kinds.remove(&likeness(it)));
        self.chosen.extend(kinds.values());
        kinds.into_values().collect()
    }
}
