//! Addresses, and the loads and stores that convert between a value and how it is stored.

use std::rc::Rc;

use naga::{AddressSpace, BinaryOperator, Expression, MathFunction};
use spirv::StorageClass;

use super::body::Index;
use super::raw::{Raw, Words};
use super::stored::{Form, Memory, Stored};
use super::{Expr, Result, Translator, Type, Variable, located};
use crate::ir::{GlobalId, Length, Op, Rule, Shape, Ty, Value};
use crate::lang::Scalar;
use crate::layout::Layout;

/// A longer array is copied in a loop.
const UNROLLED: u32 = 4;

/// A variable outside functions.
#[derive(Clone)]
pub struct Root {
    pub variable: Variable,
    pub shape: Keeping,
}

#[derive(Clone)]
pub enum Keeping {
    Plain,
    Stored(Rc<Stored>),
    Raw(Words),
}

#[derive(Clone)]
pub enum Place {
    /// An input, which is only read.
    Value(Expr),
    /// A pointer to the value's own type.
    Plain(Expr),
    Truth(Expr),
    Atomic(Expr),
    /// A matrix, an array or a struct that is stored otherwise.
    Stored(Expr, Rc<Stored>),
    /// A vector with more components than the value.
    Wide(Expr),
    /// One row of a matrix that is stored by columns.
    Row(Expr, Index),
    Raw(Raw),
    /// A field that holds no data.
    Nowhere,
}

impl<'t> Translator<'t> {
    pub(super) fn place(&mut self, address: Value) -> Result<Place> {
        let program = self.program;
        match (program[address].op, &program[address].args[..]) {
            (Op::Access, &[whole, index]) => {
                let (place, ty) = (self.place(whole)?, program.pointee_of(whole));
                let index = if self.is_far(address) { self.hidden_index(index)? } else { self.index(index, ty)? };
                Ok(self.step(place, ty, index))
            }
            (Op::Global(global), _) => self.global(global),
            (Op::Contents, _) => self.buffer(address),
            (Op::Texel, _) => {
                self.lack("an atomic operation on a texture", "keep the counters in a `RWStructuredBuffer`")
            }
            (Op::Pointee, _) => self.refuse_pointer(),
            _ => Ok(Place::Plain(self.value(address)?)),
        }
    }

    /// Into a value of type `whole`.
    pub(super) fn index(&mut self, index: Value, whole: Ty) -> Result<Index> {
        Ok(match self.program.index_of(index) {
            Some(known) if known < self.length_of(whole).unwrap_or(1 << 24) => Index::Known(known),
            _ if self.program[index].op.is_module_level() => self.hidden_index(index)?,
            _ if self.program[index].ty == Ty::INT => Index::Dynamic(self.value(index)?),
            _ => Index::Dynamic(self.value_as(index, Scalar::U32)?),
        })
    }

    fn hidden_index(&mut self, index: Value) -> Result<Index> {
        let (value, ty) = (self.value_as(index, Scalar::U32)?, self.ty(Ty::UINT)?);
        Ok(Index::Dynamic(self.hidden(value, ty)))
    }

    /// Whether it is a known element of an open array, whose offset would overflow naga's own sums.
    fn is_far(&self, element: Value) -> bool {
        let program = self.program;
        let (array, index) = (program[element].args[0], program[element].args[1]);
        let is_open = matches!(program.types.get(program.pointee_of(array)), Shape::Array(_, Length::Unsized));
        let known = is_open.then(|| program.index_of(index).zip(self.layouts.at(program, element))).flatten();
        known.is_some_and(|(index, layout)| {
            self.layouts.stride(&program.types, program.pointee_of(element), layout).checked_mul(index).is_none()
        })
    }

    pub(super) fn variable(&mut self, name: &str, space: AddressSpace, ty: Type) -> Variable {
        let memory_decorations = naga::MemoryDecorations::empty();
        let variable = naga::GlobalVariable {
            name: Some(name.replace('.', "_")),
            space,
            binding: None,
            ty,
            init: None,
            memory_decorations,
        };
        self.module.global_variables.append(variable, located(self.span))
    }

    fn global(&mut self, id: GlobalId) -> Result<Place> {
        if matches!(self.program[id].class, StorageClass::Input | StorageClass::Output) {
            return self.varying(id);
        }
        let root = self.globals.get(&id).cloned().map_or_else(|| self.declare_global(id), Ok)?;
        self.globals.insert(id, root.clone());
        Ok(self.enter(root, None))
    }

    fn declare_global(&mut self, id: GlobalId) -> Result<Root> {
        let global = &self.program[id];
        let space = match global.class {
            StorageClass::Private => AddressSpace::Private,
            StorageClass::Workgroup => AddressSpace::WorkGroup,
            _ => return self.lack_rays(),
        };
        let (ty, shape) = match self.survey.shared_atomics.get(&id) {
            None => (self.ty(global.field.ty)?, Keeping::Plain),
            Some(paths) => {
                let layout = Layout { row_major: true, ..self.layouts.with_rule(Rule::Std430) };
                let paths: Vec<_> = paths.iter().map(Vec::as_slice).collect();
                let Some(stored) =
                    self.stored(global.field.ty, Memory { layout, is_uniform: false, is_whole: true }, &paths)
                else {
                    return self.refuse("an atomic operation on this type", "use an `int`, a `uint` or a `float`");
                };
                (stored.ty, Keeping::Stored(stored))
            }
        };
        Ok(Root { variable: self.variable(&global.field.name, space, ty), shape })
    }

    /// Words are read under `layout`.
    pub(super) fn enter(&mut self, root: Root, layout: Option<Layout>) -> Place {
        let pointer = self.add(Expression::GlobalVariable(root.variable));
        match root.shape {
            Keeping::Plain => Place::Plain(pointer),
            Keeping::Stored(stored) => self.at(pointer, &stored),
            Keeping::Raw(words) => Place::Raw(Raw::start(pointer, words, layout.expect("a buffer has a layout"))),
        }
    }

    fn at(&mut self, pointer: Expr, stored: &Rc<Stored>) -> Place {
        match &stored.form {
            Form::Plain => Place::Plain(pointer),
            Form::Truth => Place::Truth(pointer),
            Form::Atomic => Place::Atomic(pointer),
            Form::Padded(inner) => {
                let value = self.part_at(pointer, 0);
                self.at(value, inner)
            }
            _ => Place::Stored(pointer, stored.clone()),
        }
    }

    pub(super) fn step(&mut self, place: Place, whole: Ty, index: Index) -> Place {
        match place {
            Place::Value(value) => Place::Value(self.part(value, index)),
            Place::Plain(pointer) | Place::Wide(pointer) => Place::Plain(self.part(pointer, index)),
            Place::Truth(pointer) => Place::Truth(self.part(pointer, index)),
            Place::Row(matrix, row) => {
                let column = self.part(matrix, index);
                Place::Plain(self.part(column, row))
            }
            Place::Raw(raw) => Place::Raw(self.raw_part(raw, whole, index)),
            Place::Stored(pointer, stored) => match (&stored.form, index) {
                (Form::Matrix { by_columns: true, .. }, _) => Place::Row(pointer, index),
                (Form::Array(element), _) => {
                    let pointer = self.part(pointer, index);
                    self.at(pointer, element)
                }
                (Form::Struct(fields), Index::Known(field)) => match &fields[field as usize] {
                    Some((member, stored)) => {
                        let pointer = self.part_at(pointer, *member);
                        self.at(pointer, stored)
                    }
                    None => Place::Nowhere,
                },
                _ => Place::Wide(self.part(pointer, index)),
            },
            Place::Atomic(_) | Place::Nowhere => Place::Nowhere,
        }
    }

    /// A matrix whose stored vectors have no more components than it needs.
    fn is_transposed(&self, stored: &Stored, ty: Ty) -> bool {
        matches!(stored.form, Form::Matrix { by_columns: true, lanes } if Some(lanes) == self.program.types.part_count(ty))
    }

    /// An array that a specialisation constant sizes has that constant's default.
    pub(super) fn length_of(&self, ty: Ty) -> Option<u32> {
        let types = &self.program.types;
        if let Shape::Array(_, length) = types.get(ty) { length.count() } else { types.part_count(ty) }
    }

    fn parts_in(&self, ty: Ty) -> u32 {
        self.length_of(ty).unwrap_or(0)
    }

    fn is_long(&self, ty: Ty) -> bool {
        matches!(self.program.types.get(ty), Shape::Array(..)) && self.parts_in(ty) > UNROLLED
    }

    pub(super) fn load(&mut self, place: Place, ty: Ty) -> Result<Expr> {
        let (types, own) = (&self.program.types, self.ty(ty)?);
        let lanes = types.part_count(ty).unwrap_or(1);
        Ok(match place {
            Place::Value(value) => value,
            Place::Plain(pointer) => self.read(pointer),
            _ if !types.has_data(ty) => self.add(Expression::ZeroValue(own)),
            Place::Nowhere => self.add(Expression::ZeroValue(own)),
            Place::Truth(pointer) => {
                let (stored, zero) = (self.read(pointer), self.uint(0));
                let zero = self.splat(zero, lanes);
                self.binary(BinaryOperator::NotEqual, stored, zero)
            }
            Place::Atomic(pointer) => {
                let stored = self.read(pointer);
                if ty == Ty::scalar(Scalar::F32) {
                    self.add(Expression::Bitcast { expr: stored, ty: own })
                } else {
                    stored
                }
            }
            Place::Wide(pointer) => {
                let stored = self.read(pointer);
                self.leading(stored, 4, lanes)
            }
            Place::Stored(pointer, ref stored) if self.is_transposed(stored, ty) => {
                let columns = self.read(pointer);
                self.call(MathFunction::Transpose, &[columns])
            }
            Place::Raw(raw) if let Shape::Scalar(scalar) = types.get(ty) => self.load_raw(raw, scalar)?,
            _ if self.is_long(ty) => {
                let copy = self.local("copy", own);
                self.count_up(self.parts_in(ty), |this, index| {
                    let from = this.step(place, ty, index);
                    let (element, to) = (this.load(from, types.part(ty, 0))?, this.part(copy, index));
                    this.assign(to, element);
                    Ok(())
                })?;
                self.read(copy)
            }
            _ => {
                let count = self.parts_in(ty);
                let part = |index| {
                    let from = self.step(place.clone(), ty, Index::Known(index));
                    self.load(from, types.part(ty, index))
                };
                let parts = (0..count).map(part).collect::<Result<_>>()?;
                self.compose(own, parts)
            }
        })
    }

    pub(super) fn store(&mut self, place: Place, ty: Ty, value: Expr) -> Result<()> {
        let types = &self.program.types;
        let (pointer, stored) = match place {
            Place::Plain(pointer) => (pointer, value),
            _ if !types.has_data(ty) => return Ok(()),
            Place::Nowhere => return Ok(()),
            Place::Value(_) => unreachable!("an input is never written"),
            Place::Truth(pointer) => (pointer, self.cast(value, naga::Scalar::U32)),
            Place::Atomic(pointer) if ty == Ty::scalar(Scalar::F32) => {
                (pointer, self.bitcast(value, naga::Scalar::U32, 1))
            }
            Place::Atomic(pointer) => (pointer, value),
            Place::Stored(pointer, ref stored) if self.is_transposed(stored, ty) => {
                (pointer, self.call(MathFunction::Transpose, &[value]))
            }
            Place::Raw(raw) if let Shape::Scalar(scalar) = types.get(ty) => return self.store_raw(raw, scalar, value),
            _ => {
                let store_part = |this: &mut Self, index, part| {
                    let (to, value) = (this.step(place.clone(), ty, index), this.part(value, index));
                    this.store(to, types.part(ty, part), value)
                };
                return match self.is_long(ty) {
                    true => self.count_up(self.parts_in(ty), |this, index| store_part(this, index, 0)),
                    false => (0..self.parts_in(ty)).try_for_each(|index| store_part(self, Index::Known(index), index)),
                };
            }
        };
        self.assign(pointer, stored);
        Ok(())
    }

    pub(super) fn array_length(&mut self, array: Value) -> Result<Expr> {
        Ok(match self.place(array)? {
            Place::Plain(pointer) | Place::Stored(pointer, _) => self.add(Expression::ArrayLength(pointer)),
            Place::Raw(raw) => self.raw_length(raw, self.program.pointee_of(array)),
            _ => self.uint(0),
        })
    }

    /// What the source calls the place, for a value that is loaded from it.
    pub(super) fn name_of_place(&self, address: Value) -> Option<&'t str> {
        let program = self.program;
        match (program[address].op, &program[address].args[..]) {
            (Op::Access, &[whole, index]) => {
                let field =
                    program.types.fields(program.pointee_of(whole)).get(program.index_of(index).unwrap_or(0) as usize);
                field.map(|it| it.name.as_str()).or_else(|| self.name_of_place(whole))
            }
            (Op::Global(global), _) => Some(super::entry_points::short_name(&program[global].field.name)),
            (Op::Contents, &[buffer]) => {
                Some(super::entry_points::short_name(&program.resource_of(buffer)?.field.name))
            }
            _ => program.names.get(&address).map(String::as_str),
        }
    }
}
