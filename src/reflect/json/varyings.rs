//! An entry point's inputs and outputs. The schema gives each location relative to the struct around it.

use serde_json::json;

use super::{Object, Reflector, object, range};
use crate::interface::{Interface, Leaf};
use crate::ir::{Field, Shape, Ty};
use crate::lang::Stage;
use crate::lang::semantics::Direction;

#[derive(Clone, Copy)]
struct Varyings<'v> {
    leaves: &'v [&'v Leaf],
    stage: Stage,
    kind: &'static str,
    /// A struct around these has a semantic, which numbers them whatever they say themselves.
    is_numbered: bool,
}

impl Varyings<'_> {
    fn inside(&self, path: &str) -> impl Iterator<Item = &Leaf> {
        let is_inside = move |leaf: &&Leaf| {
            leaf.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        self.leaves.iter().copied().filter(is_inside)
    }
}

impl Reflector<'_> {
    pub(super) fn varying(&self, interface: &Interface, field: &Field, direction: Direction) -> Object {
        let leaves: Vec<_> =
            interface.varyings.leaves.iter().filter(|it| it.direction == direction && it.location.is_some()).collect();
        let kind = if direction == Direction::Input { "varyingInput" } else { "varyingOutput" };
        self.located(
            Varyings { leaves: &leaves, stage: interface.entry.stage, kind, is_numbered: false },
            field,
            &field.name,
            0,
        )
    }

    fn located(&self, all: Varyings<'_>, field: &Field, path: &str, base: u32) -> Object {
        let first = all.inside(path).filter_map(|leaf| leaf.location).min();
        let count: u32 = all.inside(path).map(|leaf| leaf.footprint(&self.program.types).locations).sum();
        let inherited = all.inside(path).next().filter(|_| all.is_numbered).and_then(|it| it.semantic.as_ref());
        let semantic = inherited.or(field.notes.semantics.first());
        let inner = Varyings { is_numbered: semantic.is_some(), ..all };
        let mut ty = self.varying_type(inner, field.ty, path, first.unwrap_or(0));
        ty.insert("sizes".into(), json!(first.map(|_| json!({ "kind": all.kind, "value": count })).as_slice()));
        let mut described = object([
            ("name", json!(field.name)),
            ("stage", json!(first.map(|_| all.stage.to_string()))),
            ("binding", json!(first.map(|first| range(all.kind, 0, first - base, count)))),
            ("semanticName", json!(semantic.map(|it| it.name.to_uppercase()))),
            ("semanticIndex", json!(semantic.and_then(|it| it.index).filter(|&index| index > 0))),
            ("type", ty.into()),
        ]);
        described.extend(super::uniforms::annotations(field, &self.program.types));
        described
    }

    /// A payload or a hit's attributes. As in slangc, each number, vector or matrix in it counts as one.
    pub(super) fn carried(&self, field: &Field, kind: &'static str, first: u32) -> Object {
        let types = &self.program.types;
        let count = types.piece_count(field.ty);
        let mut ty = self.carried_type(field.ty, kind);
        ty.insert("sizes".into(), json!([{ "kind": kind, "value": count }]));
        let semantic = field.notes.semantics.first();
        let mut described = object([
            ("name", json!(field.name)),
            ("binding", range(kind, 0, first, count)),
            ("semanticName", json!(semantic.map(|it| it.name.to_uppercase()))),
            ("semanticIndex", json!(semantic.and_then(|it| it.index).filter(|&index| index > 0))),
            ("type", ty.into()),
        ]);
        described.extend(super::uniforms::annotations(field, types));
        described
    }

    fn carried_type(&self, ty: Ty, kind: &'static str) -> Object {
        let (types, mut described) = (&self.program.types, self.plain_type(ty));
        if let Shape::Array(element, _) = types.get(ty) {
            described.insert("elementType".into(), self.carried_type(element, kind).into());
        } else if types.is_struct(ty) {
            let place = |next: &mut u32, field: &Field| {
                let first = std::mem::replace(next, next.saturating_add(types.piece_count(field.ty)));
                Some(self.carried(field, kind, first))
            };
            described.insert("fields".into(), types.fields(ty).iter().scan(0, place).collect());
        }
        described
    }

    fn varying_type(&self, all: Varyings<'_>, ty: Ty, path: &str, base: u32) -> Object {
        let mut described = self.plain_type(ty);
        if let Shape::Array(element, _) = self.program.types.get(ty) {
            let first = format!("{path}[0]");
            let path = if all.leaves.iter().any(|leaf| leaf.path.starts_with(&first)) { &first } else { path };
            let mut element = self.varying_type(all, element, path, base);
            let size = all.inside(path).map(|leaf| leaf.footprint(&self.program.types).locations).sum::<u32>();
            // A leaf that is itself the array counts all its elements.
            let is_whole = all.inside(path).any(|leaf| leaf.root.vertices.is_none()) && path != first;
            let size = if is_whole { size / self.program.types.part_count(ty).unwrap_or(1).max(1) } else { size };
            element.insert(
                "sizes".into(),
                json!((size > 0).then(|| json!({ "kind": all.kind, "value": size })).as_slice()),
            );
            described.insert("elementType".into(), element.into());
        } else if let Some(record) = self.program.types.record(ty) {
            let locate = |field: &Field| self.located(all, field, &format!("{path}.{}", field.name), base);
            described.insert("fields".into(), record.fields.iter().map(locate).collect());
        }
        described
    }
}
