//! What can be kept in variables, copied, and pointed to.

use spirv::{Scope, StorageClass};

use super::code::Judge;
use super::{Checked, refuse, stages, unsupported};
use crate::diagnostics::{Code, Report};
use crate::ir::{GlobalId, Holds, Instruction, Op, Program, Shape, Ty, Value};
use crate::lang::Stage;
use crate::layout::{Copying, Place, check_place};
use crate::limits;
use crate::source::Span;

/// Refuses an instruction that would copy a ray query, a string, a pointer to shared memory or an array without a size.
pub fn check_copy(program: &Program, value: Value) -> Checked {
    let Instruction { op, ref args, span, .. } = program[value];
    if !matches!(op, Op::Load | Op::Store | Op::Select | Op::Construct | Op::Pointee) {
        return Ok(());
    }
    let mut copied = args.iter().map(|&arg| program.held_type(arg));
    match copied.find(|&ty| program.types.holds(ty).intersects(Holds::OBJECT | Holds::UNSIZED)) {
        Some(ty) => {
            refuse(Code::Origin, span, format!("a `{}` can't be copied, or chosen at run time", program.types.show(ty)))
        }
        None => Ok(()),
    }
}

/// SPIR-V has none, so it is emitted as an empty struct.
fn is_empty_array(program: &Program, address: Value) -> bool {
    let ty = program.held_type(address);
    program.is_address(address)
        && matches!(program.types.get(ty), Shape::Array(..))
        && program.types.holds(ty).is_empty()
}

impl Judge<'_> {
    pub(super) fn check_memory(&mut self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { op, ty, ref args, span, .. } = program[value];
        let is_unsized = |ty| program.types.holds(ty).contains(Holds::UNSIZED);
        match op {
            Op::Spirv(_) | Op::Call(_) | Op::Extract | Op::Insert
                if args.iter().any(|&it| is_unsized(program[it].ty)) =>
            {
                refuse(Code::Origin, span, "a value that holds an array without a size can't be passed whole")
            }
            Op::Spirv(_) if args.iter().any(|&it| is_empty_array(program, it)) => {
                refuse(Code::Origin, span, "this can't be done on an array that has no elements")
            }
            Op::Offset
                if let Shape::Pointer(pointee, _) = program.types.get(ty)
                    && is_unsized(pointee) =>
            {
                let message = format!(
                    "`{}` ends in an array without a size, so a pointer can't step over it",
                    program.types.show(pointee)
                );
                refuse(Code::Origin, span, message)
            }
            Op::Variable if is_unsized(program.pointee_of(value)) => {
                let message = "an array without a size can only end a storage buffer, not be in a variable";
                refuse(Code::Placement, span, message)
            }
            Op::Load | Op::Store => self.check_access(value),
            Op::MarkedLoad(marks) | Op::MarkedStore(marks) => {
                let is_for_group = marks.scope == Some(Scope::Workgroup);
                self.subject.require_feature(is_for_group.then_some(stages::GROUP_COHERENCE), span)?;
                self.check_size(args[0], span)
            }
            Op::AddressOf => self.check_address_of(value),
            Op::ArrayLength => self.check_array_length(args[0], span),
            _ => self.check_first_copy(value),
        }
    }

    fn check_first_copy(&mut self, value: Value) -> Checked {
        let verdict = check_copy(self.program, value);
        if verdict.is_err() && std::mem::replace(&mut self.has_refused_a_copy, true) { Ok(()) } else { verdict }
    }

    fn check_access(&mut self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { op, ty, ref args, span, .. } = program[value];
        let is_mesh_output =
            |global: GlobalId| self.subject.stage() == Stage::Mesh && program[global].class == StorageClass::Output;
        match program[program.root_of(args[0])].op {
            Op::Global(global) if op == Op::Load && is_mesh_output(global) => {
                refuse(Code::Stage, span, "a mesh shader can't read its outputs; keep the value in a variable")
            }
            Op::Texel => refuse(Code::Origin, span, "only an atomic operation can use a texel by reference"),
            Op::Contents if program.types.holds(ty).contains(Holds::HANDLE) => {
                unsupported(span, "a resource inside a block that is itself chosen at run time")
            }
            _ if check_copy(program, value).is_err() => self.check_first_copy(value),
            _ => self.check_size(args[0], span),
        }
    }

    /// A value that is laid out may have to be copied part by part.
    fn check_size(&self, address: Value, span: Span) -> Checked {
        let types = &self.program.types;
        let ty = self.program.pointee_of(address);
        if types.piece_count(ty) <= limits::EXPANDED_ELEMENTS {
            return Ok(());
        }
        let layout = self.subject.layouts.at(self.program, address);
        if layout.is_none_or(|layout| layout.copying(types, ty, self.subject.target.version) == Copying::Logical) {
            return Ok(());
        }
        let what = "this array's length is not fixed, or is too great to copy it element by element";
        Err(Report::limit(span, what, limits::EXPANDED_ELEMENTS).into())
    }

    fn check_address_of(&self, pointer: Value) -> Checked {
        let program = self.program;
        let Instruction { ty, ref args, span, .. } = program[pointer];
        if program[program.root_of(args[0])].op != Op::Pointee {
            let message = "only device memory has an address that can be kept; \
                a pointer to anything else must be used where it is taken";
            return refuse(Code::Origin, span, message);
        }
        if program.is_inside_nothing(args[0]) {
            return refuse(Code::Bounds, span, "this is in an array of no elements, so it has no address");
        }
        if self.keeps_layout(args[0], ty) {
            return Ok(());
        }
        let message = format!("this isn't laid out in memory as a `{}` would read it", program.types.show(ty));
        let mut report = Report::new(Code::Origin, span, message);
        report.note("keep a pointer to the struct around it");
        Err(report.into())
    }

    /// Whether a `pointer` to the place finds its parts where they are.
    fn keeps_layout(&self, address: Value, pointer: Ty) -> bool {
        let program = self.program;
        let types = &program.types;
        let layouts = self.subject.layouts;
        let Some((actual, assumed)) = layouts.at(program, address).zip(layouts.behind(types, pointer)) else {
            return true;
        };
        let pointee = program.pointee_of(address);
        let is_row =
            program[address].op == Op::Access && types.is_native_matrix(program.pointee_of(program[address].args[0]));
        let [found, expected] = [actual, assumed].map(|layout| layouts.measure(types, pointee, layout));
        let has_same_parts = found.stride == expected.stride && found.offsets == expected.offsets;
        (actual.row_major || !is_row)
            && (actual.row_major == assumed.row_major || !types.has_native_matrix(pointee))
            && (has_same_parts || types.lanes(pointee).is_some())
    }

    fn check_array_length(&self, array: Value, span: Span) -> Checked {
        let program = self.program;
        let is_in_buffer = program[program.root_of(array)].op == Op::Contents;
        if is_in_buffer && !program.types.holds(program.pointee_of(array)).contains(Holds::HANDLE) {
            return Ok(());
        }
        refuse(Code::Origin, span, "only an array that ends a storage buffer has a length to ask for")
    }

    /// Checks what each device pointer in the type points to, and what the pointers there do.
    pub(super) fn check_pointers_in(&mut self, ty: Ty, span: Span) -> Checked {
        let types = &self.program.types;
        if !types.holds(ty).contains(Holds::POINTER) || !self.checked_types.insert(ty) {
            return Ok(());
        }
        match types.get(ty) {
            Shape::Pointer(pointee, _) => {
                let layouts = self.subject.layouts;
                let name = types.show(ty);
                check_place(types, layouts, (&name, span), pointee, Place::Pointee, layouts.behind(types, ty))?;
                self.check_pointers_in(pointee, span)
            }
            Shape::Array(element, _) => self.check_pointers_in(element, span),
            _ => types.fields(ty).iter().try_for_each(|field| self.check_pointers_in(field.ty, span)),
        }
    }

    pub(super) fn check_global(&mut self, id: GlobalId, span: Span) -> Checked {
        let global = &self.program[id];
        match global.class {
            StorageClass::Input | StorageClass::Output if self.checked_varyings.insert(id) => {
                self.check_varying(id, span)?
            }
            StorageClass::TaskPayloadWorkgroupEXT
            | StorageClass::HitAttributeKHR
            | StorageClass::IncomingRayPayloadKHR
            | StorageClass::IncomingCallableDataKHR => self.check_single(id, span)?,
            _ => {}
        }
        // A variable that an instruction asks for has no declaration at which this was checked.
        let types = &self.program.types;
        if global.class != StorageClass::Private && types.holds(global.field.ty).contains(Holds::COOPERATIVE) {
            check_place(types, self.subject.layouts, ("payload", span), global.field.ty, Place::Payload, None)?;
        }
        self.subject.require_feature(stages::of_class(global.class), span)?;
        self.check_pointers_in(global.field.ty, span)
    }

    fn check_varying(&mut self, id: GlobalId, span: Span) -> Checked {
        let types = &self.program.types;
        if types.scalar_of(types.innermost(self.program[id].field.ty)).is_some_and(|scalar| scalar.bits() == 8) {
            return refuse(Code::Placement, span, "Vulkan has no 8-bit inputs or outputs");
        }
        self.check_varying_capabilities(&self.program[id], span)
    }

    fn check_single(&mut self, id: GlobalId, span: Span) -> Checked {
        match self.singles.iter().find(|&&other| self.program[other].class == self.program[id].class) {
            Some(&other) if other != id => {
                return refuse(
                    Code::Stage,
                    span,
                    "an entry point can use only one type for its payload or its attributes",
                );
            }
            Some(_) => {}
            None => self.singles.push(id),
        }
        Ok(())
    }
}
