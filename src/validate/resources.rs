//! Where descriptors come from, and what their resources allow.

use spirv::{Capability, Dim};

use super::code::Judge;
use super::{Checked, refuse, stages, unsupported};
use crate::diagnostics::{Code, Report};
use crate::ir::{Instruction, Op, Placement, ResourceId, Shape, Value};
use crate::lang::formats;
use crate::source::Span;

impl Judge<'_> {
    pub(super) fn check_resource(&mut self, id: ResourceId, span: Span) -> Checked {
        let resource = &self.program[id];
        let is_subpass_input =
            self.program.types.image(resource.field.ty).is_some_and(|it| it.dim == Dim::DimSubpassData);
        self.subject.require_feature(is_subpass_input.then_some(stages::SUBPASS_INPUT), span)?;
        match resource.placement {
            Placement::PushConstant => self.check_push_constants(id, span),
            Placement::ShaderRecord => self.subject.require_feature(Some(stages::SHADER_RECORD), span),
            Placement::Heap => self.require(Capability::DescriptorHeapEXT, span),
            Placement::Descriptor { .. } | Placement::None => Ok(()),
        }
    }

    /// VUID-StandaloneSpirv-OpEntryPoint-06674.
    fn check_push_constants(&mut self, id: ResourceId, span: Span) -> Checked {
        let first = *self.push_constants.get_or_insert(id);
        if first == id {
            return Ok(());
        }
        let name = &self.subject.interface.entry.name;
        let message = format!("`{name}` uses two blocks of push constants, and Vulkan allows one");
        let mut report = Report::new(Code::Binding, self.program[id].field.span.or(span), message);
        report.label(self.program[first].field.span, "the other block").label(span, "used here");
        Err(report.into())
    }

    /// For an instruction that names another descriptor, or a place in one.
    pub(super) fn check_link(&mut self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { op, ref args, span, .. } = program[value];
        self.holds_descriptors |= op.names_a_descriptor();
        args.iter().try_for_each(|&arg| self.check_descriptor(arg, span))?;
        if op == Op::Combine && program.types.image(program[args[0]].ty).is_some_and(|image| image.storage) {
            return refuse(Code::InvalidType, span, "a writable texture can't be sampled");
        }
        Ok(())
    }

    /// For any operand that may be a descriptor or an object.
    pub(super) fn check_descriptor(&self, value: Value, span: Span) -> Checked {
        let program = self.program;
        match (program[value].op, program.types.get(program[value].ty)) {
            (Op::NonUniform, _) => self.check_descriptor(program[value].args[0], span),
            (Op::Handle(_) | Op::Combine | Op::Recast | Op::Spirv(_), _) => self.check_format(value, span),
            (Op::Counter, _) => refuse(Code::Origin, span, "only a buffer that has a binding has a counter"),
            (_, Shape::Handle(_)) => {
                refuse(Code::Origin, span, "this resource is never set to one that the host binds")
            }
            // Any other way to come by an object is refused where it happens.
            (Op::Undefined | Op::Zero, Shape::Object(_)) => {
                refuse(Code::Origin, span, "this object is used before it is made")
            }
            _ => Ok(()),
        }
    }

    fn check_format(&self, descriptor: Value, span: Span) -> Checked {
        let Some(image) = self.program.image_of(descriptor) else { return Ok(()) };
        let Some(format) = formats::info(image.format).filter(|it| it.scalar != image.sampled_scalar()) else {
            return Ok(());
        };
        refuse(
            Code::InvalidType,
            span,
            format!("the format `{}` doesn't hold `{}` texels", format.name, image.texel.name()),
        )
    }

    /// A descriptor that is held as a value is one resource and an index.
    pub(super) fn check_held(&self, descriptor: Value) -> Checked {
        let Instruction { op, span, .. } = self.program[descriptor];
        match op {
            Op::Combine | Op::Recast => unsupported(span, "choosing this kind of resource at run time"),
            _ => Ok(()),
        }
    }
}
