//! `[require]`: its names must exist, and code may call only what has a stage in common with it.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{Attribute, DeclId, Given};
use crate::lang::words::Attr;
use crate::lang::{CapabilitySet, Stage};
use crate::source::Span;

const TARGETS: [&str; 8] = ["hlsl", "glsl", "spirv", "c", "cpp", "cuda", "metal", "wgsl"];

/// Those with a leading `_` are slangc's own, and aren't listed.
pub fn is_capability(name: &str) -> bool {
    name.starts_with('_') || CapabilitySet::knows(name) || Stage::from_name(name).is_some()
}

/// The stages that a name such as `fragment` or `compute_fragment` allows. `None` if it isn't about stages.
fn stages_named(name: &str) -> Option<Vec<Stage>> {
    name.split('_').map(Stage::from_name).collect()
}

impl<'a> Checker<'_, 'a> {
    fn requirements(&mut self, decl: DeclId) -> impl Iterator<Item = &'a Attribute<'a>> + use<'a> {
        let attributes = if self.has_attribute(decl, Attr::Require) { self.attributes(decl) } else { &[] };
        attributes.iter().filter(|it| it.meaning == Some(Attr::Require))
    }

    pub fn check_capabilities(&mut self, decl: DeclId) {
        for attribute in self.requirements(decl) {
            for argument in attribute.arguments {
                let Given::Word(word) = argument.given else { continue };
                let name = self.text(word);
                if !is_capability(name) {
                    self.error(Code::Attribute, argument.span, format!("there is no capability `{name}`"))
                        .suggest(CapabilitySet::nearest_to(name));
                }
            }
            let targets: Vec<_> = attribute.words().filter(|&word| TARGETS.contains(&self.text(word))).collect();
            if targets.windows(2).any(|pair| pair[0] != pair[1]) || self.stages_of(attribute).is_empty() {
                self.error(Code::Attribute, attribute.name.span, "no target or stage has all of these capabilities")
                    .note("write a `[require]` for each alternative");
            }
        }
        if self.has_attribute(decl, Attr::Require) && self.own_stage(decl).is_some() {
            self.check_stage_of_use(decl, self[decl].name.span);
        }
    }

    fn stages_of(&self, attribute: &Attribute<'a>) -> Vec<Stage> {
        let demands: Vec<_> = attribute.words().filter_map(|word| stages_named(self.text(word))).collect();
        Stage::all().filter(|stage| demands.iter().all(|allowed| allowed.contains(stage))).collect()
    }

    /// Several `[require]`s are alternatives. It is empty if there is none.
    fn required_stages(&mut self, decl: DeclId) -> Vec<Stage> {
        self.requirements(decl).flat_map(|attribute| self.stages_of(attribute)).collect()
    }

    fn own_stage(&mut self, decl: DeclId) -> Option<Stage> {
        Stage::from_name(self.resolved_attribute(decl, Attr::Shader)?.text(0)?)
    }

    /// For a use of `used` by the function in hand.
    pub fn check_stage_of_use(&mut self, used: DeclId, span: Span) {
        let user = self.frame.scope;
        if !self.has_attribute(used, Attr::Require) || self[self.unit.id].summary.switches_on_stage {
            return;
        }
        let allowed = self.required_stages(used);
        let stages = self.own_stage(user).map_or_else(|| self.required_stages(user), |stage| vec![stage]);
        if allowed.is_empty() || stages.is_empty() || stages.iter().any(|stage| allowed.contains(stage)) {
            return;
        }
        let message = format!("`{}` requires another stage than {}", self.name_of(used), stages[0].a_shader());
        self.refuse(Code::Stage, user, message).label(span, "needed here");
    }
}
