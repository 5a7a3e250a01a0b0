//! The shaders that are judged, their data, and what our own SPIR-V makes of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use slangish::reflect::{Dimensions, Reflection, Resource, ResourceKind, Scalar, Type};
use slangish::vulkan::{Binding, Image, Work};
use slangish::{CommandLine, Options, Output, Platform};

use crate::headers::Headers;
use crate::support::{self, Within};

/// How many elements an array without a size gets.
const ELEMENTS: u32 = 256;

pub struct Case {
    pub path: PathBuf,
    text: String,
    /// What made-up floats are multiples of, if the shader runs on made-up data.
    grain: Option<f32>,
    /// For Vulkan.
    pub reflection: Reflection,
    words: Vec<u32>,
}

/// The test shaders and some generated programs, or else the shaders in the folder `SLANGISH_SHADERS`.
pub fn all() -> impl Iterator<Item = Case> {
    let given = std::env::var_os("SLANGISH_SHADERS").map(PathBuf::from);
    let folder = given.clone().unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/shaders"));
    let (seeds, grain) = if given.is_some() { (0..0, Some(0.125)) } else { (support::seeds(0..20), None) };
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    files.filter_map(move |path| Case::new(path, grain)).chain(seeds.map(generated))
}

/// With only the scalars that every platform has.
fn generated(seed: u64) -> Case {
    let narrowed = [("int16_t", "int"), ("int64_t", "int"), ("uint8_t", "uint")];
    let source = narrowed.iter().fold(crate::programs::program(seed), |text, (from, to)| text.replace(from, to));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(std::thread::current().name().unwrap_or("programs"));
    let path = folder.join(format!("seed-{seed}.slang"));
    std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, source)).unwrap();
    Case::new(path, Some(1.0)).expect("a generated program compiles")
}

fn compile(path: &Path, text: &str, change: impl FnOnce(&mut Options)) -> Option<Output> {
    let mut line =
        CommandLine::parse([path.file_name()?.to_str()?].into_iter().chain(Headers(text).arguments())).ok()?;
    change(&mut line.options);
    Some(slangish::compile_with(&Within(path.parent()?), &line.inputs, &line.options))
}

impl Case {
    /// `None` unless it compiles for Vulkan.
    fn new(path: PathBuf, grain: Option<f32>) -> Option<Case> {
        let text = std::fs::read_to_string(&path).ok()?;
        let output = compile(&path, &text, |_| ())?;
        Some(Case { path, text, grain, reflection: output.reflection?, words: output.spirv? })
    }

    /// `None` if it is refused as it should be: at a line, and in the shader's own terms.
    pub fn translate(&self, platform: Platform, change: impl FnOnce(&mut Options)) -> Result<Option<Output>, String> {
        let set = |options: &mut Options| {
            (options.platform, options.denied_warnings) = (platform, Vec::new());
            change(options);
        };
        let output = compile(&self.path, &self.text, set).expect("its flags were read before");
        let is_wrong = |it: &&slangish::Diagnostic| {
            it.name == "internal" || it.labels.is_empty() || it.message.contains("writing this code as")
        };
        match output.diagnostics.iter().find(is_wrong) {
            Some(wrong) => Err(wrong.to_string()),
            None => Ok(output.has_module().then_some(output)),
        }
    }

    /// `None` if it isn't meant to run there, or can't on this device.
    pub fn trial(&self, platform: Platform) -> Option<Trial> {
        let headers = Headers(&self.text);
        if headers.get("differs in").any(|(_, why)| why.starts_with(&platform.to_string())) {
            return None;
        }
        let mut given = (headers.expects_results() || self.grain.is_some()).then(|| headers.work())?;
        let mut maker =
            Maker { reflection: &self.reflection, grain: self.grain.unwrap_or(1.0), rng: fastrand::Rng::with_seed(1) };
        let mut places = BTreeMap::new();
        for resource in &self.reflection.resources {
            let is_used = !resource.used_by.is_empty();
            match (resource.binding, maker.data(resource)) {
                (Some(place), Some(data)) => _ = given.bindings.entry(place).or_insert(data),
                (None, Some(Binding::Buffer(bytes))) if is_used => given.push_constants = bytes,
                _ if is_used => return None,
                _ => continue,
            }
            places.insert(resource.name.clone(), resource.binding);
        }
        let mut expected = given.clone();
        support::device("platforms")?.execute(&self.words, &mut expected).ok()?;
        Some(Trial { given, expected, places, is_exact: self.grain == Some(1.0) })
    }
}

struct Maker<'m> {
    reflection: &'m Reflection,
    grain: f32,
    rng: fastrand::Rng,
}

impl Maker<'_> {
    fn float(&mut self) -> [u8; 4] {
        (self.rng.i32(-2..9) as f32 * self.grain).to_le_bytes()
    }

    /// `None` for what no runner binds.
    fn data(&mut self, resource: &Resource) -> Option<Binding> {
        use ResourceKind::*;
        if let Some(contents) = &resource.contents {
            let mut bytes = vec![0; resource.size.next_multiple_of(16) as usize];
            self.fill(contents, 0, &mut bytes);
            return Some(Binding::Buffer(bytes));
        }
        let is_plain = resource.image.is_some_and(|it| {
            it.dimensions == Dimensions::Two && !it.is_array && !it.is_multisampled && it.scalar == Scalar::F32
        });
        match resource.kind {
            Sampler => Some(Binding::Sampler(Default::default())),
            SampledImage | CombinedImageSampler if is_plain => {
                // An odd side keeps the pixels' centres off the texels' edges.
                let mut image = || Image { size: [3; 2], texels: (0..36).flat_map(|_| self.float()).collect() };
                Some(Binding::Images((0..resource.count?).map(|_| image()).collect()))
            }
            _ => None,
        }
    }

    /// Integers are small, since they may be counts or indices.
    fn fill(&mut self, ty: &Type, at: u32, bytes: &mut Vec<u8>) {
        match *ty {
            Type::Scalar(scalar) => {
                let (start, end) = (at as usize, (at + scalar.bytes()) as usize);
                bytes.resize(bytes.len().max(end.next_multiple_of(16)), 0);
                match scalar {
                    Scalar::F32 => bytes[start..end].copy_from_slice(&self.float()),
                    _ => bytes[start] = self.rng.u8(..4),
                }
            }
            Type::Vector(scalar, lanes) => {
                (0..lanes).for_each(|it| self.fill(&Type::Scalar(scalar), at + it * scalar.bytes(), bytes))
            }
            Type::Matrix { scalar, rows, columns, row_major, stride, .. } => {
                let (count, lanes) = if row_major { (rows, columns) } else { (columns, rows) };
                (0..count).for_each(|it| self.fill(&Type::Vector(scalar, lanes), at + it * stride, bytes));
            }
            Type::Array { ref element, count, stride, .. } => {
                let count = count.unwrap_or(ELEMENTS);
                (0..count).for_each(|it| self.fill(element, at + it * stride, bytes));
                bytes.resize(bytes.len().max((at + count * stride) as usize), 0);
            }
            Type::Struct(index) => {
                self.reflection.structs[index].fields.iter().for_each(|it| self.fill(&it.ty, at + it.offset, bytes))
            }
            _ => {}
        }
    }
}

/// Data for one run, and what our SPIR-V made of it.
pub struct Trial {
    pub given: Work,
    expected: Work,
    /// Vulkan's, of each resource that has data. Push constants have none.
    places: BTreeMap<String, Option<(u32, u32)>>,
    is_exact: bool,
}

/// A small integer is no normal float, and so must be the same.
fn is_near(a: f32, b: f32) -> bool {
    let is_float = |it: f32| it.is_normal() || it == 0.0;
    a.is_nan() && b.is_nan() || is_float(a) && is_float(b) && (a - b).abs() <= 1e-4 * b.abs().max(1.0)
}

impl Trial {
    /// What a platform's resource is given for one element.
    pub fn data(&self, resource: &Resource, element: u32) -> Option<Binding> {
        Some(match self.places.get(&resource.name)?.map(|place| &self.given.bindings[&place]) {
            None => Binding::Buffer(self.given.push_constants.clone()),
            Some(Binding::Images(images)) => Binding::Images(vec![images[element as usize].clone()]),
            Some(other) => other.clone(),
        })
    }

    pub fn check_buffer(&self, resource: &Resource, found: &[u8]) -> Result<(), String> {
        match self.places.get(&resource.name).copied().flatten().map(|place| &self.expected.bindings[&place]) {
            Some(Binding::Buffer(expected)) if resource.count == Some(1) => {
                self.compare(&resource.name, found, expected)
            }
            _ => Ok(()),
        }
    }

    pub fn check_pixels(&self, found: &[u8]) -> Result<(), String> {
        self.compare("the target", found, &self.expected.pixels)
    }

    fn compare(&self, what: &str, found: &[u8], expected: &[u8]) -> Result<(), String> {
        let [found, expected] = [found, expected].map(support::floats);
        // Vulkan doesn't keep the sign of a zero.
        let differs = |&(_, (&a, &b)): &(usize, (&f32, &f32))| {
            a.to_bits() != b.to_bits() && a != b && (self.is_exact || !is_near(a, b))
        };
        match found.iter().zip(&expected).enumerate().find(differs) {
            Some((at, (a, b))) => {
                Err(format!("word {at} of {what} is {a:?} ({:#x}), not {b:?} ({:#x})", a.to_bits(), b.to_bits()))
            }
            None if found.len() != expected.len() => Err(format!("{what} has another size")),
            None => Ok(()),
        }
    }
}
