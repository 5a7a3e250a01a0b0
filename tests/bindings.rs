//! Numbers that hosts take from slangc, and that must be the same here.

mod support;

/// The `decoration` of each variable in the module, in the order of their first use.
fn numbers(declarations: &str, value: &str, flags: &[&str], decoration: &str) -> Vec<u32> {
    let source = format!("{declarations}\n[shader(\"fragment\")] float4 paint() : SV_Target {{ return {value}; }}");
    let folder = support::folder(&[("test.slang", &source)]);
    let output = support::slangish(folder.path(), &[&["test.slang", "-target", "spirv-asm"], flags].concat());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{source}");
    let assembly = String::from_utf8(output.stdout).unwrap();
    assembly.lines().filter_map(|line| line.split_once(&format!(" {decoration} "))?.1.parse().ok()).collect()
}

#[test]
fn some_parameters_without_a_binding_keep_a_block_out_of_set_0() {
    for (other, flags, set) in [
        ("", &[][..], 0),
        ("[SpecializationConstant] const int rounds = 1;", &[], 0),
        ("[vk::constant_id(0)] const int rounds = 1;", &[], 1),
        ("layout(constant_id = 4) const int rounds = 1;", &[], 1),
        ("[vk::push_constant] ConstantBuffer<Job> pushed;", &[], 0),
        ("[vk::shader_record] ConstantBuffer<Job> record;", &[], 1),
        ("in float fade;", &[], 1),
        ("[vk::binding(0, 2)] SubpassInput albedo;", &[], 1),
        ("[vk::binding(0, 2), vk::input_attachment_index(0)] SubpassInput albedo;", &[], 0),
        ("uniform float loose;", &[], 1),
        ("uniform float loose;", &["-fvk-bind-globals", "2", "3"], 0),
    ] {
        let declarations = format!("struct Job {{ float gain; }} ParameterBlock<Job> job; {other}");
        assert_eq!(numbers(&declarations, "job.gain", flags, "DescriptorSet"), [set], "{other}");
    }
}

#[test]
fn specialisation_constants_outside_namespaces_are_numbered_first() {
    let declarations = "namespace fog { [SpecializationConstant] const int steps = 1; }
        [SpecializationConstant] const int lamps = 2;";
    assert_eq!(numbers(declarations, "fog.steps", &[], "SpecId"), [1]);
}

#[test]
fn the_subpass_inputs_of_a_parameter_are_numbered_in_a_row() {
    for (declarations, wanted) in [
        ("Pair pair; SubpassInput lone;", [0, 1, 2]),
        ("Pair pair; [vk::input_attachment_index(1)] SubpassInput lone;", [2, 3, 1]),
        ("[vk::input_attachment_index(3)] Pair pair; SubpassInput lone;", [3, 4, 0]),
        ("SubpassInput lone; ConstantBuffer<Pair> pair;", [1, 2, 0]),
        ("SubpassInput lone; ParameterBlock<Pair> pair;", [0, 1, 0]),
    ] {
        let declarations = format!("struct Pair {{ SubpassInput first; SubpassInput second; }} {declarations}");
        let value = "pair.first.SubpassLoad() + pair.second.SubpassLoad() + lone.SubpassLoad()";
        assert_eq!(numbers(&declarations, value, &[], "InputAttachmentIndex"), wanted, "{declarations}");
    }
}

#[test]
fn reflection_gives_the_ids_and_layouts_of_held_types_and_the_hashes_of_strings() {
    let source = r#"
        interface IShape { int area(); }
        struct Slab : IShape { half depth; int2 sides; int area() { return sides.x * sides.y; } }
        export struct Dot : IShape { int area() { return getStringHash("a"); } }
        StructuredBuffer<IShape> shapes;
        [shader("fragment")] int paint() : SV_Target { return shapes[0].area(); }"#;
    let folder = support::folder(&[("test.slang", source)]);
    let flags = ["test.slang", "-conformance", "Slab:IShape=4", "-o", "test.spv", "-reflection-json", "test.json"];
    assert!(support::slangish(folder.path(), &flags).status.success());
    let json: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("test.json")).unwrap()).unwrap();

    let interface = &json["interfaces"][0];
    assert_eq!(interface["payloadSize"], 12);
    let types = interface["types"].as_array().unwrap();
    let ids: Vec<_> = types.iter().map(|it| format!("{} {}", it["name"], it["id"])).collect();
    assert_eq!(ids, [r#""Dot" 0"#, r#""Slab" 4"#]);
    assert_eq!(types[1]["type"]["fields"][1]["binding"]["offset"], 4);
    assert_eq!(json["parameters"][0]["type"]["resultType"]["kind"], "Interface");
    assert_eq!(json["hashedStrings"]["a"], 97);
}
