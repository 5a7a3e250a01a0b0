//! The standard library, which is checked once and kept in `stdlib/library.image`.

use std::sync::{Arc, LazyLock};

use super::loader::check;
use crate::diagnostics::{Remarks, Reports};
use crate::hir::image::{Image, freeze};
use crate::hir::{Import, LIBRARY, Origin, Program};
use crate::source::{Extent, LIBRARY_STAMP, SourceFile};
use crate::syntax::Context;
use crate::syntax::modules::Scanned;
use crate::{Diagnostic, MemoryFiles};

/// The stamp, the length of Slang's image, and then that and GLSL's.
static STORED: &[u8] = include_bytes!("../../stdlib/library.image");

/// A stale image is never used: the library is then checked from its text, which is slow but right.
static IMAGES: LazyLock<[Image; 2]> = LazyLock::new(|| {
    stored().unwrap_or_else(|| check_library().unwrap_or_else(|faults| panic!("the library is wrong: {}", faults[0])))
});

fn stored() -> Option<[Image; 2]> {
    let (length, images) = STORED.strip_prefix(&LIBRARY_STAMP.to_le_bytes())?.split_first_chunk()?;
    let (slang, glsl) = images.split_at(u32::from_le_bytes(*length) as usize);
    Some([Image::new(slang), Image::new(glsl)])
}

/// Each part imports those before it.
fn origin(program: &Program<'_>) -> Origin {
    let imports = program.modules().take(1).map(|_| Import { module: LIBRARY, is_exported: false, file: 0 }).collect();
    Origin { extent: Extent::LIBRARY, imports, ..Origin::default() }
}

pub fn add_library(program: &mut Program<'_>, reports: &mut Reports) {
    for image in &*IMAGES {
        program.thaw(origin(program), image.clone(), reports);
    }
}

fn check_library() -> Result<[Image; 2], Vec<Diagnostic>> {
    let (arena, files) = (bumpalo::Bump::new(), MemoryFiles::default());
    let mut context = Context::new(&arena, crate::syntax::FrontOptions::PLAIN, &files);
    let mut program = Program::new(&arena, context.names.clone());
    let is_glsl = |file: &Arc<SourceFile>| file.path.starts_with("stdlib/glsl");
    let (glsl, slang): (Vec<_>, Vec<_>) = context.sources.library().iter().cloned().partition(is_glsl);
    let modules = [slang, glsl].map(|files| {
        let scanned = Scanned::of_library(&mut context, &files);
        let origin = origin(&program);
        check(&mut program, &mut context, scanned, origin, &mut None)
    });
    if !context.reports.list.is_empty() {
        return Err(context.reports.finish(Default::default(), &context.sources, &context.names));
    }
    Ok(modules.map(|module| freeze(&program, module, &Remarks::default())))
}

/// What `stdlib/library.image` must hold.
pub fn library_image() -> Result<Vec<u8>, Vec<Diagnostic>> {
    let [slang, glsl] = check_library()?;
    let length = slang.bytes().len() as u32;
    Ok([&LIBRARY_STAMP.to_le_bytes()[..], &length.to_le_bytes(), slang.bytes(), glsl.bytes()].concat())
}

#[test]
fn the_library_declares_all_that_the_compiler_names() {
    let (arena, files) = (bumpalo::Bump::new(), MemoryFiles::default());
    let mut context = Context::new(&arena, crate::syntax::FrontOptions::PLAIN, &files);
    let mut program = Program::new(&arena, context.names.clone());
    add_library(&mut program, &mut context.reports);
    for &known in crate::hir::Known::ALL {
        let is_declared = program.library_decls(known.name()).any(|decl| program[decl].known == Some(known));
        assert!(is_declared, "the library has no `{}`", known.name());
    }
}
