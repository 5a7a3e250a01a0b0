//! Loads a program module by module, and keeps what it has checked for the next compile.

mod library;
mod loader;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

pub use library::library_image;
pub use loader::Loader;

use crate::hir::image::Image;
use crate::limits;
use crate::source::{Excerpt, Reading};

/// Checked modules, shared by the compiles of a build or an editor. A compile gives the same with it as without.
pub struct Session(Mutex<Kept>);

struct Kept {
    /// Under each path, its modules under different macros and options, the latest first.
    modules: LruCache<PathBuf, Vec<Arc<KeptModule>>, FxBuildHasher>,
    bytes: usize,
}

/// A hash of all that a module's meaning depends on.
type ModuleKey = u128;

struct KeptModule {
    key: ModuleKey,
    /// A hash of the options that the front end sees, but for the macros.
    options: u64,
    /// Hashes of the names that the preprocessor looked up, sorted.
    consulted: Vec<u64>,
    /// The command line's macros that are among those.
    defines: Vec<(String, String)>,
    readings: Vec<Reading>,
    imports: Vec<KeptImport>,
    imports_glsl: bool,
    sources: Excerpt,
    image: Image,
}

struct KeptImport {
    path: PathBuf,
    key: ModuleKey,
    is_exported: bool,
    file: u32,
}

impl KeptModule {
    fn bytes(&self) -> usize {
        self.image.bytes().len() + self.sources.bytes() + 8 * self.consulted.len() + 128 * self.readings.len()
    }
}

impl Default for Session {
    fn default() -> Self {
        Session(Mutex::new(Kept { modules: LruCache::unbounded_with_hasher(FxBuildHasher), bytes: 0 }))
    }
}

impl Session {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn variants(&self, path: &Path) -> Vec<Arc<KeptModule>> {
        self.kept().modules.get(path).cloned().unwrap_or_default()
    }

    fn keep(&self, path: &Path, module: KeptModule) {
        let weight = |variants: &[Arc<KeptModule>]| variants.iter().map(|it| it.bytes()).sum::<usize>();
        let mut kept = self.kept();
        let mut variants = kept.modules.pop(path).unwrap_or_default();
        kept.bytes -= weight(&variants);
        // One with the same settings was made from other text, which is gone.
        variants.retain(|it| {
            (it.options, &it.defines) != (module.options, &module.defines)
                || it.readings == module.readings && it.key != module.key
        });
        variants.insert(0, Arc::new(module));
        variants.truncate(limits::KEPT_VARIANTS);
        kept.bytes += weight(&variants);
        kept.modules.push(path.to_owned(), variants);
        while kept.bytes > limits::KEPT_BYTES
            && let Some((_, oldest)) = kept.modules.pop_lru()
        {
            kept.bytes -= weight(&oldest);
        }
    }
}
