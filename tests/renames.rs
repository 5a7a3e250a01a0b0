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
    assert!(refusal("#define TWO 2\nint f(int a) { return a; }", "int a", "TWO").contains("also a macro"));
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
        ("gain", "#include \"a.hlsl\"\ntemplate <typename T> T f(T v) { return v.gain(); }"),
        ("gain", "#include \"a.hlsl\"\n#define CHECK(it)\nvoid f() { CHECK(gain() > 0); }"),
        ("float x", "#include \"a.hlsl\"\nfloat f(FROM_THE_HOST s) { return s.x; }"),
        ("float x", "#include <elsewhere/a.hlsl>\nfloat f(S s) { return s.x; }"),
        ("gain", "#include \"a.hlsl\"\n#if 0\n[patchconstantfunc(\"gain\")] void main() {}\n#endif"),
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
    assert!(refusal(text, "int base", "spare").ends_with("a.slang:7:8"));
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
    assert_renames_everywhere(&files, "int density", "density");
}

#[test]
fn a_name_is_followed_into_statements_and_attributes_that_only_name_it() {
    let text = "#version 450\nlayout(location = 0) out vec2 uv;\ninvariant uv;\nvoid main() { uv = vec2(1); }";
    assert_renames_all("a.vert", text, "vec2 uv", "uv");
    let hull = "struct P { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };\nP edges() { return (P)0; }\n[patchconstantfunc(\"edges\")] void main() {}";
    assert_renames_all("a.hlsl", hull, "P edges", "edges");
    let rule = "float cube(float x) { return x * x * x; }\n[ForwardDerivativeOf(cube)]\nDifferentialPair<float> slope(DifferentialPair<float> x) { return x; }";
    assert_renames_all("a.slang", rule, "float cube", "cube");
    let spaces = "namespace sky.sun { int a() { return 1; } }\nnamespace sky { int b() { return sky.sun.a(); } }";
    assert_renames_all("a.slang", spaces, "namespace sky", "sky");
    let outside = "struct Lamp { float glow(); static const int watts; };\nfloat Lamp::glow() { return watts; }\nconst int Lamp::watts = 5;";
    for name in ["Lamp", "glow", "watts"] {
        assert_renames_all("a.hlsl", outside, name, name);
    }
    let template = "template <typename Part> Part twice(Part v) { return v + v; }\nfloat f() { return twice(1.0); }";
    assert_renames_all("a.hlsl", template, "> Part", "Part");
    let unused = "float gain() { return 2; }\ntemplate <typename T> T loud(T v) { return v * gain(); }\ntemplate <int N> struct S { float f() { return gain() * N; } };";
    assert_renames_all("a.hlsl", unused, "float gain", "gain");
}

#[test]
fn an_inactive_branch_of_a_header_is_read_for_each_shader() {
    let shader = "static const float gain = 2;\n#include \"loud.hlsli\"";
    let header = "#ifdef LOUD\nfloat loud() { return gain; }\n#endif";
    assert_renames_everywhere(&[("b.hlsl", shader), ("a.hlsl", shader), ("loud.hlsli", header)], "gain", "gain");
}

const TWO_KINDS: &str = "struct Low { float weight; };\nstruct High { float weight; };\n";

#[test]
fn a_branch_that_chooses_a_receivers_type_brings_its_member_along() {
    for user in [
        "#if FINE\ntypedef High Kind;\n#else\ntypedef Low Kind;\n#endif\nfloat f(Kind it) { return it.weight; }",
        "#ifdef FINE\n#define KIND High\n#endif\n#ifndef KIND\n#define KIND Low\n#endif\nfloat f(KIND it) { return it.weight; }",
        "#ifdef FINE\nfloat f(High it)\n#else\nfloat f(Low it)\n#endif\n{ return it.weight; }",
        "static\n#if LEVEL > 2\nHigh\n#else\nLow\n#endif\nall[2];\nfloat f() { let it = all[1]; return it.weight; }",
        "struct Both {\n#ifndef FINE\nLow part;\n#endif\n#ifdef FINE\nHigh part;\n#endif\n};\nBoth get();\nfloat f() { return get().part.weight; }",
        "static High it;\nfloat f() {\n#ifndef FINE\nLow it = {};\n#endif\nreturn it.weight; }",
        "struct Own :\n#ifdef FINE\nHigh\n#else\nLow\n#endif\n{ float f() { return weight; } };",
        "#ifdef FINE\ntypedef High Kind;\n#else\ntypedef Low Kind;\n#endif\nextension Kind { float f() { return this.weight; } }",
        "#ifdef FINE\nHigh operator+(Low a, Low b);\n#else\nLow operator+(Low a, Low b);\n#endif\nfloat f(Low a) { return (a + a).weight; }",
        "#ifdef FINE\ntypedef High Kind;\n#else\ntypedef Low Kind;\n#endif\nstruct All { __subscript(int i) -> Kind { get { return {}; } } }\nfloat f(All all) { return all[0].weight; }",
        "#ifdef FINE\ntypedef High Kind;\n#else\ntypedef Low Kind;\n#endif\nKind operator+(Low a, Low b);\nfloat f(Low a) { return (a + a).weight; }",
        "#define WEIGH(it) it.weight\nfloat f(Low a, High b) {\n#ifdef FINE\nreturn WEIGH(b);\n#endif\nreturn WEIGH(a); }",
    ] {
        let text = [TWO_KINDS, user].concat();
        assert_renames_all("a.slang", &text, "Low { float weight", "weight");
        assert_renames_all("a.slang", &text, "High { float weight", "weight");
    }
}

#[test]
fn a_template_is_tried_with_the_arguments_of_other_permutations() {
    let template = "template <typename T> float weigh(T it) { return it.weight; }\n";
    for user in [
        "#ifdef FINE\nstatic High it;\n#else\nstatic Low it;\n#endif\nfloat f() { return weigh(it); }",
        "float f(Low a, High b) {\n#ifdef FINE\nreturn weigh(b);\n#endif\nreturn weigh(a); }",
    ] {
        assert_renames_all("a.hlsl", &[TWO_KINDS, template, user].concat(), "Low { float weight", "weight");
    }
}

#[test]
fn a_requirement_that_is_met_only_in_some_permutation_goes_with_its_member() {
    for user in [
        "struct Box\n#ifdef FINE\n: ISized\n#endif\n{ int size() { return 1; } }",
        "struct Box { int size() { return 1; } }\n#ifdef FINE\nextension Box : ISized {}\n#endif",
    ] {
        let text = ["interface ISized { int size(); }\n", user].concat();
        assert_renames_all("a.slang", &text, "{ int size", "size");
        assert_renames_all("a.slang", &[user, "\ninterface ISized { int size(); }"].concat(), "{ int size", "size");
    }
}

#[test]
fn a_branch_that_has_no_bearing_leaves_a_namesake_alone() {
    let user = "#ifdef FINE\ntypedef High Other;\nfloat g(High it) { return it.weight; }\n#endif\nfloat f(Low it) { return it.weight; }";
    let text = [TWO_KINDS, user].concat();
    let expected = text.replacen("weight", "mass", 1).replace("Low it) { return it.weight", "Low it) { return it.mass");
    assert_eq!(rename(&[("a.slang", &text)], "Low { float weight", "mass"), Ok(vec![expected]));
}

#[test]
fn a_type_may_be_chosen_in_an_import_or_by_an_include() {
    let kinds =
        [TWO_KINDS, "#ifdef FINE\ntypedef High Kind;\n#else\ntypedef Low Kind;\n#endif\nKind get() { return {}; }"]
            .concat();
    let files = [("kinds.slang", &*kinds), ("a.slang", "import kinds;\nfloat f() { return get().weight; }")];
    assert_renames_everywhere(&files, "Low { float weight", "weight");
    let user =
        "#ifdef FINE\n#include \"high.h\"\n#else\n#include \"low.h\"\n#endif\nfloat f(Kind it) { return it.weight; }";
    let user = [TWO_KINDS, user].concat();
    let files = [("a.hlsl", &*user), ("high.h", "typedef High Kind;"), ("low.h", "typedef Low Kind;")];
    assert_renames_everywhere(&files, "Low { float weight", "weight");
}

#[test]
fn a_branch_that_chooses_an_overload_or_a_module_brings_its_function_along() {
    let overloads = "int pack(float x) { return 1; }\nint pack(int x) { return 2; }\n#ifdef WHOLE\n#define T int\n#else\n#define T float\n#endif\nint f(T v) { return pack(v); }";
    assert_renames_all("a.slang", overloads, "int pack", "pack");
    let spaces = "namespace a { int taps() { return 1; } }\nnamespace b { int taps() { return 2; } }\n#ifdef FINE\nusing a;\n#else\nusing b;\n#endif\nint f() { return taps(); }";
    assert_renames_all("a.slang", spaces, "int taps", "taps");
    let shade = "public int shade() { return 1; }";
    let user = "#ifdef FINE\nimport high;\n#else\nimport low;\n#endif\nint f() { return shade(); }";
    assert_renames_everywhere(&[("low.slang", shade), ("high.slang", shade), ("a.slang", user)], "shade", "shade");
    assert_renames_everywhere(&[("high.slang", shade), ("low.slang", shade), ("a.slang", user)], "shade", "shade");
}

#[test]
fn branches_that_test_one_macro_go_together() {
    for [first, second] in [["#ifdef FINE", "#if defined(FINE)"], ["#if LEVEL == 2", "#if (LEVEL == 2) && !OFF"]] {
        let user = format!(
            "{first}\nstatic High it;\n#else\nstatic Low it;\n#endif\nvoid f() {{\n{second}\nit.weight = 1;\n#endif\n}}"
        );
        let text = [TWO_KINDS, &user].concat();
        let expected = text.replace("High { float weight", "High { float mass").replace("it.weight", "it.mass");
        assert_eq!(rename(&[("a.slang", &text)], "High { float weight", "mass"), Ok(vec![expected]));
    }
}

#[test]
fn branches_that_only_may_go_together_are_also_tried_apart() {
    for [first, second] in [["#if FINE", "#if FINE || NEAR"], ["#if LEVEL > 4", "#if LEVEL >= 2"]] {
        let user = format!(
            "{first}\nstatic High it;\n#else\nstatic Low it;\n#endif\nvoid f() {{\n{second}\nit.weight = 1;\n#endif\n}}"
        );
        assert_renames_all("a.slang", &[TWO_KINDS, &user].concat(), "High { float weight", "weight");
    }
}

#[test]
fn a_use_stays_on_while_the_branches_that_steer_it_are_switched() {
    let user = "#if C\nstatic High it;\n#else\nstatic Low it;\n#endif\nfloat f() {\n#ifdef B\nLow it = {};\n#endif\n#if B || C\nreturn it.weight;\n#endif\nreturn 0; }";
    let text = ["#ifndef C\n#define B 1\n#endif\n", TWO_KINDS, user].concat();
    assert_renames_all("a.slang", &text, "Low { float weight", "weight");
}

#[test]
fn a_declaration_that_hides_another_in_some_permutation_goes_with_it() {
    for body in [
        "#ifdef A\nint taps = 5;\n#endif\n#ifdef B\nreturn taps;\n#endif\nreturn 0;",
        "#ifndef A\nint taps = 5;\n#endif\nreturn taps;",
        "#if A\n#else\nint taps = 5;\n#endif\nreturn taps;",
    ] {
        let text = format!("static const int taps = 1;\nint f() {{\n{body}\n}}");
        assert_renames_all("a.slang", &text, "const int taps", "taps");
    }
    let hides = "static const int taps = 1;\nint f() {\n#ifndef A\nint taps = 5;\n#endif\nreturn taps;\n}";
    assert_renames_all("a.slang", hides, "\nint taps", "taps");
    let heads = "#ifdef A\nint f(uint taps)\n#else\nint f(int taps)\n#endif\n{ return taps; }";
    assert_renames_all("a.slang", heads, "(int taps", "taps");
}

#[test]
fn a_local_is_followed_into_the_macros_and_the_files_that_its_function_uses() {
    let fog = "#ifdef FOG\n#define DIM(c) (c * depth)\n#else\n#define DIM(c) c\n#endif\n#define APPLY(c) DIM(c)\nfloat f(float depth) { return APPLY(2); }";
    assert_renames_all("a.slang", fog, "float depth", "depth");
    let hidden = "static const float far = 9;\n#ifdef FOG\n#define LIMIT far\n#else\n#define LIMIT 1\n#endif\nfloat f(float depth) { return depth / LIMIT; }";
    assert!(refusal(hidden, "float depth", "far").ends_with("something else at a.slang:3:15"));
    let user =
        |test: &str| format!("float f(float depth) {{\n#if {test}\n#include \"step.h\"\n#endif\nreturn depth; }}");
    let files = [("a.hlsl", &*user("0")), ("b.hlsl", &*user("1")), ("step.h", "depth *= 2;")];
    assert_renames_everywhere(&files, "float depth", "depth");
}

#[test]
fn a_name_that_may_be_a_macro_is_refused() {
    let why = refusal("#ifdef FINE\n#define STEPS 8\n#endif\nint f(int count) { return count; }", "int count", "STEPS");
    assert_eq!(why, "`STEPS` is also a macro, which a rename doesn't follow: a.slang:2:9");
    let default = "#ifndef taps\nstatic const int taps = 4;\n#endif\nint f() { return taps; }";
    assert!(refusal(default, "int taps", "count").ends_with("a.slang:1:9"));
    let files = [
        ("sum.hlsli", "int f(int count) { return count; }"),
        ("a.hlsl", "#ifdef FINE\n#include \"fine.h\"\n#endif\n#include \"sum.hlsli\""),
        ("fine.h", "#define STEPS 8"),
    ];
    assert!(rename(&files, "int count", "STEPS").unwrap_err().ends_with("fine.h:1:9"));
    let listed =
        [("a.slang", files[0].1), ("shaders.toml", "[[shader]]\nfile = 'a.slang'\ndefines = { STEPS = [4, 8] }")];
    assert!(rename(&listed, "int count", "STEPS").unwrap_err().starts_with("`STEPS` is also in a shader's flags"));
}

#[test]
fn files_that_only_a_manifest_a_macro_or_nothing_names_are_reached() {
    let user = "#include \"gain.h\"\nfloat f() { return gain; }";
    let files = [
        ("gain.h", "static const float gain = 2;"),
        ("a.fx", user),
        ("b.HLSL", user),
        ("unused.hlsli", user),
        ("c.shader", user),
        ("shaders.toml", "[[shader]]\nfile = 'c.shader'"),
        ("d.hlsl", "#define PART \"part.txt\"\n#ifdef LOUD\n#include PART\n#endif"),
        ("part.txt", user),
    ];
    let expected =
        files.map(|(_, text)| text.replace("float gain", "float volume").replace("return gain", "return volume"));
    assert_eq!(rename(&files, "float gain", "volume"), Ok(expected.into()));
    let elsewhere = [
        ("library/kinds.slang", "public struct Fast {}"),
        ("game/a.slang", "import kinds;\nstatic KIND chosen;"),
        ("game/shaders.toml", "[[shader]]\nfile = 'a.slang'\ndefines = { KIND = 'Fast' }"),
    ];
    assert!(rename(&elsewhere, "Fast", "Quick").unwrap_err().contains("a shader's flags"));
}

#[test]
fn an_unrelated_shader_that_has_host_code_and_an_error_is_no_obstacle() {
    let own = "static const float gain = 2;";
    let other = "#ifdef __cplusplus\n#include <vector>\n#endif\nfloat f(FROM_THE_HOST it) { return it.gain; }";
    assert_eq!(
        rename(&[("a.hlsl", own), ("b.hlsl", other)], "gain", "volume").unwrap(),
        [&own.replace("gain", "volume"), other]
    );
}

#[test]
fn a_part_of_a_module_that_only_an_inactive_branch_includes_is_reached() {
    let main = "module a;\n#ifdef FINE\n__include parts.high_end;\n#else\n__include \"low.slang\";\n#endif\nint f() { return shade(); }";
    let part = "implementing a;\nint shade() { return 1; }";
    let files = [("low.slang", part), ("parts/high-end.slang", part), ("a.slang", main)];
    assert_renames_everywhere(&files, "shade", "shade");
}

#[test]
fn a_shader_that_only_pastes_the_name_together_is_not_passed_over() {
    let files = [
        ("taps.hlsli", "static const int tapCount = 3;\n#define JOIN(a, b) a##b"),
        ("a.hlsl", "#include \"taps.hlsli\""),
        ("b.hlsl", "#include \"taps.hlsli\"\nint f() { return JOIN(tap, Count); }"),
    ];
    assert!(rename(&files, "int tapCount", "taps").unwrap_err().contains("clash"));
}

#[test]
fn a_shader_that_gives_a_header_another_type_is_not_taken_for_its_like() {
    let header = [TWO_KINDS, "float f(KIND it) { return it.weight; }"].concat();
    let user = |kind| format!("#define KIND {kind}\n#include \"kinds.hlsli\"");
    let files =
        [("kinds.hlsli", &*header), ("a.hlsl", &user("Low")), ("b.hlsl", &user("High")), ("c.hlsl", &user("Low"))];
    assert_renames_everywhere(&files, "Low { float weight", "weight");
    let header = [TWO_KINDS, "float f(KIND it) { return it.weight; }"].concat();
    let listed = |file, kind| format!("[[shader]]\nfile = '{file}'\ndefines = {{ KIND = '{kind}' }}\n");
    let manifest = [listed("a.hlsl", "Low"), listed("b.hlsl", "High"), listed("c.hlsl", "Low")].concat();
    let user = "#include \"kinds.hlsli\"";
    let files =
        [("kinds.hlsli", &*header), ("a.hlsl", user), ("b.hlsl", user), ("c.hlsl", user), ("shaders.toml", &manifest)];
    assert_renames_everywhere(&files, "Low { float weight", "weight");
}

#[test]
fn an_inactive_branch_of_a_header_is_read_with_each_shaders_types_and_locals() {
    let header = [TWO_KINDS, "#ifdef HEAVY\nfloat f(KIND it) { return it.weight; }\n#endif"].concat();
    let user = |kind| format!("#define KIND {kind}\n#include \"kinds.hlsli\"");
    let files =
        [("kinds.hlsli", &*header), ("a.hlsl", &user("Low")), ("b.hlsl", &user("High")), ("c.hlsl", &user("Low"))];
    assert_renames_everywhere(&files, "Low { float weight", "weight");
    let user = "float f(float depth) {\n#include \"step.h\"\nreturn 1; }";
    let files = [("a.hlsl", user), ("b.hlsl", user), ("step.h", "#ifdef FOG\nreturn depth;\n#endif")];
    assert_renames_everywhere(&files, "float depth", "depth");
}

#[test]
fn an_entry_point_that_a_wrappers_flags_name_is_refused() {
    let wrapper = "#include \"blur.hlsli\"";
    let manifest = "[[shader]]\nfile = 'b.hlsl'\nflags = ['-entry', 'blur']";
    let files = [
        ("blur.hlsli", "[numthreads(1, 1, 1)] void blur() {}"),
        ("a.hlsl", wrapper),
        ("b.hlsl", wrapper),
        ("c.hlsl", wrapper),
        ("shaders.toml", manifest),
    ];
    assert!(rename(&files, "void blur", "soften").unwrap_err().contains("a shader's flags"));
}
