//! The inputs and outputs of GLSL's stages that see whole primitives. They get no copies: other invocations share them,
//! or each `EmitVertex` takes them.

use spirv::ExecutionMode as Mode;

use super::Wrapper;
use crate::diagnostics::Code;
use crate::interface::leaves::Root;
use crate::ir::{Field, Value};
use crate::lang::semantics::Direction::{Input, Output};
use crate::lang::{Flags, Stage};

impl Wrapper<'_> {
    pub(super) fn is_used_in_place(&self, field: &Field) -> bool {
        let flags = field.notes.flags;
        let sees_primitives = self.entry.rules.has_vertex_arrays && self.entry.stage.sees_primitives();
        flags.contains(Flags::PATCH) || sees_primitives && flags.intersects(Flags::IN | Flags::OUT)
    }

    pub(super) fn in_place(&mut self, field: &Field, root: Root) -> Value {
        let flags = field.notes.flags;
        let direction = if flags.contains(Flags::OUT) { Output } else { Input };
        let root = Root { is_in_place: true, ..root };
        match (self.entry.stage, direction) {
            _ if !field.notes.semantics.is_empty() => self.varying(field, direction, root),
            (Stage::Hull, Output) | (Stage::Domain, Input) if flags.contains(Flags::PATCH) => {
                self.varying(field, direction, Root { patch: true, ..root })
            }
            _ if flags.contains(Flags::PATCH) => {
                self.refuse(field, "only what a control shader hands to an evaluation shader can be `patch`".into())
            }
            (Stage::Geometry, Input) => self.primitive_in(field, root),
            (Stage::Geometry | Stage::Domain, Output) => self.varying(field, Output, root),
            (Stage::Mesh, Output) if flags.contains(Flags::INDICES) => {
                let address = self.indices(field, self.b.types.part(field.ty, 0));
                self.counted(field, address, Mode::OutputPrimitivesEXT)
            }
            (Stage::Mesh, Output) if flags.contains(Flags::PER_PRIMITIVE) => {
                let address = self.arrayed(field, Output, Root { per_primitive: true, ..root });
                self.counted(field, address, Mode::OutputPrimitivesEXT)
            }
            (_, Output) => {
                let address = self.arrayed(field, Output, root);
                self.counted(field, address, Mode::OutputVertices)
            }
            (Stage::Mesh, Input) => self.varying(field, Input, root),
            (_, Input) => self.arrayed(field, Input, root),
        }
    }

    fn counted(&mut self, field: &Field, array: Value, mode: Mode) -> Value {
        if let Some((own, wanted)) = self.length_of(array).zip(self.modes.operand(mode)).filter(|it| it.0 != it.1) {
            let message = format!("`{}` has {own} elements, but the layout says {wanted}", field.name);
            self.reports.add(Code::EntryPoint, field.span, message);
        }
        array
    }
}
