//! Turns `--data` into what the shader is given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ash::vk::{Filter, SamplerAddressMode as Address};
use serde::Deserialize;
use serde_json::Value as Json;

use super::pictures::{self, Channel};
use super::values::{self, Pointees, Target, Writer};
use crate::binary::descriptors::{self, Descriptor, Place};
use crate::binary::module::Module;
use crate::flags::Call;
use crate::reflect::{EntryPoint, Reflection, Resource, ResourceKind, Type};
use crate::vulkan::{Binding, Holder, Image, Sampling, Work};

const DEFAULT_SIZE: [u32; 2] = [512; 2];

/// A module with one entry point.
pub struct Shader {
    pub module: Module,
    pub reflection: Reflection,
    /// Those that the entry point uses.
    descriptors: BTreeMap<Place, Descriptor>,
}

impl Shader {
    pub fn new(module: Module, reflection: Reflection) -> Shader {
        Shader { descriptors: descriptors::merged(&module.entries), module, reflection }
    }

    pub fn entry(&self) -> &EntryPoint {
        &self.reflection.entry_points[0]
    }

    pub fn descriptor(&self, resource: &Resource) -> Option<&Descriptor> {
        self.descriptors.get(&resource.binding?)
    }

    pub fn has_storage_image(&self) -> bool {
        self.reflection
            .resources
            .iter()
            .any(|it| it.kind == ResourceKind::StorageImage && self.descriptor(it).is_some())
    }

    /// The fields of a block of loose uniforms are given by their own names.
    fn loose_fields(&self, resource: &Resource) -> Option<Vec<&str>> {
        match (resource.name.as_str(), &resource.contents) {
            ("globalParams" | "entryPointParams", &Some(Type::Struct(index))) => {
                Some(self.reflection.structs[index].fields.iter().map(|field| field.name.as_str()).collect())
            }
            _ => None,
        }
    }
}

pub struct Inputs {
    pub work: Work,
    /// One for each of the work's pointees.
    pub targets: Vec<Target>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

struct Data {
    parameters: Json,
    /// What its paths start from.
    folder: PathBuf,
    files: Vec<PathBuf>,
}

/// What is given for one image.
enum Source {
    File(Image),
    Colour([f64; 4]),
}

struct Pictures {
    place: Place,
    is_storage: bool,
    channel: Channel,
    sources: Vec<Source>,
}

impl Data {
    fn read(given: &str) -> Result<Data, String> {
        let mut data = Data { parameters: Json::Null, folder: PathBuf::new(), files: Vec::new() };
        let mut text = given.as_bytes().to_vec();
        if !given.trim_start().starts_with('{') {
            text = std::fs::read(given).map_err(|error| format!("can't read `{given}`: {error}"))?;
            data.folder = Path::new(given).parent().unwrap_or("".as_ref()).into();
            data.files.push(given.into());
        }
        let parsed = serde_json::from_str(&encoding_rs::UTF_8.decode(&text).0);
        data.parameters =
            parsed.map(Json::Object).map_err(|error| format!("`--data` is not a JSON object: {error}"))?;
        Ok(data)
    }

    fn pictures(&mut self, resource: &Resource, place: Place, descriptor: &Descriptor) -> Result<Pictures, String> {
        let name = &resource.name;
        let is_flat =
            |ty: &&descriptors::ImageType| ty.dim == spirv::Dim::Dim2D && !ty.is_arrayed && !ty.is_multisampled;
        let Some(channel) = descriptor.image.as_ref().filter(is_flat).and_then(Channel::of) else {
            return Err(format!(
                "running with `{name}`, which isn't a 2D image of 32-bit numbers, is not supported yet"
            ));
        };
        let is_storage = resource.kind == ResourceKind::StorageImage;
        let length = descriptor.length() as usize;
        let mut values = match &self.parameters[name] {
            Json::Array(items) if descriptor.is_array && items.first().is_some_and(|it| !it.is_number()) => {
                items.clone()
            }
            value => vec![value.clone()],
        };
        if values.len() > length {
            return Err(format!("`{name}` takes up to {length} images"));
        }
        // Each element that may be written is an image of its own.
        if descriptor.is_writable {
            values.resize(length, values[values.len() - 1].clone());
        }
        let mut sources = Vec::new();
        for value in values {
            sources.push(match value {
                Json::Null => Source::Colour([if is_storage { 0.0 } else { 1.0 }; 4]),
                Json::String(path) => {
                    Source::File(pictures::read(self.files.push_mut(self.folder.join(path)), channel)?)
                }
                colour => Source::Colour(serde_json::from_value(colour).map_err(|_| {
                    format!("the image `{name}` takes the name of a PNG file, or one colour such as [1, 0, 0, 1]")
                })?),
            });
        }
        Ok(Pictures { place, is_storage, channel, sources })
    }
}

impl Pictures {
    fn first_size(&self) -> Option<[u32; 2]> {
        self.sources.iter().find_map(|source| if let Source::File(image) = source { Some(image.size) } else { None })
    }

    fn binding(self, size: [u32; 2]) -> Binding {
        let size = if self.is_storage { size } else { [1; 2] };
        let image = |source| match source {
            Source::File(image) => image,
            Source::Colour(colour) => pictures::plain(size, colour, self.channel),
        };
        Binding::Images(self.sources.into_iter().map(image).collect())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SamplerData {
    filter: Option<FilterName>,
    address: Option<AddressName>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FilterName {
    Linear,
    Nearest,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum AddressName {
    Repeat,
    Mirror,
    Clamp,
}

fn sampling(name: &str, value: &Json, default: Sampling) -> Result<Sampling, String> {
    let given = Option::<SamplerData>::deserialize(value).map_err(|error| format!("the sampler `{name}`: {error}"))?;
    let Some(SamplerData { filter, address }) = given else { return Ok(default) };
    let filter = filter.map_or(default.filter, |name| match name {
        FilterName::Linear => Filter::LINEAR,
        FilterName::Nearest => Filter::NEAREST,
    });
    let address = address.map_or(default.address, |name| match name {
        AddressName::Repeat => Address::REPEAT,
        AddressName::Mirror => Address::MIRRORED_REPEAT,
        AddressName::Clamp => Address::CLAMP_TO_EDGE,
    });
    Ok(Sampling { filter, address })
}

/// Binds the images, and settles the size and the groups, which may follow from them.
fn with_images(call: &Call, shader: &Shader, data: &mut Data) -> Result<Work, String> {
    use ResourceKind::*;
    let mut all = Vec::new();
    for resource in &shader.reflection.resources {
        if let (SampledImage | CombinedImageSampler | StorageImage, Some(place), Some(descriptor)) =
            (resource.kind, resource.binding, shader.descriptor(resource))
            && descriptor.image.is_some()
        {
            all.push(data.pictures(resource, place, descriptor)?);
        }
    }
    let [group_width, group_height, _] = shader.entry().group_size.unwrap_or([1; 3]);
    let of_storage = all.iter().filter(|it| it.is_storage).find_map(Pictures::first_size);
    let of_file = of_storage.or_else(|| all.iter().find_map(Pictures::first_size));
    let of_groups = call.groups.map(|[x, y, _]| [x.saturating_mul(group_width), y.saturating_mul(group_height)]);
    let size = call.size.or(of_file).or(of_groups).unwrap_or(DEFAULT_SIZE);
    let mut work = Work { size, groups: call.groups.unwrap_or([1; 3]), ..Work::default() };
    if shader.has_storage_image() {
        pictures::check_size(size)?;
        work.groups = call.groups.unwrap_or([size[0].div_ceil(group_width), size[1].div_ceil(group_height), 1]);
    }
    // Not every device filters 32-bit floats, and with one colour it makes no difference.
    if of_file.is_some() {
        work.sampling.filter = Filter::LINEAR;
    }
    work.bindings.extend(all.into_iter().map(|pictures| (pictures.place, pictures.binding(size))));
    Ok(work)
}

pub fn prepare(call: &Call, shader: &Shader) -> Result<Inputs, String> {
    use ResourceKind::*;
    let resources = &shader.reflection.resources;
    let mut data = Data::read(call.data.as_deref().unwrap_or("{}"))?;
    let names = || resources.iter().flat_map(|it| shader.loose_fields(it).unwrap_or(vec![&it.name]));
    values::check_names(&data.parameters, names, "a parameter of the shader")?;

    let mut work = with_images(call, shader, &mut data)?;
    let sizes = work.groups.into_iter().chain(shader.entry().group_size.unwrap_or([1; 3]));
    let threads = sizes.fold(1u64, |all, next| all.saturating_mul(next.into()));
    let mut pointees = Pointees::default();
    for resource in resources {
        let name = &resource.name;
        let given = |name: &str| &data.parameters[name];
        match (&resource.contents, resource.kind, resource.binding) {
            (Some(contents), _, place) => {
                let holder = place.map_or(Holder::PushConstants, Holder::Binding);
                let mut writer = Writer::new(shader, &mut pointees, holder, threads);
                match shader.loose_fields(resource) {
                    Some(fields) => {
                        writer.write(contents, &fields.iter().map(|&it| (it, given(it).clone())).collect(), 0, "")
                    }
                    None => writer.write(contents, given(name), 0, name),
                }?;
                match place {
                    Some(place) => drop(work.bindings.insert(place, Binding::Buffer(writer.bytes))),
                    None => work.push_constants = writer.bytes,
                }
            }
            (_, Sampler, Some(place)) => {
                let sampling = sampling(name, given(name), work.sampling)?;
                work.bindings.entry(place).or_insert(Binding::Sampler(sampling));
            }
            (_, SampledImage | CombinedImageSampler | StorageImage, Some(_)) => {}
            _ => return Err(format!("running with a resource such as `{name}` is not supported yet")),
        }
    }
    work.pointees = pointees.buffers;
    Ok(Inputs { work, targets: pointees.targets, files: data.files })
}
