//! Shell completions: the commands, and the flags that each heeds.

use super::{Outcome, output, usage};
use crate::flags::commands::{COMMANDS, Command};
use crate::flags::tools::TOOLS;
use crate::flags::{Answer, Call, Flag, flags};

/// A first word, and the flags that it heeds.
struct Choice {
    name: &'static str,
    flags: Vec<&'static str>,
}

fn heeded(all: impl Iterator<Item = &'static Flag>, command: Command) -> Vec<&'static str> {
    all.filter(|flag| matches!(flag.answer(command), Answer::Heeded)).flat_map(Flag::names).collect()
}

/// `compile` comes last, since any other word starts a compile too.
fn choices() -> Vec<Choice> {
    let commands = COMMANDS.iter().map(|it| Choice { name: it.name, flags: heeded(flags(), it.command) });
    let tools = TOOLS.iter().map(|it| Choice { name: it.name(), flags: heeded(it.flags(), Command::Compile) });
    let mut all: Vec<_> = commands.chain(tools).collect();
    all.sort_by_key(|choice| choice.name == "compile");
    all
}

/// The arms of a `case` on the first word, which set `flags`.
fn arms() -> String {
    let arm = |Choice { name, flags }| {
        format!("        {}) flags=\"{}\" ;;\n", if name == "compile" { "*" } else { name }, flags.join(" "))
    };
    choices().into_iter().map(arm).collect()
}

fn bash(commands: &str) -> String {
    format!(
        r#"_slangish() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} choices= flags=
    case ${{COMP_WORDS[1]}} in
{}    esac
    [[ $COMP_CWORD == 1 ]] && choices="{commands}"
    [[ $word == -* ]] && choices=$flags
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _slangish slangish
"#,
        arms()
    )
}

fn zsh(commands: &str) -> String {
    format!(
        r#"#compdef slangish
if [[ $PREFIX == -* ]]; then
    local flags
    case $words[2] in
{}    esac
    compadd -- ${{=flags}}
else
    (( CURRENT == 2 )) && compadd {commands}
    _files
fi
"#,
        arms()
    )
}

fn fish(commands: &str) -> String {
    let mut script = format!("complete -c slangish -n __fish_use_subcommand -a '{commands}'\n");
    for choice in choices() {
        let condition = match choice.name {
            "compile" => format!("not __fish_seen_subcommand_from {}", commands.replace(" compile", "")),
            name => format!("__fish_seen_subcommand_from {name}"),
        };
        let option = |flag: &str| match flag.strip_prefix("--") {
            Some(long) => format!(" -l {long}"),
            None => format!(" -o {}", &flag[1..]),
        };
        let options: String = choice.flags.into_iter().map(option).collect();
        script += &format!("complete -c slangish -n '{condition}'{options}\n");
    }
    script
}

pub fn completions(call: &Call) -> Outcome {
    let commands = choices().iter().map(|it| it.name).collect::<Vec<_>>().join(" ");
    let script = match call.inputs.first().and_then(|word| word.to_str()) {
        Some("bash") => bash(&commands),
        Some("zsh") => zsh(&commands),
        Some("fish") => fish(&commands),
        _ => return usage("`completions` takes `bash`, `zsh` or `fish`"),
    };
    output::print(script.as_bytes())
}
