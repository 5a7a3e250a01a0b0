//! Values of interface type. One is a tag and a field for each type that reaches the interface, and a call is a switch
//! on the tag. Where the type is known the tag is a constant, and the optimiser leaves only that type's code.

use super::Lowerer;
use crate::diagnostics::Report;
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclRef, Passing, Type, TypeId};
use crate::ir::{End, Field, RegionKind, Struct, Ty, Value, Values};
use crate::lang::{BinaryOp, Constant, Scalar};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn dynamic_type(&mut self, interface: TypeId) -> Ty {
        let ty = self.b.types.declare_struct();
        self.types.insert(interface, Some(ty));
        let known: Vec<_> = self.inhabitants.entry(interface).or_default().iter().copied().collect();
        self.represented.insert(interface, known.len());
        let held = known.into_iter().map(|held| Field::plain(self.hir.show(held), self.ty(held)));
        let fields = std::iter::once(Field::plain("tag", Ty::UINT)).chain(held).collect();
        self.define(ty, Struct { name: self.hir.show(interface), fields, is_dynamic: true })
    }

    /// The types that the interface's representation has room for. The first has the tag and the field 1.
    fn held_by(&mut self, interface: TypeId) -> Vec<TypeId> {
        self.ty(interface);
        self.inhabitants[&interface].iter().copied().take(self.represented[&interface]).collect()
    }

    pub(super) fn wrap(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        if from == to {
            return value;
        }
        let ty = self.ty(to);
        if self.hir.is_dynamic(from) {
            return self.for_each_case(value, from, ty, |this, inner, held| this.wrap(inner, held, to));
        }
        let tag = self.inhabitants.entry(to).or_default().insert_full(from).0 as u32 + 1;
        self.b.build_parts(ty, |b, index, part| match index {
            0 => b.uint(tag),
            _ if index == tag && part == b[value].ty => value,
            _ => b.undefined(part),
        })
    }

    fn for_each_case(
        &mut self,
        value: Value,
        interface: TypeId,
        result: Ty,
        mut build: impl FnMut(&mut Self, Value, TypeId) -> Value,
    ) -> Value {
        let (held, results) = (self.held_by(interface), &[result][..usize::from(result != Ty::VOID)]);
        if held.is_empty() {
            return self.b.undefined(result);
        }
        let (tag, merge) = (self.b.extract_at(value, 0), self.b.join(results));
        let mut case = |this: &mut Self, index: usize| -> Values {
            let inner = this.b.extract_at(value, index as u32 + 1);
            [build(this, inner, held[index])][..results.len()].into()
        };
        // The first type is the default, so that a zeroed value is one of those.
        let arms = (1..held.len()).chain([0]).map(|index| self.arm(merge.label, |this| case(this, index))).collect();
        let labels = (2..=held.len())
            .map(|tag| vec![Constant::from_integer(Scalar::U32, tag as i64)])
            .chain([Vec::new()])
            .collect();
        self.b.region(RegionKind::Switch(tag, labels), arms, merge).first().copied().unwrap_or(tag)
    }

    /// Whether a value of `from` is a `to`, and that value.
    pub(super) fn test_type(&mut self, value: Option<Value>, from: TypeId, to: TypeId) -> (Value, Value) {
        let position =
            self.hir.is_dynamic(from).then(|| self.held_by(from).iter().position(|&held| held == to)).flatten();
        if let Some((value, position)) = value.zip(position) {
            let tag = self.b.extract_at(value, 0);
            return (
                self.with_number(BinaryOp::Eq, tag, position as i64 + 1),
                self.b.extract_at(value, position as u32 + 1),
            );
        }
        let holds = self.hir.is_known_to_conform(from, to);
        let absent = |this: &mut Self| {
            let ty = if this.hir.is_interface(to) { Ty::BOOL } else { this.ty(to) };
            this.b.undefined(ty)
        };
        (self.b.boolean(holds), value.filter(|_| from == to).unwrap_or_else(|| absent(self)))
    }

    /// The generic argument that is a type chosen at run time, if the call can be made once for each such type.
    pub(super) fn open_argument(&mut self, function: DeclRef<'a>) -> Option<usize> {
        if let Some(interface) = self.hir.owner_of(function.decl).filter(|_| self.hir.is_requirement(function.decl)) {
            let this = self.hir[interface].generics.len() - 1;
            return self.hir.is_dynamic(function.args[this]).then_some(this);
        }
        (0..function.args.len())
            .find(|&index| self.hir.is_dynamic(function.args[index]) && self.is_told_by_one_value(function.decl, index))
    }

    /// Whether a constrained generic parameter is the type of exactly one argument, and is inside no other's. Then an
    /// interface's value in that place tells what the parameter is.
    fn is_told_by_one_value(&mut self, function: DeclId, generic: usize) -> bool {
        let (param, signature) = (self.hir[function].generics[generic], self.hir.signature(function));
        let ty = self.hir.types.intern(Type::Param(param));
        let this =
            self.hir.owner_of(function).filter(|_| signature.this.is_some()).map(|owner| self.hir.this_type(owner));
        let types = signature.params.iter().map(|it| it.ty).chain(this);
        let result_fits = !self.hir.mentions(signature.result, param)
            || matches!(self.hir.types.get(signature.result), Type::Param(_) | Type::Pending(_));
        let mut constraints = self.hir.ancestors(function).flat_map(|holder| self.hir.details(holder).constraints);
        result_fits
            && types.filter(|&it| self.hir.mentions(it, param)).eq([ty])
            && constraints.any(|it| it.subject == ty)
    }

    fn with_argument(&self, target: DeclRef<'a>, index: usize, argument: TypeId) -> DeclRef<'a> {
        let args = [&target.args[..index], &[argument], &target.args[index + 1..]].concat();
        DeclRef { args: self.hir.slice(&args), ..target }
    }

    /// An interface's `static const`, of whichever type the value holds.
    pub(super) fn constant_of_value(&mut self, constant: DeclRef<'a>, value: Value, ty: Ty) -> Value {
        let (open, interface) = (constant.args.len() - 1, self.hir.conforming_type(constant));
        self.for_each_case(value, interface, ty, |this, _, held| {
            let place = this.global(this.with_argument(constant, open, held), ty);
            this.read(&place)
        })
    }

    /// Calls the function with whichever type its generic argument `open` turns out to be.
    pub(super) fn dispatch(&mut self, function: DeclRef<'a>, open: usize, arguments: &[Value], result: Ty) -> Value {
        let (interface, params) = (function.args[open], self.parameters_of(function));
        let told = self.parameters_of(self.with_argument(function, open, TypeId::VOID));
        let position = told.iter().position(|param| param.0 == TypeId::VOID).unwrap_or(params.len());
        let Some(&receiver) = arguments.get(position) else {
            return self.refuse(
                Report::unsupported(self.blame(), "a static member of a type that is only known at run time"),
                result,
            );
        };
        let receiver = if self.b.is_address(receiver) { self.b.load(receiver) } else { receiver };
        let (declared, span) = (self.hir.signature(function.decl).result, self.b.span);
        let wanted = self.hir.substitute(declared, function);
        self.for_each_case(receiver, interface, result, |this, _, held| {
            let concrete = this.with_argument(function, open, held);
            let (mut passed, mut copies) = (Vec::new(), Vec::new());
            for ((&argument, &(open, passing)), (exact, _)) in
                arguments.iter().zip(&params).zip(this.parameters_of(concrete))
            {
                if open != exact && !this.hir.is_dynamic(open) {
                    this.refuse(
                        Report::unsupported(
                            this.blame(),
                            format!("a parameter of type `{}` on an interface's value", this.hir.show(open)),
                        ),
                        result,
                    );
                    this.b.terminate(End::Unreachable);
                    return receiver;
                }
                let whole = if open != exact && passing != Passing::In { this.b.load(argument) } else { argument };
                let inner = if open == exact { argument } else { this.test_type(Some(whole), open, exact).1 };
                passed.push(if whole == argument { inner } else { this.temporary(inner) });
                copies.extend((whole != argument).then(|| (argument, passed[passed.len() - 1], exact, open)));
            }
            this.b.span = span;
            let value = this.invoke(concrete, &passed);
            for (argument, copy, exact, open) in copies {
                let changed = this.b.load(copy);
                let wrapped = this.wrap(changed, exact, open);
                this.b.store(argument, wrapped);
            }
            match this.hir.substitute(declared, concrete) {
                given if given == wanted || this.hir.is_dynamic(wanted) => this.wrap(value, given, wanted),
                _ => this.refuse(
                    Report::unsupported(
                        this.blame(),
                        format!("a result of type `{}` from an interface's value", this.hir.show(wanted)),
                    ),
                    result,
                ),
            }
        })
    }
}
