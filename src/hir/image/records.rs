//! Every type that an image holds. A new field or variant must be named here too, or this doesn't compile.

use spirv::{Decoration, ImageFormat, StorageClass};

use super::reader::Reader;
use super::record::{Record, enum_record, listed_record, record, struct_record};
use super::writer::Writer;
use crate::diagnostics::{Allowance, Code, Remarks, Report, Severity, WarningPragma};
use crate::hir::*;
use crate::lang::words::{Attr, Marks};
use crate::lang::{
    Annotations, BinaryOp, Constant, Decorated, Flags, Hint, Language, Math, PackOp, Pairing, Register, Relation,
    Scalar, Semantic, Stage, Sweep, UnaryOp, UserArgument, UserAttribute,
};
use crate::source::{Ident, Span};

listed_record!(Scalar, Math, Attr, Known, Builtin, BuiltinType, Code);
record!(Flags, |value, writer| writer.number(value.bits()), |reader| Flags::from_bits_retain(reader.number()));
record!(LocalId, |value, writer| value.0.freeze(writer), |reader| LocalId(u32::thaw(reader)));
record!(Target, |value, writer| value.0.freeze(writer), |reader| Target(u32::thaw(reader)));
record!(Marks, |value, writer| (value.0 as u64, (value.0 >> 64) as u64).freeze(writer), |reader| Marks(
    u128::from(reader.number()) | u128::from(reader.number()) << 64
));
record!(ImageFormat, |value, writer| writer.number(*value as u64), |reader| ImageFormat::from_u32(u32::thaw(reader))
    .unwrap_or(ImageFormat::Unknown));
record!(Decoration, |value, writer| writer.number(*value as u64), |reader| Decoration::from_u32(u32::thaw(reader))
    .expect("an image holds what was written"));
record!(StorageClass, |value, writer| writer.number(*value as u64), |reader| StorageClass::from_u32(u32::thaw(reader))
    .expect("an image holds what was written"));
struct_record!(Decorated { decoration, operand });
record!(Constant, |value, writer| (value.scalar, value.raw()).freeze(writer), |reader| Constant::from_raw(
    Scalar::thaw(reader),
    reader.number()
));

struct_record!(Ident { name, span });
enum_record!(Language { Slang, Glsl, Hlsl });
enum_record!(BinaryOp { Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge });
enum_record!(UnaryOp { Plus, Negate, Not, Complement });
enum_record! {
    PackOp { Each, Expand, Count, First, Last, TrimFirst, TrimLast, Branch, ShapeConcat, ShapePermute, ShapeSwap, ShapeReduce }
}
enum_record! {
    Stage {
        Amplification, Mesh, Vertex, Hull, Domain, Geometry, Fragment, Compute, RayGeneration,
        Intersection, AnyHit, ClosestHit, Miss, Callable,
    }
}
enum_record!(Hint { None, Flatten, Keep, ForceUnroll });
enum_record!(Relation { Conforms, MayConform, Equals, NonEmpty, ConvertsFrom { implicit } });
struct_record!(Semantic { name, index, span });
struct_record!(Register { class, number, space });
struct_record!(UserAttribute { name, arguments });
enum_record!(UserArgument { Text(text), Scalar(value), Numbers(values), Other });
struct_record! {
    Annotations {
        flags, semantics, location, index, component, binding, set, bound_at, register, offset, format, attachment,
        constant_id, push_constant, shader_record, block, user_attributes, storage_class, decorations, counter_binding,
        is_combined,
    }
}

struct_record!(Remarks { list, pragmas, allowances });
struct_record!(Report { code, message, labels, notes, fix });
struct_record!(WarningPragma { span, warning, severity });
struct_record!(Allowance { span, warning });
enum_record!(Severity { Error, Warning });
struct_record! {
    Summary {
        language, language_version, default_visibility, end, globals, named_inputs, requalified, invariant_outputs, vulkan_memory_model,
        declares_operators, switches_on_stage, externs, is_request, constrains_associated_types, witness_keys, stage,
    }
}

struct_record!(DeclRef<'a> { decl, args });
enum_record! {
    Type<'a> {
        Scalar(scalar), Error, Void, String, NullPointer, List, Vector(element, count), Matrix(element, rows, columns),
        Array(element, length), Named(target), Both(first, second), Param(decl), Unlinked, Qualified(ty, flags),
        Pending(target), Pack(items), OfPack(op, operands), Integer(value), Operation(op, left, right, scalar), Measure { alignment, of },
    }
}

struct_record! {
    Decl<'a> { name, kind, parent, flags, marks, known, intrinsic, generics, outer_generics, has_clauses, children }
}
enum_record! {
    DeclKind {
        Namespace { path }, Struct { is_defined }, Interface, Extension, AssociatedType, Alias, Enum, Case,
        GenericParam { is_value, is_pack }, This, Variable(variable), Block, BlockMember(block), Function(callable),
        Property(callable), Witness, Using, Qualifiers,
    }
}
struct_record!(Variable { is_parameter, has_value, is_immutable });
struct_record!(Callable { has_body, fewest_arguments, most_arguments });
enum_record!(Intrinsic { Type(builtin), Function(builtin), Math(math) });
enum_record!(Visibility { Private, Internal, Public });
struct_record!(Details<'a> { ty, default, value, signature, bases, constraints, fields, slot, attributes, conformances, derivation });
struct_record!(Derivation<'a> { primal, relative, pairings, result });
enum_record!(Relative { Derivative(sweep), Substitute, Partial(index) });
enum_record!(Sweep { Forward, Backward });
enum_record!(Pairing { None, Value, Pointer });
struct_record!(Signature<'a> { this, params, result, returns_place, throws });
struct_record!(Parameter { name, ty, passing, flags, decl });
enum_record!(Passing { In, Out, InOut, Ref });
struct_record!(Constraint { subject, relation, bound, span });
struct_record!(Field { decl, ty, packs_bits });
struct_record!(Slot { index, bits });
struct_record!(Attribute<'a> { name, meaning, is_layout, arguments });
struct_record!(Argument<'a> { given, span });
enum_record!(Given<'a> { Term(term), Text(text), Word(word), Function(decl) });
struct_record!(Conformance<'a> { interface, witnesses });
enum_record!(Witness<'a> { Function(decl), Type(ty), Constant(target) });

struct_record!(Body<'a> { locals, statements });
struct_record!(Local { name, ty, writes, flags, needs_constant });
enum_record! {
    Stmt<'a> {
        Expr(value), Declare(local, value), InitializeOnce(target, value), Block(statements), If { arms, otherwise, hint },
        Loop(repeat), Switch { target, value, cases, hint }, Break(target), Continue(target), Return(value), Discard(span),
        Defer(deferred), Throw(error), Catch(catch),
    }
}
struct_record!(Loop<'a> { target, condition, tests_last, step, body, hint, most_turns, span });
struct_record!(Catch<'a> { target, error, body, handler });
struct_record!(Case<'a> { values, is_default, body });
enum_record! {
    ExprKind<'a> {
        Error, Constant(value), Symbolic(term), String(text), Zero, Default, List(items), Local(local), Global(target),
        Instantiated(target, decl), HasCapability(name), Unsupported(what), Field(base, index),
        Bits { word, offset, width }, Swizzle(base, components), MatrixSwizzle(base, cells), Index(base, index),
        Access(target, arguments), Call(target, arguments), Unary(op, operand), Binary(op, left, right),
        ShortCircuit(op, left, right), Conditional(condition, yes, no), Assign(place, value),
        Update { place, value, gives_old }, Current, Convert(value), Aggregate(parts), Compose(parts), Wrap(value),
        Is(value, from, to), As(value), Sequence(parts), Let(local, value, then), AddressOf(place),
        Measure { alignment, of, layout }, Assembly(instructions), Pack(parts), Expand(element, pack), OfPack(op, pack),
        Try { call, error, on_error }, InStage(stage), Detach(value),
    }
}
struct_record!(AsmInstruction<'a> { opcode, operands });
enum_record! {
    AsmOperand<'a> {
        Word(word), Or, Number(number), String(text), Id(id), Value(value), Address(place), Type(ty),
        SampledType(ty), Variable(kind, name, ty),
    }
}

/// Stands for the left operand of an expression whose own is written apart.
const HOLE: &Expr<'static> =
    &Expr { kind: ExprKind::Error, ty: TypeId::ERROR, span: Span { start: 0, end: 0 }, mutable: false };

fn left_operand<'e, 'a>(expr: &'e mut Expr<'a>) -> Option<&'e mut ExprRef<'a>> {
    match &mut expr.kind {
        ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit(_, left, _) | ExprKind::Convert(left) => Some(left),
        _ => None,
    }
}

/// A long sum leans left, so that side is written in a loop, from its first operand on.
impl<'a> Record<'a> for Expr<'a> {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        let mut spine = vec![*self];
        while let Some(left) = spine.last_mut().and_then(left_operand) {
            let left = std::mem::replace(left, HOLE);
            spine.push(*left);
        }
        spine.len().freeze(writer);
        for Expr { kind, ty, span, mutable } in spine.into_iter().rev() {
            ((kind, ty), (span, mutable)).freeze(writer);
        }
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        let length = usize::thaw(reader);
        let next = |reader: &mut Reader<'_, 'a>| {
            let ((kind, ty), (span, mutable)) = Record::thaw(reader);
            Expr { kind, ty, span, mutable }
        };
        let mut whole = next(reader);
        for _ in 1..length {
            let left = reader.program.arena.alloc(std::mem::replace(&mut whole, next(reader)));
            *left_operand(&mut whole).expect("only such an expression continues the spine") = left;
        }
        whole
    }
}
