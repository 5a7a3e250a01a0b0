//! Finds the branches that may change what an active mention means, though they needn't spell it: those that declare the
//! name again, or anything that decides the type of its receiver or of its arguments.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::includes::Includes;
use super::sketch::{self, Declared};
use super::survey::{Place, included_files};
use super::switches::Switch;
use crate::check::Meaning;
use crate::editor::Analysis;
use crate::source::{Located, SourceFile, Span};
use crate::syntax::ast::{Item, ItemKind};
use crate::syntax::notes::{Active, Inactive};
use crate::syntax::pieces::{Piece, Pieces, pieces};

/// What a rename asks about.
pub struct Question<'q> {
    pub names: &'q [&'q str],
    /// The macros that expand to one of them.
    pub carriers: &'q BTreeSet<String>,
    /// Those of the names that the standard library spells.
    pub in_library: &'q [&'q str],
    /// Whether the new name may add overloads to the old.
    pub may_overload: bool,
    pub includes: &'q Includes,
    pub is_wanted: &'q (dyn Fn(&Place) -> bool + Sync),
}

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

/// All that the meaning of one mention rests on.
struct Grounds<'p> {
    mention: Span,
    function: Option<Span>,
    words: BTreeSet<&'p str>,
    /// Those that aren't known to be locals.
    outer_words: BTreeSet<&'p str>,
    /// The expressions and declarations that have those words.
    stretches: Vec<Span>,
    /// The names of the declarations, by their starts.
    declarations: BTreeMap<u32, Span>,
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

struct Text<'p> {
    file: &'p SourceFile,
    pieces: OnceCell<Pieces<'p>>,
}

struct Steering<'p, 'r, 'a> {
    analysis: &'p Analysis<'r, 'a>,
    question: &'p Question<'p>,
    /// In order.
    texts: Vec<Text<'p>>,
    functions: Vec<Span>,
    /// The starts of their names.
    locals: BTreeSet<u32>,
    /// For the start of each name as it is written, the names of what it means.
    meanings: BTreeMap<u32, Vec<Span>>,
    /// The same for the uses of macros, with their definitions.
    definitions: BTreeMap<u32, Span>,
}

fn holds(outer: Span, inner: Span) -> bool {
    (outer.start..=outer.end).contains(&inner.start)
}

fn extent(branch: &Active) -> Span {
    branch.openers.last().map_or(branch.closer, |opener| opener.to(branch.closer))
}

fn add_functions(item: &Item<'_>, functions: &mut Vec<Span>) {
    let members = match item.kind {
        ItemKind::Function(_) | ItemKind::Property(_) => return functions.push(item.span),
        ItemKind::Namespace(_, members) => members,
        ItemKind::Struct(it) | ItemKind::Extension(it) | ItemKind::Interface(it) => it.members.unwrap_or_default(),
        _ => return,
    };
    members.iter().for_each(|member| add_functions(member, functions));
}

impl Analysis<'_, '_> {
    /// The imports must have been checked afresh, or their branches are unknown.
    pub(super) fn steering(&self, question: &Question<'_>) -> Answer {
        let steering = Steering::new(self, question);
        let context = &self.phases.context;
        let read = context.sources.read.iter().map(|path| context.files.identity(path)).collect();
        let all_grounds = steering.grounds_of_mentions();
        let mut turns = Vec::new();
        let mut add = |mentions: Vec<Steered>, switch: &dyn Fn() -> Option<Switch>| {
            turns.extend((!mentions.is_empty()).then(switch).flatten().map(|switch| steering.turn(switch, mentions)));
        };
        for offer in self.notes.inactive.iter().filter_map(|it| steering.offer(it, &read)) {
            let steered = all_grounds.iter().filter(|it| offer.bears_on(it)).filter_map(|it| steering.steered_on(it));
            let carriers = offer.carriers.iter().filter_map(|&it| steering.steered(it));
            add(steered.chain(carriers).collect(), &|| self.entering(&offer.inactive.openers));
        }
        for active in self.notes.active.iter().filter(|it| !steering.is_guard(it)) {
            let steered = all_grounds.iter().filter(|it| steering.hides(active, it));
            add(steered.filter_map(|it| steering.steered_on(it)).collect(), &|| self.leaving(&active.openers));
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

impl<'p, 'r, 'a> Steering<'p, 'r, 'a> {
    fn new(analysis: &'p Analysis<'r, 'a>, question: &'p Question<'p>) -> Self {
        let Analysis { index, notes, phases, .. } = analysis;
        let sources = &phases.context.sources;
        let written = |span: Span| sources.macro_origin(span).map_or(span, |origin| origin.1);
        let mut meanings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for occurrence in index.occurrences.iter().filter(|it| it.declared.is_users()) {
            meanings.entry(written(occurrence.span).start).or_default().push(written(occurrence.declared));
        }
        let locals = index.occurrences.iter().filter(|it| matches!(it.meaning, Meaning::Local(_)));
        let mut functions = Vec::new();
        index.items.iter().for_each(|item| add_functions(item, &mut functions));
        let functions = functions.into_iter().filter_map(|it| sources.locate(it));
        Steering {
            analysis,
            question,
            texts: sources.files().iter().map(|file| Text { file, pieces: OnceCell::new() }).collect(),
            functions: functions.map(|it| it.file.span_of(it.range)).collect(),
            locals: locals.map(|it| written(it.declared).start).collect(),
            meanings,
            definitions: notes.macro_uses.iter().map(|it| (written(it.span).start, it.definition)).collect(),
        }
    }

    fn text_at(&self, span: Span) -> Option<(&'p SourceFile, &Pieces<'p>)> {
        let text = self.texts[..self.texts.partition_point(|it| it.file.base <= span.start)].last()?;
        Some((text.file, text.pieces.get_or_init(|| pieces(&text.file.text))))
    }

    /// The place itself, and each `#include` that leads to it.
    fn with_includers(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(Some(span), |&span| self.analysis.locate(span)?.file.included_at)
    }

    fn function_around(&self, span: Span) -> Option<Span> {
        self.with_includers(span).find_map(|span| self.functions.iter().copied().find(|&it| holds(it, span)))
    }

    /// The pins may switch a mention off, though other values would leave it on. Then it is kept on.
    fn turn(&self, mut switch: Switch, mentions: Vec<Steered>) -> Turn {
        let places: Vec<_> = mentions.iter().flat_map(|it| &it.spans).flat_map(|&it| self.with_includers(it)).collect();
        let is_around = |it: &&Active| places.iter().any(|&place| holds(extent(it), place)) && !self.is_guard(it);
        let around = self.analysis.notes.active.iter().filter(is_around);
        let keeping = around.filter_map(|it| self.analysis.entering(&it.openers));
        switch.kept = keeping.filter(|it| it.has_choice || switch.has_choice).flat_map(|it| it.lines).collect();
        Turn { switch, mentions }
    }

    /// `None` if it is another module's, or out of the name's reach.
    fn steered(&self, mention: Span) -> Option<Steered> {
        let word = self.analysis.locate(mention).filter(|_| self.analysis.is_roots(mention))?;
        let place = Some(self.analysis.place_of(&word)).filter(self.question.is_wanted)?;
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

    fn grounds_of_mentions(&self) -> Vec<Grounds<'p>> {
        let Question { names, carriers, .. } = self.question;
        let sought: BTreeSet<_> = names.iter().copied().chain(carriers.iter().map(String::as_str)).collect();
        let mut all = Vec::new();
        for text in self.texts.iter().filter(|it| sought.iter().any(|word| sketch::has_word(&it.file.text, word))) {
            let code = &text.pieces.get_or_init(|| pieces(&text.file.text)).code;
            for at in (0..code.len()).filter(|&at| sought.contains(code[at].text)) {
                let mention = text.file.span_of(code[at].range());
                let is_active = self.analysis.notes.inactive.iter().all(|it| !holds(it.code, mention));
                if is_active && self.steered(mention).is_some() {
                    all.push(self.grounds(text.file, code, at));
                }
            }
        }
        all
    }

    fn grounds(&self, file: &SourceFile, code: &[Piece<'p>], at: usize) -> Grounds<'p> {
        let mention = file.span_of(code[at].range());
        let own = self.meanings.get(&mention.start).into_iter().flatten();
        let mut grounds = Grounds {
            mention,
            function: self.function_around(mention),
            words: self.question.names.iter().copied().collect(),
            outer_words: self.question.names.iter().copied().collect(),
            stretches: Vec::new(),
            declarations: own.map(|&it| (it.start, it)).collect(),
        };
        if grounds.declarations.contains_key(&mention.start) {
            return grounds;
        }
        let Analysis { index, phases, .. } = self.analysis;
        let overloads = index.overloads.iter().filter(|it| it.0 == mention).flat_map(|it| &it.1);
        let overloads: BTreeSet<_> = overloads.map(|it| it.decl).collect();
        let is_carrier = self.question.carriers.contains(code[at].text);
        let mut pending = Vec::new();
        let mut add = |range| pending.extend(stretch(file, &code[range]));
        add(sketch::receiver(code, at));
        if is_carrier || overloads.len() > 1 || self.question.may_overload {
            add(sketch::arguments(code, at));
            pending.extend(overloads.iter().filter_map(|&it| self.head(phases.program[it].name.span)));
        }
        pending.extend(is_carrier.then_some(mention));
        while let Some(span) = pending.pop() {
            if !grounds.stretches.contains(&span) {
                grounds.stretches.push(span);
                self.follow(span, &mut grounds, &mut pending);
            }
        }
        grounds
    }

    /// Adds the words of a stretch, and queues the declarations of what they mean.
    fn follow(&self, span: Span, grounds: &mut Grounds<'p>, pending: &mut Vec<Span>) {
        let Some((file, _)) = self.text_at(span) else { return };
        for word in pieces(file.slice(span)).code.into_iter().filter(|it| it.is_name) {
            let start = span.start + word.offset as u32;
            grounds.words.insert(word.text);
            pending.extend(self.definitions.get(&start));
            let meanings = self.meanings.get(&start).map_or(&[][..], Vec::as_slice);
            if meanings.is_empty() || meanings.iter().any(|&it| !self.locals.contains(&it.start)) {
                grounds.outer_words.insert(word.text);
            }
            for &declared in meanings {
                if grounds.declarations.insert(declared.start, declared).is_none() {
                    pending.extend(self.head(declared));
                }
            }
        }
    }

    /// For a name that a macro's body declares, all of that body.
    fn head(&self, name: Span) -> Option<Span> {
        let (file, Pieces { code, directives }) = self.text_at(name).filter(|_| name.is_users())?;
        let offset = (name.start - file.base) as usize;
        match code.binary_search_by_key(&offset, |it| it.offset) {
            Ok(at) => stretch(file, &code[sketch::head(code, at)]),
            Err(_) => stretch(file, &directives.iter().find(|it| it.iter().any(|it| it.offset == offset))?[1..]),
        }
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
            is_open: all.code.iter().any(|it| matches!(it.text, "import" | "__import" | "__include" | "namespace")),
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
        let has_macro = grounds.stretches.iter().filter(is_in_file).any(is_macro);
        let has_declaration =
            || grounds.declarations.values().any(|&it| is_inside(it) && self.has_namesake(it, grounds));
        (has_macro || has_declaration()) && !is_inside(grounds.mention)
    }

    fn has_namesake(&self, declaration: Span, grounds: &Grounds<'_>) -> bool {
        let spelling = |span| Some(self.text_at(span)?.0.slice(span));
        let Some(name) = spelling(declaration) else { return false };
        let others = self.meanings.values().flatten().filter(|it| **it != declaration);
        let mut namesakes =
            others.filter(|it| (it.end - it.start) as usize == name.len() && spelling(**it) == Some(name));
        self.question.in_library.contains(&name)
            || namesakes.any(|&it| !self.locals.contains(&it.start) || self.function_around(it) == grounds.function)
    }
}

fn stretch(file: &SourceFile, pieces: &[Piece<'_>]) -> Option<Span> {
    Some(file.span_of(pieces.first()?.offset..pieces.last()?.range().end))
}
