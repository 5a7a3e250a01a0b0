//! A root, in one of the permutations that matter to a name.

use std::path::PathBuf;

use super::grounds::Question;
use super::steering::Answer;
use super::survey::Survey;
use super::switches::{Override, Pins, Switch};
use crate::Options;
use crate::editor::mended::Mended;
use crate::editor::{Analysis, Subject};
use crate::session::Session;
use crate::source::Located;

/// A word, with what to write in its place.
pub type Edit<'e> = (&'e Located, &'e str);

pub struct Variant<'s> {
    /// Gives the files and the options.
    pub subject: Subject<'s>,
    pub root: PathBuf,
    overrides: Vec<Override>,
    pins: Pins,
    /// It is a header that no root was seen to read, so anything may be declared before it.
    pub is_stray: bool,
    pub survey: Survey,
}

impl<'s> Variant<'s> {
    pub fn plain(subject: Subject<'s>, root: PathBuf, names: &[&str]) -> Self {
        let (overrides, pins, survey) = Default::default();
        Variant { subject, root, overrides, pins, is_stray: false, survey }.surveyed(names)
    }

    fn surveyed(mut self, names: &[&str]) -> Self {
        self.survey = self.survey_with(&[], names);
        self
    }

    /// Macros give a permutation that can really occur. But one such as `__cplusplus` brings much else that can't be read,
    /// and then the branch is taken alone.
    pub fn switched(&self, switch: &Switch, names: &[&str]) -> Self {
        let pinned = self.pinned(switch).surveyed(names);
        let has_turned = pinned.has_turned(switch);
        if switch.pins.is_empty() || has_turned && pinned.survey.errors <= self.survey.errors {
            return pinned;
        }
        let alone = self.with(&switch.lines, &Pins::new()).surveyed(names);
        let has_read_more = pinned.survey.bindings.len() > alone.survey.bindings.len();
        if has_turned && (has_read_more || pinned.survey.errors <= alone.survey.errors) { pinned } else { alone }
    }

    pub fn would_become(&self, switch: &Switch, other: &Variant<'_>) -> bool {
        let is_alike = |own: Self| {
            let place = |(line, text): &Override| (line.file.path.clone(), line.range.start, text.clone());
            own.pins == other.pins && own.overrides.iter().map(place).eq(other.overrides.iter().map(place))
        };
        let is_same_shader = self.root == other.root && std::ptr::eq(self.subject.options, other.subject.options);
        is_same_shader && other.has_turned(switch) && is_alike(self.pinned(switch))
    }

    fn has_turned(&self, switch: &Switch) -> bool {
        self.survey.taken.contains(&switch.opener) == switch.is_taken
    }

    fn pinned(&self, switch: &Switch) -> Self {
        let lines = if switch.has_choice || switch.pins.is_empty() { &switch.lines[..] } else { &[] };
        self.with(&[&switch.kept, lines, &switch.blanks].concat(), &switch.pins)
    }

    fn with(&self, overrides: &[Override], pins: &Pins) -> Self {
        let overrides = [&self.overrides, overrides].concat();
        let pins = self.pins.clone().into_iter().chain(pins.clone()).collect();
        Variant { root: self.root.clone(), overrides, pins, survey: Survey::default(), ..*self }
    }

    /// `edits` are in order.
    pub fn survey_with(&self, edits: &[Edit<'_>], names: &[&str]) -> Survey {
        self.ask(self.subject.session, edits, |it| it.survey(names))
    }

    pub fn steering(&self, question: &Question<'_>) -> Answer {
        // A module that the session has comes without its branches.
        self.ask(&Session::default(), &[], |it| it.steering(question))
    }

    fn ask<T: Default>(
        &self,
        session: &Session,
        edits: &[Edit<'_>],
        question: impl FnOnce(&Analysis<'_, '_>) -> T,
    ) -> T {
        let mut files = Mended::new(self.subject.files);
        self.overrides.iter().for_each(|(line, text)| files.replace(line, text));
        edits.iter().rev().for_each(|(word, text)| files.replace(word, text));
        let unpinned = self.subject.options.defines.iter().filter(|it| !self.pins.contains_key(&it.0)).cloned();
        let pinned = self.pins.iter().filter_map(|(name, value)| Some((name.clone(), value.clone()?)));
        let options = Options { defines: unpinned.chain(pinned).collect(), ..self.subject.options.clone() };
        let subject = Subject { files: &files, session, options: &options, root: &self.root, path: &self.root };
        subject.ask(|it| Some(question(it))).unwrap_or_default()
    }
}
