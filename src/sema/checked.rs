//! Lets a batch of compiles check each imported module once. Later compiles still resolve what they use of it.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashSet;

use super::Checker;

/// The modules that were found to have no errors.
#[derive(Clone, Debug, Default)]
pub struct CheckedModules(Arc<RwLock<FxHashSet<u64>>>);

impl Checker<'_> {
    /// For each module, a hash of all that its correctness depends on. A module that was given as input has none.
    fn fingerprints(&self) -> Vec<Option<u64>> {
        let options = self.cx.options;
        let fingerprint = |(module, visible): (&crate::syntax::modules::Module<'_>, &FxHashSet<_>)| {
            let mut hasher = std::hash::DefaultHasher::new();
            let (mut pending, mut seen) = (
                visible.iter().copied().collect::<Vec<crate::syntax::modules::ModuleId>>(),
                std::collections::BTreeSet::new(),
            );
            while let Some(next) = pending.pop() {
                if seen.insert(next) {
                    pending.extend(self.modules[next.index()].imports.iter().map(|import| import.0));
                }
            }
            seen.iter().for_each(|it| self.modules[it.index()].text_hash.hash(&mut hasher));
            (module.text_hash, module.settings.language_version, options.unscoped_enums, &options.capabilities)
                .hash(&mut hasher);
            (&options.allowed_warnings, &options.denied_warnings).hash(&mut hasher);
            (!module.is_input).then(|| hasher.finish())
        };
        self.modules.iter().zip(&self.visible).map(fingerprint).collect()
    }

    /// Runs `check` with whether each module has been checked before, and remembers them all if it finds nothing.
    pub(super) fn once_per_batch(&mut self, check: impl FnOnce(&mut Self, &[bool])) {
        let Some(CheckedModules(checked)) = &self.cx.options.checked_modules else {
            return check(self, &vec![false; self.modules.len()]);
        };
        let fingerprints = self.fingerprints();
        let known = checked.read().unwrap_or_else(PoisonError::into_inner);
        let is_checked: Vec<_> = fingerprints.iter().map(|it| it.is_some_and(|it| known.contains(&it))).collect();
        drop(known);
        check(self, &is_checked);
        // A warning may be an error by `--deny`, which every compile must then meet.
        let is_clean = if self.cx.options.denied_warnings.is_empty() {
            !self.cx.reports.has_errors()
        } else {
            self.cx.reports.list.is_empty()
        };
        if is_clean && fingerprints.iter().zip(is_checked).any(|(hash, is_checked)| hash.is_some() && !is_checked) {
            checked.write().unwrap_or_else(PoisonError::into_inner).extend(fingerprints.into_iter().flatten());
        }
    }
}
