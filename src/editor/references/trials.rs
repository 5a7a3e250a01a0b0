//! Keeps a search from trying one thing twice, or too many.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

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

#[derive(Default)]
pub struct Trials {
    /// The branches that were entered for their mentions, each with the roots for which it was.
    entered: BTreeMap<Place, BTreeSet<PathBuf>>,
    repeats: usize,
    turns: usize,
    tried: BTreeSet<Trial>,
    /// The mentions for which there was no more room.
    pub untried: BTreeMap<Place, Located>,
}

impl Trials {
    /// A header's branch may mean something else in each root, but those repeats mustn't crowd out new ones.
    pub fn admit_branch(&mut self, branch: &Branch, variant: &Variant<'_>) -> bool {
        let opener = &branch.switch.opener;
        let has_room = match self.entered.get(opener) {
            None => self.entered.len() < MOST_BRANCHES,
            Some(roots) if roots.contains(&variant.root) => return false,
            Some(_) => {
                self.repeats += 1;
                self.repeats <= MOST_BRANCHES
            }
        };
        if has_room {
            self.entered.entry(opener.clone()).or_default().insert(variant.root.clone());
        } else {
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
