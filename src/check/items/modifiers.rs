//! Access to a declaration's modifiers and attributes.

use super::declare::DeclId;
use crate::check::Checker;
use crate::lang::Flags;
use crate::lang::words::{self, Form};
use crate::source::{Ident, Interner};
use crate::syntax::ast::{ExprKind, Exprs, Modifier, Modifiers};

pub fn flags_of(modifiers: Modifiers<'_>, names: &Interner) -> Flags {
    let word = |modifier: &Modifier<'_>| match modifier {
        Modifier::Keyword(word) | Modifier::Called(word, _) => words::find(Form::Keyword, &names[word.name]),
        Modifier::Attribute(name, _) => words::find(Form::Attribute, &names[name.name]),
        Modifier::Generic(_) => None,
    };
    modifiers.iter().filter_map(word).map(|word| word.flags).collect()
}

impl<'a> Checker<'a> {
    /// Letter case doesn't count in an attribute's name.
    pub fn find_attribute(&self, modifiers: Modifiers<'a>, wanted: &str) -> Option<(Ident, Exprs<'a>)> {
        modifiers.iter().find_map(|modifier| match *modifier {
            Modifier::Attribute(name, arguments) | Modifier::Called(name, arguments) => {
                self.text(name.name).eq_ignore_ascii_case(wanted).then_some((name, arguments))
            }
            _ => None,
        })
    }

    pub fn has_attribute(&self, decl: DeclId, name: &str) -> bool {
        self.find_attribute(self[decl].modifiers, name).is_some()
    }

    /// For each attribute of that name, the arguments that are plain names.
    pub fn attribute_words(&self, decl: DeclId, name: &str) -> impl Iterator<Item = Vec<&str>> {
        let word = |argument: &crate::syntax::ast::ExprRef<'a>| {
            if let ExprKind::Name(word) = argument.kind { Some(self.text(word)) } else { None }
        };
        let attributes = self[decl].modifiers.chunks(1).filter_map(move |one| self.find_attribute(one, name));
        attributes.map(move |(_, arguments)| arguments.iter().filter_map(word).collect())
    }

    /// The attribute's first argument, if that is a string.
    pub fn attribute_text(&self, decl: DeclId, name: &str) -> Option<&'a str> {
        match self.find_attribute(self[decl].modifiers, name)?.1.first()?.kind {
            ExprKind::String(text) => Some(text),
            _ => None,
        }
    }

    /// The entries of all `layout(…)` qualifiers, each with its value if it has one.
    pub fn layout_qualifiers(&self, modifiers: Modifiers<'a>) -> Vec<(Ident, Option<crate::syntax::ast::ExprRef<'a>>)> {
        let entries = modifiers.iter().flat_map(|modifier| match *modifier {
            Modifier::Called(name, entries) if self.text(name.name) == "layout" => entries,
            _ => &[],
        });
        let split = entries.filter_map(|&entry| {
            let (key, value) =
                if let ExprKind::Assign(None, key, value) = entry.kind { (key, Some(value)) } else { (entry, None) };
            if let ExprKind::Name(name) = key.kind { Some((Ident { name, span: key.span }, value)) } else { None }
        });
        split.collect()
    }
}
