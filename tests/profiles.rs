//! Profiles and capabilities. The versions and the other names are those that slangc 2026.14 gives.

mod support;

use slangish::{Disk, Options};

const PAINT: &str =
    r#"[shader("fragment")] float4 paint(float fade : FADE) : SV_Target { if (fade < 0) discard; return 1; }"#;
const MISS: &str = r#"[shader("miss")] void missed(inout float distance) { distance = 0; }"#;
const QUERY: &str = "RaytracingAccelerationStructure scene; RWStructuredBuffer<int> hits;
    [numthreads(1, 1, 1)] void trace() { RayQuery<0> query; query.TraceRayInline(scene, 0, 1, {}); hits[0] = query.Proceed(); }";
const WAVE: &str = "RWStructuredBuffer<int> sums; [numthreads(1, 1, 1)] void add() { sums[0] = WaveActiveSum(1); }";

/// The assembly of a valid module, or else the messages.
fn compile(source: &str, flags: &str) -> String {
    let folder = support::folder(&[("test.slang", source)]);
    let arguments: Vec<_> =
        "test.slang -o test.spv -o test.spv-asm".split(' ').chain(flags.split_whitespace()).collect();
    let output = support::slangish(folder.path(), &arguments);
    if !output.status.success() {
        return String::from_utf8(output.stderr).unwrap();
    }
    support::spirv_val(flags, &support::words(&std::fs::read(folder.path().join("test.spv")).unwrap()), false);
    std::fs::read_to_string(folder.path().join("test.spv-asm")).unwrap()
}

#[test]
fn a_profile_gives_its_version_and_a_capability_only_raises_it() {
    for (source, flags, wanted) in [
        (PAINT, "", "Version: 1.5"),
        (PAINT, "-profile spirv_1_3", "Version: 1.3"),
        (PAINT, "-profile glsl_460", "Version: 1.3"),
        (PAINT, "-profile glsl_fragment", "Version: 1.3"),
        (PAINT, "-profile ps_5_0", "Version: 1.3"),
        (PAINT, "-profile sm_6_2", "Version: 1.3"),
        (PAINT, "-profile lib_6_3", "Version: 1.4"),
        (PAINT, "-profile ps_6_7", "Version: 1.4"),
        (PAINT, "-profile sm_6_10", "Version: 1.5"),
        (PAINT, "-profile glsl_450+spirv_1_4", "Version: 1.4"),
        (PAINT, "-capability GL_EXT_mesh_shader -profile glsl_450", "Version: 1.4"),
        (PAINT, "-capability spirv_1_3+sm_6_0", "Version: 1.5"),
        (PAINT, "-capability spirv_latest", "Version: 1.6"),
        (PAINT, "-profile spirv_1_6 -profile spirv_1_4", "Version: 1.4"),
        (PAINT, "-profile spirv_1_3 -profile sm_6_8", "Version: 1.3"),
        (QUERY, "-profile glsl_460", "Version: 1.3"),
        (MISS, "-profile glsl_460", "Version: 1.4"),
        (MISS, "-profile spirv_1_3", "this needs SPIR-V 1.4"),
        (QUERY, "-profile spirv_1_3", "Version: 1.3"),
        (PAINT, "-profile spirv_1_3 -capability spirv_1_5", "past the version asked for"),
        (PAINT, "-profile glsl_455", "there is no profile `glsl_455`"),
        (PAINT, "-profile sm_7_0", "there is no profile"),
        (PAINT, "-profile ps_6_0+vertex", "the profile is for a fragment shader"),
        (PAINT, "-profile glsl_450+spvRayQueryKhr", "did you mean `spvRayQueryKHR`?"),
        (PAINT, "-capability vk_mem_model+", "there is no capability ``"),
    ] {
        let found = compile(source, flags);
        assert!(found.contains(wanted), "{flags}: {found}");
    }
}

#[test]
fn a_capability_has_its_effect_under_each_name() {
    let hit = r#"[shader("raygeneration")] void trace() { ReorderThread(HitObject.MakeNop()); }"#;
    for (source, names, wanted) in [
        (
            PAINT,
            "mem_model SPV_KHR_vulkan_memory_model spvVulkanMemoryModelDeviceScopeKHR cooperative_matrix",
            "Logical Vulkan",
        ),
        (PAINT, "helper_lane GL_EXT_demote_to_helper_invocation spvDemoteToHelperInvocationEXT", "OpDemoteToHelper"),
        (hit, "ser_nv GL_NV_shader_invocation_reorder spvShaderInvocationReorderMotionNV", "OpTypeHitObjectNV"),
    ] {
        assert!(!compile(source, "").contains(wanted));
        names
            .split(' ')
            .for_each(|name| assert!(compile(source, &format!("-capability {name}")).contains(wanted), "{name}"));
    }
}

#[test]
fn a_target_switch_sees_what_is_implied_but_no_other_target() {
    let source = r#"[shader("fragment")] int paint() : SV_Target {
        __target_switch { case hlsl: return 101; case spvGroupNonUniformVote: return 102; case spirv: return 103; } }"#;
    assert!(compile(source, "-capability hlsl").contains(" 103\n"));
    assert!(compile(source, "-profile sm_6_5").contains(" 102\n"));
}

#[test]
fn the_restrictive_check_knows_what_each_profile_has() {
    for (flags, passes) in [
        ("-profile glsl_460", false),
        ("-profile sm_5_1", false),
        ("-profile spirv_1_5+subgroup_ballot", false),
        ("-profile cs_6_0", true),
        ("-profile spirv_1_5+GL_KHR_shader_subgroup_arithmetic", true),
        ("-ignore-capabilities -profile glsl_460", true),
    ] {
        let found = compile(WAVE, &format!("{flags} -restrictive-capability-check"));
        assert_eq!(found.contains("OpGroupNonUniformIAdd"), passes, "{flags}: {found}");
    }
}

#[test]
fn a_specialised_group_size_needs_no_feature_where_a_version_is_asked_for() {
    let sized = "[vk::constant_id(3)] const int width = 8; [numthreads(width, width / 2, 1)] void fill() {}";
    let two = format!("{sized} [numthreads(1, 1, 1)] void other() {{}}");
    for (source, flags, is_builtin) in [
        (sized, "-profile spirv_1_3", true),
        (sized, "-profile sm_6_8", true),
        (sized, "", false),
        (sized, "-profile spirv_1_6", false),
        (&two, "-profile spirv_1_3", false),
    ] {
        let found = compile(source, flags);
        let has_builtin = found.contains("BuiltIn WorkgroupSize") && found.contains("LocalSize 8 4 1");
        assert_eq!((has_builtin, found.contains("LocalSizeId")), (is_builtin, !is_builtin), "{flags}: {found}");
    }
}

#[test]
fn resources_are_named_for_tools() {
    let source = "struct Lamp { float4 glow; } StructuredBuffer<Lamp> lamps; RWStructuredBuffer<float4> sums;
        ByteAddressBuffer bytes; Texture2DArray maps[2];
        [numthreads(1, 1, 1)] void add() { sums[0] = lamps[0].glow + bytes.Load(0) + maps[1].Load(0); }";
    let validated = if support::device("user types").is_some() { "--validate" } else { "" };
    let found = compile(source, &format!("-fspv-reflect -profile spirv_1_3 {validated}"));
    for name in
        ["structuredbuffer:<Lamp>", "rwstructuredbuffer:<vector<float,4>>", "byteaddressbuffer", "texture2darray"]
    {
        assert!(found.contains(&format!("UserTypeGOOGLE \"{name}\"")), "{found}");
    }
}

#[test]
fn the_library_takes_the_same_names() {
    let folder = support::folder(&[("test.slang", PAINT)]);
    let compile = |name: &str, version| {
        let mut options = Options::default();
        options.capabilities.push(name.into());
        options.spirv_version = version;
        slangish::compile_with(&Disk, &[folder.path().join("test.slang")], &options)
    };
    assert_eq!(
        compile("spvVulkanMemoryModelKHR", (1, 5)).spirv.unwrap(),
        compile("vk_mem_model", (1, 5)).spirv.unwrap()
    );
    assert!(compile("vk_mem_modle", (1, 5)).diagnostics[0].message.contains("did you mean `vk_mem_model`?"));
    assert!(compile("vk_mem_model", (1, 0)).diagnostics[0].message.contains("SPIR-V 1.0 is not supported"));
}
