//! The protocol's URIs and UTF-16 positions, and our paths and byte offsets.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::source::Located;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

pub fn path_of(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    // A Windows path is written `/C:/…`.
    path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into()
}

pub fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = percent_encode(path.trim_start_matches(['/', '?']).as_bytes(), ESCAPED);
    format!("file:///{encoded}").parse().expect("all that a URI can't hold is escaped")
}

/// A position past the end of its line is that end.
pub fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let (line, mut units) = (text[start..].lines().next().unwrap_or_default(), 0);
    let passes = |c: char| {
        units += c.len_utf16();
        units > position.character as usize
    };
    start + line.find(passes).unwrap_or(line.len())
}

pub fn range_of(place: &Located) -> Range {
    let position = |offset: usize| {
        let line = place.file.line_of(offset);
        Position::new(
            line as u32,
            place.file.text[place.file.line_starts()[line]..offset].encode_utf16().count() as u32,
        )
    };
    Range::new(position(place.range.start), position(place.range.end))
}
