//! `slangish glslc`.

use std::path::PathBuf;

use super::{ENVIRONMENTS, Form, Input, Tool, WITHOUT_EFFECT, heeded};
use crate::Language;
use crate::flags::Outcome;
use crate::flags::row::Spelling::{Either, Joined};
use crate::flags::row::{Flag, Section};
use crate::flags::table::{set, set_output};
use crate::flags::{Call, Request, usage};
use crate::lang::{STAGE_NAMES, STAGE_SUFFIXES, Stage};

pub const TOOL: Tool = Tool {
    names: &["glslc"],
    about: "GLSL or HLSL, as glslc takes it",
    sections: &[
        Section { title: "Flags", flags: FLAGS },
        Section { title: WITHOUT_EFFECT, flags: NEEDLESS },
        Section { title: "Refused", flags: REFUSED },
    ],
    takes_slashes: false,
    optimizes: false,
    settle,
};

const VERSIONS: &[(&str, (u8, u8))] = &[("spv1.3", (1, 3)), ("spv1.4", (1, 4)), ("spv1.5", (1, 5)), ("spv1.6", (1, 6))];

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    Flag::meaning("-D NAME[=VALUE]", "-D", "a macro").spelled(Either),
    Flag::meaning("-I FOLDER", "-I", "for #include").spelled(Either),
    heeded("-fshader-stage= STAGE", "of the files after it; by default, their names decide",
        |call, given| {
            let stage: Stage = given.choose(&[STAGE_NAMES, STAGE_SUFFIXES].concat())?;
            set(&mut call.translation.reading.stage, Some(stage))
        }).spelled(Joined),
    heeded("-x glsl|hlsl", "of the files after it; by default, only .hlsl is HLSL",
        |call, given| {
            let language = given.choose(&[("glsl", Language::Glsl), ("hlsl", Language::Hlsl)])?;
            set(&mut call.translation.reading.language, Some(language))
        }).spelled(Either),
    heeded("-fentry-point= NAME", "of the HLSL files after it",
        |call, given| set(&mut call.translation.reading.function, Some(given.text(0)))).spelled(Joined),
    heeded("-fhlsl-16bit-types", "HLSL's half has 16 bits",
        |call, _| set(&mut call.translation.hlsl.narrow_types, true)),
    heeded("--target-env ENV", "vulkan1.1 to vulkan1.4",
        |call, given| {
            let version = given.choose_or_later(ENVIRONMENTS, "vulkan vulkan1.0")?;
            set(&mut call.translation.environment_version, Some(version))
        }),
    heeded("--target-spv VERSION", "spv1.3 to spv1.6",
        |call, given| set(&mut call.translation.version, Some(given.choose_or_later(VERSIONS, "spv1.0 spv1.1 spv1.2")?))),
    heeded("-o FILE", "- is standard output; a.spv by default",
        |call, given| set_output(&mut call.translation.output, given)).spelled(Either),
    heeded("-c", "write FILE.spv for each input, in the working folder",
        |call, _| set(&mut call.translation.is_separate, true)),
    heeded("-S", "the same as assembly, in FILE.spvasm",
        |call, _| set(&mut call.translation.form, Form::Assembly)),
    heeded("-E", "write the preprocessed text instead",
        |call, _| set(&mut call.preprocess_only, true)),
    heeded("-mfmt= bin|c|num", "binary, a C initializer, or only its numbers",
        |call, given| {
            let forms = [Form::Binary, Form::Initializer, Form::Numbers];
            set(&mut call.translation.form, forms[given.choose(&[("bin", 0), ("c", 1), ("num", 2)])?].clone())
        }).spelled(Joined),
    heeded("-M -MM", "write a rule for Make instead",
        |call, _| set(&mut call.translation.dependencies.are_alone, true)),
    heeded("-MD", "write one as well, to OUTPUT.d",
        |call, _| set(&mut call.translation.dependencies.are_wanted, true)),
    heeded("-MF FILE", "the rule's file",
        |call, given| set_output(&mut call.translation.dependencies.file, given)).spelled(Either),
    heeded("-MT TARGET", "the rule's target",
        |call, given| set_output(&mut call.translation.dependencies.target, given)).spelled(Either),
    Flag::meaning("-O -Os", "-O", "optimise"),
    Flag::meaning("-O0", "-O0", "don't, the default"),
    Flag::meaning("-g", "-g", "line numbers and the source"),
    Flag::meaning("-finvert-y", "-fvk-invert-y", "negate the y of an output position"),
    Flag::meaning("-fpreserve-bindings", "-preserve-params", "keep the resources that nothing uses"),
    Flag::meaning("-fhlsl-functionality1 -fhlsl_functionality1", "-fspv-reflect", "mark each resource with its HLSL type"),
    super::ALL_WARNINGS,
    Flag::meaning("-w", "-warnings-disable all", "no warnings"),
    Flag::meaning("-Werror", "-warnings-as-errors all", "warnings are errors"),
    heeded("-h --help", "print this", |call, _| call.ask(Request::Help)),
    heeded("--version", "print the version", |call, _| call.ask(Request::Version)),
];

const NEEDLESS: &[Flag] =
    &[Flag::needless("-fauto-bind-uniforms -fauto-map-locations", "what has no number always gets one")];

#[rustfmt::skip]
const REFUSED: &[Flag] = &[
    Flag::not_yet("-fauto-combined-image-sampler -fhlsl-iomap -fhlsl-offsets"),
    Flag::not_yet("-fnan-clamp -fresource-set-binding -flimit-file --show-limits"),
    Flag::not_yet("-fcbuffer-binding-base -fimage-binding-base -fsampler-binding-base -fssbo-binding-base \
        -ftexture-binding-base -fuav-binding-base -fubo-binding-base"),
    Flag::not_yet("-std= -flimit=").spelled(Joined),
];

/// `shaders/sky.frag` gives `sky.frag.spv`, and `sky.glsl` gives `sky.spv`.
fn named_after(input: &Input, form: &Form) -> PathBuf {
    let name = PathBuf::from(input.path.file_name().unwrap_or_default());
    let extension = if *form == Form::Assembly { "spvasm" } else { "spv" };
    let names_stage = name.extension().is_some_and(|suffix| STAGE_SUFFIXES.iter().any(|row| suffix == row.0));
    if names_stage { name.with_added_extension(extension) } else { name.with_extension(extension) }
}

fn settle(call: &mut Call, input: &Input) -> Outcome {
    call.read_as_glslang(&input.path, &input.reading);
    let asked = &mut call.translation;
    let rule = asked.dependencies.clone();
    let is_separate = asked.is_separate || asked.form == Form::Assembly;
    if !input.is_alone && (asked.output.is_some() || rule.file.is_some() || rule.target.is_some()) {
        return usage("`-o`, `-MF` and `-MT` are for one input");
    }
    if !(input.is_alone || is_separate || rule.are_alone || call.preprocess_only) {
        return usage("several inputs need `-c`, which compiles each of them");
    }
    if !(rule.are_alone || rule.are_wanted) && (rule.file.is_some() || rule.target.is_some()) {
        return usage("`-MF` and `-MT` need `-M` or `-MD`");
    }
    let own_name = named_after(input, &asked.form);
    let output = asked.output.clone();
    if rule.are_alone {
        let file = rule.file.or(output).unwrap_or("-".into());
        asked.files.push((file, Form::Dependencies(rule.target.unwrap_or(own_name))));
        return Ok(());
    }
    let target = output.clone().unwrap_or(own_name.clone());
    asked.files.push(match output {
        _ if call.preprocess_only => (output.unwrap_or("-".into()), Form::Preprocessed),
        Some(named) => (named, asked.form.clone()),
        None => (if is_separate { own_name } else { "a.spv".into() }, asked.form.clone()),
    });
    if rule.are_wanted {
        let file = rule.file.unwrap_or(target.with_added_extension("d"));
        asked.files.push((file, Form::Dependencies(rule.target.unwrap_or(target))));
    }
    Ok(())
}
