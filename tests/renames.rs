//! A rename keeps what the program means, in every permutation, or is refused with the reason.

#[path = "support/editor.rs"]
mod editor;
mod support;

use editor::{Editor, edited};
use serde_json::{Value, json};

/// The files' new texts, or the refusal. The name is the one that `marker` ends with, in the first file.
fn rename(files: &[(&str, &str)], marker: &str, name: &str) -> Result<Vec<String>, String> {
    let folder = support::folder(files);
    let mut editor = Editor::start(folder.path(), Value::Null);
    let (file, text) = files[0];
    editor.open(file, text);
    let answer = editor.ask("rename", file, text, marker, json!({ "newName": name }));
    let changed =
        |&(file, text): &(&str, &str)| edited(text, answer["changes"].get(editor.uri(file)).unwrap_or(&json!([])));
    let outcome =
        answer["message"].as_str().map_or_else(|| Ok(files.iter().map(changed).collect()), |why| Err(why.into()));
    editor.stop();
    outcome
}

fn refusal(text: &str, marker: &str, name: &str) -> String {
    rename(&[("a.slang", text)], marker, name).unwrap_err()
}

/// Every `old` must change, and nothing else.
fn assert_renames_all(file: &str, text: &str, marker: &str, old: &str) {
    assert_eq!(rename(&[(file, text)], marker, "fresh"), Ok(vec![text.replace(old, "fresh")]));
}

#[test]
fn a_name_that_would_hide_another_or_be_hidden_is_refused() {
    let text = "static const int outer = 2;\nint f(int inner) { return inner * outer; }";
    assert!(refusal(text, "int inner", "outer").ends_with("something else at a.slang:2:35"));
    assert!(refusal(text, "int outer", "inner").ends_with("something else at a.slang:2:35"));
    assert!(refusal("int f(int a, int b) { return 1; }", "int a", "b").contains("clash"));
    assert!(refusal("#define TWO 2\nint f(int a) { return a; }", "int a", "TWO").contains("something else"));
    let method = "struct S { int count; int f(int more) { return count + more; } }";
    assert!(refusal(method, "int more", "count").contains("something else"));
    assert_renames_all("a.slang", method, "int more", "more");
}

#[test]
fn an_overload_that_would_win_in_another_file_is_refused() {
    let library = "float soften(float x) { return x / 2; }";
    let user = "import a;\nfloat f(float x) { return saturate(x); }";
    let files = [("a.slang", library), ("b.slang", user)];
    assert!(rename(&files, "soften", "saturate").unwrap_err().ends_with("b.slang:2:27"));
    assert_eq!(rename(&files, "soften", "halve").unwrap(), [&library.replace("soften", "halve"), user]);
}

#[test]
fn inactive_code_is_renamed_by_what_it_means() {
    let text = "\
#ifdef WIDE
static const double level = 1;
#else
static const float level = 1;
#endif
float f()
{
#if FIRST
    return level;
#elif SECOND
#  ifndef __SLANG__
    return level * 3;
#  endif
    return level * 2;
#else
    return level + 1;
#endif
}";
    assert_renames_all("a.slang", text, "float level", "level");

    let other = "static const int n = 1;\n#ifdef A\nint f(int n) { return n; }\nint g() { return n; }\n#endif\n";
    let expected = other.replace("int n =", "int m =").replace("g() { return n", "g() { return m");
    assert_eq!(rename(&[("a.slang", other)], "int n", "m"), Ok(vec![expected]));

    let captured = "static const int n = 1;\n#ifdef A\nint f(int m) { return n; }\n#endif\n";
    assert!(refusal(captured, "int n", "m").ends_with("a.slang:3:23"));
}

#[test]
fn what_cannot_be_read_is_listed() {
    let host = "struct S { int size; }\n#ifdef __cplusplus\nstatic_assert(std::is_same<decltype(S::size), int>::value && ;\n#endif\n";
    assert!(refusal(host, "int size", "bytes").ends_with("unknown: a.slang:3:40"));
    let unused = "static const int n = 1;\n#define TWICE (2 * n)\n#define SAME(n) n\n";
    assert!(refusal(unused, "int n", "m").ends_with("unknown: a.slang:2:20"));
    // A local can't be meant outside its function.
    let local = "#define TWICE (2 * n)\nint f() { int n = 1; return n; }";
    assert_eq!(
        rename(&[("a.slang", local)], "int n", "m"),
        Ok(vec![local.replace("n = 1; return n", "m = 1; return m")])
    );
}

#[test]
fn glsl_and_hlsl_are_renamed_too() {
    let glsl = "#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() {\n#ifdef RED\ncolour.r = 1;\n#endif\ncolour.a = 1; }";
    assert_renames_all("a.frag", glsl, "colour", "colour");
    let hlsl = "cbuffer B { float gain; }\nfloat f() {\n#if 0\nreturn gain;\n#endif\nreturn -gain; }";
    assert_renames_all("a.hlsl", hlsl, "gain", "gain");
}

#[test]
fn a_header_that_only_an_import_includes_is_reached() {
    let files = [
        ("a.slang", "import b;\nfloat f() { return gain; }"),
        ("b.slang", "#include \"b.h\""),
        ("b.h", "static const float gain = 2;\n#ifdef LOUD\nfloat loud() { return gain * 2; }\n#endif"),
    ];
    assert_eq!(rename(&files, "gain", "volume"), Ok(files.map(|(_, text)| text.replace("gain", "volume")).into()));
}

/// Every `old` in every file must change.
fn assert_renames_everywhere(files: &[(&str, &str)], marker: &str, old: &str) {
    assert_eq!(rename(files, marker, "fresh"), Ok(files.iter().map(|(_, text)| text.replace(old, "fresh")).collect()));
}

#[test]
fn closed_shaders_of_every_suffix_are_reached() {
    let user = "#version 460\n#include \"ball.h\"\nfloat across(Ball ball) { return 2 * ball.radius; }\nvoid main() {}";
    let users = ["a.comp.glsl", "b.glsl", "c.geom", "d.rgen", "e.mesh", "f.fs"].map(|name| (name, user));
    assert_renames_everywhere(
        &[&[("ball.h", "struct Ball { float radius; };")], &users[..]].concat(),
        "radius",
        "radius",
    );
}

#[test]
fn a_header_is_reached_through_shaders_that_never_spell_the_name() {
    let files = [
        ("types.hlsli", "struct Coat { float rough; };"),
        ("deep/uses.inc", "float shine(Coat coat) { return 1 - coat.rough; }"),
        ("debug.hlsli", "float shown(Coat coat) { return coat.rough; }"),
        (
            "all.hlsli",
            "#include \"types.hlsli\"\n#include \"deep/uses.inc\"\n#ifdef DEBUG\n#include \"debug.hlsli\"\n#endif",
        ),
        ("a.hlsl", "#include \"all.hlsli\""),
    ];
    assert_renames_everywhere(&files, "rough", "rough");
}

#[test]
fn a_mention_that_the_checker_never_came_to_is_listed() {
    let declared = ("a.hlsl", "struct S { float x; };\nfloat gain() { return 1; }");
    for (marker, user) in [
        ("gain", "#include \"a.hlsl\"\ntemplate <typename T> T f(T v) { return v * gain(); }"),
        ("gain", "#include \"a.hlsl\"\n#define CHECK(it)\nvoid f() { CHECK(gain() > 0); }"),
        ("float x", "#include \"a.hlsl\"\nfloat f(FROM_THE_HOST s) { return s.x; }"),
        ("float x", "#include <elsewhere/a.hlsl>\nfloat f(S s) { return s.x; }"),
        ("gain", "#include \"a.hlsl\"\n[patchconstantfunc(\"gain\")] void main() {}"),
    ] {
        let why = rename(&[declared, ("b.hlsl", user)], marker, "fresh").unwrap_err();
        assert!(why.contains("unknown: b.hlsl:"), "{user}: {why}");
    }
    // A swizzle is understood, and so is a broken shader that can't see the name.
    let swizzles = "#include \"a.hlsl\"\n#define SAME(it) it\nfloat f(float2 v) { return SAME(v.x); }";
    let files = [declared, ("b.hlsl", swizzles), ("c.hlsl", "float f(Unknown u) { return u.x; }")];
    assert_eq!(
        rename(&files, "float x", "y").unwrap(),
        [&declared.1.replace("float x", "float y"), swizzles, files[2].1]
    );
}

#[test]
fn an_extern_and_its_export_go_together() {
    let files = [
        ("a.slang", "extern static const int level = 1;\nint f() { return level; }"),
        ("high.slang", "export static const int level = 5;\nexport static const int taps = 9;"),
    ];
    assert_renames_everywhere(&files, "int level", "level");
    let other = [files[0], ("wide.slang", "export static const int taps = 9;")];
    assert!(rename(&other, "int level", "taps").unwrap_err().ends_with("wide.slang:1:25"));
}

#[test]
fn a_name_that_two_inactive_branches_could_capture_is_refused() {
    let text = "int f(int base) {\n{\n#ifdef A\nint spare = 3;\n#endif\n#ifdef B\nreturn base;\n#endif\n}\nreturn 0; }";
    assert!(refusal(text, "int base", "spare").ends_with("a.slang:4:5"));
}

#[test]
fn the_names_that_glsl_reserves_stay() {
    let text = "#version 450\nout gl_PerVertex { vec4 gl_Position; };\nvoid main() { gl_Position = vec4(1); }";
    for marker in ["vec4 gl_Position", "void main"] {
        assert!(
            rename(&[("a.vert", text)], marker, "fresh").unwrap_err().starts_with("the language gives"),
            "{marker}"
        );
    }
}

#[test]
fn the_permutations_of_a_manifest_count() {
    let shader = "struct Fast { static int taps() { return 1; } }\nstruct Slow { static int taps() { return 9; } }\nint f() { return KIND.taps(); }";
    let files =
        [("a.slang", shader), ("shaders.toml", "[[shader]]\nfile = 'a.slang'\ndefines = { KIND = ['Fast', 'Slow'] }")];
    assert_renames_everywhere(&files, "Fast { static int taps", "taps");
    assert!(rename(&files, "struct Slow", "Fine").unwrap_err().contains("a shader's flags"));
    let imported = [("kinds.slang", "public struct Slow {}"), files[1]];
    assert!(rename(&imported, "struct Slow", "Fine").unwrap_err().contains("a shader's flags"));
}

#[test]
fn a_use_that_only_another_permutation_can_make_is_not_left_behind() {
    let pasted = "static const int tapCount = 3;\n#define JOIN(a, b) a##b\n#ifdef WIDE\nint f() { return JOIN(tap, Count); }\n#endif";
    assert!(refusal(pasted, "int tapCount", "taps").contains("clash"));
    let user = "#ifdef FOG\nimport a;\n#endif\nint f() {\n#ifdef FOG\nreturn density();\n#endif\nreturn 0; }";
    let files = [("a.slang", "public int density() { return 1; }"), ("b.slang", user)];
    assert!(rename(&files, "int density", "haze").unwrap_err().ends_with("unknown: b.slang:6:8"));
}

#[test]
fn a_variable_that_is_qualified_again_by_name_is_refused() {
    let text = "#version 450\nlayout(location = 0) out vec2 uv;\ninvariant uv;\nvoid main() { uv = vec2(1); }";
    assert!(rename(&[("a.vert", text)], "vec2 uv", "place").unwrap_err().ends_with("unknown: a.vert:3:11"));
}

#[test]
fn an_inactive_branch_of_a_header_is_read_for_each_shader() {
    let shader = "static const float gain = 2;\n#include \"loud.hlsli\"";
    let header = "#ifdef LOUD\nfloat loud() { return gain; }\n#endif";
    assert_renames_everywhere(&[("b.hlsl", shader), ("a.hlsl", shader), ("loud.hlsli", header)], "gain", "gain");
}
