//! Rules about structs, enums and aliases.

use crate::check::Checker;
use crate::check::items::declare::Written;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, Field, TypeId};
use crate::lang::words::Attr;
use crate::limits;
use crate::syntax::ast::{self, Semantic};

impl Checker<'_, '_> {
    pub fn check_struct(&mut self, decl: DeclId) {
        self.check_bases(decl);
        let fields = self.fields(decl);
        if fields.len() > limits::STRUCT_MEMBERS {
            let span = self[decl].name.span;
            self.cx.reports.push(Report::limit(span, "this struct has too many fields", limits::STRUCT_MEMBERS));
        }
        let ty = self.this_type(decl);
        let cycle = self.contents(ty).cycle;
        if cycle.and_then(|ty| self.as_struct(ty)).is_some_and(|it| it.decl == decl) {
            return self.report_cycle(decl, fields, cycle);
        }
        for field in fields.split_last().map_or(&[][..], |(_, leading)| leading) {
            if self.contents(field.ty).unsized_data {
                let what = field.decl.map_or("its base".into(), |field| format!("`{}`", self.name_of(field)));
                let message = format!("only a struct's last member can have no size, and {what} is not last");
                self.refuse(Code::InvalidType, field.decl.unwrap_or(decl), message);
            }
        }
        if self.has_attribute(decl, Attr::RayPayload) && self.dialect().strict_forms {
            fields.iter().filter_map(|field| field.decl).for_each(|field| self.check_payload_field(field));
        }
    }

    fn report_cycle(&mut self, decl: DeclId, fields: &[Field], cycle: Option<TypeId>) {
        let field = fields.iter().find(|field| self.contents(field.ty).cycle == cycle);
        let through = field.and_then(|field| field.decl).unwrap_or(decl);
        let is_wrapped = field.and_then(|field| self.as_struct(field.ty)).is_some_and(|it| it.decl.in_library());
        let message = format!("`{}` contains itself, so it has no size", self.name_of(decl));
        let span = self[through].name.span;
        let report = match is_wrapped {
            true => self.error(Code::Cycle, span, message),
            false => self.refuse(Code::Cycle, decl, message).label(span, "through this field"),
        };
        report.note("hold a pointer instead");
        self.unit.memos.fields.insert(decl, Some(&[]));
    }

    fn check_payload_field(&mut self, field: DeclId) {
        let Written::Variable(variable) = self.written(field) else { return };
        let ty = self.declared_type(field);
        let is_payload = self.as_struct(ty).is_some_and(|it| self.has_attribute(it.decl, Attr::RayPayload));
        if !is_payload && !variable.semantics.iter().any(|it| matches!(it, Semantic::Called(..))) {
            self.refuse(Code::Declaration, field, "a field of a `[raypayload]` must say which stages use it")
                .note("write, say, `: read(caller) : write(closesthit, miss)`");
        }
    }

    pub fn check_enum(&mut self, decl: DeclId) {
        self.check_bases(decl);
        let is_class = matches!(self.written(decl), Written::Enum(syntax) if syntax.is_class);
        if is_class && self.has_attribute(decl, Attr::UnscopedEnum) {
            self.refuse(Code::Attribute, decl, "an `enum class` can't be `[UnscopedEnum]`");
        }
    }

    pub fn check_alias(&mut self, decl: DeclId) {
        let ty = self.declared_type(decl);
        self.check_exposure(decl, ty);
        if let Written::Aggregate(&ast::Aggregate { target: Some(target), .. }) = self.written(decl) {
            self.refuse_variable_modifiers(target, ty);
        }
        // `struct Lit : ILight = Sun;`
        let plain = self.types.unqualified(ty);
        for &base in self.bases(decl) {
            if base != TypeId::ERROR && !self.conforms(plain, base) {
                let message = format!("`{}` doesn't conform to `{}`", self.show(ty), self.show(base));
                self.refuse(Code::Conformance, decl, message);
            }
        }
    }
}
