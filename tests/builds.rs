//! `slangish build`, build scripts and the CMake function.

mod support;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const LIT: &str = r#"import common;
[shader("fragment")] float4 paint(float4 colour : COLOR) : SV_Target
{
#ifdef FOG
    colour *= 0.5;
#endif
    return graded(colour) * QUALITY;
}"#;
const COMMON: &str = "float4 graded<T : IFloat>(vector<T, 4> colour) { return 1; }\nfloat4 graded(float4 colour) { return sqrt(colour); }";
const SKY: &str = r#"[shader("fragment")] float4 paint() : SV_Target { return 1; }"#;
const MANIFEST: &str = r#"flags = ["-I", "include", "-g"]
[[shader]]
file = "lit.slang"
defines = { QUALITY = [1, 2, 3], FOG = [true, false] }
[[shader]]
file = "sky.slang"
"#;

fn project(manifest: &str) -> tempfile::TempDir {
    support::folder(&[
        ("lit.slang", LIT),
        ("include/common.slang", COMMON),
        ("sky.slang", SKY),
        ("shaders.toml", manifest),
    ])
}

fn build(folder: &Path, flags: &[&str]) -> String {
    let output = support::slangish(folder, &[&["build"], flags].concat());
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert_eq!(output.status.success(), text.ends_with(" 0 failed\n"), "{text}");
    text
}

fn outputs(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = folder.join("spirv").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let modules = paths.filter(|path| path.extension().unwrap() == "spv");
    modules.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), std::fs::read(path).unwrap())).collect()
}

#[test]
fn a_build_redoes_only_what_changed_and_carries_on_past_a_failure() {
    let folder = project(MANIFEST);
    let (root, write) = (folder.path(), |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap());
    assert_eq!(build(root, &[]), "7 built, 0 up to date, 0 failed\n");
    write("sky.slang", SKY);
    assert_eq!(build(root, &[]), "0 built, 7 up to date, 0 failed\n");
    std::fs::remove_file(root.join("spirv/lit-FOG_1-QUALITY_2.spv")).unwrap();
    assert_eq!(build(root, &[]), "1 built, 6 up to date, 0 failed\n");

    // It hides the one in `include`, and its mistake is in a function that nothing uses.
    let before = outputs(root);
    write("common.slang", &format!("{COMMON} void unused() {{ missing(); }}"));
    write("sky.slang", &SKY.replace('1', "0"));
    let text = build(root, &[]);
    assert!(
        text.ends_with("1 built, 0 up to date, 6 failed\n") && text.matches("is not declared").count() == 1,
        "{text}"
    );
    assert_eq!(outputs(root)["lit-QUALITY_1.spv"], before["lit-QUALITY_1.spv"]);
}

#[test]
fn outputs_are_the_same_in_any_folder_on_any_number_of_threads() {
    let [first, second] =
        [MANIFEST.into(), format!("\u{feff}# café\n{MANIFEST}").replace('\n', "\r\n")].map(|it: String| project(&it));
    build(first.path(), &["-j", "1"]);
    build(Path::new("/"), &[second.path().join("shaders.toml").to_str().unwrap(), "-j", "4"]);
    assert_eq!(outputs(first.path()), outputs(second.path()));
    let alone = support::slangish(first.path(), &["lit.slang", "-Iinclude", "-g", "-DQUALITY=3", "-o", "-"]);
    assert_eq!(alone.stdout, outputs(first.path())["lit-QUALITY_3.spv"]);
}

#[test]
fn flags_on_the_command_line_come_after_the_manifest_s() {
    let folder = project("[[shader]]\nfile = 'lit.slang'\nflags = ['-g']\ndefines = { QUALITY = 1, FOG = [true] }");
    let flags = ["-I", ".", "-DQUALITY=7", "-g0"];
    let summary = build(&folder.path().join("include"), &[&["../shaders.toml", "-j1"], &flags[..]].concat());
    assert_eq!(summary, "1 built, 0 up to date, 0 failed\n");
    let alone = support::slangish(folder.path(), &["lit.slang", "-Iinclude", "-DQUALITY=7", "-DFOG", "-o", "-"]);
    assert_eq!(alone.stdout, outputs(folder.path())["lit-FOG_1.spv"]);
    assert!(build(folder.path(), &["-DFOG=0"]).contains("all the same"));
    build(folder.path(), &["-Iinclude", "-source-embed-style", "u32"]);
    assert!(std::fs::read_to_string(folder.path().join("spirv/lit-FOG_1.spv.h")).unwrap().contains("uint32_t"));
}

#[test]
fn a_wrong_manifest_is_pointed_at() {
    let many = format!("[{}]", ["1"; 999].join(","));
    for (from, to, wanted) in [
        ("file = \"sky", "fiel = \"sky", "6:1: error[E0005]: unknown field `fiel`"),
        ("\"-g\"", "\"-gg\"", "1:27: error[E0005]: the flag `-gg` is not supported"),
        ("[1, 2, 3]", "[1, 1]", "two outputs are called"),
        ("[1, 2, 3]", "[]", "this list is empty"),
        ("file = \"sky", "file\u{a0}= \"sky", "6:5: error[E0100]: a non-breaking space"),
        ("\"-g\"", "“-g”", "a curly quote"),
        ("\"-g\"", "\"--deny=lossy\"", "no warning called `lossy`"),
        ("[1, 2, 3]", &format!("{many}, MORE = {many}"), "too many permutations"),
    ] {
        let text = build(project(&MANIFEST.replace(from, to)).path(), &["--diagnostic-format", "short"]);
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn with_cmake_touching_an_import_rebuilds_just_its_users() {
    let (Some(mut cmake), Some(mut ninja)) = (support::program("cmake", "cmake"), support::program("cmake", "ninja"))
    else {
        return;
    };
    let folder = project("");
    let lists = format!(
        "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\ninclude(\"{}/samples/cmake/Slangish.cmake\")
        slangish_add_shaders(shaders SOURCES lit.slang sky.slang INCLUDE_DIRECTORIES include DEFINES QUALITY=2)",
        env!("CARGO_MANIFEST_DIR")
    );
    std::fs::write(folder.path().join("CMakeLists.txt"), lists).unwrap();
    let configured =
        cmake.args(["-GNinja", "-Bout", concat!("-DSLANGISH_EXECUTABLE=", env!("CARGO_BIN_EXE_slangish"))]);
    assert!(configured.current_dir(&folder).output().unwrap().status.success());
    ninja.current_dir(folder.path().join("out"));
    let mut compiled = || {
        let text = String::from_utf8(ninja.output().unwrap().stdout).unwrap();
        ["lit", "sky"].map(|name| text.contains(&format!("Compiling shader {name}")))
    };
    assert_eq!([compiled(), compiled()], [[true, true], [false, false]]);
    let common = std::fs::File::options().append(true).open(folder.path().join("include/common.slang")).unwrap();
    common.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(2)).unwrap();
    assert_eq!(compiled(), [true, false]);
}

#[test]
fn a_manifest_as_people_save_it_builds_the_same() {
    let (clean, saved) =
        (project(MANIFEST), project(&format!("\u{feff}# café\n{}", MANIFEST.trim_end()).replace('\n', "\r\n")));
    [&clean, &saved].into_iter().for_each(|folder| drop(build(folder.path(), &[])));
    assert_eq!((outputs(saved.path()).len(), outputs(saved.path())), (7, outputs(clean.path())));
}

#[test]
fn a_glsl_pair_is_one_module() {
    let folder = support::folder(&[
        ("shaders.toml", "[[shader]]\nfile = 'a.vert'\nwith = ['a.frag']\nname = 'pair'"),
        ("a.vert", "#version 330\nout vec4 tint; void main() { gl_Position = tint = vec4(1); }"),
        ("a.frag", "#version 330\nin vec4 tint; out vec4 colour; void main() { colour = tint; }"),
    ]);
    build(folder.path(), &[]);
    let module = rspirv::dr::load_bytes(&outputs(folder.path())["pair.spv"]).unwrap();
    assert_eq!(module.entry_points.len(), 2);
}

#[test]
fn a_build_script_keeps_the_modules_of_each_call_and_none_of_an_earlier_run() {
    // The test runs itself again as the script.
    if std::env::var_os("IS_BUILD_SCRIPT").is_some() {
        return ["day", "night"].into_iter().for_each(|folder| slangish::build_shaders(folder, &Default::default()));
    }
    let files =
        [("day/sky.slang", SKY), ("night/sky.slang", SKY), ("night/moon.slang", SKY), ("shaders.rs", "pub mod old {")];
    let folder = support::folder(&files);
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.arg("a_build_script_keeps").env("IS_BUILD_SCRIPT", "1").env("OUT_DIR", folder.path()).current_dir(&folder);
    assert!(script.output().unwrap().status.success());
    let code = std::fs::read_to_string(folder.path().join("shaders.rs")).unwrap();
    let modules: Vec<_> = code.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(" {")).collect();
    assert_eq!(modules, ["sky", "moon", "sky_2"]);
}

/// Runs `build_manifest` from the folder above the manifest, and gives what it told cargo.
fn build_from_a_script(folder: &Path) -> String {
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.args(["a_build_script_picks", "--nocapture"]).current_dir(folder.parent().unwrap());
    script.env("SCRIPTS_MANIFEST", Path::new(folder.file_name().unwrap()).join("shaders.toml")).env("OUT_DIR", folder);
    String::from_utf8(script.output().unwrap().stdout).unwrap()
}

#[test]
fn a_build_script_picks_the_modules_that_the_command_builds() {
    // The test runs itself again as the script.
    if let Some(manifest) = std::env::var_os("SCRIPTS_MANIFEST") {
        return slangish::build_manifest(manifest);
    }
    let sparse = r#"[[shader]]
        file = "lit.slang"
        name = "type"
        defines = { QUALITY = 4 }
        sets = [{}, { FOG = true }, { QUALITY = [-1, 0.5, "float(7)"] }, { OPTION = ["self", ""] }]"#;
    let program = r#"#![deny(warnings)]
        #![forbid(unsafe_code)]
        include!("shaders.rs");
        fn is_file(words: &[u32], name: &str) {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            assert!(bytes == std::fs::read(format!("spirv/{name}.spv")).unwrap(), "{name}");
        }
        fn main() {
            is_file(sky::SPIRV, "sky");
            is_file(lit::Permutation { fog: true, quality: lit::Quality::_2 }.spirv(), "lit-FOG_1-QUALITY_2");
            is_file(lit::Permutation { fog: false, quality: lit::Quality::_3 }.spirv(), "lit-QUALITY_3");
            assert_eq!((lit::Permutation::ALL.len(), lit_fog_1_quality_2::entry_points::paint::NAME), (6, "main"));

            use type_::{Option_2, Permutation, Quality};
            let pick = |fog, quality| Permutation { fog, quality, option: Option_2::Undefined }.spirv();
            is_file(pick(false, Quality::_4).unwrap(), "type");
            is_file(type_plain::SPIRV, "type");
            is_file(pick(true, Quality::_4).unwrap(), "type-FOG_1");
            is_file(pick(false, Quality::Minus1).unwrap(), "type-QUALITY_-1");
            is_file(pick(false, Quality::_0_5).unwrap(), "type-QUALITY_0.5");
            assert_eq!((pick(true, Quality::Float7), Permutation::ALL.len()), (None, 7));
        }"#;
    let folder = project(&format!("{MANIFEST}{sparse}"));
    std::fs::write(folder.path().join("main.rs"), program).unwrap();
    build(folder.path(), &[]);
    let told = build_from_a_script(folder.path());
    let watched = told.lines().filter_map(|line| Some(line.split_once("cargo::rerun-if-changed=")?.1));
    assert_eq!(watched.filter(|file| folder.path().with_file_name(file).is_file()).count(), 4, "{told}");
    for (program, arguments) in
        [("rustc".into(), &["--edition=2024", "main.rs"][..]), (folder.path().join("main"), &[])]
    {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    std::fs::write(folder.path().join("lit.slang"), LIT.replace("0.5", "mist")).unwrap();
    let told = build_from_a_script(folder.path());
    assert_eq!(told.matches("cargo::error=error[E0200]").count(), 1, "{told}");
    assert!(told.contains("while building `lit-FOG_1-QUALITY_1`"), "{told}");
    std::fs::write(folder.path().join("shaders.toml"), "[[shader]]").unwrap();
    assert!(build_from_a_script(folder.path()).contains("missing field `file`"));
}
