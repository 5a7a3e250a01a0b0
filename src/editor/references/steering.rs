//! Finds the branches that may change what an active mention means, though they needn't spell it: those that declare the
//! name again, or anything that its meaning rests on.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::grounds::{Grounds, Question, Reader, holds};
use super::sketch::{self, Declared};
use super::survey::{Place, included_files};
use super::switches::Switch;
use crate::editor::Analysis;
use crate::source::{Located, Span};
use crate::syntax::notes::{Active, Inactive};
use crate::syntax::pieces::{Piece, pieces};

#[derive(Default)]
pub struct Answer {
    pub turns: Vec<Turn>,
    /// The words that the mentions' meanings rest on, other than locals.
    pub grounds: BTreeSet<String>,
}

/// A switch, with the mentions that it may steer.
pub struct Turn {
    pub switch: Switch,
    pub mentions: Vec<Steered>,
}

pub struct Steered {
    pub place: Place,
    pub word: Located,
    /// Its own, and for a macro that of the definition, which has the name.
    spans: Vec<Span>,
    /// The declarations that its meaning rests on at present.
    pub grounds: BTreeSet<Place>,
}

/// What an inactive branch would bring.
struct Offer<'p> {
    inactive: &'p Inactive,
    function: Option<Span>,
    declared: Declared<'p>,
    included: Vec<&'p BTreeSet<String>>,
    /// It ends in the middle of a declaration, as when a function has two heads.
    is_fragment: bool,
    /// It has an import or the like, which may declare anything.
    is_open: bool,
    carriers: Vec<Span>,
}

fn opens_a_scope(code: &[Piece<'_>], at: usize) -> bool {
    match code[at].text {
        "using" => sketch::text_at(code, at + 2) != "=",
        word => matches!(word, "import" | "__import" | "__include" | "namespace"),
    }
}

fn extent(branch: &Active) -> Span {
    branch.openers.last().map_or(branch.closer, |opener| opener.to(branch.closer))
}

impl Analysis<'_, '_> {
    /// The imports must have been checked afresh, or their branches are unknown.
    pub(super) fn steering(&self, question: &Question<'_>) -> Answer {
        let reader = Reader::new(self, question);
        let context = &self.phases.context;
        let read = context.sources.read.iter().map(|path| context.files.identity(path)).collect();
        let all_grounds = reader.grounds_of_mentions();
        let mut turns = Vec::new();
        let mut add = |mentions: Vec<Steered>, switch: &dyn Fn() -> Option<Switch>| {
            let switch = (!mentions.is_empty()).then(switch).flatten().filter(|it| !it.is_for_the_host());
            turns.extend(switch.map(|switch| reader.turn(switch, mentions)));
        };
        for offer in self.notes.inactive.iter().filter_map(|it| reader.offer(it, &read)) {
            let steered = all_grounds.iter().filter(|it| offer.bears_on(it)).filter_map(|it| reader.steered_on(it));
            let carriers = offer.carriers.iter().filter_map(|&it| reader.steered(it));
            add(steered.chain(carriers).collect(), &|| self.entering(&offer.inactive.openers));
        }
        for active in self.notes.active.iter().filter(|it| !reader.is_guard(it)) {
            let steered = all_grounds.iter().filter(|it| reader.hides(active, it));
            add(steered.filter_map(|it| reader.steered_on(it)).collect(), &|| self.leaving(&active.openers));
        }
        Answer { turns, grounds: all_grounds.iter().flat_map(|it| &it.outer_words).map(|&it| it.to_owned()).collect() }
    }
}

impl Offer<'_> {
    fn bears_on(&self, grounds: &Grounds<'_>) -> bool {
        let has = |names: &BTreeSet<&str>| grounds.words.iter().any(|word| names.contains(word));
        let is_beside = self.function.is_some() && self.function == grounds.function;
        let is_included =
            |words: &BTreeSet<&str>| self.included.iter().any(|names| words.iter().any(|&it| names.contains(it)));
        let declares_a_global =
            !self.declared.outer.is_disjoint(&grounds.outer_words) || self.is_fragment && has(&self.declared.outer);
        let code = self.inactive.code;
        has(&self.declared.macros)
            || self.function.is_none() && (self.is_open || declares_a_global || is_included(&grounds.outer_words))
            || is_beside && (self.is_open || has(&self.declared.outer) || is_included(&grounds.words))
            || (is_beside || self.function.is_none() && self.is_fragment) && has(&self.declared.inner)
            || grounds.stretches.iter().any(|it| it.start < code.end && code.start < it.end)
    }
}

impl<'p> Reader<'p, '_, '_> {
    /// The pins may switch a mention off, though other values would leave it on. Then it is kept on.
    fn turn(&self, mut switch: Switch, mentions: Vec<Steered>) -> Turn {
        let places: Vec<_> = mentions.iter().flat_map(|it| &it.spans).flat_map(|&it| self.with_includers(it)).collect();
        let is_around = |it: &&Active| places.iter().any(|&place| holds(extent(it), place)) && !self.is_guard(it);
        let around = self.analysis.notes.active.iter().filter(is_around);
        let keeping = around.filter_map(|it| self.analysis.entering(&it.openers));
        switch.kept = keeping.filter(|it| it.has_choice || switch.has_choice).flat_map(|it| it.lines).collect();
        Turn { switch, mentions }
    }

    fn steered(&self, mention: Span) -> Option<Steered> {
        let word = self.wanted(mention)?;
        let place = self.analysis.place_of(&word);
        Some(Steered { place, word, spans: vec![mention], grounds: BTreeSet::new() })
    }

    fn steered_on(&self, grounds: &Grounds<'_>) -> Option<Steered> {
        let mut steered = self.steered(grounds.mention)?;
        let places = grounds.declarations.values().chain(&grounds.stretches).filter_map(|&it| self.analysis.locate(it));
        steered.grounds = places.map(|it| self.analysis.place_of(&it)).collect();
        if self.question.carriers.contains(steered.word.text()) {
            steered.spans.extend(self.definitions.get(&grounds.mention.start));
        }
        Some(steered)
    }

    fn offer(&self, inactive: &'p Inactive, read: &BTreeSet<PathBuf>) -> Option<Offer<'p>> {
        let (file, _) = self.text_at(inactive.code)?;
        let text = file.slice(inactive.code);
        let all = pieces(text);
        let includes = self.question.includes;
        let carriers = all.code.iter().filter(|it| self.question.carriers.contains(it.text));
        let in_file = |it: &Piece<'_>| {
            let start = inactive.code.start + it.offset as u32;
            Span::new(start, start + it.text.len() as u32)
        };
        Some(Offer {
            inactive,
            function: self.function_around(inactive.code),
            declared: sketch::declared(&all),
            included: included_files(text).flat_map(|name| includes.declared_through(&name, read)).collect(),
            is_fragment: all.code.last().is_some_and(|it| !matches!(it.text, ";" | "}")),
            is_open: (0..all.code.len()).any(|at| opens_a_scope(&all.code, at)),
            carriers: carriers.map(in_file).collect(),
        })
    }

    /// `#ifndef NAME` and `#define NAME`: whoever defines it instead has put the same thing in its place.
    fn is_guard(&self, active: &Active) -> bool {
        let (Some((file, all)), [opener]) = (self.text_at(active.closer), &active.openers[..]) else { return false };
        let first = all.directives.partition_point(|it| file.base + (it[0].offset as u32) < opener.start);
        let Some([test, next]) = all.directives.get(first..first + 2) else { return false };
        let defines = sketch::macro_of(next).map(|it| it.name.text);
        test.iter().any(|it| matches!(it.text, "ifndef" | "!")) && test.iter().any(|it| Some(it.text) == defines)
    }

    /// Whether the mention would stay without the branch, and might fall back on another declaration.
    fn hides(&self, active: &Active, grounds: &Grounds<'_>) -> bool {
        let branch = extent(active);
        let is_inside = |span| self.with_includers(span).any(|it| holds(branch, it));
        let is_in_file = |it: &&Span| holds(branch, **it);
        let is_macro = |it: &Span| self.definitions.values().any(|definition| definition == it);
        let has_macro = || grounds.stretches.iter().filter(is_in_file).any(is_macro);
        let has_declaration =
            || grounds.declarations.values().any(|&it| is_inside(it) && self.has_namesake(it, grounds));
        !is_inside(grounds.mention) && (has_macro() || has_declaration())
    }
}
