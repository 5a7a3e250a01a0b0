//! What other platforms' modules say, and what reflection says of them. `samples/tests/platforms` has others judge them.

mod support;

use slangish::reflect::Reflection;
use slangish::{Options, Output};

const BOUND: &str = "
struct Material { float4 tint; Texture2D albedo; }
uniform float exposure;
Sampler2D sky;
SamplerState linear;
RWStructuredBuffer<float4> sums;
StructuredBuffer<float4> weights;
ParameterBlock<Material> material;
[vk::push_constant] ConstantBuffer<float4> pushed;

float4 brighten(float4 colour) { return colour * exposure; }

[shader(\"fragment\")]
float4 paint(float2 uv) : SV_Target {
    float4 mixed = sky.Sample(uv) + material.albedo.Sample(linear, uv) * material.tint;
    sums[0] = weights[1] + pushed;
    return brighten(mixed);
}";

fn compile(flags: &str, source: &str) -> Output {
    let mut options = Options::from_flags(flags.split(' ')).unwrap();
    options.reflection_json = true;
    support::compile("translation", source, &options)
}

fn numbers(reflection: &Reflection) -> String {
    let bindings = reflection.resources.iter().flat_map(|it| it.bindings.iter().map(move |own| (&it.name, own)));
    let show = |(name, it): (_, &slangish::reflect::TargetBinding)| {
        format!("{name} {}{}.{}", ["", "b", "t", "s", "u"][it.range as usize], it.set, it.binding)
    };
    let mut all: Vec<_> = bindings.map(show).collect();
    all.sort();
    all.join(", ")
}

#[test]
fn each_platform_has_its_own_numbers() {
    for (target, wanted, declared) in [
        (
            "wgsl",
            "globalParams 0.0, linear 0.3, material 1.0, material.albedo 1.1, pushed 0.6, sky 0.1, sky 0.2, sums 0.4, weights 0.5",
            "@group(0) @binding(2)\nvar sky_sampler: sampler",
        ),
        (
            "metal",
            "globalParams b0.0, linear s0.1, material b0.3, material.albedo t0.1, pushed b0.4, sky s0.0, sky t0.0, sums b0.1, weights b0.2",
            "sky_sampler [[sampler(0)]]",
        ),
        (
            "hlsl",
            "globalParams b0.0, linear s0.1, material b0.1, material.albedo t0.2, pushed b0.2, sky s0.0, sky t0.0, sums u0.1, weights t0.1",
            "SamplerState sky_sampler : register(s0, space0)",
        ),
        (
            "glsl",
            "globalParams 0.0, linear 0.5, material 0.2, material.albedo 0.5, pushed 0.6, sky 0.1, sums 0.3, weights 0.4",
            "layout(binding = 1) uniform sampler2D sky_fs",
        ),
    ] {
        let output = compile(&format!("-target {target}"), BOUND);
        let (text, reflection) = (output.text.unwrap(), output.reflection.unwrap());
        assert_eq!(numbers(&reflection), wanted, "{target}");
        assert!(text.contains(declared) && output.spirv.is_none(), "{text}");
        assert!(text.contains(&format!(" {}(", reflection.entry_points[0].name)), "{text}");
        let json: serde_json::Value = serde_json::from_str(&output.reflection_json.unwrap()).unwrap();
        assert_eq!(json["target"]["bindings"].as_array().unwrap().len(), wanted.split(", ").count());
    }
}

#[test]
fn the_text_has_the_names_of_the_source() {
    for target in ["wgsl", "metal", "hlsl", "glsl"] {
        let text = compile(&format!("-target {target}"), BOUND).text.unwrap();
        for name in ["brighten(", "colour", "mixed", "Material", "tint", "material_albedo", "exposure"] {
            assert!(text.contains(name), "no `{name}` in {text}");
        }
    }
}

#[test]
fn a_target_switch_takes_the_platforms_case() {
    let source = "RWStructuredBuffer<uint> cell; [numthreads(1, 1, 1)] void main() {
        __target_switch { case spirv: cell[0] = 101; case wgsl: cell[0] = 102; case metal: cell[0] = 103; default: cell[0] = 104; } }";
    for (target, wanted) in [("wgsl", "102u"), ("metal", "103u"), ("hlsl", "104u")] {
        assert!(compile(&format!("-target {target}"), source).text.unwrap().contains(wanted), "{target}");
    }
}

#[test]
fn a_specialisation_constant_is_an_override_or_draws_a_warning() {
    let source = "[vk::constant_id(7)] const uint side = 4; RWStructuredBuffer<uint> cell;
        [numthreads(side, 1, 1)] void main() { cell[0] = side; }";
    let output = compile("-target wgsl", source);
    let text = output.text.unwrap();
    assert!(
        text.contains("@id(7) override side: u32 = 4u") && text.contains("@workgroup_size(u32(side), 1, 1)"),
        "{text}"
    );
    assert!(output.diagnostics.is_empty());
    assert!(compile("-target hlsl", source).diagnostics[0].message.contains("`side` always has its default"));
}

#[test]
fn metal_is_told_the_sizes_of_buffers() {
    let source = "StructuredBuffer<uint> given; RWStructuredBuffer<uint> cell; [numthreads(1, 1, 1)] void main() { cell[0] = given.getCount(); }";
    let output = compile("-target metal", source);
    let (text, sizes) = (output.text.unwrap(), output.reflection.unwrap().buffer_sizes.unwrap());
    assert!(text.contains("_buffer_sizes [[buffer(2)]]"), "{text}");
    assert_eq!((sizes.binding, sizes.buffers), (2, vec![0, 1]));
}

#[test]
fn an_element_past_four_gigabytes_is_left_to_the_device() {
    let source = "struct Page { int words[65536]; } RWStructuredBuffer<Page> pages;
        [numthreads(1, 1, 1)] void main() { pages[0].words[1] = pages[70000].words[2]; }";
    let output = compile("-target hlsl", source);
    assert!(output.text.is_some_and(|text| text.contains("70000")), "{:?}", output.diagnostics);
}

#[test]
fn a_depth_texture_of_integers_is_refused() {
    let source = "_Texture<int, __Shape2D, 0, 0, 0, 0, 1, 0, 0> map; RWStructuredBuffer<int> cell;
        [numthreads(1, 1, 1)] void main() { cell[0] = map.Load(0); }";
    for target in ["wgsl", "metal", "hlsl"] {
        let output = compile(&format!("-target {target}"), source);
        assert!(output.diagnostics[0].message.contains("a depth texture of integers"), "{:?}", output.diagnostics);
    }
}

#[test]
fn what_a_platform_lacks_is_refused_on_its_line() {
    for (target, declared, statement, what) in [
        ("wgsl", "uniform uint* far;", "cell[0] = *far;", "a pointer"),
        ("glsl", "RWTexture2D<float4> picture;", "picture[uint2(id)] = 1;", "without a format"),
        ("spirv-wgpu", "", "cell[0] = uint(uint64_t(id) * cell[1] >> 32);", "`uint64_t`"),
        ("wgsl", "", "if (id > 1) GroupMemoryBarrierWithGroupSync();", "only some of the group"),
        ("metal", "Texture2D all[];", "cell[0] = uint(all[id].Load(0).x);", "without a size"),
        ("spirv-wgpu", "Texture2DArray all;", "uint x, y; all.GetDimensions(x, y, cell[0]);", "layers"),
        ("hlsl", "", "printf(\"%u\", id);", "`printf`"),
    ] {
        let source = format!(
            "{declared} RWStructuredBuffer<uint> cell;\n[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {{\n{statement}\n}}"
        );
        let output = compile(&format!("-target {target}"), &source);
        let [fault] = &output.diagnostics[..] else { panic!("{statement}: {:?}", output.diagnostics) };
        assert!(!output.has_module() && fault.message.contains(what) && !fault.notes.is_empty(), "{fault}");
        assert_eq!(fault.labels[0].location.start().0, 3, "{fault}");
    }
}
