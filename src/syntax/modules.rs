//! Reads one module's files. What it imports is the caller's to load, between scanning and parsing, because the parser
//! needs to know which names are types.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disambiguate::Manner;
use super::lexer::{Kind, Token, lex};
pub use super::preprocessor::FileSettings;
use super::preprocessor::preprocess;
use super::{Context, NameFacts, ast, parser};
use crate::diagnostics::{Code, Report};
use crate::lang::{Language, stage_of_file};
use crate::limits;
use crate::source::{FileId, SourceFile, Span, Symbol, is_absent};

pub struct ImportLine {
    pub path: PathBuf,
    pub span: Span,
    /// It is passed on to importers.
    pub is_exported: bool,
    /// Which of the module's files has it, counted in the order in which they were met.
    pub file: u32,
}

struct ScannedFile {
    tokens: Vec<Token>,
    is_glsl: bool,
}

/// A module's files, preprocessed.
#[derive(Default)]
pub struct Scanned {
    /// A file comes after those that it names with `__include`.
    files: Vec<ScannedFile>,
    identities: Vec<FileId>,
    settings: FileSettings,
    is_named: bool,
    first_file: Span,
    pub imports: Vec<ImportLine>,
    /// Whether GLSL's part of the library is in scope.
    pub imports_glsl: bool,
    /// A file that it needs couldn't be had.
    pub is_incomplete: bool,
}

/// The first of `names` that is beside `from` or in an include path.
pub(super) fn locate(
    context: &mut Context<'_>,
    from: &Path,
    names: &[String],
    span: Span,
) -> Result<PathBuf, Box<Report>> {
    let searched = context.options.of_every_module.include_paths.iter().map(PathBuf::as_path);
    let folders: Vec<_> = from.parent().into_iter().chain(searched).collect();
    for path in folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))) {
        match context.sources.disk.read(context.files, &path) {
            Ok(_) => return Ok(path),
            Err(error) if is_absent(&error) => {}
            Err(error) => return Err(unreadable(&path, span, &error).into()),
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

fn unreadable(path: &Path, span: Span, error: &std::io::Error) -> Report {
    Report::new(Code::File, span, format!("can't read `{}`: {error}", path.display()))
}

/// For the `#include` at `span`.
pub(super) fn read_included(
    context: &mut Context<'_>,
    path: &Path,
    span: Span,
) -> Result<Arc<SourceFile>, Box<Report>> {
    context.sources.load(context.files, path, Some(span)).map_err(|error| unreadable(path, span, &error).into())
}

/// `span` asks for the file, unless it is an input.
pub fn read_file(context: &mut Context<'_>, path: &Path, span: Span) -> Option<Arc<SourceFile>> {
    let file = context.sources.load(context.files, path, None);
    file.map_err(|error| _ = context.reports.push(unreadable(path, span, &error))).ok()
}

pub fn read_input(context: &mut Context<'_>, path: &Path) -> Option<Arc<SourceFile>> {
    read_file(context, path, Span::default())
}

impl Scanned {
    pub fn new(context: &mut Context<'_>, file: Arc<SourceFile>, language: Option<Language>) -> Scanned {
        let first_file = Span::new(file.base, file.base + file.text.len() as u32);
        let mut module = Scanned { first_file, identities: vec![context.file_id(&file.path)], ..Default::default() };
        module.add_file(context, file, language, 0);
        module
    }

    /// What the options name, which no macro changes.
    pub fn of_request(context: &mut Context<'_>, file: Arc<SourceFile>) -> Scanned {
        let mut request = Scanned::of_library(context, &[file]);
        request.settings.is_request = true;
        request
    }

    /// The library has no directives, and its files are read as one.
    pub fn of_library(context: &mut Context<'_>, files: &[Arc<SourceFile>]) -> Scanned {
        let mut tokens = Vec::new();
        files.iter().for_each(|file| lex(&file.text, file.base, &context.names, &mut tokens));
        Scanned { files: vec![ScannedFile { tokens, is_glsl: false }], ..Default::default() }
    }

    pub fn parse<'a>(self, context: &mut Context<'a>, imported: &dyn Fn(Symbol) -> NameFacts) -> ast::Module<'a> {
        let skipped = context.skipped_names.len();
        let mut items = Vec::new();
        let names = context.names.clone();
        let with_hlsl_types = |name| {
            let facts = imported(name);
            NameFacts {
                is_type: facts.is_type || super::builtin_types::hlsl_type_name(&names[name]).is_some(),
                ..facts
            }
        };
        let imported = if self.is_hlsl() { &with_hlsl_types } else { imported };
        for file in self.files {
            items.extend(parser::parse(context, file.tokens, Manner { glsl: file.is_glsl, imported }));
        }
        ast::Module {
            items,
            settings: self.settings,
            is_named: self.is_named,
            first_file: self.first_file,
            words: context.words.end_module(),
            is_whole: context.skipped_names.len() == skipped,
        }
    }

    pub fn is_hlsl(&self) -> bool {
        self.settings.hlsl && !self.settings.glsl
    }

    fn fail(&mut self, context: &mut Context<'_>, report: Report) {
        context.reports.push(report);
        self.is_incomplete = true;
    }

    fn add_file(&mut self, context: &mut Context<'_>, file: Arc<SourceFile>, language: Option<Language>, depth: usize) {
        let number = self.identities.len() as u32 - 1;
        let errors = context.reports.error_count();
        let super::preprocessor::Preprocessed { mut tokens, mut settings } =
            preprocess(context, file.clone(), language);
        self.is_incomplete |= tokens.is_empty() && context.reports.error_count() > errors;
        self.imports_glsl |= settings.glsl;
        // In a `.slang` file, `#version` only brings in GLSL's names, as in slangc.
        settings.glsl &= language == Some(Language::Glsl) || file.path.extension().is_none_or(|it| it != "slang");
        let is_glsl = settings.glsl;
        if is_glsl {
            settings.stage =
                context.options.stage_asked_of(&file.path).or(settings.stage).or(stage_of_file(&file.path));
            tokens = super::glsl::rewrite(context, tokens, &mut settings);
        }
        if settings.hlsl && !is_glsl {
            tokens = super::hlsl::rewrite(context, tokens);
        }
        if number == 0 {
            self.settings = settings;
        } else {
            self.settings.matrix_orders.append(&mut settings.matrix_orders);
        }
        for at in (0..tokens.len()).filter(|&at| !is_glsl && may_start_module_line(&tokens, at)) {
            match &context.names[tokens[at].text] {
                "module" | "public" | "private" | "internal" => self.is_named = true,
                "import" | "__import" => self.import(context, &tokens, at, number),
                "__include" => self.include(context, &tokens[at + 1..], depth),
                _ => {}
            }
        }
        self.files.push(ScannedFile { tokens, is_glsl });
    }

    fn import(&mut self, context: &mut Context<'_>, tokens: &[Token], at: usize, file: u32) {
        let is_exported = at > 0 && &context.names[tokens[at - 1].text] == "__exported";
        if let Some((path, span)) = self.named_file(context, &tokens[at + 1..]) {
            self.imports.push(ImportLine { path, span, is_exported, file });
        }
    }

    fn include(&mut self, context: &mut Context<'_>, name: &[Token], depth: usize) {
        self.is_named = true;
        let Some((path, span)) = self.named_file(context, name) else { return };
        let identity = context.file_id(&path);
        if self.identities.contains(&identity) {
            return;
        }
        self.identities.push(identity);
        if depth >= limits::IMPORT_DEPTH {
            return self.fail(context, Report::limit(span, "imports nest too deeply", limits::IMPORT_DEPTH));
        }
        match read_file(context, &path, span) {
            Some(file) => self.add_file(context, file, None, depth + 1),
            None => self.is_incomplete = true,
        }
    }

    /// The file that `tokens` start by naming, as `a.b` or as a string.
    fn named_file(&mut self, context: &mut Context<'_>, tokens: &[Token]) -> Option<(PathBuf, Span)> {
        let dotted = tokens[1..].chunks_exact(2).take_while(|pair| pair[0].kind == Kind::Dot).map(|pair| pair[1]);
        let parts: Vec<_> = std::iter::once(tokens[0]).chain(dotted).collect();
        let span = parts[0].span.to(parts[parts.len() - 1].span);
        let name = match parts[0].kind {
            Kind::String => context.names[parts[0].text].trim_matches('"').replace('\\', "/"),
            _ => parts.iter().map(|part| &context.names[part.text]).collect::<Vec<_>>().join("/"),
        };
        if name == "glsl" {
            self.imports_glsl = true;
            return None;
        }
        let name = format!("{}.slang", name.trim_end_matches(".slang"));
        let from = context.sources.locate(span).map(|place| place.file.path.clone()).unwrap_or_default();
        let found = locate(context, &from, &[name.clone(), name.replace('_', "-")], span);
        let found = found.map_err(|report| match locate(context, &from, &[format!("{name}-module")], span) {
            Ok(path) => Report::unsupported(span, format!("a precompiled module (`{}`)", path.display())),
            Err(_) => *report,
        });
        let path = found.map_err(|report| self.fail(context, report)).ok()?;
        context.note_link(span, &path);
        Some((path, span))
    }
}

/// Whether a word that a name follows stands where a declaration can start.
fn may_start_module_line(tokens: &[Token], at: usize) -> bool {
    let is_named = tokens.get(at + 1).is_some_and(|next| matches!(next.kind, Kind::Name | Kind::String));
    let starts = || {
        at == 0
            || tokens[at].starts_line
            || matches!(tokens[at - 1].kind, Kind::Semicolon | Kind::CloseBrace | Kind::CloseBracket | Kind::Name)
    };
    tokens[at].kind == Kind::Name && is_named && starts()
}
