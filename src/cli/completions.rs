//! Shell completions, from the commands and flags in the help.

use std::ffi::OsString;

use super::{Failure, HELP, Outcome, output};

pub fn completions(words: &[OsString]) -> Outcome {
    let commands = HELP.lines().filter_map(|line| line.strip_prefix("  slangish ")?.split(' ').next());
    let commands = commands.map(|it| it.trim_matches(['[', ']'])).collect::<Vec<_>>().join(" ");
    let is_flag = |word: &&str| {
        word.starts_with('-') && word.len() > 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let flags: std::collections::BTreeSet<_> = HELP.split([' ', '\n', '[', ']', '.']).filter(is_flag).collect();
    let listed = flags.iter().copied().collect::<Vec<_>>().join(" ");
    let script = match words.first().and_then(|word| word.to_str()) {
        Some("bash") => format!(
            r#"_slangish() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} choices=
    [[ $COMP_CWORD == 1 ]] && choices="{commands}"
    [[ $word == -* ]] && choices="{listed}"
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}}
complete -o default -F _slangish slangish
"#
        ),
        Some("zsh") => format!(
            "#compdef slangish\nif [[ $PREFIX == -* ]]; then\n    compadd -- {listed}\nelse\n    (( CURRENT == 2 )) && compadd {commands}\n    _files\nfi\n"
        ),
        Some("fish") => {
            let option = |flag: &&str| match flag.strip_prefix("--") {
                Some(long) => format!("complete -c slangish -l {long}\n"),
                None => format!("complete -c slangish -o {}\n", &flag[1..]),
            };
            format!(
                "complete -c slangish -n __fish_use_subcommand -a '{commands}'\n{}",
                flags.iter().map(option).collect::<String>()
            )
        }
        _ => return Err(Failure::Usage("`completions` takes `bash`, `zsh` or `fish`".into())),
    };
    output::print(script.as_bytes())
}
