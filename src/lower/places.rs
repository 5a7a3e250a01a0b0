//! What can be read and written: memory, parts of values, swizzles and properties.

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::{DeclKind, DeclRef, ExprKind, ExprRef, Passing};
use crate::ir::{Qualifiers, Shape, Ty, Value};
use crate::lang::{BinaryOp, Scalar, UnaryOp};
use crate::source::{Symbol, sym};

/// Its operands are already evaluated, so it can be read and then written without repeating their effects.
#[derive(Clone)]
pub enum Place<'a> {
    /// An address, or a value that can only be read.
    Direct(Value),
    Part(Box<Place<'a>>, Value),
    Swizzle(Box<Place<'a>>, smallvec::SmallVec<[u8; 4]>),
    Cells(Box<Place<'a>>, &'a [(u8, u8)], Ty),
    Bits {
        word: Box<Place<'a>>,
        offset: u32,
        width: u32,
        ty: Ty,
    },
    Pack(Vec<Place<'a>>, Ty),
    Converted(Box<Place<'a>>, Ty),
    /// It hides its address, so a call gets a copy that is written back.
    Copied(Box<Place<'a>>),
    /// The descriptors in it get these when they are read.
    Qualified(Box<Place<'a>>, Qualifiers),
    Property {
        property: DeclRef<'a>,
        arguments: Vec<Place<'a>>,
        ty: Ty,
    },
}

impl Place<'_> {
    pub fn is_inside_property(&self) -> bool {
        let (Place::Part(base, _) | Place::Swizzle(base, _) | Place::Cells(base, ..)) = self else { return false };
        matches!(**base, Place::Property { .. }) || base.is_inside_property()
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn place(&mut self, expr: ExprRef<'a>) -> Place<'a> {
        match expr.kind {
            _ if let Some(narrow) = self.narrow_place(expr) => Place::Direct(self.widen(narrow, expr.ty)),
            ExprKind::Local(local) => match self.frame.locals.get(local.index()).copied().flatten() {
                Some(bound) => {
                    let flags = self.frame.declared.get(local.index()).map(|it| it.flags).unwrap_or_default();
                    self.qualified_place(Place::Direct(bound), expr.ty, Qualifiers::of_flags(flags))
                }
                None => Place::Direct(self.undefined(expr)),
            },
            ExprKind::Global(target) => {
                let (target, ty) = (self.concrete_ref(target), self.ty(expr.ty));
                self.b.span = expr.span;
                let place = self.global(target, ty);
                self.qualified_global(place, expr.ty, target.decl)
            }
            ExprKind::Field(tuple, _) if self.hir.tuple_pack(tuple.ty).is_some() => self.place(tuple),
            ExprKind::Aggregate(&[pack]) if self.hir.tuple_pack(expr.ty).is_some() => self.place(pack),
            ExprKind::Pack(_) | ExprKind::Expand(..) | ExprKind::OfPack(..) => self.pack_place(expr, !expr.mutable),
            ExprKind::Call(function, arguments) if expr.mutable => {
                Place::Direct(self.call(function, arguments, expr.span))
            }
            ExprKind::Field(base, index) => self.field_place(expr, base, index),
            ExprKind::Index(base, index) => {
                let (base, index) = (self.place(base), self.value(index));
                self.part(base, index)
            }
            ExprKind::Swizzle(base, components) => {
                let base = self.place(base);
                self.swizzled(base, components)
            }
            ExprKind::MatrixSwizzle(base, cells) => Place::Cells(Box::new(self.place(base)), cells, self.ty(expr.ty)),
            ExprKind::Bits { word, offset, width } => {
                Place::Bits { word: Box::new(self.place(word)), offset, width, ty: self.ty(expr.ty) }
            }
            ExprKind::Convert(inner) if expr.mutable => Place::Converted(Box::new(self.place(inner)), self.ty(expr.ty)),
            ExprKind::Access(constant, &[value]) if !matches!(self.hir[constant.decl].kind, DeclKind::Property(_)) => {
                let constant = self.concrete_ref(constant);
                let value = self.value(value);
                let ty = self.ty(expr.ty);
                Place::Direct(self.constant_of_value(constant, value, ty))
            }
            ExprKind::Access(property, arguments) => self.property(expr, property, arguments),
            _ => Place::Direct(self.value(expr)),
        }
    }

    fn field_place(&mut self, expr: ExprRef<'a>, base: ExprRef<'a>, position: u32) -> Place<'a> {
        let whole = self.narrow_place(base).map(Place::Direct).unwrap_or_else(|| self.place(base));
        let record = self.ty(base.ty);
        let qualifiers = self.b.types.fields(record).get(position as usize).map(|field| Qualifiers::of(&field.notes));
        let index = self.b.uint(position);
        let part = self.part(whole, index);
        self.qualified_place(part, expr.ty, qualifiers.unwrap_or_default())
    }

    fn property(&mut self, expr: ExprRef<'a>, property: DeclRef<'a>, written: &[ExprRef<'a>]) -> Place<'a> {
        let has_receiver = self.hir.takes_this(property.decl);
        let accessors = self.hir[property.decl].children.iter().filter_map(|&it| self.hir.details(it).signature);
        let only_reads_this = accessors.into_iter().all(|it| it.this == Some(Passing::In));
        let argument = |(index, &argument): (usize, &ExprRef<'a>)| match index {
            0 if only_reads_this && let Some(narrow) = self.narrow_place(argument) => Place::Direct(narrow),
            0 if has_receiver => self.place(argument),
            _ => Place::Direct(self.value(argument)),
        };
        let arguments: Vec<_> = written.iter().enumerate().map(argument).collect();
        let (property, ty) = (self.concrete_ref(property), self.ty(expr.ty));
        self.b.span = expr.span;
        let only_by_reference =
            [sym::GET, sym::SET].iter().all(|&name| self.hir.accessor(property.decl, name).is_none());
        match only_by_reference.then(|| self.call_accessor(property, sym::REF, &arguments)).flatten() {
            Some(address) => Place::Direct(address),
            None => Place::Property { property, arguments, ty },
        }
    }

    pub(super) fn call_accessor(
        &mut self,
        property: DeclRef<'a>,
        name: Symbol,
        arguments: &[Place<'a>],
    ) -> Option<Value> {
        let decl = self.hir.accessor(property.decl, name)?;
        Some(self.call_with(DeclRef { decl, ..property }, arguments))
    }

    pub(super) fn part(&mut self, base: Place<'a>, index: Value) -> Place<'a> {
        match base {
            Place::Direct(address) if self.b.is_address(address) => Place::Direct(self.b.access(address, index)),
            Place::Direct(value) => Place::Direct(self.b.extract(value, index)),
            Place::Pack(mut elements, _) if let Some(index) = self.b.index_of(index) => {
                elements.swap_remove(index as usize)
            }
            Place::Swizzle(inner, components)
                if let Some(&component) = self.b.index_of(index).and_then(|at| components.get(at as usize)) =>
            {
                self.swizzled(*inner, &[component])
            }
            Place::Swizzle(inner, components) if self.b.index_of(index).is_none() => {
                let table: Vec<_> = components.iter().map(|&component| self.b.uint(component.into())).collect();
                let ty = self.b.types.vector(Scalar::U32, table.len() as u32);
                let table = self.b.construct(ty, &table);
                let is_in_order = components.iter().zip(0..).all(|(&component, at)| component == at);
                let component = if is_in_order { index } else { self.b.extract(table, index) };
                self.part(*inner, component)
            }
            _ => Place::Part(Box::new(base), index),
        }
    }

    fn swizzled(&mut self, base: Place<'a>, components: &[u8]) -> Place<'a> {
        match base {
            Place::Swizzle(inner, first) => Place::Swizzle(
                inner,
                components.iter().map(|&at| first[usize::from(at).min(first.len() - 1)]).collect(),
            ),
            _ => Place::Swizzle(Box::new(base), components.into()),
        }
    }

    pub(super) fn read(&mut self, place: &Place<'a>) -> Value {
        match place {
            &Place::Direct(value) => {
                if self.b.is_address(value) {
                    self.b.load(value)
                } else {
                    value
                }
            }
            Place::Part(base, index) => {
                let whole = self.read(base);
                self.b.extract(whole, *index)
            }
            Place::Swizzle(base, components) => {
                let whole = self.read(base);
                self.b.swizzle(whole, components)
            }
            Place::Cells(base, cells, ty) => {
                let matrix = self.read(base);
                let cell = |&(row, column): &(u8, u8)| {
                    let row = self.b.extract_at(matrix, row.into());
                    self.b.extract_at(row, column.into())
                };
                let cells: Vec<_> = cells.iter().map(cell).collect();
                self.b.construct(*ty, &cells)
            }
            &Place::Bits { ref word, offset, width, ty } => {
                let word = self.read(word);
                let bits = self.b.types.scalar_of(self.b[word].ty).map_or(32, Scalar::bits);
                let shifted =
                    Ty::scalar(Scalar::integer(bits, self.b.types.scalar_of(ty).is_some_and(Scalar::is_signed)));
                let mut value = self.b.convert(word, shifted);
                for (op, count) in [(BinaryOp::Shl, bits - offset - width), (BinaryOp::Shr, bits - width)] {
                    value = self.b.with_number(op, value, count.into());
                }
                self.b.convert(value, ty)
            }
            Place::Pack(elements, ty) => self.read_pack(elements, *ty),
            Place::Copied(inner) => self.read(inner),
            Place::Qualified(inner, qualifiers) => {
                let value = self.read(inner);
                self.b.qualify(value, *qualifiers)
            }
            Place::Converted(inner, ty) => {
                let value = self.read(inner);
                self.b.convert(value, *ty)
            }
            Place::Property { property, arguments, ty } => match self.call_accessor(*property, sym::GET, arguments) {
                Some(value) => value,
                None => match self.call_accessor(*property, sym::REF, arguments) {
                    Some(address) => self.read(&Place::Direct(address)),
                    None => self.fail(Code::Operator, "this can be written but not read: it has no `get`", *ty),
                },
            },
        }
    }

    /// An array that is declared without a size takes one of any, so only now can the two be seen to differ.
    fn store(&mut self, address: Value, value: Value) {
        let (wanted, given) = (self.b.pointee_of(address), self.b[value].ty);
        if wanted != given && matches!(self.b.types.get(wanted), Shape::Array(..)) {
            let [wanted, given] = [wanted, given].map(|ty| self.b.types.show(ty));
            self.fail(Code::Mismatch, format!("a `{given}` can't be assigned to a `{wanted}`"), Ty::VOID);
        } else {
            self.b.store(address, value);
        }
    }

    pub(super) fn write(&mut self, place: &Place<'a>, value: Value) {
        match place {
            &Place::Direct(address) if self.b.is_address(address) => self.store(address, value),
            // Only after an error is a value written to.
            Place::Direct(_) => {}
            Place::Part(base, index) => match self.address(place, false) {
                Some(address) => self.store(address, value),
                None => {
                    let whole = self.read(base);
                    let changed = self.b.insert(whole, *index, value);
                    self.write(base, changed);
                }
            },
            Place::Swizzle(base, components) => {
                self.write_parts(base, value, components.iter().map(|&component| (None, component)))
            }
            Place::Cells(base, cells, _) => {
                self.write_parts(base, value, cells.iter().map(|&(row, column)| (Some(row), column)))
            }
            &Place::Bits { ref word, offset, width, .. } => {
                let old = self.read(word);
                let mask = ((u64::MAX >> (64 - width)) << offset) as i64;
                let value = self.b.convert(value, self.b[old].ty);
                let value = self.b.with_number(BinaryOp::Shl, value, offset.into());
                let mask = self.b.number(self.b[old].ty, mask);
                let others = self.b.unary(UnaryOp::Complement, mask);
                let new = self.b.binary(BinaryOp::BitAnd, value, mask);
                let kept = self.b.binary(BinaryOp::BitAnd, old, others);
                let merged = self.b.binary(BinaryOp::BitOr, new, kept);
                self.write(word, merged);
            }
            Place::Pack(elements, _) => {
                for (element, index) in elements.iter().zip(0..) {
                    let part = self.b.extract_at(value, index);
                    self.write(element, part);
                }
            }
            Place::Copied(inner) | Place::Qualified(inner, _) => self.write(inner, value),
            Place::Converted(inner, _) => {
                let old = self.read(inner);
                let value = self.b.convert(value, self.b[old].ty);
                self.write(inner, value);
            }
            Place::Property { property, arguments, .. } => {
                if self
                    .call_accessor(*property, sym::SET, &[&arguments[..], &[Place::Direct(value)]].concat())
                    .is_none()
                    && let Some(address) = self.call_accessor(*property, sym::REF, arguments)
                {
                    self.write(&Place::Direct(address), value);
                }
            }
        }
    }

    /// In memory, each component is stored alone: another invocation may be writing the others.
    fn write_parts(&mut self, base: &Place<'a>, value: Value, parts: impl Iterator<Item = (Option<u8>, u8)>) {
        let in_memory = self.address(base, false);
        let address = in_memory.unwrap_or_else(|| {
            let whole = self.read(base);
            self.temporary(whole)
        });
        for (index, (row, component)) in parts.enumerate() {
            let target =
                row.into_iter().chain([component]).fold(address, |address, at| self.b.access_at(address, at.into()));
            let part = self.b.extract_at(value, index as u32);
            self.b.store(target, part);
        }
        if in_memory.is_none() {
            let changed = self.b.load(address);
            self.write(base, changed);
        }
    }

    pub(super) fn temporary(&mut self, value: Value) -> Value {
        let variable = self.b.variable(self.b[value].ty);
        self.b.store(variable, value);
        variable
    }

    /// `insist` also takes a `ref` accessor where there is a `get` or a `set`.
    pub(super) fn address(&mut self, place: &Place<'a>, insist: bool) -> Option<Value> {
        match place {
            &Place::Direct(address) => self.b.is_address(address).then_some(address),
            Place::Qualified(inner, _) => self.address(inner, insist),
            Place::Part(base, index) => self.address(base, insist).map(|base| self.b.access(base, *index)),
            Place::Swizzle(base, components) if components.len() == 1 => {
                self.address(base, insist).map(|base| self.b.access_at(base, components[0].into()))
            }
            Place::Cells(base, [(row, column)], _) => self
                .address(base, insist)
                .map(|base| [row, column].into_iter().fold(base, |base, &at| self.b.access_at(base, at.into()))),
            Place::Property { property, arguments, .. } if insist => self.call_accessor(*property, sym::REF, arguments),
            _ => None,
        }
    }

    /// An argument as its parameter wants it, and whether it is a copy that must be written back.
    pub(super) fn pass(&mut self, place: &Place<'a>, passing: Passing) -> (Value, bool) {
        match passing {
            Passing::In => (self.read(place), false),
            _ if let Some(address) = self.address(place, passing == Passing::Ref) => (address, false),
            _ => {
                let value = self.read(place);
                (self.temporary(value), true)
            }
        }
    }
}
