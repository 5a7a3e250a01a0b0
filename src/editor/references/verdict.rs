//! Tries a rename in every variant, and says why it would be unsafe.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::References;
use super::survey::{Place, Survey};
use super::variants::{Edit, Variant};
use crate::source::Located;

pub enum Refusal {
    Library,
    Reserved,
    Doubts(Vec<Located>),
    /// Too many branches may change what the words here mean.
    Permutations(Vec<Located>),
    /// The preprocessor takes the old name or the new for a macro here.
    Macros(Vec<Located>),
    /// The words here would mean something else.
    Captures(Vec<Located>),
    Errors,
}

fn none_of(places: Vec<Located>, refusal: fn(Vec<Located>) -> Refusal) -> Result<(), Refusal> {
    if places.is_empty() { Ok(()) } else { Err(refusal(places)) }
}

impl References<'_> {
    fn located<'p>(&self, places: impl IntoIterator<Item = &'p Place>) -> Vec<Located> {
        places.into_iter().collect::<BTreeSet<_>>().into_iter().filter_map(|it| self.words.get(it)).cloned().collect()
    }

    fn concerned(&self) -> impl Iterator<Item = &Survey> {
        self.variants.iter().filter(|it| self.concerns(it)).map(|it| &it.survey)
    }

    /// Whether the mention has this spelling, and is where the origin could be meant.
    fn is_near(&self, place: &Place, name: &str) -> bool {
        self.origin.reaches(place) && self.words[place].text() == name
    }

    /// The mentions that no variant could read.
    fn doubts(&self) -> Vec<Located> {
        let read: BTreeSet<_> = self.surveys().flat_map(Survey::read).collect();
        let unread = self.concerned().flat_map(Survey::unread);
        self.located(unread.filter(|it| self.is_near(it, self.name()) && !read.contains(it)))
    }

    /// The `extern`s and `export`s that a renamed one would come to be linked with.
    fn new_links(&self, new_name: &str) -> Vec<Located> {
        let linked = self.surveys().flat_map(|it| &it.linked);
        let is_linked = linked.clone().any(|it| self.declarations.contains(it));
        self.located(linked.filter(|it| is_linked && self.is_near(it, new_name)))
    }

    /// Whether writing the new name at each of the places changes nothing else.
    pub fn vouch(&self) -> Result<(), Refusal> {
        let new_name = self.names[1];
        if self.declarations.iter().any(|place| self.words[place].in_library()) {
            return Err(Refusal::Library);
        }
        if self.origin.is_reserved {
            return Err(Refusal::Reserved);
        }
        none_of(self.doubts(), Refusal::Doubts)?;
        if new_name == self.name() {
            return Ok(());
        }
        none_of(self.located(self.concerned().flat_map(|it| &it.macros)), Refusal::Macros)?;
        none_of(self.trials.untried.values().cloned().collect(), Refusal::Permutations)?;
        let edits: Vec<_> = self.places().map(|word| (word, new_name)).collect();
        let is_edited = |variant: &&Variant<'_>| self.uses.iter().any(|it| variant.survey.files.contains(&it.path));
        let edited = self.variants.par_iter().filter(is_edited);
        edited.find_map_first(|it| self.try_in(it, &edits, new_name).err()).map_or(Ok(()), Err)?;
        none_of(self.new_links(new_name), Refusal::Captures)
    }

    fn try_in(&self, variant: &Variant<'_>, edits: &[Edit<'_>], new_name: &str) -> Result<(), Refusal> {
        let (before, after) = (&variant.survey, variant.survey_with(edits, &self.names));
        let has_broken = after.errors > before.errors;
        if has_broken {
            // What seemed to name nothing was a use after all.
            none_of(self.located(before.others.iter().filter(|it| self.origin.reaches(it))), Refusal::Doubts)?;
        }
        let moved = |place: &Place| self.moved(place, new_name);
        let is_lost = |(used, declared): &&(Place, Place)| !after.bindings.contains(&(moved(used), moved(declared)));
        none_of(self.located(before.bindings.iter().filter(is_lost).map(|(used, _)| used)), Refusal::Captures)?;
        if has_broken || after.bindings.len() > before.bindings.len() { Err(Refusal::Errors) } else { Ok(()) }
    }

    /// Where a word is after the rename.
    fn moved(&self, place: &Place, new_name: &str) -> Place {
        let earlier = self.uses.range(Place { path: place.path.clone(), offset: 0 }..place.clone()).count();
        Place {
            path: place.path.clone(),
            offset: place.offset + earlier * new_name.len() - earlier * self.name().len(),
        }
    }
}
