//! Ways in to the private readers, for `.ci/fuzz`. Only `cargo fuzz` builds this.

use crate::{MemoryFiles, Options, syntax};

/// Preprocesses a file that may include itself, and draws what is reported.
pub fn preprocess(text: &[u8]) {
    let arena = bumpalo::Bump::new();
    let options = Options::default();
    let files = MemoryFiles::default().with("a", text);
    let mut context = syntax::Context::new(&arena, options.front(), &files);
    if let Some(file) = syntax::modules::read_input(&mut context, "a".as_ref()) {
        syntax::preprocessed_text(&mut context, file);
    }
    context
        .reports
        .finish(options.warning_levels(), &context.sources, &context.names)
        .iter()
        .for_each(|it| drop(it.to_string()));
}

/// Plans a build.
pub fn manifest(text: &str) {
    _ = crate::manifest::plan(text, 1);
}

/// Reads a module as `validate` does before it goes to a device.
pub fn read_module(words: &[u32]) {
    _ = crate::binary::module::Module::read(words);
}
