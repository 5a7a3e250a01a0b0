//! The language server: the protocol's messages, on top of `editor`.

mod convert;
mod decorations;
mod diagnostics;
mod formatting;
mod renames;
mod requests;
mod settings;
mod symbols;
mod transport;
mod workspace;

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::*;
use serde_json::{Value as Json, from_value, json};

use transport::{Inbox, send};
use workspace::Workspace;

type Failure = Box<dyn Error + Send + Sync>;
type Refusal = (ErrorCode, String);

enum State {
    Starting,
    Serving(Box<Workspace>),
    ShutDown,
}

/// Serves one editor over standard input and output, until it says to exit.
pub fn serve() -> Result<(), Failure> {
    let (mut inbox, mut state) = (Inbox::open(), State::Starting);
    while let Some(received) = inbox.next() {
        match (received, &mut state) {
            (Err(why), _) => transport::send_parse_error(&why)?,
            (Ok(Message::Request(request)), _) => send(match answer(&mut state, &mut inbox, &request) {
                Ok(result) => Response::new_ok(request.id, result),
                Err((code, message)) => Response::new_err(request.id, code as i32, message),
            })?,
            (Ok(Message::Notification(told)), State::ShutDown) if told.method == notice::Exit::METHOD => break,
            (Ok(Message::Notification(told)), _) if told.method == notice::Exit::METHOD => {
                return Err("the editor left without `shutdown`".into());
            }
            (Ok(Message::Notification(told)), State::Serving(workspace)) => {
                if let Err((_, message)) = guarded(|| apply(workspace, told)) {
                    let params = LogMessageParams { typ: MessageType::ERROR, message };
                    send(Notification::new(notice::LogMessage::METHOD.into(), params))?;
                }
            }
            _ => {}
        }
        // While edits are still arriving, their diagnostics would be out of date before they were shown.
        if let State::Serving(workspace) = &mut state
            && inbox.is_empty()
        {
            for params in guarded(|| Ok(workspace.refresh())).unwrap_or_default() {
                send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params))?;
            }
        }
    }
    Ok(())
}

fn answer(state: &mut State, inbox: &mut Inbox, request: &Request) -> Result<Json, Refusal> {
    match (&*state, request.method.as_str()) {
        (State::Starting, "initialize") => {
            *state = State::Serving(Box::new(Workspace::new(&request.params)));
            let info = json!({ "name": "slangish", "version": env!("CARGO_PKG_VERSION") });
            Ok(json!({ "capabilities": capabilities(), "serverInfo": info }))
        }
        (State::Starting, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".into())),
        (State::ShutDown, method) | (_, method @ "initialize") => {
            Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
        }
        (_, "shutdown") => {
            *state = State::ShutDown;
            Ok(Json::Null)
        }
        _ if let Some(code) = inbox.outdates(request) => Err((code, "the answer is no longer wanted".into())),
        (State::Serving(workspace), method) => guarded(|| requests::answer(workspace, method, &request.params)),
    }
}

/// A panic fails one message, and the server goes on.
fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    let panicked = |_| Err((ErrorCode::InternalError, "this is a bug in slangish; please report it".into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked)
}

fn parse<T: serde::de::DeserializeOwned>(params: Json) -> Result<T, Refusal> {
    from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn capabilities() -> Json {
    json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "completionProvider": { "triggerCharacters": [".", ":", "[", "/", "\""] },
        "workspaceSymbolProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": { "legend": decorations::legend(), "full": true },
        "documentFormattingProvider": true,
        "documentRangeFormattingProvider": true,
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
    })
}

fn apply(workspace: &mut Workspace, Notification { method, params }: Notification) -> Result<(), Refusal> {
    match method.as_str() {
        notice::DidOpenTextDocument::METHOD => {
            let TextDocumentItem { uri, version, text, .. } = parse::<DidOpenTextDocumentParams>(params)?.text_document;
            workspace.edit(uri, Some((version, text)));
        }
        notice::DidChangeTextDocument::METHOD => {
            let DidChangeTextDocumentParams { text_document: document, mut content_changes } = parse(params)?;
            if let Some(whole) = content_changes.pop() {
                workspace.edit(document.uri, Some((document.version, whole.text)));
            }
        }
        notice::DidCloseTextDocument::METHOD => {
            workspace.edit(parse::<DidCloseTextDocumentParams>(params)?.text_document.uri, None)
        }
        notice::DidChangeConfiguration::METHOD => workspace.configure(&params["settings"]),
        notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => workspace.forget(),
        _ => {}
    }
    Ok(())
}

#[test]
fn a_panic_becomes_an_error_response() {
    let outcome: Result<(), _> = guarded(|| panic!("a broken invariant"));
    assert!(matches!(outcome, Err((ErrorCode::InternalError, _))));
}
