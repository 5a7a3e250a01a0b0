//! `slangish run`, `reflect`, `bindgen` and `completions`.

mod support;

use std::path::Path;

use png::{BitDepth, ColorType};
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
    assert!(stderr.contains("`volume`, which isn't a 2D image of 32-bit numbers, is not supported yet"), "{stderr}");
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

fn write_png(path: &Path, width: u32, colour: ColorType, depth: BitDepth, samples: &[u8]) {
    let height = samples.len() * 8 / depth as usize / colour.samples() / width as usize;
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), width, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
}

/// Its size, and all its samples.
fn read_png(path: &Path) -> ((u32, u32), Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    (reader.info().size(), samples)
}

fn results(folder: &Path, arguments: &[&str]) -> Value {
    let output = support::slangish(folder, &[&["run", "test.slang"], arguments].concat());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_picture_goes_through_a_compute_shader() {
    let Some(_device) = support::device("run") else { return };
    let source = r#"Texture2D photo; [format("rgba8")] RWTexture2D<float4> negative; RWTexture2D<uint> columns;
        RWTexture2D<float3> tinted;
        [numthreads(2, 1, 1)] void main(uint2 at : SV_DispatchThreadID) {
            negative[at] = float4(1 - photo[at].rgb, photo[at].a); columns[at] = 200 * at.x; tinted[at] = photo[at].bgr; }"#;
    let folder = support::folder(&[("test.slang", source), ("my data/data.json", r#"{"photo": "é.png"}"#)]);
    let photo: Vec<u8> = (0..24).map(|index| index * 10).collect();
    write_png(&folder.path().join("my data/é.png"), 3, ColorType::Rgba, BitDepth::Eight, &photo);
    let printed = results(folder.path(), &["--data", "my data/data.json"]);
    assert_eq!(printed["negative"], "test.negative.png");
    let written = |name: &str| read_png(&folder.path().join(printed[name].as_str().unwrap()));
    let negative = photo.chunks(4).flat_map(|it| [255 - it[0], 255 - it[1], 255 - it[2], it[3]]);
    assert_eq!(written("negative"), ((3, 2), negative.collect()));
    assert_eq!(written("columns").1, [0, 200, 255, 0, 200, 255]);
    assert_eq!(written("tinted").1, photo.chunks(4).flat_map(|it| [it[2], it[1], it[0]]).collect::<Vec<_>>());
}

#[test]
fn a_storage_image_starts_from_a_file_which_is_never_overwritten() {
    let Some(_device) = support::device("run") else { return };
    let source = r#"[format("r16f")] RWTexture2D<float> heights;
        [numthreads(1, 1, 1)] void main(uint2 at : SV_DispatchThreadID) { heights[at] *= 2; }"#;
    let folder = support::folder(&[("test.slang", source)]);
    write_png(&folder.path().join("in.png"), 2, ColorType::Grayscale, BitDepth::Eight, &[10, 100]);
    let data = r#"{"heights": "in.png"}"#;
    results(folder.path(), &["--data", data, "-o", "out.png"]);
    assert_eq!(read_png(&folder.path().join("out.png")), ((2, 1), vec![20, 200]));
    results(folder.path(), &["--data", r#"{"heights": [0.1, 0, 0, 0]}"#, "--size", "1,3", "-o", "out.png"]);
    assert_eq!(read_png(&folder.path().join("out.png")), ((1, 3), vec![51; 3]));
    assert!(!support::slangish(folder.path(), &["run", "test.slang", "--data", data, "-o", "in.png"]).status.success());
    assert_eq!(read_png(&folder.path().join("in.png")).1, [10, 100]);
}

#[test]
fn textures_are_sampled_as_the_data_says() {
    let Some(_device) = support::device("run") else { return };
    let source = "Texture2D<float> maps[2]; Texture2D<uint> ids; SamplerState smooth; SamplerState hard; RWStructuredBuffer<float> o;
        [numthreads(1, 1, 1)] void main() {
            o[0] = maps[0].SampleLevel(smooth, 0.5, 0); o[1] = maps[0].SampleLevel(smooth, 1.25, 0);
            o[2] = maps[0].SampleLevel(hard, 1.25, 0); o[3] = maps[1].Load(0); o[4] = ids[uint2(1, 0)]; }";
    let folder = support::folder(&[("test.slang", source)]);
    write_png(&folder.path().join("ramp.png"), 2, ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]);
    let data = r#"{"maps": ["ramp.png", [7, 0, 0, 0]], "ids": "ramp.png", "hard": {"filter": "nearest", "address": "clamp"}, "o": 5}"#;
    assert_eq!(results(folder.path(), &["--data", data]), json!({ "o": [0.5, 0.0, 1.0, 7.0, 65535.0] }));
}

#[test]
fn a_wrong_picture_is_named() {
    let source = "Texture2D map; SamplerState filter; RWTexture2D<float4> o;
        [numthreads(1, 1, 1)] void main() { o[uint2(0)] = map.SampleLevel(filter, 0, 0); }";
    for (flag, value, wanted) in [
        ("--data", r#"{"map": "absent.png"}"#, "can't read `absent.png`"),
        ("--data", r#"{"map": "test.slang"}"#, "can't read `test.slang` as a PNG"),
        ("--data", r#"{"map": 3}"#, "`map` takes the name of a PNG file"),
        ("--data", r#"{"filter": {"address": "wrap"}}"#, "expected one of `repeat`, `mirror`, `clamp`"),
        ("--size", "9000,9000", "too large"),
    ] {
        let (_, stderr) = slangish(source, &["run", "test.slang", flag, value]);
        assert!(stderr.contains(wanted), "{stderr}");
    }
}

const LISTS: &str = "struct Node { Node* next; int value; }
    [numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex, uniform Node* first, uniform int* sums, uniform Node* spare) {
        for (Node* node = first; node != nullptr; node = node.next) sums[id] += node.value + id;
        spare[id].next = id == 0 ? first : spare + id; }";

#[test]
fn buffers_behind_pointers_are_filled_and_printed() {
    let Some(_device) = support::device("run") else { return };
    let folder = support::folder(&[("test.slang", LISTS)]);
    let printed = results(folder.path(), &["--data", r#"{"first": {"value": 3, "next": [{"value": 4}]}}"#]);
    let wanted = json!({
        "first": { "next": "first.next", "value": 3 },
        "first.next": [{ "next": null, "value": 4 }],
        "sums": [7, 9],
        "spare": [{ "next": "first", "value": 0 }, { "next": "spare + 16 bytes", "value": 0 }],
    });
    assert_eq!(printed, wanted);
}

#[test]
fn a_pointer_s_elements_lie_as_its_layout_says() {
    let Some(_device) = support::device("run") else { return };
    for pointer in ["float3*", "Ptr<float3, Access.ReadWrite, AddressSpace.Device, Std430DataLayout>"] {
        let source = format!("uniform {pointer} at; [numthreads(1, 1, 1)] void main() {{ at[0] = at[1].zyx; }}");
        let printed =
            results(support::folder(&[("test.slang", &source)]).path(), &["--data", r#"{"at": [[], [1, 2, 3]]}"#]);
        assert_eq!(printed, json!({ "at": [[3.0, 2.0, 1.0], [1.0, 2.0, 3.0]] }));
    }
}

#[test]
fn a_pointer_that_leads_nowhere_is_reported() {
    let Some(_device) = support::device("run") else { return };
    for data in [r#"{"spare": 1}"#, r#"{"spare": 0}"#] {
        let (stdout, stderr) = slangish(LISTS, &["run", "test.slang", "--data", data]);
        assert!(stdout.is_empty() && stderr.contains("null, or past its buffer's end"), "{stderr}");
    }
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
