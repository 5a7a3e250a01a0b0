//! The protocol's URIs and UTF-16 positions, and our paths and byte offsets.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde_json::Value as Json;

use crate::source::{Located, SourceFile};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

pub fn path_of(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    match uri.authority().map(|it| it.host().as_str()) {
        Some("" | "localhost") | None => {}
        Some(host) => return format!("//{host}{path}").into(),
    }
    // A Windows path is written `/C:/…`.
    path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into()
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let on_host = path.strip_prefix("//?/UNC/").or(path.strip_prefix("//").filter(|rest| !rest.starts_with('?')));
    let rest = on_host.map_or_else(|| format!("/{}", path.trim_start_matches(['/', '?'])), str::to_owned);
    format!("file://{}", percent_encode(rest.as_bytes(), ESCAPED))
        .parse()
        .expect("all that a URI can't hold is escaped")
}

/// Some editors leave brackets and the like as they are, which no URI may.
pub fn escape_uris(params: &mut Json) {
    const STRAY: &AsciiSet = &CONTROLS.add(b' ').add(b'[').add(b']').add(b'{').add(b'}').add(b'|').add(b'^').add(b'`');
    match params {
        Json::Array(items) => items.iter_mut().for_each(escape_uris),
        Json::Object(fields) => fields.iter_mut().for_each(|(key, value)| match value {
            Json::String(uri) if key == "uri" || key == "rootUri" => {
                *uri = percent_encode(uri.as_bytes(), STRAY).to_string()
            }
            inner => escape_uris(inner),
        }),
        _ => {}
    }
}

/// A position past the end of its line is that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let line = text[start..].lines().next().unwrap_or_default();
    let mut units = 0;
    let passes = |c: char| {
        units += c.len_utf16();
        units > position.character as usize
    };
    start + line.find(passes).unwrap_or(line.len())
}

pub fn position_of(file: &SourceFile, offset: usize) -> Position {
    let line = file.line_of(offset);
    Position::new(line as u32, file.text[file.line_starts()[line]..offset].encode_utf16().count() as u32)
}

pub fn range_of(place: &Located) -> Range {
    Range::new(position_of(&place.file, place.range.start), position_of(&place.file, place.range.end))
}

#[test]
fn a_host_survives_the_way_there_and_back() {
    let uri: Uri = "file://server/share/a%20b.slang".parse().unwrap();
    assert_eq!(path_of(&uri), Path::new("//server/share/a b.slang"));
    assert_eq!(uri_of(&path_of(&uri)), uri);
}
