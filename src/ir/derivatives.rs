//! What lowering tells `passes/differentiate`, which leaves none of it behind.
//!
//! In the IR a value's differential is its *shadow*: a value of the same type, of which only the floats count. A
//! derivative takes the primal's parameters, and then:
//!
//! - **forward:** a shadow for each paired parameter, and an address for the result's. It gives the primal's result.
//! - **backward:** an address for each paired parameter's shadow, and the result's shadow. It gives nothing. Where the
//!   primal takes an address, this takes a copy of what was there, and the shadow is an input too.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Block, Builder, Function, FunctionId, Op, Program, Ty, Value};
use crate::lang::Sweep;

/// An instruction that gives its first argument, and tells differentiation something of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// It has no derivative.
    Detached,
    /// The backward sweep stores it, and doesn't compute it again.
    Checkpoint,
    /// It is a differentiable pointer, and the second argument is its differential.
    Accompanied,
    /// Unlike the others, it gives the differential that accompanies its argument.
    Companion,
}

/// Which of a function's parameters, and whether its result, have a shadow in its derivative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pairs {
    pub params: Vec<bool>,
    pub result: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Derivative {
    pub primal: FunctionId,
    pub sweep: Sweep,
    pub pairs: Pairs,
}

/// A derivative that the user wrote.
#[derive(Clone, Debug)]
pub struct HandRule {
    pub function: FunctionId,
    pub pairs: Pairs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preference {
    #[default]
    None,
    Checkpoint,
    Recompute,
}

/// Of a function that was lowered to be differentiated.
#[derive(Clone, Debug, Default)]
pub struct Differentiable {
    pub forward: Option<HandRule>,
    pub backward: Option<HandRule>,
    /// For each parameter: from the arguments, the result and that parameter's shadow, it gives the result's.
    pub partials: Vec<FunctionId>,
    pub preference: Preference,
}

#[derive(Default)]
pub struct Derivatives {
    /// The functions that have no body yet.
    pub asked: IndexMap<FunctionId, Derivative, FxBuildHasher>,
    /// The functions that call those.
    pub askers: Vec<FunctionId>,
    pub functions: FxHashMap<FunctionId, Differentiable>,
    /// For each struct of the source: the fields that have a part in its differential, in order. In others, all have.
    pub carrying_fields: FxHashMap<Ty, Vec<u32>>,
    /// The functions whose calls do nothing but give a value, as far as the pass has found.
    pub pure: FxHashSet<FunctionId>,
    pub reports_storage: bool,
}

/// The types of a derivative's parameters and result.
pub struct DerivedTypes {
    pub params: Vec<Ty>,
    pub result: Ty,
}

impl Derivatives {
    pub fn is_constant_field(&self, whole: Ty, index: u32) -> bool {
        self.carrying_fields.get(&whole).is_some_and(|fields| fields.binary_search(&index).is_err())
    }
}

impl Pairs {
    /// Those of the items that go with paired parameters.
    pub fn pick<'p, T: Copy>(&'p self, items: &'p [T]) -> impl Iterator<Item = T> + 'p {
        items.iter().zip(&self.params).filter(|(_, is_paired)| **is_paired).map(|(&item, _)| item)
    }
}

impl Program {
    pub fn derived_types(&mut self, primal: FunctionId, sweep: Sweep, pairs: &Pairs) -> DerivedTypes {
        let (originals, result) = (self[primal].params.clone(), self[primal].result);
        let mut params: Vec<_> = originals.iter().map(|&param| self[param].ty).collect();
        for param in pairs.pick(&originals) {
            let held = self.held_type(param);
            params.push(if sweep == Sweep::Forward { self[param].ty } else { self.types.address(held) });
        }
        if pairs.result {
            params.push(if sweep == Sweep::Forward { self.types.address(result) } else { result });
        }
        DerivedTypes { params, result: if sweep == Sweep::Forward { result } else { Ty::VOID } }
    }
}

impl Builder {
    /// A function with the derivative's signature, and no body yet.
    pub fn declare_derivative(&mut self, wanted: &Derivative) -> FunctionId {
        let Function { span, inline, ref name, .. } = self[wanted.primal];
        let name = format!("{}({name})", wanted.sweep.operator());
        let types = self.derived_types(wanted.primal, wanted.sweep, &wanted.pairs);
        let params = types.params.iter().map(|&ty| self.parameter(ty)).collect();
        self.add_function(Function { name, span, params, result: types.result, body: Block::default(), inline })
    }

    pub fn detach(&mut self, value: Value) -> Value {
        let ty = self[value].ty;
        let may_hold_floats = self.types.scalar_of(ty).map_or(self.types.part_count(ty).is_some(), |it| it.is_float());
        if !may_hold_floats || self[value].op.is_module_level() || self[value].op == Op::Mark(Mark::Detached) {
            return value;
        }
        self.emit(Op::Mark(Mark::Detached), ty, &[value])
    }
}
