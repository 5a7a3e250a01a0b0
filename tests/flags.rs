//! Tries each flag in the table with each command. It must have an effect, be refused by name, or have a reason for neither.

mod support;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use slangish::cli::{Answer, COMMANDS, Command, Flag, flags};

/// A shader, and flags that are given with and without the one on trial.
#[derive(Clone, Copy)]
struct Setting {
    source: &'static str,
    beside: &'static str,
}

const fn shader(source: &'static str) -> Setting {
    Setting { source, beside: "" }
}

impl Setting {
    const fn beside(self, beside: &'static str) -> Setting {
        Setting { beside, ..self }
    }
}

const PLAIN: Setting = shader(
    r#"RWStructuredBuffer<float> cells;
    float twice(float x) { return x + x; }
    [shader("compute"), numthreads(1, 1, 1)] void fill() { cells[0] = twice(cells[1]) * cells[2] + 1; }"#,
);
const PICTURE: Setting =
    shader(r#"[shader("fragment")] float4 paint(float4 at : SV_Position) : SV_Target { return at; }"#);
const VERTEX: Setting = shader(r#"[shader("vertex")] float4 place(float4 at : AT) : SV_Position { return at; }"#);
const WARNS: Setting = shader("#warning beware\n[numthreads(1, 1, 1)] void fill() {}");
const UNMARKED: Setting = shader("void main() {}\n[numthreads(1, 1, 1)] void fill() {}");
/// The warning that it gets gives the block's size.
const SIZED: Setting = shader(
    "struct Tail { double wide; bool a; bool b; }
    struct Block { float first; float3 at; float2x4 turn; float2x3 shear; float weights[3]; Tail tails[20]; }
    [vk::push_constant] ConstantBuffer<Block> block;
    [numthreads(1, 1, 1)] void fill() {}",
);
/// Each is warned of until a shift moves it.
const OVERLAPPING: Setting = shader(
    "[vk::binding(0)] RWStructuredBuffer<int> first; cbuffer Block : register(b0) { int count; } uniform int loose;
    Texture2D map : register(t0); SamplerState filter : register(s0); RWStructuredBuffer<int> cells : register(u0);
    [numthreads(1, 1, 1)] void fill() {}",
);
const BY_TARGET: Setting = shader(
    "[numthreads(1, 1, 1)] void fill() { __target_switch { case vk_mem_model: case spirv_1_6: static_assert(false, \"chosen\"); default: } }",
);
const WAVE: Setting =
    shader("RWStructuredBuffer<int> cells; [numthreads(1, 1, 1)] void fill() { cells[0] = WaveActiveSum(1); }");
const HANDLES: Setting = shader(
    "uniform DescriptorHandle<Texture2D> map; uniform DescriptorHandle<SamplerState> filter;
    RWStructuredBuffer<float4> cells; [numthreads(1, 1, 1)] void fill() { cells[0] = map.SampleLevel(filter, 0, 0); }",
);
const BYTES: Setting = shader(
    "struct Pair { float a; float3 b; } RWByteAddressBuffer bytes;
    [numthreads(1, 1, 1)] void fill() { bytes.Store(0, bytes.Load<Pair>(32).b.x); }",
);

/// By the first name of a flag: its values, and where they show. A flag that isn't here has no values and shows in `PLAIN`.
#[rustfmt::skip]
const TRIALS: &[(&str, &str, Setting)] = &[
    ("-entry", "main", UNMARKED),
    ("-stage", "hull", UNMARKED),
    ("-D", "cells=1", PLAIN),
    ("-I", "include", shader("#include \"part.h\"\n[numthreads(1, 1, 1)] void fill() {}")),
    ("-lang", "glsl", PLAIN),
    ("-std", "2026", shader("[numthreads(1, 1, 1)] void fill() { int last = (1, 2); }")),
    ("-unscoped-enum", "", shader("enum Side { Left } [numthreads(1, 1, 1)] void fill() { Side side = Left; }")),
    ("-enable-experimental-dynamic-dispatch", "", shader("dyn interface IBox<T> {} [numthreads(1, 1, 1)] void fill() {}").beside("-std 2026")),
    ("-specialize", "int", PLAIN.beside("-entry fill")),
    ("-conformance", "int:IFloat", PLAIN),
    ("-disable-short-circuit", "", shader("bool never() { static_assert(false, \"reached\"); return true; } [numthreads(1, 1, 1)] void fill() { bool both = false && never(); }")),
    ("-emulate-cooperative-vectors", "", shader("ByteAddressBuffer weights; RWByteAddressBuffer sums; [numthreads(1, 1, 1)] void fill() { \
        coopVecMatMul<float, 2>(CoopVec<float, 2>(1), CoopVecComponentType.Float32, weights, 0, CoopVecComponentType.Float32, \
        CoopVecMatrixLayout.TrainingOptimal, false, 0).store(sums); }")),
    ("-o", "other", PLAIN),
    ("-target", "wgsl", shader("RWStructuredBuffer<double> sums; [numthreads(1, 1, 1)] void fill() { sums[0] = 1; }")),
    ("--wgpu", "", PLAIN.beside("-target wgsl")),
    ("-depfile", "test.d", PLAIN),
    ("-reflection-json", "test.json", PLAIN),
    ("-source-embed-style", "u32", PLAIN),
    ("-source-embed-name", "words", PLAIN.beside("-source-embed-style u32")),
    ("-source-embed-language", "c", PLAIN),
    ("-profile", "spirv_1_6", BY_TARGET),
    ("-capability", "mem_model", BY_TARGET),
    ("-restrictive-capability-check", "", WAVE.beside("-profile glsl_450")),
    ("-ignore-capabilities", "", WAVE.beside("-profile glsl_450 -restrictive-capability-check")),
    ("-O1", "", PLAIN.beside("-O0")),
    ("-g0", "", PLAIN.beside("-g")),
    ("-debug-info-include-source", "", PLAIN.beside("-g1")),
    ("-preserve-params", "", shader("Texture2D unused; [numthreads(1, 1, 1)] void fill() {}")),
    ("-denorm-mode-fp16", "ftz", PLAIN),
    ("-denorm-mode-fp32", "ftz", PLAIN),
    ("-denorm-mode-fp64", "preserve", PLAIN),
    ("-dump-ir-after", "simplify", PLAIN),
    ("-report-checkpoint-intermediates", "", shader("[Differentiable] float square(float x) { return x * x; } [numthreads(1, 1, 1)] void fill() { var x = diffPair(1.0); bwd_diff(square)(x, 1); }")),
    ("-fp-mode", "precise", PLAIN),
    ("-zero-initialize", "", shader("RWStructuredBuffer<int> cells; [numthreads(1, 1, 1)] void fill() { int few[4]; few[cells[1]] = 1; cells[0] = few[0]; }")),
    ("-default-image-format-unknown", "", shader("RWTexture2D<uint> cells; [numthreads(1, 1, 1)] void fill() { cells[uint2(0)] = 1; }")),
    ("-fvk-invert-y", "", VERTEX),
    ("-fvk-use-dx-position-w", "", PICTURE),
    ("-matrix-layout-row-major", "", SIZED.beside("-fvk-use-dx-layout")),
    ("-matrix-layout-column-major", "", SIZED.beside("-fvk-use-dx-layout -matrix-layout-row-major")),
    ("-fvk-use-c-layout", "", SIZED),
    ("-fvk-use-scalar-layout", "", SIZED),
    ("-fvk-use-dx-layout", "", SIZED),
    ("-fvk-use-gl-layout", "", BYTES),
    ("-fvk-b-shift", "10 all", OVERLAPPING),
    ("-fvk-t-shift", "10 0", OVERLAPPING),
    ("-fvk-s-shift", "10 all", OVERLAPPING),
    ("-fvk-u-shift", "10 0", OVERLAPPING),
    ("-fvk-bind-globals", "0 0", OVERLAPPING),
    ("-bindless-space-index", "5", HANDLES),
    ("-spirv-resource-heap-stride", "64", HANDLES.beside("-capability spvDescriptorHeapEXT")),
    ("-spirv-sampler-heap-stride", "64", HANDLES.beside("-capability spvDescriptorHeapEXT")),
    ("--diagnostic-format", "json", WARNS),
    ("-diagnostic-color", "always", WARNS),
    ("--allow", "user-warning", WARNS),
    ("--deny", "W0013", WARNS),
    ("-warnings-disable", "15901", WARNS),
    ("-warnings-as-errors", "all", WARNS),
    ("-Wno-", "15901", WARNS),
    ("-W", "user-warning", WARNS.beside("-Wno-15901")),
    ("--validate", "", shader("[numthreads(1024, 1024, 1)] void fill() {}")),
    ("--device", "nonesuch", PLAIN.beside("--validate")),
    ("--data", "{\"cells\":[1,2,3]}", PLAIN),
    ("--groups", "4", PLAIN),
    ("--size", "2,2", PICTURE),
    ("-j", "1", PLAIN),
    ("-line-directive-mode", "none", PLAIN),
    ("-module-name", "sky", PLAIN),
];

/// All that a call leaves behind.
#[derive(PartialEq)]
struct Seen {
    status: Option<i32>,
    output: Vec<u8>,
    messages: String,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

fn observe(command: Command, setting: Setting, flag: &[String]) -> Seen {
    let given: Vec<_> = setting.beside.split_whitespace().chain(flag.iter().map(String::as_str)).collect();
    let (in_manifest, on_line) =
        if command == Command::Manifest { (&given[..], &[][..]) } else { (&[][..], &given[..]) };
    let manifest = format!("[[shader]]\nfile = 'test.slang'\nflags = {in_manifest:?}");
    let files =
        [("test.slang", setting.source), ("include/part.h", ""), ("shaders.toml", &manifest), ("bad.spv", "four")];
    let folder = support::folder(&files);
    let name = COMMANDS.iter().find(|it| it.command == command).map_or("build", |it| it.name);
    let operand = match command {
        Command::Compile | Command::Check | Command::Reflect | Command::Bindgen | Command::Run => Some("test.slang"),
        Command::Validate => Some("bad.spv"),
        Command::Completions => Some("bash"),
        _ => None,
    };
    let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_slangish"));
    process.arg(name).args(operand).args(on_line).current_dir(&folder);
    let mut child = process.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if on_line.contains(&"--watch") {
        let mut first_line = String::new();
        BufReader::new(child.stderr.take().unwrap()).read_line(&mut first_line).unwrap();
        if first_line.contains("watching") {
            child.kill().unwrap();
        }
        let status = child.wait().unwrap().code();
        return Seen { status, output: Vec::new(), messages: first_line, files: BTreeMap::new() };
    }
    let output = child.wait_with_output().unwrap();
    let entries = walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
    // These two hold the flags, whether or not they are heeded.
    let files = entries
        .filter(|path| path.is_file() && !path.ends_with("shaders.toml") && !path.ends_with(".slangish-build.json"))
        .map(|path| (path.strip_prefix(&folder).unwrap().to_owned(), std::fs::read(&path).unwrap()));
    let messages = String::from_utf8(output.stderr).unwrap();
    Seen { status: output.status.code(), output: output.stdout, messages, files: files.collect() }
}

struct Trial {
    flag: &'static Flag,
    values: &'static str,
    setting: Setting,
}

impl Trial {
    fn of(flag: &'static Flag) -> Trial {
        let row = TRIALS.iter().find(|row| flag.names().next() == Some(row.0));
        let (values, setting) = row.map_or(("", PLAIN), |row| (row.1, row.2));
        assert_eq!(values.split_whitespace().count(), flag.value_count(), "{:?} needs a trial", flag.names().next());
        Trial { flag, values, setting }
    }

    fn words(&self, name: &str) -> Vec<String> {
        let gap = if self.flag.is_joined() { "" } else { " " };
        format!("{name}{gap}{}", self.values).split_whitespace().map(String::from).collect()
    }

    /// What is wrong with the way that `command` takes the flag under this name.
    fn fault(&self, command: Command, name: &str) -> Option<String> {
        let with = |setting| observe(command, setting, &self.words(name));
        let without = || observe(command, self.setting, &[]);
        let is_wrong_call = |seen: &Seen| seen.status == Some(2) || seen.messages.contains("E0005");
        let (holds, seen) = match self.flag.answer(command) {
            Answer::Refused(_) => {
                let seen = with(self.setting.beside(""));
                (is_wrong_call(&seen) && seen.messages.contains(&format!("the flag `{name}")), seen)
            }
            // Threads change only the time, since outputs must not depend on them.
            Answer::Heeded if ["-j", "--jobs"].contains(&name) => {
                let seen = with(self.setting);
                (seen == without(), seen)
            }
            Answer::Heeded => {
                let seen = with(self.setting);
                (!is_wrong_call(&seen) && seen != without(), seen)
            }
            // The other value is one that these commands can't give.
            Answer::Moot(_) if name == "-target" => {
                let (seen, other) = (observe(command, PLAIN, &[name.into(), "spirv".into()]), with(PLAIN));
                (seen == observe(command, PLAIN, &[]) && is_wrong_call(&other), seen)
            }
            Answer::Moot(why) => {
                let seen = with(PLAIN.beside(self.setting.beside));
                (!why.is_empty() && seen == observe(command, PLAIN.beside(self.setting.beside), &[]), seen)
            }
        };
        (!holds).then(|| format!("{name} with {command:?} is not {:?}: {}", self.flag.answer(command), seen.messages))
    }
}

#[test]
fn each_flag_has_an_effect_a_refusal_or_a_reason_with_each_command() {
    let has_device = support::device("flags").is_some();
    let mut faults = Vec::new();
    for trial in flags().map(Trial::of) {
        let first = trial.flag.names().next().unwrap();
        for command in COMMANDS.iter().map(|it| it.command).chain([Command::Manifest]) {
            let needs_device = matches!(command, Command::Run | Command::Validate) || first == "--device";
            if needs_device && !has_device {
                continue;
            }
            // Its other names go through the same row, so they are tried with fewer commands.
            let names = if matches!(command, Command::Compile | Command::Build) { usize::MAX } else { 1 };
            faults.extend(trial.flag.names().take(names).filter_map(|name| trial.fault(command, name)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_name_stands_in_two_rows() {
    let mut names: Vec<_> = flags().flat_map(Flag::names).collect();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn the_help_and_the_manual_have_each_flag_that_is_heeded() {
    let manual = [include_str!("../docs/command-line.md"), include_str!("../docs/builds.md")].concat();
    for usage in COMMANDS {
        let help = String::from_utf8(support::slangish(".".as_ref(), &[usage.name, "--help"]).stdout).unwrap();
        let heeded = help.split("without effect").next().unwrap();
        for flag in flags() {
            let name = flag.names().next().unwrap();
            let start = format!("{name}{}", if flag.is_joined() { flag.values } else { "" });
            let is_listed = heeded.lines().any(|line| line.trim_start().split([' ', ',']).next() == Some(&start));
            assert_eq!(is_listed, matches!(flag.answer(usage.command), Answer::Heeded), "{name} in {}", usage.name);
            assert!(!is_listed || manual.contains(&format!("`{name}")), "the manual lacks {name}");
        }
    }
}
