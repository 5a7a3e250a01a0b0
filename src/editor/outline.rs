//! The declarations of a file, as a tree.

use super::Analysis;
use crate::check::Meaning;
use crate::hir::{DeclKind, Program};
use crate::source::{Ident, Located};
use crate::syntax::ast::{Item, ItemKind};

#[derive(Clone, Copy)]
pub enum Kind {
    Namespace,
    Struct,
    Interface,
    Enum,
    Case,
    Function,
    Property,
    Field,
    Variable,
    Keyword,
    Folder,
    File,
}

pub struct Outline {
    pub kind: Kind,
    pub name: Located,
    pub whole: Located,
    pub children: Vec<Outline>,
}

impl Kind {
    pub(super) fn of(program: &Program<'_>, meaning: Meaning) -> Kind {
        let Meaning::Decl(decl) = meaning else { return Kind::Variable };
        match program[decl].kind {
            DeclKind::Namespace { .. } => Kind::Namespace,
            DeclKind::Interface => Kind::Interface,
            DeclKind::Enum => Kind::Enum,
            DeclKind::Case => Kind::Case,
            DeclKind::Function(_) => Kind::Function,
            DeclKind::Property(_) => Kind::Property,
            DeclKind::Variable(_) if program.takes_this(decl) => Kind::Field,
            DeclKind::Variable(_) | DeclKind::Block | DeclKind::BlockMember(_) => Kind::Variable,
            _ => Kind::Struct,
        }
    }
}

impl Analysis<'_, '_> {
    pub fn outline(&self) -> Vec<Outline> {
        let items = self.index.items.iter();
        items.flat_map(|item| self.entries(item, item.kind, Kind::Variable)).collect()
    }

    /// `variables` is what a variable is called here.
    fn entries(&self, item: &Item<'_>, kind: ItemKind<'_>, variables: Kind) -> Vec<Outline> {
        let sources = &self.phases.context.sources;
        let entry = |kind, name: Ident, children| {
            let name = sources.locate(name.span).filter(|it| self.is_own(it))?;
            let whole = sources.locate(item.span)?;
            let holds_name = whole.range.start <= name.range.start && name.range.end <= whole.range.end;
            (!name.range.is_empty()).then(|| Outline {
                kind,
                whole: if holds_name { whole } else { name.clone() },
                name,
                children,
            })
        };
        let inside = |members: Option<&[Item<'_>]>, variables| {
            members.unwrap_or_default().iter().flat_map(|it| self.entries(it, it.kind, variables)).collect()
        };
        let (kind, name, children) = match kind {
            ItemKind::Variables(all) => return all.iter().filter_map(|it| entry(variables, it.name, vec![])).collect(),
            ItemKind::Group(parts) => return parts.iter().flat_map(|&it| self.entries(item, it, variables)).collect(),
            ItemKind::Function(it) => (Kind::Function, it.name, vec![]),
            ItemKind::Property(it) => (Kind::Property, it.signature.name, vec![]),
            ItemKind::Interface(it) => (Kind::Interface, it.name, inside(it.members, Kind::Field)),
            ItemKind::Struct(it) | ItemKind::Extension(it) | ItemKind::Alias(it) | ItemKind::AssociatedType(it) => {
                (Kind::Struct, it.name, inside(it.members, Kind::Field))
            }
            ItemKind::Block(it) => (Kind::Struct, it.contents.name, inside(it.contents.members, Kind::Field)),
            ItemKind::Enum(it) => {
                (Kind::Enum, it.name, it.cases.iter().filter_map(|case| entry(Kind::Case, case.name, vec![])).collect())
            }
            ItemKind::Namespace(name, members) => (Kind::Namespace, name, inside(Some(members), Kind::Variable)),
            _ => return Vec::new(),
        };
        entry(kind, name, children).into_iter().collect()
    }
}
