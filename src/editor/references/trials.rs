//! Keeps a search from trying one thing twice, or too many.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::includes::Includes;
use super::steering::Turn;
use super::survey::{Branch, Place};
use super::variants::Variant;
use crate::source::Located;

/// How many branches are switched, for each of three reasons: they have a name, they have it for another root, or they may
/// steer one. Past that, the rename is refused.
const MOST_BRANCHES: usize = 500;

/// A branch, switched for a mention. It is tried again when the mention comes to rest on other declarations.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Trial {
    opener: Place,
    is_taken: bool,
    mention: Place,
    grounds: BTreeSet<Place>,
}

/// All that a root gives to a header's branch. In another root that gives the same, it means the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Setting {
    declarations: BTreeSet<Place>,
    files: Vec<PathBuf>,
    defines: Vec<(String, String)>,
    host: Option<Place>,
}

/// For what a branch has been entered.
#[derive(Default)]
struct Entries {
    roots: BTreeSet<(PathBuf, Vec<(String, String)>)>,
    settings: BTreeSet<Setting>,
}

#[derive(Default)]
pub struct Trials {
    /// The words that the names' meanings are known to rest on, and the files that may declare those.
    grounds: BTreeSet<String>,
    declaring: BTreeSet<PathBuf>,
    /// The branches that were entered for their mentions.
    entered: BTreeMap<Place, Entries>,
    repeats: usize,
    turns: usize,
    tried: BTreeSet<Trial>,
    /// The mentions for which there was no more room.
    pub untried: BTreeMap<Place, Located>,
}

impl Trials {
    pub fn rest_on(&mut self, grounds: &BTreeSet<String>, includes: &Includes) {
        self.grounds.clone_from(grounds);
        self.declaring = includes.files_that_may_declare(grounds).map(Into::into).collect();
    }

    /// Repeats for other roots mustn't crowd out new branches.
    pub fn admit_branch(&mut self, branch: &Branch, variant: &Variant<'_>) -> bool {
        let defines = &variant.subject.options.defines;
        let setting = Setting {
            declarations: variant.survey.globals.clone(),
            files: variant.survey.files.intersection(&self.declaring).cloned().collect(),
            defines: defines.iter().filter(|(name, _)| self.grounds.contains(name)).cloned().collect(),
            host: branch.host.clone(),
        };
        let entries = self.entered.entry(branch.switch.opener.clone()).or_default();
        let is_first = entries.roots.is_empty();
        if !entries.settings.insert(setting) || !entries.roots.insert((variant.root.clone(), defines.clone())) {
            return false;
        }
        self.repeats += usize::from(!is_first);
        let has_room = if is_first { self.entered.len() } else { self.repeats } <= MOST_BRANCHES;
        if !has_room {
            self.untried.extend(branch.mentions.iter().map(|it| (it.clone(), variant.survey.words[it].clone())));
        }
        has_room
    }

    pub fn admit_turn(&mut self, Turn { switch, mentions }: &Turn) -> bool {
        let known = self.tried.len();
        self.tried.extend(mentions.iter().map(|it| Trial {
            opener: switch.opener.clone(),
            is_taken: switch.is_taken,
            mention: it.place.clone(),
            grounds: it.grounds.clone(),
        }));
        if self.tried.len() == known {
            return false;
        }
        self.turns += 1;
        if self.turns > MOST_BRANCHES {
            self.untried.extend(mentions.iter().map(|it| (it.place.clone(), it.word.clone())));
        }
        self.turns <= MOST_BRANCHES
    }
}
