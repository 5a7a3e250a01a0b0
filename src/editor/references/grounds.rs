//! Traces what a mention's meaning rests on: the declarations and macros that decide the type of its receiver or of its
//! arguments, and those that decide theirs.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::includes::Includes;
use super::sketch;
use super::survey::Place;
use crate::check::Meaning;
use crate::editor::Analysis;
use crate::hir::DeclKind;
use crate::source::{Located, SourceFile, SourceMap, Span};
use crate::syntax::ast::{Item, ItemKind};
use crate::syntax::pieces::{Piece, Pieces, pieces};

/// What a rename asks about.
pub struct Question<'q> {
    pub names: &'q [&'q str],
    /// The macros and templates that have one of them inside.
    pub carriers: &'q BTreeSet<String>,
    /// Those of the names that the standard library spells.
    pub in_library: &'q [&'q str],
    /// Whether the new name may add overloads to the old.
    pub may_overload: bool,
    pub includes: &'q Includes,
    pub is_wanted: &'q (dyn Fn(&Place) -> bool + Sync),
}

/// All that the meaning of one mention rests on.
pub struct Grounds<'p> {
    pub mention: Span,
    pub function: Option<Span>,
    pub words: BTreeSet<&'p str>,
    /// Those that aren't known to be locals.
    pub outer_words: BTreeSet<&'p str>,
    /// The expressions and declarations that have those words.
    pub stretches: Vec<Span>,
    /// The names of the declarations, by their starts.
    pub declarations: BTreeMap<u32, Span>,
}

#[derive(Default)]
struct Scopes {
    functions: Vec<Span>,
    /// Structs, extensions and interfaces.
    types: Vec<Span>,
}

struct Text<'p> {
    file: &'p SourceFile,
    pieces: OnceCell<Pieces<'p>>,
}

/// Reads one check for what a rename asks.
pub struct Reader<'p, 'r, 'a> {
    pub analysis: &'p Analysis<'r, 'a>,
    pub question: &'p Question<'p>,
    /// In order.
    texts: Vec<Text<'p>>,
    scopes: Scopes,
    /// The starts of their names.
    locals: BTreeSet<u32>,
    /// For the start of each name as it is written, the names of what it means.
    meanings: BTreeMap<u32, Vec<Span>>,
    /// The same for the uses of macros, with their definitions.
    pub definitions: BTreeMap<u32, Span>,
}

pub fn holds(outer: Span, inner: Span) -> bool {
    (outer.start..=outer.end).contains(&inner.start)
}

fn stretch(file: &SourceFile, pieces: &[Piece<'_>]) -> Option<Span> {
    Some(file.span_of(pieces.first()?.offset..pieces.last()?.range().end))
}

fn any_overlap(mut ranges: Vec<RangeInclusive<u32>>) -> bool {
    ranges.sort_by_key(|it| *it.start());
    ranges.array_windows().any(|[first, next]| next.start() <= first.end())
}

impl Scopes {
    fn add(&mut self, item: &Item<'_>, sources: &SourceMap) {
        let span = sources.locate(item.span).map(|it| it.file.span_of(it.range));
        let members = match item.kind {
            ItemKind::Function(_) | ItemKind::Property(_) => return self.functions.extend(span),
            ItemKind::Namespace(_, members) => members,
            ItemKind::Struct(it) | ItemKind::Extension(it) | ItemKind::Interface(it) => {
                self.types.extend(span);
                it.members.unwrap_or_default()
            }
            _ => return,
        };
        members.iter().for_each(|member| self.add(member, sources));
    }
}

impl<'p, 'r, 'a> Reader<'p, 'r, 'a> {
    pub fn new(analysis: &'p Analysis<'r, 'a>, question: &'p Question<'p>) -> Self {
        let Analysis { index, notes, phases, .. } = analysis;
        let sources = &phases.context.sources;
        let written = |span: Span| sources.macro_origin(span).map_or(span, |origin| origin.1);
        let mut meanings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for occurrence in index.occurrences.iter().filter(|it| it.declared.is_users()) {
            meanings.entry(written(occurrence.span).start).or_default().push(written(occurrence.declared));
        }
        let locals = index.occurrences.iter().filter(|it| matches!(it.meaning, Meaning::Local(_)));
        let mut scopes = Scopes::default();
        index.items.iter().for_each(|item| scopes.add(item, sources));
        Reader {
            analysis,
            question,
            texts: sources.files().iter().map(|file| Text { file, pieces: OnceCell::new() }).collect(),
            scopes,
            locals: locals.map(|it| written(it.declared).start).collect(),
            meanings,
            definitions: notes.macro_uses.iter().map(|it| (written(it.span).start, it.definition)).collect(),
        }
    }

    pub fn text_at(&self, span: Span) -> Option<(&'p SourceFile, &Pieces<'p>)> {
        let text = self.texts[..self.texts.partition_point(|it| it.file.base <= span.start)].last()?;
        Some((text.file, text.pieces.get_or_init(|| pieces(&text.file.text))))
    }

    /// The place itself, and each `#include` that leads to it.
    pub fn with_includers(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(Some(span), |&span| self.analysis.locate(span)?.file.included_at)
    }

    pub fn function_around(&self, span: Span) -> Option<Span> {
        self.with_includers(span).find_map(|span| self.scopes.functions.iter().copied().find(|&it| holds(it, span)))
    }

    /// `None` if the mention is another module's, or out of the name's reach.
    pub fn wanted(&self, mention: Span) -> Option<Located> {
        let word = self.analysis.locate(mention).filter(|_| self.analysis.is_roots(mention))?;
        (self.question.is_wanted)(&self.analysis.place_of(&word)).then_some(word)
    }

    /// Of the active ones.
    pub fn grounds_of_mentions(&self) -> Vec<Grounds<'p>> {
        let Question { names, carriers, .. } = self.question;
        let sought: BTreeSet<_> = names.iter().copied().chain(carriers.iter().map(String::as_str)).collect();
        let mut all = Vec::new();
        for text in self.texts.iter().filter(|it| sought.iter().any(|word| sketch::has_word(&it.file.text, word))) {
            let code = &text.pieces.get_or_init(|| pieces(&text.file.text)).code;
            for at in (0..code.len()).filter(|&at| sought.contains(code[at].text)) {
                let mention = text.file.span_of(code[at].range());
                let is_active = self.analysis.notes.inactive.iter().all(|it| !holds(it.code, mention));
                if is_active && self.wanted(mention).is_some() {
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
        // The type around it decides what `this` is, and which requirements a member meets.
        let holders = self.scopes.types.iter().filter(|&&it| self.with_includers(mention).any(|span| holds(it, span)));
        let mut pending: Vec<_> = holders.filter_map(|&it| self.opening(it)).collect();
        if !grounds.declarations.contains_key(&mention.start) {
            pending.extend(self.operands(file, code, at));
        }
        while let Some(span) = pending.pop() {
            if !grounds.stretches.contains(&span) {
                grounds.stretches.push(span);
                self.follow(span, &mut grounds, &mut pending);
            }
        }
        grounds
    }

    /// The receiver of a use, and what chooses among its overloads.
    fn operands(&self, file: &SourceFile, code: &[Piece<'p>], at: usize) -> Vec<Span> {
        let Analysis { index, phases, .. } = self.analysis;
        let mention = file.span_of(code[at].range());
        let overloads = index.overloads.iter().filter(|it| it.0 == mention).flat_map(|it| &it.1);
        let overloads: BTreeSet<_> = overloads.map(|it| it.decl).collect();
        let is_carrier = self.question.carriers.contains(code[at].text);
        let mut found: Vec<_> = stretch(file, &code[sketch::receiver(code, at)]).into_iter().collect();
        let counts = overloads.iter().filter_map(|&it| match phases.program[it].kind {
            DeclKind::Function(it) => Some(it.fewest_arguments..=it.most_arguments),
            _ => None,
        });
        let arguments = stretch(file, &code[sketch::arguments(code, at)]);
        let has_conditionals = arguments.is_some_and(|it| file.slice(it).contains('#'));
        if is_carrier || has_conditionals || self.question.may_overload || any_overlap(counts.collect()) {
            found.extend(arguments);
            found.extend(overloads.iter().filter_map(|&it| self.head(phases.program[it].name.span)));
        }
        found.extend(is_carrier.then_some(mention));
        found
    }

    /// A type's declaration, up to its members.
    fn opening(&self, whole: Span) -> Option<Span> {
        let (file, Pieces { code, .. }) = self.text_at(whole)?;
        let rest = &code[code.partition_point(|it| file.base + (it.offset as u32) < whole.start)..];
        stretch(file, &rest[..rest.iter().position(|it| matches!(it.text, "{" | ";"))?])
    }

    /// Adds the words of a stretch, and queues the declarations of what they mean.
    fn follow(&self, span: Span, grounds: &mut Grounds<'p>, pending: &mut Vec<Span>) {
        let Some((file, _)) = self.text_at(span) else { return };
        for word in pieces(file.slice(span)).code {
            let start = span.start + word.offset as u32;
            let is_local = |it: &Vec<Span>| it.iter().all(|it| self.locals.contains(&it.start));
            let names = if word.is_name { &[word.text][..] } else { sketch::declarers_of(word.text) };
            grounds.words.extend(names);
            if !word.is_name || !self.meanings.get(&start).is_some_and(is_local) {
                grounds.outer_words.extend(names);
            }
            pending.extend(self.definitions.get(&start));
        }
        for &declared in self.meanings.range(span.start..span.end).flat_map(|it| it.1) {
            if grounds.declarations.insert(declared.start, declared).is_none() {
                pending.extend(self.head(declared));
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

    /// Whether the mention could see another declaration with this one's name.
    pub fn has_namesake(&self, declaration: Span, grounds: &Grounds<'_>) -> bool {
        let spelling = |span| Some(self.text_at(span)?.0.slice(span));
        let Some(name) = spelling(declaration) else { return false };
        let others = self.meanings.values().flatten().filter(|it| **it != declaration);
        let mut namesakes =
            others.filter(|it| (it.end - it.start) as usize == name.len() && spelling(**it) == Some(name));
        self.question.in_library.contains(&name)
            || namesakes.any(|&it| !self.locals.contains(&it.start) || self.function_around(it) == grounds.function)
    }
}
