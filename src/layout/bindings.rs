//! Gives every resource its set and binding, as slangc numbers them.
//!
//! Explicit bindings are reserved first. Each other parameter then takes the first run of free bindings in the default
//! set that fits all the resources inside it, and each parameter block takes the next free set.

use std::collections::{BTreeMap, BTreeSet};

use super::{Layouts, check_buffer};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{
    Buffer, BufferKind, Field, Handle, Holds, Length, Placement, Program, Resource, ResourceId, Shape, Slots, Ty,
};
use crate::limits;
use crate::options::Options;
use crate::source::Span;

/// The parameters of the whole program, or the `uniform` ones of an entry point.
pub struct Scope {
    pub name: &'static str,
    pub fields: Vec<Field>,
    /// Whether its plain data goes in push constants.
    pub pushed: bool,
}

pub struct Binder<'b> {
    program: &'b mut Program,
    layouts: &'b mut Layouts,
    reports: &'b mut Reports,
    options: &'b Options,
    taken: BTreeMap<(u32, u32), (String, Span)>,
    sets: BTreeSet<u32>,
    whole_sets: BTreeSet<u32>,
    default_set: u32,
    /// No binding below this is free in the default set.
    first_free: u32,
    attachments: u32,
}

/// The next set and binding, and the arrays around what is being bound.
#[derive(Clone, Copy)]
struct Cursor {
    set: u32,
    binding: u32,
    count: Option<Length>,
    /// The shader parameter that it is inside.
    parameter: Span,
}

impl<'b> Binder<'b> {
    /// Gives the block of each scope, and the set that is left for bindless descriptors.
    pub fn bind(
        program: &'b mut Program,
        layouts: &'b mut Layouts,
        reports: &'b mut Reports,
        options: &'b Options,
        scopes: &[Scope],
    ) -> (Vec<ResourceId>, u32) {
        let (taken, sets, whole_sets) = Default::default();
        let mut binder = Binder {
            program,
            layouts,
            reports,
            options,
            taken,
            sets,
            whole_sets,
            default_set: 0,
            first_free: 0,
            attachments: 0,
        };
        let fields = || scopes.iter().flat_map(|scope| &scope.fields);
        fields().for_each(|field| binder.reserve(field));
        if let Some((binding, set)) = options.globals_binding {
            binder.take(set, binding, 1, &Field::plain("the loose uniforms", Ty::VOID));
        }
        let has_loose_data = scopes[0].fields.iter().any(|field| binder.has_data(field.ty));
        if has_loose_data || fields().any(|field| binder.explicit(field).is_none() && binder.slots(field) > 0) {
            binder.default_set = (0..).find(|set| !binder.whole_sets.contains(set)).unwrap_or(0);
            binder.sets.insert(binder.default_set);
        }
        let blocks = scopes.iter().map(|scope| binder.bind_scope(scope)).collect();
        (blocks, binder.free_set(options.bindless_set))
    }

    fn has_data(&self, ty: Ty) -> bool {
        self.program.types.holds(ty).contains(Holds::DATA)
    }

    fn free_set(&self, from: u32) -> u32 {
        (from..).find(|set| !self.sets.contains(set)).unwrap_or(from)
    }

    fn is_parameter_block(&self, field: &Field) -> bool {
        self.program.types.buffer(field.ty).is_some_and(|buffer| buffer.kind == BufferKind::ParameterBlock)
    }

    /// Set and binding.
    fn explicit(&self, field: &Field) -> Option<(u32, u32)> {
        let notes = &field.notes;
        let by_register = notes.register.map(|(class, number, space)| {
            let shift = self
                .options
                .binding_shifts
                .iter()
                .rfind(|it| it.register_class == class && it.space.is_none_or(|it| it == space));
            (space, number.saturating_add(shift.map_or(0, |it| it.shift)))
        });
        notes.binding.or(notes.set.map(|_| 0)).map(|binding| (notes.set.unwrap_or(0), binding)).or(by_register)
    }

    /// How many bindings the field takes in the set that holds it.
    fn slots(&self, field: &Field) -> u32 {
        self.slots_of(field.ty).saturating_sub(u32::from(field.notes.push_constant || field.notes.shader_record))
    }

    fn slots_of(&self, ty: Ty) -> u32 {
        match self.program.types.get(ty) {
            _ if !self.program.types.holds(ty).contains(Holds::HANDLE) => 0,
            Shape::Array(element, _) => self.slots_of(element),
            Shape::Handle(Handle::Buffer(Buffer { kind: BufferKind::ParameterBlock, .. })) => 0,
            Shape::Handle(Handle::Buffer(Buffer { kind: BufferKind::Constant, contents, .. })) => {
                u32::from(self.has_data(contents)) + self.slots_of(contents)
            }
            Shape::Handle(_) => 1,
            _ => self
                .program
                .types
                .record(ty)
                .map_or(0, |record| record.fields.iter().map(|field| self.slots_of(field.ty)).sum()),
        }
    }

    fn reserve(&mut self, field: &Field) {
        match self.explicit(field) {
            Some((_, 1..)) if self.is_parameter_block(field) && field.notes.binding.is_some() => {
                self.reports.add(
                    Code::Binding,
                    field.notes.bound_at.or(field.span),
                    format!("`{}` takes a whole set, so its binding must be 0", field.name),
                );
            }
            Some((set, _)) if self.is_parameter_block(field) => {
                self.sets.insert(set);
                self.whole_sets.insert(set);
            }
            Some((set, binding)) => self.take(set, binding, self.slots(field), field),
            None => {}
        }
    }

    fn take(&mut self, set: u32, first: u32, count: u32, field: &Field) {
        for binding in first..first + count {
            self.sets.insert(set);
            if let Some((name, span)) = self.taken.insert((set, binding), (field.name.clone(), field.span)) {
                let message = format!("`{}` and `{name}` both have set {set}, binding {binding}", field.name);
                self.reports.add(Code::OverlappingBindings, field.span, message).label(span, "the earlier one");
            }
        }
    }

    fn allocate(&mut self, count: u32, field: &Field) -> (u32, u32) {
        let set = self.default_set;
        let is_free = |binder: &Self, binding| !binder.taken.contains_key(&(set, binding));
        self.first_free = (self.first_free..).find(|&binding| is_free(self, binding)).unwrap_or(0);
        let first = (self.first_free..)
            .find(|&first| (first..first + count).all(|binding| is_free(self, binding)))
            .unwrap_or(0);
        self.take(set, first, count, field);
        (set, first)
    }

    fn bind_scope(&mut self, scope: &Scope) -> ResourceId {
        let contents = self.program.types.add_struct(scope.name, scope.fields.clone());
        let buffer = Buffer { kind: BufferKind::Constant, contents, rule: None };
        let span =
            scope.fields.iter().find(|field| self.has_data(field.ty)).map_or_else(Span::default, |field| field.span);
        let block = Field {
            span,
            ..Field::plain(scope.name, self.program.types.intern(Shape::Handle(Handle::Buffer(buffer))))
        };
        let placement = match self.options.globals_binding {
            _ if !self.has_data(contents) => Placement::None,
            _ if scope.pushed => Placement::PushConstant,
            chosen => {
                let (set, binding) =
                    chosen.map(|(binding, set)| (set, binding)).unwrap_or_else(|| self.allocate(1, &block));
                Placement::Descriptor { set, binding }
            }
        };
        self.check_contents("", span, buffer, placement);
        let mut slots = Vec::new();
        for field in &scope.fields {
            let (set, binding) = self.explicit(field).unwrap_or_else(|| self.allocate(self.slots(field), field));
            slots.push(self.bind_field(field, &mut Cursor { set, binding, count: None, parameter: field.span }));
        }
        self.add(Resource { field: block, count: None, placement, slots: Slots::Struct(slots) })
    }

    fn add(&mut self, resource: Resource) -> ResourceId {
        self.program.resources.push(resource);
        ResourceId(self.program.resources.len() as u32 - 1)
    }

    fn bind_field(&mut self, field: &Field, cursor: &mut Cursor) -> Slots {
        match self.program.types.get(field.ty) {
            _ if !self.program.types.holds(field.ty).contains(Holds::HANDLE) => Slots::Data,
            Shape::Handle(handle) => Slots::Resource(self.bind_handle(field.clone(), handle, cursor)),
            Shape::Array(element, length) => {
                let outer = cursor.count;
                cursor.count = Some(match (outer, length) {
                    (None, _) => length,
                    (Some(Length::Unsized), Length::Fixed(_)) => Length::Unsized,
                    (Some(Length::Fixed(a)), Length::Fixed(b)) => {
                        if i64::from(a) * i64::from(b) > limits::ARRAY_LENGTH {
                            self.reports.push(Report::limit(
                                field.span,
                                "this array holds too many resources",
                                limits::ARRAY_LENGTH,
                            ));
                        }
                        Length::Fixed(a.saturating_mul(b))
                    }
                    _ => {
                        self.reports.push(Report::unsupported(
                            field.span,
                            "an array of resources without a fixed size inside another array",
                        ));
                        length
                    }
                });
                let inner = self.bind_field(&Field { ty: element, ..field.clone() }, cursor);
                cursor.count = outer;
                Slots::Array(Box::new(inner))
            }
            _ => {
                let record = self.program.types.record(field.ty).expect("only a struct is left to hold a handle");
                let inner = |inner: &Field| Field {
                    name: format!("{}.{}", field.name, inner.name),
                    span: inner.span.or(field.span),
                    ..inner.clone()
                };
                Slots::Struct(record.fields.iter().map(|it| self.bind_field(&inner(it), cursor)).collect())
            }
        }
    }

    fn bind_handle(&mut self, mut field: Field, handle: Handle, cursor: &mut Cursor) -> ResourceId {
        let buffer = if let Handle::Buffer(buffer) = handle { Some(buffer) } else { None };
        let block = buffer.filter(|buffer| buffer.kind.is_uniform());
        let mut own_set = Cursor { binding: 0, ..*cursor };
        let cursor = match block {
            Some(Buffer { kind: BufferKind::ParameterBlock, contents, .. }) => {
                if cursor.count.is_some() {
                    self.reports
                        .add(
                            Code::Binding,
                            cursor.parameter,
                            format!("`{}` is a parameter block inside an array", field.name),
                        )
                        .label(field.span, "it takes a whole set, and sets can't be indexed");
                }
                let explicit = self.explicit(&field).filter(|(set, _)| self.whole_sets.contains(set));
                own_set.set = explicit.map_or(self.free_set(0), |(set, _)| set);
                if self.has_data(contents) || self.slots_of(contents) > 0 {
                    self.sets.insert(own_set.set);
                }
                &mut own_set
            }
            _ => cursor,
        };
        let placement = match block {
            Some(block) if !self.has_data(block.contents) => Placement::None,
            Some(_) if field.notes.push_constant => Placement::PushConstant,
            Some(_) if field.notes.shader_record => Placement::ShaderRecord,
            _ => {
                cursor.binding += 1;
                Placement::Descriptor { set: cursor.set, binding: cursor.binding - 1 }
            }
        };
        let problem = match placement {
            Placement::PushConstant | Placement::ShaderRecord if cursor.count.is_some() => {
                Some("there is only one such block, so it can't be an array")
            }
            Placement::Descriptor { .. } if field.notes.push_constant => {
                Some("only a uniform block can hold push constants")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            self.reports.add(Code::Binding, field.span, problem);
        }
        if matches!(handle, Handle::Image(image) if image.dim == spirv::Dim::DimSubpassData) {
            self.attachments = *field.notes.attachment.get_or_insert(self.attachments)
                + cursor.count.and_then(Length::count).unwrap_or(1);
        }
        buffer.into_iter().for_each(|buffer| self.check_contents(&field.name, field.span, buffer, placement));
        let (count, contents) =
            (cursor.count, block.map(|block| Field { span: field.span, ..Field::plain(&field.name, block.contents) }));
        let slots = contents.map(|contents| self.bind_field(&contents, cursor)).unwrap_or_default();
        self.add(Resource { field, count, placement, slots })
    }

    fn check_contents(&mut self, name: &str, span: Span, buffer: Buffer, placement: Placement) {
        let layout = self.layouts.of_buffer(buffer, placement);
        if let Err(report) = check_buffer(&self.program.types, self.layouts, (name, span), buffer, placement) {
            self.reports.push(*report);
        }
        let size = self.layouts.measure(&self.program.types, buffer.contents, layout).size;
        if placement == Placement::PushConstant && size > 128 {
            self.reports.add(
                Code::PushConstantSize,
                span,
                format!("these push constants take {size} bytes, and Vulkan before 1.4 guarantees only 128"),
            );
        }
    }
}
