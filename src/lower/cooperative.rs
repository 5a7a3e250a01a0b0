//! Cooperative types, and the functions that their instructions call.

use spirv::{CooperativeMatrixUse, Op as Opcode, Scope, TensorClampMode};

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{BuiltinType, DeclRef, Known, TypeId};
use crate::ir::{Cooperative, Holds, Op, Shape, Tile, Ty, Value};
use crate::lang::Scalar;
use crate::limits;

/// What follows a type's name in the message that refuses it.
type Fault = String;

/// What a tensor view has in place of the dimensions that it lacks.
const NO_DIMENSION: i64 = 0xff;

fn size(number: i64, what: &str) -> Result<u16, Fault> {
    let most = limits::COOPERATIVE_SIZE;
    let fitting = u16::try_from(number).ok().filter(|size| (1..=most).contains(size));
    fitting.ok_or_else(|| format!("needs from 1 to {most} {what}"))
}

fn tensor_dimensions(number: i64) -> Result<u8, Fault> {
    if (1..=5).contains(&number) { Ok(number as u8) } else { Err("needs from 1 to 5 dimensions".into()) }
}

fn tensor_layout(numbers: &[i64]) -> Result<Cooperative, Fault> {
    let clamp_mode = TensorClampMode::from_u32(numbers[1] as u32).ok_or("has no such clamp mode")? as u8;
    Ok(Cooperative::TensorLayout { dimensions: tensor_dimensions(numbers[0])?, clamp_mode })
}

fn tensor_view(numbers: &[i64]) -> Result<Cooperative, Fault> {
    let dimensions = tensor_dimensions(numbers[0])?;
    let (order, rest) = numbers[2..].split_at(dimensions.into());
    if !(0..dimensions.into()).all(|it| order.contains(&it)) || rest.iter().any(|&it| it != NO_DIMENSION) {
        return Err(format!("must end with the numbers from 0 to {}, each once and in any order", dimensions - 1));
    }
    let permutation = std::array::from_fn(|index| numbers[2 + index] as u8);
    Ok(Cooperative::TensorView { dimensions, has_dimensions: numbers[1] != 0, permutation })
}

impl Lowerer<'_, '_> {
    pub(super) fn cooperative_type(&mut self, ty: TypeId, name: BuiltinType, args: &[TypeId]) -> Ty {
        let cooperative = self.read_cooperative(name, args).unwrap_or_else(|why| {
            self.invalid(ty, &why);
            self.stand_in(name, args)
        });
        let is_emulated = name == BuiltinType::CoopVec && self.b.emulates_cooperative_vectors;
        self.b.vulkan_memory_model |= !is_emulated;
        self.b.types.intern(Shape::Cooperative(cooperative))
    }

    fn element_of(&self, ty: TypeId) -> Option<Scalar> {
        let ty = self.hir.types.unqualified(ty);
        ty.as_scalar().or(self.hir.small_float(ty))
    }

    /// For a type that was refused, so that the code that uses it can still be lowered.
    fn stand_in(&mut self, name: BuiltinType, args: &[TypeId]) -> Cooperative {
        let element = self.element_of(args[0]).unwrap_or(Scalar::F32);
        let (one, role) = (self.b.uint(1), CooperativeMatrixUse::MatrixAccumulatorKHR);
        match name {
            BuiltinType::CoopVec => Cooperative::Vector(element, 1),
            _ => Cooperative::Matrix(element, Tile { scope: Scope::Subgroup, rows: one, columns: one, role }),
        }
    }

    fn read_cooperative(&mut self, name: BuiltinType, args: &[TypeId]) -> Result<Cooperative, Fault> {
        let element = self.element_of(args[0]).ok_or("needs elements that are built-in numbers");
        Ok(match name {
            BuiltinType::CoopVec => {
                Cooperative::Vector(element?, size(self.fixed(&args[1..])?[0], "components")?.into())
            }
            BuiltinType::CoopMat => Cooperative::Matrix(element?, self.tile(&args[1..])?),
            BuiltinType::TensorView => tensor_view(&self.fixed(args)?)?,
            _ => tensor_layout(&self.fixed(args)?)?,
        })
    }

    fn fixed(&self, terms: &[TypeId]) -> Result<Vec<i64>, Fault> {
        let numbers: Option<_> = terms.iter().map(|&term| self.hir.types.as_integer(term)).collect();
        Ok(numbers.ok_or("has a specialisation constant, which is not supported yet but for a matrix's size")?)
    }

    fn tile(&mut self, terms: &[TypeId]) -> Result<Tile, Fault> {
        let numbers = self.fixed(&[terms[0], terms[3]])?;
        let scope = Scope::from_u32(numbers[0] as u32).filter(|it| matches!(it, Scope::Subgroup | Scope::Workgroup));
        let mut extent = |term, what| {
            let (value, default) = self.term(term);
            size(default, what).map(|_| value)
        };
        Ok(Tile {
            scope: scope.ok_or("can only be shared by a subgroup or a workgroup")?,
            rows: extent(terms[1], "rows")?,
            columns: extent(terms[2], "columns")?,
            role: CooperativeMatrixUse::from_u32(numbers[1] as u32).ok_or("has no such use")?,
        })
    }

    /// A function that calls the `functor`. It takes the functor's parameters, and then the `captures` that it is made of.
    /// The generic arguments are those of the library's `__call`.
    fn callback_for(&mut self, generics: &[TypeId], functor: Ty, captures: &[Value]) -> Value {
        let call = DeclRef { decl: self.hir.known_decl(Known::Call), args: self.hir.slice(generics) };
        let (span, result, pack) = (self.b.span, self.ty(generics[0]), self.ty(generics[2]));
        let mut params: Vec<_> = self.b.types.fields(pack).iter().map(|field| field.ty).collect();
        let count = params.len();
        params.extend(captures.iter().map(|&capture| self.b[capture].ty));
        let function = self.glue(&params, result, |this, params| {
            let (arguments, captures) = params.split_at(count);
            let operands = [this.rebuild_functor(functor, &mut captures.iter()), this.b.construct(pack, arguments)];
            this.invoke(call, &operands)
        });
        self.b.functions[function.index()].inline = None;
        self.b.functions[function.index()].name = "callback".into();
        self.b.span = span;
        self.b.emit(Op::Callback(function), Ty::UINT, &[])
    }

    fn take_captures(&mut self, value: Value, captures: &mut Vec<Value>) {
        match self.b.types.record(self.b[value].ty) {
            Some(record) => (0..record.fields.len() as u32).for_each(|index| {
                let field = self.b.extract_at(value, index);
                self.take_captures(field, captures);
            }),
            None => captures.push(value),
        }
    }

    fn rebuild_functor(&mut self, ty: Ty, captures: &mut std::slice::Iter<'_, Value>) -> Value {
        let Some(record) = self.b.types.record(ty) else {
            return captures.next().copied().unwrap_or_else(|| self.b.zero(ty));
        };
        let fields: Vec<_> = record.fields.iter().map(|field| self.rebuild_functor(field.ty, captures)).collect();
        self.b.construct(ty, &fields)
    }

    /// For an instruction that passes its function nothing more.
    pub(super) fn callback(&mut self, generics: &[TypeId], functor: Value) -> Value {
        let ty = self.b[functor].ty;
        if !self.b.types.holds(ty).is_empty() {
            let message = "a function that reduces or decodes a cooperative matrix can't capture anything";
            return self.fail(Code::Mismatch, message, Ty::UINT);
        }
        self.callback_for(generics, ty, &[])
    }

    pub(super) fn map_elements(&mut self, generics: &[TypeId], functor: Value, matrices: &[Value], ty: Ty) -> Value {
        if matrices.iter().any(|&matrix| self.b[matrix].ty != ty) {
            return self.fail(Code::Mismatch, "matrices that are mapped together must be of one type", ty);
        }
        if self.b.types.holds(self.b[functor].ty).intersects(Holds::OPAQUE | Holds::COOPERATIVE) {
            let message = "a function that maps a cooperative matrix can capture only plain data";
            return self.fail(Code::Mismatch, message, ty);
        }
        let mut captures = Vec::new();
        self.take_captures(functor, &mut captures);
        let parameters = self.hir.tuple_pack(generics[2]).expect("the library gives the parameters as a tuple");
        let callback = self.callback_for(&[generics[0], generics[1], parameters], self.b[functor].ty, &captures);
        let operands = [&[matrices[0], callback], &matrices[1..], &captures].concat();
        self.b.spirv(Opcode::CooperativeMatrixPerElementOpNV, ty, &operands)
    }
}
