//! Enters declarations into scopes. Nothing about them is resolved yet.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::diagnostics::Report;
use crate::hir::types::{DeclRef, Type};
use crate::lang::Flags;
use crate::source::{Ident, Span, Symbol, index_type, sym};
use crate::syntax::ast::{self, Generics, ItemKind, Modifier, Modifiers};
use crate::syntax::modules::{LIBRARY, ModuleId};

index_type!(DeclId);

pub const LIBRARY_ROOT: DeclId = DeclId(0);
pub const GLSL_ROOT: DeclId = DeclId(1);
/// All users' modules share one root, so that namespaces merge; lookup filters by what a module imports.
pub const USER_ROOT: DeclId = DeclId(2);

#[derive(Clone, Copy, Debug)]
pub enum DeclKind<'a> {
    Namespace,
    Struct(&'a ast::Aggregate<'a>),
    Interface(&'a ast::Aggregate<'a>),
    Extension(&'a ast::Aggregate<'a>),
    AssociatedType(&'a ast::Aggregate<'a>),
    Alias(&'a ast::Aggregate<'a>),
    Enum(&'a ast::Enum<'a>),
    Case(&'a ast::Variable<'a>),
    GenericParam(&'a ast::GenericParam<'a>),
    /// An interface's `This`.
    This,
    Variable(&'a ast::Variable<'a>),
    /// The buffer that a `cbuffer` or a GLSL block declares.
    Block(&'a ast::Block<'a>),
    /// A member of a block that is named without it.
    BlockMember(DeclId),
    Function(&'a ast::Function<'a>),
    Property(&'a ast::Property<'a>),
    Using(ast::ExprRef<'a>),
    /// Modifiers that stand alone, such as GLSL's `layout(local_size_x = 8) in;`.
    Qualifiers,
}

#[derive(Debug)]
pub struct Decl<'a> {
    pub name: Ident,
    pub kind: DeclKind<'a>,
    /// A root is its own parent.
    pub parent: DeclId,
    pub module: ModuleId,
    pub modifiers: Modifiers<'a>,
    pub flags: Flags,
    pub is_parameter: bool,
    /// The generic parameters in scope inside it: the inherited, its own, and an interface's `This`.
    pub generics: &'a [DeclId],
    pub outer_generics: usize,
    pub clauses: &'a [ast::Where<'a>],
    pub children: Vec<DeclId>,
}

impl<'a> Decl<'a> {
    pub fn in_library(&self) -> bool {
        self.module == LIBRARY
    }

    pub fn own_generics(&self) -> &'a [DeclId] {
        &self.generics
            [self.outer_generics..self.generics.len() - usize::from(matches!(self.kind, DeclKind::Interface(_)))]
    }

    pub fn holds_members(&self) -> bool {
        matches!(self.kind, DeclKind::Struct(_) | DeclKind::Interface(_) | DeclKind::Extension(_) | DeclKind::Enum(_))
    }

    pub fn is_overloadable(&self) -> bool {
        matches!(self.kind, DeclKind::Function(_)) || self.name.name == sym::SUBSCRIPT
    }

    pub fn has_body(&self) -> bool {
        matches!(self.kind, DeclKind::Function(function) if function.body.is_some())
    }
}

impl<'a> Checker<'a> {
    /// Without the part that makes a hidden struct's name unique.
    pub fn name_of(&self, decl: DeclId) -> &str {
        let name = self.text(self[decl].name.name);
        match name.strip_suffix('>').and_then(|marked| marked.split_once('<')) {
            _ if name.is_empty() => "unnamed",
            Some(("", _)) => "unnamed",
            Some((start, _)) => start,
            None => name,
        }
    }

    pub fn ancestors(&self, decl: DeclId) -> impl Iterator<Item = DeclId> {
        std::iter::successors(Some(decl), |&inner| Some(self[inner].parent).filter(|&parent| parent != inner))
    }

    /// The declaration with its own parameters as arguments.
    pub fn identity(&mut self, decl: DeclId) -> DeclRef<'a> {
        let generics = &self[decl].generics[..self[decl].outer_generics + self[decl].own_generics().len()];
        DeclRef { decl, args: self.as_arguments(generics) }
    }

    pub fn as_arguments(&mut self, params: &[DeclId]) -> &'a [crate::hir::types::TypeId] {
        self.cx.arena.alloc_slice_fill_iter(params.iter().map(|&param| self.types.intern(Type::Param(param))))
    }

    /// The type, interface or extension that a member or an accessor belongs to.
    pub fn owner_of(&self, member: DeclId) -> Option<DeclId> {
        let parent = self[member].parent;
        let parent = if matches!(self[parent].kind, DeclKind::Property(_)) { self[parent].parent } else { parent };
        self[parent].holds_members().then_some(parent)
    }

    pub fn is_requirement(&self, member: DeclId) -> bool {
        self.owner_of(member).is_some_and(|owner| matches!(self[owner].kind, DeclKind::Interface(_)))
    }

    pub fn declare_modules(&mut self) {
        for root in [LIBRARY_ROOT, GLSL_ROOT, USER_ROOT] {
            self.add_decl(root, LIBRARY, Ident { name: sym::EMPTY, span: Span::default() }, DeclKind::Namespace, &[]);
        }
        for index in 0..self.modules.len() {
            let mut visible = FxHashSet::from_iter([LIBRARY, ModuleId(index as u32)]);
            let mut pending: Vec<_> = self.modules[index].imports.iter().map(|import| import.0).collect();
            while let Some(next) = pending.pop() {
                if visible.insert(next) {
                    pending.extend(
                        self.modules[next.index()].imports.iter().filter(|import| import.1).map(|import| import.0),
                    );
                }
            }
            self.visible.push(visible);
        }
        // A module's imports come before it, as they do in slangc's order of parameters.
        let mut declared = FxHashSet::default();
        for index in 1..self.modules.len() {
            self.declare_module(ModuleId(index as u32), &mut declared);
        }
    }

    fn declare_module(&mut self, module: ModuleId, declared: &mut FxHashSet<ModuleId>) {
        if declared.insert(module) {
            for item in self.modules[module.index()].items.clone() {
                self.declare(USER_ROOT, module, item.modifiers, &item.kind, item.span);
            }
            for (import, _) in self.modules[module.index()].imports.clone() {
                self.declare_module(import, declared);
            }
        }
    }

    /// Adds a declaration that no scope lists.
    pub fn add_decl(
        &mut self,
        parent: DeclId,
        module: ModuleId,
        name: Ident,
        kind: DeclKind<'a>,
        modifiers: Modifiers<'a>,
    ) -> DeclId {
        let generics = self.decls.get(parent.index()).map_or(&[][..], |parent| parent.generics);
        let flags = super::modifiers::flags_of(modifiers, &self.cx.names);
        let outer_generics = generics.len();
        self.decls.push(Decl {
            name,
            kind,
            parent,
            module,
            modifiers,
            flags,
            is_parameter: false,
            generics,
            outer_generics,
            clauses: &[],
            children: vec![],
        });
        DeclId(self.decls.len() as u32 - 1)
    }

    fn list(&mut self, scope: DeclId, decl: DeclId) {
        let name = self[decl].name.name;
        self.scopes.entry((scope, name)).or_default().push(decl);
        if matches!(self[scope].kind, DeclKind::Extension(_)) && !matches!(self[decl].kind, DeclKind::GenericParam(_)) {
            self.extension_members.entry(name).or_default().push(decl);
        }
    }

    fn add_member(
        &mut self,
        parent: DeclId,
        module: ModuleId,
        name: Ident,
        kind: DeclKind<'a>,
        modifiers: Modifiers<'a>,
    ) -> DeclId {
        let decl = self.add_decl(parent, module, name, kind, modifiers);
        self.decls[parent.index()].children.push(decl);
        self.list(parent, decl);
        decl
    }

    fn add_generics(&mut self, decl: DeclId, generics: Generics<'a>) {
        let Decl { module, modifiers, name, .. } = self[decl];
        let prefixed =
            modifiers.iter().flat_map(|modifier| if let Modifier::Generic(params) = *modifier { params } else { &[] });
        let mut all = self[decl].generics.to_vec();
        for param in prefixed.chain(generics.params) {
            all.push(self.add_decl(decl, module, param.name, DeclKind::GenericParam(param), &[]));
            self.list(decl, all[all.len() - 1]);
        }
        if matches!(self[decl].kind, DeclKind::Interface(_)) {
            all.push(self.add_decl(decl, module, Ident { name: sym::THIS_TYPE, ..name }, DeclKind::This, &[]));
        }
        self.decls[decl.index()].generics = self.slice(&all);
        self.decls[decl.index()].clauses = generics.clauses;
    }

    fn declare_members(&mut self, parent: DeclId, module: ModuleId, members: &'a [ast::Item<'a>]) {
        self.nested(self[parent].name.span, |this| {
            for member in members {
                this.declare(parent, module, member.modifiers, &member.kind, member.span);
            }
        });
    }

    pub fn declare(
        &mut self,
        parent: DeclId,
        module: ModuleId,
        modifiers: Modifiers<'a>,
        item: &'a ItemKind<'a>,
        span: Span,
    ) {
        let unnamed = Ident { name: sym::EMPTY, span };
        let (name, kind, generics, members) = match *item {
            ItemKind::Struct(it) if it.target.is_some() => (it.name, DeclKind::Alias(it), it.generics, None),
            ItemKind::Struct(it) => (it.name, DeclKind::Struct(it), it.generics, it.members),
            ItemKind::Interface(it) => (it.name, DeclKind::Interface(it), it.generics, it.members),
            ItemKind::Extension(it) => (it.name, DeclKind::Extension(it), it.generics, it.members),
            ItemKind::AssociatedType(it) => (it.name, DeclKind::AssociatedType(it), it.generics, None),
            ItemKind::Alias(it) => (it.name, DeclKind::Alias(it), it.generics, None),
            ItemKind::Enum(it) => (it.name, DeclKind::Enum(it), it.generics, None),
            ItemKind::Function(it) => (it.name, DeclKind::Function(it), it.generics, None),
            ItemKind::Property(it) => {
                (it.signature.name, DeclKind::Property(it), it.signature.generics, Some(it.accessors))
            }
            ItemKind::Using(path) => (unnamed, DeclKind::Using(path), Generics::default(), None),
            ItemKind::Empty if !modifiers.is_empty() => (unnamed, DeclKind::Qualifiers, Generics::default(), None),
            ItemKind::Block(block) if block.keyword.is_none() && self.declare_glsl_block(module, modifiers, block) => {
                return;
            }
            ItemKind::Variables(variables) => {
                return variables
                    .iter()
                    .for_each(|it| _ = self.add_member(parent, module, it.name, DeclKind::Variable(it), modifiers));
            }
            ItemKind::Block(block) => return self.declare_block(parent, module, modifiers, block),
            ItemKind::Namespace(name, members) => return self.declare_namespace(parent, module, name, members),
            ItemKind::Group(items) => return self.declare_group(parent, module, modifiers, items, span),
            ItemKind::ModuleLine(keyword)
                if parent != USER_ROOT && !matches!(self[parent].kind, DeclKind::Namespace) =>
            {
                let message = format!("`{}` belongs at the top level of a file", self.text(keyword.name));
                self.error(crate::diagnostics::Code::Declaration, keyword.span, message);
                return;
            }
            ItemKind::ModuleLine(_) | ItemKind::Empty | ItemKind::Error => return,
        };
        let decl = self.add_member(parent, module, name, kind, modifiers);
        self.add_generics(decl, generics);
        self.declare_members(decl, module, members.unwrap_or_default());
        match kind {
            DeclKind::Extension(extension) if !extension.bases.is_empty() => self.conforming_extensions.push(decl),
            DeclKind::Alias(_) if module != LIBRARY => drop(self.aliases.insert(name.name)),
            DeclKind::AssociatedType(_) => self.constrained_associated_types |= !generics.clauses.is_empty(),
            DeclKind::Enum(enumeration) => self.declare_cases(decl, enumeration),
            DeclKind::Using(_) => self.usings.entry(parent).or_default().push(decl),
            DeclKind::Function(_) if module != LIBRARY => {
                self.user_operators |= self.text(name.name).starts_with("operator")
            }
            _ => {}
        }
    }

    fn declare_group(
        &mut self,
        parent: DeclId,
        module: ModuleId,
        modifiers: Modifiers<'a>,
        items: &'a [ItemKind<'a>],
        span: Span,
    ) {
        let visibility = |modifier: &&Modifier<'a>| {
            super::modifiers::flags_of(&[**modifier], &self.cx.names).intersects(Flags::VISIBILITY)
        };
        let shared = self.slice(&modifiers.iter().filter(visibility).copied().collect::<Vec<_>>());
        for (index, item) in items.iter().enumerate() {
            self.declare(parent, module, if index + 1 == items.len() { modifiers } else { shared }, item, span);
        }
    }

    fn declare_cases(&mut self, decl: DeclId, enumeration: &'a ast::Enum<'a>) {
        let Decl { module, parent, .. } = self[decl];
        let anonymous = self.text(enumeration.name.name).starts_with('<');
        let by_default = self.cx.options.unscoped_enums && !enumeration.is_class && module != LIBRARY;
        let unscoped = anonymous || by_default || self.has_attribute(decl, "UnscopedEnum");
        for case in enumeration.cases {
            let case = self.add_member(decl, module, case.name, DeclKind::Case(case), &[]);
            if unscoped {
                self.list(parent, case);
            }
        }
    }

    fn declare_namespace(&mut self, parent: DeclId, module: ModuleId, name: Ident, members: &'a [ast::Item<'a>]) {
        if !matches!(self[parent].kind, DeclKind::Namespace) {
            self.error(
                crate::diagnostics::Code::Declaration,
                name.span,
                "a namespace belongs at the top level or in another namespace",
            );
            return;
        }
        let known =
            self.listed(parent, name.name).iter().copied().find(|&decl| matches!(self[decl].kind, DeclKind::Namespace));
        let namespace = known.unwrap_or_else(|| self.add_member(parent, module, name, DeclKind::Namespace, &[]));
        self.declare_members(namespace, module, members);
    }

    fn declare_block(&mut self, parent: DeclId, module: ModuleId, modifiers: Modifiers<'a>, block: &'a ast::Block<'a>) {
        if let Some(keyword) = block.keyword.filter(|keyword| self.text(keyword.name) == "tbuffer") {
            self.cx.reports.push(Report::unsupported(keyword.span, "`tbuffer`"));
        }
        let contents = self.add_member(parent, module, block.contents.name, DeclKind::Struct(block.contents), &[]);
        self.decls[contents.index()].flags |= Flags::PUBLIC;
        self.declare_members(contents, module, block.contents.members.unwrap_or_default());
        let buffer = self.add_decl(parent, module, block.instance.name, DeclKind::Block(block), modifiers);
        self.decls[parent.index()].children.push(buffer);
        if !block.transparent {
            return self.list(parent, buffer);
        }
        for member in self[contents].children.clone() {
            match self[member].kind {
                DeclKind::Variable(_) if !self[member].flags.contains(Flags::STATIC) => {
                    let alias = self.add_decl(parent, module, self[member].name, DeclKind::BlockMember(buffer), &[]);
                    self.decls[alias.index()].flags = (self[member].flags | self[buffer].flags) & Flags::VISIBILITY;
                    self.list(parent, alias);
                }
                _ => self.list(parent, member),
            }
        }
    }

    pub fn listed(&self, scope: DeclId, name: Symbol) -> &[DeclId] {
        self.scopes.get(&(scope, name)).map_or(&[], |found| found)
    }
}
