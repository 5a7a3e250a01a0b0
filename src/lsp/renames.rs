//! References and renames, across the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::{Location, TextEdit};
use serde_json::{Value as Json, json};

use super::Refusal;
use super::requests::Cursor;
use super::settings::Listed;
use super::workspace::{Root, Workspace, is_shader};
use crate::Options;
use crate::editor::{self, Includes, Origin, Reach, References, Subject, has_word};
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
        editor::Refusal::Permutations(places) => {
            format!("too many conditionals may change what `{old}` or `{new}` means at {}", listed(&places))
        }
        editor::Refusal::Macros(places) => {
            format!("`{}` is also a macro, which a rename doesn't follow: {}", places[0].text(), listed(&places))
        }
        editor::Refusal::Captures(places) => {
            format!("with `{old}` renamed to `{new}`, a name would mean something else at {}", listed(&places))
        }
        editor::Refusal::Errors => format!("`{new}` would clash with another use of that name"),
    }
}

/// Whether a specialisation, a macro's value or the like has the name.
fn flags_name(options: &Options, name: &str) -> bool {
    let values = options.defines.iter().map(|it| &it.1).chain(options.specializations.iter().map(|it| &it.1));
    let conformances = options.conformances.iter().flat_map(|it| [&it.ty, &it.interface]);
    let exports = options.exports.iter().flat_map(|it| [&it.0, &it.1]);
    values.chain(conformances).chain(exports).any(|text| has_word(text, name))
}

/// Holds what a [`Reach`] borrows.
struct Search {
    origin: Origin,
    includes: Includes,
    listed: Vec<Listed>,
    roots: Vec<Arc<Root>>,
    other_roots: Vec<Arc<Root>>,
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
            includes: &self.includes,
            roots: self.roots.iter().flat_map(permutations).collect(),
            other_roots: self.other_roots.iter().flat_map(permutations).collect(),
            headers: self.headers.iter().map(subject).collect(),
            leads: &self.leads,
        }
    }

    /// Which of the two names is in the flags of a shader that may see it.
    fn name_in_flags<'n>(&self, old: &'n str, new: &'n str) -> Option<&'n str> {
        let own = self.roots.iter().chain(&self.other_roots).flat_map(|it| &it.configuration.permutations);
        // Any listed shader may import the name.
        let all = own.clone().chain(self.listed.iter().map(|it| &it.options));
        let is_macro = |name: &&str| all.clone().flat_map(|it| &it.defines).any(|it| it.0 == *name);
        let is_entry_point = own.clone().flat_map(|it| &it.entry_points).any(|it| has_word(&it.0, old));
        let is_named = !self.origin.is_local() && (is_entry_point || all.clone().any(|it| flags_name(it, old)));
        is_named.then_some(old).or([old, new].into_iter().find(is_macro))
    }
}

/// The files that a search must read.
fn leads<'i>(includes: &'i Includes, origin: &'i Origin, new_name: Option<&'i str>) -> BTreeSet<&'i Path> {
    let names = [origin.declared.text()].into_iter().chain(new_name);
    let mentions = |text: &str| names.clone().any(|name| has_word(text, name));
    match origin.is_local() {
        true => includes.leading_to(names.clone().flat_map(|name| includes.files_that_define(name))),
        false => includes.leading_to(includes.files_with(mentions)),
    }
}

impl Cursor<'_> {
    /// A rename checks a header as part of every shader that includes it, since it may mean something else in each.
    fn search(&self, new_name: Option<&str>) -> Option<Search> {
        let origin = self.subject().ask(|it| it.origin(self.offset))?;
        let files: Vec<_> = self.workspace.files().collect();
        let listed = self.workspace.listed_shaders(&files, &self.path);
        let includes = self.workspace.includes(files, &listed);
        let origin = origin.widened(&includes);
        let is_listed = |path: &Path| listed.iter().flat_map(|it| &it.inputs).any(|it| it == path);
        let is_root = |path: &&Path| is_shader(path) || !includes.is_included(path) || is_listed(path);
        let spelling = || includes.files_with(|text| !origin.is_local() && has_word(text, origin.declared.text()));
        let leads = leads(&includes, &origin, new_name);
        let one_includer = |file| includes.leading_to([file]).into_iter().find(|it| !includes.is_included(it));
        let modules = |files: BTreeSet<&Path>| -> BTreeMap<_, _> {
            let roots = files.into_iter().filter(is_root).map(|it| self.workspace.module_of(it));
            roots.map(|root| (root.path.clone(), root)).collect()
        };
        let mut roots = modules(spelling().flat_map(|file| [Some(file), one_includer(file)]).flatten().collect());
        roots.insert(self.root.path.clone(), self.root.clone());
        let others = modules(match new_name {
            None => BTreeSet::new(),
            Some(_) if origin.is_local() => &leads & &includes.leading_to([self.path.as_path()]),
            Some(_) => leads.clone(),
        });
        let other_roots = others.into_values().filter(|it| !roots.contains_key(&it.path)).collect();
        let headers = spelling().filter(|it| !is_root(it)).map(|it| self.workspace.module_of(it)).collect();
        let leads = leads.iter().filter_map(|path| path.file_name()).map(Into::into).collect();
        Some(Search { roots: roots.into_values().collect(), other_roots, headers, leads, origin, includes, listed })
    }

    pub fn references(&self, with_declaration: bool) -> Option<Vec<Location>> {
        let search = self.search(None)?;
        let (declared, reach) = (self.workspace.location(&search.origin.declared), search.reach(self.workspace));
        let references = References::new(&search.origin, &reach, None);
        let found = references.places().map(|place| self.workspace.location(place));
        Some(found.filter(|it| with_declaration || *it != declared).collect())
    }

    pub fn rename(&self, name: &str) -> Result<Json, Refusal> {
        let refuse = |why: String| (ErrorCode::RequestFailed, why);
        if !crate::syntax::is_free_name(name) {
            return Err(refuse(format!("`{name}` can't be a name")));
        }
        let search = self.search(Some(name)).ok_or(refuse("there is no name here to change".into()))?;
        let (old, reach) = (search.origin.declared.text(), search.reach(self.workspace));
        if let Some(name) = search.name_in_flags(old, name) {
            return Err(refuse(format!("`{name}` is also in a shader's flags, in `shaders.toml` or the settings")));
        }
        let references = References::new(&search.origin, &reach, Some(name));
        references.vouch().map_err(|why| refuse(explain(why, old, name)))?;
        let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for Location { uri, range } in references.places().map(|place| self.workspace.location(place)) {
            changes.entry(uri.to_string()).or_default().push(TextEdit::new(range, name.into()));
        }
        Ok(json!({ "changes": changes }))
    }
}
