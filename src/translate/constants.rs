//! The values that belong to no function. Each is written where it is used, apart from tables.

use std::collections::BTreeSet;

use naga::{Expression, Literal};
use rustc_hash::FxHashMap;

use super::{Expr, Result, Translator, located};
use crate::diagnostics::{Code, Reports};
use crate::interface::Interface;
use crate::ir::{Instruction, Length, Op, Program, Shape, Value};
use crate::lang::{Constant, Platform, Scalar};

#[derive(Default)]
pub struct Known {
    tables: FxHashMap<Value, naga::Handle<naga::Constant>>,
    specializations: indexmap::IndexMap<u32, Expression>,
    /// The specialisation constants that size something, where WGSL takes no override.
    sizing: BTreeSet<u32>,
}

fn is_finite(constant: Constant) -> bool {
    !constant.scalar.is_float() || constant.float().is_finite()
}

/// Whether any number in a constant is wanted.
pub fn has_number(program: &Program, value: Value, is_wanted: &impl Fn(Constant) -> bool) -> bool {
    match program[value].op {
        Op::Constant(constant) => is_wanted(constant),
        Op::Composite => program[value].args.iter().any(|&part| has_number(program, part, is_wanted)),
        Op::Zero | Op::Undefined => is_wanted(Constant::from_integer(Scalar::I32, 0)),
        _ => false,
    }
}

/// The specialisation constant that a group's size is, if it is no more than that.
pub fn sole_specialization(program: &Program, size: Value) -> Option<u32> {
    match (program[size].op, &program[size].args[..]) {
        (Op::Specialization(index), _) => Some(index),
        (Op::SpecializedOperation(spirv::Op::IAdd), &[source, added]) if program.index_of(added) == Some(0) => {
            sole_specialization(program, source)
        }
        _ => None,
    }
}

impl Translator<'_> {
    pub(super) fn fix_sizing_constants(&mut self, interfaces: &[Interface]) {
        let program = self.program;
        let length =
            |shape| if let Shape::Array(_, Length::Specialized(value, _)) = shape { Some(value) } else { None };
        let mut pending: Vec<_> = program.types.all().filter_map(length).collect();
        let sizes = interfaces.iter().flat_map(|it| it.entry.workgroup.into_iter().flatten());
        pending.extend(sizes.filter(|&size| sole_specialization(program, size).is_none()));
        let mut seen = BTreeSet::new();
        while let Some(value) = pending.pop() {
            match program[value].op {
                Op::Specialization(index) => _ = self.constants.sizing.insert(index),
                _ => pending.extend(program[value].args.iter().filter(|&&arg| seen.insert(arg))),
            }
        }
    }

    pub(super) fn is_override(&self, index: u32) -> bool {
        self.platform == Platform::Wgsl && !self.constants.sizing.contains(&index)
    }

    pub(super) fn warn_of_fixed_constants(&self, reports: &mut Reports) {
        let used: BTreeSet<_> = self.constants.specializations.keys().chain(&self.constants.sizing).collect();
        for &index in used.into_iter().filter(|&&index| !self.is_override(index)) {
            let constant = &self.program.specializations[index as usize];
            let why = if self.platform == Platform::Wgsl { ", since it gives a size" } else { "" };
            let message = format!("in {}, `{}` always has its default{why}", self.platform, constant.name);
            reports
                .add(Code::NoEffect, constant.span, message)
                .note("to set it, make it a macro or an `extern static const`");
        }
    }

    pub(super) fn value(&mut self, value: Value) -> Result<Expr> {
        if let Some(&known) = self.body.values.get(&value) {
            return Ok(known);
        }
        let Instruction { op, ty, ref args, .. } = self.program[value];
        let own = self.ty(ty)?;
        Ok(match op {
            Op::Constant(constant) => self.number(constant)?,
            Op::Zero | Op::Undefined => self.add(Expression::ZeroValue(own)),
            Op::Composite if self.is_table(value) => {
                let table = self.table(value)?;
                self.add(Expression::Constant(table))
            }
            Op::Composite => self.construct(ty, args)?,
            Op::Specialization(index) => {
                let declared = self.specialization(index)?;
                self.add(declared)
            }
            Op::SpecializedOperation(opcode) => self.core_operation(opcode, ty, args)?,
            Op::Handle(resource) => {
                let parts = vec![self.uint(resource.0), self.value_as(args[0], Scalar::U32)?];
                self.compose(own, parts)
            }
            Op::NonUniform => self.value(args[0])?,
            _ if self.body.sides.contains_key(&value) => return self.refuse_layers(),
            _ => {
                return self
                    .lack("this use of a resource", "use the resource itself, without keeping it in a variable");
            }
        })
    }

    /// Its numbers converted, unless they are of that type.
    pub(super) fn value_as(&mut self, value: Value, scalar: Scalar) -> Result<Expr> {
        if let Some(constant) = self.program.constant_of(value) {
            return self.number(constant.convert(scalar));
        }
        let expr = self.value(value)?;
        let is_same = self.program.types.scalar_of(self.program[value].ty) == Some(scalar);
        Ok(if is_same { expr } else { self.cast(expr, self.scalar(scalar)?) })
    }

    pub(super) fn values(&mut self, values: &[Value]) -> Result<Vec<Expr>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn literal(&self, constant: Constant) -> Result<Expression> {
        let (bits, float) = (constant.bits(), || constant.float());
        self.scalar(constant.scalar)?;
        Ok(Expression::Literal(match constant.scalar {
            Scalar::Bool => Literal::Bool(constant.is_true()),
            Scalar::I16 => Literal::I16(bits as i16),
            Scalar::U16 => Literal::U16(bits as u16),
            Scalar::I32 => Literal::I32(bits as i32),
            Scalar::U32 => Literal::U32(bits as u32),
            Scalar::I64 => Literal::I64(bits as i64),
            Scalar::U64 => Literal::U64(bits),
            Scalar::F16 => Literal::F16(half::f16::from_bits(bits as u16)),
            Scalar::F32 => Literal::F32(float() as f32),
            _ => Literal::F64(float()),
        }))
    }

    pub(super) fn number(&mut self, constant: Constant) -> Result<Expr> {
        if is_finite(constant) {
            return Ok(self.add(self.literal(constant)?));
        }
        // naga has no literal for an infinity or a NaN.
        let (bits, word) = (self.uint((constant.float() as f32).to_bits()), self.numbers_type(naga::Scalar::U32, 1));
        let bits = self.hidden(bits, word);
        let float = self.bitcast(bits, naga::Scalar::F32, 1);
        Ok(if constant.scalar == Scalar::F32 { float } else { self.cast(float, self.scalar(constant.scalar)?) })
    }

    /// A number in each of `lanes` components.
    pub(super) fn spread(&mut self, scalar: Scalar, lanes: u32, value: i64) -> Result<Expr> {
        let number = self.number(Constant::from_integer(scalar, value))?;
        Ok(self.splat(number, lanes))
    }

    fn is_table(&self, value: Value) -> bool {
        matches!(self.program.types.get(self.program[value].ty), Shape::Array(..))
            && (self.constants.tables.contains_key(&value) || !has_number(self.program, value, &|it| !is_finite(it)))
    }

    fn table(&mut self, value: Value) -> Result<naga::Handle<naga::Constant>> {
        if let Some(&known) = self.constants.tables.get(&value) {
            return Ok(known);
        }
        let constant = naga::Constant {
            name: Some("table".into()),
            ty: self.ty(self.program[value].ty)?,
            init: self.outside(value)?,
        };
        let table = self.module.constants.append(constant, located(self.span));
        Ok(*self.constants.tables.entry(value).or_insert(table))
    }

    /// A finite constant, among the module's own expressions.
    fn outside(&mut self, value: Value) -> Result<Expr> {
        let Instruction { op, ty, ref args, .. } = self.program[value];
        let ty = self.ty(ty)?;
        let expression = match op {
            Op::Constant(constant) => self.literal(constant)?,
            Op::Composite if !args.is_empty() && self.program.types.has_data(self.program[value].ty) => {
                Expression::Compose {
                    ty,
                    components: args.iter().map(|&part| self.outside(part)).collect::<Result<_>>()?,
                }
            }
            _ => Expression::ZeroValue(ty),
        };
        Ok(self.module.global_expressions.append(expression, located(self.span)))
    }

    pub(super) fn specialization(&mut self, index: u32) -> Result<Expression> {
        if let Some(known) = self.constants.specializations.get(&index) {
            return Ok(known.clone());
        }
        let constant = &self.program.specializations[index as usize];
        let id = u16::try_from(constant.id).ok();
        if !is_finite(constant.default) || id.is_none() && self.is_override(index) {
            self.span = constant.span;
            return self.refuse("this specialisation constant", "give it a finite default, and an id below 65536");
        }
        let (name, span) = (Some(constant.name.clone()), located(constant.span));
        let ty = self.ty(crate::ir::Ty::scalar(constant.default.scalar))?;
        let init = self.literal(constant.default)?;
        let init = self.module.global_expressions.append(init, span);
        let declared = match self.is_override(index) {
            true => Expression::Override(
                self.module.overrides.append(naga::Override { name, id, ty, init: Some(init) }, span),
            ),
            false => Expression::Constant(self.module.constants.append(naga::Constant { name, ty, init }, span)),
        };
        Ok(self.constants.specializations.entry(index).or_insert(declared).clone())
    }
}
