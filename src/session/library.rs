//! The standard library, which is checked once and kept in `stdlib/library.image`.

use std::sync::LazyLock;

use super::loader::check;
use crate::diagnostics::{Remarks, Reports};
use crate::hir::image::{Image, freeze};
use crate::hir::{Import, LIBRARY, Origin, Program};
use crate::source::{Extent, LIBRARY_STAMP, SourceFile};
use crate::syntax::Context;
use crate::syntax::modules::Scanned;
use crate::{Diagnostic, MemoryFiles};

/// The stamp, the lengths of Slang's image and GLSL's, and then those and HLSL's.
static STORED: &[u8] = include_bytes!("../../stdlib/library.image");

/// A stale image is never used: the library is then checked from its text, which is slow but right.
static IMAGES: LazyLock<[Image; 3]> = LazyLock::new(|| {
    stored().unwrap_or_else(|| check_library().unwrap_or_else(|faults| panic!("the library is wrong: {}", faults[0])))
});

fn stored() -> Option<[Image; 3]> {
    let (first, rest) = STORED.strip_prefix(&LIBRARY_STAMP.to_le_bytes())?.split_first_chunk()?;
    let (second, images) = rest.split_first_chunk()?;
    let (slang, others) = images.split_at(u32::from_le_bytes(*first) as usize);
    let (glsl, hlsl) = others.split_at(u32::from_le_bytes(*second) as usize);
    Some([slang, glsl, hlsl].map(Image::new))
}

/// The other parts import Slang's.
fn origin(program: &Program<'_>) -> Origin {
    let imports = program.modules().take(1).map(|_| Import { module: LIBRARY, is_exported: false, file: 0 }).collect();
    Origin { extent: Extent::LIBRARY, imports, ..Origin::default() }
}

pub fn add_library(program: &mut Program<'_>, reports: &mut Reports) {
    for image in &*IMAGES {
        program.thaw(origin(program), image.clone(), reports);
    }
}

fn check_library() -> Result<[Image; 3], Vec<Diagnostic>> {
    let (arena, files) = (bumpalo::Bump::new(), MemoryFiles::default());
    let mut context = Context::new(&arena, crate::syntax::FrontOptions::PLAIN, &files);
    let mut program = Program::new(&arena, context.names.clone());
    let part_of = |file: &SourceFile| ["stdlib/glsl", "stdlib/hlsl"].iter().position(|it| file.path.starts_with(it));
    let modules = [None, Some(0), Some(1)].map(|part| {
        let files: Vec<_> = context.sources.library().iter().filter(|it| part_of(it) == part).cloned().collect();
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
    let [slang, glsl, hlsl] = check_library()?;
    let lengths = [&slang, &glsl].map(|image| (image.bytes().len() as u32).to_le_bytes());
    Ok([&LIBRARY_STAMP.to_le_bytes()[..], lengths.as_flattened(), slang.bytes(), glsl.bytes(), hlsl.bytes()].concat())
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
