//! What OpenGL's linker does: the files of one program share uniforms, structs and varyings by name.

use super::Lowerer;
use crate::diagnostics::Code;
use crate::ir::{Entry, Field, Handle, Shape, Struct, Ty};
use crate::lang::Flags;

impl Lowerer<'_, '_> {
    /// An earlier struct with this name and these fields.
    pub(super) fn same_struct(&mut self, ty: Ty, record: &Struct) -> Option<Ty> {
        let key = |it: &Field| (it.name.clone(), it.ty, it.notes.offset, it.notes.location, it.notes.flags);
        let earlier = self.opengl_structs.iter().copied().find(|&other| {
            self.b
                .types
                .record(other)
                .is_some_and(|it| it.name == record.name && it.fields.iter().map(key).eq(record.fields.iter().map(key)))
        });
        self.opengl_structs.extend(earlier.is_none().then_some(ty));
        earlier
    }

    /// The position among `fields` of the uniform that another file declares under this name.
    pub(super) fn same_uniform(&mut self, fields: &mut [Field], field: &Field) -> Option<usize> {
        let position = fields.iter().position(|it| it.opengl_name() == field.opengl_name())?;
        let earlier = &mut fields[position];
        let ours = field.notes.binding.map(|it| (field.notes.set, it));
        let theirs = earlier.notes.binding.map(|it| (earlier.notes.set, it));
        if earlier.ty != field.ty || ours.is_some() && theirs.is_some() && ours != theirs {
            let message = format!("`{}` is declared in two different ways", field.opengl_name());
            self.hir.error(Code::Redefinition, field.span, message).label(earlier.span, "the other one");
            return None;
        }
        if theirs.is_none() {
            (earlier.notes.set, earlier.notes.binding) = (field.notes.set, field.notes.binding);
        }
        Some(position)
    }

    /// OpenGL numbers textures, images, uniform blocks and buffers separately, and Vulkan doesn't.
    pub(super) fn separate_binding(&mut self, fields: &[Field], field: &mut Field) {
        let class = |mut ty| loop {
            match self.b.types.get(ty) {
                Shape::Array(element, _) => ty = element,
                Shape::Handle(Handle::Combined(_)) => break Some("texture"),
                Shape::Handle(Handle::Image(image)) => break image.storage.then_some("image"),
                Shape::Handle(Handle::Buffer(buffer)) => {
                    break Some(if buffer.kind.is_uniform() { "uniform block" } else { "buffer" });
                }
                _ => break None,
            }
        };
        let (Some(binding), Some(own), None) = (field.notes.binding, class(field.ty), field.notes.set) else { return };
        let clashes = |it: &&Field| {
            (it.notes.set, it.notes.binding) == (None, Some(binding)) && class(it.ty).is_some_and(|it| it != own)
        };
        if let Some(other) = fields.iter().find(clashes) {
            let message = format!(
                "`{}` gets a free binding, because `{}` has {binding} too",
                field.opengl_name(),
                other.opengl_name()
            );
            self.hir
                .error(Code::OverlappingBindings, field.span, message)
                .label(other.span, "this keeps it")
                .note("`slangish reflect` shows the new one");
            field.notes.binding = None;
        }
    }

    /// A location that only the reading stage gives holds for the writing stage too.
    pub(super) fn share_locations(&mut self, entries: &[Entry]) {
        for pair in entries.windows(2) {
            for (output, input) in
                pair[0].file_varyings.iter().flat_map(|a| pair[1].file_varyings.iter().map(|b| (a.index(), b.index())))
            {
                let written = &self.b.globals[output].field;
                let read = &self.b.globals[input].field;
                if written.notes.flags.contains(Flags::OUT)
                    && read.notes.flags.contains(Flags::IN)
                    && written.name == read.name
                {
                    self.b.globals[output].field.notes.location = written.notes.location.or(read.notes.location);
                }
            }
        }
    }
}
