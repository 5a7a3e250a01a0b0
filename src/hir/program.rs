//! The modules of one compile. Behind a shared reference, only the interned types and what is thawed can grow.

use std::ops::Index;
use std::rc::Rc;

use bumpalo::Bump;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::image::{Frozen, Image};
use super::module::{Checked, Contents};
use super::{
    Body, Decl, DeclId, Definition, Details, Fingerprint, GLSL_LIBRARY, HLSL_LIBRARY, Import, Key, LIBRARY, Module,
    ModuleId, Origin, Summary, Types,
};
use crate::diagnostics::Reports;
use crate::lang::{Annotations, Dialect};
use crate::source::{Interner, Symbol};

pub struct Program<'a> {
    pub arena: &'a Bump,
    pub names: Rc<Interner<'a>>,
    pub types: Types<'a>,
    modules: Vec<Module<'a>>,
    /// All that users' modules list. The library's names are many and little used, so they stay in its image.
    directory: FxHashMap<Fingerprint, SmallVec<[DeclId; 2]>>,
    /// Until a module sees GLSL's or HLSL's part of the library, those aren't searched.
    pub has_other_languages: bool,
}

impl<'a> Program<'a> {
    pub fn new(arena: &'a Bump, names: Rc<Interner<'a>>) -> Self {
        Program {
            arena,
            names,
            types: Types::default(),
            modules: Vec::new(),
            directory: FxHashMap::default(),
            has_other_languages: false,
        }
    }

    pub fn text(&self, name: Symbol) -> &'a str {
        self.names.text(name)
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.arena.alloc_slice_copy(items) }
    }

    pub fn modules(&self) -> impl DoubleEndedIterator<Item = ModuleId> + ExactSizeIterator + use<> {
        (0..self.modules.len() as u32).map(ModuleId)
    }

    /// All but the library.
    pub fn users_modules(&self) -> impl Iterator<Item = ModuleId> + use<> {
        self.modules().filter(|&module| module > HLSL_LIBRARY)
    }

    pub fn dialect_of(&self, decl: DeclId) -> &'static Dialect {
        self[decl.module].summary.language.dialect()
    }

    pub fn details(&self, decl: DeclId) -> &Details<'a> {
        const NONE: &Details<'static> = &Details::NONE;
        match &self[decl.module].contents {
            Contents::Checked(checked) => checked.definitions.get(decl.index as usize).map_or(NONE, |it| &it.details),
            Contents::Frozen(frozen) => frozen.details(self, decl),
        }
    }

    pub fn annotations(&self, decl: DeclId) -> Annotations {
        let written = match &self[decl.module].contents {
            Contents::Checked(checked) => checked.definitions[decl.index as usize].annotations.as_deref().cloned(),
            Contents::Frozen(frozen) => frozen.annotations(self, decl),
        };
        written.unwrap_or_else(|| Annotations { flags: self[decl].flags, ..Annotations::default() })
    }

    pub fn body(&self, decl: DeclId) -> Option<&'a Body<'a>> {
        match &self[decl.module].contents {
            Contents::Checked(checked) => checked.definitions[decl.index as usize].body,
            Contents::Frozen(frozen) => frozen.body(self, decl),
        }
    }

    pub(super) fn list_in_library(&self, fingerprint: Fingerprint, found: &mut SmallVec<[DeclId; 4]>) {
        let parts = if self.has_other_languages { HLSL_LIBRARY.index() + 1 } else { 1 };
        for (module, library) in self.modules().zip(&self.modules).take(parts) {
            let decl = |index| DeclId { module, index };
            match &library.contents {
                Contents::Frozen(frozen) => found.extend(frozen.listed(fingerprint).map(decl)),
                Contents::Checked(Checked { names, .. }) => {
                    let rest = &names[names.partition_point(|name| name.0 < fingerprint)..];
                    found.extend(rest.iter().take_while(|name| name.0 == fingerprint).map(|name| decl(name.1)));
                }
            }
        }
    }

    pub(super) fn list_in_others(&self, fingerprint: Fingerprint, found: &mut SmallVec<[DeclId; 4]>) {
        found.extend_from_slice(self.directory.get(&fingerprint).map_or(&[], |decls| decls));
    }

    fn add_to_directory(&mut self, module: ModuleId, names: impl Iterator<Item = (Fingerprint, u32)>) {
        for (fingerprint, index) in names.take_while(|_| module > HLSL_LIBRARY) {
            self.directory.entry(fingerprint).or_default().push(DeclId { module, index });
        }
    }

    /// For each module so far, whether one with these imports would see it.
    pub fn visible_through(&self, imports: &[Import]) -> Vec<bool> {
        let mut visible = vec![false; self.modules.len()];
        let mut pending: Vec<_> = imports.iter().map(|import| import.module).collect();
        pending.extend(self.modules().next());
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut visible[next.index()], true) {
                let exported = self[next].origin.imports.iter().filter(|import| import.is_exported);
                pending.extend(exported.map(|import| import.module));
            }
        }
        visible
    }

    fn add_module(&mut self, origin: Origin, summary: Summary, contents: Contents<'a>) -> ModuleId {
        let id = ModuleId(self.modules.len() as u32);
        let mut visible = self.visible_through(&origin.imports);
        self.has_other_languages |= visible.get(GLSL_LIBRARY.index()) == Some(&true);
        visible.push(true);
        let mut reach = IndexSet::<_, FxBuildHasher>::from_iter([id, LIBRARY]);
        reach.extend(origin.imports.iter().flat_map(|import| &self[import.module].reach));
        self.modules.push(Module { origin, summary, reach: reach.into_iter().collect(), visible, contents });
        id
    }

    /// Adds a module that was checked earlier, and says again what was said of it then.
    pub fn thaw(&mut self, origin: Origin, image: Image, reports: &mut Reports) -> ModuleId {
        let id = self.add_module(origin, Summary::default(), Contents::Frozen(Frozen::new(image.clone())));
        let Contents::Frozen(frozen) = &self[id].contents else { unreachable!("it was just added so") };
        self.modules[id.index()].summary = frozen.summary(self, id, reports);
        self.add_to_directory(id, image.names());
        id
    }
}

/// For the checker, which writes the last module.
impl<'a> Program<'a> {
    pub fn open(&mut self, origin: Origin, summary: Summary) -> ModuleId {
        self.add_module(origin, summary, Contents::Checked(Checked::default()))
    }

    fn open_contents(&mut self) -> &mut Checked<'a> {
        match self.modules.last_mut().map(|module| &mut module.contents) {
            Some(Contents::Checked(checked)) => checked,
            _ => panic!("a module is open"),
        }
    }

    pub fn declare(&mut self, decl: Decl<'a>) -> DeclId {
        let module = ModuleId(self.modules.len() as u32 - 1);
        let decls = &mut self.open_contents().decls;
        decls.push(decl);
        DeclId { module, index: decls.len() as u32 - 1 }
    }

    pub fn amend(&mut self, decl: DeclId) -> &mut Decl<'a> {
        assert_eq!(decl.module.index() + 1, self.modules.len(), "only the open module can change");
        &mut self.open_contents().decls[decl.index as usize]
    }

    pub fn amend_summary(&mut self) -> &mut Summary {
        &mut self.modules.last_mut().expect("a module is open").summary
    }

    pub fn finish(&mut self, definitions: Vec<Definition<'a>>, names: &[(Key, DeclId)]) {
        let mut names: Vec<_> = names.iter().map(|&(key, decl)| (self.fingerprint(key), decl.index)).collect();
        names.sort_unstable();
        self.add_to_directory(ModuleId(self.modules.len() as u32 - 1), names.iter().copied());
        let contents = self.open_contents();
        contents.definitions = definitions;
        contents.names = names;
    }
}

impl<'a> Index<ModuleId> for Program<'a> {
    type Output = Module<'a>;

    fn index(&self, module: ModuleId) -> &Module<'a> {
        &self.modules[module.index()]
    }
}

impl<'a> Index<DeclId> for Program<'a> {
    type Output = Decl<'a>;

    fn index(&self, decl: DeclId) -> &Decl<'a> {
        match &self[decl.module].contents {
            Contents::Checked(checked) => &checked.decls[decl.index as usize],
            Contents::Frozen(frozen) => frozen.decl(self, decl),
        }
    }
}
