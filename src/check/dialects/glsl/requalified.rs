//! `invariant name;` and `precise name;`, which add to a variable that is declared elsewhere.

use crate::check::Checker;
use crate::check::items::modifiers::flags_of;
use crate::diagnostics::Code;
use crate::hir::{DeclId, DeclKind};
use crate::lang::Flags;
use crate::source::Ident;
use crate::syntax::ast::{ItemKind, Modifiers};

const ADDABLE: Flags = Flags::INVARIANT.union(Flags::PRECISE);

impl<'a> Checker<'_, 'a> {
    pub fn requalify_globals(&mut self) {
        for index in 0..self.unit.syntax.items.len() {
            let item = self.unit.syntax.items[index];
            if let ItemKind::Requalified(names) = item.kind {
                self.requalify(item.modifiers, names);
            }
        }
    }

    pub fn requalify(&mut self, modifiers: Modifiers<'a>, names: &[Ident]) {
        let flags = flags_of(modifiers, &self.names) & ADDABLE;
        if modifiers.iter().any(|&it| !flags_of(&[it], &self.names).intersects(ADDABLE)) {
            let message = "only `invariant` and `precise` can be added to a variable that is declared already";
            self.error(Code::Modifier, names[0].span, message);
        }
        for &name in names {
            match self.frame.local_named(name.name) {
                Some(_) if flags.contains(Flags::INVARIANT) => {
                    self.error(Code::Modifier, name.span, "a local variable can't be `invariant`");
                }
                Some(local) => {
                    self.record_local(name);
                    self.frame.locals[local.index()].local.flags |= flags;
                }
                None => self.requalify_global(name, flags),
            }
        }
    }

    fn requalify_global(&mut self, name: Ident, flags: Flags) {
        let Some(decl) = self.variable_named(name) else {
            let message = format!("there is no variable `{}`", self.text(name.name));
            self.error(Code::UnknownName, name.span, message);
            return;
        };
        self.record_decl(name.span, decl);
        if self.is_own(decl) {
            self.program.amend(decl).flags |= flags;
        } else if decl.in_library() {
            self.program.amend_summary().requalified.push((name.name, flags));
        } else {
            self.error(Code::Modifier, name.span, "a variable of another module can't be qualified here");
        }
    }

    /// For a member of a block without a name, its field.
    fn variable_named(&mut self, name: Ident) -> Option<DeclId> {
        let decl = self.lookup(self.root(), name.name).first()?.target.decl;
        match self[decl].kind {
            DeclKind::Variable(_) | DeclKind::Property(_) | DeclKind::Block => Some(decl),
            DeclKind::BlockMember(block) => {
                let (&contents, _) = self.unit.blocks.iter().find(|(_, it)| **it == block)?;
                self.listed(contents, name.name).first().copied()
            }
            _ => None,
        }
    }
}
