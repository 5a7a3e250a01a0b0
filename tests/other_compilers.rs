//! `slangish glslc`, `glslangValidator` and `dxc`: each flag that is heeded gives what our own flags give.

mod support;

use std::collections::BTreeMap;
use std::path::Path;

use slangish::cli::{Answer, Command, TOOLS};

const FILES: &[(&str, &str)] = &[
    (
        "sub/sky.frag",
        "#version 450\n#include \"tint.h\"\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(tint()); }",
    ),
    ("sub/tint.h", "#ifndef TINT\n#define TINT 0.5\n#endif\nfloat tint() { return TINT; }"),
    (
        "far.frag.glsl",
        "#version 450\n#include \"tint.h\"\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = vec4(tint()); }",
    ),
    ("place.glsl", "#version 450\nvoid main() { gl_Position = vec4(1); }"),
    ("wrong.frag", "#version 450\nvoid main() { absent(); }"),
    ("warns.comp", "#version 450\nuniform float gain = 2.0;\nvoid main() {}"),
    ("aliases.comp", "#version 450\nlayout(binding = 0) buffer A { int a; }; layout(binding = 0) buffer B { uint b; }; void main() { a = int(b); }"),
    ("lossy.hlsl", "int main(float x : X) : SV_Target { return x; }"),
    ("quiet.hlsl", "#pragma dxc diagnostic ignored \"-Wconversion\"\nint main(float2 x : X) : SV_Target { return x; }"),
    ("leaks.hlsl", "Texture2D map; SamplerState smooth;
        float main() : SV_Target { float sum = 0; [unroll] for (int i = 0; i < 2; i++) sum += map.Sample(smooth, 0, i).x; for (int i = 0; i < 3; i++) {} return sum + i; }"),
    ("asks.hlsl", "[[vk::ext_extension(\"SPV_KHR_shader_clock\")]] [numthreads(1, 1, 1)] void main() {}"),
    (
        "mentions.hlsl",
        "// \"SPV_KHR_shader_clock\"\nRWStructuredBuffer<uint64_t> times;
        [numthreads(1, 1, 1)] void main() { times[0] = vk::ReadClock(vk::SubgroupScope); }",
    ),
    ("cuts.hlsl", "float2 main(float4 x : X) : SV_Target { return x; }"),
    ("halves.hlsl", "float main(float x : X) : SV_Target { return half(x) * -FACTOR; }"),
    ("warns.hlsl", "#warning beware\n[numthreads(1, 1, 1)] void main() {}"),
    (
        "paint.hlsl",
        "#ifndef TINT\n#define TINT 0.5\n#endif
        cbuffer Block : register(b0) { float2x4 turn; float weights[2]; float last; } uniform float loose;
        Texture2D map : register(t1); SamplerState filter : register(s2); RWTexture2D<uint> marks : register(u3);
        float4 main(float4 at : SV_Position) : SV_Target
        {
            marks[uint2(at.xy)] = 1;
            return map.Sample(filter, at.xy) * turn[1] + last * loose * TINT;
        }
        float4 place(float4 at : AT) : SV_Position { return at; }",
    ),
    ("far.hlsl", "#include \"tint.h\"\nfloat4 main() : SV_Target { return tint(); }"),
    ("hlsl.frag", "float4 main() : SV_Target { return 1; }"),
    ("narrow.hlsl", "float4 main(float4 at : AT) : SV_Target { return half(at.x) * 3; }"),
    ("loose.hlsl", "cbuffer Block { float first; float3 second; } float4 main() : SV_Target { return second.x; }"),
    ("ids.hlsl", "float4 main(uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return v + i; }"),
    ("odd.hlsl", "float4 main(uint v : sv_vertexid) : SV_Position { return v; }"),
    ("nested.hlsl", "struct Layer { Buffer<float4> texels; }; Layer layers[2]; float4 main() : SV_Target { return layers[1].texels[0]; }"),
    ("open.hlsl", "Buffer<float4> early; float gain; Buffer<float4> late; float4 main() : SV_Target { return early[0] * gain + late[0]; }"),
    ("heaps.hlsl", "Buffer<float2> own : register(t0);
        float4 main() : SV_Target { Texture2D map = ResourceDescriptorHeap[1]; SamplerState s = SamplerDescriptorHeap[2]; return map.Sample(s, own[0]); }"),
    ("bytes.hlsl", "ByteAddressBuffer bytes; float main() : SV_Target { return bytes.Load<float2x3>(0)[1][0]; }"),
    ("both.hlsl", "RWBuffer<uint> seen; bool see() { seen[0] = __HLSL_VERSION; return true; } float main(float x : X) : SV_Target { return x > 0 && see(); }"),
    ("prints.hlsl", "[numthreads(1, 1, 1)] void main() { printf(\"hello\"); }"),
    (
        "rays.hlsl",
        "struct Hit { float t; }; [shader(\"miss\")] void missed(inout Hit hit) { hit.t = 1; } [shader(\"raygeneration\")] void cast() {}",
    ),
];

struct Seen {
    status: i32,
    printed: Vec<u8>,
    messages: String,
    /// Those that the call made.
    files: BTreeMap<String, Vec<u8>>,
}

impl Seen {
    fn text(&self, file: &str) -> String {
        String::from_utf8_lossy(if file == "-" { &self.printed } else { &self.files[file] }).into()
    }
}

fn run(line: &str) -> Seen {
    let folder = support::folder(FILES);
    let output = support::slangish(folder.path(), &line.split(' ').collect::<Vec<_>>());
    let paths =
        walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|it| it.is_file());
    let name = |path: &Path| path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
    let mut files: BTreeMap<_, _> = paths.map(|path| (name(&path), std::fs::read(&path).unwrap())).collect();
    files.retain(|name, _| FILES.iter().all(|given| given.0 != name));
    let messages = String::from_utf8(output.stderr).unwrap();
    Seen { status: output.status.code().unwrap(), printed: output.stdout, messages, files }
}

/// A line of theirs, and ours for the same module. Ours also gets `-fvk-use-entrypoint-name`, and `spirv_1_3` if it has no profile.
#[rustfmt::skip]
const TWINS: &[(&str, &str)] = &[
    ("glslc sub/sky.frag", "sub/sky.frag -O0"),
    ("glslc sub/sky.frag -O -O0 -DTINT=2 -g --target-env=vulkan1.2", "sub/sky.frag -O0 -DTINT=2 -g -profile spirv_1_5"),
    ("glslc -Os -I sub far.frag.glsl --target-spv=spv1.4 --target-env=vulkan1.3 -mfmt=bin", "far.frag.glsl -I sub -profile spirv_1_4"),
    ("glslc -fshader-stage=vert place.glsl -fshader-stage=fragment -finvert-y", "place.glsl -stage vertex -fvk-invert-y -O0"),
    ("glslc -x hlsl hlsl.frag", "hlsl.frag -lang hlsl -stage fragment -O0"),
    ("glslc -fshader-stage=vertex -fentry-point=place paint.hlsl", "paint.hlsl -entry place -stage vertex -O0"),
    ("glslc -fshader-stage=frag -fhlsl-16bit-types narrow.hlsl", "narrow.hlsl -stage fragment -O0"),
    ("glslc -w warns.comp", "warns.comp -O0"),
    ("glslangValidator -V sub/sky.frag -Os -Od -g -g0 -DTINT=2 -UTINT -e other", "sub/sky.frag -O0"),
    ("glslang --client vulkan100 sub/sky.frag --D TINT=2 -O -g", "sub/sky.frag -DTINT=2 -g"),
    ("glslang --target-env vulkan1.3 far.frag.glsl -Isub --D TINT=2 --U TINT", "far.frag.glsl -Isub -O0 -profile spirv_1_6"),
    ("glslang -V --target-env spirv1.4 place.glsl -S vert --invert-y", "place.glsl -stage vertex -O0 -fvk-invert-y -profile spirv_1_4"),
    ("glslang -V -D hlsl.frag", "hlsl.frag -lang hlsl -stage fragment -O0"),
    ("glslang -V -S frag paint.hlsl --hlsl-dx-position-w --no-storage-format", "paint.hlsl -stage fragment -O0 -fvk-use-dx-position-w -default-image-format-unknown"),
    ("glslang -V -S frag narrow.hlsl --hlsl-enable-16bit-types", "narrow.hlsl -stage fragment -O0"),
    ("glslang -V warns.comp -w", "warns.comp -O0"),
    ("dxc -spirv -T ps_6_4 paint.hlsl", "paint.hlsl -stage fragment"),
    ("dxc /spirv /Tvs_6_0  /Eplace paint.hlsl -fvk-invert-y -Od", "paint.hlsl -entry place -stage vertex -fvk-invert-y -O0"),
    ("dxc -spirv -T ps_6_0 paint.hlsl -D TINT -Zi -Gis -fspv-target-env=vulkan1.1spirv1.4", "paint.hlsl -stage fragment -DTINT=1 -g -fp-mode precise -profile spirv_1_4"),
    ("dxc -spirv -T ps_6_0 paint.hlsl -Zpr -fvk-use-dx-layout -fvk-use-dx-position-w -fspv-reflect -fspv-debug=file",
        "paint.hlsl -stage fragment -matrix-layout-row-major -fvk-use-dx-layout -fvk-use-dx-position-w -fspv-reflect -g1"),
    ("dxc -spirv -T ps_6_0 paint.hlsl -Zpr -Zpc -Od -O -fvk-use-scalar-layout -fspv-use-unknown-image-format -fspv-use-vulkan-memory-model",
        "paint.hlsl -stage fragment -fvk-use-scalar-layout -default-image-format-unknown -capability vk_mem_model"),
    ("dxc -spirv -T ps_6_0 paint.hlsl -fvk-b-shift 10 0 -fvk-t-shift 20 all -fvk-s-shift 30 0 -fvk-u-shift 40 0 -fvk-bind-globals 5 1",
        "paint.hlsl -stage fragment -fvk-b-shift 10 0 -fvk-t-shift 20 all -fvk-s-shift 30 0 -fvk-u-shift 40 0 -fvk-bind-globals 5 1"),
    ("dxc -spirv -T ps_6_0 narrow.hlsl", "narrow.hlsl -stage fragment -Dhalf=float"),
    ("dxc -spirv -T vs_6_0 odd.hlsl", "odd.hlsl -stage vertex -Dsv_vertexid=SV_VulkanVertexID"),
    ("dxc -spirv -T ps_6_0 bytes.hlsl -fspv-use-legacy-buffer-matrix-order", "bytes.hlsl -stage fragment -matrix-layout-row-major"),
    ("dxc -spirv -T ps_6_0 far.hlsl -I sub", "far.hlsl -stage fragment -I sub"),
    ("dxc -spirv -T ps_6_2 narrow.hlsl -enable-16bit-types", "narrow.hlsl -stage fragment"),
    ("dxc -spirv -T ps_6_0 loose.hlsl -fvk-use-gl-layout", "loose.hlsl -stage fragment"),
    ("dxc -spirv -T vs_6_0 ids.hlsl", "ids.hlsl -stage vertex -DSV_VertexID=SV_VulkanVertexID -DSV_InstanceID=SV_VulkanInstanceID"),
    ("dxc -spirv -T vs_6_0 ids.hlsl -fvk-support-nonzero-base-vertex -fvk-support-nonzero-base-instance", "ids.hlsl -stage vertex"),
    ("dxc -spirv -T lib_6_3 -E main rays.hlsl -fspv-target-env=vulkan1.2 -fspv-extension=KHR", "rays.hlsl -profile spirv_1_5"),
    ("dxc -spirv -T cs_6_0 asks.hlsl -fspv-extension=SPV_KHR_multiview", "asks.hlsl"),
    ("dxc -spirv -T ps_6_0 cuts.hlsl -WX -Wno-conversion", "cuts.hlsl -stage fragment"),
    ("glslc -fshader-stage=frag paint.hlsl -fpreserve-bindings -fhlsl-functionality1", "paint.hlsl -stage fragment -O0 -preserve-params -fspv-reflect"),
    ("glslc -Werror aliases.comp", "aliases.comp -O0"),
    ("dxc -spirv -T ps_6_0 -WX lossy.hlsl", "lossy.hlsl -stage fragment"),
    ("dxc -spirv -T ps_6_0 -WX -Wall quiet.hlsl", "quiet.hlsl -stage fragment"),
    ("dxc -spirv -T ps_6_2 -enable-16bit-types halves.hlsl -DFACTOR=2.5", "halves.hlsl -stage fragment -DFACTOR=2.5h"),
    ("dxc -spirv -T ps_6_2 -enable-16bit-types halves.hlsl -DFACTOR=2.5 -HV 202x", "halves.hlsl -stage fragment -DFACTOR=2.5f"),
    ("dxc -spirv -T cs_6_0 warns.hlsl -no-warnings", "warns.hlsl"),
    ("dxc -spirv -T cs_6_0 warns.hlsl -Wno-user-warning -Wno-conversion", "warns.hlsl"),
];

#[test]
fn their_flags_give_the_module_that_ours_give() {
    for (theirs, ours) in TWINS {
        let seen = run(&format!("{theirs} {} out.spv", if theirs.starts_with("dxc") { "-Fo" } else { "-o" }));
        assert_eq!((seen.status, seen.messages.as_str()), (0, ""), "{theirs}");
        let profile = if ours.contains("-profile") { "" } else { " -profile spirv_1_3" };
        let twin = run(&format!("{ours}{profile} -fvk-use-entrypoint-name -o out.spv"));
        assert!(seen.files == twin.files, "{theirs} is not {ours}: {}", twin.messages);
        support::spirv_val(theirs, &support::words(&seen.files["out.spv"]), true);
    }
}

/// A line, and for each file that it makes, or `-` for what it prints, a pattern.
#[rustfmt::skip]
const OUTPUTS: &[(&str, &[(&str, &str)])] = &[
    ("glslc sub/sky.frag", &[("a.spv", "main")]),
    ("dxc -spirv -T ps_6_0 leaks.hlsl -HV 2018", &[("-", "ConstOffset")]),
    ("glslc -c sub/sky.frag -fshader-stage=vert place.glsl -MD", &[
        ("sky.frag.spv", "colour"), ("place.spv", "main"),
        ("sky.frag.spv.d", "^sky.frag.spv: .*sky.frag .*tint.h\n$"), ("place.spv.d", "^place.spv: "),
    ]),
    ("glslc sub/sky.frag -o x.spv -MD -MF rule -MT all", &[("x.spv", "main"), ("rule", "^all: .*tint.h")]),
    ("glslc -g -M wrong.frag", &[("-", "^wrong.frag.spv: .*wrong.frag\n$")]),
    ("glslc -S sub/sky.frag", &[("sky.frag.spvasm", "OpEntryPoint Fragment")]),
    ("glslc -E sub/sky.frag", &[("-", "return 0.5")]),
    ("glslc -mfmt=c sub/sky.frag -o -", &[("-", r"^\{\s*0x07230203,[\sx,0-9a-f]*\}\n$")]),
    ("glslc -mfmt=num sub/sky.frag -o x.inc", &[("x.inc", r"^\s*0x07230203,[\sx,0-9a-f]*0x00010038\n$")]),
    ("glslang -V sub/sky.frag --depfile rule", &[("frag.spv", "main"), ("rule", "^frag.spv: .*tint.h")]),
    ("glslang -V -w sub/sky.frag warns.comp", &[("frag.spv", "colour"), ("comp.spv", "main")]),
    ("glslang -V sub/sky.frag --vn sky -o sky.inl", &[("sky.inl", r"^#pragma once\nconst uint32_t sky\[\] =\s*\{\s*0x07230203,[^;]*;\n$")]),
    ("glslang -V sub/sky.frag -x -o sky.inl", &[("sky.inl", r"^\s*0x07230203,")]),
    ("glslang -V sub/sky.frag -e shade --source-entrypoint main", &[("frag.spv", "shade\0")]),
    ("glslang -V paint.hlsl -S vert -e place", &[("vert.spv", "place\0")]),
    ("glslang -E sub/sky.frag", &[("-", "return 0.5")]),
    ("glslang sub/sky.frag", &[]),
    ("dxc -spirv -T vs_6_0 -E place paint.hlsl", &[("-", r#"OpEntryPoint Vertex %\d+ "place""#)]),
    ("dxc -spirv -T vs_6_0 -E place paint.hlsl -fspv-entrypoint-name=go -Fc x.txt -Fh x.h -Fo x.bin -MD", &[
        ("x.txt", r#"OpEntryPoint Vertex %\d+ "go""#), ("x.h", r"^const unsigned char g_place\[\] =\s*\{\s*0x03, 0x02"),
        ("x.bin", "go\0"), ("paint.d", "^x.bin: .*paint.hlsl"),
    ]),
    ("dxc -spirv -T ps_6_0 far.hlsl -Isub -Fh x.h -Vn g_pFar -MF rule", &[("x.h", r"g_pFar\[\]"), ("rule", "^x.h: .*tint.h")]),
    ("dxc -spirv -T ps_6_0 loose.hlsl", &[("-", r"OpMemberDecorate %\d+ 1 Offset 4\n")]),
    ("glslc -S -fshader-stage=frag loose.hlsl -o -", &[("-", r"OpMemberDecorate %\d+ 1 Offset 4\n")]),
    ("dxc -spirv -T ps_6_0 open.hlsl -fvk-t-shift 7 0", &[("-", r"(?s)Binding 0\n.*Binding 1\n.*Binding 2\n")]),
    ("dxc -spirv -T ps_6_0 open.hlsl -fvk-t-shift 7 0 -fvk-auto-shift-bindings", &[("-", r"(?s)Binding 7\n.*Binding 0\n.*Binding 8\n")]),
    ("dxc -spirv -T ps_6_0 heaps.hlsl", &[("-", r"(?s)Binding 0\n.*Binding 1\n.*Binding 2\n")]),
    ("dxc -spirv -T ps_6_0 heaps.hlsl -fvk-bind-resource-heap 5 0 -fvk-bind-sampler-heap 6 0", &[("-", r"(?s)Binding 5\n.*Binding 6\n")]),
    ("dxc -spirv -T ps_6_0 both.hlsl -HV 2021", &[("-", r"(?s) 2021\n.*OpBranchConditional.*OpImageWrite")]),
    ("dxc -spirv -T ps_6_0 both.hlsl -HV 2018", &[("-", r"(?s) 2018\n.*OpFunction [^B]*OpImageWrite")]),
    ("dxc -spirv -T ps_6_0 both.hlsl -fspv-enable-maximal-reconvergence", &[("-", "MaximallyReconvergesKHR")]),
    ("dxc -spirv -T vs_6_0 -E place paint.hlsl -fspv-preserve-bindings", &[("-", "Binding 3")]),
    ("dxc -M far.hlsl -Isub", &[("-", "^far.hlsl: .*tint.h")]),
    ("dxc -P far.hlsl -Isub", &[("far.i", "return 0.5")]),
    ("dxc -P far.hlsl -Isub -Fi x.txt", &[("x.txt", "return 0.5")]),
    ("glslc --version", &[("-", "^slangish ")]), ("glslang -v", &[("-", "^slangish ")]), ("dxc --version", &[("-", "^slangish ")]),
    ("glslc -h", &[("-", "-fshader-stage=STAGE")]), ("glslang -h", &[("-", "--vn")]), ("dxc -help", &[("-", "-Fo FILE")]),
];

#[test]
fn outputs_have_their_names_and_forms() {
    for (line, wanted) in OUTPUTS {
        let seen = run(line);
        assert_eq!((seen.status, seen.messages.as_str()), (0, ""), "{line}");
        assert_eq!(
            seen.files.len() + usize::from(!seen.printed.is_empty()),
            wanted.len(),
            "{line}: {:?}",
            seen.files.keys()
        );
        for (file, pattern) in *wanted {
            assert!(regex::Regex::new(pattern).unwrap().is_match(&seen.text(file)), "{line}: {}", seen.text(file));
        }
    }
}

#[rustfmt::skip]
const REFUSALS: &[(&str, i32, &str)] = &[
    ("glslc -c sub/sky.frag wrong.frag", 1, "`absent` is not declared"),
    ("glslc sub/sky.frag wrong.frag", 2, "several inputs need `-c`"),
    ("glslc -c sub/sky.frag wrong.frag -o x.spv", 2, "for one input"),
    ("dxc -spirv -T ps_6_0 leaks.hlsl", 1, "`i` is not declared"),
    ("glslc -Wall -Werror aliases.comp", 1, "both have set 0"),
    ("glslang -V -Wall wrong.frag", 1, "`absent` is not declared"),
    ("dxc -spirv -T ps_6_0 -WX -Wall lossy.hlsl", 1, "may lose information"),
    ("glslc -Werror warns.comp", 1, "error["),
    ("glslc sub/sky.frag -MF rule", 2, "need `-M` or `-MD`"),
    ("glslc sub/sky.frag -o sub/tint.h", 2, "is also an input"),
    ("glslc sub/sky.frag --target-env=vulkan1.0", 2, "is not supported yet"),
    ("glslc sub/sky.frag -std=450core", 2, "is not supported yet"),
    ("glslc sub/sky.frag -fshader-stag=frag", 2, "see `slangish glslc --help`"),
    ("glslang wrong.frag", 1, "`absent` is not declared"),
    ("glslang sub/sky.frag -o x.spv", 2, "needs `-V`"),
    ("glslang -V place.glsl", 2, "pass `-S`"),
    ("glslang -V sub/sky.frag wrong.frag -o x.spv", 2, "is not supported yet"),
    ("glslang -G sub/sky.frag", 2, "modules are for Vulkan"),
    ("dxc -T ps_6_0 paint.hlsl", 2, "pass `-spirv`"),
    ("dxc -spirv paint.hlsl", 2, "`-T` must give a profile"),
    ("dxc -spirv -T glsl_450 paint.hlsl", 2, "is not a profile"),
    ("dxc -spirv -T ps_6_0 paint.hlsl -HV 2020", 2, "2021"),
    ("dxc -spirv -T cs_6_0 warns.hlsl -WX", 1, "beware"),
    ("dxc -spirv -T cs_6_0 prints.hlsl -fspv-extension=SPV_KHR_multiview", 1, "add `-fspv-extension=SPV_KHR_non_semantic_info`"),
    ("dxc -spirv -T cs_6_0 mentions.hlsl -fspv-extension=SPV_KHR_multiview", 1, "add `-fspv-extension=SPV_KHR_shader_clock`"),
    ("dxc -spirv -T ps_6_0 nested.hlsl", 1, "resources in an array of structs is not supported yet"),
];

#[test]
fn what_can_t_be_done_is_refused_and_writes_nothing() {
    for &(line, status, wanted) in REFUSALS {
        let seen = run(line);
        assert!(seen.status == status && seen.messages.contains(wanted), "{line}: {}", seen.messages);
        assert!(seen.files.is_empty() && seen.printed.is_empty(), "{line}");
    }
}

#[test]
fn each_flag_that_is_heeded_is_tried() {
    let lines = TWINS.iter().map(|it| it.0).chain(OUTPUTS.iter().map(|it| it.0)).chain(REFUSALS.iter().map(|it| it.0));
    for tool in TOOLS {
        let own = lines.clone().filter(|line| tool.name().starts_with(line.split(' ').next().unwrap()));
        let words: Vec<_> = own.flat_map(|line| line.split(' ')).collect();
        for flag in tool.flags().filter(|flag| matches!(flag.answer(Command::Compile), Answer::Heeded)) {
            let is_spelled = |name: &str, word: &str| word == name || flag.value_count() > 0 && word.starts_with(name);
            let is_tried = flag.names().any(|name| words.iter().any(|word| is_spelled(name, word)));
            assert!(is_tried, "{} {:?}", tool.name(), flag.names().next());
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_with_their_name_is_that_compiler() {
    for (name, line) in [
        ("glslc", "sub/sky.frag -o out.spv"),
        ("glslangValidator", "-V sub/sky.frag -o out.spv"),
        ("dxc", "-spirv -T ps_6_0 paint.hlsl -Fo out.spv"),
    ] {
        let folder = support::folder(FILES);
        let link = folder.path().join(name);
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_slangish"), &link).unwrap();
        assert!(
            std::process::Command::new(link).args(line.split(' ')).current_dir(&folder).status().unwrap().success()
        );
        assert!(
            std::fs::read(folder.path().join("out.spv")).unwrap() == run(&format!("{name} {line}")).files["out.spv"]
        );
    }
}
