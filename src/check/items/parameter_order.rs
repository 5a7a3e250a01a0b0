//! The order in which slangc numbers shader parameters. It goes breadth first: through the modules from the inputs, and in
//! each from its top level to its namespaces and its `__include`d files.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::declare::{DeclId, USER_ROOT};
use crate::check::{Checker, Storage};
use crate::source::{Ident, Span};
use crate::syntax::ast::{Item, ItemKind};
use crate::syntax::modules::ModuleId;

/// What directly holds a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Holder {
    module: ModuleId,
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
    module: Option<usize>,
    depth: usize,
    path: Vec<Step>,
}

fn as_namespace<'a>(item: &Item<'a>) -> Option<(Ident, &'a [Item<'a>])> {
    if let ItemKind::Namespace(name, members) = item.kind { Some((name, members)) } else { None }
}

impl Checker<'_> {
    pub fn parameters_in_order(&self, storage: Storage) -> Vec<DeclId> {
        let (mut decls, modules) = (self.globals(storage), self.modules_breadth_first());
        let mut ranks = FxHashMap::default();
        decls.sort_by_cached_key(|&decl| {
            let file = self.including_file(self[decl].name.span);
            let holder = Holder { module: self[decl].module, file, namespace: self[decl].parent };
            ranks.entry(holder).or_insert_with(|| self.rank_of(holder, &modules)).clone()
        });
        decls
    }

    fn modules_breadth_first(&self) -> IndexSet<usize> {
        let mut order: IndexSet<_> = (0..self.modules.len()).filter(|&it| self.modules[it].is_input).collect();
        let mut next = 0;
        while let Some(&module) = order.get_index(next) {
            let module = &self.modules[module];
            let mut imports: Vec<_> = module.importing_files.iter().zip(&module.imports).collect();
            imports.sort_by_key(|(file, _)| **file);
            order.extend(imports.into_iter().map(|(_, import)| import.0.index()));
            next += 1;
        }
        order
    }

    /// Text from an `#include` belongs to the file that has the directive.
    fn including_file(&self, span: Span) -> u32 {
        let sources = &self.cx.sources;
        let places = std::iter::successors(sources.locate(span), |place| sources.locate(place.file.included_at?));
        places.last().map_or(0, |place| place.file.base)
    }

    fn rank_of(&self, holder: Holder, modules: &IndexSet<usize>) -> Rank {
        let module = &self.modules[holder.module.index()];
        let mut path = Vec::from_iter((holder.file != module.start.start).then_some(Step::File(holder.file)));
        let outwards = std::iter::successors(Some(holder.namespace), |&it| Some(self[it].parent));
        let namespaces: Vec<_> = outwards.take_while(|&it| it != USER_ROOT).collect();
        let mut siblings: Vec<_> = module.items.iter().filter_map(|item| as_namespace(item)).collect();
        siblings.retain(|(name, _)| self.including_file(name.span) == holder.file);
        for &namespace in namespaces.iter().rev() {
            let is_it = |sibling: &(Ident, _)| sibling.0.name == self[namespace].name.name;
            path.push(Step::Namespace(siblings.iter().position(is_it)));
            siblings = siblings.into_iter().filter(is_it).flat_map(|it| it.1).filter_map(as_namespace).collect();
        }
        Rank { module: modules.get_index_of(&holder.module.index()), depth: path.len(), path }
    }
}
