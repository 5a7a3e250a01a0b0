//! The command as a build system uses it.

mod support;

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

const SHADER: &str = "#include \"tint.h\"\n[shader(\"fragment\")]\nfloat4 paint() : SV_Target { return TINT; }\n";

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("paint.slang"), SHADER).unwrap();
    fs::write(folder.path().join("tint.h"), "#ifndef TINT\n#define TINT 0.5\n#endif\n").unwrap();
    folder
}

/// The exit status and the messages.
fn run(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let output = support::slangish(folder.path(), arguments);
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn module(folder: &TempDir, name: impl AsRef<Path>) -> Vec<u32> {
    let words = support::words(&fs::read(folder.path().join(name)).unwrap());
    support::spirv_val("command line", &words, false);
    words
}

#[test]
fn the_word_compile_is_optional() {
    let folder = project();
    assert_eq!(run(&folder, &["compile", "paint.slang"]), (0, String::new()));
    let as_for_slangc = ["paint.slang", "-target", "spirv", "-entry", "paint", "-stage", "fragment", "-o", "other.spv"];
    assert_eq!(run(&folder, &as_for_slangc).0, 0);
    assert_eq!(module(&folder, "paint.spv"), module(&folder, "other.spv"));
}

#[test]
fn a_failed_compile_keeps_the_earlier_module() {
    let folder = project();
    run(&folder, &["paint.slang"]);
    let earlier = module(&folder, "paint.spv");
    let (status, messages) = run(&folder, &["paint.slang", "-DTINT=missing"]);
    assert_eq!(status, 1);
    assert!(messages.contains("error[E0200]") && messages.contains("paint.slang:3:"), "{messages}");
    assert!(!messages.contains('\x1b'), "no colour in a pipe");
    assert_eq!(module(&folder, "paint.spv"), earlier);
}

#[test]
fn a_wrong_call_names_the_flag() {
    for (flag, value) in [("-target", "dxil"), ("-profile", "spirv_1_0"), ("-obfuscate", "-g")] {
        let (status, messages) = run(&project(), &["paint.slang", flag, value]);
        assert_eq!(status, 2);
        assert!(messages.contains(flag), "{messages}");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_module() {
    let folder = project();
    let saved = format!("\u{feff}// déjà vu\n{SHADER}").replace('\n', "\r\n");
    fs::write(folder.path().join("my paint.slang"), saved).unwrap();
    run(&folder, &["paint.slang"]);
    run(&folder, &["my paint.slang", "-depfile", "paint.d"]);
    assert_eq!(module(&folder, "paint.spv"), module(&folder, "my paint.spv"));
    fs::write(folder.path().join("old.slang"), format!("// A comment\n{SHADER}").replace('\n', "\r")).unwrap();
    run(&folder, &["old.slang"]);
    assert_eq!(module(&folder, "paint.spv"), module(&folder, "old.spv"));
    let depfile = fs::read_to_string(folder.path().join("paint.d")).unwrap();
    assert!(depfile.contains("my\\ paint.slang") && depfile.contains("tint.h"), "{depfile}");
}

#[test]
fn a_flag_that_the_others_leave_without_effect_is_refused() {
    for (call, wanted) in [
        ("paint.slang --device 0", "needs `--validate`"),
        ("paint.slang --validate=no", "takes no value"),
        ("paint.slang -fvk-b-shift 1", "needs values"),
        ("paint.slang -source-embed-name paint", "needs `-source-embed-style`"),
        ("paint.slang -source-embed-style u32 -source-embed-name default", "not a name"),
        ("paint.slang -source-embed-language hlsl", "the choices are"),
        ("paint.slang -debug-info-include-source", "needs `-g`"),
        ("paint.slang -E -reflection-json paint.json", "`-E` makes none"),
        ("paint.slang -depfile a.d -depfile b.d", "two files"),
        ("paint.slang -entry paint -stage vertex -stage fragment", "follows `-stage vertex`"),
        ("paint.slang -lang glsl other.txt", "leaves out `paint.slang`"),
        ("-lang slang paint.slang -lang glsl other.txt", "only some of the files"),
        ("paint.slang -o paint.dxil", "not supported yet"),
        ("run paint.slang -target wgsl", "is for Vulkan"),
        ("paint.slang -target metal --validate", "is for Vulkan"),
        ("bindgen paint.slang --wgpu", "needs `-target wgsl`"),
        ("paint.slang -obfuscate", "not supported yet"),
        ("paint.slang -fvk-invert-x", "did you mean `-fvk-invert-y`?"),
        ("bindgen paint.slang -o a.rs -o b.rs", "one too many"),
        ("run paint.slang --groups 2", "not for a fragment shader"),
        ("build a.toml b.toml", "`b.toml` is one word too many"),
        ("devices all", "too many"),
    ] {
        let (status, messages) = run(&project(), &call.split(' ').collect::<Vec<_>>());
        assert!(status == 2 && messages.contains(wanted), "{call}: {messages}");
    }
}

#[test]
fn an_entry_point_is_found_by_its_file_its_namespace_and_its_stage() {
    let folder = support::folder(&[
        ("place.slang", r#"[shader("vertex")] float4 main(float4 at : AT) : SV_Position { return at; }"#),
        ("paint.slang", r#"[shader("fragment")] float4 main() : SV_Target { return 1; }"#),
        ("lit.vs", "#version 330\nout vec2 uv; void main() { uv = vec2(1); gl_Position = vec4(1); }"),
        ("lit.fs", "// GLSL\n#version 330\nin vec2 uv; out vec4 colour; void main() { colour = uv.xyxy; }"),
        ("lit.frag.glsl", "#version 330\nout vec4 colour; void main() { colour = vec4(1); }"),
        ("lit.glsl", "#version 330\nin vec2 uv; out vec4 colour; void main() { colour = uv.xyxy; }"),
        ("hlsl.vs", "float4 place(float2 at : AT) : SV_Position { return at.x; }"),
        ("bare.hlsl", "float4 main(float2 at : AT) : SV_Position { return at.x; }"),
        ("also.hlsl", "float4 main() : SV_Target { return 1; } [numthreads(1, 1, 1)] void fill() {}"),
        (
            "many.slang",
            r#"namespace early { [shader("vertex")] float4 go() : SV_Position { return 1; } }
            namespace late { [shader("fragment")] float4 go() : SV_Target { return 1; } }
            void twice() {} void twice(uint lane : SV_GroupIndex) {}"#,
        ),
    ]);
    for (call, wanted) in [
        ("place.slang -entry main paint.slang -entry main", "Vertex Fragment"),
        ("place.slang paint.slang -entry main", "Vertex Fragment"),
        ("place.slang paint.slang -entry main -stage fragment", "Fragment"),
        ("bare.hlsl -entry main -stage vertex also.hlsl -entry main -stage fragment", "Vertex Fragment"),
        ("bare.hlsl -entry main -stage vertex also.hlsl -entry fill", "Vertex GLCompute"),
        ("also.hlsl -stage fragment", "Fragment"),
        ("lit.fs lit.vs", "Vertex Fragment"),
        ("lit.frag.glsl", "Fragment"),
        ("hlsl.vs -entry place", "Vertex"),
        ("lit.glsl -stage fragment lit.vs -stage vertex", "Vertex Fragment"),
        ("bare.hlsl -stage vertex also.hlsl -stage fragment", "Vertex Fragment"),
        ("-stage fragment also.hlsl -stage vertex bare.hlsl", "Fragment Vertex"),
        ("also.hlsl -profile ps_6_0", "Fragment"),
        ("many.slang -entry late::go", "Fragment"),
        ("many.slang -entry early.go", "Vertex"),
        ("many.slang -stage fragment", "Fragment"),
    ] {
        let arguments: Vec<_> = call.split(' ').chain(["-o", "out.spv"]).collect();
        assert_eq!(run(&folder, &arguments), (0, String::new()), "{call}");
        let entry_points = rspirv::dr::load_words(module(&folder, "out.spv")).unwrap().entry_points;
        assert_eq!(entry_points.iter().map(|it| it.operands[0].to_string()).collect::<Vec<_>>().join(" "), wanted);
    }
    for (call, wanted) in [
        ("also.hlsl -stage vertex -stage fragment", "follows `-stage vertex`"),
        ("-stage vertex bare.hlsl also.hlsl -stage fragment", "has no file after it"),
        ("many.slang -entry never.go", "there is no function"),
        ("many.slang -entry twice -stage compute", "either of two functions"),
        ("bare.hlsl also.hlsl -entry main -stage compute", "error"),
        ("paint.slang -entry main -stage vertex", "marked as a fragment shader"),
        ("paint.slang -stage vertex -entry main", "compiled as a vertex shader"),
        ("paint.slang -entry main -profile vs_6_0", "compiled as a fragment shader"),
    ] {
        let (_, messages) = run(&folder, &call.split(' ').collect::<Vec<_>>());
        assert!(messages.contains(wanted), "{call}: {messages}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = project();
    assert_ne!(run(&folder, &["paint.slang", "-o", "tint.h"]).0, 0);
    assert!(fs::read_to_string(folder.path().join("tint.h")).unwrap().contains("TINT"));
}

#[test]
fn deep_nesting_is_refused() {
    let folder = project();
    fs::write(folder.path().join("tint.h"), format!("#define TINT {}1{}", "-(".repeat(5000), ")".repeat(5000)))
        .unwrap();
    let (status, messages) = run(&folder, &["paint.slang", "--diagnostic-format", "short"]);
    assert_eq!(status, 1);
    assert!(messages.contains("E0002"), "{messages}");
}

fn reflection_of(source: &str, flags: &[&str]) -> serde_json::Value {
    let folder = project();
    fs::write(folder.path().join("paint.slang"), source).unwrap();
    assert_eq!(run(&folder, &[&["paint.slang", "-reflection-json", "paint.json"], flags].concat()).0, 0);
    serde_json::from_slice(&fs::read(folder.path().join("paint.json")).unwrap()).unwrap()
}

#[test]
fn reflected_bindings_add_up_to_the_module_s() {
    let source = r#"struct Pair { SamplerState filter; Texture2D map; }
        Pair pair;
        [shader("fragment")] float4 paint([vk::binding(9, 1)] uniform Texture2D far, uniform Texture2D near) : SV_Target { return 1; }"#;
    let json = reflection_of(source, &["-fvk-s-shift", "30", "all", "-fvk-t-shift", "20", "all"]);
    let (pair, own) = (&json["parameters"][0], &json["entryPoints"][0]["parameters"]);
    let index = |described: &serde_json::Value| described["binding"]["index"].as_u64().unwrap();
    assert_eq!([0, 1].map(|field| index(pair) + index(&pair["type"]["fields"][field])), [30, 20]);
    assert_eq!(own[0]["binding"], json!({ "kind": "descriptorTableSlot", "space": 1, "index": 9 }));
    assert_eq!(index(&own[1]), 21);
}

#[test]
fn reflection_gives_counted_buffers_and_inherited_semantics() {
    let source = r#"AppendStructuredBuffer<float3> kept;
        struct Corner { float2 uv[2] : OWN; float tint; }
        [shader("fragment")] float4 paint(Corner corner : SHARED1) : SV_Target { return 1; }"#;
    let json = reflection_of(source, &[]);
    let (kept, fields) = (&json["parameters"][0], &json["entryPoints"][0]["parameters"][0]["type"]["fields"]);
    assert_eq!((&kept["type"]["access"], &kept["binding"]["count"]), (&json!("append"), &json!(2)));
    assert_eq!(kept["type"]["resultType"]["elementCount"], 3);
    for (field, index) in [(0, 1), (1, 3)] {
        assert_eq!(
            (&fields[field]["semanticName"], &fields[field]["semanticIndex"]),
            (&json!("SHARED"), &json!(index))
        );
    }
}

#[test]
fn reflection_gives_bindings_offsets_and_locations() {
    let source = r#"struct Material { float gain; Texture2D albedo; float3 tint; }
        [[vk::binding(4, 1)]] ConstantBuffer<Material> material;
        StructuredBuffer<float2> offsets;
        [shader("fragment")] float4 paint(float2x2 basis, float2 uv : UV1) : SV_Target { return material.gain; }"#;
    let json = reflection_of(source, &[]);
    let (material, uv) = (&json["parameters"][0], &json["entryPoints"][0]["parameters"][1]);
    assert_eq!(material["binding"], json!({ "kind": "descriptorTableSlot", "space": 1, "index": 4, "count": 2 }));
    let fields = &material["type"]["elementType"]["fields"];
    assert_eq!(fields[1]["binding"], json!({ "kind": "descriptorTableSlot", "index": 1 }));
    assert_eq!(fields[2]["binding"], json!({ "kind": "uniform", "offset": 16, "size": 12, "elementStride": 4 }));
    assert_eq!(json["parameters"][1]["type"]["resultType"]["elementCount"], 2);
    assert_eq!(uv["binding"], json!({ "kind": "varyingInput", "index": 2 }));
    assert_eq!((&uv["semanticName"], &uv["semanticIndex"]), (&json!("UV"), &json!(1)));
}

#[test]
fn the_message_names_the_cause_where_the_fault_is_in_the_call() {
    let folder = project();
    let messages = |arguments: &[&str]| run(&folder, arguments).1;
    assert!(messages(&["paint.slang", "-DTINT=1", "-DTINT=2"]).contains("the last `-D` holds"));

    fs::write(folder.path().join("user.slang"), "import built;").unwrap();
    fs::write(folder.path().join("built.slang-module"), "RIFF").unwrap();
    assert!(messages(&["user.slang"]).contains("a precompiled module (`built.slang-module`) is not supported yet"));

    fs::write(folder.path().join("dots.geom"), "layout(points) in;\nvoid main() {}").unwrap();
    assert!(messages(&["dots.geom"]).contains("start it with a `#version` line"));
}
