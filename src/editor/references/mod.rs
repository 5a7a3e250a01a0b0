//! Finds all that must change when something is renamed, and makes sure that the program then means what it did.
//!
//! Each mention of the name is either understood by some check or left in doubt. Code under an inactive `#if` is reached
//! by checking the module again with that branch taken. If every mention of both names is then to change, no permutation
//! can tell the difference. Otherwise each branch that may steer a mention to another declaration is tried too.

mod grounds;
mod includes;
mod origin;
mod roots;
mod sketch;
mod steering;
mod survey;
mod switches;
mod trials;
mod variants;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::PathBuf;

use rayon::prelude::*;

pub use includes::Includes;
pub use origin::Origin;
pub use sketch::{has_word, included_names};
pub use verdict::Refusal;

use super::Subject;
use crate::source::{LIBRARY_FILES, Located};
use grounds::Question;
use roots::Roots;
use survey::{Branch, Place, Survey};
use switches::Switch;
use trials::Trials;
use variants::Variant;

/// The part of a workspace that may mention the name, or the one that it is to get.
pub struct Reach<'s> {
    pub includes: &'s Includes,
    /// Enough to read each file that has the name.
    pub roots: Vec<Subject<'s>>,
    /// The others that read such a file, in which it may mean something else.
    pub other_roots: Vec<Subject<'s>>,
    /// The included files that have the name, each as a root of its own.
    pub headers: Vec<Subject<'s>>,
    /// The names of those files, and of all that include them.
    pub leads: &'s BTreeSet<OsString>,
}

pub struct References<'s> {
    origin: &'s Origin,
    reach: &'s Reach<'s>,
    /// The old one and the new, which may be the same.
    names: [&'s str; 2],
    variants: Vec<Variant<'s>>,
    modules: BTreeSet<PathBuf>,
    trials: Trials,
    words: BTreeMap<Place, Located>,
    declarations: BTreeSet<Place>,
    uses: BTreeSet<Place>,
}

fn is_in_library(name: &str) -> bool {
    LIBRARY_FILES.iter().any(|(_, text)| has_word(text, name))
}

impl<'s> References<'s> {
    pub fn new(origin: &'s Origin, reach: &'s Reach<'s>, new_name: Option<&'s str>) -> References<'s> {
        let name = origin.declared.text();
        let mut found = References {
            origin,
            reach,
            names: [name, new_name.unwrap_or(name)],
            variants: Vec::new(),
            modules: BTreeSet::new(),
            trials: Trials::default(),
            words: [(origin.place.clone(), origin.declared.clone())].into(),
            declarations: [origin.place.clone()].into(),
            uses: BTreeSet::new(),
        };
        // A template can't see a local of the function that uses it.
        let carriers_of = if origin.is_local() { Includes::macros_leading_to } else { Includes::carriers_of };
        let carriers = found.names.iter().flat_map(|name| carriers_of(reach.includes, name)).collect();
        let mut roots = Roots::new(reach, &found.names, &carriers);
        found.add_roots(&[reach.roots.clone(), roots.choose_more(&BTreeSet::new())].concat());
        found.explore(0);
        for &header in &reach.headers {
            if found.surveys().all(|survey| !survey.files.contains(header.root)) {
                let mut stray = Variant::plain(header, header.root.into(), &found.names);
                stray.is_stray = true;
                found.variants.push(stray);
                found.explore(found.variants.len() - 1);
            }
        }
        if new_name.is_some() {
            found.steer(&mut roots, &carriers);
        }
        found
    }

    fn name(&self) -> &'s str {
        self.names[0]
    }

    fn surveys(&self) -> impl Iterator<Item = &Survey> + Clone {
        self.variants.iter().map(|it| &it.survey)
    }

    fn add_roots(&mut self, roots: &[Subject<'s>]) {
        self.modules.extend(roots.iter().map(|it| it.root.to_owned()));
        self.variants.par_extend(roots.par_iter().map(|&it| Variant::plain(it, it.root.into(), &self.names)));
    }

    /// Adds the imports and the branches that have the names, for the variants from the `first` on.
    fn explore(&mut self, mut first: usize) {
        while first < self.variants.len() {
            let (mut imports, mut switches) = (Vec::new(), Vec::new());
            for variant in &self.variants[first..] {
                let unseen = variant.survey.imports.iter().filter(|&import| self.modules.insert(import.clone()));
                imports.extend(unseen.map(|import| (variant.subject, import.clone())));
                let branches = self.branches_to_enter(&variant.survey).into_iter();
                switches.extend(
                    branches.filter(|it| self.trials.admit_branch(it, variant)).map(|it| (variant, &it.switch)),
                );
                for (place, word) in &variant.survey.words {
                    self.words.entry(place.clone()).or_insert_with(|| word.clone());
                }
            }
            let mut next = self.switched(switches);
            next.par_extend(imports.into_par_iter().map(|(subject, root)| Variant::plain(subject, root, &self.names)));
            first = self.variants.len();
            self.variants.append(&mut next);
        }
        self.gather();
    }

    /// Many branches test the same macros, so one of each kind goes first, and may turn the rest.
    fn switched(&self, switches: Vec<(&Variant<'s>, &Switch)>) -> Vec<Variant<'s>> {
        let make = |(variant, switch): (&Variant<'s>, &Switch)| variant.switched(switch, &self.names);
        let mut kinds = BTreeSet::new();
        let (first, mut rest): (Vec<_>, Vec<_>) = switches
            .into_iter()
            .partition(|&(variant, switch)| kinds.insert((std::ptr::from_ref(variant), &switch.pins)));
        let mut made: Vec<_> = first.into_par_iter().map(make).collect();
        rest.retain(|(variant, switch)| made.iter().all(|other| !variant.would_become(switch, other)));
        made.par_extend(rest.into_par_iter().map(make));
        made
    }

    fn branches_to_enter<'v>(&self, survey: &'v Survey) -> Vec<&'v Branch> {
        // A header that is included again is all inactive, and has been read.
        let read: BTreeSet<_> = survey.read().collect();
        let is_wanted = |branch: &&Branch| {
            branch.mentions.iter().any(|it| self.origin.reaches(it) && !read.contains(it))
                || branch.includes.iter().any(|name| self.reach.leads.contains(name))
                || branch.may_hide_a_use
        };
        survey.branches.iter().filter(is_wanted).collect()
    }

    fn steer(&mut self, roots: &mut Roots<'s>, carriers: &BTreeSet<String>) {
        let in_library: Vec<_> = self.names.into_iter().filter(|it| is_in_library(it)).collect();
        if in_library.is_empty() && self.words.keys().all(|it| self.uses.contains(it)) {
            return;
        }
        let (origin, names) = (self.origin, self.names);
        let question = Question {
            names: &names,
            carriers,
            in_library: &in_library,
            may_overload: in_library.contains(&names[1]) || self.words.values().any(|it| it.text() != names[0]),
            includes: self.reach.includes,
            is_wanted: &|place| origin.reaches(place),
        };
        let (mut asked, mut grounds) = (0, BTreeSet::new());
        while asked < self.variants.len() {
            let concerned: Vec<_> = self.variants[asked..].iter().filter(|it| self.concerns(it)).collect();
            let answers: Vec<_> = concerned.par_iter().map(|it| it.steering(&question)).collect();
            let mut switches = Vec::new();
            for (&variant, answer) in concerned.iter().zip(&answers) {
                let is_made = |switch| self.variants.iter().any(|other| variant.would_become(switch, other));
                let turns = answer.turns.iter().filter(|it| !is_made(&it.switch) && self.trials.admit_turn(it));
                switches.extend(turns.map(|it| (variant, &it.switch)));
                grounds.extend(answer.grounds.iter().cloned());
            }
            let mut fresh = self.switched(switches);
            asked = self.variants.len();
            self.variants.append(&mut fresh);
            self.add_roots(&roots.choose_more(&grounds));
            // Roots that seemed alike may differ in the new grounds.
            self.trials.rest_on(&grounds, self.reach.includes);
            self.explore(0);
        }
    }

    /// Whether it could see one of the declarations. The mentions in any other mean something else.
    fn concerns(&self, Variant { survey, is_stray, .. }: &Variant<'_>) -> bool {
        let files = || self.declarations.iter().map(|it| it.path.as_path());
        let may_include = || {
            let leads = self.reach.includes.leading_to(files());
            let mut included = survey.branches.iter().flat_map(|it| &it.includes);
            included.any(|name| leads.iter().any(|it| it.file_name() == Some(name)))
        };
        *is_stray || survey.lacks_a_file || files().any(|it| survey.files.contains(it)) || may_include()
    }

    /// One use may have a declaration in each branch of an `#if`, and then all of those share the name.
    fn gather(&mut self) {
        let surveys = self.variants.iter().map(|it| &it.survey);
        let linked = surveys.clone().flat_map(|it| &it.linked).filter(|&it| self.words[it].text() == self.name());
        let linked: BTreeSet<_> = linked.cloned().collect();
        loop {
            let known = self.declarations.len() + self.uses.len();
            for (used, declared) in surveys.clone().flat_map(|it| &it.bindings) {
                if self.declarations.contains(declared) || self.uses.contains(used) {
                    self.declarations.insert(declared.clone());
                    self.uses.insert(used.clone());
                }
            }
            for (a, b) in surveys.clone().flat_map(|it| &it.namesakes) {
                if self.declarations.contains(a) || self.declarations.contains(b) {
                    self.declarations.extend([a.clone(), b.clone()]);
                }
            }
            if !self.declarations.is_disjoint(&linked) {
                self.declarations.extend(linked.iter().cloned());
            }
            if self.declarations.len() + self.uses.len() == known {
                return;
            }
        }
    }

    /// In order, with the declarations.
    pub fn places(&self) -> impl Iterator<Item = &Located> {
        self.uses.iter().map(|place| &self.words[place])
    }
}
