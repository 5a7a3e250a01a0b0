//! `--watch`: compiles again whenever a file that the last compile looked for changes.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::flags::Call;
use super::{Failure, Outcome};
use crate::{Disk, FileSystem};

/// An editor saves in several steps, which should give one compile.
const QUIET: Duration = Duration::from_millis(30);

/// Starts to watch a file before reading it, so that no change falls between the two.
struct Watched(Mutex<(RecommendedWatcher, HashSet<PathBuf>)>);

impl FileSystem for Watched {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let (watcher, paths) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Many editors replace a file, which only its folder sees. A link's target is watched too.
        for path in [std::path::absolute(path)?, Disk.identity(path)] {
            if let Some(folder) =
                path.ancestors().skip(1).find_map(|folder| Some((folder, folder.canonicalize().ok()?)))
            {
                watcher.watch(&folder.1, RecursiveMode::NonRecursive).map_err(std::io::Error::other)?;
                paths.extend(
                    path.strip_prefix(folder.0)
                        .ok()
                        .and_then(|rest| rest.iter().next())
                        .map(|name| folder.1.join(name)),
                );
            }
        }
        Disk.read(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

pub fn watch(call: &Call) -> Outcome {
    let (sender, events) = mpsc::channel();
    let watcher = notify::recommended_watcher(sender)
        .map_err(|error| Failure::Environment(format!("can't watch files: {error}")))?;
    let files = Watched(Mutex::new((watcher, HashSet::new())));
    loop {
        let outcome = match super::compile(call, &files) {
            Ok(()) => format!("wrote {}", call.output_path().display()),
            Err(Failure::Reported) => "not written".into(),
            Err(Failure::Environment(why)) => why,
            Err(usage) => return Err(usage),
        };
        _ = writeln!(std::io::stderr(), "{outcome}; watching for changes");
        let paths = std::mem::take(&mut files.0.lock().unwrap_or_else(PoisonError::into_inner).1);
        let matters = |event: &Event| {
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|it| paths.contains(it))
        };
        events.iter().flatten().find(matters);
        while events.recv_timeout(QUIET).is_ok_and(|event| event.as_ref().is_ok_and(matters)) {}
    }
}
