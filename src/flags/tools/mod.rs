//! The command lines of other compilers. Each has a table of its flags, and gives one call of ours for each input.

mod dxc;
mod glslang;
mod glslc;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::row::{Apply, Flag, Section};
use super::table::set;
use super::values::Given;
use super::{Call, Request, find, usage};
use crate::diagnostics::Code;
use crate::flags::commands::{Command, Reach};
use crate::flags::{Outcome, UsageError, embedding};
use crate::lang::stage_of_file;
use crate::{BufferLayout, DxcRules, Language, Stage};

pub struct Tool {
    /// Its own comes first.
    names: &'static [&'static str],
    pub about: &'static str,
    pub(crate) sections: &'static [Section],
    /// Whether `/T` is `-T`.
    takes_slashes: bool,
    /// Whether it optimises unless it is told not to.
    optimizes: bool,
    /// Settles the call for one input. The whole command line has been read.
    settle: fn(&mut Call, &Input) -> Outcome,
}

pub const TOOLS: &[Tool] = &[glslc::TOOL, glslang::TOOL, dxc::TOOL];

/// How a file holds what it is given.
#[derive(Clone, Default, PartialEq)]
pub enum Form {
    #[default]
    Binary,
    Assembly,
    /// Words with commas between.
    Numbers,
    /// The same, in braces.
    Initializer,
    /// A C array of numbers of so many bytes.
    Array {
        name: String,
        width: usize,
    },
    Preprocessed,
    /// A rule for Make, with this target.
    Dependencies(PathBuf),
}

/// What flags say of the inputs.
#[derive(Clone, Default)]
struct Reading {
    stage: Option<Stage>,
    language: Option<Language>,
    function: Option<String>,
}

struct Input {
    path: PathBuf,
    /// As it was where the file stands.
    reading: Reading,
    is_alone: bool,
}

/// The parts of a command line that our own flags have no words for.
#[derive(Clone, Default)]
pub struct Translation {
    /// What to write. Without any, the shader is only checked.
    pub files: Vec<(PathBuf, Form)>,
    /// In place of the function's.
    pub entry_name: Option<String>,
    /// The only SPIR-V extensions that the module may have, if there are any. `KHR` stands for all of those.
    pub extensions: Vec<String>,
    hlsl: DxcRules,
    wants_all_warnings: bool,
    /// Otherwise buffers have DXC's relaxed layout.
    has_named_layout: bool,

    reading: Reading,
    wants_spirv: bool,
    /// Of the main output.
    form: Form,
    output: Option<PathBuf>,
    /// From a flag for the version itself, which wins over the environment's.
    version: Option<(u8, u8)>,
    environment_version: Option<(u8, u8)>,
    array_name: Option<String>,
    dependencies: Dependencies,
    /// glslc's `-c`, which gives each input an output with its name.
    is_separate: bool,
    /// DXC's `-T`.
    profile: Option<String>,
    header: Option<PathBuf>,
    listing: Option<PathBuf>,
    preprocessed: Option<PathBuf>,
}

#[derive(Clone, Default)]
struct Dependencies {
    /// In place of the module.
    are_alone: bool,
    are_wanted: bool,
    file: Option<PathBuf>,
    target: Option<PathBuf>,
}

const fn heeded(form: &'static str, about: &'static str, apply: Apply) -> Flag {
    Flag::heeded(form, Reach::only(&[Command::Compile]), about, apply)
}

/// The other compilers don't give these, and some builds fail on any message.
const OWN_WARNINGS: &[Code] = &[
    Code::MergedSystemValue,
    Code::LossyConversion,
    Code::Uninitialized,
    Code::OverlappingBindings,
    Code::PushConstantSize,
    Code::AliasedArguments,
    Code::NoEffect,
    Code::Slip,
];

const ALL_WARNINGS: Flag =
    heeded("-Wall -Wextra -Wconversion", "also give the warnings that only slangish has", |call, _| {
        set(&mut call.translation.wants_all_warnings, true)
    });

const WITHOUT_EFFECT: &str = "Taken, but without effect";

/// With the SPIR-V that each takes.
const ENVIRONMENTS: &[(&str, (u8, u8))] =
    &[("vulkan1.1", (1, 3)), ("vulkan1.2", (1, 5)), ("vulkan1.3", (1, 6)), ("vulkan1.4", (1, 6))];

/// The lowest that we write. The other compilers start from 1.0.
const DEFAULT_VERSION: (u8, u8) = (1, 3);

fn set_array_name(call: &mut Call, given: &Given) -> Outcome {
    match embedding::identifier(&given.text(0)) {
        Some(name) => set(&mut call.translation.array_name, Some(name)),
        None => given.refuse("is not a name that C and C++ allow"),
    }
}

impl Tool {
    pub fn named(name: &OsStr) -> Option<&'static Tool> {
        TOOLS.iter().find(|tool| tool.names.iter().any(|own| name == *own))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn flags(&self) -> impl Iterator<Item = &'static Flag> + use<> {
        self.sections.iter().flat_map(|section| section.flags)
    }

    /// The word as a flag, unless it is a file.
    fn flag_in(&self, word: &OsStr) -> Option<String> {
        let text = word.to_str().filter(|text| text.len() > 1)?;
        if text.starts_with('-') {
            return Some(text.into());
        }
        let flag = format!("-{}", text.strip_prefix('/').filter(|_| self.takes_slashes)?);
        (find(self.sections, &flag).is_ok() && !Path::new(word).exists()).then_some(flag)
    }

    /// One call for each input, or a lone one that has a [`Request`].
    pub(crate) fn translate(&self, words: &[OsString]) -> Result<Vec<Call>, UsageError> {
        let mut call = Call::new(Command::Compile);
        call.options.optimize = self.optimizes;
        let mut inputs = Vec::new();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            match self.flag_in(word) {
                Some(flag) => call.take(self.sections, &flag, &mut words)?,
                // Scripts pass an empty word for a flag that they leave out.
                None if word.is_empty() => {}
                None => inputs.push((PathBuf::from(word), call.translation.reading.clone())),
            }
            if call.request.is_some() {
                return Ok(vec![call]);
            }
        }
        if inputs.is_empty() {
            return usage("no input file");
        }
        let is_alone = inputs.len() == 1;
        inputs
            .into_iter()
            .map(|(path, reading)| self.call_for(call.clone(), &Input { path, reading, is_alone }))
            .collect()
    }

    fn call_for(&self, mut call: Call, input: &Input) -> Result<Call, UsageError> {
        call.inputs.push(input.path.clone());
        let (major, minor) =
            call.translation.version.or(call.translation.environment_version).unwrap_or(DEFAULT_VERSION);
        call.take_ours(&format!("-profile spirv_{major}_{minor}"), &[])?;
        call.options.keep_entry_point_name = true;
        if !call.translation.wants_all_warnings {
            call.options.allowed_warnings.extend(OWN_WARNINGS.iter().map(|code| code.id().into()));
        }
        (self.settle)(&mut call, input)?;
        if call.options.language == Some(Language::Hlsl) {
            call.options.dxc_rules = Some(call.translation.hlsl);
            call.options.short_circuits = call.translation.hlsl.version >= 2021;
            if !call.translation.has_named_layout {
                call.options.buffer_layout = BufferLayout::Relaxed;
            }
        }
        call.finish()
    }
}

impl Call {
    fn ask(&mut self, request: Request) -> Outcome {
        set(&mut self.request, Some(request))
    }

    /// As glslang and glslc read a file: what the flags leave open, its name decides.
    fn read_as_glslang(&mut self, file: &Path, reading: &Reading) {
        let by_name = if file.extension().is_some_and(|it| it == "hlsl") { Language::Hlsl } else { Language::Glsl };
        let language = reading.language.unwrap_or(by_name);
        self.options.language = Some(language);
        let stage = reading.stage.or(stage_of_file(file));
        let function = reading.function.clone().filter(|_| language == Language::Hlsl);
        self.options.entry_points.push((function.unwrap_or("main".into()), stage));
    }
}
