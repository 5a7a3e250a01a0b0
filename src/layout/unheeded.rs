//! Reports each binding or register that places nothing. Giving them an effect would move what slangc's hosts expect.

use rustc_hash::FxHashSet;

use super::attachments::{Blocks, holds_subpass_input};
use super::shifts::register_class;
use crate::diagnostics::{Code, Reports};
use crate::ir::{BufferKind, Field, Handle, Holds, Shape, Ty, Types};

pub struct Unheeded<'u> {
    types: &'u Types,
    reports: &'u mut Reports,
    mixes_registers: bool,
    seen: FxHashSet<Ty>,
}

impl<'u> Unheeded<'u> {
    pub fn new(types: &'u Types, reports: &'u mut Reports, mixes_registers: bool) -> Self {
        Unheeded { types, reports, mixes_registers, seen: FxHashSet::default() }
    }

    fn warn(&mut self, field: &Field, written: &str, why: &str) {
        let message = format!("{written} has no effect on `{}`", field.name);
        self.reports.add(Code::UnknownAttribute, field.span, message).note(why);
    }

    pub fn check_parameter(&mut self, field: &Field) {
        let notes = &field.notes;
        let has_binding = notes.binding.or(notes.set).is_some();
        let block = self.types.buffer(field.ty).filter(|_| notes.push_constant || notes.shader_record);
        let is_bound = self.types.holds(block.map_or(field.ty, |it| it.contents)).contains(Holds::HANDLE);
        let loose = "plain data goes in the block of loose uniforms; a `ConstantBuffer` has a binding of its own";
        if has_binding && !is_bound {
            self.warn(field, "a binding", if block.is_some() { "this kind of block is in no set" } else { loose });
        }
        match (notes.register.map(|it| it.class), self.types.get(self.types.innermost(field.ty))) {
            (None, _) => {}
            (Some(class), Shape::Handle(handle)) => self.check_class(field, handle, class),
            (Some(Some('c')), _) if self.types.holds(field.ty).contains(Holds::DATA) => {}
            (Some(_), _) if !is_bound => self.warn(field, "this `register`", loose),
            (Some(None | Some('c')), _) if !has_binding => {
                self.warn(field, "this `register`", "`[vk::binding]` places a struct of resources")
            }
            _ => {}
        }
        self.check_field(field);
    }

    fn check_class(&mut self, field: &Field, handle: Handle, class: Option<char>) {
        let is_sampled = |class| matches!(class, Some('s' | 't'));
        let wanted = match handle {
            _ if self.mixes_registers && field.notes.binding.is_some() => return,
            Handle::Buffer(_) if class == Some('s') => register_class(handle),
            _ if self.mixes_registers && is_sampled(class) && is_sampled(register_class(handle)) => return,
            Handle::Combined(_) if class == Some('s') => return,
            Handle::Combined(_) => Some('t'),
            Handle::Image(image) if image.dim == spirv::Dim::DimSubpassData => return,
            Handle::Buffer(buffer) if matches!(buffer.kind, BufferKind::ParameterBlock | BufferKind::Storage) => return,
            _ => register_class(handle),
        };
        if let Some((class, wanted)) = class.zip(wanted).filter(|(class, wanted)| class != wanted) {
            let message = format!("the register of `{}` must be of class `{wanted}`, not `{class}`", field.name);
            self.reports.add(Code::Binding, field.span, message);
        }
    }

    fn check_field(&mut self, field: &Field) {
        if field.notes.attachment.is_some() && !holds_subpass_input(self.types, field.ty, Blocks::Entered) {
            self.warn(field, "an attachment index", "only a subpass input has one");
        }
        self.check_inside(field.ty);
    }

    fn check_inside(&mut self, ty: Ty) {
        let ty = self.types.innermost(ty);
        if let Some(buffer) = self.types.buffer(ty) {
            return self.check_inside(buffer.contents);
        }
        let Some(record) = self.types.record(ty).filter(|_| self.seen.insert(ty)) else { return };
        for field in &record.fields {
            let why = if self.types.holds(field.ty).contains(Holds::HANDLE) {
                "as in slangc, the resources in a struct or a block are numbered in a row; declare this one outside it"
            } else {
                "`packoffset` or `[vk::offset]` places a field"
            };
            if field.notes.register.is_some() {
                self.warn(field, "`register`", why);
            }
            self.check_field(field);
        }
    }
}
