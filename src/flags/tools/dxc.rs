//! `slangish dxc`.

use super::{ENVIRONMENTS, Form, Input, Tool, WITHOUT_EFFECT, heeded, set_array_name};
use crate::Language;
use crate::flags::row::Spelling::{Either, Joined};
use crate::flags::row::{Flag, Section};
use crate::flags::table::{add, set, set_output};
use crate::flags::values::Given;
use crate::flags::{Call, Request, profiles, usage};
use crate::flags::{Outcome, embedding};

pub const TOOL: Tool = Tool {
    names: &["dxc"],
    about: "HLSL, as `dxc -spirv` takes it",
    sections: &[
        Section { title: "Flags, which may also start with /", flags: FLAGS },
        Section { title: WITHOUT_EFFECT, flags: NEEDLESS },
        Section { title: "Refused", flags: REFUSED },
    ],
    takes_slashes: true,
    optimizes: true,
    settle,
};

const OWN_ENVIRONMENTS: &[(&str, (u8, u8))] = &[("vulkan1.1spirv1.4", (1, 4)), ("universal1.5", (1, 5))];

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    heeded("-spirv", "write SPIR-V; it must be given",
        |call, _| set(&mut call.translation.wants_spirv, true)),
    heeded("-T PROFILE", "such as ps_6_0; lib_6_3 takes every [shader(\"...\")] function", set_profile).spelled(Either),
    heeded("-E NAME", "the entry point; main by default",
        |call, given| set(&mut call.translation.reading.function, Some(given.text(0)))).spelled(Either),
    heeded("-fspv-entrypoint-name= NAME", "its name in the module",
        |call, given| set(&mut call.translation.entry_name, Some(given.text(0)))).spelled(Joined),
    heeded("-D NAME[=VALUE]", "a macro; without a value it is 1",
        |call, given| {
            let text = given.text(0);
            let (name, value) = text.split_once('=').unwrap_or((&text, "1"));
            add(&mut call.options.defines, [(name.into(), value.into())])
        }).spelled(Either),
    Flag::meaning("-I FOLDER", "-I", "for #include").spelled(Either),
    heeded("-enable-16bit-types", "half has 16 bits",
        |call, _| set(&mut call.translation.hlsl.narrow_types, true)),
    heeded("-HV YEAR", "2016 to 2021, or 202x; before 2021, && and || evaluate both sides, and a counter outlives its for",
        |call, given| {
            let years = [("2016", 2016), ("2017", 2017), ("2018", 2018), ("2021", 2021), ("202x", 2029)];
            set(&mut call.translation.hlsl.version, given.choose(&years)?)
        }).spelled(Either),
    heeded("-fspv-target-env= ENV", "vulkan1.1 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5",
        |call, given| {
            let version = given.choose_or_later(&[ENVIRONMENTS, OWN_ENVIRONMENTS].concat(), "vulkan1.0")?;
            set(&mut call.translation.environment_version, Some(version))
        }).spelled(Joined),
    heeded("-fspv-extension= NAME", "repeatable: the only extensions that the module may have; KHR is all of those",
        |call, given| add(&mut call.translation.extensions, [given.text(0)])).spelled(Joined),

    heeded("-Fo FILE", "the module; without any output, assembly is printed",
        |call, given| set_output(&mut call.translation.output, given)).spelled(Either),
    heeded("-Fc FILE", "its assembly",
        |call, given| set_output(&mut call.translation.listing, given)).spelled(Either),
    heeded("-Fh FILE", "its bytes as a C array",
        |call, given| set_output(&mut call.translation.header, given)).spelled(Either),
    heeded("-Vn NAME", "that array's name; g_ENTRY by default", set_array_name).spelled(Either),
    heeded("-P", "write the preprocessed text instead, to INPUT.i",
        |call, _| set(&mut call.preprocess_only, true)),
    heeded("-Fi FILE", "or to this file",
        |call, given| set_output(&mut call.translation.preprocessed, given)).spelled(Either),
    heeded("-M", "print a rule for Make instead",
        |call, _| set(&mut call.translation.dependencies.are_alone, true)),
    heeded("-MD", "write one as well, to INPUT.d",
        |call, _| set(&mut call.translation.dependencies.are_wanted, true)),
    heeded("-MF FILE", "or to this file",
        |call, given| set_output(&mut call.translation.dependencies.file, given)).spelled(Either),

    Flag::meaning("-O -O1 -O2 -O3", "-O", "optimise, the default"),
    Flag::meaning("-Od -O0", "-O0", "don't"),
    Flag::meaning("-Zi", "-g", "line numbers and the source"),
    heeded("-fspv-debug= file|source|line|vulkan|vulkan-with-source", "the same; for file, without the source",
        |call, given| {
            let kinds = [("file", false), ("source", true), ("line", true), ("vulkan", true), ("vulkan-with-source", true)];
            let has_source = given.choose_or_later(&kinds, "tool")?;
            call.set_debug_info(true, has_source || call.options.debug_info && call.options.debug_source)
        }).spelled(Joined),
    Flag::meaning("-Gis", "-fp-mode precise", "a driver may not fuse operations"),
    Flag::meaning("-fspv-reflect", "-fspv-reflect", "mark each resource with its HLSL type"),
    Flag::meaning("-fspv-use-unknown-image-format", "-default-image-format-unknown", "unless an image names one"),
    Flag::meaning("-fspv-use-vulkan-memory-model", "-capability vk_mem_model", "the Vulkan memory model"),
    Flag::meaning("-fvk-invert-y", "-fvk-invert-y", "negate the y of an output position"),
    Flag::meaning("-fvk-use-dx-position-w", "-fvk-use-dx-position-w", "invert the w of a fragment's position"),
    heeded("-fvk-support-nonzero-base-vertex", "SV_VertexID counts from the draw's first",
        |call, _| set(&mut call.translation.hlsl.subtracts_base_vertex, true)),
    heeded("-fvk-support-nonzero-base-instance", "SV_InstanceID does",
        |call, _| set(&mut call.translation.hlsl.subtracts_base_instance, true)),

    Flag::meaning("-Zpr", "-matrix-layout-row-major", "for matrices that name no order"),
    Flag::meaning("-Zpc", "-matrix-layout-column-major", "the default"),
    heeded("-fvk-use-gl-layout", "strict std140 and std430",
        |call, _| set(&mut call.translation.has_named_layout, true)),
    heeded("-fvk-use-dx-layout", "buffers are packed as in Direct3D", set_layout),
    heeded("-fvk-use-scalar-layout", "buffers have scalar layout", set_layout),
    Flag::meaning("-fvk-b-shift N SPACE|all", "-fvk-b-shift", "number constant buffers from N"),
    Flag::meaning("-fvk-t-shift N SPACE|all", "-fvk-t-shift", "number what is read-only from N"),
    Flag::meaning("-fvk-s-shift N SPACE|all", "-fvk-s-shift", "number samplers from N"),
    Flag::meaning("-fvk-u-shift N SPACE|all", "-fvk-u-shift", "number what can be written from N"),
    heeded("-fvk-auto-shift-bindings", "the shifts also move what has no register",
        |call, _| set(&mut call.translation.hlsl.shifts_all_bindings, true)),
    heeded("-fspv-enable-maximal-reconvergence", "ask for SPV_KHR_maximal_reconvergence",
        |call, _| set(&mut call.translation.hlsl.reconverges, true)),
    heeded("-fspv-use-legacy-buffer-matrix-order", "byte-address buffers hold matrices by rows",
        |call, _| set(&mut call.translation.hlsl.row_major_bytes, true)),
    heeded("-fvk-bind-resource-heap N SET", "where ResourceDescriptorHeap goes",
        |call, given| set(&mut call.translation.hlsl.resource_heap, Some((given.number(0)?, given.number(1)?)))),
    heeded("-fvk-bind-sampler-heap N SET", "where SamplerDescriptorHeap goes",
        |call, given| set(&mut call.translation.hlsl.sampler_heap, Some((given.number(0)?, given.number(1)?)))),
    Flag::meaning("-fspv-preserve-bindings", "-preserve-params", "keep the resources that nothing uses"),
    Flag::meaning("-fvk-bind-globals N SET", "-fvk-bind-globals", "where loose uniforms go"),

    super::ALL_WARNINGS,
    Flag::meaning("-no-warnings", "-warnings-disable all", "no warnings"),
    Flag::meaning("-WX -Werror", "-warnings-as-errors all", "warnings are errors"),
    Flag::meaning("-Wno-conversion", "-warnings-disable lossy-conversion,vector-truncation", "none for conversions"),
    Flag::meaning("-Wno- NAME", "-warnings-disable", "silence a warning, if we have one of that name").spelled(Joined),
    heeded("-help --help -?", "print this", |call, _| call.ask(Request::Help)),
    heeded("--version", "print the version", |call, _| call.ask(Request::Version)),
];

#[rustfmt::skip]
const NEEDLESS: &[Flag] = &[
    Flag::needless("-nologo", "only diagnostics are printed"),
    Flag::needless("-Vd", "spirv-val is never run"),
    Flag::needless("-Ges", "the syntax of Direct3D 9 is never taken"),
    Flag::needless("-Qembed_debug", "debug information is always in the module"),
    Flag::needless("-all-resources-bound -all_resources_bound -Qstrip_reflect -Qstrip_rootsignature", "they are for DXIL"),
    Flag::needless("-res-may-alias -res_may_alias -pack-optimized -pack_optimized", "they are for DXIL"),
    Flag::needless("-fspv-reduce-load-size", "only the parts of a buffer that are used are loaded"),
    Flag::needless("-rootsig-define NAME", "Vulkan has no root signatures"),
    Flag::needless("-fvk-stage-io-order=decl", "locations always follow the declarations"),
];

#[rustfmt::skip]
const REFUSED: &[Flag] = &[
    Flag::not_yet("-Fe -Fd -Fre -H -Vi -Cc -No -Gec -Qstrip_debug -flegacy-macro-expansion -ffinite-math-only -denorm"),
    Flag::not_yet("-fvk-bind-register -vkbr -auto-binding-space -fvk-stage-io-order=alpha"),
    Flag::not_yet("-fvk-bind-counter-heap -fspv-use-descriptor-heap"),
    Flag::not_yet("-fspv-flatten-resource-arrays -fspv-preserve-interface"),
    Flag::refused("-Oconfig=", "is not supported: spirv-opt is never run").spelled(Joined),
];

fn set_profile(call: &mut Call, given: &Given) -> Outcome {
    let profile = given.text(0);
    let kind = profile.split('_').next().unwrap_or_default();
    if !["vs", "hs", "ds", "gs", "ps", "cs", "as", "ms", "lib"].contains(&kind) || !profiles::exists(&profile) {
        return given.refuse("is not a profile; try `vs_6_0`, `ps_6_0` or `lib_6_3`");
    }
    set(&mut call.translation.profile, Some(profile))
}

fn set_layout(call: &mut Call, given: &Given) -> Outcome {
    call.translation.has_named_layout = true;
    call.take_ours(given.name, &[])
}

fn settle(call: &mut Call, input: &Input) -> Outcome {
    if !input.is_alone {
        return usage("`dxc` takes one input");
    }
    call.options.language = Some(Language::Hlsl);
    let compiles = !call.preprocess_only && !call.translation.dependencies.are_alone;
    if compiles && !call.translation.wants_spirv {
        return usage("DXIL is not supported; pass `-spirv`");
    }
    let function = call.translation.reading.function.clone().unwrap_or("main".into());
    match call.translation.profile.clone() {
        Some(profile) => call.take_ours("-capability", &[profile.into()])?,
        None if compiles => return usage("`-T` must give a profile, such as `ps_6_0`"),
        None => {}
    }
    // A library has no stage, and `-E` means nothing to it.
    if let Some(stage) = call.profile_stage {
        call.options.entry_points.push((function.clone(), Some(stage)));
    }
    add_files(call, input, &function)
}

fn add_files(call: &mut Call, input: &Input, function: &str) -> Outcome {
    let asked = &mut call.translation;
    if asked.preprocessed.is_some() && !call.preprocess_only {
        return usage("`-Fi` needs `-P`");
    }
    if asked.array_name.is_some() && asked.header.is_none() {
        return usage("`-Vn` needs `-Fh`");
    }
    let rule = asked.dependencies.clone();
    let target =
        [&asked.output, &asked.header, &asked.listing].into_iter().flatten().next().unwrap_or(&input.path).clone();
    if rule.are_alone {
        asked.files.push((rule.file.unwrap_or("-".into()), Form::Dependencies(target)));
        return Ok(());
    }
    if call.preprocess_only {
        asked.files.push((asked.preprocessed.clone().unwrap_or(input.path.with_extension("i")), Form::Preprocessed));
    } else {
        let name = asked.array_name.clone().or(embedding::identifier(&format!("g_{function}"))).unwrap_or_default();
        asked.files.extend(asked.output.clone().map(|file| (file, Form::Binary)));
        asked.files.extend(asked.listing.clone().map(|file| (file, Form::Assembly)));
        asked.files.extend(asked.header.clone().map(|file| (file, Form::Array { name, width: 1 })));
    }
    if asked.files.is_empty() {
        asked.files.push(("-".into(), Form::Assembly));
    }
    if rule.are_wanted || rule.file.is_some() {
        asked.files.push((rule.file.unwrap_or(input.path.with_extension("d")), Form::Dependencies(target)));
    }
    Ok(())
}
