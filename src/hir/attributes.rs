//! The attributes whose arguments a later phase or another module needs.

use super::{DeclId, Program, TypeId};
use crate::lang::words::Attr;
use crate::source::{Ident, Span, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    pub name: Ident,
    /// `None` for a layout qualifier that means nothing here.
    pub meaning: Option<Attr>,
    /// It stands in a `layout(…)`.
    pub is_layout: bool,
    pub arguments: &'a [Argument<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub given: Given<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Given<'a> {
    /// An integer, which may depend on generic arguments, specialisation or linking.
    Term(TypeId),
    Text(&'a str),
    Word(Symbol),
    /// What a text names.
    Function(DeclId),
}

impl<'a> Attribute<'a> {
    pub fn find(attributes: &'a [Attribute<'a>], meaning: Attr) -> Option<&'a Attribute<'a>> {
        attributes.iter().find(|attribute| attribute.meaning == Some(meaning))
    }

    pub fn given(&self, index: usize) -> Option<Given<'a>> {
        self.arguments.get(index).map(|argument| argument.given)
    }

    pub fn text(&self, index: usize) -> Option<&'a str> {
        if let Given::Text(text) = self.given(index)? { Some(text) } else { None }
    }

    pub fn term(&self, index: usize) -> Option<TypeId> {
        if let Given::Term(term) = self.given(index)? { Some(term) } else { None }
    }

    pub fn words(&self) -> impl Iterator<Item = Symbol> {
        self.arguments.iter().filter_map(|it| if let Given::Word(word) = it.given { Some(word) } else { None })
    }
}

impl<'a> Program<'a> {
    pub fn attribute(&self, decl: DeclId, meaning: Attr) -> Option<&'a Attribute<'a>> {
        self.has_attribute(decl, meaning).then(|| Attribute::find(self.details(decl).attributes, meaning))?
    }

    /// The attribute's first argument, if that is a string.
    pub fn attribute_text(&self, decl: DeclId, meaning: Attr) -> Option<&'a str> {
        self.attribute(decl, meaning)?.text(0)
    }
}
