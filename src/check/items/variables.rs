//! Variables that aren't locals: their types, values and storage.

use super::declare::{DeclId, DeclKind};
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::tree::{ExprKind, ExprRef};
use crate::hir::types::{DeclRef, Type, TypeId};
use crate::lang::Flags;
use crate::source::Span;
use crate::syntax::ast;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// `static const`: its value stands in for it.
    Constant,
    Specialization,
    /// One for each invocation.
    Static,
    GroupShared,
    /// Given by the host.
    Uniform,
    Input,
    Output,
}

impl<'a> Checker<'a> {
    pub fn storage(&self, decl: DeclId) -> Storage {
        let declared = &self[decl];
        let (flags, dialect) = (declared.flags, self.dialect_of(decl));
        let is_constant = flags.intersects(Flags::CONST | Flags::CONSTEXPR)
            || matches!(declared.kind, DeclKind::Variable(it) if it.immutable);
        let specialized = || {
            ["vk_constant_id", "SpecializationConstant", "vk_specialization_constant"]
                .iter()
                .any(|name| self.has_attribute(decl, name))
                || self
                    .layout_qualifiers(declared.modifiers)
                    .iter()
                    .any(|entry| self.text(entry.0.name) == "constant_id")
        };
        match () {
            _ if flags.contains(Flags::GROUPSHARED) => Storage::GroupShared,
            _ if flags.contains(Flags::OUT) => Storage::Output,
            _ if flags.contains(Flags::IN) => Storage::Input,
            _ if specialized() => Storage::Specialization,
            _ if flags.intersects(Flags::UNIFORM | Flags::BUFFER) && !flags.contains(Flags::STATIC) => Storage::Uniform,
            _ if is_constant && (flags.contains(Flags::STATIC) || self.has_initial_value(decl)) => Storage::Constant,
            _ if flags.contains(Flags::STATIC) || dialect.plain_globals => Storage::Static,
            _ => Storage::Uniform,
        }
    }

    pub fn has_initial_value(&self, decl: DeclId) -> bool {
        matches!(self[decl].kind, DeclKind::Variable(variable) if variable.value.is_some())
    }

    /// The type of a variable or a generic value parameter, or what an alias stands for.
    pub fn declared_type(&mut self, decl: DeclId) -> TypeId {
        let resolve = |this: &mut Self| match this[decl].kind {
            DeclKind::Alias(alias) => alias.target.map_or(TypeId::ERROR, |target| this.type_of(target)),
            DeclKind::GenericParam(param) => param.bound.map_or(TypeId::INT, |bound| this.type_of(bound)),
            DeclKind::Variable(variable) => this.variable_type(decl, variable),
            DeclKind::Block(block) => this.block_type(decl, block),
            _ => TypeId::ERROR,
        };
        self.memoized(|memos| &mut memos.types, decl, resolve).unwrap_or(TypeId::ERROR)
    }

    fn variable_type(&mut self, decl: DeclId, variable: &'a ast::Variable<'a>) -> TypeId {
        let written = variable.ty.map(|ty| self.type_with_flags(ty, self[decl].flags));
        if let Some(ty) = written.filter(|&ty| variable.value.is_none() || !self.takes_length_from_value(ty)) {
            return self.as_declared_buffer(decl, ty);
        }
        let (ty, value) = self.initialized(variable, written);
        self.memos.values.extend(value.map(|value| (decl, Some(value))));
        ty
    }

    fn takes_length_from_value(&self, ty: TypeId) -> bool {
        matches!(self.types.get(ty), Type::Array(element, length) if length.is_none() || self.takes_length_from_value(element))
    }

    /// Checks a variable's value, from which its type may come.
    pub fn initialized(
        &mut self,
        variable: &'a ast::Variable<'a>,
        written: Option<TypeId>,
    ) -> (TypeId, Option<ExprRef<'a>>) {
        let Some(value) = variable.value.map(|value| self.expr(value)) else {
            let unknown = |this: &mut Self| {
                this.fail(Code::Declaration, variable.name.span, "this variable needs a type or a value").ty
            };
            return (written.unwrap_or_else(|| unknown(self)), None);
        };
        let value = match written {
            Some(ty) => self.coerce(value, ty),
            None if [TypeId::LIST, TypeId::VOID].contains(&value.ty) => {
                self.fail(Code::InvalidType, value.span, "a variable's type can't be taken from this")
            }
            None => value,
        };
        (written.filter(|&ty| !self.takes_length_from_value(ty)).unwrap_or(value.ty), Some(value))
    }

    /// `[vk::push_constant] T x` means `ConstantBuffer<T> x`.
    fn as_declared_buffer(&mut self, decl: DeclId, ty: TypeId) -> TypeId {
        let at_top = matches!(self[self[decl].parent].kind, DeclKind::Namespace);
        let marked = at_top && !self[decl].modifiers.is_empty() && {
            let attributes = ["vk_push_constant", "push_constant", "vk_shader_record", "shader_record"];
            attributes.iter().any(|name| self.has_attribute(decl, name))
                || self
                    .layout_qualifiers(self[decl].modifiers)
                    .iter()
                    .any(|it| matches!(self.text(it.0.name), "push_constant" | "shaderRecordEXT"))
        };
        let is_buffer = ["ConstantBuffer", "ParameterBlock"].iter().any(|name| self.library_args(ty, name).is_some());
        if marked && !is_buffer { self.library_type("ConstantBuffer", &[ty]) } else { ty }
    }

    fn block_type(&mut self, decl: DeclId, block: &'a ast::Block<'a>) -> TypeId {
        let ty = block.instance.ty.map_or(TypeId::ERROR, |ty| self.type_of(ty));
        let flags = self[decl].flags;
        if flags.intersects(Flags::IN | Flags::OUT) {
            return ty;
        }
        let rule = self.block_rule(decl);
        self.wrap_elements(
            ty,
            if flags.contains(Flags::BUFFER) { "GLSLShaderStorageBuffer" } else { "ConstantBuffer" },
            rule,
        )
    }

    fn wrap_elements(&mut self, ty: TypeId, buffer: &str, rule: TypeId) -> TypeId {
        match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.wrap_elements(element, buffer, rule);
                self.types.intern(Type::Array(element, length))
            }
            _ => self.library_type(buffer, &[ty, rule]),
        }
    }

    /// The value written for a global, a field or a parameter.
    pub fn initial_value(&mut self, decl: DeclId) -> Option<ExprRef<'a>> {
        let DeclKind::Variable(variable) = self[decl].kind else { return None };
        let (written, ty) = (variable.value?, self.declared_type(decl));
        let resolve = |this: &mut Self| {
            let value = this.expr(written);
            this.coerce(value, ty)
        };
        Some(self.memoized(|memos| &mut memos.values, decl, resolve).unwrap_or_else(|| self.broken(written.span)))
    }

    pub fn global(&mut self, target: DeclRef<'a>, span: Span) -> ExprRef<'a> {
        let declared = self.declared_type(target.decl);
        let ty = self.substitute(declared, target);
        let mutable = matches!(self.storage(target.decl), Storage::Static | Storage::GroupShared | Storage::Output);
        self.place_node(ExprKind::Global(target), ty, span, mutable)
    }

    /// The globals that the host or another stage sees, in the order of their declarations.
    pub fn globals(&self, storage: Storage) -> Vec<DeclId> {
        let at_top =
            |decl: DeclId| matches!(self[self[decl].parent].kind, DeclKind::Namespace) && !self[decl].in_library();
        let decls = (0..self.decls.len() as u32).map(DeclId);
        decls
            .filter(|&it| {
                matches!(self[it].kind, DeclKind::Variable(_) | DeclKind::Block(_))
                    && at_top(it)
                    && self.storage(it) == storage
            })
            .collect()
    }
}
