//! The TOML file that lists shaders and their sets of defines.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::diagnostics::{Code, Report};
use crate::flags::commands::Command;
use crate::flags::{Call, UsageError};
use crate::limits;
use crate::source::Span;
use crate::syntax::{Context, characters, modules};
use crate::{Diagnostic, Disk, Options};

type Defines = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    output: Option<PathBuf>,
    #[serde(default)]
    flags: Vec<Spanned<String>>,
    #[serde(default, rename = "shader")]
    shaders: Vec<Shader>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shader {
    file: Spanned<String>,
    /// More files for the same module, such as the other half of a GLSL pair.
    #[serde(default)]
    with: Vec<String>,
    name: Option<String>,
    #[serde(default)]
    flags: Vec<Spanned<String>>,
    #[serde(default)]
    defines: Defines,
    #[serde(default)]
    sets: Vec<Defines>,
}

/// One module to build. Its paths are relative to the manifest's folder.
pub struct Job {
    /// Without an extension.
    pub name: String,
    /// As `slangish compile` would take them.
    pub words: Vec<OsString>,
    /// The defines that its name lists.
    pub varied: Vec<String>,
    /// Its `[[shader]]`, by index.
    pub shader: usize,
    /// The start of its name, which all of that shader's jobs share.
    pub stem: String,
    /// Those that have a value, whether or not they vary.
    pub defines: BTreeMap<String, String>,
}

pub struct Plan {
    pub output: PathBuf,
    pub jobs: Vec<Job>,
}

/// A define's name, its value unless it is left undefined, and whether that value is a part of the output's name.
type Choice = (String, Option<String>, bool);

/// There is no plan after an error.
pub fn read(path: &Path, options: &Options) -> (Option<Plan>, Vec<Diagnostic>) {
    let arena = bumpalo::Bump::new();
    let mut context = Context::new(&arena, options.front(), &Disk);
    let planned = modules::read_input(&mut context, path).map(|file| plan(&file.text, file.base));
    let plan = planned.and_then(|plan| plan.map_err(|fault| _ = context.reports.push(*fault)).ok());
    (plan, context.reports.finish(options.warning_levels(), &context.sources, &context.names))
}

/// `base` is the offset of the text in its source map.
pub fn plan(text: &str, base: u32) -> Result<Plan, Box<Report>> {
    let fault = |range: std::ops::Range<usize>, message: String| {
        Box::new(Report::new(Code::Manifest, Span::new(base + range.start as u32, base + range.end as u32), message))
    };
    let manifest: Manifest = toml::from_str(text).map_err(|error| {
        let range = error.span().unwrap_or(0..0);
        pasted_character(text, range.start).map_or_else(
            || fault(range, error.message().into()),
            |at| characters::report(&text[at..], base + at as u32).into(),
        )
    })?;
    let (mut jobs, mut names) = (Vec::new(), HashSet::new());
    for (index, shader) in manifest.shaders.iter().enumerate() {
        let flags: Vec<_> = manifest.flags.iter().chain(&shader.flags).collect();
        let words: Vec<OsString> = flags
            .iter()
            .map(|it| it.get_ref())
            .chain([shader.file.get_ref()])
            .chain(&shader.with)
            .map(Into::into)
            .collect();
        let place = flags.last().map_or(shader.file.span(), |last| last.span());
        if let Err(UsageError(why)) = Call::parse(Command::Manifest, &words).and_then(|call| call.only_target()) {
            return Err(fault(place, why));
        }
        let file = Path::new(shader.file.get_ref().trim_end_matches(".slang")).file_name().unwrap_or_default();
        let stem = shader.name.clone().unwrap_or(file.to_string_lossy().into_owned());
        for choices in permutations(shader).map_err(|(range, why)| fault(range, why))? {
            let mut name = stem.clone();
            let named = choices
                .iter()
                .filter(|it| it.2)
                .filter_map(|(key, value, _)| Some(format!("-{key}_{}", value.as_ref()?)));
            name.extend(named.map(|part| part.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_")));
            // Some file systems don't tell upper case from lower.
            if !names.insert(name.to_lowercase()) {
                return Err(fault(
                    shader.file.span(),
                    format!("two outputs are called `{name}.spv`; give one shader a `name`"),
                ));
            } else if jobs.len() >= limits::PERMUTATIONS {
                return Err(fault(shader.file.span(), too_many()));
            }
            let defined = choices.iter().filter_map(|(key, value, _)| Some((key.clone(), value.clone()?)));
            let words = words
                .iter()
                .cloned()
                .chain(defined.clone().map(|(key, value)| format!("-D{key}={value}").into()))
                .collect();
            let varied = choices.iter().filter(|it| it.2).map(|it| it.0.clone()).collect();
            jobs.push(Job { name, words, varied, shader: index, stem: stem.clone(), defines: defined.collect() });
        }
    }
    Ok(Plan { output: manifest.output.unwrap_or("spirv".into()), jobs })
}

/// The offset of one in the word that TOML stumbled over.
fn pasted_character(text: &str, start: usize) -> Option<usize> {
    let word = text.get(start..)?.split([' ', '\t', '\n', '"', '\'', '#']).next()?;
    Some(start + word.find(|c: char| !c.is_ascii() && !c.is_alphanumeric())?)
}

fn too_many() -> String {
    format!("there are too many permutations: the limit is {}", limits::PERMUTATIONS)
}

/// Each of the `sets`, with every combination of the values that are lists.
fn permutations(shader: &Shader) -> Result<Vec<Vec<Choice>>, (std::ops::Range<usize>, String)> {
    let (none, mut all) = ([Defines::new()], Vec::new());
    for set in if shader.sets.is_empty() { &none[..] } else { &shader.sets } {
        let mut combinations = vec![Vec::new()];
        for (key, given) in shader.defines.iter().filter(|it| !set.contains_key(it.0)).chain(set) {
            let values = given.get_ref().as_array().map_or(std::slice::from_ref(given.get_ref()), Vec::as_slice);
            if values.is_empty() {
                return Err((given.span(), "this list is empty, so there would be nothing to build".into()));
            } else if all.len() + combinations.len() * values.len() > limits::PERMUTATIONS {
                return Err((given.span(), too_many()));
            }
            let choice = |value: &Value| {
                let text = match value {
                    Value::String(text) => Some(text.clone()),
                    Value::Integer(number) => Some(number.to_string()),
                    Value::Float(number) => Some(format!("{number:?}")),
                    Value::Boolean(is_defined) => is_defined.then(|| "1".into()),
                    _ => {
                        return Err((
                            given.span(),
                            "a define is a string, a number, `true`, `false`, or a list of those".into(),
                        ));
                    }
                };
                Ok((key.clone(), text, given.get_ref().is_array() || set.contains_key(key)))
            };
            let choices = values.iter().map(choice).collect::<Result<Vec<Choice>, _>>()?;
            let extend = |earlier: &Vec<Choice>| {
                choices.iter().map(|next| [&earlier[..], std::slice::from_ref(next)].concat()).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        all.extend(combinations);
    }
    Ok(all)
}
