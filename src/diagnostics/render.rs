//! Draws diagnostics: with codespan-reporting, with ariadne, or as JSON.

use std::fmt;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::{self, termcolor};
use serde_json::json;

use super::{Diagnostic, Location, Severity};
use crate::source::SourceFile;

/// How [`Diagnostic::render`] draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Source lines and labels, in the manner of rustc.
    #[default]
    Human,
    /// One `file:line:column:` line, for editors' problem matchers.
    Short,
    /// Source lines joined by arrows.
    Pretty,
    /// One line of JSON.
    Json,
}

/// The files of one diagnostic's labels; a file's id is the index of its first label.
struct LabelFiles<'a>(&'a Diagnostic);

impl LabelFiles<'_> {
    fn file(&self, id: usize) -> &SourceFile {
        &self.0.labels[id].location.0.file
    }

    fn id_of(&self, label: usize) -> usize {
        let key = |id: usize| (&self.file(id).path, &self.0.labels[id].location.0.renumbered);
        (0..label).find(|&earlier| key(earlier) == key(label)).unwrap_or(label)
    }
}

impl<'a> Files<'a> for LabelFiles<'a> {
    type FileId = usize;
    type Name = std::path::Display<'a>;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<Self::Name, files::Error> {
        Ok(self.0.labels[id].location.0.shown_path().display())
    }

    fn line_number(&'a self, id: usize, line: usize) -> Result<usize, files::Error> {
        Ok(self.0.labels[id].location.0.shown_line(line))
    }

    fn source(&'a self, id: usize) -> Result<&'a str, files::Error> {
        Ok(&self.file(id).text)
    }

    fn line_index(&'a self, id: usize, offset: usize) -> Result<usize, files::Error> {
        Ok(self.file(id).line_of(offset))
    }

    fn line_range(&'a self, id: usize, line: usize) -> Result<std::ops::Range<usize>, files::Error> {
        let file = self.file(id);
        let start = |line: usize| file.line_starts().get(line).copied().unwrap_or(file.text.len());
        Ok(start(line)..start(line + 1))
    }
}

impl Diagnostic {
    /// The diagnostic as text that ends in a newline. `colour` adds ANSI escapes.
    pub fn render(&self, format: Format, colour: bool) -> String {
        match format {
            Format::Human => self.with_codespan(term::DisplayStyle::Rich, colour),
            Format::Short => self.with_codespan(term::DisplayStyle::Short, colour),
            Format::Pretty if !self.labels.is_empty() => self.with_ariadne(colour),
            Format::Pretty => self.render(Format::Human, colour),
            Format::Json => format!("{}\n", self.to_json()),
        }
    }

    fn with_codespan(&self, display_style: term::DisplayStyle, colour: bool) -> String {
        let files = LabelFiles(self);
        let labels = self.labels.iter().enumerate().map(|(index, label)| {
            let style = if index == 0 { codespan::LabelStyle::Primary } else { codespan::LabelStyle::Secondary };
            codespan::Label::new(style, files.id_of(index), label.location.bytes()).with_message(&label.message)
        });
        let severity = match self.severity {
            Severity::Warning => codespan::Severity::Warning,
            Severity::Error => codespan::Severity::Error,
        };
        let diagnostic = codespan::Diagnostic::new(severity)
            .with_code(self.code)
            .with_message(&self.message)
            .with_labels(labels.collect())
            .with_notes(self.notes.clone());
        let mut buffer = if colour { termcolor::Buffer::ansi() } else { termcolor::Buffer::no_color() };
        let config = term::Config { display_style, ..Default::default() };
        term::emit_to_write_style(&mut buffer, &config, &files, &diagnostic).expect("labels lie inside their files");
        String::from_utf8_lossy(buffer.as_slice()).into_owned()
    }

    fn with_ariadne(&self, colour: bool) -> String {
        let (kind, tint) = match self.severity {
            Severity::Warning => (ariadne::ReportKind::Warning, ariadne::Color::Yellow),
            Severity::Error => (ariadne::ReportKind::Error, ariadne::Color::Red),
        };
        let name = |location: &Location| location.path().display().to_string();
        let span = |location: &Location| (name(location), location.bytes());
        let config = ariadne::Config::new().with_color(colour).with_index_type(ariadne::IndexType::Byte);
        let mut report = ariadne::Report::build(kind, span(&self.labels[0].location))
            .with_config(config)
            .with_code(self.code)
            .with_message(&self.message);
        for (index, label) in self.labels.iter().enumerate() {
            let message = if label.message.is_empty() { "here" } else { &label.message };
            let tint = if index == 0 { tint } else { ariadne::Color::Blue };
            report.add_label(ariadne::Label::new(span(&label.location)).with_message(message).with_color(tint));
        }
        report.with_notes(&self.notes);
        let sources = self.labels.iter().map(|label| (name(&label.location), &*label.location.0.file.text));
        let mut text = Vec::new();
        report.finish().write(ariadne::sources(sources), &mut text).expect("writing to memory succeeds");
        String::from_utf8_lossy(&text).into_owned()
    }

    fn to_json(&self) -> serde_json::Value {
        let span = |location: &Location| {
            let ((line, column), (end_line, end_column)) = (location.start(), location.end());
            json!({
                "file": location.path().to_string_lossy(), "line": line, "column": column,
                "endLine": end_line, "endColumn": end_column,
                "byteStart": location.bytes().start, "byteEnd": location.bytes().end,
            })
        };
        let labels = self.labels.iter().map(|label| json!({"span": span(&label.location), "message": label.message}));
        let fixes = self.fix.iter().map(|fix| json!({"span": span(&fix.location), "replacement": fix.replacement}));
        json!({
            "severity": if self.severity == Severity::Error { "error" } else { "warning" },
            "code": self.code, "name": self.name, "message": self.message,
            "labels": labels.collect::<Vec<_>>(), "notes": self.notes, "fixes": fixes.collect::<Vec<_>>(),
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(Format::Human, false))
    }
}
