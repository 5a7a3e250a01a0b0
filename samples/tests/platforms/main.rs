//! What `-target` writes for other platforms, before judges from outside. What runs must give what our own SPIR-V gives.

mod cases;
#[allow(dead_code)]
#[path = "../../../tests/support/headers.rs"]
mod headers;
#[allow(dead_code)]
#[path = "../../../tests/generators/programs"]
mod programs {
    mod expressions;
    mod statements;
    mod types;
    pub use statements::program;
}
#[path = "../../../tests/support/environment.rs"]
mod support;
mod webgpu;

use std::path::Path;
use std::process::Command;

use cases::{Case, Trial};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use slangish::reflect::{BindingKind, BindingRange, Reflection, TargetBinding};
use slangish::vulkan::{Binding, Work};
use slangish::{Output, Platform, Stage};
use support::floats;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Refused,
    Accepted,
    Ran,
}

/// Fails at any fault, and unless some case gets as far as `best`.
fn judge_all(what: &str, best: Verdict, mut judge: impl FnMut(&Case) -> Result<Verdict, String>) {
    let (mut counts, mut faults) = ([0; 3], String::new());
    for case in cases::all() {
        match judge(&case) {
            Ok(verdict) => counts[verdict as usize] += 1,
            Err(fault) => faults += &format!("{}: {}\n", case.path.display(), fault.trim_end()),
        }
    }
    let [refused, accepted, ran] = counts;
    println!("{what}: {refused} refused, {} accepted, of which {ran} ran", accepted + ran);
    assert!(faults.is_empty() && counts[best as usize] > 0, "{faults}");
}

fn succeed(command: &mut Command) -> Result<(), String> {
    let output = command.output().unwrap();
    let said = [output.stdout, output.stderr].concat();
    output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&said).chars().take(400).collect())
}

#[test]
fn metal_is_written_or_refused_at_its_cause() {
    let judge =
        |case: &Case| Ok(case.translate(Platform::Metal, |_| ())?.map_or(Verdict::Refused, |_| Verdict::Accepted));
    judge_all("Metal", Verdict::Accepted, judge);
}

#[test]
fn tint_takes_the_wgsl() {
    let Some(dawn) = std::env::var_os("SLANGISH_DAWN") else { return support::skip("tint", "Dawn is not installed") };
    let (folder, mut files) = (tempfile::tempdir().unwrap(), Vec::new());
    judge_all("WGSL", Verdict::Accepted, |case| {
        let Some(output) = case.translate(Platform::Wgsl, |_| ())? else { return Ok(Verdict::Refused) };
        let name = format!("{}-{}", files.len(), case.path.file_name().unwrap().display());
        std::fs::write(files.push_mut(folder.path().join(name)), output.text.unwrap()).unwrap();
        Ok(Verdict::Accepted)
    });
    std::fs::write(files.push_mut(folder.path().join("planted")), "fn f() { let x = 1 / 0; }").unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/platforms/tint.mjs");
    let output = Command::new("node").arg(script).args(files).current_dir(dawn).output().unwrap();
    let faults = String::from_utf8(output.stdout).unwrap();
    assert!(
        faults.lines().count() == 1 && faults.contains("planted"),
        "{faults}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn validated(module: Result<naga::Module, String>) -> Result<naga::Module, String> {
    let (module, mut validator) = (module?, Validator::new(ValidationFlags::all(), Capabilities::all()));
    validator.validate(&module).map_err(|error| format!("{:?}", error.into_inner()))?;
    Ok(module)
}

fn through_wgpu(platform: Platform) {
    let Some(gpu) = support::device("wgpu").map(|_| webgpu::Gpu::open()) else { return };
    judge_all(&platform.to_string(), Verdict::Ran, |case| {
        // WebGPU's y points up.
        let Some(mut output) = case.translate(platform, |options| options.invert_y ^= true)? else {
            return Ok(Verdict::Refused);
        };
        // naga's reader knows the operations, but not yet the directive.
        output.text = output.text.map(|text| text.replace("enable subgroups;", ""));
        let module = validated(match (&output.text, &output.spirv) {
            (Some(text), _) => naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text)),
            (_, words) => naga::front::spv::Frontend::new(words.iter().flatten().copied(), &Default::default())
                .parse()
                .map_err(|error| format!("{error:?}")),
        })?;
        let Some(trial) = case.trial(platform) else { return Ok(Verdict::Accepted) };
        let is_lone = matches!(&case.reflection.entry_points[..], [only] if only.stage == Stage::Fragment);
        let has_run = gpu.run(&output, is_lone.then(|| webgpu::cover(&module)).as_deref(), &trial)?;
        Ok(if has_run { Verdict::Ran } else { Verdict::Accepted })
    });
}

#[test]
fn wgpu_runs_the_wgsl() {
    through_wgpu(Platform::Wgsl);
}

#[test]
fn wgpu_runs_the_spirv() {
    through_wgpu(Platform::Wgpu);
}

/// Runs what another compiler made of our text. `place` says where that put each binding.
fn on_vulkan(
    words: &[u32],
    reflection: &Reflection,
    trial: &Trial,
    place: fn(&TargetBinding) -> (u32, u32),
) -> Result<Verdict, String> {
    let bindings = || {
        reflection
            .resources
            .iter()
            .filter(|it| !it.used_by.is_empty())
            .flat_map(|it| it.bindings.iter().map(move |own| (it, own)))
    };
    let mut work = Work { groups: trial.given.groups, size: trial.given.size, ..Work::default() };
    for (resource, own) in bindings().filter(|it| !matches!(it.1.kind, BindingKind::Sampler { .. })) {
        work.bindings.extend(trial.data(resource, own.element).map(|data| (place(own), data)));
    }
    support::device("platforms").unwrap().execute(words, &mut work).map_err(|error| error.to_string())?;
    trial.check_pixels(&work.pixels)?;
    for (resource, own) in bindings() {
        if let Some(Binding::Buffer(found)) = work.bindings.get(&place(own)) {
            trial.check_buffer(resource, found)?;
        }
    }
    Ok(Verdict::Ran)
}

fn written(folder: &Path) -> Vec<u32> {
    support::words(&std::fs::read(folder.join("out.spv")).unwrap())
}

fn glslang(folder: &Path, output: &Output, flags: &[&str]) -> Result<(), String> {
    let stage = output.reflection.as_ref().unwrap().entry_points[0].stage.to_string();
    std::fs::write(folder.join("in.glsl"), output.text.as_ref().unwrap()).unwrap();
    succeed(Command::new("glslang").args(["-S", &stage[..4], "in.glsl"]).args(flags).current_dir(folder))
}

#[test]
fn glslang_takes_the_glsl_and_it_runs() {
    let (Some(_), folder) = (support::program("glslang", "glslang"), tempfile::tempdir().unwrap()) else { return };
    judge_all("GLSL", Verdict::Ran, |case| {
        let (entries, mut verdict) = (&case.reflection.entry_points, Verdict::Refused);
        for entry in entries {
            let only = (entries.len() > 1).then(|| vec![(entry.function.clone(), Some(entry.stage))]);
            let choose =
                |options: &mut slangish::Options| only.into_iter().for_each(|only| options.entry_points = only);
            let Some(output) = case.translate(Platform::Glsl, choose)? else { continue };
            glslang(folder.path(), &output, &[])?;
            verdict = Verdict::Accepted;
            if let Some(trial) = (entries.len() == 1).then(|| case.trial(Platform::Glsl)).flatten() {
                glslang(folder.path(), &output, &["--target-env", "vulkan1.2", "-R", "-o", "out.spv"])?;
                verdict =
                    on_vulkan(&written(folder.path()), &output.reflection.unwrap(), &trial, |it| (0, it.binding))?;
            }
        }
        Ok(verdict)
    });
}

/// Slang reads the sizes in `(int[1][2])0` in the other order than HLSL does.
fn without_casts_to_arrays(line: &str) -> String {
    match line.rsplit_once(" = (").filter(|(_, cast)| cast.contains("][") && cast.ends_with("])0;")) {
        Some((declaration, _)) => format!("{declaration} = {{}};\n"),
        None => format!("{line}\n"),
    }
}

/// slangc must take it, if `SLANGC` names one. Its modules have faults of their own, so a case that goes wrong as one of those
/// is read by our compiler instead, and doesn't count as run.
#[test]
fn slangc_takes_the_hlsl_and_it_runs() {
    let (Some(_), folder) = (support::device("hlsl").map(drop), tempfile::tempdir().unwrap()) else { return };
    let slangc = std::env::var_os("SLANGC");
    let flags = "-O0 -fvk-use-dx-layout -fvk-use-dx-position-w -fvk-use-entrypoint-name \
        -fvk-b-shift 0 all -fvk-t-shift 100 all -fvk-s-shift 200 all -fvk-u-shift 300 all";
    let place = |it: &TargetBinding| (it.set, it.binding + 100 * (it.range as u32 - BindingRange::Buffers as u32));
    judge_all("HLSL", if slangc.is_some() { Verdict::Ran } else { Verdict::Accepted }, |case| {
        let Some(output) = case.translate(Platform::Hlsl, |_| ())? else { return Ok(Verdict::Refused) };
        let (reflection, path) = (output.reflection.unwrap(), folder.path().join("in.hlsl"));
        std::fs::write(&path, output.text.unwrap().lines().map(without_casts_to_arrays).collect::<String>()).unwrap();
        let entries = reflection.entry_points.iter().map(|it| format!(" -entry {} -stage {}", it.name, it.stage));
        let (flags, trial) = (format!("{flags}{}", entries.collect::<String>()), case.trial(Platform::Hlsl));
        let run = |words: &[u32]| {
            trial.as_ref().map_or(Ok(Verdict::Accepted), |trial| on_vulkan(words, &reflection, trial, place))
        };
        if let Some(slangc) = &slangc {
            let mut command = Command::new(slangc);
            succeed(
                command
                    .args(["in.hlsl", "-target", "spirv", "-o", "out.spv"])
                    .args(flags.split(' '))
                    .current_dir(&folder),
            )?;
            if let Ok(verdict) = run(&written(folder.path())) {
                return Ok(verdict);
            }
        }
        let ours = slangish::compile(&path, &slangish::Options::from_flags(flags.split(' ')).unwrap());
        run(&ours.spirv.ok_or_else(|| ours.diagnostics.iter().map(ToString::to_string).collect::<String>())?)?;
        Ok(Verdict::Accepted)
    });
}
