//! References and renames, across the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::{Location, TextEdit};
use serde_json::{Value as Json, json};

use super::Refusal;
use super::includes::Includes;
use super::requests::Cursor;
use super::settings::neighbours_options;
use super::workspace::{Root, Workspace};
use crate::Options;
use crate::editor::{self, Origin, Reach, References, Subject, has_word};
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
        editor::Refusal::Reserved => format!("the language gives `{old}` its meaning"),
        editor::Refusal::Doubts(places) => {
            format!(
                "`{old}` is also in code that couldn't be checked, where its meaning is unknown: {}",
                listed(&places)
            )
        }
        editor::Refusal::Meets(places) => {
            format!(
                "`{new}` is in inactive code, which may be compiled along with more that has `{old}`: {}",
                listed(&places)
            )
        }
        editor::Refusal::Captures(places) => {
            format!("with `{old}` renamed to `{new}`, a name would mean something else at {}", listed(&places))
        }
        editor::Refusal::Errors => format!("`{new}` would clash with another use of that name"),
    }
}

/// Whether an entry point, a specialisation or a macro's value has the name.
fn flags_name(options: &Options, name: &str) -> bool {
    let entry_points = options.entry_points.iter().map(|it| &it.0);
    let values = options.defines.iter().map(|it| &it.1).chain(options.specializations.iter().map(|it| &it.1));
    let conformances = options.conformances.iter().flat_map(|it| [&it.ty, &it.interface]);
    let exports = options.exports.iter().flat_map(|it| [&it.0, &it.1]);
    entry_points.chain(values).chain(conformances).chain(exports).any(|text| has_word(text, name))
}

/// Holds what a [`Reach`] borrows.
#[derive(Default)]
struct Search {
    roots: Vec<Arc<Root>>,
    headers: Vec<Arc<Root>>,
    leads: BTreeSet<OsString>,
}

impl Search {
    fn reach<'s>(&'s self, workspace: &'s Workspace) -> Reach<'s> {
        let subject = |root: &'s Arc<Root>| workspace.subject(root, &root.path);
        let permutations = |root: &'s Arc<Root>| {
            let first = subject(root);
            root.configuration.permutations.iter().map(move |options| Subject { options, ..first })
        };
        Reach {
            roots: self.roots.iter().flat_map(permutations).collect(),
            headers: self.headers.iter().map(subject).collect(),
            leads: self.leads.clone(),
        }
    }
}

impl Cursor<'_> {
    fn origin(&self) -> Option<Origin> {
        self.subject().ask(|it| it.origin(self.offset))
    }

    /// A rename checks a header as part of every shader that includes it, since it may mean something else in each.
    fn search(&self, origin: &Origin, new_name: Option<&str>) -> Search {
        let mut search = Search::default();
        let mut roots = BTreeMap::from([(self.root.path.clone(), self.root.clone())]);
        if origin.item.is_none() {
            let (includes, old_name) = (Includes::of(self.workspace), origin.declared.text());
            let mentions = |text: &str| new_name.into_iter().chain([old_name]).any(|name| has_word(text, name));
            let mut leads = includes.leading_to(includes.files_with(mentions));
            search.leads = leads.iter().filter_map(|path| path.file_name()).map(Into::into).collect();
            if new_name.is_none() {
                let one_includer = |file| includes.leading_to([file]).into_iter().find(|it| !includes.is_included(it));
                leads =
                    includes.files_with(mentions).flat_map(|file| [Some(file), one_includer(file)]).flatten().collect();
            }
            let found = leads.into_iter().filter(|it| includes.is_root(it)).map(|it| self.workspace.module_of(it));
            roots.extend(found.map(|root| (root.path.clone(), root)));
            let headers = includes.files_with(|text| has_word(text, old_name)).filter(|it| !includes.is_root(it));
            search.headers = headers.map(|it| self.workspace.module_of(it)).collect();
        }
        search.roots = roots.into_values().collect();
        search
    }

    pub fn references(&self, with_declaration: bool) -> Option<Vec<Location>> {
        let origin = self.origin()?;
        let declared = self.workspace.location(&origin.declared);
        let search = self.search(&origin, None);
        let references = References::new(&origin, &search.reach(self.workspace), None);
        let found = references.places().map(|place| self.workspace.location(place));
        Some(found.filter(|it| with_declaration || *it != declared).collect())
    }

    pub fn rename(&self, name: &str) -> Result<Json, Refusal> {
        let refuse = |why: String| (ErrorCode::RequestFailed, why);
        let origin = self.origin().ok_or(refuse("there is no name here to change".into()))?;
        if !crate::syntax::is_free_name(name) {
            return Err(refuse(format!("`{name}` can't be a name")));
        }
        let (search, old) = (self.search(&origin, Some(name)), origin.declared.text());
        let reach = search.reach(self.workspace);
        let neighbours = neighbours_options(&self.path);
        let mut all_options = reach.roots.iter().map(|it| it.options).chain(&neighbours);
        if origin.item.is_none() && all_options.any(|options| flags_name(options, old)) {
            return Err(refuse(format!("`{old}` is also in a shader's flags, in `shaders.toml` or the settings")));
        }
        let references = References::new(&origin, &reach, Some(name));
        references.vouch_for(name).map_err(|why| refuse(explain(why, old, name)))?;
        let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Location { uri, range } in references.places().map(|place| self.workspace.location(place)) {
            changes.entry(uri.to_string()).or_default().push(TextEdit::new(range, name.into()));
        }
        Ok(json!({ "changes": changes }))
    }
}
