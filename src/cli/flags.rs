//! slangc's flags. They have one dash, may take two values, and depend on their order, which no argument library reads.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Failure;
use crate::diagnostics::{Code, nearest};
use crate::limits;
use crate::options::{BindingShift, language_version};
use crate::{BufferLayout, Format, Language, Options, Stage};

/// Flags that can't matter here, with how many values each takes.
#[rustfmt::skip]
const IGNORED: &[(&str, usize)] = &[
    ("-emit-spirv-directly", 0), ("-skip-spirv-validation", 0), ("-fspv-reflect", 0), 
    ("-ignore-capabilities", 0), ("-minimum-slang-optimization", 0), ("-disable-non-essential-validations", 0), ("-verbose-paths", 0),
    ("-no-mangle", 0), ("-enable-experimental-passes", 0), ("-experimental-feature", 0), ("-line-directive-mode", 1),
    ("-module-name", 1), ("-source-embed-language", 1),
];

/// How the names of Direct3D's profiles for one stage begin.
const STAGE_PROFILES: [(&str, Stage); 6] = [
    ("vs_", Stage::Vertex),
    ("ps_", Stage::Fragment),
    ("cs_", Stage::Compute),
    ("gs_", Stage::Geometry),
    ("hs_", Stage::Hull),
    ("ds_", Stage::Domain),
];

#[derive(Default)]
pub struct Call {
    pub options: Options,
    pub inputs: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub reflection: Option<PathBuf>,

    pub assembly: bool,
    pub embed_style: Option<String>,
    pub embed_name: Option<String>,
    pub preprocess_only: bool,
    pub format: Format,
    pub validate: bool,
    pub device: Option<String>,
    pub watch: bool,
    /// 0 is one for each core.
    pub jobs: usize,
    pub data: Option<String>,
    pub groups: Option<[u32; 3]>,
    pub size: Option<[u32; 2]>,
}

fn usage<T>(message: String) -> Result<T, Failure> {
    Err(Failure::Usage(message))
}

fn number(flag: &str, text: &str) -> Result<u32, Failure> {
    text.parse().or_else(|_| usage(format!("`{flag}` needs a number, not `{text}`")))
}

fn binding(flag: &str, text: &str) -> Result<u32, Failure> {
    let fitting = Some(number(flag, text)?).filter(|&it| it < limits::ANNOTATION);
    fitting.map_or_else(|| usage(format!("`{flag}` needs a number below {}", limits::ANNOTATION)), Ok)
}

/// `8,4` or `8x4`; the sizes that are left out are 1.
fn extent<const N: usize>(flag: &str, text: &str) -> Result<[u32; N], Failure> {
    let mut sizes = text.split([',', 'x']).map(|size| number(flag, size)).collect::<Result<Vec<_>, _>>()?;
    sizes.resize(sizes.len().max(N), 1);
    let fitting = <[u32; N]>::try_from(sizes).ok().filter(|sizes| !sizes.contains(&0));
    fitting.map_or_else(|| usage(format!("`{flag}` takes up to {N} numbers above 0")), Ok)
}

fn choose<T: Copy>(flag: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Failure> {
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    choices.iter().find(|choice| choice.0 == text).map_or_else(
        || usage(format!("`{flag} {text}` is not supported; the choices are: {}", names())),
        |choice| Ok(choice.1),
    )
}

/// slangc's flags are not checked, since they may name warnings that only slangc has.
fn known_warnings(words: Vec<String>) -> Result<Vec<String>, Failure> {
    let warnings = || Code::ALL.iter().filter(|code| code.is_warning());
    let Some(unknown) = words.iter().find(|word| !warnings().any(|code| code.answers_to(word))) else {
        return Ok(words);
    };
    let hint = nearest(unknown, warnings().map(|code| code.name())).map(|near| format!("; did you mean `{near}`?"));
    usage(format!("there is no warning called `{unknown}`{}", hint.unwrap_or_default()))
}

impl Call {
    pub fn parse(words: &[OsString]) -> Result<Call, Failure> {
        let (mut call, mut words) = (Call::default(), words.iter());
        while let Some(word) = words.next() {
            match word.to_str().filter(|word| word.starts_with('-') && word.len() > 1) {
                Some("--") => call.inputs.extend(words.by_ref().map(PathBuf::from)),
                Some(flag) => {
                    let (flag, mut joined) = flag
                        .split_once('=')
                        .filter(|_| flag.starts_with("--"))
                        .map_or((flag, None), |(flag, value)| (flag, Some(value.into())));
                    call.apply(flag, &mut || {
                        joined
                            .take()
                            .or_else(|| words.next().cloned())
                            .map_or_else(|| usage(format!("`{flag}` needs a value")), Ok)
                    })?;
                }
                None => call.inputs.push(word.into()),
            }
        }
        Ok(call)
    }

    pub fn inputs(&self) -> Result<&[PathBuf], Failure> {
        if self.inputs.is_empty() { usage("no input file".into()) } else { Ok(&self.inputs) }
    }

    pub fn has_own_outputs(&self) -> bool {
        self.output.is_some()
            || self.depfile.is_some()
            || self.reflection.is_some()
            || self.preprocess_only
            || self.watch
            || self.validate
    }

    /// `foo.slang` gives `foo.spv`, and `foo.frag` gives `foo.frag.spv`.
    pub fn output_path(&self) -> PathBuf {
        let input = self.inputs.first().cloned().unwrap_or_default();
        let (is_glsl, extension) = (
            crate::syntax::modules::stage_of_file(&input).is_some(),
            if self.embed_style.is_some() { "h" } else { "spv" },
        );
        let beside = if is_glsl { input.with_added_extension(extension) } else { input.with_extension(extension) };
        self.output.clone().unwrap_or(if self.assembly { "-".into() } else { beside })
    }

    fn apply(&mut self, flag: &str, next: &mut dyn FnMut() -> Result<OsString, Failure>) -> Result<(), Failure> {
        match flag {
            "-o" => self.output = Some(next()?.into()),
            "-depfile" => self.depfile = Some(next()?.into()),
            "-reflection-json" => self.reflection = Some(next()?.into()),
            "-I" => self.options.include_paths.push(next()?.into()),
            "-E" | "-output-preprocessor" => self.preprocess_only = true,
            "--validate" => self.validate = true,
            "--watch" => self.watch = true,
            _ if self.switch(flag) => {}
            _ => self.apply_with_text(flag, &mut || Ok(next()?.to_string_lossy().into_owned()))?,
        }
        Ok(())
    }

    fn switch(&mut self, flag: &str) -> bool {
        let options = &mut self.options;
        match flag {
            "-O0" => options.optimize = false,
            "-O" | "-O1" | "-O2" | "-O3" => options.optimize = true,
            "-g0" => options.debug_info = false,
            "-g" | "-g1" | "-g2" | "-g3" | "-gdwarf" => options.debug_info = true,
            "-matrix-layout-row-major" => options.row_major = true,
            "-matrix-layout-column-major" => options.row_major = false,
            "-fvk-use-scalar-layout" | "-force-glsl-scalar-layout" => options.buffer_layout = BufferLayout::Scalar,
            "-fvk-use-gl-layout" => options.buffer_layout = BufferLayout::Gl,
            "-fvk-use-dx-layout" => options.buffer_layout = BufferLayout::Direct3D,
            "-fvk-use-c-layout" => options.buffer_layout = BufferLayout::C,
            "-fvk-use-entrypoint-name" => options.keep_entry_point_name = true,
            "-fvk-invert-y" => options.invert_y = true,
            "-fvk-use-dx-position-w" => options.reciprocal_position_w = true,
            "-zero-initialize" => options.zero_initialize = true,
            "-restrictive-capability-check" => options.restrict_capabilities = true,
            "-unscoped-enum" => options.unscoped_enums = true,
            "-default-image-format-unknown" => options.unknown_image_formats = true,
            _ => return false,
        }
        true
    }

    fn apply_with_text(
        &mut self,
        flag: &str,
        next: &mut dyn FnMut() -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        let list = |text: String| text.split(',').map(str::to_owned).collect::<Vec<_>>();
        let options = &mut self.options;
        match flag {
            "-entry" => options.entry_points.push((next()?, None)),
            "-stage" => {
                let stage = Some(choose(flag, &next()?, crate::options::STAGE_NAMES)?);
                *options.entry_points.last_mut().map_or(&mut options.default_stage, |last| &mut last.1) = stage;
            }
            "-target" => {
                self.assembly =
                    choose(flag, &next()?, &[("spirv", false), ("spirv-asm", true), ("spirv-assembly", true)])?
            }
            "-profile" | "-capability" => next()?.split('+').try_for_each(|name| self.capability(flag, name))?,
            "-lang" => {
                options.language = Some(choose(
                    flag,
                    &next()?,
                    &[("slang", Language::Slang), ("hlsl", Language::Hlsl), ("glsl", Language::Glsl)],
                )?)
            }
            "-std" => {
                options.language_version = next().and_then(|name| {
                    language_version(&name)
                        .map_or_else(|| usage(format!("`-std {name}` is not a language version")), Ok)
                })?
            }
            "-fp-mode" | "-floating-point-mode" => {
                options.precise_floats =
                    choose(flag, &next()?, &[("precise", true), ("fast", false), ("default", false)])?
            }
            "--allow" => options.allowed_warnings.extend(known_warnings(list(next()?))?),
            "--deny" => options.denied_warnings.extend(known_warnings(list(next()?))?),
            "-warnings-disable" => options.allowed_warnings.extend(list(next()?)),
            "-warnings-as-errors" => options.denied_warnings.extend(list(next()?)),
            "-fvk-b-shift" | "-fvk-t-shift" | "-fvk-s-shift" | "-fvk-u-shift" => {
                let (shift, space) = (binding(flag, &next()?)?, next()?);
                let space = if space == "all" { None } else { Some(number(flag, &space)?) };
                options.binding_shifts.push(BindingShift { register_class: flag.as_bytes()[5].into(), shift, space });
            }
            "-fvk-bind-globals" => options.globals_binding = Some((binding(flag, &next()?)?, binding(flag, &next()?)?)),
            "-bindless-space-index" => options.bindless_set = binding(flag, &next()?)?,
            "-spirv-resource-heap-stride" => options.resource_heap_stride = number(flag, &next()?)?,
            "-spirv-sampler-heap-stride" => options.sampler_heap_stride = number(flag, &next()?)?,
            "-source-embed-style" => self.embed_style = Some(next()?).filter(|style| style != "none"),
            "-source-embed-name" => self.embed_name = Some(next()?),
            "--device" => self.device = Some(next()?),
            "--data" => self.data = Some(next()?),
            "--groups" => self.groups = Some(extent(flag, &next()?)?),
            "--size" => self.size = Some(extent(flag, &next()?)?),
            "-j" | "--jobs" => self.jobs = number(flag, &next()?)?.min(1024) as usize,
            "--diagnostic-format" => {
                self.format = choose(
                    flag,
                    &next()?,
                    &[
                        ("human", Format::Human),
                        ("short", Format::Short),
                        ("pretty", Format::Pretty),
                        ("json", Format::Json),
                    ],
                )?;
            }
            _ if let Some(joined) = flag.strip_prefix("-D") => {
                let definition = if joined.is_empty() { next()? } else { joined.to_owned() };
                options.defines.push(crate::options::definition(&definition));
            }
            _ if let Some(folder) = flag.strip_prefix("-I") => options.include_paths.push(folder.into()),
            _ if let Some(warning) = flag.strip_prefix("-Wno-") => options.allowed_warnings.push(warning.into()),
            _ if let Some(&(_, values)) = IGNORED.iter().find(|row| row.0 == flag) => {
                (0..values).try_for_each(|_| next().map(drop))?
            }
            _ => return usage(format!("the flag `{flag}` is not supported")),
        }
        Ok(())
    }

    /// One name of a `-profile` or a `-capability`.
    fn capability(&mut self, flag: &str, name: &str) -> Result<(), Failure> {
        let families = ["glsl_", "sm_", "ms_", "as_", "lib_"];
        let implied = STAGE_PROFILES.iter().find(|it| name.starts_with(it.0)).map(|it| it.1).or(Stage::from_name(name));
        match name.strip_prefix("spirv_1_").map(str::parse::<u8>) {
            Some(Ok(minor @ 3..=6)) => {
                let is_first = flag == "-profile" && !std::mem::replace(&mut self.options.has_profile, true);
                self.options.spirv_version =
                    if is_first { (1, minor) } else { self.options.spirv_version.max((1, minor)) };
            }
            Some(_) => return usage(format!("`{flag} {name}` is not supported; SPIR-V 1.3 to 1.6 are")),
            None if flag == "-profile"
                && !name.starts_with("spv")
                && !name.contains(char::is_uppercase)
                && implied.is_none()
                && !families.iter().any(|family| name.starts_with(family))
                && name != "vk_mem_model" =>
            {
                return usage(format!("there is no profile `{name}`"));
            }
            None => {
                self.options.default_stage = self.options.default_stage.or(implied);
                self.options.capabilities.push(name.into());
            }
        }
        Ok(())
    }
}
