//! What one check of a module tells of some names: what each mention means, and which ones it couldn't read.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::grounds::holds;
use super::sketch::{self, has_word, included_names};
use super::switches::Switch;
use crate::check::{Meaning, Occurrence};
use crate::diagnostics::Code;
use crate::editor::Analysis;
use crate::hir;
use crate::lang::Flags;
use crate::source::{Extent, Ident, Located, SourceFile, Span};
use crate::syntax::notes::Inactive;
use crate::syntax::pieces::pieces;

/// The start of a word, in a form that compiles can compare.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub path: PathBuf,
    pub offset: usize,
}

/// An inactive branch that may lead to a name.
pub struct Branch {
    pub switch: Switch,
    pub mentions: Vec<Place>,
    /// The names of the files that it includes, and that weren't read anyway.
    pub includes: Vec<OsString>,
    /// It includes what a macro names, or has a piece of the name and a macro that joins pieces.
    pub may_hide_a_use: bool,
    /// The item inside which its file is included, whose locals it sees.
    pub host: Option<Place>,
}

#[derive(Default)]
pub struct Survey {
    /// Each use, with its declaration.
    pub bindings: BTreeSet<(Place, Place)>,
    /// The declarations that are no locals.
    pub globals: BTreeSet<Place>,
    /// Declarations that must keep one name.
    pub namesakes: Vec<(Place, Place)>,
    /// What is `extern` or `export`, and so meets its other half by name.
    pub linked: Vec<Place>,
    pub branches: Vec<Branch>,
    /// Mentions that may be uses, though the checker didn't come to them.
    pub unchecked: Vec<Place>,
    pub swizzles: Vec<Place>,
    /// Mentions in sound code that name nothing, such as a semantic or a label.
    pub others: Vec<Place>,
    /// Where a directive takes one of the names for a macro, whether or not it is active.
    pub macros: Vec<Place>,
    /// The lines that open the branches that were taken.
    pub taken: BTreeSet<Place>,
    pub words: BTreeMap<Place, Located>,
    pub errors: usize,
    /// The identities of the files that were read.
    pub files: BTreeSet<PathBuf>,
    /// One wasn't found, or only inactive code imports it.
    pub lacks_a_file: bool,
    /// The imported modules that have one of the names in their text. Each needs a survey of its own.
    pub imports: Vec<PathBuf>,
}

impl Survey {
    pub fn unread(&self) -> impl Iterator<Item = &Place> {
        self.branches.iter().flat_map(|branch| &branch.mentions).chain(&self.unchecked)
    }

    pub fn read(&self) -> impl Iterator<Item = &Place> {
        self.bindings.iter().map(|(used, _)| used).chain(&self.swizzles).chain(&self.others)
    }
}

/// The last part of each path that the text includes.
pub fn included_files(text: &str) -> impl Iterator<Item = OsString> {
    included_names(text).filter_map(|name| Some(Path::new(name.rsplit('\\').next()?).file_name()?.into()))
}

struct Surveyor<'s, 'p, 'a> {
    analysis: &'s Analysis<'p, 'a>,
    names: &'s [&'s str],
    /// The macros that have `##` in them.
    pasters: BTreeSet<String>,
    found: Survey,
}

impl Analysis<'_, '_> {
    pub(super) fn survey(&self, names: &[&str]) -> Survey {
        let context = &self.phases.context;
        let found = Survey {
            errors: context.reports.error_count(),
            files: context.sources.read.iter().map(|path| context.files.identity(path)).collect(),
            lacks_a_file: context.reports.list.iter().any(|it| it.code == Code::File),
            imports: self.imports_that_mention(names),
            taken: self
                .notes
                .active
                .iter()
                .filter_map(|it| Some(self.place_of(&self.locate(*it.openers.last()?)?)))
                .collect(),
            ..Survey::default()
        };
        let definitions = self.notes.macro_uses.iter().filter(|it| it.span == it.declared);
        let pasters =
            definitions.filter(|it| self.locate(it.definition).is_some_and(|whole| whole.text().contains("##")));
        let pasters = pasters.filter_map(|it| Some(self.locate(it.declared)?.text().to_owned())).collect();
        let mut surveyor = Surveyor { analysis: self, names, pasters, found };
        surveyor.note_index();
        surveyor.found.branches = self.notes.inactive.iter().filter_map(|it| surveyor.branch(it)).collect();
        surveyor.note_the_rest();
        surveyor.found
    }

    pub(super) fn place_of(&self, located: &Located) -> Place {
        let path = &located.file.path;
        let identity = || if located.in_library() { path.clone() } else { self.phases.context.files.identity(path) };
        let path = self.identities.borrow_mut().entry(located.file.base).or_insert_with(identity).clone();
        Place { path, offset: located.range.start }
    }

    /// An import is indexed or not by whether the session had it, so it is always left out.
    pub(super) fn is_roots(&self, span: Span) -> bool {
        let has_it = |extent: &Extent| extent.files.contains(&span.start) || extent.expansions.contains(&span.start);
        !self.imports().any(|import| has_it(&import.extent))
    }

    fn host_of(&self, code: &Located) -> Option<Place> {
        let lines = std::iter::successors(code.file.included_at, |&line| self.locate(line)?.file.included_at);
        let mut hosts = lines.filter_map(|line| self.index.items.iter().find(|it| holds(it.span, line)));
        Some(self.place_of(&self.locate(hosts.next()?.span)?))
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

impl Surveyor<'_, '_, '_> {
    /// Notes the word, if it is one of the names.
    fn place(&mut self, span: Span) -> Option<Place> {
        let word = self.analysis.locate(span).filter(|word| self.names.contains(&word.text()))?;
        let place = self.analysis.place_of(&word);
        self.found.words.insert(place.clone(), word);
        Some(place)
    }

    fn pair(&mut self, a: Span, b: Span) -> Option<(Place, Place)> {
        Some((self.place(a)?, self.place(b)?))
    }

    fn places(&mut self, spans: impl Iterator<Item = Span>) -> Vec<Place> {
        let analysis = self.analysis;
        spans.filter(|&span| analysis.is_roots(span)).filter_map(|span| self.place(span)).collect()
    }

    fn note_index(&mut self) {
        let Analysis { index, phases, .. } = self.analysis;
        let analysis = self.analysis;
        let occurrences = index.occurrences.iter().filter(|it| analysis.is_roots(it.span));
        self.found.bindings = occurrences.clone().filter_map(|it| self.pair(it.span, it.declared)).collect();
        let of_globals =
            occurrences.clone().filter(|it| matches!(it.meaning, Meaning::Decl(_)) && it.span == it.declared);
        self.found.globals = self.places(of_globals.map(|it| it.span)).into_iter().collect();
        self.found.namesakes = index.namesakes.iter().filter_map(|&(a, b)| self.pair(a, b)).collect();
        let is_linked = |it: &&Occurrence| matches!(it.meaning, Meaning::Decl(decl) if phases.program[decl].flags.intersects(Flags::LINKED));
        self.found.linked = self.places(occurrences.filter(is_linked).map(|it| it.declared));
        self.found.swizzles = self.places(index.swizzles.iter().copied());
    }

    fn branch(&mut self, inactive: &Inactive) -> Option<Branch> {
        let analysis = self.analysis;
        let code = analysis.locate(inactive.code).filter(|_| analysis.is_roots(inactive.code))?;
        let mentions = self.places(inactive.words.iter().map(|word: &Ident| word.span));
        let is_new = |name: &OsString| self.found.files.iter().all(|file| file.file_name() != Some(name));
        let includes: Vec<_> = included_files(code.text()).filter(is_new).collect();
        let words = || inactive.words.iter().map(|word| &analysis.phases.context.names[word.name]);
        self.found.lacks_a_file |= words().any(|word| word == "import");
        let is_piece = |word| self.names[0].starts_with(word) || self.names[0].ends_with(word);
        let may_paste = words().any(|word| self.pasters.contains(word)) && words().any(is_piece);
        let may_hide_a_use = may_paste || words().any(|word| word == "include") && includes_a_macro(code.text());
        if mentions.is_empty() && includes.is_empty() && !may_hide_a_use {
            return None;
        }
        let host = analysis.host_of(&code);
        Some(Branch { switch: analysis.entering(&inactive.openers)?, mentions, includes, may_hide_a_use, host })
    }

    /// Sorts the mentions in the text that the index knows nothing of.
    fn note_the_rest(&mut self) {
        let Analysis { notes, phases, .. } = self.analysis;
        self.found.unchecked = self.places(notes.macro_words.iter().map(|word| word.span));
        let known: BTreeSet<_> = self.found.read().chain(self.found.unread()).cloned().collect();
        let macros: BTreeSet<_> = notes.macro_uses.iter().map(|it| it.span.start).collect();
        let is_source = |path: &Path| phases.context.sources.read.contains(path);
        let names = self.names;
        let is_wanted =
            |file: &SourceFile| names.iter().any(|name| has_word(&file.text, name)) && is_source(&file.path);
        for file in phases.context.sources.files().iter().filter(|it| is_wanted(it)) {
            let all = pieces(&file.text);
            let tested = all.directives.iter().flat_map(|it| sketch::macro_names(it));
            let tested = self.places(tested.map(|it| file.span_of(it.range())));
            self.found.macros.extend(tested);
            for mention in sketch::mentions(&all.code, self.names[0]) {
                let place = self.places([file.span_of(mention.word)].into_iter()).pop();
                // A macro may drop an argument that another definition of it uses.
                let is_argument = mention.callees.iter().any(|it| macros.contains(&file.span_of(it.range()).start));
                let is_unchecked = self.found.errors > 0 || mention.may_go_unchecked || is_argument;
                let list = if is_unchecked { &mut self.found.unchecked } else { &mut self.found.others };
                list.extend(place.filter(|it| !known.contains(it)));
            }
        }
    }
}

fn includes_a_macro(text: &str) -> bool {
    pieces(text).directives.iter().any(|it| sketch::keyword(it) == "include" && it.get(2).is_some_and(|it| it.is_name))
}
