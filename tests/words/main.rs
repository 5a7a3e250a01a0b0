//! Writes each qualifier, attribute and pragma in each place. Where its row says that it applies, it must change the
//! module or give the reason why it doesn't. Anywhere else it must draw a message.
//!
//! In `samples/`, a comment such as `/*FIELD*/` marks a place.

use std::ops::Range;
use std::path::{Path, PathBuf};

use slangish::lang::words::{self, Form, Places, Strength, Word};
use slangish::{Language, MemoryFiles, Options, Output};

struct Sample {
    path: PathBuf,
    text: String,
    module: Vec<u32>,
}

/// A marker, with whatever the sample writes between it and `/**/`.
struct Site<'s> {
    sample: &'s Sample,
    place: Places,
    written: Range<usize>,
}

fn compile(path: &Path, text: &str) -> Output {
    slangish::compile_with(&MemoryFiles::default().with(path, text), &[path], &Options::default())
}

fn samples() -> Vec<Sample> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/words/samples")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let load = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let output = compile(&path, &text);
        assert!(output.diagnostics.is_empty(), "{}: {}", path.display(), output.diagnostics[0].message);
        Sample { module: output.spirv.unwrap(), path, text }
    };
    paths.into_iter().map(load).collect()
}

fn sites(sample: &Sample) -> impl Iterator<Item = Site<'_>> {
    sample.text.match_indices("/*").filter_map(move |(start, _)| {
        let (name, rest) = sample.text[start + 2..].split_once("*/")?;
        let start = sample.text.len() - rest.len();
        let length = rest.find("/*").filter(|&next| rest[next..].starts_with("/**/")).unwrap_or(0);
        Some(Site { sample, place: Places::from_name(name)?, written: start..start + length })
    })
}

fn arguments(word: &Word) -> &'static str {
    match word.name {
        "shader" => "\"compute\"",
        "format" | "vk_image_format" => "\"r32f\"",
        "deprecated" | "RootSignature" | "KnownBuiltin" => "\"text\"",
        "allow" => "\"lossy-conversion\"",
        "RemovedSince" => "2100, \"text\"",
        "require" => "spirv",
        "ForwardDerivative" | "BackwardDerivative" | "PrimalSubstitute" | "DerivativeMember" => "helper",
        "ForwardDerivativeOf" | "BackwardDerivativeOf" | "PrimalSubstituteOf" => "helper",
        "__AttributeUsage" => "_AttributeTargets.Var",
        "__intrinsic_op" => "add",
        "vk_spirv_instruction" => "127",
        "index" | "vk_index" | "component" => "1",
        "offset" | "vk_offset" => "256",
        _ if *word.arguments.start() > 0 || word.strength == Strength::Called => "16",
        _ => "",
    }
}

fn spelling(form: Form, word: &Word) -> String {
    match (form, word.shown(), arguments(word)) {
        (Form::Keyword, name, "") => name,
        (Form::Keyword, name, arguments) => format!("{name}({arguments})"),
        (Form::Attribute, name, "") => format!("[[{name}]]"),
        (Form::Attribute, name, arguments) => format!("[[{name}({arguments})]]"),
        (Form::Layout, name, "") => format!("layout({name})"),
        (Form::Layout, name, value) => format!("layout({name} = {value})"),
        (Form::Pragma, name, _) => match word.name {
            "pack_matrix" => "\n#pragma pack_matrix(row_major)\n".into(),
            "shader_stage" => "\n#pragma shader_stage(mesh)\n".into(),
            "STDGL" => "\n#pragma STDGL invariant(all)\n".into(),
            "warning" => "\n#pragma warning(disable : lossy-conversion)\n".into(),
            _ => format!("\n#pragma {name}\n"),
        },
    }
}

impl Site<'_> {
    fn is_glsl(&self) -> bool {
        self.sample.text.starts_with("#version")
    }

    fn has(&self, word: &Word) -> bool {
        let mut words = self.sample.text[self.written.clone()].split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|it| it == word.name)
    }

    /// With the word in place of what the sample has there, or without it if the sample has the word itself.
    fn toggled(&self, form: Form, word: &Word) -> Output {
        let mut text = self.sample.text.clone();
        let spelled = if self.has(word) { String::new() } else { format!(" {} ", spelling(form, word)) };
        text.replace_range(self.written.clone(), &spelled);
        compile(&self.sample.path, &text)
    }

    fn shows_effect(&self, form: Form, word: &Word) -> bool {
        let output = self.toggled(form, word);
        let differs = output.spirv.as_ref() != Some(&self.sample.module);
        if self.has(word) { differs } else { differs && output.diagnostics.is_empty() }
    }
}

fn fault(form: Form, word: &Word, place: Places, sites: &[&Site<'_>]) -> Option<&'static str> {
    let speaks = |site: &Site<'_>| word.dialects.include(if site.is_glsl() { Language::Glsl } else { Language::Slang });
    let applies = |site: &Site<'_>| speaks(site) && word.places.contains(place) && word.unsupported.is_none();
    let (inside, outside): (Vec<&Site<'_>>, Vec<_>) = sites.iter().partition(|site| applies(site));
    let first_of = |is_glsl| outside.iter().find(|site| site.is_glsl() == is_glsl && site.written.is_empty());
    if [false, true].into_iter().filter_map(first_of).any(|site| site.toggled(form, word).diagnostics.is_empty()) {
        return Some("is accepted in silence");
    }
    if word.traceless.contains(place) {
        return word.reason.is_empty().then_some("leaves no trace, and gives no reason");
    }
    let works = inside.is_empty() || inside.iter().any(|site| site.shows_effect(form, word));
    // Only the layout knows whether some words place anything.
    let is_reported = || inside.iter().all(|site| !site.toggled(form, word).diagnostics.is_empty());
    (!works && !is_reported()).then_some("changes no module")
}

fn check(form: Form, places: Places) {
    let samples = samples();
    let sites: Vec<_> = samples.iter().flat_map(sites).collect();
    let mut faults = Vec::new();
    for (name, place) in places.iter_names() {
        let sites: Vec<_> = sites.iter().filter(|site| site.place == place).collect();
        assert!(!sites.is_empty(), "no sample has the place {name}");
        for word in words::all(form).iter().chain((form == Form::Layout).then(words::image_format)) {
            faults.extend(fault(form, word, place, &sites).map(|fault| format!("`{}` on {name} {fault}", word.name)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn keywords_have_their_effect_or_draw_a_message() {
    check(Form::Keyword, Places::all());
}

#[test]
fn attributes_have_their_effect_or_draw_a_message() {
    check(Form::Attribute, Places::all());
}

#[test]
fn layout_qualifiers_have_their_effect_or_draw_a_message() {
    check(Form::Layout, Places::all());
}

#[test]
fn pragmas_have_their_effect_or_draw_a_message() {
    check(Form::Pragma, Places::DEFAULTS);
}
