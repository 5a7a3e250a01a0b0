//! What each kind of parameter is given, by its stage and its modifiers.

use spirv::StorageClass;

use super::{Callee, Delayed, Wrapper};
use crate::interface::leaves::Root;
use crate::ir::{Field, Op, Parameter, Role, Shape, Value};
use crate::lang::semantics::Direction::{Input, Output};
use crate::lang::{Flags, Semantic, Stage};
use crate::layout::Place;

/// Two system values of a ray's stages only label what a parameter is anyway.
fn names_a_builtin(semantic: &Semantic) -> bool {
    semantic.is_system() && !semantic.is("SV_RayPayload") && !semantic.is("SV_IntersectionAttributes")
}

impl Wrapper<'_> {
    /// The address of the parameter's value.
    pub(super) fn argument(&mut self, param: &Parameter, callee: Callee, outputs: &mut Vec<Delayed>) -> Value {
        let field = &param.field;
        let given = match param.role {
            Role::Uniform(index) => {
                Some(self.b.uniform(self.entry.uniforms.expect("lowering binds the uniforms"), index))
            }
            Role::InputPatch | Role::OutputPatch => self.patch(field, param.role),
            Role::Stream(vertex) => self.stream(field, &Field { ty: vertex, ..field.clone() }),
            Role::Varying => Some(self.varying_argument(field, callee, outputs)),
        };
        given.map(|address| self.writable(param, address)).unwrap_or_else(|| {
            let stage = self.entry.stage;
            self.refuse(
                field,
                format!("`{}` doesn't fit this {stage} shader's other parameters and results", field.name),
            )
        })
    }

    /// What comes from outside can't be written, so a `__ref` to it refers to a copy.
    fn writable(&mut self, param: &Parameter, address: Value) -> Value {
        let flags = param.field.notes.flags;
        let is_given = matches!(param.role, Role::Uniform(_) | Role::Varying)
            && !flags.intersects(Flags::OUT | Flags::MESH_OUTPUT | Flags::PAYLOAD);
        if !is_given || !flags.contains(Flags::REF) {
            return address;
        }
        let copy = self.b.variable(param.field.ty);
        self.b.copy(address, copy);
        copy
    }

    fn patch(&mut self, field: &Field, role: Role) -> Option<Value> {
        let shared = if role == Role::InputPatch { self.input_patch } else { self.output_patch };
        match (role, self.entry.stage) {
            (_, Stage::Hull) if shared.is_some_and(|known| self.b.pointee_of(known) == field.ty) => shared,
            (Role::InputPatch, Stage::Hull | Stage::Geometry) | (Role::OutputPatch, Stage::Domain)
                if self.input_patch.is_none() =>
            {
                self.input_patch = Some(self.arrayed(field, Input, Root::default()));
                self.input_patch
            }
            _ => None,
        }
    }

    fn stream(&mut self, field: &Field, vertex: &Field) -> Option<Value> {
        if self.entry.stage != Stage::Geometry || self.varyings.stream.is_some() {
            return None;
        }
        self.varyings.stream = Some(self.varying(vertex, Output, Root::default()));
        Some(self.b.variable(field.ty))
    }

    fn varying_argument(&mut self, field: &Field, callee: Callee, outputs: &mut Vec<Delayed>) -> Value {
        let flags = field.notes.flags;
        let is_array = matches!(self.b.types.get(field.ty), Shape::Array(..));
        let is_bare_input =
            !flags.contains(Flags::OUT) && field.notes.semantics.is_empty() && !self.b.types.is_struct(field.ty);
        match self.entry.stage {
            Stage::Geometry if flags.intersects(Flags::PRIMITIVE) || is_bare_input => self.primitive(field),
            Stage::Fragment if flags.contains(Flags::PERVERTEX) && is_array => {
                self.arrayed(field, Input, Root::default())
            }
            Stage::Mesh if flags.intersects(Flags::MESH_OUTPUT) => self.mesh_output(field),
            Stage::Mesh if flags.contains(Flags::PAYLOAD) => {
                self.stage_variable(field, StorageClass::TaskPayloadWorkgroupEXT)
            }
            stage if flags.intersects(Flags::MESH_OUTPUT | Flags::PRIMITIVE) => {
                self.refuse(field, format!("the modifier of `{}` doesn't apply in {}", field.name, stage.a_shader()))
            }
            stage if stage.traces_rays() && !field.notes.semantics.iter().any(names_a_builtin) => self.ray_data(field),
            _ if flags.contains(Flags::OUT) => self.output_argument(field, callee, outputs),
            stage => self.varying(field, Input, Root { patch: stage == Stage::Domain, ..Root::default() }),
        }
    }

    fn output_argument(&mut self, field: &Field, callee: Callee, outputs: &mut Vec<Delayed>) -> Value {
        let variable = self.b.variable(field.ty);
        if field.notes.flags.contains(Flags::IN) {
            let input = self.varying(field, Input, Root::default());
            self.b.copy(input, variable);
        }
        outputs.push(Delayed { variable, output: self.output(field, callee) });
        variable
    }

    /// A geometry shader's input.
    pub(super) fn primitive(&mut self, field: &Field) -> Value {
        self.primitive_in(field, Root::default())
    }

    pub(super) fn primitive_in(&mut self, field: &Field, root: Root) -> Value {
        let address = self.arrayed(field, Input, root);
        let wanted = self.modes.primitive_vertices();
        if let Some((count, wanted)) = self.length_of(address).zip(wanted).filter(|(count, wanted)| count != wanted) {
            let name = &field.name;
            let message = format!(
                "this primitive has {wanted} vertices, so the array `{name}` must have {wanted} elements, not {count}"
            );
            self.refuse(field, message);
        }
        address
    }

    fn stage_variable(&mut self, field: &Field, class: StorageClass) -> Value {
        self.is_allowed(field, Place::Payload);
        let address = self.b.types.address(field.ty);
        self.b.emit(Op::StageVariable(class), address, &[])
    }

    fn ray_data(&mut self, field: &Field) -> Value {
        let stage = self.entry.stage;
        let is_payload = field.notes.flags.contains(Flags::OUT);
        let refusal = |taken| format!("{} can't take `{}`: it takes {taken}", stage.a_shader(), field.name);
        let class = match stage {
            Stage::RayGeneration | Stage::Intersection => {
                return self.refuse(field, refusal("only uniforms and system values"));
            }
            Stage::AnyHit | Stage::ClosestHit if !is_payload => StorageClass::HitAttributeKHR,
            _ if !is_payload => return self.refuse(field, refusal("only `inout` payloads")),
            Stage::Callable => return self.payload(field, StorageClass::IncomingCallableDataKHR),
            _ => return self.payload(field, StorageClass::IncomingRayPayloadKHR),
        };
        self.stage_variable(field, class)
    }

    /// Vulkan has one incoming payload, so several parameters are the fields of one, as in slangc.
    fn payload(&mut self, field: &Field, class: StorageClass) -> Value {
        let is_payload = |it: &&Parameter| {
            let notes = &it.field.notes;
            it.role == Role::Varying && notes.flags.contains(Flags::OUT) && !notes.semantics.iter().any(names_a_builtin)
        };
        let all: Vec<_> = self.entry.main.params.iter().filter(is_payload).map(|it| &it.field).collect();
        let Some(index) = all.iter().position(|&it| std::ptr::eq(it, field)).filter(|_| all.len() > 1) else {
            return self.stage_variable(field, class);
        };
        let whole = self.payloads.unwrap_or_else(|| {
            let ty = self.b.types.add_struct("Payloads", all.into_iter().cloned().collect());
            self.stage_variable(&Field { ty, name: String::new(), ..field.clone() }, class)
        });
        self.payloads = Some(whole);
        self.b.access_at(whole, index as u32)
    }
}
