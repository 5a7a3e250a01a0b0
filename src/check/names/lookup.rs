//! Finds what an unqualified name means, loading library declarations as they are named.

use smallvec::SmallVec;

use super::namesakes::{Namesakes, Sought};
use crate::check::Checker;
use crate::check::bodies::expressions::Term;
use crate::check::dialects::glsl;
use crate::check::items::declare::Written;
use crate::diagnostics::{Code, nearest};
use crate::hir::questions::*;
use crate::hir::{
    DeclId, DeclKind, DeclRef, ExprKind, GLSL_LIBRARY, HLSL_LIBRARY, Key, Known, LIBRARY, ModuleId, Scope, Type,
    TypeId, Visibility,
};
use crate::lang::{Constant, Flags, Language, Scalar};
use crate::source::{Ident, Symbol, sym};
use crate::syntax::{ast, builtin_types};

/// Each is a search through every name in scope.
const MOST_SUGGESTIONS: usize = 20;

/// What each scope on the way out adds to the distance. It is more than any distance within one.
pub const SCOPE_DISTANCE: u32 = 1 << 16;
/// What each base struct adds to a member's distance.
pub const BASE_DISTANCE: u32 = 4;
/// Added to the distance of what the module may not use, so that it is found last.
const INACCESSIBLE: u32 = 1 << 30;

/// A declaration that a lookup found, with arguments for the generics around it but not its own.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub target: DeclRef<'a>,
    /// Among equally good overloads the nearest wins.
    pub distance: u32,
}

impl Found<'_> {
    /// Of a member: whether it is the type's own or an extension's, not a base's.
    pub fn is_own_member(&self) -> bool {
        self.distance < BASE_DISTANCE
    }
}

pub type Candidates<'a> = SmallVec<[Found<'a>; 4]>;

impl<'a> Checker<'_, 'a> {
    pub fn own_listed(&self, key: Key) -> &[DeclId] {
        self.unit.listed.get(&key).map_or(&[], |found| found)
    }

    /// What the module lists under the key, and then what those that it sees do.
    pub fn listed_under(&self, key: Key) -> SmallVec<[DeclId; 4]> {
        let mut found: SmallVec<_> = self.own_listed(key).iter().copied().collect();
        let is_member = matches!(key.scope, Scope::Members(_));
        if !matches!(key.scope, Scope::Members(holder) if self.is_own(holder)) {
            let mut imported = self.unit.imported.borrow_mut();
            let theirs = imported.entry(key).or_insert_with(|| {
                let mut all = self.find(key);
                all.retain(|decl| is_member || self[self.unit.id].sees(decl.module));
                self.slice(&all)
            });
            found.extend(theirs.iter().copied());
        }
        found
    }

    pub fn listed(&self, scope: DeclId, name: Symbol) -> SmallVec<[DeclId; 4]> {
        self.listed_under(Key { scope: self.scope_of(scope), name })
    }

    pub fn library_candidates(&self, known: Known) -> Candidates<'a> {
        let decls = self.listed(DeclId::root(LIBRARY), self.names.intern(known.name()));
        decls.into_iter().map(|decl| Found { target: DeclRef::plain(decl), distance: 0 }).collect()
    }

    pub fn library_type(&mut self, known: Known, args: &[TypeId]) -> TypeId {
        let found = self.library_candidates(known).first().copied();
        let target = found.unwrap_or_else(|| panic!("the library declares `{}`", known.name())).target;
        self.instantiate_type(target, args, self[target.decl].name.span)
    }

    pub fn can_access(&mut self, decl: DeclId) -> bool {
        match self.visibility(decl) {
            _ if self.frame.synthetic || self[self.unit.id].summary.is_request => true,
            Visibility::Public => true,
            Visibility::Internal => decl.module == self.unit.id,
            Visibility::Private => {
                let Some(owner) = self.owner_of(decl) else { return decl.module == self.unit.id };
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

    /// Where an `export` can be seen, it stands for the `extern` declaration of its name.
    pub fn visible_export(&self, decl: DeclId) -> Option<DeclId> {
        if !self[decl].flags.contains(Flags::EXTERN) || self[decl].is_overloadable() {
            return None;
        }
        let namesakes = self.listed(self[decl].parent, self[decl].name.name);
        namesakes.into_iter().find(|&other| self[other].flags.contains(Flags::EXPORT))
    }

    /// What a namespace or a function itself declares under that name, the current module's first.
    pub fn lookup_in(&mut self, scope: DeclId, name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        for decl in self.listed(scope, name) {
            if self[scope].holds_members()
                && !matches!(self[decl].kind, DeclKind::GenericParam { .. })
                && !self.is_template_argument(decl)
            {
                continue;
            }
            let remoteness = match () {
                // In HLSL, a case yields its name to any other declaration beside its enum.
                _ if self.is_own(decl) => {
                    u32::from(matches!(self[decl].kind, DeclKind::Case) && self.dialect().unscoped_enums)
                }
                _ if decl.in_library() || self.can_access(decl) => 1,
                _ => 1 + INACCESSIBLE,
            };
            let target = DeclRef {
                decl: self.visible_export(decl).unwrap_or(decl),
                args: self.as_arguments(self[scope].generics),
            };
            found.push(Found { target, distance: distance + remoteness });
        }
    }

    pub fn lookup_in_namespace(&mut self, scope: DeclId, name: Symbol, distance: u32, found: &mut Candidates<'a>) {
        self.lookup_in(scope, name, distance, found);
        let usings = self.unit.usings.get(&scope).cloned().unwrap_or_default();
        // What a `using` names is sought through its neighbours only if need be, or each would wait on the next.
        if !found.is_empty() && usings.iter().any(|using| self.unit.memos.types.get(using) == Some(&None)) {
            return;
        }
        for using in usings {
            if let Some(namespace) = self.used_namespace(using) {
                // As in slangc, of two namespaces in use the outer one wins.
                let nesting = self.ancestors(namespace).skip(1).count() as u32;
                self.lookup_in(namespace, name, distance + nesting, found);
            } else if let Some(namespace) = self.namespace_that_lends(using, name) {
                self.lookup_in(namespace, name, distance, found);
            }
        }
    }

    /// While one `using` is being resolved, it adds nothing to lookups.
    pub fn used_namespace(&mut self, using: DeclId) -> Option<DeclId> {
        let Written::Using(path) = self.written(using) else { return None };
        if self.unit.memos.types.get(&using) == Some(&None) {
            return None;
        }
        let ty = self.memoized(
            |memos| &mut memos.types,
            using,
            |this| match if this.uses_inherited(using) { Term::Type(TypeId::ERROR) } else { this.term(path) } {
                Term::Namespace(namespace) => this.types.intern(Type::Named(DeclRef::plain(namespace))),
                Term::Value(value) if value.ty == TypeId::ERROR => TypeId::ERROR,
                _ if this.dialect().has_cpp_names && matches!(path.kind, ast::ExprKind::Member(..)) => TypeId::ERROR,
                _ => this.fail(Code::WrongKind, path.span, "`using` needs a namespace").ty,
            },
        )?;
        self.types.as_named(ty).map(|target| target.decl)
    }

    /// The parts of the library that the module sees.
    fn library_roots(&self) -> impl Iterator<Item = DeclId> {
        let is_seen = |&part: &ModuleId| part != self.unit.id && self[self.unit.id].sees(part);
        [HLSL_LIBRARY, GLSL_LIBRARY, LIBRARY].into_iter().filter(is_seen).map(DeclId::root)
    }

    /// Functions gather from all the scopes, up to the first declaration that isn't one.
    pub fn lookup(&mut self, start: DeclId, name: Symbol) -> Candidates<'a> {
        let mut scopes: SmallVec<[DeclId; 8]> = self.ancestors(start).collect();
        scopes.extend(self.library_roots());
        let mut found = Candidates::new();
        for (depth, scope) in scopes.into_iter().enumerate() {
            if scope == DeclId::root(LIBRARY)
                && !found.is_empty()
                && self.dialect().hides_library
                && !glsl::is_shared_function(self.text(name))
                && found.iter().all(|it| !self[it.target.decl].in_library())
            {
                break;
            }
            let distance = SCOPE_DISTANCE * depth as u32;
            self.lookup_in_namespace(scope, name, distance, &mut found);
            // An extension's target and a type's bases can't name the members that depend on them.
            let in_header =
                self.unit.memos.types.get(&scope) == Some(&None) || self.unit.memos.bases.get(&scope) == Some(&None);
            if self[scope].holds_members()
                && !(in_header && scope == start)
                && !(matches!(self[start].kind, DeclKind::GenericParam { .. }) && self[start].parent == scope)
                && found.iter().all(|it| self[it.target.decl].is_overloadable())
            {
                let ty = self.this_type(scope);
                found.extend(
                    self.lookup_member(ty, name).into_iter().map(|it| Found { distance: it.distance + distance, ..it }),
                );
            }
            // In `Foo Foo;` or `typedef Foo Foo;`, the type is one from further out.
            found.retain(|it| it.target.decl != start || self.unit.memos.types.get(&start) != Some(&None));
            if found.iter().any(|it| !self[it.target.decl].is_overloadable() && it.distance < INACCESSIBLE) {
                break;
            }
        }
        found
    }

    /// `-enable-16bit-types`, if this is HLSL under DXC's rules.
    pub fn narrow_types(&self) -> Option<bool> {
        self.cx.options.dxc_rules.filter(|_| self.dialect().precisions_are_types).map(|it| it.narrow_types)
    }

    fn builtin_type(&mut self, name: Symbol) -> Option<TypeId> {
        if let Some(&known) = self.unit.memos.builtin_types.get(&name) {
            return known;
        }
        let text = self.text(name);
        let parts = builtin_types::numeric_type_name(text)
            .or_else(|| self.dialect().precisions_are_types.then(|| builtin_types::hlsl_type_name(text))?)
            .and_then(|(scalar, rows, columns)| {
                Some((builtin_types::hlsl_scalar(scalar, self.narrow_types())?, rows, columns))
            });
        let ty = parts.map(|((scalar, precision), rows, columns)| {
            let [rows, columns] = [rows, columns].map(|size| size.map(|size| self.types.integer(size.into())));
            let plain = self.types.intern(match (rows, columns) {
                (Some(rows), Some(columns)) => Type::Matrix(TypeId::scalar(scalar), rows, columns),
                (Some(count), _) => Type::Vector(TypeId::scalar(scalar), count),
                _ => Type::Scalar(scalar),
            });
            self.types.qualified(plain, precision)
        });
        self.unit.memos.builtin_types.insert(name, ty);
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
        let user_declared = !self.listed(self.root(), name.name).is_empty();
        if !user_declared && let Some(ty) = self.builtin_type(name.name) {
            return Term::Type(ty);
        }
        let sought = self.shared_scope(scope, name.name).map(Sought::Around);
        let mut namesakes = self.kept_namesakes(sought, name.name, |this| this.lookup(scope, name.name));
        if self.dialect().overloads_in_order {
            namesakes = self.declared_before(scope, namesakes);
        }
        if self.dialect().has_cpp_names {
            namesakes = self.without_hidden(scope, name, namesakes);
        }
        if !namesakes.found.is_empty() {
            return self.found_term(namesakes, None, name);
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
            _ if self.text(name.name) == "expand" => Term::Value(self.expansion_of_nothing(name.span)),
            _ if matches!(self.text(name.name), "string" | "String" | "NativeString") => Term::Type(TypeId::STRING),
            _ if let Some(ty) = self.builtin_type(name.name) => Term::Type(ty),
            _ if builtin_types::facts(self.text(name.name)).is_generic => Term::BuiltinGeneric(name),
            _ => self.unknown_name(name),
        }
    }

    /// Leaves out the overloads that come later in the file, unless all do.
    fn declared_before(&self, scope: DeclId, all: Namesakes<'a>) -> Namesakes<'a> {
        let is_later = |it: &Found<'a>| {
            let decl = it.target.decl;
            self.is_own(decl) && self[decl].is_overloadable() && decl > scope
        };
        if all.found.iter().all(is_later) || !all.found.iter().any(is_later) {
            return all;
        }
        self.namesakes(all.found.iter().copied().filter(|it| !is_later(it)).collect())
    }

    fn enclosing_type(&self, scope: DeclId) -> Option<DeclId> {
        self.ancestors(scope).find(|&it| self[it].holds_members())
    }

    fn unknown_name(&mut self, name: Ident) -> Term<'a> {
        let text = self.text(name.name);
        if self.cx.skipped_names.contains(&name.name) || !self.frame.unknown_names.insert(name.name) {
            return Term::Value(self.broken(name.span));
        }
        if let Some(feature) = later_feature(text) {
            return Term::Value(self.unsupported(name.span, feature));
        }
        let unseen = self.find(Key { scope: Scope::Namespace(sym::EMPTY), name: name.name });
        let elsewhere = unseen.first().map(|decl| self[decl.module].origin.path.clone());
        let suggestion =
            glsl::slang_spelling(text).filter(|_| self.dialect().language != Language::Glsl).or_else(|| {
                (self.cx.reports.error_count() < MOST_SUGGESTIONS).then(|| nearest(text, self.names_in_scope()))?
            });
        let report = self.error(Code::UnknownName, name.span, format!("`{text}` is not declared"));
        match elsewhere.as_ref().and_then(|path| path.file_stem()) {
            Some(module) => report
                .note(format!("it is in another module: add `import {};`", module.to_string_lossy().replace('-', "_"))),
            None => report.suggest(suggestion),
        };
        Term::Value(self.broken(name.span))
    }

    /// In all the modules that are seen.
    pub fn namespace_members(&self, namespace: DeclId) -> Vec<DeclId> {
        let parts: Vec<_> = match namespace.is_root() {
            true => self.users_modules().filter(|&it| self[self.unit.id].sees(it)).map(DeclId::root).collect(),
            false => self.listed(self[namespace].parent, self[namespace].name.name).into_vec(),
        };
        parts.into_iter().flat_map(|part| self[part].children).copied().collect()
    }

    /// For suggestions.
    pub fn names_in_scope(&self) -> Vec<String> {
        let scopes: Vec<_> = self.ancestors(self.frame.scope).map(|scope| self.scope_of(scope)).collect();
        let own = self.unit.listed.keys().filter(|key| scopes.contains(&key.scope)).map(|key| key.name);
        let namespaces = self.ancestors(self.frame.scope).filter(|&scope| self[scope].is_namespace());
        // GLSL has its own names for most of Slang's.
        let library = self.library_roots().take(if self[self.unit.id].sees(GLSL_LIBRARY) { 1 } else { 2 });
        let imported = namespaces
            .flat_map(|it| self.namespace_members(it))
            .chain(library.flat_map(|it| self[it].children.to_vec()));
        let names = own.chain(imported.map(|decl| self[decl].name.name)).chain(self.frame.local_names());
        let numeric = Scalar::ALL
            .into_iter()
            .flat_map(|scalar| ["", "2", "3", "4", "3x3", "4x4"].map(|size| format!("{}{size}", scalar.name())));
        let spellable =
            |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('<') && !name.starts_with("operator");
        names.map(|name| self.text(name)).filter(spellable).map(str::to_owned).chain(numeric).collect()
    }
}

pub fn later_feature(name: &str) -> Option<String> {
    let feature = match name {
        "gl_DepthRange" | "gl_NumSamples" | "gl_FragColor" | "gl_FragData" => "OpenGL state",

        _ => return None,
    };
    Some(format!("`{name}` ({feature})"))
}
