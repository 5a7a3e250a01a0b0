//! Enters declarations into scopes. Nothing about them is resolved yet.

use super::modifiers::{flags_of, marks_of, written_attributes};
use crate::check::Checker;
use crate::check::dialects::hlsl::templates::Template;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{
    Builtin, BuiltinType, Callable, Decl, DeclId, DeclKind, GLSL_LIBRARY, HLSL_LIBRARY, Intrinsic, Key, Known, LIBRARY,
    Scope, Variable, builtin_conformance,
};
use crate::lang::words::{Attr, Marks};
use crate::lang::{Flags, Math, PackOp};
use crate::source::{Ident, Span, Symbol, sym};
use crate::syntax::ast::{self, ExprKind, Generics, ItemKind, Modifier, Modifiers};
use crate::syntax::builtin_types;

/// The syntax of one of the module's own declarations.
#[derive(Clone, Copy, Debug)]
pub enum Written<'a> {
    /// It is imported or generated, or its name says all.
    Nothing,
    /// A struct, an interface, an extension, an associated type or an alias.
    Aggregate(&'a ast::Aggregate<'a>),
    Enum(&'a ast::Enum<'a>),
    Case(&'a ast::Variable<'a>),
    GenericParam(&'a ast::GenericParam<'a>),
    Variable(&'a ast::Variable<'a>),
    Block(&'a ast::Block<'a>),
    Function(&'a ast::Function<'a>),
    Property(&'a ast::Property<'a>),
    Using(ast::ExprRef<'a>),
    Template(&'a Template<'a>),
}

pub struct Draft<'a> {
    written: Written<'a>,
    modifiers: Modifiers<'a>,
    pub clauses: &'a [ast::Where<'a>],
    /// They go into the declaration when there are no more.
    children: Vec<DeclId>,
}

/// A declaration about to be entered.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: Ident,
    pub kind: DeclKind,
    pub written: Written<'a>,
    pub modifiers: Modifiers<'a>,
}

impl<'a> Entry<'a> {
    pub fn generated(name: Ident, kind: DeclKind) -> Self {
        Entry { name, kind, written: Written::Nothing, modifiers: &[] }
    }

    pub fn variable(variable: &'a ast::Variable<'a>, modifiers: Modifiers<'a>, is_parameter: bool) -> Self {
        let facts = Variable { is_parameter, has_value: variable.value.is_some(), is_immutable: variable.immutable };
        Entry { name: variable.name, kind: DeclKind::Variable(facts), written: Written::Variable(variable), modifiers }
    }

    pub fn function(function: &'a ast::Function<'a>, modifiers: Modifiers<'a>) -> Self {
        let kind = DeclKind::Function(callable(function));
        Entry { name: function.name, kind, written: Written::Function(function), modifiers }
    }
}

fn callable(function: &ast::Function<'_>) -> Callable {
    let required = function.params.iter().rposition(|param| param.variable.value.is_none()).map_or(0, |last| last + 1);
    let most_arguments = function.params.len() as u32;
    Callable { has_body: function.body.is_some(), fewest_arguments: required as u32, most_arguments }
}

impl<'a> Checker<'_, 'a> {
    pub fn draft(&self, decl: DeclId) -> Option<&Draft<'a>> {
        self.unit.drafts.get(decl.index as usize).filter(|_| self.is_own(decl))
    }

    pub fn written(&self, decl: DeclId) -> Written<'a> {
        self.draft(decl).map_or(Written::Nothing, |draft| draft.written)
    }

    pub fn modifiers(&self, decl: DeclId) -> Modifiers<'a> {
        self.draft(decl).map_or(&[], |draft| draft.modifiers)
    }

    /// The id that the next declaration will get.
    pub fn next_decl(&self) -> DeclId {
        DeclId { module: self.unit.id, index: self.unit.drafts.len() as u32 }
    }

    pub fn declare_module(&mut self) {
        let path = match self.unit.id {
            LIBRARY => sym::LIBRARY,
            GLSL_LIBRARY => sym::GLSL_LIBRARY,
            HLSL_LIBRARY => sym::HLSL_LIBRARY,
            _ => sym::EMPTY,
        };
        let root = self.root();
        self.add_decl(
            root,
            Entry::generated(Ident { name: sym::EMPTY, span: Span::default() }, DeclKind::Namespace { path }),
        );
        for item in self.unit.syntax.items.clone() {
            self.declare(root, item.modifiers, &item.kind, item.span);
        }
        for index in 0..self.next_decl().index {
            let decl = DeclId { index, ..root };
            if self[decl].is_namespace() {
                self.seal(decl);
            }
        }
        let module = &self.program[self.unit.id];
        let summaries = module.reach().iter().map(|&other| (module.sees(other), &self.program[other].summary));
        self.unit.sees_operators = summaries.clone().any(|(is_seen, it)| is_seen && it.declares_operators);
        self.unit.meets_constrained_types = summaries.clone().any(|(_, it)| it.constrains_associated_types);
    }

    /// Adds a declaration that no scope lists.
    pub fn add_decl(&mut self, parent: DeclId, entry: Entry<'a>) -> DeclId {
        let Entry { name, kind, written, modifiers } = entry;
        let generics = if self.unit.drafts.is_empty() { &[] } else { self[parent].generics };
        let is_named_by_compiler = parent == DeclId::root(LIBRARY);
        let decl = Decl {
            name,
            kind,
            parent,
            flags: flags_of(modifiers, &self.names),
            marks: marks_of(modifiers, &self.names),
            known: is_named_by_compiler.then(|| Known::from_name(self.text(name.name))).flatten(),
            intrinsic: self.intrinsic_of(entry),
            generics,
            outer_generics: generics.len(),
            has_clauses: false,
            children: &[],
        };
        self.unit.drafts.push(Draft { written, modifiers, clauses: &[], children: Vec::new() });
        self.program.declare(decl)
    }

    /// Gives a declaration the syntax of its definition. It keeps its modifiers.
    pub fn redeclare(&mut self, decl: DeclId, entry: Entry<'a>) {
        if matches!(self[decl].kind, DeclKind::Variable(it) if !it.has_value)
            && self[decl].flags.contains(Flags::STATIC)
        {
            self.program.amend(decl).kind = entry.kind;
            self.unit.drafts[decl.index as usize].written = entry.written;
        } else {
            let first = self[decl].name.span;
            self.error(
                Code::Redefinition,
                entry.name.span,
                "only a `static` member without a value can be defined outside",
            )
            .label(first, "declared here");
        }
    }

    fn intrinsic_of(&mut self, entry: Entry<'a>) -> Option<Intrinsic> {
        let written = self.root().in_library().then(|| written_attributes(entry.modifiers, &self.names))?;
        let written = written.into_iter().find(|it| matches!(it.meaning, Some(Attr::Builtin | Attr::Math)))?;
        let ExprKind::String(name) = written.arguments.first()?.kind else { return None };
        let intrinsic = match entry.kind {
            DeclKind::Struct { .. } => BuiltinType::from_name(name).map(Intrinsic::Type),
            _ if written.meaning == Some(Attr::Math) => Math::from_name(name).map(Intrinsic::Math),
            _ => Builtin::from_name(name).map(Intrinsic::Function),
        };
        if intrinsic.is_none() {
            self.error(Code::Attribute, written.name.span, format!("the compiler has no built-in `{name}`"));
        }
        intrinsic
    }

    fn list_under(&mut self, scope: Scope, name: Symbol, decl: DeclId) {
        self.unit.listed.entry(Key { scope, name }).or_default().push(decl);
    }

    pub fn list(&mut self, scope: DeclId, decl: DeclId) {
        let name = self[decl].name.name;
        self.list_under(self.scope_of(scope), name, decl);
        let is_member = !matches!(self[decl].kind, DeclKind::GenericParam { .. }) && name != sym::EMPTY;
        if is_member && matches!(self[scope].kind, DeclKind::Extension) {
            self.list_under(Scope::Extending(sym::EMPTY), name, decl);
        }
    }

    fn add_child(&mut self, parent: DeclId, entry: Entry<'a>) -> DeclId {
        let decl = self.add_decl(parent, entry);
        self.unit.drafts[parent.index as usize].children.push(decl);
        decl
    }

    fn add_member(&mut self, parent: DeclId, entry: Entry<'a>) -> DeclId {
        let decl = self.add_child(parent, entry);
        self.list(parent, decl);
        decl
    }

    pub fn seal(&mut self, decl: DeclId) {
        let children = std::mem::take(&mut self.unit.drafts[decl.index as usize].children);
        self.program.amend(decl).children = self.slice(&children);
    }

    fn add_generics(&mut self, decl: DeclId, generics: Generics<'a>) {
        let prefix = |modifier: &Modifier<'a>| if let Modifier::Generic(params) = *modifier { params } else { &[] };
        let mut all = self[decl].generics.to_vec();
        for param in self.modifiers(decl).iter().flat_map(prefix).chain(generics.params) {
            let entry = Entry::generated(
                param.name,
                DeclKind::GenericParam { is_value: param.is_value, is_pack: param.is_pack },
            );
            let param = self.add_decl(decl, Entry { written: Written::GenericParam(param), ..entry });
            self.list(decl, param);
            all.push(param);
        }
        if matches!(self[decl].kind, DeclKind::Interface) {
            all.push(
                self.add_decl(
                    decl,
                    Entry::generated(Ident { name: sym::THIS_TYPE, ..self[decl].name }, DeclKind::This),
                ),
            );
        }
        self.program.amend(decl).generics = self.slice(&all);
        self.program.amend(decl).has_clauses = !generics.clauses.is_empty();
        self.unit.drafts[decl.index as usize].clauses = generics.clauses;
    }

    pub fn declare_members(&mut self, parent: DeclId, members: &'a [ast::Item<'a>]) {
        self.nested(self[parent].name.span, |this| {
            members.iter().for_each(|member| this.declare(parent, member.modifiers, &member.kind, member.span));
        });
    }

    fn declare_whole(
        &mut self,
        parent: DeclId,
        entry: Entry<'a>,
        generics: Generics<'a>,
        members: &'a [ast::Item<'a>],
    ) -> DeclId {
        let decl = self.add_member(parent, entry);
        self.add_generics(decl, generics);
        if !members.is_empty() {
            self.declare_members(decl, members);
            self.seal(decl);
        }
        decl
    }

    pub fn declare(&mut self, parent: DeclId, modifiers: Modifiers<'a>, item: &'a ItemKind<'a>, span: Span) {
        if self.dialect().has_templates && self.declare_as_cpp(parent, modifiers, item, span) {
            return;
        }
        let unnamed = |kind, written| Entry { name: Ident { name: sym::EMPTY, span }, kind, written, modifiers };
        let mut aggregate = |kind, syntax| self.declare_aggregate(parent, modifiers, kind, syntax);
        match *item {
            ItemKind::Struct(it) if it.target.is_some() => aggregate(DeclKind::Alias, it),
            ItemKind::Struct(it) => aggregate(DeclKind::Struct { is_defined: it.members.is_some() }, it),
            ItemKind::Interface(it) => aggregate(DeclKind::Interface, it),
            ItemKind::Extension(it) => aggregate(DeclKind::Extension, it),
            ItemKind::AssociatedType(it) => aggregate(DeclKind::AssociatedType, it),
            ItemKind::Alias(it) => aggregate(DeclKind::Alias, it),
            ItemKind::Enum(it) => self.declare_enum(parent, modifiers, it),
            ItemKind::Function(it) => self.declare_function(parent, modifiers, it),
            ItemKind::Property(it) => {
                let kind = DeclKind::Property(callable(&it.signature));
                let entry = Entry { name: it.signature.name, kind, written: Written::Property(it), modifiers };
                let decl = self.declare_whole(parent, entry, it.signature.generics, it.accessors);
                self.open_arity(decl, &it.signature);
            }
            ItemKind::Variables(variables) => {
                for variable in variables {
                    let decl = self.add_member(parent, Entry::variable(variable, modifiers, false));
                    if self.dialect().loose_statics
                        && self[parent].is_namespace()
                        && !self[decl].flags.contains(Flags::STATIC)
                    {
                        self.program.amend(decl).flags -= Flags::CONST;
                    }
                }
            }
            ItemKind::Using(path) => {
                let using = self.add_child(parent, unnamed(DeclKind::Using, Written::Using(path)));
                self.unit.usings.entry(parent).or_default().push(using);
            }
            ItemKind::Empty if !modifiers.is_empty() => {
                let qualifiers = self.add_child(parent, unnamed(DeclKind::Qualifiers, Written::Nothing));
                self.unit.defaults.push(qualifiers);
            }
            ItemKind::Block(block) if block.keyword.is_none() && self.declare_glsl_block(modifiers, block) => {}
            ItemKind::Block(block) => self.declare_block(parent, modifiers, block),
            ItemKind::Namespace(name, members) => self.declare_namespace(parent, name, members),
            ItemKind::Group(items) => self.declare_group(parent, modifiers, items, span),
            ItemKind::GlobalGeneric(keyword, it) => self.declare_global_generic(parent, modifiers, keyword, it),
            ItemKind::ModuleLine(keyword) if !self.can_hold_line(parent, keyword) => {
                let message = format!("`{}` belongs at the top level of a file", self.text(keyword.name));
                self.error(Code::Declaration, keyword.span, message);
            }
            ItemKind::Requalified(names) if !parent.is_root() => {
                self.error(Code::Declaration, names[0].span, "a member needs a type");
            }
            ItemKind::ModuleLine(_) | ItemKind::Requalified(_) | ItemKind::Empty | ItemKind::Error => {}
        }
    }

    fn can_hold_line(&self, scope: DeclId, keyword: Ident) -> bool {
        let names_the_file = matches!(self.text(keyword.name), "module" | "implementing");
        if names_the_file { scope.is_root() } else { self[scope].is_namespace() }
    }

    fn declare_aggregate(
        &mut self,
        parent: DeclId,
        modifiers: Modifiers<'a>,
        kind: DeclKind,
        syntax: &'a ast::Aggregate<'a>,
    ) {
        let entry = Entry { name: syntax.name, kind, written: Written::Aggregate(syntax), modifiers };
        let decl = self.declare_whole(parent, entry, syntax.generics, syntax.members.unwrap_or_default());
        match kind {
            DeclKind::Extension => {
                self.list_under(Scope::Extending(sym::EMPTY), sym::EMPTY, decl);
                if syntax.bases.iter().any(|base| !self.holds_by_rule(syntax, base)) {
                    self.list_under(Scope::Conforming, sym::EMPTY, decl);
                }
            }
            DeclKind::AssociatedType if self[decl].has_clauses => {
                self.program.amend_summary().constrains_associated_types = true
            }
            DeclKind::Struct { .. }
                if self.has_attribute(decl, Attr::AttributeUsage) || self.name_of(decl).ends_with("Attribute") =>
            {
                self.list_under(Scope::Attributes, syntax.name.name, decl);
            }
            _ => {}
        }
    }

    /// It is an `extern` type or constant, which the options give its value.
    fn declare_global_generic(
        &mut self,
        parent: DeclId,
        modifiers: Modifiers<'a>,
        keyword: Ident,
        syntax: &'a ast::Aggregate<'a>,
    ) {
        let decl = self.next_decl();
        let mut flags = Flags::EXTERN | Flags::GLOBAL_GENERIC;
        if self.text(keyword.name) == "type_param" {
            self.declare_aggregate(parent, modifiers, DeclKind::Struct { is_defined: false }, syntax);
        } else {
            let ty = syntax.bases.first().copied();
            let variable = ast::Variable { name: syntax.name, ty, semantics: &[], value: None, immutable: false };
            self.add_member(parent, Entry::variable(self.arena.alloc(variable), modifiers, false));
            flags |= Flags::STATIC | Flags::CONST;
        }
        self.program.amend(decl).flags |= flags;
    }

    /// Where the library extends numbers or enums with such an interface, that only supplies the witnesses.
    fn holds_by_rule(&self, extension: &ast::Aggregate<'a>, base: ast::ExprRef<'a>) -> bool {
        let head = |ty: ast::ExprRef<'a>| match ty.kind {
            ExprKind::Name(name) | ExprKind::Generic(&ast::Expr { kind: ExprKind::Name(name), .. }, _) => Some(name),
            _ => None,
        };
        let Some((target, base)) = extension.target.and_then(head).zip(head(base)) else { return false };
        let is_builtin = builtin_types::facts(self.text(target)).is_type
            || extension.generics.params.iter().any(|it| it.name.name == target);
        self.root().in_library()
            && is_builtin
            && Known::from_name(self.text(base)).and_then(builtin_conformance).is_some()
    }

    fn declare_function(&mut self, parent: DeclId, modifiers: Modifiers<'a>, function: &'a ast::Function<'a>) {
        let decl = self.declare_whole(parent, Entry::function(function, modifiers), function.generics, &[]);
        self.open_arity(decl, function);
        if self[decl].marks != Marks::default()
            && self.written_attributes(decl).iter().any(|it| it.meaning.is_some_and(Attr::is_rule))
        {
            self.unit.rule_bearers.push(decl);
        }
        if !decl.in_library() && self.text(function.name.name).starts_with("operator") {
            self.program.amend_summary().declares_operators = true;
        }
    }

    /// A parameter whose type is a pack takes any number of arguments.
    fn open_arity(&mut self, decl: DeclId, function: &ast::Function<'a>) {
        let is_pack_named =
            |name| self[decl].generics.iter().any(|&it| self.is_pack_parameter(it) && self[it].name.name == name);
        let is_pack = |param: &ast::Param<'a>| match param.variable.ty.map(|ty| ty.kind) {
            Some(ExprKind::Name(name)) => is_pack_named(name),
            Some(ExprKind::PackQuery(word, _)) => {
                PackOp::from_keyword(self.text(word.name)).is_some_and(PackOp::gives_pack)
            }
            other => matches!(other, Some(ExprKind::Expand(_))),
        };
        let packs = function.params.iter().filter(|param| is_pack(param)).count() as u32;
        if let DeclKind::Function(callable) | DeclKind::Property(callable) = &mut self.program.amend(decl).kind
            && packs > 0
        {
            callable.fewest_arguments = callable.fewest_arguments.saturating_sub(packs);
            callable.most_arguments = u32::MAX;
        }
    }

    /// The modifiers go to the last declaration, and their visibility to all.
    fn declare_group(&mut self, parent: DeclId, modifiers: Modifiers<'a>, items: &'a [ItemKind<'a>], span: Span) {
        let is_visibility = |modifier: &Modifier<'a>| flags_of(&[*modifier], &self.names).intersects(Flags::VISIBILITY);
        let shared = self.slice(&modifiers.iter().copied().filter(is_visibility).collect::<Vec<_>>());
        for (index, item) in items.iter().enumerate() {
            self.declare(parent, if index + 1 == items.len() { modifiers } else { shared }, item, span);
        }
    }

    fn declare_enum(&mut self, parent: DeclId, modifiers: Modifiers<'a>, syntax: &'a ast::Enum<'a>) {
        let entry = Entry { name: syntax.name, kind: DeclKind::Enum, written: Written::Enum(syntax), modifiers };
        let decl = self.declare_whole(parent, entry, syntax.generics, &[]);
        let is_anonymous = self.text(syntax.name.name).starts_with('<');
        if is_anonymous
            || (self.cx.options.of_every_module.unscoped_enums
                || self.dialect().unscoped_enums && syntax.generics.params.is_empty())
                && !syntax.is_class
        {
            self.program.amend(decl).marks = self[decl].marks.with(Attr::UnscopedEnum);
        }
        for case in syntax.cases {
            let case = self.add_member(
                decl,
                Entry { written: Written::Case(case), ..Entry::generated(case.name, DeclKind::Case) },
            );
            if self.has_attribute(decl, Attr::UnscopedEnum) {
                self.list(parent, case);
            }
        }
        self.seal(decl);
    }

    fn declare_namespace(&mut self, parent: DeclId, name: Ident, members: &'a [ast::Item<'a>]) {
        let DeclKind::Namespace { path: outer } = self[parent].kind else {
            self.error(Code::Declaration, name.span, "a namespace belongs at the top level or in another namespace");
            return;
        };
        let namesakes = self.own_listed(Key { scope: Scope::Namespace(outer), name: name.name });
        let known = namesakes.iter().copied().find(|&decl| self[decl].is_namespace());
        let namespace = known.unwrap_or_else(|| {
            let inner = || self.names.intern(&format!("{}.{}", self.text(outer), self.text(name.name)));
            let path = if parent.is_root() { name.name } else { inner() };
            self.add_member(parent, Entry::generated(name, DeclKind::Namespace { path }))
        });
        self.record_namespace(name, namespace);
        self.declare_members(namespace, members);
    }

    fn declare_block(&mut self, parent: DeclId, modifiers: Modifiers<'a>, block: &'a ast::Block<'a>) {
        let contents = self.next_decl();
        self.declare_aggregate(parent, &[], DeclKind::Struct { is_defined: true }, block.contents);
        self.program.amend(contents).flags |= Flags::PUBLIC;
        let entry =
            Entry { name: block.instance.name, kind: DeclKind::Block, written: Written::Block(block), modifiers };
        let buffer = self.add_child(parent, entry);
        self.unit.blocks.insert(contents, buffer);
        if !block.transparent {
            return self.list(parent, buffer);
        }
        for &member in self[contents].children {
            if matches!(self[member].kind, DeclKind::Variable(_)) && !self[member].flags.contains(Flags::STATIC) {
                let alias = self.add_child(parent, Entry::generated(self[member].name, DeclKind::BlockMember(buffer)));
                self.program.amend(alias).flags = (self[member].flags | self[buffer].flags) & Flags::VISIBILITY;
                self.list(parent, alias);
            } else {
                self.list(parent, member);
            }
        }
    }
}
