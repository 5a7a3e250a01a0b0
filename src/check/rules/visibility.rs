//! What is public may show nothing that isn't.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::{DeclId, DeclKind, DeclRef, TypeId, Visibility};
use crate::lang::Flags;

impl<'a> Checker<'_, 'a> {
    /// The structs, enums and interfaces that a type is spelled with.
    fn named_parts(&self, ty: TypeId) -> impl Iterator<Item = DeclRef<'a>> + use<'a> {
        let mut found = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter([ty]);
        for next in 0.. {
            let Some(&part) = found.get_index(next) else { break };
            found.extend(self.types.get(part).parts());
        }
        found.into_iter().filter_map(|part| self.types.as_named(part)).collect::<Vec<_>>().into_iter()
    }

    /// What is public can't be of a type that isn't.
    pub fn check_exposure(&mut self, decl: DeclId, ty: TypeId) {
        let is_inherited = self.inherits_from_struct(decl) && self.visibility(decl) == Visibility::Public;
        if !self[decl].flags.contains(Flags::PUBLIC) && !is_inherited || matches!(self[decl].kind, DeclKind::Block) {
            return;
        }
        let hidden = |it: DeclId| !self[it].in_library() && self.visibility(it) < Visibility::Public;
        if self.owner_of(decl).is_some_and(|owner| !matches!(self[owner].kind, DeclKind::Extension) && hidden(owner)) {
            self.refuse(
                Code::Visibility,
                decl,
                format!("`{}` can't be `public`, because its type isn't", self.name_of(decl)),
            );
        } else if let Some(named) = self.named_parts(ty).find(|it| hidden(it.decl)) {
            self.refuse(
                Code::Visibility,
                decl,
                format!("`{}` is `public`, but uses `{}`, which isn't", self.name_of(decl), self.name_of(named.decl)),
            );
        }
    }
}
