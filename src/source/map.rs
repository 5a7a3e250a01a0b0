//! One space of offsets for users' files, the library and macro expansions, so that a span is two integers.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{FileSystem, LIBRARY_FILES, Readings, Symbol};
use crate::limits;

pub(super) const LIBRARY_BASE: u32 = 1 << 30;
pub(super) const EXPANSION_BASE: u32 = LIBRARY_BASE + (1 << 24);

/// A range of offsets in a [`SourceMap`]. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Span { start, end }
    }

    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    pub fn in_library(self) -> bool {
        (LIBRARY_BASE..EXPANSION_BASE).contains(&self.start)
    }

    /// Whether the user wrote this, so that a message may point here.
    pub fn is_users(self) -> bool {
        self.start != 0 && !self.in_library()
    }

    pub fn or(self, other: Span) -> Span {
        if self.is_users() { self } else { other }
    }
}

/// A file's text, which is never copied.
#[derive(Clone, Debug)]
pub enum Text {
    Library(&'static str),
    Read(Arc<String>),
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Text::Library(text) => text,
            Text::Read(text) => text,
        }
    }
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: Text,
    pub base: u32,
    /// The `#include` that brought the file in.
    pub included_at: Option<Span>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: PathBuf, text: Text, base: u32, included_at: Option<Span>) -> Arc<Self> {
        Arc::new(SourceFile { path, text, base, included_at, line_starts: OnceLock::new() })
    }

    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| codespan_reporting::files::line_starts(&self.text).collect())
    }

    /// Counted from zero.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// Both counted from one; the column counts characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        (line + 1, self.text[self.line_starts()[line]..offset].chars().count() + 1)
    }

    pub(crate) fn span_of(&self, range: Range<usize>) -> Span {
        Span::new(self.base + range.start as u32, self.base + range.end as u32)
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[(span.start - self.base) as usize..(span.end - self.base) as usize]
    }
}

/// A span, traced to the text that the user sees.
#[derive(Clone, Debug)]
pub struct Located {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
    /// What a `#line` before it says.
    pub renumbered: Option<Arc<Renumbering>>,
}

/// A `#line` directive, which holds up to the next in the same file.
#[derive(Debug, PartialEq)]
pub struct Renumbering {
    pub path: PathBuf,
    /// What to add to a line's real number.
    pub shift: isize,
}

impl Located {
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }

    pub fn in_library(&self) -> bool {
        self.file.base >= LIBRARY_BASE
    }

    /// The `///` lines above a declaration and its attributes, or a `///<` after it.
    pub fn comment(&self) -> String {
        let text = &self.file.text;
        let line_start = text[..self.range.start].rfind('\n').map_or(0, |end| end + 1);
        if let Some((_, trailing)) = text[line_start..].lines().next().and_then(|line| line.split_once("///<")) {
            return trailing.trim().to_owned();
        }
        let above = text[..line_start].lines().rev().map(str::trim);
        let above =
            above.skip_while(|line| line.starts_with('[') && line.ends_with(']') || line.starts_with("__generic"));
        let mut lines: Vec<_> = above.map_while(|line| line.strip_prefix("///")).map(str::trim).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// The path that `__FILE__` and messages give.
    pub fn shown_path(&self) -> &Path {
        self.renumbered.as_ref().map_or(&self.file.path, |it| &it.path)
    }

    /// The number that `__LINE__` and messages give to a line, itself counted from zero.
    pub fn shown_line(&self, line: usize) -> usize {
        (line + 1).saturating_add_signed(self.renumbered.as_ref().map_or(0, |it| it.shift))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Expansion {
    pub base: u32,
    pub name: Symbol,
    pub body: Span,
    pub call: Span,
}

#[derive(Default)]
pub struct SourceMap {
    pub(super) files: Vec<Arc<SourceFile>>,
    library: OnceCell<Vec<Arc<SourceFile>>>,
    pub(super) expansions: Vec<Expansion>,
    pub(super) renumberings: BTreeMap<u32, Arc<Renumbering>>,
    pub disk: Readings,
    /// Every path whose text is here, in order, for depfiles.
    pub read: IndexSet<PathBuf, FxBuildHasher>,
}

impl SourceMap {
    pub fn load(&mut self, files: &dyn FileSystem, path: &Path, at: Option<Span>) -> io::Result<Arc<SourceFile>> {
        let contents = self.disk.read(files, path)?;
        if contents.size > limits::FILE_BYTES || self.next_file() > LIBRARY_BASE / 2 {
            let message = format!("the limit is {} MiB for a file", limits::FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        self.read.insert(path.to_owned());
        if contents.text.bytes().take(8).filter(|&byte| byte == 0).count() >= 3 {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it looks like UTF-16: save it as UTF-8"));
        }
        Ok(self.add(path.to_owned(), contents.text, at))
    }

    pub fn add(&mut self, path: PathBuf, text: impl Into<Arc<String>>, included_at: Option<Span>) -> Arc<SourceFile> {
        let file = SourceFile::new(path, Text::Read(text.into()), self.next_file(), included_at);
        self.files.push(file.clone());
        file
    }

    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    pub(super) fn next_file(&self) -> u32 {
        self.files.last().map_or(1, |file| file.base + file.text.len() as u32 + 1)
    }

    pub(super) fn next_expansion(&self) -> u32 {
        self.expansions.last().map_or(EXPANSION_BASE, |last| last.base + last.body.end - last.body.start + 1)
    }

    /// The library's files, whose offsets are the same in every compile.
    pub fn library(&self) -> &[Arc<SourceFile>] {
        self.library.get_or_init(|| {
            let place = |base: &mut u32, &(path, text): &(&str, &'static str)| {
                let start = std::mem::replace(base, *base + text.len() as u32 + 1);
                Some(SourceFile::new(path.into(), Text::Library(text), start, None))
            };
            LIBRARY_FILES.iter().scan(LIBRARY_BASE, place).collect()
        })
    }

    /// Sets offsets aside for one use of a macro. Returns the first, or nothing when they have run out.
    pub fn add_expansion(&mut self, name: Symbol, body: Span, call: Span) -> Option<u32> {
        let base = self.next_expansion();
        base.checked_add(body.end - body.start + 1)?;
        self.expansions.push(Expansion { base, name, body, call });
        Some(base)
    }

    fn expansion(&self, offset: u32) -> Option<&Expansion> {
        self.expansions[..self.expansions.partition_point(|expansion| expansion.base <= offset)].last()
    }

    /// The macro whose body holds the start of `span`, and the place in that body.
    pub fn macro_origin(&self, span: Span) -> Option<(Symbol, Span)> {
        let expansion = self.expansion(span.start)?;
        let start = span.start - expansion.base + expansion.body.start;
        Some((expansion.name, Span::new(start, (start + span.end.saturating_sub(span.start)).min(expansion.body.end))))
    }

    pub fn locate(&self, span: Span) -> Option<Located> {
        let Span { mut start, mut end } = span;
        while let Some(expansion) = self.expansion(start) {
            start = expansion.call.start;
        }
        while let Some(expansion) = self.expansion(end) {
            end = expansion.call.end;
        }
        let files = if start >= LIBRARY_BASE { self.library() } else { &self.files };
        let file = files[..files.partition_point(|file| file.base <= start)].last()?.clone();
        let fits = end >= start && file.text.is_char_boundary((end - file.base) as usize);
        let range = (start - file.base) as usize..(if fits { end } else { start } - file.base) as usize;
        let renumbered = self.renumberings.range(file.base..=start).next_back().map(|it| it.1.clone());
        file.text.is_char_boundary(range.start).then_some(Located { file, range, renumbered })
    }

    /// Whether the preprocessor meets `first` no later than `second`, on its way through one file and its includes.
    pub fn comes_before(&self, first: Span, second: Span) -> bool {
        let (first, second) = (self.position(first), self.position(second));
        let root = |position: &[(u32, usize)]| position.first().map(|root| root.0);
        first <= second && root(&first) == root(&second)
    }

    /// The file and offset of each include that leads to `span`, and then its own.
    fn position(&self, span: Span) -> Vec<(u32, usize)> {
        let places = std::iter::successors(self.locate(span), |place| self.locate(place.file.included_at?));
        let mut offsets: Vec<_> = places.map(|place| (place.file.base, place.range.start)).collect();
        offsets.reverse();
        offsets
    }

    /// Gives the line after `directive` a number, and perhaps another path. Without a number, the real ones return.
    pub fn renumber(&mut self, directive: Span, line: Option<u32>, path: Option<PathBuf>) {
        let Some(place) = self.locate(directive) else { return };
        let shift = line.map_or(0, |line| line as isize - place.file.line_of(place.range.end) as isize - 2);
        let kept = if line.is_some() { place.shown_path() } else { &place.file.path };
        self.renumberings.insert(directive.end, Arc::new(Renumbering { path: path.unwrap_or(kept.to_owned()), shift }));
    }
}
