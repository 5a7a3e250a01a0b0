//! Infers generic arguments by matching the types that a declaration writes against those of a use.

use smallvec::SmallVec;

use crate::check::Checker;
use crate::check::bodies::costs::Cost;
use crate::hir::questions::*;
use crate::hir::{Constraint, DeclId, DeclKind, DeclRef, ExprKind, ExprRef, Form, Known, Type, TypeId};
use crate::lang::{BinaryOp, Flags, PackOp, Relation, Scalar};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    /// A scalar stands where a vector is wanted; its size is 1 only if nothing else says.
    Fallback,
    /// From a value that could be converted.
    Convertible,
    Exact,
}

pub struct Inference<'a> {
    decl: DeclId,
    outer: &'a [TypeId],
    params: &'a [DeclId],
    solution: SmallVec<[Option<(TypeId, Firmness)>; 4]>,
}

pub enum Unsolved {
    Unknown(DeclId),
    Unmet(Constraint),
}

impl<'a> Checker<'_, 'a> {
    pub fn start_inference(&self, target: DeclRef<'a>, explicit: &[TypeId]) -> Inference<'a> {
        let params = self[target.decl].own_generics();
        let solution =
            (0..params.len()).map(|index| explicit.get(index).map(|&given| (given, Firmness::Exact))).collect();
        Inference { decl: target.decl, outer: target.args, params, solution }
    }

    pub fn infer_from_argument(
        &mut self,
        inference: &mut Inference<'a>,
        pattern: TypeId,
        argument: ExprRef<'a>,
        exact: bool,
    ) {
        let firmness = if exact { Firmness::Exact } else { Firmness::Convertible };
        if !self.types.is_generic(pattern) {
            return;
        }
        if self.is_pack(argument.ty) != self.is_pack(pattern) {
            return;
        }
        if let ExprKind::List(items) = argument.kind {
            if let Type::Array(element, Some(count)) | Type::Vector(element, count) = self.types.get(pattern) {
                items.iter().for_each(|item| self.infer_from_argument(inference, element, item, false));
                let length = self.types.integer(items.len() as i64);
                self.unify(inference, count, length, Firmness::Fallback);
            }
        } else if let Some(ordered) = self.ordered_type(inference, pattern, argument) {
            self.unify(inference, pattern, ordered, firmness);
        } else if !self.unify(inference, pattern, argument.ty, firmness)
            && let Some(target) = self.dereference(argument)
        {
            self.unify(inference, pattern, target.ty, firmness);
        }
    }

    /// A matrix keeps the order that it is declared with when the library takes it as any type, as `Store<T>` does.
    fn ordered_type(&mut self, inference: &Inference<'a>, pattern: TypeId, argument: ExprRef<'a>) -> Option<TypeId> {
        let takes_any = inference.decl.in_library() && matches!(self.types.get(pattern), Type::Param(_));
        if !takes_any
            || !matches!(self.types.get(self.innermost(argument.ty)), Type::Matrix(..))
            || self.constraints(inference.decl).iter().any(|it| it.subject == pattern)
        {
            return None;
        }
        let order = self.declared_flags(argument) & Flags::MATRIX_ORDER;
        Some(self.types.qualified(argument.ty, order))
    }

    /// Those of the variable or the field that the value is, or is an element of.
    fn declared_flags(&mut self, value: ExprRef<'a>) -> Flags {
        let decl = match value.kind {
            ExprKind::Local(local) => return self.frame.locals[local.index()].local.flags,
            ExprKind::Index(array, _) => return self.declared_flags(array),
            ExprKind::Global(target) => Some(target.decl),
            ExprKind::Field(base, index) => {
                self.as_struct(base.ty).and_then(|it| self.fields(it.decl).get(index as usize)?.decl)
            }
            _ => None,
        };
        decl.map_or(Flags::empty(), |decl| self[decl].flags)
    }

    /// Says whether the two have the same outline. Whether the solution really fits is for the caller to check.
    fn unify(&mut self, inference: &mut Inference<'a>, pattern: TypeId, actual: TypeId, firmness: Firmness) -> bool {
        let mut all = |this: &mut Self, firmness: Firmness, sizes: Firmness, wanted: Type<'a>, got: Type<'a>| {
            for (index, (pattern, actual)) in wanted.parts().into_iter().zip(got.parts()).enumerate() {
                this.unify(inference, pattern, actual, if index == 0 { firmness } else { sizes });
            }
            true
        };
        match (self.types.get(pattern), self.types.get(actual)) {
            _ if !self.types.is_generic(pattern) => true,
            (Type::Qualified(pattern, _), _) => {
                self.unify(inference, pattern, self.types.unqualified(actual), firmness)
            }
            (Type::Param(param), _) => {
                if let Some(index) = inference.params.iter().position(|&own| own == param) {
                    inference.solution[index] = Some(self.combine(inference.solution[index], actual, firmness));
                }
                true
            }
            (_, Type::Qualified(actual, _)) => self.unify(inference, pattern, actual, firmness),
            (wanted @ Type::Vector(..), got @ Type::Vector(..))
            | (wanted @ Type::Matrix(..), got @ Type::Matrix(..)) => all(self, firmness, Firmness::Exact, wanted, got),
            (wanted @ Type::Array(..), got @ Type::Array(..)) => {
                all(self, Firmness::Exact, Firmness::Exact, wanted, got)
            }
            (wanted @ (Type::Vector(..) | Type::Matrix(..)), _) if firmness != Firmness::Exact => {
                let one = self.types.integer(1);
                self.numeric(actual).is_some_and(|it| it.form == Form::Scalar)
                    && all(self, firmness, Firmness::Fallback, wanted, Type::Matrix(actual, one, one))
            }
            (Type::Pack(patterns), _) => {
                let Some(shares) = self.share_items(patterns, &self.items_of(actual)) else { return false };
                patterns
                    .iter()
                    .zip(shares)
                    .for_each(|(&pattern, share)| _ = self.unify(inference, pattern, share, firmness));
                true
            }
            (Type::OfPack(PackOp::Expand, &[pattern, _]), _) => {
                // What stands outside `each` is the same in every item.
                for item in self.items_of(actual) {
                    let element = if self.is_pack(item) { self.each_of(item) } else { item };
                    self.unify(inference, pattern, element, firmness);
                }
                for param in self.packs_stepped_in(pattern) {
                    if let Some(solved) = self.solve_expansion(pattern, param, actual) {
                        self.unify(inference, param, solved, Firmness::Exact);
                    }
                }
                true
            }
            (wanted @ Type::Named(a), got @ Type::Named(b)) if a.decl == b.decl => {
                all(self, Firmness::Exact, Firmness::Exact, wanted, got)
            }
            (wanted @ Type::Named(a), _) => match self.supertype_named(actual, a.decl) {
                Some(found) => all(self, Firmness::Exact, Firmness::Exact, wanted, self.types.get(found)),
                None => {
                    self.library_args(pattern, Known::Optional).is_some()
                        && self.unify(inference, a.args[0], actual, firmness)
                }
            },
            (Type::Operation(op @ (BinaryOp::Add | BinaryOp::Sub), unknown, known, _), Type::Integer(_))
                if !self.types.is_generic(known) =>
            {
                let value =
                    self.operation_term(if op == BinaryOp::Add { BinaryOp::Sub } else { BinaryOp::Add }, actual, known);
                self.unify(inference, unknown, value, Firmness::Fallback)
            }
            _ => false,
        }
    }

    fn combine(&mut self, earlier: Option<(TypeId, Firmness)>, ty: TypeId, firmness: Firmness) -> (TypeId, Firmness) {
        match earlier {
            Some((known, Firmness::Convertible)) if firmness == Firmness::Convertible => {
                (self.common_type(known, ty).unwrap_or(known), firmness)
            }
            // Of two vectors, HLSL's library takes as much as the shorter has.
            Some((known, Firmness::Exact))
                if self.dialect().truncates
                    && firmness == Firmness::Exact
                    && let Some((a, b)) = self.types.as_integer(known).zip(self.types.as_integer(ty))
                    && (2..a).contains(&b)
                    && a <= 4 =>
            {
                (ty, firmness)
            }
            Some(earlier) if earlier.1 >= firmness => earlier,
            _ => (ty, firmness),
        }
    }

    pub fn finish_inference(&mut self, mut inference: Inference<'a>) -> Result<DeclRef<'a>, Unsolved> {
        let constraints = self.constraints(inference.decl);
        for constraint in &constraints {
            self.infer_from_constraint(&mut inference, constraint);
        }
        let mut args: SmallVec<[_; 8]> = inference.outer[..self[inference.decl].outer_generics].into();
        for (&param, solved) in inference.params.iter().zip(&inference.solution) {
            let argument = solved.map(|solved| solved.0).or_else(|| self.default_argument(param, &args));

            args.push(argument.ok_or(Unsolved::Unknown(param))?);
        }
        let instance = DeclRef { decl: inference.decl, args: self.slice(&args) };
        self.unmet_constraint(instance).map_or(Ok(instance), |unmet| Err(Unsolved::Unmet(unmet)))
    }

    /// Learns `T` from `A : IArray<T>`, and turns an `int` into a `float` where only floats will do.
    fn infer_from_constraint(&mut self, inference: &mut Inference<'a>, constraint: &Constraint) {
        if let Type::OfPack(PackOp::Each, &[pack]) = self.types.get(constraint.subject) {
            return self.infer_from_pack_constraint(inference, pack, constraint);
        }
        let Type::Param(param) = self.types.get(constraint.subject) else { return };
        let Some(index) = inference.params.iter().position(|&own| own == param) else { return };
        match (
            inference.solution[index].map(|(ty, firmness)| (self.types.unqualified(ty), firmness)),
            constraint.relation,
        ) {
            (None, Relation::Equals) if !self.types.is_generic(constraint.bound) => {
                inference.solution[index] = Some((constraint.bound, Firmness::Exact))
            }
            (Some((solved, _)), Relation::Conforms | Relation::Equals) if self.types.is_generic(constraint.bound) => {
                // A type may conform to several instances of one interface, and the arguments choose among them.
                let known: Option<Vec<_>> = inference.solution.iter().map(|it| it.map(|it| it.0)).collect();
                let chosen = known.map(|known| self.substitute_params(constraint.bound, inference.params, &known));
                if chosen.is_none_or(|bound| !self.conforms(solved, bound)) {
                    self.unify(inference, constraint.bound, solved, Firmness::Convertible);
                }
            }
            (Some((solved, Firmness::Convertible)), Relation::Conforms) if !self.conforms(solved, constraint.bound) => {
                if let Some(promoted) = self.cheapest_conforming(solved, constraint.bound) {
                    inference.solution[index] = Some((promoted, Firmness::Exact));
                }
            }
            _ => {}
        }
    }

    /// Under `where T == int`, each argument is converted to that.
    fn infer_from_pack_constraint(&mut self, inference: &mut Inference<'a>, pack: TypeId, constraint: &Constraint) {
        let Some(index) = inference.params.iter().position(|&own| self.types.get(pack) == Type::Param(own)) else {
            return;
        };
        let Some((solved, Firmness::Convertible)) = inference.solution[index] else { return };
        let outer = &self[inference.decl].generics[..self[inference.decl].outer_generics];
        let bound = self.substitute_params(constraint.bound, outer, inference.outer);
        if constraint.relation == Relation::Equals && inference.params.iter().all(|&own| !self.mentions(bound, own)) {
            let is_single = |item| !self.is_pack(item);
            let items: Vec<_> =
                self.items_of(solved).into_iter().map(|it| if is_single(it) { bound } else { it }).collect();
            inference.solution[index] = Some((self.pack(&items), Firmness::Exact));
        }
    }

    /// The type in the shape of an integer or an enum that meets the bound, and is the least change for its value.
    fn cheapest_conforming(&mut self, ty: TypeId, bound: TypeId) -> Option<TypeId> {
        let underlying = self.enum_scalar(ty).map_or(ty, TypeId::scalar);
        let numeric = self.numeric(underlying)?;
        let own = numeric.element.as_scalar().filter(|scalar| !scalar.is_float())?;
        let mut scalars = Scalar::ALL.to_vec();
        // GLSL's integers have the widths that a shader asks for, so there a `uint` can only become a `float`.
        if self.dialect().only_widens && own != Scalar::Bool {
            scalars.retain(|&scalar| scalar == own || scalar.is_float() || own.bits() < 32 && scalar == Scalar::I32);
        }
        // The first step that holds every value is enough.
        scalars.sort_by_key(|&scalar| match Cost::between(own, scalar, None) {
            cost if scalar.is_integer() && own.is_integer() => cost.as_in_slangc(),
            cost => cost,
        });
        scalars.into_iter().find_map(|scalar| {
            let promoted = self.with_element(numeric.form, TypeId::scalar(scalar));
            self.conforms(promoted, bound).then_some(promoted)
        })
    }

    /// For `extension<T : IFoo> T`, which is tried on every type: whether `ty` is known to have no `IFoo` at all. That
    /// spares the inference.
    fn fails_plain_bound(&mut self, extension: DeclId, target: TypeId, ty: TypeId) -> bool {
        if !matches!(self.types.get(target), Type::Param(_)) || ty == TypeId::ERROR {
            return false;
        }
        let constraints = self.constraints(extension);
        let mut bounds = constraints.iter().filter(|it| it.subject == target && it.relation == Relation::Conforms);
        bounds.any(|it| {
            let Some(interface) = self.types.as_named(it.bound).filter(|_| self.is_interface(it.bound)) else {
                return false;
            };
            let equated = self.equate(ty);
            !self.conforms_as_builtin(equated, it.bound) && self.supertype_named(equated, interface.decl).is_none()
        })
    }

    /// The extension's generic arguments, if it extends `ty`.
    pub fn apply_extension(&mut self, extension: DeclId, ty: TypeId) -> Option<&'a [TypeId]> {
        debug_assert!(matches!(self[extension].kind, DeclKind::Extension));
        if self.unit.memos.types.get(&extension) == Some(&None) || self.unit.testing.contains(&(extension, ty)) {
            self.unit.guesses += 1;
            return None;
        }
        if let Some(&known) = self.unit.memos.extensions.get(&(extension, ty)) {
            return known;
        }
        let target = self.this_type(extension);
        if self[extension].generics.is_empty() {
            return (target == ty && ty != TypeId::ERROR).then_some(&[]);
        }
        if self.ancestors(self.frame.scope).any(|scope| scope == extension) && target == ty {
            return Some(self.identity(extension).args);
        }
        let head = |ty| {
            self.types.as_named(ty).map(|it| it.decl).filter(|&it| matches!(self[it].kind, DeclKind::Struct { .. }))
        };
        if head(target).is_some() && head(target) != head(ty) {
            return None;
        }
        let guesses = self.unit.guesses;
        let args = self.infer_extension(extension, target, ty);
        let is_final = args.is_some() || self.is_settled() && self.unit.guesses == guesses;
        if is_final && !self.types.is_generic(ty) {
            self.unit.memos.extensions.insert((extension, ty), args);
        }
        args
    }

    fn infer_extension(&mut self, extension: DeclId, target: TypeId, ty: TypeId) -> Option<&'a [TypeId]> {
        if self.fails_plain_bound(extension, target, ty) {
            return None;
        }
        let outer = self.as_arguments(&self[extension].generics[..self[extension].outer_generics]);
        let mut inference = self.start_inference(DeclRef { decl: extension, args: outer }, &[]);
        if !self.unify(&mut inference, target, ty, Firmness::Exact) {
            return None;
        }
        self.unit.testing.push((extension, ty));
        let instance = self.nested(self[extension].name.span, |this| this.finish_inference(inference));
        self.unit.testing.pop();
        Some(instance?.ok().filter(|&instance| self.substitute(target, instance) == ty)?.args)
    }
}
