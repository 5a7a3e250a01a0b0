//! A declaration's modifiers, by what they mean.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{Argument, Attribute, DeclId, DeclKind, Given};
use crate::lang::words::{self, Arguments, Attr, Form, Marks};
use crate::lang::{Flags, formats};
use crate::source::{Ident, Interner, Span};
use crate::syntax::ast::{self, ExprKind, Exprs, Modifier, Modifiers};

/// An attribute, a keyword with arguments, or one entry of a `layout(…)`.
#[derive(Clone, Copy)]
pub struct WrittenAttribute<'a> {
    pub name: Ident,
    pub form: Form,
    pub meaning: Option<Attr>,
    pub arguments: Exprs<'a>,
}

pub fn flags_of(modifiers: Modifiers<'_>, names: &Interner<'_>) -> Flags {
    let word = |modifier: &Modifier<'_>| match modifier {
        Modifier::Keyword(word) | Modifier::Called(word, _) => words::find(Form::Keyword, &names[word.name]),
        Modifier::Attribute(name, _) => words::find(Form::Attribute, &names[name.name]),
        Modifier::Generic(_) => None,
    };
    modifiers.iter().filter_map(word).map(|word| word.flags).collect()
}

pub fn marks_of(modifiers: Modifiers<'_>, names: &Interner<'_>) -> Marks {
    written_attributes(modifiers, names).into_iter().filter_map(|attribute| attribute.meaning).collect()
}

pub fn written_attributes<'a>(modifiers: Modifiers<'a>, names: &Interner<'_>) -> Vec<WrittenAttribute<'a>> {
    let attribute = |form, name: Ident, arguments| {
        let text = &names[name.name];
        let format = || (form == Form::Layout && formats::from_name(text).is_some()).then_some(Attr::Format);
        WrittenAttribute {
            name,
            form,
            meaning: words::find(form, text).map_or_else(format, |it| it.meaning),
            arguments,
        }
    };
    let mut all = Vec::new();
    for modifier in modifiers {
        match *modifier {
            Modifier::Attribute(name, arguments) => all.push(attribute(Form::Attribute, name, arguments)),
            Modifier::Called(name, entries) if &names[name.name] == "layout" => {
                all.extend(
                    entries.iter().filter_map(|it| layout_entry(it)).map(|it| attribute(Form::Layout, it.0, it.1)),
                );
            }
            Modifier::Called(name, arguments) => all.push(attribute(Form::Keyword, name, arguments)),
            Modifier::Keyword(_) | Modifier::Generic(_) => {}
        }
    }
    all
}

/// `name` or `name = value`.
fn layout_entry(entry: ast::ExprRef<'_>) -> Option<(Ident, Exprs<'_>)> {
    let (key, value): (_, Exprs<'_>) = match &entry.kind {
        ExprKind::Assign(None, key, value) => (key, std::slice::from_ref(value)),
        _ => (&entry, &[]),
    };
    if let ExprKind::Name(name) = key.kind { Some((Ident { name, span: key.span }, value)) } else { None }
}

impl<'a> Checker<'_, 'a> {
    pub fn written_attributes(&self, decl: DeclId) -> Vec<WrittenAttribute<'a>> {
        written_attributes(self.modifiers(decl), &self.names)
    }

    pub fn find_attribute(&self, modifiers: Modifiers<'a>, wanted: Attr) -> Option<WrittenAttribute<'a>> {
        written_attributes(modifiers, &self.names).into_iter().find(|attribute| attribute.meaning == Some(wanted))
    }

    /// Those that are kept, with their arguments resolved.
    pub fn attributes(&mut self, decl: DeclId) -> &'a [Attribute<'a>] {
        if !self.is_own(decl) {
            return self.details(decl).attributes;
        }
        if self.modifiers(decl).is_empty() {
            return &[];
        }
        self.memoized(|memos| &mut memos.attributes, decl, |this| this.resolve_attributes(decl)).unwrap_or_default()
    }

    pub fn resolved_attribute(&mut self, decl: DeclId, meaning: Attr) -> Option<&'a Attribute<'a>> {
        self.has_attribute(decl, meaning).then(|| Attribute::find(self.attributes(decl), meaning))?
    }

    /// The attribute's first argument, if that is a plain integer.
    pub fn attribute_number(&mut self, decl: DeclId, meaning: Attr) -> Option<i64> {
        let term = self.resolved_attribute(decl, meaning)?.term(0)?;
        self.types.as_integer(term)
    }

    fn resolve_attributes(&mut self, decl: DeclId) -> &'a [Attribute<'a>] {
        // These may be about an entry point, and only linking knows its stage.
        let keeps_layout = matches!(self[decl].kind, DeclKind::Function(_) | DeclKind::Qualifiers);
        let mut kept = Vec::new();
        for WrittenAttribute { name, form, meaning, arguments } in self.written_attributes(decl) {
            let kinds = meaning.filter(|it| !matches!(it, Attr::Builtin | Attr::Math)).and_then(Attr::arguments);
            if kinds.is_some() || form == Form::Layout && keeps_layout {
                let resolve = |(index, &written)| self.argument_of(meaning?, kinds?, index, written);
                let arguments: Vec<_> = arguments.iter().enumerate().filter_map(resolve).collect();
                kept.push(Attribute {
                    name,
                    meaning,
                    is_layout: form == Form::Layout,
                    arguments: self.slice(&arguments),
                });
            }
        }
        self.slice(&kept)
    }

    fn argument_of(
        &mut self,
        meaning: Attr,
        kinds: Arguments,
        index: usize,
        written: ast::ExprRef<'a>,
    ) -> Option<Argument<'a>> {
        let given = match (kinds, written.kind) {
            (Arguments::Integers, _) => self.term_argument(written),
            (Arguments::NumberedText, _) if index == 0 => self.term_argument(written),
            (Arguments::Words, ExprKind::Name(name) | ExprKind::Member(_, Ident { name, .. })) => Given::Word(name),
            (Arguments::Words, _) => return None,
            (_, ExprKind::String(text)) if meaning == Attr::PatchConstantFunction => {
                self.function_argument(text, written.span)
            }
            (_, ExprKind::String(text)) => Given::Text(text),
            _ => {
                self.error(Code::Attribute, written.span, "expected a string in quotes");
                return None;
            }
        };
        Some(Argument { given, span: written.span })
    }

    fn term_argument(&mut self, written: ast::ExprRef<'a>) -> Given<'a> {
        let value = self.expr(written);
        Given::Term(self.require_term(value))
    }

    fn function_argument(&mut self, name: &'a str, quoted: Span) -> Given<'a> {
        let mut found = self.lookup(self.frame.scope, self.names.intern(name)).into_iter().map(|it| it.target.decl);
        let Some(function) = found.find(|&it| self[it].has_body() && self[it].generics.is_empty()) else {
            return Given::Text(name);
        };
        // A string that a macro makes has the span of its `#`.
        if (quoted.end - quoted.start) as usize == name.len() + 2 {
            self.record_decl(Span::new(quoted.start + 1, quoted.end - 1), function);
        }
        Given::Function(function)
    }
}
