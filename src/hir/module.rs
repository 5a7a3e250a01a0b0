//! One checked module.

use std::path::PathBuf;

use super::image::Frozen;
use super::{Body, Decl, DeclId, Details, Fingerprint, Visibility};
use crate::lang::{Annotations, Flags, Language, Stage};
use crate::source::{Extent, Span, Symbol, index_type};

index_type!(
    /// A module comes after all that it imports.
    ModuleId
);

pub const LIBRARY: ModuleId = ModuleId(0);
/// What GLSL has beyond Slang's library.
pub const GLSL_LIBRARY: ModuleId = ModuleId(1);
/// The last part of the library.
pub const HLSL_LIBRARY: ModuleId = ModuleId(2);

#[derive(Clone, Copy, Debug)]
pub struct Import {
    pub module: ModuleId,
    /// It is passed on to those who import the importer.
    pub is_exported: bool,
    /// Which of the module's files asks for it, counted in the order in which they were met.
    pub file: u32,
}

/// Where a module stands in one compile. None of this is in its image.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub path: PathBuf,
    pub extent: Extent,
    pub imports: Vec<Import>,
}

/// What is known of a module as a whole.
#[derive(Clone, Debug)]
pub struct Summary {
    pub language: Language,
    pub language_version: u32,
    /// What a flag, a pragma or its name says of a file that is one stage.
    pub stage: Option<Stage>,
    pub default_visibility: Visibility,
    /// Where its first file ends.
    pub end: Span,
    /// The globals that the host or another stage sees, in the order in which slangc numbers them.
    pub globals: Vec<DeclId>,
    /// The library's inputs that it names. Some have an effect even in code that never runs.
    pub named_inputs: Vec<DeclId>,
    /// What `invariant name;` and its kin add to one of the library's variables.
    pub requalified: Vec<(Symbol, Flags)>,
    pub invariant_outputs: bool,
    pub vulkan_memory_model: bool,
    /// The types and constants that wait for an `export`.
    pub externs: Vec<DeclId>,
    /// It holds what the options name, so it may name anything.
    pub is_request: bool,
    /// Whether it has a `__stage_switch`.
    pub switches_on_stage: bool,
    pub declares_operators: bool,
    /// Whether any associated type has a `where` clause.
    pub constrains_associated_types: bool,
    /// The keys under which its extensions have witnesses.
    pub witness_keys: Vec<Fingerprint>,
}

/// All that checking found for one declaration.
#[derive(Default)]
pub struct Definition<'a> {
    pub details: Details<'a>,
    /// `None` if they are only the declaration's flags.
    pub annotations: Option<Box<Annotations>>,
    pub body: Option<&'a Body<'a>>,
}

#[derive(Default)]
pub(super) struct Checked<'a> {
    pub decls: Vec<Decl<'a>>,
    /// Empty until the module is finished.
    pub definitions: Vec<Definition<'a>>,
    /// Sorted by fingerprint, and then in order.
    pub names: Vec<(Fingerprint, u32)>,
}

pub(super) enum Contents<'a> {
    Checked(Checked<'a>),
    Frozen(Frozen<'a>),
}

pub struct Module<'a> {
    pub origin: Origin,
    pub summary: Summary,
    /// Itself, and then all that it depends on. An image names other modules by their places here.
    pub(super) reach: Vec<ModuleId>,
    /// For each module up to this one, whether its declarations can be named here.
    pub(super) visible: Vec<bool>,
    pub(super) contents: Contents<'a>,
}

impl Module<'_> {
    pub fn sees(&self, other: ModuleId) -> bool {
        self.visible.get(other.index()) == Some(&true)
    }

    pub fn reach(&self) -> &[ModuleId] {
        &self.reach
    }
}

impl Summary {
    /// What its pragmas add to a variable with these flags.
    pub fn pragma_flags(&self, flags: Flags) -> Flags {
        if self.invariant_outputs && flags.contains(Flags::OUT) { Flags::INVARIANT } else { Flags::empty() }
    }

    /// All that it adds to the library's variable with this name and these flags.
    pub fn added_flags(&self, name: Symbol, flags: Flags) -> Flags {
        let named = self.requalified.iter().filter(|it| it.0 == name).map(|it| it.1);
        named.chain([self.pragma_flags(flags)]).collect()
    }
}

impl Default for Summary {
    fn default() -> Self {
        Summary {
            language: Language::Slang,
            language_version: 0,
            stage: None,
            default_visibility: Visibility::Public,
            end: Span::default(),
            globals: Vec::new(),
            named_inputs: Vec::new(),
            requalified: Vec::new(),
            invariant_outputs: false,
            vulkan_memory_model: false,
            declares_operators: false,
            switches_on_stage: false,
            externs: Vec::new(),
            is_request: false,
            constrains_associated_types: false,
            witness_keys: Vec::new(),
        }
    }
}
