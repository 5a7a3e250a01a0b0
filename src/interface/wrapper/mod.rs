//! Generates the function that Vulkan calls: it sets the statics, reads the inputs, calls the user's function, and
//! writes the outputs.

mod mesh;
mod parameters;
mod statics;
mod vertex_arrays;

use spirv::{BuiltIn, ExecutionMode as Mode, MemorySemantics, Scope};

use super::flatten::Flattener;
use super::leaves::{Root, Varyings};
use crate::diagnostics::{Code, Reports};
use crate::ir::*;
use crate::lang::semantics::Direction;
use crate::lang::{BinaryOp, Stage};
use crate::layout::{Layouts, Place, check_place};

pub struct Wrapped {
    pub function: FunctionId,
    pub varyings: Varyings,
    pub modes: Modes,
}

struct Wrapper<'w> {
    b: &'w mut Builder,
    layouts: &'w Layouts,
    entry: &'w Entry,
    reports: &'w mut Reports,
    varyings: Varyings,
    modes: Modes,
    /// What the control-point function and the patch function of a hull shader share.
    input_patch: Option<Value>,
    output_patch: Option<Value>,
    /// The one variable for several payload parameters.
    payloads: Option<Value>,
    has_indices: bool,
}

/// An output that the code keeps in a variable, and that is written when it is done.
struct Delayed {
    variable: Value,
    output: Value,
}

/// Which of a hull shader's two functions is called. Other stages have only the first.
#[derive(Clone, Copy, PartialEq)]
enum Callee {
    Main,
    PatchConstants,
}

pub fn generate(b: &mut Builder, layouts: &Layouts, entry: &Entry, reports: &mut Reports) -> Wrapped {
    let mut wrapper = Wrapper {
        b,
        layouts,
        entry,
        reports,
        varyings: Varyings {
            stage: entry.stage,
            leaves: Vec::new(),
            trees: Vec::new(),
            stream: None,
            in_place: Vec::new(),
        },
        modes: entry.modes.clone(),
        input_patch: None,
        output_patch: None,
        payloads: None,
        has_indices: false,
    };
    let body = wrapper.body();
    let Wrapper { varyings, modes, .. } = wrapper;
    let name = entry.name.clone();
    let function = Function { name, span: entry.span, params: Vec::new(), result: Ty::VOID, body, inline: None };
    Wrapped { function: b.add_function(function), varyings, modes }
}

impl Wrapper<'_> {
    fn body(&mut self) -> Block {
        self.b.span = self.entry.span;
        let outer = self.b.open();
        let outputs = self.file_scope();
        self.call(&self.entry.main, Callee::Main);
        if self.entry.stage == Stage::Mesh {
            self.check_mesh_outputs();
        }
        if let Some(signature) = &self.entry.patch_constants {
            self.patch_constants(signature);
        }
        self.write_out(outputs);
        self.b.terminate(End::Return(None));
        self.b.close(outer)
    }

    fn call(&mut self, signature: &Signature, callee: Callee) {
        let mut arguments = Vec::new();
        let mut outputs = Vec::new();
        for (index, param) in signature.params.iter().enumerate() {
            self.b.span = param.field.span;
            let address = self.argument(param, callee, &mut outputs);
            let is_by_address = self.b.is_address(self.b[signature.function].params[index]);
            arguments.push(if is_by_address { address } else { self.b.load(address) });
        }
        self.b.span = self.entry.span;
        let result = self.b.emit(Op::Call(signature.function), signature.result.ty, &arguments);
        self.b[signature.function].inline = Some(true);
        self.write_out(outputs);
        if signature.result.ty != Ty::VOID {
            let output = self.output(&signature.result, callee);
            self.b.store(output, result);
        }
    }

    fn write_out(&mut self, outputs: Vec<Delayed>) {
        outputs.into_iter().for_each(|delayed| self.b.copy(delayed.variable, delayed.output));
    }

    /// Runs once for the patch, when every control point is written.
    fn patch_constants(&mut self, signature: &Signature) {
        let operands = [Scope::Workgroup as u32, Scope::Invocation as u32, MemorySemantics::empty().bits()];
        let operands = operands.map(|word| self.b.uint(word));
        self.b.spirv(spirv::Op::ControlBarrier, Ty::VOID, &operands);
        let own = self.invocation();
        let first = self.b.uint(0);
        let is_first = self.b.binary(BinaryOp::Eq, own, first);

        let merge = self.b.join(&[]);
        let outer = self.b.open();
        self.call(signature, Callee::PatchConstants);
        self.b.jump(merge.label, &[]);
        let arms = vec![self.b.close(outer), self.b.arm(merge.label, |_| Values::new())];
        self.b.region(RegionKind::If(is_first), arms, merge);
    }

    fn invocation(&mut self) -> Value {
        let address = self.b.types.address(Ty::UINT);
        let builtin = self.b.emit(Op::Builtin(BuiltIn::InvocationId), address, &[]);
        self.b.load(builtin)
    }

    /// Gives an address of the right type, so that the wrapper can go on.
    fn refuse(&mut self, field: &Field, message: String) -> Value {
        self.reports.add(Code::EntryPoint, field.span, message);
        self.b.variable(field.ty)
    }

    /// Reports why not, if it isn't.
    fn is_allowed(&mut self, field: &Field, place: Place) -> bool {
        let verdict = check_place(&self.b.types, self.layouts, (&field.name, field.span), field.ty, place, None);
        verdict.map_err(|report| self.reports.push(*report)).is_ok()
    }

    /// The address through which the whole of `field` is read or written.
    fn varying(&mut self, field: &Field, direction: Direction, root: Root) -> Value {
        if !self.is_allowed(field, Place::Varying) {
            return self.b.variable(field.ty);
        }
        let flattener = Flattener {
            types: &self.b.types,
            varyings: &mut self.varyings,
            reports: self.reports,
            rules: self.entry.rules,
            layouts: self.layouts,
            direction,
            root,
            captured_at: None,
        };
        let tree = flattener.add(field);
        let ty = root.vertices.map_or(field.ty, |count| self.b.types.array(field.ty, count));
        let address = self.b.types.address(ty);
        self.b.emit(Op::Varying(direction, tree), address, &[])
    }

    /// A parameter with an element for each vertex or primitive.
    fn arrayed(&mut self, field: &Field, direction: Direction, root: Root) -> Value {
        let Shape::Array(element, Length::Fixed(count @ 1..)) = self.b.types.get(field.ty) else {
            let name = &field.name;
            let message =
                format!("`{name}` must be an array of fixed length, with an element for each vertex or primitive");
            return self.refuse(field, message);
        };
        if !self.is_allowed(field, Place::Varying) {
            return self.b.variable(field.ty);
        }
        self.varying(&Field { ty: element, ..field.clone() }, direction, Root { vertices: Some(count), ..root })
    }

    /// The length of what `arrayed` gave, unless that was refused.
    fn length_of(&self, array: Value) -> Option<u32> {
        self.b.types.part_count(self.b.pointee_of(array)).filter(|_| self.b[array].op != Op::Variable)
    }

    /// A hull shader's invocation writes its own point of the patch.
    fn output(&mut self, field: &Field, callee: Callee) -> Value {
        let patch = callee == Callee::PatchConstants;
        if self.entry.stage != Stage::Hull || patch {
            return self.varying(field, Direction::Output, Root { patch, ..Root::default() });
        }
        let count = self.modes.operand(Mode::OutputVertices).unwrap_or(1);
        let all = Field { ty: self.b.types.array(field.ty, count), ..field.clone() };
        let points = self.arrayed(&all, Direction::Output, Root::default());
        let own = self.invocation();
        self.output_patch = Some(points);
        self.b.access(points, own)
    }
}
