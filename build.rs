//! Generates the parser, lists the library's files, and stamps what the library's image depends on.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new().emit_rerun_directives(true).set_in_dir("grammar").set_out_dir(&out).process()?;
    // Relocating a position-independent executable at start-up takes a tenth of a small compile, and loading the
    // unwinder as a shared library a thirtieth.
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-l:libgcc_eh.a,--pop-state");
    }

    let library = files("stdlib", "slang")?;
    let mut code = String::from("pub static LIBRARY_FILES: &[(&str, &str)] = &[\n");
    for path in &library {
        writeln!(code, "({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")?;
    }
    // An image holds the library's text as the data of `hir`, with the words of `lang`.
    let mut stamp = Xxh3Default::new();
    for path in [library, files("src/hir", "rs")?, files("src/lang", "rs")?].concat() {
        stamp.update(path.as_bytes());
        stamp.update(&fs::read(path)?);
    }
    writeln!(code, "];\npub const LIBRARY_STAMP: u64 = {:#x};", stamp.digest())?;
    Ok(fs::write(out.join("library.rs"), code)?)
}

/// Sorted, and with forward slashes.
fn files(folder: &str, extension: &str) -> walkdir::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == extension) {
            paths.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    paths.sort();
    Ok(paths)
}
