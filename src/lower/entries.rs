//! Entry points, and the shader parameters that they share.

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{DeclRef, Known, Storage};
use crate::ir::{End, Entry, Field, Function, FunctionId, Holds, Parameter, Placement, Role, Shape, Signature, Ty};
use crate::lang::Flags;
use crate::layout::{Binder, Scope};
use crate::link::{AskedConformance, EntryPoint};

/// What slangc leaves for the value of a parameter that is specialised, in bytes.
const SPECIALIZED_ROOM: u32 = 16;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn entries(&mut self) -> Vec<Entry> {
        self.number_specializations();
        let uses_first_set = self.has_other_parameters();
        let mut scopes = vec![Scope { name: "globalParams", fields: Vec::new(), pushed: false, uses_first_set }];
        for &decl in &self.linked.uniforms {
            let ty = self.hir.declared_type(decl);
            let mut field = self.field(decl, ty);
            let fields = &mut scopes[0].fields;
            let mut shared = None;
            if self.hir.dialect_of(decl).links_by_name {
                shared = self.same_uniform(fields, &field);
                if shared.is_none() {
                    self.separate_binding(fields, &mut field);
                }
            }
            self.uniforms.insert(decl, shared.unwrap_or(fields.len()) as u32);
            fields.extend(shared.is_none().then_some(field));
        }
        let mut entries = Vec::new();
        for entry_point in &self.linked.entry_points {
            let mut uniforms = Vec::new();
            entries.push(self.entry(entry_point, &mut uniforms));
            scopes.push(Scope { name: "entryPointParams", fields: uniforms, pushed: true, uses_first_set: false });
        }
        self.share_locations(&entries);
        let mixes_registers = entries.iter().any(|entry| entry.rules.mixes_registers);
        let (blocks, bindless_set) =
            Binder::bind(&mut self.b, &self.layouts, self.hir.reports, &scopes, mixes_registers);
        (self.parameters, self.bindless_set) = (blocks[0], bindless_set);
        for (entry, &block) in entries.iter_mut().zip(&blocks[1..]) {
            entry.uniforms = Some(block);
            let placement = &mut self.b.resources[block.index()].placement;
            if entry.stage.traces_rays() && *placement == Placement::PushConstant {
                *placement = Placement::ShaderRecord;
            }
        }
        entries
    }

    /// Whether there is a specialisation constant with an explicit id, or an input or output at file scope.
    fn has_other_parameters(&self) -> bool {
        let mut globals = self.hir.users_modules().flat_map(|module| &self.hir[module].summary.globals);
        globals.any(|&decl| match self.hir.storage(decl) {
            Storage::Specialization => self.hir.annotations(decl).constant_id.is_some(),
            storage => storage != Storage::Uniform,
        })
    }

    fn entry(&mut self, entry_point: &EntryPoint, uniforms: &mut Vec<Field>) -> Entry {
        let decl = entry_point.decl;
        let name = self.hir[entry_point.decl].name;
        self.b.span = name.span;
        if self.hir.dialect_of(decl).file_is_stage {
            self.heed_file_needs(decl);
        }
        let is_asked = self.hir.modules().any(|module| self.hir[module].summary.switches_on_stage);
        self.stage = is_asked.then_some(entry_point.stage);
        let instance = DeclRef { decl, args: self.hir.slice(&entry_point.arguments) };
        let sizes = entry_point.workgroup.map(|sizes| sizes.map(|size| self.term(size)));
        let mut main = self.entry_signature(instance, entry_point.stage, uniforms);
        if !entry_point.conformances.is_empty() {
            main.function = self.specialized_entry(instance, main.function, &entry_point.conformances);
        }
        Entry {
            name: self.hir.text(name.name).to_owned(),
            span: name.span,
            file: decl.module.0,
            stage: entry_point.stage,
            modes: entry_point.modes.iter().copied().collect(),
            workgroup: sizes.map(|sizes| sizes.map(|size| size.0)),
            default_workgroup: sizes.map_or([1; 3], |sizes| sizes.map(|size| size.1)),
            main,
            patch_constants: entry_point
                .patch_function
                .map(|function| self.entry_signature(DeclRef::plain(function), entry_point.stage, uniforms)),
            uniforms: None,
            file_varyings: self.file_varyings(decl),
            rules: self.hir.dialect_of(decl).entry_rules,
        }
    }

    /// Calls the entry point with what its parameters were specialised to, whichever ids the host has left in them.
    fn specialized_entry(
        &mut self,
        instance: DeclRef<'a>,
        general: FunctionId,
        given: &[AskedConformance],
    ) -> FunctionId {
        let Function { name, span, params, result, .. } = self.b[general].clone();
        let params: Vec<_> = params.into_iter().map(|it| self.b[it].ty).collect();
        let params: Vec<_> = params.into_iter().map(|ty| self.b.parameter(ty)).collect();
        let outer = self.b.open();
        let mut arguments = params.clone();
        for (argument, param) in arguments.iter_mut().zip(self.hir.signature(instance.decl).params) {
            let Some(asked) = given.iter().find(|it| it.span == param.name.span) else { continue };
            let interface = self.ty(asked.interface);
            self.b.existentials.interfaces[&interface].least_room = SPECIALIZED_ROOM;
            if self.b[*argument].ty == interface {
                let held = self.unwrap(*argument, asked.interface, asked.ty);
                *argument = self.narrow_wrap(held, asked.ty, asked.interface);
            }
        }
        let value = self.invoke(instance, &arguments);
        self.b.terminate(End::Return((result != Ty::VOID).then_some(value)));
        let body = self.b.close(outer);
        self.b.add_function(Function { name, span, params, result, body, inline: Some(true) })
    }

    fn entry_uniform(&mut self, mut field: Field) -> Field {
        let notes = &mut field.notes;
        // A plain `uniform` parameter is a push constant already.
        notes.push_constant = false;
        for (is_given, written, advice) in [
            (
                notes.register.take().is_some() && notes.binding.is_none(),
                "`register`",
                "`[vk::binding]` chooses its binding",
            ),
            (notes.offset.take().is_some(), "an offset", "the fields of a struct can have offsets"),
        ] {
            if is_given {
                let message = format!("as in slangc, {written} has no effect on a parameter");
                self.hir.error(Code::UnknownAttribute, field.span, message).note(advice);
            }
        }
        field
    }

    /// Where no stage comes before, such a parameter can only be a uniform.
    fn is_plain_input(&self, field: &Field) -> bool {
        let inner_are_plain =
            self.b.types.record(field.ty).is_none_or(|record| record.fields.iter().all(|it| self.is_plain_input(it)));
        field.notes.semantics.is_empty()
            && !field.notes.flags.intersects(Flags::OUT | Flags::PAYLOAD | Flags::MESH_OUTPUT)
            && inner_are_plain
    }

    fn entry_signature(
        &mut self,
        function: DeclRef<'a>,
        stage: crate::lang::Stage,
        uniforms: &mut Vec<Field>,
    ) -> Signature {
        let signature = self.hir.signature(function.decl);
        let mut params = Vec::new();
        for param in signature.params {
            let ty = self.hir.substitute_qualified(param.ty, function);
            let field = self.field(param.decl.expect("a function's parameters are written out"), ty);
            let args = |name| self.hir.library_args(ty, name);
            let holds = self.b.types.holds(field.ty);
            let is_bare_pointer =
                matches!(self.b.types.get(field.ty), Shape::Pointer(..)) && field.notes.semantics.is_empty();
            let is_resource = (is_bare_pointer || holds.contains(Holds::HANDLE) && !holds.contains(Holds::DATA))
                && !param.flags.contains(Flags::OUT);
            let role = match args(Known::PointStream).or(args(Known::LineStream)).or(args(Known::TriangleStream)) {
                Some(vertex) => Role::Stream(self.ty(vertex[0])),
                None if args(Known::InputPatch).is_some() => Role::InputPatch,
                None if args(Known::OutputPatch).is_some() => Role::OutputPatch,
                None if param.flags.contains(Flags::UNIFORM)
                    || is_resource
                    || stage.has_workgroups() && self.is_plain_input(&field) =>
                {
                    if param.flags.contains(Flags::OUT) {
                        self.hir.error(Code::EntryPoint, field.span, "a uniform can't be an output");
                    }
                    uniforms.push(self.entry_uniform(field.clone()));
                    Role::Uniform(uniforms.len() as u32 - 1)
                }
                None => Role::Varying,
            };
            match role {
                Role::Uniform(_) => {}
                Role::Stream(vertex) => self.refuse_varying_pair(vertex, field.span),
                _ => self.refuse_varying_pair(field.ty, field.span),
            }
            params.push(Parameter { field, role });
        }
        let result = self.hir.substitute_qualified(signature.result, function);
        let result = self.field(function.decl, result);
        self.refuse_varying_pair(result.ty, result.span);
        Signature { function: self.function(function, Vec::new()), params, result }
    }
}
