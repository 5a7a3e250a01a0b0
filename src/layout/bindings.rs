//! Gives every resource its set and binding, as slangc numbers them.
//!
//! Explicit bindings are reserved first. Each other parameter then takes the first run of free bindings in the default
//! set that fits all the resources inside it, and each parameter block takes the next free set.

use std::collections::{BTreeMap, BTreeSet};

use super::attachments::{Blocks, Parameter, holds_subpass_input, number_attachments};
use super::shifts::{Counters, SHARED, Shifts, register_class};
use super::unheeded::Unheeded;
use super::{Binding, LayoutOptions, Layouts, check_buffer};
use crate::diagnostics::{Code, Report, Reports};
use crate::ir::{
    Buffer, BufferKind, Field, Handle, Holds, Length, Placement, Program, Resource, ResourceId, Shape, Slots, Ty,
};
use crate::limits;
use crate::source::Span;

/// The parameters of the whole program, or the `uniform` ones of an entry point.
pub struct Scope {
    pub name: &'static str,
    pub fields: Vec<Field>,
    /// Whether its plain data goes in push constants.
    pub pushed: bool,
    /// Whether it has parameters that take no binding, but for which slangc counts set 0 as used.
    pub uses_first_set: bool,
}

pub struct Binder<'b> {
    program: &'b mut Program,
    layouts: &'b Layouts,
    reports: &'b mut Reports,
    options: &'b LayoutOptions,
    taken: BTreeMap<(u32, u32), (String, Span)>,
    sets: BTreeSet<u32>,
    whole_sets: BTreeSet<u32>,
    default_set: u32,
    /// By set and counter: no binding below this is free.
    first_free: BTreeMap<(u32, usize), u32>,
    parameters: Vec<Parameter>,
}

/// What a parameter asks for. The binding is that of the first of its resources that `counter` counts.
#[derive(Clone, Copy)]
struct Explicit {
    set: u32,
    binding: u32,
    shifts: Shifts,
    counter: usize,
}

/// The set and the next bindings, and the arrays around what is being bound.
#[derive(Clone, Copy)]
struct Cursor {
    set: u32,
    shifts: Shifts,
    next: Counters,
    count: Option<Length>,
    /// The shader parameter that it is inside.
    parameter: Span,
}

impl<'b> Binder<'b> {
    /// Gives the block of each scope, and the set that is left for bindless descriptors.
    pub fn bind(
        program: &'b mut Program,
        layouts: &'b Layouts,
        reports: &'b mut Reports,
        scopes: &[Scope],
        mixes_registers: bool,
    ) -> (Vec<ResourceId>, u32) {
        let options = &layouts.options;
        let (taken, sets, whole_sets, first_free, parameters) = Default::default();
        let mut binder = Binder {
            program,
            layouts,
            reports,
            options,
            taken,
            sets,
            whole_sets,
            default_set: 0,
            first_free,
            parameters,
        };
        let fields = || scopes.iter().flat_map(|scope| &scope.fields);
        let mut unheeded = Unheeded::new(&binder.program.types, binder.reports, mixes_registers);
        fields().for_each(|field| unheeded.check_parameter(field));
        fields().for_each(|field| binder.reserve(field));
        binder.sets.extend(scopes[0].uses_first_set.then_some(0));
        if let Some(Binding { set, binding }) = options.globals {
            binder.take(set, binding, 1, &Field::plain("the loose uniforms", Ty::VOID));
        }
        fields().for_each(|field| binder.hold_idle_register(field));
        let has_loose_data =
            options.globals.is_none() && scopes[0].fields.iter().any(|field| binder.has_data(field.ty));
        if has_loose_data || fields().any(|field| binder.needs_default_set(field)) {
            binder.default_set = (0..).find(|set| !binder.whole_sets.contains(set)).unwrap_or(0);
            binder.sets.insert(binder.default_set);
        }
        let blocks = scopes.iter().map(|scope| binder.bind_scope(scope)).collect();
        number_attachments(binder.program, std::mem::take(&mut binder.parameters));
        (blocks, binder.free_set(options.bindless_set))
    }

    fn has_data(&self, ty: Ty) -> bool {
        self.program.types.holds(ty).contains(Holds::DATA)
    }

    /// In slangc, a shader record and an attachment index that is left open count, as a binding does.
    fn needs_default_set(&self, field: &Field) -> bool {
        let is_placed = self.explicit(field).is_some() || self.chosen_space(field).is_some();
        !is_placed && self.slots(field, Shifts::default())[SHARED] > 0
            || field.notes.shader_record
            || field.notes.attachment.is_none() && holds_subpass_input(&self.program.types, field.ty, Blocks::Skipped)
    }

    /// `register(space1)` on a resource leaves the binding open, as in DXC.
    fn chosen_space(&self, field: &Field) -> Option<u32> {
        let types = &self.program.types;
        let is_resource = matches!(types.get(types.innermost(field.ty)), Shape::Handle(_));
        let is_open = field.notes.binding.or(field.notes.set).is_none() && !self.is_parameter_block(field);
        field.notes.register.filter(|it| it.class.is_none() && is_resource && is_open).map(|it| it.space)
    }

    fn free_set(&self, from: u32) -> u32 {
        (from..).find(|set| !self.sets.contains(set)).unwrap_or(from)
    }

    fn is_parameter_block(&self, field: &Field) -> bool {
        self.program.types.buffer(field.ty).is_some_and(|buffer| buffer.kind == BufferKind::ParameterBlock)
    }

    fn explicit(&self, field: &Field) -> Option<Explicit> {
        let in_a_row = |set, binding| Explicit { set, binding, shifts: Shifts::default(), counter: SHARED };
        let notes = &field.notes;
        if notes.binding.or(notes.set).is_some() {
            return Some(in_a_row(notes.set.unwrap_or(0), notes.binding.unwrap_or(0)));
        }
        let register = notes.register.filter(|it| it.class.is_some_and(|class| class != 'c'));
        let register = register.filter(|it| !self.is_parameter_block(field) || it.space > 0)?;
        let shifts = Shifts::of(self.options, register.space);
        let counter = shifts.counter(if notes.is_combined { Some('t') } else { register.class });
        let explicit = in_a_row(register.space, register.number.saturating_add(shifts.start(counter)));
        Some(if self.slots(field, shifts)[counter] > 0 { Explicit { shifts, counter, ..explicit } } else { explicit })
    }

    /// How many bindings the field takes in the set that holds it.
    fn slots(&self, field: &Field, shifts: Shifts) -> Counters {
        let mut counts = Counters::default();
        let unbound = self.program.types.buffer(field.ty).filter(|_| is_unbound(field));
        self.count_slots(unbound.map_or(field.ty, |block| block.contents), shifts, &mut counts);
        counts
    }

    fn count_slots(&self, ty: Ty, shifts: Shifts, counts: &mut Counters) {
        match self.program.types.get(ty) {
            _ if !self.program.types.holds(ty).contains(Holds::HANDLE) => {}
            Shape::Array(element, _) => self.count_slots(element, shifts, counts),
            Shape::Handle(Handle::Buffer(Buffer { kind: BufferKind::ParameterBlock, .. })) => {}
            Shape::Handle(Handle::Buffer(Buffer { kind: BufferKind::Constant, contents, .. })) => {
                counts[shifts.counter(Some('b'))] += u32::from(self.has_data(contents));
                self.count_slots(contents, shifts, counts);
            }
            Shape::Handle(handle) => counts[shifts.counter(register_class(handle))] += 1,
            _ => {
                let record = self.program.types.record(ty).unwrap_or_default();
                record.fields.iter().for_each(|field| self.count_slots(field.ty, shifts, counts));
            }
        }
    }

    /// How many bindings a parameter block takes in its own set.
    fn block_slots(&self, contents: Ty) -> u32 {
        let mut counts = Counters::default();
        self.count_slots(contents, Shifts::default(), &mut counts);
        u32::from(self.has_data(contents)) + counts[SHARED]
    }

    fn reserve(&mut self, field: &Field) {
        if let Some(counter) = field.notes.counter_binding {
            self.take(self.explicit(field).map_or(0, |it| it.set), counter, 1, field);
        }
        let block = self.program.types.buffer(field.ty).filter(|_| self.is_parameter_block(field));
        match (self.explicit(field), block) {
            (Some(Explicit { binding: 1.., .. }), Some(_)) if field.notes.binding.is_some() => {
                self.reports.add(
                    Code::Binding,
                    field.notes.bound_at.or(field.span),
                    format!("`{}` takes a whole set, so its binding must be 0", field.name),
                );
            }
            (Some(Explicit { set, .. }), Some(block)) => {
                self.sets.insert(set);
                self.whole_sets.insert(set);
                self.take(set, 0, self.block_slots(block.contents), field);
            }
            (Some(it), None) => self.take(it.set, it.binding, self.slots(field, it.shifts)[it.counter], field),
            (None, Some(_)) if field.notes.register.is_some() => {
                let message = format!("as in slangc, this `register` doesn't choose the set of `{}`", field.name);
                self.reports.add(Code::UnknownAttribute, field.span, message).note("`[vk::binding(0, SET)]` does");
            }
            (None, _) => self.sets.extend(self.chosen_space(field)),
        }
    }

    /// slangc keeps others off the register of a block that is bound elsewhere.
    fn hold_idle_register(&mut self, field: &Field) {
        let Some(register) = field.notes.register.filter(|it| it.class.is_some_and(|class| class != 'c')) else {
            return;
        };
        let is_idle = is_unbound(field) || self.explicit(field).is_none();
        if is_idle && Shifts::of(self.options, register.space).counter(register.class) == SHARED {
            self.sets.insert(register.space);
            self.taken.entry((register.space, register.number)).or_insert((field.name.clone(), field.span));
        }
    }

    fn take(&mut self, set: u32, first: u32, count: u32, field: &Field) {
        for binding in first..first + count {
            self.sets.insert(set);
            if let Some((name, span)) = self.taken.insert((set, binding), (field.name.clone(), field.span))
                && !field.notes.is_combined
            {
                let message = format!("`{}` and `{name}` both have set {set}, binding {binding}", field.name);
                self.reports.add(Code::OverlappingBindings, field.span, message).label(span, "the earlier one");
            }
        }
    }

    fn allocate(&mut self, set: u32, counter: usize, count: u32, field: &Field) -> u32 {
        let is_free = |binding| !self.taken.contains_key(&(set, binding));
        let from = self.first_free.entry((set, counter)).or_insert(Shifts::of(self.options, set).start(counter));
        *from = (*from..).find(|&binding| is_free(binding)).unwrap_or(0);
        let first = (*from..).find(|&first| (first..first + count).all(is_free)).unwrap_or(0);
        self.take(set, first, count, field);
        first
    }

    /// For what has no register.
    fn open_shifts(&self, set: u32) -> Shifts {
        if self.options.dxc_rules.is_none_or(|it| it.shifts_all_bindings) {
            Shifts::of(self.options, set)
        } else {
            Shifts::default()
        }
    }

    /// Finds room for whatever part of a parameter has no explicit binding.
    fn place(&mut self, field: &Field) -> Cursor {
        let explicit = self.explicit(field);
        let open_set = self.chosen_space(field).unwrap_or(self.default_set);
        let (set, shifts) = explicit.map_or((open_set, self.open_shifts(open_set)), |it| (it.set, it.shifts));
        let counts = self.slots(field, shifts);
        let next = std::array::from_fn(|counter| match explicit {
            Some(it) if it.counter == counter => it.binding,
            _ if counts[counter] == 0 => 0,
            _ => self.allocate(set, counter, counts[counter], field),
        });
        Cursor { set, shifts, next, count: None, parameter: field.span }
    }

    fn bind_scope(&mut self, scope: &Scope) -> ResourceId {
        let fields = self.with_constant_registers(&scope.fields);
        let contents = self.program.types.add_struct(scope.name, fields);
        let buffer = Buffer { kind: BufferKind::Constant, contents, rule: None };
        let span =
            scope.fields.iter().find(|field| self.has_data(field.ty)).map_or_else(Span::default, |field| field.span);
        let block = Field {
            span,
            ..Field::plain(scope.name, self.program.types.intern(Shape::Handle(Handle::Buffer(buffer))))
        };
        // DXC numbers the block of loose uniforms where the first of them is declared.
        let before_data =
            scope.fields.iter().position(|field| self.has_data(field.ty)).filter(|_| self.options.dxc_rules.is_some());
        let early: Vec<_> = scope.fields[..before_data.unwrap_or(0)].iter().map(|field| self.place(field)).collect();
        let mut early = early.into_iter();
        let placement = match self.options.globals {
            _ if !self.has_data(contents) => Placement::None,
            _ if scope.pushed => Placement::PushConstant,
            Some(Binding { set, binding }) => Placement::Descriptor { set, binding },
            None => {
                let set = self.default_set;
                let counter = self.open_shifts(set).counter(Some('b'));
                Placement::Descriptor { set, binding: self.allocate(set, counter, 1, &block) }
            }
        };
        self.check_contents("", span, buffer, placement);
        let mut slots = Vec::new();
        for field in &scope.fields {
            let mut cursor = early.next().unwrap_or_else(|| self.place(field));
            let first = self.program.resources.len();
            slots.push(self.bind_field(field, &mut cursor));
            let resources = first..self.program.resources.len();
            self.parameters.push(Parameter { attachment: field.notes.attachment, resources, is_block: false });
        }
        self.program.add_resource(Resource {
            field: block,
            count: None,
            placement,
            slots: Slots::Struct(slots),
            view_of: None,
            bindings: Vec::new(),
        })
    }

    /// `register(c3)` puts a loose uniform at byte 48. As in DXC, those without one follow the last that has one.
    fn with_constant_registers(&mut self, fields: &[Field]) -> Vec<Field> {
        let mut fields = fields.to_vec();
        let mut has_registers = false;
        for field in fields.iter_mut().filter(|field| self.has_data(field.ty)) {
            if let Some(register) = field.notes.register.filter(|it| it.class == Some('c')) {
                field.notes.offset.get_or_insert(register.number.saturating_mul(16));
                has_registers = true;
            }
        }
        if !has_registers {
            return fields;
        }
        let mut order: Vec<_> = (0..fields.len()).filter(|&index| self.has_data(fields[index].ty)).collect();
        order.sort_by_key(|&index| fields[index].notes.offset.unwrap_or(u32::MAX));
        let contents = self.program.types.add_struct("", order.iter().map(|&index| fields[index].clone()).collect());
        let buffer = Buffer { kind: BufferKind::Constant, contents, rule: None };
        let layout = self.layouts.of_buffer(buffer, Placement::Descriptor { set: 0, binding: 0 });
        let offsets = self.layouts.measure(&self.program.types, contents, layout).offsets;
        order.iter().zip(offsets.iter()).for_each(|(&index, &offset)| fields[index].notes.offset = Some(offset));
        fields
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
                if cursor.count.is_some() && self.options.dxc_rules.is_some() {
                    self.reports.push(Report::unsupported(
                        field.span,
                        "DXC's numbering of the resources in an array of structs",
                    ));
                }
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

    fn bind_handle(&mut self, field: Field, handle: Handle, cursor: &mut Cursor) -> ResourceId {
        let buffer = if let Handle::Buffer(buffer) = handle { Some(buffer) } else { None };
        let block = buffer.filter(|buffer| buffer.kind.is_uniform());
        let mut own_set = Cursor { shifts: Shifts::default(), next: Counters::default(), ..*cursor };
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
                let explicit = self.explicit(&field).filter(|it| self.whole_sets.contains(&it.set));
                own_set.set = explicit.map_or(self.free_set(0), |it| it.set);
                if self.block_slots(contents) > 0 {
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
                let next = &mut cursor.next[cursor.shifts.counter(register_class(handle))];
                *next += 1;
                Placement::Descriptor { set: cursor.set, binding: *next - 1 }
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
        buffer.into_iter().for_each(|buffer| self.check_contents(&field.name, field.span, buffer, placement));
        let count = cursor.count;
        let contents = block.map(|block| Field { span: field.span, ..Field::plain(&field.name, block.contents) });
        let first = self.program.resources.len();
        let slots = contents.map(|contents| self.bind_field(&contents, cursor)).unwrap_or_default();
        if self.is_parameter_block(&field) {
            let resources = first..self.program.resources.len();
            self.parameters.push(Parameter { attachment: field.notes.attachment, resources, is_block: true });
        }
        self.program.add_resource(Resource { field, count, placement, slots, view_of: None, bindings: Vec::new() })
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

fn is_unbound(field: &Field) -> bool {
    field.notes.push_constant || field.notes.shader_record
}
