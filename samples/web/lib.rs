//! The compiler as a WebAssembly module without imports. `compile.mjs` calls it.

use std::sync::Mutex;

use slangish::{MemoryFiles, Options, Platform};

/// The source, and then the answer.
static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Where the text is, after its length is set.
#[unsafe(no_mangle)]
pub extern "C" fn text(length: usize) -> *mut u8 {
    let mut text = TEXT.lock().unwrap();
    text.resize(length, 0);
    text.as_mut_ptr()
}

/// Replaces the text with its WGSL, and gives that one's length. After an error it is the diagnostics', negated.
#[unsafe(no_mangle)]
pub extern "C" fn compile() -> isize {
    let mut text = TEXT.lock().unwrap();
    let files = MemoryFiles::default().with("shader.slang", std::mem::take(&mut *text));
    let mut options = Options::default();
    options.platform = Platform::Wgsl;
    let output = slangish::compile_with(&files, &["shader.slang"], &options);
    let sign = if output.has_module() { 1 } else { -1 };
    *text = output.text.unwrap_or_else(|| output.diagnostics.iter().map(ToString::to_string).collect()).into();
    sign * text.len() as isize
}
