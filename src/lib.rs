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
// Reflection, preprocessing alone and some codes are reached only through the command line.
#![cfg_attr(not(all(feature = "lsp", feature = "vulkan")), allow(dead_code, unused_imports))]

mod bindgen;
mod cargo;
mod compile;
mod diagnostics;
#[cfg(feature = "lsp")]
mod editor;
mod interface;
mod ir;
#[doc(hidden)]
pub mod lang;
mod layout;
mod limits;
mod lower;
#[cfg(feature = "lsp")]
mod lsp;
mod options;
mod passes;

mod check;
mod hir;
mod link;
mod session;
mod source;
mod spirv;
mod syntax;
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

pub use cargo::build_shaders;
pub use diagnostics::{Diagnostic, Fix, Format, Label, Location, Severity};
#[doc(hidden)]
pub use session::library_image;

pub use lang::{Language, Stage};
pub use options::{BufferLayout, Conformance, Options};
pub use source::{Confined, Disk, FileSystem, MemoryFiles};

/// What a compile gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The module, unless there was an error.
    pub spirv: Option<Vec<u32>>,
    /// Its entry points, bindings and layouts, unless there was an error.
    pub reflection: Option<reflect::Reflection>,
    /// Errors and warnings: syntax errors first, then in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Every file that was read, so that a build knows when to compile again.
    pub files: Vec<PathBuf>,
}

/// Compiles a file on disk.
pub fn compile(path: impl AsRef<Path>, options: &Options) -> Output {
    compile_with(&Disk, &[path], options)
}

/// Compiles one or more files into one module, reading them and all that they import through `files`.
pub fn compile_with(files: &dyn FileSystem, paths: &[impl AsRef<Path>], options: &Options) -> Output {
    compile_in(None, files, paths, options)
}

/// Keeps the modules that it has checked, so that the next compile checks only those whose files or macros differ.
///
/// Its output is always that of [`compile`]. It may be shared among threads, and its memory is bounded.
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
    let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    let (output, reflection) =
        run(session, files, &paths, options, compile::Goal::Module, |phases| phases.reflection());
    Output { reflection: reflection.flatten().filter(|_| output.spirv.is_some()), ..output }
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
    let failure =
        |diagnostic| Output { spirv: None, reflection: None, diagnostics: vec![diagnostic], files: paths.to_vec() };
    let options = match options.settled() {
        Ok(settled) => settled,
        Err(why) => return (failure(Diagnostic::without_place(diagnostics::Code::Capability, why)), None),
    };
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
        let syntax::Context { reports, sources, names, .. } = phases.context;
        let diagnostics = reports.finish(options.warning_levels(), &sources, &names);
        let failed = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
        (
            Output {
                spirv: phases.product.filter(|_| !failed).map(|it| it.words),
                reflection: None,
                diagnostics,
                files: sources.read.into_iter().collect(),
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
