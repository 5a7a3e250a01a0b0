//! The one rule for what may live where.

use super::{Layout, Layouts};
use crate::diagnostics::{Code, Report};
use crate::ir::{Buffer, Holds, Length, Placement, Shape, Ty, Types};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Varying,
    UniformBlock,
    PushConstants,
    StorageBuffer,
    ShaderRecord,
    Pointee,
    SharedMemory,
    Payload,
    /// What an interface's value holds, where that is stored as bytes.
    InterfaceValue,
    WaveOperation,
    /// A `static` or a local variable.
    Variable,
}

impl Place {
    fn name(self) -> &'static str {
        match self {
            Place::Varying => "an input or output of a stage",
            Place::UniformBlock => "a uniform block",
            Place::PushConstants => "push constants",
            Place::StorageBuffer => "a storage buffer",
            Place::ShaderRecord => "a shader record",
            Place::Pointee => "memory behind a pointer",
            Place::SharedMemory => "shared memory",
            Place::Payload => "a payload",
            Place::InterfaceValue => "an interface's value that is kept in memory",
            Place::WaveOperation => "a wave operation",
            Place::Variable => "a variable",
        }
    }
}

/// Names the field that can't be there by its path from `name`. With a layout, explicit offsets are checked too.
pub fn check_place(
    types: &Types,
    layouts: &Layouts,
    (name, span): (&str, Span),
    ty: Ty,
    place: Place,
    layout: Option<Layout>,
) -> Result<(), Box<Report>> {
    let mut checker = Checker { types, layouts, place, path: name.to_owned(), spans: vec![span], seen: Vec::new() };
    checker.check(ty, layout, true).map_err(|why| {
        let innermost = checker.spans.iter().rfind(|it| it.is_users()).copied().unwrap_or(span);
        let path = checker.path;
        let mut report =
            Report::new(Code::Placement, innermost, format!("`{path}` can't be in {}: {why}", place.name()));
        if innermost != span {
            report.label(span, format!("`{name}` puts it there"));
        }
        // The struct may be fine elsewhere, so the buffer's declaration is the cause.
        if matches!(place, Place::StorageBuffer | Place::ShaderRecord) && innermost != span {
            report.here("this field").labels.swap(0, 1);
        }
        report.into()
    })
}

pub fn check_buffer(
    types: &Types,
    layouts: &Layouts,
    name: (&str, Span),
    buffer: Buffer,
    placement: Placement,
) -> Result<(), Box<Report>> {
    let place = match placement {
        Placement::PushConstant => Place::PushConstants,
        Placement::ShaderRecord => Place::ShaderRecord,
        _ if buffer.kind.is_uniform() => Place::UniformBlock,
        _ => Place::StorageBuffer,
    };
    let layout = layouts.of_buffer(buffer, placement);
    check_place(types, layouts, name, buffer.contents, place, Some(layout))
}

/// Why not.
type Fault = String;

struct Checker<'c> {
    types: &'c Types,
    layouts: &'c Layouts,
    place: Place,
    path: String,
    spans: Vec<Span>,
    seen: Vec<(Ty, bool)>,
}

impl Checker<'_> {
    fn check(&mut self, ty: Ty, layout: Option<Layout>, is_last: bool) -> Result<(), Fault> {
        use Place::*;
        let refuse = |why: &str| Err(why.into());
        let hoists = matches!(self.place, UniformBlock | PushConstants);
        match self.types.get(ty) {
            _ if layout.is_some_and(|layout| self.layouts.measure(self.types, ty, layout).size == u32::MAX) => {
                refuse("it takes more than 4 GiB")
            }
            Shape::Scalar(scalar) | Shape::Vector(scalar, _)
                if scalar.is_small_float() && matches!(self.place, Varying | WaveOperation) =>
            {
                refuse(&format!("Vulkan doesn't allow a `{}` there; convert it to a `float`", scalar.name()))
            }
            Shape::Scalar(_) | Shape::Vector(..) => Ok(()),
            Shape::Cooperative(cooperative) if self.place != Variable => {
                refuse(&format!("a `{}` can only be in a local or a `static` variable", cooperative.name()))
            }
            _ if self.place == WaveOperation => refuse("only scalars and vectors can"),
            Shape::Handle(_) if hoists || self.place == Variable => Ok(()),
            Shape::Object(_) | Shape::Text | Shape::Pointer(_, None) if self.place == Variable => Ok(()),
            Shape::Handle(_) => refuse(&format!(
                "a {} is a descriptor, not data; use a `DescriptorHandle` or an index",
                self.types.show(ty)
            )),
            Shape::Object(_) => refuse("a ray query or a hit object can't be stored"),
            Shape::Text | Shape::Pointer(_, None) => refuse(&format!("a `{}` can't be stored", self.types.show(ty))),
            Shape::Array(element, length) => {
                let of_resources = hoists && !self.types.holds(element).contains(Holds::DATA);
                if length == Length::Unsized
                    && !of_resources
                    && !(is_last && matches!(self.place, StorageBuffer | Pointee))
                {
                    return refuse("an array without a size can only end a storage buffer");
                }
                self.path += "[]";
                self.check(element, layout, false)?;
                self.path.truncate(self.path.len() - 2);
                Ok(())
            }
            Shape::Struct(_) if !self.seen.contains(&(ty, is_last)) => self.check_struct(ty, layout, is_last),
            _ => Ok(()),
        }
    }

    fn check_struct(&mut self, ty: Ty, layout: Option<Layout>, is_last: bool) -> Result<(), Fault> {
        let record = self.types.record(ty).expect("the caller saw a struct");
        if self.place == Place::Varying && record.is_dynamic {
            return Err("an interface's value has no fixed type".into());
        }
        self.seen.push((ty, is_last));
        let layout = layout.map(|layout| self.layouts.with_rule(layout.rule));
        let has_offsets = record.fields.iter().any(|field| field.notes.offset.is_some());
        let offsets = layout.filter(|_| has_offsets).map(|layout| self.layouts.measure(self.types, ty, layout).offsets);
        let mut taken = Vec::new();
        for (index, field) in record.fields.iter().enumerate() {
            let length = self.path.len();
            let layout = layout.map(|layout| layout.of_field(field));
            self.path += &format!("{}{}", if length == 0 { "" } else { "." }, field.name);
            self.spans.push(field.span);
            // Only the block's own last member may be unsized (VUID-StandaloneSpirv-OpTypeRuntimeArray-04680).
            self.check(
                field.ty,
                layout,
                is_last && index + 1 == record.fields.len() && self.types.record(field.ty).is_none(),
            )?;
            if let Some((offsets, layout)) = offsets.as_ref().zip(layout) {
                let start = offsets[index];
                let is_endless = self.types.holds(field.ty).contains(Holds::UNSIZED);
                let size = if is_endless { u32::MAX } else { self.layouts.measure(self.types, field.ty, layout).size };
                let align =
                    self.layouts.measure(self.types, field.ty, self.layouts.with_rule(crate::ir::Rule::Scalar)).align;
                if start % align != 0 {
                    return Err(format!("its offset, {start}, is not a multiple of {align}"));
                } else if let Some((_, _, other)) =
                    taken.iter().find(|&&(from, to, _)| start < to && from < start.saturating_add(size))
                {
                    return Err(format!("at offset {start} it overlaps `{other}`"));
                }
                taken.push((start, start.saturating_add(size), &field.name));
            }
            self.spans.pop();
            self.path.truncate(length);
        }
        Ok(())
    }
}
