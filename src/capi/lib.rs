//! The compiler as a C library. `include/slangish.h` is generated from this, with its comments.

#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod files;
mod output;
mod request;

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use files::*;
pub use output::*;
pub use request::*;

/// Keeps the modules that it has checked, to make later compiles quicker. Any number of threads may use one at once.
pub struct SlangishCompiler(slangish::Compiler);

// C can't check the promise above.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<SlangishCompiler>();
};

/// The library's version, such as `0.1.0`. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn slangish_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Makes a compiler, to be freed with `slangish_compiler_free`.
#[unsafe(no_mangle)]
pub extern "C" fn slangish_compiler_new() -> *mut SlangishCompiler {
    Box::into_raw(Box::new(SlangishCompiler(slangish::Compiler::default())))
}

/// Frees a compiler. Its outputs stay valid.
///
/// # Safety
///
/// `compiler` is null, or is from `slangish_compiler_new` and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slangish_compiler_free(compiler: *mut SlangishCompiler) {
    if !compiler.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(compiler) });
    }
}

/// Compiles one module. The output is never null, and is to be freed with `slangish_output_free`.
///
/// With a null `compiler`, nothing is kept between compiles. The calling thread needs 2 MB of stack.
///
/// # Safety
///
/// Each pointer, here and in the request, is null or stays valid throughout the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slangish_compile(
    compiler: *const SlangishCompiler,
    request: *const SlangishRequest,
) -> *const SlangishOutput {
    // SAFETY: the caller vouches for both.
    let (compiler, request) = unsafe { (compiler.as_ref(), request.as_ref()) };
    guarded(|| {
        let request = request.ok_or("the request is null")?;
        // SAFETY: the caller vouches for its pointers.
        let line = unsafe { request.command_line() }?;
        let files = request.files();
        Ok(match compiler {
            Some(compiler) => compiler.0.compile_with(&*files, &line.inputs, &line.options),
            None => slangish::compile_with(&*files, &line.inputs, &line.options),
        })
    })
}

/// A panic that reached the caller would end its process.
fn guarded(compile: impl FnOnce() -> Result<slangish::Output, String>) -> *const SlangishOutput {
    let work = || compile().map_or_else(|why| Owner::failure("usage", &why), Owner::of);
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Owner::failure("internal", "internal compiler error; please report it with the shader"))
        .into_raw()
}

#[test]
fn a_panic_becomes_a_diagnostic() {
    let output = guarded(|| panic!("out of step"));
    // SAFETY: the output is live until it is freed here.
    unsafe {
        assert!((*output).words.is_null());
        assert_eq!(std::ffi::CStr::from_ptr((*(*output).diagnostics).name), c"internal");
        slangish_output_free(output);
    }
}
