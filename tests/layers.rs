//! A folder or a top-level file may use only what its row names. docs/architecture.md gives the reasons.

use std::path::Path;

use regex::Regex;

/// Every row may use these, if it comes after them.
const SHARED: [&str; 4] = ["limits", "source", "diagnostics", "lang"];

#[rustfmt::skip]
const ROWS: &[(&str, &[&str])] = &[
    ("limits", &[]),
    ("source", &[]),
    ("diagnostics", &[]),
    ("lang", &[]),
    ("options", &["layout"]),
    ("syntax", &[]),
    ("hir", &[]),
    ("check", &["syntax", "hir"]),
    ("link", &["hir"]),
    ("ir", &[]),
    ("layout", &["ir"]),
    ("lower", &["hir", "link", "ir", "layout"]),
    ("interface", &["ir", "layout"]),
    ("validate", &["ir", "layout", "interface"]),
    ("passes", &["ir", "layout", "interface", "validate"]),
    ("spirv", &["ir", "layout", "interface", "passes"]),
    ("translate", &["ir", "layout", "interface"]),
    ("binary", &["spirv"]),
    ("reflect", &["ir", "layout", "interface", "spirv", "binary"]),
    ("bindgen", &["ir", "reflect"]),
    ("session", &["syntax", "hir", "check"]),
    ("compile", &["options", "syntax", "hir", "check", "link", "ir", "layout", "lower", "interface", "passes", "validate", "spirv", "translate", "reflect", "bindgen", "session"]),
    ("flags", &["options", "syntax", "compile"]),
    ("manifest", &["syntax", "flags"]),
    ("cargo", &["syntax", "reflect", "bindgen", "session", "compile", "flags", "manifest"]),
    ("editor", &["syntax", "hir", "check", "link", "reflect", "session", "compile"]),
    ("vulkan", &["reflect", "binary"]),
    ("lsp", &["options", "syntax", "session", "compile", "flags", "manifest", "editor"]),
    ("cli", &["options", "syntax", "reflect", "bindgen", "session", "compile", "flags", "manifest", "spirv", "binary", "vulkan", "lsp"]),
    ("capi", &[]),
];

/// They gather the others.
const ROOTS: [&str; 3] = ["lib", "main", "fuzzing"];

fn faults_in(path: &Path, allowed: &[&str], faults: &mut Vec<String>) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| faults_in(&entry.unwrap().path(), allowed, faults));
    }
    let text = std::fs::read_to_string(path).unwrap();
    for used in Regex::new(r"crate::(\w+)").unwrap().captures_iter(&text) {
        if ROWS.iter().any(|row| row.0 == &used[1]) && !allowed.contains(&&used[1]) {
            faults.push(format!("{} uses `{}`", path.display(), &used[1]));
        }
    }
}

#[test]
fn each_part_uses_only_what_its_row_names() {
    let mut faults = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ROOTS.contains(&name) {
            continue;
        }
        let place = ROWS.iter().position(|row| row.0 == name).unwrap_or_else(|| panic!("`{name}` has no row"));
        let allowed = [&SHARED[..place.min(SHARED.len())], ROWS[place].1, &[name]].concat();
        faults_in(&path, &allowed, &mut faults);
    }
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
