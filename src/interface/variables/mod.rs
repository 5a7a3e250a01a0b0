//! Replaces the addresses that stand for the interface with real variables: one for each user leaf, and one for each
//! builtin and direction, however many leaves and library functions use it.

mod blending;
mod builtins;
mod interpolation;
mod reads;
mod users;
mod writes;

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, StorageClass};

use super::{Interface, Varyings};
use crate::ir::{Builder, Entry, Field, FunctionId, GlobalId, Op, Program, Rewrite, Ty, Value, rebuild};
use crate::lang::Target;
use crate::lang::semantics::Direction;

struct Connector<'c> {
    entry: &'c Entry,
    varyings: &'c Varyings,
    target: &'c Target,
    /// By leaf.
    user_variables: Vec<Option<GlobalId>>,
    builtins: FxHashMap<(BuiltIn, Direction), GlobalId>,
    stage_variables: FxHashMap<(StorageClass, Ty), GlobalId>,
    origins: interpolation::Origins,
}

/// Whether `connect` has to replace the instruction, or one of its operands.
pub fn stands_for_the_interface(program: &Program, value: Value) -> bool {
    let stands_in = |&arg: &Value| {
        matches!(program[arg].op, Op::Varying(..) | Op::Builtin(_) | Op::StageVariable(_) | Op::StreamVertex)
    };
    matches!(program[value].op, Op::WorkgroupSize | Op::AtVertex) || program[value].args.iter().any(stands_in)
}

/// Rewrites these functions of the interface, whose uses of it have been validated.
pub fn connect(b: &mut Builder, interface: &mut Interface, functions: &[FunctionId], target: &Target) {
    let origins = interpolation::trace(b, &mut interface.varyings, functions);
    let mut connector = Connector {
        entry: &interface.entry,
        varyings: &interface.varyings,
        target,
        user_variables: vec![None; interface.varyings.leaves.len()],
        builtins: FxHashMap::default(),
        stage_variables: FxHashMap::default(),
        origins,
    };
    interface.always_declared = connector.always_declared(b);
    for &function in functions {
        b.change_function(function, |b, function| rebuild(b, function, &mut connector));
    }
    let variables = connector.user_variables;
    interface.varyings.leaves.iter_mut().zip(variables).for_each(|(leaf, variable)| leaf.variable = variable);
}

fn class_of(direction: Direction) -> StorageClass {
    if direction == Direction::Input { StorageClass::Input } else { StorageClass::Output }
}

impl Connector<'_> {
    fn always_declared(&mut self, b: &mut Builder) -> Vec<GlobalId> {
        let varyings = self.varyings;
        let mut variables = Vec::new();
        for (index, leaf) in varyings.leaves.iter().enumerate().filter(|(_, leaf)| varyings.is_always_declared(leaf)) {
            variables.extend(leaf.is_user.then(|| self.user_variable(b, index)));
            variables.extend(leaf.systems.iter().map(|system| self.system_variable(b, leaf, system)));
        }
        variables
    }

    /// The variable that an operand stands for, if it is a builtin or a payload.
    fn variable_for(&mut self, b: &mut Builder, operand: Value) -> Option<GlobalId> {
        match b[operand].op {
            Op::Builtin(builtin) => Some(self.builtin(b, builtin, Direction::Input, b.pointee_of(operand))),
            Op::StageVariable(class) => Some(self.stage_variable(b, class, b.pointee_of(operand))),
            _ => None,
        }
    }

    fn stage_variable(&mut self, b: &mut Builder, class: StorageClass, ty: Ty) -> GlobalId {
        let span = b.span;
        let declare = || b.add_global(Field { span, ..Field::plain("payload", ty) }, class);
        *self.stage_variables.entry((class, ty)).or_insert_with(declare)
    }

    /// An instruction such as `Modf` takes an address, and a varying's own variable may have another shape.
    fn with_copies_of_varyings(&mut self, b: &mut Builder, value: Value) -> Value {
        self.replace_operands(b, value);
        let mut operands = b[value].args.clone();
        let mut outputs = Vec::new();
        for operand in &mut operands {
            let Op::Varying(direction, _) = b[b.root_of(*operand)].op else { continue };
            let copy = b.variable(b.pointee_of(*operand));
            match direction {
                Direction::Input => self.read_at(b, *operand, None).into_iter().for_each(|read| b.store(copy, read)),
                Direction::Output => outputs.push((copy, *operand)),
            }
            *operand = copy;
        }
        let result = b.emit(b[value].op, b[value].ty, &operands);
        for (copy, output) in outputs {
            let written = b.load(copy);
            self.write_at(b, output, written);
        }
        result
    }

    fn replace_operands(&mut self, b: &mut Builder, value: Value) {
        for index in 0..b[value].args.len() {
            if let Some(variable) = self.variable_for(b, b[value].args[index]) {
                b[value].args[index] = b.global(variable);
            }
        }
    }
}

impl Rewrite for Connector<'_> {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        if let Some(&origin) = self.origins.get(&value) {
            return self.read_itself(b, value, origin);
        }
        let ty = b[value].ty;
        match (b[value].op, &b[value].args[..]) {
            (Op::WorkgroupSize, _) => Some(b.compose(ty, &self.entry.workgroup?)),
            (Op::Load, &[address]) if let Op::Builtin(builtin) = b[address].op => {
                Some(self.read_builtin(b, builtin, ty))
            }
            (Op::Load, &[address]) if matches!(b[b.root_of(address)].op, Op::Varying(..)) => {
                self.read_at(b, address, None)
            }
            (Op::Store, &[address, stored])
                if matches!(b[b.root_of(address)].op, Op::Varying(..) | Op::StreamVertex) =>
            {
                self.write_at(b, address, stored);
                Some(stored)
            }
            (Op::Spirv(_), operands) if operands.iter().any(|&it| matches!(b[b.root_of(it)].op, Op::Varying(..))) => {
                Some(self.with_copies_of_varyings(b, value))
            }
            _ => {
                self.replace_operands(b, value);
                None
            }
        }
    }
}
