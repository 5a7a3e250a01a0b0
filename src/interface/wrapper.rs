//! Generates the function that Vulkan calls: it sets the statics, reads the inputs, calls the user's function, and
//! writes the outputs.

use rustc_hash::FxHashSet;
use spirv::{BuiltIn, Decoration, ExecutionMode as Mode, MemorySemantics, Scope, StorageClass};

use super::leaves::{Root, Varyings};
use crate::diagnostics::{Code, Reports};
use crate::ir::*;
use crate::lang::semantics::Direction::{self, Input, Output};
use crate::lang::{BinaryOp, Flags, Stage};
use crate::layout::{Layouts, Place, check_place};
use crate::passes;

struct Wrapper<'w> {
    b: &'w mut Builder,
    layouts: &'w Layouts,
    entry: &'w Entry,
    varyings: &'w mut Varyings,
    reports: &'w mut Reports,
    /// What the control-point function and the patch function of a hull shader share.
    input_patch: Option<Value>,
    output_patch: Option<Value>,
    has_payload: bool,
    has_indices: bool,
}

pub fn generate(
    b: &mut Builder,
    layouts: &Layouts,
    entry: &Entry,
    varyings: &mut Varyings,
    reports: &mut Reports,
) -> FunctionId {
    b.reuse = false;
    b.span = entry.span;
    let outer = b.open();
    let mut wrapper = Wrapper {
        b,
        layouts,
        entry,
        varyings,
        reports,
        input_patch: None,
        output_patch: None,
        has_payload: false,
        has_indices: false,
    };
    let copies = wrapper.file_scope();
    wrapper.call(&entry.main, false);
    if let Some(patch_constants) = &entry.patch_constants {
        wrapper.patch_constants(patch_constants);
    }
    wrapper.copy_out(copies);
    b.terminate(End::Return(None));
    let body = b.close(outer);
    b.functions.push(Function {
        name: entry.name.clone(),
        span: entry.span,
        params: Vec::new(),
        result: Ty::VOID,
        body,
        inline: None,
    });
    FunctionId(b.functions.len() as u32 - 1)
}

impl Wrapper<'_> {
    fn is_allowed(&mut self, field: &Field, place: Place) -> bool {
        check_place(&self.b.types, self.layouts, (&field.name, field.span), field.ty, place, None)
            .map_err(|report| self.reports.push(*report))
            .is_ok()
    }

    fn refuse(&mut self, field: &Field, message: String) -> Value {
        self.reports.add(Code::EntryPoint, field.span, message);
        self.b.variable(field.ty)
    }

    fn varying(&mut self, field: &Field, direction: Direction, root: Root) -> Value {
        match self.is_allowed(field, Place::Varying) {
            true => self.varyings.add(self.b, field, direction, root, self.reports),
            false => self.b.variable(field.ty),
        }
    }

    /// A parameter with an element for each vertex or primitive.
    fn arrayed(&mut self, field: &Field, direction: Direction, root: Root) -> (Value, u32) {
        match self.b.types.get(field.ty) {
            Shape::Array(element, Length::Fixed(count @ 1..)) if self.is_allowed(field, Place::Varying) => (
                self.varying(
                    &Field { ty: element, ..field.clone() },
                    direction,
                    Root { vertices: Some(count), ..root },
                ),
                count,
            ),
            Shape::Array(_, Length::Fixed(1..)) => (self.b.variable(field.ty), 1),
            _ => (
                self.refuse(
                    field,
                    format!(
                        "`{}` must be an array of fixed length, with an element for each vertex or primitive",
                        field.name
                    ),
                ),
                1,
            ),
        }
    }

    /// Sets up the statics that the entry point reaches. Gives the outputs among them, to copy at the end.
    fn file_scope(&mut self) -> Vec<(Value, Value)> {
        let roots: Vec<_> = [Some(&self.entry.main), self.entry.patch_constants.as_ref()]
            .into_iter()
            .flatten()
            .map(|it| it.function)
            .collect();
        let mut globals = passes::reachable(self.b, &roots).1;
        // The only builtins among these ask for sample shading, and the other stage of a program may see them too.
        let is_builtin = |id: &GlobalId| self.b.globals[id.index()].field.name.starts_with("gl_");
        let suits_stage = |id: &&GlobalId| self.entry.stage == Stage::Fragment || !is_builtin(id);
        let unused = self.entry.file_varyings.iter().filter(suits_stage).filter(|it| !globals.contains(it));
        globals.extend(unused.collect::<Vec<_>>());
        let is_input = |global: &Global| global.field.notes.flags.contains(Flags::IN);
        globals.sort_by_key(|it| (!is_input(&self.b.globals[it.index()]), self.b.globals[it.index()].rank));
        let (mut copies, mut initializers) = (Vec::new(), Vec::new());
        for id in globals {
            let (global, address) = (self.b.globals[id.index()].clone(), self.b.global(id));
            let root =
                Root { hidden: global.private_to.is_some_and(|file| file != self.entry.file), ..Root::default() };
            if global.field.notes.flags.contains(Flags::OUT) {
                copies.push((address, self.varying(&global.field, Output, root)));
            }
            if is_input(&global) {
                let input =
                    if self.entry.stage == Stage::Geometry && global.field.notes.flags.intersects(Flags::PRIMITIVE) {
                        self.primitive(&global.field)
                    } else {
                        self.varying(&global.field, Input, root)
                    };
                self.copy_out(vec![(input, address)]);
            } else if let Some(initializer) = global.initializer {
                initializers.push(initializer);
            } else if global.class == StorageClass::Private
                && !global.field.notes.flags.contains(Flags::OUT)
                && self.b.types.scalar_of(global.field.ty).is_some()
            {
                let zero = self.b.zero(global.field.ty);
                self.b.store(address, zero);
            }
        }
        self.initialize(&initializers);
        copies
    }

    /// In the given order, except that a static is set before any that reads it.
    fn initialize(&mut self, initializers: &[FunctionId]) {
        let wanted: FxHashSet<_> = initializers.iter().copied().collect();
        // The last root is visited first.
        let roots: Vec<_> = initializers.iter().rev().copied().collect();
        for function in passes::reachable(self.b, &roots).0.into_iter().filter(|it| wanted.contains(it)) {
            self.b.emit(Op::Call(function), Ty::VOID, &[]);
        }
    }

    fn copy_out(&mut self, copies: Vec<(Value, Value)>) {
        for (from, to) in copies {
            let value = self.b.load(from);
            self.b.store(to, value);
        }
    }

    fn call(&mut self, signature: &Signature, patch: bool) {
        let (mut arguments, mut copies) = (Vec::new(), Vec::new());
        for (index, param) in signature.params.iter().enumerate() {
            self.b.span = param.field.span;
            let address = self.argument(param, patch, &mut copies);
            let by_address = self.b.is_address(self.b.functions[signature.function.index()].params[index]);
            arguments.push(if by_address { address } else { self.b.load(address) });
        }
        self.b.span = self.entry.span;
        let result = self.b.emit(Op::Call(signature.function), signature.result.ty, &arguments);
        self.b.functions[signature.function.index()].inline = Some(true);
        self.copy_out(copies);
        if signature.result.ty != Ty::VOID {
            let output = self.output(&signature.result, patch);
            self.b.store(output, result);
        }
        if self.entry.stage == Stage::Mesh
            && ![Mode::OutputVertices, Mode::OutputPrimitivesEXT]
                .iter()
                .all(|&mode| self.varyings.modes.iter().any(|it| it.0 == mode))
        {
            self.reports.add(
                Code::EntryPoint,
                self.entry.span,
                "a mesh shader needs `out vertices` and `out indices` parameters",
            );
        }
    }

    fn invocation(&mut self) -> Value {
        let address = self.b.types.address(Ty::UINT);
        let builtin = self.b.emit(Op::Builtin(BuiltIn::InvocationId), address, &[]);
        self.b.load(builtin)
    }

    fn output(&mut self, field: &Field, patch: bool) -> Value {
        if self.entry.stage != Stage::Hull || patch {
            return self.varying(field, Output, Root { patch, ..Root::default() });
        }
        let count =
            self.entry.modes.iter().find(|mode| mode.0 == Mode::OutputVertices).and_then(|mode| mode.1).unwrap_or(1);
        let all = Field { ty: self.b.types.array(field.ty, count), ..field.clone() };
        let (points, own) = (self.arrayed(&all, Output, Root::default()).0, self.invocation());
        self.output_patch = Some(points);
        self.b.access(points, own)
    }

    /// The address of the parameter's value.
    fn argument(&mut self, param: &Parameter, patch: bool, copies: &mut Vec<(Value, Value)>) -> Value {
        let (field, flags, stage) = (&param.field, param.field.notes.flags, self.entry.stage);
        let same_type = |this: &Self, known: &Value| this.b.types.pointee(this.b[*known].ty) == field.ty;
        match (param.role, stage) {
            (Role::Uniform(index), _) => {
                self.b.uniform(self.entry.uniforms.expect("lowering binds the uniforms"), index)
            }
            (Role::InputPatch, Stage::Hull) if let Some(known) = self.input_patch.filter(|it| same_type(self, it)) => {
                known
            }
            (Role::OutputPatch, Stage::Hull)
                if let Some(known) = self.output_patch.filter(|it| same_type(self, it)) =>
            {
                known
            }
            (Role::InputPatch, Stage::Hull | Stage::Geometry) | (Role::OutputPatch, Stage::Domain)
                if self.input_patch.is_none() =>
            {
                self.input_patch = Some(self.arrayed(field, Input, Root::default()).0);
                self.input_patch.expect("it was just set")
            }
            (Role::Stream(vertex), Stage::Geometry) if self.varyings.stream.is_none() => {
                self.varyings.stream =
                    Some(self.varying(&Field { ty: vertex, ..field.clone() }, Output, Root::default()));
                self.b.variable(field.ty)
            }
            (Role::InputPatch | Role::OutputPatch | Role::Stream(_), _) => self.refuse(
                field,
                format!("`{}` doesn't fit this {stage} shader's other parameters and results", field.name),
            ),
            (_, Stage::Geometry)
                if flags.intersects(Flags::PRIMITIVE)
                    || !flags.contains(Flags::OUT)
                        && field.notes.semantics.is_empty()
                        && self.b.types.record(field.ty).is_none() =>
            {
                self.primitive(field)
            }
            (_, Stage::Fragment)
                if flags.contains(Flags::PERVERTEX) && matches!(self.b.types.get(field.ty), Shape::Array(..)) =>
            {
                self.arrayed(field, Input, Root::default()).0
            }
            (_, Stage::Mesh) if flags.intersects(Flags::MESH_OUTPUT) => self.mesh_output(field),
            (_, Stage::Mesh) if flags.contains(Flags::PAYLOAD) => {
                self.stage_variable(field, StorageClass::TaskPayloadWorkgroupEXT)
            }
            _ if flags.intersects(Flags::MESH_OUTPUT | Flags::PRIMITIVE) => {
                self.refuse(field, format!("the modifier of `{}` doesn't apply in {}", field.name, stage.a_shader()))
            }
            _ if stage.traces_rays()
                && !field
                    .notes
                    .semantics
                    .iter()
                    .any(|it| it.is_system() && !it.is("SV_RayPayload") && !it.is("SV_IntersectionAttributes")) =>
            {
                self.ray_data(field)
            }
            _ if !flags.contains(Flags::OUT) => {
                self.varying(field, Input, Root { patch: stage == Stage::Domain, ..Root::default() })
            }
            _ => {
                let local = self.b.variable(field.ty);
                if flags.contains(Flags::IN) {
                    let input = self.varying(field, Input, Root::default());
                    self.copy_out(vec![(input, local)]);
                }
                copies.push((local, self.output(field, patch)));
                local
            }
        }
    }

    fn primitive(&mut self, field: &Field) -> Value {
        let (address, count) = self.arrayed(field, Input, Root::default());
        let sizes = [
            (Mode::InputPoints, 1),
            (Mode::InputLines, 2),
            (Mode::Triangles, 3),
            (Mode::InputLinesAdjacency, 4),
            (Mode::InputTrianglesAdjacency, 6),
        ];
        let wanted = sizes
            .into_iter()
            .find(|row| self.entry.modes.iter().any(|mode| mode.0 == row.0))
            .map_or(count, |row| row.1);
        if count != wanted && matches!(self.b[address].op, Op::Varying(_)) {
            self.refuse(
                field,
                format!(
                    "this primitive has {wanted} vertices, so the array `{}` must have {wanted} elements, not {count}",
                    field.name
                ),
            );
        }
        address
    }

    fn mesh_output(&mut self, field: &Field) -> Value {
        let flags = field.notes.flags;
        let (address, count) = match self.b.types.get(field.ty) {
            Shape::Array(element, Length::Fixed(count @ 1..)) if flags.contains(Flags::INDICES) => {
                (self.indices(field, element), count)
            }
            _ => self.arrayed(
                field,
                Output,
                Root { per_primitive: flags.contains(Flags::PRIMITIVES), ..Root::default() },
            ),
        };
        let mode = if flags.contains(Flags::VERTICES) { Mode::OutputVertices } else { Mode::OutputPrimitivesEXT };
        if self.varyings.modes.iter().any(|it| it.0 == mode && it.1 != Some(count)) {
            self.refuse(field, format!("`{}` must be as long as the other array of this kind", field.name));
        }
        self.varyings.modes.push((mode, Some(count)));
        address
    }

    fn indices(&mut self, field: &Field, element: Ty) -> Value {
        let kinds = [
            (Mode::OutputPoints, BuiltIn::PrimitivePointIndicesEXT),
            (Mode::OutputLinesEXT, BuiltIn::PrimitiveLineIndicesEXT),
            (Mode::OutputTrianglesEXT, BuiltIn::PrimitiveTriangleIndicesEXT),
        ];
        let kind = kinds.iter().position(|kind| self.entry.modes.iter().any(|mode| mode.0 == kind.0)).unwrap_or(2);
        if !self
            .b
            .types
            .lanes(element)
            .is_some_and(|(scalar, count)| scalar.is_integer() && scalar.bits() == 32 && count as usize == kind + 1)
        {
            return self.refuse(field, format!("this topology's indices are `{}`", ["uint", "uint2", "uint3"][kind]));
        }
        if std::mem::replace(&mut self.has_indices, true) {
            return self.refuse(field, "a mesh shader has only one array of indices".into());
        }
        let global = self.b.add_global(Field::plain(&field.name, field.ty), StorageClass::Output);
        self.b.globals[global.index()].decorations.push((Decoration::BuiltIn, Some(kinds[kind].1 as u32)));
        self.b.global(global)
    }

    fn stage_variable(&mut self, field: &Field, class: StorageClass) -> Value {
        self.is_allowed(field, Place::Payload);
        let address = self.b.types.address(field.ty);
        self.b.emit(Op::StageVariable(class), address, &[])
    }

    fn ray_data(&mut self, field: &Field) -> Value {
        let (stage, writes) = (self.entry.stage, field.notes.flags.contains(Flags::OUT));
        let class = match stage {
            Stage::AnyHit | Stage::ClosestHit if !writes => StorageClass::HitAttributeKHR,
            _ if !writes || self.has_payload || stage <= Stage::Intersection => {
                let note = if stage <= Stage::Intersection {
                    "only uniforms and system values"
                } else {
                    "one `inout` payload"
                };
                return self
                    .refuse(field, format!("{} can't take `{}`: it takes {note}", stage.a_shader(), field.name));
            }
            Stage::Callable => StorageClass::IncomingCallableDataKHR,
            _ => StorageClass::IncomingRayPayloadKHR,
        };
        self.has_payload |= writes;
        self.stage_variable(field, class)
    }

    /// Runs once for the patch, when every control point is written.
    fn patch_constants(&mut self, signature: &Signature) {
        let operands = [Scope::Workgroup as u32, Scope::Invocation as u32, MemorySemantics::empty().bits()]
            .map(|word| self.b.uint(word));
        self.b.spirv(spirv::Op::ControlBarrier, Ty::VOID, &operands);
        let (own, zero, merge) = (self.invocation(), self.b.uint(0), self.b.join(&[]));
        let is_first = self.b.binary(BinaryOp::Eq, own, zero);
        let outer = self.b.open();
        self.call(signature, true);
        self.b.jump(merge.label, &[]);
        let arms = vec![self.b.close(outer), self.b.arm(merge.label, |_| Values::new())];
        self.b.region(RegionKind::If(is_first), arms, merge);
    }
}
