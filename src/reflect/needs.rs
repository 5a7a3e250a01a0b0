//! What the host must enable, and which line asks for it.

use super::Reflection;
use crate::binary::module::Module;
use crate::binary::needs::{Evidence, Needs, Reading};
use crate::diagnostics::Location;
use crate::source::Span;

/// Something that the host enables when it opens a device for the module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Need {
    /// What `name` names.
    pub kind: NeedKind,
    /// Such as `1.2`, `VK_KHR_ray_query` or `shaderFloat16`.
    pub name: String,
    /// What in the module asks for it, such as `the capability Float16`.
    pub cause: String,
    /// The first code that has that. `None` if it follows from the options, as the version of SPIR-V does.
    pub location: Option<Location>,
}

/// The kinds of [`Need`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedKind {
    /// Vulkan's `apiVersion`.
    Version,
    /// A device extension.
    Extension,
    /// A member of one of the structures of features.
    Feature,
}

impl FromIterator<Need> for Needs {
    fn from_iter<I: IntoIterator<Item = Need>>(listed: I) -> Needs {
        let mut needs = Needs::default();
        for need in listed {
            match need.kind {
                NeedKind::Version => needs.add(&need.name),
                NeedKind::Extension => _ = needs.extensions.insert(need.name),
                NeedKind::Feature => _ = needs.features.insert(need.name),
            }
        }
        needs
    }
}

impl Reflection {
    /// The version of Vulkan, then the extensions, then the features. Each call reads them from the module anew. Another
    /// platform's module has none.
    pub fn needs(&self) -> Vec<Need> {
        if self.platform != crate::Platform::Vulkan {
            return Vec::new();
        }
        // A module without entry points asks for nothing.
        let Reading { needs, reasons } =
            Module::read(&self.emitted.words).map(|it| Reading::of(&it)).unwrap_or_default();
        let sources = self.places.to_map();
        let need = |kind, name: String| {
            let reason = reasons.get(&if kind == NeedKind::Version { format!("Vulkan {name}") } else { name.clone() });
            let place = reason.and_then(|it| sources.locate_users(self.origin(&it.evidence)?));
            let cause = reason.map_or("any module".into(), |it| it.cause.clone());
            Need { kind, name, cause, location: place.map(Location) }
        };
        let mut all = vec![need(NeedKind::Version, format!("{}.{}", needs.version.0, needs.version.1))];
        all.extend(needs.extensions.into_iter().map(|name| need(NeedKind::Extension, name)));
        all.extend(needs.features.into_iter().map(|name| need(NeedKind::Feature, name)));
        all
    }

    fn origin(&self, evidence: &Evidence) -> Option<Span> {
        let origins = &self.emitted.origins;
        match evidence {
            Evidence::Header => None,
            Evidence::Capability(capability) => origins.capabilities.get(capability).copied(),
            Evidence::Extension(name) => origins.extensions.get(name).copied(),
            Evidence::Opcode(opcode) => origins.opcodes.get(opcode).copied(),
            Evidence::Id(id) => origins.of_id(*id),
        }
    }
}
