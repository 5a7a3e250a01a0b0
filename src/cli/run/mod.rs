//! `slangish run`: dispatches a compute shader and prints its buffers, or draws a fragment shader to a PNG.

mod inputs;
mod pictures;
mod results;
mod values;

use std::path::PathBuf;

use super::shaders::reflected;
use super::{Failure, Outcome, output, report, usage};
use crate::binary::module::Module;
use crate::flags::Call;
use crate::lang::stage_of_file;
use crate::reflect::Scalar;
use crate::vulkan::{self, Device};
use crate::{Disk, Stage};
use inputs::Shader;

pub fn run(mut call: Call) -> Outcome {
    let (shader, mut sources) = compile(&mut call)?;
    check_fitness(&call, &shader)?;
    let mut inputs = inputs::prepare(&call, &shader).map_err(Failure::Environment)?;
    let ran = Device::run(call.device.as_deref(), &shader.module, &mut inputs.work);
    // Standard output is left to the JSON.
    _ = std::io::Write::write_all(&mut std::io::stderr(), inputs.work.printed.as_bytes());
    ran.map_err(|error| failure(&error, &call))?;
    sources.append(&mut inputs.files);
    output::write_all(&results::files(&call, &shader, inputs).map_err(Failure::Environment)?, &sources)
}

/// The one entry point that can run, and the files that it came from.
fn compile(call: &mut Call) -> Result<(Shader, Vec<PathBuf>), Failure> {
    let mut compiled = reflected(call, &Disk)?;
    let entries = &compiled.described.entry_points;
    let runnable: Vec<_> = entries.iter().filter(|it| matches!(it.stage, Stage::Compute | Stage::Fragment)).collect();
    let [entry] = runnable[..] else {
        let names: Vec<_> = runnable.iter().map(|it| it.function.as_str()).collect();
        let hint = if names.is_empty() {
            "there is none".into()
        } else {
            format!("pick one with `-entry`: {}", names.join(", "))
        };
        return usage(format!("`run` needs one compute or fragment shader; {hint}"));
    };
    let sources = std::mem::take(&mut compiled.sources);
    if entries.len() > 1 {
        // Of a GLSL pair, only the file of that stage.
        let options = &call.options;
        let given = |file: &PathBuf| {
            let asked = options.entry_points.iter().zip(&options.entry_point_files);
            let stages: Vec<_> = asked.filter(|it| it.1.as_ref() == Some(file)).filter_map(|it| it.0.1).collect();
            stages.iter().find(|&&stage| stage == entry.stage).or(stages.first()).copied()
        };
        call.inputs.retain(|file| given(file).or(stage_of_file(file)).is_none_or(|stage| stage == entry.stage));

        call.options.entry_points = vec![(entry.function.clone(), Some(entry.stage))];
        call.options.entry_point_files.clear();
        call.options.allowed_warnings.push("all".into());
        compiled = reflected(call, &Disk)?;
    }
    let module = Module::read(&compiled.words).map_err(|error| failure(&error.into(), call))?;
    Ok((Shader::new(module, compiled.described), sources))
}

fn check_fitness(call: &Call, shader: &Shader) -> Outcome {
    let entry = shader.entry();
    if entry.stage == Stage::Compute {
        if call.size.is_some() && !shader.has_storage_image() {
            return usage("`--size` is not for a compute shader without a storage image");
        }
        return Ok(());
    }
    if call.groups.is_some() {
        return usage(format!("`--groups` is not for {}", entry.stage.a_shader()));
    }
    match &entry.outputs[..] {
        [only] if only.scalar == Scalar::F32 && only.location == 0 => Ok(()),
        _ => Err(Failure::Environment("`run` draws a fragment shader with one `float` colour as its output".into())),
    }
}

/// What the layer says of the data is put in the user's terms.
fn failure(error: &vulkan::Error, call: &Call) -> Failure {
    let diagnostics = error.diagnostics();
    let breaks = |rule| diagnostics.iter().any(|it| it.message.contains(rule));
    if breaks("-06479") {
        return Failure::Environment("running with comparison sampling is not supported yet".into());
    }
    if breaks("PhysicalStorageBuffer64-11819") {
        let advice = "give it more elements with `--data`";
        return Failure::Environment(format!(
            "the shader used a pointer that is null, or past its buffer's end; {advice}"
        ));
    }
    _ = report(&diagnostics, call.style);
    Failure::Reported
}
