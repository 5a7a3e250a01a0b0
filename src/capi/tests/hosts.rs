//! Builds the programs in `hosts/` and the manual's with CMake, under AddressSanitizer, and runs them.

use std::io::Write;
use std::path::Path;
use std::process::Command;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {said}");
    said
}

/// The first block of code in that language.
fn from_the_manual(language: &str) -> &'static str {
    let start = include_str!("../../../docs/c.md").split_once(&format!("```{language}\n")).unwrap().1;
    start.split_once("```").unwrap().0
}

#[test]
fn programs_in_c_and_cpp_use_both_libraries() {
    if let Some(missing) = ["cmake", "ninja"].iter().find(|it| Command::new(it).arg("--version").output().is_err()) {
        assert!(std::env::var_os("SLANGISH_SKIP_NOTHING").is_none(), "{missing} is not installed");
        _ = writeln!(std::io::stderr(), "skipped: hosts: {missing} is not installed");
        return;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c hosts");
    _ = std::fs::remove_dir_all(&folder);
    let manual = folder.join("manual");
    std::fs::create_dir_all(&manual).unwrap();
    for (name, language) in [("CMakeLists.txt", "cmake"), ("main.c", "c"), ("scale.slang", "slang")] {
        std::fs::write(manual.join(name), from_the_manual(language)).unwrap();
    }

    // Cargo leaves the libraries beside the tests.
    let this = std::env::current_exe().unwrap();
    let paths = [("slangish_DIR", root), ("SLANGISH_LIBRARY_DIR", this.parent().unwrap()), ("MANUAL", &manual)];
    let defines = paths.map(|(name, path)| format!("-D{name}={}", path.display()));
    run(Command::new("cmake")
        .args(["-GNinja", "-Bout"])
        .arg(root.join("tests/hosts"))
        .args(defines)
        .current_dir(&folder));
    run(Command::new("ninja").current_dir(folder.join("out")));

    for program in ["c_static", "c_shared", "cpp_static", "cpp_shared"] {
        assert_eq!(run(Command::new(folder.join("out").join(program)).current_dir(&folder)), "passed\n");
    }
    assert!(run(Command::new(folder.join("out/manual/game")).current_dir(&manual)).ends_with(" words\n"));
    std::fs::remove_dir_all(folder).unwrap();
}
