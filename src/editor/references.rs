//! Finds all that must change when something is renamed, and makes sure that the program then means what it did.
//!
//! Code under an inactive `#if` is reached by checking the module again with that branch taken.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::path::PathBuf;

use super::completion::is_word;
use super::mended::Mended;
use super::{Analysis, Subject};
use crate::check::Meaning;
use crate::hir;
use crate::source::{Extent, Ident, Located, Span};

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

/// What one module says of some names.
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
    /// The imported modules that have one of the names in their text. Each needs a survey of its own.
    imports: Vec<PathBuf>,
}

/// A root, with some branches taken that wouldn't be.
struct Variant<'s> {
    /// Gives the files and the options.
    subject: Subject<'s>,
    root: PathBuf,
    overrides: Vec<(Located, String)>,
    /// The mentions in the branch that it was made to reach.
    sought: Vec<Place>,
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
        // An import is indexed or not by whether the session had it.
        let is_roots = |span: Span| {
            let holds = |extent: &Extent| extent.files.contains(&span.start) || extent.expansions.contains(&span.start);
            !self.imports().any(|import| holds(&import.extent))
        };
        let occurrences = self.index.occurrences.iter().map(|it| (it.span, it.declared)).filter(|it| is_roots(it.0));
        let bindings = occurrences.filter_map(&mut pair).collect();
        let namesakes = self.index.namesakes.iter().copied().filter_map(&mut pair).collect();
        let mut mentions = |all: &[Ident]| -> Vec<_> {
            all.iter().filter(|it| is_roots(it.span)).filter_map(|it| self.place(it.span, names, &mut words)).collect()
        };
        let macro_words = mentions(&self.notes.macro_words);
        let mut branches = Vec::new();
        for inactive in self.notes.inactive.iter().filter(|it| is_roots(it.code)) {
            let openers = inactive.openers.iter().rev().filter_map(|&line| self.locate(line)).enumerate();
            let overrides = openers.filter_map(|(distance, line)| overridden(line, distance == 0)).collect();
            branches.push(Branch { mentions: mentions(&inactive.words), overrides });
        }
        branches.retain(|branch| !branch.mentions.is_empty());
        let errors = self.phases.context.reports.error_count();
        Survey { bindings, namesakes, branches, macro_words, words, errors, imports: self.imports_that_mention(names) }
    }

    fn imports(&self) -> impl Iterator<Item = &hir::Origin> {
        let program = &self.phases.program;
        program.users_modules().map(|module| &program[module].origin).filter(|origin| origin.extent.files.start > 1)
    }

    fn imports_that_mention(&self, names: &[&str]) -> Vec<PathBuf> {
        let context = &self.phases.context;
        let files = context.sources.files().iter().filter(|file| names.iter().any(|name| has_word(&file.text, name)));
        let modules = files.filter_map(|file| self.imports().find(|import| import.extent.files.contains(&file.base)));
        modules.map(|import| context.files.identity(&import.path)).collect()
    }
}

impl Survey {
    fn unread(&self) -> impl Iterator<Item = &Place> {
        self.branches.iter().flat_map(|branch| &branch.mentions).chain(&self.macro_words)
    }
}

impl<'s> Variant<'s> {
    fn plain(subject: Subject<'s>, root: PathBuf) -> Self {
        Variant { subject, root, overrides: Vec::new(), sought: Vec::new(), survey: Survey::default() }
    }

    fn entering(&self, branch: &Branch) -> Self {
        let overrides = [&self.overrides[..], &branch.overrides].concat();
        Variant { overrides, sought: branch.mentions.clone(), ..Variant::plain(self.subject, self.root.clone()) }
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

pub fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word)
        .any(|(at, _)| !text[..at].ends_with(is_word) && !text[at + word.len()..].starts_with(is_word))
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
        let mut pending: VecDeque<_> = roots.iter().map(|&it| Variant::plain(it, it.root.into())).collect();
        let mut modules: BTreeSet<_> = roots.iter().map(|it| it.root.to_owned()).collect();
        let (mut entered, mut read) = (BTreeSet::new(), BTreeSet::new());
        while let Some(mut variant) = pending.pop_front() {
            variant.survey = variant.take_survey(&[], &names);
            let Variant { survey, sought, .. } = &variant;
            read.extend(survey.bindings.iter().map(|(used, _)| used.clone()));
            // In code that is right, a word that names nothing is something else, such as a swizzle.
            let is_read = |place: &&Place| survey.errors == 0 && survey.unread().all(|other| other != *place);
            read.extend(sought.iter().filter(is_read).cloned());
            self.doubts.extend(survey.unread().filter(|it| is_in_reach(it)).cloned());
            let imports = survey.imports.iter().filter(|&import| modules.insert(import.clone()));
            pending.extend(imports.map(|import| Variant::plain(variant.subject, import.clone())));
            for branch in survey.branches.iter().filter(|branch| branch.mentions.iter().any(&is_in_reach)) {
                if entered.len() < MOST_BRANCHES && entered.insert(branch.mentions.clone()) {
                    pending.push_back(variant.entering(branch));
                }
            }
            for (place, word) in &survey.words {
                self.words.entry(place.clone()).or_insert_with(|| word.clone());
            }
            self.variants.push(variant);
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
        for variant in &self.variants {
            let (before, after) = (&variant.survey, variant.take_survey(&edits, &[&self.name, new_name]));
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
