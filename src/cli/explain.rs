//! `slangish explain`, which reads out a section of the manual.

use super::{Failure, Outcome, output};
use crate::diagnostics::nearest;
use crate::flags::Call;

/// Each section starts `## CODE name`.
const MANUAL: &str = include_str!("../../docs/errors.md");

/// Without a code or a name, it lists them.
pub fn explain(call: &Call) -> Outcome {
    let sections = || MANUAL.split("\n## ").skip(1);
    let heading = |section: &'static str| section.lines().next().unwrap_or_default();
    let Some(word) = call.inputs.first().map(|word| word.to_string_lossy()) else {
        return output::print(sections().map(|it| format!("{}\n", heading(it))).collect::<String>().as_bytes());
    };
    match sections().find(|it| heading(it).split(' ').any(|name| name.eq_ignore_ascii_case(&word))) {
        Some(section) => output::print(format!("{}\n", section.trim_end()).as_bytes()),
        None => {
            let near = nearest(&word, sections().flat_map(|it| heading(it).split(' ')));
            let hint = near.map_or("`slangish explain` lists them".into(), |near| format!("did you mean `{near}`?"));
            Err(Failure::Usage(format!("there is no diagnostic `{word}`; {hint}")))
        }
    }
}
