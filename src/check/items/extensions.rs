//! Files the module's extensions under the heads of their types, so that a lookup tries only those that may fit.

use crate::check::Checker;
use crate::hir::questions::*;
use crate::hir::{DeclId, Key, Scope};
use crate::source::{Symbol, sym};

/// Lists every extension of the module.
pub const ALL_EXTENSIONS: Key = Key { scope: Scope::Extending(sym::EMPTY), name: sym::EMPTY };

impl Checker<'_, '_> {
    /// Until now, and for members that are generated later, the empty head stands in: every lookup tries that one.
    pub fn file_extensions(&mut self) {
        for extension in self.own_listed(ALL_EXTENSIONS).to_vec() {
            self.cx.reports.working_on = self[extension].name.span;
            self.declared_type(extension);
        }
        let awaits_head = |key: &Key| matches!(key.scope, Scope::Extending(_) | Scope::Conforming);
        let unfiled: Vec<_> =
            self.unit.listed.extract_if(|key, _| awaits_head(key) && *key != ALL_EXTENSIONS).collect();
        for (key, decls) in unfiled {
            for decl in decls {
                let key = self.filed_key(key, decl);
                self.unit.listed.entry(key).or_default().push(decl);
            }
        }
    }

    /// Where an extension or its member belongs, once its type is known. Other keys stay as they are.
    pub fn filed_key(&self, key: Key, decl: DeclId) -> Key {
        match key.scope {
            Scope::Extending(_) if key.name == sym::EMPTY => {
                Key { scope: Scope::Extending(self.extended_head(decl)), ..key }
            }
            Scope::Extending(_) => Key { scope: Scope::Extending(self.extended_head(self[decl].parent)), ..key },
            Scope::Conforming => Key { name: self.extended_head(decl), ..key },
            _ => key,
        }
    }

    pub fn extended_head(&self, extension: DeclId) -> Symbol {
        self.unit.memos.types.get(&extension).copied().flatten().map_or(sym::EMPTY, |ty| self.head_of(ty))
    }
}
