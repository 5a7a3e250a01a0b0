//! Messages over standard input and output. One that can't be read costs only itself.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::{ErrorCode, Message, Request};
use serde_json::{Value as Json, json};

/// A message, or why it isn't one.
pub type Received = Result<Message, String>;

/// The messages that have come and aren't dealt with yet.
pub struct Inbox {
    arrivals: Receiver<Received>,
    waiting: VecDeque<Received>,
}

impl Inbox {
    pub fn open() -> Inbox {
        let (sender, arrivals) = channel();
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(body)) = read_body(&mut input) {
                _ = sender.send(parse(&body));
            }
        });
        Inbox { arrivals, waiting: VecDeque::new() }
    }

    /// `None` once the editor has closed its end.
    pub fn next(&mut self) -> Option<Received> {
        self.waiting.pop_front().or_else(|| self.arrivals.recv().ok())
    }

    pub fn is_empty(&mut self) -> bool {
        self.waiting.extend(self.arrivals.try_iter());
        self.waiting.is_empty()
    }

    /// Why the request needs no answer any more, going by the messages behind it.
    pub fn outdates(&mut self, request: &Request) -> Option<ErrorCode> {
        self.waiting.extend(self.arrivals.try_iter());
        let document = &request.params["textDocument"]["uri"];
        self.waiting.iter().find_map(|received| {
            let Ok(Message::Notification(told)) = received else { return None };
            match told.method.as_str() {
                "$/cancelRequest" if told.params["id"] == json!(request.id) => Some(ErrorCode::RequestCanceled),
                "textDocument/didChange" if told.params["textDocument"]["uri"] == *document => {
                    Some(ErrorCode::ContentModified)
                }
                _ => None,
            }
        })
    }
}

/// `None` at the end of the input. Whatever comes before a header that gives a length is passed over.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
        length = line.rsplit_once("content-length:").and_then(|(_, number)| number.trim().parse().ok()).or(length);
    }
}

fn parse(body: &[u8]) -> Received {
    let text = without_lone_surrogates(&String::from_utf8_lossy(body));
    let mut json: Json = serde_json::from_str(&text).map_err(|error| error.to_string())?;
    super::convert::escape_uris(&mut json);
    serde_json::from_value(json).map_err(|_| "this is no request, response or notification".into())
}

/// An editor that holds UTF-16 can send half of a pair. The replacement character takes up as much room.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(escape) = rest.find('\\') {
        mended += &rest[..escape];
        rest = &rest[escape..];
        let length = match unit(rest) {
            Some(0xd800..0xdc00) if matches!(unit(&rest[6..]), Some(0xdc00..0xe000)) => 12,
            Some(0xd800..0xe000) => {
                mended += "\\ufffd";
                rest = &rest[6..];
                continue;
            }
            _ => rest.ceil_char_boundary(2),
        };
        mended += &rest[..length];
        rest = &rest[length..];
    }
    mended + rest
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Such an answer has no request's id.
pub fn send_parse_error(why: &str) -> io::Result<()> {
    let body =
        json!({ "jsonrpc": "2.0", "id": null, "error": { "code": ErrorCode::ParseError as i32, "message": why } });
    let body = body.to_string();
    let mut output = io::stdout().lock();
    io::Write::write_all(&mut output, format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    io::Write::flush(&mut output)
}

#[test]
fn only_lone_surrogates_are_replaced() {
    let mended = without_lone_surrogates(r"\ud83d\ude00 \ud83d \\ud83d \ude00\ud83d\n");
    assert_eq!(mended, r"\ud83d\ude00 \ufffd \\ud83d \ufffd\ufffd\n");
}
