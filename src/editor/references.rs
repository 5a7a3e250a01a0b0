//! Finds all that must change when something is renamed, and makes sure that the program then means what it did.
//!
//! Code under an inactive `#if` is reached by checking the module again with that branch taken.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

use super::mended::Mended;
use super::{Analysis, Subject};
use crate::check::Meaning;
use crate::source::{Ident, Located, Span};

/// How many inactive branches are entered. The mentions in any others are left in doubt.
const MOST_BRANCHES: usize = 200;

/// The start of a word, in a form that compiles can compare.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    path: PathBuf,
    offset: usize,
}

/// An inactive branch that mentions a name.
struct Branch {
    mentions: Vec<Place>,
    /// The conditional's lines, with what to write instead so that this branch is taken.
    overrides: Vec<(Located, String)>,
}

/// What one compile says of some names.
#[derive(Default)]
struct Survey {
    /// Each use, with its declaration.
    bindings: BTreeSet<(Place, Place)>,
    /// Declarations that must keep one name.
    namesakes: Vec<(Place, Place)>,
    branches: Vec<Branch>,
    macro_words: Vec<Place>,
    words: BTreeMap<Place, Located>,
    errors: usize,
}

/// A root, with some branches taken that wouldn't be.
struct Variant<'s> {
    subject: Subject<'s>,
    overrides: Vec<(Located, String)>,
    survey: Survey,
}

/// The name that a search starts from.
pub struct Origin {
    pub declared: Located,
    /// For a local, the item that it is in.
    pub item: Option<Range<usize>>,
}

pub struct References<'s> {
    name: String,
    variants: Vec<Variant<'s>>,
    words: BTreeMap<Place, Located>,
    declarations: BTreeSet<Place>,
    uses: BTreeSet<Place>,
    /// Mentions in code that no variant could read.
    doubts: BTreeSet<Place>,
}

/// Why a rename would be unsafe.
pub enum Refusal {
    Library,
    Doubts(Vec<Located>),
    /// The words here would mean something else.
    Captures(Vec<Located>),
    Errors,
}

/// A directive as long as `line`, which has this outcome.
fn overridden(line: Located, is_taken: bool) -> Option<(Located, String)> {
    let keyword = match line.text().trim_start_matches(['#', ' ', '\t']) {
        directive if directive.starts_with("if") => "if",
        directive if directive.starts_with("elif") => "elif",
        _ => return None,
    };
    let text = format!("{:1$}", format!("#{keyword} {}", u8::from(is_taken)), line.range.len());
    (text.len() == line.range.len()).then_some((line, text))
}

impl Analysis<'_, '_> {
    pub fn origin(&self, offset: usize) -> Option<Origin> {
        let span = self.declaration(offset)?;
        let declared = self.locate(span)?;
        let is_local =
            self.index.occurrences.iter().any(|it| it.declared == span && matches!(it.meaning, Meaning::Local(_)));
        let mut items = self.index.items.iter().filter_map(|item| self.locate_own(item.span)).map(|it| it.range);
        let item = items.find(|item| is_local && self.is_own(&declared) && item.contains(&declared.range.start));
        Some(Origin { declared, item })
    }

    /// Notes the word, if it is one of `names`.
    fn place(&self, span: Span, names: &[&str], words: &mut BTreeMap<Place, Located>) -> Option<Place> {
        let word = self.locate(span).filter(|word| names.contains(&word.text()))?;
        let path = &word.file.path;
        let path = if word.in_library() { path.clone() } else { self.phases.context.files.identity(path) };
        let place = Place { path, offset: word.range.start };
        words.insert(place.clone(), word);
        Some(place)
    }

    fn survey(&self, names: &[&str]) -> Survey {
        let mut words = BTreeMap::new();
        let mut pair = |(a, b)| Some((self.place(a, names, &mut words)?, self.place(b, names, &mut words)?));
        let occurrences = self.index.occurrences.iter().map(|it| (it.span, it.declared));
        let bindings = occurrences.filter_map(&mut pair).collect();
        let namesakes = self.index.namesakes.iter().copied().filter_map(&mut pair).collect();
        let mut mentions =
            |all: &[Ident]| -> Vec<_> { all.iter().filter_map(|it| self.place(it.span, names, &mut words)).collect() };
        let macro_words = mentions(&self.notes.macro_words);
        let mut branches = Vec::new();
        for inactive in &self.notes.inactive {
            let openers = inactive.openers.iter().rev().filter_map(|&line| self.locate(line)).enumerate();
            let overrides = openers.filter_map(|(distance, line)| overridden(line, distance == 0)).collect();
            branches.push(Branch { mentions: mentions(&inactive.words), overrides });
        }
        branches.retain(|branch| !branch.mentions.is_empty());
        let errors = self.phases.context.reports.error_count();
        Survey { bindings, namesakes, branches, macro_words, words, errors }
    }
}

impl Survey {
    fn unread(&self) -> impl Iterator<Item = &Place> {
        self.branches.iter().flat_map(|branch| &branch.mentions).chain(&self.macro_words)
    }
}

/// `edits` are in order.
fn survey(subject: Subject<'_>, overrides: &[(Located, String)], edits: &[(&Located, &str)], names: &[&str]) -> Survey {
    let mut files = Mended::new(subject.files);
    overrides.iter().for_each(|(line, text)| files.replace(line, text));
    edits.iter().rev().for_each(|(word, text)| files.replace(word, text));
    Subject { files: &files, session: None, ..subject }.ask(|it| Some(it.survey(names))).unwrap_or_default()
}

impl<'s> References<'s> {
    /// `roots` are all that may mention the name, or the one that it is to get.
    pub fn new(origin: &Origin, roots: &[Subject<'s>], new_name: Option<&str>) -> References<'s> {
        let name = origin.declared.text().to_owned();
        let path = &origin.declared.file.path;
        let path = if origin.declared.in_library() { path.clone() } else { roots[0].files.identity(path) };
        let declared = Place { path, offset: origin.declared.range.start };
        let words = [(declared.clone(), origin.declared.clone())].into();
        let (variants, uses, doubts) = Default::default();
        let mut found = References { name, variants, words, declarations: [declared.clone()].into(), uses, doubts };
        let is_in_reach = |place: &Place| {
            origin.item.as_ref().is_none_or(|item| place.path == declared.path && item.contains(&place.offset))
        };
        found.explore(roots, new_name, is_in_reach);
        found.gather();
        found
    }

    fn explore(&mut self, roots: &[Subject<'s>], new_name: Option<&str>, is_in_reach: impl Fn(&Place) -> bool) {
        let names = [self.name.as_str(), new_name.unwrap_or(&self.name)];
        let mut pending: Vec<_> = roots.iter().rev().map(|&root| (root, Vec::new(), Vec::new())).collect();
        let (mut entered, mut read) = (BTreeSet::new(), BTreeSet::new());
        while let Some((subject, overrides, sought)) = pending.pop() {
            let survey = survey(subject, &overrides, &[], &names);
            read.extend(survey.bindings.iter().map(|(used, _)| used.clone()));
            // In code that is right, a word that names nothing is something else, such as a swizzle.
            read.extend(sought.into_iter().filter(|it| survey.errors == 0 && survey.unread().all(|other| other != it)));
            self.doubts.extend(survey.unread().filter(|it| is_in_reach(it)).cloned());
            for branch in survey.branches.iter().filter(|branch| branch.mentions.iter().any(&is_in_reach)) {
                if entered.len() < MOST_BRANCHES && entered.insert(branch.mentions.clone()) {
                    pending.push((subject, [&overrides[..], &branch.overrides].concat(), branch.mentions.clone()));
                }
            }
            for (place, word) in &survey.words {
                self.words.entry(place.clone()).or_insert_with(|| word.clone());
            }
            self.variants.push(Variant { subject, overrides, survey });
        }
        self.doubts.retain(|place| !read.contains(place) && self.words[place].text() == self.name);
    }

    /// One use may have a declaration in each branch of an `#if`, and then all of those share the name.
    fn gather(&mut self) {
        let surveys = self.variants.iter().map(|it| &it.survey);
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
            if self.declarations.len() + self.uses.len() == known {
                return;
            }
        }
    }

    /// In order, with the declarations.
    pub fn places(&self) -> impl Iterator<Item = &Located> {
        self.uses.iter().map(|place| &self.words[place])
    }

    /// Whether writing `new_name` at each of the places changes nothing else.
    pub fn vouch_for(&self, new_name: &str) -> Result<(), Refusal> {
        let located = |places: &BTreeSet<Place>| places.iter().filter_map(|it| self.words.get(it)).cloned().collect();
        if self.declarations.iter().any(|place| self.words[place].in_library()) {
            return Err(Refusal::Library);
        }
        if !self.doubts.is_empty() {
            return Err(Refusal::Doubts(located(&self.doubts)));
        }
        let edits: Vec<_> = self.places().map(|word| (word, new_name)).collect();
        let is_touched = |it: &&Variant<'_>| it.survey.words.keys().any(|place| self.uses.contains(place));
        for Variant { subject, overrides, survey: before } in self.variants.iter().filter(is_touched) {
            let after = survey(*subject, overrides, &edits, &[&self.name, new_name]);
            let moved = |place: &Place| self.moved(place, new_name);
            let is_lost =
                |(used, declared): &&(Place, Place)| !after.bindings.contains(&(moved(used), moved(declared)));
            let lost: BTreeSet<_> = before.bindings.iter().filter(is_lost).map(|(used, _)| used.clone()).collect();
            if !lost.is_empty() {
                return Err(Refusal::Captures(located(&lost)));
            }
            if after.errors > before.errors || after.bindings.len() > before.bindings.len() {
                return Err(Refusal::Errors);
            }
        }
        Ok(())
    }

    /// Where a word is after the rename.
    fn moved(&self, place: &Place, new_name: &str) -> Place {
        let earlier = self.uses.range(Place { path: place.path.clone(), offset: 0 }..place.clone()).count();
        Place { path: place.path.clone(), offset: place.offset + earlier * new_name.len() - earlier * self.name.len() }
    }
}
