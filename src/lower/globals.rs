//! Variables and constants outside functions.

use spirv::{Decoration, StorageClass};

use super::Lowerer;
use super::places::Place;
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{DeclId, DeclRef, ExprRef, Storage, Visibility};
use crate::ir::{Field, GlobalId, Instruction, Op, Shape, SpecializationConstant, Ty, Value, binary_opcode};
use crate::lang::{BinaryOp, Constant, Decorated, Flags, UnaryOp};
use crate::layout::{self, check_place};

#[derive(Clone, Copy)]
pub enum Global {
    /// A constant or a specialisation constant.
    Value(Value),
    Variable(GlobalId),
    /// A constant whose value is being lowered.
    Busy,
}

impl<'a> Lowerer<'_, 'a> {
    /// Explicit ids are kept, and the others fill the gaps in order.
    pub(super) fn number_specializations(&mut self) {
        let decls = &self.linked.specializations;
        let explicit: Vec<_> = decls.iter().map(|&decl| self.hir.annotations(decl).constant_id).collect();
        let mut free = (0..).filter(|id| !explicit.contains(&Some(*id)));
        for (&decl, id) in decls.iter().zip(&explicit) {
            let declared = self.hir.declared_type(decl);
            let target = DeclRef::plain(decl);
            let ty = self.ty(declared);
            let value = self.hir.initial_value(decl).map(|value| self.value(value)).unwrap_or_else(|| self.b.zero(ty));
            let default = self.b.constant_of(value).unwrap_or_else(|| {
                self.hir.error(
                    Code::Constant,
                    self.hir[decl].name.span,
                    "a specialisation constant's default must be a plain constant",
                );
                Constant::from_bool(false)
            });
            let constant = SpecializationConstant {
                name: self.hir.name_of(decl).into(),
                id: id.or_else(|| free.next()).unwrap_or(0),
                default,
                span: self.hir[decl].name.span,
                enumeration: self.enum_within(declared),
                user_attributes: self.hir.annotations(decl).user_attributes,
            };
            // GLSL's `local_size_x_id` is meant to share its id with a constant.
            let is_named = |it: &SpecializationConstant| !it.name.starts_with("__local_size_");
            let clashes = |other: &&SpecializationConstant| other.id == constant.id && is_named(other);
            if let Some(other) = self.b.specializations.iter().find(clashes).filter(|_| is_named(&constant)) {
                self.hir.error(
                    Code::OverlappingBindings,
                    self.hir[decl].name.span,
                    format!("`{}` has the same id as `{}`", constant.name, other.name),
                );
            }
            let index = self.b.specializations.len() as u32;
            self.b.specializations.push(constant);
            self.globals.insert(target, Global::Value(self.b.emit(Op::Specialization(index), ty, &[])));
        }
    }

    pub(super) fn specialization(&self, target: DeclRef<'a>) -> Option<Value> {
        match self.globals.get(&target) {
            Some(&Global::Value(value)) if matches!(self.b[value].op, Op::Specialization(_)) => Some(value),
            _ => None,
        }
    }

    /// Integer arithmetic on specialisation constants is done when the pipeline is made, as in slangc.
    pub(super) fn specialized(&mut self, value: Value) -> Value {
        use spirv::Op as Opcode;
        let is_open = |arg: &Value| matches!(self.b[*arg].op, Op::Specialization(_) | Op::SpecializedOperation(_));
        let Instruction { op, ty, ref args, .. } = self.b[value];
        if !args.iter().any(is_open) || !args.iter().all(|arg| is_open(arg) || self.b.constant_of(*arg).is_some()) {
            return value;
        }
        let (mut args, source) = (args.clone(), self.b[args[0]].ty);
        let (Shape::Scalar(from), Shape::Scalar(to)) = (self.b.types.get(source), self.b.types.get(ty)) else {
            return value;
        };
        let (opcode, extra): (_, &[_]) = match op {
            _ if from.is_float() || to.is_float() => return value,
            Op::Binary(BinaryOp::Rem) if from.is_signed() => return self.specialized_remainder(args[0], args[1]),
            Op::Binary(op) => (binary_opcode(op, from), &[]),
            Op::Unary(UnaryOp::Not) => (Opcode::LogicalNot, &[]),
            Op::Unary(op) => (if op == UnaryOp::Negate { Opcode::SNegate } else { Opcode::Not }, &[]),
            Op::Bitcast => (Opcode::IAdd, &[(ty, 0)]),
            Op::Convert if source == Ty::BOOL => (Opcode::Select, &[(ty, 1), (ty, 0)]),
            Op::Convert if ty == Ty::BOOL => (Opcode::INotEqual, &[(source, 0)]),
            Op::Convert if from.is_signed() || to.bits() < from.bits() => (Opcode::SConvert, &[]),
            Op::Convert if !to.is_signed() && self.options.target.version >= crate::lang::Version::V1_4 => {
                (Opcode::UConvert, &[])
            }
            _ => return value,
        };
        args.extend(extra.iter().map(|&(ty, number)| self.b.number(ty, number)));
        self.b.emit(Op::SpecializedOperation(opcode), ty, &args)
    }

    pub(super) fn specialized_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let result = self.b.binary(op, a, b);
        self.specialized(result)
    }

    /// What `passes/remainders.rs` does inside functions.
    fn specialized_remainder(&mut self, a: Value, divisor: Value) -> Value {
        let quotient = self.specialized_binary(BinaryOp::Div, a, divisor);
        let multiple = self.specialized_binary(BinaryOp::Mul, quotient, divisor);
        self.specialized_binary(BinaryOp::Sub, a, multiple)
    }

    /// For a length or a size, which must exist outside functions.
    pub(super) fn specialized_as(&mut self, value: Value, ty: Ty) -> Value {
        let mut value = self.specialized(value);
        for step in [Ty::UINT, ty].into_iter().filter(|_| self.b[value].ty != ty).collect::<Vec<_>>() {
            let converted = self.b.convert(value, step);
            value = self.specialized(converted);
        }
        if self.b[value].op.is_module_level() {
            value
        } else {
            self.refuse(Report::unsupported(self.blame(), "this use of a specialisation constant"), ty)
        }
    }

    pub(super) fn global(&mut self, target: DeclRef<'a>, ty: Ty) -> Place<'a> {
        let name = self.hir[target.decl].name;
        Place::Direct(match (self.globals.get(&target).copied(), self.uniforms.get(&target.decl)) {
            (_, Some(&field)) => self.b.uniform(self.parameters, field),
            (Some(Global::Value(value)), _) => value,
            (Some(Global::Variable(variable)), _) => self.b.global(variable),
            (Some(Global::Busy), _) => self.refuse(
                Report::new(
                    Code::Cycle,
                    name.span,
                    format!("the value of `{}` depends on itself", self.hir.text(name.name)),
                ),
                ty,
            ),
            (None, _) if let Some(builtin) = self.numbered_input(target.decl) => {
                self.read_numbered_input(target.decl, builtin, ty)
            }
            (None, _) => match self.hir.storage(target.decl) {
                Storage::Constant => return self.constant(target, ty),
                Storage::Uniform | Storage::Specialization => {
                    self.fail(Code::Constant, format!("`{}` can't be used here", self.hir.text(name.name)), ty)
                }
                storage => {
                    let variable = self.variable(target, storage, ty);
                    self.b.global(variable)
                }
            },
        })
    }

    pub(super) fn file_varyings(&mut self, entry_point: crate::hir::DeclId) -> Vec<GlobalId> {
        let module = entry_point.module;
        let is_varying = |&decl: &DeclId| {
            matches!(self.hir.storage(decl), Storage::Input | Storage::Output)
                && !self.hir.name_of(decl).starts_with("gl_")
                && self.numbered_input(decl).is_none()
        };
        let globals = self.hir[module].summary.globals.iter().copied();
        let mut decls: Vec<_> =
            globals.filter(|_| self.hir.dialect_of(entry_point).file_is_stage).filter(is_varying).collect();
        decls.sort_by_key(|&decl| (self.hir.storage(decl) == Storage::Output, decl));
        let is_per_sample = |decl: &&DeclId| matches!(self.hir.name_of(**decl), "gl_SampleID" | "gl_SamplePosition");
        decls.extend(self.hir[module].summary.named_inputs.iter().filter(is_per_sample));
        let variable = |decl| {
            let declared = self.hir.declared_type(decl);
            let ty = self.ty(declared);
            match self.globals.get(&DeclRef::plain(decl)) {
                Some(&Global::Variable(known)) => known,
                _ => self.variable(DeclRef::plain(decl), self.hir.storage(decl), ty),
            }
        };
        decls.into_iter().map(variable).collect()
    }

    pub(super) fn variable(&mut self, target: DeclRef<'a>, storage: Storage, ty: Ty) -> GlobalId {
        let decl = target.decl;
        let mut field = Field {
            name: self.hir.name_of(decl).into(),
            span: self.hir[decl].name.span,
            ty,
            notes: self.hir.annotations(decl),
            enumeration: None,
        };
        self.heed_qualifiers(field.notes.flags);
        field.name = field.opengl_name().into();
        // Messages about a `gl_` variable point at its first use.
        if self.hir[decl].in_library() {
            let added = self
                .hir
                .users_modules()
                .map(|it| self.hir[it].summary.added_flags(self.hir[decl].name.name, field.notes.flags));
            field.notes.flags |= added.collect();
            field.span = self.blame();
            field.notes.semantics.iter_mut().for_each(|semantic| semantic.span = field.span);
        }

        let (class, place) = match storage {
            Storage::GroupShared => (StorageClass::Workgroup, layout::Place::SharedMemory),
            _ if let Some(class) = field.notes.storage_class => {
                field.notes.flags -= Flags::IN | Flags::OUT;
                (class, layout::Place::Payload)
            }
            _ => (StorageClass::Private, layout::Place::Variable),
        };
        let is_varying = field.notes.flags.intersects(Flags::IN | Flags::OUT);
        let mut decorations = if is_varying { Vec::new() } else { field.notes.decorations.clone() };
        if matches!(class, StorageClass::Input | StorageClass::Output) {
            decorations.extend(field.notes.location.map(|it| Decorated::with(Decoration::Location, it)));
        }
        self.heed_needs(decl);
        if let Err(report) = check_place(&self.b.types, &self.layouts, (&field.name, field.span), ty, place, None) {
            self.hir.reports.push(*report);
        }
        let variable = self.b.add_global(field, class);
        self.globals.insert(target, Global::Variable(variable));
        let declared = self.hir.declared_type(decl);
        let declared = self.hir.substitute(declared, target);
        let implied = |this: &mut Self| {
            this.hir.initializes_itself(declared).then(|| this.default_of(declared, this.hir[decl].name.span))
        };
        let initial = self
            .hir
            .initial_value(decl)
            .or_else(|| implied(self))
            .filter(|_| matches!(storage, Storage::Static | Storage::Output | Storage::Constant));
        let initializer = initial.map(|value| self.initializer(target, variable, value));
        let module = decl.module;
        let is_public = self.hir.visibility(decl) == Visibility::Public;
        // What a module imports is set up before the module itself. The library's varyings follow a shader's own.
        let is_last = decl.in_library() && matches!(storage, Storage::Input | Storage::Output);
        let rank = if is_last { u64::MAX } else { u64::from(module.0) << 32 | u64::from(decl.index) };
        let global = &mut self.b.globals[variable.index()];
        (global.initializer, global.rank, global.decorations) = (initializer, rank, decorations);
        global.is_zeroed = storage == Storage::GroupShared && self.hir.has_initial_value(decl);
        global.private_to = (!is_public || self.hir[decl].in_library()).then_some(module.0);
        variable
    }

    pub(super) fn initialize_once(&mut self, target: DeclRef<'a>, value: ExprRef<'a>) {
        let (target, ty) = (self.concrete_ref(target), self.ty(value.ty));
        let Place::Direct(address) = self.global(target, ty) else { unreachable!("a global is a direct place") };
        let done = self.b.add_global(
            Field::plain(format!("{}.initialized", self.hir.name_of(target.decl)), Ty::BOOL),
            StorageClass::Private,
        );
        let (done, yes) = (self.b.global(done), self.b.boolean(true));
        let is_done = self.b.load(done);
        self.branch(
            is_done,
            &[],
            |_| Default::default(),
            |this| {
                let value = this.value(value);
                this.b.store(address, value);
                this.b.store(done, yes);
                Default::default()
            },
        );
    }
}
