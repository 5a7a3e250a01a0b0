//! The macros that a file starts with, which tell it its language and its compiler.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::macros::Definition;
use crate::lang::Stage;
use crate::source::{SourceFile, Symbol};
use crate::syntax::{Context, glsl};

type Macros = &'static [(&'static str, &'static str)];

const SLANG: Macros = &[("__SLANG__", "1"), ("__HLSL__", "0"), ("__SLANG_COMPILER__", "1"), ("__HLSL_VERSION", "2018")];
const HLSL: Macros = &[("__SLANG__", "0"), ("__HLSL__", "1"), ("__SLANG_COMPILER__", "1")];
const DXC: Macros = &[("__hlsl_dx_compiler", "1")];
const GLSL: Macros = &[("VULKAN", "100"), ("GL_core_profile", "1")];

/// DXC's names and numbers. Every other stage counts as a library.
const STAGES: [(&str, u32, Option<Stage>); 9] = [
    ("PIXEL", 0, Some(Stage::Fragment)),
    ("VERTEX", 1, Some(Stage::Vertex)),
    ("GEOMETRY", 2, Some(Stage::Geometry)),
    ("HULL", 3, Some(Stage::Hull)),
    ("DOMAIN", 4, Some(Stage::Domain)),
    ("COMPUTE", 5, Some(Stage::Compute)),
    ("LIBRARY", LIBRARY, None),
    ("MESH", 13, Some(Stage::Mesh)),
    ("AMPLIFICATION", 14, Some(Stage::Amplification)),
];
const LIBRARY: u32 = 6;

/// The options' macros, sorted by whether there can be anything to say of their definitions.
#[derive(Default)]
pub struct GivenMacros {
    plain: FxHashMap<Symbol, Definition>,
    others: Vec<usize>,
}

impl GivenMacros {
    fn new(context: &Context<'_>) -> GivenMacros {
        let mut given = GivenMacros::default();
        for (index, (name, value)) in context.options.defines.iter().enumerate() {
            let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let symbol = context.names.intern(name);
            if is_word && !value.contains('#') && !given.plain.contains_key(&symbol) {
                given.plain.insert(symbol, Definition::Given(index));
            } else {
                given.others.push(index);
            }
        }
        given
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn predefine(&mut self, file: &SourceFile) {
        let is_slang_file = file.path.extension().is_some_and(|it| it == "slang");
        if self.settings.glsl || !is_slang_file && self.starts_with_version() {
            self.define_all(GLSL);
        } else if self.settings.hlsl {
            let rules = self.context.options.dxc_rules;
            self.define_all(if rules.is_some() { DXC } else { HLSL });
            self.define_text("__HLSL_VERSION", &rules.unwrap_or_default().version.to_string());
            if rules.is_some_and(|it| it.narrow_types) {
                self.define_text("__HLSL_ENABLE_16_BIT", "1");
            }
            self.define_text("__spirv__", "1");
            self.define_target();
        } else {
            self.define_all(SLANG);
        }
        self.define_given();
    }

    fn define_given(&mut self) {
        let given = self.context.given_macros.take().unwrap_or_else(|| Rc::new(GivenMacros::new(self.context)));
        for (name, definition) in std::mem::replace(&mut self.macros, given.plain.clone()) {
            self.macros.entry(name).or_insert(definition);
        }
        for &index in &given.others {
            let (name, value) = &self.context.options.defines[index];
            self.define_text(name, value);
        }
        self.context.given_macros = Some(given);
    }

    fn starts_with_version(&self) -> bool {
        let spellings = self.frames[0].tokens.iter().take(2).map(|token| token.spelling(&self.context.names));
        spellings.eq(["#", "version"])
    }

    fn define_all(&mut self, macros: Macros) {
        macros.iter().for_each(|(name, value)| self.define_text(name, value));
    }

    fn define_target(&mut self) {
        let options = self.context.options;

        for (name, number, _) in STAGES {
            self.define_text(&format!("__SHADER_STAGE_{name}"), &number.to_string());
        }
        let number = STAGES.into_iter().find(|row| row.2 == options.stage).map_or(LIBRARY, |row| row.1);
        self.define_text("__SHADER_TARGET_STAGE", &number.to_string());
        let models = options.capabilities.iter().filter_map(|name| name.strip_prefix("sm_")?.split_once('_'));
        let (major, minor) = models.max_by_key(|&(major, minor)| (major, minor.len(), minor)).unwrap_or(("6", "0"));
        self.define_text("__SHADER_TARGET_MAJOR", major);
        self.define_text("__SHADER_TARGET_MINOR", minor);
        self.define_text("__SPIRV_MAJOR_VERSION__", &options.spirv_version.0.to_string());
        self.define_text("__SPIRV_MINOR_VERSION__", &options.spirv_version.1.to_string());
    }

    pub(super) fn is_extension(&self, name: Symbol) -> bool {
        self.settings.glsl && glsl::has_extension(&self.context.names[name])
    }

    /// Each of GLSL's extensions that we have is a macro too. There are many, so one is defined only when it is named.
    pub(super) fn define_if_extension(&mut self, name: Symbol) {
        if self.is_extension(name) && !self.macros.contains_key(&name) {
            let name = self.context.names[name].to_owned();
            self.define_text(&name, "1");
        }
    }
}
