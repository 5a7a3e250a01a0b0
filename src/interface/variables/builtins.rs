//! The one variable of each builtin, and the conversions between it and the leaves that use it.

use spirv::{BuiltIn, Decoration};

use super::{Connector, class_of, needs_flat};
use crate::interface::leaves::{Leaf, System};
use crate::ir::*;
use crate::lang::semantics::{self, Direction};
use crate::lang::{BinaryOp, Constant, Scalar, Stage, UnaryOp};
use crate::source::Span;
use crate::validate::wrong_stage;

impl Connector<'_> {
    pub(super) fn builtin(&mut self, b: &mut Builder, builtin: BuiltIn, direction: Direction, ty: Ty) -> GlobalId {
        let stage = self.varyings.stage;
        *self.builtins.entry((builtin, direction)).or_insert_with(|| {
            use BuiltIn::*;
            let variable = b.add_global(Field::plain(format!("gl_{builtin:?}"), ty), class_of(direction));
            let per_wave = matches!(
                builtin,
                SubgroupSize
                    | SubgroupLocalInvocationId
                    | SubgroupEqMask
                    | SubgroupGeMask
                    | SubgroupGtMask
                    | SubgroupLeMask
                    | SubgroupLtMask
                    | SMIDNV
                    | WarpIDNV
            );
            let changes = per_wave && stage.traces_rays()
                || builtin == RayTmaxKHR && stage == Stage::Intersection
                || builtin == HelperInvocation && self.target.version >= crate::lang::Version::V1_6;
            let marks = [
                (
                    Decoration::Flat,
                    (stage, direction) == (Stage::Fragment, Direction::Input) && needs_flat(&b.types, ty),
                ),
                (Decoration::Patch, matches!(builtin, TessLevelOuter | TessLevelInner)),
                (Decoration::Volatile, changes),
            ];
            let marks = marks.into_iter().filter(|it| it.1).map(|it| (it.0, None));
            b.globals[variable.index()].decorations =
                marks.chain([(Decoration::BuiltIn, Some(builtin as u32))]).collect();
            variable
        })
    }

    /// Numbered clip and cull distances pack in the order of their numbers: where this one starts, and how many there are.
    fn packing(&self, types: &Types, leaf: &Leaf, system: &System) -> (u32, u32) {
        let size = |ty: Ty| {
            types.lanes(ty).map_or_else(
                || {
                    types.part_count(ty).unwrap_or(1)
                        * if let Shape::Array(element, _) = types.get(ty) {
                            types.part_count(element).unwrap_or(1)
                        } else {
                            1
                        }
                },
                |lanes| lanes.1,
            )
        };
        let mut sizes = std::collections::BTreeMap::new();
        for other in self.varyings.leaves.iter().filter(|it| it.direction == leaf.direction) {
            for same in other.systems.iter().filter(|it| it.builtin == system.builtin) {
                let known = sizes.entry(same.semantic.index.unwrap_or(0)).or_insert(0);
                *known = size(other.ty).max(*known);
            }
        }
        (sizes.range(..system.semantic.index.unwrap_or(0)).map(|it| it.1).sum(), sizes.values().sum())
    }

    fn has_vertices(&self, leaf: &Leaf, system: &System) -> Option<u32> {
        leaf.root.vertices.filter(|_| {
            system.value.is_per_vertex() || self.varyings.stage == Stage::Mesh && leaf.direction == Direction::Output
        })
    }

    pub(super) fn system_variable(&mut self, b: &mut Builder, leaf: &Leaf, system: &System) -> GlobalId {
        let element = b.types.vector(system.value.scalar, system.value.components);
        let length =
            system.value.array.map(|length| if length == 0 { self.packing(&b.types, leaf, system).1 } else { length });
        let ty = length
            .into_iter()
            .chain(self.has_vertices(leaf, system))
            .fold(element, |element, count| b.types.array(element, count));
        let variable = self.builtin(b, system.builtin, leaf.direction, ty);
        let decorations = &mut b.globals[variable.index()].decorations;
        decorations.extend(
            self.qualifiers(leaf, false, false).into_iter().filter(|it| !decorations.contains(it)).collect::<Vec<_>>(),
        );
        variable
    }

    /// The address of the system value for one vertex, and where in it the leaf starts.
    pub(super) fn system_address(
        &mut self,
        b: &mut Builder,
        leaf: &Leaf,
        system: &System,
        indices: &[Value],
    ) -> (Value, u32) {
        let variable = self.system_variable(b, leaf, system);
        let whole = b.global(variable);
        let address = self.has_vertices(leaf, system).map_or(whole, |_| b.access(whole, indices[0]));
        (address, if system.value.array == Some(0) { self.packing(&b.types, leaf, system).0 } else { 0 })
    }

    pub(super) fn require_input(&mut self, builtin: BuiltIn, span: Span) {
        let stage = self.varyings.stage;
        if !semantics::has_input(builtin, stage) {
            let message = format!("{} can't read the builtin `{builtin:?}`", stage.a_shader());
            self.reports.push(wrong_stage(span, message, Stage::all().filter(|&it| semantics::has_input(builtin, it))));
        }
    }

    pub(super) fn read_builtin(&mut self, b: &mut Builder, builtin: BuiltIn, ty: Ty) -> Value {
        let own = semantics::by_builtin(builtin)
            .filter(|it| it.array.is_none())
            .map_or(ty, |it| b.types.vector(it.scalar, it.components));
        let variable = self.builtin(b, builtin, Direction::Input, own);
        let address = b.global(variable);
        let value = b.load(address);
        if b[value].ty == ty { value } else { b.compose(ty, &[value]) }
    }

    pub(super) fn read_system(&mut self, b: &mut Builder, leaf: &Leaf, system: &System, indices: &[Value]) -> Value {
        let (address, start) = self.system_address(b, leaf, system, indices);
        let mut value = b.load(address);
        if let Some(base) = system.value.base {
            let base = self.read_builtin(b, base, b[value].ty);
            value = b.binary(BinaryOp::Sub, value, base);
        }
        if system.builtin == BuiltIn::FragCoord && self.target.inverts_w {
            let (one, w, index) =
                (b.constant(Constant::from_float(Scalar::F32, 1.0)), b.extract_at(value, 3), b.uint(3));
            let inverse = b.binary(BinaryOp::Div, one, w);
            value = b.insert(value, index, inverse);
        }
        if system.value.array.is_none() {
            return b.convert(value, leaf.ty);
        }
        let mut scalars = Vec::new();
        b.scalars(value, &mut scalars);
        b.compose(leaf.ty, &scalars[start as usize..])
    }

    pub(super) fn write_system(
        &mut self,
        b: &mut Builder,
        leaf: &Leaf,
        system: &System,
        indices: &[Value],
        mut value: Value,
    ) {
        let (address, start) = self.system_address(b, leaf, system, indices);
        if system.value.array.is_some() {
            let mut scalars = Vec::new();
            b.scalars(value, &mut scalars);
            for (index, scalar) in (start..).zip(scalars) {
                let (element, scalar) =
                    (b.access_at(address, index), b.convert(scalar, Ty::scalar(system.value.scalar)));
                b.store(element, scalar);
            }
            return;
        }
        value = b.convert(value, b.types.pointee(b[address].ty));
        if self.flips(system) {
            let (y, index) = (b.extract_at(value, 1), b.uint(1));
            let flipped = b.unary(UnaryOp::Negate, y);
            value = b.insert(value, index, flipped);
        }
        b.store(address, value);
    }

    pub(super) fn flips(&self, system: &System) -> bool {
        system.builtin == BuiltIn::Position && self.target.inverts_y
    }
}
