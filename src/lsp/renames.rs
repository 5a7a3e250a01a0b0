//! References and renames, across the workspace.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::{Location, TextEdit};
use serde_json::{Value as Json, json};

use super::Refusal;
use super::requests::Cursor;
use super::workspace::Root;
use crate::editor::{self, Origin, References, has_word};
use crate::source::Located;

const MOST_PLACES_SHOWN: usize = 8;

fn listed(places: &[Located]) -> String {
    let show = |place: &Located| {
        let (line, column) = place.file.line_and_column(place.range.start);
        format!("{}:{line}:{column}", place.file.path.file_name().unwrap_or_default().display())
    };
    let mut shown: Vec<_> = places.iter().take(MOST_PLACES_SHOWN).map(show).collect();
    shown.extend((places.len() > MOST_PLACES_SHOWN).then(|| format!("and {} more", places.len() - MOST_PLACES_SHOWN)));
    shown.join(", ")
}

fn explain(refusal: editor::Refusal, old: &str, new: &str) -> String {
    match refusal {
        editor::Refusal::Library => format!("`{old}` is the standard library's name"),
        editor::Refusal::Doubts(places) => {
            format!(
                "`{old}` is also in inactive code or an unused macro, where its meaning is unknown: {}",
                listed(&places)
            )
        }
        editor::Refusal::Captures(places) => {
            format!("with `{old}` renamed to `{new}`, a name would mean something else at {}", listed(&places))
        }
        editor::Refusal::Errors => format!("`{new}` would clash with another use of that name"),
    }
}

impl Cursor<'_> {
    fn origin(&self) -> Option<Origin> {
        self.subject().ask(|it| it.origin(self.offset))
    }

    fn with_references<T>(&self, origin: &Origin, new_name: Option<&str>, work: impl FnOnce(References<'_>) -> T) -> T {
        let mut roots: Vec<Arc<Root>> = vec![self.root.clone()];
        if origin.item.is_none() {
            let mentions =
                |text: &str| new_name.into_iter().chain([origin.declared.text()]).any(|name| has_word(text, name));
            for root in self.workspace.shaders_with(mentions).iter().map(|path| self.workspace.root_of(path)) {
                roots.extend(Some(root).filter(|root| roots.iter().all(|known| known.path != root.path)));
            }
        }
        let subjects: Vec<_> = roots.iter().map(|root| self.workspace.subject(root, &root.path)).collect();
        work(References::new(origin, &subjects, new_name))
    }

    pub fn references(&self, with_declaration: bool) -> Option<Vec<Location>> {
        let origin = self.origin()?;
        let declared = self.workspace.location(&origin.declared);
        self.with_references(&origin, None, |references| {
            let found = references.places().map(|place| self.workspace.location(place));
            Some(found.filter(|it| with_declaration || *it != declared).collect())
        })
    }

    pub fn rename(&self, name: &str) -> Result<Json, Refusal> {
        let refuse = |why: String| (ErrorCode::RequestFailed, why);
        let origin = self.origin().ok_or(refuse("there is no name here to change".into()))?;
        if !crate::syntax::is_free_name(name) {
            return Err(refuse(format!("`{name}` can't be a name")));
        }
        self.with_references(&origin, Some(name), |references| {
            references.vouch_for(name).map_err(|why| refuse(explain(why, origin.declared.text(), name)))?;
            let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for Location { uri, range } in references.places().map(|place| self.workspace.location(place)) {
                changes.entry(uri.to_string()).or_default().push(TextEdit::new(range, name.into()));
            }
            Ok(json!({ "changes": changes }))
        })
    }
}
