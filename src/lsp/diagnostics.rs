//! Keeps the editor's diagnostics current, and offers their fixes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::*;
use serde_json::{Value as Json, json};

use super::convert::range_of;
use super::requests::Cursor;
use super::workspace::Workspace;
use crate::diagnostics::Code;
use crate::editor::Rewrite;
use crate::{FileSystem, Severity};

/// A diagnostic at one of its places.
struct Shown {
    path: PathBuf,
    diagnostic: Diagnostic,
}

/// Neither use of a system value is more the cause than the other.
fn is_merge(diagnostic: &crate::Diagnostic) -> bool {
    diagnostic.code == Code::MergedSystemValue.id()
}

impl Workspace {
    /// Compiles what has changed, and gives the diagnostics of each file whose own are now different.
    pub fn refresh(&mut self) -> Vec<PublishDiagnosticsParams> {
        let roots = self.buffers.keys().filter(|it| !self.is_library(it)).map(|it| self.root_of(it));
        let roots: BTreeMap<_, _> = roots.map(|root| (root.path.clone(), root)).collect();
        let is_new = |path: &&PathBuf| self.reported.get(*path).is_none_or(|known| !Arc::ptr_eq(known, &roots[*path]));
        let edited: BTreeSet<_> = roots.keys().filter(is_new).cloned().collect();
        if edited.is_empty() && roots.len() == self.reported.len() {
            return Vec::new();
        }

        let mut current: BTreeMap<_, Vec<_>> =
            self.published.keys().chain(&edited).map(|it| (it.clone(), Vec::new())).collect();
        for root in roots.values() {
            let diagnostics = root.configuration.faults.iter().chain(&self.checked(root).output.diagnostics);
            for Shown { path, diagnostic } in diagnostics.flat_map(|it| self.shown(it, &root.path)) {
                let shown = current.entry(path).or_default();
                shown.extend(Some(diagnostic).filter(|it| !shown.contains(it)));
            }
        }
        let is_news = |(path, diagnostics): &(&PathBuf, &Vec<_>)| {
            edited.contains(*path) || self.published.get(*path) != Some(diagnostics)
        };
        let news = current.iter().filter(is_news).map(|(path, diagnostics)| {
            let version = self.buffers.get(path).map(|it| it.version);
            PublishDiagnosticsParams::new(self.uri(path), diagnostics.clone(), version)
        });
        let news = news.collect();
        current.retain(|_, diagnostics| !diagnostics.is_empty());
        (self.published, self.reported) = (current, roots);
        news
    }

    fn shown(&self, diagnostic: &crate::Diagnostic, root: &Path) -> Vec<Shown> {
        let places = if is_merge(diagnostic) { diagnostic.labels.len() } else { 1 };
        (0..places).map(|label| self.shown_at(diagnostic, label, root)).collect()
    }

    fn shown_at(&self, diagnostic: &crate::Diagnostic, label: usize, root: &Path) -> Shown {
        let cause = diagnostic.labels.get(label);
        let others = diagnostic.labels.iter().enumerate().filter(|&(index, _)| index != label);
        let related = others.map(|(_, label)| DiagnosticRelatedInformation {
            location: self.location(&label.location.0),
            message: label.message.clone(),
        });
        let lines = [&diagnostic.message].into_iter().chain(cause.map(|it| &it.message)).chain(&diagnostic.notes);
        let is_error = diagnostic.severity == Severity::Error;
        let converted = Diagnostic {
            range: cause.map(|label| range_of(&label.location.0)).unwrap_or_default(),
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(diagnostic.code.into())),
            source: Some("slangish".into()),
            message: lines.filter(|line| !line.is_empty()).cloned().collect::<Vec<_>>().join("\n"),
            related_information: (self.abilities["publishDiagnostics"]["relatedInformation"] == true)
                .then(|| related.collect()),
            ..Default::default()
        };
        Shown {
            path: cause.map_or(root.to_owned(), |label| self.identity(label.location.path())),
            diagnostic: converted,
        }
    }
}

fn action(title: &str, shown: &Diagnostic, uri: &Uri, edits: Vec<TextEdit>) -> Json {
    let edit = json!({ "changes": { uri.as_str(): edits } });
    json!({ "title": title, "kind": CodeActionKind::QUICKFIX, "diagnostics": [shown], "edit": edit })
}

impl Cursor<'_> {
    /// Those of the diagnostics on the lines of `range`.
    pub fn quick_fixes(&self, range: Range) -> Vec<Json> {
        let is_there = |it: &Shown| {
            let own = it.diagnostic.range;
            it.path == self.path && own.start.line <= range.end.line && range.start.line <= own.end.line
        };
        let fix = |diagnostic: &crate::Diagnostic| {
            let shown = self.workspace.shown(diagnostic, &self.root.path).into_iter().find(is_there)?.diagnostic;
            if is_merge(diagnostic) {
                self.unmerge(diagnostic, &shown)
            } else {
                Some(self.replace(diagnostic.fix.as_ref()?, &shown))
            }
        };
        self.workspace.checked(&self.root).output.diagnostics.iter().filter_map(fix).collect()
    }

    fn replace(&self, fix: &crate::Fix, shown: &Diagnostic) -> Json {
        let Location { uri, range } = self.workspace.location(&fix.location.0);
        let text = fix.replacement.trim();
        let title = match fix.location.0.text() {
            "" => format!("Add `{text}`"),
            old if text.is_empty() => format!("Remove `{old}`"),
            _ => format!("Change to `{text}`"),
        };
        action(&title, shown, &uri, vec![TextEdit::new(range, fix.replacement.clone())])
    }

    fn unmerge(&self, diagnostic: &crate::Diagnostic, shown: &Diagnostic) -> Option<Json> {
        let uses: Vec<_> = diagnostic.labels.iter().map(|label| &label.location.0).collect();
        let Rewrite { title, edits } = self.subject().ask(|it| it.unmerge(&uses))?;
        let edits = edits.into_iter().map(|(range, text)| TextEdit::new(self.range(range), text));
        Some(action(&title, shown, &self.workspace.uri(&self.path), edits.collect()))
    }
}
