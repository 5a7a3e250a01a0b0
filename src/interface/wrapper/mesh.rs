//! A mesh shader's arrays of vertices, primitives and indices.

use spirv::{BuiltIn, Decoration, ExecutionMode as Mode, StorageClass};

use super::Wrapper;
use crate::diagnostics::Code;
use crate::interface::leaves::Root;
use crate::ir::{Decorated, Field, Length, Shape, Ty, Value};
use crate::lang::semantics::Direction;
use crate::lang::{Flags, Scalar};

struct Topology {
    mode: Mode,
    indices: BuiltIn,
    vertices: u32,
}

const POINTS: Topology = Topology { mode: Mode::OutputPoints, indices: BuiltIn::PrimitivePointIndicesEXT, vertices: 1 };
const LINES: Topology = Topology { mode: Mode::OutputLinesEXT, indices: BuiltIn::PrimitiveLineIndicesEXT, vertices: 2 };
const TRIANGLES: Topology =
    Topology { mode: Mode::OutputTrianglesEXT, indices: BuiltIn::PrimitiveTriangleIndicesEXT, vertices: 3 };

impl Wrapper<'_> {
    pub(super) fn check_mesh_outputs(&mut self) {
        if !self.modes.has(Mode::OutputVertices) || !self.modes.has(Mode::OutputPrimitivesEXT) {
            let message = "a mesh shader needs `out vertices` and `out indices` parameters";
            self.reports.add(Code::EntryPoint, self.entry.span, message);
        }
    }

    pub(super) fn mesh_output(&mut self, field: &Field) -> Value {
        let flags = field.notes.flags;
        let root = Root { per_primitive: flags.contains(Flags::PRIMITIVES), ..Root::default() };
        let address = match self.b.types.get(field.ty) {
            Shape::Array(element, Length::Fixed(1..)) if flags.contains(Flags::INDICES) => self.indices(field, element),
            _ => self.arrayed(field, Direction::Output, root),
        };
        let mode = if flags.contains(Flags::VERTICES) { Mode::OutputVertices } else { Mode::OutputPrimitivesEXT };
        let count = self.length_of(address);
        if count.zip(self.modes.operand(mode)).is_some_and(|(own, other)| own != other) {
            self.refuse(field, format!("`{}` must be as long as the other array of this kind", field.name));
        }
        self.modes.add(mode, count);
        address
    }

    pub(super) fn indices(&mut self, field: &Field, element: Ty) -> Value {
        let topology = [POINTS, LINES].into_iter().find(|it| self.modes.has(it.mode)).unwrap_or(TRIANGLES);
        let [unsigned, signed] =
            [Scalar::U32, Scalar::I32].map(|scalar| self.b.types.vector(scalar, topology.vertices));
        if element != unsigned && element != signed {
            return self.refuse(field, format!("this topology's indices are `{}`", self.b.types.show(unsigned)));
        }
        if std::mem::replace(&mut self.has_indices, true) {
            return self.refuse(field, "a mesh shader has only one array of indices".into());
        }
        let global = self.b.add_global(Field::plain(&field.name, field.ty), StorageClass::Output);
        self.b[global].decorations.push(Decorated::with(Decoration::BuiltIn, topology.indices as u32));
        self.b.global(global)
    }
}
