//! Diagnostics as users of the library see them.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Code, Report, Reports, WarningPragma};
use crate::limits;
use crate::source::{Interner, Located, SourceMap, Span};

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The module is still written.
    Warning,
    /// No module is written.
    Error,
}

/// A stretch of a source file.
#[derive(Clone, Debug)]
pub struct Location(pub(crate) Located);

impl Location {
    /// The file, spelled as it was found.
    pub fn path(&self) -> &Path {
        &self.0.file.path
    }

    /// Offsets into the file's text, decoded to UTF-8 and without a byte-order mark.
    pub fn bytes(&self) -> Range<usize> {
        self.0.range.clone()
    }

    /// Line and column of the start, both from one. The column counts characters.
    pub fn start(&self) -> (usize, usize) {
        self.0.file.line_and_column(self.0.range.start)
    }

    /// Line and column just past the end.
    pub fn end(&self) -> (usize, usize) {
        self.0.file.line_and_column(self.0.range.end)
    }
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// Where it points.
    pub location: Location,
    /// What there is to see; may be empty.
    pub message: String,
}

/// An edit that would resolve a diagnostic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// The text to replace.
    pub location: Location,
    /// What to put there.
    pub replacement: String,
}

/// An error or a warning. `Display` draws it with its source lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// The stable code, such as `E0200`.
    pub code: &'static str,
    /// The code's name, such as `unknown-name`.
    pub name: &'static str,
    /// One line that says what is wrong.
    pub message: String,
    /// The cause first, then related places. Empty when the fault has no place, as with a missing input file.
    pub labels: Vec<Label>,
    /// Further explanation.
    pub notes: Vec<String>,
    /// A suggested edit.
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub(crate) fn without_place(code: Code, message: String) -> Self {
        let severity = if code.is_warning() { Severity::Warning } else { Severity::Error };
        Diagnostic { severity, code: code.id(), name: code.name(), message, labels: vec![], notes: vec![], fix: None }
    }

    fn locate(report: Report, severity: Severity, sources: &SourceMap, names: &Interner<'_>) -> Self {
        let mut spans = report.labels;
        // The library is never the cause: lead with the user's own code.
        if let Some(first) = spans.iter().position(|(span, _)| span.is_users()) {
            spans[..=first].rotate_right(1);
        }
        let cause = spans[0].0;
        if let Some((name, place)) = sources.macro_origin(cause) {
            spans.push((place, format!("in the macro `{}`", &names[name])));
        }
        let includer = |span: Span| sources.locate(span).and_then(|place| place.file.included_at);
        spans.extend(
            std::iter::successors(includer(cause), |&at| includer(at)).take(8).map(|at| (at, "included here".into())),
        );
        let location = |span| sources.locate(span).map(Location);
        let written_out = |(span, _): &(Span, String)| sources.macro_origin(*span).is_none();
        Diagnostic {
            severity,
            labels: spans
                .into_iter()
                .filter_map(|(span, message)| Some(Label { location: location(span)?, message }))
                .collect(),
            notes: report.notes,
            fix: report
                .fix
                .filter(written_out)
                .and_then(|(span, replacement)| Some(Fix { location: location(span)?, replacement })),
            ..Diagnostic::without_place(report.code, report.message)
        }
    }
}

/// Warnings by name or code.
#[derive(Clone, Copy, Default)]
pub struct WarningLevels<'o> {
    pub allowed: &'o [String],
    pub denied: &'o [String],
}

fn severity_of(
    report: &Report,
    pragmas: &[WarningPragma],
    levels: WarningLevels<'_>,
    sources: &SourceMap,
) -> Option<Severity> {
    if !report.code.is_warning() {
        return Some(Severity::Error);
    }
    let governs = |pragma: &&WarningPragma| {
        report.code.answers_to(&pragma.warning) && sources.comes_before(pragma.span, report.labels[0].0)
    };
    let named = |words: &[String]| words.iter().any(|word| report.code.answers_to(word));
    match pragmas.iter().rfind(governs).map(|pragma| pragma.severity) {
        Some(severity) if severity != Some(Severity::Warning) => severity,
        _ if named(levels.allowed) => None,
        _ if named(levels.denied) => Some(Severity::Error),
        _ => Some(Severity::Warning),
    }
}

/// A line that couldn't be read as written was checked as guessed, so only its first fault is certain.
fn drop_echoes(diagnostics: &mut Vec<Diagnostic>) {
    let mut illegible = FxHashSet::default();
    diagnostics.retain(|diagnostic| {
        let Some(Location(place)) = diagnostic.labels.first().map(|label| &label.location) else { return true };
        let is_illegible = [Code::Character, Code::Syntax].iter().any(|code| code.id() == diagnostic.code);
        let line = || (place.file.base, place.file.line_of(place.range.start));
        if is_illegible { illegible.insert(line()) } else { illegible.is_empty() || !illegible.contains(&line()) }
    });
}

impl Reports {
    /// Drops repeats and silenced warnings, and puts the rest in the order of the source.
    pub fn finish(self, levels: WarningLevels<'_>, sources: &SourceMap, names: &Interner<'_>) -> Vec<Diagnostic> {
        let mut seen = FxHashSet::default();
        let mut diagnostics = Vec::new();
        for report in self.list {
            if seen.insert((report.labels[0].0, report.message.clone()))
                && !self.allowances.iter().any(|allowance| allowance.covers(&report))
                && let Some(severity) = severity_of(&report, &self.pragmas, levels, sources)
            {
                diagnostics.push(Diagnostic::locate(report, severity, sources, names));
            }
        }
        drop_echoes(&mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| {
            let place = diagnostic.labels.first().map(|label| &label.location.0);
            // A syntax error may be the cause of the others.
            (
                diagnostic.code != Code::Syntax.id(),
                place.map(|place| (std::cmp::Reverse(place.file.base), place.range.start)),
            )
        });
        if self.errors > limits::ERRORS {
            let message = format!("too many errors: the limit is {}", limits::ERRORS);
            diagnostics.push(Diagnostic::without_place(Code::Limit, message));
        }
        diagnostics
    }
}
