//! Brings each module into the program after its imports: from the session if it is there and still true, or else from
//! its text.

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{KeptImport, KeptModule, ModuleKey, Session, library};
use crate::check::{self, Index};
use crate::diagnostics::{Code, Remarks, Report, Reports};
use crate::hir::image::freeze;
use crate::hir::{GLSL_LIBRARY, HLSL_LIBRARY, Import, Key, ModuleId, Origin, Program, Scope};
use crate::lang::{Language, is_glsl_file};
use crate::limits;
use crate::source::{FileId, Reading, Span, Symbol};
use crate::syntax::modules::{self, Scanned};
use crate::syntax::{Context, NameFacts};

const GLSL_IMPORT: Import = Import { module: GLSL_LIBRARY, is_exported: false, file: 0 };
const HLSL_IMPORT: Import = Import { module: HLSL_LIBRARY, ..GLSL_IMPORT };

pub struct Loader<'l, 'a> {
    session: Option<&'l Session>,
    program: &'l mut Program<'a>,
    context: &'l mut Context<'a>,
    index: &'l mut Option<Index<'a>>,
    /// `None` for a module that couldn't be checked.
    loaded: FxHashMap<FileId, Option<ModuleId>>,
    /// The modules being loaded.
    chain: Vec<Link>,
    /// For each path that was asked about, what the session has that is still true.
    current: FxHashMap<PathBuf, Option<Arc<KeptModule>>>,
    /// The modules that the session has.
    keys: FxHashMap<ModuleId, ModuleKey>,
}

struct Link {
    file: FileId,
    path: PathBuf,
    /// The `import` that asked for it.
    import: Span,
}

/// What went into a module besides its imports, noted so that it can be kept.
struct Ingredients {
    readings: Vec<Reading>,
    consulted: FxHashSet<Symbol>,
    remarks: Remarks,
}

/// Parses and checks a module whose imports are in the program.
pub(super) fn check<'a>(
    program: &mut Program<'a>,
    context: &mut Context<'a>,
    scanned: Scanned,
    origin: Origin,
    index: &mut Option<Index<'a>>,
) -> ModuleId {
    let syntax = parse(program, context, scanned, &origin.imports);
    check::check_module(program, context, syntax, origin, index)
}

fn parse<'a>(
    program: &Program<'a>,
    context: &mut Context<'a>,
    scanned: Scanned,
    imports: &[Import],
) -> crate::syntax::ast::Module<'a> {
    let visible = program.visible_through(imports);
    let lists = |scope, name| program.find(Key { scope, name }).iter().any(|decl| visible[decl.module.index()]);
    scanned.parse(context, &|name| NameFacts {
        is_type: lists(Scope::TypeWords, name),
        is_generic: lists(Scope::GenericWords, name),
    })
}

impl<'l, 'a> Loader<'l, 'a> {
    pub fn new(
        session: Option<&'l Session>,
        program: &'l mut Program<'a>,
        context: &'l mut Context<'a>,
        index: &'l mut Option<Index<'a>>,
    ) -> Self {
        library::add_library(program, &mut context.reports);
        let (loaded, current, keys) = Default::default();
        Loader { session, program, context, index, loaded, chain: Vec::new(), current, keys }
    }

    /// `None` if a file that it needs couldn't be had.
    pub fn input(&mut self, path: &Path) -> Option<ModuleId> {
        let language = self.context.options.language.or(is_glsl_file(path).then_some(Language::Glsl));
        self.load(path, Span::default(), |this| this.read(path, Span::default(), language))
    }

    /// A module of this text, which sees all the others.
    pub fn request(&mut self, text: String) -> ModuleId {
        let path = PathBuf::from("options");
        let start = self.context.sources.start_extent();
        let file = self.context.sources.add(path.clone(), text, None);
        let scanned = Scanned::of_request(self.context, file);
        let imports =
            self.program.users_modules().map(|module| Import { module, is_exported: false, file: 0 }).collect();
        let origin = Origin { path, extent: self.context.sources.end_extent(start), imports };
        check(self.program, self.context, scanned, origin, &mut None)
    }

    pub fn program(&self) -> &Program<'a> {
        self.program
    }

    pub fn reports(&mut self) -> &mut Reports {
        &mut self.context.reports
    }

    fn import(&mut self, path: &Path, import: Span) -> Option<ModuleId> {
        self.load(path, import, |this| match this.current(path) {
            Some(kept) => this.reuse(path, import, &kept),
            None => this.read(path, import, None),
        })
    }

    fn load(
        &mut self,
        path: &Path,
        import: Span,
        fetch: impl FnOnce(&mut Self) -> Option<ModuleId>,
    ) -> Option<ModuleId> {
        let file = self.context.file_id(path);
        if let Some(&known) = self.loaded.get(&file) {
            return known;
        }
        if let Some(first) = self.chain.iter().position(|link| link.file == file) {
            self.context.reports.push(cycle(&self.chain[first..], import));
            return None;
        }
        if self.chain.len() > limits::IMPORT_DEPTH {
            self.context.reports.push(Report::limit(import, "imports nest too deeply", limits::IMPORT_DEPTH));
            return None;
        }
        self.chain.push(Link { file, path: path.to_owned(), import });
        let module = fetch(self);
        self.chain.pop();
        self.loaded.insert(file, module);
        module
    }

    fn read(&mut self, path: &Path, import: Span, language: Option<Language>) -> Option<ModuleId> {
        let is_kept = self.session.is_some() && import != Span::default();
        let start = self.context.sources.start_extent();
        let mark = self.context.reports.mark();
        self.context.sources.disk.log.clear();
        self.context.consulted_macros = is_kept.then(FxHashSet::default);
        let file = modules::read_file(self.context, path, import)?;
        let mut scanned = Scanned::new(self.context, file, language);
        let mut origin =
            Origin { path: path.to_owned(), extent: self.context.sources.end_extent(start), imports: Vec::new() };
        let mut ingredients = self.context.consulted_macros.take().map(|consulted| {
            let mut remarks = Remarks::default();
            self.context.reports.copy_since(mark, &mut remarks);
            Ingredients { readings: std::mem::take(&mut self.context.sources.disk.log), consulted, remarks }
        });

        let lines = std::mem::take(&mut scanned.imports);
        for line in &lines {
            let module = self.import(&line.path, line.span);
            origin.imports.extend(module.map(|module| Import {
                module,
                is_exported: line.is_exported,
                file: line.file,
            }));
        }
        if scanned.is_incomplete || origin.imports.len() < lines.len() {
            // Its syntax errors are still worth telling.
            parse(self.program, self.context, scanned, &origin.imports);
            return None;
        }
        origin.imports.extend(scanned.imports_glsl.then_some(GLSL_IMPORT));
        origin.imports.extend(scanned.is_hlsl().then_some(HLSL_IMPORT));
        self.program.has_other_languages |= origin.imports.len() > lines.len();

        let mark = self.context.reports.mark();
        let module = check(self.program, self.context, scanned, origin, self.index);
        ingredients.iter_mut().for_each(|it| self.context.reports.copy_since(mark, &mut it.remarks));
        // The other languages' macros tell the stage and the target, which aren't in the key.
        let is_slang = self.program[module].summary.language == Language::Slang;
        if let Some(ingredients) = ingredients.filter(|_| is_slang && !self.context.reports.has_errors()) {
            self.keep(module, &lines, ingredients);
        }
        Some(module)
    }

    fn keep(&mut self, module: ModuleId, lines: &[modules::ImportLine], ingredients: Ingredients) -> Option<()> {
        let origin = &self.program[module].origin;
        let names = &self.context.names;
        let mut imports = Vec::new();
        for (line, import) in lines.iter().zip(&origin.imports) {
            let key = *self.keys.get(&import.module)?;
            imports.push(KeptImport { path: line.path.clone(), key, is_exported: line.is_exported, file: line.file });
        }
        let mut consulted: Vec<_> = ingredients.consulted.iter().map(|&name| xxh3_64(names[name].as_bytes())).collect();
        consulted.sort_unstable();
        let options = self.options_hash();
        let defines = self.defines_among(&consulted).cloned().collect::<Vec<_>>();
        let mut hasher = Xxh3Default::new();
        (options, &defines, &ingredients.readings).hash(&mut hasher);
        imports.iter().for_each(|import| import.key.hash(&mut hasher));
        let kept = KeptModule {
            key: hasher.digest128(),
            options,
            consulted,
            defines,
            readings: ingredients.readings,
            imports_glsl: origin.imports.len() > imports.len(),
            imports,
            sources: self.context.sources.excerpt(&origin.extent, names),
            image: freeze(self.program, module, &ingredients.remarks),
        };
        self.keys.insert(module, kept.key);
        self.session?.keep(&origin.path, kept);
        Some(())
    }

    fn options_hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        self.context.options.of_every_module.hash(&mut hasher);
        hasher.finish()
    }

    fn defines_among(&self, consulted: &[u64]) -> impl Iterator<Item = &(String, String)> {
        let defines = self.context.options.defines.iter();
        defines.filter(move |(name, _)| {
            let name = name.split('(').next().unwrap_or_default();
            consulted.binary_search(&xxh3_64(name.as_bytes())).is_ok()
        })
    }

    /// What the session has for the path, if reading the module now would give the same.
    fn current(&mut self, path: &Path) -> Option<Arc<KeptModule>> {
        if let Some(known) = self.current.get(path) {
            return known.clone();
        }
        self.current.insert(path.to_owned(), None);
        let current = self.session?.variants(path).into_iter().find(|kept| self.still_holds(kept));
        self.current.insert(path.to_owned(), current.clone());
        current
    }

    fn still_holds(&mut self, kept: &KeptModule) -> bool {
        kept.options == self.options_hash()
            && self.defines_among(&kept.consulted).eq(&kept.defines)
            && kept.readings.iter().all(|it| self.context.sources.disk.still_holds(self.context.files, it))
            && kept.imports.iter().all(|import| self.key_of(&import.path) == Some(import.key))
    }

    /// The key that an import of this path would have, if that is known without checking anything.
    fn key_of(&mut self, path: &Path) -> Option<ModuleKey> {
        let file = self.context.file_id(path);
        match self.loaded.get(&file) {
            Some(&module) => self.keys.get(&module?).copied(),
            None if self.chain.iter().any(|link| link.file == file) => None,
            None => self.current(path).map(|kept| kept.key),
        }
    }

    fn reuse(&mut self, path: &Path, import: Span, kept: &KeptModule) -> Option<ModuleId> {
        let extent = self.context.sources.restore(&kept.sources, &self.context.names);
        let mut imports = Vec::new();
        for &KeptImport { ref path, is_exported, file, .. } in &kept.imports {
            imports.push(Import { module: self.import(path, import)?, is_exported, file });
        }
        imports.extend(kept.imports_glsl.then_some(GLSL_IMPORT));
        let origin = Origin { path: path.to_owned(), extent, imports };
        let module = self.program.thaw(origin, kept.image.clone(), &mut self.context.reports);
        self.keys.insert(module, kept.key);
        Some(module)
    }
}

/// `import` leads back to the first link.
fn cycle(chain: &[Link], import: Span) -> Report {
    let names: Vec<_> = chain.iter().chain(&chain[..1]).map(|link| link.path.display().to_string()).collect();
    let mut report = Report::new(Code::Import, import, format!("modules import each other: {}", names.join(" → ")));
    report.labels.extend(chain[1..].iter().map(|link| (link.import, "imported here".into())));
    report
}
