//! The language server: the protocol's messages, on top of `editor`.

mod convert;
mod diagnostics;
mod requests;
mod workspace;

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::*;
use serde_json::{Value as Json, from_value, json};

use workspace::Workspace;

type Failure = Box<dyn Error + Send + Sync>;

/// Serves one editor over standard input and output, until it says to exit.
pub fn serve() -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    let (id, mut params) = connection.initialize_start()?;
    convert::escape_uris(&mut params);
    let mut workspace = Workspace::new(&params);
    let info = json!({ "name": "slangish", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": info }))?;

    let mut is_shut_down = false;
    for mut message in &connection.receiver {
        if let Message::Request(Request { params, .. }) | Message::Notification(Notification { params, .. }) =
            &mut message
        {
            convert::escape_uris(params);
        }
        match message {
            Message::Request(request) if is_shut_down || request.method == "initialize" => {
                let why = format!("it is too late for `{}`", request.method);
                connection.sender.send(Response::new_err(request.id, ErrorCode::InvalidRequest as i32, why).into())?;
            }
            Message::Request(request) if request.method == "shutdown" => {
                is_shut_down = true;
                connection.sender.send(Response::new_ok(request.id, ()).into())?;
            }
            Message::Notification(told) if is_shut_down && told.method == notice::Exit::METHOD => break,
            _ if is_shut_down => {}

            Message::Request(request) => {
                let response = match guarded(|| requests::answer(&workspace, &request.method, request.params)) {
                    Ok(result) => Response::new_ok(request.id, result),
                    Err((code, message)) => Response::new_err(request.id, code as i32, message),
                };
                connection.sender.send(response.into())?;
            }
            Message::Notification(told) if told.method == notice::Exit::METHOD => {
                return Err("the editor left without `shutdown`".into());
            }
            Message::Notification(told) => {
                if let Err((_, message)) = guarded(|| apply(&mut workspace, told)) {
                    let params = LogMessageParams { typ: MessageType::ERROR, message };
                    connection.sender.send(Notification::new(notice::LogMessage::METHOD.into(), params).into())?;
                }
            }
            Message::Response(_) => {}
        }
        // While edits are still arriving, their diagnostics would be out of date before they were shown.
        if connection.receiver.is_empty() && !is_shut_down {
            for params in guarded(|| Ok(workspace.refresh())).unwrap_or_default() {
                connection.sender.send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params).into())?;
            }
        }
    }
    drop(connection);
    Ok(threads.join()?)
}

type Refusal = (ErrorCode, String);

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
        "completionProvider": { "triggerCharacters": [".", ":", "["] },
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
        notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => workspace.results.clear(),
        _ => {}
    }
    Ok(())
}

#[test]
fn a_panic_becomes_an_error_response() {
    let outcome: Result<(), _> = guarded(|| panic!("a broken invariant"));
    assert!(matches!(outcome, Err((ErrorCode::InternalError, _))));
}
