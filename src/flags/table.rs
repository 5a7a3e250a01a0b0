//! Every flag of ours and of slangc's: what it does, and which commands heed it. The parser, the help and the
//! completions all read this, and `tests/flags.rs` tries each row with each command.

use std::path::PathBuf;

use super::call::Request;
use super::row::Spelling::{Either, Joined};
use super::row::{Flag, Section};
use super::usage;
use super::values::Given;
use crate::compile::back::pass_names;
use crate::flags::Outcome;
use crate::flags::commands::Command::*;
use crate::flags::commands::Reach;
use crate::flags::embedding::{self, STYLES};
use crate::flags::targets::TARGETS;
use crate::options::{Conformance, definition};
use crate::syntax::language_version;
use crate::{Binding, BufferLayout, Denormals, Format, LanguageVersion, RegisterClass};

pub const SECTIONS: &[Section] = &[
    Section { title: "Input", flags: INPUT },
    Section { title: "Output", flags: OUTPUT },
    Section { title: "Code", flags: CODE },
    Section { title: "Layout", flags: LAYOUT },
    Section { title: "Diagnostics", flags: DIAGNOSTICS },
    Section { title: "Vulkan", flags: VULKAN },
    Section { title: "General", flags: GENERAL },
    Section { title: "Needless", flags: NEEDLESS },
    Section { title: "Refused", flags: REFUSED },
];

pub(super) fn set<T>(place: &mut T, value: T) -> Outcome {
    *place = value;
    Ok(())
}

pub(super) fn add<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Outcome {
    list.extend(more);
    Ok(())
}

/// If the last of two won, a build would go on with a stale first one.
pub(super) fn set_output(place: &mut Option<PathBuf>, given: &Given) -> Outcome {
    match place.replace(given.path()) {
        Some(earlier) if earlier != given.path() => usage(format!("`{}` names two files", given.name)),
        _ => Ok(()),
    }
}

#[rustfmt::skip]
const INPUT: &[Flag] = &[
    Flag::heeded("-entry NAME", Reach::ONE_SHADER, "repeatable; by default, every [shader(\"...\")] function",
        |call, given| call.add_entry_point(given)),
    Flag::heeded("-stage STAGE", Reach::ONE_SHADER, "of the entry point before it, or else of `main`; or one for each file",
        |call, given| call.set_stage(given)),
    Flag::heeded("-specialize TYPE", Reach::ONE_SHADER, "the next generic argument of the entry point before it",
        |call, given| call.specialize(given)),
    Flag::heeded("-conformance TYPE:INTERFACE[=ID]", Reach::MEANING, "a type that an interface's values in memory may hold",
        |call, given| match Conformance::parse(&given.text(0)) {
            Some(conformance) => add(&mut call.options.conformances, [conformance]),
            None => given.refuse("is not `TYPE:INTERFACE` or `TYPE:INTERFACE=ID`"),
        }),
    Flag::heeded("-disable-short-circuit", Reach::MEANING, "both sides of && and || always run",
        |call, _| set(&mut call.options.short_circuits, false)),
    Flag::heeded("-emulate-cooperative-vectors", Reach::MEANING, "compile CoopVec to ordinary code, for any device",
        |call, _| set(&mut call.options.emulate_cooperative_vectors, true)),
    Flag::heeded("-D NAME[=VALUE]", Reach::MEANING, "a macro",
        |call, given| add(&mut call.options.defines, [definition(&given.text(0))])).spelled(Either),
    Flag::heeded("-I FOLDER", Reach::MEANING, "for #include and import",
        |call, given| add(&mut call.options.include_paths, [given.path()])).spelled(Either),
    Flag::heeded("-lang slang|hlsl|glsl", Reach::ONE_SHADER, "by default, the file's name decides",
        |call, given| call.set_language(given)),
    Flag::heeded("-std legacy|2025|2026", Reach::MEANING, "the language version, unless the file has #language",
        |call, given| match language_version(&given.text(0)).and_then(LanguageVersion::of_year) {
            Some(version) => set(&mut call.options.language_version, version),
            None if ["202c", "next"].contains(&given.text(0).as_str()) => given.refuse("is not supported yet"),
            None => given.refuse("is not a language version"),
        }),
    Flag::heeded("-unscoped-enum", Reach::MEANING, "an enum's cases need no prefix",
        |call, _| set(&mut call.options.unscoped_enums, true)),
    Flag::heeded("-enable-experimental-dynamic-dispatch", Reach::MEANING, "lift Slang 2026's limits on `dyn` interfaces",
        |call, _| set(&mut call.options.free_dyn_interfaces, true)),
];

#[rustfmt::skip]
const OUTPUT: &[Flag] = &[
    Flag::heeded("-o FILE", Reach::only(&[Compile, Reflect, Bindgen, Run, Build]),
        "- is standard output; for build, a folder",
        |call, given| call.add_output(given)),
    Flag::heeded("-target spirv|spirv-asm|wgsl|spirv-wgpu|metal|hlsl|glsl", Reach::TARGET,
        "by default, the output's name decides",
        |call, given| add(&mut call.targets, [given.choose(TARGETS)?])),
    Flag::heeded("-E -output-preprocessor", Reach::only(&[Compile]), "write the preprocessed text instead",
        |call, _| set(&mut call.preprocess_only, true)),
    Flag::heeded("-no-codegen -skip-codegen", Reach::only(&[Compile]), "write no module, only the other outputs",
        |call, _| set(&mut call.writes_module, false)),
    Flag::heeded("-depfile FILE", Reach::only(&[Compile, Bindgen]), "every file that was read, for Make or Ninja",
        |call, given| set_output(&mut call.depfile, given)),
    Flag::heeded("-reflection-json FILE", Reach::only(&[Compile, Reflect, Bindgen]), "in slangc's schema",
        |call, given| set_output(&mut call.reflection, given)),
    Flag::heeded("--ash", Reach::BINDINGS, "bindings also have layouts and vertex attributes for ash",
        |call, _| set(&mut call.options.ash_bindings, true)),
    Flag::heeded("--wgpu", Reach::BINDINGS, "the same for wgpu, with -target wgsl or spirv-wgpu",
        |call, _| set(&mut call.options.wgpu_bindings, true)),
    Flag::heeded("-source-embed-style STYLE", Reach::FILE, "a C array: default, u8, u16, u32, u64, text, binary-text",
        |call, given| set(&mut call.embedding.style, Some(given.choose(STYLES)?))),
    Flag::heeded("-source-embed-name NAME", Reach::FILE, "that array's name",
        |call, given| match embedding::identifier(&given.text(0)) {
            Some(name) => set(&mut call.embedding.name, Some(name)),
            None => given.refuse("is not a name that C and C++ allow"),
        }),
    Flag::heeded("-source-embed-language c|cpp", Reach::FILE.moot_throughout("the array suits both"), "",
        |_, given| given.choose(&["c", "C", "cpp", "c++", "C++", "cxx"].map(|name| (name, ())))),
];

#[rustfmt::skip]
const CODE: &[Flag] = &[
    Flag::heeded("-profile NAME[+NAME]", Reach::MEANING, "spirv_1_3 to spirv_1_6, or such as glsl_460 and sm_6_6",
        |call, given| call.set_profile(given)),
    Flag::heeded("-capability NAME[+NAME]", Reach::MEANING, "such as vk_mem_model and spvDescriptorHeapEXT",
        |call, given| call.add_capabilities(given)),
    Flag::heeded("-restrictive-capability-check", Reach::MEANING, "refuse what the profile lacks",
        |call, _| set(&mut call.restricts_capabilities, true)),
    Flag::heeded("-ignore-capabilities", Reach::MEANING, "lift that check",
        |call, _| set(&mut call.ignores_capabilities, true)),
    Flag::heeded("-O0 -Onone", Reach::MODULE, "keep the code close to the source",
        |call, _| set(&mut call.options.optimize, false)),
    Flag::heeded("-O1 -O2 -O3 -O -Odefault -Ohigh -Omaximal", Reach::MODULE,
        "optimise; these are one level, the default",
        |call, _| set(&mut call.options.optimize, true)),
    Flag::heeded("-g0 -gnone", Reach::NAMES, "no debug information, the default",
        |call, _| call.set_debug_info(false, false)),
    Flag::heeded("-g1 -gminimal", Reach::MODULE, "file names and line numbers",
        |call, _| call.set_debug_info(true, false)),
    Flag::heeded("-g -g2 -g3 -gstandard -gmaximal", Reach::NAMES, "those, the source, and functions and variables",
        |call, _| call.set_debug_info(true, true)),
    Flag::heeded("-debug-info-include-source", Reach::MODULE, "the source at -g1 too",
        |call, _| set(&mut call.includes_source, true)),
    Flag::heeded("-preserve-params", Reach::MODULE, "keep the resources that nothing uses",
        |call, _| set(&mut call.options.preserve_parameters, true)),
    Flag::heeded("-denorm-mode-fp16 any|preserve|ftz", Reach::RESULTS, "whether tiny halves become zero",
        |call, given| set(&mut call.options.denormals.half, given.choose(DENORMALS)?)),
    Flag::heeded("-denorm-mode-fp32 any|preserve|ftz", Reach::RESULTS, "the same for floats",
        |call, given| set(&mut call.options.denormals.float, given.choose(DENORMALS)?)),
    Flag::heeded("-denorm-mode-fp64 any|preserve|ftz", Reach::RESULTS, "the same for doubles",
        |call, given| set(&mut call.options.denormals.double, given.choose(DENORMALS)?)),
    Flag::heeded("-report-checkpoint-intermediates", Reach::MODULE, "list what each `bwd_diff` stores",
        |call, _| set(&mut call.options.report_checkpoints, true)),
    Flag::heeded("-dump-ir-after PASS", Reach::ONE_COMPILE, "print the code to standard error after that pass",
        |call, given| {
            let names: Vec<_> = pass_names().into_iter().map(|name| (name, name)).collect();
            set(&mut call.options.listed_pass, Some(given.choose(&names)?.into()))
        }),
    Flag::heeded("-fp-mode -floating-point-mode precise|fast", Reach::MODULE, "whether a driver may fuse operations",
        |call, given| {
            set(&mut call.options.precise_floats, given.choose(&[("precise", true), ("fast", false), ("default", false)])?)
        }),
    Flag::heeded("-zero-initialize", Reach::MODULE, "variables start as zero",
        |call, _| set(&mut call.options.zero_initialize, true)),
    Flag::heeded("-default-image-format-unknown", Reach::MODULE, "a storage image has no format unless it names one",
        |call, _| set(&mut call.options.unknown_image_formats, true)),
    Flag::heeded("-fvk-use-entrypoint-name", Reach::NAMES, "a lone entry point keeps its name instead of `main`",
        |call, _| set(&mut call.options.keep_entry_point_name, true)),
    Flag::heeded("-fvk-invert-y", Reach::MODULE, "negate the y of an output position",
        |call, _| set(&mut call.options.invert_y, true)),
    Flag::heeded("-fvk-use-dx-position-w", Reach::MODULE, "invert the w of a fragment's position",
        |call, _| set(&mut call.options.reciprocal_position_w, true)),
    Flag::heeded("-fspv-reflect", Reach::NAMES, "mark each resource with its HLSL type, as UserTypeGOOGLE",
        |call, _| set(&mut call.options.names_resource_types, true)),
];

#[rustfmt::skip]
const LAYOUT: &[Flag] = &[
    Flag::heeded("-matrix-layout-row-major", Reach::MEANING, "for matrices that name no order",
        |call, _| set(&mut call.options.row_major, true)),
    Flag::heeded("-matrix-layout-column-major", Reach::MEANING, "the default",
        |call, _| set(&mut call.options.row_major, false)),
    Flag::heeded("-fvk-use-c-layout", Reach::MEANING, "buffers are laid out as C's structs",
        |call, _| call.add_layout(BufferLayout::C)),
    Flag::heeded("-fvk-use-scalar-layout -force-glsl-scalar-layout", Reach::MEANING, "buffers have scalar layout",
        |call, _| call.add_layout(BufferLayout::Scalar)),
    Flag::heeded("-fvk-use-dx-layout", Reach::MEANING, "buffers are packed as in Direct3D",
        |call, _| call.add_layout(BufferLayout::Direct3D)),
    Flag::heeded("-fvk-use-gl-layout", Reach::MODULE, "what a byte-address buffer loads and stores is std430",
        |call, _| call.add_layout(BufferLayout::Gl)),
    Flag::heeded("-fvk-b-shift N SPACE|all", Reach::MEANING, "number constant buffers from N",
        |call, given| call.add_shift(given, RegisterClass::ConstantBuffer)),
    Flag::heeded("-fvk-t-shift N SPACE|all", Reach::MEANING, "number what is read-only from N",
        |call, given| call.add_shift(given, RegisterClass::ReadOnly)),
    Flag::heeded("-fvk-s-shift N SPACE|all", Reach::MEANING, "number samplers from N",
        |call, given| call.add_shift(given, RegisterClass::Sampler)),
    Flag::heeded("-fvk-u-shift N SPACE|all", Reach::MEANING, "number what can be written from N",
        |call, given| call.add_shift(given, RegisterClass::Writable)),
    Flag::heeded("-fvk-bind-globals N SET", Reach::MEANING, "where loose uniforms go",
        |call, given| {
            set(&mut call.options.globals_binding, Some(Binding { binding: given.binding(0)?, set: given.binding(1)? }))
        }),
    Flag::heeded("-bindless-space-index SET", Reach::MODULE, "the set for DescriptorHandle",
        |call, given| set(&mut call.options.bindless_set, given.binding(0)?)),
    Flag::heeded("-spirv-resource-heap-stride N", Reach::MODULE, "in bytes, under spvDescriptorHeapEXT",
        |call, given| set(&mut call.options.resource_heap_stride, given.number(0)?)),
    Flag::heeded("-spirv-sampler-heap-stride N", Reach::MODULE, "the same for samplers",
        |call, given| set(&mut call.options.sampler_heap_stride, given.number(0)?)),
];

const FORMATS: &[(&str, Format)] =
    &[("human", Format::Human), ("short", Format::Short), ("pretty", Format::Pretty), ("json", Format::Json)];

#[rustfmt::skip]
const DIAGNOSTICS: &[Flag] = &[
    Flag::heeded("--diagnostic-format FORMAT", Reach::STYLE, "human, short, pretty or json",
        |call, given| set(&mut call.style.format, Some(given.choose(FORMATS)?))),
    Flag::heeded("-diagnostic-color always|never|auto", Reach::STYLE, "by default, only on a terminal",
        |call, given| {
            set(&mut call.style.colour, given.choose(&[("always", Some(true)), ("never", Some(false)), ("auto", None)])?)
        }),
    Flag::heeded("--allow A,B", Reach::MEANING, "silence warnings, by name or code",
        |call, given| add(&mut call.options.allowed_warnings, given.known_warnings()?)),
    Flag::heeded("--deny all|A,B", Reach::MEANING, "make them errors",
        |call, given| add(&mut call.options.denied_warnings, given.known_warnings()?)),
    Flag::heeded("-warnings-disable A,B", Reach::MEANING, "as --allow, but passes over slangc's other warnings",
        |call, given| add(&mut call.options.allowed_warnings, given.any_warnings())),
    Flag::heeded("-warnings-as-errors all|A,B", Reach::MEANING, "the same for --deny",
        |call, given| add(&mut call.options.denied_warnings, given.any_warnings())),
    Flag::heeded("-Wno- NAME", Reach::MEANING, "as -warnings-disable",
        |call, given| add(&mut call.options.allowed_warnings, given.any_warnings())).spelled(Joined),
    Flag::heeded("-W NAME", Reach::MEANING, "take that back",
        |call, given| call.enable_warning(given)).spelled(Joined),
];

#[rustfmt::skip]
const VULKAN: &[Flag] = &[
    Flag::heeded("--validate", Reach::VALIDATION, "also validate the module on a device",
        |call, _| set(&mut call.validate, true)),
    Flag::heeded("--device N", Reach::only(&[Compile, Check, Reflect, Bindgen, Run, Validate]),
        "by its number, or a part of its name",
        |call, given| set(&mut call.device, Some(given.text(0)))),
    Flag::heeded("--data JSON", Reach::only(&[Run]), "for run: the parameters by name, inline or in a file",
        |call, given| set(&mut call.data, Some(given.text(0)))),
    Flag::heeded("--groups X,Y,Z", Reach::only(&[Run]), "for run: the groups to dispatch",
        |call, given| set(&mut call.groups, Some(given.extent()?))),
    Flag::heeded("--size W,H", Reach::only(&[Run]), "for run: the size of the picture, or of storage images",
        |call, given| set(&mut call.size, Some(given.extent()?))),
];

#[rustfmt::skip]
const GENERAL: &[Flag] = &[
    Flag::heeded("--watch", Reach::only(&[Compile, Check, Reflect, Bindgen]), "do it again on each change",
        |call, _| set(&mut call.watch, true)),
    Flag::heeded("-j --jobs N", Reach::only(&[Build]), "for build: the threads; by default, one for each core",
        |call, given| set(&mut call.jobs, given.number(0)?.min(1024) as usize)).spelled(Either),
    Flag::heeded("-h -help --help", Reach::EVERY, "after a command, only what it takes",
        |call, _| set(&mut call.request, Some(Request::Help))),
    Flag::heeded("-v -version --version", Reach::EVERY, "print the version",
        |call, _| set(&mut call.request, Some(Request::Version))),
];

#[rustfmt::skip]
const NEEDLESS: &[Flag] = &[
    Flag::needless("-emit-spirv-directly -whole-program", "that is the only way here"),
    Flag::needless("-parameter-blocks-use-register-spaces", "a parameter block always takes a set"),
    Flag::needless("-skip-spirv-validation", "spirv-val is never run"),
    Flag::needless("-minimum-slang-optimization -disable-non-essential-validations", "they only save slangc time"),
    Flag::needless("-validate-ir -validate-ir-detailed", "they check slangc's own work"),
    Flag::needless("-experimental-feature -enable-experimental-passes",
        "what is supported is always on"),
    Flag::needless("-Wall -Wextra -Wpedantic", "every warning is on"),
    Flag::needless("-enable-experimental-rich-diagnostics", "diagnostics always quote the source"),
    Flag::needless("-verbose-paths", "a diagnostic always gives the path that was opened"),
    Flag::needless("-gdefault-format -gc7 -gpdb -gstabs -gcoff -gdwarf", "SPIR-V has one format of debug information"),
    Flag::needless("-no-mangle -no-hlsl-binding -no-hlsl-pack-constant-buffer-elements -disable-source-map",
        "source code has one form here"),
    Flag::needless("-line-directive-mode MODE", "no output has #line"),
    Flag::needless("-module-name NAME", "SPIR-V doesn't record it"),
    Flag::needless("--stdio", "the server always uses standard input and output").reaching(Reach::only(&[Lsp])),
];

const FOR_OTHER_TARGETS: &str = "is not supported: it is for slangc's other targets";
const FOR_OTHER_COMPILERS: &str = "is not supported: no other compiler is called";
const FOR_MODULE_FILES: &str = "is not supported: modules are always read from source";
const FOR_SLANGC_ITSELF: &str = "is not supported: it is about the workings of slangc";

#[rustfmt::skip]
const REFUSED: &[Flag] = &[
    Flag::not_yet("-disable-dynamic-dispatch -report-dynamic-dispatch-sites"),
    Flag::not_yet("-msvc-style-bitfield-packing -enable-effect-annotations -allow-glsl"),
    Flag::not_yet("-spirv-unified-descriptor-heap-stride -incomplete-library"),
    Flag::not_yet("-obfuscate -separate-debug-info -separate-debug-info-output"),
    Flag::not_yet("-output-includes -validate-uniformity"),
    Flag::not_yet("-trace-coverage -trace-function-coverage -trace-branch-coverage -trace-coverage-boolean \
        -trace-coverage-binding -trace-coverage-reserved-space -trace-coverage-counter-width -coverage-manifest-output"),
    Flag::refused("-enable-machine-readable-diagnostics", "is not supported; `--diagnostic-format json` is"),
    Flag::refused("-dump-warning-diagnostics", "is not supported; `slangish explain` lists the diagnostics"),
    Flag::refused("-emit-cpu-via-cpp -emit-cpu-via-llvm -llvm-target-triple -llvm-cpu -llvm-features -heterogeneous",
        FOR_OTHER_TARGETS),
    Flag::refused("-emit-spirv-via-glsl -pass-through -default-downstream-compiler -report-downstream-time",
        FOR_OTHER_COMPILERS),
    Flag::refused("-X", FOR_OTHER_COMPILERS).spelled(Either),
    Flag::refused("-r -emit-ir -embed-downstream-ir -ir-compression -dump-module -get-module-info \
        -get-supported-module-versions", FOR_MODULE_FILES),
    Flag::refused("-help-style -spirv-core-grammar -file-system -disable-specialization -loop-inversion -track-liveness \
        -report-perf-benchmark -report-detailed-perf-benchmark -serial-ir -verify-debug-serial-ir -dump-ast -dump-ir \
        -dump-ir-ids -dump-ir-before -dump-intermediates -dump-intermediate-prefix -dump-repro \
        -dump-repro-on-error -extract-repro -load-repro -load-repro-directory -repro-file-system \
        -repro-fallback-directory -archive-type -doc -compile-core-module -load-core-module -save-core-module \
        -save-core-module-bin-source -save-glsl-module-bin-source", FOR_SLANGC_ITSELF),
];

const DENORMALS: &[(&str, Denormals)] =
    &[("any", Denormals::Any), ("preserve", Denormals::Preserve), ("ftz", Denormals::Flush)];
