//! The help, from the tables of commands and flags.

use crate::flags::commands::{COMMANDS, Command};
use crate::flags::tools::{TOOLS, Tool};
use crate::flags::{Answer, Flag, SECTIONS, flags};

pub const VERSION: &str = concat!("slangish ", env!("CARGO_PKG_VERSION"), "\n");

/// Where the second column starts.
const COLUMN: usize = 40;

fn line(form: &str, about: &str) -> String {
    let gap = if form.len() + 4 > COLUMN { format!("\n{:COLUMN$}", "") } else { " ".repeat(COLUMN - form.len() - 2) };
    format!("  {form}{gap}{about}\n")
}

fn form(flag: &Flag) -> String {
    let names: Vec<_> = flag.names().collect();
    let gap = if flag.is_joined() || flag.values.is_empty() { "" } else { " " };
    format!("{}{gap}{}", names.join(", "), flag.values)
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n{title}\n{lines}") }
}

/// Of one command, or of all.
pub fn help(command: Option<Command>) -> String {
    let usages = || COMMANDS.iter().filter(move |it| command.is_none_or(|command| command == it.command));
    let is_heeded = |flag: &&Flag| usages().any(|it| matches!(flag.answer(it.command), Answer::Heeded));
    let moot = |flag: &Flag| {
        usages().find_map(|it| {
            if let Answer::Moot(why) = flag.answer(it.command) { Some(line(&form(flag), why)) } else { None }
        })
    };

    let mut text = String::from("slangish compiles Slang to Vulkan SPIR-V. It takes most of slangc's flags.\n");
    text += &section("Commands", usages().map(|it| line(&format!("slangish {} {}", it.name, it.operands), it.about)));
    if command.is_none() {
        text += &section("In place of other compilers, with their flags", TOOLS.iter().map(tool_line));
    }
    for part in SECTIONS {
        text += &section(part.title, part.flags.iter().filter(is_heeded).map(|flag| line(&form(flag), flag.about)));
    }
    text += &section("Taken, but without effect", flags().filter(|flag| !is_heeded(flag)).filter_map(moot));
    text + "\nAny other flag is refused. The exit status is 0, 1 for errors in the shader, or 2 for a wrong call.\n"
}

fn tool_line(tool: &Tool) -> String {
    line(&format!("slangish {} ...", tool.name()), tool.about)
}

pub fn tool_help(tool: &Tool) -> String {
    let mut text = format!("slangish in place of {}. A link to slangish with that name works too.\n", tool.name());
    for part in tool.sections {
        text += &section(part.title, part.flags.iter().map(|flag| line(&form(flag), flag.about)));
    }
    text + "\nAny other flag is refused.\n"
}
