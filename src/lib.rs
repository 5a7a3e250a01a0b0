//! A compiler from the Slang shading language to Vulkan SPIR-V. If a shader compiles, Vulkan accepts it.
//!
//! ```
//! use slangish::{MemoryFiles, Options};
//!
//! let source = r#"[shader("fragment")] float4 paint() : SV_Target { return 1; }"#;
//! let files = MemoryFiles::default().with("paint.slang", source);
//! let output = slangish::compile_with(&files, &["paint.slang"], &Options::default());
//! assert!(output.diagnostics.is_empty());
//! assert_eq!(output.spirv.unwrap()[0], 0x0723_0203);
//! ```
//!
//! Compiling prints nothing and keeps no global state, so compiles can run on many threads at once.

#![warn(missing_docs)]
#![deny(unsafe_code)]
// Some flags, commands and codes are reached only through the command line.
#![cfg_attr(not(all(feature = "lsp", feature = "translate", feature = "vulkan")), allow(dead_code, unused_imports))]

mod binary;
mod bindgen;
mod cargo;
mod compile;
mod diagnostics;
#[cfg(feature = "lsp")]
mod editor;
#[allow(missing_docs, reason = "the tables are public only for the tests, through `cli`")]
mod flags;
mod interface;
mod ir;
#[doc(hidden)]
pub mod lang;
mod layout;
mod limits;
mod lower;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(feature = "manifest")]
mod manifest;
mod options;
mod passes;

mod check;
mod hir;
mod link;
mod session;
mod source;
mod spirv;
mod syntax;
#[cfg(feature = "translate")]
mod translate;
mod validate;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
pub mod reflect;
#[cfg(feature = "vulkan")]
pub mod vulkan;

use std::path::{Path, PathBuf};

#[cfg(feature = "manifest")]
pub use cargo::build_manifest;
pub use cargo::build_shaders;
pub use diagnostics::{Diagnostic, Fix, Format, Label, Location, Severity};
#[doc(hidden)]
pub use session::library_image;

pub use flags::{CommandLine, UsageError};
pub use lang::{DenormalModes, Denormals, Language, Platform, Profile, Stage};
pub use options::{
    Binding, BindingShift, BufferLayout, Conformance, DxcRules, LanguageVersion, Options, RegisterClass,
};
pub use source::{Confined, Disk, FileSystem, MemoryFiles};

/// What a compile gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The module, unless there was an error or [`Options::platform`] takes text.
    pub spirv: Option<Vec<u32>>,
    /// The module as WGSL, Metal, HLSL or GLSL, if [`Options::platform`] is one of those and there was no error.
    pub text: Option<String>,
    /// Its entry points, bindings and layouts, unless there was an error.
    pub reflection: Option<reflect::Reflection>,
    /// Errors and warnings: syntax errors first, then in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read, so that a build knows when to compile again.
    pub files: Vec<PathBuf>,
    /// Reflection in slangc's schema, if [`Options::reflection_json`] is set and there was no error.
    pub reflection_json: Option<String>,
    /// The code after [`Options::listed_pass`]. Its form may change in any release.
    pub listing: String,
}

impl Output {
    /// Whether there is a module, in either form.
    pub fn has_module(&self) -> bool {
        self.spirv.is_some() || self.text.is_some()
    }
}

/// What [`preprocess`] gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preprocessed {
    /// As far as it got, if there was an error.
    pub text: String,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

/// Compiles a file on disk.
///
/// ```
/// let output = slangish::compile("samples/lights/lights.slang", &slangish::Options::default());
/// output.diagnostics.iter().for_each(|diagnostic| eprint!("{diagnostic}"));
/// let words: Vec<u32> = output.spirv.expect("it has only a warning");
/// assert_eq!(output.reflection.unwrap().entry_points.len(), 3);
/// ```
pub fn compile(path: impl AsRef<Path>, options: &Options) -> Output {
    compile_with(&Disk, &[path], options)
}

/// Compiles one or more files into one module, reading them and all that they import through `files`.
///
/// ```
/// let files = slangish::MemoryFiles::default()
///     .with("colours.slang", "float4 sky() { return float4(0, 0.5, 1, 1); }")
///     .with("sky.slang", r#"import colours; [shader("fragment")] float4 paint() : SV_Target { return sky(); }"#);
/// let output = slangish::compile_with(&files, &["sky.slang"], &slangish::Options::default());
/// assert!(output.spirv.is_some());
/// assert_eq!(output.files.len(), 2);
/// ```
pub fn compile_with(files: &dyn FileSystem, paths: &[impl AsRef<Path>], options: &Options) -> Output {
    compile_in(None, files, paths, options)
}

/// The diagnostics of a compile, for files that need have no entry point (`slangish check`).
///
/// ```
/// let files = slangish::MemoryFiles::default().with("half.slang", "float halve(float x) { return y / 2; }");
/// let diagnostics = slangish::check(&files, &["half.slang"], &slangish::Options::default());
/// assert_eq!(diagnostics[0].message, "`y` is not declared");
/// assert_eq!(diagnostics[0].labels[0].location.start(), (1, 31));
/// ```
pub fn check(files: &dyn FileSystem, paths: &[impl AsRef<Path>], options: &Options) -> Vec<Diagnostic> {
    run(None, files, &owned(paths), options, compile::Goal::Diagnostics, |_| ()).0.diagnostics
}

/// Expands a file's macros and `#include`s (`-E`).
///
/// ```
/// let files = slangish::MemoryFiles::default().with("lamps.slang", "Lamp lamps[COUNT];");
/// let options = slangish::Options::from_flags(["-DCOUNT=4"]).unwrap();
/// assert_eq!(slangish::preprocess(&files, "lamps.slang", &options).text, "Lamp lamps[4];\n");
/// ```
pub fn preprocess(files: &dyn FileSystem, path: impl AsRef<Path>, options: &Options) -> Preprocessed {
    let path = path.as_ref();
    let language = options.language.or(lang::is_glsl_file(path).then_some(Language::Glsl));
    let arena = bumpalo::Bump::new();
    let mut context = syntax::Context::new(&arena, syntax::FrontOptions { language, ..options.front() }, files);
    let file = syntax::modules::read_input(&mut context, path);
    let text = file.map(|file| syntax::preprocessed_text(&mut context, file)).unwrap_or_default();
    let diagnostics = context.reports.finish(options.warning_levels(), &context.sources, &context.names);
    Preprocessed { text, diagnostics, files: context.sources.read.into_iter().collect() }
}

fn owned(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    paths.iter().map(|path| path.as_ref().to_owned()).collect()
}

/// Keeps the modules that it has checked, so that the next compile checks only those whose files or macros differ.
///
/// Its output is always that of [`compile`]. It may be shared among threads, and its memory is bounded.
///
/// ```
/// let compiler = slangish::Compiler::default();
/// for level in ["-O0", "-O1"] {
///     let options = slangish::Options::from_flags([level]).unwrap();
///     assert!(compiler.compile("samples/lights/lights.slang", &options).spirv.is_some());
/// }
/// ```
#[derive(Default)]
pub struct Compiler(session::Session);

impl Compiler {
    /// As [`compile`].
    pub fn compile(&self, path: impl AsRef<Path>, options: &Options) -> Output {
        self.compile_with(&Disk, &[path], options)
    }

    /// As [`compile_with`].
    pub fn compile_with(&self, files: &dyn FileSystem, paths: &[impl AsRef<Path>], options: &Options) -> Output {
        compile_in(Some(&self.0), files, paths, options)
    }
}

fn compile_in(
    session: Option<&session::Session>,
    files: &dyn FileSystem,
    paths: &[impl AsRef<Path>],
    options: &Options,
) -> Output {
    let (output, reflection) =
        run(session, files, &owned(paths), options, compile::Goal::Module, |phases| phases.reflection());
    Output { reflection: reflection.flatten().filter(|_| output.has_module()), ..output }
}

/// Runs the phases, and lets `inspect` look at what they made. A broken invariant becomes a diagnostic.
fn run<T>(
    session: Option<&session::Session>,
    files: &dyn FileSystem,
    paths: &[PathBuf],
    options: &Options,
    goal: compile::Goal,
    inspect: impl FnOnce(&mut compile::Phases<'_>) -> T,
) -> (Output, Option<T>) {
    let failure = |diagnostic| Output { diagnostics: vec![diagnostic], files: paths.to_vec(), ..Output::default() };
    let options = match options.settled() {
        Ok(settled) => settled,
        Err(fault) => return (failure(*fault), None),
    };
    if let Some(pass) = options.listed_pass.as_deref().filter(|pass| !compile::back::pass_names().contains(pass)) {
        let why = format!("there is no pass `{pass}`");
        return (failure(Diagnostic::without_place(diagnostics::Code::Unsupported, why)), None);
    }
    let options = &*options;
    let work = || {
        let raised;
        let arena = bumpalo::Bump::with_capacity(1 << 17);
        let mut phases =
            compile::run(session, syntax::Context::new(&arena, options.front(), files), options, paths, goal);
        // Rays and meshes need 1.4. Every phase may ask for the version, so they all run again.
        if options.version_may_rise && options.spirv_version < (1, 4) && phases.lacks_a_capability() {
            raised = Options { spirv_version: (1, 4), ..options.clone() };
            phases = compile::run(session, syntax::Context::new(&arena, raised.front(), files), &raised, paths, goal);
        }
        let inspected = inspect(&mut phases);
        let json = options.reflection_json.then(|| phases.reflection_json()).flatten();
        let listing = phases.product.as_mut().map(|it| std::mem::take(&mut it.listing)).unwrap_or_default();
        let syntax::Context { reports, sources, names, .. } = phases.context;
        let diagnostics = reports.finish(options.warning_levels(), &sources, &names);
        let failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        let (spirv, text) = match phases.product.filter(|_| !failed) {
            Some(product) if product.text.is_none() => (Some(product.emitted.words), None),
            product => (None, product.and_then(|it| it.text)),
        };
        (
            Output {
                spirv,
                text,
                reflection: None,
                diagnostics,
                files: sources.read.into_iter().collect(),
                reflection_json: json.filter(|_| !failed),
                listing,
            },
            Some(inspected),
        )
    };
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let shader = paths.first().map(|path| path.display().to_string()).unwrap_or_default();
        let (message, note) = compile::describe_panic(&*panic);
        let mut diagnostic = Diagnostic::without_place(diagnostics::Code::Internal, format!("{shader}: {message}"));
        diagnostic.notes.push(note.into());
        (failure(diagnostic), None)
    })
}
