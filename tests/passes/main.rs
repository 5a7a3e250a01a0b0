//! The IR after each pass that a shader here names, against the snapshot beside it. `SLANGISH_RENEW=1` writes them afresh.

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};

fn words_after<'t>(text: &'t str, key: &'static str) -> impl Iterator<Item = &'t str> {
    text.lines().filter_map(move |line| line.strip_prefix(key)).flat_map(str::split_whitespace)
}

fn listing(shader: &Path) -> Result<String, Failed> {
    let text = std::fs::read_to_string(shader)?;
    let mut listing = String::new();
    for pass in words_after(&text, "// after:") {
        let mut arguments = vec!["compile", shader.to_str().unwrap(), "-o", "-", "-dump-ir-after", pass];
        arguments.extend(words_after(&text, "// args:"));
        let output = support::slangish(shader.parent().unwrap(), &arguments);
        let printed = String::from_utf8(output.stderr)?;
        if !output.status.success() || !printed.starts_with("// after") {
            return Err(format!("no listing after `{pass}`: {printed}").into());
        }
        listing += &printed;
    }
    Ok(listing)
}

fn check(shader: &Path) -> Result<(), Failed> {
    let snapshot = shader.with_extension("ir");
    let found = listing(shader)?;
    if std::env::var_os("SLANGISH_RENEW").is_some() {
        return Ok(std::fs::write(snapshot, found)?);
    }
    if std::fs::read_to_string(snapshot)?.lines().ne(found.lines()) {
        return Err(format!("the snapshot differs; if this is right, run with SLANGISH_RENEW=1:\n{found}").into());
    }
    Ok(())
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes");
    let mut trials = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|it| it != "ir" && it != "rs") {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            trials.push(Trial::test(name, move || check(&path)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
