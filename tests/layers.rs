//! A phase may use only the phases before it.

use std::path::Path;

const LAYERS: [&str; 17] = [
    "source",
    "diagnostics",
    "lang",
    "syntax",
    "check",
    "ir",
    "layout",
    "lower",
    "passes",
    "interface",
    "spirv",
    "reflect",
    "bindgen",
    "editor",
    "vulkan",
    "lsp",
    "cli",
];

fn check(folder: &Path, later: &[&str]) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check(&path, later);
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        for layer in later {
            assert!(!text.contains(&format!("crate::{layer}")), "{} uses `{layer}`", path.display());
        }
    }
}

#[test]
fn no_phase_uses_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer), &LAYERS[index + 1..]);
    }
}
