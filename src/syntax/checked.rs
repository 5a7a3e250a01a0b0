//! Lets a series of compiles check each imported module once. The later ones parse and resolve only what they use of it.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::Xxh3Default;

use super::Context;
use super::lexer::Token;
use super::modules::Module;

/// The fingerprints of the modules that were found to be right.
#[derive(Clone, Debug, Default)]
pub struct CheckedModules {
    known: Arc<RwLock<FxHashSet<u64>>>,
    /// Whether every compile must give a module's warnings, and not only the first.
    pub repeats_warnings: bool,
}

/// A hash of all that a module's correctness depends on, given the fingerprints of what it imports.
pub fn fingerprint(
    context: &Context<'_>,
    module: &Module<'_>,
    tokens: &[Token],
    imports: impl Iterator<Item = u64>,
) -> u64 {
    let (mut text, options) = (Vec::with_capacity(6 * tokens.len()), context.options);
    for token in tokens {
        text.extend_from_slice(context.names[token.text].as_bytes());
        text.extend([token.kind as u8, token.after_space.into()]);
    }
    let mut hasher = Xxh3Default::new();
    (text, module.fingerprint, module.settings.language_version, options.unscoped_enums, &options.capabilities)
        .hash(&mut hasher);
    (&options.denied_warnings, imports.collect::<Vec<_>>()).hash(&mut hasher);
    hasher.finish()
}

impl CheckedModules {
    pub fn contains(&self, fingerprint: u64) -> bool {
        self.known.read().unwrap_or_else(PoisonError::into_inner).contains(&fingerprint)
    }

    /// Remembers the imports, unless anything was reported of them that must be reported again.
    pub fn remember(&self, context: &Context<'_>, modules: &[Module<'_>]) {
        let is_in_input = |span| {
            let file = context.sources.locate(span).map(|place| place.file.base);
            modules.iter().any(|module| module.is_input && Some(module.start.start) == file)
        };
        let may_be_lost =
            !self.repeats_warnings && context.options.denied_warnings.is_empty() && context.reports.pragmas.is_empty();
        let reports = &context.reports;
        let mut new = modules.iter().skip(1).filter(|module| !module.is_input && !module.is_checked).peekable();
        // Checking stops at the limit on errors, and hides those that a syntax error may have caused.
        if new.peek().is_some()
            && reports.error_count() <= crate::limits::ERRORS
            && context.skipped_names.is_empty()
            && reports.list.iter().all(|it| may_be_lost && it.code.is_warning() || is_in_input(it.labels[0].0))
        {
            self.known.write().unwrap_or_else(PoisonError::into_inner).extend(new.map(|module| module.fingerprint));
        }
    }
}
