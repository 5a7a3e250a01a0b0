//! Judges each instruction of an entry point whose interface has its variables.

use rustc_hash::FxHashSet;
use spirv::{Capability, Decoration, Op as Opcode, StorageClass};

use super::{Checked, Findings, Site, Subject, refuse, stages, textures, unsupported};
use crate::diagnostics::Code;
use crate::interface::derivative_mode;
use crate::ir::{
    FunctionId, GlobalId, Holds, Instruction, Object, Op, Operand, Placement, Program, Region, ResourceId, Shape,
    Template, Ty, Value,
};
use crate::lang::{HitObjects, Stage};
use crate::source::Span;

pub struct Judge<'j> {
    pub subject: Subject<'j>,
    pub program: &'j Program,
    pub findings: Findings,
    pub push_constants: Option<ResourceId>,
    /// The variables of the storage classes that an entry point may have only one of.
    pub singles: Vec<GlobalId>,
    /// One mistake leaves many instructions that copy what can't be copied, or that need a capability.
    pub has_refused_a_copy: bool,
    pub refused_capabilities: Vec<Capability>,
    /// The types whose pointers have been checked, and the inputs and outputs that have.
    pub checked_types: FxHashSet<Ty>,
    pub checked_varyings: FxHashSet<GlobalId>,
    pub holds_descriptors: bool,
    /// Few programs have cooperative types, so the others aren't searched for them. A refusal ends the search.
    seeks_matrices: bool,
}

pub fn code(subject: Subject<'_>) -> Findings {
    let mut judge = Judge {
        subject,
        program: subject.program,
        findings: Findings::default(),
        push_constants: None,
        singles: Vec::new(),
        has_refused_a_copy: false,
        refused_capabilities: Vec::new(),
        checked_types: FxHashSet::default(),
        checked_varyings: FxHashSet::default(),
        holds_descriptors: false,
        seeks_matrices: subject.program.types.all().any(|shape| matches!(shape, Shape::Cooperative(_))),
    };
    judge.judge(None, Judge::check_stage_capability);
    subject.interface.functions.iter().for_each(|&function| judge.function(function));
    for &variable in &subject.interface.always_declared {
        judge.judge(None, |judge| judge.check_global(variable, subject.interface.entry.span));
    }
    judge.findings.with_routes(subject)
}

impl Judge<'_> {
    fn judge(&mut self, site: Option<Site>, check: impl FnOnce(&mut Self) -> Checked) {
        let verdict = check(self);
        self.findings.note(site, verdict);
    }

    fn function(&mut self, function: FunctionId) {
        let program = self.program;
        let body = &program[function].body;
        let site = |value| Some(Site { function, value });
        body.for_each_instruction(&mut |value| self.judge(site(value), |judge| judge.instruction(value)));
        body.for_each_block(&mut |block| {
            for &param in block.regions().flat_map(Region::joins).flat_map(|join| &join.params) {
                self.judge(site(param), |judge| judge.check_chosen(param));
            }
        });
        if std::mem::take(&mut self.holds_descriptors) {
            program.for_each_held_descriptor(body, |held| self.judge(site(held), |judge| judge.check_held(held)));
        }
    }

    fn check_chosen(&self, param: Value) -> Checked {
        let Instruction { ty, span, .. } = self.program[param];
        if !self.program.types.holds(ty).intersects(Holds::OBJECT | Holds::UNSIZED) {
            return Ok(());
        }
        unsupported(span, &format!("choosing a `{}` at run time", self.program.types.show(ty)))
    }

    fn instruction(&mut self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { op, ref args, span, .. } = program[value];
        for &arg in args {
            match program[arg].op {
                Op::Global(global) => self.check_global(global, span)?,
                Op::Undefined | Op::Composite => self.check_pointers_in(program[arg].ty, span)?,
                _ => {}
            }
        }
        self.check_memory(value)?;
        if self.seeks_matrices {
            // One such matrix is in many instructions, and is refused once.
            self.check_matrix_scopes(value).inspect_err(|_| self.seeks_matrices = false)?;
        }
        match op {
            Op::Spirv(index) => self.spelled(value, &program.templates[index as usize])?,
            Op::Assert(text) if program[args[0]].op.is_constant() => {
                refuse(Code::Assertion, span, &program.texts[text as usize])?
            }
            Op::Assert(_) => refuse(Code::Constant, span, "this assertion's condition is not known at compile time")?,
            Op::StringHash => {
                refuse(Code::Constant, span, "`getStringHash` needs a string that is known at compile time")?
            }
            Op::NewObject if program.types.get(program[value].ty) == Shape::Object(Object::RayQuery) => {
                self.require(Capability::RayQueryKHR, span)?
            }
            Op::Unary(_) | Op::Binary(_) | Op::Math(_) => self.check_arithmetic(value)?,
            Op::Convert => self.check_conversion(value)?,
            Op::Handle(resource) => self.check_resource(resource, span)?,
            Op::Contents | Op::Texel | Op::Combine | Op::Recast => self.check_link(value)?,
            _ => {}
        }
        self.check_pointers_in(program.held_type(value), span)
    }

    fn spelled(&mut self, value: Value, template: &Template) -> Checked {
        let program = self.program;
        let Instruction { ref args, span, .. } = program[value];
        self.check_stage(value, template)?;
        args.iter().try_for_each(|&arg| self.check_descriptor(arg, span))?;
        self.check_operands(value, template)?;
        self.check_decorated_resource(value, template)?;
        self.check_passed_variable(value, template)?;
        self.check_cooperative(value, template)?;
        textures::check(program, value, template)?;
        if template.is_atomic() {
            self.check_atomic(args[0], span)?;
        }
        self.check_capabilities(value, template)
    }

    /// What another shader is given, or gives back, is a whole variable of the class that is made for that.
    fn check_passed_variable(&self, value: Value, template: &Template) -> Checked {
        use StorageClass::*;
        let (classes, qualifier): (&[_], _) = match template.opcode {
            Opcode::TraceRayKHR
            | Opcode::TraceRayMotionNV
            | Opcode::HitObjectTraceRayEXT
            | Opcode::HitObjectExecuteShaderEXT => (&[RayPayloadKHR, IncomingRayPayloadKHR], "rayPayloadEXT"),
            Opcode::ExecuteCallableKHR => (&[CallableDataKHR, IncomingCallableDataKHR], "callableDataEXT"),
            Opcode::HitObjectGetAttributesEXT => (&[HitObjectAttributeEXT], "hitObjectAttributeEXT"),
            Opcode::EmitMeshTasksEXT if template.operands.len() > 3 => {
                (&[TaskPayloadWorkgroupEXT], "taskPayloadSharedEXT")
            }
            _ => return Ok(()),
        };
        let program = self.program;
        let last = template.operands.len().checked_sub(1).and_then(|last| program.operand(value, last));
        match last.map(|variable| program[variable].op) {
            Some(Op::Global(global)) if classes.contains(&program[global].class) => Ok(()),
            Some(Op::StageVariable(_)) | None => Ok(()),
            Some(_) => {
                let message = format!("the last argument must name a whole `{qualifier}` variable");
                refuse(Code::Origin, program[value].span, message)
            }
        }
    }

    /// A descriptor has no id of its own to decorate.
    fn check_decorated_resource(&self, value: Value, template: &Template) -> Checked {
        let target = self.program.operand(value, 0).filter(|_| template.opcode.is_annotation());
        let Some(resource) = target.and_then(|target| self.program.resource_of(target)) else { return Ok(()) };
        let says = |decoration: Decoration, operand| {
            template.operands[1..] == [Operand::Literal(decoration as u32), Operand::Literal(operand)]
        };
        match resource.placement {
            Placement::Descriptor { set, binding }
                if says(Decoration::DescriptorSet, set) || says(Decoration::Binding, binding) =>
            {
                Ok(())
            }
            _ => {
                let message = format!("`{}` gets its decorations from its declaration", resource.field.name);
                refuse(Code::Assembly, self.program[value].span, message)
            }
        }
    }

    fn check_stage(&self, value: Value, template: &Template) -> Checked {
        let Judge { subject, program, .. } = *self;
        let Instruction { ref args, span, .. } = program[value];
        subject.require_feature(stages::of_instruction(template), span)?;
        let execution_scope = (template.opcode == Opcode::ControlBarrier).then_some(0);
        for position in execution_scope.into_iter().chain(template.memory_scope()) {
            let scope = program.operand(value, position).and_then(|scope| program.index_of(scope));
            subject.require_feature(scope.and_then(|scope| stages::of_scope(template, scope)), span)?;
        }
        if args.iter().any(|&arg| program.types.get(program[arg].ty) == Shape::Object(Object::Hit)) {
            subject.require_feature(Some(stages::HIT_OBJECT), span)?;
        }
        if template.is_on_hit_objects() {
            self.check_hit_instruction(template, span)?;
        }
        let needs_pairs = template.takes_derivatives() && subject.stage() != Stage::Fragment;
        if needs_pairs && derivative_mode(&subject.interface.entry).is_none() {
            let message =
                "a derivative, or sampling without a level of detail, needs a group with a multiple of four threads";
            return refuse(Code::Stage, span, message);
        }
        Ok(())
    }

    fn check_hit_instruction(&self, template: &Template, span: Span) -> Checked {
        if self.subject.target.hit_objects == HitObjects::Nv && template.nvidia_opcode().is_none() {
            let message = "`spvShaderInvocationReorderNV` has no such operation; drop that capability";
            return refuse(Code::Capability, span, message);
        }
        Ok(())
    }
}
