//! The Vulkan device and other programs that tests need, and skipping by name when one is missing.

#![allow(dead_code)] // Each runner uses a part.

use std::io::Write;
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use slangish::vulkan::{Device, Error};

/// Says what isn't checked, past the harness's capture. Under `tests/run` with its own tools, that is a failure.
pub fn skip(test: &str, what: &str) {
    assert!(std::env::var_os("SLANGISH_SKIP_NOTHING").is_none(), "{test}: {what}");
    _ = writeln!(std::io::stderr(), "skipped: {test}: {what}");
}

pub fn device(test: &str) -> Option<MutexGuard<'static, Device>> {
    static DEVICE: LazyLock<Result<Mutex<Device>, Error>> = LazyLock::new(|| Device::open(None).map(Mutex::new));
    let device = DEVICE.as_ref().map_err(|why| skip(test, &why.diagnostics()[0].message)).ok()?;
    Some(device.lock().unwrap_or_else(PoisonError::into_inner))
}

/// A program that a test needs, or `None` once the test has been named as skipped.
pub fn program(test: &str, name: &str) -> Option<Command> {
    let is_installed = Command::new(name).arg("--version").output().is_ok();
    if !is_installed {
        skip(test, &format!("{name} is not installed"));
    }
    is_installed.then(|| Command::new(name))
}

/// A temporary folder with these files in it. Its name has a space and an accent, as people's do.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("my shäders ").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The disk as seen from a folder.
pub struct Within<'p>(pub &'p std::path::Path);

impl slangish::FileSystem for Within<'_> {
    fn read(&self, path: &std::path::Path) -> std::io::Result<Vec<u8>> {
        std::fs::read(self.0.join(path))
    }

    fn identity(&self, path: &std::path::Path) -> std::path::PathBuf {
        slangish::Disk.identity(&self.0.join(path))
    }
}

pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    words(bytes).into_iter().map(f32::from_bits).collect()
}

/// `SLANGISH_SEEDS`, such as `0..1000`, makes a seeded test longer.
pub fn seeds(default: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let given = std::env::var("SLANGISH_SEEDS").ok();
    given
        .as_ref()
        .and_then(|it| it.split_once(".."))
        .map_or(default, |(first, end)| first.parse().unwrap()..end.parse().unwrap())
}
