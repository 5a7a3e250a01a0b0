//! Gives a valid program to naga as its own IR, and has naga write it as WGSL, Metal, HLSL, GLSL or SPIR-V for wgpu.
//!
//! What a platform can't express is refused here, at its line. The first refusal ends the work.

mod arithmetic;
mod atomics;
mod body;
mod constants;
mod control;
mod entry_points;
mod functions;
mod images;
mod instructions;
mod numbering;
mod places;
mod raw;
mod resources;
mod spelled;
mod stored;
mod survey;
mod types;
mod uniformity;
mod waves;
mod write;

use rustc_hash::FxHashMap;

use crate::diagnostics::{Code, Report, Reports};
use crate::interface::{Compiled, Interface, Translation};
use crate::ir::{FunctionId, GlobalId, Program, ResourceId, TargetBinding, Ty};
use crate::lang::{DenormalModes, Platform, Stage};
use crate::layout::Layouts;
use crate::source::Span;

type Result<T> = std::result::Result<T, Box<Report>>;
type Expr = naga::Handle<naga::Expression>;
type Type = naga::Handle<naga::Type>;
type Variable = naga::Handle<naga::GlobalVariable>;

/// The module, in whichever form the platform takes.
#[derive(Default)]
pub struct Translated {
    pub text: Option<String>,
    pub words: Vec<u32>,
}

struct Translator<'t> {
    program: &'t Program,
    layouts: &'t Layouts,
    platform: Platform,
    survey: &'t survey::Survey,
    /// By resource.
    numbers: &'t [Vec<TargetBinding>],
    module: naga::Module,
    types: FxHashMap<Ty, Type>,
    stored: stored::Known,
    constants: constants::Known,
    globals: FxHashMap<GlobalId, places::Root>,
    /// By resource, and place among its bindings.
    resources: indexmap::IndexMap<(ResourceId, usize), places::Root>,
    functions: FxHashMap<FunctionId, naga::Handle<naga::Function>>,
    directives: write::Directives,
    /// The entry point and the function in hand.
    entry: entry_points::Entry,
    body: body::Body,
    /// The user's code that is being translated.
    span: Span,
}

/// Also gives each resource the platform's bindings. `None` after an error.
pub fn run(compiled: &mut Compiled, platform: Platform, reports: &mut Reports) -> Option<Translated> {
    let survey = survey::Survey::of(compiled);
    let numbers = numbering::number(compiled, &survey, platform);
    let mut translator = Translator {
        program: &compiled.program,
        layouts: &compiled.layouts,
        platform,
        survey: &survey,
        numbers: &numbers,
        module: Default::default(),
        types: Default::default(),
        stored: Default::default(),
        constants: Default::default(),
        globals: Default::default(),
        resources: Default::default(),
        functions: Default::default(),
        directives: Default::default(),
        entry: Default::default(),
        body: Default::default(),
        span: Span::default(),
    };
    let written = translator.translate(compiled);
    translator.warn_of_fixed_constants(reports);
    let (translated, translation) = written.map_err(|report| reports.push(*report)).ok()?;
    compiled.translation = Some(translation);
    compiled.program.resources.iter_mut().zip(numbers).for_each(|(resource, own)| resource.bindings = own);
    Some(translated)
}

fn located(span: Span) -> naga::Span {
    naga::Span::new(span.start, span.end)
}

fn span_of(span: naga::Span) -> Span {
    span.to_range().map_or(Span::default(), |range| Span::new(range.start as u32, range.end as u32))
}

impl Translator<'_> {
    fn translate(&mut self, compiled: &Compiled) -> Result<(Translated, Translation)> {
        self.fix_sizing_constants(&compiled.interfaces);
        for (index, interface) in compiled.interfaces.iter().enumerate() {
            self.span = interface.entry.span;
            if index > 0 && self.platform == Platform::Glsl {
                return self.refuse("a second entry point in one file", "choose one with `-entry`");
            }
            if compiled.target.denormals != DenormalModes::default() {
                return self.refuse("a mode for denormal floats", "drop `-denorm-mode-…`");
            }
            self.entry_point(interface, index)?;
        }
        if self.platform.is_webgpu()
            && let Some(divergence) = uniformity::divergent_barrier(&self.module)
        {
            self.span = divergence.barrier;
            let mut report = self.refusal(
                "a barrier that only some of the group may reach",
                "put the barrier outside the branch, or branch on a uniform or `SV_GroupID` alone",
            );
            report.label(divergence.branch, "this may differ between invocations");
            return Err(report);
        }
        self.write(&compiled.interfaces)
    }

    /// `what` completes "WGSL can't express".
    fn refusal(&self, what: &str, advice: &str) -> Box<Report> {
        let mut report = Report::new(Code::Target, self.span, format!("{} can't express {what}", self.platform));
        report.note(advice);
        report.into()
    }

    fn refuse<T>(&self, what: &str, advice: &str) -> Result<T> {
        Err(self.refusal(what, advice))
    }

    /// For what the platform may have, but naga can't write.
    fn not_yet<T>(&self, what: &str, advice: &str) -> Result<T> {
        let mut report = Report::unsupported(self.span, format!("in {}, {what}", self.platform));
        report.note(advice);
        Err(report.into())
    }

    /// For what WebGPU lacks, and the other platforms have.
    fn lack<T>(&self, what: &str, advice: &str) -> Result<T> {
        if self.platform.is_webgpu() { self.refuse(what, advice) } else { self.not_yet(what, advice) }
    }

    fn lack_rays<T>(&self) -> Result<T> {
        self.lack("ray tracing", "trace in a shader for Vulkan, or walk a buffer of your own")
    }

    fn stage_of(&self, interface: &Interface) -> Result<naga::ShaderStage> {
        match interface.entry.stage {
            Stage::Vertex => Ok(naga::ShaderStage::Vertex),
            Stage::Fragment => Ok(naga::ShaderStage::Fragment),
            Stage::Compute => Ok(naga::ShaderStage::Compute),
            other => self.lack(&other.a_shader(), "choose a vertex, fragment or compute shader with `-entry`"),
        }
    }
}
