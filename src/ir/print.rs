//! The IR as text, for the message of a failed verification.

use std::fmt::Write;

use super::{Block, Function, Node, Program};

impl Program {
    pub fn print(&self, function: &Function) -> String {
        let mut text = format!("{}({:?})\n", function.name, function.params);
        self.print_block(&function.body, 1, &mut text).expect("writing to a string succeeds");
        text.replace("Value", "%")
    }

    fn print_block(&self, block: &Block, depth: usize, text: &mut String) -> std::fmt::Result {
        let indent = "  ".repeat(depth);
        for node in &block.nodes {
            match node {
                Node::Instruction(value) => {
                    let instruction = &self[*value];
                    let args: Vec<_> = instruction
                        .args
                        .iter()
                        .map(|&arg| self.constant_of(arg).map_or(format!("{arg:?}"), |it| it.to_string()))
                        .collect();
                    writeln!(
                        text,
                        "{indent}{value:?}: {} = {:?} {}",
                        self.types.show(instruction.ty),
                        instruction.op,
                        args.join(", ")
                    )?;
                }
                Node::Region(region) => {
                    writeln!(text, "{indent}{:?} until {:?}", region.kind, region.merge)?;
                    region.arms.iter().try_for_each(|arm| self.print_block(arm, depth + 1, text))?;
                }
            }
        }
        writeln!(text, "{indent}{:?}", block.end)
    }
}
