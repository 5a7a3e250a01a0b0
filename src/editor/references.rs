//! Finds all that must change when something is renamed, and makes sure that the program then means what it did.
//!
//! Each mention of the name is either understood by some check or left in doubt. Code under an inactive `#if` is reached
//! by checking the module again with that branch taken.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

use rayon::prelude::*;

use super::mended::Mended;
use super::survey::{Branch, Place, Survey};
use super::{Analysis, Subject};
use crate::check::Meaning;
use crate::source::Located;

/// How many inactive branches are entered. The mentions in any others are left in doubt.
const MOST_BRANCHES: usize = 200;

/// A root, with some branches taken that wouldn't be.
struct Variant<'s> {
    /// Gives the files and the options.
    subject: Subject<'s>,
    root: PathBuf,
    overrides: Vec<(Located, String)>,
    /// It is a header that no root was seen to read, so anything may be declared before it.
    is_stray: bool,
    survey: Survey,
}

/// The name that a search starts from.
pub struct Origin {
    pub declared: Located,
    place: Place,
    /// For a local, the item that it is in.
    pub item: Option<Range<usize>>,
    /// The language gives it a meaning, as GLSL does `main`.
    is_reserved: bool,
}

/// The part of a workspace that may mention the name, or the one that it is to get.
#[derive(Default)]
pub struct Reach<'s> {
    pub roots: Vec<Subject<'s>>,
    /// The included files that have the name, each as a root of its own.
    pub headers: Vec<Subject<'s>>,
    /// The names of those files, and of all that include them.
    pub leads: BTreeSet<OsString>,
}

pub struct References<'s> {
    origin: &'s Origin,
    variants: Vec<Variant<'s>>,
    words: BTreeMap<Place, Located>,
    declarations: BTreeSet<Place>,
    uses: BTreeSet<Place>,
}

/// Why a rename would be unsafe.
pub enum Refusal {
    Library,
    Reserved,
    Doubts(Vec<Located>),
    /// The words here would mean something else.
    Captures(Vec<Located>),
    /// The new name is here, in a branch that may be taken along with one that has the old.
    Meets(Vec<Located>),
    Errors,
}

fn none_of(places: Vec<Located>, refusal: fn(Vec<Located>) -> Refusal) -> Result<(), Refusal> {
    if places.is_empty() { Ok(()) } else { Err(refusal(places)) }
}

impl Analysis<'_, '_> {
    pub fn origin(&self, offset: usize) -> Option<Origin> {
        let span = self.declaration(offset)?;
        let declared = self.locate(span).filter(|it| it.text().chars().all(super::completion::is_word))?;
        let mut meanings = self.index.occurrences.iter().filter(|it| it.declared == span).map(|it| it.meaning);
        let is_local = meanings.clone().any(|it| matches!(it, Meaning::Local(_)));
        let mut items = self.index.items.iter().filter_map(|item| self.locate_own(item.span)).map(|it| it.range);
        let item = items.find(|item| is_local && self.is_own(&declared) && item.contains(&declared.range.start));
        let is_in_stage = |it| matches!(it, Meaning::Decl(decl) if self.phases.program.dialect_of(decl).file_is_stage);
        let is_reserved =
            (declared.text() == "main" || declared.text().starts_with("gl_")) && meanings.any(is_in_stage);
        Some(Origin { place: self.place_of(&declared), declared, item, is_reserved })
    }
}

impl Origin {
    /// Whether a mention here could mean it.
    fn reaches(&self, place: &Place) -> bool {
        self.item.as_ref().is_none_or(|item| place.path == self.place.path && item.contains(&place.offset))
    }
}

impl<'s> Variant<'s> {
    fn plain(subject: Subject<'s>, root: PathBuf) -> Self {
        Variant { subject, root, overrides: Vec::new(), is_stray: false, survey: Survey::default() }
    }

    fn entering(&self, branch: &Branch) -> Self {
        let overrides = [&self.overrides[..], &branch.overrides].concat();
        Variant { overrides, is_stray: self.is_stray, ..Variant::plain(self.subject, self.root.clone()) }
    }

    /// `edits` are in order.
    fn take_survey(&self, edits: &[(&Located, &str)], names: &[&str]) -> Survey {
        let mut files = Mended::new(self.subject.files);
        self.overrides.iter().for_each(|(line, text)| files.replace(line, text));
        edits.iter().rev().for_each(|(word, text)| files.replace(word, text));
        let subject = Subject { files: &files, root: &self.root, path: &self.root, ..self.subject };
        subject.ask(|it| Some(it.survey(names))).unwrap_or_default()
    }
}

impl<'s> References<'s> {
    pub fn new(origin: &'s Origin, reach: &Reach<'s>, new_name: Option<&str>) -> References<'s> {
        let mut found = References {
            origin,
            variants: Vec::new(),
            words: [(origin.place.clone(), origin.declared.clone())].into(),
            declarations: [origin.place.clone()].into(),
            uses: BTreeSet::new(),
        };
        found.explore(reach, new_name);
        found.gather();
        found
    }

    fn name(&self) -> &'s str {
        self.origin.declared.text()
    }

    fn surveys(&self) -> impl Iterator<Item = &Survey> + Clone {
        self.variants.iter().map(|it| &it.survey)
    }

    fn explore(&mut self, reach: &Reach<'s>, new_name: Option<&str>) {
        let names = [self.name(), new_name.unwrap_or(self.name())];
        let mut pending: Vec<_> = reach.roots.iter().map(|&it| Variant::plain(it, it.root.into())).collect();
        let mut modules: BTreeSet<_> = reach.roots.iter().map(|it| it.root.to_owned()).collect();
        let mut headers = reach.headers.iter();
        let (mut entered, mut entered_again) = (BTreeSet::new(), BTreeSet::new());
        while !pending.is_empty() {
            pending.par_iter_mut().for_each(|variant| variant.survey = variant.take_survey(&[], &names));
            for variant in std::mem::take(&mut pending) {
                let imports = variant.survey.imports.iter().filter(|&import| modules.insert(import.clone()));
                pending.extend(imports.map(|import| Variant::plain(variant.subject, import.clone())));
                for branch in self.branches_to_enter(&variant.survey, reach) {
                    // A header's branch may mean something else in each root, but those repeats mustn't crowd out new ones.
                    let is_new = entered.len() < MOST_BRANCHES && entered.insert(branch.start.clone());
                    let has_room = is_new || entered_again.len() < entered.len() + MOST_BRANCHES;
                    if has_room && entered_again.insert((variant.root.clone(), branch.start.clone())) {
                        pending.push(variant.entering(branch));
                    }
                }
                for (place, word) in &variant.survey.words {
                    self.words.entry(place.clone()).or_insert_with(|| word.clone());
                }
                self.variants.push(variant);
            }
            if pending.is_empty() {
                pending.extend(self.next_stray(&mut headers));
            }
        }
    }

    fn branches_to_enter<'v>(&self, survey: &'v Survey, reach: &Reach<'_>) -> Vec<&'v Branch> {
        // A header that is included again is all inactive, and has been read.
        let read: BTreeSet<_> = survey.read().collect();
        let is_wanted = |branch: &&Branch| {
            branch.mentions.iter().any(|it| self.origin.reaches(it) && !read.contains(it))
                || branch.includes.iter().any(|name| reach.leads.contains(name))
                || branch.may_paste
        };
        survey.branches.iter().filter(is_wanted).collect()
    }

    fn next_stray(&self, headers: &mut std::slice::Iter<'_, Subject<'s>>) -> Option<Variant<'s>> {
        let stray = headers.find(|header| self.surveys().all(|survey| !survey.files.contains(header.root)))?;
        Some(Variant { is_stray: true, ..Variant::plain(*stray, stray.root.into()) })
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

    fn located<'p>(&self, places: impl IntoIterator<Item = &'p Place>) -> Vec<Located> {
        places.into_iter().collect::<BTreeSet<_>>().into_iter().filter_map(|it| self.words.get(it)).cloned().collect()
    }

    /// Those that could see one of the declarations. The mentions in any other mean something else.
    fn concerned(&self) -> impl Iterator<Item = &Survey> + Clone {
        let sees = |survey: &Survey| self.declarations.iter().any(|it| survey.files.contains(&it.path));
        let variants = self.variants.iter().filter(move |it| it.is_stray || it.survey.lacks_a_file || sees(&it.survey));
        variants.map(|it| &it.survey)
    }

    /// Whether the mention has this spelling, and is where the origin could be meant.
    fn is_near(&self, place: &Place, name: &str) -> bool {
        self.origin.reaches(place) && self.words[place].text() == name
    }

    /// The mentions that no variant could read.
    fn doubts(&self) -> Vec<Located> {
        let read: BTreeSet<_> = self.surveys().flat_map(Survey::read).collect();
        let unread = self.concerned().flat_map(Survey::unread);
        self.located(unread.filter(|it| self.is_near(it, self.name()) && !read.contains(it)))
    }

    /// Branches are entered one at a time, which doesn't show what two of them do to one another.
    fn meetings(&self, new_name: &str) -> Vec<Located> {
        let branches = self.concerned().flat_map(|it| &it.branches);
        let renamed = branches.clone().filter(|branch| branch.mentions.iter().any(|it| self.uses.contains(it)));
        let renamed: BTreeSet<_> = renamed.map(|branch| &branch.start).collect();
        let others = branches.filter(|branch| renamed.iter().any(|&start| *start != branch.start));
        self.located(others.flat_map(|branch| &branch.mentions).filter(|it| self.is_near(it, new_name)))
    }

    /// The `extern`s and `export`s that a renamed one would come to be linked with.
    fn new_links(&self, new_name: &str) -> Vec<Located> {
        let linked = self.surveys().flat_map(|it| &it.linked);
        let is_linked = linked.clone().any(|it| self.declarations.contains(it));
        self.located(linked.filter(|it| is_linked && self.is_near(it, new_name)))
    }

    /// Whether writing `new_name` at each of the places changes nothing else.
    pub fn vouch_for(&self, new_name: &str) -> Result<(), Refusal> {
        if self.declarations.iter().any(|place| self.words[place].in_library()) {
            return Err(Refusal::Library);
        }
        if self.origin.is_reserved {
            return Err(Refusal::Reserved);
        }
        none_of(self.doubts(), Refusal::Doubts)?;
        if new_name == self.name() {
            return Ok(());
        }
        let edits: Vec<_> = self.places().map(|word| (word, new_name)).collect();
        let is_edited = |variant: &&Variant<'_>| self.uses.iter().any(|it| variant.survey.files.contains(&it.path));
        let edited = self.variants.par_iter().filter(is_edited);
        edited.find_map_first(|it| self.try_in(it, &edits, new_name).err()).map_or(Ok(()), Err)?;
        none_of(self.new_links(new_name), Refusal::Captures)?;
        none_of(self.meetings(new_name), Refusal::Meets)
    }

    fn try_in(&self, variant: &Variant<'_>, edits: &[(&Located, &str)], new_name: &str) -> Result<(), Refusal> {
        let (before, after) = (&variant.survey, variant.take_survey(edits, &[self.name(), new_name]));
        let has_broken = after.errors > before.errors;
        if has_broken {
            // What seemed to name nothing was a use after all.
            none_of(self.located(before.others.iter().filter(|it| self.origin.reaches(it))), Refusal::Doubts)?;
        }
        let moved = |place: &Place| self.moved(place, new_name);
        let is_lost = |(used, declared): &&(Place, Place)| !after.bindings.contains(&(moved(used), moved(declared)));
        none_of(self.located(before.bindings.iter().filter(is_lost).map(|(used, _)| used)), Refusal::Captures)?;
        if has_broken || after.bindings.len() > before.bindings.len() { Err(Refusal::Errors) } else { Ok(()) }
    }

    /// Where a word is after the rename.
    fn moved(&self, place: &Place, new_name: &str) -> Place {
        let earlier = self.uses.range(Place { path: place.path.clone(), offset: 0 }..place.clone()).count();
        Place {
            path: place.path.clone(),
            offset: place.offset + earlier * new_name.len() - earlier * self.name().len(),
        }
    }
}
