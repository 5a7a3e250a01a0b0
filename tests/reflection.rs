//! What reflection tells a host that builds its pipelines from it.

mod support;

use serde_json::{Value, json};
use slangish::Options;
use slangish::reflect::{Access, Argument, DescriptorType, Dimensions, Reflection, Resource, ResourceKind, Scalar};

fn reflect(source: &str) -> Reflection {
    let output = support::compile("reflection", source, &Options::default());
    output.reflection.unwrap_or_else(|| panic!("{}", output.diagnostics[0]))
}

fn named<'r>(reflection: &'r Reflection, name: &str) -> &'r Resource {
    reflection.resources.iter().find(|it| it.name == name).unwrap()
}

fn parameters(source: &str) -> Value {
    json(source)["parameters"].take()
}

fn json(source: &str) -> Value {
    let mut options = Options::default();
    options.reflection_json = true;
    let output = support::compile("reflection", source, &options);
    assert!(output.diagnostics.is_empty(), "{}", output.diagnostics[0]);
    serde_json::from_str::<Value>(&output.reflection_json.unwrap()).unwrap()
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

const NEEDY: &str = r#"struct Tight { float first; float3 rest[2]; }
    RWStructuredBuffer<Tight, ScalarDataLayout> tights;
    RaytracingAccelerationStructure scene;
    [shader("fragment")] float4 paint(float x : X,
        uint number : SV_SampleIndex) : SV_Target
    {
        tights[0].rest[1].x = number;
        double wide = x;
        RayQuery<0> query; query.TraceRayInline(scene, 0, 1, RayDesc(0, 0, 1, 1));
        return float(wide * wide) + query.Proceed();
    }"#;

#[test]
fn each_need_has_the_line_that_asks_for_it() {
    let needs = reflect(NEEDY).needs();
    let lines: Vec<_> =
        needs.iter().map(|it| (it.name.as_str(), it.location.as_ref().map(|it| it.start().0))).collect();
    assert_eq!(lines[0], ("1.2", None));
    for wanted in [
        ("sampleRateShading", 5),
        ("scalarBlockLayout", 7),
        ("fragmentStoresAndAtomics", 7),
        ("shaderFloat64", 8),
        ("rayQuery", 9),
        ("VK_KHR_deferred_host_operations", 9),
    ] {
        assert!(lines.contains(&(wanted.0, Some(wanted.1))), "{wanted:?} in {lines:?}");
    }
    let json = json(NEEDY);
    let wide = json!({ "kind": "feature", "name": "shaderFloat64", "cause": "the capability Float64", "file": "test.slang", "line": 8 });
    assert!(json["vulkan"]["needs"].as_array().unwrap().contains(&wide));
    assert_eq!(json["entryPoints"][0]["usesAnySampleRateInput"], true);
}

const ANNOTATED: &str = r#"[__AttributeUsage(_AttributeTargets.Struct)] struct TagAttribute { string text; }
    [__AttributeUsage(_AttributeTargets.Function)] struct PassAttribute { int order; }
    [__AttributeUsage(_AttributeTargets.Var)] struct MostAttribute { float value; }
    enum Blend : int16_t { Over = -1, Add, Multiply = Add + 7 }
    [Tag("layer")] struct Layer<T> { T blends[2]; [Most(2)] float opacity; }
    [Most(3)] ConstantBuffer<Layer<Blend>> layer; Texture2D spare;
    [SpecializationConstant] const Blend last = Blend.Multiply;
    [Pass(4), shader("fragment")] float4 paint() : SV_Target { return layer.opacity; }"#;

#[test]
fn enums_and_attributes_are_reflected() {
    let reflection = reflect(ANNOTATED);
    let layer = &reflection.structs[0];
    let blend = &reflection.enums[layer.fields[0].enumeration.unwrap()];
    assert_eq!((blend.name.as_str(), blend.scalar), ("Blend", Scalar::I16));
    assert_eq!(blend.cases, [("Over".into(), -1), ("Add".into(), 0), ("Multiply".into(), 7)]);
    assert_eq!((layer.fields[1].enumeration, reflection.specialization_constants[0].enumeration), (None, Some(0)));
    let holders = [
        &layer.attributes,
        &layer.fields[1].attributes,
        &named(&reflection, "layer").attributes,
        &reflection.entry_points[0].attributes,
    ];
    let wanted = [Argument::Text("layer".into()), Argument::Float(2.0), Argument::Float(3.0), Argument::Integer(4)];
    assert_eq!(holders.map(|it| it[0].arguments[0].clone()), wanted);

    let json = json(ANNOTATED);
    let (layer, entry) = (&json["parameters"][0]["type"]["elementType"], &json["entryPoints"][0]);
    assert_eq!([&layer["userAttribs"][0]["name"], &entry["userAttribs"][0]["name"]], ["Tag", "Pass"]);
    assert_eq!(
        [
            &layer["fields"][0]["enumIndex"],
            &json["enums"][0]["cases"][2]["value"],
            &json["parameters"][2]["defaultValue"]
        ],
        [0, 7, 7]
    );
    assert_eq!([&entry["bindings"][0]["binding"]["used"], &entry["bindings"][1]["binding"]["used"]], [1, 0]);
}

#[test]
fn a_layout_is_for_the_entry_points_that_are_asked_for() {
    let reflection = reflect(
        r#"struct Push { Texture2D.Handle flat; StructuredBuffer<float4>.Handle list; } [vk::push_constant] Push push;
        [shader("vertex")] float4 place() : SV_Position { return push.list[0]; }
        [shader("fragment")] float4 paint() : SV_Target { return push.flat[uint2(0)]; }"#,
    );
    let (alone, both) = (reflection.pipeline_layout(&[1]), reflection.module_layout());
    assert_eq!((alone.bindings[0].descriptor_type, alone.bindings[0].stages), (DescriptorType::SampledImage, 0x10));
    assert_eq!(both.bindings[0].held, [DescriptorType::SampledImage, DescriptorType::StorageBuffer]);
    assert_eq!(both.push_constants.map(|it| (it.size, it.stages)), Some((16, 0x11)));
}
