//! A client for `slangish lsp`, over its real protocol.

#![allow(dead_code)] // The benchmark uses a part.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

pub struct Editor {
    server: Arc<Mutex<Child>>,
    /// Dropping it calls the watchdog off.
    signs_of_life: Sender<()>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    root: String,
    sent: i32,
}

/// Far longer than any answer takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Kills the server when nothing is sent for too long, which ends any wait for its output.
fn watch(server: Arc<Mutex<Child>>) -> Sender<()> {
    let (sender, signs) = mpsc::channel();
    std::thread::spawn(move || {
        let end = std::iter::repeat_with(|| signs.recv_timeout(PATIENCE)).find_map(Result::err);
        if end == Some(RecvTimeoutError::Timeout) {
            server.lock().unwrap().kill().unwrap();
        }
    });
    sender
}

impl Editor {
    pub fn start(folder: &Path, settings: Value) -> Editor {
        let abilities = json!({
            "hover": { "contentFormat": ["markdown"] },
            "publishDiagnostics": { "relatedInformation": true },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [23] } },
            "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
            "codeAction": { "codeActionLiteralSupport": {} },
        });
        Editor::with_abilities(folder, settings, abilities)
    }

    pub fn with_abilities(folder: &Path, settings: Value, abilities: Value) -> Editor {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slangish"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let root =
            format!("file://{}", folder.canonicalize().unwrap().display()).replace(' ', "%20").replace('ä', "%C3%A4");
        let server = Arc::new(Mutex::new(server));
        let mut editor = Editor { signs_of_life: watch(server.clone()), server, input, output, root, sent: 0 };
        editor.request(
            "initialize",
            json!({ "rootUri": editor.root, "capabilities": { "textDocument": abilities }, "initializationOptions": settings }),
        );
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        format!("{}/{file}", self.root)
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.signs_of_life.send(()).unwrap();
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The whole response, with its `result` or its `error`.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        self.signs_of_life.send(()).unwrap();
        Message::from(Request::new(self.sent.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response @ Response { .. }) = Message::read(&mut self.output).unwrap().unwrap() {
                return serde_json::to_value(response).unwrap();
            }
        }
    }

    /// The result or the error of a request about the place just past `marker`. `more` has its other parameters.
    pub fn ask(&mut self, method: &str, file: &str, text: &str, marker: &str, mut more: Value) -> Value {
        more["textDocument"] = json!({ "uri": self.uri(file) });
        more["position"] = after(text, marker);
        let response = self.request(&format!("textDocument/{method}"), more);
        response.get("error").unwrap_or(&response["result"]).clone()
    }

    /// Frames the bodies, whatever they are, and sends them in one go.
    pub fn send_raw(&mut self, bodies: &[String]) {
        let framed: String =
            bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
        self.input.write_all(framed.as_bytes()).unwrap();
    }

    /// The next message that isn't a notification. Unlike a `Response`, it needs no id.
    pub fn raw_response(&mut self) -> Value {
        use std::io::{BufRead, Read};
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has gone");
            }
            let length = header.trim().trim_start_matches("Content-Length: ").parse().unwrap();
            let message: Value = serde_json::from_reader(self.output.by_ref().take(length)).unwrap();
            if message["method"].is_null() {
                return message;
            }
        }
    }

    pub fn process_id(&self) -> u32 {
        self.server.lock().unwrap().id()
    }

    pub fn open(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "languageId": "slang", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, file: &str, text: &str) {
        self.sent += 1;
        let document = json!({ "uri": self.uri(file), "version": self.sent });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
    }

    /// Waits for the next that are published for the file.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        loop {
            if let Message::Notification(told) = Message::read(&mut self.output).unwrap().unwrap()
                && told.params["uri"] == self.uri(file)
            {
                return told.params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    pub fn stop(mut self) {
        self.request("shutdown", Value::Null);
        assert_eq!(self.request("textDocument/hover", json!({}))["error"]["code"], -32600);
        self.notify("exit", Value::Null);
        // Its output ends when it does, and the watchdog can still reach it meanwhile.
        std::io::copy(&mut self.output, &mut std::io::sink()).unwrap();
        assert!(self.server.lock().unwrap().wait().unwrap().success());
    }
}

/// The position just past the first `marker`, in UTF-16.
pub fn after(text: &str, marker: &str) -> Value {
    let before = &text[..text.find(marker).unwrap() + marker.len()];
    json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
}

/// In ASCII text.
pub fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + character
}

/// The edits must be in order.
pub fn edited(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
    }
    result
}
