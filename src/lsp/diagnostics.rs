//! Keeps the editor's diagnostics current, and offers their fixes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lsp_types::*;
use serde_json::{Value as Json, json};

use super::convert::range_of;
use super::workspace::Workspace;
use crate::compile::Goal;
use crate::{FileSystem, Severity};

impl Workspace {
    /// Compiles what has changed, and gives the diagnostics of each file whose own are now different.
    pub fn refresh(&mut self) -> Vec<PublishDiagnosticsParams> {
        let roots: BTreeSet<_> =
            self.buffers.keys().filter(|it| !self.is_library(it)).map(|it| self.root_of(it)).collect();
        self.results.retain(|root, _| roots.contains(root));
        let mut edited = BTreeSet::new();
        for root in roots {
            if !self.results.contains_key(&root) {
                let output = self.check(&root);
                edited.insert(root.clone());
                self.results.insert(root, output);
            }
        }

        let mut current: BTreeMap<_, Vec<_>> =
            self.published.keys().chain(&edited).map(|it| (it.clone(), Vec::new())).collect();
        for (root, output) in &self.results {
            for (path, diagnostic) in output.diagnostics.iter().map(|it| self.convert(it, root)) {
                let shown = current.entry(path).or_default();
                shown.extend(Some(diagnostic).filter(|it| !shown.contains(it)));
            }
        }
        let is_news = |(path, diagnostics): &(&PathBuf, &Vec<_>)| {
            edited.contains(*path) || self.published.get(*path) != Some(diagnostics)
        };
        let news = current.iter().filter(is_news).map(|(path, diagnostics)| {
            PublishDiagnosticsParams::new(
                self.uri(path),
                diagnostics.clone(),
                self.buffers.get(path).map(|it| it.version),
            )
        });
        let news = news.collect();
        current.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = current;
        news
    }

    fn check(&self, root: &Path) -> crate::Output {
        crate::run(Some(&self.session), self, &[root.to_owned()], &self.options, Goal::Diagnostics, |_| ()).0
    }

    fn convert(&self, diagnostic: &crate::Diagnostic, root: &Path) -> (PathBuf, Diagnostic) {
        let cause = diagnostic.labels.first();
        let related = diagnostic.labels.iter().skip(1).map(|label| DiagnosticRelatedInformation {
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
        (cause.map_or(root.to_owned(), |label| self.identity(label.location.path())), converted)
    }

    /// Those of the diagnostics on the lines of `range`.
    pub fn quick_fixes(&self, path: &Path, range: Range) -> Vec<Json> {
        let root = self.root_of(path);
        let output = self.check(&root);
        let action = |diagnostic: &crate::Diagnostic| {
            let (fix, (file, shown)) = (diagnostic.fix.as_ref()?, self.convert(diagnostic, &root));
            let (Location { uri, range: replaced }, text) = (self.location(&fix.location.0), fix.replacement.trim());
            let title = match fix.location.0.text() {
                "" => format!("Add `{text}`"),
                old if text.is_empty() => format!("Remove `{old}`"),
                _ => format!("Change to `{text}`"),
            };
            let edit = json!({ "changes": { uri.as_str(): [TextEdit::new(replaced, fix.replacement.clone())] } });
            (file == path && shown.range.start.line <= range.end.line && range.start.line <= shown.range.end.line).then(
                || json!({ "title": title, "kind": CodeActionKind::QUICKFIX, "diagnostics": [shown], "edit": edit }),
            )
        };
        output.diagnostics.iter().filter_map(action).collect()
    }
}
