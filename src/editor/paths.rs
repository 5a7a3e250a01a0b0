//! Completes the name of a module or of an included file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Completion, Kind, Subject};

enum Spelling {
    /// `lights.point`
    Dotted,
    /// `"lights/point.slang"`
    Path,
}

/// How the name at the end of `line` is spelled, and what there is of it so far.
fn unfinished_name(line: &str) -> Option<(Spelling, &str)> {
    let line = line.trim_start().trim_start_matches("__exported ").trim_start();
    if let Some(included) = line.strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("include")) {
        let name = included.trim_start().strip_prefix(['"', '<'])?;
        return (!name.contains(['"', '>'])).then_some((Spelling::Path, name));
    }
    let (keyword, name) = line.split_once(char::is_whitespace)?;
    let name = name.trim_start();
    match name.strip_prefix('"') {
        _ if !["import", "__import", "__include", "implementing"].contains(&keyword) || name.contains(';') => None,
        Some(path) => (!path.contains('"')).then_some((Spelling::Path, path)),
        None => Some((Spelling::Dotted, name)),
    }
}

/// `None` unless the text before the cursor ends in the middle of such a name.
pub fn path_completions(subject: Subject<'_>, before: &str) -> Option<Vec<Completion>> {
    let (spelling, name) = unfinished_name(before.rsplit('\n').next()?)?;
    let separator = match spelling {
        Spelling::Dotted => '.',
        Spelling::Path => '/',
    };
    let folder = name.rsplit_once(separator).map_or(String::new(), |(folder, _)| folder.replace(separator, "/"));
    let bases = subject.path.parent().into_iter().chain(subject.options.include_paths.iter().map(PathBuf::as_path));
    let entries = bases.filter_map(|base| base.join(&folder).read_dir().ok()).flatten().flatten();
    let offered: BTreeMap<_, _> = entries
        .map(|it| it.path())
        .filter(|path| !subject.is(path))
        .filter_map(|path| offer(&path, &spelling))
        .collect();
    Some(offered.into_iter().map(|(name, kind)| Completion { name, kind: Some(kind), detail: None }).collect())
}

fn offer(path: &Path, spelling: &Spelling) -> Option<(String, Kind)> {
    let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
    match spelling {
        _ if path.is_dir() => Some((name.into(), Kind::Folder)),
        Spelling::Dotted => Some((name.strip_suffix(".slang")?.replace('-', "_"), Kind::File)),
        Spelling::Path => Some((name.into(), Kind::File)),
    }
}
