//! Makes a local variable of each `static` that only the entry point's own function uses, so that it can be promoted.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::StorageClass;

use crate::ir::{Builder, FunctionId, Node, Op, Value};

pub fn run(b: &mut Builder, functions: &[FunctionId]) {
    let is_static = |b: &Builder, value: Value| matches!(b[value].op, Op::Global(it) if b.globals[it.index()].class == StorageClass::Private);
    let mut shared = FxHashSet::<Value>::default();
    for function in &functions[1..] {
        b.functions[function.index()]
            .body
            .for_each_instruction(&mut |value| shared.extend(b[value].args.iter().filter(|&&arg| is_static(b, arg))));
    }
    let (mut locals, mut declarations) = (FxHashMap::default(), Vec::new());
    for value in b.functions[functions[0].index()].body.instructions() {
        for index in 0..b[value].args.len() {
            let global: Value = b[value].args[index];
            if is_static(b, global) && !shared.contains(&global) {
                b.values[value.index()].args[index] = *locals.entry(global).or_insert_with(|| {
                    let local = b.create(Op::Variable, b[global].ty, &[]);
                    declarations.push(Node::Instruction(local));
                    local
                });
            }
        }
    }
    b.functions[functions[0].index()].body.nodes.splice(0..0, declarations);
}
