//! Finds the varyings behind addresses and values, while `Op::Varying` still stands for them.

use super::leaves::{Tree, Varyings};
use crate::ir::{Op, Program, Template, Value, Values};
use crate::lang::Stage;

/// Where an address leads.
pub struct Place<'v> {
    pub tree: &'v Tree,
    /// The indices of the arrays on the way to `tree`.
    pub indices: Values,
    /// The rest of the path, inside `tree`.
    pub rest: Values,
}

/// The load that an operand is, or is a part of.
pub struct InputRead<'v> {
    pub address: Value,
    pub tree: &'v Tree,
}

/// Whether it needs a fragment input's variable, and not its value.
pub fn reads_an_input_itself(program: &Program, value: Value) -> bool {
    program[value].op == Op::AtVertex || program.template(value).is_some_and(Template::interpolates)
}

impl Varyings {
    pub fn place_of(&self, program: &Program, address: Value) -> Option<Place<'_>> {
        let (mut root, mut path) = program.path_of(address);
        program.resolve_all(&mut path);
        if program[root].op == Op::StreamVertex {
            root = self.stream.filter(|&stream| program[stream].ty == program[root].ty)?;
        }
        let Op::Varying(_, number) = program[root].op else { return None };
        let mut tree = &self.trees[number as usize];
        let mut indices = Values::new();
        for (step, &index) in path.iter().enumerate() {
            tree = match tree {
                Tree::Parts(parts)
                    if let Some(part) = program.index_of(index).and_then(|at| parts.get(at as usize)) =>
                {
                    part
                }
                Tree::Array(element) => {
                    indices.push(index);
                    element
                }
                _ => return Some(Place { tree, indices, rest: path[step..].into() }),
            };
        }
        Some(Place { tree, indices, rest: Values::new() })
    }

    /// For an instruction that [`reads_an_input_itself`].
    pub fn input_behind(&self, program: &Program, value: Value) -> Option<InputRead<'_>> {
        let mut source = program[value].args[0];
        while let Some(whole) = selected_from(program, source) {
            source = whole;
        }
        if program[source].op != Op::Load || self.stage != Stage::Fragment {
            return None;
        }
        let address = program[source].args[0];
        Some(InputRead { address, tree: self.place_of(program, address)?.tree })
    }
}

/// The value that it is a fixed part or a swizzle of.
fn selected_from(program: &Program, value: Value) -> Option<Value> {
    match (program[value].op, &program[value].args[..]) {
        (Op::Extract | Op::Shuffle(_), &[whole, other]) if other == whole || program[other].op.is_constant() => {
            Some(whole)
        }
        _ => None,
    }
}
