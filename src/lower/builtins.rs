//! The library's `[__builtin("…")]` functions.

use super::Lowerer;
use super::bytes::view;
use crate::diagnostics::{Code, Report};
use crate::hir::Builtin;
use crate::hir::TypeId;
use crate::ir::{
    AccessMarks, Builder, End, Field, Handle, Holds, Length, Op, Placement, Qualifiers, Resource, ResourceId, Rule,
    Shape, Slots, Ty, Value,
};
use crate::lang::{BinaryOp, Flags, Math, Scalar};
use crate::layout::check_buffer;

/// The third argument where the first is less than the second, and else the fourth.
fn if_less(b: &mut Builder, _: Ty, args: &[Value]) -> Value {
    let is_less = b.binary(BinaryOp::Lt, args[0], args[1]);
    b.select(is_less, args[2], args[3])
}

impl Lowerer<'_, '_> {
    pub(super) fn builtin(&mut self, name: Builtin, generics: &[TypeId], args: &[Value], ty: Ty) -> Value {
        match (name, args) {
            (Builtin::StringHash, _) => self.b.emit(Op::StringHash, ty, args),
            (Builtin::Abort, &[format, ref values @ ..]) => self.abort(format, values),
            (Builtin::HoldsDoubles, &[value]) => {
                let holds = self.b.types.scalar_of(self.b[value].ty) == Some(Scalar::F64);
                self.b.boolean(holds)
            }
            (Builtin::Same, &[value]) => value,
            (Builtin::Convert, &[value]) => self.explicit_conversion(value, ty),
            (Builtin::BitCast | Builtin::Reinterpret, &[value]) => {
                self.reinterpret(value, ty, name == Builtin::BitCast)
            }
            (Builtin::DynamicObject, &[id, data]) => self.dynamic_object(generics[0], id, data, ty),
            (Builtin::StaticAssert, &[condition, message]) => self.assert(condition, message),
            (Builtin::Select, &[condition, yes, no]) => {
                let [yes, no] = [yes, no].map(|it| self.with_length_of(ty, it));
                self.b.select(condition, yes, no)
            }
            (Builtin::All | Builtin::Any, &[value]) => self.reduce(value, name == Builtin::All),
            (Builtin::FlooredRemainder, &[a, b]) => self.floored_remainder(a, b),
            (Builtin::Abs, &[value]) => self.absolute(value),
            (Builtin::Dot, &[a, b]) => {
                let product = self.dot(a, b);
                self.b.convert(product, ty)
            }
            (Builtin::IfLess, _) if self.b.types.cooperative(ty).is_some() => self.b.by_components(ty, args, if_less),
            (Builtin::IfLess, _) => if_less(&mut self.b, ty, args),
            (Builtin::AddressOf, _) => self.b.emit(Op::AddressOf, ty, args),
            (Builtin::View, &[buffer]) => self.whole_view(buffer, ty),
            (Builtin::Compose, _) => self.b.compose(ty, args),
            (Builtin::EmulatesVectors, []) => self.b.boolean(self.options.emulates_cooperative_vectors),
            (Builtin::Callback, &[functor]) => self.callback(generics, functor),
            (Builtin::MapElements, &[functor, ref matrices @ ..]) => self.map_elements(generics, functor, matrices, ty),
            (Builtin::ZeroDifferential, []) => self.b.zero(ty),
            (Builtin::AddDifferentials, &[a, b]) => self.add_differentials(generics[0], a, b),
            (Builtin::ScaleDifferential, &[d, factor]) => self.scale_differential(generics, d, factor),
            (Builtin::Transpose, &[matrix]) => self.b.transpose(matrix),
            (Builtin::Mul, &[a, b]) => self.product(a, b, ty),
            (Builtin::Counter, _) => self.b.emit(Op::Counter, ty, args),
            (Builtin::Relaxed, _) => {
                self.b.has_relaxed_values = true;
                self.b.emit(Op::Relaxed, ty, args)
            }
            (Builtin::NonUniform, _) => self.b.emit(Op::NonUniform, ty, args),
            (Builtin::AttributeAtVertex, _) => self.b.emit(Op::AtVertex, ty, args),
            (Builtin::WorkgroupSize, _) => self.b.emit(Op::WorkgroupSize, ty, &[]),
            (Builtin::ArrayLength, &[array]) => self.array_length(array),
            (Builtin::NewObject, _) => self.b.emit(Op::NewObject, ty, &[]),
            (Builtin::Changed, _) => self.b.emit(Op::Changed, ty, args),
            (Builtin::Contents, &[buffer]) => self.b.contents(buffer),
            (Builtin::Element, &[buffer, index]) => {
                let elements = self.b.contents(buffer);
                self.b.access(elements, index)
            }
            (Builtin::ScalarAt, &[buffer, offset, like]) => {
                let element = self.b[like].ty;
                view(&mut self.b, &self.layouts, buffer, offset, element)
            }
            (Builtin::Stride, &[buffer]) => self.stride(buffer),
            (Builtin::LoadBytes, &[buffer, offset, alignment]) => {
                self.transfer(self.bytes(buffer, offset, alignment, generics[0]), ty, None)
            }
            (Builtin::StoreBytes, &[buffer, offset, alignment, value]) => {
                self.transfer(self.bytes(buffer, offset, alignment, generics[0]), self.b[value].ty, Some(value))
            }
            (Builtin::Combine, &[texture, sampler]) => self.b.emit(Op::Combine, ty, &[texture, sampler]),
            (Builtin::Texel, _) => self.b.emit(Op::Texel, ty, args),
            (Builtin::HeapDescriptor, &[handle, binding]) => {
                let descriptor = self.heap_descriptor(handle, binding, ty);
                self.qualified_as(descriptor, generics[0])
            }
            (Builtin::RecastResource, _) => {
                let descriptor = self.b.emit(Op::Recast, ty, args);
                self.qualified_as(descriptor, generics[0])
            }
            (Builtin::Pointee, &[pointer]) => self.b.emit(Op::Pointee, ty, &[pointer]),
            (Builtin::Pointee, &[pointer, index]) => {
                let moved = self.b.emit(Op::Offset, self.b[pointer].ty, &[pointer, index]);
                self.b.emit(Op::Pointee, ty, &[moved])
            }
            (Builtin::MarkedAccess, &[pointer, alignment, scope, ref stored @ ..]) => {
                self.marked_access(pointer, [alignment, scope], stored.first().copied(), ty)
            }
            (Builtin::PointerOffset, _) => self.b.emit(Op::Offset, ty, args),
            (Builtin::StreamVertex, &[vertex]) => {
                let vertex_ty = self.b[vertex].ty;
                let address = self.b.types.address(vertex_ty);
                let slot = self.b.emit(Op::StreamVertex, address, &[]);
                self.b.emit(Op::Store, ty, &[slot, vertex])
            }
            _ => unreachable!("the library has no built-in `{}` of {} arguments", name.name(), args.len()),
        }
    }

    /// With what its type says of a descriptor that has no declaration.
    fn qualified_as(&mut self, descriptor: Value, declared: TypeId) -> Value {
        let flags = self.qualifiers_within(declared) & (Flags::MEMORY | Flags::MATRIX_ORDER);
        self.heed_qualifiers(flags);
        if flags.is_empty() { descriptor } else { self.b.qualify(descriptor, Qualifiers { flags, format: None }) }
    }

    /// The message is the format's bytes up to a zero, in words, and then the values.
    fn abort(&mut self, format: Value, values: &[Value]) -> Value {
        let Op::Text(index) = self.b[format].op else {
            return self.fail(Code::Constant, "the format of `abort` must be a string literal", Ty::VOID);
        };
        if let Some(&other) = values.iter().find(|&&value| self.b.types.lanes(self.b[value].ty).is_none()) {
            let message =
                format!("`abort` prints scalars and vectors, not a `{}`", self.b.types.show(self.b[other].ty));
            return self.fail(Code::Mismatch, message, Ty::VOID);
        }
        let mut bytes = self.b.texts[index as usize].clone().into_bytes();
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| self.b.uint(u32::from_le_bytes(word))).collect();
        let text = self.b.types.array(Ty::UINT, words.len() as u32);
        let parts = [&[self.b.construct(text, &words)], values].concat();
        let fields =
            parts.iter().zip(0..).map(|(&part, index)| Field::plain(format!("_{index}"), self.b[part].ty)).collect();
        let ty = self.b.types.add_struct("AbortMessage", fields);
        let message = self.b.construct(ty, &parts);
        let abort = self.b.create(Op::Abort, Ty::VOID, &[message]);
        self.b.terminate(End::Abort(abort));
        abort
    }

    fn explicit_conversion(&mut self, value: Value, ty: Ty) -> Value {
        let is_number = |ty| self.b.types.scalar_of(ty).is_some() || matches!(self.b.types.get(ty), Shape::Pointer(..));
        if self.b[value].ty == ty || is_number(ty) && is_number(self.b[value].ty) {
            return self.b.convert(value, ty);
        }
        self.fail(
            Code::Mismatch,
            format!("can't convert `{}` to `{}`", self.b.types.show(self.b[value].ty), self.b.types.show(ty)),
            ty,
        )
    }

    fn assert(&mut self, condition: Value, message: Value) -> Value {
        let Op::Text(text) = self.b[message].op else {
            return self.fail(Code::Constant, "an assertion's message must be a string literal", Ty::VOID);
        };
        if self.b.is_terminated() || self.b.constant_of(condition).is_none_or(|holds| holds.is_true()) {
            return self.b.emit(Op::Assert(text), Ty::VOID, &[condition]);
        }
        let mut report = Report::new(Code::Assertion, self.blame(), &self.b.texts[text as usize]);
        if self.b.span.is_users() && !self.frame.instance.args.is_empty() {
            report.label(self.frame.site, "with the generic arguments of this use");
        }
        self.refuse(report, Ty::VOID)
    }

    fn reduce(&mut self, value: Value, all: bool) -> Value {
        let from = self.b[value].ty;
        let tests = self.b.types.with_scalar(from, Scalar::Bool);
        let tests = self.b.convert(value, tests);
        match self.b.types.get(self.b[tests].ty) {
            Shape::Vector(..) => self.b.math(if all { Math::All } else { Math::Any }, Ty::BOOL, &[tests]),
            _ => self.fold_scalars(tests, if all { BinaryOp::And } else { BinaryOp::Or }),
        }
    }

    fn fold_scalars(&mut self, value: Value, op: BinaryOp) -> Value {
        let mut scalars = Vec::new();
        self.b.scalars(value, &mut scalars);
        scalars.into_iter().reduce(|a, b| self.b.binary(op, a, b)).unwrap_or(value)
    }

    fn absolute(&mut self, value: Value) -> Value {
        let ty = self.b[value].ty;
        let scalar = self.b.types.scalar_of(ty).expect("the library passes numbers");

        if scalar.is_integer() && !scalar.is_signed() && self.hir.dialect_of(self.frame.instance.decl).unsigned_abs {
            return value;
        }
        self.b.math(Math::Abs, ty, &[value])
    }

    /// The remainder with the divisor's sign. It uses only what a specialisation constant's expression can hold.
    fn floored_remainder(&mut self, a: Value, divisor: Value) -> Value {
        let ty = self.b[a].ty;
        let scalar = self.b.types.scalar_of(ty).expect("the library passes integers");
        let positive = self.b.constant_of(divisor).map(|it| it.integer()).filter(|&it| it > 0);
        if let Some(power) = positive.filter(|it| it.count_ones() == 1) {
            let mask = self.b.number(ty, power - 1);
            return self.specialized_binary(BinaryOp::BitAnd, a, mask);
        }
        let rest = self.specialized_binary(BinaryOp::Rem, a, divisor);
        if !scalar.is_signed() {
            return rest;
        }
        // The sign bit of this says whether the rest is on the wrong side of zero.
        let mut is_wrong = rest;
        if positive.is_none() {
            let zero = self.b.zero(ty);
            let opposite = self.specialized_binary(BinaryOp::Sub, zero, rest);
            let is_not_zero = self.specialized_binary(BinaryOp::BitOr, rest, opposite);
            let signs_differ = self.specialized_binary(BinaryOp::BitXor, rest, divisor);
            is_wrong = self.specialized_binary(BinaryOp::BitAnd, is_not_zero, signs_differ);
        }
        let sign_bit = self.b.number(ty, i64::from(scalar.bits()) - 1);
        let mask = self.specialized_binary(BinaryOp::Shr, is_wrong, sign_bit);
        let correction = self.specialized_binary(BinaryOp::BitAnd, mask, divisor);
        self.specialized_binary(BinaryOp::Add, rest, correction)
    }

    fn dot(&mut self, a: Value, b: Value) -> Value {
        match self.b.types.get(self.b[a].ty) {
            Shape::Vector(scalar, _) if scalar.is_float() => self.b.math(Math::Dot, Ty::scalar(scalar), &[a, b]),
            _ => {
                let products = self.b.binary(BinaryOp::Mul, a, b);
                self.fold_scalars(products, BinaryOp::Add)
            }
        }
    }

    fn product(&mut self, a: Value, b: Value, ty: Ty) -> Value {
        let [left, right] = [a, b].map(|it| matches!(self.b.types.get(self.b[it].ty), Shape::Matrix(..)));
        let native = |it: Value, is_matrix: bool| !is_matrix || self.b.types.is_native_matrix(self.b[it].ty);
        if native(a, left) && native(b, right) {
            return self.b.emit(Op::Product, ty, &[a, b]);
        }
        let (rows, columns) = (a, if right { self.b.transpose(b) } else { b });
        let mut cells = Vec::new();
        let lines = |this: &mut Self, matrix: Value, is_matrix: bool| match this
            .b
            .types
            .part_count(this.b[matrix].ty)
            .filter(|_| is_matrix)
        {
            Some(count) => (0..count).map(|index| this.b.extract_at(matrix, index)).collect(),
            None => vec![matrix],
        };
        for row in lines(self, rows, left) {
            for column in lines(self, columns, right) {
                cells.push(self.dot(row, column));
            }
        }
        self.b.compose(ty, &cells)
    }

    /// Stores through the pointer, or loads if there is nothing to store. A scope of -1 stands for none.
    fn marked_access(&mut self, pointer: Value, marks: [Value; 2], stored: Option<Value>, ty: Ty) -> Value {
        let [Some(alignment), Some(scope)] = marks.map(|it| self.b.index_of(it)) else {
            return self.fail(Code::Constant, "an alignment and a scope must be known at compile time", ty);
        };
        let pointee = self.b.types.pointee(self.b[pointer].ty);
        if self.b.types.holds(pointee).intersects(Holds::OPAQUE - Holds::DYNAMIC) {
            return self.fail(Code::Origin, format!("a `{}` can't be copied", self.b.types.show(pointee)), ty);
        }
        // VUID-RuntimeSpirv-PhysicalStorageBuffer64-06314.
        let least = self.layouts.measure(&self.b.types, pointee, self.layouts.with_rule(Rule::Scalar)).align;
        if !alignment.is_power_of_two() || alignment < least {
            let name = self.b.types.show(pointee);
            let message = format!("the alignment of a `{name}` must be a power of two, and at least {least}");
            return self.fail(Code::Constant, message, ty);
        }
        let marks = AccessMarks { alignment: Some(alignment), scope: spirv::Scope::from_u32(scope) };
        self.b.vulkan_memory_model |= marks.scope.is_some();
        let place = self.b.types.address(pointee);
        let address = self.b.emit(Op::Pointee, place, &[pointer]);
        match stored {
            Some(value) => self.b.emit(Op::MarkedStore(marks), ty, &[address, value]),
            None => self.b.emit(Op::MarkedLoad(marks), ty, &[address]),
        }
    }

    fn whole_view(&mut self, buffer: Value, address: Ty) -> Value {
        if self.b.types.buffer(self.b[buffer].ty).is_none() {
            return self.fail(Code::Mismatch, "only a buffer's bytes can be viewed", address);
        }
        self.b.emit(Op::Contents, address, &[buffer])
    }

    fn array_length(&mut self, array: Value) -> Value {
        match self.b.types.get(self.b[array].ty) {
            Shape::Array(_, Length::Fixed(count)) => self.b.uint(count),
            Shape::Array(_, Length::Specialized(count, _)) => self.b.convert(count, Ty::UINT),
            _ => self.b.emit(Op::ArrayLength, Ty::UINT, &[array]),
        }
    }

    fn stride(&mut self, buffer: Value) -> Value {
        let ty = self.b[buffer].ty;
        if self.b.types.buffer(ty).is_some_and(|it| self.b.types.holds(it.contents).contains(Holds::DYNAMIC)) {
            return self.b.emit(Op::Stride, Ty::UINT, &[buffer]);
        }
        let stride = self.layouts.element_stride(&self.b.types, ty);
        self.b.uint(stride)
    }

    fn heap_descriptor(&mut self, handle: Value, binding: Value, ty: Ty) -> Value {
        let in_heap = self.options.target.heaps.is_some();
        let (index, Some(binding)) = (self.b.extract_at(handle, 0), self.b.index_of(binding)) else {
            return self.fail(Code::Constant, "the options of a bindless descriptor must be known at compile time", ty);
        };
        match self.b.types.get(ty) {
            Shape::Handle(Handle::Combined(image)) if in_heap => {
                let [texture, sampler] =
                    [Handle::Image(image), Handle::Sampler].map(|part| self.b.types.intern(Shape::Handle(part)));
                let second = self.b.extract_at(handle, 1);
                let parts =
                    [self.bindless(texture, Placement::Heap, index), self.bindless(sampler, Placement::Heap, second)];
                self.b.emit(Op::Combine, ty, &parts)
            }
            Shape::Handle(_) => self.bindless(
                ty,
                if in_heap { Placement::Heap } else { Placement::Descriptor { set: self.bindless_set, binding } },
                index,
            ),
            _ => {
                self.refuse(Report::unsupported(self.blame(), format!("a handle to a `{}`", self.b.types.show(ty))), ty)
            }
        }
    }

    fn bindless(&mut self, ty: Ty, placement: Placement, index: Value) -> Value {
        let known =
            self.b.resources.iter().position(|it| (it.field.ty, it.placement) == (ty, placement) && it.is_bindless());
        let resource = known.unwrap_or_else(|| {
            let field = Field { span: self.blame(), ..Field::plain(Resource::BINDLESS, ty) };
            if let Shape::Handle(Handle::Buffer(buffer)) = self.b.types.get(ty)
                && let Err(report) =
                    check_buffer(&self.b.types, &self.layouts, ("handle", field.span), buffer, placement)
            {
                self.hir.reports.push(*report);
            }
            self.b.resources.push(Resource {
                field,
                count: Some(Length::Unsized),
                placement,
                slots: Slots::Data,
                view_of: None,
                bindings: Vec::new(),
            });
            self.b.resources.len() - 1
        });
        self.b.resource_handle(ResourceId(resource as u32), index)
    }
}
