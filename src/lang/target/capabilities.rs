//! What the names given to `-capability` come to.

use std::collections::BTreeSet;

use super::Version;
use super::names::{FEATURES, NEEDLESS};
use crate::diagnostics::nearest;

/// Capabilities by slangc's names. Each is there under all of its names, with those that it brings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CapabilitySet(BTreeSet<&'static str>);

fn words(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split_ascii_whitespace()
}

fn feature_names() -> impl Iterator<Item = &'static str> {
    FEATURES.iter().flat_map(|&(names, brought)| words(names).chain(words(brought)))
}

impl CapabilitySet {
    pub fn knows(name: &str) -> bool {
        feature_names().chain(words(NEEDLESS)).any(|known| known == name)
    }

    /// The name that an unknown one may be a misspelling of.
    pub fn nearest_to(name: &str) -> Option<&'static str> {
        nearest(name, feature_names())
    }

    /// A name that means nothing for SPIR-V is left out, so that `__target_switch` doesn't take another target's case.
    pub fn insert(&mut self, name: &str) {
        if let Some(known) = feature_names().find(|&known| known == name) {
            self.insert_with_others(known);
        }
    }

    fn insert_with_others(&mut self, name: &'static str) {
        if !self.0.insert(name) {
            return;
        }
        if let Some(&(names, brought)) = FEATURES.iter().find(|(names, _)| words(names).any(|known| known == name)) {
            self.0.extend(words(names));
            words(brought).for_each(|name| self.insert_with_others(name));
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// The latest version among them.
    pub fn version(&self) -> Option<Version> {
        self.names().filter_map(Version::from_name).max()
    }
}

impl<S: AsRef<str>> FromIterator<S> for CapabilitySet {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut set = CapabilitySet::default();
        names.into_iter().for_each(|name| set.insert(name.as_ref()));
        set
    }
}
