//! What the language server adds to a file's text: hints, colours, links, fixes and formatting.

#[path = "support/editor.rs"]
mod editor;
mod support;

use editor::{Editor, edited, offset};
use serde_json::{Value, json};
use support::program;

const LIGHTS: &str = include_str!("../samples/lights/lights.slang");

const PAINT: &str = r#"struct Tint
{
    float amount;
    float3 towards;
}
ConstantBuffer<Tint> tint;
Sampler2D image;
float3 blend(float3 colour, float amount) { return lerp(colour, tint.towards, amount); }
[shader("fragment")]
float4 paint(float2 uv : UV, float3 shine : SHINE) : SV_Target
{
    let texel = image.Sample(uv);
    return float4(blend(texel.rgb + shine, tint.amount), 1);
}
"#;

/// The first file is open.
fn with_files<T>(files: &[(&str, &str)], test: impl FnOnce(&mut Editor) -> T) -> T {
    let folder = support::folder(files);
    let mut editor = Editor::start(folder.path(), Value::Null);
    editor.open(files[0].0, files[0].1);
    let result = test(&mut editor);
    editor.stop();
    result
}

fn everywhere() -> Value {
    json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 9999, "character": 0 } } })
}

/// The text, with each hint in it between `«` and `»`.
fn hinted(file: &str, text: &str) -> String {
    let hints = with_files(&[(file, text)], |editor| editor.ask("inlayHint", file, text, "", everywhere()));
    let mut shown = text.to_owned();
    for hint in hints.as_array().unwrap().iter().rev() {
        shown.insert_str(offset(text, &hint["position"]), &format!("«{}»", hint["label"].as_str().unwrap()));
    }
    shown
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

const OFFSETS: [&str; 3] =
    ["Tint«size 32»", "amount;«offset 0, then 12 of padding»", "towards;«offset 16, then 4 of padding»"];
const BINDINGS: [&str; 2] = ["tint;«set 0, binding 0»", "image;«set 0, binding 1»"];
const LOCATIONS: [&str; 2] = ["UV«location 0»,", "SHINE«location 1»)"];

#[test]
fn hints_give_places_parameters_and_types() {
    let shown = hinted("a.slang", PAINT);
    assert_has(&shown, &[&OFFSETS[..], &BINDINGS, &LOCATIONS].concat());
    assert_has(&shown, &["let texel«: float4»", "blend(«colour:»texel.rgb + shine, tint.amount)"]);

    let glsl = "#version 450\nlayout(binding = 2) uniform B { float a; vec2 b; };\nlayout(location = 3) out vec2 o;\nvoid main() { o = b * a; }";
    assert_has(&hinted("a.frag", glsl), &["b;«offset 8»", "o;«location 3»", "B«set 0, binding 2 | size 16»"]);
}

#[test]
fn places_are_still_right_while_the_file_has_errors() {
    for (old, new) in
        [("image.Sample(uv);", "image.Sample(uv"), ("lerp(colour", "lrep(colour"), ("float amount)", "flaot amount)")]
    {
        assert_has(&hinted("a.slang", &PAINT.replace(old, new)), &[&OFFSETS[..], &BINDINGS, &LOCATIONS].concat());
    }
    let moved =
        PAINT.replace("    float amount;", "    float4 first;\n    float amount;").replace("shine, tint", "shine tint");
    assert_has(&hinted("a.slang", &moved), &["towards;«offset 32"]);

    // The broken global may take a binding, and the broken field some room.
    let shown = hinted("a.slang", &PAINT.replace("ConstantBuffer<Tint>", "Textur2D other;\nConstantBuffer<Tint>"));
    assert_has(&shown, &OFFSETS);
    assert!(!shown.contains("binding"), "{shown}");
    assert!(!hinted("a.slang", &PAINT.replace("float amount;", "flaot amount;")).contains("offset"));
    let passes = "[numthreads(1, 1, 1)] void a(uniform RWBuffer<flaot> x) {}\n[numthreads(1, 1, 1)] void b(uniform RWBuffer<float> y) { y[0] = 1; }";
    assert!(hinted("a.slang", &passes.replace("flaot", "float")).contains("binding 1"));
    assert!(!hinted("a.slang", passes).contains("binding"));
}

#[test]
fn tokens_tell_names_apart_and_dim_inactive_code() {
    let text = "#define ONE 1\nenum Side { Left }\nstruct S<T> { T held; int get(int by) {\n#if ONE > 1\n  no\n  more\n#endif\nint n = by; return n; } }";
    let data =
        with_files(&[("a.slang", text)], |editor| editor.ask("semanticTokens/full", "a.slang", text, "", json!({})));
    let data: Vec<usize> = serde_json::from_value(data["data"].clone()).unwrap();
    let types = "namespace type interface enum enumMember typeParameter function method property variable parameter macro comment";
    let (mut line, mut column, mut found) = (0, 0, Vec::new());
    for &[lines, columns, length, kind, _] in data.as_chunks().0 {
        (line, column) = (line + lines, if lines == 0 { column + columns } else { columns });
        let word = text.lines().nth(line).unwrap()[column..column + length].trim();
        found.push(format!("{word}:{}", types.split(' ').nth(kind).unwrap()));
    }
    let expected = "ONE:macro Side:enum Left:enumMember S:type T:typeParameter T:typeParameter held:property get:method \
        by:parameter ONE:macro no:comment more:comment n:variable by:parameter n:variable";
    assert_eq!(found.join(" "), expected);
}

const PROJECT: [(&str, &str); 4] = [
    (
        "passes/main.slang",
        "import lamps.point_lamp;\n#include \"common.h\"\nfloat f() { return GAIN * brightness() * STEPS; }\n",
    ),
    ("library/lamps/point-lamp.slang", "float brightness() { return 2; }"),
    ("passes/common.h", "// How much.\n#define GAIN (1 + 2)"),
    ("shaders.toml", "flags = ['-I', 'library']\n[[shader]]\nfile = 'passes/main.slang'\ndefines = { STEPS = [4, 8] }"),
];

#[test]
fn the_manifest_gives_paths_and_defines_and_names_lead_to_files_and_macros() {
    with_files(&PROJECT, |editor| {
        let (file, text) = PROJECT[0];
        assert_eq!(editor.diagnostics(file), [] as [Value; 0]);
        for (marker, target, line) in [("point_l", PROJECT[1].0, 0), ("comm", PROJECT[2].0, 0), ("GA", PROJECT[2].0, 1)]
        {
            let found = editor.ask("definition", file, text, marker, json!({}));
            assert_eq!((&found["uri"], &found["range"]["start"]["line"]), (&json!(editor.uri(target)), &json!(line)));
        }
        assert_has(
            editor.ask("hover", file, text, "STE", json!({}))["contents"]["value"].as_str().unwrap(),
            &["#define STEPS 4"],
        );

        let symbols = editor.request("workspace/symbol", json!({ "query": "BRIGHT" }))["result"].clone();
        assert_eq!(
            (symbols.as_array().unwrap().len(), &symbols[0]["location"]["uri"]),
            (1, &json!(editor.uri(PROJECT[1].0)))
        );

        for (line, offered) in
            [("import ", "lamps"), ("import lamps.", "point_lamp"), ("#include \"c", "common.h lamps")]
        {
            editor.change(file, line);
            let items = editor.ask("completion", file, line, line, json!({}));
            let labels: Vec<_> = items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect();
            assert_eq!(labels.join(" "), offered);
        }
    });
}

#[test]
fn a_merged_system_value_is_shown_at_both_uses_and_its_fix_keeps_the_code() {
    let fixed = with_files(&[("a.slang", LIGHTS)], |editor| {
        let shown = editor.diagnostics("a.slang");
        let lines =
            shown.iter().map(|it| LIGHTS.lines().nth(it["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap());
        assert_eq!(
            lines.map(|line| line.split_whitespace().nth(1).unwrap()).collect::<Vec<_>>(),
            ["shade(Quad", "position"]
        );
        let fixes = editor.ask("codeAction", "a.slang", LIGHTS, "", json!({ "range": shown[1]["range"] }));
        let fixed = edited(LIGHTS, &fixes[0]["edit"]["changes"][editor.uri("a.slang")]);
        editor.change("a.slang", &fixed);
        assert_eq!(editor.diagnostics("a.slang"), [] as [Value; 0]);
        fixed
    });
    assert_has(
        &fixed,
        &["float4 shade(Quad quad) : SV_Target\n{\n    uint2 pixel = (uint2)quad.position;\n    float4"],
    );

    // The narrower use can't stand in for the wider.
    let text = "struct In { float2 at : SV_Position; }\n[shader(\"fragment\")] float4 f(In i, float4 p : SV_Position) : SV_Target { return p + i.at.x; }";
    assert_eq!(
        with_files(&[("a.slang", text)], |editor| editor.ask("codeAction", "a.slang", text, "", everywhere())),
        json!([])
    );
}

#[test]
fn formatting_follows_the_projects_style_or_says_what_is_missing() {
    let text = "[shader(\"fragment\")]\nfloat4   f( ) : SV_Target {\nreturn 1.xxxx ;}\n";
    let files = [("a.slang", text), (".clang-format", "IndentWidth: 3\nAllowShortFunctionsOnASingleLine: None\n")];
    with_files(&files, |editor| {
        if program("formatting", "clang-format").is_some() {
            let formatted = edited(text, &editor.ask("formatting", "a.slang", text, "", json!({})));
            assert_has(&formatted, &["float4 f() : SV_Target {\n   return 1.xxxx;\n}"]);
            // Some editors mark the end of a file with the greatest line.
            let range = json!({ "start": { "line": 2, "character": 0 }, "end": { "line": u32::MAX, "character": 0 } });
            let formatted =
                edited(text, &editor.ask("rangeFormatting", "a.slang", text, "", json!({ "range": range })));
            assert_has(&formatted, &["float4   f( )", "return 1.xxxx;"]);
        }
        editor
            .notify("workspace/didChangeConfiguration", json!({ "settings": { "clangFormat": "no-such-formatter" } }));
        let refusal = editor.ask("formatting", "a.slang", text, "", json!({}));
        assert_has(refusal["message"].as_str().unwrap(), &["can't run `no-such-formatter`"]);
    });
}

#[test]
fn a_header_is_checked_as_part_of_an_open_shader_that_reads_it() {
    let files = [
        ("a.hlsl", "struct Coat { float rough; };\n#include \"my_util.h\""),
        ("my_util.h", "#include \"uses.hlsl\""),
        ("uses.hlsl", "float shine(Coat coat) { return coat.rough; }"),
        ("util.h", "float half_of(float x) { return x / 2; }"),
    ];
    with_files(&files, |editor| {
        for ((file, text), marker, wanted) in
            [(files[2], "coat.rough", "float rough"), (files[3], "return x", "float x")]
        {
            editor.open(file, text);
            let hover = editor.ask("hover", file, text, marker, json!({}));
            assert!(hover.to_string().contains(wanted), "{file}: {hover}");
        }
    });
}

#[test]
fn a_broken_manifest_is_pointed_at() {
    let files = [("a.slang", "void idle() {}"), ("shaders.toml", "flags = ['-g']\nflagz = []")];
    let found = with_files(&files, |editor| editor.diagnostics("shaders.toml"));
    assert_eq!((&found[0]["code"], &found[0]["range"]["start"]["line"]), (&json!("E0005"), &json!(1)));
}

#[test]
fn a_file_that_an_open_shader_only_imports_or_wraps_stands_alone() {
    let imported =
        [("a.slang", "import b;"), ("b.h", "float twice(float x) { return 2 * x; }"), ("b.slang", "#include \"b.h\"")];
    let base = "#ifndef WRAPPED\nfloat twice(float x) { return 2 * x; }\n#endif\nvoid main() {}";
    let wrapped = [("a.hlsl", "#define WRAPPED\n#include \"b.hlsl\""), ("b.hlsl", base)];
    for files in [&imported[..], &wrapped] {
        let (file, text) = files[1];
        let hover = with_files(files, |editor| {
            editor.open(file, text);
            editor.ask("hover", file, text, "2 * x", json!({}))
        });
        assert!(hover.to_string().contains("float x"), "{file}: {hover}");
    }
}

#[test]
fn a_template_that_nothing_uses_has_hovers_and_completion_and_no_errors() {
    let text = "struct Lamp { float watts; };
template <typename T> T scaled(T value, Lamp lamp) { return value.any * lamp.watts; }
template <typename T, int N> struct Row { T all[N]; float first(Lamp near) { return all[0].x + near.watts; } };
static Row<int, 2> row;";
    with_files(&[("a.hlsl", text)], |editor| {
        assert_eq!(editor.diagnostics("a.hlsl"), Vec::<Value>::new());
        for receiver in ["lamp.", "near."] {
            let hover = editor.ask("hover", "a.hlsl", text, &format!("{receiver}wat"), json!({}));
            assert!(hover.to_string().contains("float watts"), "{hover}");
            let offered = editor.ask("completion", "a.hlsl", text, receiver, json!({}));
            assert!(offered.to_string().contains("watts"), "{offered}");
        }
    });
}
