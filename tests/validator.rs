//! The validator can fail, and never calls a module valid without checking it.

mod support;

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use slangish::vulkan::{Error, Needs};
use spirv::*;

/// A shader with `count` inputs of type `float4`, each decorated so.
fn module(model: ExecutionModel, count: usize, decoration: Decoration, operand: Operand) -> Vec<u32> {
    let mut b = Builder::new();
    b.set_version(1, 5);
    b.capability(if model == ExecutionModel::Geometry { Capability::Geometry } else { Capability::Shader });
    b.memory_model(AddressingModel::Logical, MemoryModel::GLSL450);
    let (void, float) = (b.type_void(), b.type_float(32, None));
    let (signature, vector) = (b.type_function(void, []), b.type_vector(float, 4));
    let pointer = b.type_pointer(None, StorageClass::Input, vector);
    let inputs: Vec<_> = (0..count).map(|_| b.variable(pointer, None, StorageClass::Input, None)).collect();
    let main = b.begin_function(void, None, FunctionControl::NONE, signature).unwrap();
    b.begin_block(None).unwrap();
    for &input in &inputs {
        b.decorate(input, decoration, [operand.clone()]);
        b.load(vector, None, input, None, []).unwrap();
    }
    b.ret().unwrap();
    b.end_function().unwrap();
    b.entry_point(model, main, "main", &inputs);
    if model == ExecutionModel::Fragment {
        b.execution_mode(main, ExecutionMode::OriginUpperLeft, []);
    }
    b.module().assemble()
}

fn frag_coords(count: usize) -> Vec<u32> {
    module(ExecutionModel::Fragment, count, Decoration::BuiltIn, Operand::BuiltIn(BuiltIn::FragCoord))
}

#[test]
fn a_builtin_listed_twice_is_refused() {
    let Some(mut device) = support::device("a builtin listed twice") else { return };
    device.validate(&frag_coords(1)).unwrap();
    let Err(error @ Error::Invalid(_)) = device.validate(&frag_coords(2)) else { panic!("it was not refused") };
    assert!(error.to_string().contains("09658"), "{error}");
}

#[test]
fn a_fault_that_only_a_pipeline_shows_is_refused() {
    let words = module(ExecutionModel::Vertex, 1, Decoration::Location, Operand::LiteralBit32(3000));
    support::spirv_val("a huge location", &words, false);
    let Some(mut device) = support::device("a huge location") else { return };
    assert!(matches!(device.validate(&words), Err(Error::Invalid(_))));
}

#[test]
fn a_malformed_module_is_refused() {
    let Some(mut device) = support::device("a malformed module") else { return };
    let whole = frag_coords(1);
    for length in 0..whole.len() {
        assert!(matches!(device.validate(&whole[..length]), Err(Error::Invalid(_))), "cut to {length} words");
    }
}

#[test]
fn the_command_reports_both_outcomes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, count) in [("good.spv", 1), ("bad.spv", 2)] {
        std::fs::write(folder.path().join(name), bytemuck::cast_slice(&frag_coords(count))).unwrap();
    }
    let Some(_device) = support::device("slangish validate") else { return };
    let run = |arguments: &[&str]| support::slangish(folder.path(), arguments);
    assert_eq!(run(&["validate", "good.spv", "--device", "0"]).stdout, b"good.spv: valid\n  needs Vulkan 1.2\n");
    assert_eq!(run(&["validate", "bad.spv"]).status.code(), Some(1));
    assert!(run(&["devices"]).stdout.starts_with(b"0: "));
    assert!(
        String::from_utf8_lossy(&run(&["validate", "good.spv", "--device", "abacus"]).stderr)
            .contains("no device matches `abacus`")
    );
}

#[test]
fn without_a_driver_nothing_is_called_valid() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("good.spv");
    std::fs::write(&path, bytemuck::cast_slice(&frag_coords(1))).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slangish"));
    let output =
        command.arg("validate").arg(path).env("VK_DRIVER_FILES", folder.path().join("none.json")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(message.contains("not validated") && message.contains("install"), "{message}");
}

#[test]
fn a_group_size_from_a_specialisation_constant_is_valid() {
    let source = r#"[[vk::constant_id(0)]] const int width = 2; [shader("compute"), numthreads(width * 2, 1, 1)] void main() {}"#;
    let words = support::module("group size", source, &Default::default());
    let Some(mut device) = support::device("group size") else { return };
    device.validate(&words).unwrap();
}

#[test]
fn a_pair_of_stages_that_disagree_is_refused() {
    let source = r#"[shader("vertex")] float4 place() : SV_Position { return 1; }
        [shader("fragment")] float4 paint(float4 colour) : SV_Target { return colour; }"#;
    let words = support::module("pair", source, &Default::default());
    let Some(mut device) = support::device("pair") else { return };
    assert!(matches!(device.validate(&words), Err(slangish::vulkan::Error::Invalid(_))));
}

#[test]
fn a_layer_with_its_shader_checks_off_is_not_trusted() {
    let Some(_device) = support::device("shader checks off") else { return };
    let folder = support::folder(&[("vk_layer_settings.txt", "khronos_validation.check_shaders = false")]);
    std::fs::write(folder.path().join("test.spv"), bytemuck::cast_slice(&frag_coords(2))).unwrap();
    let output = support::slangish(folder.path(), &["validate", "test.spv"]);
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("shader checks off"));
}

#[test]
fn pipelines_are_set_up_for_what_the_module_declares() {
    let Some(mut device) = support::device("set-up") else { return };
    for source in [
        r#"[[vk::constant_id(0)]] const int pairs = 2; Texture2D maps[pairs * 2 + 1];
        [shader("fragment")] float4 main() : SV_Target { return maps[4].Load(0); }"#,
        r#"struct Corner { layout(location = 0, component = 2) float2 uv; };
        [shader("vertex")] float4 main(Corner corner) : SV_Position { return corner.uv.xyxy; }"#,
        r#"Buffer<float4> texels; [shader("fragment")] float4 main() : SV_Target { return texels[1]; }"#,
    ] {
        device.validate(&support::module("set-up", source, &Default::default())).unwrap();
    }
}

#[test]
fn a_limit_of_the_device_is_not_the_module_s_fault() {
    let source = r#"groupshared int cells[1 << 20]; RWStructuredBuffer<int> o;
        [shader("compute"), numthreads(1, 1, 1)] void main() { cells[o[0]] = 1; o[1] = cells[2]; }"#;
    let words = support::module("shared memory", source, &Default::default());
    let Some(mut device) = support::device("shared memory") else { return };
    assert!(matches!(device.validate(&words), Err(Error::Unavailable(_))));
}

fn compiled(source: &str, flags: &str) -> Vec<u32> {
    let folder = support::folder(&[("test.slang", source)]);
    let arguments: Vec<_> = ["test.slang", "-o", "-"].into_iter().chain(flags.split_whitespace()).collect();
    let output = support::slangish(folder.path(), &arguments);
    assert!(output.status.success(), "{source}: {}", String::from_utf8_lossy(&output.stderr));
    support::words(&output.stdout)
}

fn compute(declarations: &str, body: &str) -> String {
    format!(
        "RWStructuredBuffer<uint> o; {declarations} [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {{ {body} }}"
    )
}

fn drawing(stage: &str, declarations: &str, body: &str) -> String {
    let semantic = if stage == "vertex" { "SV_Position" } else { "SV_Target" };
    format!(r#"{declarations} [shader("{stage}")] float4 main() : {semantic} {{ {body} }}"#)
}

const HEAP: &str =
    "uniform DescriptorHandle<Texture2D<uint>> map; uniform DescriptorHandle<StructuredBuffer<uint>> list;";

/// A shader, its flags, and all that it needs.
#[rustfmt::skip]
fn needy() -> Vec<(String, &'static str, &'static str)> {
    let table = compute(HEAP, "o[0] = map.Load(0) + list[0];");
    let triples = compute("StructuredBuffer<float3> at;", "o[0] = uint(at[1].x);");
    let pair = "struct Pair { float a; float3 b; } ConstantBuffer<Pair> pair;";
    vec![
        (compute("", "o[0] = 1;"), "-profile spirv_1_3", "1.1"),
        (compute("", "o[0] = 1;"), "", "1.2"),
        (compute("", "o[0] = 1;"), "-profile spirv_1_6", "1.3"),
        (compute("", "o[0] = uint(half(o[1]) * 3);"), "-profile spirv_1_3", "1.2, shaderFloat16"),
        (compute("", "o[0] = uint(WaveActiveSum(int64_t(id)));"), "", "1.2, shaderInt64, shaderSubgroupExtendedTypes"),
        (compute("groupshared Atomic<uint64_t> sum;", "o[0] = uint(sum.add(1));"), "", "1.2, shaderInt64, shaderSharedInt64Atomics"),
        (compute("RWStructuredBuffer<Atomic<float>> sum;", "sum[0].add(1);"), "", "1.2, VK_EXT_shader_atomic_float, shaderBufferFloat32AtomicAdd"),
        (compute("", "o[0] = getRealtimeClock().x;"), "", "1.2, VK_KHR_shader_clock, shaderDeviceClock"),
        (triples.clone(), "", "1.2"),
        (triples, "-fvk-use-scalar-layout", "1.2, scalarBlockLayout"),
        // A vector that straddles nothing may follow a scalar in any Vulkan.
        (compute(pair, "o[0] = uint(pair.b.x);"), "-fvk-use-scalar-layout", "1.2"),
        (compute("struct Few { uint a[4]; } ConstantBuffer<Few, Std430DataLayout> few;", "o[0] = few.a[id];"), "", "1.2, uniformBufferStandardLayout"),
        ("[vk::constant_id(0)] const int n = 2; [numthreads(n, 1, 1)] void main() {}".into(), "", "1.3, maintenance4"),
        (drawing("fragment", "StructuredBuffer<float4> read;", "return read[0];"), "", "1.2"),
        (drawing("fragment", "RWStructuredBuffer<float4> kept;", "kept[0] = 1; return 1;"), "", "1.2, fragmentStoresAndAtomics"),
        (drawing("vertex", "RWStructuredBuffer<float4> kept;", "kept[0] = 1; return 1;"), "", "1.2, vertexPipelineStoresAndAtomics"),
        (compute("RaytracingAccelerationStructure scene;", "RayQuery<0> query; query.TraceRayInline(scene, 0, 1, (RayDesc)0);"), "",
            "1.2, VK_KHR_acceleration_structure, VK_KHR_deferred_host_operations, VK_KHR_ray_query, accelerationStructure, rayQuery"),
        (table.clone(), "", "1.2, VK_EXT_mutable_descriptor_type, mutableDescriptorType, runtimeDescriptorArray, \
            shaderSampledImageArrayDynamicIndexing, shaderStorageBufferArrayDynamicIndexing"),
        (table, "-capability spvDescriptorHeapEXT",
            "1.3, VK_EXT_descriptor_heap, VK_KHR_maintenance5, VK_KHR_shader_untyped_pointers, descriptorHeap, shaderUntypedPointers"),
    ]
}

#[test]
fn a_module_s_needs_are_listed() {
    for (source, flags, wanted) in needy() {
        assert_eq!(Needs::of(&compiled(&source, flags)).unwrap().to_string(), format!("Vulkan {wanted}"), "{source}");
    }
}

/// `needs`, each time without another of them.
fn each_lessened(needs: &Needs) -> Vec<Needs> {
    // The layer asks for an acceleration structure's feature only when one is built.
    let names = needs.extensions.iter().chain(&needs.features).filter(|name| *name != "accelerationStructure");
    let without = |name: &String| {
        let mut fewer = needs.clone();
        fewer.extensions.remove(name);
        fewer.features.remove(name);
        fewer
    };
    let mut older = needs.clone();
    older.version.1 -= 1;
    names.map(without).chain((needs.version > (1, 1)).then_some(older)).collect()
}

#[test]
fn the_needs_are_enough_and_none_can_go() {
    let Some(mut device) = support::device("needs") else { return };
    for (source, flags, _) in needy() {
        let words = compiled(&source, flags);
        let needs = Needs::of(&words).unwrap();
        match device.validate_with(&words, &needs) {
            Err(Error::Unavailable(why)) => support::skip("needs", &why),
            verdict => {
                verdict.unwrap_or_else(|error| panic!("{source}: {error}"));
                for fewer in each_lessened(&needs) {
                    let verdict = device.validate_with(&words, &fewer);
                    assert!(matches!(verdict, Err(Error::Invalid(_))), "{source} with {fewer}: {verdict:?}");
                }
            }
        }
    }
}

#[test]
fn narrow_numbers_in_a_buffer_need_its_feature_under_any_capability() {
    let mut words = compiled(&compute("RWStructuredBuffer<int16_t> few;", "few[0] = 1;"), "");
    let declared = [2 << 16 | Op::Capability as u32, Capability::StorageBuffer16BitAccess as u32];
    let at = words.windows(2).position(|pair| pair == declared).unwrap();
    words[at + 1] = Capability::UniformAndStorageBuffer16BitAccess as u32;
    assert!(Needs::of(&words).unwrap().features.contains("storageBuffer16BitAccess"));
    let Some(mut device) = support::device("narrow numbers") else { return };
    device.validate(&words).unwrap();
}

#[test]
fn a_feature_that_the_device_lacks_is_named() {
    let Some(mut device) = support::device("a lacking feature") else { return };
    let mut needs = Needs::of(&frag_coords(1)).unwrap();
    needs.features.insert("shaderTelepathy".into());
    let Err(Error::Unavailable(why)) = device.validate_with(&frag_coords(1), &needs) else { panic!("it was opened") };
    assert!(why.contains("lacks `shaderTelepathy`"), "{why}");
}

#[test]
fn two_kinds_at_one_binding_are_refused() {
    let Some(mut device) = support::device("two kinds") else { return };
    let both = "[vk::binding(3, 1)] Texture2D map; [vk::binding(3, 1)] StructuredBuffer<float4> list;";
    let stages = |first: &str, second: &str| {
        format!("{both} {} {}", drawing("vertex", "", first).replace("main", "place"), drawing("fragment", "", second))
    };
    for source in
        [stages("return 0;", "return map.Load(0) + list[0];"), stages("return list[0];", "return map.Load(0);")]
    {
        let Err(error @ Error::Invalid(_)) = device.validate(&compiled(&source, "")) else { panic!("{source} passed") };
        assert!(error.to_string().contains("binding 3 of set 1"), "{error}");
    }

    // Each of these has a layout: two pipelines, and a texture with its sampler.
    let apart = format!(
        "{} {}",
        compute(both, "o[0] = uint(list[0].x);"),
        drawing("fragment", "", "return map.Load(0);").replace("main", "paint")
    );
    let combined = "[vk::binding(0)] Texture2D map; [vk::binding(0)] SamplerState filter;";
    for source in [apart, drawing("fragment", combined, "return map.Sample(filter, 0);")] {
        device.validate(&compiled(&source, "-profile spirv_1_3")).unwrap();
    }
}

#[test]
fn a_portability_driver_is_found() {
    let Some(_device) = support::device("portability") else { return };
    let Some(manifest) = std::env::var_os("VK_DRIVER_FILES").map(std::path::PathBuf::from) else {
        return support::skip("portability", "VK_DRIVER_FILES names no driver to pass off as one");
    };
    let mut described: serde_json::Value = serde_json::from_slice(&std::fs::read(&manifest).unwrap()).unwrap();
    let library = manifest.with_file_name(described["ICD"]["library_path"].as_str().unwrap());
    if library.exists() {
        described["ICD"]["library_path"] = library.to_str().into();
    }
    described["ICD"]["is_portability_driver"] = true.into();
    described["file_format_version"] = "1.0.1".into();
    let folder = support::folder(&[("driver.json", &described.to_string())]);
    std::fs::write(folder.path().join("good.spv"), bytemuck::cast_slice(&frag_coords(1))).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_slangish"));
    command
        .current_dir(&folder)
        .args(["validate", "good.spv"])
        .env("VK_DRIVER_FILES", folder.path().join("driver.json"));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_device_can_be_dropped_on_another_thread() {
    let Some(_device) = support::device("another thread") else { return };
    let mut device = slangish::vulkan::Device::open(None).unwrap();
    assert!(device.validate(&frag_coords(2)).is_err());
    std::thread::spawn(move || device.validate(&frag_coords(1)).unwrap()).join().unwrap();
}
