//! Marks the fragment inputs that a mesh shader of the same module writes for each primitive
//! (VUID-RuntimeSpirv-OpVariable-08746).

use spirv::Decoration;

use super::Module;
use crate::interface::{Interface, Leaf};
use crate::ir::{Decorated, Program, Types};
use crate::lang::Stage;
use crate::lang::semantics::Direction;

pub fn run(module: &mut Module<'_>) {
    let program: &mut Program = module.b;
    let interfaces = &*module.interfaces;
    if !interfaces.iter().any(|it| it.entry.stage == Stage::Mesh) {
        return;
    }
    let can_feed =
        |it: &&Interface| matches!(it.entry.stage, Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh);
    let writers: Vec<_> = interfaces.iter().filter(can_feed).collect();
    let readers: Vec<_> = interfaces.iter().filter(|it| it.entry.stage == Stage::Fragment).collect();
    let is_one_pipeline = writers.len() == 1 && readers.len() == 1;

    for reader in readers {
        let fitting = writers.iter().filter(|writer| is_one_pipeline || fits(&program.types, writer, reader));
        let fitting: Vec<_> = fitting.collect();
        for input in reader.varyings.users(Direction::Input) {
            let mut sources = fitting.iter().filter_map(|writer| source_of(&program.types, input, writer)).peekable();
            // Where the writers disagree, only the author knows which is meant, and says so with `perprimitive`.
            let is_per_primitive = sources.peek().is_some() && sources.all(|output| output.root.per_primitive);
            if let Some(variable) = input.variable.filter(|_| is_per_primitive) {
                program[variable].decorations.push(Decorated::plain(Decoration::PerPrimitiveEXT));
            }
        }
    }
}

/// The output at the input's location.
fn source_of<'i>(types: &Types, input: &Leaf, writer: &'i Interface) -> Option<&'i Leaf> {
    let location = input.location?;
    writer.varyings.users(Direction::Output).find(|output| output.covers(types, location))
}

/// Whether the writer has each input of the reader, under the same semantic if both have one.
fn fits(types: &Types, writer: &Interface, reader: &Interface) -> bool {
    let is_written = |input: &Leaf| {
        source_of(types, input, writer).is_some_and(|output| match (&output.semantic, &input.semantic) {
            (Some(written), Some(read)) => written.name.eq_ignore_ascii_case(&read.name),
            _ => true,
        })
    };
    reader.varyings.users(Direction::Input).all(is_written)
}
