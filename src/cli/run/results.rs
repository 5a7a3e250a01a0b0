//! The files that a run gives: a fragment shader's picture or a compute shader's JSON, and a PNG for each storage image.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::inputs::{Inputs, Shader};
use super::pictures::{self, Channel};
use super::values::Reader;
use crate::Stage;
use crate::cli::output;
use crate::flags::Call;
use crate::reflect::{Resource, ResourceKind};
use crate::vulkan::{Binding, Image, Work};

type File = (PathBuf, Vec<u8>);

struct Painted {
    name: String,
    png: Vec<u8>,
}

fn storage_images(shader: &Shader, work: &Work, resource: &Resource) -> Result<Vec<Painted>, String> {
    let written =
        shader.descriptor(resource).filter(|it| it.is_writable && resource.kind == ResourceKind::StorageImage);
    let Some(descriptor) = written else { return Ok(Vec::new()) };
    let bound = resource.binding.and_then(|place| work.bindings.get(&place));
    let (Some(ty), Some(Binding::Images(images))) = (&descriptor.image, bound) else { return Ok(Vec::new()) };
    let channel = Channel::of(ty).expect("other images were refused");
    let paint = |(element, image)| {
        let name = if descriptor.is_array { format!("{}.{element}", resource.name) } else { resource.name.clone() };
        Ok(Painted { name, png: pictures::encode(image, channel, pictures::colour_type(image, ty))? })
    };
    images.iter().enumerate().map(paint).collect()
}

/// Storage buffers, and what is behind pointers.
fn buffers(shader: &Shader, Inputs { work, targets, .. }: &Inputs) -> Vec<(String, Json)> {
    let reader = Reader::new(&shader.reflection, &work.pointees, targets);
    let bound = |resource: &Resource| match (resource.kind, work.bindings.get(&resource.binding?)?) {
        (ResourceKind::StorageBuffer, Binding::Buffer(bytes)) => {
            Some((resource.name.clone(), reader.read(resource.contents.as_ref()?, bytes)))
        }
        _ => None,
    };
    let pointees = targets.iter().zip(&work.pointees);
    let behind = pointees.map(|(target, buffer)| (target.name.clone(), reader.read(&target.ty, &buffer.bytes)));
    shader.reflection.resources.iter().filter_map(bound).chain(behind).collect()
}

pub fn files(call: &Call, shader: &Shader, mut inputs: Inputs) -> Result<Vec<File>, String> {
    let mut painted = Vec::new();
    for resource in &shader.reflection.resources {
        painted.extend(storage_images(shader, &inputs.work, resource)?);
    }
    let source = &call.inputs[0];
    let stem = call.output().filter(|path| !output::is_stream(path)).unwrap_or(source);
    let is_fragment = shader.entry().stage == Stage::Fragment;
    let names_picture = |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    // Then the JSON goes to standard output.
    let for_picture = call.output().filter(names_picture).filter(|_| !is_fragment && !painted.is_empty());
    let lone = for_picture.filter(|_| painted.len() == 1);

    let mut files = Vec::new();
    let mut results = if is_fragment { Vec::new() } else { buffers(shader, &inputs) };
    for Painted { name, png } in painted {
        let path = lone.map_or_else(|| stem.with_extension(format!("{name}.png")), Into::into);
        results.push((name, json!(path.to_string_lossy())));
        files.push((path, png));
    }
    if is_fragment {
        let target = Image { size: inputs.work.size, texels: std::mem::take(&mut inputs.work.pixels) };
        let path = call.output().map_or(source.with_extension("png"), Into::into);
        files.push((path, pictures::encode(&target, Channel::Float, png::ColorType::Rgb)?));
    } else {
        let lines: Vec<_> = results.iter().map(|(name, value)| format!("\n  {}: {value}", json!(name))).collect();
        let path = call.output().filter(|_| for_picture.is_none()).unwrap_or("-".as_ref());
        files.push((path.into(), format!("{{{}\n}}\n", lines.join(",")).into_bytes()));
    }
    Ok(files)
}
