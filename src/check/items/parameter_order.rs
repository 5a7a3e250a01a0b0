//! The order in which slangc numbers one module's parameters. It goes breadth first, from the top level to the namespaces
//! and the `__include`d files.

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::hir::{DeclId, DeclKind, Storage};
use crate::source::{Ident, Span};
use crate::syntax::ast::{Item, ItemKind};

/// What directly holds a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holder {
    /// Where the file's text starts in the source map.
    file: u32,
    namespace: DeclId,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// By its first place among its siblings.
    Namespace(Option<usize>),
    File(u32),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    depth: usize,
    path: Vec<Step>,
}

fn as_namespace<'a>(item: &Item<'a>) -> Option<(Ident, &'a [Item<'a>])> {
    if let ItemKind::Namespace(name, members) = item.kind { Some((name, members)) } else { None }
}

impl Checker<'_, '_> {
    /// Those that the host or another stage sees.
    pub fn globals_in_order(&self) -> Vec<DeclId> {
        let is_global = |&decl: &DeclId| {
            matches!(self[decl].kind, DeclKind::Variable(_) | DeclKind::Block)
                && self[self[decl].parent].is_namespace()
                && matches!(
                    self.storage(decl),
                    Storage::Uniform | Storage::Specialization | Storage::Input | Storage::Output
                )
        };
        let all = (0..self.next_decl().index).map(|index| DeclId { module: self.unit.id, index });
        let mut decls: Vec<_> = all.filter(|decl| !decl.in_library()).filter(is_global).collect();
        let mut ranks = FxHashMap::default();
        decls.sort_by_cached_key(|&decl| {
            let holder = Holder { file: self.including_file(self[decl].name.span), namespace: self[decl].parent };
            ranks.entry(holder).or_insert_with(|| self.rank_of(holder)).clone()
        });
        decls
    }

    /// Text from an `#include` belongs to the file that has the directive.
    fn including_file(&self, span: Span) -> u32 {
        let sources = &self.cx.sources;
        let places = std::iter::successors(sources.locate(span), |place| sources.locate(place.file.included_at?));
        places.last().map_or(0, |place| place.file.base)
    }

    fn rank_of(&self, holder: Holder) -> Rank {
        let module = &self.unit.syntax;
        let mut path = Vec::from_iter((holder.file != module.first_file.start).then_some(Step::File(holder.file)));
        let namespaces: Vec<_> = self.ancestors(holder.namespace).filter(|it| !it.is_root()).collect();
        let mut siblings: Vec<_> = module.items.iter().filter_map(|item| as_namespace(item)).collect();
        siblings.retain(|(name, _)| self.including_file(name.span) == holder.file);
        for &namespace in namespaces.iter().rev() {
            let is_it = |sibling: &(Ident, _)| sibling.0.name == self[namespace].name.name;
            path.push(Step::Namespace(siblings.iter().position(is_it)));
            siblings = siblings.into_iter().filter(is_it).flat_map(|it| it.1).filter_map(as_namespace).collect();
        }
        Rank { depth: path.len(), path }
    }
}
