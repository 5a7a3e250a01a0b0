//! The checker's types as the IR's.

use spirv::{Dim, ImageFormat};

use super::Lowerer;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{BuiltinType, DeclId, DeclKind, DeclRef, Known, Type, TypeId, fold_term};
use crate::ir::{
    Buffer, BufferKind, Field, Handle, Image, Length, Object, Op, PointeeLayout, Rule, Shape, Struct, Ty, Value,
};
use crate::lang::words::Attr;
use crate::lang::{BinaryOp, Constant, Flags, GROUP_SHARED_SPACE, Scalar};
use crate::limits;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn ty(&mut self, ty: TypeId) -> Ty {
        let ty = self.concrete(ty);
        if let Some(scalar) = ty.as_scalar() {
            return Ty::scalar(scalar);
        }
        match self.types.get(&ty) {
            Some(&Some(known)) => return known,
            Some(None) if self.nesting > limits::NESTING / 2 => {
                return self.bad_type(Report::limit(self.blame(), "this type nests too deeply", limits::NESTING / 2));
            }
            _ => self.types.insert(ty, None),
        };
        self.nesting += 1;
        let lowered = if self.nesting > limits::NESTING {
            self.bad_type(Report::limit(self.blame(), "this type nests too deeply", limits::NESTING))
        } else {
            self.lower_type(ty)
        };
        self.nesting -= 1;
        self.types.insert(ty, Some(lowered));
        lowered
    }

    pub(super) fn bad_type(&mut self, report: Report) -> Ty {
        self.hir.reports.push(report);
        Ty::INT
    }

    pub(super) fn invalid(&mut self, ty: TypeId, why: &str) -> Ty {
        self.bad_type(Report::new(Code::InvalidType, self.blame(), format!("`{}` {why}", self.hir.show(ty))))
    }

    fn lower_type(&mut self, ty: TypeId) -> Ty {
        let size = |this: &Self, size| {
            this.hir.types.as_integer(size).filter(|size| (1..=4).contains(size)).map(|size| size as u32)
        };
        let shape = match self.hir.types.get(ty) {
            Type::Void => Shape::Void,
            Type::String => Shape::Text,
            Type::NullPointer => Shape::Scalar(Scalar::U64),
            Type::Vector(element, count)
                if let Some((scalar, count)) =
                    element.as_scalar().or(self.hir.small_float(element)).zip(size(self, count)) =>
            {
                return self.b.types.vector(scalar, count);
            }
            Type::Matrix(element, rows, columns)
                if let (Some(scalar), Some(rows), Some(columns)) =
                    (element.as_scalar(), size(self, rows), size(self, columns)) =>
            {
                Shape::Matrix(scalar, rows, columns)
            }
            Type::Vector(..) | Type::Matrix(..) => {
                return self.invalid(ty, "needs a scalar type and sizes from 1 to 4");
            }
            Type::Array(element, length) => {
                Shape::Array(self.ty(element), length.map_or(Length::Unsized, |length| self.length(length)))
            }
            Type::Pack(elements) => return self.pack_type(elements),
            _ if let Some(pack) = self.hir.tuple_pack(ty) => return self.ty(pack),
            _ if self.hir.is_dynamic(ty) => return self.dynamic_type(ty),
            _ if let Some(scalar) = self.hir.enum_scalar(ty) => Shape::Scalar(scalar),
            Type::Named(instance) if self.hir[instance.decl].flags.contains(Flags::INTRINSIC) => {
                return self.builtin_type(ty, instance);
            }
            Type::Named(instance) => return self.struct_type(ty, instance),
            Type::Error => Shape::Scalar(Scalar::I32),
            _ => return self.invalid(ty, "is not the type of a value"),
        };
        self.b.types.intern(shape)
    }

    fn length(&mut self, term: TypeId) -> Length {
        let (value, mut default) = self.term(term);
        if default == 0 && self.is_computed_in_glsl(term) {
            default = 1;
        }
        let least = i64::from(!self.b[value].op.is_constant());
        if !(least..=limits::ARRAY_LENGTH).contains(&default) {
            self.bad_type(Report::new(
                Code::InvalidType,
                self.blame(),
                format!("an array can't have {default} elements"),
            ));
            return Length::Fixed(1);
        }
        if self.b[value].op.is_constant() {
            Length::Fixed(default as u32)
        } else {
            Length::Specialized(value, default as u32)
        }
    }

    /// glslang never works out such a length, so a shader's defaults may leave it at zero if its host always replaces them.
    fn is_computed_in_glsl(&self, term: TypeId) -> bool {
        let Type::Operation(_, a, b, _) = self.hir.types.get(term) else { return false };
        [a, b].into_iter().any(|operand| match self.hir.types.get(operand) {
            Type::Pending(constant) => self.hir.dialect_of(constant.decl).file_is_stage,
            _ => self.is_computed_in_glsl(operand),
        })
    }

    /// An integer generic argument as a value outside functions, and what it is unless specialised.
    pub(super) fn term(&mut self, term: TypeId) -> (Value, i64) {
        match self.hir.types.get(term) {
            Type::Integer(value) => (self.b.constant(Constant::from_integer(Scalar::I32, value)), value),
            Type::Operation(BinaryOp::Div | BinaryOp::Rem, _, divisor, _)
                if self.hir.types.as_integer(divisor) == Some(0) =>
            {
                let message = format!("with these generic arguments, `{}` divides by zero", self.hir.show(term));
                let mut report = Report::new(Code::Constant, self.blame(), message);
                report.label(self.frame.site, "used here");
                (self.refuse(report, Ty::INT), 1)
            }
            Type::Operation(op, .., scalar) if op.reads_high_bits() && scalar.bits() == 64 => (
                self.refuse(Report::unsupported(self.blame(), "this use of a 64-bit specialisation constant"), Ty::INT),
                1,
            ),
            Type::Operation(op, a, b, scalar) => {
                // Truth values are 0 and 1 here.
                let op = match op {
                    BinaryOp::And => BinaryOp::BitAnd,
                    BinaryOp::Or => BinaryOp::BitOr,
                    other => other,
                };
                let ((a, left), (b, right)) = (self.term(a), self.term(b));
                let [a, b] = [a, b].map(|operand| {
                    self.specialized_as(operand, if scalar == Scalar::U32 { Ty::UINT } else { Ty::INT })
                });
                let result = self.b.binary(op, a, b);
                (self.specialized_as(result, Ty::INT), fold_term(op, left, right, scalar).unwrap_or(0))
            }
            Type::Pending(target) if let Some(value) = self.specialization(target) => {
                let Op::Specialization(index) = self.b[value].op else {
                    unreachable!("`specialization` gives only these")
                };
                (self.specialized_as(value, Ty::INT), self.b.specializations[index as usize].default.integer())
            }
            Type::Error => (self.b.uint(1), 1),
            _ => (
                self.fail(Code::Constant, format!("`{}` is not known at compile time", self.hir.show(term)), Ty::INT),
                1,
            ),
        }
    }

    /// Either qualifier, anywhere, holds back the optimiser in the whole program.
    pub(super) fn heed_qualifiers(&mut self, flags: Flags) {
        self.b.has_volatile |= flags.contains(Flags::VOLATILE);
        self.b.precise |= flags.contains(Flags::PRECISE);
    }

    pub(super) fn field(&mut self, decl: DeclId, ty: TypeId) -> Field {
        let (name, mut notes) = (self.hir[decl].name, self.hir.annotations(decl));
        let qualifiers = self.qualifiers_within(ty);
        notes.flags = if self.hir[decl].flags.intersects(Flags::MATRIX_ORDER) {
            qualifiers.overridden_by(notes.flags)
        } else {
            notes.flags.overridden_by(qualifiers)
        };
        self.heed_qualifiers(notes.flags);
        self.b.span = name.span.or(self.b.span);
        let enumeration = self.enum_within(ty);
        Field { name: self.hir.text(name.name).to_owned(), span: name.span, ty: self.ty(ty), notes, enumeration }
    }

    /// The type's own qualifiers, and the order of the matrices in a buffer or a patch.
    pub(super) fn qualifiers_within(&self, ty: TypeId) -> Flags {
        let holder = self.hir.as_struct(self.hir.innermost(self.hir.types.unqualified(ty)));
        let is_container =
            |it: &DeclRef<'a>| self.hir.builtin_type_of(it.decl).is_some_and(|it| it != BuiltinType::Pointer);
        let held = holder.filter(is_container).and_then(|it| it.args.first());
        let order = held.map_or(Flags::empty(), |&held| self.qualifiers_within(held) & Flags::MATRIX_ORDER);
        let is_ordered = holder.is_some_and(|it| self.is_rasterizer_ordered(it));
        let implied = if is_ordered { order | Flags::RASTERIZER_ORDERED | Flags::COHERENT } else { order };
        implied.overridden_by(self.hir.types.qualifiers(ty))
    }

    fn is_rasterizer_ordered(&self, resource: DeclRef<'a>) -> bool {
        match self.hir[resource.decl].known {
            Some(Known::Texture) => self.hir.types.as_integer(resource.args[5]) == Some(3),
            known => matches!(known, Some(Known::OrderedBuffer | Known::OrderedBytes)),
        }
    }

    fn struct_type(&mut self, ty: TypeId, instance: DeclRef<'a>) -> Ty {
        if matches!(self.hir[instance.decl].kind, DeclKind::Struct { is_defined: false })
            && self.hir[instance.decl].flags.contains(Flags::EXTERN)
        {
            self.bad_type(Report::new(
                Code::Undefined,
                self.hir[instance.decl].name.span,
                format!("no module exports `{}`", self.hir.show(ty)),
            ));
        }
        let (lowered, span) = (self.b.types.declare_struct(), self.b.span);
        self.types.insert(ty, Some(lowered));
        self.pair_types.extend((self.hir.as_known(ty) == Some(Known::DifferentialPair)).then_some(lowered));
        let mut fields = Vec::new();
        for field in self.hir.fields(instance.decl) {
            let field_ty = self.hir.substitute_qualified(field.ty, instance);
            fields.push(
                field
                    .decl
                    .map(|decl| self.field(decl, field_ty))
                    .unwrap_or_else(|| Field::plain("base", self.ty(field_ty))),
            );
        }
        let name = self.hir.name_of(instance.decl).to_owned();
        let mut record = Struct { name, fields, span: self.hir[instance.decl].name.span, ..Struct::default() };
        if !instance.decl.in_library() {
            record.user_attributes = self.hir.annotations(instance.decl).user_attributes;
        }
        // A struct that turns out to contain itself is reported where it is declared.
        self.b.span = self.hir[instance.decl].name.span.or(span);
        let is_linked = self.hir.dialect_of(instance.decl).links_by_name && self.hir.users_modules().count() > 1;
        let same = is_linked.then(|| self.same_struct(lowered, &record)).flatten();
        let lowered = same.unwrap_or_else(|| self.define(lowered, record));
        let alignment = self.hir.attribute(instance.decl, Attr::ReferenceAlignment).and_then(|it| it.term(0));
        if let Some(bytes) = alignment.and_then(|it| u32::try_from(self.hir.types.as_integer(it)?).ok()) {
            self.b.reference_alignments.insert(lowered, bytes);
        }
        self.b.span = span;
        lowered
    }

    fn fields_within(&self, ty: Ty) -> usize {
        match self.b.types.get(ty) {
            Shape::Array(element, _) => self.fields_within(element),
            _ => self.nested_fields.get(&ty).copied().unwrap_or(0),
        }
    }

    pub(super) fn define(&mut self, ty: Ty, mut record: Struct) -> Ty {
        let count = record.fields.iter().map(|field| 1 + self.fields_within(field.ty)).sum();
        if count > limits::NESTED_FIELDS {
            let message = format!("`{}` and the structs in it have too many fields", record.name);
            self.bad_type(Report::limit(record.fields[0].span.or(self.blame()), &message, limits::NESTED_FIELDS));
            record.fields.iter_mut().for_each(|field| field.ty = Ty::INT);
        } else {
            self.nested_fields.insert(ty, count);
        }

        let mut pending: Vec<_> = record.fields.iter().map(|field| field.ty).filter(|&inner| inner >= ty).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(inner) = pending.pop() {
            if inner == ty {
                self.bad_type(Report::new(
                    Code::Cycle,
                    self.blame(),
                    format!("`{}` contains itself, so it has no size", record.name),
                ));
                record.fields.iter_mut().for_each(|field| field.ty = Ty::INT);
                break;
            }
            match self.b.types.get(inner) {
                Shape::Array(element, _) | Shape::Handle(Handle::Buffer(Buffer { contents: element, .. })) => {
                    pending.push(element)
                }
                _ if seen.insert(inner) => {
                    pending.extend(self.b.types.record(inner).iter().flat_map(|it| &it.fields).map(|field| field.ty))
                }
                _ => {}
            }
        }
        self.b.types.define_struct(ty, record)
    }

    pub(super) fn rule(&mut self, layout: TypeId) -> Option<Rule> {
        match self.hir.as_known(layout)? {
            Known::Std140 => Some(Rule::Std140),
            Known::Std430 | Known::PushConstantLayout => Some(Rule::Std430),
            Known::ScalarLayout => Some(Rule::Scalar),
            Known::CLayout => Some(Rule::C),
            _ => None,
        }
    }

    fn builtin_type(&mut self, ty: TypeId, instance: DeclRef<'a>) -> Ty {
        let (args, name) =
            (instance.args, self.hir.builtin_type_of(instance.decl).expect("an intrinsic type says which it is"));
        let mut buffer = |kind| {
            let held = args.first().map_or(Ty::UINT, |&held| self.ty(held));
            let is_array = matches!(kind, BufferKind::Structured { .. } | BufferKind::Bytes { .. });
            let contents = if is_array { self.b.types.intern(Shape::Array(held, Length::Unsized)) } else { held };
            Shape::Handle(Handle::Buffer(Buffer {
                kind,
                contents,
                rule: args.get(1).and_then(|&layout| self.rule(layout)),
            }))
        };
        let shape = match name {
            BuiltinType::ConstantBuffer => buffer(BufferKind::Constant),
            BuiltinType::ParameterBlock => buffer(BufferKind::ParameterBlock),
            BuiltinType::StorageBlock => buffer(BufferKind::Storage),
            BuiltinType::TextureBuffer => buffer(BufferKind::Texture),
            BuiltinType::StructuredBuffer | BuiltinType::RwStructuredBuffer => {
                buffer(BufferKind::Structured { writable: name == BuiltinType::RwStructuredBuffer })
            }
            BuiltinType::ByteBuffer | BuiltinType::RwByteBuffer => {
                buffer(BufferKind::Bytes { writable: name == BuiltinType::RwByteBuffer })
            }
            BuiltinType::Image | BuiltinType::SubpassInput => return self.image_type(ty, args),
            BuiltinType::Sampler => Shape::Handle(Handle::Sampler),
            BuiltinType::AccelerationStructure => Shape::Handle(Handle::AccelerationStructure),
            BuiltinType::DynamicResource => Shape::Handle(Handle::Untyped),
            BuiltinType::RayQuery => Shape::Object(Object::RayQuery),
            BuiltinType::HitObject => Shape::Object(Object::Hit),
            BuiltinType::BFloat16 | BuiltinType::E4M3 | BuiltinType::E5M2 => {
                Shape::Scalar(self.hir.small_float(ty).expect("these are the small floats"))
            }
            BuiltinType::CoopVec | BuiltinType::CoopMat | BuiltinType::TensorLayout | BuiltinType::TensorView => {
                return self.cooperative_type(ty, name, args);
            }
            BuiltinType::Words => Shape::Vector(Scalar::U32, 2),
            BuiltinType::Transparent => return self.ty(args[0]),
            BuiltinType::Conditional => match self.hir.types.as_integer(args[1]) {
                Some(0) => return self.b.types.add_struct("Conditional", Vec::new()),
                Some(_) => return self.ty(args[0]),
                None => return self.invalid(ty, "needs a condition that is known at compile time"),
            },
            BuiltinType::Array => Shape::Array(self.ty(args[0]), self.length(args[1])),
            BuiltinType::Pointer => {
                let pointee = if args[0] == TypeId::VOID { Ty::UINT } else { self.ty(args[0]) };
                let is_matrix = matches!(self.b.types.get(self.b.types.innermost(pointee)), Shape::Matrix(..));
                let layout = PointeeLayout {
                    rule: self.rule(args[3]).unwrap_or(self.layouts.natural()),
                    row_major: self.is_row_major(if is_matrix { args[0] } else { TypeId::VOID }),
                };
                Shape::Pointer(
                    pointee,
                    (self.hir.types.as_integer(args[2]) != Some(GROUP_SHARED_SPACE)).then_some(layout),
                )
            }
        };
        self.b.types.intern(shape)
    }

    fn image_type(&mut self, ty: TypeId, args: &[TypeId]) -> Ty {
        let texel = self.ty(args[0]);
        let Some((texel, channels)) =
            self.b.types.lanes(texel).filter(|lanes| !matches!(lanes.0, Scalar::Bool | Scalar::F64))
        else {
            return self.invalid(ty, "needs texels that are integers, halves or floats");
        };
        let number = |index: usize| args.get(index).and_then(|&arg| self.hir.types.as_integer(arg)).unwrap_or(0);
        let dim = match self.hir.as_known(args[1]) {
            None => Dim::DimSubpassData,
            Some(Known::Shape1D) => Dim::Dim1D,
            Some(Known::Shape3D) => Dim::Dim3D,
            Some(Known::ShapeCube) => Dim::DimCube,
            Some(Known::ShapeBuffer) => Dim::DimBuffer,
            Some(_) => Dim::Dim2D,
        };
        let (access, multisampled) = (number(5), number(if dim == Dim::DimSubpassData { 1 } else { 3 }) != 0);
        let named = crate::lang::formats::from_argument(number(8));
        let (arrayed, depth) = (number(2) != 0, number(6) != 0);
        if multisampled && !matches!(dim, Dim::Dim2D | Dim::DimSubpassData) {
            return self.invalid(ty, "is multisampled, which only a 2D texture can be");
        } else if arrayed && matches!(dim, Dim::Dim3D | Dim::DimBuffer) {
            return self.invalid(ty, "has layers, which a 3D texture or a texel buffer can't");
        }
        let image = Image {
            texel,
            channels,
            dim,
            arrayed,
            multisampled,
            depth,
            storage: access != 0,
            write_only: access == 2,
            format: named.unwrap_or(ImageFormat::Unknown),
        };
        self.b.types.intern(Shape::Handle(if number(7) != 0 && access == 0 {
            Handle::Combined(image)
        } else {
            Handle::Image(image)
        }))
    }
}
