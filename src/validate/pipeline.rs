//! Warns where two adjacent stages of one compile disagree about their varyings.

use crate::diagnostics::{Code, Reports};
use crate::interface::{Interface, Leaf, slot_count, slots};
use crate::ir::Types;
use crate::lang::Scalar;
use crate::lang::Stage::{self, *};
use crate::lang::semantics::Direction;

pub fn compare_stages(types: &Types, interfaces: &[Interface], reports: &mut Reports) {
    let of = |stage: Stage| interfaces.iter().filter(|it| it.entry.stage == stage).collect::<Vec<_>>();
    let pipelines: [&[Stage]; 2] = [&[Vertex, Hull, Domain, Geometry, Fragment], &[Mesh, Fragment]];
    for pipeline in pipelines.into_iter().filter(|_| of(Vertex).is_empty() || of(Mesh).is_empty()) {
        let present: Vec<_> = pipeline.iter().map(|&stage| of(stage)).filter(|entries| !entries.is_empty()).collect();
        for pair in present.windows(2) {
            if let ([writer], [reader]) = (&pair[0][..], &pair[1][..])
                && (writer.entry.stage == Hull) == (reader.entry.stage == Domain)
            {
                compare(types, writer, reader, reports);
            }
        }
    }
}

fn compare(types: &Types, writer: &Interface, reader: &Interface, reports: &mut Reports) {
    let users = |interface: &'_ Interface, direction| -> Vec<Leaf> {
        interface.leaves.iter().filter(|it| it.is_user && it.direction == direction).cloned().collect()
    };
    let outputs = users(writer, Direction::Output);
    let name = |leaf: &Leaf| leaf.semantic.as_ref().map(|it| (it.name.to_uppercase(), it.index.unwrap_or(0)));
    let contents = |leaf: &Leaf| {
        let (scalar, lanes) = slots(types, leaf, leaf.ty).0;
        (if scalar == Scalar::Bool { Scalar::I32 } else { scalar }, lanes)
    };
    for input in users(reader, Direction::Input) {
        let location = input.location.unwrap_or(0);
        let covers = |it: &&Leaf| {
            it.location.is_some_and(|first| (first..first + slot_count(types, it)).contains(&location))
                && it.component == input.component
        };
        let namesake = outputs.iter().find(|it| name(it).is_some() && name(it) == name(&input));
        // In a GLSL program both are called `main`.
        let title = |entry: &crate::ir::Entry| match writer.entry.name == reader.entry.name {
            true => format!("the {} shader", entry.stage),
            false => format!("`{}`", entry.name),
        };
        let (writes, reads) = (title(&writer.entry), title(&reader.entry));
        let (message, other) = match outputs.iter().find(covers) {
            // OpenGL lets an input go unwritten if it is never read.
            None if reader.entry.rules.matches_by_name && input.variable.is_none() => continue,
            None => (
                format!("{reads} reads `{}` from location {location}, which {writes} never writes", input.path),
                namesake,
            ),
            Some(output) if let Some(namesake) = namesake.filter(|_| name(output) != name(&input)) => {
                let [wanted, found] =
                    [&input, output].map(|it| it.semantic.as_ref().map_or(it.path.clone(), ToString::to_string));
                let at = namesake.location.unwrap_or(0);
                (
                    format!(
                        "{reads} reads `{wanted}` from location {location}, but {writes} writes `{found}` there and `{wanted}` at location {at}"
                    ),
                    Some(namesake),
                )
            }
            Some(output) if contents(output).0 != contents(&input).0 || contents(output).1 < contents(&input).1 => {
                let [wanted, found] = [&input, output].map(|it| types.show(it.ty));
                (
                    format!("{reads} reads location {location} as `{wanted}`, but {writes} writes a `{found}` there"),
                    Some(output),
                )
            }
            Some(_) => continue,
        };
        let report = reports
            .add(Code::StageMismatch, input.span, message)
            .note("Vulkan matches stages by location, not by name or semantic");
        report.labels.extend(other.map(|it| (it.span, "written here".to_owned())));
    }
}
