//! Compares a module's entry points: refuses two of one name, and warns where adjacent stages disagree about their
//! varyings.

use crate::diagnostics::{Code, Reports};
use crate::interface::{Interface, Leaf};
use crate::ir::{Entry, Types};
use crate::lang::Scalar;
use crate::lang::Stage::{self, *};
use crate::lang::semantics::Direction;

pub fn pipeline(types: &Types, interfaces: &[Interface], reports: &mut Reports) {
    check_names(interfaces, reports);
    let has = |stage| interfaces.iter().any(|it| it.entry.stage == stage);
    let stages: &[Stage] = match (has(Vertex), has(Mesh)) {
        (true, true) => return,
        (_, false) => &[Vertex, Hull, Domain, Geometry, Fragment],
        (false, true) => &[Mesh, Fragment],
    };
    let of_stage = |&stage: &Stage| interfaces.iter().filter(|it| it.entry.stage == stage).collect::<Vec<_>>();
    let present: Vec<_> = stages.iter().map(of_stage).filter(|entries| !entries.is_empty()).collect();
    for pair in present.windows(2) {
        if let ([writer], [reader]) = (&pair[0][..], &pair[1][..])
            && (writer.entry.stage == Hull) == (reader.entry.stage == Domain)
        {
            Link { types, writer, reader }.check(reports);
        }
    }
}

fn check_names(interfaces: &[Interface], reports: &mut Reports) {
    let mut seen = rustc_hash::FxHashMap::default();
    for Interface { entry, .. } in interfaces {
        if let Some(twin) = seen.insert((&entry.name, entry.stage), entry.span) {
            let message = format!("two {} entry points are called `{}`", entry.stage, entry.name);
            reports.add(Code::EntryPoint, entry.span, message).label(twin, "the other one");
        }
    }
}

/// A stage and the next.
struct Link<'l> {
    types: &'l Types,
    writer: &'l Interface,
    reader: &'l Interface,
}

struct Mismatch<'m> {
    /// What the reader reads.
    read: String,
    /// What the writer does about it.
    written: String,
    output: Option<&'m Leaf>,
}

fn have_one_semantic(a: &Leaf, b: &Leaf) -> bool {
    let pair = a.semantic.as_ref().zip(b.semantic.as_ref());
    pair.is_some_and(|(a, b)| a.is(&b.name) && a.index.unwrap_or(0) == b.index.unwrap_or(0))
}

fn name_of(leaf: &Leaf) -> String {
    leaf.semantic.as_ref().map_or(leaf.path.clone(), ToString::to_string)
}

impl Link<'_> {
    fn check(&self, reports: &mut Reports) {
        for input in self.reader.varyings.users(Direction::Input) {
            let Some(Mismatch { read, written, output }) = self.mismatch(input) else { continue };
            let message =
                format!("{} reads {read} {} {written}", self.title(&self.reader.entry), self.title(&self.writer.entry));
            let report = reports.add(Code::StageMismatch, input.span, message);
            report.note("Vulkan matches stages by location, not by name or semantic");
            if let Some(output) = output {
                report.label(output.span, "written here");
            }
        }
    }

    /// In a GLSL program both are called `main`.
    fn title(&self, entry: &Entry) -> String {
        if self.writer.entry.name == self.reader.entry.name {
            return format!("the {} shader", entry.stage);
        }
        format!("`{}`", entry.name)
    }

    fn mismatch(&self, input: &Leaf) -> Option<Mismatch<'_>> {
        let location = input.location.unwrap_or(0);
        let outputs = || self.writer.varyings.users(Direction::Output);
        let namesake = outputs().find(|output| have_one_semantic(output, input));
        let Some(output) = outputs().find(|it| it.covers(self.types, location) && it.component == input.component)
        else {
            // OpenGL lets an input go unwritten if it is never read.
            if self.reader.entry.rules.matches_by_name && input.variable.is_none() {
                return None;
            }
            let read = format!("`{}` from location {location}, which", input.path);
            return Some(Mismatch { read, written: "never writes".into(), output: namesake });
        };
        if let Some(namesake) = namesake.filter(|_| !have_one_semantic(output, input)) {
            let wanted = name_of(input);
            let elsewhere = namesake.location.unwrap_or(0);
            return Some(Mismatch {
                read: format!("`{wanted}` from location {location}, but"),
                written: format!("writes `{}` there and `{wanted}` at location {elsewhere}", name_of(output)),
                output: Some(namesake),
            });
        }
        (!self.supplies(output, input)).then(|| Mismatch {
            read: format!("location {location} as `{}`, but", self.types.show(input.ty)),
            written: format!("writes a `{}` there", self.types.show(output.ty)),
            output: Some(output),
        })
    }

    fn supplies(&self, output: &Leaf, input: &Leaf) -> bool {
        let [given, wanted] = [output, input].map(|leaf| leaf.footprint(self.types));
        let stored = |scalar| if scalar == Scalar::Bool { Scalar::I32 } else { scalar };
        stored(given.scalar) == stored(wanted.scalar) && given.components >= wanted.components
    }
}
