//! Follows derivatives through a differentiable function, and refuses a call or a store that would lose one.

use crate::check::Checker;
use crate::diagnostics::Code;
use crate::hir::questions::*;
use crate::hir::{Body, DeclId, DeclRef, ExprKind, ExprRef, Exprs, LocalId, Loop, Passing, Relative, Stmt, TypeId};
use crate::lang::{Flags, Pairing, Sweep};
use crate::source::{Span, sym};

#[derive(Clone, Copy, Default, PartialEq)]
struct Carried {
    has_derivative: bool,
    lost_in: Option<Loss>,
}

/// A call that a value came through, which would have given it a derivative.
#[derive(Clone, Copy, PartialEq)]
struct Loss {
    function: DeclId,
    call: Span,
    /// It came out as an argument. The language allows that, so it is only a warning.
    is_through_output: bool,
}

impl Carried {
    const NOTHING: Carried = Carried { has_derivative: false, lost_in: None };

    fn or(self, other: Carried) -> Carried {
        Carried { has_derivative: self.has_derivative || other.has_derivative, lost_in: self.lost_in.or(other.lost_in) }
    }
}

#[derive(Clone, Copy, Default)]
struct Variable {
    carried: Carried,
    /// How many branches and loops are around its declaration. A write from deeper may not happen.
    depth: usize,
}

struct Follower<'f, 'c, 'a> {
    checker: &'f mut Checker<'c, 'a>,
    body: &'f Body<'a>,
    sweep: Sweep,
    variables: Vec<Variable>,
    depth: usize,
    in_loop: bool,
    /// Whether a variable from outside a branch or a loop has gained anything.
    has_gained: bool,
    gives_derivative: bool,
    /// The language lets a constructor drop a derivative.
    is_constructor: bool,
}

impl<'a> Checker<'_, 'a> {
    pub fn check_derivative_flow(&mut self, function: DeclId, body: &Body<'a>) {
        let Some(sweep) = self.body_sweep(function) else { return };
        let mut variables = vec![Variable::default(); body.locals.len()];
        let mut outputs = Vec::new();
        for (index, param) in self.all_parameters(function).iter().enumerate() {
            let is_paired = self.parameter_pairing(param) == Pairing::Value;
            variables[index].carried.has_derivative = is_paired && param.passing != Passing::Out;
            outputs.extend((is_paired && param.passing != Passing::In).then_some(index));
        }
        let gives_derivative = self.result_pairing(function) == Pairing::Value;
        let is_constructor = self[function].name.name == sym::INIT;
        let mut follower = Follower {
            checker: self,
            body,
            sweep,
            variables,
            depth: 0,
            in_loop: false,
            has_gained: false,
            is_constructor,
            gives_derivative,
        };
        follower.statement(&Stmt::Block(body.statements));
        outputs.into_iter().for_each(|index| follower.require_whole(follower.variables[index].carried));
    }
}

impl<'a> Follower<'_, '_, 'a> {
    fn require_whole(&mut self, carried: Carried) {
        let Some(Loss { function, call, is_through_output }) = carried.lost_in else { return };
        // The language lets an output lose its derivative, but these outputs are all that the call is for.
        if self.checker.derivation(function).is_some_and(|it| it.relative == Relative::Derivative(Sweep::Backward)) {
            let message = "a derivative is lost here, since what `bwd_diff` gives can't be differentiated again";
            let advice =
                "use `fwd_diff` for the inner derivative; if the loss is meant, pass `detach(…)` of the arguments";
            self.checker.error(Code::Derivative, call, message).note(advice);
            return;
        }
        let how = if self.checker.sweep_of(function).is_some() {
            "only forward differentiable"
        } else {
            "not differentiable"
        };
        let message = format!("a derivative is lost here, since `{}` is {how}", self.checker.name_of(function));
        let declared = self.checker[function].name.span;
        self.checker
            .error(if is_through_output { Code::LostDerivative } else { Code::Derivative }, call, message)
            .label(declared, "mark it `[Differentiable]`")
            .note("if that is meant, write `no_diff` before the call");
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        match *statement {
            Stmt::Declare(local, value) => {
                let carried = value.map_or(Carried::NOTHING, |value| self.value(value));
                self.variables[local.index()] = Variable { carried, depth: self.depth };
            }
            Stmt::Return(Some(value)) => {
                let carried = self.value(value);
                self.require_whole(if self.gives_derivative { carried } else { Carried::NOTHING });
            }
            Stmt::Expr(value) | Stmt::InitializeOnce(_, value) | Stmt::Throw(value) => _ = self.value(value),
            Stmt::Block(statements) => statements.iter().for_each(|inner| self.statement(inner)),
            Stmt::If { arms, otherwise, .. } => {
                for (condition, then) in arms {
                    self.value(condition);
                    self.branch(then);
                }
                otherwise.into_iter().for_each(|last| self.branch(last));
            }
            Stmt::Switch { value, cases, .. } => {
                self.value(value);
                cases.iter().for_each(|case| self.branch(&Stmt::Block(case.body)));
            }
            Stmt::Catch(catch) => [&catch.body, &catch.handler].into_iter().for_each(|part| self.branch(part)),
            Stmt::Defer(deferred) => self.branch(deferred),
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Return(None) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::Discard(_) => {}
        }
    }

    fn branch(&mut self, statement: &Stmt<'a>) {
        self.depth += 1;
        self.statement(statement);
        self.depth -= 1;
    }

    /// The outermost loop is followed until nothing changes, which settles those inside it too.
    fn repeat(&mut self, repeat: &Loop<'a>) {
        let is_outermost = !std::mem::replace(&mut self.in_loop, true);
        let mut before = Vec::new();
        loop {
            self.has_gained = false;
            let parts =
                repeat.condition.map(Stmt::Expr).into_iter().chain([repeat.body]).chain(repeat.step.map(Stmt::Expr));
            parts.for_each(|part| self.branch(&part));
            if !is_outermost || !self.has_gained {
                break;
            }
            let after: Vec<_> = self.variables.iter().map(|it| it.carried).collect();
            if std::mem::replace(&mut before, after) == before {
                break;
            }
        }
        self.has_gained = true;
        self.in_loop = !is_outermost;
    }

    /// A closure or a pack is no differentiable type, but passes on what it holds.
    fn can_carry(&mut self, ty: TypeId) -> bool {
        let is_closure =
            self.checker.as_struct(ty).is_some_and(|it| self.checker[it.decl].flags.contains(Flags::CLOSURE));
        is_closure || self.checker.is_pack(ty) || self.checker.is_differentiable(ty)
    }

    fn value(&mut self, mut value: ExprRef<'a>) -> Carried {
        // A long sum leans left, so walk down that side in a loop.
        let mut spine = Vec::new();
        while let ExprKind::Binary(_, left, _) | ExprKind::ShortCircuit(_, left, _) | ExprKind::Convert(left) =
            value.kind
        {
            spine.push(std::mem::replace(&mut value, left));
        }
        let mut carried = self.leaf(value);
        for outer in [value].into_iter().chain(spine.into_iter().rev()) {
            if !std::ptr::eq(outer, value) {
                carried = outer.operands().into_iter().skip(1).fold(carried, |all, right| all.or(self.value(right)));
            }
            if carried != Carried::NOTHING && !self.can_carry(outer.ty) {
                carried = Carried::NOTHING;
            }
        }
        carried
    }

    fn leaf(&mut self, value: ExprRef<'a>) -> Carried {
        match value.kind {
            ExprKind::Local(local) if self.is_constant(local) => Carried::NOTHING,
            ExprKind::Local(local) => self.variables.get(local.index()).map_or(Carried::NOTHING, |it| it.carried),
            ExprKind::Detach(_) => Carried::NOTHING,
            ExprKind::Field(base, index) => {
                let carried = self.value(base);
                if self.has_counterpart(base.ty, index) { carried } else { Carried::NOTHING }
            }
            ExprKind::Aggregate(parts) if self.checker.as_struct(value.ty).is_some() => self.fields(value.ty, parts),
            ExprKind::Assign(place, given) => {
                let carried = self.value(given);
                self.write(place, carried);
                carried
            }
            ExprKind::Update { place, value: given, .. } => {
                let carried = self.value(place).or(self.value(given));
                self.write(place, carried);
                carried
            }
            ExprKind::Let(local, bound, then) => {
                self.statement(&Stmt::Declare(local, Some(bound)));
                self.value(then)
            }
            ExprKind::Call(function, arguments) => self.call(function, arguments, value.span),
            ExprKind::Access(property, arguments)
                if let Some(decl) = self.checker.accessor(property.decl, sym::GET) =>
            {
                self.call(DeclRef { decl, ..property }, arguments, value.span)
            }
            _ => value.operands().into_iter().fold(Carried::NOTHING, |all, operand| all.or(self.value(operand))),
        }
    }

    fn fields(&mut self, holder: TypeId, parts: Exprs<'a>) -> Carried {
        let mut all = Carried::NOTHING;
        for (part, index) in parts.iter().zip(0..) {
            let carried = self.value(part);
            if self.has_counterpart(holder, index) {
                all = all.or(carried);
            } else if carried.has_derivative {
                self.lose_in_store(Code::LostDerivative, part.span);
            }
        }
        all
    }

    fn lose_in_store(&mut self, code: Code, span: Span) {
        self.checker
            .error(code, span, "a derivative is lost here, since this place has no differential")
            .note("if that is meant, store `detach(…)` of the value");
    }

    fn is_constant(&self, local: LocalId) -> bool {
        self.body.locals.get(local.index()).is_some_and(|it| it.flags.contains(Flags::NO_DIFF))
    }

    fn lose_in_requirement(&mut self, span: Span) {
        self.checker
            .error(Code::LostDerivative, span, "a derivative is lost here, since `This` has none in this interface")
            .note("let the interface inherit `IDifferentiable`, or pass `detach(…)` of the value");
    }

    fn is_constant_output(&self, local: LocalId) -> bool {
        self.is_constant(local) && self.body.locals[local.index()].flags.contains(Flags::OUT)
    }

    fn has_counterpart(&mut self, holder: TypeId, index: u32) -> bool {
        if !self.checker.is_differentiable(holder) || self.checker.tuple_pack(holder).is_some() {
            return self.can_carry(holder);
        }
        let differential = self.checker.differential_of(holder);
        let field = self.checker.fields_of(holder).get(index as usize).copied();
        field.is_some_and(|field| self.checker.counterpart(&field, differential).is_some())
    }

    fn call(&mut self, function: DeclRef<'a>, arguments: Exprs<'a>, span: Span) -> Carried {
        let params = self.checker.all_parameters(function.decl);
        let is_differentiable = self.checker.sweep_of(function.decl) >= Some(self.sweep);
        let constant_this = self.checker.constant_this(function.decl).filter(|_| is_differentiable);
        let gives_constant_this = constant_this == Some(self.checker.signature(function.decl).result);
        let mut given = Carried::NOTHING;
        for (param, argument) in params.iter().zip(arguments) {
            let carried = self.value(argument);
            if param.passing == Passing::Out || param.flags.contains(Flags::NO_DIFF) {
                continue;
            }
            if carried.has_derivative && (gives_constant_this || constant_this == Some(param.ty)) {
                self.lose_in_requirement(argument.span);
            }
            given = given.or(carried);
        }
        if !is_differentiable {
            given = Carried {
                has_derivative: false,
                lost_in: given.lost_in.or(given.has_derivative.then_some(Loss {
                    function: function.decl,
                    call: span,
                    is_through_output: false,
                })),
            };
        } else if !function.decl.in_library() {
            // A rule may give it a derivative from elsewhere, or take one there.
            self.require_whole(given);
            given = Carried { has_derivative: given.has_derivative, lost_in: None };
        }
        for (param, argument) in params.iter().zip(arguments).filter(|(param, _)| param.passing.is_output()) {
            let is_paired = !param.flags.contains(Flags::NO_DIFF) && self.checker.is_differentiable(argument.ty);
            let has_derivative =
                is_paired && (given.has_derivative || is_differentiable && !function.decl.in_library());
            let lost_in = given
                .lost_in
                .map(|loss| Loss { is_through_output: loss.is_through_output || loss.call == span, ..loss });
            self.write(argument, if is_paired { Carried { has_derivative, lost_in } } else { Carried::NOTHING });
        }
        if self.checker.has_constant_result(function.decl) { Carried::NOTHING } else { given }
    }

    fn write(&mut self, place: ExprRef<'a>, carried: Carried) {
        let Some(local) = self.holder_of(place) else {
            if carried.has_derivative && !self.has_differentiable_setter(place) {
                let is_made = self.is_constructor && matches!(place.root().kind, ExprKind::Local(_));
                self.lose_in_store(if is_made { Code::LostDerivative } else { Code::Derivative }, place.span);
            }
            return;
        };
        let variable = &mut self.variables[local.index()];
        let replaces = matches!(place.kind, ExprKind::Local(_)) && variable.depth == self.depth;
        let new = if replaces { carried } else { variable.carried.or(carried) };
        self.has_gained |= !replaces && new != variable.carried;
        variable.carried = new;
    }

    fn has_differentiable_setter(&mut self, place: ExprRef<'a>) -> bool {
        match place.root().kind {
            ExprKind::Access(property, _) if !property.decl.in_library() => {
                let setter = self.checker.accessor(property.decl, sym::SET);
                setter.is_some_and(|setter| self.checker.sweep_of(setter).is_some())
            }
            kind => matches!(kind, ExprKind::Aggregate(_) | ExprKind::Pack(_) | ExprKind::Expand(..)),
        }
    }

    /// The local whose differential has a part for the place.
    fn holder_of(&mut self, place: ExprRef<'a>) -> Option<LocalId> {
        match place.kind {
            ExprKind::Local(local) => {
                Some(local).filter(|&it| it.index() < self.variables.len() && !self.is_constant_output(it))
            }
            ExprKind::Field(base, index) => self.has_counterpart(base.ty, index).then(|| self.holder_of(base))?,
            ExprKind::Access(property, [receiver, ..]) if self.can_carry(receiver.ty) => (property.decl.in_library()
                || self.has_differentiable_setter(place))
            .then(|| self.holder_of(receiver))?,
            ExprKind::Convert(inner) => self.holder_of(inner),
            _ => self.holder_of(place.whole()?),
        }
    }
}
