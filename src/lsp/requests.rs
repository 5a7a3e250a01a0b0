//! Answers the editor's requests.

use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::request::{self, Request as _};
use lsp_types::*;
use serde_json::{Value as Json, json};

use super::convert::{offset_of, path_of, position_of, range_of};
use super::symbols::kinds;
use super::workspace::{Root, Workspace};
use super::{Refusal, parse};
use crate::FileSystem;
use crate::editor::{self, Definition, Subject};
use crate::source::{SourceFile, Text};

/// The place that a request is about.
pub struct Cursor<'w> {
    pub workspace: &'w Workspace,
    pub root: Arc<Root>,
    pub path: PathBuf,
    pub file: Arc<SourceFile>,
    pub offset: usize,
}

pub fn answer(workspace: &Workspace, method: &str, params: &Json) -> Result<Json, Refusal> {
    let cursor = || Cursor::new(workspace, params);
    let range = || parse::<Range>(params["range"].clone());
    let wants_fixes = !workspace.abilities["codeAction"]["codeActionLiteralSupport"].is_null()
        && params["context"]["only"].as_array().is_none_or(|kinds| kinds.contains(&json!("quickfix")));
    Ok(match method {
        request::HoverRequest::METHOD => json!(cursor()?.hover()),
        request::GotoDefinition::METHOD => json!(cursor()?.definition()),
        request::References::METHOD => json!(cursor()?.references(params["context"]["includeDeclaration"] == true)),
        request::Rename::METHOD => cursor()?.rename(&parse::<String>(params["newName"].clone())?)?,
        request::Completion::METHOD => json!(cursor()?.completions(params["context"]["triggerCharacter"].as_str())),
        request::SignatureHelpRequest::METHOD => json!(cursor()?.signatures()),
        request::DocumentSymbolRequest::METHOD => json!(cursor()?.symbols()),
        request::WorkspaceSymbolRequest::METHOD => json!(workspace.symbols(&parse::<String>(params["query"].clone())?)),
        request::CodeActionRequest::METHOD if wants_fixes => json!(cursor()?.quick_fixes(range()?)),
        request::CodeActionRequest::METHOD => json!([]),
        request::InlayHintRequest::METHOD => json!(cursor()?.hints(range()?)),
        request::SemanticTokensFullRequest::METHOD => json!(cursor()?.tokens()),
        request::Formatting::METHOD => json!(cursor()?.format(None)?),
        request::RangeFormatting::METHOD => json!(cursor()?.format(Some(range()?))?),
        _ => return Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
    })
}

/// `formats` are those that the editor can show.
fn has_markdown(formats: &Json) -> bool {
    formats.as_array().is_some_and(|formats| formats.contains(&json!("markdown")))
}

fn markup(value: String, formats: &Json) -> MarkupContent {
    MarkupContent { kind: if has_markdown(formats) { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}

impl<'w> Cursor<'w> {
    fn new(workspace: &'w Workspace, params: &Json) -> Result<Self, Refusal> {
        let path = workspace.identity(&path_of(&parse(params["textDocument"]["uri"].clone())?));
        let file = SourceFile::new(path.clone(), Text::Read(workspace.text(&path).into()), 0, None);
        let offset = offset_of(&file.text, parse::<Option<_>>(params["position"].clone())?.unwrap_or_default());
        Ok(Cursor { workspace, root: workspace.root_of(&path), path, file, offset })
    }

    pub fn subject(&self) -> Subject<'_> {
        self.workspace.subject(&self.root, &self.path)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(position_of(&self.file, bytes.start), position_of(&self.file, bytes.end))
    }

    fn hover(&self) -> Option<Hover> {
        let formats = &self.workspace.abilities["hover"]["contentFormat"];
        let placements = self.workspace.ready_placements(&self.root);
        let (name, text) = self.subject().ask(|it| it.hover(self.offset, placements, has_markdown(formats)))?;
        Some(Hover { contents: HoverContents::Markup(markup(text, formats)), range: Some(range_of(&name)) })
    }

    fn definition(&self) -> Option<Location> {
        Some(match self.subject().ask(|it| it.definition(self.offset))? {
            Definition::Name(place) => self.workspace.location(&place),
            Definition::File(path) => {
                Location::new(self.workspace.uri(&self.workspace.identity(&path)), Range::default())
            }
        })
    }

    /// `trigger` is the character that made the editor ask.
    fn completions(&self, trigger: Option<&str>) -> Vec<CompletionItem> {
        let item = |it: editor::Completion| CompletionItem {
            label: it.name,
            kind: it.kind.map(|kind| kinds(kind, &self.workspace.abilities["completion"]["completionItemKind"]).1),
            detail: it.detail,
            ..Default::default()
        };
        let found = match trigger {
            Some("/" | "\"") => {
                editor::path_completions(self.subject(), &self.file.text[..self.offset]).unwrap_or_default()
            }
            _ => editor::completions(self.subject(), &self.file.text, self.offset),
        };
        found.into_iter().map(item).collect()
    }

    fn signatures(&self) -> Option<SignatureHelp> {
        let editor::Signatures { overloads, argument } =
            editor::signatures(self.subject(), &self.file.text, self.offset)?;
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
