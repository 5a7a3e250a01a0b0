//! Help with code that is half written. The text at the cursor is mended until the checker reaches it.

use std::ops::Range;

use super::describe::declaration;
use super::mended::Mended;
use super::{Analysis, Kind, Subject, path_completions};
use crate::check::attribute_names;
use crate::hir::questions::*;
use crate::lang::semantics;
use crate::source::CURSOR;

pub struct Completion {
    pub name: String,
    pub kind: Option<Kind>,
    pub detail: Option<String>,
}

pub struct Signatures {
    /// Each with its parameters' text and its comment.
    pub overloads: Vec<(String, Vec<String>, String)>,
    pub argument: usize,
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The brackets that are open at the end of `before`, the innermost first, each with the commas directly inside it.
fn open_brackets(before: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut depth, mut commas) = (0, 0);
    let statement = before.char_indices().rev().take_while(|it| !matches!(it.1, ';' | '{' | '}'));
    statement.filter_map(move |(at, c)| {
        match c {
            '(' | '[' if depth == 0 => return Some((at, c, std::mem::take(&mut commas))),
            '(' | '[' => depth -= 1,
            ')' | ']' => depth += 1,
            ',' if depth == 0 => commas += 1,
            _ => {}
        }
        None
    })
}

/// Puts `insert` in place of `range`. If that gives no answer, it ends the statement there as well.
fn ask_mended<T>(
    subject: Subject<'_>,
    text: &str,
    range: Range<usize>,
    insert: &str,
    question: impl Fn(&mut Analysis<'_, '_>) -> Option<T>,
) -> Option<T> {
    let before = format!("{}{insert}", &text[..range.start]);
    let after = &text[range.end..];
    let closers: String = open_brackets(&before).map(|it| if it.1 == '(' { ')' } else { ']' }).collect();
    let next_lines = &after[after.find('\n').unwrap_or(after.len())..];
    [after.to_owned(), format!("{closers};{next_lines}"), format!(" {CURSOR};{next_lines}")].into_iter().find_map(
        |rest| {
            let mut files = Mended::new(subject.files);
            files.set(subject.path, before.clone() + &rest);
            Subject { files: &files, ..subject }.ask(&question)
        },
    )
}

fn words(words: impl Iterator<Item = impl Into<String>>) -> Vec<Completion> {
    words.map(|word| Completion { name: word.into(), kind: Some(Kind::Keyword), detail: None }).collect()
}

/// Whether a `:` at the end of `before` follows a declaration, and not a `?`, a `case` or a type's name.
fn awaits_semantic(before: &str) -> bool {
    let statement = before.rsplit([';', '{', '}']).next().unwrap_or_default().trim();
    let starts_otherwise =
        ["case", "default", "struct", "interface", "enum", "extension", "let", "var", "where", "associatedtype"];
    statement.ends_with(':')
        && !statement.ends_with("::")
        && !statement.contains('?')
        && statement.matches('<').count() == statement.matches('>').count()
        && !statement.split(|c| !is_word(c)).any(|word| starts_otherwise.contains(&word))
}

pub fn completions(subject: Subject<'_>, text: &str, offset: usize) -> Vec<Completion> {
    let start = text[..offset].trim_end_matches(is_word).len();
    let end = text.len() - text[offset..].trim_start_matches(is_word).len();
    let before = &text[..start];
    if let Some(paths) = path_completions(subject, &text[..offset]) {
        return paths;
    }
    let operand = before.strip_suffix('.').map(|rest| &rest[rest.trim_end_matches(is_word).len()..]);
    if operand.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit())) {
        return Vec::new();
    }
    let qualifier = if before.ends_with("vk::") { "vk::" } else { "" };
    let outside = before[..start - qualifier.len()].strip_suffix('[').map(|rest| rest.trim_end_matches('['));
    let indexes = |operand: &str| {
        operand.ends_with(|c| is_word(c) || c == ')' || c == '>')
            || operand.ends_with(']') && !operand.lines().last().is_some_and(|line| line.trim_start().starts_with('['))
    };
    if outside.is_some_and(|operand| !indexes(operand)) {
        return words(attribute_names().filter_map(|name| Some(name.strip_prefix(qualifier)?.to_owned())));
    }
    if awaits_semantic(before) {
        let mut names: Vec<_> =
            semantics::all_names().chain(["POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR"]).collect();
        names.dedup();
        return words(names.into_iter());
    }
    let question = |analysis: &mut Analysis<'_, '_>| {
        let mut found = std::mem::take(&mut analysis.index.completions);
        if !found.is_empty() && !before.trim_end().ends_with('.') && !before.ends_with("->") && !before.ends_with("::")
        {
            let macros = analysis.notes.macro_uses.iter().filter_map(|it| analysis.locate(it.declared));
            found.extend(macros.map(|name| (name.text().to_owned(), None)).filter(|it| !it.0.starts_with('_')));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found.dedup_by(|a, b| a.0 == b.0);
        let program = &mut analysis.facts();
        let complete = |(name, meaning): (String, Option<_>)| Completion {
            kind: meaning.map(|it| Kind::of(program, it)),
            detail: meaning.map(|it| declaration(program, &name, it)),
            name,
        };
        Some(found.into_iter().map(complete).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    ask_mended(subject, text, start..end, CURSOR, question).unwrap_or_default()
}

pub fn signatures(subject: Subject<'_>, text: &str, offset: usize) -> Option<Signatures> {
    let (open, _, argument) = open_brackets(&text[..offset]).find(|it| it.1 == '(')?;
    let callee = text[..open].trim_end();
    let callee = callee.strip_suffix('>').and_then(|generic| generic.rsplit_once('<')).map_or(callee, |split| split.0);
    let question = |analysis: &mut Analysis<'_, '_>| {
        let targets = analysis.index.overloads.iter().find(|it| analysis.covers(it.0, callee.len()))?.1.clone();
        let mut overloads = Vec::new();
        for target in targets {
            let declared = analysis.locate(analysis.phases.program[target.decl].name.span);
            let program = &mut analysis.facts();
            let result = program.signature(target.decl).result;
            let result = program.substitute(result, target);
            let label = format!("{} {}", program.show(result), program.show_signature(target));
            overloads.push((
                label,
                program.show_parameters(target),
                declared.as_ref().map(crate::source::Located::comment).unwrap_or_default(),
            ));
        }
        Some(Signatures { overloads, argument })
    };
    let lacks_argument =
        text[..offset].trim_end().ends_with(',') && !text[offset..].trim_start_matches(' ').starts_with(is_word);
    ask_mended(subject, text, offset..offset, if lacks_argument { "0" } else { "" }, question)
}
