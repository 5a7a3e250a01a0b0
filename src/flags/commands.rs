//! The commands, and which of them a flag reaches.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Compile,
    Check,
    Explain,
    Reflect,
    Bindgen,
    Run,
    Build,
    Validate,
    Devices,
    Lsp,
    Completions,
    /// Not a command of its own: the `flags` in a build's manifest.
    Manifest,
    /// Nor is this: the flags that a host gives the library.
    Library,
}

use Command::*;

pub struct Usage {
    pub command: Command,
    pub name: &'static str,
    pub operands: &'static str,
    pub about: &'static str,
}

const fn usage(command: Command, name: &'static str, operands: &'static str, about: &'static str) -> Usage {
    Usage { command, name, operands, about }
}

pub const COMMANDS: &[Usage] = &[
    usage(Compile, "compile", "FILE...", "write FILE.spv; the word `compile` is optional"),
    usage(Check, "check", "FILE...", "give all the diagnostics, and write nothing"),
    usage(Explain, "explain", "[CODE]", "say what a diagnostic means, with examples"),
    usage(Reflect, "reflect", "FILE...", "show bindings, locations and offsets"),
    usage(Bindgen, "bindgen", "FILE...", "write Rust bindings"),
    usage(Run, "run", "FILE...", "run a compute shader, or draw a fragment shader to a PNG"),
    usage(Build, "build", "[MANIFEST]", "build every permutation in shaders.toml"),
    usage(Validate, "validate", "FILE.spv...", "build a pipeline from any module on a Vulkan device"),
    usage(Devices, "devices", "", "list the Vulkan devices"),
    usage(Lsp, "lsp", "", "serve an editor"),
    usage(Completions, "completions", "bash|zsh|fish", "print a shell's completions"),
];

impl Command {
    pub fn named(name: &str) -> Option<Command> {
        COMMANDS.iter().find(|it| it.name == name).map(|it| it.command)
    }

    fn usage(self) -> Option<&'static Usage> {
        COMMANDS.iter().find(|it| it.command == self)
    }

    /// As in "`check` doesn't take it".
    pub fn in_words(self) -> String {
        match self.usage() {
            Some(usage) => format!("`{}`", usage.name),
            None if self == Manifest => "a manifest".into(),
            None => "the library".into(),
        }
    }

    pub(super) fn most_operands(self) -> usize {
        match self.usage().map(|it| it.operands) {
            Some("") => 0,
            Some(operands) if !operands.ends_with("...") => 1,
            _ => usize::MAX,
        }
    }
}

/// The commands that take a flag. Any other refuses it.
#[derive(Clone, Copy)]
pub struct Reach {
    pub heeded_by: &'static [Command],
    /// These take it and show no effect, for the reason in `why`.
    pub moot_for: &'static [Command],
    pub why: &'static str,
    /// Whether `build` hands it on to each shader.
    pub is_per_shader: bool,
}

impl Reach {
    pub const fn only(heeded_by: &'static [Command]) -> Reach {
        Reach { heeded_by, moot_for: &[], why: "", is_per_shader: false }
    }

    const fn shaders(heeded_by: &'static [Command]) -> Reach {
        Reach { is_per_shader: true, ..Reach::only(heeded_by) }
    }

    const fn moot(self, moot_for: &'static [Command], why: &'static str) -> Reach {
        Reach { moot_for, why, ..self }
    }

    /// For a flag whose value is checked, though each that passes gives the same.
    pub const fn moot_throughout(self, why: &'static str) -> Reach {
        Reach::only(&[]).moot(self.heeded_by, why)
    }

    pub const EVERY: Reach =
        Reach::only(&[Compile, Check, Explain, Reflect, Bindgen, Run, Build, Validate, Devices, Lsp, Completions]);

    /// What a shader means, and so which diagnostics it gets.
    pub const MEANING: Reach = Reach::shaders(&[Compile, Check, Reflect, Bindgen, Run, Build, Manifest, Library]);

    /// What can only be said of one shader.
    pub const ONE_SHADER: Reach = Reach::only(&[Compile, Check, Reflect, Bindgen, Run, Manifest, Library]);

    /// What prints something of its own, which a build has no place for.
    pub const ONE_COMPILE: Reach = Reach::only(&[Compile, Check, Reflect, Bindgen, Run, Library]);

    /// Only the module's words.
    pub const MODULE: Reach = Reach::shaders(&[Compile, Bindgen, Build, Manifest, Library])
        .moot(&[Check, Reflect, Run], "the module is made as `compile` makes it, but is not written");

    /// The module's words, and what a device makes of them.
    pub const RESULTS: Reach =
        Reach::shaders(&[Compile, Bindgen, Run, Build, Manifest, Library]).moot(&[Check, Reflect], Reach::MODULE.why);

    /// The module's words, and the names or the needs that `reflect` shows.
    pub const NAMES: Reach =
        Reach::shaders(&[Compile, Reflect, Bindgen, Build, Manifest, Library]).moot(&[Check, Run], Reach::MODULE.why);

    /// The form of the file that holds the module.
    pub const FILE: Reach = Reach::shaders(&[Compile, Build, Manifest]);

    pub const TARGET: Reach = Reach::shaders(&[Compile, Check, Reflect, Bindgen, Build, Manifest, Library])
        .moot(&[Run], "`spirv` is its only target");

    /// Only Rust bindings.
    pub const BINDINGS: Reach =
        Reach::only(&[Bindgen, Library]).moot(&[Manifest], "it is for `build_manifest`, which writes bindings");

    /// How diagnostics are drawn.
    pub const STYLE: Reach = Reach::only(&[Compile, Check, Reflect, Bindgen, Run, Build, Validate, Manifest]);

    pub const VALIDATION: Reach =
        Reach::only(&[Compile, Check, Reflect, Bindgen]).moot(&[Run, Validate], "it always validates");
}
