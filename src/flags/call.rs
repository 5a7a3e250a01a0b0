//! What a command line asks for, and the flags that depend on one another.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::tools::Translation;
use super::usage;
use super::values::Given;
use crate::diagnostics::Code;
use crate::flags::commands::Command;
use crate::flags::embedding::Embedding;
use crate::flags::targets::{NamedOutput, Target};
use crate::flags::{Outcome, UsageError};
use crate::lang::STAGE_NAMES;
use crate::{BindingShift, BufferLayout, Format, Language, Options, Profile, RegisterClass, Stage};

/// What ends a call before it starts.
#[derive(Clone, Copy)]
pub enum Request {
    Help,
    Version,
}

#[derive(Clone, Copy)]
struct FileStage {
    stage: Stage,
    inputs_before: usize,
}

/// How diagnostics are drawn. What is unset follows the terminal.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub format: Option<Format>,
    pub colour: Option<bool>,
}

#[derive(Clone)]
pub struct Call {
    pub command: Command,
    pub request: Option<Request>,
    pub options: Options,
    pub inputs: Vec<PathBuf>,
    pub style: Style,

    pub targets: Vec<Target>,
    pub outputs: Vec<NamedOutput>,
    pub depfile: Option<PathBuf>,
    pub reflection: Option<PathBuf>,
    pub embedding: Embedding,
    pub preprocess_only: bool,
    pub writes_module: bool,

    pub validate: bool,
    pub device: Option<String>,
    pub watch: bool,
    /// 0 is one for each core.
    pub jobs: usize,
    /// The words that `build` adds to each shader's flags.
    pub for_each_shader: Vec<OsString>,
    pub data: Option<String>,
    pub groups: Option<[u32; 3]>,
    pub size: Option<[u32; 2]>,

    /// What only the flags of another compiler ask for.
    pub translation: Translation,

    /// Each `-stage` that came before any `-entry`.
    file_stages: Vec<FileStage>,
    pub(super) profile_stage: Option<Stage>,
    pub(super) restricts_capabilities: bool,
    pub(super) ignores_capabilities: bool,
    pub(super) includes_source: bool,
    /// How many inputs came before the first `-lang`.
    inputs_before_language: usize,
}

impl Call {
    pub(super) fn new(command: Command) -> Call {
        Call {
            command,
            request: None,
            options: Options { version_may_rise: true, ..Options::default() },
            inputs: Vec::new(),
            style: Style::default(),
            targets: Vec::new(),
            outputs: Vec::new(),
            depfile: None,
            reflection: None,
            embedding: Embedding::default(),
            preprocess_only: false,
            writes_module: true,
            validate: false,
            device: None,
            watch: false,
            jobs: 0,
            for_each_shader: Vec::new(),
            data: None,
            groups: None,
            size: None,
            translation: Translation::default(),
            file_stages: Vec::new(),
            profile_stage: None,
            restricts_capabilities: false,
            ignores_capabilities: false,
            includes_source: false,
            inputs_before_language: 0,
        }
    }

    pub fn inputs(&self) -> Result<&[PathBuf], UsageError> {
        if self.inputs.is_empty() { usage("no input file") } else { Ok(&self.inputs) }
    }

    /// For a command with one output.
    pub fn output(&self) -> Option<&Path> {
        self.outputs.first().map(|it| it.path.as_path())
    }

    pub(super) fn add_output(&mut self, given: &Given) -> Outcome {
        self.outputs.push(NamedOutput { path: given.path(), after: self.targets.last().copied() });
        Ok(())
    }

    pub(super) fn add_entry_point(&mut self, given: &Given) -> Outcome {
        self.options.entry_points.push((given.text(0), None));
        self.options.entry_point_files.push(self.inputs.last().cloned());
        Ok(())
    }

    pub(super) fn specialize(&mut self, given: &Given) -> Outcome {
        let Some(last) = self.options.entry_points.len().checked_sub(1) else {
            return given.refuse("needs an `-entry` before it");
        };
        self.options.specializations.push((last, given.text(0)));
        Ok(())
    }

    pub(super) fn set_stage(&mut self, given: &Given) -> Outcome {
        let stage = given.choose_or_later(STAGE_NAMES, "dispatch node")?;
        let inputs_before = self.inputs.len();
        let earlier = match self.options.entry_points.last_mut() {
            Some(last) => last.1.replace(stage),
            None => {
                let earlier = self.file_stages.last().filter(|it| it.inputs_before == inputs_before).map(|it| it.stage);
                self.file_stages.push(FileStage { stage, inputs_before });
                earlier
            }
        };
        match earlier {
            Some(earlier) if earlier != stage => {
                given.refuse(&format!("follows `-stage {earlier}` with no `-entry` or file between"))
            }
            _ => Ok(()),
        }
    }

    /// One stage is the whole call's. Of several, each is for the file before it; or after it, if they lead their files.
    fn settle_file_stages(&mut self) -> Outcome {
        let Some(first) = self.file_stages.first() else { return Ok(()) };
        let options = &mut self.options;
        if self.file_stages.iter().all(|it| it.stage == first.stage) {
            options.default_stage = Some(first.stage);
            return Ok(());
        }
        if !options.entry_points.is_empty() {
            return usage("with `-entry`, each `-stage` goes after its entry point");
        }
        let lag = usize::from(first.inputs_before > 0);
        if let Some(last) = self.file_stages.iter().find(|it| it.inputs_before - lag == self.inputs.len()) {
            return usage(format!(
                "`-stage {}` has no file after it, though the first `-stage` leads its file",
                last.stage
            ));
        }
        for (index, file) in self.inputs.iter().enumerate() {
            let own = self.file_stages.iter().find(|it| it.inputs_before == index + lag);
            options.entry_points.push(("main".into(), own.map(|it| it.stage)));
            options.entry_point_files.push(Some(file.clone()));
        }
        Ok(())
    }

    pub(super) fn set_language(&mut self, given: &Given) -> Outcome {
        let language =
            given.choose(&[("slang", Language::Slang), ("hlsl", Language::Hlsl), ("glsl", Language::Glsl)])?;
        match self.options.language.replace(language) {
            None => self.inputs_before_language = self.inputs.len(),
            Some(earlier) if earlier != language && self.inputs.len() > self.inputs_before_language => {
                return given.refuse("is for only some of the files, which is not supported yet");
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// As in slangc, the order of these flags doesn't matter, and the `Gl` rule goes with any other.
    pub(super) fn add_layout(&mut self, layout: BufferLayout) -> Outcome {
        use BufferLayout::*;
        let options = &mut self.options;
        options.std430_in_bytes |= layout == Gl;
        let given = [options.buffer_layout, layout];
        options.buffer_layout = [C, Scalar, Direct3D].into_iter().find(|it| given.contains(it)).unwrap_or(Gl);
        Ok(())
    }

    pub(super) fn add_shift(&mut self, given: &Given, class: RegisterClass) -> Outcome {
        let space = if given.text(1) == "all" { None } else { Some(given.number(1)?) };
        self.options.binding_shifts.push(BindingShift { class, shift: given.binding(0)?, space });
        Ok(())
    }

    pub(super) fn set_debug_info(&mut self, lines: bool, source: bool) -> Outcome {
        (self.options.debug_info, self.options.debug_source) = (lines, source);
        self.options.debug_variables = source;
        Ok(())
    }

    /// Takes back an earlier flag that silenced the warning.
    pub(super) fn enable_warning(&mut self, given: &Given) -> Outcome {
        let word = given.text(0);
        if word == "error" {
            return usage("the flag `-Werror` is not supported; `--deny all` makes every warning an error");
        }
        let allowed = std::mem::take(&mut self.options.allowed_warnings);
        let stays_silent = |code: &&Code| !code.answers_to(&word) && allowed.iter().any(|it| code.answers_to(it));
        self.options.allowed_warnings = Code::ALL.iter().filter(stays_silent).map(|code| code.id().into()).collect();
        Ok(())
    }

    /// Settles what depends on several flags, and refuses one that the others leave without effect.
    pub(super) fn finish(mut self) -> Result<Call, UsageError> {
        self.check_inputs()?;
        self.check_outputs()?;
        self.settle_file_stages()?;
        if self.device.is_some() && !self.validate && !matches!(self.command, Command::Run | Command::Validate) {
            return usage("`--device` needs `--validate`");
        }
        let options = &mut self.options;
        options.platform = self.targets.first().map_or(options.platform, |first| first.platform());
        if self.includes_source && !options.debug_info && self.command != Command::Build {
            return usage("`-debug-info-include-source` needs `-g` or `-g1`");
        }
        options.debug_source |= self.includes_source;
        if options.profile == Profile::Named && self.restricts_capabilities && !self.ignores_capabilities {
            options.profile = Profile::Restrictive;
        }
        options.reflection_json = self.reflection.is_some();
        if let [(_, stage @ None)] = &mut options.entry_points[..] {
            *stage = options.default_stage.take();
        }
        options.default_stage = options.default_stage.or(self.profile_stage);
        // After all the files, an `-entry` may be meant for any of them.
        if options.entry_point_files.iter().all(|file| file.as_ref() == self.inputs.last()) {
            options.entry_point_files.clear();
        }
        options.settled().map_err(|fault| UsageError(fault.message))?;
        Ok(self)
    }

    fn check_inputs(&self) -> Outcome {
        if let Some(extra) = self.inputs.get(self.command.most_operands()) {
            return usage(format!("`{}` is one word too many for {}", extra.display(), self.command.in_words()));
        }
        if self.inputs.iter().any(|input| input == Path::new("-")) {
            return usage("`-`, for standard input, is not supported yet");
        }
        // For slangc, `-lang` holds from where it stands.
        let (before, after) = self.inputs.split_at(self.inputs_before_language);
        let other = before.iter().find(|file| language_by_name(file) != self.options.language);
        match other.filter(|_| !after.is_empty()) {
            Some(file) => usage(format!("a `-lang` that leaves out `{}` is not supported yet", file.display())),
            None => Ok(()),
        }
    }

    fn check_outputs(&self) -> Outcome {
        let writes_modules = self.command == Command::Compile && !self.preprocess_only;
        if let Some(second) = self.outputs.get(1).filter(|_| !writes_modules) {
            return usage(format!("there is only one output, so `-o {}` is one too many", second.path.display()));
        }
        let is_assembly = self.targets.contains(&Target::Assembly);
        if is_assembly && !matches!(self.command, Command::Compile | Command::Build | Command::Manifest) {
            return usage(format!("`-target spirv-asm` is not for {}", self.command.in_words()));
        }
        let other = self.targets.iter().map(|it| it.platform()).find(|&it| it != crate::Platform::Vulkan);
        if let Some(platform) = other.filter(|_| self.command == Command::Run) {
            return usage(format!("`run` is for Vulkan, not for {platform}"));
        }
        if self.command != Command::Compile {
            self.only_target()?;
        }
        if self.embedding.name.is_some() && self.embedding.style.is_none() && self.command != Command::Build {
            return usage("`-source-embed-name` needs `-source-embed-style`");
        }
        let needs_module = [
            ("-reflection-json", self.reflection.is_some()),
            ("-source-embed-style", self.embedding.is_wanted()),
            ("-target spirv-asm", is_assembly),
            ("--validate", self.validate),
        ];
        match needs_module.iter().find(|(_, is_given)| *is_given && self.preprocess_only) {
            Some((flag, _)) => usage(format!("`{flag}` needs a module, and `-E` makes none")),
            None => Ok(()),
        }
    }
}

fn language_by_name(file: &Path) -> Option<Language> {
    match file.extension()?.to_str()? {
        "slang" => Some(Language::Slang),
        "hlsl" | "fx" => Some(Language::Hlsl),
        "glsl" => Some(Language::Glsl),
        _ => crate::lang::is_glsl_file(file).then_some(Language::Glsl),
    }
}
