//! The Vulkan version, extensions and features that a module needs. `causes.rs` finds why, and `table.rs` says what.

mod causes;
mod layouts;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::features::structure_of;
use super::module::Module;
pub use causes::Evidence;
use causes::{Cause, Habit};

/// What a host enables for a module, under Vulkan's own names. The default is Vulkan 1.1 and nothing more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The `apiVersion`, as major and minor.
    pub version: (u32, u32),
    /// Device extensions, such as `VK_KHR_ray_query`, with those that they depend on.
    pub extensions: BTreeSet<String>,
    /// Members of the feature structures, such as `shaderFloat16`.
    pub features: BTreeSet<String>,
}

impl Default for Needs {
    fn default() -> Needs {
        Needs { version: (1, 1), extensions: BTreeSet::new(), features: BTreeSet::new() }
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Vulkan {}.{}", self.version.0, self.version.1)?;
        self.extensions.iter().chain(&self.features).try_for_each(|name| write!(formatter, ", {name}"))
    }
}

/// `1.2` as a version.
fn version_named(need: &str) -> Option<(u32, u32)> {
    let (major, minor) = need.split_once('.')?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}

impl Needs {
    /// Adds a version, an extension or a feature, and all that it depends on.
    pub(crate) fn add(&mut self, need: &str) {
        if let Some(version) = version_named(need) {
            self.version = self.version.max(version);
            return;
        }
        if need.starts_with("VK_") {
            self.extensions.insert(need.into());
        } else if let Some(structure) = structure_of(need, &self.extensions) {
            self.features.insert(need.into());
            self.add(structure.source);
        }
        needs_of(Cause::Need(need)).for_each(|further| self.add(further));
    }

    /// Whether a version, an extension or a feature is among them.
    pub(crate) fn has(&self, need: &str) -> bool {
        match version_named(need) {
            Some(version) => self.version >= version,
            None => self.extensions.contains(need) || self.features.contains(need),
        }
    }

    pub(crate) fn include(&mut self, other: &Needs) {
        self.version = self.version.max(other.version);
        self.extensions.extend(other.extensions.iter().cloned());
        self.features.extend(other.features.iter().cloned());
    }

    /// What `self` has and `offered` lacks.
    pub(crate) fn beyond(&self, offered: &Needs) -> Vec<String> {
        let (major, minor) = self.version;
        let version = (self.version > offered.version).then(|| format!("Vulkan {major}.{minor}"));
        let names = self.extensions.difference(&offered.extensions).chain(self.features.difference(&offered.features));
        version.into_iter().chain(names.cloned()).collect()
    }
}

fn needs_of(cause: Cause<'_>) -> impl Iterator<Item = &'static str> {
    table::rows().filter(move |row| row.0 == cause).flat_map(|row| row.1.split(' '))
}

/// The first thing in a module that asks for a need.
pub struct Reason {
    pub cause: String,
    pub evidence: Evidence,
}

/// A module's needs, and for each the first thing in it that asks for that.
#[derive(Default)]
pub struct Reading {
    pub needs: Needs,
    /// By the names that [`Needs::beyond`] gives.
    pub reasons: BTreeMap<String, Reason>,
}

impl Reading {
    pub fn of(module: &Module) -> Reading {
        let mut reading = Reading::default();
        let mut choices = Vec::new();
        for (cause, evidence) in causes::in_module(module) {
            if let Cause::Atomic(atomic) = cause {
                reading.add(&atomic.feature(), cause, &evidence);
            }
            for need in needs_of(cause) {
                match need.split_once('|') {
                    Some((first, _)) => choices.push((need, first, cause, evidence.clone())),
                    None => reading.add(need, cause, &evidence),
                }
            }
        }
        for (choice, first, cause, evidence) in choices {
            if !choice.split('|').any(|feature| reading.needs.features.contains(feature)) {
                reading.add(first, cause, &evidence);
            }
        }
        reading
    }

    fn add(&mut self, need: &str, cause: Cause<'_>, evidence: &Evidence) {
        let before = self.needs.clone();
        self.needs.add(need);
        let reason = || Reason { cause: cause.to_string(), evidence: evidence.clone() };
        self.reasons.extend(self.needs.beyond(&before).into_iter().map(|added| (added, reason())));
    }

    /// Such as "`shaderInt64` (for the capability Int64)".
    pub fn explain(&self, needs: &[String]) -> String {
        let explain = |need: &String| match self.reasons.get(need) {
            Some(reason) => format!("`{need}` (for {})", reason.cause),
            None => format!("`{need}`"),
        };
        needs.iter().map(explain).collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn each_feature_in_the_table_has_a_structure() {
    for need in table::rows().flat_map(|row| row.1.split([' ', '|'])) {
        let is_feature = version_named(need).is_none() && !need.starts_with("VK_");
        assert!(!is_feature || structure_of(need, &BTreeSet::new()).is_some(), "{need}");
    }
}
