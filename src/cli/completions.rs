//! Shell completions: the commands, and the flags that each heeds.

use super::commands::{COMMANDS, Command};
use super::flags::{Answer, Call, flags, usage};
use super::{Outcome, output};

fn heeded_by(command: Command) -> impl Iterator<Item = &'static str> {
    flags().filter(move |flag| matches!(flag.answer(command), Answer::Heeded)).flat_map(|flag| flag.names())
}

/// The arms of a `case` on the first word, which set `flags`. Any word but a command's starts a compile.
fn arms() -> String {
    let arm = |pattern, command| {
        format!("        {pattern}) flags=\"{}\" ;;\n", heeded_by(command).collect::<Vec<_>>().join(" "))
    };
    let others = COMMANDS.iter().filter(|it| it.command != Command::Compile);
    others.map(|it| arm(it.name, it.command)).chain([arm("*", Command::Compile)]).collect()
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
    for usage in COMMANDS {
        let condition = match usage.command {
            Command::Compile => format!("not __fish_seen_subcommand_from {}", commands.replace("compile ", "")),
            _ => format!("__fish_seen_subcommand_from {}", usage.name),
        };
        let option = |flag: &str| match flag.strip_prefix("--") {
            Some(long) => format!(" -l {long}"),
            None => format!(" -o {}", &flag[1..]),
        };
        let options: String = heeded_by(usage.command).map(option).collect();
        script += &format!("complete -c slangish -n '{condition}'{options}\n");
    }
    script
}

pub fn completions(call: &Call) -> Outcome {
    let commands = COMMANDS.iter().map(|it| it.name).collect::<Vec<_>>().join(" ");
    let script = match call.inputs.first().and_then(|word| word.to_str()) {
        Some("bash") => bash(&commands),
        Some("zsh") => zsh(&commands),
        Some("fish") => fish(&commands),
        _ => return usage("`completions` takes `bash`, `zsh` or `fish`"),
    };
    output::print(script.as_bytes())
}
