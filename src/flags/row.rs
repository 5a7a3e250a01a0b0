//! What the table says of one flag.

use super::call::Call;
use super::values::Given;
use crate::flags::Outcome;
use crate::flags::commands::{Command, Reach};

pub struct Section {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

pub struct Flag {
    /// Separated by spaces.
    names: &'static str,
    /// A word for each, as the help shows them.
    pub values: &'static str,
    /// What it does; or why it is needless, or refused.
    pub about: &'static str,
    pub(super) spelling: Spelling,
    pub(super) reach: Reach,
    pub(super) action: Action,
}

/// Where the value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Apart,
    /// `-D NAME` or `-DNAME`.
    Either,
    Joined,
}

pub(super) type Apply = fn(&mut Call, &Given) -> Outcome;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Apply(Apply),
    /// For another compiler's flag: our words for it, which its values follow.
    Mean(&'static str),
    Needless,
    Refuse,
}

/// What a command does with a flag.
#[derive(Debug)]
pub enum Answer {
    Heeded,
    /// It is taken and has no effect, for this reason.
    Moot(&'static str),
    /// The end of a sentence that starts with the flag.
    Refused(String),
}

impl Flag {
    /// `form` is the names and then the values, as in `-j --jobs N`.
    const fn new(form: &'static str, about: &'static str, reach: Reach, action: Action) -> Flag {
        let (bytes, mut end) = (form.as_bytes(), 0);
        while end < bytes.len() && (bytes[end] != b' ' || bytes[end + 1] == b'-') {
            end += 1;
        }
        let (names, values) = form.split_at(end);
        Flag { names, values: values.trim_ascii(), about, spelling: Spelling::Apart, reach, action }
    }

    pub(super) const fn heeded(form: &'static str, reach: Reach, about: &'static str, apply: Apply) -> Flag {
        Flag::new(form, about, reach, Action::Apply(apply))
    }

    pub(super) const fn meaning(form: &'static str, ours: &'static str, about: &'static str) -> Flag {
        Flag::new(form, about, Reach::only(&[Command::Compile]), Action::Mean(ours))
    }

    pub(super) const fn needless(form: &'static str, why: &'static str) -> Flag {
        Flag::new(form, why, Reach::MEANING, Action::Needless)
    }

    pub(super) const fn refused(names: &'static str, why: &'static str) -> Flag {
        Flag::new(names, why, Reach::only(&[]), Action::Refuse)
    }

    pub(super) const fn not_yet(names: &'static str) -> Flag {
        Flag::refused(names, "is not supported yet")
    }

    pub(super) const fn spelled(self, spelling: Spelling) -> Flag {
        Flag { spelling, ..self }
    }

    pub(super) const fn reaching(self, reach: Reach) -> Flag {
        Flag { reach, ..self }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(' ')
    }

    pub fn value_count(&self) -> usize {
        self.values.split_ascii_whitespace().count()
    }

    /// Whether its value must follow without a space.
    pub fn is_joined(&self) -> bool {
        self.spelling == Spelling::Joined
    }

    pub fn answer(&self, command: Command) -> Answer {
        let is_reached = self.reach.heeded_by.contains(&command);
        match self.action {
            Action::Refuse => Answer::Refused(self.about.into()),
            Action::Apply(_) | Action::Mean(_) if is_reached => Answer::Heeded,
            Action::Needless if is_reached => Answer::Moot(self.about),
            _ if self.reach.moot_for.contains(&command) => Answer::Moot(self.reach.why),
            _ => {
                let others: Vec<_> =
                    self.reach.heeded_by.iter().chain(self.reach.moot_for).map(|it| it.in_words()).collect();
                Answer::Refused(format!("is not for {}, but for {}", command.in_words(), others.join(", ")))
            }
        }
    }
}
