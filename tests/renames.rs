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
