//! Finds what an unqualified name means, loading library declarations as they are named.

use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::dialects::glsl;
use crate::check::items::declare::{DeclId, DeclKind, GLSL_ROOT, LIBRARY_ROOT, USER_ROOT};
use crate::diagnostics::{Code, nearest};
use crate::hir::tree::ExprKind;
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::{Constant, Flags, Scalar};
use crate::source::{Ident, Symbol, sym};
use crate::syntax::library;
use crate::syntax::modules::LIBRARY;

/// Each is a search through every name in scope.
const MOST_SUGGESTIONS: usize = 20;

/// A declaration that a lookup found, with arguments for the generics around it but not its own.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub target: DeclRef<'a>,
    /// Among equally good overloads the nearest wins.
    pub distance: u32,
}

pub type Candidates<'a> = SmallVec<[Found<'a>; 4]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    Internal,
    Public,
}

impl<'a> Checker<'a> {
    pub fn load_library(&mut self, root: DeclId, key: &str) {
        for entry in &library::entries()[library::find(key)] {
            let parent = entry.extension().map_or(root, |extension| self.library_extension(extension, entry));
            for item in entry.parse(&mut self.cx) {
                self.declare(parent, LIBRARY, item.modifiers, &item.kind, item.span);
            }
        }
    }

    /// It is declared once, and gains its members as they are named.
    fn library_extension(&mut self, key: (u16, u32), entry: &library::Entry) -> DeclId {
        self.library_extensions.get(&key).copied().unwrap_or_else(|| {
            let decl = DeclId(self.decls.len() as u32);
            for item in entry.parse_extension(&mut self.cx) {
                self.declare(LIBRARY_ROOT, LIBRARY, item.modifiers, &item.kind, item.span);
            }
            *self.library_extensions.entry(key).or_insert(decl)
        })
    }

    fn load_name(&mut self, root: DeclId, name: Symbol) {
        if self.loaded.insert((name, Symbol(u32::MAX - root.0))) {
            self.load_library(root, &format!("{}{}", if root == GLSL_ROOT { "~" } else { "" }, self.text(name)));
        }
    }

    /// The declarations of that name in the library. The compiler only asks for names that are there.
    pub fn library_decls(&mut self, name: &str) -> Candidates<'a> {
        let name = self.cx.names.intern(name);
        self.load_name(LIBRARY_ROOT, name);
        self.listed(LIBRARY_ROOT, name)
            .iter()
            .map(|&decl| Found { target: DeclRef::plain(decl), distance: 0 })
            .collect()
    }

    pub fn library_type(&mut self, name: &str, args: &[TypeId]) -> TypeId {
        let target = self.library_decls(name).first().unwrap_or_else(|| panic!("the library declares `{name}`")).target;
        self.instantiate_type(target, args, self[target.decl].name.span)
    }

    pub fn language_version(&self) -> u32 {
        self.modules[self.frame.module.index()].settings.language_version
    }

    pub fn visibility(&self, decl: DeclId) -> Visibility {
        let declared = &self[decl];
        let module = &self.modules[declared.module.index()];
        let inherits = matches!(declared.kind, DeclKind::Case(_) | DeclKind::GenericParam(_))
            || matches!(self[declared.parent].kind, DeclKind::Interface(_) | DeclKind::Property(_));
        match declared.flags & Flags::VISIBILITY {
            Flags::PUBLIC => Visibility::Public,
            Flags::PRIVATE => Visibility::Private,
            Flags::INTERNAL => Visibility::Internal,
            _ if inherits => self.visibility(declared.parent),
            _ if matches!(declared.kind, DeclKind::Namespace) => Visibility::Public,
            _ if module.named || module.settings.language_version >= 2025 => Visibility::Internal,
            _ => Visibility::Public,
        }
    }

    pub fn is_public(&self, decl: DeclId) -> bool {
        self.visibility(decl) == Visibility::Public
    }

    /// Runs `work` as generated code, which sees every member.
    pub fn unrestricted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.within(USER_ROOT, |this| {
            this.frame.synthetic = true;
            work(this)
        })
    }

    pub fn can_access(&mut self, decl: DeclId) -> bool {
        match self.visibility(decl) {
            _ if self.frame.synthetic => true,
            Visibility::Public => true,
            Visibility::Internal => self[decl].module == self.frame.module,
            Visibility::Private => {
                let Some(owner) = self.owner_of(decl) else { return self[decl].module == self.frame.module };
                let head = |this: &mut Self, holder| {
                    let ty = this.this_type(holder);
                    this.types.as_named(ty).map(|target| target.decl)
                };
                let holders: Vec<_> =
                    self.ancestors(self.frame.scope).filter(|&scope| self[scope].holds_members()).collect();
                holders.into_iter().any(|holder| holder == owner || head(self, holder) == head(self, owner))
            }
        }
    }

    pub fn require_access(&mut self, decl: DeclId, name: Ident) {
        if !self.can_access(decl) {
            let (word, place) = match self.visibility(decl) {
                Visibility::Private => ("private", "its type"),
                _ => ("internal", "its module"),
            };
            let (message, declared) = (format!("`{}` is {word} to {place}", self.name_of(decl)), self[decl].name.span);
            self.error(Code::Visibility, name.span, message)
                .label(declared, "declared here; mark it `public` to use it elsewhere");
        }
    }

    fn is_imported(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Namespace)
            || self.visible[self.frame.module.index()].contains(&self[decl].module)
    }

    /// An `extern` declaration stands for the `export` of the same name, if any module has one.
    fn link(&self, decl: DeclId) -> DeclId {
        if !self[decl].flags.contains(Flags::EXTERN) || self[decl].is_overloadable() {
            return decl;
        }
        let same_name = self.listed(self[decl].parent, self[decl].name.name).iter();
        same_name.copied().find(|&other| self[other].flags.contains(Flags::EXPORT)).unwrap_or(decl)
    }

    /// What a namespace or a function itself declares under that name, the current module's first.
    pub fn lookup_in(&mut self, scope: DeclId, name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        if scope == LIBRARY_ROOT || scope == GLSL_ROOT {
            self.load_name(scope, name);
        }
        for index in 0..self.listed(scope, name).len() {
            let decl = self.listed(scope, name)[index];
            let is_parameter = matches!(self[decl].kind, DeclKind::GenericParam(_));
            if self.is_imported(decl) && (is_parameter || !self[scope].holds_members()) {
                let foreign = u32::from(self[decl].module != self.frame.module);
                let hidden = if foreign == 1 && !self.can_access(decl) { 1000 } else { 0 };
                let args = self.as_arguments(self[scope].generics);
                found.push(Found {
                    target: DeclRef { decl: self.link(decl), args },
                    distance: distance + foreign + hidden,
                });
            }
        }
    }

    pub fn lookup_in_namespace(&mut self, scope: DeclId, name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        self.lookup_in(scope, name, distance, found);
        let usings = self.usings.get(&scope).cloned().unwrap_or_default();
        // What a `using` names is sought through its neighbours only if need be, or each would wait on the next.
        if !found.is_empty() && usings.iter().any(|using| self.memos.types.get(using) == Some(&None)) {
            return;
        }
        for using in usings {
            if self[using].module == self.frame.module
                && let Some(namespace) = self.used_namespace(using)
            {
                // As in slangc, of two namespaces in use the outer one wins.
                let nesting = self.ancestors(namespace).skip(1).take(8).count() as u32;
                self.lookup_in(namespace, name, distance + nesting, found);
            }
        }
    }

    /// While one `using` is being resolved, it adds nothing to lookups.
    pub fn used_namespace(&mut self, using: DeclId) -> Option<DeclId> {
        let DeclKind::Using(path) = self[using].kind else { return None };
        if self.memos.types.get(&using) == Some(&None) {
            return None;
        }
        let ty = self.memoized(
            |memos| &mut memos.types,
            using,
            |this| match this.term(path) {
                Term::Namespace(namespace) => this.types.intern(Type::Named(DeclRef::plain(namespace))),
                Term::Value(value) if value.ty == TypeId::ERROR => TypeId::ERROR,
                _ => this.fail(Code::WrongKind, path.span, "`using` needs a namespace").ty,
            },
        )?;
        self.types.as_named(ty).map(|target| target.decl)
    }

    /// Functions gather from all the scopes, up to the first declaration that isn't one.
    pub fn lookup(&mut self, start: DeclId, name: Symbol) -> Candidates<'a> {
        let mut scopes: SmallVec<[DeclId; 8]> = self.ancestors(start).collect();
        let module = &self.modules[self.frame.module.index()];
        if scopes.last() == Some(&USER_ROOT) && (module.settings.glsl || module.imports_glsl) {
            scopes.push(GLSL_ROOT);
        }
        if scopes.last() != Some(&LIBRARY_ROOT) {
            scopes.push(LIBRARY_ROOT);
        }
        let mut found = Candidates::new();
        for (depth, scope) in scopes.into_iter().enumerate() {
            if scope == LIBRARY_ROOT
                && !found.is_empty()
                && self.dialect().is_glsl
                && !glsl::is_shared_function(self.text(name))
                && found.iter().all(|it| !self[it.target.decl].in_library())
            {
                break;
            }
            let distance = 16 * depth as u32;
            self.lookup_in_namespace(scope, name, distance, &mut found);
            // An extension's target and a type's bases can't name the members that depend on them.
            let in_header = self.memos.types.get(&scope) == Some(&None) || self.memos.bases.get(&scope) == Some(&None);
            if self[scope].holds_members()
                && !(in_header && scope == start)
                && !(matches!(self[start].kind, DeclKind::GenericParam(_)) && self[start].parent == scope)
                && found.iter().all(|it| self[it.target.decl].is_overloadable())
            {
                let ty = self.this_type(scope);
                found.extend(
                    self.lookup_member(ty, name).into_iter().map(|it| Found { distance: it.distance + distance, ..it }),
                );
            }
            // In `Foo Foo;` or `typedef Foo Foo;`, the type is one from further out.
            found.retain(|it| it.target.decl != start || self.memos.types.get(&start) != Some(&None));
            if found.iter().any(|it| !self[it.target.decl].is_overloadable() && it.distance < 1000) {
                break;
            }
        }
        found
    }

    fn builtin_type(&mut self, name: Symbol) -> Option<TypeId> {
        if let Some(&known) = self.memos.builtin_types.get(&name) {
            return known;
        }
        let parts = library::numeric_type_name(self.text(name))
            .and_then(|(scalar, rows, columns)| Some((Scalar::from_name(scalar)?, rows, columns)));
        let ty = parts.map(|(scalar, rows, columns)| {
            let [rows, columns] = [rows, columns].map(|size| size.map(|size| self.types.integer(size.into())));
            self.types.intern(match (rows, columns) {
                (Some(rows), Some(columns)) => Type::Matrix(TypeId::scalar(scalar), rows, columns),
                (Some(count), _) => Type::Vector(TypeId::scalar(scalar), count),
                _ => Type::Scalar(scalar),
            })
        });
        self.memos.builtin_types.insert(name, ty);
        ty
    }

    pub fn name(&mut self, name: Ident, scope: DeclId) -> Term<'a> {
        self.record_completions(None, name);
        if scope == self.frame.scope
            && let Some(term) = self.local_term(name)
        {
            self.record_local(name);
            return term;
        }
        let user_declared = !self.listed(USER_ROOT, name.name).is_empty();
        if !user_declared && let Some(ty) = self.builtin_type(name.name) {
            return Term::Type(ty);
        }
        let mut found = self.lookup(scope, name.name);
        if self.dialect().overloads_in_order {
            let is_later = |it: &Found<'a>| {
                self[it.target.decl].module == self.frame.module
                    && self[it.target.decl].is_overloadable()
                    && it.target.decl > scope
            };
            if !found.iter().all(is_later) {
                found.retain(|it| !is_later(it));
            }
        }
        if !found.is_empty() {
            return self.found_term(found, None, name);
        }
        let value = |kind, ty| Term::Value(self.node(kind, ty, name.span));
        match name.name {
            sym::TRUE | sym::FALSE => {
                value(ExprKind::Constant(Constant::from_bool(name.name == sym::TRUE)), TypeId::BOOL)
            }
            sym::NULLPTR => value(ExprKind::Zero, TypeId::NULL_POINTER),
            sym::VOID => Term::Type(TypeId::VOID),
            sym::THIS => Term::Value(self.fail(
                Code::UnknownName,
                name.span,
                "`this` exists only in a member that isn't `static`",
            )),
            sym::THIS_TYPE if let Some(owner) = self.enclosing_type(scope) => Term::Type(self.this_type(owner)),
            _ if matches!(self.text(name.name), "string" | "String" | "NativeString") => Term::Type(TypeId::STRING),
            _ if let Some(ty) = self.builtin_type(name.name) => Term::Type(ty),
            _ if library::type_facts(self.text(name.name)).1 => Term::BuiltinGeneric(name),
            _ => self.unknown_name(name),
        }
    }

    fn enclosing_type(&self, scope: DeclId) -> Option<DeclId> {
        self.ancestors(scope).find(|&it| self[it].holds_members())
    }

    fn unknown_name(&mut self, name: Ident) -> Term<'a> {
        let text = self.text(name.name).to_owned();
        if self.cx.skipped_names.contains(&name.name) || !self.frame.unknown_names.insert(name.name) {
            return Term::Value(self.broken(name.span));
        }
        if let Some(feature) = later_feature(&text) {
            return Term::Value(self.unsupported(name.span, feature));
        }
        let elsewhere =
            self.listed(USER_ROOT, name.name).first().map(|&decl| self.modules[self[decl].module.index()].path.clone());
        let suggestion = glsl::slang_spelling(&text).filter(|_| !self.dialect().is_glsl).or_else(|| {
            (self.cx.reports.error_count() < MOST_SUGGESTIONS).then(|| nearest(&text, self.names_in_scope()))?
        });
        let report = self.error(Code::UnknownName, name.span, format!("`{text}` is not declared"));
        match elsewhere.as_ref().and_then(|path| path.file_stem()) {
            Some(module) => report
                .note(format!("it is in another module: add `import {};`", module.to_string_lossy().replace('-', "_"))),
            None => report.suggest(suggestion),
        };
        Term::Value(self.broken(name.span))
    }

    /// For suggestions.
    pub fn names_in_scope(&self) -> Vec<String> {
        let scopes: Vec<_> = self.ancestors(self.frame.scope).collect();
        let declared =
            self.scopes.iter().filter(|((scope, _), decls)| scopes.contains(scope) && self.is_imported(decls[0]));
        let declared = declared.map(|((_, name), _)| *name).chain(self.frame.local_names()).map(|name| self.text(name));
        let library = library::entries()
            .iter()
            .filter_map(|entry| if self.dialect().is_glsl { entry.key().strip_prefix('~') } else { Some(entry.key()) });
        let numeric = Scalar::ALL
            .into_iter()
            .flat_map(|scalar| ["", "2", "3", "4", "3x3", "4x4"].map(|size| format!("{}{size}", scalar.name())));
        let spellable =
            |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('<') && !name.starts_with("operator");
        declared.chain(library).filter(spellable).map(str::to_owned).chain(numeric).collect()
    }
}

pub fn later_feature(name: &str) -> Option<String> {
    let feature = match name {
        "fwd_diff"
        | "bwd_diff"
        | "__fwd_diff"
        | "__bwd_diff"
        | "DifferentialPair"
        | "diffPair"
        | "DifferentialPtrPair" => "automatic differentiation",
        "linalg" => "cooperative vectors and matrices",
        _ if name.starts_with("Coop") || name.starts_with("coop") => "cooperative vectors and matrices",
        "Ref" => "reference types",
        "BFloat16" | "FloatE4M3" | "FloatE5M2" => "small float types",
        "Differential" | "dzero" | "dadd" | "dmul" | "detach" => "automatic differentiation",
        "atomic_uint" => "atomic counters",
        "subroutine" => "subroutines",
        "gl_DepthRange" | "gl_NumSamples" | "gl_FragColor" | "gl_FragData" => "OpenGL state",
        "vk" => "HLSL's `vk` namespace",
        "abort" => "stopping a dispatch",
        "TextureBuffer" => "texture buffers",
        _ if name.starts_with("RasterizerOrdered") => "rasterizer-ordered resources",

        "each" | "expand" => "variadic generics",
        _ => return None,
    };
    Some(format!("`{name}` ({feature})"))
}
