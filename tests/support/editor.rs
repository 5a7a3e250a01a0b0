//! A client for `slangish lsp`, over its real protocol.

#![allow(dead_code)] // The benchmark uses a part.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    root: String,
    sent: i32,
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
        let mut editor = Editor { server, input, output, root, sent: 0 };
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
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The whole response, with its `result` or its `error`.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        Message::from(Request::new(self.sent.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response @ Response { .. }) = Message::read(&mut self.output).unwrap().unwrap() {
                return serde_json::to_value(response).unwrap();
            }
        }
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
        assert!(self.server.wait().unwrap().success());
    }
}
