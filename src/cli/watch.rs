//! `--watch`: runs a command again whenever a file that it looked for changes, or a folder on the way to one.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::shaders::Written;
use super::{Failure, Outcome};
use crate::flags::Call;
use crate::{Disk, FileSystem};

/// An editor saves in several steps, which should give one compile.
const QUIET: Duration = Duration::from_millis(30);

struct Watches {
    watcher: RecommendedWatcher,
    folders: HashSet<PathBuf>,
    /// The entries of those folders that matter.
    entries: HashSet<PathBuf>,
}

impl Watches {
    /// A file or folder that is replaced is seen only by the folder above it, so each step of the path is watched. That
    /// goes from the root down: a step that is missing when it is looked at then can't appear unseen.
    fn add(&mut self, path: &Path) -> io::Result<()> {
        let steps: Vec<_> = path.ancestors().filter_map(|step| step.parent().zip(step.file_name())).collect();
        for (height, (folder, name)) in steps.into_iter().enumerate().rev() {
            let Ok(folder) = folder.canonicalize() else { break };
            // A folder further up may be one that can be entered but not read.
            if let (Err(error), 0) = (self.watch(&folder), height) {
                return Err(io::Error::other(error));
            }
            // A link's target matters while it is missing, too. Links in a circle come back to a known entry.
            let entry = folder.join(name);
            if self.entries.insert(entry.clone())
                && let Ok(target) = entry.read_link()
            {
                self.add(&folder.join(target))?;
            }
        }
        Ok(())
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        if !self.folders.contains(folder) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            self.folders.insert(folder.into());
        }
        Ok(())
    }

    fn matters(&self, event: &Event) -> bool {
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|it| self.entries.contains(it))
    }
}

/// Starts to watch a file before reading it, so that no change falls between the two.
struct Watched(Mutex<Watches>);

impl FileSystem for Watched {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).add(&std::path::absolute(path)?)?;
        Disk.read(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

pub fn watch(call: &Call, command: fn(&Call, &dyn FileSystem) -> Written) -> Outcome {
    loop {
        // A watch stays with a folder that has been moved away, so each round has its own.
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender)
            .map_err(|error| Failure::Environment(format!("can't watch files: {error}")))?;
        let files = Watched(Mutex::new(Watches { watcher, folders: HashSet::new(), entries: HashSet::new() }));
        let outcome = match command(call, &files) {
            Ok(written) => written.first().map_or("no errors".into(), |path| format!("wrote {}", path.display())),
            Err(Failure::Reported) => "not written".into(),
            Err(Failure::Environment(why)) => why,
            Err(usage) => return Err(usage),
        };
        _ = writeln!(io::stderr(), "{outcome}; watching for changes");
        let watches = files.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        events.iter().flatten().find(|event| watches.matters(event));
        while events.recv_timeout(QUIET).is_ok_and(|event| event.is_ok_and(|event| watches.matters(&event))) {}
    }
}
