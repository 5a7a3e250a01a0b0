//! Which modifiers and attributes may stand where.

use crate::diagnostics::{Code, Report, nearest};
use crate::sema::Checker;
use crate::sema::decls::{Decl, DeclId, DeclKind};
use crate::sema::modifiers::Flags;
use crate::syntax::ast::{ExprKind, Exprs, Ident, Modifier, Modifiers};

/// Name, where it may stand (function, variable, type, enum or statement), and the fewest and most arguments.
#[rustfmt::skip]
const ATTRIBUTES: &[(&str, &str, usize, usize)] = &[
    ("shader", "f", 1, 2), ("numthreads", "f", 1, 3), ("earlydepthstencil", "f", 0, 0), ("maxvertexcount", "f", 1, 1),
    ("instance", "f", 1, 1), ("domain", "f", 1, 1), ("partitioning", "f", 1, 1), ("outputtopology", "f", 1, 1),
    ("outputcontrolpoints", "f", 1, 1), ("patchconstantfunc", "f", 1, 1), ("maxtessfactor", "f", 1, 1), ("WaveSize", "f", 1, 3),
    ("DerivativeGroupQuad", "f", 0, 0), ("DerivativeGroupLinear", "f", 0, 0), ("MaximallyReconverges", "f", 0, 0),
    ("QuadDerivatives", "f", 0, 0), ("RequireFullQuads", "f", 0, 0), ("Shader64BitIndexing", "f", 0, 0),
    ("mutating", "f", 0, 0), ("nonmutating", "f", 0, 0), ("constref", "f", 0, 0), ("__ref", "f", 0, 0), ("ForceInline", "f", 0, 0),
    ("noinline", "f", 0, 0), ("__unsafeForceInlineEarly", "f", 0, 0), ("__readNone", "f", 0, 0), ("__NoSideEffect", "f", 0, 0),
    ("NoDiscard", "ft", 0, 0), ("vk_spirv_instruction", "f", 1, 2), ("Differentiable", "f", 0, 1), ("ForwardDifferentiable", "f", 0, 0),
    ("BackwardDifferentiable", "f", 0, 1), ("TreatAsDifferentiable", "f", 0, 0), ("PreferRecompute", "f", 0, 1),
    ("PreferCheckpoint", "f", 0, 0), ("ForwardDerivative", "f", 1, 1), ("BackwardDerivative", "f", 1, 1), ("NoDiffThis", "f", 0, 0), ("OverloadRank", "f", 1, 1),
    ("RootSignature", "f", 1, 1), ("KnownBuiltin", "fvt", 1, 1), ("require", "fvt", 1, 99), ("deprecated", "fvt", 1, 1),
    ("RemovedSince", "fvt", 2, 2), ("Specialize", "ft", 0, 0), ("allow", "fvts", 1, 1),
    ("vk_binding", "v", 1, 2), ("gl_binding", "v", 1, 2), ("vk_location", "fv", 1, 1), ("vk_index", "fv", 1, 1), ("vk_offset", "v", 1, 1),
    ("vk_input_attachment_index", "v", 1, 1), ("vk_constant_id", "v", 1, 1), ("vk_specialization_constant", "v", 0, 0),
    ("SpecializationConstant", "v", 0, 0), ("vk_push_constant", "v", 0, 0), ("push_constant", "v", 0, 0),
    ("vk_shader_record", "v", 0, 0), ("shader_record", "v", 0, 0), ("format", "v", 1, 1), ("vk_image_format", "v", 1, 1),
    ("Flags", "e", 0, 0), ("UnscopedEnum", "e", 0, 0), ("raypayload", "t", 0, 0), ("anyValueSize", "t", 1, 1), ("open", "t", 0, 0),
    ("sealed", "t", 0, 0), ("__AttributeUsage", "t", 1, 1),
    ("unroll", "s", 0, 1), ("ForceUnroll", "s", 0, 1), ("loop", "s", 0, 0), ("branch", "s", 0, 0), ("flatten", "s", 0, 0),
    ("fastopt", "s", 0, 0), ("MaxIters", "s", 1, 1), ("forcecase", "s", 0, 0), ("call", "s", 0, 0), ("allow_uav_condition", "s", 0, 0),
];

/// As they are written.
pub fn attribute_names() -> impl Iterator<Item = String> {
    ATTRIBUTES.iter().filter(|row| !row.0.starts_with("__")).map(|row| row.0.replacen("vk_", "vk::", 1))
}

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
            kind => (
                if matches!(kind, DeclKind::Enum(_)) { 'e' } else { 't' },
                "this kind of type",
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
        let is_static = Flags::of(modifiers, &self.cx.names).contains(Flags::STATIC);
        let forbidden = if is_static { forbidden } else { forbidden | Flags::GROUPSHARED };
        self.check_modifier_list(modifiers, 'v', "a local variable", !forbidden);
    }

    pub(in crate::sema) fn check_type_modifiers(&mut self, modifiers: Modifiers<'a>) {
        self.check_modifier_list(
            modifiers,
            'v',
            "a type",
            !(Flags::VISIBILITY | Flags::STATIC | Flags::EXTERN | Flags::EXPORT | Flags::OVERRIDE),
        );
    }

    pub(in crate::sema) fn check_statement_attributes(&mut self, modifiers: Modifiers<'a>) {
        self.check_modifier_list(modifiers, 's', "a statement", Flags::empty());
    }

    fn check_modifier_list(&mut self, modifiers: Modifiers<'a>, place: char, what: &str, allowed: Flags) {
        let mut seen = Flags::empty();
        for (index, &modifier) in modifiers.iter().enumerate() {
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
                    } else if flag == Flags::VOLATILE && self.language_version() >= 2026 && !self.dialect().is_glsl {
                        self.error(Code::Modifier, word.span, "`volatile` was removed in Slang 2026");
                    }
                    seen |= flag;
                }
                Modifier::Attribute(name, arguments) => {
                    self.check_attribute(name, arguments.len(), place, what);
                    self.check_attribute_arguments(name, arguments, &modifiers[..index]);
                }
                _ => {}
            }
        }
    }

    fn check_attribute_arguments(&mut self, name: Ident, arguments: Exprs<'a>, earlier: Modifiers<'a>) {
        let text = self.text(name.name).to_ascii_lowercase();
        let takes_text = match text.as_str() {
            "numthreads"
            | "instance"
            | "maxvertexcount"
            | "outputcontrolpoints"
            | "wavesize"
            | "unroll"
            | "forceunroll"
            | "maxiters"
            | "anyvaluesize" => false,
            "shader" | "domain" | "partitioning" | "outputtopology" | "patchconstantfunc" | "deprecated" => true,
            _ => return,
        };
        if let Some((first, _)) = self.find_attribute(earlier, &text).filter(|_| text != "shader") {
            self.error(Code::Attribute, name.span, format!("`[{}]` is given twice", self.text(name.name)))
                .label(first.span, "first here");
        }
        for argument in arguments {
            if takes_text {
                if !matches!(argument.kind, ExprKind::String(_)) {
                    self.error(Code::Attribute, argument.span, "expected a string in quotes");
                }
                continue;
            }
            let value = self.expr(argument);
            let term = self.require_term(value);
            let is_wave_size = |size: i64| (4..=128).contains(&size) && size.count_ones() == 1;
            if text == "wavesize" && self.types.as_integer(term).is_some_and(|size| !is_wave_size(size)) {
                self.error(Code::Attribute, argument.span, "a wave's size is a power of two from 4 to 128");
            }
        }
    }

    fn check_attribute(&mut self, name: Ident, arguments: usize, place: char, what: &str) {
        let text = self.text(name.name).to_owned();
        let shown = text.replacen("vk_", "vk::", 1);
        match ATTRIBUTES.iter().find(|row| row.0.eq_ignore_ascii_case(&text)) {
            Some(row) if !(row.1.contains(place) || place == 'e' && row.1.contains('t')) => {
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
            None => self.check_user_attribute(name, &shown, place, what),
        }
    }

    fn check_user_attribute(&mut self, name: Ident, shown: &str, place: char, what: &str) {
        let suffixed = self.cx.names.intern(&format!("{}Attribute", shown.rsplit('_').next().unwrap_or(shown)));
        let defines =
            |decl: &&Decl<'_>| decl.name.name == suffixed || decl.name.name == name.name && decl.holds_members();
        let Some(definition) = self.decls.iter().find(defines) else {
            let near = nearest(shown, attribute_names());
            // Ignoring one of these would lose an entry point.
            let (code, outcome) = match near.as_deref() {
                Some("shader" | "numthreads") => (Code::Attribute, ""),
                _ => (Code::UnknownAttribute, "; it is ignored"),
            };
            self.error(code, name.span, format!("there is no attribute `[{shown}]`{outcome}")).suggest(near);
            return;
        };
        let usage = self.find_attribute(definition.modifiers, "__AttributeUsage").and_then(|it| it.1.first());
        let Some(ExprKind::Member(_, target)) = usage.map(|it| it.kind) else { return };
        let wanted = match self.text(target.name) {
            "Struct" => 't',
            "Function" => 'f',
            "Var" | "Param" => 'v',
            _ => place,
        };
        if wanted != place {
            self.error(Code::Attribute, name.span, format!("`[{shown}]` doesn't apply to {what}"))
                .label(target.span, "it is for this");
        }
    }
}
