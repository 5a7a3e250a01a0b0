//! `slangish run`, `reflect`, `bindgen` and `completions`.

mod support;

use serde_json::{Value, json};

const SCALE: &str = r#"struct Item { float3 at; int id; float2x2 turn; }
struct Settings { float gain; }
ParameterBlock<Settings> settings;
uniform int offset;
StructuredBuffer<float> inputs;
RWStructuredBuffer<Item> items;
[shader("compute"), numthreads(2, 1, 1)]
void scale(uint id : SV_DispatchThreadID, uniform float bias)
{
    items[id].at = inputs[id] * settings.gain + bias;
    items[id].id = offset - id;
    items[id].turn = float2x2(1, 2, 3, 4);
    if (id == 1) printf("saw %d\n", offset);
}"#;

fn slangish(source: &str, arguments: &[&str]) -> (String, String) {
    let output = support::slangish(support::folder(&[("test.slang", source)]).path(), arguments);
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_compute_shader_takes_and_gives_json() {
    let Some(_device) = support::device("run") else { return };
    let data = r#"{"inputs": [0.1, 2], "settings": {"gain": 2}, "offset": -3, "bias": 1}"#;
    let (stdout, stderr) = slangish(SCALE, &["run", "test.slang", "--data", data]);
    let item = |at: f64, id| json!({ "at": [at, at, at], "id": id, "turn": [[1.0, 2.0], [3.0, 4.0]] });
    assert_eq!(stderr, "saw -3\n");
    assert_eq!(serde_json::from_str::<Value>(&stdout).unwrap(), json!({ "items": [item(1.2, -3), item(5.0, -4)] }));
}

#[test]
fn wrong_data_is_named() {
    for (data, wanted) in [
        (r#"{"input": [1]}"#, "did you mean `inputs`?"),
        (r#"{"offset": 0.5}"#, "`offset` can't hold 0.5"),
        (r#"{"items": [{"at": [1, 2, 3, 4]}]}"#, "`items[0].at` needs a list of up to 3"),
        (r#"{"items": 99999999999}"#, "too large"),
    ] {
        let (_, stderr) = slangish(SCALE, &["run", "test.slang", "--data", data]);
        assert!(stderr.contains(wanted), "{stderr}");
    }
}

#[test]
fn a_texture_of_another_kind_is_not_the_shader_s_fault() {
    let Some(_device) = support::device("run") else { return };
    let source = r#"Texture3D volume; [shader("fragment")] float4 paint() : SV_Target { return volume.Load(0); }"#;
    let (_, stderr) = slangish(source, &["run", "test.slang"]);
    assert!(stderr.contains("isn't 2D and `float`, or with comparison sampling, is not supported yet"), "{stderr}");
}

#[test]
fn a_fragment_shader_becomes_a_picture() {
    let Some(_device) = support::device("run") else { return };
    let source = r#"uniform float blue; [shader("vertex")] float4 place(float4 at : AT, out float2 uv : UV) : SV_Position { uv = 0; return at; }
        [shader("fragment")] float4 paint(float2 uv : UV) : SV_Target { return float4(uv, blue, 1); }"#;
    let folder = support::folder(&[("test.slang", source), ("data.json", "\u{feff}{\"blue\": 1}")]);
    assert_eq!(
        support::slangish(folder.path(), &["run", "test.slang", "--size", "4x2", "--data", "data.json"]).stderr,
        b""
    );
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("test.png")).unwrap());
    let mut pixels = [0; 4 * 2 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!((&pixels[..3], &pixels[21..]), (&[32, 64, 255][..], &[223, 191, 255][..]));
}

#[test]
fn the_table_shows_bindings_and_padding() {
    let table = slangish(SCALE, &["reflect", "test.slang"]).0;
    let rows: Vec<_> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for wanted in ["1 0 settings uniform buffer of Settings", "16 16 turn float2x2, columns 8 apart", "4 12 (padding)"]
    {
        assert!(rows.iter().any(|row| row == wanted), "{table}");
    }
}

#[test]
fn bindings_name_vertex_inputs() {
    let source =
        r#"[shader("vertex")] float4 place(float3 at : AT, uint2 type : KIND) : SV_Position { return at.x * type.y; }"#;
    let code = slangish(source, &["bindgen", "test.slang"]).0;
    let input = code.lines().find(|line| line.contains("const TYPE")).unwrap();
    assert!(
        input.contains(&format!("location: 1, locations: 1, format: {}", ash::vk::Format::R32G32_UINT.as_raw())),
        "{input}"
    );
}

#[test]
fn bash_completes_commands_and_flags() {
    let Some(mut bash) = support::program("completions", "bash") else { return };
    let try_both =
        "COMP_CWORD=1; for start in bin -depf; do COMP_WORDS=(slangish $start); _slangish; echo $COMPREPLY; done";
    let output = bash.arg("-c").arg(slangish("", &["completions", "bash"]).0 + try_both).output().unwrap();
    assert_eq!(output.stdout, b"bindgen\n-depfile\n");
}

#[test]
fn reflection_gives_opengl_names() {
    let source = "#version 330\nstruct TexUnit { sampler2D smp; vec4 blah; };
        uniform float gain; uniform TexUnit units[2]; uniform Camera { vec3 eye; float weights[2]; } camera;
        void main() { gl_Position = units[1].blah; }";
    let files = slangish::MemoryFiles::default().with("test.vert", source);
    let uniforms =
        slangish::compile_with(&files, &["test.vert"], &Default::default()).reflection.unwrap().opengl_uniforms;
    let found: Vec<_> =
        uniforms.iter().map(|it| (it.name.as_str(), it.binding.unwrap().1, it.offset.ok_or(it.element))).collect();
    let wanted = [
        ("gain", 0, Ok(0)),
        ("units[0].smp", 1, Err(0)),
        ("units[0].blah", 0, Ok(16)),
        ("units[1].smp", 1, Err(1)),
        ("units[1].blah", 0, Ok(32)),
        ("Camera", 2, Err(0)),
        ("Camera.eye", 2, Ok(0)),
        ("Camera.weights", 2, Ok(16)),
    ];
    assert_eq!(found, wanted);
}
