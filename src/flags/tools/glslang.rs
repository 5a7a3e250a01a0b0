//! `slangish glslangValidator`.

use std::path::PathBuf;

use super::{ENVIRONMENTS, Form, Input, Tool, WITHOUT_EFFECT, heeded, set_array_name};
use crate::Language;
use crate::flags::Outcome;
use crate::flags::row::Spelling::Joined;
use crate::flags::row::{Flag, Section};
use crate::flags::table::{set, set_output};
use crate::flags::values::Given;
use crate::flags::{Call, Request, usage};
use crate::lang::STAGE_SUFFIXES;

pub const TOOL: Tool = Tool {
    names: &["glslangValidator", "glslang"],
    about: "GLSL or HLSL, as `glslangValidator -V` takes it",
    sections: &[
        Section { title: "Flags", flags: FLAGS },
        Section { title: WITHOUT_EFFECT, flags: NEEDLESS },
        Section { title: "Refused", flags: REFUSED },
    ],
    takes_slashes: false,
    optimizes: false,
    settle,
};

const VERSIONS: &[(&str, (u8, u8))] =
    &[("spirv1.3", (1, 3)), ("spirv1.4", (1, 4)), ("spirv1.5", (1, 5)), ("spirv1.6", (1, 6))];

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    heeded("-V -V100", "write SPIR-V for Vulkan; without it, only check",
        |call, _| set(&mut call.translation.wants_spirv, true)),
    heeded("--client vulkan100", "the same",
        |call, given| set(&mut call.translation.wants_spirv, given.choose(&[("vulkan100", true)])?)),
    heeded("--target-env ENV", "vulkan1.1 to vulkan1.4, which imply -V; or spirv1.3 to spirv1.6", set_environment),
    Flag::meaning("-D NAME[=VALUE]", "-D", "a macro").spelled(Joined),
    Flag::meaning("--D --define-macro NAME[=VALUE]", "-D", "the same"),
    heeded("-U NAME", "take back a -D", undefine).spelled(Joined),
    heeded("--U --undef-macro NAME", "the same", undefine),
    Flag::meaning("-I FOLDER", "-I", "for #include").spelled(Joined),
    heeded("-S STAGE", "such as vert or rgen; by default, the file's name decides",
        |call, given| set(&mut call.translation.reading.stage, Some(given.choose(STAGE_SUFFIXES)?))),
    heeded("-D", "the input is HLSL, as a .hlsl file is",
        |call, _| set(&mut call.translation.reading.language, Some(Language::Hlsl))),
    heeded("-e --entry-point NAME", "of HLSL; with --source-entrypoint, its name in the module",
        |call, given| set(&mut call.translation.entry_name, Some(given.text(0)))),
    heeded("--source-entrypoint --sep NAME", "the function that -e renames",
        |call, given| set(&mut call.translation.reading.function, Some(given.text(0)))),
    heeded("--hlsl-enable-16bit-types", "HLSL's half has 16 bits",
        |call, _| set(&mut call.translation.hlsl.narrow_types, true)),
    Flag::meaning("--hlsl-dx-position-w", "-fvk-use-dx-position-w", "invert the w of a fragment's position"),
    Flag::meaning("--invert-y --iy", "-fvk-invert-y", "negate the y of an output position"),
    Flag::meaning("--no-storage-format --nsf", "-default-image-format-unknown", "HLSL's storage images have no format"),
    heeded("-o FILE", "by default vert.spv, frag.spv and so on",
        |call, given| set_output(&mut call.translation.output, given)),
    heeded("-x", "write the words as numbers",
        |call, _| set(&mut call.translation.form, Form::Numbers)),
    heeded("--vn --variable-name NAME", "write them as a C array", set_array_name),
    heeded("-E", "print the preprocessed text instead",
        |call, _| set(&mut call.preprocess_only, true)),
    heeded("--depfile FILE", "every file that was read, for Make or Ninja",
        |call, given| set_output(&mut call.translation.dependencies.file, given)),
    Flag::meaning("-O -Os", "-O", "optimise"),
    Flag::meaning("-Od", "-O0", "don't, the default"),
    Flag::meaning("-g -gV -gVS", "-g", "line numbers, the source, functions and variables"),
    Flag::meaning("-g0", "-g0", "neither, the default"),
    super::ALL_WARNINGS,
    Flag::meaning("-w --suppress-warnings", "-warnings-disable all", "no warnings"),
    heeded("-h --help", "print this", |call, _| call.ask(Request::Help)),
    heeded("-v --version", "print the version", |call, _| call.ask(Request::Version)),
];

#[rustfmt::skip]
const NEEDLESS: &[Flag] = &[
    Flag::needless("--quiet", "only diagnostics are printed"),
    Flag::needless("--amb --auto-map-binding --auto-map-bindings --aml --auto-map-locations",
        "what has no number always gets one"),
    Flag::needless("-C --enhanced-msgs --error-column", "every error is reported, with its column and its source"),
    Flag::needless("--spirv-val", "spirv-val is never run"),
    Flag::needless("-t", "one input takes one thread"),
    Flag::needless("-l", "each input is a whole stage"),
];

#[rustfmt::skip]
const REFUSED: &[Flag] = &[
    Flag::refused("-G -G100", "is not supported: modules are for Vulkan"),
    Flag::not_yet("-H --spirv-dis -q -R -r --relaxed-errors -s -d --glsl-version --stdin --no-link --lto"),
    Flag::not_yet("--nan-clamp --discard-is-terminate --keep-uncalled --ku --absolute-path --validate-io"),
    Flag::not_yet("--auto-sampled-textures --flatten-uniform-array --flatten-uniform-arrays --fua --P --preamble-text"),
    Flag::not_yet("--resource-set-binding --rsb --sib --ssb --sbb --stb --suavb --sub --scb --scsb --sab"),
    Flag::not_yet("-fhlsl_functionality1 --hlsl-dx9-compatible --hlsl-iomap --hlsl-offsets"),
    Flag::not_yet("-P --shift- --set-").spelled(Joined),
];

fn set_environment(call: &mut Call, given: &Given) -> Outcome {
    let version = given.choose_or_later(&[ENVIRONMENTS, VERSIONS].concat(), "vulkan1.0 spirv1.0 spirv1.1 spirv1.2")?;
    let asked = &mut call.translation;
    if given.text(0).starts_with("spirv") {
        return set(&mut asked.version, Some(version));
    }
    asked.wants_spirv = true;
    set(&mut asked.environment_version, Some(version))
}

fn undefine(call: &mut Call, given: &Given) -> Outcome {
    call.options.defines.retain(|(name, _)| *name != given.text(0));
    Ok(())
}

fn settle(call: &mut Call, input: &Input) -> Outcome {
    // These flags hold for every file, wherever they stand.
    let mut reading = call.translation.reading.clone();
    if reading.function.is_none() {
        reading.function = call.translation.entry_name.take();
    }
    call.read_as_glslang(&input.path, &reading);
    let asked = &mut call.translation;
    if call.preprocess_only {
        asked.files.push(("-".into(), Form::Preprocessed));
        return Ok(());
    }
    if !asked.wants_spirv {
        let writes = asked.output.is_some() || asked.array_name.is_some() || asked.dependencies.file.is_some();
        return if writes || asked.form != Form::Binary { usage("an output needs `-V`") } else { Ok(()) };
    }
    if !input.is_alone && (asked.output.is_some() || asked.dependencies.file.is_some()) {
        return usage("linking several inputs into one output is not supported yet");
    }
    let stage = call.options.entry_points[0].1;
    let Some((suffix, _)) = STAGE_SUFFIXES.iter().find(|row| Some(row.1) == stage) else {
        return usage(format!("the name of `{}` tells no stage; pass `-S`", input.path.display()));
    };
    let output = asked.output.clone().unwrap_or(PathBuf::from(suffix).with_extension("spv"));
    let form = asked.array_name.clone().map_or(asked.form.clone(), |name| Form::Array { name, width: 4 });
    asked.files.push((output.clone(), form));
    asked.files.extend(asked.dependencies.file.clone().map(|file| (file, Form::Dependencies(output))));
    Ok(())
}
