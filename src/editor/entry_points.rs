//! Which functions may be entry points, as far as their syntax tells. It holds for code with errors too.

use super::{Analysis, Subject};
use crate::syntax::ast::{Item, ItemKind, Modifier, Param};

impl Subject<'_> {
    /// In its own text, and not in what it includes.
    pub fn has_entry_point(&self) -> bool {
        let has_one = |analysis: &mut Analysis<'_, '_>| {
            let mut own = analysis.index.items.iter().filter(|it| analysis.locate_own(it.span).is_some());
            Some(own.any(|it| analysis.may_be_entry_point(it)))
        };
        self.ask(has_one).unwrap_or_default()
    }
}

impl Analysis<'_, '_> {
    pub(super) fn may_be_entry_point(&self, item: &Item<'_>) -> bool {
        let ItemKind::Function(function) = item.kind else { return false };
        let names = &self.phases.context.names;
        let is_mark = |modifier: &Modifier<'_>| match modifier {
            Modifier::Attribute(word, _) => {
                ["shader", "numthreads"].iter().any(|it| names[word.name].eq_ignore_ascii_case(it))
            }
            Modifier::Keyword(word) => &names[word.name] == "uniform",
            _ => false,
        };
        let is_outside =
            |param: &Param<'_>| !param.variable.semantics.is_empty() || param.modifiers.iter().any(is_mark);
        let name = &names[function.name.name];
        name == "main"
            || self.options.entry_points.iter().any(|it| it.0 == name)
            || item.modifiers.iter().any(is_mark)
            || !function.semantics.is_empty()
            || function.params.iter().any(is_outside)
    }
}
