//! Vulkan allows an entry point one variable for each builtin and direction (VUID-StandaloneSpirv-OpEntryPoint-09658
//! and 09659), so uses of one system value are merged.

use spirv::BuiltIn;

use super::{Direction, Semantic, SystemValue};
use crate::diagnostics::{Code, Reports};

/// One field, parameter or variable that is bound to a system value.
pub struct Use<'u> {
    pub path: &'u str,
    pub semantic: &'u Semantic,
    pub value: &'static SystemValue,
    pub builtin: BuiltIn,
    pub direction: Direction,
    /// Whether the entry point's author can see it.
    pub visible: bool,
}

/// Warns of each merge. Says for each use whether it counts: of several outputs, only the last is stored.
pub fn merge(uses: &[Use<'_>], entry_point: &str, reports: &mut Reports) -> Vec<bool> {
    // Numbered clip and cull distances are different elements of their builtin.
    let key =
        |it: &Use<'_>| (it.builtin, it.direction, (it.value.array == Some(0)).then(|| it.semantic.index.unwrap_or(0)));
    for (index, first) in uses.iter().enumerate() {
        if uses[..index].iter().any(|earlier| key(earlier) == key(first)) {
            continue;
        }
        let group: Vec<_> = uses[index..].iter().filter(|it| key(it) == key(first)).collect();
        if let Some(other) =
            group.iter().find(|it| it.direction == Direction::Output && it.value.name != first.value.name)
        {
            let message =
                format!("`{entry_point}` writes depth as both `{}` and `{}`", first.value.name, other.value.name);
            reports
                .add(Code::SystemValue, other.semantic.span, message)
                .label(first.semantic.span, "the first depth output");
        } else {
            warn(&group.into_iter().filter(|it| it.visible).collect::<Vec<_>>(), entry_point, reports);
        }
    }
    let stored = |(index, it): (usize, &Use<'_>)| {
        it.direction == Direction::Input || !uses[index + 1..].iter().any(|later| key(later) == key(it))
    };
    uses.iter().enumerate().map(stored).collect()
}

fn warn(group: &[&Use<'_>], entry_point: &str, reports: &mut Reports) {
    // `SV_VertexID` and `SV_VulkanVertexID` share a builtin, but are different values.
    let repeated = |it: &&&Use<'_>| group.iter().filter(|other| other.value.name == it.value.name).count() > 1;
    let group: Vec<_> = group.iter().filter(repeated).collect();
    let Some((last, earlier)) = group.split_last() else { return };
    let name = last.value.name;
    let times = if earlier.len() == 1 { "twice".into() } else { format!("{} times", group.len()) };
    let report = reports.add(
        Code::MergedSystemValue,
        last.semantic.span,
        format!("`{name}` is bound {times} in `{entry_point}`; the uses were merged"),
    );
    let (verb, outcome) = match last.direction {
        Direction::Input => {
            ("read", format!("all read the one `{:?}` builtin, each converted to its own type", last.builtin))
        }
        Direction::Output => (
            "written",
            format!("only the last declared, `{}`, is stored to the `{:?}` builtin", last.path, last.builtin),
        ),
    };
    report.here(format!("{verb} as `{}`", last.path)).note(outcome);
    report.labels.extend(earlier.iter().map(|it| (it.semantic.span, format!("also {verb} as `{}`", it.path))));
}
