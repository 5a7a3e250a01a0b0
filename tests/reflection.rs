//! What reflection tells a host that builds its pipelines from it.

mod support;

use serde_json::{Value, json};
use slangish::Options;
use slangish::reflect::{Access, Dimensions, Reflection, Resource, ResourceKind, Scalar};

fn reflect(source: &str) -> Reflection {
    let output = support::compile("reflection", source, &Options::default());
    output.reflection.unwrap_or_else(|| panic!("{}", output.diagnostics[0]))
}

fn named<'r>(reflection: &'r Reflection, name: &str) -> &'r Resource {
    reflection.resources.iter().find(|it| it.name == name).unwrap()
}

fn parameters(source: &str) -> Value {
    let mut options = Options::default();
    options.reflection_json = true;
    let output = support::compile("reflection", source, &options);
    assert!(output.diagnostics.is_empty(), "{}", output.diagnostics[0]);
    serde_json::from_str::<Value>(&output.reflection_json.unwrap()).unwrap()["parameters"].take()
}

#[test]
fn each_resource_names_the_entry_points_that_use_it() {
    let reflection = reflect(
        r#"StructuredBuffer<float4> corners; Texture2D paper; Texture2D spare;
        struct Push { float scale; } [vk::push_constant] Push push;
        [noinline] float4 grain(Texture2D from) { return from[uint2(0)]; }
        [shader("vertex")] float4 place(uint at : SV_VertexID) : SV_Position { return corners[at] * push.scale; }
        [shader("fragment")] float4 paint() : SV_Target { return grain(paper) * push.scale; }"#,
    );
    for (name, users) in [("corners", &[0][..]), ("paper", &[1]), ("spare", &[]), ("push", &[0, 1])] {
        assert_eq!(named(&reflection, name).used_by, users, "{name}");
    }
}

#[test]
fn images_say_what_view_they_take() {
    let reflection = reflect(
        r#"TextureCubeArray<float4> skies; [format("rg16f")] WTexture3D<float2> flow; RWBuffer<uint> counts; SamplerState filter;
        [numthreads(1, 1, 1)] void fill() { flow.Store(uint3(0), skies.SampleLevel(filter, 1, 0).xy); counts[0] = 1; }"#,
    );
    let described =
        |name| named(&reflection, name).image.map(|it| (it.dimensions, it.is_array, it.scalar, it.format, it.access));
    assert_eq!(described("skies"), Some((Dimensions::Cube, true, Scalar::F32, None, Access::Read)));
    assert_eq!(described("flow"), Some((Dimensions::Three, false, Scalar::F32, Some("rg16f"), Access::Write)));
    assert_eq!(described("counts"), Some((Dimensions::Buffer, false, Scalar::U32, Some("r32ui"), Access::ReadWrite)));
    assert_eq!(described("filter"), None);
}

#[test]
fn specialisation_constants_have_their_defaults() {
    let reflection = reflect(
        "[SpecializationConstant] const float gain = 1.5; [SpecializationConstant] const int shift = -2;
        [SpecializationConstant] const bool is_on = true; [numthreads(1, 1, 1)] void fill() {}",
    );
    let defaults: Vec<_> = reflection.specialization_constants.iter().map(|it| it.default).collect();
    assert_eq!(defaults, [0x3fc0_0000, 0xffff_fffe, 1]);
}

#[test]
fn a_bindless_array_is_listed_once() {
    let kinds = |fields: &str, value: &str| -> Vec<_> {
        let reflection = reflect(&format!(
            r#"struct Push {{ {fields} }} [vk::push_constant] Push push;
            [shader("fragment")] float4 paint() : SV_Target {{ return {value}; }}"#
        ));
        reflection.resources.iter().filter(|it| it.binding.is_some()).map(|it| it.kind).collect()
    };
    let images = "Texture2D.Handle flat; Texture3D.Handle deep;";
    assert_eq!(kinds(images, "push.flat[uint2(0)] + push.deep[uint3(0)]"), [ResourceKind::SampledImage]);
    let mixed = "Texture2D.Handle flat; StructuredBuffer<float4>.Handle list;";
    assert_eq!(kinds(mixed, "push.flat[uint2(0)] + push.list[0]"), [ResourceKind::Mutable]);
}

#[test]
fn the_json_has_formats_and_the_shader_s_own_attributes() {
    let parameters = parameters(
        r#"[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { string unit; float most; int2 steps; bool wraps; }
        static const int STEPS = 4;
        struct Dial { [Range("d\"g", 360, int2(STEPS, -STEPS), true)] float angle; float plain; }
        [Range("", 0.5, int2(1), false)] [format("rgba16f")] RWTexture2D<float4> canvas;
        ConstantBuffer<Dial> dial;
        [numthreads(1, 1, 1)] void fill() { canvas[uint2(0)] = dial.angle; }"#,
    );
    assert_eq!(parameters[0]["format"], "rgba16f");
    assert_eq!(parameters[0]["userAttribs"], json!([{ "name": "Range", "arguments": ["", 0.5, [1, 1], false] }]));
    let fields = &parameters[1]["type"]["elementType"]["fields"];
    assert_eq!(fields[0]["userAttribs"], json!([{ "name": "Range", "arguments": ["d\"g", 360.0, [4, -4], true] }]));
    assert_eq!(fields[1].get("userAttribs"), None);
}

#[test]
fn a_wrong_argument_of_an_attribute_is_reported_once() {
    let source = "[__AttributeUsage(_AttributeTargets.Var)] struct StepsAttribute { int steps; }
        [Steps(missing)] uniform float angle; [numthreads(1, 1, 1)] void fill() {}";
    let output = support::compile("reflection", source, &Options::default());
    assert_eq!(output.diagnostics.len(), 1);
    assert!(output.diagnostics[0].message.contains("missing"));
}
