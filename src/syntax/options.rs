//! The options that a module's meaning may depend on.

use std::path::{Path, PathBuf};

use crate::lang::{DxcRules, Language, Platform, Stage};

#[derive(Clone, Copy)]
pub struct FrontOptions<'a> {
    pub defines: &'a [(String, String)],
    pub of_every_module: ModuleOptions<'a>,
    /// An import is Slang, and sees none of the rest.
    pub language: Option<Language>,
    pub stage: Option<Stage>,
    pub entry_points: &'a [(String, Option<Stage>)],
    /// The file of each, where the call names one.
    pub entry_point_files: &'a [Option<PathBuf>],
    pub capabilities: &'a [String],
    pub spirv_version: (u8, u8),
    pub dxc_rules: Option<DxcRules>,
}

/// With the macros that it consults, these are part of the key under which a checked module is kept.
#[derive(Clone, Copy, Hash)]
pub struct ModuleOptions<'a> {
    pub include_paths: &'a [PathBuf],
    pub language_version: u32,
    pub unscoped_enums: bool,
    pub free_dyn_interfaces: bool,
    pub zero_initialize: bool,
    pub short_circuits: bool,
    pub platform: Platform,
}

impl FrontOptions<'_> {
    /// What the library is checked with.
    pub const PLAIN: FrontOptions<'static> = FrontOptions {
        defines: &[],
        of_every_module: ModuleOptions {
            include_paths: &[],
            language_version: 2018,
            unscoped_enums: false,
            free_dyn_interfaces: false,
            zero_initialize: false,
            short_circuits: true,
            platform: Platform::Vulkan,
        },
        language: None,
        stage: None,
        entry_points: &[],
        entry_point_files: &[],
        capabilities: &[],
        spirv_version: (1, 5),
        dxc_rules: None,
    };

    /// The stage that the call asks of a file that is one stage.
    pub fn stage_asked_of(&self, file: &Path) -> Option<Stage> {
        match self.entry_point_files.iter().position(|it| it.as_deref() == Some(file)) {
            Some(index) => self.entry_points.get(index)?.1.or(self.stage.filter(|_| self.entry_points.len() == 1)),
            None => self.stage.filter(|_| self.entry_points.len() <= 1),
        }
    }
}

/// The year that `#language` or `-std` means by `name`.
pub fn language_version(name: &str) -> Option<u32> {
    match name {
        "2018" | "legacy" | "default" => Some(2018),
        "2025" | "202a" => Some(2025),
        "2026" | "202b" | "latest" => Some(2026),
        _ => None,
    }
}
