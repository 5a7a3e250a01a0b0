//! Holds each modifier to its row in `lang::words`: where it may stand, on what, and with which arguments.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::check::items::modifiers::flags_of;
use crate::diagnostics::{Code, Report, nearest};
use crate::hir::questions::*;
use crate::hir::{Classes, DeclId, DeclKind, Known, Storage, Type, TypeId};
use crate::lang::words::{self, Arguments, Attr, Form, Places, Subject, Word};
use crate::lang::{Flags, Language, formats};
use crate::limits;
use crate::source::{Ident, Span};
use crate::syntax::ast::{self, ExprKind, Exprs, Modifier, Modifiers};

/// At most one word of each group may stand on a declaration.
const EXCLUSIVE: [Flags; 9] = [
    Flags::VISIBILITY,
    Flags::MATRIX_ORDER,
    Flags::FLAT.union(Flags::NOPERSPECTIVE),
    Flags::PRIMITIVE,
    Flags::MESH_OUTPUT,
    Flags::UNORM.union(Flags::SNORM),
    Flags::STATIC.union(Flags::UNIFORM),
    Flags::OUT.union(Flags::REF),
    Flags::MUTATING.union(Flags::NONMUTATING),
];

/// What a list of modifiers stands on.
#[derive(Clone, Copy)]
pub struct Site {
    pub place: Places,
    /// The type of the variable, or of the function's result.
    pub ty: Option<TypeId>,
    /// What `[allow]` covers.
    pub span: Span,
}

/// As they are written.
pub fn attribute_names() -> impl Iterator<Item = String> {
    let is_offered = |word: &&Word| !word.name.starts_with("__") && word.unsupported.is_none() && !word.is_exclusive;
    words::all(Form::Attribute).iter().filter(is_offered).map(Word::shown)
}

impl<'a> Checker<'_, 'a> {
    pub fn check_modifiers(&mut self, decl: DeclId) {
        let modifiers = self.modifiers(decl);
        if modifiers.is_empty() {
            return;
        }
        let site = self.site_of(decl);
        self.check_modifier_list(modifiers, site);
        let is_member = self.owner_of(decl).is_some() && !self.is_requirement(decl);
        if self[decl].flags.contains(Flags::PRIVATE) && !is_member && site.place != Places::PARAMETER {
            self.error(Code::Visibility, self[decl].name.span, "only a member of a type can be `private`");
        }
    }

    fn site_of(&mut self, decl: DeclId) -> Site {
        let mut site = Site { place: self.place_of(decl), ty: None, span: self[decl].name.span };
        match self.written(decl) {
            Written::Function(function) => {
                site.ty = Some(self.signature(decl).result);
                site.span = function.body.map_or(site.span, |body| site.span.to(body.span));
            }
            Written::Variable(_) => site.ty = Some(self.declared_type(decl)),
            _ => {}
        }
        site
    }

    fn place_of(&self, decl: DeclId) -> Places {
        let parent = &self[self[decl].parent];
        let is_static = self[decl].flags.contains(Flags::STATIC);
        match self[decl].kind {
            DeclKind::Function(_) if self.owner_of(decl).is_some() => Places::METHOD,
            DeclKind::Function(_) if matches!(parent.kind, DeclKind::Property(_)) => Places::METHOD,
            DeclKind::Function(_) => Places::FUNCTION,
            DeclKind::Property(_) => Places::PROPERTY,
            DeclKind::Variable(_) if self[decl].is_parameter() => Places::PARAMETER,
            DeclKind::Variable(_) if parent.holds_members() && !is_static => Places::FIELD,
            DeclKind::Variable(_) | DeclKind::Block => match self.storage(decl) {
                Storage::Input | Storage::Output if !parent.holds_members() => Places::VARYING,
                _ if self.is_stage_data(decl) => Places::STATIC,
                _ if matches!(self[decl].kind, DeclKind::Block) => Places::BLOCK,
                Storage::Uniform => Places::UNIFORM,
                Storage::Specialization if !is_static => Places::UNIFORM,
                _ => Places::STATIC,
            },
            DeclKind::Struct { .. } => Places::STRUCT,
            DeclKind::Enum => Places::ENUM,
            DeclKind::Interface => Places::INTERFACE,
            DeclKind::Qualifiers => Places::DEFAULTS,
            _ => Places::OTHER_TYPE,
        }
    }

    pub fn check_local_modifiers(&mut self, statement: ast::StmtRef<'a>, ty: TypeId) {
        // A `static` one is checked with the other declarations.
        if !statement.modifiers.is_empty() {
            self.check_modifier_list(
                statement.modifiers,
                Site { place: Places::LOCAL, ty: Some(ty), span: statement.span },
            );
        }
    }

    pub fn check_statement_modifiers(&mut self, statement: ast::StmtRef<'a>) {
        let place = match statement.kind {
            _ if statement.modifiers.is_empty() => return,
            ast::StmtKind::Loop { .. } | ast::StmtKind::DoWhile(..) => Places::LOOP,
            ast::StmtKind::If { .. } => Places::IF,
            ast::StmtKind::Switch(..) => Places::SWITCH,
            _ => Places::OTHER_STATEMENT,
        };
        self.check_modifier_list(statement.modifiers, Site { place, ty: None, span: statement.span });
    }

    pub fn check_modifier_list(&mut self, modifiers: Modifiers<'a>, site: Site) {
        for (index, &modifier) in modifiers.iter().enumerate() {
            let earlier = &modifiers[..index];
            match modifier {
                Modifier::Called(name, entries) if self.text(name.name) == "layout" => {
                    entries.iter().for_each(|entry| self.check_layout_entry(entry, site))
                }
                Modifier::Keyword(name) | Modifier::Called(name, _) => self.check_keyword(name, earlier, site),
                Modifier::Attribute(name, arguments) => self.check_attribute(name, arguments, earlier, site),
                Modifier::Generic(_) => {}
            }
        }
    }

    /// Says whether the word has its effect here.
    fn check_site(&mut self, word: &Word, shown: &str, span: Span, site: Site, code: Code) -> bool {
        let what = site.place.describe();
        let is_foreign = !word.dialects.include(self.dialect().language);
        // slangc doesn't look at what stands in a `typedef`. Shared memory there would be a wrong result.
        let is_unchecked =
            site.place == Places::TYPE_USE || site.place == Places::LOCAL && !self.dialect().strict_places;
        let is_unchecked = is_unchecked && !word.flags.contains(Flags::GROUPSHARED);
        if let Some(feature) = word.unsupported {
            self.cx.reports.push(Report::unsupported(span, format!("`{shown}` ({feature})")));
        } else if is_foreign && word.is_exclusive {
            let mut report = Report::unsupported(span, format!("`{shown}`, which belongs to another language,"));
            if word.dialects.include(Language::Glsl) {
                report.note("if this file is GLSL, start it with a `#version` line, or pass `-lang glsl`");
            }
            self.cx.reports.push(report);
        } else if is_foreign {
            self.error(Code::NoEffect, span, format!("`{shown}` belongs to another language, and has no effect"));
        } else if word.refused_in_slang.contains(site.place) && self.dialect().strict_places {
            self.error(code, span, format!("`{shown}` doesn't apply to {what}"));
        } else if word.places.contains(site.place) {
            return self.check_subject(word, shown, span, site);
        } else if word.tolerated.contains(site.place) || is_unchecked {
            self.error(Code::NoEffect, span, format!("`{shown}` has no effect on {what}"));
        } else {
            self.error(code, span, format!("`{shown}` doesn't apply to {what}"));
        }
        false
    }

    fn check_subject(&mut self, word: &Word, shown: &str, span: Span, site: Site) -> bool {
        let Some(ty) = site.ty.filter(|&ty| ty != TypeId::ERROR && !self.types.is_generic(ty)) else { return true };
        let element = self.innermost(ty);
        let suits = match word.subject {
            Subject::Any => true,
            Subject::Integers => self.numeric(element).is_some_and(|it| Classes::INTEGER.contains(it.classes)),
            Subject::Matrices => self.has_matrices(element),
            Subject::Memory => {
                let is_variable = site.place.intersects(Places::FIELD | Places::STATIC | Places::TYPE_USE);
                let is_volatile_local = word.flags == Flags::VOLATILE && site.place == Places::LOCAL;
                is_variable || is_volatile_local || self.as_struct(element).is_some()
            }
            Subject::Blocks => {
                let is_block = |known| self.library_args(element, known).is_some();
                site.place != Places::FIELD || is_block(Known::ConstantBuffer) || is_block(Known::ParameterBlock)
            }
            Subject::Textures => {
                self.holds_descriptor(element) || self.library_args(element, Known::DescriptorHandle).is_some()
            }
        };
        if !suits {
            let is_refused = match word.subject {
                Subject::Memory => site.place == Places::LOCAL,
                Subject::Matrices => {
                    site.place.intersects(Places::FUNCTION | Places::METHOD | Places::TYPE_USE | Places::OTHER_TYPE)
                }
                _ => false,
            };
            let is_refused = is_refused && self.dialect().strict_places;
            let code = if word.subject == Subject::Integers || is_refused { Code::Modifier } else { Code::NoEffect };
            self.error(code, span, format!("`{shown}` has no effect on a `{}`", self.show(ty)));
        }
        suits
    }

    /// A matrix, or a buffer or a patch of them. An order doesn't reach into a struct.
    fn has_matrices(&self, ty: TypeId) -> bool {
        match self.types.get(ty) {
            Type::Matrix(..) => true,
            Type::Named(holder) if self[holder.decl].in_library() => {
                holder.args.first().is_some_and(|&held| self.has_matrices(self.innermost(self.types.unqualified(held))))
            }
            _ => false,
        }
    }

    fn check_keyword(&mut self, name: Ident, earlier: Modifiers<'a>, site: Site) {
        let Some(word) = words::find(Form::Keyword, self.text(name.name)) else { return };
        let lends_shared_memory =
            word.flags == Flags::GROUPSHARED && flags_of(earlier, &self.names).contains(Flags::CONSTREF);
        if lends_shared_memory || !self.check_site(word, word.name, name.span, site, Code::Modifier) {
            return;
        }
        self.check_contradiction(word, name, earlier);
        if word.flags == Flags::VOLATILE && self.language_version() >= 2026 {
            self.error(Code::Modifier, name.span, "`volatile` was removed in Slang 2026");
        }
    }

    fn check_contradiction(&mut self, word: &Word, name: Ident, earlier: Modifiers<'a>) {
        let seen = flags_of(earlier, &self.names);
        let clashes = |group: Flags| group.intersects(word.flags) && group.intersects(seen);
        if EXCLUSIVE.into_iter().chain([word.flags - Flags::INLINE - Flags::DEPRECATED]).any(clashes) {
            self.error(
                Code::Modifier,
                name.span,
                format!("`{}` repeats or contradicts an earlier modifier", word.name),
            );
        }
    }

    fn check_layout_entry(&mut self, entry: ast::ExprRef<'a>, site: Site) {
        let (key, has_value) = match entry.kind {
            ExprKind::Assign(None, key, _) => (key, true),
            _ => (entry, false),
        };
        let ExprKind::Name(name) = key.kind else {
            self.error(Code::Modifier, entry.span, "expected a layout qualifier, such as `location = 0` or `std430`");
            return;
        };
        let name = self.text(name);
        let format = || formats::from_name(name).map(|_| words::image_format());
        let Some(word) = words::find(Form::Layout, name).or_else(format) else {
            self.cx.reports.push(Report::unsupported(key.span, format!("the layout qualifier `{name}`")));
            return;
        };
        if word.arguments.contains(&usize::from(has_value)) {
            // A payload has no place in the interface, but calls name it by its location.
            let names_a_payload = word.meaning == Some(Attr::Location) && self.is_stage_data(self.frame.scope);
            let site = if names_a_payload { Site { place: Places::VARYING, ..site } } else { site };
            self.check_site(word, name, key.span, site, Code::Modifier);
        } else {
            let need = if has_value { "takes no value" } else { "needs a value" };
            self.error(Code::Modifier, entry.span, format!("`{name}` {need}"));
        }
    }

    fn check_attribute(&mut self, name: Ident, arguments: Exprs<'a>, earlier: Modifiers<'a>, site: Site) {
        let Some(word) = words::find(Form::Attribute, self.text(name.name)) else {
            return self.check_user_attribute(name, arguments, site);
        };
        let shown = format!("[{}]", word.shown());
        if !self.check_site(word, &shown, name.span, site, Code::Attribute) {
            return;
        }
        if !word.arguments.contains(&arguments.len()) {
            let (fewest, most) = (word.arguments.start(), word.arguments.end());
            let count = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            let message = format!("`{shown}` takes {count} argument(s), not {}", arguments.len());
            self.error(Code::Attribute, name.span, message);
            return;
        }
        self.check_contradiction(word, name, earlier);
        self.check_attribute_arguments(word, name, arguments, earlier);
        if let (Some(Attr::Allow), Some(ExprKind::String(warning))) =
            (word.meaning, arguments.first().map(|it| it.kind))
        {
            self.cx.reports.allow(site.span, warning);
        }
    }

    fn check_attribute_arguments(&mut self, word: &Word, name: Ident, arguments: Exprs<'a>, earlier: Modifiers<'a>) {
        let Some(meaning) = word.meaning else { return };
        let takes_text = match meaning.arguments() {
            Some(Arguments::Texts) => true,
            Some(Arguments::Integers) => false,
            _ => return,
        };
        if let Some(first) = self.find_attribute(earlier, meaning).filter(|_| !meaning.repeats()) {
            self.error(Code::Attribute, name.span, format!("`[{}]` is given twice", word.name))
                .label(first.name.span, "first here");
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
            let is_room = |bytes: i64| (0..=limits::INTERFACE_BYTES.into()).contains(&bytes);
            if meaning == Attr::AnyValueSize && self.types.as_integer(term).is_some_and(|bytes| !is_room(bytes)) {
                let message = format!("an interface's value can hold from 0 to {} bytes", limits::INTERFACE_BYTES);
                self.error(Code::Attribute, argument.span, message);
            }
            if meaning == Attr::ReferenceAlignment
                && self.types.as_integer(term).is_none_or(|bytes| bytes.count_ones() != 1)
                && term != TypeId::ERROR
            {
                self.error(Code::Attribute, argument.span, "an alignment must be a power of two");
            }
            let is_wave_size = |size: i64| (4..=128).contains(&size) && size.count_ones() == 1;
            if meaning == Attr::WaveSize && self.types.as_integer(term).is_some_and(|size| !is_wave_size(size)) {
                self.error(Code::Attribute, argument.span, "a wave's size is a power of two from 4 to 128");
            }
        }
    }

    pub(super) fn report_unknown_attribute(&mut self, name: Ident, shown: &str) {
        let near = nearest(shown, attribute_names());
        // Ignoring one of these would lose an entry point.
        let (code, outcome) = match near.as_deref() {
            Some("shader" | "numthreads") => (Code::Attribute, ""),
            _ => (Code::UnknownAttribute, "; it is ignored"),
        };
        self.error(code, name.span, format!("there is no attribute `[{shown}]`{outcome}")).suggest(near);
    }
}
