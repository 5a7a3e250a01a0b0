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
        let is_inside = |leaf: &&&Leaf| {
            leaf.path.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let first = all.leaves.iter().filter(is_inside).filter_map(|leaf| leaf.location).min();
        let count: u32 =
            all.leaves.iter().filter(is_inside).map(|leaf| leaf.footprint(&self.program.types).locations).sum();
        let inherited =
            all.leaves.iter().find(is_inside).filter(|_| all.is_numbered).and_then(|it| it.semantic.as_ref());
        let semantic = inherited.or(field.notes.semantics.first());
        let inner = Varyings { is_numbered: semantic.is_some(), ..all };
        let mut ty = self.varying_type(inner, field.ty, path, first.unwrap_or(0));
        ty.insert("sizes".into(), json!(first.map(|_| json!({ "kind": all.kind, "value": count })).as_slice()));
        object([
            ("name", json!(field.name)),
            ("stage", json!(first.map(|_| all.stage.to_string()))),
            ("binding", json!(first.map(|first| range(all.kind, 0, first - base, count)))),
            ("semanticName", json!(semantic.map(|it| it.name.to_uppercase()))),
            ("semanticIndex", json!(semantic.and_then(|it| it.index).filter(|&index| index > 0))),
            ("type", ty.into()),
        ])
    }

    fn varying_type(&self, all: Varyings<'_>, ty: Ty, path: &str, base: u32) -> Object {
        let mut described = self.plain_type(ty);
        if let Shape::Array(element, _) = self.program.types.get(ty) {
            let first = format!("{path}[0]");
            let path = if all.leaves.iter().any(|leaf| leaf.path.starts_with(&first)) { &first } else { path };
            described.insert("elementType".into(), self.varying_type(all, element, path, base).into());
        } else if let Some(record) = self.program.types.record(ty) {
            let locate = |field: &Field| self.located(all, field, &format!("{path}.{}", field.name), base);
            described.insert("fields".into(), record.fields.iter().map(locate).collect());
        }
        described
    }
}
