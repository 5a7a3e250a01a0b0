//! Which files may include which, by their text alone: a conditional may go either way.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::sketch::{Macro, arguments, declared, has_word, included_names, macro_of, templates};
use crate::FileSystem;
use crate::syntax::pieces::{Piece, Pieces, pieces};

struct File {
    text: String,
    includes: BTreeSet<PathBuf>,
    /// Its macros, and what it may declare outside functions.
    declared: OnceLock<BTreeSet<String>>,
}

/// Paths are identities.
#[derive(Default)]
pub struct Includes {
    files: BTreeMap<PathBuf, File>,
    includers: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
}

/// The files that an include path could lead to, by their names.
struct Names(BTreeMap<OsString, Vec<PathBuf>>);

impl Names {
    /// The file beside `from`, or else all that end as it is written.
    fn resolve(&self, from: &Path, written: &str) -> Vec<PathBuf> {
        let written = PathBuf::from(written.replace('\\', "/"));
        let beside = from.with_file_name(&written);
        if beside.is_file() {
            return vec![beside];
        }
        let tail: PathBuf = written.components().filter(|it| matches!(it, Component::Normal(_))).collect();
        let namesakes = tail.file_name().and_then(|name| self.0.get(name)).into_iter().flatten();
        namesakes.filter(|it| it.ends_with(&tail)).cloned().collect()
    }
}

/// These, and all that steps lead to from them.
fn closure<'p, I: IntoIterator<Item = &'p PathBuf>>(
    starts: impl IntoIterator<Item = &'p Path>,
    step: impl Fn(&Path) -> Option<I>,
) -> BTreeSet<&'p Path> {
    let mut found = BTreeSet::new();
    let mut pending: Vec<_> = starts.into_iter().collect();
    while let Some(path) = pending.pop() {
        if found.insert(path) {
            pending.extend(step(path).into_iter().flatten().map(PathBuf::as_path));
        }
    }
    found
}

impl Includes {
    /// Reads the `starts`, and all that they include among the `candidates` or beside themselves.
    pub fn new(files: &dyn FileSystem, starts: Vec<PathBuf>, candidates: Vec<PathBuf>) -> Includes {
        let mut names = Names(BTreeMap::new());
        for path in candidates {
            names.0.entry(path.file_name().unwrap_or_default().into()).or_default().push(path);
        }
        let (mut all, mut pending) = (Includes::default(), starts);
        while let Some(path) = pending.pop() {
            if all.files.contains_key(&path) {
                continue;
            }
            let text = encoding_rs::UTF_8.decode(&files.read(&path).unwrap_or_default()).0.into_owned();
            let headers = included_names(&text).flat_map(|written| names.resolve(&path, &written));
            let includes: BTreeSet<_> = headers.map(|header| files.identity(&header)).collect();
            for header in &includes {
                all.includers.entry(header.clone()).or_default().insert(path.clone());
                pending.push(header.clone());
            }
            all.files.insert(path, File { text, includes, declared: OnceLock::new() });
        }
        all
    }

    pub fn files_with(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(move |(_, file)| is_wanted(&file.text)).map(|(path, _)| path.as_path())
    }

    pub fn is_included(&self, path: &Path) -> bool {
        self.includers.contains_key(path)
    }

    /// These files, and all that include them, however indirectly.
    pub fn leading_to<'i>(&'i self, files: impl IntoIterator<Item = &'i Path>) -> BTreeSet<&'i Path> {
        closure(files, |path| self.includers.get(path))
    }

    /// All that `root` may read.
    pub(super) fn reached_from<'i>(&'i self, root: &'i Path) -> BTreeSet<&'i Path> {
        closure([root], |path| Some(&self.files.get(path)?.includes))
    }

    pub(super) fn files_that_may_declare(&self, words: &BTreeSet<String>) -> impl Iterator<Item = &Path> {
        let declaring = self.files.iter().filter(|(_, file)| !words.is_empty() && !file.declared().is_disjoint(words));
        declaring.map(|(path, _)| path.as_path())
    }

    /// What may be declared by including a file of this name, but not by the files that were `read` anyway.
    pub(super) fn declared_through(&self, name: &OsStr, read: &BTreeSet<PathBuf>) -> Vec<&BTreeSet<String>> {
        let named = self.files.keys().filter(|path| path.file_name() == Some(name)).map(PathBuf::as_path);
        named
            .flat_map(|path| self.reached_from(path))
            .filter(|&path| !read.contains(path))
            .map(|path| self.files[path].declared())
            .collect()
    }

    /// The macros that have `word` in their bodies, or another of these.
    pub(super) fn macros_leading_to(&self, word: &str) -> BTreeSet<String> {
        self.leading_to_word(word, |all| all.directives.iter().filter_map(|it| macro_of(it)).collect())
    }

    /// The same, with the templates.
    pub(super) fn carriers_of(&self, word: &str) -> BTreeSet<String> {
        self.leading_to_word(word, |all| {
            all.directives.iter().filter_map(|it| macro_of(it)).chain(templates(&all.code)).collect()
        })
    }

    fn leading_to_word(&self, word: &str, macros_in: for<'t> fn(&Pieces<'t>) -> Vec<Macro<'t>>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut pending = vec![word.to_owned()];
        let may_have_one = |file: &&File| file.text.contains("define") || file.text.contains("template");
        let files: Vec<_> = self.files.values().filter(may_have_one).collect();
        while let Some(next) = pending.pop() {
            for file in files.iter().filter(|file| has_word(&file.text, &next)) {
                let macros = macros_in(&pieces(&file.text)).into_iter().filter(|it| it.words.contains(&next.as_str()));
                let names = macros.map(|it| it.name.text.to_owned());
                pending.extend(names.filter(|name| name != word && found.insert(name.clone())));
            }
        }
        found
    }

    /// Those that call a macro with `##`, where its body or its arguments have one end of a name.
    pub(super) fn files_that_may_paste(&self, names: &[&str]) -> Vec<&Path> {
        let is_end = |word: &str| names.iter().any(|it| *it != word && (it.starts_with(word) || it.ends_with(word)));
        let (mut pasters, mut with_an_end) = (BTreeSet::new(), BTreeSet::new());
        for file in self.files.values().filter(|file| file.text.contains("##")) {
            let directives = pieces(&file.text).directives;
            let joining = directives.iter().filter(|it| it.iter().any(|piece| piece.text == "##"));
            for definition in joining.filter_map(|it| macro_of(it)) {
                let all = if definition.words.iter().any(|it| is_end(it)) { &mut with_an_end } else { &mut pasters };
                all.extend(self.macros_leading_to(definition.name.text));
                all.insert(definition.name.text.to_owned());
            }
        }
        let may_paste = |code: &[Piece<'_>]| {
            let has_an_end = |at| code[arguments(code, at)].iter().any(|it| is_end(it.text));
            (0..code.len())
                .any(|at| with_an_end.contains(code[at].text) || pasters.contains(code[at].text) && has_an_end(at))
        };
        let has_a_call = |text: &str| pasters.union(&with_an_end).any(|name| has_word(text, name));
        let in_any_part = |all: Pieces<'_>| may_paste(&all.code) || all.directives.iter().any(|it| may_paste(it));
        self.files_with(|text| has_a_call(text) && in_any_part(pieces(text))).collect()
    }

    pub fn files_that_define<'i>(&'i self, name: &'i str) -> impl Iterator<Item = &'i Path> {
        self.files_with(move |text| {
            has_word(text, name) && text.contains("define") && declared(&pieces(text)).macros.contains(name)
        })
    }
}

impl File {
    fn declared(&self) -> &BTreeSet<String> {
        self.declared.get_or_init(|| {
            let names = declared(&pieces(&self.text));
            names.macros.union(&names.outer).map(|&name| name.to_owned()).collect()
        })
    }
}
