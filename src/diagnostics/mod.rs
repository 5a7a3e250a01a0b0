//! Diagnostics as data. A phase builds a [`Report`]; the user gets a [`Diagnostic`], whose spans are traced to files.

mod codes;
mod public;
mod render;

pub use codes::Code;
pub use public::{Diagnostic, Fix, Label, Location, Severity, WarningLevels};
pub use render::Format;

use crate::limits;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Report {
    pub code: Code,
    pub message: String,
    /// The first is the cause.
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub fix: Option<(Span, String)>,
}

impl Report {
    #[cold]
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Report { code, message: message.into(), labels: vec![(span, String::new())], notes: Vec::new(), fix: None }
    }

    #[cold]
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Self {
        Report::new(Code::Unsupported, span, format!("{what} is not supported yet"))
    }

    #[cold]
    pub fn limit(span: Span, what: &str, limit: impl std::fmt::Display) -> Self {
        Report::new(Code::Limit, span, format!("{what}: the limit is {limit}"))
    }

    /// Words for the place of the cause.
    pub fn here(&mut self, message: impl Into<String>) -> &mut Self {
        self.labels[0].1 = message.into();
        self
    }

    pub fn label(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.labels.push((span, message.into()));
        self
    }

    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    /// Offers `name` in place of the text at the cause.
    pub fn suggest(&mut self, name: Option<impl AsRef<str>>) -> &mut Self {
        if let Some(name) = name {
            self.fix = Some((self.labels[0].0, name.as_ref().to_owned()));
            self.here(format!("did you mean `{}`?", name.as_ref()));
        }
        self
    }
}

impl Allowance {
    fn covers(&self, report: &Report) -> bool {
        let is_inside = |place: Span| self.span.start <= place.start && place.end <= self.span.end;
        report.code.is_warning()
            && report.code.answers_to(&self.warning)
            && report.labels.iter().any(|it| is_inside(it.0))
    }
}

/// A `#pragma warning`: from `span` on, the warning with this name or number is treated so.
#[derive(Clone, Debug)]
pub struct WarningPragma {
    pub span: Span,
    pub warning: String,
    /// `None` silences it.
    pub severity: Option<Severity>,
}

/// An `[allow("…")]`: the warning is silent for what is inside `span`.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub span: Span,
    pub warning: String,
}

/// What was said of one module, to be said again when it is reused.
#[derive(Default)]
pub struct Remarks {
    pub list: Vec<Report>,
    pub pragmas: Vec<WarningPragma>,
    pub allowances: Vec<Allowance>,
}

/// How much has been reported so far.
#[derive(Clone, Copy)]
pub struct Mark {
    list: usize,
    pragmas: usize,
    allowances: usize,
}

#[derive(Default)]
pub struct Reports {
    allowances: Vec<Allowance>,
    pub list: Vec<Report>,
    pub pragmas: Vec<WarningPragma>,
    /// The declaration in hand, to point at if an invariant breaks.
    pub working_on: Span,
    errors: usize,
}

impl Reports {
    #[cold]
    pub fn push(&mut self, report: Report) -> &mut Report {
        self.errors += usize::from(!report.code.is_warning());
        if self.errors > limits::ERRORS + 1 {
            self.list.pop();
        }
        self.list.push(report);
        self.list.last_mut().expect("one was just pushed")
    }

    #[cold]
    pub fn add(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.push(Report::new(code, span, message))
    }

    pub fn allow(&mut self, span: Span, warning: &str) {
        self.allowances.push(Allowance { span, warning: warning.into() });
    }

    pub fn mark(&self) -> Mark {
        Mark { list: self.list.len(), pragmas: self.pragmas.len(), allowances: self.allowances.len() }
    }

    /// Adds what was reported since the mark to `remarks`.
    pub fn copy_since(&self, mark: Mark, remarks: &mut Remarks) {
        remarks.list.extend_from_slice(self.list.get(mark.list..).unwrap_or_default());
        remarks.pragmas.extend_from_slice(&self.pragmas[mark.pragmas..]);
        remarks.allowances.extend_from_slice(&self.allowances[mark.allowances..]);
    }

    pub fn repeat(&mut self, remarks: Remarks) {
        remarks.list.into_iter().for_each(|report| _ = self.push(report));
        self.pragmas.extend(remarks.pragmas);
        self.allowances.extend(remarks.allowances);
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Marks the start of an attempt whose reports may be taken back.
    pub fn checkpoint(&self) -> (usize, usize) {
        (self.list.len(), self.errors)
    }

    /// Takes back what was reported since the checkpoint, and says whether any of it was an error.
    pub fn roll_back(&mut self, (length, errors): (usize, usize)) -> bool {
        self.list.truncate(length);
        std::mem::replace(&mut self.errors, errors) > errors
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // Nobody types a longer name, and comparing takes the square of the length.
    let lower = (name.len() <= 100).then(|| name.to_lowercase())?;
    let reach = (name.len() / 3).max(usize::from(name.len() > 2));
    candidates
        .into_iter()
        .filter(|other| other.as_ref() != name && other.as_ref().len().abs_diff(name.len()) <= reach)
        .map(|other| (strsim::osa_distance(&lower, &other.as_ref().to_lowercase()), other))
        .filter(|(distance, _)| *distance <= reach)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, other)| other)
}
