//! The validator can fail, and never calls a module valid without checking it.

mod support;

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Operand};
use slangish::vulkan::Error;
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
    assert_eq!(run(&["validate", "good.spv", "--device", "0"]).stdout, b"good.spv: valid\n");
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
