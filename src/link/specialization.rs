//! Checks the types and values that come from outside a module against what it requires of them.

use rustc_hash::FxHashMap;

use super::{AskedConformance, EntryPoint, Resolver};
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Constraint, DeclId, DeclKind, DeclRef, Type, TypeId};
use crate::lang::{Flags, Relation};

impl<'a> Resolver<'_, 'a> {
    /// Gives the entry point its generic arguments. Those that are left over go to its parameters that are interfaces.
    pub(super) fn specialize(&mut self, entry: &mut EntryPoint, given: &[TypeId]) -> Option<()> {
        let name = self[entry.decl].name;
        let params = self[entry.decl].generics;
        let mut rest = given;
        for &param in params {
            let argument = match self.details(param).default {
                _ if self.is_pack_parameter(param) => Some(self.pack(std::mem::take(&mut rest))),
                Some(default) if rest.is_empty() => Some(self.substitute_params(default, params, &entry.arguments)),
                _ => rest.split_off_first().copied(),
            };
            entry.arguments.push(self.fitting_argument(param, argument)?);
        }
        let instance = DeclRef { decl: entry.decl, args: self.slice(&entry.arguments) };
        self.check_constraints(instance)?;
        for param in self.signature(entry.decl).params {
            let declared = self.substitute(param.ty, instance);
            if let Some(interface) = self.interface_in(declared)
                && let Some(&ty) = rest.split_off_first()
            {
                entry.conformances.push(AskedConformance { ty, interface, id: None, span: param.name.span });
            }
        }
        if let Some(&spare) = rest.first() {
            let message =
                format!("`{}` has no generic parameter left for `{}`", self.text(name.name), self.show(spare));
            self.error(Code::Generic, name.span, message);
        }
        Some(())
    }

    /// The interface itself, or the one that a buffer or an array holds.
    fn interface_in(&self, ty: TypeId) -> Option<TypeId> {
        let element = self.innermost(ty);
        let held =
            self.as_struct(element).filter(|it| self.builtin_type_of(it.decl).is_some()).and_then(|it| it.args.first());
        Some(*held.unwrap_or(&element)).filter(|&it| self.is_interface(it))
    }

    fn fitting_argument(&mut self, param: DeclId, argument: Option<TypeId>) -> Option<TypeId> {
        let is_value = matches!(self[param].kind, DeclKind::GenericParam { is_value: true, .. });
        let fits = |&item: &TypeId| matches!(self.types.get(item), Type::Integer(_)) == is_value;
        if argument.is_some_and(|argument| self.items_of(argument).iter().all(fits)) {
            return argument;
        }
        let wanted = if is_value { "an integer" } else { "a type" };
        let message = format!("this entry point needs {wanted} for `{}`", self.name_of(param));
        let span = self[param].name.span;
        self.error(Code::Generic, span, message).note("give it as in `-entry 'main<…>'`, or with `-specialize`");
        None
    }

    fn check_constraints(&mut self, instance: DeclRef<'a>) -> Option<()> {
        for written in self.constraints(instance.decl) {
            for required in self.required_of(written, instance) {
                if !self.is_known_to_hold(required) {
                    let message = self.describe_constraint(required);
                    self.error(Code::Generic, required.span, message);
                    return None;
                }
            }
        }
        Some(())
    }

    pub(super) fn check_conformance(&mut self, asked: &AskedConformance) -> bool {
        let ty = self.show(asked.ty);
        let interface = self.show(asked.interface);
        let fault = match () {
            _ if !self.is_interface(asked.interface) => format!("`{interface}` is not an interface"),
            _ if self.is_interface(asked.ty) => format!("`{ty}` is an interface, not a type that could conform to one"),
            _ if !self.is_known_to_conform(asked.ty, asked.interface) => {
                format!("`{ty}` doesn't conform to `{interface}`")
            }
            _ => return true,
        };
        self.error(Code::Conformance, asked.span, fault);
        false
    }

    pub(super) fn check_ids(&mut self, conformances: &[AskedConformance]) {
        let mut taken = FxHashMap::default();
        for asked in conformances {
            if let Some(id) = asked.id
                && let Some(other) = taken.insert((asked.interface, id), asked.ty).filter(|&other| other != asked.ty)
            {
                let message = format!("`{}` and `{}` both have the id {id}", self.show(other), self.show(asked.ty));
                self.error(Code::Conformance, asked.span, message);
            }
        }
    }

    /// An `export` must have what its `extern` promises.
    pub(super) fn check_exports(&mut self) {
        let externs: Vec<_> = self.users_modules().flat_map(|module| self[module].summary.externs.clone()).collect();
        for decl in externs {
            let Some(export) = self.export_of(decl).filter(|&it| self[it].flags.contains(Flags::EXPORT)) else {
                continue;
            };
            if let Some(fault) = self.export_fault(decl, export) {
                let (span, declared) = (self[export].name.span, self[decl].name.span);
                self.error(Code::Conformance, span, fault).label(declared, "required here");
            }
        }
    }

    fn export_fault(&mut self, decl: DeclId, export: DeclId) -> Option<String> {
        let is_value = |decl: DeclId| matches!(self[decl].kind, DeclKind::Variable(_));
        if is_value(decl) != is_value(export) {
            return Some(format!("`{}` is a type in one module, and a value in another", self.name_of(decl)));
        }
        if is_value(decl) {
            let [wanted, given] =
                [decl, export].map(|it| self.declared_type(it)).map(|ty| self.substitute(ty, DeclRef::plain(decl)));
            return (wanted != given)
                .then(|| format!("this is a `{}`, but its `extern` is a `{}`", self.show(given), self.show(wanted)));
        }
        let subject = self.linked_type(decl)?;
        let span = self[decl].name.span;
        let required = self.bases_of(DeclRef::plain(decl)).into_iter();
        let mut required = required.map(|bound| Constraint { subject, relation: Relation::Conforms, bound, span });
        required.find(|&it| !self.is_known_to_hold(it)).map(|unmet| self.describe_constraint(unmet))
    }
}
