//! The stages of a pipeline.

use std::fmt;
use std::path::Path;

/// A stage of a Vulkan pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stage {
    Amplification,
    Mesh,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Fragment,
    Compute,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
}

/// A stage's own name comes before its other spellings.
pub(crate) const STAGE_NAMES: &[(&str, Stage)] = &[
    ("vertex", Stage::Vertex),
    ("hull", Stage::Hull),
    ("domain", Stage::Domain),
    ("geometry", Stage::Geometry),
    ("fragment", Stage::Fragment),
    ("compute", Stage::Compute),
    ("amplification", Stage::Amplification),
    ("mesh", Stage::Mesh),
    ("raygeneration", Stage::RayGeneration),
    ("intersection", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closesthit", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
    ("pixel", Stage::Fragment),
    ("task", Stage::Amplification),
    ("tesscontrol", Stage::Hull),
    ("tesseval", Stage::Domain),
    ("raygen", Stage::RayGeneration),
];

impl Stage {
    /// The stage that `-stage` or `[shader("…")]` means by `name`.
    pub fn from_name(name: &str) -> Option<Stage> {
        STAGE_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, stage)| stage)
    }

    pub(crate) fn all() -> impl Iterator<Item = Stage> {
        STAGE_NAMES[..=Stage::Callable as usize].iter().map(|it| it.1)
    }

    pub(crate) const TRACING: &[Stage] =
        &[Stage::RayGeneration, Stage::Intersection, Stage::AnyHit, Stage::ClosestHit, Stage::Miss, Stage::Callable];

    /// As in "an anyhit shader".
    pub(crate) fn a_shader(self) -> String {
        let name = self.to_string();
        format!("{} {name} shader", if name.starts_with(['a', 'i']) { "an" } else { "a" })
    }

    pub(crate) fn has_workgroups(self) -> bool {
        matches!(self, Stage::Compute | Stage::Amplification | Stage::Mesh)
    }

    /// Whether it reads or writes several vertices at once.
    pub(crate) fn sees_primitives(self) -> bool {
        matches!(self, Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Mesh)
    }

    pub(crate) fn traces_rays(self) -> bool {
        Stage::TRACING.contains(&self)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(STAGE_NAMES.iter().find(|(_, stage)| stage == self).map_or("", |(name, _)| name))
    }
}

/// glslang's suffix for each stage, and then those that OpenGL programs use.
#[rustfmt::skip]
pub(crate) const STAGE_SUFFIXES: &[(&str, Stage)] = &[
    ("vert", Stage::Vertex), ("tesc", Stage::Hull), ("tese", Stage::Domain), ("geom", Stage::Geometry),
    ("frag", Stage::Fragment), ("comp", Stage::Compute), ("task", Stage::Amplification), ("mesh", Stage::Mesh),
    ("rgen", Stage::RayGeneration), ("rint", Stage::Intersection), ("rahit", Stage::AnyHit),
    ("rchit", Stage::ClosestHit), ("rmiss", Stage::Miss), ("rcall", Stage::Callable),
    ("vs", Stage::Vertex), ("tcs", Stage::Hull), ("tes", Stage::Domain), ("gs", Stage::Geometry),
    ("fs", Stage::Fragment), ("cs", Stage::Compute),
    ("vsh", Stage::Vertex), ("gsh", Stage::Geometry), ("fsh", Stage::Fragment), ("csh", Stage::Compute),
];

/// The stage that a file's name implies, as in `sky.frag`, `sky.fs` and `sky.frag.glsl`.
pub fn stage_of_file(path: &Path) -> Option<Stage> {
    let named =
        if path.extension()? == "glsl" || path.extension()? == "hlsl" { path.file_stem()?.as_ref() } else { path };
    let suffix = named.extension()?;
    STAGE_SUFFIXES.iter().find(|row| suffix == row.0).map(|row| row.1)
}

/// Whether its name alone makes a file GLSL. HLSL and other languages use the other suffixes too, so there `#version` decides.
pub fn is_glsl_file(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix == "vert" || suffix == "frag" || suffix == "comp")
}
