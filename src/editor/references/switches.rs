//! How to make a conditional go another way: by the macros that it tests, so that all others that test them agree, and
//! by overwriting its lines, for when that isn't enough.

use std::collections::BTreeMap;

use super::survey::Place;
use crate::editor::Analysis;
use crate::source::{COMMAND_LINE, Located, Span};
use crate::syntax::pieces::pieces;

/// A longer condition is only overwritten.
const MOST_PIECES: usize = 200;
/// Unlikely to be one that another condition asks for.
const ODD_VALUE: &str = "61";

/// A part of a file, with other text of the same length.
pub type Override = (Located, String);

/// Macros with their values, or `None` for those that are not defined.
pub type Pins = BTreeMap<String, Option<String>>;

pub struct Switch {
    /// The line that opens the branch.
    pub opener: Place,
    /// Whether the branch is to be taken, or left.
    pub is_taken: bool,
    pub lines: Vec<Override>,
    pub pins: Pins,
    /// Other values of the macros would do too, so the lines stay overwritten in case another switch changes these.
    pub has_choice: bool,
    /// The lines of other conditionals, which must go as they do whatever the pins say.
    pub kept: Vec<Override>,
    /// Removes the source's own definitions of the pinned macros.
    pub blanks: Vec<Override>,
}

impl Switch {
    /// Then it gives no permutation of a shader.
    pub fn is_for_the_host(&self) -> bool {
        !self.has_choice && self.pins.get("__cplusplus").is_some_and(Option::is_some)
    }
}

/// A directive as long as `line`, which has this outcome.
fn overridden(line: Located, holds: bool) -> Option<Override> {
    let keyword = match line.text().trim_start_matches(['#', ' ', '\t']) {
        directive if directive.starts_with("if") => "if",
        directive if directive.starts_with("elif") => "elif",
        _ => return None,
    };
    let text = format!("{:1$}", format!("#{keyword} {}", u8::from(holds)), line.range.len());
    (text.len() == line.range.len()).then_some((line, text))
}

fn blanked(mut definition: Located) -> Option<Override> {
    definition.range.start = definition.file.text[..definition.range.start].rfind('#')?;
    // A definition without a body ends at its name, before any parameters.
    let rest = &definition.file.text[definition.range.end..];
    definition.range.end += if rest.starts_with('(') { rest.find(')')? + 1 } else { 0 };
    let spaces = " ".repeat(definition.range.len());
    Some((definition, spaces))
}

fn operands<'c, 't>(condition: &'c [&'t str], operator: &str) -> Vec<&'c [&'t str]> {
    let mut depth = 0;
    let divides = |&text: &&str| {
        depth += i32::from(text == "(") - i32::from(text == ")");
        depth == 0 && text == operator
    };
    condition.split(divides).collect()
}

/// A value for the left side that gives the comparison this outcome.
fn compared(operator: &str, right: &str, holds: bool) -> Option<String> {
    Some(match (operator, holds) {
        ("==" | "<=" | ">=", true) | ("!=" | "<" | ">", false) => right.into(),
        ("==", false) | ("!=", true) => ODD_VALUE.into(),
        (">", true) | ("<=", false) => format!("({right} + 1)"),
        ("<", true) | (">=", false) => format!("({right} - 1)"),
        _ => return None,
    })
}

struct Solver<'s> {
    is_defined: &'s dyn Fn(&str) -> bool,
    pins: Pins,
    has_choice: bool,
}

impl Solver<'_> {
    fn line(&mut self, line: &str, holds: bool) {
        let directive = pieces(line).directives.pop().unwrap_or_default();
        let texts: Vec<_> = directive.iter().map(|it| it.text).collect();
        match texts[..] {
            _ if texts.len() > MOST_PIECES => {}
            [_, "ifdef", name] => self.condition(&["defined", name], holds),
            [_, "ifndef", name] => self.condition(&["defined", name], !holds),
            [_, "if" | "elif", ref condition @ ..] => self.condition(condition, holds),
            _ => {}
        }
    }

    fn condition(&mut self, condition: &[&str], holds: bool) {
        for (operator, takes_all) in [("||", !holds), ("&&", holds)] {
            let parts = operands(condition, operator);
            if parts.len() > 1 {
                self.has_choice |= !takes_all;
                let needed = if takes_all { &parts[..] } else { &parts[..1] };
                return needed.iter().for_each(|part| self.condition(part, holds));
            }
        }
        match *condition {
            ["!", ref rest @ ..] => self.condition(rest, !holds),
            ["(", ref inner @ .., ")"] => self.condition(inner, holds),
            ["defined", name] | ["defined", "(", name, ")"] if (self.is_defined)(name) == holds => {
                self.pins.remove(name);
            }
            ["defined", name] | ["defined", "(", name, ")"] => self.pin(name, holds.then(|| "1".into())),
            [name] if holds || (self.is_defined)(name) => self.pin(name, Some(u8::from(holds).to_string())),
            [name, ref operator @ .., right] if let Some(value) = compared(&operator.concat(), right, holds) => {
                self.has_choice |= matches!(operator[0], "<" | "<=" | ">");
                self.pin(name, Some(value));
            }
            [_] => {}
            _ => self.has_choice = true,
        }
    }

    fn pin(&mut self, name: &str, value: Option<String>) {
        if crate::syntax::is_free_name(name) {
            self.pins.insert(name.into(), value);
        }
    }
}

impl Analysis<'_, '_> {
    /// `openers` are the lines of a conditional, up to that of the branch.
    pub(super) fn entering(&self, openers: &[Span]) -> Option<Switch> {
        let outcomes = openers.iter().enumerate().map(|(index, &line)| (line, index + 1 == openers.len()));
        self.switch(*openers.last()?, true, outcomes)
    }

    pub(super) fn leaving(&self, openers: &[Span]) -> Option<Switch> {
        let (&last, earlier) = openers.split_last()?;
        match overridden(self.locate(last)?, false) {
            Some(_) => self.switch(last, false, [(last, false)].into_iter()),
            None => self.entering(earlier),
        }
    }

    fn switch(&self, opener: Span, is_taken: bool, outcomes: impl Iterator<Item = (Span, bool)>) -> Option<Switch> {
        let is_given = |name: &str| self.phases.context.options.defines.iter().any(|it| it.0 == name);
        let is_defined = |name: &str| is_given(name) || self.definitions_of(name).next().is_some();
        let mut solver = Solver { is_defined: &is_defined, pins: Pins::new(), has_choice: false };
        let mut lines = Vec::new();
        for (line, holds) in outcomes {
            let line = self.locate(line)?;
            solver.line(line.text(), holds);
            lines.extend(overridden(line, holds));
        }
        let definitions = solver.pins.keys().flat_map(|name| self.definitions_of(name));
        let blanks = definitions.filter(|it| it.file.path != *COMMAND_LINE).filter_map(blanked).collect();
        let (opener, Solver { pins, has_choice, .. }) = (self.place_of(&self.locate(opener)?), solver);
        Some(Switch { opener, is_taken, lines, pins, has_choice, kept: Vec::new(), blanks })
    }

    fn definitions_of(&self, name: &str) -> impl Iterator<Item = Located> {
        let definitions = self.notes.macro_uses.iter().filter(|it| it.span == it.declared);
        let as_long = definitions.filter(|it| (it.span.end - it.span.start) as usize == name.len());
        let named = as_long.filter(move |it| self.locate(it.declared).is_some_and(|it| it.text() == name));
        named.filter_map(|it| self.locate(it.definition))
    }
}
