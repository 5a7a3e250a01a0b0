//! Finds, preprocesses and parses a file and all that it imports, each once.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ast::Item;
use super::lexer::{Kind, Token};
pub use super::preprocessor::FileSettings;
use super::preprocessor::preprocess;
use super::{Context, checked, deferred, parser};
use crate::diagnostics::{Code, Report};
use crate::lang::{Language, Stage};
use crate::limits;
use crate::source::{SourceFile, Span, index_type};

index_type!(ModuleId);

#[derive(Default)]
pub struct Module<'a> {
    pub path: PathBuf,
    pub items: Vec<&'a Item<'a>>,
    /// With whether each is passed on to importers.
    pub imports: Vec<(ModuleId, bool)>,
    /// For each of `imports`, where the text of the file that asks for it starts.
    pub importing_files: Vec<u32>,
    pub settings: FileSettings,
    /// It has a `module` line, an `__include` or a visibility modifier, so its declarations are `internal` unless marked.
    pub named: bool,
    pub imports_glsl: bool,
    /// It was given to the compiler, not imported.
    pub is_input: bool,
    pub start: Span,
    pub end: Span,
    /// Set if the compile is one of a series.
    pub fingerprint: u64,
    /// An earlier compile found it to be right.
    pub is_checked: bool,
}

pub const LIBRARY: ModuleId = ModuleId(0);

/// The stage that a GLSL file's name implies.
pub fn stage_of_file(path: &Path) -> Option<Stage> {
    match path.extension()?.to_str()? {
        "vert" => Some(Stage::Vertex),
        "frag" => Some(Stage::Fragment),
        "comp" => Some(Stage::Compute),
        _ => None,
    }
}

/// Reads the first of `names` that is beside `from` or in an include path.
pub fn find_file(
    context: &mut Context<'_>,
    from: &Path,
    names: &[String],
    span: Span,
    included: bool,
) -> Result<Arc<SourceFile>, Box<Report>> {
    let folders: Vec<_> =
        from.parent().into_iter().chain(context.options.include_paths.iter().map(PathBuf::as_path)).collect();
    for path in folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))) {
        match context.sources.load(context.files, &path, included.then_some(span)) {
            Ok(file) => return Ok(file),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => {
                return Err(Report::new(Code::File, span, format!("can't read `{}`: {error}", path.display())).into());
            }
        }
    }
    let shown = |folder: &&Path| if folder.as_os_str().is_empty() { ".".into() } else { folder.display().to_string() };
    let mut report = Report::new(Code::File, span, format!("can't find `{}`", names[0]));
    report.note(format!(
        "looked in: {}; add a folder with `-I`",
        folders.iter().map(shown).collect::<Vec<_>>().join(", ")
    ));
    Err(report.into())
}

pub fn read_input(context: &mut Context<'_>, path: &Path) -> Option<Arc<SourceFile>> {
    let file = context.sources.load(context.files, path, None);
    file.map_err(|error| {
        context.reports.add(Code::File, Span::default(), format!("can't read `{}`: {error}", path.display()))
    })
    .ok()
}

/// The library, then the modules in the order in which they were first met. `None` if a file could not be had.
pub fn load<'a>(context: &mut Context<'a>, inputs: &[PathBuf]) -> Option<Vec<Module<'a>>> {
    let mut loader = Loader {
        context,
        modules: vec![Module::default()],
        known: FxHashMap::default(),
        chain: Vec::new(),
        complete: true,
    };
    for path in inputs {
        let file = read_input(loader.context, path)?;
        let language = loader.context.options.language.or(stage_of_file(path).map(|_| Language::Glsl));
        let module = loader.module(file, Span::default(), language);
        loader.modules[module.index()].is_input = true;
    }
    loader.complete.then_some(loader.modules)
}

struct Loader<'c, 'a> {
    context: &'c mut Context<'a>,
    modules: Vec<Module<'a>>,
    known: FxHashMap<PathBuf, ModuleId>,
    /// The modules being loaded, each with the `import` that asked for it.
    chain: Vec<(ModuleId, Span)>,
    complete: bool,
}

impl Loader<'_, '_> {
    fn fail(&mut self, report: Report) {
        self.context.reports.push(report);
        self.complete = false;
    }

    fn module(&mut self, file: Arc<SourceFile>, import: Span, language: Option<Language>) -> ModuleId {
        let id = ModuleId(self.modules.len() as u32);
        let known = *self.known.entry(self.context.files.identity(&file.path)).or_insert(id);
        if known == id {
            let end = file.base + file.text.len() as u32;
            self.modules.push(Module {
                path: file.path.clone(),
                start: Span::new(file.base, file.base),
                end: Span::new(end, end),
                ..Default::default()
            });
            self.add_file(id, file, import, language);
        } else if let Some(first) = self.chain.iter().position(|&(module, _)| module == known) {
            let name = |module: ModuleId| self.modules[module.index()].path.display().to_string();
            let names: Vec<_> =
                self.chain[first..].iter().map(|&(module, _)| name(module)).chain([name(known)]).collect();
            let mut report =
                Report::new(Code::Import, import, format!("modules import each other: {}", names.join(" → ")));
            report.labels.extend(self.chain[first + 1..].iter().map(|&(_, span)| (span, "imported here".into())));
            self.fail(report);
        }
        known
    }

    fn add_file(&mut self, module: ModuleId, file: Arc<SourceFile>, import: Span, language: Option<Language>) {
        if self.chain.len() > limits::IMPORT_DEPTH {
            return self.fail(Report::limit(import, "imports nest too deeply", limits::IMPORT_DEPTH));
        }
        let errors = self.context.reports.error_count();
        let mut preprocessed = preprocess(self.context, file.clone(), language);
        // In a `.slang` file, `#version` only brings in GLSL's names, as in slangc.
        if language != Some(Language::Glsl) && file.path.extension().is_some_and(|it| it == "slang") {
            self.modules[module.index()].imports_glsl |= std::mem::take(&mut preprocessed.settings.glsl);
        }
        self.complete &= !preprocessed.tokens.is_empty() || self.context.reports.error_count() == errors;
        let glsl = preprocessed.settings.glsl;
        if glsl {
            let options = self.context.options;
            let stage = options
                .entry_points
                .first()
                .and_then(|it| it.1)
                .or(options.default_stage)
                .or(stage_of_file(&file.path));
            preprocessed.tokens =
                super::glsl::rewrite(self.context, preprocessed.tokens, &mut preprocessed.settings, stage);
        }
        if self.modules[module.index()].path == file.path {
            self.modules[module.index()].settings = preprocessed.settings;
        }
        // What a file imports is read first, because parsing needs to know which names are types.
        self.chain.push((module, import));
        let mut tokens = preprocessed.tokens;
        for index in 1..tokens.len() {
            let starts = index == 1
                || tokens[index - 1].starts_line
                || matches!(tokens[index - 2].kind, Kind::Semicolon | Kind::CloseBrace | Kind::Name);
            if !glsl
                && tokens[index - 1].kind == Kind::Name
                && matches!(tokens[index].kind, Kind::Name | Kind::String)
                && starts
            {
                self.module_line(module, file.base, &tokens, index - 1);
            }
        }
        self.chain.pop();
        if let Some(checked) =
            self.context.options.checked_modules.as_ref().filter(|_| import != Span::default() && !glsl)
        {
            let own = &self.modules[module.index()];
            let imports = own.imports.iter().map(|import| self.modules[import.0.index()].fingerprint);
            let fingerprint = checked::fingerprint(self.context, own, &tokens, imports);
            // A module's first file ends last, so its fingerprint covers those that it includes.
            let is_checked = own.path == file.path && checked.contains(fingerprint);
            (self.modules[module.index()].fingerprint, self.modules[module.index()].is_checked) =
                (fingerprint, is_checked);
            if is_checked {
                tokens = deferred::set_bodies_aside(self.context, tokens);
            }
        }
        let items = parser::parse(self.context, tokens, glsl);
        self.modules[module.index()].items.extend(items);
    }

    fn module_line(&mut self, module: ModuleId, file_base: u32, tokens: &[Token], at: usize) {
        let names = &self.context.names;
        let includes = match &names[tokens[at].text] {
            "module" => return self.modules[module.index()].named = true,
            "import" | "__import" => false,
            "__include" => true,
            "public" | "private" | "internal" => return self.modules[module.index()].named = true,
            _ => return,
        };
        self.modules[module.index()].named |= includes;
        let exported = at > 0 && &names[tokens[at - 1].text] == "__exported";
        let parts = (at + 1..tokens.len())
            .step_by(2)
            .take_while(|&index| index == at + 1 || tokens[index - 1].kind == Kind::Dot);
        let parts: Vec<_> = parts.map(|index| tokens[index]).collect();
        let span = parts[0].span.to(parts[parts.len() - 1].span);
        let name = match parts[0].kind {
            Kind::String => names[parts[0].text].trim_matches('"').replace('\\', "/"),
            _ => parts.iter().map(|part| &names[part.text]).collect::<Vec<_>>().join("/"),
        };
        if name == "glsl" {
            return self.modules[module.index()].imports_glsl = true;
        }
        let name = format!("{}.slang", name.trim_end_matches(".slang"));
        let from = self.context.sources.locate(span).map(|place| place.file.path.clone()).unwrap_or_default();
        match find_file(self.context, &from, &[name.clone(), name.replace('_', "-")], span, false) {
            Err(report) => self.fail(*report),
            Ok(file) if includes => {
                if self.known.insert(self.context.files.identity(&file.path), module).is_none() {
                    self.add_file(module, file, span, None);
                }
            }
            Ok(file) => {
                let imported = self.module(file, span, None);
                self.modules[module.index()].imports.push((imported, exported));
                self.modules[module.index()].importing_files.push(file_base);
            }
        }
    }
}
