//! Calls, and the functions that they ask for.

use super::derivatives::Mode;
use super::places::Place;
use super::{Frame, Lowerer};
use crate::diagnostics::{Code, Report};
use crate::hir::questions::*;
use crate::hir::{
    Builtin, DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Exprs, LocalId, ModuleId, Overlap, Passing, Stmt, Storage,
    TypeId, overlap,
};
use crate::ir::{Block, End, Function, FunctionId, GlobalId, Holds, Length, Shape, Ty, Value, Values};
use crate::lang::words::Attr;
use crate::lang::{Flags, Stage};
use crate::limits;
use crate::source::Span;

/// What makes one function of the IR differ from another.
#[derive(PartialEq, Eq, Hash)]
pub struct Instance<'a> {
    function: DeclRef<'a>,
    /// The types of the arguments, which tell the lengths that the parameters leave open.
    given: Vec<Ty>,
    viewpoint: ModuleId,
    stage: Option<Stage>,
    mode: Mode,
}

/// A function that has been called but not lowered yet.
pub struct Job<'a> {
    function: FunctionId,
    instance: DeclRef<'a>,
    site: Span,
    viewpoint: ModuleId,
    stage: Option<Stage>,
    mode: Mode,
    depth: usize,
    /// For the function that sets a `static`.
    initializes: Option<(GlobalId, ExprRef<'a>)>,
}

impl<'a> Lowerer<'_, 'a> {
    /// The type and the passing of `this` and each parameter.
    pub(super) fn parameters_of(&mut self, function: DeclRef<'a>) -> Vec<(TypeId, Passing)> {
        let signature = self.hir.signature(function.decl);
        let this = signature
            .this
            .zip(self.hir.owner_of(function.decl))
            .map(|(passing, owner)| (self.hir.this_type(owner), passing));
        let all = this.into_iter().chain(signature.params.iter().map(|param| (param.ty, param.passing)));
        all.map(|(ty, passing)| (self.hir.substitute(ty, function), passing)).collect()
    }

    pub(super) fn passings(&mut self, function: DeclRef<'a>) -> impl Iterator<Item = Passing> + use<'a> {
        let signature = self.hir.signature(function.decl);
        // The last is for the value that a static requirement may be called on.
        signature.passings().chain([Passing::In])
    }

    pub(super) fn result_of(&mut self, function: DeclRef<'a>) -> Ty {
        let signature = self.hir.signature(function.decl);
        let result = self.hir.substitute(signature.result, function);
        let ty = self.ty(result);
        let ty = if signature.returns_place { self.b.types.address(ty) } else { ty };
        let Some(error) = signature.throws.map(|error| self.hir.substitute(error, function)) else { return ty };
        let error = self.ty(error);
        self.outcome_type(ty, error)
    }

    pub(super) fn call(&mut self, function: DeclRef<'a>, arguments: Exprs<'a>, span: Span) -> Value {
        let (function, passings) = (self.concrete_ref(function), self.passings(function));
        let overlapping = self.overlapping_outputs(function, arguments);
        let mut arguments = self.arguments(arguments, passings);
        for index in overlapping {
            arguments[index] = Place::Copied(Box::new(arguments[index].clone()));
        }
        self.b.span = span;
        self.call_with(function, &arguments)
    }

    pub(super) fn call_with(&mut self, function: DeclRef<'a>, arguments: &[Place<'a>]) -> Value {
        let passings = self.passings(function);
        let copies = self.hir.dialect_of(function.decl).copies_outputs && !self.hir[function.decl].in_library();
        let pass = |(argument, passing)| match self.pass(argument, passing) {
            (address, false) if copies && passing != Passing::In && self.is_plain_data(address) => {
                let value = self.b.load(address);
                (self.temporary(value), true)
            }
            passed => passed,
        };
        let passed: Vec<_> = arguments.iter().zip(passings).map(pass).collect();
        let result = self.invoke(function, &passed.iter().map(|it| it.0).collect::<Vec<_>>());
        for (argument, (copy, _)) in arguments.iter().zip(passed).filter(|(_, (_, is_copy))| *is_copy) {
            let value = self.b.load(copy);
            self.write(argument, value);
        }
        result
    }

    pub(super) fn is_plain_data(&self, address: Value) -> bool {
        !self.b.types.holds(self.b.types.pointee(self.b[address].ty)).intersects(Holds::OPAQUE | Holds::UNSIZED)
    }

    pub(super) fn invoke(&mut self, function: DeclRef<'a>, arguments: &[Value]) -> Value {
        match self.mode {
            Mode::Plain => self.invoke_as_written(function, arguments),
            Mode::Differentiated => self.invoke_differentiated(function, arguments),
            Mode::Detached => self.invoke_detached(function, arguments),
        }
    }

    pub(super) fn invoke_as_written(&mut self, function: DeclRef<'a>, arguments: &[Value]) -> Value {
        let span = self.b.span;
        let result = self.result_of(function);
        self.b.span = span;
        if let ([to, from], [value]) = (function.args, arguments)
            && self.hir.is_dynamic(*to)
            && self.hir.builtin_of(function.decl) == Some(Builtin::Convert)
        {
            return self.wrap(*value, *from, *to);
        }
        if self.is_zero_of_any_type(function) {
            return self.b.zero(result);
        }
        if self.hir[function.decl].flags.contains(Flags::INTRINSIC) {
            let mut arguments = Values::from_slice(arguments);
            self.widen_arguments(function, &mut arguments);
            let mut spread = Vec::with_capacity(arguments.len());
            let signature = self.hir.signature(function.decl);
            let declared =
                signature.this.map(|_| TypeId::VOID).into_iter().chain(signature.params.iter().map(|it| it.ty));
            arguments.iter().zip(declared).for_each(|(&value, ty)| self.push_spread(value, ty, &mut spread));
            return self.intrinsic(function, &spread, result);
        }
        // A static requirement may be given a value, after its own arguments, that tells its type.
        let has_teller = arguments.len() > self.hir.signature(function.decl).passings().count();
        if self.hir.details(function.decl).derivation.is_some() && !has_teller {
            let mut arguments = Values::from_slice(arguments);
            self.widen_arguments(function, &mut arguments);
            return self.call_instance(function, &arguments);
        }
        if let Some(open) = self.open_argument(function) {
            return self.dispatch(function, open, arguments, result);
        }
        self.call_instance(function, arguments)
    }

    pub(super) fn call_instance(&mut self, function: DeclRef<'a>, arguments: &[Value]) -> Value {
        let span = self.b.span;
        let callee = self.function(function, arguments.iter().map(|&argument| self.b[argument].ty).collect());
        self.b.span = span;
        self.b.call(callee, arguments)
    }

    /// A generic sees the conformances of the code that gave it its arguments.
    fn viewpoint_for(&self, instance: DeclRef<'a>) -> ModuleId {
        if self.linked.has_rival_conformances && !instance.args.is_empty() {
            self.hir.viewpoint
        } else {
            instance.decl.module
        }
    }

    /// The arguments that the call must get copies of, so that it can't see one change under another's name. They are
    /// written back from left to right. What other invocations share keeps its identity, which an atomic needs.
    fn overlapping_outputs(
        &mut self,
        function: DeclRef<'a>,
        arguments: &[ExprRef<'a>],
    ) -> smallvec::SmallVec<[usize; 4]> {
        let signature = self.hir.signature(function.decl);
        let passings = signature.passings();
        let is_output = |index: &usize, passing: Passing| passing.is_output() && self.is_private(arguments[*index]);
        let outputs = (0..arguments.len()).zip(passings).filter(|(index, passing)| is_output(index, *passing));
        let outputs: smallvec::SmallVec<[usize; 4]> = outputs.map(|(index, _)| index).collect();
        let meets = |a: usize, b: usize| a != b && overlap(arguments[a], arguments[b]) != Overlap::Never;
        outputs.iter().copied().filter(|&a| outputs.iter().any(|&b| meets(a, b))).collect()
    }

    fn is_private(&self, place: ExprRef<'a>) -> bool {
        match place.root().kind {
            ExprKind::Local(_) => true,
            ExprKind::Global(target) => matches!(self.hir.storage(target.decl), Storage::Static | Storage::Output),
            _ => false,
        }
    }

    pub(super) fn function(&mut self, instance: DeclRef<'a>, given: Vec<Ty>) -> FunctionId {
        let key = Instance {
            function: instance,
            given,
            stage: self.stage,
            mode: self.mode,
            viewpoint: self.viewpoint_for(instance),
        };
        if let Some(&known) = self.functions.get(&key) {
            return known;
        }
        self.heed_needs(instance.decl);
        let mut params = Vec::new();
        for (index, (ty, passing)) in self.parameters_of(instance).into_iter().enumerate() {
            let ty = self.ty(ty);
            let declared = if passing == Passing::In { ty } else { self.b.types.address(ty) };
            let is_open = matches!(self.b.types.get(ty), Shape::Array(_, Length::Unsized));
            let given = key.given.get(index).copied().filter(|&given| is_open || self.is_narrow(given, declared));
            params.push(self.b.parameter(given.unwrap_or(declared)));
        }
        let (declared, result) = (self.hir[instance.decl].flags, self.result_of(instance));
        let signature = self.hir.signature(instance.decl);
        // A call would pass a copy of a part, and would hide a constant.
        let needs_arguments = signature.returns_place
            || signature.this == Some(Passing::Ref)
            || signature.params.iter().any(|it| it.passing == Passing::Ref || it.flags.contains(Flags::CONSTEXPR));
        let is_glue = self.hir[instance.decl].in_library()
            || self.hir.details(instance.decl).derivation.is_some()
            || self.hir.is_requirement(instance.decl) && !self.hir[instance.decl].has_body();
        let inline = if is_glue || needs_arguments || declared.contains(Flags::INLINE) {
            Some(true)
        } else {
            declared.contains(Flags::NOINLINE).then_some(false)
        };
        let (name, span) = (self.hir.name_of(instance.decl).to_owned(), self.hir[instance.decl].name.span);
        let function =
            self.enqueue(Function { name, span, params, result, body: Block::default(), inline }, instance, None);
        self.functions.insert(key, function);
        function
    }

    pub(super) fn requirement_instances(&self) -> impl Iterator<Item = FunctionId> {
        self.functions.iter().filter(|(key, _)| self.hir.is_requirement(key.function.decl)).map(|(_, &id)| id)
    }

    pub(super) fn initializer(&mut self, instance: DeclRef<'a>, variable: GlobalId, value: ExprRef<'a>) -> FunctionId {
        let name = format!("the value of `{}`", self.hir.name_of(instance.decl));
        let function = Function {
            name,
            span: value.span,
            params: Vec::new(),
            result: Ty::VOID,
            body: Block::default(),
            inline: Some(true),
        };
        self.enqueue(function, instance, Some((variable, value)))
    }

    fn enqueue(
        &mut self,
        function: Function,
        instance: DeclRef<'a>,
        initializes: Option<(GlobalId, ExprRef<'a>)>,
    ) -> FunctionId {
        let can_grow =
            !instance.args.is_empty() || function.params.iter().any(|&it| self.narrowing.has_made(self.b[it].ty));
        self.b.functions.push(function);
        let function = FunctionId(self.b.functions.len() as u32 - 1);
        // Only generics and narrow structs can lead from one new function to another without end.
        let depth = if can_grow { self.frame.depth + 1 } else { 0 };
        self.queue.push_back(Job {
            function,
            instance,
            site: self.blame(),
            stage: self.stage,
            mode: if initializes.is_some() { Mode::Plain } else { self.mode },
            viewpoint: self.viewpoint_for(instance),
            depth,
            initializes,
        });
        function
    }

    /// The checker only warns, since a function that isn't called does no harm, and generics may rule its end out.
    fn check_end(&mut self, decl: DeclId, statements: &'a [Stmt<'a>], site: Span) {
        let is_reached = !self.b.is_terminated() && !decl.in_library() && Stmt::Block(statements).completes();
        let is_generated = matches!(self.hir[decl].kind, DeclKind::Witness);
        if !is_reached
            || is_generated
            || self.hir.signature(decl).result == TypeId::VOID
            || !self.hir.dialect_of(decl).strict_forms
        {
            return;
        }
        if !may_cover_every_case(statements) {
            let message = format!("`{}` is called, and may end without a result", self.hir.name_of(decl));
            let span = self.hir[decl].name.span;
            self.hir.error(Code::ControlFlow, span, message).label(site, "called here");
        }
    }

    fn report_undefined(&mut self, function: DeclRef<'a>, site: Span) {
        let owner = self.hir.is_requirement(function.decl).then(|| self.hir.conforming_type(function));
        let holder = owner.and_then(|ty| self.hir.types.as_named(ty)).map(|it| it.decl);
        let promised = holder.filter(|&it| self.hir[it].flags.contains(Flags::EXTERN));
        let decl = promised.unwrap_or(function.decl);
        let name = self.hir.name_of(decl);
        let why = match owner {
            Some(ty) if promised.is_none() => format!("`{}` has no `{name}` that fits", self.hir.show(ty)),
            _ => format!("`{name}` is declared but never defined"),
        };
        let span = self.hir[decl].name.span;
        self.hir.error(Code::Undefined, span, why).label(site, "needed here");
    }

    /// A function that is lowered at once, and always inlined. As with the library's code, each call lends it a place.
    pub(super) fn glue(
        &mut self,
        params: &[Ty],
        result: Ty,
        build: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> FunctionId {
        let span = Span::default();
        self.b.span = span;
        let params: Vec<_> = params.iter().map(|&ty| self.b.parameter(ty)).collect();
        let outer = self.b.open();
        self.b.forget_memory();
        let value = build(self, &params);
        self.b.terminate(End::Return((result != Ty::VOID).then_some(value)));
        let body = self.b.close(outer);
        self.b.add_function(Function { name: String::new(), span, params, result, body, inline: Some(true) })
    }

    /// Several `[require]`s are alternatives, and one that names no target holds for all.
    fn check_target(&mut self, decl: DeclId, site: Span) {
        if !self.hir.has_attribute(decl, Attr::Require) {
            return;
        }
        let platform = self.options.platform;
        let is_other =
            |name| matches!(name, "hlsl" | "cuda" | "cpp" | "c" | "metal" | "wgsl") && name != platform.word();
        let is_foreign = |name| is_other(self.hir.text(name));
        let mut alternatives = self.hir.details(decl).attributes.iter().filter(|it| it.meaning == Some(Attr::Require));
        if alternatives.all(|alternative| alternative.words().any(is_foreign)) {
            let own = if platform.is_text() { platform.to_string() } else { "SPIR-V".into() };
            let message = format!("`{}` requires a target other than {own}", self.hir.name_of(decl));
            let declared = self.hir[decl].name.span;
            self.hir.error(Code::Capability, site, message).label(declared, "declared here");
        }
    }

    pub(super) fn run(&mut self, job: Job<'a>) {
        self.frame = Frame::new(job.instance, &[], job.site, job.depth);
        self.hir.viewpoint = job.viewpoint;
        self.stage = job.stage;
        self.mode = job.mode;
        let Function { name, span, params, result, .. } = self.b.functions[job.function.index()].clone();
        if job.depth > limits::INLINE_DEPTH || self.b.values.len() > limits::INSTRUCTIONS / 8 && job.depth > 8 {
            let mut report = Report::limit(
                job.site,
                &format!("the generic `{name}` is instantiated too deeply"),
                limits::INLINE_DEPTH,
            );
            report.label(span, "does each instance of it ask for another?");
            self.queue.clear();
            self.hir.reports.push(report);
            return;
        }
        self.b.span = span;
        self.hir.reports.working_on = self.blame();
        if job.mode == Mode::Differentiated {
            self.note_rules(job.function, job.instance);
        }
        let outer = self.b.open();
        self.b.forget_memory();
        self.b.span = span;
        if let Some((variable, value)) = job.initializes {
            let (value, address) = (self.value(value), self.b.global(variable));
            self.b.store(address, value);
        } else if let Some(value) = self.generated_body(job.function, job.instance, &params) {
            self.b.terminate(End::Return((result != Ty::VOID).then_some(value)));
        } else if let Some((instance, body)) = self.hir.runnable(job.instance) {
            let signature = self.hir.signature(job.instance.decl);
            self.frame = Frame {
                returns_place: signature.returns_place,
                is_maybe_differentiable: job.mode != Mode::Plain
                    && self.hir.is_marked(job.instance.decl, Attr::MaybeDifferentiable),
                outcome: signature.throws.map(|_| result),
                ..Frame::new(instance, body.locals, job.site, job.depth)
            };
            self.enter_function(job.function);
            for (index, param) in params.into_iter().enumerate() {
                if self.b.is_address(param) {
                    self.describe_local(LocalId(index as u32), param);
                    self.frame.locals[index] = Some(param);
                } else {
                    let value = self.with_format(instance.decl, index, param);
                    self.declare(LocalId(index as u32), Some(value));
                }
            }
            self.b.precise |= self.hir[instance.decl].flags.contains(Flags::PRECISE);
            self.block(body.statements);
            self.check_end(instance.decl, body.statements, job.site);
            self.check_target(instance.decl, job.site);
        } else {
            self.report_undefined(job.instance, job.site);
        }
        let is_void = job.initializes.is_some() || self.hir.signature(job.instance.decl).result == TypeId::VOID;
        let fallen_off =
            if is_void { self.success(None) } else { (result != Ty::VOID).then(|| self.b.undefined(result)) };
        self.b.terminate(End::Return(fallen_off));
        self.b.functions[job.function.index()].body = self.b.close(outer);
        self.b.context = None;
    }
}

/// A last loop or `switch` may return for all the values that its author gives it.
fn may_cover_every_case(statements: &[Stmt<'_>]) -> bool {
    match statements.last() {
        Some(Stmt::Block(inner)) => may_cover_every_case(inner),
        last => matches!(last, Some(Stmt::Loop(_) | Stmt::Switch { .. })),
    }
}
