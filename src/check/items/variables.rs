//! Variables that aren't locals: their types, values and storage.

use super::declare::Written;
use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Known, Storage, Type, TypeId};
use crate::lang::Flags;
use crate::lang::words::Attr;
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Checker<'_, 'a> {
    /// Only an alias's type keeps its qualifiers. A variable's become its flags.
    pub fn own_type(&mut self, decl: DeclId) -> Option<TypeId> {
        self.memoized(|memos| &mut memos.types, decl, |this| this.resolve_type(decl))
    }

    fn resolve_type(&mut self, decl: DeclId) -> TypeId {
        match self.written(decl) {
            Written::Aggregate(&ast::Aggregate { target: Some(target), .. }) => match self[decl].kind {
                DeclKind::Alias => self.qualified_type_of(target),
                _ => self.type_of(target),
            },
            Written::GenericParam(param) => param.bound.map_or(TypeId::INT, |bound| self.type_of(bound)),
            Written::Variable(variable) => self.variable_type(decl, variable),
            Written::Block(block) => self.block_type(decl, block),
            _ => TypeId::ERROR,
        }
    }

    fn variable_type(&mut self, decl: DeclId, variable: &'a ast::Variable<'a>) -> TypeId {
        let written = variable.ty.map(|ty| self.type_for(decl, ty));
        if let Some(ty) = written.filter(|&ty| variable.value.is_none() || !self.takes_length_from_value(ty)) {
            let ty = self.with_vertex_count(decl, ty);
            return self.as_declared_buffer(decl, ty);
        }
        let (ty, value) = self.initialized(variable, written);
        self.unit.memos.values.extend(value.map(|value| (decl, Some(value))));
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
        let Some(value) = self.without_self_assignment(variable).map(|value| self.argument(value)) else {
            let unknown = |this: &mut Self| {
                this.fail(Code::Declaration, variable.name.span, "this variable needs a type or a value").ty
            };
            return (written.unwrap_or_else(|| unknown(self)), None);
        };
        let value = match written {
            Some(ty) => self.coerce(value, ty),
            None if value.ty == TypeId::LIST => {
                self.fail(Code::InvalidType, value.span, "a variable's type can't be taken from this")
            }
            None => value,
        };
        (written.filter(|&ty| !self.takes_length_from_value(ty)).unwrap_or(value.ty), Some(value))
    }

    /// `[vk::push_constant] T x` means `ConstantBuffer<T> x`.
    fn as_declared_buffer(&mut self, decl: DeclId, ty: TypeId) -> TypeId {
        let at_top = self[self[decl].parent].is_namespace();
        let marked =
            at_top && (self.has_attribute(decl, Attr::PushConstant) || self.has_attribute(decl, Attr::ShaderRecord));
        let is_buffer =
            [Known::ConstantBuffer, Known::ParameterBlock].iter().any(|&name| self.library_args(ty, name).is_some());
        if marked && !is_buffer { self.library_type(Known::ConstantBuffer, &[ty]) } else { ty }
    }

    fn block_type(&mut self, decl: DeclId, block: &'a ast::Block<'a>) -> TypeId {
        let ty = block.instance.ty.map_or(TypeId::ERROR, |ty| self.type_of(ty));
        let flags = self[decl].flags;
        if flags.intersects(Flags::IN | Flags::OUT) || self.is_stage_data(decl) {
            return self.with_vertex_count(decl, ty);
        }
        let rule = self.block_rule(decl);
        let buffer = match block.keyword.map(|keyword| self.text(keyword.name)) {
            Some("tbuffer") => Known::TextureBuffer,
            // A shader record is only read.
            _ if flags.contains(Flags::BUFFER) && !self.has_attribute(decl, Attr::ShaderRecord) => Known::StorageBlock,
            _ => Known::ConstantBuffer,
        };
        self.wrap_elements(ty, buffer, rule)
    }

    fn wrap_elements(&mut self, ty: TypeId, buffer: Known, rule: TypeId) -> TypeId {
        match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.wrap_elements(element, buffer, rule);
                self.types.intern(Type::Array(element, length))
            }
            _ => self.library_type(buffer, &[ty, rule]),
        }
    }

    /// The value written for a global, a field or a parameter.
    pub fn own_value(&mut self, decl: DeclId) -> Option<ExprRef<'a>> {
        let Written::Variable(variable) = self.written(decl) else { return None };
        let (written, ty) = (variable.value?, self.declared_type(decl));
        let resolve = |this: &mut Checker<'_, 'a>| {
            let value = this.expr(written);
            this.coerce(value, ty)
        };
        Some(self.memoized(|memos| &mut memos.values, decl, resolve).unwrap_or_else(|| self.broken(written.span)))
    }

    pub fn global(&mut self, target: DeclRef<'a>, span: Span) -> ExprRef<'a> {
        let declared = self.declared_type(target.decl);
        let ty = self.substitute(declared, target);
        let is_builtin_input =
            target.decl.in_library() && span.is_users() && self.storage(target.decl) == Storage::Input;
        if is_builtin_input && !self[self.unit.id].summary.named_inputs.contains(&target.decl) {
            self.program.amend_summary().named_inputs.push(target.decl);
        }
        let mutable = matches!(self.storage(target.decl), Storage::Static | Storage::GroupShared | Storage::Output)
            && !self.is_read_only_stage_data(target.decl);
        self.place_node(ExprKind::Global(target), ty, span, mutable)
    }
}
