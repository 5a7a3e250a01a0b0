//! `slangish run`: dispatches a compute shader and prints its buffers, or draws a fragment shader to a PNG.

mod values;

use serde_json::{Value as Json, json};

use super::flags::Call;
use super::shaders::{Compiled, reflected};
use super::{Failure, Outcome, output, report};
use crate::reflect::{EntryPoint, Reflection, Resource, ResourceKind, Scalar, Type};
use crate::vulkan::{Binding, Device, Work};
use crate::{Disk, Stage};

pub fn run(mut call: Call) -> Outcome {
    let Compiled { mut words, described: mut reflection, sources: files, .. } = reflected(&call, &Disk)?;
    let runnable: Vec<_> =
        reflection.entry_points.iter().filter(|it| matches!(it.stage, Stage::Compute | Stage::Fragment)).collect();
    let [entry] = runnable[..] else {
        let names: Vec<_> = runnable.iter().map(|it| it.function.as_str()).collect();
        let hint = if names.is_empty() {
            "there is none".into()
        } else {
            format!("pick one with `-entry`: {}", names.join(", "))
        };
        return Err(Failure::Usage(format!("`run` needs one compute or fragment shader; {hint}")));
    };
    let (flag, is_given) = match entry.stage {
        Stage::Compute => ("--size", call.size.is_some()),
        _ => ("--groups", call.groups.is_some()),
    };
    if is_given {
        return Err(Failure::Usage(format!("`{flag}` is not for {}", entry.stage.a_shader())));
    }
    if reflection.entry_points.len() > 1 {
        // Of a GLSL pair, only the file of that stage.
        call.inputs.retain(|file| crate::lang::stage_of_file(file).is_none_or(|stage| stage == entry.stage));

        call.options.entry_points = vec![(entry.function.clone(), Some(entry.stage))];
        call.options.entry_point_files.clear();
        call.options.allowed_warnings.push("all".into());
        Compiled { words, described: reflection, .. } = reflected(&call, &Disk)?;
    }
    let entry = &reflection.entry_points[0];
    let mut work = prepare(&call, &reflection, entry).map_err(Failure::Environment)?;
    let ran = Device::open_with_printf(call.device.as_deref()).and_then(|mut device| device.execute(&words, &mut work));
    // The one texture that is bound may not be of the kind that the shader declares.
    let is_other_texture =
        |it: &crate::Diagnostic| ["-07752", "-07753", "-06479"].iter().any(|rule| it.message.contains(rule));
    if ran.as_ref().is_err_and(|error| error.diagnostics().iter().any(is_other_texture)) {
        return Err(Failure::Environment(
            "running with a texture that isn't 2D and `float`, or with comparison sampling, is not supported yet"
                .into(),
        ));
    }
    ran.or_else(|error| report(&error.diagnostics(), call.style))?;
    // Standard output is left to the JSON.
    _ = std::io::Write::write_all(&mut std::io::stderr(), work.printed.as_bytes());
    if entry.stage == Stage::Fragment {
        let path = call.output().map_or(call.inputs()?[0].with_extension("png"), Into::into);
        let picture = png(&work).map_err(|error| Failure::Environment(format!("can't make the picture: {error}")))?;
        return output::write(&path, &picture, &files);
    }
    let result = |resource: &Resource| match (resource.kind, work.bindings.get(&resource.binding?)?) {
        (ResourceKind::StorageBuffer, Binding::Buffer(bytes)) => Some(format!(
            "\n  {}: {}",
            json!(resource.name),
            values::read(&reflection, resource.contents.as_ref()?, bytes)
        )),
        _ => None,
    };
    let results = reflection.resources.iter().filter_map(result).collect::<Vec<_>>().join(",");
    output::write(call.output().unwrap_or("-".as_ref()), format!("{{{results}\n}}\n").as_bytes(), &files)
}

fn data(call: &Call) -> Result<Json, String> {
    let text = match call.data.as_deref().unwrap_or("{}") {
        inline if inline.trim_start().starts_with('{') => inline.into(),
        path => std::fs::read(path).map_err(|error| format!("can't read `{path}`: {error}"))?,
    };
    let parsed = serde_json::from_str(&encoding_rs::UTF_8.decode(&text).0);
    parsed.map(Json::Object).map_err(|error| format!("`--data` is not a JSON object: {error}"))
}

/// The fields of a block of loose uniforms are given by their own names.
fn loose_fields<'r>(
    reflection: &'r Reflection,
    resource: &Resource,
) -> Option<impl Iterator<Item = &'r str> + use<'r>> {
    match (resource.name.as_str(), &resource.contents) {
        ("globalParams" | "entryPointParams", &Some(Type::Struct(index))) => {
            Some(reflection.structs[index].fields.iter().map(|field| field.name.as_str()))
        }
        _ => None,
    }
}

fn prepare(call: &Call, reflection: &Reflection, entry: &EntryPoint) -> Result<Work, String> {
    let data = data(call)?;
    let names = || {
        reflection
            .resources
            .iter()
            .flat_map(|it| loose_fields(reflection, it).map_or(vec![it.name.as_str()], Iterator::collect))
    };
    values::check_names(&data, names, "a parameter of the shader")?;
    if entry.stage == Stage::Fragment
        && !matches!(&entry.outputs[..], [only] if only.scalar == Scalar::F32 && only.location == 0)
    {
        return Err("`run` draws a fragment shader with one `float` colour as its output".into());
    }
    let groups = call.groups.unwrap_or([1; 3]);
    let mut work = Work { groups, size: call.size.unwrap_or([512; 2]), ..Work::default() };
    let threads = groups
        .into_iter()
        .chain(entry.group_size.unwrap_or([1; 3]))
        .fold(1u64, |all, next| all.saturating_mul(next.into()));
    for resource in &reflection.resources {
        let (name, loose) = (&resource.name, loose_fields(reflection, resource));
        let value =
            loose.map_or(data[name].clone(), |fields| fields.map(|field| (field, data[field].clone())).collect());
        let binding = match (&resource.contents, resource.kind) {
            (Some(contents), _) => {
                let mut writer = values::Writer { reflection, bytes: Vec::new(), default_length: threads };
                writer
                    .write(contents, &value, 0, name)
                    .map_err(|why| why.replace("globalParams.", "").replace("entryPointParams.", ""))?;
                Binding::Buffer(writer.bytes)
            }
            (_, ResourceKind::Sampler) => continue,
            (_, ResourceKind::SampledImage | ResourceKind::CombinedImageSampler) => {
                let colour = serde_json::from_value::<Option<[f32; 4]>>(value);
                Binding::Texture(vec![
                    colour
                        .map_err(|_| format!("the texture `{name}` takes one colour, such as [1, 0, 0, 1]"))?
                        .unwrap_or([1.0; 4]),
                ])
            }
            _ => return Err(format!("running with a resource such as `{name}` is not supported yet")),
        };
        match (resource.binding, binding) {
            (Some(place), binding) => drop(work.bindings.insert(place, binding)),
            (None, Binding::Buffer(bytes)) => work.push_constants = bytes,
            _ => {}
        }
    }
    Ok(work)
}

/// Colours are written as they are, without a transfer function.
fn png(work: &Work) -> Result<Vec<u8>, png::EncodingError> {
    let channels = work.pixels.as_chunks().0.iter().map(|&bytes| (f32::from_le_bytes(bytes) * 255.0).round() as u8);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, work.size[0], work.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let colours: Vec<_> = channels.enumerate().filter(|(index, _)| index % 4 != 3).map(|it| it.1).collect();
    encoder.write_header()?.write_image_data(&colours)?;
    Ok(file)
}
