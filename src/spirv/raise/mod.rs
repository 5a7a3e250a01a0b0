//! Rewrites of a valid module that settle what the target needs said, so that the emitter only has to read it. None
//! refuses anything.

mod broadcasts;
mod gathers;
mod hit_objects;
mod image_formats;
mod interlocks;
mod memory_model;
mod modes;
mod non_uniform;
mod precision;
mod primitives;
mod qualifiers;
mod remainders;
mod texel_accesses;
mod texels;

pub use image_formats::atomic_format;

use crate::interface::Interface;
use crate::ir::{Builder, FunctionId, Inspector, Kind, Program, Template, Value, rebuild_where};
use crate::lang::Target;
use crate::passes::{Liveness, Pass};

type Raise = Pass<fn(&mut Module<'_>)>;

pub const RAISE: &[Raise] = &[
    Raise::new("precision", precision::run).removing(precision::is_mark),
    Raise::new("interlocks", interlocks::run),
    Raise::new("modes", modes::run),
    Raise::new("primitives", primitives::run),
    Raise::new("qualifiers", qualifiers::run),
    Raise::new("image_formats", image_formats::run),
    Raise::new("remainders", remainders::run).removing(remainders::is_signed_remainder),
    Raise::new("texels", texels::run).removing(texels::is_too_narrow),
    Raise::new("gathers", gathers::run).removing(gathers::has_varying_offset),
    Raise::new("broadcasts", broadcasts::run),
    Raise::new("hit_objects", hit_objects::run),
    Raise::new("memory_model", memory_model::run),
    Raise::new("texel_accesses", texel_accesses::run),
    Raise::new("non_uniform", non_uniform::run),
];

pub struct Module<'m> {
    b: &'m mut Builder,
    interfaces: &'m mut [Interface],
    target: &'m Target,
    /// Of all the entry points.
    functions: Vec<FunctionId>,
    liveness: Liveness,
}

pub fn raise(b: &mut Builder, interfaces: &mut [Interface], target: &Target, inspector: &mut Inspector) {
    let functions = interfaces.iter().flat_map(|interface| &interface.functions).copied().collect();
    let mut module = Module { b, interfaces, target, functions, liveness: Liveness::default() };
    for step in RAISE {
        (step.run)(&mut module);
        inspector.after(step.name, step.removes, module.b, &module.functions);
    }
}

impl Module<'_> {
    /// Whether any instruction may be spelled so. It saves most modules most walks.
    fn may_spell(&self, is_wanted: impl Fn(&Template) -> bool) -> bool {
        self.b.templates.iter().any(is_wanted)
    }

    /// Replaces each instruction of a kind with what `replace` builds.
    fn replace(&mut self, kind: Kind, mut replace: impl FnMut(&mut Builder, Value) -> Value) {
        for &function in &self.functions {
            self.b.change_function(function, |b, function| {
                if rebuild_where(b, function, kind, &mut replace) {
                    self.liveness.sweep(b, function);
                }
            });
        }
    }

    /// Changes how each wanted instruction is spelled.
    fn respell(&mut self, is_wanted: impl Fn(&Program, Value) -> bool, change: impl Fn(&mut Template)) {
        for value in self.b.instructions_where(&self.functions, is_wanted) {
            self.b[value].op = self.b.respelled(value, &change);
        }
    }
}
