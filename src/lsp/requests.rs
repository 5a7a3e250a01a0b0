//! Answers the editor's requests.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_server::ErrorCode;
use lsp_types::request::{self, Request as _};
use lsp_types::*;
use serde_json::{Value as Json, json};

use super::convert::{offset_of, path_of, range_of};
use super::workspace::Workspace;
use super::{Refusal, parse};
use crate::FileSystem;
use crate::editor::{self, Kind, Outline, Subject};
use crate::source::Located;

/// The place that a request is about.
struct Cursor<'w> {
    workspace: &'w Workspace,
    root: PathBuf,
    path: PathBuf,
    text: String,
    offset: usize,
}

pub fn answer(workspace: &Workspace, method: &str, params: Json) -> Result<Json, Refusal> {
    let cursor = || {
        let path = workspace.identity(&path_of(&parse(params["textDocument"]["uri"].clone())?));
        let text = workspace.text(&path);
        let position = parse::<Option<_>>(params["position"].clone())?;
        Ok(Cursor {
            workspace,
            root: workspace.root_of(&path),
            offset: offset_of(&text, position.unwrap_or_default()),
            path,
            text,
        })
    };
    Ok(match method {
        request::HoverRequest::METHOD => json!(cursor()?.hover()),
        request::GotoDefinition::METHOD => json!(cursor()?.definition().map(|place| workspace.location(&place))),
        request::References::METHOD => json!(cursor()?.references(params["context"]["includeDeclaration"] == true)),
        request::Rename::METHOD => cursor()?.rename(parse(params["newName"].clone())?)?,
        request::Completion::METHOD => json!(cursor()?.completions()),
        request::SignatureHelpRequest::METHOD => json!(cursor()?.signatures()),
        request::DocumentSymbolRequest::METHOD
            if workspace.abilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] != true =>
        {
            json!(cursor()?.subject().ask(|it| Some(flat_symbols(workspace, &it.outline()))))
        }
        request::CodeActionRequest::METHOD
            if workspace.abilities["codeAction"]["codeActionLiteralSupport"].is_null()
                || params["context"]["only"].as_array().is_some_and(|kinds| !kinds.contains(&json!("quickfix"))) =>
        {
            json!([])
        }
        request::DocumentSymbolRequest::METHOD => {
            json!(
                cursor()?
                    .subject()
                    .ask(|it| Some(it.outline().iter().map(|it| symbol(workspace, it)).collect::<Vec<_>>()))
            )
        }
        request::CodeActionRequest::METHOD => {
            json!(workspace.quick_fixes(&cursor()?.path, parse(params["range"].clone())?))
        }
        _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
    })
}

/// An editor that lists no kinds in its `ability` knows only those of the protocol's first version.
fn kinds(kind: Kind, ability: &Json) -> (SymbolKind, CompletionItemKind) {
    let is_old = ability["valueSet"].is_null();
    match kind {
        Kind::Struct if is_old => (SymbolKind::CLASS, CompletionItemKind::CLASS),
        Kind::Case if is_old => (SymbolKind::CONSTANT, CompletionItemKind::VALUE),
        Kind::Namespace => (SymbolKind::NAMESPACE, CompletionItemKind::MODULE),
        Kind::Struct => (SymbolKind::STRUCT, CompletionItemKind::STRUCT),
        Kind::Interface => (SymbolKind::INTERFACE, CompletionItemKind::INTERFACE),
        Kind::Enum => (SymbolKind::ENUM, CompletionItemKind::ENUM),
        Kind::Case => (SymbolKind::ENUM_MEMBER, CompletionItemKind::ENUM_MEMBER),
        Kind::Function => (SymbolKind::FUNCTION, CompletionItemKind::FUNCTION),
        Kind::Property => (SymbolKind::PROPERTY, CompletionItemKind::PROPERTY),
        Kind::Field => (SymbolKind::FIELD, CompletionItemKind::FIELD),
        Kind::Variable => (SymbolKind::VARIABLE, CompletionItemKind::VARIABLE),
        Kind::Keyword => (SymbolKind::KEY, CompletionItemKind::KEYWORD),
    }
}

fn symbol_kind(workspace: &Workspace, entry: &Outline) -> SymbolKind {
    kinds(entry.kind, &workspace.abilities["documentSymbol"]["symbolKind"]).0
}

fn symbol(workspace: &Workspace, entry: &Outline) -> Json {
    json!({
        "name": entry.name.text(),
        "kind": symbol_kind(workspace, entry),
        "range": range_of(&entry.whole),
        "selectionRange": range_of(&entry.name),
        "children": entry.children.iter().map(|it| symbol(workspace, it)).collect::<Vec<_>>(),
    })
}

fn flat_symbols(workspace: &Workspace, entries: &[Outline]) -> Vec<Json> {
    let with_children = |entry: &Outline| {
        let own = json!({ "name": entry.name.text(), "kind": symbol_kind(workspace, entry), "location": workspace.location(&entry.whole) });
        [own].into_iter().chain(flat_symbols(workspace, &entry.children))
    };
    entries.iter().flat_map(with_children).collect()
}

/// `formats` are those that the editor can show.
fn has_markdown(formats: &Json) -> bool {
    formats.as_array().is_some_and(|formats| formats.contains(&json!("markdown")))
}

fn markup(value: String, formats: &Json) -> MarkupContent {
    MarkupContent { kind: if has_markdown(formats) { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}

impl Cursor<'_> {
    fn subject(&self) -> Subject<'_> {
        self.workspace.subject(&self.root, &self.path)
    }

    fn hover(&self) -> Option<Hover> {
        let formats = &self.workspace.abilities["hover"]["contentFormat"];
        let (name, text) = self.subject().ask(|it| it.hover(self.offset, has_markdown(formats)))?;
        Some(Hover { contents: HoverContents::Markup(markup(text, formats)), range: Some(range_of(&name)) })
    }

    fn definition(&self) -> Option<Located> {
        self.subject().ask(|it| Some(it.definition(self.offset)?.1))
    }

    /// The declarations that share the name, and all its occurrences in the workspace.
    fn occurrences(&self) -> Option<(Vec<Located>, Vec<Location>)> {
        let mut declarations = vec![self.definition()?];
        let roots = [vec![self.root.clone()], self.workspace.roots_that_mention(declarations[0].text())].concat();
        loop {
            let (known, mut found) = (declarations.len(), Vec::new());
            for root in &roots {
                let uses = self.workspace.subject(root, root).ask(|it| Some(it.references(&mut declarations)));
                found.extend(uses.iter().flatten().map(|place| self.workspace.location(place)));
            }
            // A later file may have led to declarations that an earlier one uses.
            if declarations.len() == known {
                found.sort_by_key(|it| (it.uri.to_string(), it.range.start));
                found.dedup();
                return Some((declarations, found));
            }
        }
    }

    fn references(&self, with_declaration: bool) -> Option<Vec<Location>> {
        let (declarations, mut found) = self.occurrences()?;
        found.retain(|it| with_declaration || *it != self.workspace.location(&declarations[0]));
        Some(found)
    }

    fn rename(&self, name: String) -> Result<Json, Refusal> {
        let refuse = |why: String| (ErrorCode::RequestFailed, why);
        let (declarations, found) = self.occurrences().ok_or(refuse("there is no name here to change".into()))?;
        if declarations.iter().any(Located::in_library) {
            return Err(refuse(format!("`{}` is the standard library's name", declarations[0].text())));
        }
        if !crate::syntax::is_free_name(&name) {
            return Err(refuse(format!("`{name}` can't be a name")));
        }
        let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Location { uri, range } in found {
            changes.entry(uri.to_string()).or_default().push(TextEdit::new(range, name.clone()));
        }
        Ok(json!({ "changes": changes }))
    }

    fn completions(&self) -> Vec<CompletionItem> {
        let item = |it: editor::Completion| CompletionItem {
            label: it.name,
            kind: it.kind.map(|kind| kinds(kind, &self.workspace.abilities["completion"]["completionItemKind"]).1),
            detail: it.detail,
            ..Default::default()
        };
        editor::completions(self.subject(), &self.text, self.offset).into_iter().map(item).collect()
    }

    fn signatures(&self) -> Option<SignatureHelp> {
        let editor::Signatures { overloads, argument } = editor::signatures(self.subject(), &self.text, self.offset)?;
        let active = overloads.iter().position(|overload| overload.1.len() > argument).unwrap_or(0);
        let abilities = &self.workspace.abilities["signatureHelp"]["signatureInformation"];
        let takes_offsets = abilities["parameterInformation"]["labelOffsetSupport"] == true;
        let signature = |(label, parameters, comment): (String, Vec<String>, String)| SignatureInformation {
            documentation: (!comment.is_empty())
                .then(|| Documentation::MarkupContent(markup(comment, &abilities["documentationFormat"]))),
            parameters: Some(parameter_labels(&label, parameters, takes_offsets)),
            label,
            active_parameter: None,
        };
        Some(SignatureHelp {
            signatures: overloads.into_iter().map(signature).collect(),
            active_signature: Some(active as u32),
            active_parameter: Some(argument as u32),
        })
    }
}

/// By its text alone, an editor would find the parameter `float a` at the start of `float abs(float a)`.
fn parameter_labels(signature: &str, parameters: Vec<String>, takes_offsets: bool) -> Vec<ParameterInformation> {
    let mut from = signature.find('(').unwrap_or(0);
    let units = |end: usize| signature[..end].encode_utf16().count() as u32;
    let label = |text: String| match signature[from..].find(&text).filter(|_| takes_offsets) {
        Some(at) => {
            from += at + text.len();
            ParameterLabel::LabelOffsets([units(from - text.len()), units(from)])
        }
        None => ParameterLabel::Simple(text),
    };
    parameters.into_iter().map(label).map(|label| ParameterInformation { label, documentation: None }).collect()
}
