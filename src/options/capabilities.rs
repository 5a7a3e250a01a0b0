//! What the names given to `-capability` come to: every other name for each, and a SPIR-V version.

use std::borrow::Cow;

use super::Options;
use super::capability_names::{FEATURES, NEEDLESS};
use crate::diagnostics::nearest;

fn words(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.split_ascii_whitespace()
}

fn feature_names() -> impl Iterator<Item = &'static str> {
    FEATURES.iter().flat_map(|(names, brought)| words(names).chain(words(brought)))
}

pub(crate) fn is_capability(name: &str) -> bool {
    feature_names().chain(words(NEEDLESS)).any(|known| known == name)
}

/// The version that a name such as `spirv_1_4` stands for.
pub(crate) fn version_named(name: &str) -> Option<(u8, u8)> {
    let minor = name.strip_prefix("spirv_1_").or(name.strip_prefix("SPIRV_1_"))?;
    Some((1, minor.parse().ok()?))
}

fn add_with_others(name: &str, all: &mut Vec<String>) {
    if all.iter().any(|known| known == name) {
        return;
    }
    let Some((names, brought)) = FEATURES.iter().find(|row| words(row.0).any(|known| known == name)) else {
        return all.push(name.into());
    };
    all.extend(words(names).map(String::from));
    words(brought).for_each(|name| add_with_others(name, all));
}

impl Options {
    /// Any of a capability's names will do, once the options are [settled](Self::settled).
    pub(crate) fn has_capability(&self, name: &str) -> bool {
        match version_named(name) {
            Some(version) => self.spirv_version >= version,
            None => self.capabilities.iter().any(|given| given == name),
        }
    }

    /// The options as the phases read them, with each capability under all its names; or what is wrong with them.
    pub(crate) fn settled(&self) -> Result<Cow<'_, Options>, String> {
        let (major, minor) = self.spirv_version;
        if major != 1 || !(3..=6).contains(&minor) {
            return Err(format!("SPIR-V {major}.{minor} is not supported; 1.3 to 1.6 are"));
        }
        if self.capabilities.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let mut settled = Options { capabilities: Vec::new(), ..self.clone() };
        for name in &self.capabilities {
            if !is_capability(name) {
                let near = nearest(name, feature_names()).map(|near| format!("; did you mean `{near}`?"));
                return Err(format!("there is no capability `{name}`{}", near.unwrap_or_default()));
            }
            if !self.version_may_rise && version_named(name).is_some_and(|version| version > self.spirv_version) {
                return Err(format!("the capability `{name}` is past the version asked for, SPIR-V 1.{minor}"));
            }
            // `__target_switch` must not take the case of another target.
            if !words(NEEDLESS).any(|needless| needless == name) {
                add_with_others(name, &mut settled.capabilities);
            }
        }
        if self.version_may_rise {
            let versions = settled.capabilities.iter().filter_map(|name| version_named(name));
            settled.spirv_version = versions.fold(self.spirv_version, Ord::max);
        }
        Ok(Cow::Owned(settled))
    }
}
