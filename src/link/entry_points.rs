//! Finds the entry points and their stages.

use std::path::Path;

use rustc_hash::FxHashSet;
use spirv::ExecutionMode as Mode;

use super::{AskedConformance, Request, Resolver};
use crate::diagnostics::{Code, nearest};
use crate::hir::{DeclId, ModuleId, TypeId};
use crate::lang::words::Attr;
use crate::lang::{STAGE_NAMES, Stage, stage_of_file};

#[derive(Clone)]
pub struct EntryPoint {
    pub decl: DeclId,
    pub arguments: Vec<TypeId>,
    /// The types that its parameters that are interfaces were specialised to.
    pub conformances: Vec<AskedConformance>,
    pub stage: Stage,
    pub modes: Vec<(Mode, Option<u32>)>,
    /// Integers, or expressions of specialisation constants.
    pub workgroup: Option<[TypeId; 3]>,
    pub patch_function: Option<DeclId>,
}

/// Keeps those that pass, unless none does.
fn narrow(decls: &mut Vec<DeclId>, passes: impl Fn(DeclId) -> bool) {
    if decls.iter().any(|&decl| passes(decl)) {
        decls.retain(|&decl| passes(decl));
    }
}

impl Resolver<'_, '_> {
    pub(super) fn entry_points(&mut self, request: &Request<'_>) -> Vec<EntryPoint> {
        let mut functions = Vec::new();
        for &input in request.inputs {
            let first = functions.len();
            self.gather_functions(DeclId::root(input), &mut functions);
            functions[first..].sort_unstable();
        }
        let mut entry_points = Vec::new();
        for asked in &request.entry_points {
            let named = self.named_entry_points(&functions, asked.name, asked.file, asked.stage);
            if named.is_empty() && !self.reports.has_errors() {
                self.missing_entry_point(&functions, asked.name, request.inputs[0]);
            }
            for decl in named {
                let stage = self.stage_of(decl, asked.stage, request.default_stage);
                entry_points.extend(stage.and_then(|stage| self.entry_point(decl, stage, &asked.arguments)));
            }
        }
        if request.entry_points.is_empty() {
            for decl in self.unnamed_entry_points(&functions, request.default_stage) {
                let stage = self.stage_of(decl, request.default_stage, request.default_stage);
                entry_points.extend(stage.and_then(|stage| self.entry_point(decl, stage, &[])));
            }
        }
        let mut seen = FxHashSet::default();
        entry_points.retain(|it| seen.insert((it.decl, it.stage, it.arguments.clone())));
        // A stage of such a program takes its locations from the one before.
        if entry_points.iter().all(|it| self.dialect_of(it.decl).links_by_name) {
            entry_points.sort_by_key(|it| it.stage);
        }
        entry_points
    }

    fn gather_functions(&self, namespace: DeclId, functions: &mut Vec<DeclId>) {
        for &member in self[namespace].children {
            if self[member].is_namespace() {
                self.gather_functions(member, functions);
            } else if self[member].has_body() {
                functions.push(member);
            }
        }
    }

    /// Without `-entry`: what is marked as one. With a stage, that is `main`, or else what is marked for that stage.
    fn unnamed_entry_points(&mut self, functions: &[DeclId], stage: Option<Stage>) -> Vec<DeclId> {
        let is_main = |decl: &DeclId| self.name_of(*decl) == "main";
        if stage.is_some() && functions.iter().any(is_main) {
            return self.named_entry_points(functions, "main", None, stage);
        }
        let is_marked = |&decl: &DeclId| {
            self.has_attribute(decl, Attr::Shader)
                || self.has_attribute(decl, Attr::NumThreads)
                || is_main(&decl) && self.dialect_of(decl).file_is_stage
        };
        let mut marked: Vec<_> = functions.iter().copied().filter(is_marked).collect();
        narrow(&mut marked, |decl| stage.is_none_or(|stage| self.written_stage(decl).is_none_or(|own| own == stage)));
        marked
    }

    /// The function of that name in `file`, or else in each input that has one.
    fn named_entry_points(
        &mut self,
        functions: &[DeclId],
        name: &str,
        file: Option<&Path>,
        stage: Option<Stage>,
    ) -> Vec<DeclId> {
        let mut named: Vec<_> = functions.iter().copied().filter(|&decl| self.answers_to(decl, name)).collect();
        narrow(&mut named, |decl| Some(self[decl.module].origin.path.as_path()) == file);
        narrow(&mut named, |decl| {
            let own = self.written_stage(decl).or(self.file_stage(decl));
            stage.is_none() || own == stage
        });
        // Among namesakes in one file, a marked one comes first, and then one outside any namespace.
        let rank = |decl: DeclId| {
            let is_marked = self.has_attribute(decl, Attr::Shader) || self.has_attribute(decl, Attr::NumThreads);
            (is_marked, self[decl].parent.is_root())
        };
        let all = named.clone();
        let rivals = |decl: DeclId| all.iter().copied().filter(move |&other| other != decl);
        named.retain(|&decl| rivals(decl).all(|other| other.module != decl.module || rank(other) <= rank(decl)));
        let are_alike = |pair: &&[DeclId]| {
            pair[0].module == pair[1].module && self.written_stage(pair[0]) == self.written_stage(pair[1])
        };
        if let Some(&[first, second]) = named.windows(2).find(are_alike) {
            let (span, other) = (self[second].name.span, self[first].name.span);
            self.error(Code::EntryPoint, span, format!("the entry point `{name}` could be either of two functions"))
                .label(other, "the other one");
            return Vec::new();
        }

        named
    }

    fn missing_entry_point(&mut self, functions: &[DeclId], name: &str, input: ModuleId) {
        let near = nearest(name, functions.iter().map(|&decl| self.name_of(decl)));
        let near = functions.iter().find(|&&decl| Some(self.name_of(decl)) == near).map(|&decl| self[decl].name.span);
        let message = format!("there is no function `{name}` to use as the entry point");
        let hint = if near.is_some() { "did you mean this one?" } else { "the file ends without it" };
        self.error(Code::EntryPoint, near.unwrap_or(self[input].summary.end), message).here(hint);
    }

    fn file_stage(&self, decl: DeclId) -> Option<Stage> {
        self[decl.module].summary.stage.or(stage_of_file(&self[decl.module].origin.path))
    }

    pub(super) fn written_stage(&self, decl: DeclId) -> Option<Stage> {
        self.attribute_text(decl, Attr::Shader).and_then(Stage::from_name)
    }

    fn stage_of(&mut self, decl: DeclId, requested: Option<Stage>, default: Option<Stage>) -> Option<Stage> {
        let span = self[decl].name.span;
        let written = self.attribute_text(decl, Attr::Shader);
        if let Some(unknown) = written.filter(|name| Stage::from_name(name).is_none()) {
            let span = self.attribute(decl, Attr::Shader)?.arguments[0].span;
            let near = nearest(unknown, STAGE_NAMES.iter().map(|row| row.0)).map(|name| format!("\"{name}\""));
            self.error(Code::EntryPoint, span, format!("there is no stage `{unknown}`")).suggest(near);
            return None;
        }
        let grouped = if self.has_attribute(decl, Attr::OutputTopology) { Stage::Mesh } else { Stage::Compute };
        let implied = self.has_attribute(decl, Attr::NumThreads).then_some(grouped);
        let (own, asked) = (self.written_stage(decl), requested.or(default));
        let stage = requested.or(own).or(asked).or(implied);
        if let Some(((own, asked), stage)) = own.zip(asked).filter(|(own, asked)| own != asked).zip(stage) {
            let message = format!("this is marked as {}, but the call asks for {}", own.a_shader(), asked.a_shader());
            self.error(Code::StageMismatch, span, message).note(format!("it is compiled as {}", stage.a_shader()));
        }
        let stage = stage.or(self.file_stage(decl));
        if stage.is_none() {
            self.error(Code::EntryPoint, span, "this entry point has no stage")
                .note("add `[shader(\"…\")]`, or pass `-stage`");
        }
        stage
    }
}
