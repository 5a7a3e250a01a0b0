//! The rules on which Slang, HLSL and GLSL differ. What GLSL adds is in `glsl/`.

use crate::lang::{Dialect, Language};
use crate::syntax::modules::ModuleId;
pub mod glsl;
mod hlsl;

use super::Checker;
use super::items::declare::DeclId;

impl Checker<'_> {
    /// Of the code being checked.
    pub fn dialect(&self) -> &'static Dialect {
        self.dialect_in(self.frame.module)
    }

    pub fn dialect_of(&self, decl: DeclId) -> &'static Dialect {
        self.dialect_in(self[decl].module)
    }

    fn dialect_in(&self, module: ModuleId) -> &'static Dialect {
        match &self.modules[module.index()].settings {
            settings if settings.glsl => Language::Glsl.dialect(),
            settings if settings.hlsl => Language::Hlsl.dialect(),
            _ => Language::Slang.dialect(),
        }
    }
}
