//! The declarations of a file or of the workspace.

use lsp_types::{CompletionItemKind, SymbolKind};
use serde_json::{Value as Json, json};

use super::convert::range_of;
use super::requests::Cursor;
use super::workspace::Workspace;
use crate::editor::{Kind, Outline};

/// An editor asks again with each letter that is typed.
const ENOUGH_SYMBOLS: usize = 200;

/// An editor that lists no kinds in its `ability` knows only those of the protocol's first version.
pub fn kinds(kind: Kind, ability: &Json) -> (SymbolKind, CompletionItemKind) {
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
        Kind::Folder if is_old => (SymbolKind::PACKAGE, CompletionItemKind::MODULE),
        Kind::Folder => (SymbolKind::PACKAGE, CompletionItemKind::FOLDER),
        Kind::File => (SymbolKind::FILE, CompletionItemKind::FILE),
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

impl Cursor<'_> {
    pub fn symbols(&self) -> Option<Vec<Json>> {
        let outline = self.subject().ask(|it| Some(it.outline()))?;
        Some(match self.workspace.abilities["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true {
            true => outline.iter().map(|entry| symbol(self.workspace, entry)).collect(),
            false => flat_symbols(self.workspace, &outline),
        })
    }
}

impl Workspace {
    /// Those whose names have the query in them, in either case.
    pub fn symbols(&self, query: &str) -> Vec<Json> {
        let query = query.to_lowercase();
        let has_query = |text: &str| text.to_lowercase().contains(&query);
        let mut found = Vec::new();
        for path in self.includes(self.files().collect(), &[]).files_with(has_query) {
            let outline = self.subject(&self.root_of(path), path).ask(|it| Some(it.outline())).unwrap_or_default();
            found.extend(
                flat_symbols(self, &outline).into_iter().filter(|it| it["name"].as_str().is_some_and(has_query)),
            );
            if found.len() >= ENOUGH_SYMBOLS {
                break;
            }
        }
        found
    }
}
