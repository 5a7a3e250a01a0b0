//! `-profile` and `-capability`.

use super::values::Given;
use super::{Call, usage};
use crate::Stage;
use crate::flags::Outcome;
use crate::options::{is_capability, version_named};

/// What stands before the number of a shader model or of a GLSL version.
#[rustfmt::skip]
const FAMILIES: &[(&str, &str, Option<Stage>)] = &[
    ("sm", "sm", None), ("lib", "sm", None),
    ("vs", "sm", Some(Stage::Vertex)), ("ps", "sm", Some(Stage::Fragment)), ("cs", "sm", Some(Stage::Compute)),
    ("gs", "sm", Some(Stage::Geometry)), ("hs", "sm", Some(Stage::Hull)), ("ds", "sm", Some(Stage::Domain)),
    ("ms", "sm", Some(Stage::Mesh)), ("as", "sm", Some(Stage::Amplification)),
    ("glsl", "GLSL", None),
    ("glsl_vertex", "GLSL", Some(Stage::Vertex)), ("glsl_fragment", "GLSL", Some(Stage::Fragment)),
    ("glsl_compute", "GLSL", Some(Stage::Compute)), ("glsl_geometry", "GLSL", Some(Stage::Geometry)),
    ("glsl_tess_control", "GLSL", Some(Stage::Hull)), ("glsl_tess_eval", "GLSL", Some(Stage::Domain)),
];

/// A profile such as `ps_6_0` is the capability `sm_6_0` and a stage.
struct Profile {
    capability: String,
    stage: Option<Stage>,
}

fn profile(name: &str) -> Option<Profile> {
    FAMILIES.iter().find_map(|&(start, family, stage)| {
        let number = match name.strip_prefix(start)? {
            "" if family == "GLSL" && stage.is_some() => "_450",
            number => number,
        };
        let capability = format!("{family}{number}");
        let is_numbered = number.ends_with(|c: char| c.is_ascii_digit());
        (is_numbered && is_capability(&capability)).then_some(Profile { capability, stage })
    })
}

pub(super) fn exists(name: &str) -> bool {
    profile(name).is_some()
}

impl Call {
    /// A `spirv_1_x` profile fixes the version. Any other gives the lowest version that has its features.
    pub(super) fn set_profile(&mut self, given: &Given) -> Outcome {
        let text = given.text(0);
        let first = text.split('+').next().unwrap_or_default();
        let options = &mut self.options;
        if let Some(version) = version_named(first) {
            if !((1, 3)..=(1, 6)).contains(&version) {
                return given.refuse("is not supported; SPIR-V 1.3 to 1.6 are");
            }
            (options.spirv_version, options.version_may_rise, options.profile) =
                (version, false, crate::Profile::Named);
            return text.split('+').skip(1).try_for_each(|name| self.add_capability(name));
        }
        if profile(first).is_some() {
            options.profile = crate::Profile::Named;
            if options.version_may_rise {
                options.spirv_version = (1, 3);
            }
        } else if !is_capability(first) && Stage::from_name(first).is_none() {
            return usage(format!(
                "`-profile`: there is no profile `{first}`; try `spirv_1_5`, `glsl_460` or `sm_6_6`"
            ));
        }
        self.add_capabilities(given)
    }

    pub(super) fn add_capabilities(&mut self, given: &Given) -> Outcome {
        given.text(0).split('+').try_for_each(|name| self.add_capability(name))
    }

    /// A name that is unknown is refused when the options are settled.
    fn add_capability(&mut self, name: &str) -> Outcome {
        let stage = match (Stage::from_name(name), profile(name)) {
            (Some(stage), _) => Some(stage),
            (None, Some(profile)) => {
                self.options.capabilities.push(profile.capability);
                profile.stage
            }
            (None, None) => {
                self.options.capabilities.push(name.into());
                None
            }
        };
        match (self.profile_stage, stage) {
            (Some(earlier), Some(stage)) if earlier != stage => {
                usage(format!("`{name}` is for {}, but the profile is for {}", stage.a_shader(), earlier.a_shader()))
            }
            _ => {
                self.profile_stage = self.profile_stage.or(stage);
                Ok(())
            }
        }
    }
}
