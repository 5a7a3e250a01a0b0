//! Which modifiers and attributes may stand where.

use crate::diagnostics::{Code, Report, nearest};
use crate::sema::Checker;
use crate::sema::decls::{DeclId, DeclKind};
use crate::sema::modifiers::Flags;
use crate::syntax::ast::{Ident, Modifier, Modifiers};

/// Name, where it may stand (function, variable, type or statement), and the fewest and most arguments.
#[rustfmt::skip]
pub const ATTRIBUTES: &[(&str, &str, usize, usize)] = &[
    ("shader", "f", 1, 2), ("numthreads", "f", 1, 3), ("earlydepthstencil", "f", 0, 0), ("maxvertexcount", "f", 1, 1),
    ("instance", "f", 1, 1), ("domain", "f", 1, 1), ("partitioning", "f", 1, 1), ("outputtopology", "f", 1, 1),
    ("outputcontrolpoints", "f", 1, 1), ("patchconstantfunc", "f", 1, 1), ("maxtessfactor", "f", 1, 1), ("WaveSize", "f", 1, 3),
    ("DerivativeGroupQuad", "f", 0, 0), ("DerivativeGroupLinear", "f", 0, 0), ("MaximallyReconverges", "f", 0, 0),
    ("QuadDerivatives", "f", 0, 0), ("RequireFullQuads", "f", 0, 0), ("Shader64BitIndexing", "f", 0, 0),
    ("mutating", "f", 0, 0), ("nonmutating", "f", 0, 0), ("constref", "f", 0, 0), ("__ref", "f", 0, 0), ("ForceInline", "f", 0, 0),
    ("noinline", "f", 0, 0), ("__unsafeForceInlineEarly", "f", 0, 0), ("__readNone", "f", 0, 0), ("__NoSideEffect", "f", 0, 0),
    ("NoDiscard", "ft", 0, 0), ("vk_spirv_instruction", "f", 1, 2), ("Differentiable", "f", 0, 1), ("ForwardDifferentiable", "f", 0, 0),
    ("BackwardDifferentiable", "f", 0, 1), ("TreatAsDifferentiable", "f", 0, 0), ("PreferRecompute", "f", 0, 1),
    ("PreferCheckpoint", "f", 0, 0), ("ForwardDerivative", "f", 1, 1), ("BackwardDerivative", "f", 1, 1), ("NoDiffThis", "f", 0, 0),
    ("RootSignature", "f", 1, 1), ("KnownBuiltin", "fvt", 1, 1), ("require", "fvt", 1, 99), ("deprecated", "fvt", 1, 1),
    ("RemovedSince", "fvt", 2, 2), ("Specialize", "ft", 0, 0), ("allow", "fvts", 1, 1),
    ("vk_binding", "v", 1, 2), ("gl_binding", "v", 1, 2), ("vk_location", "fv", 1, 1), ("vk_index", "fv", 1, 1), ("vk_offset", "v", 1, 1),
    ("vk_input_attachment_index", "v", 1, 1), ("vk_constant_id", "v", 1, 1), ("vk_specialization_constant", "v", 0, 0),
    ("SpecializationConstant", "v", 0, 0), ("vk_push_constant", "v", 0, 0), ("push_constant", "v", 0, 0),
    ("vk_shader_record", "v", 0, 0), ("shader_record", "v", 0, 0), ("format", "v", 1, 1), ("vk_image_format", "v", 1, 1),
    ("Flags", "t", 0, 0), ("UnscopedEnum", "t", 0, 0), ("raypayload", "t", 0, 0), ("anyValueSize", "t", 1, 1), ("open", "t", 0, 0),
    ("sealed", "t", 0, 0), ("__AttributeUsage", "t", 1, 1),
    ("unroll", "s", 0, 1), ("ForceUnroll", "s", 0, 1), ("loop", "s", 0, 0), ("branch", "s", 0, 0), ("flatten", "s", 0, 0),
    ("fastopt", "s", 0, 0), ("MaxIters", "s", 1, 1), ("forcecase", "s", 0, 0), ("call", "s", 0, 0), ("allow_uav_condition", "s", 0, 0),
];

impl<'a> Checker<'a> {
    pub(super) fn check_modifiers(&mut self, decl: DeclId) {
        let (parent, modifiers) = (self[decl].parent, self[decl].modifiers);
        let in_type = self[parent].holds_members();
        let (place, what, allowed) = match self[decl].kind {
            _ if modifiers.is_empty() => return,
            DeclKind::Function(_) | DeclKind::Property(_) => (
                'f',
                "a function",
                !(Flags::IN | Flags::OUT | Flags::GROUPSHARED | Flags::UNIFORM | Flags::PRIMITIVE | Flags::MESH_OUTPUT),
            ),
            DeclKind::Variable(_) if in_type && !self[decl].flags.contains(Flags::STATIC) => {
                ('v', "a field", !(Flags::OVERRIDE | Flags::GROUPSHARED | Flags::REF))
            }
            DeclKind::Variable(_) | DeclKind::Block(_) | DeclKind::Qualifiers => ('v', "a variable", !Flags::OVERRIDE),
            _ => (
                't',
                "a type",
                Flags::VISIBILITY
                    | Flags::EXTERN
                    | Flags::EXPORT
                    | Flags::STATIC
                    | Flags::DYN
                    | Flags::CONST
                    | Flags::OVERRIDE,
            ),
        };
        self.check_modifier_list(modifiers, place, what, allowed);
        if self[decl].flags.contains(Flags::PRIVATE) && (self.owner_of(decl).is_none() || self.is_requirement(decl)) {
            self.error(Code::Visibility, self[decl].name.span, "only a member of a type can be `private`");
        }
    }

    pub(in crate::sema) fn check_local_modifiers(&mut self, modifiers: Modifiers<'a>) {
        let forbidden =
            Flags::VISIBILITY | Flags::IN | Flags::OUT | Flags::EXTERN | Flags::EXPORT | Flags::OVERRIDE | Flags::REF;
        self.check_modifier_list(modifiers, 'v', "a local variable", !forbidden);
    }

    pub(in crate::sema) fn check_statement_attributes(&mut self, modifiers: Modifiers<'a>) {
        self.check_modifier_list(modifiers, 's', "a statement", Flags::empty());
    }

    fn check_modifier_list(&mut self, modifiers: Modifiers<'a>, place: char, what: &str, allowed: Flags) {
        let mut seen = Flags::empty();
        for &modifier in modifiers {
            match modifier {
                Modifier::Keyword(word) => {
                    let (text, flag) = (self.text(word.name), Flags::of_keyword(self.text(word.name)));
                    let exclusive = [
                        Flags::VISIBILITY,
                        Flags::MATRIX_ORDER,
                        Flags::FLAT | Flags::NOPERSPECTIVE,
                        Flags::PRIMITIVE,
                        flag,
                    ];
                    if !allowed.contains(flag) {
                        self.error(Code::Modifier, word.span, format!("`{text}` doesn't apply to {what}"));
                    } else if exclusive.iter().any(|&group| group.intersects(flag) && group.intersects(seen)) {
                        self.error(
                            Code::Modifier,
                            word.span,
                            format!("`{text}` repeats or contradicts an earlier modifier"),
                        );
                    } else if flag == Flags::VOLATILE && self.language_version() >= 2026 && !self.in_glsl() {
                        self.error(Code::Modifier, word.span, "`volatile` was removed in Slang 2026");
                    }
                    seen |= flag;
                }
                Modifier::Attribute(name, arguments) => self.check_attribute(name, arguments.len(), place, what),
                _ => {}
            }
        }
    }

    fn check_attribute(&mut self, name: Ident, arguments: usize, place: char, what: &str) {
        let text = self.text(name.name).to_owned();
        let shown = text.replacen("vk_", "vk::", 1);
        match ATTRIBUTES.iter().find(|row| row.0.eq_ignore_ascii_case(&text)) {
            Some(row) if !row.1.contains(place) => {
                self.error(Code::Attribute, name.span, format!("`[{shown}]` doesn't apply to {what}"));
            }
            Some(&(_, _, fewest, most)) if !(fewest..=most).contains(&arguments) => {
                let count = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
                self.error(
                    Code::Attribute,
                    name.span,
                    format!("`[{shown}]` takes {count} argument(s), not {arguments}"),
                );
            }
            Some(_) => {}
            None if matches!(
                text.as_str(),
                "__builtin" | "__spirv" | "__glsl" | "vk_builtin" | "vk_combinedImageSampler" | "vk_counter_binding"
            ) =>
            {
                self.cx.reports.push(Report::unsupported(name.span, format!("`[{shown}]` in a shader")));
            }
            None => {
                let user_defined =
                    self.cx.names.intern(&format!("{}Attribute", text.rsplit('_').next().unwrap_or(&text)));
                if !self
                    .decls
                    .iter()
                    .any(|decl| decl.name.name == user_defined || decl.name.name == name.name && decl.holds_members())
                {
                    let near =
                        nearest(&text, ATTRIBUTES.iter().map(|row| row.0)).map(|near| near.replacen("vk_", "vk::", 1));
                    self.error(
                        Code::UnknownAttribute,
                        name.span,
                        format!("there is no attribute `[{shown}]`; it is ignored"),
                    )
                    .suggest(near);
                }
            }
        }
    }
}
