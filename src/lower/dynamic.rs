//! Values of interface type. Which types one may hold is found as lowering goes, so each operation on one becomes a
//! dispatch, and each pair of a dispatch and a type is lowered once both are known.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::derivatives::{Direction, Mode};
use super::{Frame, Lowerer};
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclKind, DeclRef, ModuleId, Passing, Type, TypeId};
use crate::ir::{Case, CaseId, Dispatch, DispatchId, Existential, Field, Op, Struct, Ty, Value};
use crate::lang::Stage;
use crate::lang::words::Attr;
use crate::source::Span;

/// What is done with whichever type a value holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation<'a> {
    /// The generic argument at `open` is that type.
    Call { function: DeclRef<'a>, open: usize },
    /// An interface's `static const`, or a value that tells its associated type.
    Constant(DeclRef<'a>),
    /// To another interface.
    Convert(TypeId),
    /// Between a value's shadow and its differential.
    Translate(Direction),
}

/// What makes one dispatch differ from another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Signature<'a> {
    operation: Operation<'a>,
    interface: TypeId,
    /// The interface's value, and then a call's arguments.
    params: Vec<Ty>,
    result: Ty,
    viewpoint: ModuleId,
    stage: Option<Stage>,
    mode: Mode,
}

#[derive(Clone)]
struct Request<'a> {
    signature: Signature<'a>,
    /// Of the code that first made it.
    site: Span,
    depth: usize,
}

/// What is known of one interface so far.
#[derive(Default)]
struct Uses {
    inhabitants: Vec<TypeId>,
    dispatches: Vec<DispatchId>,
}

#[derive(Default)]
pub struct Dynamic<'a> {
    uses: FxHashMap<TypeId, Uses>,
    pub interfaces: FxHashMap<Ty, TypeId>,
    /// The conversions to an interface that the code has, as that and the type, in order.
    pub written: Vec<(TypeId, TypeId)>,
    /// By interface and held type.
    cases: FxHashMap<(TypeId, TypeId), CaseId>,
    dispatches: FxHashMap<Signature<'a>, DispatchId>,
    /// By dispatch.
    requests: Vec<Request<'a>>,
    /// The pairs that haven't been lowered yet.
    pending: VecDeque<(DispatchId, TypeId)>,
}

/// The outcome of `is` or `as`.
pub struct TypeTest {
    pub holds: Value,
    /// Undefined unless it holds.
    pub value: Value,
}

/// An `inout` argument that a call gets unwrapped.
struct Unwrapped {
    original: Value,
    copy: Value,
    held: TypeId,
    interface: TypeId,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn dynamic_type(&mut self, interface: TypeId) -> Ty {
        let ty = self.b.types.declare_struct();
        let size = self.hir.types.as_named(interface).and_then(|it| self.hir.attribute(it.decl, Attr::AnyValueSize));
        let size = size.and_then(|it| it.term(0)).zip(self.hir.types.as_named(interface));
        let size = size.map(|(term, instance)| self.hir.substitute(term, instance));
        let room = size.and_then(|term| self.hir.types.as_integer(term));
        let room = room.map(|bytes| bytes.clamp(0, crate::limits::INTERFACE_BYTES.into()) as u32);
        self.b
            .existentials
            .interfaces
            .insert(ty, Existential { room, least_room: 0, is_stored: false, is_differentiated: false });
        self.dynamic.interfaces.insert(ty, interface);
        let fields = vec![Field::plain("tag", Ty::UINT)];
        self.b
            .types
            .define_struct(ty, Struct { name: self.hir.show(interface), fields, is_dynamic: true, ..Struct::default() })
    }

    pub(super) fn inhabitants(&self, interface: TypeId) -> &[TypeId] {
        self.dynamic.uses.get(&interface).map_or(&[], |uses| &uses.inhabitants)
    }

    pub(super) fn case(&mut self, interface: TypeId, held: TypeId) -> CaseId {
        if let Some(&known) = self.dynamic.cases.get(&(interface, held)) {
            return known;
        }
        let field = Field { span: self.blame(), ..Field::plain(self.hir.show(held), self.ty(held)) };
        let declared = self.hir.types.as_named(held).map(|it| self.hir[it.decl].name.span).unwrap_or_default();
        let case = Case { interface: self.ty(interface), held: field, declared, tag: None };
        let id = CaseId(self.b.existentials.cases.len() as u32);
        self.b.existentials.cases.push(case);
        self.dynamic.cases.insert((interface, held), id);
        id
    }

    /// Notes that a value of the interface may hold this type.
    pub(super) fn inhabit(&mut self, interface: TypeId, held: TypeId) -> CaseId {
        let case = self.case(interface, held);
        let tag = &mut self.b.existentials.cases[case.index()].tag;
        if tag.is_none() {
            let uses = self.dynamic.uses.entry(interface).or_default();
            uses.inhabitants.push(held);
            *tag = Some(uses.inhabitants.len() as u32);
            self.dynamic.pending.extend(uses.dispatches.iter().map(|&dispatch| (dispatch, held)));
        }
        case
    }

    pub(super) fn wrap(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let [from, to] = [from, to].map(|ty| self.hir.types.unqualified(ty));
        let value = self.widen(value, from);
        if from == to {
            return value;
        }
        let ty = self.ty(to);
        if self.hir.is_dynamic(from) {
            return self.request(Operation::Convert(to), from, &[value], ty);
        }
        let case = self.inhabit(to, from);
        self.b.emit(Op::Wrap(case), ty, &[value])
    }

    pub(super) fn unwrap(&mut self, value: Value, interface: TypeId, held: TypeId) -> Value {
        let value = self.widen(value, interface);
        let case = self.case(interface, held);
        let ty = self.ty(held);
        self.b.emit(Op::Unwrap(case), ty, &[value])
    }

    /// Whether a value of `from` is a `to`.
    pub(super) fn test_type(&mut self, value: Option<Value>, from: TypeId, to: TypeId) -> TypeTest {
        let is_open = self.hir.is_dynamic(from) && !self.hir.is_dynamic(to) && !self.hir.is_interface(to);
        if let Some(value) = value.filter(|_| is_open) {
            let case = self.case(from, to);
            return TypeTest {
                holds: self.b.emit(Op::Holds(case), Ty::BOOL, &[value]),
                value: self.unwrap(value, from, to),
            };
        }
        let holds = self.hir.is_known_to_conform(from, to);
        let value = value.filter(|_| from == to).unwrap_or_else(|| {
            let ty = if self.hir.is_interface(to) { Ty::BOOL } else { self.ty(to) };
            self.b.undefined(ty)
        });
        TypeTest { holds: self.b.boolean(holds), value }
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

    /// Whether a constrained generic parameter is the type of exactly one argument, and others have at most its
    /// associated types. Then an interface's value in that place tells what the parameter is.
    fn is_told_by_one_value(&mut self, function: DeclId, generic: usize) -> bool {
        let param = self.hir[function].generics[generic];
        let ty = self.hir.types.intern(Type::Param(param));
        let signature = self.hir.signature(function);
        let owner = self.hir.owner_of(function).filter(|_| signature.this.is_some());
        let types = signature.params.iter().map(|it| it.ty).chain(owner.map(|owner| self.hir.this_type(owner)));
        let is_associated = |ty| matches!(self.hir.types.get(ty), Type::Pending(_));
        let result_fits =
            !self.hir.mentions(signature.result, param) || signature.result == ty || is_associated(signature.result);
        let mut constraints = self.hir.ancestors(function).flat_map(|holder| self.hir.details(holder).constraints);
        result_fits
            && types.filter(|&it| self.hir.mentions(it, param) && !is_associated(it)).eq([ty])
            && constraints.any(|it| it.subject == ty)
    }

    fn with_argument(&self, target: DeclRef<'a>, index: usize, argument: TypeId) -> DeclRef<'a> {
        let args = [&target.args[..index], &[argument], &target.args[index + 1..]].concat();
        DeclRef { args: self.hir.slice(&args), ..target }
    }

    /// The function for one held type. That also settles an interface's generic arguments that were associated types.
    fn opened(&mut self, function: DeclRef<'a>, open: usize, held: TypeId) -> DeclRef<'a> {
        let concrete = self.with_argument(function, open, held);
        let is_open = |&arg: &TypeId| self.hir.is_dynamic(arg) && !self.hir.is_interface(arg);
        if self.hir.is_requirement(function.decl)
            && function.args[..open].iter().any(is_open)
            && let Some(interface) = self.hir.owner_of(function.decl)
            && let [only] = self.hir.instances(held, interface)[..]
            && let Some(instance) = self.hir.types.as_named(only)
        {
            return DeclRef { args: self.hir.slice(&[instance.args, &concrete.args[open..]].concat()), ..function };
        }
        concrete
    }

    /// An interface's `static const` or associated type, of whichever type the value holds.
    pub(super) fn constant_of_value(&mut self, constant: DeclRef<'a>, value: Value, ty: Ty) -> Value {
        let interface = self.hir.conforming_type(constant);
        self.request(Operation::Constant(constant), interface, &[value], ty)
    }

    /// Calls the function with whichever type its generic argument `open` turns out to be.
    pub(super) fn dispatch(&mut self, function: DeclRef<'a>, open: usize, arguments: &[Value], result: Ty) -> Value {
        let marked = self.parameters_of(self.with_argument(function, open, TypeId::VOID));
        // A static requirement is given the value after its own arguments.
        let position = marked.iter().position(|&(ty, _)| ty == TypeId::VOID).unwrap_or(marked.len());
        let Some(&receiver) = arguments.get(position) else {
            return self.refuse_without_value(function.decl, function.args[open], result);
        };
        if let Some(held) = self.known_held(receiver, function.args[open]) {
            let concrete = self.opened(function, open, held);
            return self.call_as(function, concrete, arguments, result);
        }
        let receiver = if self.b.is_address(receiver) { self.b.load(receiver) } else { receiver };
        let args = [&[receiver], arguments].concat();
        self.request(Operation::Call { function, open }, function.args[open], &args, result)
    }

    pub(super) fn refuse_without_value(&mut self, member: DeclId, interface: TypeId, result: Ty) -> Value {
        let (name, ty) = (self.hir.name_of(member), self.hir.show(interface));
        let message = format!("nothing here tells which type's `{name}` is meant, since a `{ty}` may hold several");
        let mut report = Report::new(Code::Generic, self.blame(), message);
        report.note(format!("name it after a value, as in `value.{name}` or `value.Associated.{name}`"));
        self.refuse(report, result)
    }

    pub(super) fn request(&mut self, operation: Operation<'a>, interface: TypeId, args: &[Value], result: Ty) -> Value {
        let params = args.iter().map(|&arg| self.b[arg].ty).collect();
        let signature = Signature {
            operation,
            interface,
            params,
            result,
            viewpoint: self.hir.viewpoint,
            stage: self.stage,
            mode: self.mode,
        };
        let known = self.dynamic.dispatches.get(&signature).copied();
        let dispatch = known.unwrap_or_else(|| self.add_dispatch(signature));
        self.b.emit(Op::Dispatch(dispatch), result, args)
    }

    fn add_dispatch(&mut self, signature: Signature<'a>) -> DispatchId {
        let id = DispatchId(self.dynamic.requests.len() as u32);
        let site = self.blame();
        self.b.existentials.dispatches.push(Dispatch { site, ..Dispatch::default() });
        let uses = self.dynamic.uses.entry(signature.interface).or_default();
        uses.dispatches.push(id);
        self.dynamic.pending.extend(uses.inhabitants.iter().map(|&held| (id, held)));
        self.dynamic.dispatches.insert(signature.clone(), id);
        self.dynamic.requests.push(Request { signature, site, depth: self.frame.depth });
        id
    }

    /// Lowers one dispatch for one type, and says whether any was waiting.
    pub(super) fn lower_next_case(&mut self) -> bool {
        let Some((dispatch, held)) = self.dynamic.pending.pop_front() else { return false };
        let Request { signature, site, depth } = self.dynamic.requests[dispatch.index()].clone();
        self.frame = Frame::outside(site, depth);
        self.hir.viewpoint = signature.viewpoint;
        self.hir.reports.working_on = site;
        self.stage = signature.stage;
        self.mode = signature.mode;
        let function =
            self.glue(&signature.params, signature.result, |this, params| this.perform(&signature, held, params));
        let case = self.case(signature.interface, held);
        let table = &mut self.b.existentials.dispatches[dispatch.index()];
        table.cases.push(case);
        table.functions.push(function);
        true
    }

    fn perform(&mut self, signature: &Signature<'a>, held: TypeId, params: &[Value]) -> Value {
        match signature.operation {
            Operation::Call { function, open } => {
                let concrete = self.opened(function, open, held);
                self.call_as(function, concrete, &params[1..], signature.result)
            }
            Operation::Constant(member) if matches!(self.hir[member.decl].kind, DeclKind::AssociatedType) => {
                let associated = self.hir.settle(self.with_argument(member, member.args.len() - 1, held));
                let ty = self.ty(associated);
                let nothing = self.b.undefined(ty);
                self.wrap(nothing, associated, self.dynamic.interfaces[&signature.result])
            }
            Operation::Constant(constant) => {
                let constant = self.opened(constant, constant.args.len() - 1, held);
                let place = self.global(constant, signature.result);
                self.read(&place)
            }
            Operation::Translate(direction) => self.translate_held(direction, signature.interface, held, params),
            Operation::Convert(to) => {
                let inner = self.unwrap(params[0], signature.interface, held);
                self.wrap(inner, held, to)
            }
        }
    }

    /// Calls `concrete` with the arguments of `function`, which has an interface where that has a type.
    fn call_as(&mut self, function: DeclRef<'a>, concrete: DeclRef<'a>, arguments: &[Value], result: Ty) -> Value {
        let params = self.parameters_of(function).into_iter().zip(self.parameters_of(concrete));
        let mut passed = Vec::new();
        let mut outputs = Vec::new();
        for (&argument, ((interface, passing), (held, _))) in arguments.iter().zip(params) {
            if interface == held || self.known_held(argument, interface) == Some(held) {
                passed.push(argument);
            } else if passing == Passing::In {
                passed.push(self.recast(argument, interface, held));
            } else {
                let whole = self.b.load(argument);
                let inner = self.recast(whole, interface, held);
                let copy = self.b.temporary(inner);
                passed.push(copy);
                outputs.push(Unwrapped { original: argument, copy, held, interface });
            }
        }
        let value = self.invoke(concrete, &passed);
        for output in outputs {
            let changed = self.b.load(output.copy);
            let wrapped = self.recast(changed, output.held, output.interface);
            self.b.store(output.original, wrapped);
        }
        self.recast_result(value, function, concrete, result)
    }

    fn recast_result(&mut self, value: Value, function: DeclRef<'a>, concrete: DeclRef<'a>, result: Ty) -> Value {
        let signature = self.hir.signature(function.decl);
        let recast = |this: &mut Self, value: Value, declared: TypeId| {
            let [wanted, given] = [function, concrete].map(|instance| this.hir.substitute(declared, instance));
            this.recast(value, given, wanted)
        };
        match signature.throws {
            _ if self.b[value].ty == result => value,
            _ if signature.returns_place => self.fail(
                Code::Origin,
                "a reference to a type that is only known at run time can't be returned",
                result,
            ),
            Some(error) => self.map_outcome(value, result, [error, signature.result], recast),
            None => recast(self, value, signature.result),
        }
    }

    /// Between two types that differ only where one has an interface, and the other a type that it holds.
    fn recast(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        if from == to || self.hir.is_dynamic(to) {
            return self.wrap(value, from, to);
        }
        if self.hir.is_dynamic(from) {
            return self.unwrap(value, from, to);
        }
        let (value, ty) = (self.widen(value, from), self.ty(to));
        let [from_parts, to_parts] = [from, to].map(|ty| self.hir.tuple_pack(ty).unwrap_or(ty));
        let count = self.b.types.part_count(ty).filter(|_| self.b.types.scalar_of(ty).is_none());
        if count.is_none() || count != self.b.types.part_count(self.b[value].ty) {
            let (from, to) = (self.hir.show(from), self.hir.show(to));
            let message = format!("a `{from}` can't stand for a `{to}`, whose type is only known at run time");
            return self.fail(Code::Generic, message, ty);
        }
        if !self.can_take_apart(ty) {
            return self.b.undefined(ty);
        }
        let mut parts = Vec::new();
        for (index, (from, to)) in
            (0..).zip(self.hir.part_types(from_parts).into_iter().zip(self.hir.part_types(to_parts)))
        {
            let part = self.b.extract_at(value, index);
            parts.push(self.recast(part, from, to));
        }
        self.b.construct(ty, &parts)
    }
}
