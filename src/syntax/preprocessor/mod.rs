//! The C-style preprocessor. It works on tokens, so spans survive expansion.

mod condition;
mod directives;
mod includes;
mod macros;
mod pragmas;
mod predefined;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::lexer::{Kind, Token, lex};
use crate::diagnostics::{Code, Report, WarningPragma};
use crate::lang::{Flags, Language, Stage};
use crate::source::{FileId, SourceFile, Span, Symbol, sym};
use includes::Guard;
use macros::{Definition, Macro};
pub use predefined::GivenMacros;

/// A file with its directives carried out.
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    pub settings: FileSettings,
}

/// What directives say about how to read a file.
#[derive(Clone, Debug, Default)]
pub struct FileSettings {
    /// It is no file, but what the options name.
    pub is_request: bool,
    pub language_version: u32,
    pub glsl: bool,
    pub hlsl: bool,
    /// Of a GLSL file.
    pub stage: Option<Stage>,
    pub precisions: Vec<DefaultPrecision>,
    /// Each `#pragma pack_matrix`, with the order that it sets from there on.
    pub matrix_orders: Vec<(Span, Flags)>,
    pub invariant_outputs: bool,
    pub vulkan_memory_model: bool,
    /// It requires one that we don't have, so its code can't be judged.
    pub lacks_extension: bool,
}

/// GLSL's `precision mediump float;`.
#[derive(Clone, Copy, Debug)]
pub struct DefaultPrecision {
    pub start: Span,
    /// The end of the block that it stands in.
    pub end: Option<Span>,
    pub ty: Symbol,
    pub is_relaxed: bool,
}

enum Origin {
    File {
        file: Arc<SourceFile>,
        outer_conditions: usize,
    },
    Macro(Symbol),
    /// Tokens being expanded on their own; reading stops at their end.
    Isolated,
}

struct Frame {
    tokens: Vec<Token>,
    position: usize,
    origin: Origin,
}

struct Condition {
    span: Span,
    /// Which of its branches.
    taken: Option<usize>,
    seen_else: bool,
    /// The lines that have opened its branches so far.
    openers: smallvec::SmallVec<[Span; 2]>,
}

struct Preprocessor<'c, 'a> {
    context: &'c mut Context<'a>,
    frames: Vec<Frame>,
    conditions: Vec<Condition>,
    macros: FxHashMap<Symbol, Definition>,
    expanding: FxHashSet<Symbol>,
    guards: FxHashMap<FileId, Guard>,
    /// Those before it are other files'.
    first_pragma: usize,
    saved_pragmas: Vec<Vec<WarningPragma>>,
    settings: FileSettings,
    token_count: usize,
    isolation_depth: usize,
    gave_up: bool,
}

pub fn preprocess(context: &mut Context<'_>, file: Arc<SourceFile>, language: Option<Language>) -> Preprocessed {
    let glsl = language == Some(Language::Glsl);
    let is_named_hlsl = file.path.extension().is_some_and(|it| it == "hlsl" || it == "hlsli" || it == "fx");
    let hlsl = language.map_or(is_named_hlsl, |language| language == Language::Hlsl);
    let settings = FileSettings {
        language_version: context.options.of_every_module.language_version,
        glsl,
        hlsl,
        ..Default::default()
    };
    let mut preprocessor = Preprocessor {
        first_pragma: context.reports.pragmas.len(),
        context,
        frames: Vec::new(),
        conditions: Vec::new(),
        macros: Default::default(),
        expanding: Default::default(),
        guards: Default::default(),
        saved_pragmas: Vec::new(),
        settings,
        token_count: 0,
        isolation_depth: 0,
        gave_up: false,
    };
    preprocessor.enter(file.clone());
    // What the command line defines doesn't count as consulted until the file names it.
    let consulted = preprocessor.context.consulted_macros.take();
    preprocessor.predefine(&file);
    preprocessor.context.consulted_macros = consulted;
    let mut tokens = Vec::with_capacity(preprocessor.frames[0].tokens.len());
    while let Some(token) = preprocessor.next_expanded() {
        tokens.push(token);
        preprocessor.pass_plain_tokens(&mut tokens);
    }
    if preprocessor.gave_up {
        tokens.clear();
    }
    Preprocessed { tokens, settings: preprocessor.settings }
}

/// What `-E` prints.
pub fn preprocessed_text(context: &mut Context<'_>, file: Arc<SourceFile>) -> String {
    let mut text = String::new();
    for token in preprocess(context, file, context.options.language).tokens {
        if !text.is_empty() && token.after_space {
            text.push(if token.starts_line { '\n' } else { ' ' });
        }
        text.push_str(token.spelling(&context.names));
    }
    text + "\n"
}

impl Preprocessor<'_, '_> {
    fn enter(&mut self, file: Arc<SourceFile>) {
        let mut tokens = Vec::new();
        lex(&file.text, file.base, &self.context.names, &mut tokens);
        let place = file.included_at.or(tokens.last().map(|last| last.span));
        self.count_tokens(tokens.len(), place.unwrap_or_default());
        let origin = Origin::File { file, outer_conditions: self.conditions.len() };
        self.frames.push(Frame { tokens, position: 0, origin });
    }

    fn consult(&mut self, name: Symbol) -> Option<Rc<Macro>> {
        if let Some(consulted) = &mut self.context.consulted_macros {
            consulted.insert(name);
        }
        match *self.macros.get(&name)? {
            Definition::Read(ref definition) => Some(definition.clone()),
            Definition::Given(index) => {
                self.macros.remove(&name);
                let (spelling, value) = &self.context.options.defines[index];
                self.define_text(spelling, value);
                self.consult(name)
            }
        }
    }

    /// The same, where the text names it.
    fn consult_for(&mut self, name: Token) -> Option<Rc<Macro>> {
        let definition = self.consult(name.text)?;
        self.context.notes.iter_mut().for_each(|notes| notes.macro_uses.push(definition.use_at(name.span)));
        Some(definition)
    }

    /// Most tokens are neither directives nor macros, and go through in runs.
    fn pass_plain_tokens(&mut self, output: &mut Vec<Token>) {
        let Some(frame) = self.frames.last() else { return };
        let is_plain = |token: &&Token| match token.kind {
            Kind::Name => !self.may_be_macro(token.text),
            kind => kind != Kind::Hash,
        };
        let rest = &frame.tokens[frame.position..];
        let run = &rest[..rest.iter().take_while(is_plain).count()];
        output.extend_from_slice(run);
        if let Some(consulted) = &mut self.context.consulted_macros {
            consulted.extend(run.iter().filter(|token| token.kind == Kind::Name).map(|token| token.text));
        }
        let length = run.len();
        self.frames.last_mut().into_iter().for_each(|frame| frame.position += length);
    }

    fn may_be_macro(&self, name: Symbol) -> bool {
        self.macros.contains_key(&name) || matches!(name, sym::LINE | sym::FILE) || self.is_extension(name)
    }

    fn define_text(&mut self, name: &str, value: &str) {
        let file = self.context.sources.add(crate::source::COMMAND_LINE.into(), [name, " ", value].concat(), None);
        let mut tokens = Vec::new();
        lex(&file.text, file.base, &self.context.names, &mut tokens);
        self.define(Span::new(file.base, file.base), &tokens);
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.context.reports.add(code, span, message)
    }

    /// Stops at a fault after which the rest of the file would give only noise.
    fn give_up(&mut self, report: Report) {
        if !std::mem::replace(&mut self.gave_up, true) {
            self.context.reports.push(report);
        }
    }

    /// The next token, with directives carried out and macros left alone.
    fn peek(&mut self) -> Option<Token> {
        while !self.gave_up {
            let frame = self.frames.last()?;
            match (frame.tokens.get(frame.position), &frame.origin) {
                (Some(token), Origin::File { .. }) if token.kind == Kind::Hash && token.starts_line => self.directive(),
                (Some(&token), _) => return Some(token),
                (None, Origin::Isolated) => break,
                (None, Origin::Macro(name)) => {
                    self.expanding.remove(name);
                    self.frames.pop();
                }
                (None, &Origin::File { outer_conditions, .. }) => {
                    for unclosed in self.conditions.split_off(outer_conditions) {
                        self.error(Code::Directive, unclosed.span, "this conditional has no `#endif`");
                    }
                    self.frames.pop();
                }
            }
        }
        None
    }

    fn next(&mut self) -> Option<Token> {
        let token = self.peek()?;
        self.frames.last_mut()?.position += 1;
        Some(token)
    }

    fn open_files(&self) -> impl Iterator<Item = (&Arc<SourceFile>, usize)> {
        self.frames.iter().rev().filter_map(|frame| match &frame.origin {
            Origin::File { file, outer_conditions } => Some((file, *outer_conditions)),
            _ => None,
        })
    }
}
