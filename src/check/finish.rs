//! Writes down all that later phases and other modules may ask about the module, so that none of them resolves anything.

use super::Checker;
use super::items::extensions::ALL_EXTENSIONS;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, Definition, Details, ExprRef, Key, Scope};
use crate::lang::{Annotations, Flags};
use crate::source::sym;

impl<'a> Checker<'_, 'a> {
    pub fn finish(&mut self) {
        // Defining one declaration may add others, such as its parameters.
        let mut definitions = Vec::with_capacity(self.unit.drafts.len());
        while definitions.len() < self.unit.drafts.len() {
            let decl = DeclId { module: self.unit.id, index: definitions.len() as u32 };
            self.cx.reports.working_on = self[decl].name.span;
            definitions.push(self.inside(decl).definition(decl));
        }
        self.check_obligations();
        let names = self.final_names(&definitions);
        let is_witness_key = |key: &Key| matches!(key.scope, Scope::Witnessing(_));
        let mut witness_keys: Vec<_> =
            names.iter().map(|it| it.0).filter(is_witness_key).map(|it| self.fingerprint(it)).collect();
        witness_keys.sort_unstable();
        witness_keys.dedup();
        let globals = self.globals_in_order();
        let decls = (0..self.next_decl().index).map(|index| DeclId { index, ..self.root() });
        let externs = decls.filter(|&decl| self.awaits_link(decl)).collect();
        let summary = self.program.amend_summary();
        summary.externs = externs;
        summary.witness_keys = witness_keys;
        summary.globals = globals;
        self.program.finish(definitions, &names);
        if let Some(index) = &mut self.unit.index {
            index.items.append(&mut self.unit.syntax.items);
        }
    }

    fn definition(&mut self, decl: DeclId) -> Definition<'a> {
        let details = self.details_of(decl);
        let is_placed = matches!(self[decl].kind, DeclKind::Variable(_) | DeclKind::Block | DeclKind::Function(_));
        let plain = Annotations { flags: self[decl].flags, ..Annotations::default() };
        let annotations = match self[decl].kind {
            _ if is_placed => Some(self.own_annotations(decl)),
            DeclKind::Struct { .. } | DeclKind::Enum if !decl.in_library() => Some(plain.clone()),
            _ => None,
        };
        let annotations = annotations
            .map(|notes| Annotations { user_attributes: self.user_attributes(decl), ..notes })
            .filter(|it| *it != plain)
            .map(Box::new);
        Definition { details, annotations, body: self.own_body(decl) }
    }

    fn details_of(&mut self, decl: DeclId) -> Details<'a> {
        let constraints = self.constraints(decl);
        let mut details = Details {
            constraints: self.slice(&constraints),
            bases: self.bases(decl),
            attributes: self.attributes(decl),
            conformances: self.conformances(decl),
            derivation: self.derivation(decl),
            ..Details::NONE
        };
        match self[decl].kind {
            DeclKind::Struct { .. } => {
                details.fields = self.fields(decl);
                details.value = self.struct_default(decl);
            }
            DeclKind::Extension | DeclKind::Alias | DeclKind::Block => details.ty = Some(self.declared_type(decl)),
            DeclKind::Case => details.value = Some(self.case_value(self.identity(decl), self[decl].name.span)),
            DeclKind::GenericParam { is_value, .. } => {
                details.ty = is_value.then(|| self.declared_type(decl));
                details.default = self.written_default(decl);
            }
            DeclKind::Variable(_) => {
                details.ty = Some(self.declared_type(decl));
                details.value = if self.is_unneeded_default(decl) { None } else { self.initial_value(decl) };
                details.slot = self.unit.memos.slots.get(&decl).copied();
            }
            DeclKind::Function(_) | DeclKind::Property(_) => details.signature = Some(self.signature(decl)),
            _ => {}
        }
        details
    }

    /// Lowering needs it where a generic argument turns out to be this struct.
    fn struct_default(&mut self, decl: DeclId) -> Option<ExprRef<'a>> {
        if self[decl].flags.contains(Flags::INTRINSIC)
            && self[decl].children.iter().all(|&it| self[it].name.name != sym::INIT)
        {
            return None;
        }
        self.frame.synthetic = true;
        let ty = self.this_type(decl);
        self.attempt(|this| this.default_of(ty, this[decl].name.span))
    }

    /// The module's names, with its extensions under their heads.
    fn final_names(&self, definitions: &[Definition<'a>]) -> Vec<(Key, DeclId)> {
        let details = |decl: DeclId| &definitions[decl.index as usize].details;
        let mut names = Vec::new();
        for (&key, decls) in &self.unit.listed {
            names.extend(decls.iter().filter_map(|&decl| {
                let key = match key.scope {
                    // Nothing outside a function can name what is in it.
                    Scope::Members(holder) if !self[holder].holds_members() => return None,
                    Scope::Members(_) if matches!(self[decl].kind, DeclKind::GenericParam { .. }) => return None,
                    Scope::Members(holder) if matches!(self[holder].kind, DeclKind::Extension) => return None,
                    _ => self.filed_key(key, decl),
                };
                Some((key, decl))
            }));
        }
        for &extension in self.own_listed(ALL_EXTENSIONS) {
            let interfaces = details(extension).conformances.iter().filter_map(|it| self.types.as_named(it.interface));
            let key = |interface: DeclId| Key {
                scope: Scope::Witnessing(self[interface].name.name),
                name: self.extended_head(extension),
            };
            let mut keys: Vec<_> = interfaces.map(|interface| (key(interface.decl), extension)).collect();
            keys.dedup();
            names.append(&mut keys);
        }
        names.extend(self.parser_words().map(|key| (key, self.root())));
        names
    }

    /// What the parser of an importing module must know. Of the library, only the types that are in no other count.
    fn parser_words(&self) -> impl Iterator<Item = Key> {
        let namespaces = self[self.root()].children.iter().copied().filter(|&decl| self[decl].is_namespace());
        let scopes: Vec<_> = namespaces.chain([self.root()]).map(|decl| self.scope_of(decl)).collect();
        let is_told = move |name| {
            let is_type = |&decl: &DeclId| !matches!(self[decl].kind, DeclKind::Function(_) | DeclKind::Variable(_));
            !self.root().in_library()
                || scopes.iter().any(|&scope| self.own_listed(Key { scope, name }).iter().any(is_type))
        };
        self.unit.syntax.words.iter().filter(move |word| is_told(word.0)).flat_map(|&(name, facts)| {
            let scopes = [facts.is_type.then_some(Scope::TypeWords), facts.is_generic.then_some(Scope::GenericWords)];
            scopes.into_iter().flatten().map(move |scope| Key { scope, name })
        })
    }
}
