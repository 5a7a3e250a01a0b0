//! Where the host finds things: offsets, bindings and locations. They come from a whole compile, so in a file with errors
//! they come from a compile of what is left without the parts that have the errors.

use super::mended::Mended;
use super::{Analysis, Subject};
use crate::compile::Goal;
use crate::reflect::Reflection;
use crate::source::{Located, Span};
use crate::syntax::ast::{Item, ItemKind};
use crate::{Output, Severity};

/// Cutting a declaration breaks those that use it, which the next round cuts.
const ROUNDS: usize = 8;
/// Stands for a body that is cut. It suits any result.
const ENDLESS: &str = "for(;;);";

#[derive(Clone)]
pub struct Placement {
    pub name: Located,
    /// To be shown beside the name.
    pub hint: String,
    pub description: String,
    /// For a resource inside a struct, the global that holds it.
    pub global: Option<String>,
    is_binding: bool,
}

/// What a whole compile of a root gave.
pub struct Checked {
    pub output: Output,
    /// `None` after an error.
    pub placements: Option<Vec<Placement>>,
}

/// A part of a file that has an error.
struct Cut {
    place: Located,
    is_body: bool,
    /// Whether the resources after it might be bound elsewhere without it.
    may_be_bound: bool,
}

fn placements(reflection: &Reflection) -> Vec<Placement> {
    let map = reflection.places.to_map();
    let at = |span: Span, hint: String, description: String| {
        Some(Placement { name: map.locate_users(span)?, hint, description, global: None, is_binding: false })
    };
    let mut all = Vec::new();
    for resource in &reflection.resources {
        let place = resource.binding.map(|(set, binding)| format!("set {set}, binding {binding}"));
        let place = place.unwrap_or("needs no descriptor".into());
        let global = resource.name.split_once('.').map(|(global, _)| global.to_owned());
        let hint = if global.is_some() { format!("{}: {place}", resource.name) } else { place.clone() };
        let placement = at(resource.span, hint, format!("`{}`: {place}", resource.name));
        all.extend(placement.map(|it| Placement { global, is_binding: true, ..it }));
    }
    for record in &reflection.structs {
        all.extend(at(record.span, format!("size {}", record.size), format!("size {}", record.size)));
        for field in &record.fields {
            let end = field.offset + field.size;
            let next = record.fields.iter().map(|it| it.offset).filter(|&offset| offset >= end).min();
            let padding = next.unwrap_or(record.size).saturating_sub(end);
            let padding = if padding > 0 { format!(", then {padding} of padding") } else { String::new() };
            let description = format!("offset {}, size {} in `{}`{padding}", field.offset, field.size, record.name);
            all.extend(at(field.span, format!("offset {}{padding}", field.offset), description));
        }
    }
    for entry in &reflection.entry_points {
        for (direction, varyings) in [("input", &entry.inputs), ("output", &entry.outputs)] {
            all.extend(varyings.iter().filter_map(|it| {
                let place = format!("location {}", it.location);
                at(it.span, place.clone(), format!("{place}, {direction} of `{}`", entry.function))
            }));
        }
    }
    all
}

/// As long as `text`, with nothing in it but its directives.
fn blanked(text: &str) -> String {
    let mut is_continued = false;
    let blank = |line: &str| {
        let is_directive = is_continued || line.trim_start().starts_with('#');
        is_continued = is_directive && line.trim_end().ends_with('\\');
        if is_directive { line.to_owned() } else { " ".repeat(line.len()) }
    };
    text.split('\n').map(blank).collect::<Vec<_>>().join("\n")
}

impl Cut {
    fn replacement(&self) -> String {
        let text = self.place.text();
        if !self.is_body {
            return blanked(text);
        }
        let mut inside = blanked(&text[1..text.len() - 1]);
        if let Some(room) = inside.rfind(&" ".repeat(ENDLESS.len())) {
            inside.replace_range(room..room + ENDLESS.len(), ENDLESS);
        }
        format!("{{{inside}}}")
    }
}

impl Subject<'_> {
    pub fn check(&self) -> Checked {
        let roots = [self.root.to_owned()];
        let (output, reflection) =
            crate::run(Some(self.session), self.files, &roots, self.options, Goal::Diagnostics, |phases| {
                phases.reflection()
            });
        Checked { output, placements: reflection.flatten().map(|it| placements(&it)) }
    }

    /// For a root whose compile gave `output`, with errors.
    pub fn placements_despite(&self, output: &Output) -> Option<Vec<Placement>> {
        let mut files = Mended::new(self.files);
        let (mut output, mut trusts_bindings) = (output.clone(), true);
        for _ in 0..ROUNDS {
            let errors = output.diagnostics.iter().filter(|it| it.severity == Severity::Error);
            let places: Vec<_> = errors.filter_map(|it| Some(&it.labels.first()?.location.0)).collect();
            let cuts: Vec<_> = Subject { files: &files, ..*self }.ask(|analysis| {
                let items = || analysis.index.items.iter().copied();
                Some(places.iter().filter_map(|place| items().find_map(|item| analysis.cut(item, place))).collect())
            })?;
            cuts.first()?;
            for cut in cuts {
                files.replace(&cut.place, &cut.replacement());
                trusts_bindings &= !cut.may_be_bound;
            }
            let checked = Subject { files: &files, ..*self }.check();
            if let Some(placements) = checked.placements {
                return Some(placements.into_iter().filter(|it| trusts_bindings || !it.is_binding).collect());
            }
            output = checked.output;
        }
        None
    }
}

impl Analysis<'_, '_> {
    fn around(&self, span: Span, inner: &Located) -> Option<Located> {
        let holds = |outer: &Located| (outer.range.start..=outer.range.end).contains(&inner.range.start);
        self.phases.context.sources.locate(span).filter(|outer| holds(outer) && outer.file.path == inner.file.path)
    }

    /// What must go of the item, if it has the error. A struct goes whole, or its other fields would move.
    fn cut(&self, item: &Item<'_>, error: &Located) -> Option<Cut> {
        let mut whole = self.around(item.span, error)?;
        let body = |it: &Located| it.text().starts_with('{') && it.text().ends_with('}');
        let inner = match item.kind {
            ItemKind::Function(function) => {
                let place = function.body.and_then(|it| self.around(it.span, error)).filter(body);
                place.map(|place| Cut { place, is_body: true, may_be_bound: false })
            }
            ItemKind::Namespace(_, members) => members.iter().find_map(|it| self.cut(it, error)),
            ItemKind::Struct(it) | ItemKind::Extension(it) | ItemKind::Interface(it) => {
                it.members?.iter().find_map(|it| self.cut(it, error)).filter(|cut| !cut.may_be_bound)
            }
            _ => None,
        };
        // Its attributes and modifiers start after whatever ended last.
        let before = &whole.file.text[..whole.range.start];
        whole.range.start = if item.modifiers.is_empty() {
            before.len()
        } else {
            before.rfind([';', '{', '}']).map_or(0, |end| end + 1)
        };
        // An entry point's parameters are bound too.
        let may_be_bound = !matches!(item.kind, ItemKind::Function(_)) || self.may_be_entry_point(item);
        inner.or(Some(Cut { place: whole, is_body: false, may_be_bound }))
    }
}
